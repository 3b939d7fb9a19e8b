//! A problem's cheapest path, and what is known of the true remaining costs.

use super::remaining::Remaining;
use gridstep_core::board::Path;
use gridstep_core::error::Result;
use gridstep_core::search::{Node, Problem, Search};
use gridstep_core::space::Cost;

pub enum Truth {
    Everywhere(Box<Remaining>),
    /// A tour has too many nodes for that, so only its cheapest path is searched for.
    Touring(Search),
}

impl Truth {
    pub fn new(problem: &Problem) -> Result<Self> {
        Ok(match problem.is_tour() {
            true => Self::Touring(Search::new(&problem.cheapest()?)?),
            false => Self::Everywhere(Remaining::new(problem).into()),
        })
    }

    /// Works on about `budget` nodes, and says whether all is done.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        match self {
            Self::Everywhere(remaining) => remaining.advance(budget),
            Self::Touring(search) => search.advance(budget, &mut ()).map(|()| self.is_done()),
        }
    }

    pub fn is_done(&self) -> bool {
        match self {
            Self::Everywhere(remaining) => remaining.is_done(),
            Self::Touring(search) => search.outcome().is_some(),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.remaining().map_or(self.is_done().into(), Remaining::progress)
    }

    /// A cheapest path, which is empty if there is none. `None` until that is known, which on a
    /// large tour it may never be.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Everywhere(remaining) => remaining.is_done().then(|| remaining.path()),
            Self::Touring(search) => search.outcome().filter(|it| !it.gave_up).map(|it| &it.path),
        }
    }

    /// `None` on a tour.
    pub fn remaining(&self) -> Option<&Remaining> {
        if let Self::Everywhere(remaining) = self { Some(remaining) } else { None }
    }

    /// The cheapest cost from a node to a goal, if there is a way and it is known.
    pub fn rest(&self, node: Node) -> Option<Cost> {
        self.remaining()?.cost(node.id)
    }
}
