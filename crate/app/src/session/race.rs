//! Every algorithm under the first run's rules, for the table of the comparison.

use super::job::{Job, JobKind, Product, Progress, SLICE};
use crate::workspace::{Mode, Workspace};
use gridstep_core::error::{Error, Result};
use gridstep_teach::explain::{Figures, Race};

#[derive(Default)]
pub enum Racing {
    #[default]
    Off,
    Running(Race),
    Over(Race),
    Failed(Error),
}

impl Racing {
    /// `is_new` says that the first run has been replaced.
    pub fn follow(&mut self, workspace: &Workspace, is_new: bool) {
        let is_wanted = workspace.view.mode == Mode::Compare;
        if is_new || !is_wanted {
            *self = Self::Off;
        }
        if is_wanted
            && matches!(self, Self::Off)
            && let Ok(problem) = workspace.problem(0)
        {
            *self = Self::Running(Race::new(&problem, &workspace.runs[0]));
        }
    }

    /// The algorithms, as far as they have run.
    pub fn rows(&self) -> &[Figures] {
        match self {
            Self::Running(race) | Self::Over(race) => race.rows(),
            Self::Off | Self::Failed(_) => &[],
        }
    }

    pub fn error(&self) -> Option<&Error> {
        if let Self::Failed(error) = self { Some(error) } else { None }
    }
}

impl Job for Racing {
    fn progress(&self) -> Option<Progress> {
        let Self::Running(race) = self else { return None };
        Some(Progress::new(JobKind::Racing, Some(race.progress())))
    }

    fn advance(&mut self) -> Result<Option<Product>> {
        *self = match std::mem::take(self) {
            Self::Running(mut race) => match race.advance(SLICE) {
                Ok(false) => Self::Running(race),
                Ok(true) => Self::Over(race),
                Err(error) => Self::Failed(error),
            },
            idle => idle,
        };
        Ok(None)
    }
}
