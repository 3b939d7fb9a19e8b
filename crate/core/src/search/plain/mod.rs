//! Start here. This one loop is A*, Dijkstra, greedy search, BFS and DFS, on any space. They
//! differ only in which route `open` gives up next.
//!
//! On a grid, `frontier_search.rs` does the same far faster, and a test holds the two traces equal.

mod open;

use crate::error::Result;
use crate::rules::{GoalTest, Revisit, Rules};
use crate::space::Space;
use crate::trace::{Action, Trace};
use open::{Open, Route};
use std::collections::{HashMap, HashSet};

/// Fails once the trace is longer than any may be.
pub fn search(space: &impl Space, rules: &Rules) -> Result<Trace> {
    let revisit = rules.revisit_in_force();
    let compares = matches!(revisit, Revisit::Relax | Revisit::RelaxOpen);
    let mut trace = Trace::default();
    let mut open = Open::new(space, rules)?;
    let mut known = HashMap::new(); // The latest route to each node.
    let mut closed = HashSet::new();

    let start = Route { node: space.start(), parent: None, g: space.start_cost() };
    known.insert(start.node, start);
    open.push(start);
    trace.add(open.event(Action::Push, start))?;

    while let Some(entry) = open.pop() {
        let node = entry.node;
        // An entry is stale if its node was expanded, or a cheaper route found, while it waited.
        if closed.contains(&node) || (compares && entry.g > known[&node].g) {
            trace.add(open.event(Action::Discard, entry))?;
            continue;
        }
        let route = if revisit == Revisit::Overwrite { known[&node] } else { entry };
        closed.insert(node);
        trace.add(open.event(Action::Pop, route))?;
        if space.is_goal(node) {
            return Ok(trace.ending_at(node));
        }

        for edge in space.edges(node) {
            let next = Route { node: edge.node, parent: Some(node), g: route.g + edge.cost };
            let is_closed = closed.contains(&next.node);
            let is_wanted = known.get(&next.node).is_none_or(|old| match revisit {
                Revisit::Relax => next.g < old.g,
                Revisit::RelaxOpen => next.g < old.g && !is_closed,
                Revisit::Never => false,
                Revisit::Overwrite | Revisit::Duplicate => !is_closed,
            });
            if !is_wanted {
                continue;
            }
            known.insert(next.node, next);
            closed.remove(&next.node); // Reopens it.
            open.push(next);
            trace.add(open.event(Action::Push, next))?;
            if rules.goal_test == GoalTest::Generated && space.is_goal(next.node) {
                return Ok(trace.ending_at(next.node));
            }
        }
    }
    Ok(trace)
}
