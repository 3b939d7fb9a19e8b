//! Phrases that several explanations share.

use gridstep_core::map::{Cell, Direction};
use gridstep_core::rules::{Algorithm, Revisit, Rules};
use gridstep_core::search::{Cost, Problem};
use gridstep_core::text::{brief, list, precise};
use gridstep_core::timeline::{Moment, Waiting};

pub fn number(problem: &Problem, cost: Cost) -> String {
    brief(problem.number(cost))
}

/// What a legal move into `entered` costs.
pub fn step_cost(problem: &Problem, entered: Cell, direction: Direction) -> Cost {
    problem.map().id(entered).map_or(Cost::ZERO, |id| problem.entry_cost(id, direction))
}

/// Two numbers, with enough digits to tell them apart.
pub fn contrast(a: f64, b: f64) -> (String, String) {
    let write = if a != b && brief(a) == brief(b) { precise } else { brief };
    (write(a), write(b))
}

/// Up to three cells by name, or the first two and a count of the rest.
pub fn some_cells(cells: &[Cell]) -> String {
    let shown = if cells.len() > 3 { 2 } else { 3 };
    let mut names: Vec<String> = cells.iter().take(shown).map(Cell::to_string).collect();
    if cells.len() > shown {
        names.push(format!("{} more", cells.len() - shown));
    }
    list(&names)
}

pub fn capitalized(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

pub fn frontier_name(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Bfs => "queue",
        Algorithm::Dfs => "stack",
        _ if algorithm.is_recursive() => "call stack",
        _ => "priority queue",
    }
}

/// The letter of the number that a priority queue is ordered by.
pub fn key_name(rules: &Rules) -> &'static str {
    match rules.algorithm {
        Algorithm::Greedy => "h",
        algorithm if algorithm.has_f() => "f",
        _ => "g",
    }
}

/// A route's key with its working: "f = 6 + 5 = 11", "h = 5" or "g = 6".
pub fn key_sum(problem: &Problem, cell: Cell, g: Cost) -> String {
    let (rules, key) = (problem.rules(), number(problem, problem.key(cell, g)));
    if !rules.algorithm.has_f() {
        return format!("{} = {key}", key_name(rules));
    }
    let (g, h) = (number(problem, g), number(problem, problem.h(cell)));
    let weight = if rules.weight == 1.0 { String::new() } else { precise(rules.weight) + " × " };
    format!("f = {g} + {weight}{h} = {key}")
}

/// What there is to know about keys under rules that overwrite a waiting cell's g.
pub fn old_entries_rule(rules: &Rules) -> Option<String> {
    let has_g_in_key = matches!(rules.algorithm, Algorithm::AStar | Algorithm::Dijkstra);
    (has_g_in_key && rules.revisit == Revisit::Overwrite).then(|| {
        let key = key_name(rules);
        format!("An overwritten cell is queued again, and its old entries keep their {key}, so it is taken at the lowest {key} it has had.")
    })
}

/// The g that an entry's cell has by now, if overwriting has left the entry with an outdated key.
pub fn overwritten_g(moment: Moment, entry: &Waiting) -> Option<Cost> {
    let problem = moment.problem();
    let overwrites = problem.rules().revisit_in_force() == Revisit::Overwrite;
    let g = overwrites.then(|| moment.visit(entry.cell))??.g;
    (problem.key(entry.cell, g) != entry.key).then_some(g)
}

/// Those of g, h and f that the algorithm uses.
pub fn letters(algorithm: Algorithm) -> &'static [&'static str] {
    match algorithm {
        Algorithm::Greedy => &["h"],
        _ if algorithm.has_f() => &["g", "h", "f"],
        _ if algorithm.ignores_costs() => &[],
        _ => &["g"],
    }
}

/// The value of one of the [`letters`] for a route to `cell` that costs `g`.
pub fn value(problem: &Problem, letter: &str, cell: Cell, g: Cost) -> String {
    let cost = match letter {
        "g" => g,
        "h" => problem.h(cell),
        _ => problem.key(cell, g),
    };
    number(problem, cost)
}
