//! A search as a lazy iterator over its steps.

use super::{Arrival, Entry, Event, NO_NODE, Outcome, Problem, Search, Watch};
use crate::board::{Board, Place};
use crate::error::Result;
use crate::map::Cell;
use crate::space::NodeId;
use serde::Serialize;

/// One expansion. On a graph, `N` is a node's name in place of a cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(type_params = "N = Cell"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Step<N = Cell> {
    /// The cell that was expanded.
    pub cell: N,
    /// The cost of the route to it.
    pub g: f64,
    /// The heuristic, before its weight; 0 for an algorithm that has none.
    pub h: f64,
    /// g + weight × h; h alone for greedy search.
    pub f: f64,
    /// The routes that this step queued, in order.
    pub changes: Vec<Change<N>>,
    /// The cells whose stale entries were dropped on the way to this one.
    pub discarded: Vec<N>,
    /// The cells whose recursive calls returned on the way to this one.
    pub backtracked: Vec<N>,
    /// Where all goals are to be visited, those that this route has yet to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "N[]", optional))]
    pub goals_left: Option<Vec<N>>,
}

/// A route that a step queued.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(type_params = "N = Cell"))]
#[non_exhaustive]
pub struct Change<N = Cell> {
    pub cell: N,
    pub parent: N,
    pub g: f64,
    /// "opened", "improved", "reopened", "overwritten" or "duplicated".
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Arrival"))]
    pub kind: &'static str,
}

/// The steps of a search, each computed when it is asked for.
pub struct Steps<N = Cell> {
    search: Search,
    name: fn(&Board, Place) -> N,
    outcome: Option<Outcome<Vec<N>>>,
}

impl Problem {
    /// Starts a search that advances one expansion at a time, and calls each place by `name`.
    pub fn steps<N>(&self, name: fn(&Board, Place) -> N) -> Result<Steps<N>> {
        Ok(Steps { search: Search::new(self)?, name, outcome: None })
    }
}

impl<N> Steps<N> {
    /// The result, once the last step has been taken.
    pub fn outcome(&self) -> Option<&Outcome<Vec<N>>> {
        self.outcome.as_ref()
    }

    #[doc(hidden)]
    pub fn search(&self) -> &Search {
        &self.search
    }

    fn describe(&self, events: &[Event]) -> Option<Step<N>> {
        let problem = self.search.problem();
        let name = |place| (self.name)(problem.board(), place);
        let at = |id: NodeId| name(problem.node(id).place());
        let change = |entry: Entry, reason: Arrival| Change {
            cell: at(entry.node),
            parent: at(entry.parent),
            g: problem.number(entry.g),
            kind: crate::choice::Choice::name(reason),
        };
        let (mut expanded, mut changes, mut discarded, mut backtracked) =
            (None, vec![], vec![], vec![]);
        for &event in events {
            match event {
                Event::Expanded { entry, .. } => expanded = Some(entry),
                Event::Queued { entry, reason, .. } if entry.parent != NO_NODE => {
                    changes.push(change(entry, reason))
                }
                Event::Discarded { node, .. } => discarded.push(at(node)),
                Event::Backtracked { node, .. } => backtracked.push(at(node)),
                _ => {}
            }
        }
        let (node, g) = expanded.map(|entry| (problem.node(entry.node), entry.g))?;
        let numbers = node.numbers(g);
        let [g, h, f] = [numbers.g, numbers.h, numbers.key].map(|amount| amount.value());
        let goals_left = node.goals_left().map(|goals| goals.into_iter().map(name).collect());
        Some(Step { cell: at(node.id), g, h, f, changes, discarded, backtracked, goals_left })
    }
}

impl<N> Iterator for Steps<N> {
    /// A step fails when memory runs out, or when rounded costs have misled the search.
    /// It is then the last.
    type Item = Result<Step<N>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut events = Vec::new();
        if let Err(error) = self.search.advance(1, &mut Watch(&mut |event| events.push(event))) {
            return Some(Err(error));
        }
        if let Some(outcome) = self.search.outcome().filter(|_| self.outcome.is_none()) {
            self.outcome = Some(outcome.clone().named(self.search.problem().board(), self.name));
        }
        self.describe(&events).map(Ok)
    }
}
