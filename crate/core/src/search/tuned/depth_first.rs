//! Recursive DFS, and its bounded forms: iterative deepening and IDA*.
//!
//! The call stack is a `Vec`, since a path may be a million cells long. The bounded forms enter a
//! cell again within a round only by a shorter or cheaper route: a grid has so many routes to each
//! cell that checking for cycles alone would not finish a 10×10 map.

use super::nodes::Nodes;
use super::{
    Arrival, Cost, End, Entry, Event, Grid, Move, NO_NODE, Observer, STEP_BUDGET, Serials, Side,
    Skip,
};
use crate::error::Result;
use crate::map::{CellId, Direction};
use crate::memory;
use crate::rules::{Algorithm, GoalTest};

/// From this depth on, the stack has room for every cell. Doubling it would hold up a page.
const DEEP: usize = 1 << 21;

/// A stack may be millions deep, so the rest of a call's entry is worked out on returning to it.
struct Frame {
    serial: u32,
    /// How many of the cell's moves have been tried.
    tried: u8,
}

pub struct DepthFirst {
    stack: Vec<Frame>,
    /// The cell and g of the call on top of the stack.
    top: (CellId, Cost),
    /// Holds each cell's depth, not its g, under iterative deepening.
    pub nodes: Nodes,
    serials: Serials,
    goal: CellId,
    algorithm: Algorithm,
    bound: Cost,
    /// The least depth or f that was past `bound`, which is the next round's bound.
    next_bound: Option<Cost>,
}

impl DepthFirst {
    pub fn new(problem: &Grid, goal: CellId, nodes: Nodes) -> Self {
        let algorithm = problem.rules().algorithm;
        let first_bound = match algorithm {
            Algorithm::Iddfs => Cost::ZERO,
            Algorithm::IdaStar => problem.key(problem.start(), problem.start_cost()),
            _ => Cost::INFINITE,
        };
        Self {
            stack: Vec::new(),
            top: (NO_NODE, Cost::ZERO),
            nodes,
            serials: Serials::default(),
            goal,
            algorithm,
            bound: first_bound,
            next_bound: Some(first_bound),
        }
    }

    /// Enters up to `budget` more cells. It stops short after returning from `patience` calls.
    pub fn advance(
        &mut self,
        problem: &Grid,
        (budget, mut patience): (usize, usize),
        expansions: &mut usize,
        observer: &mut dyn Observer,
    ) -> Result<Option<End>> {
        for _ in 0..budget {
            let end = self.step(problem, &mut patience, expansions, observer)?;
            if end.is_some() || patience == 0 {
                return Ok(end);
            }
        }
        Ok(None)
    }

    /// Enters one more cell, unless the search or `patience` ends first.
    fn step(
        &mut self,
        problem: &Grid,
        patience: &mut usize,
        expansions: &mut usize,
        observer: &mut dyn Observer,
    ) -> Result<Option<End>> {
        if self.algorithm != Algorithm::DfsRecursive && *expansions >= STEP_BUDGET {
            return Ok(Some(End::OutOfSteps));
        }
        let next = self.next_call(problem, patience, observer);
        if *patience == 0 {
            return Ok(None);
        }
        let next = next.or_else(|| self.next_round(problem, observer));
        let Some((entry, reason, direction)) = next else { return Ok(Some(End::Unreachable)) };

        self.nodes.open(entry.node, entry.parent, self.measure(entry.g));
        if self.stack.len() == DEEP && self.stack.capacity() == DEEP {
            memory::reserve(&mut self.stack, problem.map().cell_count() - DEEP)?;
        }
        memory::push(&mut self.stack, Frame { serial: entry.serial, tried: 0 })?;
        self.top = (entry.node, entry.g);
        observer.observe(Event::Queued { entry, reason, way: direction.into(), side: Side::Start });
        let tests_early = problem.rules().goal_test_in_force() == GoalTest::Generated;
        if !(tests_early && entry.node == self.goal && entry.parent != NO_NODE) {
            *expansions += 1;
            observer.observe(Event::Expanded { entry, side: Side::Start });
        }
        Ok((entry.node == self.goal).then_some(End::Reached))
    }

    /// Tries neighbors, and backtracks, until there is a cell to enter.
    fn next_call(
        &mut self,
        problem: &Grid,
        patience: &mut usize,
        observer: &mut dyn Observer,
    ) -> Option<(Entry, Arrival, Direction)> {
        while *patience > 0 {
            let frame = self.stack.last_mut()?;
            let (current, current_g) = self.top;
            let Some(next) = problem.moves(current).nth(frame.tried.into()) else {
                observer.observe(Event::Backtracked { serial: frame.serial, node: current });
                self.stack.pop();
                let (tried, caller) = (self.stack.last()?.tried, self.nodes.route(current).0);
                let undone = problem.moves(caller).nth(usize::from(tried) - 1)?;
                self.top = (caller, current_g - undone.cost);
                *patience -= 1;
                continue;
            };
            frame.tried += 1;
            let (cell, g, direction) = (next.id, current_g + next.cost, next.direction);
            match self.admit(problem, next, g) {
                Err(reason) => observer.observe(Event::Skipped {
                    node: cell,
                    g,
                    reason,
                    way: direction.into(),
                }),
                Ok(reason) => {
                    let entry =
                        Entry { serial: self.serials.take(), node: cell, parent: current, g };
                    return Some((entry, reason, direction));
                }
            }
        }
        None
    }

    fn admit(&mut self, problem: &Grid, next: Move, g: Cost) -> std::result::Result<Arrival, Skip> {
        let measure = self.measure(g);
        let reason = match self.nodes.known(next.id) {
            known if !known.is_seen() => Arrival::Opened,
            _ if self.algorithm == Algorithm::DfsRecursive => return Err(Skip::Discovered),
            known if measure < known.g() => Arrival::Reopened,
            _ => return Err(Skip::NotCheaper),
        };
        let reach = measure + problem.weighted_h(next.cell);
        if reach > self.bound {
            self.next_bound = Some(self.next_bound.map_or(reach, |least| least.min(reach)));
            return Err(Skip::BeyondBound);
        }
        Ok(reason)
    }

    /// Starts again from the start, unless the last round cut nothing off.
    fn next_round(
        &mut self,
        problem: &Grid,
        observer: &mut dyn Observer,
    ) -> Option<(Entry, Arrival, Direction)> {
        self.bound = self.next_bound.take()?;
        self.nodes.forget_all();
        match self.algorithm {
            Algorithm::Iddfs => observer.observe(Event::Round { bound: self.bound.0 as f64 }),
            Algorithm::IdaStar => {
                observer.observe(Event::Round { bound: problem.number(self.bound) })
            }
            _ => {}
        }
        let (cell, g) = (problem.start_id(), problem.start_cost());
        let entry = Entry { serial: self.serials.take(), node: cell, parent: NO_NODE, g };
        Some((entry, Arrival::Opened, Direction::N))
    }

    /// What the bound is on, for a cell about to be entered at cost `g`.
    fn measure(&self, g: Cost) -> Cost {
        if self.algorithm == Algorithm::Iddfs { Cost(self.stack.len() as u64) } else { g }
    }
}
