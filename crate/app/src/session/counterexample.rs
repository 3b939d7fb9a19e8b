//! Looking for a map on which the rules in force miss the cheapest path, and opening it.

use super::run::SLICE;
use super::{Owner, Progress, Session};
use crate::workspace::{END, Mode};
use gridstep_core::error::Error;
use gridstep_teach::learn::Counterexample;
use serde::Serialize;

pub struct Hunt {
    search: Counterexample,
    seed: u32,
    /// The session's revision that it belongs to. Any other change ends it.
    revision: u32,
    is_running: bool,
    error: Option<Error>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct HuntView {
    pub status: String,
    pub is_running: bool,
    pub is_found: bool,
}

impl Session {
    /// Looks under a run's rules. Asked again with nothing changed, it takes the next seed.
    pub fn find_counterexample(&mut self, run: usize) {
        let seed = self.current_hunt().map_or(1, |hunt| hunt.seed + 1);
        let (options, kind) = (self.workspace.options(run), self.workspace.map.kind);
        let search = Counterexample::new(&options, Some(kind), seed);
        self.hunt =
            Some(Hunt { search, seed, revision: self.revision, is_running: true, error: None });
        self.is_cancelled = false;
    }

    pub fn stop_hunt(&mut self) {
        self.hunt = None;
    }

    pub fn hunt(&self) -> Option<HuntView> {
        let Hunt { search, is_running, error, .. } = self.current_hunt()?;
        Some(HuntView {
            status: match error {
                Some(error) => format!("The search stopped: {error}."),
                None => search.status(),
            },
            is_running: *is_running,
            is_found: search.result().is_some(),
        })
    }

    fn current_hunt(&self) -> Option<&Hunt> {
        let is_exploring = matches!(self.workspace.view.mode, Mode::Explore | Mode::Compare);
        self.hunt.as_ref().filter(|hunt| is_exploring && hunt.revision == self.revision)
    }

    pub(super) fn hunt_progress(&self) -> Option<Progress> {
        let hunt = self.current_hunt().filter(|hunt| hunt.is_running)?;
        Some(Progress {
            label: "Looking for a counterexample",
            share: Some(hunt.search.progress()),
        })
    }

    pub(super) fn advance_hunt(&mut self) {
        let Some(mut hunt) = self.hunt.take() else { return };
        let is_over = hunt.search.advance(SLICE);
        hunt.is_running = matches!(is_over, Ok(false));
        hunt.error = is_over.err();
        if let Some(miss) = hunt.search.result() {
            let mut next = self.workspace.clone();
            next.put_map(miss.map.clone(), "Counterexample".into());
            next.view.step = END;
            self.adopt(next, Owner::Other);
            self.go_to(END);
            hunt.revision = self.revision;
        }
        self.hunt = Some(hunt);
    }
}
