//! The open list. One heap serves as a priority queue, a queue and a stack, by how it ranks routes.

use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::rules::{FrontierKind, Rules, Ties};
use crate::space::{Cost, NodeId, Space};
use crate::trace::{Action, Event, Numbers};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub node: NodeId,
    pub parent: Option<NodeId>,
    pub g: Cost,
}

/// The lowest is taken first: by its key, and then by what settles ties.
type Rank = (Cost, [u64; 3]);

pub struct Open<'a, S> {
    space: &'a S,
    rules: &'a Rules,
    heap: BinaryHeap<Reverse<(Rank, Route)>>,
    pushes: u64,
}

impl<'a, S: Space> Open<'a, S> {
    /// Fails for an algorithm that has a loop of its own.
    pub fn new(space: &'a S, rules: &'a Rules) -> Result<Self> {
        let traits = rules.traits();
        if traits.is_recursive() || traits.has_two_sides || traits.jumps {
            return Err(Error::Invalid(format!("{} runs only on a grid", rules.algorithm.label())));
        }
        Ok(Self { space, rules, heap: BinaryHeap::new(), pushes: 0 })
    }

    pub fn push(&mut self, route: Route) {
        self.pushes += 1;
        self.heap.push(Reverse((self.rank(route), route)));
    }

    pub fn pop(&mut self) -> Option<Route> {
        self.heap.pop().map(|Reverse((_, route))| route)
    }

    /// What the trace says of a route.
    pub fn event(&self, action: Action, route: Route) -> Event {
        let numbers = Numbers::exact(self.space, route.node, route.g, self.key(route));
        Event { action, node: route.node, parent: route.parent, numbers }
    }

    /// f = g + h for A*, and h for greedy search. The others have no h, which leaves g.
    fn key(&self, Route { node, g, .. }: Route) -> Cost {
        let h = self.space.weighted_h(node);
        if self.rules.traits().ignores_g() { h } else { g + h }
    }

    fn rank(&self, route: Route) -> Rank {
        let (oldest, newest) = (self.pushes, u64::MAX - self.pushes);
        let (position, deepest) = (route.node.into(), u64::MAX - route.g.0);
        match (self.rules.traits().frontier, self.rules.ties) {
            (FrontierKind::Queue, _) => (Cost::ZERO, [oldest, 0, 0]),
            (FrontierKind::Stack, _) => (Cost::ZERO, [newest, 0, 0]),
            (_, Ties::Fifo) => (self.key(route), [oldest, 0, 0]),
            (_, Ties::Lifo) => (self.key(route), [newest, 0, 0]),
            (_, Ties::Position) => (self.key(route), [position, oldest, 0]),
            (_, Ties::Deepest) => (self.key(route), [deepest, position, oldest]),
        }
    }
}
