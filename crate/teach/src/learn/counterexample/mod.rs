//! Searches seeded random boards for one on which the rules miss the cheapest path, and shrinks it.

mod graphs;
mod grids;

pub use graphs::{Graphs, Table};
pub use grids::Grids;

use gridstep_core::board::Board;
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Random;
use gridstep_core::rules::{Heuristic, Options, Visiting};
use gridstep_core::search::{Problem, Search};
use gridstep_core::text::{count, precise};

/// The work, in expansions, after which the search gives up.
const MOST_WORK: usize = 24_000_000;
/// Iterative deepening can spend all of that on one map.
const MOST_STEPS: usize = 5_000;
/// How many of a plain grid's expansions one of any other problem is worth.
const PLAIN_LOOP: usize = 6;
const DEAREST: usize = 9;
const MOST_GOALS: usize = 3;

/// What to look among.
#[derive(Clone, Copy)]
pub enum Boards {
    Grids(Grids),
    Graphs(Graphs),
}

impl Boards {
    /// Those of this one's kind. A graph's heuristic is no worse than this one's.
    pub fn like(board: &Board, options: &Options) -> Self {
        let goals = Self::goals(options.ends(board).map_or(1, |(_, goals)| goals.len()), options);
        match board {
            Board::Grid(map) => Self::Grids(Grids { kind: Some(map.kind), goals }),
            Board::Graph(graph) => Self::Graphs(Graphs::like(graph, goals)),
        }
    }

    /// How many goals stand for `wanted`. Visiting all of them takes at least two to show.
    pub fn goals(wanted: usize, options: &Options) -> usize {
        wanted.clamp(1 + usize::from(options.visit == Some(Visiting::All)), MOST_GOALS)
    }

    fn edits(self, board: &Board) -> usize {
        match (self, board) {
            (Self::Grids(grids), Board::Grid(map)) => grids.edits(map),
            (Self::Graphs(graphs), Board::Graph(graph)) => graphs.edits(graph),
            _ => unreachable!("a miss is one of the boards that are looked among"),
        }
    }

    fn simplified(self, board: &Board, edit: usize) -> Result<Option<Board>> {
        let edit = edit % self.edits(board);
        Ok(match (self, board) {
            (Self::Grids(grids), Board::Grid(map)) => grids.simplified(map, edit)?.map(Board::Grid),
            (Self::Graphs(graphs), Board::Graph(graph)) => {
                graphs.simplified(graph, edit)?.map(Board::Graph)
            }
            _ => None,
        })
    }
}

/// A board, with its ends, on which the rules return a dearer path than there is.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub board: Board,
    pub cost: f64,
    pub optimal_cost: f64,
}

pub struct Counterexample {
    options: Options,
    boards: Boards,
    random: Random,
    tried: usize,
    work: usize,
    miss: Option<Miss>,
    /// The next way to simplify `miss`, and how many in a row have failed.
    edit: usize,
    failed_edits: usize,
    /// Why the algorithm refuses boards, until it has taken one.
    refusal: Option<Error>,
    has_run: bool,
}

impl Counterexample {
    /// The options' start and goal are not used.
    pub fn new(options: &Options, boards: Boards, seed: u32) -> Self {
        Self {
            options: Options { start: None, goal: None, ..*options },
            boards,
            random: Random::new(seed),
            tried: 0,
            work: 0,
            miss: None,
            edit: 0,
            failed_edits: 0,
            refusal: None,
            has_run: false,
        }
    }

    /// Does about `budget` expansions' worth of work, and says whether the search is over. Fails if
    /// the algorithm is not valid under the rules.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        let until = self.work.saturating_add(budget);
        while !self.is_over() && self.work < until {
            if let Some(miss) = &self.miss {
                let simpler = self.boards.simplified(&miss.board, self.edit)?;
                match simpler.and_then(|board| self.test(board)) {
                    Some(miss) => (self.miss, self.failed_edits) = (Some(miss), 0),
                    None => (self.edit, self.failed_edits) = (self.edit + 1, self.failed_edits + 1),
                }
                continue;
            }
            let board = match self.boards {
                Boards::Grids(grids) => grids.random(&mut self.random, &self.options)?.into(),
                Boards::Graphs(graphs) => graphs.random(&mut self.random, self.tried)?.into(),
            };
            self.miss = self.test(board);
            self.tried += 1;
            if let Some(refusal) = self.refusal.take_if(|_| !self.has_run && self.tried >= 100) {
                return Err(refusal);
            }
        }
        Ok(self.is_over())
    }

    /// From 0 to 1: how much of the work allowed for looking has been done.
    pub fn progress(&self) -> f64 {
        if self.miss.is_some() { 1.0 } else { (self.work as f64 / MOST_WORK as f64).min(1.0) }
    }

    /// What was found, once the search is over.
    pub fn result(&self) -> Option<&Miss> {
        self.miss.as_ref().filter(|_| self.is_over())
    }

    /// How the search stands, or how it ended.
    pub fn status(&self) -> String {
        let maps = count(
            self.tried,
            if let Boards::Grids(_) = self.boards { "random map" } else { "random graph" },
        );
        let table = self.table_in_words();
        match (&self.miss, self.is_over()) {
            (None, false) => format!("Tried {maps}…"),
            (None, true) => {
                format!(
                    "Found no counterexample among {maps}{table}. That is no proof that there is none."
                )
            }
            (Some(_), false) => "Found one. Shrinking it…".into(),
            (Some(Miss { board, cost, optimal_cost }), true) => format!(
                "On this {}{table}, these rules return a path that costs {}, but the cheapest costs {}.",
                match board.map() {
                    Some(map) => format!("{} × {} map", map.rows(), map.cols()),
                    None => format!("graph of {}", count(board.size(), "node")),
                },
                precise(*cost),
                precise(*optimal_cost)
            ),
        }
    }

    /// " where h is consistent", if the search goes by a graph's table.
    fn table_in_words(&self) -> String {
        let Options { algorithm, heuristic, visit, .. } = self.options;
        let is_used = algorithm.is_none_or(|it| it.traits().uses_h())
            && heuristic != Some(Heuristic::Zero)
            && visit != Some(Visiting::All);
        match self.boards {
            Boards::Graphs(Graphs { table, .. }) if is_used && table != Table::None => {
                format!(" where {}", table.label())
            }
            _ => String::new(),
        }
    }

    fn is_over(&self) -> bool {
        match &self.miss {
            Some(miss) => self.failed_edits >= self.boards.edits(&miss.board),
            None => self.work >= MOST_WORK,
        }
    }

    fn test(&mut self, board: Board) -> Option<Miss> {
        self.work += 40 + board.size() / 4;
        let started =
            Problem::new(&board, &self.options).and_then(|it| Ok((Search::new(&it)?, it)));
        let (mut search, problem) = started.map_err(|error| self.refusal = Some(error)).ok()?;
        self.has_run = true;
        let toll = if problem.plain_grid().is_some() { 1 } else { PLAIN_LOOP };
        self.work += (toll - 1) * (20 + board.size());
        let steps = MOST_STEPS / if board.graph().is_some() { 25 } else { 1 };
        search.advance(steps, &mut ()).ok()?;
        self.work += toll * search.expansions();
        let theirs = search.outcome()?;
        let cost = theirs.cost?;
        let best = problem.cheapest().and_then(|it| it.solve()).ok()?;
        self.work += toll * best.expansions;
        let is_miss = !problem.is_as_cheap(&theirs.path, &best.path);
        // Goals that shrinking has moved onto each other are one.
        is_miss.then_some(Miss { board: problem.board().clone(), cost, optimal_cost: best.cost? })
    }
}
