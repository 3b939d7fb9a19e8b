//! Phrases that several explanations share.

use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, Words, prose};
use gridstep_core::rules::{Heuristic, Quantity, Revisit, Rules};
use gridstep_core::search::Problem;
use gridstep_core::text::{brief, precise};
use gridstep_core::timeline::{Moment, Waiting};
use gridstep_core::trace::{Amount, Numbers};

/// Two numbers, with enough digits to tell them apart.
pub fn contrast(a: f64, b: f64) -> (String, String) {
    let write = if a != b && brief(a) == brief(b) { precise } else { brief };
    (write(a), write(b))
}

/// The same, for two that a search gave.
pub fn contrast_amounts(a: Amount, b: Amount) -> (String, String) {
    contrast(a.value(), b.value())
}

/// Up to three by name, or the first two and a count of the rest.
pub fn some(all: &[impl Words]) -> Prose {
    let shown = if all.len() > 3 { 2 } else { 3 };
    let mut names: Vec<Prose> = all.iter().take(shown).map(|one| prose!("{one}")).collect();
    if all.len() > shown {
        names.push(prose!("{} more", all.len() - shown));
    }
    Prose::list(&names)
}

/// "to (1, 2)", "to any of the goals A and B", "through all of the 13 goals".
pub fn destination(problem: &Problem) -> Prose {
    match problem.goals() {
        [] => "to itself".into(),
        &[goal] => prose!("to {}", problem.board().mention(goal)),
        _ if problem.is_tour() => prose!("through all of {}", problem.goals_in_words()),
        _ => prose!("to any of {}", problem.goals_in_words()),
    }
}

pub fn capitalized(text: &str) -> String {
    Prose::from(text).capitalized().to_string()
}

/// A route's key with its working: "f = 6 + 5 = 11", "h = 5" or "g = 6".
pub fn key_sum(rules: &Rules, Numbers { g, h, key }: Numbers) -> Prose {
    if !rules.traits().uses_f() {
        return prose!("{} = {key}", rules.traits().key().name());
    }
    let weight = if rules.weight == 1.0 { String::new() } else { precise(rules.weight) + " × " };
    prose!("f = {g} + {weight}{h} = {key}")
}

/// "g = 3, h = 2, f = 5".
pub fn equations(quantities: &[Quantity], numbers: Numbers) -> String {
    let each = quantities.iter().map(|&it| format!("{} = {}", it.name(), numbers.get(it)));
    each.collect::<Vec<_>>().join(", ")
}

/// What there is to know about keys under rules that overwrite a waiting cell's g.
pub fn old_entries_rule(problem: &Problem) -> Option<String> {
    let (rules, noun) = (problem.rules(), problem.board().noun());
    (rules.traits().seeks_cheapest() && rules.revisit_in_force() == Revisit::Overwrite).then(|| {
        let key = rules.traits().key().name();
        format!("An overwritten {noun} is queued again, and its old entries keep their {key}, so it is taken at the lowest {key} it has had.")
    })
}

/// The numbers that an entry's cell has by now, if overwriting has left the entry with an old key.
pub fn overwritten(moment: Moment, entry: &Waiting) -> Option<Numbers> {
    let overwrites = moment.timeline().rules()?.revisit_in_force() == Revisit::Overwrite;
    let now = overwrites.then(|| moment.visit(entry.node))??.numbers;
    (now.key != entry.numbers.key).then_some(now)
}

/// How to work out h, without a full stop.
pub fn heuristic_in_words(problem: &Problem) -> Prose {
    let (rules, table) = (problem.rules(), problem.board().graph().map(|it| &it.parts().heuristic));
    let goal = match problem.goals() {
        [_] => "the goal",
        _ if problem.is_tour() => "the farthest goal left",
        _ => "the nearest goal",
    };
    match (rules.heuristic_in_force(), table) {
        (Heuristic::Auto, _) if problem.is_tour() => {
            "h is the true cost to the nearest goal left, plus the cheapest tree that joins those goals".into()
        }
        (Heuristic::Zero, _) | (_, Some(None)) => "h is 0".into(),
        (_, Some(Some(_))) => "h is written at each node".into(),
        (Heuristic::Typed(formula), None) => {
            prose!("h is {}, where dx and dy count the columns and rows to {goal}", formula.text())
        }
        (Heuristic::Auto, None) => {
            prose!("h is what the way to {goal} would cost with no walls, were each move the cheapest of its kind")
        }
        (heuristic, None) => {
            let least = problem.charges().min;
            let is_scaled = rules.heuristic == Heuristic::Auto && least != 1.0;
            let scale = if is_scaled { prose!(", times {}", brief(least)) } else { Prose::default() };
            prose!("h is the {} distance to {goal}{scale}", heuristic.label())
        }
    }
}
