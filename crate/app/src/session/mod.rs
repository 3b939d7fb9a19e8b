//! A workspace at work: its searches, its undo history and what the user is doing to it.
//!
//! This is all of a widget but its buttons and its canvas, so it is tested natively. Nothing here
//! takes long: [`Session::work`] does the searching, a slice at a time.

mod check;
mod commands;
mod counterexample;
mod export;
mod generating;
mod modes;
mod navigation;
mod opening;
mod pictures;
mod player;
mod pointer;
mod practice;
mod run;
mod share;
mod snapshot;
mod stored;
mod views;
mod worksheet;

pub use export::Export;
pub use pointer::Tool;
pub use share::{Sharing, Snippet, Way};
pub use snapshot::Snapshot;
pub use stored::{StoredPiece, StoredState};
pub use views::*;

use crate::scene::Surface;
use crate::workspace::{History, Mode, Workspace};
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_core::timeline::Moment;
use gridstep_teach::explain::Race;
use opening::{Origin, Owner};
use pointer::Gesture;
use run::{Run, SLICE, is_same};
use std::cell::OnceCell;

pub struct Session {
    workspace: Workspace,
    origin: Origin,
    history: History,
    /// Counts the changes that can be undone, and their undoing.
    revision: u32,
    runs: Vec<Run>,
    race: Option<Result<(Race, bool)>>,
    /// Where two finished runs part. Finding that may take a pass over both.
    parting: OnceCell<Option<(u32, String)>>,
    is_cancelled: bool,
    generating: Option<generating::Generating>,
    /// Why a command that [`Session::work`] was carrying out has failed.
    pub failure: Option<Error>,

    /// The size of each run's canvas.
    pub surface: Surface,
    /// Whether the pointer may change the map.
    pub is_editable: bool,
    tool: Tool,
    paint_cost: f64,
    gesture: Option<Gesture>,
    /// The cell cursor.
    selected: Option<Cell>,
    pub hovered: Option<Cell>,
    /// Where the player has been. Empty unless that tool is in hand.
    walk: Vec<Cell>,

    /// Where Explore stands, while another mode is in view.
    explored: Option<modes::Place>,
    round: practice::Round,
    checking: check::Checking,
    hunt: Option<counterexample::Hunt>,
}

impl Session {
    pub fn new(workspace: Workspace) -> Self {
        let mut session = Self {
            origin: Origin::new(workspace.clone()),
            workspace,
            history: History::default(),
            revision: 0,
            runs: Vec::new(),
            race: None,
            parting: OnceCell::new(),
            is_cancelled: false,
            generating: None,
            failure: None,
            surface: Surface { width: 600.0, height: 400.0, font_size: 12.0 },
            is_editable: false,
            tool: Tool::Inspect,
            paint_cost: 3.0,
            gesture: None,
            selected: None,
            hovered: None,
            walk: Vec::new(),
            explored: None,
            round: Default::default(),
            checking: Default::default(),
            hunt: None,
        };
        session.follow();
        session
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// Does a slice of whatever is left to do, and says whether there is more.
    pub fn work(&mut self) -> bool {
        if self.is_cancelled {
            return false;
        }
        if self.generating.is_some() {
            self.failure = self.advance_generating().err();
        } else if self.hunt_progress().is_some() {
            self.advance_hunt();
        } else if self.check_progress().is_some() {
            self.advance_check();
        } else if let Some(run) =
            self.runs.iter_mut().filter(|run| run.is_recording()).min_by_key(|run| run.steps())
        {
            run.record();
        } else if let Some(run) = self.runs.iter_mut().find(|run| run.is_judging()) {
            run.judge();
        } else if let Some(Ok((race, is_done @ false))) = &mut self.race {
            match race.advance(SLICE) {
                Ok(done) => *is_done = done,
                Err(error) => self.race = Some(Err(error)),
            }
        }
        self.progress().is_some()
    }

    /// Stops long work where it is, or lets it go on. A map that is being generated is dropped.
    pub fn cancel(&mut self, is_cancelled: bool) {
        self.is_cancelled = is_cancelled && self.generating.take().is_none();
    }

    /// A run at the step in view.
    pub fn moment(&self, run: usize) -> Option<Moment<'_>> {
        Some(self.runs.get(run)?.timeline.as_ref()?.at(self.step()))
    }

    /// Makes a change that can be undone. One that fails changes nothing.
    fn change(&mut self, edit: &mut dyn FnMut(&mut Workspace) -> Result<()>) -> Result<()> {
        self.gesture = None;
        if let Some(before) = self.apply(edit)? {
            self.history.remember(before);
        }
        Ok(())
    }

    /// Gives the workspace as it was, if `edit` changed more than the view.
    fn apply(
        &mut self,
        edit: &mut dyn FnMut(&mut Workspace) -> Result<()>,
    ) -> Result<Option<Workspace>> {
        let mut next = self.workspace.clone();
        edit(&mut next)?;
        let before = std::mem::replace(&mut self.workspace, next);
        let now = &mut self.workspace;
        let is_new_search = !is_same(&before.problem(0), &now.problem(0));
        if is_new_search && now.choices == before.choices {
            now.choices.clear();
        }
        let is_change = is_new_search
            || !now.map.shares_cells_with(&before.map)
            || (&now.title, &now.runs, &now.map) != (&before.title, &before.runs, &before.map);
        self.revision += u32::from(is_change);
        if is_new_search {
            self.forget_places();
        }
        self.follow();
        Ok(is_change.then_some(before))
    }

    /// Starts afresh whatever the workspace has outdated.
    fn follow(&mut self) {
        let Workspace { view, choices, .. } = &mut self.workspace;
        // The choices that are still to come are the student's.
        choices.retain(|&(step, _)| view.mode != Mode::Practice || step <= view.step);
        let workspace = &self.workspace;
        let problems: Vec<_> =
            (0..workspace.run_count()).map(|run| workspace.problem(run)).collect();
        let choices = |run| if run == 0 { &workspace.choices[..] } else { &[] };
        let kept = self.runs.iter().zip(&problems).enumerate();
        let kept =
            kept.take_while(|(index, (run, problem))| run.is_of(problem, choices(*index))).count();
        // The old runs go first, so that a large one's memory serves the new.
        self.runs.truncate(kept);
        if kept == 0 || workspace.view.mode != Mode::Compare {
            self.race = None;
        }
        if let (None, Mode::Compare, Ok(problem)) = (&self.race, workspace.view.mode, &problems[0])
        {
            self.race = Some(Ok((Race::new(problem, &workspace.runs[0]), false)));
        }
        for (index, problem) in problems.into_iter().enumerate().skip(kept) {
            self.runs.push(Run::new(problem, choices(index)));
            (self.parting, self.is_cancelled, self.generating) = (OnceCell::new(), false, None);
        }

        let on_map = |cell: &Cell| workspace.map.id(*cell).is_some();
        (self.selected, self.hovered) = (self.selected.filter(on_map), self.hovered.filter(on_map));
        if kept == 0 {
            self.restart_walk();
        }
        self.follow_practice();
        self.follow_check(kept == 0);
    }
}
