//! Checks that rounding did no harm: that each path that is cheapest by the rounded costs is
//! cheapest by the map's own.
//!
//! It finds each cell's distance from the start both ways. Then it walks back from the goal, and
//! every move that wastes nothing by the one must waste nothing by the other.

use super::Grid;
use super::distances::Distances;
use crate::error::{Error, Result};
use crate::map::{Cell, CellId};
use crate::memory;
use crate::search::grid::FineScale;

pub struct Audit {
    scale: FineScale,
    rounded: Distances,
    fine: Distances,
    /// The cells of cheapest paths whose ways in are yet to be checked.
    waiting: Vec<CellId>,
    is_listed: Vec<bool>,
    found_harm: bool,
}

impl Audit {
    /// `None` if no cost is rounded, or there is no path to look for.
    pub fn of(problem: &Grid) -> Option<Box<Self>> {
        let goal = problem.goal_id().filter(|_| problem.is_rounded())?;
        let scale = problem.fine_scale();
        Some(Box::new(Self {
            scale,
            rounded: Distances::new(None),
            fine: Distances::new(Some(scale)),
            waiting: vec![goal],
            is_listed: Vec::new(),
            found_harm: false,
        }))
    }

    /// Works on about `budget` cells, and says whether all is done.
    pub fn advance(&mut self, problem: &Grid, budget: usize) -> Result<bool> {
        if !(self.rounded.advance(problem, budget)?
            && self.fine.advance(problem, budget)?
            && memory::fill_slice(&mut self.is_listed, false, problem.map().cell_count())?)
        {
            return Ok(false);
        }
        for _ in 0..budget {
            let Some(id) = self.waiting.pop() else { return Ok(true) };
            let Some(least) = self.rounded.to(id).filter(|_| id != problem.start_id()) else {
                continue;
            };
            for from in problem.moves_into(id) {
                if self.rounded.by_way_of(problem, from, id) != Some(least) {
                    continue;
                }
                let fine = self.fine.by_way_of(problem, from, id).zip(self.fine.to(id));
                self.found_harm |=
                    !fine.is_some_and(|(cost, least)| self.scale.is_as_cheap(cost, least));
                if !std::mem::replace(&mut self.is_listed[from.id as usize], true) {
                    memory::push(&mut self.waiting, from.id)?;
                }
            }
        }
        Ok(false)
    }

    /// Once all is done, fails if some path is cheapest only by the rounded costs.
    pub fn vouch_for_all(&self) -> Result<()> {
        if !self.found_harm {
            return Ok(());
        }
        Err(Error::Invalid(
            "this map's costs span too many digits to add up exactly, and rounding them hides \
             which path is the cheapest: use walls in place of huge costs, or fewer decimals"
                .into(),
        ))
    }

    /// The same, unless `path` is a cheapest one all the same.
    pub fn vouch_for(&self, problem: &Grid, path: &[Cell]) -> Result<()> {
        let is_cheapest = problem.is_as_cheap(path, &self.fine.path(problem)?);
        if is_cheapest { Ok(()) } else { self.vouch_for_all() }
    }
}
