//! Walking the map by hand, under the same moves and costs as the search.

use super::{Session, Tool};
use gridstep_core::error::Result;
use gridstep_core::map::Direction;
use gridstep_core::search::Side;
use gridstep_core::text::{count, precise};

impl Session {
    /// Puts the player on the start.
    pub fn restart_walk(&mut self) {
        let start = self.runs[0].problem().map(|problem| problem.start());
        self.walk = start.filter(|_| self.tool == Tool::Player).into_iter().collect();
    }

    /// Does nothing where the rules allow no such move, or once the goal is reached.
    pub(super) fn move_player(&mut self, direction: Direction) {
        let (Some(problem), Some(&here)) = (self.runs[0].problem(), self.walk.last()) else {
            return;
        };
        if here != problem.goal() && problem.obstacle(here, direction).is_none() {
            self.walk.push(here.toward(direction));
            self.reveal(here.toward(direction));
        }
    }

    /// Moves the start to the player, who keeps the walk so far.
    pub(super) fn start_from_player(&mut self) -> Result<()> {
        let map = &self.workspace.map;
        let Some(&here) =
            self.walk.last().filter(|&&here| ![map.start, map.goal].contains(&Some(here)))
        else {
            return Ok(());
        };
        let walk = self.walk.clone();
        self.change(&mut |workspace| workspace.place(Side::Start, here))?;
        self.walk = walk;
        self.go_to(0);
        Ok(())
    }

    /// How the walk stands, and at the goal how it compares with the cheapest path.
    pub(super) fn walk_report(&self) -> Option<String> {
        let (problem, here) = (self.runs[0].problem()?, *self.walk.last()?);
        let (cost, moves) =
            (precise(problem.price(&self.walk)), count(self.walk.len() - 1, "move"));
        if here != problem.goal() {
            return Some(format!("You are at {here}: {moves}, cost {cost}."));
        }
        let walked = format!("You reached the goal in {moves}, at cost {cost}.");
        let remaining = self.runs[0]
            .analysis
            .as_ref()
            .filter(|analysis| analysis.is_done())
            .map(|analysis| analysis.remaining());
        let rest = remaining.and_then(|remaining| remaining.cost(problem.map().id(self.walk[0])?));
        Some(match rest.map(|rest| rest + problem.path_cost(&self.walk[..1])) {
            None => walked,
            Some(cheapest) if cheapest == problem.path_cost(&self.walk) => {
                format!("{walked} That is the cheapest cost there is.")
            }
            Some(cheapest) => {
                format!("{walked} The cheapest path costs {}.", precise(problem.number(cheapest)))
            }
        })
    }
}
