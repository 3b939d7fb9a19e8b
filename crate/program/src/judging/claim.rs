//! The cost that a program gives beside its path, and what it means by it.

use super::samples::Sample;
use crate::calling::fit::Fit;
use crate::calling::harness::{Outcome, Slot, Source, split_slot};
use crate::calling::reading::{Answer, Form};
use crate::following::columns::is_g_name;
use crate::maps::movement::Movement;
use crate::maps::puzzle::Puzzle;
use gridstep_core::map::Cell;
use gridstep_core::rules::Costs;

#[derive(Clone, Debug)]
pub struct Claim {
    /// `None` if it is printed with the path.
    pub slot: Option<String>,
    pub counts_start: bool,
    /// Whether it is the number of moves, whatever they cost.
    counts_moves: bool,
    unit: f64,
}

impl Claim {
    /// A number is the cost if it nearly always is right, or if it is called so.
    pub fn find(
        fit: &Fit,
        samples: &[Sample],
        movement: Movement,
        unit: f64,
        counts_start: Option<bool>,
    ) -> Option<Self> {
        let solved: Vec<&Sample> = samples.iter().filter(|it| !it.path.is_empty()).collect();
        let slots = solved.first()?.outcome.slots.iter().filter(|(name, slot)| {
            Source::of(name).is_result()
                && matches!(slot, Slot::Number(_))
                && split_slot(name).1.is_none()
        });
        let printed = (fit.reading.form == Form::Text).then_some(None);
        for slot in printed.into_iter().chain(slots.map(|(name, _)| Some(name.clone()))) {
            let is_named = slot.as_deref().is_none_or(|slot| is_called_cost(fit, slot));
            let counts = counts_start.filter(|_| is_named).map_or(vec![false, true], |it| vec![it]);
            let senses = [(false, unit), (false, 1.0), (true, 1.0)].into_iter().flat_map(
                |(counts_moves, unit)| {
                    let slot = &slot;
                    counts.iter().map(move |&counts_start| Self {
                        slot: slot.clone(),
                        counts_start,
                        counts_moves,
                        unit,
                    })
                },
            );
            let senses = senses.filter(|it| {
                !(it.counts_moves
                    && is_named
                    && (counts_start.is_some() || movement.costs == Costs::Cell))
            });
            let errors = |claim: &Self| {
                let is_wrong = |it: &&&Sample| {
                    claim
                        .given(&it.outcome, &it.answer)
                        .is_none_or(|given| !claim.holds(given, &it.puzzle, &it.path, &movement))
                };
                solved.iter().filter(is_wrong).count()
            };
            let best = senses.min_by_key(errors)?;
            if errors(&best) * 10 <= solved.len() {
                return Some(best);
            }
            let given = solved.iter().filter(|it| best.given(&it.outcome, &it.answer).is_some());
            if is_named && given.count() * 2 > solved.len() {
                return Some(Self {
                    counts_start: counts_start.unwrap_or(false),
                    counts_moves: false,
                    ..best
                });
            }
        }
        None
    }

    pub fn given(&self, outcome: &Outcome, answer: &Answer) -> Option<f64> {
        match (&self.slot, answer) {
            (None, Answer::Path(_, cost)) => *cost,
            (Some(slot), _) => match outcome.slots.get(slot)? {
                Slot::Number(cost) => Some(*cost),
                _ => None,
            },
            (None, _) => None,
        }
    }

    /// What it ought to give for a path.
    pub fn due(&self, puzzle: &Puzzle, path: &[Cell], movement: &Movement) -> f64 {
        let movement = if self.counts_moves { &Movement::FREE } else { movement };
        let start =
            if self.counts_start { movement.charge(&puzzle.map, puzzle.start) } else { 0.0 };
        self.unit * (start + movement.price(&puzzle.map, path))
    }

    /// It may be rounded, and a printed √2 may have been 1.4.
    pub fn holds(&self, given: f64, puzzle: &Puzzle, path: &[Cell], movement: &Movement) -> bool {
        let due = self.due(puzzle, path, movement);
        let is_whole = due.fract() == 0.0;
        (given - due).abs() < if is_whole { 1e-6 } else { 0.051 + due * 0.011 }
            || [due.round(), due.floor()].contains(&given)
    }
}

fn is_called_cost(fit: &Fit, slot: &str) -> bool {
    let index = slot
        .rsplit_once('[')
        .and_then(|(_, rest)| rest.trim_end_matches(']').parse::<usize>().ok());
    let sources: Vec<&str> = match index {
        Some(at) => {
            fit.way.call.returned.iter().filter_map(|parts| Some(&parts.get(at)?[..])).collect()
        }
        None => vec![slot],
    };
    sources.into_iter().map(|it| it.split(['[', '(']).next().unwrap_or(it).to_lowercase()).any(
        |name| {
            let is_other =
                ["step", "max", "search", "time", "mem"].iter().any(|word| name.contains(word));
            (is_g_name(&name) || name.ends_with("cost")) && !is_other
        },
    )
}
