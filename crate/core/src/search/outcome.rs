//! How a search ended.

use super::Problem;
use crate::map::Cell;
use crate::prose::{Prose, prose};

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// The goal is reached. The search turns this into `Found`, by following parents.
    Reached,
    Found(Vec<Cell>),
    Unreachable,
    GoalOnWall,
    GoalOutside,
    /// Iterative deepening used up its budget. There may still be a path.
    OutOfSteps,
    /// The search used up its budget on expanding this many cells over and over.
    KeptReopening {
        cells: usize,
    },
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// From the start to the goal; empty if none was found.
    pub path: Vec<Cell>,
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
    pub spent: String,
}

impl Outcome {
    pub(super) fn new(problem: &Problem, end: End, expansions: usize) -> Self {
        let goal = problem.goal();
        let gave_up = matches!(end, End::OutOfSteps | End::KeptReopening { .. });
        let mut spent = String::new();
        let reason = match end {
            End::Found(path) => return Self::with_path(problem.price(&path), path, expansions),
            End::Reached | End::Unreachable => {
                prose!("walls cut the goal {goal} off from the start")
            }
            End::GoalOnWall => prose!("the goal {goal} is on a wall"),
            End::GoalOutside => prose!("the goal {goal} is outside the map"),
            End::OutOfSteps | End::KeptReopening { .. } => {
                spent = format!("its budget of {expansions} steps");
                if let End::KeptReopening { cells } = end {
                    spent += &reopening(problem, cells);
                }
                prose!("the search used up {spent}; a path may still exist")
            }
        };
        Self { gave_up, spent, ..Self::without_path(reason, expansions) }
    }

    pub(crate) fn with_path(cost: f64, path: Vec<Cell>, expansions: usize) -> Self {
        Self {
            path,
            cost: Some(cost),
            expansions,
            reason: None,
            why: Prose::default(),
            gave_up: false,
            spent: String::new(),
        }
    }

    pub(crate) fn without_path(why: Prose, expansions: usize) -> Self {
        Self {
            cost: None,
            reason: Some(why.to_string()),
            why,
            ..Self::with_path(0.0, Vec::new(), expansions)
        }
    }

    pub fn found(&self) -> bool {
        self.cost.is_some()
    }

    /// "No path: …" or "Gave up: …", if none was found.
    #[doc(hidden)]
    pub fn failure(&self) -> Option<Prose> {
        let head = if self.gave_up { "Gave up" } else { "No path" };
        (!self.found()).then(|| prose!("{head}: {}", self.why))
    }
}

fn reopening(problem: &Problem, cells: usize) -> String {
    let cause = match () {
        _ if problem.rules().traits().ignores_g() => {
            "greedy search closes them before their cheapest routes are known"
        }
        _ if problem.rules().weight > 1.0 => "the weighted heuristic is not consistent",
        _ => "the heuristic is not consistent",
    };
    format!(", reopening the same {cells} cells again and again because {cause}")
}
