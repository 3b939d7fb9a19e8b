//! Whether the path of somebody else's trace is legal and cheapest, on our map and by our rules.

use super::analysis::Analysis;
use super::causes::{Cause, CauseKind};
use super::legality::fault;
use super::report::cost_sum;
use super::verdict::Verdict;
use super::words::{contrast, destination};
use gridstep_core::board::Path;
use gridstep_core::prose::prose;
use gridstep_core::search::{Outcome, Problem};
use gridstep_core::text::{brief, count, precise};
use gridstep_core::timeline::Timeline;
use std::f64::consts::SQRT_2;

/// Traces often keep only six digits.
const TOLERANCE: f64 = 2e-5;

impl Verdict {
    /// For a trace whose map is not known.
    pub fn without_map(outcome: &Outcome<Path>) -> Self {
        let Some(cost) = outcome.cost else {
            return Self {
                headline: prose!("{}.", outcome.failure().unwrap_or_default()),
                ..Self::default()
            };
        };
        let moves = count(outcome.path.len() - 1, "move");
        Self {
            headline: prose!(
                "The trace's path has {moves}. Without its map, there is no telling whether it is the cheapest."
            ),
            sum: as_given(cost),
            cost: Some(cost),
            is_unsure: true,
            ..Self::default()
        }
    }
}

pub fn verdict(analysis: &Analysis, timeline: &Timeline, outcome: &Outcome<Path>) -> Verdict {
    let (problem, path) = (analysis.problem(), &outcome.path);
    let best = &analysis.truth().path().cloned().unwrap_or_default();
    let cheapest_cost = (!best.is_empty()).then(|| problem.price(best));
    let missed = Verdict { cheapest_cost, cheapest_path: best.clone(), ..Verdict::default() };
    let Some(claimed) = outcome.cost else {
        let truth = match cheapest_cost {
            Some(cost) => prose!("A path does exist, and the cheapest costs {}.", brief(cost)),
            None => "There is none on this map.".into(),
        };
        return Verdict {
            headline: prose!("{}. {truth}", outcome.failure().unwrap_or_default()),
            ..missed
        };
    };
    if let Some(cause) = illegal_move(problem, timeline, path) {
        let headline = "Under these rules, the trace's path is not legal.".into();
        return Verdict {
            headline,
            cost: Some(claimed),
            sum: as_given(claimed),
            causes: vec![cause],
            ..missed
        };
    }

    let (cost, is_cheapest) = (problem.price(path), problem.is_as_cheap(path, best));
    let (ours, least) = contrast(cost, cheapest_cost.unwrap_or(cost));
    let finding = match is_cheapest {
        true => "which is the cheapest".into(),
        false => prose!("which is not the cheapest: there is a path that costs {least}"),
    };
    Verdict {
        is_cheapest,
        headline: prose!(
            "Under these rules, the trace's path from {} {} costs {ours}, {finding}.",
            problem.board().mention(problem.start()),
            destination(problem)
        ),
        cost: Some(cost),
        sum: cost_sum(problem, path),
        causes: differs(claimed, cost)
            .then(|| other_g(problem, timeline, path, claimed / cost))
            .flatten()
            .into_iter()
            .collect(),
        ..missed
    }
}

fn as_given(cost: f64) -> String {
    format!("{}, as the trace has it", precise(cost))
}

fn differs(a: f64, b: f64) -> bool {
    (a - b).abs() > TOLERANCE * a.abs().max(b.abs())
}

fn illegal_move(problem: &Problem, timeline: &Timeline, path: &Path) -> Option<Cause> {
    let (cell, details) = fault(problem, &path.places().collect::<Vec<_>>())?;
    let step = timeline.at(u32::MAX).visit_at(cell).map(|visit| visit.queued);
    Some(Cause::new(CauseKind::Illegal, step, cell, &details))
}

/// Where a legal path's g first is not what the path costs that far. `factor` is the one over the
/// other at the goal.
fn other_g(problem: &Problem, timeline: &Timeline, path: &Path, factor: f64) -> Option<Cause> {
    let (end, mut cost) = (timeline.at(u32::MAX), 0.0);
    let unpaid_start = (!problem.rules().count_start).then_some((0.0, false));
    let terms = unpaid_start.into_iter().chain(problem.terms(path));
    let stops = path.places().zip(terms).filter_map(|(cell, (charge, is_long))| {
        cost += if is_long { charge * SQRT_2 } else { charge };
        end.visit_at(cell).and_then(|visit| Some((visit, visit.numbers.g.known()?, cost)))
    });
    let stops: Vec<_> = stops.collect();
    let &(visit, g, cost) = stops.iter().find(|&&(_, g, cost)| differs(g, cost))?;
    let is_scaled = stops.len() > 2 && stops.iter().all(|&(_, g, cost)| !differs(g, factor * cost));
    let details = if is_scaled && factor.is_normal() {
        prose!("All along its path, it is {} times the cost, as if in another unit.", brief(factor))
    } else {
        let (g, cost) = contrast(g, cost);
        prose!(
            "It gives {} g = {g}, but its path costs {cost} that far. Its g may be wrong, or it \
             may pay for moves by other rules.",
            visit.node
        )
    };
    Some(Cause::new(CauseKind::OtherG, Some(visit.queued), visit.node.place(), &details))
}
