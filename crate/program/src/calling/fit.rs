//! Finds the way to call a program, by trying each on maps that only the right one can solve.

use super::encoding::{Encoding, plain};
use super::harness::{Outcome, Slot, Source, Survey};
use super::reading::{Answer, Reading};
use super::subject::{Result, Subject};
use super::way::Way;
use crate::host::Host;
use crate::maps::movement::Movement;
use crate::maps::probes::{PROBES, Probes};
use crate::maps::puzzle::{Puzzle, is_rim};
use crate::maps::shape::{Shape, Size};
use gridstep_core::map::Cell;

/// A way that solves none of the first few is dropped.
const FIRST_PROBES: usize = 2;
/// A faulty program solves some too, and a wrong way hardly any.
const FEWEST_SOLVED: usize = 4;
/// After this many runs with no end, a call makes way for others.
const MOST_HANGS: usize = 24;
const MOST_TICKS: u64 = 2_000_000;

/// A way that works, on the maps that it works on.
#[derive(Clone, Debug)]
pub struct Fit {
    pub way: Way,
    pub shape: Shape,
    pub reading: Reading,
    /// Whether it solved every probe, so that what it gets wrong later is its own doing.
    pub is_firm: bool,
    /// How it says that there is no path, if by raising an error or by a line that it prints.
    pub refusal: Option<String>,
    /// A map that it solves, with room to show how it searches.
    pub lesson: Puzzle,
    pub solved: usize,
}

/// What became of the likeliest way, when none worked.
pub struct Misfit {
    pub way: Way,
    pub puzzle: Puzzle,
    pub outcome: Outcome,
    /// Whether every way that was tried came to the same end.
    pub is_unanimous: bool,
    /// Whether some way solved the probes, but also went through a wall where it had to.
    pub crosses_walls: bool,
}

pub enum Found {
    Fit(Box<Fit>),
    Misfit(Box<Misfit>),
    Nothing,
}

pub async fn find(
    subject: &mut Subject<'_, impl Host>,
    ways: &[Way],
    survey: &Survey,
    seconds: f64,
) -> Result<Found> {
    let (ticks, since) = (subject.ticks, subject.host.now());
    let (mut best, mut misfit): (Option<Box<Fit>>, Option<Misfit>) = (None, None);
    let (rounds, mut made) = (rounds(survey, subject.settings.square), Vec::<Probes>::new());
    let mut hangs = Vec::new();
    'rounds: for (round, &(size, may_need_rim)) in (1..).zip(&rounds) {
        for way in ways {
            // Most programs need no benefit of the doubt, so the first round has over half.
            let share = 0.5 + 0.5 * round as f64 / rounds.len() as f64;
            let is_spent = (subject.ticks - ticks) as f64 > MOST_TICKS as f64 * share
                || subject.host.now() - since > seconds * share;
            if is_spent || subject.losses > 1 {
                continue 'rounds;
            }
            // A layout in which it solves half of the probes is the right one.
            let is_settled = |best: &Fit| {
                best.solved * 2 >= PROBES
                    && best.way.input.is_some()
                    && way.input.is_some()
                    && best.way.input != way.input
            };
            if best.as_deref().is_some_and(is_settled)
                || hangs.iter().filter(|&&call| call == way.call.text).count() >= MOST_HANGS
            {
                continue;
            }
            let is_walled_in = may_need_rim && is_walled_in(survey, &way.encoding);
            if (size == Size::Any && way.shape().size != size) || (may_need_rim && !is_walled_in) {
                continue;
            }
            let shape = Shape { size, is_walled_in, ..way.shape() };
            if made.iter().all(|it| it.shape != shape) {
                made.push(Probes::new(shape));
            }
            let probes = made.iter().find(|it| it.shape == shape).expect("they have been made");
            match try_way(subject, way, probes).await? {
                Found::Fit(fit) if fit.is_firm && fit.reading.has_path() => {
                    return Ok(Found::Fit(fit));
                }
                Found::Fit(fit) => {
                    // Maps that are easier do not make for a better fit, unless it is a firm one.
                    let merit = |it: &Fit| {
                        (it.reading.has_path(), it.is_firm, it.shape == it.way.shape(), it.solved)
                    };
                    best = best.filter(|best| merit(best) >= merit(&fit)).or(Some(fit));
                }
                Found::Misfit(other) => {
                    hangs.extend(other.outcome.endless.as_ref().map(|_| &way.call.text[..]));
                    misfit = Some(other.added_to(misfit));
                }
                Found::Nothing => {}
            }
        }
        if best.as_ref().is_some_and(|best| best.is_firm) {
            break;
        }
    }
    Ok(best.map(Found::Fit).or(misfit.map(Box::new).map(Found::Misfit)).unwrap_or(Found::Nothing))
}

/// A program is given the benefit of each doubt in turn: that it counts on a wall all round, on a
/// square, or on a size that its source spells out.
fn rounds(survey: &Survey, is_square: bool) -> Vec<(Size, bool)> {
    let is_written =
        |side: usize| survey.bounds.contains(&side) || survey.bounds.contains(&(side - 1));
    let fixed: Vec<_> = match &survey.grid {
        Some(grid) => vec![(grid.len(), grid[0].len())],
        None => survey
            .bounds
            .iter()
            .rev()
            .take(2)
            .flat_map(|&it| [(it, it), (it + 1, it + 1)])
            .collect(),
    };
    let fixed = fixed.into_iter().filter(|&(rows, cols)| {
        rows.min(cols) >= 3 && rows * cols <= 2500 && (is_written(rows) || is_written(cols))
    });
    let free = [Size::Any, Size::Square].into_iter().skip(usize::from(is_square));
    let sizes = free.chain(fixed.map(|(rows, cols)| Size::Fixed(rows, cols)));
    sizes.flat_map(|size| [(size, false), (size, true)]).collect()
}

/// Whether the demo's map has a wall all round, but for a way in and a way out.
pub fn is_walled_in(survey: &Survey, encoding: &Encoding) -> bool {
    let Some(grid) = &survey.grid else { return false };
    let (size, wall) = ((grid.len(), grid[0].len()), plain(&encoding.wall));
    let cells = (0..)
        .zip(grid)
        .flat_map(|(row, cells)| (0..).zip(cells).map(move |(col, it)| (Cell::new(row, col), it)));
    size.0.min(size.1) > 3
        && cells.filter(|&(cell, it)| is_rim(cell, size) && plain(it) != wall).count() <= 2
}

async fn try_way(
    subject: &mut Subject<'_, impl Host>,
    way: &Way,
    probes: &Probes,
) -> Result<Found> {
    let &Probes { shape, solvable: ref probes, ref sealed } = probes;
    if probes.len() < PROBES {
        return Ok(Found::Nothing);
    }
    let mut outcomes = subject.run_all(way, &probes[..FIRST_PROBES]).await?;
    let misfit = |outcome: &Outcome, crosses_walls| {
        let (way, puzzle, outcome) = (way.clone(), probes[0].clone(), outcome.clone());
        Ok(Found::Misfit(Box::new(Misfit {
            way,
            puzzle,
            outcome,
            is_unanimous: true,
            crosses_walls,
        })))
    };
    if outcomes.len() < FIRST_PROBES || best_reading(way, probes, &outcomes, 1).is_none() {
        return misfit(&outcomes[0], false);
    }
    outcomes.extend(subject.run_all(way, &probes[FIRST_PROBES..]).await?);
    let Some((reading, solved)) = best_reading(way, probes, &outcomes, FEWEST_SOLVED) else {
        return misfit(&outcomes[0], false);
    };
    let mut stuck = Outcome::default();
    if let Some(sealed) = sealed {
        stuck = subject.run_one(way, sealed, 1).await?;
        if crosses_walls(&reading.answer(&stuck, sealed, &Movement::FREE), sealed) {
            return misfit(&outcomes[0], true);
        }
    } else if probes.iter().zip(&outcomes).any(|(puzzle, outcome)| {
        // It may never have been told of the walls, and no sealed map is there to show that.
        reading.has_path()
            && crosses_walls(&reading.answer(outcome, puzzle, &Movement::FREE), puzzle)
    }) {
        return misfit(&outcomes[0], true);
    }
    let solves = |(puzzle, outcome): &(&Puzzle, &Outcome)| reading.solves(outcome, puzzle);
    let lessons = probes.iter().zip(&outcomes).filter(solves).map(|(puzzle, _)| puzzle);
    let lesson = lessons.max_by_key(|puzzle| puzzle.floor().count()).expect("some were solved");
    let refusal = last_words(&stuck, &reading).filter(|words| {
        outcomes.iter().zip(probes).all(|(it, puzzle)| {
            !reading.solves(it, puzzle) || last_words(it, &reading).as_ref() != Some(words)
        })
    });
    let (way, lesson) = (way.clone(), lesson.clone());
    Ok(Found::Fit(Box::new(Fit {
        way,
        shape,
        reading,
        is_firm: solved == PROBES,
        refusal,
        lesson,
        solved,
    })))
}

/// What it raised on purpose, or else the last line of its text.
pub fn last_words(outcome: &Outcome, reading: &Reading) -> Option<String> {
    match (&outcome.crash, outcome.slots.get(&reading.slot)) {
        (Some(crash), _) => {
            crash.is_deliberate.then(|| crash.summary.replace(char::is_numeric, ""))
        }
        (_, Some(Slot::Text(text))) => Some(text.trim_end().lines().next_back()?.into()),
        _ => None,
    }
}

/// Then what was taken for a wall is merely dear.
fn crosses_walls(answer: &Answer, puzzle: &Puzzle) -> bool {
    match answer {
        Answer::Path(path, _) => {
            let is_wall = |&cell| puzzle.map.id(cell).is_some() && !puzzle.map.is_floor(cell);
            path.iter().any(is_wall)
                && path.windows(2).all(|it| it[0].direction_to(it[1]).is_some())
        }
        Answer::Cost(_) => true,
        Answer::NoPath | Answer::Unread => false,
    }
}

/// The reading that solves the most. A path is worth more than a cost, and what a program returns
/// or prints more than what it leaves lying about.
fn best_reading(
    way: &Way,
    probes: &[Puzzle],
    outcomes: &[Outcome],
    fewest: usize,
) -> Option<(Reading, usize)> {
    let mut readings = Vec::new();
    for (name, slot) in outcomes.iter().flat_map(|outcome| &outcome.slots) {
        for reading in Reading::candidates(name, slot, way.is_swapped) {
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
    }
    // A table of parents leads to any cell, whether or not the program was told to go there.
    readings.retain(|it| way.call.uses("goal") || way.input.is_some() || !it.is_from_parents());
    // What a program prints is its answer if it is a whole one, with an input of its own.
    let is_output = |it: &Reading| way.input.is_some() && it.source() == Source::Printed;
    readings.sort_by_key(|it| if is_output(it) { Source::Written } else { it.source() });
    let score = |reading: Reading| {
        let tried = probes.iter().zip(outcomes);
        let solved = tried.filter(|(puzzle, outcome)| reading.solves(outcome, puzzle)).count();
        // A number is right by chance more often than a path is.
        let fewest = if reading.has_path() { fewest } else { outcomes.len() * 3 / 4 };
        (solved >= fewest).then_some((reading, solved))
    };
    let scored = readings.into_iter().filter_map(score);
    scored.min_by_key(|(reading, solved)| (!reading.has_path(), PROBES - solved))
}

impl Misfit {
    fn added_to(self, first: Option<Self>) -> Self {
        let Some(first) = first else { return self };
        let ending = |it: &Self| {
            (
                it.outcome.crash.as_ref().map(|it| (it.kind.clone(), it.place.clone())),
                it.outcome.endless.clone(),
            )
        };
        Self {
            is_unanimous: first.is_unanimous && ending(&first) == ending(&self),
            crosses_walls: first.crosses_walls || self.crosses_walls,
            ..first
        }
    }
}
