//! A recorded search. The engine only runs forward; going back is a query on the record.

mod happenings;
mod log;
mod moment;
mod record;
mod recorder;
mod sizes;

pub use happenings::{Happening, Milestone};
pub use moment::{Moment, Status, Visit, Waiting};
pub use recorder::Round;
pub use sizes::Sizes;

use crate::error::{Error, Result};
use crate::map::Cell;
use crate::search::{Outcome, Problem, Search};
use recorder::Recorder;

/// A map of up to this many cells is set up at once.
const PROMPT_CELLS: usize = 1 << 21;

/// A slice of setting up takes about as long as this many steps.
const STEPS_PER_SLICE: u32 = 1 << 14;

/// Steps count from 1. Step 0 is the moment before the first expansion.
pub struct Timeline {
    search: Search,
    recorder: Recorder,
    /// The steps that are completely written down.
    recorded: u32,
    /// Tied cells to take in place of the rules' own choice, by step, the earliest first.
    choices: Vec<(u32, Cell)>,
    is_ready: bool,
    /// What stopped the recording, if anything did.
    health: Result<()>,
}

impl Timeline {
    pub fn new(problem: &Problem) -> Result<Self> {
        Self::with_choices(problem, &[])
    }

    /// A choice that is not among its step's ties is passed over.
    pub fn with_choices(problem: &Problem, choices: &[(u32, Cell)]) -> Result<Self> {
        let search = Search::new(problem)?;
        let recorder = Recorder::new(problem.rules().algorithm);
        let choices = choices.to_vec();
        let mut timeline =
            Self { search, recorder, recorded: 0, choices, is_ready: false, health: Ok(()) };
        while !timeline.is_ready && problem.map().cell_count() <= PROMPT_CELLS {
            timeline.prepare()?;
        }
        Ok(timeline)
    }

    /// From now on `record` stops short of its budget rather than take long.
    pub fn work_in_slices(&mut self) {
        self.search.work_in_slices();
    }

    /// The whole search at once.
    pub fn complete(problem: &Problem) -> Result<Self> {
        let mut timeline = Self::new(problem)?;
        timeline.record(u32::MAX)?;
        Ok(timeline)
    }

    /// The same search, recorded afresh as far as `steps`.
    pub fn opening(&self, steps: u32) -> Result<Self> {
        let mut opening = Self::with_choices(self.problem(), &self.choices)?;
        while !opening.is_ready {
            opening.prepare()?;
        }
        opening.record(steps).map(|()| opening)
    }

    /// Records up to `budget` more steps. After an error, the steps so far can still be read.
    ///
    /// On a huge map the first of the budget goes on setting up, a few milliseconds at a time.
    /// Until that is done, step 0 shows an empty frontier.
    pub fn record(&mut self, mut budget: u32) -> Result<()> {
        while !self.is_ready && budget > 0 {
            self.prepare()?;
            budget = budget.saturating_sub(STEPS_PER_SLICE);
        }
        let target = self.recorded.saturating_add(budget);
        while self.recorded < target && self.outcome().is_none() {
            let coming = self.choices.partition_point(|&(step, _)| step <= self.recorded);
            let until = match self.choices.get(coming) {
                Some(&(step, cell)) if step == self.recorded + 1 => {
                    self.search.choose(cell);
                    step
                }
                Some(&(step, _)) => step - 1,
                None => target,
            };
            // In slices, so that running out of memory stops the search soon.
            let until = until.min(target).min(self.recorded + (1 << 16));
            self.advance(until - self.recorded)?;
            if self.recorded < until {
                break;
            }
        }
        Ok(())
    }

    fn prepare(&mut self) -> Result<()> {
        let cells = self.problem().map().cell_count();
        self.is_ready = self.recorder.prepare(cells)? && self.search.prepare()?;
        if self.is_ready { self.advance(0) } else { Ok(()) }
    }

    fn advance(&mut self, budget: u32) -> Result<()> {
        self.health.clone()?;
        self.health = self.search.advance(budget as usize, &mut self.recorder);
        if !self.recorder.is_whole {
            self.health = Err(Error::OutOfMemory);
            self.search.stop();
        }
        self.health.clone()?;
        self.recorded = self.search.expansions() as u32;
        self.recorder.sizes.note_peak();
        if self.outcome().is_some() {
            self.recorder.sizes.keep(self.recorded);
        }
        Ok(())
    }

    pub fn problem(&self) -> &Problem {
        self.search.problem()
    }

    /// The last step that has been recorded.
    pub fn steps(&self) -> u32 {
        self.recorded
    }

    /// `None` until the whole search has been recorded.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.search.outcome().filter(|_| self.health.is_ok())
    }

    /// The cell that a recorded step expanded.
    pub fn expanded(&self, step: u32) -> Option<Cell> {
        let expansion =
            (1..=self.recorded).contains(&step).then(|| self.recorder.expansions[step - 1])?;
        Some(self.problem().map().cell(expansion.cell))
    }

    /// How many steps from the first expand the same cells as those of `other`, on the same map.
    pub fn steps_shared_with(&self, other: &Self) -> u32 {
        let (ours, theirs) = (&self.recorder.expansions, &other.recorder.expansions);
        let (both, mut shared) = (self.recorded.min(other.recorded), 0);
        while shared < both && ours[shared].cell == theirs[shared].cell {
            shared += 1;
        }
        shared
    }

    pub fn sizes(&self) -> &Sizes {
        &self.recorder.sizes
    }

    /// The state after `step`, or after the last recorded step if that is earlier.
    pub fn at(&self, step: u32) -> Moment<'_> {
        Moment::new(self, step.min(self.recorded))
    }
}
