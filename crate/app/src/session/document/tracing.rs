//! Finding a trace its map. Most traces hold none, and the user may open the two in either order.

use super::origin::Owner;
use super::{Change, Document};
use crate::workspace::{TraceFile, Workspace};
use gridstep_core::error::Result;

impl Document {
    /// A trace with no map lies on the one in view if it can, and else on open floor.
    pub(super) fn open_trace(&mut self, text: &str, name: &str) -> Result<Change> {
        let (file, map) = (TraceFile::read(text, true)?, &self.workspace.map);
        let is_ours = file.trace.workspace.is_some();
        // A map that the user did not bring may be in view by chance, so it has to prove itself.
        let has_its_ends = (map.start, map.goal) == (Some(file.trace.start), Some(file.trace.goal));
        let may_be_its_map = self.is_own() || (has_its_ends && file.trace.keeps_to_floor(map));
        if !is_ours && may_be_its_map && can_lie_on(&file, &self.workspace) {
            let mut next = self.workspace.clone();
            next.lay_trace(file)?;
            return Ok(self.adopt(next, Owner::User));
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

    /// Moves the trace in view onto a map that has just been opened, if it was waiting for one:
    /// on open floor, or on a map whose walls it goes through where this one has none.
    pub(super) fn hand_trace_to(&self, opened: &mut Workspace) -> Result<()> {
        let Some(file) = self.workspace.trace.as_ref().filter(|it| can_lie_on(it, opened)) else {
            return Ok(());
        };
        let [fitted, fits] =
            [&self.workspace.map, &opened.map].map(|it| file.trace.keeps_to_floor(it));
        if !file.has_map || (fits && !fitted) {
            opened.lay_trace(TraceFile { has_map: true, ..file.clone() })?;
        }
        Ok(())
    }

    pub fn close_trace(&mut self) -> Change {
        let mut next = Workspace { trace: None, ..self.workspace.clone() };
        next.view.step = 0;
        self.adopt(next, Owner::Other)
    }
}

fn can_lie_on(file: &TraceFile, workspace: &Workspace) -> bool {
    file.trace.check_within(&workspace.map).is_ok() && workspace.map.is_floor(file.trace.start)
}
