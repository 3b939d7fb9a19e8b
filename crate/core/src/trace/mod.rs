//! What a search did, on any space: its pushes and pops, with the numbers that it gave them.
//!
//! A trace is evidence. It may come from a faulty program, so nothing here puts it right.

mod index;
mod numbers;

pub use index::Index;
pub use numbers::{Amount, Numbers};

use crate::error::{Error, Result};
use crate::memory;
use crate::space::{NodeId, Space};
use std::collections::HashMap;

/// The longest trace. An event takes eight times the room that it has in the compact record.
pub const MAX_EVENTS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A route joins the frontier.
    Push,
    /// A route is taken and expanded. This is a step.
    Pop,
    /// A stale entry is taken and thrown away.
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub action: Action,
    pub node: NodeId,
    pub parent: Option<NodeId>,
    pub numbers: Numbers,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    /// From the start to the goal.
    Path(Vec<NodeId>),
    /// The goal was reached, but its parents come round to this node again.
    Circle(NodeId),
    #[default]
    NoPath,
    /// The trace stops before its search did.
    Cut,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    events: Vec<Event>,
    pub ending: Ending,
}

impl Trace {
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn add(&mut self, event: Event) -> Result<()> {
        if self.events.len() == MAX_EVENTS {
            return Err(Error::Invalid(format!("a trace has at most {MAX_EVENTS} events")));
        }
        memory::push(&mut self.events, event)
    }

    /// Which events leave their node as it was: discards, and pushes that come after its last pop
    /// and are no cheaper. Many a sound program queues those, and passes over them without a word.
    fn idle_events(&self) -> Vec<bool> {
        let pops = self.events.iter().enumerate().filter(|(_, event)| event.action == Action::Pop);
        let last_pops: HashMap<_, _> =
            pops.map(|(place, pop)| (pop.node, (place, pop.numbers.g))).collect();
        let is_idle = |(place, event): (usize, &Event)| {
            let is_cheaper = |g| event.numbers.g < g;
            let is_late =
                last_pops.get(&event.node).is_some_and(|&(pop, g)| pop < place && !is_cheaper(g));
            is_late || event.action == Action::Discard
        };
        self.events.iter().enumerate().map(is_idle).collect()
    }

    /// Ends with the path that each node's last parent gives, as a program would find it.
    pub fn ending_at(mut self, goal: NodeId) -> Self {
        let routes = self.events.iter().zip(self.idle_events()).filter(|(_, is_idle)| !is_idle);
        let parents: HashMap<_, _> = routes.map(|(event, _)| (event.node, event.parent)).collect();
        let back = std::iter::successors(Some(goal), |node| *parents.get(node)?);
        // Longer than any path, this walk can only be going round.
        let mut path: Vec<NodeId> = back.take(parents.len() + 2).collect();
        path.reverse();
        self.ending = if path.len() > parents.len() + 1 {
            Ending::Circle(path[0])
        } else {
            Ending::Path(path)
        };
        self
    }

    /// Refuses a trace that cannot be shown on `space`. One that is merely wrong can be.
    pub fn check(&self, space: &dyn Space) -> Result<()> {
        let is_foreign = |node: &NodeId| *node as usize >= space.node_count();
        for (number, event) in (1..).zip(&self.events) {
            let fault = |what: String| Err(Error::Invalid(format!("event {number}: {what}")));
            if let Some(node) = [event.node].into_iter().chain(event.parent).find(is_foreign) {
                return fault(format!("there is no node {node}"));
            }
            let Numbers { g, h, key } = event.numbers;
            if [g, h, key].iter().any(|amount| amount.value().is_infinite()) {
                return fault(format!("a number of {} is infinite", space.name(event.node)));
            }
        }
        let ending = match &self.ending {
            Ending::Path(path) => &path[..],
            Ending::Circle(node) => std::slice::from_ref(node),
            Ending::NoPath | Ending::Cut => &[],
        };
        match ending.iter().find(|node| is_foreign(node)) {
            Some(node) => Err(Error::Invalid(format!("the path: there is no node {node}"))),
            None => Ok(()),
        }
    }
}
