//! Changing the rules, and keeping track of which of them the user chose.

use super::{Change, Document};
use crate::workspace::{Example, Mode, Workspace};
use gridstep_core::choice::kebab_case;
use gridstep_core::error::Result;
use gridstep_core::rules::{Options, Preset};

impl Document {
    /// Changes the rules of one run, as the rules panel does: picking a preset brings all of it.
    pub fn set_rules(&mut self, run: usize, changes: &[(&str, Option<&str>)]) -> Result<Change> {
        let run = if self.workspace.trace_of(run).is_some() { 0 } else { run };
        if run == 0 && changes.iter().any(|change| change.0 != "algorithm") {
            self.origin.is_preset_chosen |= changes.iter().any(|change| change.0 == "preset");
            self.origin.left_rules = None;
        }
        self.edit(&|workspace| {
            let Options { algorithm, preset, .. } = workspace.options(run);
            let dfs = |preset: Option<Preset>| Some(preset.unwrap_or(Preset::None).dfs());
            let algorithm_of_b = |it: &Workspace| it.rules(1).algorithm;
            let (b, differences) = (algorithm_of_b(workspace), workspace.differences(1));
            if run > 0 {
                workspace.runs = vec![workspace.runs[0], differences];
            }
            let options = &mut workspace.runs[run.min(1)];
            for &(name, value) in changes {
                if name == "preset" {
                    *options = Options { algorithm, ..Options::default() };
                }
                options.set(name, value)?;
                // The DFS button stays pressed, and means what the new course means by it.
                if name == "preset" && algorithm == dfs(preset) {
                    options.algorithm = dfs(options.preset);
                }
            }
            // B shares A's rules, but has an algorithm menu of its own.
            let has_b = workspace.view.mode == Mode::Compare && workspace.trace.is_none();
            if run == 0 && has_b && algorithm_of_b(workspace) != b {
                workspace.runs =
                    vec![workspace.runs[0], Options { algorithm: Some(b), ..differences }];
            }
            Ok(())
        })
    }

    pub fn is_preset_chosen(&self) -> bool {
        self.origin.is_preset_chosen
    }

    pub fn chosen_rules(&self) -> Option<Options> {
        let is_chosen = self.origin.is_preset_chosen || !Example::has_rules_of(&self.workspace);
        is_chosen.then_some(Options { algorithm: None, ..self.workspace.runs[0] })
    }

    pub fn set_preset_chosen(&mut self, is_chosen: bool) {
        self.origin.is_preset_chosen = is_chosen;
    }

    /// Says which rules the map in view did not take over from the example before it.
    pub fn left_rules(&self) -> Option<String> {
        let rules = Options { algorithm: None, ..self.origin.left_rules? }.entries();
        let rules: Vec<_> =
            rules.iter().map(|(name, value)| format!("{}: {value}", kebab_case(name))).collect();
        Some(format!("The example's rules ({}) are not in force on this map.", rules.join(", ")))
    }

    pub fn settle_left_rules(&mut self, are_wanted: bool) -> Result<Change> {
        let Some(rules) = self.origin.left_rules.take().filter(|_| are_wanted) else {
            return Ok(Change::Detail);
        };
        self.edit(&|workspace| {
            workspace.runs[0] = Options { algorithm: workspace.runs[0].algorithm, ..rules };
            Ok(())
        })
    }
}
