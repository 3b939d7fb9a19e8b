//! All of a session that a reload, or Back, brings back. Taking one is cheap.

use super::modes::Bookmark;
use super::practice::Round;
use crate::workspace::{Consent, Mode, Workspace};
use gridstep_core::rules::Options;
use std::rc::Rc;

#[derive(Clone)]
pub struct Snapshot {
    pub workspace: Workspace,
    /// Which of the maps that the session has opened this is.
    pub opening: u32,
    /// Whether the user brought or made that map, so that it is their work even with no edit.
    pub is_own: bool,
    pub(super) is_preset_chosen: bool,
    pub(super) bookmark: Bookmark,
    pub(super) round: Round,
    pub(super) answer_row: Option<usize>,
}

impl Snapshot {
    /// That of a session that has just opened `workspace`.
    pub fn of(workspace: Workspace) -> Self {
        Self {
            workspace,
            opening: 0,
            is_own: false,
            is_preset_chosen: false,
            bookmark: Bookmark::default(),
            round: Round::default(),
            answer_row: None,
        }
    }

    /// Whether the two have the same pieces, as far as can be told without writing them.
    pub fn has_files_of(&self, other: &Self) -> bool {
        let addresses = |Self { workspace, .. }: &Self| {
            let scenarios = workspace.scenarios.as_ref().map(|it| Rc::as_ptr(&it.text));
            let trace = workspace.trace.as_ref().map(|it| (Rc::as_ptr(&it.trace), it.has_map));
            (workspace.source.as_ref().map(Rc::as_ptr), scenarios, trace)
        };
        self.workspace.has_ground_of(&other.workspace)
            && addresses(self) == addresses(other)
            && self.workspace.exercise.class == other.workspace.exercise.class
    }

    /// Whether the user has made nothing in between. Stepping, practicing and trying another
    /// algorithm are ways of looking.
    pub fn is_same_work(&self, other: &Self) -> bool {
        let rules = |workspace: &Workspace| {
            let of_run = |options| Options { algorithm: None, ..options };
            [workspace.runs[0], workspace.differences(1)].map(of_run)
        };
        let (a, b) = (&self.workspace, &other.workspace);
        self.has_files_of(other)
            && a.has_map_of(b)
            && (&a.title, &a.exercise, rules(a)) == (&b.title, &b.exercise, rules(b))
    }

    /// The workspace to save as a file, which like a link may be handed on. A program counts as
    /// an answer.
    pub fn exported(&self, with_answers: bool) -> Workspace {
        let step = with_answers || self.workspace.view.mode != Mode::Practice;
        self.workspace.shared(Consent { step, answer: with_answers, program: with_answers })
    }
}
