//! A node that knows its problem, and so its place, name and numbers.

use super::Problem;
use crate::board::Place;
use crate::map::Cell;
use crate::prose::{Prose, Words};
use crate::space::{Cost, Edge, NodeId};
use crate::trace::Numbers;
use std::fmt;

/// It reads as the name of its place. Nodes of different problems do not compare.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub id: NodeId,
    problem: &'a Problem,
}

impl<'a> Node<'a> {
    pub(super) fn new(problem: &'a Problem, id: NodeId) -> Self {
        Self { id, problem }
    }

    pub fn place(self) -> Place {
        self.problem.board().place(self.problem.tour().map_or(self.id, |it| it.place(self.id)))
    }

    pub fn cell(self) -> Option<Cell> {
        self.place().cell()
    }

    /// On a tour, the goals that are yet to be visited.
    pub fn goals_left(self) -> Option<Vec<Place>> {
        let left = self.problem.tour()?.goals_left(self.id);
        Some(left.map(|index| self.problem.board().place(index)).collect())
    }

    /// Whether a search may end here.
    pub fn is_goal(self) -> bool {
        self.problem.space().is_goal(self.id)
    }

    /// Each edge out of it, in the order they are tried, with the node that it leads to.
    pub fn edges(self) -> impl Iterator<Item = (Self, Edge)> {
        let edges = self.problem.space().edges(self.id).into_iter();
        edges.map(move |edge| (Self { id: edge.node, ..self }, edge))
    }

    /// The heuristic, before its weight.
    pub fn h(self) -> Cost {
        self.problem.space().h(self.id)
    }

    pub fn weighted_h(self) -> Cost {
        self.problem.space().weighted_h(self.id)
    }

    /// What the rules make of a route to it that costs `g`.
    pub fn numbers(self, g: Cost) -> Numbers {
        Numbers::exact(self.problem.space(), self.id, g, self.problem.key(self.id, g))
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Words for Node<'_> {
    fn add_to(&self, prose: &mut Prose) {
        *prose += self.problem.board().mention(self.place());
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem.board().name(self.place()))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
