//! Graph files.

mod direction;
mod draft;
mod ends;
mod literal;
mod stored;
mod write;

pub use stored::{graph_from_json, graph_to_json};
pub use write::write;

use crate::{Opened, ReadOptions};
use draft::Draft;
use gridstep_core::error::Result;
use gridstep_core::text::count;

pub fn open(text: &str, _: &ReadOptions) -> Option<Result<Opened>> {
    let is_graph = text.trim_start().starts_with('{') && text.contains("\"edges\"");
    is_graph.then(|| Ok(Opened::new(graph_from_json(text)?.into(), "a graph in JSON".into())))
}

impl Draft<'_> {
    /// `format` says what kind of file it was.
    pub fn finish(mut self, format: &str, options: &ReadOptions) -> Result<Opened> {
        if self.costless > 0 {
            self.notes.push(match self.edges.len() - self.costless {
                0 => "The file gives no costs, so each edge costs 1.".into(),
                _ => {
                    format!("A cost of 1 is taken for {} with none.", count(self.costless, "edge"))
                }
            });
        }
        let guess = self.settle_direction(options.directed)?;
        self.assume_ends();
        let graph = self.graph()?;
        let parts = graph.parts();
        let summary = format!(
            "{} and {}{}; {format}",
            count(parts.names.len(), "node"),
            count(
                parts.edges.len(),
                if parts.is_directed { "one-way edge" } else { "two-way edge" }
            ),
            if parts.heuristic.is_some() { ", with a heuristic" } else { "" },
        );
        let Self { title, notes, .. } = self;
        Ok(Opened {
            title,
            notes,
            guesses: Vec::from_iter(guess),
            ..Opened::new(graph.into(), summary)
        })
    }
}
