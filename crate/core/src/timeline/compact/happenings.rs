//! What happened within one step, and what happened to one cell, read back from the record.

use super::record::{NEVER, Route};
use super::{Reader, Recording};
use crate::map::{CellId, Direction};
use crate::search::{Side, skip_reason};
use crate::timeline::state::{Happening, Milestone, Status};

impl Reader<'_> {
    pub fn happenings(&self, most: usize) -> Vec<Happening> {
        let mut list = Vec::new();
        for step in self.step.max(1)..=self.horizon {
            if self.recorder.is_recursive {
                self.recursive_step(step, most, &mut list);
            } else {
                self.frontier_step(step, most, &mut list);
            }
        }
        list
    }

    pub fn dropped_count(&self) -> usize {
        (self.step.max(1)..=self.horizon).map(|step| self.dropped(step).len()).sum()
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
            && !problem.rules().traits().has_two_sides;
        if is_last && problem.goal_id() == Some(from.0.cell) {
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
            let from = self.route_of(call);
            let returns = dropped.next().is_some();
            let next = entered.filter(|_| !returns).map(|serial| records[serial].direction());
            let untried =
                self.directions().skip_while(|&way| resume_after.is_some_and(|last| last != way));
            for direction in untried
                .skip(usize::from(resume_after.is_some()))
                .take_while(|&way| Some(way) != next)
            {
                list.extend(self.turned_down(record.queued(), (from, Side::Start), direction));
            }
            if !returns {
                break;
            }
            list.push(Happening::Backtracked { cell: self.problem().map().cell(from.cell) });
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
    fn expansion(&self, step: u32, list: &mut Vec<Happening>) -> Option<(Route, Side)> {
        let visit = self.current().filter(|_| step == self.step)?;
        let key = self.waiting(self.recorder.taken_at(step)?).numbers.key;
        list.push(Happening::Expanded { visit, key });
        Some((self.recorder.expansions[step - 1], visit.side))
    }

    fn queued(&self, serial: u32) -> Happening {
        Happening::Queued(self.visit_by(serial, Status::Open))
    }

    /// Why the cell that `step` expanded queued nothing in `direction`. Jump point search passes
    /// over most directions without a word.
    fn turned_down(
        &self,
        step: u32,
        (route, side): (Route, Side),
        direction: Direction,
    ) -> Option<Happening> {
        let (problem, from) = (self.problem(), self.problem().map().cell(route.cell));
        if let Some(obstacle) = problem.obstacle(from, direction) {
            return Some(Happening::Blocked { from, direction, obstacle });
        }
        let neighbor = problem.map().id(from.toward(direction))?;
        let reason = if self.recorder.is_recursive || self.recorder.is_jumping {
            self.recorder.skip(step, direction)?
        } else {
            skip_reason(self.revisit, self.status(neighbor)?.0 == Status::Closed)
        };
        let entered = if side == Side::Start { neighbor } else { route.cell };
        let offered = problem.numbers(neighbor, route.g + problem.entry_cost(entered, direction));
        Some(Happening::Skipped { from, direction, offered, reason })
    }

    fn directions(&self) -> impl Iterator<Item = Direction> + use<> {
        self.problem().rules().order.directions(self.problem().rules().moves)
    }

    /// The places in the log of what `step` discarded or backtracked from.
    fn dropped(&self, step: u32) -> std::ops::Range<u32> {
        self.dropped_before(step)..self.dropped_before(step + 1)
    }
}

impl Recording {
    pub fn history(&self, id: CellId) -> Vec<(u32, Milestone)> {
        let end = Reader::new(self, self.steps());
        let mut history = Vec::new();
        for (serial, record) in self.recorder.records_of(id) {
            let removal = match record.was_discarded() {
                true => Milestone::Discarded,
                false if self.recorder.is_recursive => Milestone::Backtracked,
                false => Milestone::Expanded,
            };
            let arrival = Milestone::Queued(end.visit_by(serial, Status::Open));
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
