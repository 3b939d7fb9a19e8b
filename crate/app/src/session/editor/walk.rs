//! Walking the map by hand, under the same moves and costs as the search.

use crate::session::runs::Run;
use gridstep_core::board::{Board, Path};
use gridstep_core::map::{Cell, Direction};
use gridstep_core::search::Problem;
use gridstep_core::text::{count, precise};

/// Where the player has been. Empty unless that tool is in hand.
#[derive(Clone, Default)]
pub struct Walk(Vec<Cell>);

impl Walk {
    pub fn from_start(problem: &Problem) -> Self {
        Self(problem.start().cell().into_iter().collect())
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn player(&self) -> Option<Cell> {
        self.0.last().copied()
    }

    /// Where a search from the player begins, if they stand on neither end of the map.
    pub fn new_start(&self, board: &Board) -> Option<Cell> {
        self.player().filter(|&here| {
            board.start() != Some(here.into()) && !board.goals().contains(&here.into())
        })
    }

    /// Gives the cell entered: none where the rules allow no such move, or once at the goal.
    pub fn go(&mut self, direction: Direction, problem: &Problem) -> Option<Cell> {
        let here = self.player()?;
        if self.has_arrived(problem) || problem.obstacle(here, direction).is_some() {
            return None;
        }
        self.0.push(here.toward(direction));
        self.player()
    }

    /// How the walk stands, and at the goal how it compares with the cheapest path.
    pub fn report(&self, run: &Run) -> Option<String> {
        let (problem, here, path) = (run.problem()?, self.player()?, Path::Cells(self.0.clone()));
        let (cost, moves) = (precise(problem.price(&path)), count(path.len() - 1, "move"));
        if !self.has_arrived(problem) {
            let left = format!(" {} left.", count(self.goals_left(problem), "goal"));
            let left = if problem.is_tour() { &left } else { "" };
            return Some(format!("You are at {here}: {moves}, cost {cost}.{left}"));
        }
        let deed = match (problem.goals().len(), problem.is_tour()) {
            (1, _) => "reached the goal",
            (_, false) => "reached a goal",
            (_, true) => "visited every goal",
        };
        let walked = format!("You {deed} in {moves}, at cost {cost}.");
        let truth = run.analysis().map(|analysis| analysis.truth());
        // A search from the player moves the start, so the walk may have begun elsewhere.
        let first = problem.node_at(self.0[0].into(), None);
        let cheapest = match truth.and_then(|truth| truth.rest(first?)) {
            Some(rest) => {
                Some(problem.number(rest) + problem.price(&Path::Cells(self.0[..1].into())))
            }
            None if problem.start() != self.0[0].into() => None,
            None => truth.and_then(|truth| truth.path()).map(|best| problem.price(best)),
        };
        Some(match cheapest.map(precise) {
            None => walked,
            Some(cheapest) if cheapest == cost => {
                format!("{walked} That is the cheapest cost there is.")
            }
            Some(cheapest) => format!("{walked} The cheapest path costs {cheapest}."),
        })
    }

    fn has_arrived(&self, problem: &Problem) -> bool {
        match problem.is_tour() {
            true => self.goals_left(problem) == 0,
            false => self.player().is_some_and(|here| problem.goals().contains(&here.into())),
        }
    }

    fn goals_left(&self, problem: &Problem) -> usize {
        let goals = problem.goals().iter().filter_map(|goal| goal.cell());
        goals.filter(|goal| !self.0.contains(goal)).count()
    }
}
