//! The rules of each run, and the search that they make of the board.

use super::Workspace;
use gridstep_core::board::{Board, Place};
use gridstep_core::error::Result;
use gridstep_core::rules::{Algorithm, Options, Order, Rules};
use gridstep_core::search::Problem;

/// All that decides a search. Unlike its [`Problem`], it is made and compared at once.
pub struct Task {
    board: Board,
    rules: Rules,
    ends: Result<(Place, Vec<Place>)>,
}

impl PartialEq for Task {
    fn eq(&self, other: &Self) -> bool {
        self.board.shares_ground_with(&other.board)
            && (&self.rules, &self.ends) == (&other.rules, &other.ends)
    }
}

impl Workspace {
    /// All the options of a run. A later run with a preset of its own takes none from the first.
    /// A trace is judged by the first run's.
    pub fn options(&self, run: usize) -> Options {
        if run == 0 || self.trace_of(run).is_some() {
            return self.runs[0];
        }
        let own = self.differences(run);
        overlaid(if own.preset.is_some() { own } else { self.runs[0] }, &own)
    }

    /// How a later run differs from the first. Until that is said, it is by its algorithm.
    pub fn differences(&self, run: usize) -> Options {
        use Algorithm::{AStar, Dijkstra};
        self.runs.get(run).copied().unwrap_or_else(|| Options {
            algorithm: Some(if self.rules(0).algorithm == AStar { Dijkstra } else { AStar }),
            ..Options::default()
        })
    }

    pub fn rules(&self, run: usize) -> Rules {
        self.options(run).rules_on(&self.board)
    }

    pub fn task(&self, run: usize) -> Task {
        let ends = self.options(run).ends(&self.board);
        Task { board: self.board.clone(), rules: self.rules(run), ends }
    }

    pub fn problem(&self, run: usize) -> Result<Problem> {
        Problem::new(&self.board, &self.options(run))
    }

    /// Puts the rules that one file brings in the place of those that another brought.
    pub(super) fn swap_brought_rules(&mut self, old: Options, new: Options) {
        let (options, in_force) = (self.runs[0], self.runs[0].entries());
        let mut kept = match new.preset {
            Some(_) => Options { algorithm: options.algorithm, ..Options::default() },
            None => options,
        };
        for (name, _) in old.entries().iter().filter(|entry| in_force.contains(entry)) {
            unset(&mut kept, name);
        }
        self.runs[0] = overlaid(kept, &new);
    }

    /// Drops the rules that were for another kind of board.
    pub(super) fn drop_unsuited_rules(&mut self) {
        for options in &mut self.runs {
            if self.board.graph().is_some() {
                options.of_grids().into_iter().for_each(|name| unset(options, name));
                options.algorithm.take_if(|algorithm| algorithm.traits().jumps);
                // A grid's costs are its terrain. Those of a graph are what it is about.
                options.costs = None;
            } else {
                options.order.take_if(|order| !matches!(order, Order::Compass(_)));
            }
        }
    }
}

fn overlaid(mut options: Options, over: &Options) -> Options {
    for (name, value) in over.entries() {
        options.set(name, Some(&value)).expect("an option reads what it wrote");
    }
    options
}

fn unset(options: &mut Options, name: &str) {
    options.set(name, None).expect("the name is that of an option");
}
