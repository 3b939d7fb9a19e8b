//! Changing a graph. It always keeps a start, and a goal unless it is toured.

use super::Workspace;
use gridstep_core::board::Board;
use gridstep_core::error::{Error, Result};
use gridstep_core::graph::{Graph, Link, Parts, Position};
use gridstep_core::rules::Visiting;
use gridstep_core::space::NodeId;
use gridstep_core::text::{excerpt, parse_number};
use std::sync::Arc;

/// An edge goes by its place in the graph's list.
#[derive(Clone, Debug, PartialEq)]
pub enum GraphEdit {
    AddNode(Position),
    Move(NodeId, Position),
    Rename(NodeId, String),
    SetH(NodeId, f64),
    SetStart(NodeId),
    ToggleGoal(NodeId),
    DeleteNode(NodeId),
    Connect(NodeId, NodeId),
    SetCost(usize, f64),
    Reverse(usize),
    DeleteEdge(usize),
    SetDirected(bool),
    /// Back to the automatic layout.
    Tidy,
}

impl GraphEdit {
    /// What a form asks for: an action, the number of its node or edge, and what was typed.
    pub fn parse(action: &str, index: u32, text: &str) -> Result<Self> {
        let number = |what| match text.trim() {
            "inf" | "∞" => Ok(f64::INFINITY),
            // Adding 0 makes -0 plain 0.
            digits => parse_number(digits).map(|number| number + 0.0).ok_or_else(|| {
                Error::Invalid(format!("{what} must be a number, not \"{}\"", excerpt(text)))
            }),
        };
        Ok(match action {
            "name" => Self::Rename(index, text.trim().into()),
            "h" => Self::SetH(index, number("the value of h")?),
            "delete-node" => Self::DeleteNode(index),
            "cost" => Self::SetCost(index as usize, number("an edge's cost")?),
            "reverse" => Self::Reverse(index as usize),
            "delete-edge" => Self::DeleteEdge(index as usize),
            "directed" => Self::SetDirected(text == "true"),
            "tidy" => Self::Tidy,
            _ => return Err(Error::Invalid(format!("there is no edit \"{}\"", excerpt(action)))),
        })
    }

    /// Whether the automatic layout would come out otherwise after it.
    pub fn bears_on_layout(&self) -> bool {
        !matches!(self, Self::Rename(..) | Self::SetH(..) | Self::SetCost(..) | Self::Tidy)
    }

    fn fits(&self, graph: &Graph) -> bool {
        match *self {
            Self::Move(node, _)
            | Self::Rename(node, _)
            | Self::SetH(node, _)
            | Self::SetStart(node)
            | Self::ToggleGoal(node)
            | Self::DeleteNode(node) => graph.nodes().contains(&node),
            Self::SetCost(edge, _) | Self::Reverse(edge) | Self::DeleteEdge(edge) => {
                edge < graph.parts().edges.len()
            }
            _ => true,
        }
    }
}

impl Workspace {
    /// Two nodes to begin with.
    pub fn new_graph() -> Result<Self> {
        let names = vec!["S".into(), "G".into()];
        let mut graph = Graph::new(Parts { is_directed: true, names, ..Parts::default() })?;
        graph.positions = Some([(0.0, 0.0), (3.0, 0.0)].into());
        Ok(Self { title: "My graph".into(), ..Self::new(graph) })
    }

    /// `shown` are the positions on the screen, at which the nodes then stay.
    pub fn edit_graph(&mut self, edit: &GraphEdit, shown: &Arc<[Position]>) -> Result<()> {
        let mut graph = (self.board.graph().filter(|graph| edit.fits(graph)).cloned())
            .ok_or_else(|| Error::Invalid("there is no such node or edge".into()))?;
        if edit.bears_on_layout() {
            graph.positions = Some(shown.clone());
        }
        match *edit {
            GraphEdit::Tidy => graph.positions = None,
            GraphEdit::Move(node, to) => {
                graph.positions = Some(changed(shown, |all| all[node as usize] = to));
            }
            GraphEdit::SetStart(node) => (graph.start, self.exercise.seed) = (Some(node), None),
            GraphEdit::ToggleGoal(node) => {
                toggle_goal(&mut graph, node, self.runs[0].visit == Some(Visiting::All))?;
                self.exercise.seed = None;
            }
            _ => {
                let Some(rebuilt) = rebuilt(&graph, edit, shown)? else { return Ok(()) };
                graph = rebuilt;
                self.forget_origin();
                // Whoever sets an h wants to know whether it is sound.
                if matches!(edit, GraphEdit::SetH(..)) {
                    self.view.flaws = Some(true);
                }
            }
        }
        self.board = Board::Graph(graph);
        self.settle_ends();
        Ok(())
    }
}

fn toggle_goal(graph: &mut Graph, node: NodeId, may_have_none: bool) -> Result<()> {
    match graph.goals.iter().position(|&goal| goal == node) {
        None => graph.goals.push(node),
        Some(at) if may_have_none || graph.goals.len() > 1 => _ = graph.goals.remove(at),
        Some(_) => {
            return Err(Error::Invalid(
                "a search needs a goal: make another node one first".into(),
            ));
        }
    }
    Ok(())
}

/// The graph after an edit of its nodes or edges. `None` if that changes nothing.
fn rebuilt(graph: &Graph, edit: &GraphEdit, shown: &[Position]) -> Result<Option<Graph>> {
    gridstep_core::memory::check_room(2 * graph.bytes())?;
    let (mut parts, mut positions) = (graph.parts().clone(), graph.positions.clone());
    let (mut start, mut goals) = (graph.start, graph.goals.clone());
    match *edit {
        GraphEdit::AddNode(at) => {
            parts.names.push(free_name(graph));
            parts.heuristic.iter_mut().for_each(|table| table.push(0.0));
            positions = Some(changed(shown, |all| all.push(at)));
        }
        GraphEdit::Rename(node, ref name) => parts.names[node as usize].clone_from(name),
        GraphEdit::SetH(node, h) => {
            parts.heuristic.get_or_insert(vec![0.0; graph.node_count()])[node as usize] = h;
        }
        GraphEdit::DeleteNode(gone) => {
            let kept = |node: NodeId| (node != gone).then(|| node - u32::from(node > gone));
            let link = |it: &Link| Some(Link { from: kept(it.from)?, to: kept(it.to)?, ..*it });
            parts.names.remove(gone as usize);
            parts.heuristic.iter_mut().for_each(|table| _ = table.remove(gone as usize));
            parts.edges = parts.edges.iter().filter_map(link).collect();
            positions = Some(changed(shown, |all| _ = all.remove(gone as usize)));
            (start, goals) = (start.and_then(kept), goals.into_iter().filter_map(kept).collect());
        }
        GraphEdit::Connect(from, to) => parts.edges.push(Link { from, to, cost: 1.0 }),
        GraphEdit::SetCost(edge, cost) => parts.edges[edge].cost = cost,
        GraphEdit::Reverse(edge) => parts.edges[edge] = parts.edges[edge].reversed(),
        GraphEdit::DeleteEdge(edge) => _ = parts.edges.remove(edge),
        GraphEdit::SetDirected(is_directed) => parts.is_directed = is_directed,
        _ => {}
    }
    if parts == *graph.parts() {
        return Ok(None);
    }
    let mut graph = Graph::new(parts)?;
    (graph.positions, graph.start, graph.goals) = (positions, start, goals);
    Ok(Some(graph))
}

fn changed(all: &[Position], change: impl FnOnce(&mut Vec<Position>)) -> Arc<[Position]> {
    let mut all = all.to_vec();
    change(&mut all);
    all.into()
}

/// A letter, and once those are used up N1, N2 and so on.
fn free_name(graph: &Graph) -> String {
    let mut names = ('A'..='Z').map(String::from).chain((1..).map(|number| format!("N{number}")));
    names.find(|name| graph.find(name).is_none()).expect("there is no end to the names")
}
