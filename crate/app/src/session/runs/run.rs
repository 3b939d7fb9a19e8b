//! One search of a session, and the verdict on it. Both are worked out in slices.

use crate::session::job::SLICE;
use crate::workspace::{Task, TraceFile, Workspace};
use gridstep_core::board::Place;
use gridstep_core::error::{Error, Result};
use gridstep_core::search::{Problem, unmet_needs};
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::{Analysis, Verdict, movement_summary, rules_summary};

/// Rules by name, with the values to give them.
type RuleChanges = Vec<(&'static str, Option<&'static str>)>;

pub struct Run {
    task: Task,
    problem: Result<Problem>,
    choices: Vec<(u32, Place)>,
    /// What it shows, unless that is our own search.
    trace: Option<TraceFile>,
    timeline: Option<Timeline>,
    analysis: Option<Analysis>,
    verdict: Option<Verdict>,
    error: Option<Error>,
}

impl Run {
    pub fn new(workspace: &Workspace, index: usize) -> Self {
        let (problem, choices) = (workspace.problem(index), choices(workspace, index));
        let trace = workspace.trace_of(index);
        let timeline = problem.clone().and_then(|problem| match trace {
            Some(file) => Timeline::of_trace(&problem, file.trace.on(workspace.grid()?)?),
            None => Timeline::with_choices(&problem, choices),
        });
        let has_map = trace.is_none_or(|file| file.has_map);
        let outcome = timeline.as_ref().ok().and_then(Timeline::outcome);
        Self {
            analysis: problem
                .as_ref()
                .ok()
                .filter(|_| has_map)
                .and_then(|it| Analysis::new(it).ok()),
            verdict: outcome.filter(|_| !has_map).map(Verdict::without_map),
            task: workspace.task(index),
            problem,
            choices: choices.to_vec(),
            trace: trace.cloned(),
            error: timeline.as_ref().err().cloned(),
            timeline: timeline.ok(),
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

    /// Of a trace's rules, only those are known that its path is judged by.
    pub fn rules_summary(&self) -> String {
        match self.problem() {
            Some(problem) if self.is_trace() => {
                format!("Judged by these rules: {}", movement_summary(problem))
            }
            problem => problem.map(rules_summary).unwrap_or_default(),
        }
    }

    /// What the verdict says would make the path the cheapest.
    pub fn fix(&self) -> RuleChanges {
        let fix = self.verdict().and_then(|verdict| verdict.fix.as_ref());
        fix.iter().flat_map(|fix| &fix.changes).map(|&(name, value)| (name, Some(value))).collect()
    }

    /// What the algorithm refuses to go without.
    pub fn needs(&self) -> RuleChanges {
        let needs = self
            .problem()
            .filter(|_| !self.is_trace())
            .and_then(Problem::plain_grid)
            .into_iter()
            .flat_map(unmet_needs);
        needs.map(|need| (need.option, Some(need.value))).collect()
    }

    pub fn is_of(&self, workspace: &Workspace, index: usize) -> bool {
        let has_its_trace = match (&self.trace, workspace.trace_of(index)) {
            (Some(ours), Some(wanted)) => ours.is(wanted),
            (ours, wanted) => ours.is_none() && wanted.is_none(),
        };
        has_its_trace
            && self.choices == choices(workspace, index)
            && self.task == workspace.task(index)
    }

    pub fn is_trace(&self) -> bool {
        self.trace.is_some()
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

/// Only the first run takes the user's choices among ties.
fn choices(workspace: &Workspace, run: usize) -> &[(u32, Place)] {
    if run == 0 { &workspace.choices } else { &[] }
}
