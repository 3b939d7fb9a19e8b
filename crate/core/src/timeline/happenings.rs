//! What happened within one step, and what happened to one cell, read back from the record.

use super::record::{NEVER, Route};
use super::{Moment, Round, Status, Timeline, Visit, Waiting};
use crate::map::{Cell, Direction};
use crate::rules::Algorithm;
use crate::search::{Arrival, Cost, Obstacle, Side, Skip, skip_reason};

/// One line's worth of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Round(Round),
    Discarded(Waiting),
    /// `key` is that of the entry taken, which under `overwrite` may be older than `visit`'s g.
    Expanded {
        visit: Visit,
        key: Cost,
    },
    Blocked {
        from: Cell,
        direction: Direction,
        obstacle: Obstacle,
    },
    /// The neighbor in `direction`, or under jump point search the jump point that lies that way.
    Skipped {
        from: Cell,
        direction: Direction,
        reason: Skip,
    },
    /// `from` is `None` when a recursive search enters the start.
    Queued {
        from: Option<Cell>,
        direction: Direction,
        cell: Cell,
        g: Cost,
        reason: Arrival,
    },
    Backtracked {
        cell: Cell,
    },
}

/// Something that a step did to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    Queued { g: Cost, parent: Option<Cell>, reason: Arrival, side: Side },
    Expanded,
    Discarded,
    Backtracked,
}

impl Moment<'_> {
    /// Everything that this step did, in order. The last step includes what follows its expansion.
    /// One step may backtrack a million times, so this stops soon after `most`.
    pub fn happenings(&self, most: usize) -> Vec<Happening> {
        let mut list = Vec::new();
        for step in self.step().max(1)..=self.horizon {
            if self.recorder.is_recursive {
                self.recursive_step(step, most, &mut list);
            } else {
                self.frontier_step(step, most, &mut list);
            }
        }
        list
    }

    /// How many entries this step discarded, or calls it returned from.
    pub fn dropped_count(&self) -> usize {
        (self.step().max(1)..=self.horizon).map(|step| self.dropped(step).len()).sum()
    }

    fn frontier_step(&self, step: u32, most: usize, list: &mut Vec<Happening>) {
        let dropped = self.dropped(step).take(most);
        list.extend(
            dropped.map(|index| Happening::Discarded(self.waiting(self.recorder.dropped[index]))),
        );
        let Some(from) = self.expansion(step, list) else { return };

        let (problem, records) = (self.problem(), &self.recorder.records);
        let first = records.partition_point(|record| record.queued() < step);
        let queued = (first..records.len()).take_while(|&serial| records[serial].queued() == step);
        let is_last = self.outcome().is_some_and(|outcome| outcome.found())
            && problem.rules().algorithm != Algorithm::Bidirectional;
        if is_last && from == problem.goal() {
            return;
        }
        for direction in self.directions() {
            match queued.clone().find(|&serial| records[serial].direction() == direction) {
                Some(serial) => {
                    list.push(self.queued(serial));
                    if is_last && problem.goal_id() == Some(self.route_of(serial).cell) {
                        return;
                    }
                }
                None => list.extend(self.turned_down(step, from, direction)),
            }
        }
    }

    /// Follows the calls from the cell entered last, back up the stack, to the cell entered next.
    fn recursive_step(&self, step: u32, most: usize, list: &mut Vec<Happening>) {
        let records = &self.recorder.records;
        let entered = Some(step - 1).filter(|&serial| serial < records.len());
        let mut dropped = self.dropped(step);
        // Each step of a recursive search makes one record, so the serials follow the steps.
        let (mut caller, mut resume_after) = (step.checked_sub(2), None);
        while let Some(call) =
            caller.filter(|_| entered.is_some() || !self.dropped(step).is_empty())
        {
            let record = &records[call];
            let from = self.problem().map().cell(self.route_of(call).cell);
            let returns = dropped.next().is_some();
            let next = entered.filter(|_| !returns).map(|serial| records[serial].direction());
            let untried =
                self.directions().skip_while(|&way| resume_after.is_some_and(|last| last != way));
            for direction in untried
                .skip(usize::from(resume_after.is_some()))
                .take_while(|&way| Some(way) != next)
            {
                list.extend(self.turned_down(record.queued(), from, direction));
            }
            if !returns {
                break;
            }
            list.push(Happening::Backtracked { cell: from });
            if list.len() > most {
                break;
            }
            let parent = self.parent(call).and_then(|cell| self.problem().map().id(cell));
            caller = parent.and_then(|id| {
                self.recorder.records_of(id).map(|(serial, _)| serial).find(|&serial| serial < call)
            });
            resume_after = Some(record.direction());
        }
        list.extend(self.round().filter(|round| round.first_step == step).map(Happening::Round));
        list.extend(entered.map(|serial| self.queued(serial)));
        self.expansion(step, list);
    }

    /// Adds the expansion, unless `step` stands for what follows the last one.
    fn expansion(&self, step: u32, list: &mut Vec<Happening>) -> Option<Cell> {
        let visit = self.current().filter(|_| step == self.step())?;
        let key = self.waiting(self.recorder.taken_at(step)?).key;
        list.push(Happening::Expanded { visit, key });
        Some(visit.cell)
    }

    fn queued(&self, serial: u32) -> Happening {
        let record = &self.recorder.records[serial];
        let Route { cell, g } = self.route_of(serial);
        let (from, cell) = (self.parent(serial), self.problem().map().cell(cell));
        Happening::Queued { from, direction: record.direction(), cell, g, reason: record.arrival() }
    }

    /// Why the cell that `step` expanded queued nothing in `direction`. Jump point search passes
    /// over most directions without a word.
    fn turned_down(&self, step: u32, from: Cell, direction: Direction) -> Option<Happening> {
        if let Some(obstacle) = self.problem().obstacle(from, direction) {
            return Some(Happening::Blocked { from, direction, obstacle });
        }
        let reason = if self.recorder.is_recursive || self.recorder.is_jumping {
            self.recorder.skip(step, direction)?
        } else {
            let neighbor = self.problem().map().id(from.toward(direction))?;
            skip_reason(self.revisit, self.status(neighbor)?.0 == Status::Closed)
        };
        Some(Happening::Skipped { from, direction, reason })
    }

    fn directions(&self) -> impl Iterator<Item = Direction> + use<> {
        self.problem().rules().order.directions(self.problem().rules().moves)
    }

    /// The places in the log of what `step` discarded or backtracked from.
    fn dropped(&self, step: u32) -> std::ops::Range<u32> {
        self.dropped_before(step)..self.dropped_before(step + 1)
    }
}

impl Timeline {
    /// What the recorded steps did to a cell, in order, with the step of each.
    pub fn history(&self, cell: Cell) -> Vec<(u32, Milestone)> {
        let Some(id) = self.problem().map().id(cell) else { return Vec::new() };
        let end = self.at(self.steps());
        let mut history = Vec::new();
        for (serial, record) in self.recorder.records_of(id) {
            let (g, reason, side) = (end.route_of(serial).g, record.arrival(), record.side());
            let removal = match record.was_discarded() {
                true => Milestone::Discarded,
                false if self.recorder.is_recursive => Milestone::Backtracked,
                false => Milestone::Expanded,
            };
            let arrival = Milestone::Queued { g, parent: end.parent(serial), reason, side };
            for (step, milestone) in [(record.removed(), removal), (record.queued(), arrival)] {
                if step != NEVER && step <= end.horizon {
                    // Records come latest first, so the place is nearly always the end.
                    let later = history.iter().rposition(|&(other, _)| other >= step);
                    history.insert(later.map_or(0, |index| index + 1), (step, milestone));
                }
            }
        }
        history.iter().rev().map(|&(step, milestone)| (step.min(self.steps()), milestone)).collect()
    }
}
