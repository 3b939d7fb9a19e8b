//! Searching. A search only runs forward, as far as it is asked to, and tells an observer what it
//! does.
//!
//! To learn how one works, read [`plain`], which searches any space. [`tuned`] does the same far
//! faster on a [`Grid`], and a test holds the two to the same events.

// What is searched.
mod grid;
mod network;
mod problem;
mod tour;

// What a search tells.
mod budget;
mod event;
mod outcome;

// The loops, and ways to run them.
mod plain;
mod steps;
mod tracing;
mod tuned;

pub use budget::STEP_BUDGET;
pub use event::{Arrival, Entry, Event, NO_NODE, Observer, Side, Skip, Watch};
pub use grid::{Grid, Move, Obstacle};
pub use outcome::Outcome;
pub use problem::{Node, Problem};
pub use steps::{Change, Step, Steps};
pub use tuned::{Audit, GridSearch, Rank, rank, skip_reason, unmet_needs};

use crate::board::{Path, Place};
use crate::error::Result;
use plain::PlainSearch;

impl Problem {
    /// Runs the search to its end. Finding no path is no failure.
    pub fn solve(&self) -> Result<Outcome<Path>> {
        let mut search = Search::new(self)?;
        search.advance(usize::MAX, &mut ())?;
        Ok(search.outcome.expect("a search that is not sliced ends"))
    }

    /// A cheapest path, which is empty if there is none. `None` if the search for one gave up.
    pub fn cheapest_path(&self) -> Result<Option<Path>> {
        if let Some(grid) = self.plain_grid() {
            return Ok(Some(Path::Cells(grid.cheapest_path()?)));
        }
        let outcome = self.cheapest()?.solve()?;
        Ok((!outcome.gave_up).then_some(outcome.path))
    }
}

/// A search in progress.
pub struct Search {
    problem: Problem,
    engine: Engine,
    outcome: Option<Outcome<Path>>,
}

enum Engine {
    Tuned(Box<GridSearch>),
    Plain(Box<PlainSearch>),
}

impl Search {
    /// Fails if the algorithm is not valid for the board and rules.
    pub fn new(problem: &Problem) -> Result<Self> {
        let Some(grid) = problem.plain_grid() else { return Self::plain(problem) };
        let engine = Engine::Tuned(GridSearch::new(grid)?.into());
        Ok(Self { problem: problem.clone(), engine, outcome: None })
    }

    /// By the plain loops, even where the tuned ones would serve.
    pub fn plain(problem: &Problem) -> Result<Self> {
        let engine = Engine::Plain(PlainSearch::new(problem)?.into());
        Ok(Self { problem: problem.clone(), engine, outcome: None })
    }

    /// From now on `advance` stops short of its budget rather than take long.
    pub fn work_in_slices(&mut self) {
        match &mut self.engine {
            Engine::Tuned(search) => search.work_in_slices(),
            Engine::Plain(search) => search.work_in_slices(),
        }
    }

    /// Frees the search's memory. It goes no further.
    pub fn stop(&mut self) {
        match &mut self.engine {
            Engine::Tuned(search) => search.stop(),
            Engine::Plain(search) => search.stop(),
        }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn expansions(&self) -> usize {
        match &self.engine {
            Engine::Tuned(search) => search.expansions(),
            Engine::Plain(search) => search.expansions(),
        }
    }

    /// `None` until the search has ended.
    pub fn outcome(&self) -> Option<&Outcome<Path>> {
        self.outcome.as_ref()
    }

    /// Does a few milliseconds of setting up, and says whether that was all.
    pub fn prepare(&mut self) -> Result<bool> {
        match &mut self.engine {
            Engine::Tuned(search) => search.prepare(),
            Engine::Plain(_) => Ok(true),
        }
    }

    /// Expands up to `budget` more nodes. A budget of 0 only queues the start.
    pub fn advance(&mut self, budget: usize, observer: &mut impl Observer) -> Result<()> {
        let outcome = match &mut self.engine {
            Engine::Tuned(search) => {
                search.advance(budget, observer)?;
                search.take_outcome().map(|outcome| outcome.map_path(Path::Cells))
            }
            Engine::Plain(search) => search.advance(budget, observer)?,
        };
        if outcome.is_some() {
            self.outcome = outcome;
        }
        Ok(())
    }

    /// The entries that a different tie-break could take next, the rules' own choice first. Empty
    /// for an algorithm that leaves no choice, and before the first `advance`.
    pub fn ties(&mut self) -> Vec<Entry> {
        match &mut self.engine {
            Engine::Tuned(search) => search.ties(),
            Engine::Plain(search) => search.ties(),
        }
    }

    /// Has the next step expand the first of the ties at `place`. Says no, and changes nothing,
    /// if there is none.
    pub fn choose(&mut self, place: Place) -> bool {
        match &mut self.engine {
            Engine::Tuned(search) => place.cell().is_some_and(|cell| search.choose(cell)),
            Engine::Plain(search) => search.choose(place),
        }
    }

    /// The same for one entry, since a tour or a tree search may have several at a place.
    pub fn choose_entry(&mut self, entry: Entry) -> bool {
        match &mut self.engine {
            Engine::Tuned(_) => self.choose(self.problem.node(entry.node).place()),
            Engine::Plain(search) => search.choose_entry(entry.serial),
        }
    }
}
