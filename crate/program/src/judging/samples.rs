//! A few ordinary maps, whose answers show the moves and costs that a program has.

use crate::calling::fit::Fit;
use crate::calling::harness::Outcome;
use crate::calling::reading::Answer;
use crate::calling::subject::{Result, Subject};
use crate::host::Host;
use crate::maps::movement::{Movement, is_near};
use crate::maps::puzzle::Puzzle;
use crate::maps::shape::Blueprint;
use gridstep_core::map::{Cell, Random};
use gridstep_teach::explain::fault;

/// A puzzle, and what the program made of it.
pub struct Sample {
    pub puzzle: Puzzle,
    pub outcome: Outcome,
    /// Empty unless it is legal under the freest moves.
    pub path: Vec<Cell>,
    pub answer: Answer,
}

impl Sample {
    pub fn is_solved(&self) -> bool {
        !self.path.is_empty() || matches!(self.answer, Answer::Cost(_))
    }

    pub fn cost(&self, movement: Movement) -> Option<f64> {
        match self.answer {
            Answer::Cost(cost) => Some(cost),
            _ => self.is_solved().then(|| movement.price(&self.puzzle.map, &self.path)),
        }
    }
}

pub fn solvable(fit: &Fit, random: &mut Random, count: usize, dearest: usize) -> Vec<Puzzle> {
    let puzzles = (0..count * 50).filter_map(|at| {
        let walls = if dearest > 1 { 10 } else { [35, 15, 30][at % 3] };
        fit.shape.random(random, Blueprint { size: (5 + at % 2, 6), walls, dearest })
    });
    puzzles.filter(|it| Movement::STRAIGHT.cheapest(it).is_some()).take(count).collect()
}

pub async fn sample(
    subject: &mut Subject<'_, impl Host>,
    fit: &Fit,
    puzzles: Vec<Puzzle>,
) -> Result<Vec<Sample>> {
    let outcomes = subject.run_all(&fit.way, &puzzles).await?;
    let samples = puzzles.into_iter().zip(outcomes).map(|(puzzle, outcome)| {
        let answer = fit.reading.answer(&outcome, &puzzle, &Movement::FREE);
        let path = match &answer {
            Answer::Path(path, _)
                if fault(&Movement::FREE.problem(&puzzle).into(), path).is_none() =>
            {
                path.clone()
            }
            _ => Vec::new(),
        };
        Sample { puzzle, outcome, path, answer }
    });
    Ok(samples.collect())
}

pub fn least(sample: &Sample, movement: Movement) -> Option<f64> {
    movement.least_cost(&sample.puzzle)
}

pub fn count_dearer(samples: &[Sample], movement: Movement) -> usize {
    let is_off = |it: &&Sample| {
        it.cost(movement).zip(least(it, movement)).is_some_and(|(a, b)| !is_near(a, b))
    };
    samples.iter().filter(is_off).count()
}
