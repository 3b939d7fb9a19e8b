//! Changing the rules of one run.

use super::{Mode, Workspace};
use gridstep_core::error::Result;
use gridstep_core::rules::{Heuristic, Options, Preset};

impl Workspace {
    /// Picking a preset brings all of it.
    pub fn set_rules(&mut self, run: usize, changes: &[(&str, Option<&str>)]) -> Result<()> {
        let run = if self.trace_of(run).is_some() { 0 } else { run };
        let before = self.options(run);
        let dfs = |preset: Option<Preset>| Some(preset.unwrap_or(Preset::None).dfs());
        let algorithm_of_b = |it: &Self| it.rules(1).algorithm;
        let (b, differences) = (algorithm_of_b(self), self.differences(1));
        if run > 0 {
            self.runs = vec![self.runs[0], differences];
        }
        let options = &mut self.runs[run.min(1)];
        for &(name, value) in changes {
            if name == "preset" {
                *options = beyond_presets(&before);
            }
            options.set(name, value)?;
            // The DFS button stays pressed, and means what the new course means by it.
            if name == "preset" && before.algorithm == dfs(before.preset) {
                options.algorithm = dfs(options.preset);
            }
        }
        // B shares A's rules, but has an algorithm menu of its own.
        let has_b = self.view.mode == Mode::Compare && self.trace.is_none();
        if run == 0 && has_b && algorithm_of_b(self) != b {
            self.runs = vec![self.runs[0], Options { algorithm: Some(b), ..differences }];
        }
        Ok(())
    }

    /// Whether a run's search goes by a formula of the user's.
    pub fn has_own_heuristic(&self, run: usize) -> bool {
        matches!(self.rules(run).heuristic_in_force(), Heuristic::Typed(_))
    }

    /// Whether to mark where the heuristic fails. Until the user says, that is for their own.
    pub fn shows_flaws(&self) -> bool {
        let is_own = |run| self.has_own_heuristic(run);
        self.view.flaws.unwrap_or_else(|| (0..self.run_count()).any(is_own))
    }
}

/// What picking a preset leaves alone: the algorithm, the user's formulas, and what is asked for.
fn beyond_presets(options: &Options) -> Options {
    let Options { algorithm, move_cost, visit, .. } = *options;
    let heuristic = options.heuristic.filter(|it| matches!(it, Heuristic::Typed(_)));
    Options { algorithm, move_cost, visit, heuristic, ..Options::default() }
}
