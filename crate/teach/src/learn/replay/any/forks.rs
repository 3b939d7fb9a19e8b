//! The choices that a run has made, and those that are left. No search runs backward, so each run
//! starts over and makes the same choices, up to the last that has another to try.

use gridstep_core::search::Entry;
use gridstep_core::space::{NodeId, Way};

#[derive(Clone, Copy)]
pub enum Pick {
    /// This entry is taken before those that tie with it.
    Tie(Entry),
    /// Of a node's edges, this one is taken before the set of `rivals`.
    Ahead { parent: NodeId, way: Way, rivals: u64 },
}

#[derive(Default)]
pub struct Forks {
    /// For each step so far, the picks that are left. The one in hand is last.
    steps: Vec<Vec<Pick>>,
    /// How many of them this run has passed.
    passed: usize,
}

impl Forks {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Goes back to the first step, and gives the picks that the run is going to make.
    pub fn restart(&mut self) -> impl Iterator<Item = Pick> {
        self.passed = 0;
        self.steps.iter().filter_map(|picks| picks.last().copied())
    }

    /// The pick for the next step. Where no run has been, that is the first of `picks`.
    pub fn take(&mut self, picks: impl FnOnce() -> Vec<Pick>) -> Option<Pick> {
        if self.passed == self.steps.len() {
            self.steps.push(picks().into_iter().rev().collect());
        }
        self.passed += 1;
        self.steps[self.passed - 1].last().copied()
    }

    /// Gives up the last pick that has another. Says no if every one has been tried.
    pub fn next(&mut self) -> bool {
        self.steps.truncate(self.passed);
        while self.steps.pop_if(|left| left.len() < 2).is_some() {}
        self.steps.last_mut().and_then(Vec::pop).is_some()
    }
}
