//! The least change that makes rules sure to find a cheapest path.

use super::guarantee::{Quality, promise, quality_by_rules};
use super::words::capitalized;
use gridstep_core::choice::Choice;
use gridstep_core::prose::Prose;
use gridstep_core::rules::*;
use gridstep_core::search::{Problem, Search};

/// The steps, and the cells, up to which IDA* or a tree search is tried before it is offered as a fix.
const TRIAL: usize = 50_000;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fix {
    pub label: String,
    /// Each an option's name and its new value.
    pub changes: Vec<(&'static str, &'static str)>,
}

/// The fewest changes after which the rules guarantee the cheapest path. A change that happened to
/// work on this map alone would teach the wrong lesson. Movement and costs stay as they are.
pub fn fix(problem: &Problem, quality: Quality, gave_up: bool) -> Option<Fix> {
    use Algorithm::*;
    let old = *problem.rules();
    // A heuristic that is only admissible would go on reopening cells.
    let needs_consistency =
        gave_up && old.traits().has_priority_queue() && old.revisit_in_force() != Revisit::Tree;
    let remedy = match problem.board().graph() {
        Some(_) if !problem.is_tour() => Heuristic::Zero,
        _ => Heuristic::Auto,
    };
    let algorithms: &[Algorithm] = match old.algorithm {
        AStar | Dijkstra | Jps => &[old.algorithm],
        IdaStar => &[IdaStar, AStar],
        Dfs | DfsRecursive | Iddfs => &[Bfs, AStar, Dijkstra],
        _ => &[AStar, Dijkstra],
    };
    let mut best: Option<Vec<Change>> = None;
    for &algorithm in algorithms {
        for subset in 0..16 {
            let (rules, changes) = repaired(old, algorithm, remedy, subset, needs_consistency);
            if changes.is_empty() || best.as_ref().is_some_and(|it| it.len() <= changes.len()) {
                continue;
            }
            let Ok(candidate) = problem.with_rules(rules) else { continue };
            let estimate =
                |it: &Rules| (it.heuristic, it.heuristic_in_force(), it.weight_in_force());
            let is_audited = estimate(&rules) == estimate(&old);
            let quality = if is_audited { quality } else { quality_by_rules(&candidate) };
            if promise(&candidate, quality).0
                && (quality == Quality::Consistent || !needs_consistency)
                && (!may_give_up(&candidate) || ends_soon(&candidate))
            {
                best = Some(changes);
            }
        }
    }
    let best = best?;
    let phrases: Vec<String> = best.iter().map(|change| change.2.clone()).collect();
    let label = capitalized(&problem.board().reword(&Prose::list(&phrases)));
    Some(Fix { label, changes: best.iter().map(|change| (change.0, change.1)).collect() })
}

/// An option's name, its new value, and that in words.
type Change = (&'static str, &'static str, String);

/// The rules with `algorithm`, and with the sound value of each rule whose bit is in `subset`. Of two
/// equally small fixes, the one with the lower bits wins.
fn repaired(
    old: Rules,
    algorithm: Algorithm,
    remedy: Heuristic,
    subset: u8,
    needs_consistency: bool,
) -> (Rules, Vec<Change>) {
    let (mut rules, mut changes) = (Rules { algorithm, ..old }, Vec::new());
    if algorithm != old.algorithm {
        changes.push(("algorithm", algorithm.name(), format!("use {}", algorithm.label())));
    }
    let mut change = |bit: u8, name, value, words: &str| {
        let is_wanted = subset >> bit & 1 == 1;
        changes.extend(is_wanted.then(|| (name, value, words.into())));
        is_wanted
    };
    if change(2, "weight", "1", "set the weight to 1") {
        rules.weight = 1.0;
    }
    let virtue = if needs_consistency { "is consistent" } else { "never overestimates" };
    let (value, words) = match remedy {
        Heuristic::Zero => ("zero", "set h to 0".into()),
        _ => ("auto", format!("use a heuristic that {virtue}")),
    };
    if change(3, "heuristic", value, &words) {
        rules.heuristic = remedy;
    }
    if change(0, "revisit", "relax", "update a cell whenever a route is cheaper") {
        rules.revisit = Revisit::Relax;
    }
    if change(1, "goalTest", "taken", "test for the goal when it is taken") {
        rules.goal_test = GoalTest::Taken;
    }
    (rules, changes)
}

/// Using up its budget would fix nothing.
fn may_give_up(problem: &Problem) -> bool {
    problem.rules().traits().has_rounds || problem.rules().revisit_in_force() == Revisit::Tree
}

fn ends_soon(problem: &Problem) -> bool {
    problem.board().size() <= TRIAL
        && Search::new(problem).is_ok_and(|mut search| {
            search.advance(TRIAL, &mut ()).is_ok() && search.outcome().is_some_and(|it| !it.gave_up)
        })
}
