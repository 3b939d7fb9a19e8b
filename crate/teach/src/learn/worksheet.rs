//! The words and tables of a printable worksheet and its key.

use super::practice::{self, answers, live};
use crate::explain::words::{old_entries_rule, overwritten};
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::MapKind;
use gridstep_core::prose::{Formula, Prose, prose};
use gridstep_core::rules::*;
use gridstep_core::search::Problem;
use gridstep_core::text::brief;
use gridstep_core::timeline::{Moment, Timeline};

/// More steps than this are no work for paper.
const MOST_STEPS: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Worksheet {
    pub task: String,
    /// The rules, a sentence or two each.
    pub rules: Vec<Prose>,
    pub columns: Vec<&'static str>,
    /// How many rows to leave blank: more than it takes, so as not to give the number away.
    pub blank_rows: usize,
    pub key: Vec<WorksheetRow>,
    /// The key's path and cost.
    pub result: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorksheetRow {
    /// One for each column.
    pub values: Vec<String>,
    /// The cells that another tie-break could have taken, such as "Tied with (1, 2)".
    pub tie: Option<String>,
    /// The key at which the cell was taken, if that is not the one in `values`.
    pub old_entry: Option<String>,
}

/// Variant `number`, from 0, of the sheets for a seed, with the problem to picture. It is the
/// practice problem of the seed `seed + number`, with the moves of a map of this `kind`.
pub fn variant(
    options: &Options,
    kind: Option<MapKind>,
    seed: u32,
    number: u32,
) -> Result<(Problem, Worksheet)> {
    let map = practice::problem_of_kind(seed.wrapping_add(number), options, kind)?;
    let problem = Problem::from_options(&map, &Options { start: None, goal: None, ..*options })?;
    Worksheet::new(&problem).map(|sheet| (problem, sheet))
}

impl Worksheet {
    /// The sheet for any problem that is small enough.
    pub fn new(problem: &Problem) -> Result<Self> {
        let mut timeline = Timeline::new(problem)?;
        timeline.record(MOST_STEPS + 1)?;
        let outcome =
            timeline.outcome().filter(|_| timeline.steps() <= MOST_STEPS).ok_or_else(|| {
                Error::Invalid(format!(
                    "this search takes more than {MOST_STEPS} steps, too many for a worksheet"
                ))
            })?;
        let algorithm = problem.rules().algorithm;
        let mut columns = vec!["Step", "Cell", "Parent"];
        columns.extend(algorithm.traits().worked_numbers().iter().map(|quantity| quantity.name()));
        columns.push(if algorithm.traits().is_recursive() {
            "Call stack, top first"
        } else {
            "Frontier afterward"
        });

        let mut result = format!("{}.", outcome.failure().unwrap_or_default());
        if let Some(cost) = outcome.cost {
            let best = problem.cheapest_path()?;
            result = format!("Path: {}. Cost: {}", Prose::join(&outcome.path, " → "), brief(cost));
            result += &match problem.is_as_cheap(&outcome.path, &best) {
                true => ", the cheapest.".into(),
                false => {
                    format!(", though the cheapest path costs {}.", brief(problem.price(&best)))
                }
            };
        }
        let (start, goal) = (problem.start(), problem.goal());
        Ok(Self {
            task: format!(
                "Run {} from {start} to {goal}. Fill in a row for each cell that is expanded, then give the path and its cost. Cells are (row, col), from 0.",
                algorithm.label()
            ),
            rules: rules_in_words(problem, true),
            columns,
            blank_rows: (outcome.expansions + 2).next_multiple_of(16),
            key: (1..=timeline.steps()).filter_map(|step| row(timeline.at(step))).collect(),
            result,
        })
    }
}

fn row(moment: Moment) -> Option<WorksheetRow> {
    let (traits, visit) = (moment.traits(), moment.current()?);
    let cell = visit.cell;
    let parent = visit.parent.map_or("–".into(), |parent| parent.to_string());
    let mut values = vec![moment.step().to_string(), cell.to_string(), parent];
    values.extend(traits.worked_numbers().iter().map(|&it| visit.numbers.get(it).to_string()));
    let waiting = moment.frontier(0..usize::MAX).1;
    let entries = waiting.iter().filter(|entry| !entry.stale).map(|entry| {
        match traits.has_priority_queue() {
            true if overwritten(moment, entry).is_some() => {
                format!("{}: {}\u{a0}old", entry.cell, entry.numbers.key)
            }
            true => format!("{}: {}", entry.cell, entry.numbers.key),
            false => entry.cell.to_string(),
        }
    });
    values.push(entries.collect::<Vec<_>>().join(", "));
    let before = moment.before();
    let taken = live(before).into_iter().find(|entry| entry.cell == cell);
    let old_entry = taken.filter(|entry| overwritten(before, entry).is_some()).map(|entry| {
        format!(
            "Taken by its old entry, which keeps {} = {}",
            traits.key().name(),
            entry.numbers.key
        )
    });
    let tied = answers(before);
    let tie = (tied.len() > 1).then(|| format!("Tied with {}", Prose::join(&tied[1..], ", ")));
    Some(WorksheetRow { values, tie, old_entry })
}

/// The rules, a sentence or two each. With `exact`, the tie-break is one of them.
pub fn rules_in_words(problem: &Problem, exact: bool) -> Vec<Prose> {
    let (rules, algorithm) = (problem.rules(), problem.rules().algorithm);
    let lower = |label: &str| label.to_ascii_lowercase();
    let mut moves = prose!("Move in {}.", rules.moves.label());
    let mut costs = prose!("A move costs {}.", lower(rules.costs.label()));
    if rules.moves == Moves::Eight {
        moves += prose!(" A diagonal {}.", lower(rules.corners.label()));
        costs += prose!(" A diagonal costs {}.", lower(rules.diagonal.label()));
    }
    costs += match rules.count_start {
        true => prose!(" The start's cost is paid too."),
        false => prose!(" The start has {}.", Formula("g = 0")),
    };
    let mut lines = vec![moves, costs, practice::rule(rules, exact)];
    if exact
        && algorithm.traits().has_priority_queue()
        && matches!(rules.ties, Ties::Fifo | Ties::Lifo)
    {
        lines.push(prose!("Neighbors are queued in the order {}.", rules.order.names(rules.moves)));
    }
    match (rules.heuristic_in_force(), problem.map().cost_range().min) {
        _ if !algorithm.traits().uses_h() => {}
        (Heuristic::Zero, _) => lines.push("h is 0.".into()),
        (heuristic, least) => {
            let is_scaled =
                (rules.heuristic, rules.costs) == (Heuristic::Auto, Costs::Cell) && least != 1.0;
            let scale =
                if is_scaled { prose!(", times {}", brief(least)) } else { Prose::default() };
            lines.push(prose!("h is the {} distance to the goal{scale}.", heuristic.label()));
        }
    }
    if !algorithm.traits().is_recursive() {
        lines.push(prose!("On meeting a known cell: {}.", lower(rules.revisit_in_force().label())));
    }
    lines.extend(old_entries_rule(rules).map(Prose::from));
    lines.push(
        match rules.goal_test_in_force() {
            _ if rules.traits().has_two_sides => {
                "Stop when the two lowest g add up to at least the cheapest meeting so far."
            }
            GoalTest::Taken => "Stop when the goal is expanded, which counts as a step.",
            GoalTest::Generated => "Stop as soon as the goal is generated.",
        }
        .into(),
    );
    lines
}
