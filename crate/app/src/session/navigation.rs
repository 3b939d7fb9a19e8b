//! Moving along the timeline, by steps or by lines.

use super::Session;
use crate::workspace::{END, Mode};
use gridstep_core::error::Result;
use gridstep_teach::explain::{self, Line};

impl Session {
    /// How many steps the longest run has so far.
    pub fn steps(&self) -> u32 {
        self.runs.iter().map(|run| run.steps()).max().unwrap_or(0)
    }

    /// The step in view. It trails the one asked for until that has been recorded.
    pub fn step(&self) -> u32 {
        let view = &self.workspace.view;
        if view.mode == Mode::Check { 0 } else { view.step.min(self.steps()) }
    }

    pub fn is_recording(&self) -> bool {
        self.runs.iter().any(|run| run.is_recording())
    }

    pub fn is_at_end(&self) -> bool {
        !self.is_recording()
            && self.step() == self.steps()
            && self.lines().is_none_or(|(lines, at)| at + 1 == lines.len())
    }

    /// Shows the state after a step, of a search from the player if there is one.
    pub fn seek(&mut self, step: u32) -> Result<()> {
        self.start_from_player()?;
        self.go_to(step);
        Ok(())
    }

    /// Moves forward, or back, by steps; by one line when stepping line by line.
    pub fn advance(&mut self, by: i32) -> Result<()> {
        if self.workspace.view.mode == Mode::Practice {
            return Ok(());
        }
        self.start_from_player()?;
        let step = self.step();
        let Some((lines, at)) = self.lines() else {
            self.go_to(step.saturating_add_signed(by));
            return Ok(());
        };
        match at.checked_add_signed(by.signum() as isize).filter(|&next| next < lines.len()) {
            Some(next) => self.workspace.view.line = Some(next as u32),
            None if by < 0 => self.go_to(step.saturating_sub(1)),
            None if step < self.steps() => {
                (self.workspace.view.step, self.workspace.view.line) = (step + 1, Some(0))
            }
            None => {}
        }
        Ok(())
    }

    pub fn step_by_line(&mut self, is_on: bool) {
        self.workspace.view.line = is_on.then_some(END);
    }

    pub(super) fn go_to(&mut self, step: u32) {
        // In practice only a right answer moves on.
        if self.workspace.view.mode == Mode::Practice {
            if step == 0 {
                self.start_over();
            }
            return;
        }
        let is_end = step > 0 && step >= self.steps() && !self.is_recording();
        self.is_cancelled &= step <= self.steps();
        let view = &mut self.workspace.view;
        view.step = if is_end { END } else { step };
        view.line = view.line.and(Some(END));
    }

    /// The lines of the step in view and the index of the one in view, when stepping by line.
    pub(super) fn lines(&self) -> Option<(Vec<Line>, usize)> {
        let line =
            self.workspace.view.line.filter(|_| self.workspace.view.mode == Mode::Explore)?;
        let lines = explain::lines(self.moment(0)?);
        let at = (line as usize).min(lines.len() - 1);
        Some((lines, at))
    }
}
