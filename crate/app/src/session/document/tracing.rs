//! Finding a trace its map. Most traces hold none, and the user may open the two in either order.

use super::origin::Owner;
use super::{Change, Document};
use crate::workspace::{Example, TraceFile, Workspace};
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Map;
use gridstep_formats::posthoc::GridTrace;

impl Document {
    /// A trace with no map lies on the one in view if it can, and else on open floor.
    pub(super) fn open_trace(&mut self, text: &str, name: &str) -> Result<Change> {
        let file = TraceFile::read(text, true)?;
        let is_ours = file.trace.workspace.is_some();
        if let Some(map) = self.workspace.board.map().filter(|_| !is_ours)
            && may_be_its_map(&file.trace, &self.workspace, map)
        {
            let Err(why) = check_fit(&file.trace, map) else {
                let mut next = self.workspace.clone();
                next.lay_trace(file)?;
                return Ok(self.adopt(next, Owner::User));
            };
            self.origin.misfit =
                Some(format!("The trace does not fit the map that was open: {why}."));
        }
        let mut opened = Workspace::from_trace(file)?;
        if opened.title.is_empty() {
            opened.title = name.into();
        }
        if !is_ours && self.origin.is_preset_chosen {
            opened.runs.clone_from(&self.workspace.runs);
        }
        Ok(self.adopt(opened, Owner::User))
    }

    /// Moves the trace in view onto a map that has just been opened, if that may well be its own.
    pub(super) fn hand_trace_to(&mut self, opened: &mut Workspace) -> Result<()> {
        let Some(file) = self.workspace.trace.as_ref().filter(|it| it.trace.workspace.is_none())
        else {
            return Ok(());
        };
        let (trace, Some(map)) = (&file.trace, opened.board.map()) else { return Ok(()) };
        match check_fit(trace, map) {
            Ok(()) if !file.has_map || has_ends_of(trace, map) || trace.keeps_to_floor(map) => {
                opened.lay_trace(TraceFile { has_map: true, ..file.clone() })?;
            }
            Err(why) if !file.has_map => {
                self.origin.misfit =
                    Some(format!("The trace does not fit this map, and stays behind: {why}."));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn misfit(&self) -> Option<&str> {
        self.origin.misfit.as_deref()
    }

    pub fn close_trace(&mut self) -> Change {
        let mut next = Workspace { trace: None, ..self.workspace.clone() };
        next.view.step = 0;
        self.adopt(next, Owner::Other)
    }
}

/// An example may be in view by chance, and blank floor may have been made up for another trace.
fn may_be_its_map(trace: &GridTrace, workspace: &Workspace, map: &Map) -> bool {
    match Example::behind(workspace) {
        Some(_) => has_ends_of(trace, map) && trace.keeps_to_floor(map),
        None => workspace.source.is_some() || map.cells().any(|cell| map.cost(cell) != Some(1.0)),
    }
}

fn has_ends_of(trace: &GridTrace, map: &Map) -> bool {
    (map.start, map.goal) == (Some(trace.start), Some(trace.goal))
}

fn check_fit(trace: &GridTrace, map: &Map) -> Result<()> {
    trace.check_within(map)?;
    match map.is_floor(trace.start) {
        true => Ok(()),
        false => Err(Error::Invalid(format!("its start {} is on a wall", trace.start))),
    }
}
