//! The searches in view: one, or two side by side.

mod run;

pub use run::Run;

use super::job::{Job, JobKind, Product, Progress};
use crate::workspace::Workspace;
use gridstep_core::error::Result;
use gridstep_core::prose::Prose;
use gridstep_teach::explain;
use std::cell::OnceCell;

#[derive(Default)]
pub struct Runs {
    runs: Vec<Run>,
    /// Kept, since finding it may take a pass over both runs.
    parting: OnceCell<Option<(u32, Prose)>>,
}

/// The run that the next slice goes to, and for what.
enum Turn {
    Record(usize),
    Judge(usize),
}

impl Runs {
    /// Drops the first run that the workspace no longer asks for, and those after it.
    pub fn drop_outdated(&mut self, workspace: &Workspace) {
        let is_current = |&(index, run): &(usize, &Run)| run.is_of(workspace, index);
        let kept = (0..workspace.run_count()).zip(&self.runs).take_while(is_current).count();
        self.runs.truncate(kept);
    }

    /// Says whether there was any to start.
    pub fn start_missing(&mut self, workspace: &Workspace) -> bool {
        let missing = self.runs.len()..workspace.run_count();
        for index in missing.clone() {
            self.runs.push(Run::new(workspace, index));
            self.parting.take();
        }
        !missing.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn all(&self) -> &[Run] {
        &self.runs
    }

    pub fn first(&self) -> &Run {
        &self.runs[0]
    }

    pub fn get(&self, index: usize) -> Option<&Run> {
        self.runs.get(index)
    }

    /// How many steps the longest has so far.
    pub fn steps(&self) -> u32 {
        self.runs.iter().map(Run::steps).max().unwrap_or(0)
    }

    pub fn is_recording(&self) -> bool {
        self.runs.iter().any(Run::is_recording)
    }

    /// Records the first run beyond a step, without waiting for its turn.
    pub fn record_past(&mut self, step: u32) {
        let run = &mut self.runs[0];
        while run.is_recording() && run.steps() <= step {
            run.record();
        }
    }

    /// The step at which two finished runs part, and how.
    pub fn parting(&self) -> Option<&(u32, Prose)> {
        let [first, second] = &self.runs[..] else { return None };
        let (first, second) = first.timeline().zip(second.timeline())?;
        if self.is_recording() {
            return None;
        }
        self.parting.get_or_init(|| explain::first_difference(first, second)).as_ref()
    }

    /// The run that is behind is recorded first, so that two keep abreast. Verdicts can wait.
    fn turn(&self) -> Option<Turn> {
        let recording = self.runs.iter().enumerate().filter(|(_, run)| run.is_recording());
        match recording.min_by_key(|(_, run)| run.steps()) {
            Some((index, _)) => Some(Turn::Record(index)),
            None => self.runs.iter().position(Run::is_judging).map(Turn::Judge),
        }
    }
}

impl Job for Runs {
    fn progress(&self) -> Option<Progress> {
        Some(match self.turn()? {
            Turn::Record(_) => Progress::new(JobKind::Recording, None),
            Turn::Judge(index) => {
                let share = self.runs[index].analysis().map(|analysis| analysis.progress());
                Progress::new(JobKind::Judging, share)
            }
        })
    }

    fn advance(&mut self) -> Result<Option<Product>> {
        match self.turn() {
            Some(Turn::Record(index)) => self.runs[index].record(),
            Some(Turn::Judge(index)) => self.runs[index].judge(),
            None => {}
        }
        Ok(None)
    }
}
