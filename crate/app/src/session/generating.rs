//! Generating a map: a small one at once, and a large one in slices while the old one stays.

use super::job::{Job, JobKind, Product, Progress};
use crate::workspace::Workspace;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Draft, Generator};

const PROMPT_CELLS: usize = 1 << 18;

/// The map that is under way, if any, and its title.
#[derive(Default)]
pub struct Generating(Option<(Draft, String)>);

impl Generating {
    /// Gives the map if it is a small one.
    pub fn start(
        &mut self,
        generator: Generator,
        rows: usize,
        cols: usize,
        seed: u32,
    ) -> Result<Option<Product>> {
        let draft = Draft::new(generator, rows, cols, seed)?;
        self.0 = Some((draft, format!("{}, seed {seed}", generator.label())));
        let mut product = None;
        while product.is_none() && rows * cols <= PROMPT_CELLS {
            product = self.advance()?;
        }
        Ok(product)
    }

    /// Says whether a map was under way.
    pub fn stop(&mut self) -> bool {
        self.0.take().is_some()
    }
}

impl Job for Generating {
    fn progress(&self) -> Option<Progress> {
        self.0.as_ref().map(|_| Progress::new(JobKind::Generating, None))
    }

    fn advance(&mut self) -> Result<Option<Product>> {
        let Some((mut draft, title)) = self.0.take() else { return Ok(None) };
        let Some(map) = draft.advance()? else {
            self.0 = Some((draft, title));
            return Ok(None);
        };
        // A generated map is a new map, not an edit: it settles the movement afresh.
        Ok(Some(Product::Generated(Box::new(Workspace { title, ..Workspace::new(map) }))))
    }
}
