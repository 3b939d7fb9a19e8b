//! Putting another map in the place of the one in view. Each such opening can be undone.

use super::Session;
use crate::workspace::{Example, Setting, Workspace, is_workspace};
use gridstep_core::choice::kebab_case;
use gridstep_core::error::Result;
use gridstep_core::rules::Options;
use gridstep_formats::ReadOptions;

/// Whose a map is. One that is only looked at becomes the user's work when they edit it.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    User,
    Other,
}

/// How the workspace in view came to be there.
pub struct Origin {
    /// What the page or the link gave, and the same before any of its settings was applied.
    pub given: Workspace,
    pub bare: Workspace,
    pub owner: Owner,
    /// Whether the user or a link named the preset, which may also be that of the example in view.
    pub is_preset_chosen: bool,
    /// The rules of the example that the map replaced, until the user takes or dismisses them.
    pub left_rules: Option<Options>,
}

impl Origin {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            given: workspace.clone(),
            bare: workspace,
            owner: Owner::Other,
            is_preset_chosen: false,
            left_rules: None,
        }
    }

    fn open(file: Option<&[u8]>, settings: &[Setting]) -> Result<Self> {
        let bare = Workspace::open(file, settings)?;
        Ok(Self {
            given: bare.clone().with_settings(settings)?,
            is_preset_chosen: settings.iter().any(|(name, _)| name == "preset"),
            ..Self::new(bare)
        })
    }
}

impl Session {
    /// A session on what [`Workspace::open`] gives.
    pub fn open(file: Option<&[u8]>, settings: &[Setting]) -> Result<Self> {
        let origin = Origin::open(file, settings)?;
        let session = Self::new(origin.given.clone());
        Ok(Self { origin, ..session })
    }

    /// The same, as a change that can be undone.
    pub fn reopen(&mut self, file: Option<&[u8]>, settings: &[Setting]) -> Result<()> {
        self.origin = Origin::open(file, settings)?;
        self.adopt(self.origin.given.clone(), Owner::Other);
        Ok(())
    }

    /// Carries on from a saved workspace, with nothing to undo.
    pub fn restore(&mut self, mut workspace: Workspace) {
        // The given map is known by its shared cells, which saving did not keep.
        if workspace.map == self.origin.given.map {
            workspace.map = self.origin.given.map.clone();
        }
        self.adopt(workspace, Owner::Other);
        self.history.forget();
    }

    /// Opens a user's file: a map, a workspace, or the scenarios of the map in view.
    pub fn open_file(&mut self, file: &[u8], name: &str, options: ReadOptions) -> Result<()> {
        if gridstep_formats::is_scenario(file) {
            return self.change(&mut |workspace| workspace.open_scenarios(file));
        }
        let mut opened = Workspace::from_file(file, options)?;
        if is_workspace(file) {
            self.adopt(opened, Owner::User);
            return Ok(());
        }
        if opened.title.is_empty() {
            opened.title = name.into();
        }
        self.adopt_map(opened);
        Ok(())
    }

    pub fn open_example(&mut self, name: &str) -> Result<()> {
        let example = Example::named(name)?.workspace();
        let mut next = Workspace { runs: example.runs.clone(), ..self.workspace.clone() };
        next.replace_map(example);
        (next.view.line, next.view.flaws, next.view.tie) = (None, false, false);
        self.origin.is_preset_chosen = false;
        self.adopt(next, Owner::Other);
        Ok(())
    }

    /// An empty map of the same size. It is a new map, so the drawing that it replaces is not lost.
    pub fn clear(&mut self) -> Result<()> {
        let mut next = Workspace { scenarios: None, choices: Vec::new(), ..self.workspace.clone() };
        next.clear()?;
        self.adopt(next, Owner::User);
        Ok(())
    }

    /// Whether the map in view is the one that the page or the link gave.
    pub(super) fn shows_given_map(&self) -> bool {
        self.workspace.has_map_of(&self.origin.given)
    }

    /// Starts an exercise over on the map that it was set on, under the rules in force.
    pub fn back_to_given_map(&mut self) {
        if self.shows_given_map() {
            return self.start_over();
        }
        let mut next = self.workspace.clone();
        next.replace_map(self.origin.given.clone());
        next.exercise.seed = self.origin.given.exercise.seed;
        self.adopt(next, Owner::Other);
    }

    /// Says which rules the map in view did not take over from the example before it.
    pub(super) fn left_rules(&self) -> Option<String> {
        let rules = Options { algorithm: None, ..self.origin.left_rules? }.entries();
        let rules: Vec<_> =
            rules.iter().map(|(name, value)| format!("{}: {value}", kebab_case(name))).collect();
        Some(format!("The example's rules ({}) are not in force on this map.", rules.join(", ")))
    }

    pub fn settle_left_rules(&mut self, are_wanted: bool) -> Result<()> {
        let Some(rules) = self.origin.left_rules.take().filter(|_| are_wanted) else {
            return Ok(());
        };
        self.change(&mut |workspace| {
            workspace.runs[0] = Options { algorithm: workspace.runs[0].algorithm, ..rules };
            Ok(())
        })
    }

    /// Takes over the map of another workspace as the user's own, under their rules.
    pub(super) fn adopt_map(&mut self, other: Workspace) {
        let (mut next, rules) = (self.workspace.clone(), self.workspace.runs[0]);
        // An example's rules were chosen for its own map, and not by the user.
        if !self.origin.is_preset_chosen && Example::has_rules_of(&next) {
            next.runs[0] = Options { algorithm: rules.algorithm, ..Options::default() };
        }
        next.replace_map(other);
        self.adopt(next, Owner::User);
        self.origin.left_rules = Some(rules).filter(|&rules| rules != self.workspace.runs[0]);
    }

    pub(super) fn adopt(&mut self, workspace: Workspace, owner: Owner) {
        let before = std::mem::replace(&mut self.workspace, workspace);
        self.history.remember_opening(before);
        (self.origin.owner, self.origin.left_rules) = (owner, None);
        (self.round, self.explored, self.gesture, self.selected) = Default::default();
        self.revision += 1;
        self.follow();
    }
}
