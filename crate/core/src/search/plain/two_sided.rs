//! Dijkstra from both ends at once.
//!
//! The first node that both sides reach need not be on a cheapest path. The search remembers the
//! cheapest meeting so far, and stops once the two frontiers' lowest g add up to at least that.

use super::ending::End;
use super::half::Half;
use super::routes::{Route, Serial, Work};
use crate::error::Result;
use crate::rules::Revisit;
use crate::search::Side;
use crate::space::{Cost, Edge, NodeId};

pub struct TwoSidedLoop {
    /// By `Side`. On the goal's side, g is the cost from a node to the goal.
    pub halves: [Half; 2],
    meeting: Option<(Cost, NodeId)>,
}

impl TwoSidedLoop {
    pub fn new(work: &mut Work) -> Result<Self> {
        let halves = [Side::Start, Side::Goal].map(|side| Half::new(side, Revisit::Relax));
        let (mut search, space) = (Self { halves, meeting: None }, work.space());
        search.offer(work, Side::Start, Route::first(space.start(), space.start_cost()))?;
        for goal in space.goals() {
            search.offer(work, Side::Goal, Route::first(goal, Cost::ZERO))?;
        }
        Ok(search)
    }

    /// Expands one node, on the side whose lowest g is lower, unless the search ends first.
    pub fn step(&mut self, work: &mut Work) -> Result<Option<End>> {
        let next = self.halves.each_mut().map(|half| half.next(work));
        let turn = self.turn(work, next);
        let Some((side, (serial, route))) =
            turn.and_then(|side| Some((side, self.halves[side as usize].take(work)?)))
        else {
            return Ok(Some(self.path(work).map_or(End::Unreachable, End::Found)));
        };
        for edge in work.edges(route.node(), side) {
            self.offer(work, side, route.then(serial, edge))?;
        }
        Ok(None)
    }

    /// The side that goes next, given each side's next route; `None` if the search is over.
    pub fn turn(&self, work: &Work, next: [Option<Serial>; 2]) -> Option<Side> {
        let (forward, backward) = (work.route(next[0]?).g, work.route(next[1]?).g);
        match self.meeting {
            // The start is always expanded, as in every other algorithm.
            _ if work.ledger.expansions == 0 => Some(Side::Start),
            Some((cost, _)) if !work.is_less(forward + backward, cost) => None,
            _ => Some(if work.is_less(backward, forward) { Side::Goal } else { Side::Start }),
        }
    }

    fn offer(&mut self, work: &mut Work, side: Side, route: Route) -> Result<()> {
        let is_queued = self.halves[side as usize].offer(work, route)?.is_some();
        if let Some(other) = self.halves[1 - side as usize].route_to(route.node()) {
            let cost = route.g + work.route(other).g;
            if is_queued && self.meeting.is_none_or(|(best, _)| work.is_less(cost, best)) {
                self.meeting = Some((cost, route.node()));
            }
        }
        Ok(())
    }

    fn path(&self, work: &Work) -> Option<Vec<Edge>> {
        let (_, meeting) = self.meeting?;
        let way_there = |half: &Half| Some(half.path(work, half.route_to(meeting)?));
        let (mut path, from_goal) = (way_there(&self.halves[0])?, way_there(&self.halves[1])?);
        // Walked the other way, an edge leads to the node that it came from.
        let turned = from_goal.windows(2).map(|pair| Edge { node: pair[0].node, ..pair[1] });
        path.extend(turned.rev());
        Some(path)
    }
}
