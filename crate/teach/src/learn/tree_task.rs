//! "Draw the search tree", as a worksheet puts it.

use crate::explain::TreeScope;
use crate::explain::words::destination;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::Revisit;
use gridstep_core::search::Problem;

/// What to draw, so that it comes out as the tree of this scope.
pub fn tree_task(problem: &Problem, scope: TreeScope) -> Prose {
    let (rules, traits) = (problem.rules(), problem.rules().traits());
    let (start, goal) = (problem.board().name(problem.start()), destination(problem));
    let which = match () {
        _ if traits.has_rounds => " Draw only its last round.",
        _ if traits.has_two_sides => " Each side has a tree of its own.",
        _ => "",
    };
    let number = traits
        .numbers
        .last()
        .map(|key| prose!("Give each node its {}, and number them", key.name()));
    let pruned = match () {
        _ if rules.revisit_in_force() == Revisit::Tree && !traits.has_rounds => "",
        _ if scope.has_pruned => " Draw a route that is turned down too, and mark it ×.",
        _ => " Leave out the routes that are turned down.",
    };
    let cells = if problem.map().is_some() { " Cells are (row, col), from 0." } else { "" };
    prose!(
        "Draw the search tree of {} from {start} {goal}.{which} {} in the order that they are expanded.{pruned} Then give the path and its cost.{cells}",
        rules.algorithm.label(),
        number.unwrap_or("Number the nodes".into())
    )
}
