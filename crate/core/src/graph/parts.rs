//! A graph as plain lists: what a reader fills in, and what an edit changes.

use crate::error::{Error, Result};
use crate::map::MAX_COST;
use crate::space::NodeId;
use crate::text::excerpt;

pub const MAX_NODES: usize = 100_000;
pub const MAX_EDGES: usize = 1_000_000;
/// In characters.
pub const MAX_NAME: usize = 100;

/// Right and down, in any unit: a drawing is scaled to fit.
pub type Position = (f64, f64);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    pub is_directed: bool,
    /// A node's id is its place in this list.
    pub names: Vec<String>,
    /// In the order that they are tried. An undirected edge is listed once.
    pub edges: Vec<Link>,
    /// The h of each node, which may be infinite.
    pub heuristic: Option<Vec<f64>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: NodeId,
    pub to: NodeId,
    pub cost: f64,
}

impl Link {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub fn is_loop(self) -> bool {
        self.from == self.to
    }
}

impl Parts {
    /// Refuses a size past the limits. Call it as the lists grow.
    pub fn check_size(nodes: usize, edges: usize) -> Result<()> {
        match () {
            _ if nodes > MAX_NODES => invalid("a graph has at most 100,000 nodes"),
            _ if edges > MAX_EDGES => invalid("a graph has at most 1,000,000 edges"),
            _ => Ok(()),
        }
    }

    pub fn check_name(name: &str) -> Result<()> {
        match () {
            _ if name.trim().is_empty() => invalid("a node needs a name"),
            _ if name.chars().nth(MAX_NAME).is_some() => {
                invalid(format!("a node's name has at most {MAX_NAME} characters"))
            }
            _ if name.contains(char::is_control) => {
                invalid("a node's name cannot hold a line break or another control character")
            }
            _ => Ok(()),
        }
    }

    pub fn check_cost(cost: f64) -> Result<()> {
        match (0.0..=MAX_COST).contains(&cost) {
            true => Ok(()),
            false => invalid("an edge's cost must be a number from 0 to 1e15"),
        }
    }

    pub fn check_h(h: f64) -> Result<()> {
        match (0.0..=MAX_COST).contains(&h) || h == f64::INFINITY {
            true => Ok(()),
            false => invalid("h must be a number from 0 to 1e15, or inf"),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let count = self.names.len();
        Self::check_size(count, self.edges.len())?;
        if count == 0 {
            return invalid("a graph needs at least one node");
        }
        if self.edges.iter().any(|link| link.from.max(link.to) as usize >= count) {
            return invalid("an edge leads to a node that the graph does not have");
        }
        if self.heuristic.as_ref().is_some_and(|table| table.len() != count) {
            return invalid("the heuristic must give each node one h");
        }
        self.names.iter().try_for_each(|name| Self::check_name(name))?;
        self.edges.iter().try_for_each(|link| Self::check_cost(link.cost))?;
        self.heuristic.iter().flatten().try_for_each(|&h| Self::check_h(h))
    }

    /// As Python sorts them: by value if all are whole numbers, and else by their characters'
    /// codes. Fails on a name that two nodes have.
    pub(super) fn sorted_by_name(&self) -> Result<Vec<NodeId>> {
        let name = |node: NodeId| &self.names[node as usize];
        let numbers: Option<Vec<i64>> = self.names.iter().map(|name| name.parse().ok()).collect();
        let mut sorted: Vec<NodeId> = (0..self.names.len() as NodeId).collect();
        sorted.sort_unstable_by_key(|&it| (numbers.as_ref().map(|all| all[it as usize]), name(it)));
        match sorted.windows(2).find(|pair| name(pair[0]) == name(pair[1])) {
            Some(pair) => invalid(format!("two nodes are named \"{}\"", excerpt(name(pair[0])))),
            None => Ok(sorted),
        }
    }
}

fn invalid<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Invalid(message.into()))
}
