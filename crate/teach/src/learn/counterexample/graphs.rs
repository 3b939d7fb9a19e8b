//! Random graphs, and the ways to simplify one. The start is the first node, and the goals the last.

use super::DEAREST;
use crate::explain::Analysis;
use crate::explain::guarantee::Quality;
use crate::learn::small_graphs::{exam_names, lowered};
use gridstep_core::board::Board;
use gridstep_core::choice;
use gridstep_core::error::Result;
use gridstep_core::graph::{Graph, Link, Parts};
use gridstep_core::map::Random;
use gridstep_core::rules::Options;
use gridstep_core::search::Problem;
use gridstep_core::space::NodeId;

/// How many values of h a node is tried with.
const GUESSES: usize = 2 * DEAREST;

choice! {
    /// How good a graph's table of h is.
    Table {
        Consistent = "consistent", "h is consistent";
        Admissible = "admissible", "h never overestimates";
        Any = "any", "h may overestimate";
        None = "none", "There is no h";
    }
}

/// The kind of graph to look among.
#[derive(Clone, Copy)]
pub struct Graphs {
    pub is_directed: bool,
    pub table: Table,
    pub goals: usize,
}

impl Graphs {
    /// Those whose heuristic is no worse than this one's.
    pub fn like(graph: &Graph, goals: usize) -> Self {
        let problem = || Problem::new(&Board::Graph(graph.clone()), &Options::default());
        let quality = |_| problem().and_then(|it| Analysis::complete(&it)).map(|it| it.quality());
        let table = match graph.parts().heuristic.as_ref().map(quality) {
            None => Table::None,
            Some(Ok(Quality::Consistent | Quality::Unknown) | Err(_)) => Table::Consistent,
            Some(Ok(Quality::Admissible)) => Table::Admissible,
            Some(Ok(Quality::Overestimates)) => Table::Any,
        };
        Self { is_directed: graph.parts().is_directed, table, goals }
    }

    /// The first that are tried are the smallest, and they grow with `tried`.
    pub fn random(self, random: &mut Random, tried: usize) -> Result<Graph> {
        let count = self.goals + 2 + random.below((1 + tried / 400).min(6));
        let mut edges = Vec::new();
        for (from, to) in (0..count as NodeId).flat_map(|to| (0..to).map(move |from| (from, to))) {
            let link = Link { from, to, cost: (1 + random.below(DEAREST)) as f64 };
            let link = if self.is_directed && from > 0 && random.chance(20) {
                link.reversed()
            } else {
                link
            };
            edges.extend(random.chance(30 + 120 / count).then_some(link));
        }
        // The order in which neighbors are tried may be what it takes.
        (1..edges.len()).for_each(|at| edges.swap(at, random.below(at + 1)));
        let guesses = (0..count).map(|_| random.below(GUESSES) as f64).collect();
        self.build(edges, guesses)
    }

    /// Drop a node or an edge, or lower a cost or an h.
    pub fn edits(self, graph: &Graph) -> usize {
        graph.node_count() * (1 + GUESSES) + graph.parts().edges.len() * (1 + DEAREST)
    }

    pub fn simplified(self, graph: &Graph, edit: usize) -> Result<Option<Graph>> {
        let (count, mut edges) = (graph.node_count(), graph.parts().edges.clone());
        let mut guesses = graph.parts().heuristic.clone().unwrap_or(vec![0.0; count]);
        let lower = |number: &mut f64, to: usize| std::mem::replace(number, to as f64) > to as f64;
        let is_simpler = match edit.checked_sub(count) {
            None if edit == 0 || edit >= count - self.goals => false,
            None => {
                let (node, _) = (edit as NodeId, guesses.remove(edit));
                edges.retain(|link| link.from != node && link.to != node);
                let ends = edges.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
                ends.for_each(|end| *end -= NodeId::from(*end > node));
                true
            }
            Some(at) if at < edges.len() => {
                edges.remove(at);
                true
            }
            Some(at) => match (at - edges.len(), edges.len() * DEAREST) {
                (at, costs) if at < costs => lower(&mut edges[at / DEAREST].cost, 1 + at % DEAREST),
                (at, costs) => lower(&mut guesses[(at - costs) / GUESSES], (at - costs) % GUESSES),
            },
        };
        is_simpler.then(|| self.build(edges, guesses)).transpose()
    }

    /// Lowers the guesses as far as it takes for them to be as good as they should be.
    fn build(self, edges: Vec<Link>, mut guesses: Vec<f64>) -> Result<Graph> {
        let (count, first_goal) = (guesses.len(), guesses.len() - self.goals);
        let back = edges.iter().map(|link| link.reversed()).filter(|_| !self.is_directed);
        let onward: Vec<Link> = edges.iter().copied().chain(back).collect();
        guesses[first_goal..].fill(0.0);
        let heuristic = match self.table {
            Table::None => None,
            Table::Any => Some(guesses),
            Table::Consistent => Some(lowered(guesses, &onward)),
            Table::Admissible => {
                let ends =
                    (0..count).map(|node| if node < first_goal { f64::INFINITY } else { 0.0 });
                let rest = lowered(ends.collect(), &onward);
                Some(guesses.into_iter().zip(rest).map(|(h, rest)| h.min(rest)).collect())
            }
        };
        let names = exam_names(count, self.goals);
        let mut graph =
            Graph::new(Parts { is_directed: self.is_directed, names, edges, heuristic })?;
        (graph.start, graph.goals) = (Some(0), (first_goal as NodeId..count as NodeId).collect());
        Ok(graph)
    }
}
