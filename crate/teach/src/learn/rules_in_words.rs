//! The rules as an exercise states them.

use super::practice;
use crate::explain::words::{heuristic_in_words, old_entries_rule};
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::graph::Graph;
use gridstep_core::prose::{Formula, Prose, prose};
use gridstep_core::rules::*;
use gridstep_core::search::Problem;

/// The rules, a sentence or two each. With `exact`, the tie-break is one of them.
pub fn rules_in_words(problem: &Problem, exact: bool) -> Vec<Prose> {
    let (rules, traits, board) = (problem.rules(), problem.rules().traits(), problem.board());
    let mut lines = vec![moves(problem), costs(problem), practice::rule(problem, exact)];
    let ties_by_turn = exact && matches!(rules.ties, Ties::Fifo | Ties::Lifo);
    if ties_by_turn && traits.has_priority_queue() {
        lines.push(prose!("Neighbors are queued {}.", rules.order.phrase(rules.moves)));
    }
    if rules.order == Order::Listed && (ties_by_turn || !traits.has_priority_queue()) {
        lines.extend(board.graph().and_then(listing));
    }
    if problem.is_tour() {
        let state = "Visit every goal. A state is a cell together with the goals left.";
        lines.push(board.reword(state).into());
    }
    if traits.uses_h() {
        lines.push(prose!("{}.", heuristic_in_words(problem)));
    }
    let revisit = match rules.revisit_in_force() {
        Revisit::Tree => {
            Some("This is a tree search: a cell that was met before counts as new.".into())
        }
        rule => (!traits.is_recursive())
            .then(|| format!("On meeting a known cell: {}.", lower(rule.label()))),
    };
    lines.extend(revisit.map(|line| board.reword(&line).into()));
    lines.extend(old_entries_rule(problem).map(Prose::from));
    let goal = match problem.goals() {
        _ if problem.is_tour() => "a state with no goal left",
        [_] => "the goal",
        _ => "any goal",
    };
    lines.push(match rules.goal_test_in_force() {
        _ if traits.has_two_sides => {
            "Stop when the two lowest g add up to at least the cheapest meeting so far.".into()
        }
        GoalTest::Taken => prose!("Stop when {goal} is expanded, which counts as a step."),
        GoalTest::Generated => prose!("Stop as soon as {goal} is generated."),
    });
    lines
}

/// The order in which a small graph lists neighbors, which its drawing does not show.
fn listing(graph: &Graph) -> Option<Prose> {
    const MOST_EDGES: usize = 40;
    let is_sorted = |node: &_| graph.hops(*node).is_sorted_by_key(|hop| graph.rank(hop.node));
    let name = |node| Prose::naming(Place::Node(node), graph.name(node));
    let list = |node| {
        let neighbors = graph.hops(node).iter().map(|hop| name(hop.node));
        prose!("{} has {}", name(node), Prose::join(neighbors, ", "))
    };
    (graph.parts().edges.len() <= MOST_EDGES).then(|| {
        match Prose::join(graph.nodes().filter(|node| !is_sorted(node)).map(list), "; ") {
            others if others.is_empty() => "They are listed alphabetically.".into(),
            others => prose!("They are listed alphabetically, except that {others}."),
        }
    })
}

fn lower(label: &str) -> String {
    label.to_ascii_lowercase()
}

fn moves(problem: &Problem) -> Prose {
    let rules = problem.rules();
    match problem.board().graph().map(|graph| graph.parts().is_directed) {
        Some(true) => "Follow an edge only the way its arrow points.".into(),
        Some(false) => "An edge may be taken either way.".into(),
        None if rules.moves == Moves::Eight => {
            prose!("Move in {}. A diagonal {}.", rules.moves.label(), lower(rules.corners.label()))
        }
        None => prose!("Move in {}.", rules.moves.label()),
    }
}

fn costs(problem: &Problem) -> Prose {
    let rules = problem.rules();
    let mut costs = match (rules.move_cost, problem.board().graph()) {
        (Some(formula), _) => prose!(
            "A move from a cell whose number is here, to one whose number is there, costs {}.",
            formula.text()
        ),
        (None, Some(_)) if rules.costs == Costs::Cell => "A move costs what its edge says.".into(),
        (None, Some(_)) => "Every move costs 1.".into(),
        (None, None) => prose!("A move costs {}.", lower(rules.costs.label())),
    };
    if rules.moves == Moves::Eight && rules.move_cost.is_none() {
        costs += prose!(" A diagonal costs {}.", lower(rules.diagonal.label()));
    }
    match rules.count_start {
        true => prose!("{costs} The start's cost is paid too."),
        false => prose!("{costs} The start has {}.", Formula("g = 0")),
    }
}
