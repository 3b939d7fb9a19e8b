//! Whether a finished search found a cheapest path.

use super::analysis::Analysis;
use super::causes::causes;
use super::fix::fix;
use super::report::{cost_beside, cost_sum};
use super::verdict::Verdict;
use super::words::contrast;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::Outcome;
use gridstep_core::text::{brief, count};
use gridstep_core::timeline::Timeline;

impl Analysis {
    /// Judges a timeline of this analysis's own problem, once both are finished.
    pub fn verdict(&self, timeline: &Timeline) -> Verdict {
        let Some(outcome) = timeline.outcome().filter(|_| self.is_done()) else {
            return Verdict { headline: "There is no result yet.".into(), ..Verdict::default() };
        };
        if timeline.rules().is_none() {
            return super::trace_verdict::verdict(self, timeline, outcome);
        }
        let (problem, remaining) = (self.problem(), self.remaining());
        let (found, best) = (&outcome.path[..], remaining.path());
        let cheapest_cost = cost_beside(problem, outcome, best);
        let is_cheapest = outcome.found() && outcome.cost == cheapest_cost;
        let tie = if is_cheapest && found != best { Some(best) } else { remaining.tie() };
        let headline = match outcome.cost.zip(cheapest_cost) {
            None => self.no_path(outcome),
            Some((cost, _)) if is_cheapest => {
                let rivals =
                    if tie.is_some() { "Another path ties with it" } else { "No other path ties" };
                prose!("Cost {} is the cheapest. {rivals}.", brief(cost))
            }
            Some((cost, cheapest)) => {
                let (cost, cheapest) = contrast(cost, cheapest);
                prose!("Cost {cost} is not the cheapest: there is a path that costs {cheapest}.")
            }
        };
        let is_missed = !is_cheapest && cheapest_cost.is_some();
        Verdict {
            is_cheapest,
            is_unsure: false,
            cost: outcome.cost,
            cheapest_cost,
            headline,
            sum: if outcome.found() { cost_sum(problem, found) } else { String::new() },
            causes: if is_missed && outcome.found() {
                causes(remaining, timeline, found)
            } else {
                Vec::new()
            },
            fix: if is_missed { fix(problem, self.quality(), outcome.gave_up) } else { None },
            has_tie: tie.is_some(),
            cheapest_path: if is_cheapest { found } else { best }.to_vec(),
            tie_path: tie.unwrap_or_default().to_vec(),
        }
    }

    fn no_path(&self, outcome: &Outcome) -> Prose {
        let (goal, remaining) = (self.problem().goal(), self.remaining());
        let gave_up = prose!("The search gave up after {}", outcome.spent);
        match remaining.cheapest() {
            Some(cost) => {
                prose!("{gave_up}. A path does exist, and the cheapest costs {}.", brief(cost))
            }
            None if remaining.reach() == 0 => {
                prose!("No path: {}.", outcome.why)
            }
            None => {
                let region = count(remaining.reach(), "cell");
                let head = if outcome.gave_up {
                    prose!("{gave_up}. There is no path anyway")
                } else {
                    "No path".into()
                };
                prose!(
                    "{head}: walls shut the goal {goal} in a region of {region}, away from the start."
                )
            }
        }
    }
}
