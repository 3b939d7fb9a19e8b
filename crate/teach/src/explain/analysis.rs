//! What is true of a problem before any search: its cheapest path, and its heuristic's flaws.

use super::guarantee::{Guarantee, Quality, promise, quality_by_rules};
use super::truth::Truth;
use super::words::contrast;
use gridstep_core::choice;
use gridstep_core::error::Result;
use gridstep_core::search::{Node, Problem};
use gridstep_core::space::{Cost, NodeId};
use gridstep_core::text::{count, precise};

choice! {
    /// What is wrong with the weighted heuristic at a place. The first is the graver.
    Flaw {
        Overestimates = "overestimates", "h is more than the true remaining cost";
        Inconsistent = "inconsistent", "h drops by more than a move costs";
    }
}

pub struct Analysis {
    problem: Problem,
    truth: Truth,
    /// How many places have been checked for flaws.
    audited: usize,
    /// By [`Flaw`]: how many places have it, and the one nearest to the start.
    flaws: [(usize, Option<u32>); 2],
    /// The first place from which h drops too fast, be it that it overestimates there too.
    steep: Option<u32>,
}

impl Analysis {
    pub fn new(problem: &Problem) -> Result<Self> {
        let is_moot =
            problem.lost_cause().is_some() || quality_by_rules(problem) == Quality::Consistent;
        let (audited, truth) =
            (if is_moot { problem.board().size() } else { 0 }, Truth::new(problem)?);
        Ok(Self { problem: problem.clone(), truth, audited, flaws: [(0, None); 2], steep: None })
    }

    /// The whole analysis at once.
    pub fn complete(problem: &Problem) -> Result<Self> {
        let mut analysis = Self::new(problem)?;
        while !analysis.advance(usize::MAX)? {}
        Ok(analysis)
    }

    /// Works on about `budget` nodes, and says whether all is done.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        if self.truth.advance(budget)? {
            let until = self.problem.board().size().min(self.audited.saturating_add(budget));
            for index in self.audited..until {
                self.audit(index as u32);
            }
            self.audited = until;
        }
        Ok(self.is_done())
    }

    pub fn is_done(&self) -> bool {
        self.truth.is_done() && self.audited == self.problem.board().size()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let audited = self.audited as f64 / self.problem.board().size() as f64;
        self.truth.progress() * (0.75 + 0.25 * audited)
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn truth(&self) -> &Truth {
        &self.truth
    }

    /// The graver flaw at the place with this index.
    pub fn flaw(&self, index: u32) -> Option<Flaw> {
        match self.overestimate(index) {
            Some(_) => Some(Flaw::Overestimates),
            None => self.steep_edges(index).first().map(|_| Flaw::Inconsistent),
        }
    }

    /// The edges out of a place along which h drops by more than they cost: the node at each end,
    /// and the cost.
    pub fn steep_edges(&self, index: u32) -> Vec<(Node<'_>, Node<'_>, Cost)> {
        // No guess can lose a path where there is none. A graph is still held to the textbook's
        // definition, which is of every edge.
        let counts = |rest: Option<Cost>| rest.is_some() || self.problem.board().graph().is_some();
        let mut steep = Vec::new();
        for (from, _) in self.audited_nodes(index).filter(|&(_, rest)| counts(rest)) {
            let h = from.weighted_h();
            let edges = from.edges().map(|(to, edge)| (from, to, edge.cost));
            steep.extend(
                edges.filter(|&(_, to, cost)| self.problem.exceeds(h, cost + to.weighted_h())),
            );
        }
        steep
    }

    /// Whether these rules are sure to find the cheapest path. Until the analysis is done, this goes
    /// by the rules alone.
    pub fn guarantee(&self) -> Guarantee {
        let (problem, quality) = (self.problem(), self.quality());
        let is_rounded = problem.plain_grid().is_some_and(|grid| grid.is_rounded());
        let (cheapest, reason) = match promise(problem, quality) {
            (true, _) if is_rounded && !self.truth.is_done() => {
                (false, "these costs are rounded, and whether that matters is yet to be checked")
            }
            promise => promise,
        };
        let head = if cheapest {
            "The path will be the cheapest"
        } else {
            "The path may not be the cheapest"
        };
        let has_heuristic = problem.rules().traits().uses_h() && problem.lost_cause().is_none();
        Guarantee {
            cheapest,
            text: format!("{head}: {}.", problem.board().reword(reason)),
            heuristic: self.heuristic_text().filter(|_| has_heuristic),
            has_flaws: matches!(quality, Quality::Admissible | Quality::Overestimates),
        }
    }

    pub(crate) fn quality(&self) -> Quality {
        match self.flaws.map(|(places, _)| places > 0) {
            _ if !self.is_done() => quality_by_rules(self.problem()),
            [true, _] => Quality::Overestimates,
            [false, true] => Quality::Admissible,
            [false, false] => Quality::Consistent,
        }
    }

    /// A place's nodes that have to be checked, with their true remaining costs. On a tour, h is
    /// the most over the goals left, so it is sound if it is so with any one goal left.
    fn audited_nodes(&self, index: NodeId) -> impl Iterator<Item = (Node<'_>, Option<Cost>)> {
        let (problem, node) = (&self.problem, self.problem.node(index));
        let own = (!problem.is_tour()).then(|| (node, self.truth.rest(node)));
        own.into_iter().chain((0..).map_while(move |goal| problem.last_leg(index, goal)))
    }

    fn overestimate(&self, index: u32) -> Option<(Node<'_>, Cost)> {
        let mut nodes = self.audited_nodes(index).filter_map(|(node, rest)| Some((node, rest?)));
        nodes.find(|&(node, rest)| self.problem.exceeds(node.weighted_h(), rest))
    }

    fn audit(&mut self, index: u32) {
        let Some(flaw) = self.flaw(index) else { return };
        if self.steep.is_none() && !self.steep_edges(index).is_empty() {
            self.steep = Some(index);
        }
        let distance = |index| {
            let ends = self.problem.board().place(index).cell().zip(self.problem.start().cell());
            ends.map(|(cell, start)| cell.row.abs_diff(start.row) + cell.col.abs_diff(start.col))
        };
        let (places, witness) = &mut self.flaws[flaw as usize];
        *places += 1;
        if witness.is_none_or(|witness| distance(index) < distance(witness)) {
            *witness = Some(index);
        }
    }

    fn heuristic_text(&self) -> Option<String> {
        let (problem, weight) = (self.problem(), self.problem().rules().weight_in_force());
        let here = problem.board().reword("on this map");
        let name =
            if weight == 1.0 { String::new() } else { format!(", as {} × h,", precise(weight)) };
        let finding = match self.quality() {
            Quality::Unknown => return None,
            Quality::Consistent => format!("admissible and consistent {here}"),
            Quality::Overestimates => {
                let (places, witness) = self.flaws[Flaw::Overestimates as usize];
                let (node, rest) = self.overestimate(witness?)?;
                let (h, truth) = contrast(problem.number(node.weighted_h()), problem.number(rest));
                let edge = self.steep.filter(|_| problem.board().graph().is_some());
                let edge = edge.and_then(|it| self.drop_from(it)).map(|it| format!(". Also, {it}"));
                format!(
                    "neither admissible nor consistent {here}: it overestimates at {}. At {} it is \
                     {h}, but the true remaining cost is {truth}{}",
                    count(places, problem.board().noun()),
                    with_goal_left(problem, node),
                    edge.unwrap_or_default()
                )
            }
            Quality::Admissible => {
                let drop = self.drop_from(self.flaws[Flaw::Inconsistent as usize].1?)?;
                format!("admissible {here}, but not consistent: {drop}")
            }
        };
        Some(format!("The heuristic{name} is {finding}."))
    }

    fn drop_from(&self, index: u32) -> Option<String> {
        let (problem, &(from, to, cost)) = (self.problem(), self.steep_edges(index).first()?);
        let [high, low] = [from, to].map(|node| problem.number(node.weighted_h()));
        let (drop, cost) = contrast(high - low, problem.number(cost));
        let what = if problem.board().graph().is_some() { "edge" } else { "move" };
        let from = with_goal_left(problem, from);
        Some(format!("from {from} to {to} it drops by {drop}, and that {what} costs only {cost}"))
    }
}

fn with_goal_left(problem: &Problem, node: Node) -> String {
    match node.goals_left().as_deref() {
        Some(&[goal]) => format!("{node}, with only {} left,", problem.board().name(goal)),
        _ => node.to_string(),
    }
}
