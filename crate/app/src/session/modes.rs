//! Going from one mode to another. Explore keeps its step meanwhile, and practice its round.

use super::Session;
use crate::workspace::{Mode, Workspace};
use gridstep_core::map::Cell;

/// A point in a search, with the tied cells that were taken on the way there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub step: u32,
    pub line: Option<u32>,
    pub choices: Vec<(u32, Cell)>,
}

impl Place {
    fn of(Workspace { view, choices, .. }: &Workspace) -> Self {
        Self { step: view.step, line: view.line, choices: choices.clone() }
    }
}

impl Session {
    pub(super) fn visit(&mut self, mode: Mode) {
        let here = Place::of(&self.workspace);
        match std::mem::replace(&mut self.workspace.view.mode, mode) {
            same if same == mode => return,
            Mode::Practice => self.round.place = here,
            Mode::Explore => self.explored = Some(here),
            Mode::Compare | Mode::Check => _ = self.explored.get_or_insert(here),
        }
        let place = match mode {
            Mode::Practice => self.round.place.clone(),
            Mode::Explore => self.explored.take().unwrap_or_default(),
            Mode::Compare | Mode::Check => self.explored.clone().unwrap_or_default(),
        };
        let Workspace { view, choices, .. } = &mut self.workspace;
        Place { step: view.step, line: view.line, choices: *choices } = place;
        self.gesture = None;
        self.follow();
    }

    /// A new search has other ties, and makes for a new round.
    pub(super) fn forget_places(&mut self) {
        self.round = Default::default();
        if let Some(explored) = &mut self.explored {
            explored.choices.clear();
        }
        if self.workspace.view.mode == Mode::Practice {
            self.workspace.view.step = 0;
        }
    }
}
