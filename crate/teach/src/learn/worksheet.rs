//! The words and tables of a printable worksheet and its key.

use super::practice::{self, answers, live};
use super::rules_in_words;
use crate::explain::words::{destination, overwritten};
use crate::explain::{goals_left_text, path_text, route_text};
use gridstep_core::board::Board;
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::prose::Prose;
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
/// practice problem of the seed `seed + number`, on a board `like` this one.
pub fn variant(
    options: &Options,
    like: Option<&Board>,
    seed: u32,
    number: u32,
) -> Result<(Problem, Worksheet)> {
    let seed = seed.wrapping_add(number);
    let board = match like {
        Some(board) => practice::problem_like(seed, options, board)?,
        None => practice::problem(seed, options)?.into(),
    };
    let problem = Problem::new(&board, &Options { start: None, goal: None, ..*options })?;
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
        let mut columns =
            vec!["Step", if problem.map().is_some() { "Cell" } else { "Node" }, "Parent"];
        columns.extend(algorithm.traits().worked_numbers().iter().map(|quantity| quantity.name()));
        columns.push(if algorithm.traits().is_recursive() {
            "Call stack, top first"
        } else {
            "Frontier afterward"
        });

        let mut result = format!("{}.", outcome.failure().unwrap_or_default());
        if let Some(cost) = outcome.cost {
            let path = path_text(problem.board(), &outcome.path, usize::MAX);
            result = format!("Path: {path}. Cost: {}", brief(cost));
            result += &match problem.cheapest_path()? {
                None => ".".into(),
                Some(best) if problem.is_as_cheap(&outcome.path, &best) => ", the cheapest.".into(),
                Some(best) => {
                    format!(", though the cheapest path costs {}.", brief(problem.price(&best)))
                }
            };
        }
        let (start, goal) = (problem.board().name(problem.start()), destination(problem));
        let noun = problem.board().noun();
        let cells = if problem.map().is_some() { " Cells are (row, col), from 0." } else { "" };
        Ok(Self {
            task: format!(
                "Run {} from {start} {goal}. Fill in a row for each {noun} that is expanded, then give the path and its cost.{cells}",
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
    let node = visit.node;
    let parent = visit.parent.map_or("–".into(), |parent| parent.to_string());
    let mut values = vec![moment.step().to_string(), node.to_string(), parent];
    values.extend(traits.worked_numbers().iter().map(|&it| visit.numbers.get(it).to_string()));
    let waiting = moment.frontier(0..usize::MAX).1;
    let entries = waiting.iter().filter(|entry| !entry.stale).map(|entry| {
        let name = match moment.problem() {
            it if it.is_tour() => {
                format!("{} [left: {}]", entry.node, goals_left_text(moment, entry))
            }
            it if it.rules().revisit_in_force() == Revisit::Tree && !traits.is_recursive() => {
                route_text(moment, entry)
            }
            _ => entry.node.to_string(),
        };
        match traits.has_priority_queue() {
            true if overwritten(moment, entry).is_some() => {
                format!("{name}: {}\u{a0}old", entry.numbers.key)
            }
            true => format!("{name}: {}", entry.numbers.key),
            false => name,
        }
    });
    values.push(entries.collect::<Vec<_>>().join(", "));
    let before = moment.before();
    let taken = live(before).into_iter().find(|entry| entry.node == node);
    let old_entry = taken.filter(|entry| overwritten(before, entry).is_some()).map(|entry| {
        format!(
            "Taken by its old entry, which keeps {} = {}",
            traits.key().name(),
            entry.numbers.key
        )
    });
    let tied: Vec<_> =
        answers(before).into_iter().map(|it| moment.problem().board().mention(it)).collect();
    let tie = (tied.len() > 1).then(|| format!("Tied with {}", Prose::join(&tied[1..], ", ")));
    Some(WorksheetRow { values, tie, old_entry })
}
