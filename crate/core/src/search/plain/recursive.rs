//! Recursive DFS, and its bounded forms: iterative deepening and IDA*.
//!
//! The call stack is a `Vec`, since a path may be very long. The bounded forms enter a node again
//! within a round only by a shorter or cheaper route, unless they are tree searches.

use super::ending::End;
use super::routes::{Route, Serial, Work};
use crate::error::Result;
use crate::memory;
use crate::rules::{GoalTest, Revisit};
use crate::search::{Arrival, Event, Side, Skip};
use crate::space::{Cost, Edge};

struct Call {
    route: Serial,
    untried: std::vec::IntoIter<Edge>,
}

pub struct RecursiveLoop {
    stack: Vec<Call>,
    /// By node, the round that entered it last, and the least depth or g with which that did.
    best: Vec<(u32, Cost)>,
    round: u32,
    bound: Cost,
    /// The least depth or f that was past `bound`, which is the next round's bound.
    next_bound: Option<Cost>,
}

impl RecursiveLoop {
    pub fn new(work: &Work) -> Self {
        let bound = match work.rules().traits() {
            traits if !traits.has_rounds => Cost::INFINITE,
            traits if traits.counts_moves => Cost::ZERO,
            _ => work.problem.key(work.space().start(), work.space().start_cost()),
        };
        Self { stack: Vec::new(), best: Vec::new(), round: 0, bound, next_bound: Some(bound) }
    }

    /// Enters one more node, unless the search ends first.
    pub fn step(&mut self, work: &mut Work) -> Result<Option<End>> {
        let Some((route, arrival)) = self.next_call(work).or_else(|| self.next_round(work)) else {
            return Ok(Some(End::Unreachable));
        };
        if work.rules().revisit_in_force() != Revisit::Tree {
            let entered = (self.round, self.measure(work, route));
            *memory::slot(&mut self.best, route.node() as usize, (0, Cost::ZERO))? = entered;
        }
        let serial = work.queue(route, arrival, Side::Start)?;
        let is_goal = work.space().is_goal(route.node());
        let tests_early = work.rules().goal_test_in_force() == GoalTest::Generated;
        if !(is_goal && tests_early && route.parent.is_some()) {
            work.expand(serial, serial, Side::Start);
        }
        if is_goal {
            return Ok(Some(End::Found(work.path(serial, |parent| parent))));
        }
        let untried = work.edges(route.node(), Side::Start).into_iter();
        memory::push(&mut self.stack, Call { route: serial, untried }).map(|()| None)
    }

    /// Tries neighbors, and backtracks, until there is a node to enter.
    fn next_call(&mut self, work: &mut Work) -> Option<(Route, Arrival)> {
        loop {
            let call = self.stack.last_mut()?;
            let (serial, route) = (call.route, work.route(call.route));
            let Some(next) = call.untried.next().map(|edge| route.then(serial, edge)) else {
                work.tell(Event::Backtracked { serial, node: route.node() });
                self.stack.pop();
                continue;
            };
            match self.admit(work, next) {
                Ok(arrival) => return Some((next, arrival)),
                Err(reason) => work.skip(next, reason),
            }
        }
    }

    fn admit(&mut self, work: &Work, route: Route) -> std::result::Result<Arrival, Skip> {
        let (traits, measure) = (work.rules().traits(), self.measure(work, route));
        let best = self.best.get(route.node() as usize).filter(|(round, _)| *round == self.round);
        let arrival = match best {
            None => Arrival::Opened,
            Some(_) if !traits.has_rounds => return Err(Skip::Discovered),
            Some(&(_, best)) if measure < best => Arrival::Reopened,
            Some(_) => return Err(Skip::NotCheaper),
        };
        let reach = if traits.counts_moves { measure } else { work.key(route) };
        if reach > self.bound {
            self.next_bound = Some(self.next_bound.map_or(reach, |least| least.min(reach)));
            return Err(Skip::BeyondBound);
        }
        Ok(arrival)
    }

    /// Starts again from the start, unless the last round cut nothing off.
    fn next_round(&mut self, work: &mut Work) -> Option<(Route, Arrival)> {
        (self.bound, self.round) = (self.next_bound.take()?, self.round + 1);
        let (traits, space) = (work.rules().traits(), work.space());
        if traits.has_rounds {
            let depth = self.bound.0 as f64;
            let bound = if traits.counts_moves { depth } else { space.number(self.bound) };
            work.tell(Event::Round { bound });
        }
        Some((Route::first(space.start(), space.start_cost()), Arrival::Opened))
    }

    /// What makes one route to a node better than another: its depth, or its g.
    fn measure(&self, work: &Work, route: Route) -> Cost {
        match work.rules().traits().counts_moves {
            true => Cost(self.stack.len() as u64),
            false => work.space().level(route.g),
        }
    }
}
