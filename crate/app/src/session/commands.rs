//! What buttons and attributes do to the workspace in view.

use super::run::is_same;
use super::{Run, Session};
use crate::workspace::{END, History, Mode, Workspace};
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::rules::{Algorithm, Options, Preset};
use gridstep_core::search::unmet_needs;

impl Session {
    pub fn pick_scenario(&mut self, index: usize) -> Result<()> {
        self.change(&mut |workspace| workspace.pick_scenario(index))
    }

    /// Changes a setting. `None` gives it the value that it had when the map was opened.
    pub fn set(&mut self, name: &str, value: Option<&str>) -> Result<()> {
        let value = value.map(String::from).or_else(|| self.origin.bare.get(name));
        let value = value.as_deref();
        if name == "mode" {
            self.visit(value.map_or(Ok(Mode::Explore), |value| Mode::parse(name, value))?);
            return Ok(());
        }
        self.change(&mut |workspace| workspace.set(name, value))?;
        // Only the page sets these by name, and they are part of the exercise that it gives.
        if ["start", "goal", "title"].contains(&name) {
            self.origin.given.set(name, value)?;
        }
        Ok(())
    }

    /// Changes a rule of one run, as the rules panel does: picking a preset brings all of it.
    pub fn set_rule(&mut self, run: usize, name: &str, value: Option<&str>) -> Result<()> {
        self.set_rules(run, &[(name, value)])
    }

    fn set_rules(&mut self, run: usize, changes: &[(&str, Option<&str>)]) -> Result<()> {
        if run == 0 && changes.iter().any(|change| change.0 != "algorithm") {
            self.origin.is_preset_chosen |= changes.iter().any(|change| change.0 == "preset");
            self.origin.left_rules = None;
        }
        self.change(&mut |workspace| {
            let Options { algorithm, preset, .. } = workspace.options(run);
            let dfs = |preset: Option<Preset>| Some(preset.unwrap_or(Preset::None).dfs());
            let algorithm_of_b = |it: &Workspace| it.options(1).rules(&it.map).algorithm;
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
            if run == 0 && workspace.view.mode == Mode::Compare && algorithm_of_b(workspace) != b {
                workspace.runs =
                    vec![workspace.runs[0], Options { algorithm: Some(b), ..differences }];
            }
            Ok(())
        })
    }

    /// A search button. The search starts over, from the player if there is one. A finished search
    /// gives way to a finished one, which is how algorithms are compared at a glance.
    pub fn pick_algorithm(&mut self, run: usize, algorithm: Algorithm) -> Result<()> {
        let (walk, was_at_end) =
            (self.walk.clone(), self.is_at_end() && self.workspace.view.mode != Mode::Practice);
        self.start_from_player()?;
        self.set_rule(run, "algorithm", Some(algorithm.name()))?;
        self.walk = walk;
        self.go_to(if was_at_end { END } else { 0 });
        Ok(())
    }

    /// Applies the verdict's fix, and shows where it leads.
    pub fn apply_fix(&mut self, run: usize) -> Result<()> {
        let fix = self.runs.get(run).and_then(|run| run.verdict.as_ref()?.fix.as_ref());
        let changes: Vec<_> = fix
            .iter()
            .flat_map(|fix| &fix.changes)
            .map(|&(name, value)| (name, Some(value)))
            .collect();
        self.set_rules(run, &changes)?;
        self.go_to(END);
        Ok(())
    }

    /// Changes the rules to those that a run's algorithm refuses to go without.
    pub fn meet_needs(&mut self, run: usize) -> Result<()> {
        let needs = self.runs.get(run).and_then(Run::problem).into_iter().flat_map(unmet_needs);
        let changes: Vec<_> = needs.map(|need| (need.option, Some(need.value))).collect();
        self.set_rules(run, &changes)
    }

    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        self.change(&mut |workspace| workspace.resize(rows, cols))
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, go: fn(&mut History, &mut Workspace) -> bool) {
        let before = self.workspace.problem(0);
        if !go(&mut self.history, &mut self.workspace) {
            return;
        }
        let is_practice = self.workspace.view.mode == Mode::Practice;
        if is_practice || !is_same(&before, &self.workspace.problem(0)) {
            self.forget_places();
        }
        self.origin.left_rules = None;
        (self.gesture, self.revision) = (None, self.revision + 1);
        self.follow();
    }
}
