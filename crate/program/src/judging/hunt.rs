//! Looks for a map on which a program fails, and makes it as small as it will go.

use super::judge::{Fault, Judge, Judgment};
use crate::calling::subject::{Result, Subject};
use crate::calling::way::budget;
use crate::host::Host;
use crate::maps::puzzle::{DEAREST, Puzzle};
use crate::maps::shape::Blueprint;
use crate::maps::shrink::{shaken, simpler};
use crate::report::Failure;
use gridstep_core::map::Random;
use gridstep_core::rules::Costs;
use gridstep_core::text::count;

pub const MOST_MAPS: usize = 2000;
/// The largest of the user's own maps that is tried, in cells.
pub const LARGEST: usize = 10_000;
const MOST_TICKS: u64 = 5_000_000;
const MOST_SECONDS: f64 = 15.0;
const BATCH: usize = 100;
/// A larger witness is worth another try from another failing map.
const SMALL_ENOUGH: usize = 25;
const MOST_TRIES: usize = 4;
/// A search that is merely slow ends within this many times the budget of a map that is one cell
/// simpler.
const PATIENCE: u64 = 50;

#[derive(Default)]
pub struct Tally {
    pub maps: usize,
    /// Those on which its answer could not be judged.
    pub open: usize,
    /// The cells of floor from which it is too slow to be waited for.
    pub slow_from: Option<usize>,
    /// Whether it was dearer on a map whose costs it may mean in another way.
    pub has_doubt_on_costs: bool,
    pub longest_side: usize,
}

pub struct Hunt<'a, 'b, H> {
    pub subject: &'a mut Subject<'b, H>,
    pub judge: &'a Judge<'b>,
    pub tally: Tally,
}

impl<H: Host> Hunt<'_, '_, H> {
    /// `share` is its part of the budget, where a file has several searches.
    pub async fn run(&mut self, share: f64) -> Result<Option<Fault>> {
        let shape = self.judge.fit.shape;
        let mut random = Random::new(self.subject.settings.seed);
        let (ticks, since) = (self.subject.ticks, self.subject.host.now());
        let mut queue =
            [self.own_maps(), shape.edge_cases(), shape.traps(self.has_costs())].concat();
        let (mut smallest, mut tries, mut made): (Option<Fault>, _, _) = (None, 0, 0);
        loop {
            let is_spent = made as f64 >= MOST_MAPS as f64 * share
                || (self.subject.ticks - ticks) as f64 > MOST_TICKS as f64 * share
                || self.subject.host.now() - since > MOST_SECONDS * share;
            if queue.is_empty() && !is_spent {
                let batch = if self.subject.is_command() { 5 } else { BATCH };
                queue = self.random_maps(&mut random, made, batch);
                made += batch;
                continue;
            }
            if queue.is_empty()
                || (is_spent && made > 0 && self.subject.host.now() - since > MOST_SECONDS)
            {
                break;
            }
            let wanted = smallest.as_ref().map(|it| it.failure);
            if let Some(fault) = self.try_next(&mut queue, wanted).await? {
                tries += 1;
                let cells = |it: &Fault| it.puzzle.map.cell_count();
                smallest = smallest.filter(|it| cells(it) <= cells(&fault)).or(Some(fault));
                let is_final = tries == MOST_TRIES
                    || self.subject.host.now() - since > MOST_SECONDS / 3.0
                    || self.subject.is_command()
                    || self.subject.losses > 0;
                if is_final || smallest.as_ref().is_some_and(|it| cells(it) <= SMALL_ENOUGH) {
                    break;
                }
            }
        }
        let mut last = shape.standing_still();
        while smallest.is_none() && !last.is_empty() {
            smallest = self.try_next(&mut last, None).await?;
        }
        Ok(smallest)
    }

    /// The user's maps, as far as the program can take them.
    pub fn own_maps(&self) -> Vec<Puzzle> {
        let has_costs = self.has_costs();
        let puzzles = self
            .subject
            .settings
            .maps
            .iter()
            .filter(|map| map.cell_count() <= LARGEST)
            .filter_map(Puzzle::of);
        // A cost below 1 would make the usual heuristics overestimate, and 0 is often a wall.
        let puzzles = puzzles.map(|it| {
            if has_costs && it.map.cost_range().min >= 1.0 { it } else { it.flattened() }
        });
        puzzles.filter(|it| self.judge.fit.shape.fits(it)).collect()
    }

    fn has_costs(&self) -> bool {
        self.judge.standard.movement.costs == Costs::Cell
    }

    /// Small maps come first, and then ones with room for a subtle fault.
    fn random_maps(&self, random: &mut Random, made: usize, count: usize) -> Vec<Puzzle> {
        let has_costs = self.has_costs() && !self.tally.has_doubt_on_costs;
        let is_hurried = self.subject.is_command();
        let blueprint = |at: usize, random: &mut Random| {
            let (least, spread) = match at % 4 {
                _ if at < if is_hurried { 10 } else { 50 } => (3, 3),
                _ if at % 32 == 31 => (14, 7),
                0 if !is_hurried => (3, 5),
                1 if !is_hurried => (6, 4),
                _ => (9, 5),
            };
            let dearest = if has_costs { [1, 2, 3, DEAREST][random.below(4)] } else { 1 };
            let walls = if dearest == 1 { 15 } else { 0 } + random.below(20);
            Blueprint {
                size: (least + random.below(spread), least + random.below(spread)),
                walls,
                dearest,
            }
        };
        let puzzles = (made..made + count).filter_map(|at| {
            let blueprint = blueprint(at, random);
            (0..10).find_map(|_| self.judge.fit.shape.random(random, blueprint))
        });
        puzzles
            .filter(|it| self.tally.slow_from.is_none_or(|slow| it.floor().count() < slow))
            .collect()
    }

    /// Takes some maps off the queue, up to one that shows a fault.
    async fn try_next(
        &mut self,
        queue: &mut Vec<Puzzle>,
        wanted: Option<Failure>,
    ) -> Result<Option<Fault>> {
        let outcomes =
            self.subject.run(&self.judge.fit.way, queue, Some(&self.judge.slots()), 1).await?;
        let tried: Vec<Puzzle> = queue.drain(..outcomes.len()).collect();
        for (puzzle, outcome) in tried.iter().zip(&outcomes) {
            self.tally.maps += 1;
            match self.judge.judge(puzzle, outcome) {
                Judgment::Right => {
                    self.tally.longest_side =
                        self.tally.longest_side.max(puzzle.map.rows().max(puzzle.map.cols()))
                }
                Judgment::Wrong(fault) if wanted.is_none_or(|it| it == fault.failure) => {
                    match self.establish(*fault).await? {
                        Some(fault) => return Ok(Some(fault)),
                        None => self.tally.maps -= 1,
                    }
                }
                Judgment::Wrong(_) | Judgment::Open => self.tally.open += 1,
            }
        }
        self.subject.host.tell(&format!("Tried {}…", count(self.tally.maps, "map")));
        Ok(None)
    }

    /// Shrinks a fault, and gives the program the benefit of any doubt that is left.
    pub async fn establish(&mut self, fault: Fault) -> Result<Option<Fault>> {
        let floor = fault.puzzle.floor().count();
        let is_on_costs = matches!(fault.failure, Failure::Dearer | Failure::WrongCost)
            && fault.puzzle.has_costs();
        if is_on_costs && self.judge.standard.has_other_costs {
            self.tally.has_doubt_on_costs = true;
            return Ok(None);
        }
        if fault.failure == Failure::Endless
            && self.tally.slow_from.is_some_and(|slow| floor >= slow)
        {
            return Ok(None);
        }
        self.subject.host.tell("It fails on one. Making that map smaller…");
        let fault = self.shrink(fault).await?;
        if fault.failure != Failure::Endless {
            return Ok(Some(fault));
        }
        let (puzzle, floor) = (&fault.puzzle, fault.puzzle.floor().count());
        let outcome = self.subject.run_one(&self.judge.fit.way, puzzle, PATIENCE).await?;
        let is_proven = floor <= 12
            || (floor <= 60 && (outcome.is_lost || outcome.ticks > budget(puzzle) * PATIENCE / 2));
        match self.judge.judge(puzzle, &outcome) {
            // A run that goes on and on may use up its host, and the first run knows the line.
            Judgment::Wrong(_) if outcome.is_lost && is_proven => Ok(Some(fault)),
            Judgment::Wrong(fault) if fault.failure != Failure::Endless || is_proven => {
                Ok(Some(*fault))
            }
            _ => {
                self.tally.slow_from = Some(floor);
                Ok(None)
            }
        }
    }

    async fn shrink(&mut self, mut fault: Fault) -> Result<Fault> {
        let (shape, since, losses) =
            (self.judge.fit.shape, self.subject.host.now(), self.subject.losses);
        let (is_endless, mut random) = (fault.failure == Failure::Endless, Random::new(3));
        'smaller: loop {
            let mut candidates = simpler(&fault.puzzle, &shape, is_endless);
            if !is_endless && fault.puzzle.map.cell_count() > 12 && !self.subject.is_command() {
                candidates.extend(shaken(&fault.puzzle, &shape, &mut random, 200));
            }
            let mut rest = &candidates[..];
            while !rest.is_empty() {
                if self.subject.host.now() - since > MOST_SECONDS || self.subject.losses > losses {
                    return Ok(fault);
                }
                let batch = &rest[..rest.len().min(16)];
                let outcomes = self
                    .subject
                    .run(&self.judge.fit.way, batch, Some(&self.judge.slots()), 1)
                    .await?;
                rest = &rest[outcomes.len()..];
                for (puzzle, outcome) in batch.iter().zip(&outcomes) {
                    if let Judgment::Wrong(next) = self.judge.judge(puzzle, outcome)
                        && is_same_kind(&fault, &next)
                    {
                        fault = *next;
                        continue 'smaller;
                    }
                }
            }
            return Ok(fault);
        }
    }
}

/// Or shrinking would drift to some other fault, perhaps one of tiny maps alone.
fn is_same_kind(a: &Fault, b: &Fault) -> bool {
    let place = |it: &Fault| it.outcome.crash.as_ref().map(|crash| crash.place.clone());
    a.failure == b.failure && place(a) == place(b)
}
