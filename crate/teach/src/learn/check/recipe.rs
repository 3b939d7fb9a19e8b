//! Whether an answer follows the recipe, in words.

use super::report::{CheckCount, CheckMark, CheckReport};
use crate::learn::practice::{live, objection};
use crate::learn::replay::{Finding, is_sound};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Grid, Side};
use gridstep_core::text::count;
use gridstep_core::timeline::{Timeline, Waiting};

/// Past this many steps, finding the reason for a wrong one would hold up the page.
const MOST_EXPLAINED: usize = 20_000;

impl CheckReport {
    pub(super) fn judge_recipe(&mut self, problem: &Grid, finding: Finding) {
        let algorithm = problem.rules().algorithm;
        let name = algorithm.label();
        let freedom = if algorithm.traits().has_priority_queue() {
            "tie-break"
        } else {
            "fixed neighbor order"
        };
        let has_order = !self.expanded.is_empty();
        let is_cost_alone = self.legal.mark == CheckMark::NotApplicable;
        let text = match &finding {
            Finding::Follows if has_order => prose!("Every step is one that {name} can take."),
            Finding::Follows if is_cost_alone => prose!("{name} can return a path of this cost."),
            Finding::Follows if self.path.is_empty() => prose!("{name} finds no path either."),
            Finding::Follows if algorithm.traits().counts_moves => {
                prose!("The path has the fewest steps, which is what {name} looks for.")
            }
            Finding::Follows if self.cheapest.mark == CheckMark::Yes => {
                prose!("{name} can return this path, or one as cheap.")
            }
            Finding::Follows => prose!("Under these rules, {name} can return this very path."),
            Finding::Undecided => {
                let advice = if has_order { "" } else { " An expansion order would settle it." };
                prose!(
                    "No {freedom} that was tried gives it, but there are too many to try all.{advice}"
                )
            }
            Finding::Order { at, taken, rules } => {
                let cell = self.expanded.get(*at).copied();
                let Some(why) = why_not(&problem.with_rules(*rules), taken, cell) else {
                    let text = prose!(
                        "Step {} breaks a tie between the two sides in the goal's favor, which the check cannot follow.",
                        at + 1
                    );
                    self.recipe = CheckCount::new(CheckMark::Undecided, text);
                    return;
                };
                self.first_bad_step = Some(at + 1);
                self.first_bad_cell = self.first_bad_cell.or(cell);
                let why = if why.is_empty() { why } else { prose!(" {why}") };
                match cell {
                    Some(cell) => prose!("No {freedom} explains step {}, {cell}.{why}", at + 1),
                    None => {
                        prose!("The order stops too soon, after {}.{why}", count(*at, "step"))
                    }
                }
            }
            Finding::Path(cell) => {
                self.first_bad_cell = self.first_bad_cell.or(*cell);
                let why = match cell {
                    _ if is_cost_alone => {
                        prose!("No {freedom} makes {name} return a path of this cost.")
                    }
                    _ if self.path.is_empty() => prose!("{name} finds a path."),
                    _ if algorithm.traits().counts_moves => {
                        prose!("{name} finds a path with fewer steps.")
                    }
                    _ if is_sound(problem) => {
                        prose!("Under these rules, {name} always finds a cheapest path.")
                    }
                    _ if has_order => "Those steps lead to another path.".into(),
                    _ => prose!("No {freedom} makes {name} return this path."),
                };
                prose!(
                    "{}{why}",
                    if has_order && !is_sound(problem) {
                        "The expansion order is right. "
                    } else {
                        ""
                    }
                )
            }
        };
        self.recipe = CheckCount::of(finding == Finding::Follows, text);
        if finding == Finding::Undecided {
            self.recipe.mark = CheckMark::Undecided;
        }
    }
}

/// Why `cell`, or the end of the search, cannot come after `taken`. `None` if it can after all: the
/// engine offers no choice between the sides of a bidirectional search.
fn why_not(problem: &Grid, taken: &[Cell], cell: Option<Cell>) -> Option<Prose> {
    let step = taken.len().min(MOST_EXPLAINED) as u32;
    let choices: Vec<_> = (1..=step).zip(taken.iter().map(|&cell| cell.into())).collect();
    let recorded =
        Timeline::with_choices(&problem.clone().into(), &choices).ok().and_then(|mut timeline| {
            (taken.len() <= MOST_EXPLAINED && timeline.record(step + 1).is_ok()).then_some(timeline)
        });
    let Some(timeline) = recorded else { return Some(Prose::default()) };
    let waiting = live(timeline.at(step));
    let is_tied = |entry: &Waiting| {
        cell.is_some() && entry.node.cell() == cell && entry.numbers.key == waiting[0].numbers.key
    };
    match (cell, timeline.expanded(step + 1)) {
        (_, None) => Some("The search is over by then.".into()),
        _ if waiting.iter().any(|entry| entry.side == Side::Goal && is_tied(entry)) => None,
        (Some(cell), _) => {
            Some(objection(timeline.at(step), cell.into(), false).unwrap_or_default())
        }
        (None, Some(next)) => Some(prose!("The search goes on with {next}.")),
    }
}
