//! Any file that holds something to search, be it a grid or a graph.

use crate::read::{Guess, Reading, read_grid};
use crate::{ReadOptions, graph, is_scenario, posthoc, refuse_binary};
use gridstep_core::board::Board;
use gridstep_core::error::{Error, Result};
use gridstep_core::rules::Options;

/// A board, and how its file was understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    pub board: Board,
    /// The rules that the file brings. Most bring none.
    pub options: Options,
    pub title: Option<String>,
    /// Such as "20 nodes and 23 two-way edges; an edge list".
    pub summary: String,
    /// Whole sentences on whatever was added, dropped or read in an unusual way.
    pub notes: Vec<String>,
    pub guesses: Vec<Guess>,
}

impl Opened {
    pub(crate) fn new(board: Board, summary: String) -> Self {
        let (options, title, notes, guesses) = Default::default();
        Self { board, options, title, summary, notes, guesses }
    }
}

impl From<Reading> for Opened {
    fn from(Reading { map, title, summary, notes, guesses }: Reading) -> Self {
        Self { title, notes, guesses, ..Self::new(map.into(), summary) }
    }
}

/// Reads a grid or a graph in any of the formats that `docs/formats.md` lists.
pub fn open(text: &str, options: &ReadOptions) -> Result<Opened> {
    refuse_binary(text)?;
    if is_scenario(text) {
        return Err(Error::Invalid("this is a scenario file: open the map that it names".into()));
    }
    if posthoc::is_json(text) || posthoc::is_yaml(text) {
        return Err(Error::Invalid(
            "this is a Posthoc trace, and no map: open it on the site".into(),
        ));
    }
    graph::open(text, options).unwrap_or_else(|| read_grid(text, options).map(Opened::from))
}

/// [`open`], for a caller that can use only a grid.
pub fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let Opened { board, title, summary, notes, guesses, .. } = open(text, options)?;
    match board {
        Board::Grid(map) => Ok(Reading { map, title, summary, notes, guesses }),
        Board::Graph(_) => {
            Err(Error::Invalid("this file holds a graph, but a grid is needed".into()))
        }
    }
}
