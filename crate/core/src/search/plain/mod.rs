//! The loops that search any space, written to be read: [`frontier`] first, and then [`half`].

mod ending;
mod frontier;
mod half;
mod open;
mod recursive;
mod routes;
mod two_sided;

use super::{Entry, Observer, Outcome, Problem, Side};
use crate::board::{Path, Place};
use crate::error::{Error, Result};
use ending::{End, cut_short};
use frontier::FrontierLoop;
use half::Half;
use recursive::RecursiveLoop;
use routes::{Ledger, Serial, Work};
use two_sided::TwoSidedLoop;

/// How many edges a slice tries, where a node may have thousands.
const SLICE: usize = 1 << 15;

pub struct PlainSearch {
    problem: Problem,
    ledger: Ledger,
    state: State,
    is_sliced: bool,
}

enum State {
    Waiting,
    Frontier(FrontierLoop),
    Recursive(RecursiveLoop),
    TwoSided(Box<TwoSidedLoop>),
    Stopped,
}

impl PlainSearch {
    pub fn new(problem: &Problem) -> Result<Self> {
        if problem.rules().traits().jumps {
            let needs = "a grid with one goal, the map's own costs and a built-in heuristic";
            return Err(Error::Invalid(format!("jump point search needs {needs}: use A*")));
        }
        let (ledger, state) = (Ledger::default(), State::Waiting);
        Ok(Self { problem: problem.clone(), ledger, state, is_sliced: false })
    }

    pub fn work_in_slices(&mut self) {
        self.is_sliced = true;
    }

    pub fn stop(&mut self) {
        (self.state, self.ledger.routes) = (State::Stopped, Vec::new());
    }

    pub fn expansions(&self) -> usize {
        self.ledger.expansions
    }

    /// Gives the outcome, on the call that ends the search.
    pub fn advance(
        &mut self,
        budget: usize,
        observer: &mut dyn Observer,
    ) -> Result<Option<Outcome<Path>>> {
        if let Some(why) =
            matches!(self.state, State::Waiting).then(|| self.problem.lost_cause()).flatten()
        {
            self.stop();
            return Ok(Some(Outcome::without_path(why, 0)));
        }
        let end = self.run(budget, observer);
        if !matches!(end, Ok(None)) {
            self.stop();
        }
        Ok(end?.map(|end| end.outcome(&self.problem, self.ledger.expansions)))
    }

    fn run(&mut self, budget: usize, observer: &mut dyn Observer) -> Result<Option<End>> {
        let patience = if self.is_sliced { self.ledger.edges_tried + SLICE } else { usize::MAX };
        let work = &mut Work { problem: &self.problem, ledger: &mut self.ledger, observer };
        if let State::Waiting = self.state {
            self.state = match work.rules().traits() {
                traits if traits.has_two_sides => State::TwoSided(TwoSidedLoop::new(work)?.into()),
                traits if traits.is_recursive() => State::Recursive(RecursiveLoop::new(work)),
                _ => State::Frontier(FrontierLoop::new(work)?),
            };
        }
        for _ in 0..budget {
            let (end, reached) = match &mut self.state {
                State::Frontier(search) => (search.step(work)?, search.0.reached),
                State::Recursive(search) => (search.step(work)?, work.problem.board().size()),
                State::TwoSided(search) => (search.step(work)?, work.problem.board().size()),
                State::Waiting | State::Stopped => break,
            };
            let end = end.or_else(|| cut_short(work, reached));
            if end.is_some() || work.ledger.edges_tried >= patience {
                return Ok(end);
            }
        }
        Ok(None)
    }

    pub fn ties(&mut self) -> Vec<Entry> {
        self.with_ties(|work, _, ties| ties.iter().map(|&serial| work.entry(serial)).collect())
    }

    pub fn choose(&mut self, place: Place) -> bool {
        self.with_ties(|work, half, ties| {
            let is_there =
                |&&it: &&Serial| work.problem.node(work.route(it).node()).place() == place;
            ties.iter().find(is_there).map(|&serial| half.prefer(serial)).is_some()
        })
    }

    pub fn choose_entry(&mut self, serial: Serial) -> bool {
        self.with_ties(|_, half, ties| {
            ties.contains(&serial).then(|| half.prefer(serial)).is_some()
        })
    }

    /// Lends the half whose turn it is, and its ties, if the algorithm leaves a choice.
    fn with_ties<T: Default>(&mut self, act: impl FnOnce(&Work, &mut Half, &[Serial]) -> T) -> T {
        let work = &Work { problem: &self.problem, ledger: &mut self.ledger, observer: &mut () };
        let half = match &mut self.state {
            State::Frontier(search) if work.rules().traits().has_priority_queue() => &mut search.0,
            State::TwoSided(search) => {
                let next = search.halves.each_mut().map(|half| half.ties(work).first().copied());
                match search.turn(work, next) {
                    Some(Side::Start) => &mut search.halves[0],
                    Some(Side::Goal) => &mut search.halves[1],
                    None => return T::default(),
                }
            }
            _ => return T::default(),
        };
        let ties = half.ties(work);
        act(work, half, &ties)
    }
}
