//! Whether an answer follows the recipe, in words.

use super::report::{CheckCount, CheckMark, CheckReport};
use crate::learn::practice::{live, objection};
use crate::learn::replay::{Finding, under};
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Problem, Side};
use gridstep_core::text::count;
use gridstep_core::timeline::{Timeline, Waiting};

/// Past this many steps, finding the reason for a wrong one would hold up the page.
const MOST_EXPLAINED: usize = 20_000;

impl CheckReport {
    pub(super) fn judge_recipe(&mut self, problem: &Problem, is_sound: bool, finding: Finding) {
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
            Finding::Order { at, taken, rules, next } => {
                let cell = self.expanded.places().nth(*at);
                let tried = under(problem, **rules);
                let Some(why) = why_not(tried.as_ref().unwrap_or(problem), taken, cell, next)
                else {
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
                match cell.map(|place| problem.board().mention(place)) {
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
                    _ if is_sound => {
                        prose!("Under these rules, {name} always finds a cheapest path.")
                    }
                    _ if has_order => "Those steps lead to another path.".into(),
                    _ => prose!("No {freedom} makes {name} return this path."),
                };
                prose!(
                    "{}{why}",
                    if has_order && !is_sound { "The expansion order is right. " } else { "" }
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
fn why_not(
    problem: &Problem,
    taken: &[Place],
    cell: Option<Place>,
    next: &[Place],
) -> Option<Prose> {
    let step = taken.len().min(MOST_EXPLAINED) as u32;
    let choices: Vec<_> = (1..=step).zip(taken.iter().copied()).collect();
    let recorded = Timeline::with_choices(problem, &choices).ok().and_then(|mut timeline| {
        (taken.len() <= MOST_EXPLAINED && timeline.record(step + 1).is_ok()).then_some(timeline)
    });
    // The run that got furthest may have tried neighbors in an order that no rules describe.
    let is_same = |timeline: &Timeline| {
        problem.plain_grid().is_some()
            || (choices.iter().all(|&(step, place)| {
                timeline.expanded(step).is_some_and(|it| it.place() == place)
            }) && timeline.expanded(step + 1).is_none_or(|it| next.contains(&it.place())))
    };
    let Some(timeline) = recorded.filter(is_same) else {
        let more = (next.len() > 4).then(|| "another".into());
        let next = next.iter().take(4).map(|&it| problem.board().mention(it));
        let next: Vec<Prose> = next.chain(more).collect();
        return Some(match (&next[..], problem.plain_grid()) {
            (_, Some(_)) => Prose::default(),
            ([], None) => "The search is over by then.".into(),
            _ => prose!("The search goes on with {}.", Prose::join(next, " or ")),
        });
    };
    let waiting = live(timeline.at(step));
    let is_tied = |entry: &Waiting| {
        Some(entry.node.place()) == cell && entry.numbers.key == waiting[0].numbers.key
    };
    match (cell, timeline.expanded(step + 1)) {
        (_, None) => Some("The search is over by then.".into()),
        _ if waiting.iter().any(|entry| entry.side == Side::Goal && is_tied(entry)) => None,
        (Some(cell), _) => Some(objection(timeline.at(step), cell, false).unwrap_or_default()),
        (None, Some(next)) => Some(prose!("The search goes on with {next}.")),
    }
}
