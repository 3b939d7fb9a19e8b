//! Decides whether a recipe gives an answer, under any tie-break or fixed neighbor order.
//!
//! As with the searches themselves, [`any`] does that for every problem, and [`grid`] gets much
//! further on a plain grid, whose ties are too many to try.

mod any;
mod grid;

use super::answer::Claim;
use crate::explain::guarantee::{Quality, promise, quality_by_rules};
use any::AnyReplay;
use grid::GridReplay;
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use gridstep_core::rules::Rules;
use gridstep_core::search::Problem;

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Follows,
    /// The work allowed ran out first.
    Undecided,
    /// Nothing explains the order's entry `at`. These rules got that far, by expanding `taken`.
    Order {
        at: usize,
        taken: Vec<Place>,
        rules: Box<Rules>,
        /// What could have been expanded there, if that is known.
        next: Vec<Place>,
    },
    /// The recipe returns another path. Its own run gives this place of the path another parent.
    Path(Option<Place>),
}

impl Finding {
    /// How much of an answer a run that ends so has explained.
    fn reach(&self) -> usize {
        match self {
            Self::Order { at, .. } => *at,
            _ => usize::MAX,
        }
    }
}

/// What is known beforehand, and how hard to try.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The recipe returns a cheapest path however ties are broken.
    pub is_sound: bool,
    /// The answer's path is a cheapest one.
    pub is_cheapest: bool,
    /// Scales the work that is allowed.
    pub effort: usize,
    /// A graph's neighbors may come in any order, and not only in the usual ones.
    pub takes_any_order: bool,
}

impl Terms {
    /// For a quick look. Some order of neighbors has DFS return any path, which would show nothing.
    pub fn brief(problem: &Problem, effort: usize) -> Self {
        let is_sound = promise(problem, quality_by_rules(problem)).0;
        Self { is_sound, is_cheapest: false, effort, takes_any_order: false }
    }
}

/// Whether the rules alone leave it open that h drops by more than a move costs.
pub fn overestimates(problem: &Problem) -> bool {
    quality_by_rules(problem) != Quality::Consistent
}

/// The same board and ends under other rules. A plain grid's costs keep their scale.
pub fn under(problem: &Problem, rules: Rules) -> Result<Problem> {
    match problem.plain_grid() {
        Some(grid) if rules.beyond_plain_grids().is_none() => Ok(grid.with_rules(rules).into()),
        _ => problem.with_rules(rules),
    }
}

pub enum Replay {
    Grid(Box<GridReplay>),
    Any(Box<AnyReplay>),
}

impl Replay {
    /// The claim's path is legal.
    pub fn new(problem: &Problem, claim: Claim, terms: Terms) -> Result<Self> {
        Ok(match problem.plain_grid() {
            Some(grid) => Self::Grid(GridReplay::new(problem, grid, claim, terms)?.into()),
            None => Self::Any(AnyReplay::new(problem, claim, terms)?.into()),
        })
    }

    /// Works until there is a finding or `budget` is spent.
    pub fn advance(&mut self, budget: &mut usize) -> Result<Option<Finding>> {
        match self {
            Self::Grid(replay) => replay.advance(budget),
            Self::Any(replay) => replay.advance(budget),
        }
    }

    /// On a graph, how the run that gives the answer differs from the rules' own.
    pub fn departure(&self) -> Option<&'static str> {
        match self {
            Self::Grid(_) => None,
            Self::Any(replay) => replay.departure(),
        }
    }
}
