//! Checking's reader and its recipes, for those who judge many answers in their own way.

use super::answer::{self, Claim, Stake};
use super::replay::{Finding, Replay, Terms};
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use gridstep_core::map::Cell;
use gridstep_core::search::Problem;
use gridstep_formats::Coordinates;

/// What a program's output says beyond doubt.
#[derive(Debug, Default)]
pub struct Printed {
    /// Empty if it gives none.
    pub path: Vec<Cell>,
    pub cost: Option<f64>,
    pub says_none: bool,
}

pub fn read_printed(text: &str, problem: &Problem, coordinates: Coordinates) -> Option<Printed> {
    let cheapest: Vec<Place> = problem.cheapest_path().ok()??.places().collect();
    let reading = answer::read(text, problem, None, coordinates, &cheapest).ok()?;
    let is_doubted = |stake| reading.doubts.iter().any(|doubt| doubt.stake == stake);
    if reading.error.is_some() || is_doubted(Stake::Fail) || is_doubted(Stake::Either) {
        return None;
    }
    let Claim { path, cost, says_none, .. } = Claim::new(problem, &reading.answer);
    let cost = cost.filter(|_| !is_doubted(Stake::Cost)).map(|cost| cost.value);
    Some(Printed { path: path.into_iter().filter_map(Place::cell).collect(), cost, says_none })
}

/// Whether the rules return this legal path under some tie-break or neighbor order. `None` if a
/// short search does not settle it.
pub fn recipe_returns(problem: &Problem, path: &[Cell]) -> Result<Option<bool>> {
    let claim = Claim { path: path.iter().map(|&cell| cell.into()).collect(), ..Claim::default() };
    let mut budget = usize::MAX;
    let finding = Replay::new(problem, claim, Terms::brief(problem, 1))?.advance(&mut budget)?;
    Ok(finding.filter(|it| *it != Finding::Undecided).map(|it| it == Finding::Follows))
}
