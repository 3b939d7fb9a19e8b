//! Which rules are sure to find a cheapest path.
//!
//! Each match names every algorithm, heuristic and rule, so that a new one is promised nothing
//! until somebody has thought about it.

use gridstep_core::rules::*;
use gridstep_core::search::Problem;
use gridstep_core::space::{Edge, NodeId, Space};
use std::f64::consts::SQRT_2;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Guarantee {
    /// Whether any path that is found is sure to be a cheapest one.
    pub cheapest: bool,
    pub text: String,
    /// Whether the heuristic is admissible and consistent on this map, if there is one.
    pub heuristic: Option<String>,
    /// Whether the overlay of the heuristic's flaws has anything to show.
    pub has_flaws: bool,
}

/// What is known of the weighted heuristic.
#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Consistent,
    /// But not consistent.
    Admissible,
    Overestimates,
    Unknown,
}

/// The least and the most that a floor cell is charged.
fn charges(problem: &Problem) -> (f64, f64) {
    let costs = problem.charges();
    (costs.min, costs.max)
}

fn has_equal_moves(problem: &Problem) -> bool {
    let (least, most) = charges(problem);
    least == most && !problem.rules().has_long_moves()
}

/// How much the weighted heuristic can drop along a straight move.
fn slope(problem: &Problem) -> f64 {
    let rules = problem.rules();
    let per_cell = match rules.heuristic {
        _ if !rules.traits().uses_h() => 0.0,
        Heuristic::Zero => 0.0,
        Heuristic::Auto => charges(problem).0,
        Heuristic::Manhattan | Heuristic::Euclidean | Heuristic::Octile | Heuristic::Chebyshev => {
            1.0
        }
    };
    rules.weight_in_force() * per_cell
}

/// A heuristic is consistent on any map if it cannot drop by more than the cheapest move costs.
pub fn quality_by_rules(problem: &Problem) -> Quality {
    let (rules, slope, least) = (problem.rules(), slope(problem), charges(problem).0);
    let diagonal_drop = match rules.heuristic_in_force() {
        _ if rules.moves == Moves::Four => 0.0,
        Heuristic::Manhattan => 2.0,
        Heuristic::Chebyshev => 1.0,
        Heuristic::Euclidean | Heuristic::Octile | Heuristic::Auto => SQRT_2,
        Heuristic::Zero => 0.0,
    };
    let diagonal_cost = if rules.has_long_moves() { SQRT_2 } else { 1.0 };
    let is_gentle = slope <= least && slope * diagonal_drop <= least * diagonal_cost;
    if is_gentle { Quality::Consistent } else { Quality::Unknown }
}

/// Whether f rises by the same amount on every move into the goal. If so, the first of its
/// neighbors to be expanded has the cheapest way in.
fn has_level_entrance(space: &dyn Space, goal: NodeId) -> bool {
    let rise = |from: Edge| from.cost.0.wrapping_sub(space.weighted_h(from.node).0);
    let mut rises = space.edges_into(goal).into_iter().map(rise);
    let first = rises.next();
    rises.all(|rise| Some(rise) == first)
}

/// Whether any path found is sure to be a cheapest one, and why or why not.
pub fn promise(problem: &Problem, quality: Quality) -> (bool, &'static str) {
    use Algorithm::*;
    let rules = problem.rules();
    let is_consistent = quality == Quality::Consistent;
    match (rules.algorithm, quality) {
        (Bfs | Iddfs, _) if has_equal_moves(problem) => {
            (true, "this search finds the fewest moves, and here every move costs the same")
        }
        (Bfs | Iddfs, _) => (false, "this search finds the fewest moves, whatever they cost"),
        (Dfs | DfsRecursive, _) => (false, "DFS keeps the first path it finds, whatever it costs"),
        (Greedy, _) => (false, "greedy search looks only at h, and ignores the cost so far"),
        (Bidirectional, _) => (true, "both sides go on until no cheaper meeting is possible"),
        (_, Quality::Overestimates) if rules.weight > 1.0 => {
            (false, "with its weight, the heuristic overestimates on this map")
        }
        (_, Quality::Overestimates) => (false, "the heuristic overestimates on this map"),
        (_, Quality::Unknown) => (false, "under these rules the heuristic can overestimate"),
        (IdaStar, _) => (true, "h never overestimates, so no bound passes the cheapest cost"),
        (Jps, _) if is_consistent => (true, "h is consistent, and jumps skip only needless cells"),
        (Jps, _) => (false, "the heuristic is not consistent"),
        (AStar | Dijkstra, _)
            if rules.goal_test == GoalTest::Generated
                && !(is_consistent
                    && problem.goal_id().is_none_or(|goal| has_level_entrance(problem, goal))) =>
        {
            (false, "the search stops at the first route to the goal, and a cheaper one may follow")
        }
        (AStar | Dijkstra, Quality::Consistent | Quality::Admissible) => {
            promise_of_revisit(problem, is_consistent)
        }
    }
}

/// For A* and Dijkstra with an admissible heuristic and a goal test that does no harm.
fn promise_of_revisit(problem: &Problem, is_consistent: bool) -> (bool, &'static str) {
    let (rules, goes_by_g) = (problem.rules(), slope(problem) == 0.0);
    match rules.revisit {
        Revisit::Never if goes_by_g && !rules.has_long_moves() => {
            (true, "a cell costs the same from every side, so its first route is its cheapest")
        }
        Revisit::Never => (false, "a cell keeps its first route, even if a cheaper one turns up"),
        // On a checkerboard, no two cells with the same g touch.
        Revisit::Overwrite
            if goes_by_g && rules.moves == Moves::Four && has_equal_moves(problem) =>
        {
            (true, "on this map a route is only ever overwritten by one that costs the same")
        }
        Revisit::Overwrite => (false, "a costlier route can overwrite a cheaper one"),
        Revisit::Relax | Revisit::RelaxOpen | Revisit::Duplicate if goes_by_g => {
            (true, "cells are taken in order of g, each by its cheapest route")
        }
        Revisit::Relax => {
            (true, "h never overestimates on this map, and cheaper routes replace costlier ones")
        }
        Revisit::RelaxOpen | Revisit::Duplicate if is_consistent => {
            (true, "h is consistent, so each cell is closed by its cheapest route")
        }
        Revisit::RelaxOpen | Revisit::Duplicate => {
            (false, "the heuristic is not consistent, and a closed cell is never reopened")
        }
    }
}
