//! A result as text.

use super::words::destination;
use gridstep_core::board::{Board, Path};
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Outcome, Problem};
use gridstep_core::text::{exact, precise};

/// Why [`Problem::cheapest_path`] may give none.
pub const UNKNOWN_CHEAPEST: &str =
    "The search for the cheapest way to visit all goals outgrew its budget.";

/// A longer sum is grouped by cost.
const MOST_TERMS: usize = 8;
/// A sum of more distinct costs than this is given as its total alone.
const MOST_GROUPS: usize = 8;
/// So is one of more terms than this, which would take long to group.
const MOST_GROUPED: usize = 1 << 20;

/// The text of `output.txt` and the console. Without `cheapest`, it claims nothing about the cost.
pub fn report(problem: &Problem, outcome: &Outcome<Path>, cheapest: Option<f64>) -> String {
    let is_optimal = outcome.found() && cheapest == outcome.cost;
    let looks_optimal = cheapest.map(precise) == outcome.cost.map(precise);
    let write = if looks_optimal && !is_optimal { exact } else { precise };
    let mut text = match outcome.cost {
        None => format!("{}\n", outcome.failure().unwrap_or_default()),
        Some(cost) => {
            let label = if is_optimal { "Optimal cost" } else { "Cost" };
            format!(
                "{label}: {}\nPath: {}\n",
                write(cost),
                path_text(problem.board(), &outcome.path, usize::MAX)
            )
        }
    };
    if let Some(cheapest) = cheapest.filter(|_| !is_optimal) {
        let (start, cheapest) = (problem.board().name(problem.start()), write(cheapest));
        text +=
            &format!("The cheapest path from {start} {} costs {cheapest}.\n", destination(problem));
    }
    text
}

/// What `best` costs, a cheapest path that is empty if there is none. That is the very cost of
/// `outcome` if, and only if, the two tie. Sums that are equal on paper may differ in their last
/// bits, and huge sums that differ on paper may not.
pub fn cost_beside(problem: &Problem, outcome: &Outcome<Path>, best: &Path) -> Option<f64> {
    match outcome.cost {
        _ if best.is_empty() => None,
        None => Some(problem.price(best)),
        Some(cost) if problem.is_as_cheap(&outcome.path, best) => Some(cost),
        Some(cost) => Some(problem.price(best).min(cost.next_down())),
    }
}

/// "(0, 0) → (0, 1) → (1, 2)", with the middle left out of a path of more than `most` places.
pub fn path_text(board: &Board, path: &Path, most: usize) -> Prose {
    let (head, tail) =
        if path.len() > most { (most - most / 2, most / 2) } else { (path.len(), 0) };
    let gap = (path.len() > most).then(|| prose!("… {} more …", path.len() - most));
    let name = |place| board.mention(place);
    let last: Vec<_> = path.places().rev().take(tail).map(name).collect();
    Prose::join(path.places().take(head).map(name).chain(gap).chain(last.into_iter().rev()), " → ")
}

/// How a legal path's cost adds up: "3 + 4 = 7", or "120 × 1 + 35 × √2 = 169.49747468".
pub fn cost_sum(problem: &Problem, path: &Path) -> String {
    let total = precise(problem.price(path));
    let total_alone = || format!("{total} over {} moves", path.len() - 1);
    if path.len() > MOST_GROUPED {
        return total_alone();
    }
    let is_short = problem.terms(path).nth(MOST_TERMS).is_none();
    let mut groups: Vec<((f64, bool), usize)> = Vec::new();
    for term in problem.terms(path) {
        if let Some(group) = groups.iter_mut().find(|group| !is_short && group.0 == term) {
            group.1 += 1;
        } else if is_short || groups.len() < MOST_GROUPS {
            groups.push((term, 1));
        } else {
            return total_alone();
        }
    }
    let write = |&((cost, is_long), times): &((f64, bool), usize)| {
        let factor = if is_long && cost == 1.0 { String::new() } else { precise(cost) };
        let term = factor + if is_long { "√2" } else { "" };
        if times > 1 { format!("{times} × {term}") } else { term }
    };
    let sum = groups.iter().map(write).collect::<Vec<_>>().join(" + ");
    if sum.is_empty() || sum == total { total } else { format!("{sum} = {total}") }
}
