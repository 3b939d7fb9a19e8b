//! How a search ended.

use crate::board::{Board, Path, Place};
use crate::map::Cell;
use crate::prose::{Prose, prose};
use crate::rules::Rules;

/// The result of a search. On a graph, the path is a list of names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<P = Vec<Cell>> {
    /// From the start to the goal; empty if none was found.
    pub path: P,
    /// What the path costs; `None` if none was found.
    pub cost: Option<f64>,
    /// How many cells were expanded. Taking the goal counts as one.
    pub expansions: usize,
    /// Why no path was found.
    pub reason: Option<String>,
    /// The same as prose, and empty if one was found.
    #[doc(hidden)]
    pub why: Prose,
    /// Whether the search gave up, so that a path may exist though it found none.
    #[doc(hidden)]
    pub gave_up: bool,
    /// What it used up, if so.
    #[doc(hidden)]
    pub spent: Prose,
}

impl<P: Default> Outcome<P> {
    pub(crate) fn with_path(cost: f64, path: P, expansions: usize) -> Self {
        let (why, spent) = Default::default();
        Self { path, cost: Some(cost), expansions, reason: None, why, gave_up: false, spent }
    }

    pub(crate) fn without_path(why: Prose, expansions: usize) -> Self {
        Self {
            cost: None,
            reason: Some(why.to_string()),
            why,
            ..Self::with_path(0.0, P::default(), expansions)
        }
    }

    /// `verb` leads from "the search" to what it has `spent`.
    pub(super) fn given_up(verb: &str, spent: Prose, expansions: usize) -> Self {
        let why = prose!("the search {verb} {spent}; a path may still exist");
        Self { gave_up: true, spent, ..Self::without_path(why, expansions) }
    }
}

impl<P> Outcome<P> {
    pub fn found(&self) -> bool {
        self.cost.is_some()
    }

    /// "No path: …" or "Gave up: …", if none was found.
    #[doc(hidden)]
    pub fn failure(&self) -> Option<Prose> {
        let head = if self.gave_up { "Gave up" } else { "No path" };
        (!self.found()).then(|| prose!("{head}: {}", self.why))
    }

    #[doc(hidden)]
    pub fn map_path<Q>(self, change: impl FnOnce(P) -> Q) -> Outcome<Q> {
        let Self { path, cost, expansions, reason, why, gave_up, spent } = self;
        Outcome { path: change(path), cost, expansions, reason, why, gave_up, spent }
    }
}

#[doc(hidden)]
impl Outcome<Path> {
    pub fn named<N>(self, board: &Board, name: fn(&Board, Place) -> N) -> Outcome<Vec<N>> {
        self.map_path(|path| path.places().map(|place| name(board, place)).collect())
    }
}

/// Why a search has expanded this many cells or nodes over and over.
pub(super) fn reopening(rules: &Rules, reached: usize, noun: &str) -> String {
    let cause = match () {
        _ if rules.traits().ignores_g() => {
            "greedy search closes them before their cheapest routes are known"
        }
        _ if rules.weight > 1.0 => "the weighted heuristic is not consistent",
        _ => "the heuristic is not consistent",
    };
    format!(", reopening the same {reached} {noun}s again and again because {cause}")
}
