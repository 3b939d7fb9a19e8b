//! The point of the runs that is in view: where the workspace's step meets what is recorded.

use super::document::Document;
use super::runs::Runs;
use crate::workspace::{END, Mode, View, Workspace};
use gridstep_core::timeline::Moment;
use gridstep_teach::explain::{self, Line, Verdict};

/// It has no state of its own, and is made whenever it is needed.
#[derive(Clone, Copy)]
pub struct Playhead<'a> {
    pub workspace: &'a Workspace,
    pub runs: &'a Runs,
}

pub enum Move {
    ToStep(u32),
    ToLine(View),
}

impl<'a> Playhead<'a> {
    pub fn new(document: &'a Document, runs: &'a Runs) -> Self {
        Self { workspace: document.workspace(), runs }
    }

    pub fn mode(self) -> Mode {
        self.workspace.view.mode
    }

    /// The step in view. It trails the one asked for until that has been recorded.
    pub fn step(self) -> u32 {
        match self.mode() {
            Mode::Check | Mode::Program => 0,
            _ => self.workspace.view.step.min(self.runs.steps()),
        }
    }

    pub fn is_at_end(self) -> bool {
        !self.runs.is_recording()
            && self.step() == self.runs.steps()
            && self.lines().is_none_or(|(lines, at)| at + 1 == lines.len())
    }

    /// Whether a round is under way, so that nothing may give its answers away.
    pub fn is_practicing(self) -> bool {
        self.mode() == Mode::Practice && !self.is_at_end()
    }

    /// Whether a trace is all that is in view.
    pub fn is_on_trace(self) -> bool {
        self.workspace.trace_of(0).is_some()
    }

    /// A run at the step in view.
    pub fn moment(self, run: usize) -> Option<Moment<'a>> {
        Some(self.runs.get(run)?.timeline()?.at(self.step()))
    }

    /// A run's verdict, while its end is in view.
    pub fn verdict(self, run: usize) -> Option<&'a Verdict> {
        self.moment(run)?.outcome().filter(|_| self.runs.all().len() > 1 || self.is_at_end())?;
        self.runs.get(run)?.verdict()
    }

    /// The lines of the step in view and the index of the one in view, when stepping by line.
    pub fn lines(self) -> Option<(Vec<Line>, usize)> {
        let line = self
            .workspace
            .view
            .line
            .filter(|_| self.mode() == Mode::Explore && !self.is_on_trace())?;
        let lines = explain::lines(self.moment(0)?);
        let at = (line as usize).min(lines.len() - 1);
        Some((lines, at))
    }

    /// Where a move by some steps leads; by one line when stepping line by line.
    pub fn moved(self, by: i32) -> Move {
        let (step, view) = (self.step(), self.workspace.view);
        let Some((lines, at)) = self.lines() else {
            return Move::ToStep(step.saturating_add_signed(by));
        };
        match at.checked_add_signed(by.signum() as isize).filter(|&next| next < lines.len()) {
            Some(next) => Move::ToLine(View { line: Some(next as u32), ..view }),
            None if by < 0 => Move::ToStep(step.saturating_sub(1)),
            None if step < self.runs.steps() => {
                Move::ToLine(View { step: step + 1, line: Some(0), ..view })
            }
            None => Move::ToLine(view),
        }
    }

    /// The view of the state after a step. That of the last one stays on the end of any search.
    pub fn view_after(self, step: u32) -> View {
        let is_end = step > 0 && step >= self.runs.steps() && !self.runs.is_recording();
        let view = self.workspace.view;
        View { step: if is_end { END } else { step }, line: view.line.and(Some(END)), ..view }
    }
}
