//! The workspace in view, with its undo history and where it came from.

mod opening;
mod origin;
mod rules;
mod tracing;
mod typing;

use crate::workspace::{History, Mode, Setting, Submission, View, Workspace};
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use origin::{Origin, Owner};
use std::rc::Rc;
use typing::Typing;

pub struct Document {
    workspace: Workspace,
    history: History,
    revision: u32,
    origin: Origin,
    typing: Option<Typing>,
}

/// How far a change reaches, which tells the other parts what to forget.
#[must_use = "the session has to follow it"]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The first run is the search that it was.
    Detail,
    /// It is another, with other ties.
    Search,
    /// Another map has been opened.
    Opening,
}

/// A point in a search, with the tied places that were taken on the way there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot {
    pub step: u32,
    pub line: Option<u32>,
    pub choices: Vec<(u32, Place)>,
}

pub type Edit<'a> = &'a dyn Fn(&mut Workspace) -> Result<()>;

impl Document {
    pub fn new(workspace: Workspace) -> Self {
        Self::of(Origin::new(workspace))
    }

    pub fn open(file: Option<&str>, settings: &[Setting]) -> Result<Self> {
        Origin::open(file, settings).map(Self::of)
    }

    fn of(origin: Origin) -> Self {
        let (workspace, history) = (origin.given.clone(), History::default());
        Self { workspace, history, revision: 0, origin, typing: None }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Counts the changes that can be undone, and their undoing.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Whether the user brought or made the map.
    pub fn is_own(&self) -> bool {
        self.origin.owner == Owner::User
    }
}

/// Changes that can be undone.
impl Document {
    /// An edit that fails changes nothing, and one of the view alone leaves nothing to undo.
    pub fn edit(&mut self, edit: Edit) -> Result<Change> {
        self.edit_since(self.revision, edit)
    }

    /// An edit that is undone together with all others since `revision`, as a stroke is.
    pub fn edit_since(&mut self, revision: u32, edit: Edit) -> Result<Change> {
        let mut next = self.workspace.clone();
        edit(&mut next)?;
        next.drop_outdated_trace();
        let before = std::mem::replace(&mut self.workspace, next);
        let now = &mut self.workspace;
        let is_new_search = before.task(0) != now.task(0);
        if is_new_search && now.choices == before.choices {
            now.choices.clear();
        }
        if is_new_search
            || !now.has_map_of(&before)
            || (&now.title, &now.runs, &now.board) != (&before.title, &before.runs, &before.board)
        {
            if self.revision == revision {
                self.history.remember(before);
            }
            self.revision += 1;
        }
        Ok(if is_new_search { Change::Search } else { Change::Detail })
    }

    pub fn undo(&mut self) -> Option<Change> {
        self.travel(History::undo)
    }

    pub fn redo(&mut self) -> Option<Change> {
        self.travel(History::redo)
    }

    fn travel(&mut self, go: fn(&mut History, &mut Workspace) -> bool) -> Option<Change> {
        let before = self.workspace.task(0);
        if !go(&mut self.history, &mut self.workspace) {
            return None;
        }
        self.origin.left_rules = None;
        self.revision += 1;
        // The step that comes back is not one that the student has earned in this round.
        let is_practice = self.workspace.view.mode == Mode::Practice;
        let is_new_search = is_practice || before != self.workspace.task(0);
        Some(if is_new_search { Change::Search } else { Change::Detail })
    }
}

/// Looking and answering, which are no edits.
impl Document {
    pub fn view_mut(&mut self) -> &mut View {
        &mut self.workspace.view
    }

    pub fn class_mut(&mut self) -> &mut Vec<Rc<Submission>> {
        &mut self.workspace.exercise.class
    }

    pub fn place(&self) -> Spot {
        let Workspace { view, choices, .. } = &self.workspace;
        Spot { step: view.step, line: view.line, choices: choices.clone() }
    }

    pub fn return_to(&mut self, place: Spot) {
        let Workspace { view, choices, .. } = &mut self.workspace;
        Spot { step: view.step, line: view.line, choices: *choices } = place;
    }

    /// `choice` is the tied place that the step takes in place of the rules' own.
    pub fn take_step(&mut self, step: u32, choice: Option<Place>) {
        self.workspace.view.step = step;
        self.workspace.choices.extend(choice.map(|place| (step, place)));
    }

    /// In practice, the choices that are still to come are the student's.
    pub fn drop_unearned_choices(&mut self) {
        let Workspace { view, choices, .. } = &mut self.workspace;
        choices.retain(|&(step, _)| view.mode != Mode::Practice || step <= view.step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridstep_core::map::Cell;

    fn document() -> Document {
        Document::open(Some("S...\n....\n...G"), &[]).unwrap()
    }

    #[test]
    fn an_edit_of_the_view_leaves_nothing_to_undo() {
        let mut document = document();
        let change = document.edit(&|it| it.set("showTie", Some("true"))).unwrap();
        assert_eq!((change, document.revision(), document.undo()), (Change::Detail, 0, None));
    }

    #[test]
    fn a_stroke_is_undone_at_once() {
        let mut document = document();
        let before = document.workspace().clone();
        for col in 0..3 {
            let change = document.edit_since(0, &|it| it.paint(Cell::new(1, col), None));
            assert_eq!(change, Ok(Change::Search));
        }
        assert_eq!((document.undo(), document.undo()), (Some(Change::Search), None));
        assert_eq!(*document.workspace(), before);
    }
}
