//! The rules in plain words, for the panel that changes them.

use gridstep_core::choice::Choice;
use gridstep_core::map::Map;
use gridstep_core::rules::*;
use gridstep_core::search::Problem;
use gridstep_core::text::{exact, precise};

type Words = &'static [(&'static str, &'static str)];

const YES_OR_NO: Words = &[("false", "No"), ("true", "Yes")];

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RuleField {
    /// The option's name.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub value: String,
    /// Each a value and its label. Empty for free text.
    pub choices: Vec<(&'static str, &'static str)>,
    /// Whether it has any effect under the other rules.
    pub applies: bool,
    /// Whether the user set it, rather than the preset.
    pub overridden: bool,
    /// Whether the course leaves it open, so that the preset's value is our assumption.
    pub assumed: bool,
}

impl RuleField {
    /// Whether it bears on which paths there are and what they cost, whatever searches for them.
    pub fn is_of_movement(&self) -> bool {
        ["preset", "moves", "corners", "costs", "diagonal", "countStart"].contains(&self.name)
    }
}

/// The preset, then every rule.
pub fn rule_fields(options: &Options, map: &Map) -> Vec<RuleField> {
    let (rules, preset) = (options.rules(map), options.preset.unwrap_or(Preset::None));
    let (algorithm, set, mut fields) = (rules.algorithm, options.entries(), Vec::new());
    let mut add = |name, label, help, (value, choices): (&str, Words), applies| {
        let overridden = name != "preset" && set.iter().any(|entry| entry.0 == name);
        let assumed = !overridden && preset.assumptions().contains(&name);
        let (value, choices) = (value.into(), choices.to_vec());
        fields.push(RuleField { name, label, help, value, choices, applies, overridden, assumed });
    };
    let has_diagonals = rules.moves == Moves::Eight;
    let has_own_ending = rules.traits().has_own_ending();

    let help = "A course's recipe, flaws included. Any rule below overrides it.";
    add("preset", "Preset", help, picked(preset), true);
    add("algorithm", "Algorithm", "How the next cell is chosen.", picked(algorithm), true);
    add("moves", "Moves", "Whether diagonal moves are allowed.", picked(rules.moves), true);
    let help = "What a diagonal move may do beside walls.";
    add("corners", "Corners", help, picked(rules.corners), has_diagonals);
    add("costs", "A move costs", "What is paid to enter a cell.", picked(rules.costs), true);
    let help = "A diagonal is √2 times as long, but many courses charge no more for it.";
    add("diagonal", "A diagonal costs", help, picked(rules.diagonal), has_diagonals);
    let help = "Whether the start cell's own cost is part of the total.";
    let count_start = (YES_OR_NO[usize::from(rules.count_start)].0, YES_OR_NO);
    add("countStart", "Pay for the start", help, count_start, true);
    let help = "How h, the guess at the remaining cost, is worked out.";
    add("heuristic", "Heuristic", help, picked(rules.heuristic), algorithm.traits().uses_h());
    let help =
        "f = g + weight × h. Above 1, the search is often faster but may miss the cheapest path.";
    add("weight", "Weight of h", help, (&exact(rules.weight), &[]), algorithm.traits().uses_f());
    let help = "Compass points, such as N,E,S,W. Missing ones follow, clockwise from N.";
    add("order", "Neighbor order", help, (&rules.order.names(rules.moves), &[]), true);
    let help = "Which cell is taken when several share the lowest priority.";
    add("ties", "Ties go to", help, picked(rules.ties), algorithm.traits().has_priority_queue());
    let help = match algorithm.traits().frontier {
        FrontierKind::Queue | FrontierKind::Stack => {
            "BFS and DFS keep the first route found, unless every route is queued."
        }
        _ => "What happens when a new route reaches a cell that was already discovered.",
    };
    let applies = !has_own_ending && !algorithm.traits().is_recursive();
    add("revisit", "On meeting a known cell", help, picked(rules.revisit), applies);
    let help = "When the search notices the goal and stops.";
    add("goalTest", "Test for the goal", help, picked(rules.goal_test), !has_own_ending);
    fields
}

/// Names the rules in effect that the course leaves open.
pub fn assumptions(fields: &[RuleField]) -> Option<String> {
    let noun = |field: &RuleField| match field.name {
        "order" => "the neighbor order",
        "ties" => "the tie-break",
        _ => "the heuristic",
    };
    let nouns: Vec<_> = fields.iter().filter(|it| it.assumed && it.applies).map(noun).collect();
    let ours =
        if nouns.len() == 1 { "that is our assumption" } else { "those are our assumptions" };
    (!nouns.is_empty())
        .then(|| format!("The course leaves {} open, so {ours}.", nouns.join(" and ")))
}

fn picked<T: Choice>(value: T) -> (&'static str, Words) {
    (value.name(), T::WORDS)
}

/// Which paths there are, and what they cost: "8 directions · diagonals cost the same".
pub fn movement_summary(problem: &Problem) -> String {
    let (rules, mut parts) = (problem.rules(), Vec::new());
    let has_diagonals = rules.moves == Moves::Eight;
    let mut add = |applies: bool, text| parts.extend(applies.then_some(text));
    add(true, rules.moves.label());
    add(has_diagonals && rules.diagonal == Diagonal::Same, "diagonals cost the same");
    add(has_diagonals && rules.diagonal == Diagonal::Sqrt2, "diagonals cost √2 times as much");
    add(has_diagonals && rules.corners == Corners::One, "no squeezing between walls");
    add(has_diagonals && rules.corners == Corners::None, "no corner cutting");
    add(rules.costs == Costs::Unit, "every cell costs 1");
    add(rules.count_start, "the start is paid for");
    parts.join(" · ")
}

/// The rules that matter most, in a line: "8 directions · diagonals cost the same · Chebyshev".
pub fn rules_summary(problem: &Problem) -> String {
    let (rules, mut parts) = (problem.rules(), Vec::new());
    let weight = format!("weight {}", precise(rules.weight));
    let heuristic = rules.heuristic_in_force();
    let movement = movement_summary(problem);
    let mut add = |applies: bool, text| parts.extend(applies.then_some(text));
    add(true, movement.as_str());
    let name = if heuristic == Heuristic::Zero { "h = 0" } else { heuristic.label() };
    add(rules.traits().uses_h(), name);
    add(rules.weight_in_force() != 1.0, &weight);
    match rules.revisit_in_force() {
        Revisit::Relax => {}
        Revisit::RelaxOpen => add(true, "no reopening"),
        Revisit::Never => add(!rules.traits().ignores_costs(), "first route kept"),
        Revisit::Overwrite => add(true, "parents overwritten"),
        Revisit::Duplicate => add(true, "every route queued"),
    }
    add(rules.goal_test_in_force() == GoalTest::Generated, "goal tested when generated");
    parts.join(" · ")
}
