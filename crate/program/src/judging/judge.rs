//! Whether one answer is right.

use super::standard::Standard;
use crate::calling::fit::{Fit, last_words};
use crate::calling::harness::{Outcome, Slot, Source};
use crate::calling::reading::{Answer, Form};
use crate::maps::movement::{Movement, exceeds};
use crate::maps::puzzle::Puzzle;
use crate::report::Failure;
use crate::settings::Settings;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Options, Rules};
use gridstep_core::search::Grid;
use gridstep_teach::explain::fault;
use gridstep_teach::learn::{Expectation, recipe_returns};

/// Past this many cells, a sound recursive search may run into Python's limit.
const DEEPEST: usize = 300;

pub enum Judgment {
    Right,
    /// It declined the map, or what it said could not be read.
    Open,
    Wrong(Box<Fault>),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub failure: Failure,
    pub puzzle: Puzzle,
    pub outcome: Outcome,
    /// Empty if it gave none.
    pub path: Vec<Cell>,
    /// The cost that it gave, or else that of its path.
    pub cost: Option<f64>,
}

pub struct Judge<'a> {
    pub fit: Fit,
    pub standard: Standard,
    pub settings: &'a Settings,
}

impl Judge<'_> {
    /// The slots that an answer is read from.
    pub fn slots(&self) -> Vec<String> {
        let claim = self.standard.claim.as_ref().and_then(|claim| claim.slot.clone());
        [self.fit.reading.slot.clone()].into_iter().chain(claim).collect()
    }

    pub fn judge(&self, puzzle: &Puzzle, outcome: &Outcome) -> Judgment {
        let (reading, movement) = (&self.fit.reading, &self.standard.movement);
        let wrong = |failure, path: &[Cell], cost| {
            let (puzzle, outcome, path) = (puzzle.clone(), outcome.clone(), path.to_vec());
            Judgment::Wrong(Box::new(Fault { failure, puzzle, outcome, path, cost }))
        };
        // What a demo does with the answer, once its search has returned, is not the search's fault.
        let has_returned = self.fit.way.input.is_none()
            && reading.source() == Source::Handed
            && outcome
                .slots
                .keys()
                .any(|slot| slot.split("()").next() == reading.slot.split("()").next());
        let is_refusal =
            self.fit.refusal.is_some() && last_words(outcome, reading) == self.fit.refusal;
        let least = movement.least_cost(puzzle);
        let is_there = puzzle.start == puzzle.goal;
        let is_cramped = is_there || puzzle.map.rows().min(puzzle.map.cols()) < 3;
        let answer = match &outcome.crash {
            _ if has_returned => reading.answer(outcome, puzzle, movement),
            _ if outcome.endless.is_some() => return wrong(Failure::Endless, &[], None),
            Some(_) if is_refusal => Answer::NoPath,
            // It may well decline a map with no path, or with no room.
            Some(crash) if crash.is_deliberate && (least.is_none() || is_cramped) => Answer::Unread,
            Some(crash) if crash.kind == "RecursionError" && puzzle.map.cell_count() > DEEPEST => {
                Answer::Unread
            }
            Some(_) => return wrong(Failure::Crash, &[], None),
            None => reading.answer(outcome, puzzle, movement),
        };
        match (&answer, least) {
            (Answer::NoPath | Answer::Unread, None) => Judgment::Right,
            // "You are there already" has too many forms to tell from "there is no way".
            (Answer::NoPath | Answer::Unread, _) if is_there && !self.has_searched(outcome) => {
                Judgment::Right
            }
            // Two ends that touch leave nothing to draw between them.
            (Answer::Unread, _)
                if !is_refusal && puzzle.start.direction_to(puzzle.goal).is_some() =>
            {
                Judgment::Right
            }
            (Answer::Unread, _) if !is_refusal => Judgment::Open,
            (Answer::NoPath | Answer::Unread, _) => wrong(Failure::Missed, &[], None),
            (&Answer::Cost(cost), _) => {
                let is_off = |it: Movement| {
                    it.least_cost(puzzle).is_none_or(|least| (cost - least).abs() > 0.051)
                };
                match least {
                    _ if !self.standard.movements().all(is_off) => Judgment::Right,
                    Some(least)
                        if cost > least && self.standard.expectation == Expectation::Legal =>
                    {
                        Judgment::Right
                    }
                    Some(least) if cost > least => wrong(Failure::Dearer, &[], Some(cost)),
                    _ => wrong(Failure::WrongCost, &[], Some(cost)),
                }
            }
            (Answer::Path(path, _), _) => {
                match self.judge_path(puzzle, outcome, &answer, path, least) {
                    Some((failure, cost)) => wrong(failure, path, cost),
                    None => Judgment::Right,
                }
            }
        }
    }

    fn judge_path(
        &self,
        puzzle: &Puzzle,
        outcome: &Outcome,
        answer: &Answer,
        path: &[Cell],
        least: Option<f64>,
    ) -> Option<(Failure, Option<f64>)> {
        let standard = &self.standard;
        let last = *path.last()?;
        if fault(&standard.movement.problem(puzzle).into(), path).is_some() {
            let as_far = Puzzle { goal: last, ..puzzle.clone() };
            let is_partial = last != puzzle.goal
                && fault(&standard.movement.problem(&as_far).into(), path).is_none();
            // A way to the nearest cell is one way of saying that there is no path.
            return match least {
                None if is_partial || self.fit.reading.form == Form::Text && path.len() == 1 => {
                    None
                }
                _ => Some((Failure::Illegal, None)),
            };
        }
        let is_dearer = |movement: Movement| {
            let least = movement.least_cost(puzzle);
            least.is_some_and(|least| exceeds(movement.price(&puzzle.map, path), least))
        };
        let cost = standard.movement.price(&puzzle.map, path);
        let is_held_against = standard.expectation != Expectation::Legal
            && least.is_some_and(|least| exceeds(cost, least))
            && standard.movements().all(is_dearer)
            && (standard.expectation != Expectation::Recipe
                || self.is_recipes(&self.settings.rules, puzzle, path) == Some(false));
        if is_held_against {
            return Some((Failure::Dearer, Some(cost)));
        }
        let claim = standard.claim.as_ref().filter(|_| puzzle.start != puzzle.goal)?;
        let given = claim.given(outcome, answer)?;
        let holds = standard.movements().any(|it| claim.holds(given, puzzle, path, &it));
        (!holds).then_some((Failure::WrongCost, Some(given)))
    }

    /// Whether a recipe returns this path, when it moves as the program does.
    pub fn is_recipes(&self, recipe: &Options, puzzle: &Puzzle, path: &[Cell]) -> Option<bool> {
        let options =
            Options { algorithm: recipe.algorithm.or(self.standard.algorithm), ..*recipe };
        let Rules { moves, corners, costs, diagonal, .. } = self.standard.movement.rules();
        let rules = Rules { moves, corners, costs, diagonal, ..options.rules(&puzzle.map) };
        let problem = Grid::new(&puzzle.map, rules, puzzle.start, puzzle.goal).ok()?;
        recipe_returns(&problem.into(), path).ok()?
    }

    /// Whether it went looking, and came back with `None`.
    fn has_searched(&self, outcome: &Outcome) -> bool {
        let gave_list = matches!(
            outcome.slots.get(&self.fit.reading.slot),
            Some(Slot::Cells(_) | Slot::Steps(_))
        );
        matches!(self.fit.reading.form, Form::Cells { .. })
            && !gave_list
            && outcome.crash.is_none()
            && outcome.ticks > 30
    }
}
