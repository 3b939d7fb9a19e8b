//! A search as a lazy iterator over its steps.

use super::{Arrival, Entry, Event, NO_CELL, Outcome, Problem, Search, Watch};
use crate::error::Result;
use crate::map::{Cell, CellId};
use serde::Serialize;

/// One expansion.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Step {
    /// The cell that was expanded.
    pub cell: Cell,
    /// The cost of the route to it.
    pub g: f64,
    /// The heuristic, before its weight; 0 for an algorithm that has none.
    pub h: f64,
    /// g + weight × h; h alone for greedy search.
    pub f: f64,
    /// The routes that this step queued, in order.
    pub changes: Vec<Change>,
    /// The cells whose stale entries were dropped on the way to this one.
    pub discarded: Vec<Cell>,
    /// The cells whose recursive calls returned on the way to this one.
    pub backtracked: Vec<Cell>,
}

/// A route that a step queued.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Change {
    pub cell: Cell,
    pub parent: Cell,
    pub g: f64,
    /// "opened", "improved", "reopened", "overwritten" or "duplicated".
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Arrival"))]
    pub kind: &'static str,
}

/// The steps of a search, each computed when it is asked for.
pub struct Steps(Search);

impl Steps {
    pub(super) fn new(problem: &Problem) -> Result<Self> {
        Search::new(problem).map(Self)
    }

    /// The result, once the last step has been taken.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.0.outcome()
    }
}

impl Iterator for Steps {
    /// A step fails when memory runs out, or when rounded costs have misled the search.
    /// It is then the last.
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Result<Step>> {
        let mut events = Vec::new();
        match self.0.advance(1, &mut Watch(&mut |event| events.push(event))) {
            Ok(()) => describe(self.0.problem(), &events).map(Ok),
            Err(error) => Some(Err(error)),
        }
    }
}

fn describe(problem: &Problem, events: &[Event]) -> Option<Step> {
    let at = |id: CellId| problem.map().cell(id);
    let change = |entry: Entry, reason: Arrival| Change {
        cell: at(entry.cell),
        parent: at(entry.parent),
        g: problem.number(entry.g),
        kind: crate::choice::Choice::name(reason),
    };
    let (mut expanded, mut changes, mut discarded, mut backtracked) =
        (None, vec![], vec![], vec![]);
    for &event in events {
        match event {
            Event::Expanded { entry, .. } => expanded = Some(entry),
            Event::Queued { entry, reason, .. } if entry.parent != NO_CELL => {
                changes.push(change(entry, reason))
            }
            Event::Discarded { cell, .. } => discarded.push(at(cell)),
            Event::Backtracked { cell, .. } => backtracked.push(at(cell)),
            _ => {}
        }
    }
    let (cell, g) = expanded.map(|entry| (at(entry.cell), entry.g))?;
    let [g, h, f] = [g, problem.h(cell), problem.key(cell, g)].map(|cost| problem.number(cost));
    Some(Step { cell, g, h, f, changes, discarded, backtracked })
}
