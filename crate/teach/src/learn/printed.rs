//! Checking's reader and its recipes, for those who judge many answers in their own way.

use super::answer::{self, Claim, Stake};
use super::replay::{Finding, Replay};
use gridstep_core::error::Result;
use gridstep_core::map::Cell;
use gridstep_core::search::Grid;
use gridstep_formats::Coordinates;

/// What a program's output says beyond doubt.
#[derive(Debug, Default)]
pub struct Printed {
    /// Empty if it gives none.
    pub path: Vec<Cell>,
    pub cost: Option<f64>,
    pub says_none: bool,
}

pub fn read_printed(text: &str, problem: &Grid, coordinates: Coordinates) -> Option<Printed> {
    let reading = answer::read(text, problem, coordinates, &problem.cheapest_path().ok()?).ok()?;
    let is_doubted = |stake| reading.doubts.iter().any(|doubt| doubt.stake == stake);
    if reading.error.is_some() || is_doubted(Stake::Fail) || is_doubted(Stake::Either) {
        return None;
    }
    let Claim { path, cost, says_none, .. } = Claim::new(problem, &reading.answer);
    let cost = cost.filter(|_| !is_doubted(Stake::Cost)).map(|cost| cost.value);
    Some(Printed { path, cost, says_none })
}

/// Whether the rules return this legal path under some tie-break or neighbor order. `None` if a
/// short search does not settle it.
pub fn recipe_returns(problem: &Grid, path: &[Cell]) -> Result<Option<bool>> {
    let claim = Claim { path: path.to_vec(), ..Claim::default() };
    let mut budget = usize::MAX;
    let finding = Replay::new(problem, claim, false, 1)?.advance(&mut budget)?;
    Ok(finding.filter(|it| *it != Finding::Undecided).map(|it| it == Finding::Follows))
}
