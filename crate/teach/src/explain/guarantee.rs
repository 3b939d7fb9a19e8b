//! Which rules are sure to find a cheapest path.
//!
//! Each match names every algorithm, heuristic and rule, so that a new one is promised nothing
//! until somebody has thought about it.

use gridstep_core::rules::*;
use gridstep_core::search::{Grid, Problem};
use gridstep_core::space::Edge;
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

/// What the rules alone say of the weighted heuristic. A formula or a table is `Unknown`.
pub fn quality_by_rules(problem: &Problem) -> Quality {
    let is_consistent = match (problem.plain_grid(), problem.rules().heuristic) {
        _ if has_no_h(problem) => true,
        (Some(grid), _) => is_gentle(grid),
        (None, Heuristic::Auto) => !has_table(problem) && problem.rules().weight_in_force() <= 1.0,
        (None, Heuristic::Zero) => true,
        (None, Heuristic::Manhattan | Heuristic::Euclidean | Heuristic::Octile)
        | (None, Heuristic::Chebyshev | Heuristic::Typed(_)) => false,
    };
    if is_consistent { Quality::Consistent } else { Quality::Unknown }
}

/// Whether `auto` is a graph's own table.
fn has_table(problem: &Problem) -> bool {
    !problem.is_tour() && problem.board().graph().is_some_and(|it| it.parts().heuristic.is_some())
}

/// Whether the weighted heuristic is 0 everywhere.
fn has_no_h(problem: &Problem) -> bool {
    let rules = problem.rules();
    match (rules.heuristic, problem.plain_grid()) {
        _ if !rules.traits().uses_h() || rules.weight_in_force() == 0.0 => true,
        (Heuristic::Auto, Some(grid)) => grid.charges().min == 0.0,
        (Heuristic::Auto, None) => {
            problem.board().graph().is_some() && !problem.is_tour() && !has_table(problem)
        }
        (heuristic, _) => heuristic == Heuristic::Zero,
    }
}

/// A heuristic is consistent on any map if it cannot drop by more than the cheapest move costs.
fn is_gentle(grid: &Grid) -> bool {
    let (rules, least) = (grid.rules(), grid.charges().min);
    let slope =
        rules.weight_in_force() * if rules.heuristic == Heuristic::Auto { least } else { 1.0 };
    let diagonal_drop = match rules.heuristic_in_force() {
        Heuristic::Typed(_) => return false,
        _ if rules.moves == Moves::Four => 0.0,
        Heuristic::Manhattan => 2.0,
        Heuristic::Chebyshev => 1.0,
        Heuristic::Euclidean | Heuristic::Octile | Heuristic::Auto => SQRT_2,
        Heuristic::Zero => 0.0,
    };
    let diagonal_cost = if rules.has_long_moves() { SQRT_2 } else { 1.0 };
    slope <= least && slope * diagonal_drop <= least * diagonal_cost
}

/// Whether f rises by the same amount on every move into a goal. If so, the first of their
/// neighbors to be expanded has the cheapest way in.
fn has_level_entrance(problem: &Problem) -> bool {
    let space = problem.space();
    let rise = |from: Edge| from.cost.0.wrapping_sub(space.weighted_h(from.node).0);
    let mut rises = space.goals().into_iter().flat_map(|goal| space.edges_into(goal)).map(rise);
    let first = rises.next();
    rises.all(|rise| Some(rise) == first)
}

/// Whether any path found is sure to be a cheapest one, and why or why not.
pub fn promise(problem: &Problem, quality: Quality) -> (bool, &'static str) {
    use Algorithm::*;
    let rules = problem.rules();
    let is_consistent = quality == Quality::Consistent;
    match (rules.algorithm, quality) {
        (Bfs | Iddfs, _) if problem.has_equal_moves() => {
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
        (_, Quality::Unknown) if problem.plain_grid().is_none() => {
            (false, "the heuristic has not been checked yet")
        }
        (_, Quality::Unknown) => (false, "under these rules the heuristic can overestimate"),
        (IdaStar, _) => (true, "h never overestimates, so no bound passes the cheapest cost"),
        (Jps, _) if is_consistent => (true, "h is consistent, and jumps skip only needless cells"),
        (Jps, _) => (false, "the heuristic is not consistent"),
        (AStar | Dijkstra, _)
            if rules.goal_test == GoalTest::Generated
                && !(is_consistent && has_level_entrance(problem)) =>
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
    let (rules, goes_by_g) = (problem.rules(), has_no_h(problem));
    let is_plain = problem.plain_grid().is_some();
    match rules.revisit {
        Revisit::Never
            if goes_by_g
                && ((is_plain && !rules.has_long_moves()) || problem.has_equal_moves()) =>
        {
            (true, "a cell costs the same from every side, so its first route is its cheapest")
        }
        Revisit::Never => (false, "a cell keeps its first route, even if a cheaper one turns up"),
        // On a checkerboard, no two cells with the same g touch.
        Revisit::Overwrite
            if goes_by_g && is_plain && rules.moves == Moves::Four && problem.has_equal_moves() =>
        {
            (true, "on this map a route is only ever overwritten by one that costs the same")
        }
        Revisit::Overwrite => (false, "a costlier route can overwrite a cheaper one"),
        Revisit::Tree if goes_by_g => {
            (true, "every route is queued, and they are taken in order of g")
        }
        Revisit::Tree => (true, "h never overestimates on this map, and every route is queued"),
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
