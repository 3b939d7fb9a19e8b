//! Two runs side by side, and every algorithm below them.

use crate::session::race::Racing;
use crate::session::runs::{Run, Runs};
use gridstep_core::prose::Prose;
use gridstep_core::text::brief;
use gridstep_teach::explain::{self, Figures};

views! {
    pub struct Comparison<'a> {
        /// One for each run, be it refused.
        pub runs: Vec<Figures>,
        /// For each run, steps and the frontier's size after them.
        pub sizes: Vec<&'a [(u32, u32)]>,
        pub parting: Option<&'a (u32, Prose)>,
        /// Every algorithm, as far as they have run.
        pub all: &'a [Figures],
        pub error: Option<String>,
    }
}

impl<'a> Comparison<'a> {
    pub(in crate::session) fn new(runs: &'a Runs, racing: &'a Racing) -> Self {
        let sizes = |run: &'a Run| run.timeline().map_or(&[][..], |it| &it.sizes().samples);
        Self {
            runs: runs.all().iter().map(figures).collect(),
            sizes: runs.all().iter().map(sizes).collect(),
            parting: runs.parting(),
            all: racing.rows(),
            error: racing.error().map(ToString::to_string),
        }
    }
}

fn figures(run: &Run) -> Figures {
    match run.timeline() {
        // Its own g may be wrong, or on another scale.
        Some(timeline) if run.is_trace() => Figures {
            brief_cost: run.verdict().and_then(|it| it.cost).map(brief),
            is_cheapest: run.verdict().is_some_and(|it| it.is_cheapest),
            ..explain::figures(timeline, None)
        },
        Some(timeline) => explain::figures(timeline, run.verdict().and_then(|it| it.cheapest_cost)),
        None => Figures { note: "Did not run".into(), ..Figures::default() },
    }
}
