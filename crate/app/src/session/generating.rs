//! Generating a map: a small one at once, and a large one in slices while the old one stays.

use super::{Progress, Session};
use crate::workspace::Workspace;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Draft, Generator};

const PROMPT_CELLS: usize = 1 << 18;

/// Any change that starts a new search ends it.
pub struct Generating {
    draft: Draft,
    title: String,
}

impl Session {
    /// A generated map is a new map, not an edit: it settles the movement afresh.
    pub fn generate(
        &mut self,
        generator: Generator,
        rows: usize,
        cols: usize,
        seed: u32,
    ) -> Result<()> {
        let draft = Draft::new(generator, rows, cols, seed)?;
        let title = format!("{}, seed {seed}", generator.label());
        (self.generating, self.is_cancelled) = (Some(Generating { draft, title }), false);
        while self.generating.is_some() && rows * cols <= PROMPT_CELLS {
            self.advance_generating()?;
        }
        Ok(())
    }

    pub(super) fn generating_progress(&self) -> Option<Progress> {
        self.generating.as_ref().map(|_| Progress { label: "Generating the map", share: None })
    }

    pub(super) fn advance_generating(&mut self) -> Result<()> {
        let Some(mut generating) = self.generating.take() else { return Ok(()) };
        let Some(map) = generating.draft.advance()? else {
            self.generating = Some(generating);
            return Ok(());
        };
        self.adopt_map(Workspace { title: generating.title, ..Workspace::new(map) });
        Ok(())
    }
}
