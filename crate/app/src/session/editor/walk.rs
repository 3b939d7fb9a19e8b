//! Walking the map by hand, under the same moves and costs as the search.

use crate::session::runs::Run;
use gridstep_core::map::{Cell, Direction, Map};
use gridstep_core::search::Problem;
use gridstep_core::text::{count, precise};

/// Where the player has been. Empty unless that tool is in hand.
#[derive(Clone, Default)]
pub struct Walk(Vec<Cell>);

impl Walk {
    pub fn from_start(problem: &Problem) -> Self {
        Self(vec![problem.start()])
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn player(&self) -> Option<Cell> {
        self.0.last().copied()
    }

    /// Where a search from the player begins, if they stand on neither end of the map.
    pub fn new_start(&self, map: &Map) -> Option<Cell> {
        self.player().filter(|&here| ![map.start, map.goal].contains(&Some(here)))
    }

    /// Gives the cell entered: none where the rules allow no such move, or once at the goal.
    pub fn go(&mut self, direction: Direction, problem: &Problem) -> Option<Cell> {
        let here = self.player()?;
        if here == problem.goal() || problem.obstacle(here, direction).is_some() {
            return None;
        }
        self.0.push(here.toward(direction));
        self.player()
    }

    /// How the walk stands, and at the goal how it compares with the cheapest path.
    pub fn report(&self, run: &Run) -> Option<String> {
        let (problem, here, cells) = (run.problem()?, self.player()?, self.cells());
        let (cost, moves) = (precise(problem.price(cells)), count(cells.len() - 1, "move"));
        if here != problem.goal() {
            return Some(format!("You are at {here}: {moves}, cost {cost}."));
        }
        let walked = format!("You reached the goal in {moves}, at cost {cost}.");
        let analysis = run.analysis().filter(|analysis| analysis.is_done());
        let rest = analysis.and_then(|it| it.remaining().cost(problem.map().id(cells[0])?));
        Some(match rest.map(|rest| rest + problem.path_cost(&cells[..1])) {
            None => walked,
            Some(cheapest) if cheapest == problem.path_cost(cells) => {
                format!("{walked} That is the cheapest cost there is.")
            }
            Some(cheapest) => {
                format!("{walked} The cheapest path costs {}.", precise(problem.number(cheapest)))
            }
        })
    }
}
