//! One search of a session, and the verdict on it. Both are worked out in slices.

use crate::session::job::SLICE;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_core::search::{Problem, unmet_needs};
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::{Analysis, Verdict};

/// Rules by name, with the values to give them.
type RuleChanges = Vec<(&'static str, Option<&'static str>)>;

pub struct Run {
    problem: Result<Problem>,
    choices: Vec<(u32, Cell)>,
    timeline: Option<Timeline>,
    analysis: Option<Analysis>,
    verdict: Option<Verdict>,
    error: Option<Error>,
}

impl Run {
    pub fn new(problem: Result<Problem>, choices: &[(u32, Cell)]) -> Self {
        let timeline =
            problem.clone().and_then(|problem| Timeline::with_choices(&problem, choices));
        Self {
            analysis: problem.as_ref().ok().map(Analysis::new),
            problem,
            choices: choices.to_vec(),
            error: timeline.as_ref().err().cloned(),
            timeline: timeline.ok(),
            verdict: None,
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref().ok()
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Why there is no search, or no more of it.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// What the verdict says would make the path the cheapest.
    pub fn fix(&self) -> RuleChanges {
        let fix = self.verdict().and_then(|verdict| verdict.fix.as_ref());
        fix.iter().flat_map(|fix| &fix.changes).map(|&(name, value)| (name, Some(value))).collect()
    }

    /// What the algorithm refuses to go without.
    pub fn needs(&self) -> RuleChanges {
        let needs = self.problem().into_iter().flat_map(unmet_needs);
        needs.map(|need| (need.option, Some(need.value))).collect()
    }

    pub fn is_of(&self, problem: &Result<Problem>, choices: &[(u32, Cell)]) -> bool {
        self.choices == choices && is_same(&self.problem, problem)
    }

    pub fn steps(&self) -> u32 {
        self.timeline.as_ref().map_or(0, Timeline::steps)
    }

    pub fn is_recording(&self) -> bool {
        self.error.is_none()
            && self.timeline.as_ref().is_some_and(|timeline| timeline.outcome().is_none())
    }

    pub fn is_judging(&self) -> bool {
        self.analysis.as_ref().is_some_and(|analysis| !analysis.is_done())
            || (self.verdict.is_none() && self.error.is_none())
    }

    pub fn record(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        timeline.work_in_slices();
        self.error = timeline.record(SLICE as u32).err();
    }

    pub fn judge(&mut self) {
        let Some(analysis) = &mut self.analysis else { return };
        if !analysis.is_done() {
            if let Err(error) = analysis.advance(SLICE) {
                (self.analysis, self.error) = (None, Some(error));
            }
        } else if let Some(timeline) = &self.timeline {
            self.verdict = Some(analysis.verdict(timeline));
        }
    }
}

/// Whether two problems are the same, as far as can be told without comparing their cells.
pub fn is_same(a: &Result<Problem>, b: &Result<Problem>) -> bool {
    let task = |problem: &Problem| (*problem.rules(), problem.start(), problem.goal());
    match (a, b) {
        (Ok(a), Ok(b)) => a.map().shares_cells_with(b.map()) && task(a) == task(b),
        _ => a.as_ref().err() == b.as_ref().err(),
    }
}
