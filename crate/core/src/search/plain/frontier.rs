//! Start here. This one loop is A*, Dijkstra, greedy search, BFS and DFS, on any space. They
//! differ only in which route `open` gives up next.

use super::ending::End;
use super::half::Half;
use super::routes::{Route, Work};
use crate::error::Result;
use crate::rules::GoalTest;
use crate::search::Side;

pub struct FrontierLoop(pub Half);

impl FrontierLoop {
    pub fn new(work: &mut Work) -> Result<Self> {
        let mut half = Half::new(Side::Start, work.rules().revisit_in_force());
        half.offer(work, Route::first(work.space().start(), work.space().start_cost()))?;
        Ok(Self(half))
    }

    /// Expands one node, unless the search ends first.
    pub fn step(&mut self, work: &mut Work) -> Result<Option<End>> {
        let (space, Self(half)) = (work.space(), self);
        let Some((serial, route)) = half.take(work) else { return Ok(Some(End::Unreachable)) };
        if space.is_goal(route.node()) {
            return Ok(Some(End::Found(half.path(work, serial))));
        }
        for edge in work.edges(route.node(), Side::Start) {
            let Some(queued) = half.offer(work, route.then(serial, edge))? else { continue };
            if work.rules().goal_test == GoalTest::Generated && space.is_goal(edge.node) {
                return Ok(Some(End::Found(half.path(work, queued))));
            }
        }
        Ok(None)
    }
}
