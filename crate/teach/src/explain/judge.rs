//! Whether a finished search found a cheapest path.

use super::analysis::Analysis;
use super::causes::causes;
use super::fix::fix;
use super::remaining::Remaining;
use super::report::{UNKNOWN_CHEAPEST, cost_beside, cost_sum};
use super::verdict::Verdict;
use super::words::contrast;
use gridstep_core::board::Path;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Outcome, Problem};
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
        let (problem, found) = (self.problem(), &outcome.path);
        // Where the cheapest tour is out of reach, rules that are sure to find it speak for theirs.
        let vouched = (outcome.found() && self.guarantee().cheapest).then_some(found);
        let Some(best) = self.truth().path().or(vouched) else { return unsure(problem, outcome) };
        let cheapest_cost = cost_beside(problem, outcome, best);
        let is_cheapest = outcome.found() && outcome.cost == cheapest_cost;
        let remaining = self.truth().remaining();
        let tie = if is_cheapest && found != best {
            Some(best)
        } else {
            remaining.and_then(Remaining::tie)
        };
        let headline = match outcome.cost.zip(cheapest_cost) {
            None => self.no_path(outcome, cheapest_cost),
            Some((cost, _)) if is_cheapest => {
                let rivals = match (tie, remaining) {
                    (Some(_), _) => " Another path ties with it.",
                    (None, Some(_)) => " No other path ties.",
                    (None, None) => "",
                };
                prose!("Cost {} is the cheapest.{rivals}", brief(cost))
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
                causes(self.truth(), timeline, found, best)
            } else {
                Vec::new()
            },
            fix: if is_missed { fix(problem, self.quality(), outcome.gave_up) } else { None },
            has_tie: tie.is_some(),
            cheapest_path: if is_cheapest { found } else { best }.clone(),
            tie_path: tie.cloned().unwrap_or_default(),
        }
    }

    fn no_path(&self, outcome: &Outcome<Path>, cheapest: Option<f64>) -> Prose {
        let (problem, goals) = (self.problem(), self.problem().goals_in_words());
        let gave_up = prose!("The search gave up after {}", outcome.spent);
        let reach = self.truth().remaining().map_or(0, Remaining::reach);
        let head = match cheapest {
            Some(cost) => {
                return prose!(
                    "{gave_up}. A path does exist, and the cheapest costs {}.",
                    brief(cost)
                );
            }
            None if outcome.gave_up => prose!("{gave_up}. There is no path anyway"),
            None => "No path".into(),
        };
        let region = count(reach, problem.board().noun());
        match problem.plain_grid() {
            _ if reach == 0 && outcome.gave_up => prose!("{head}."),
            _ if reach == 0 => prose!("{head}: {}.", outcome.why),
            Some(_) => {
                prose!("{head}: walls shut {goals} in a region of {region}, away from the start.")
            }
            None => prose!("{head}: nothing leads from the start to {goals}."),
        }
    }
}

fn unsure(problem: &Problem, outcome: &Outcome<Path>) -> Verdict {
    let headline = match outcome.cost.map(brief) {
        Some(cost) => prose!("Cost {cost} may or may not be the cheapest. {UNKNOWN_CHEAPEST}"),
        None => prose!("{}. {UNKNOWN_CHEAPEST}", outcome.failure().unwrap_or_default()),
    };
    let sum = if outcome.found() { cost_sum(problem, &outcome.path) } else { String::new() };
    Verdict { is_unsure: true, cost: outcome.cost, headline, sum, ..Verdict::default() }
}
