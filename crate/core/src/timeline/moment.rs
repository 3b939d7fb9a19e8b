//! The state of a search after some step, read from the record.

use super::Timeline;
use super::record::{Record, Route};
use super::recorder::{BLOCK, Recorder, Round};
use crate::map::{Cell, CellId};
use crate::rules::{Algorithm, Revisit};
use crate::search::{Arrival, Cost, Entry, NO_CELL, Outcome, Problem, Rank, Side, rank};
use std::collections::BinaryHeap;

/// In a recursive search, a cell is open while it is on the call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Closed,
}

/// What the search knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub cell: Cell,
    pub status: Status,
    pub side: Side,
    pub g: Cost,
    pub parent: Option<Cell>,
    /// The step that queued this route, and why it did.
    pub queued: u32,
    pub arrival: Arrival,
}

/// An entry in the frontier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waiting {
    pub cell: Cell,
    pub side: Side,
    /// As it was when queued. Under `overwrite` the cell may have another by now.
    pub g: Cost,
    pub key: Cost,
    pub parent: Option<Cell>,
    pub queued: u32,
    /// It will be discarded when its turn comes.
    pub stale: bool,
}

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub(super) timeline: &'a Timeline,
    pub(super) recorder: &'a Recorder,
    step: u32,
    /// The last step whose events show. At the end, that includes what follows the last expansion.
    pub(super) horizon: u32,
    round: Option<Round>,
    /// The round's first step. What was queued earlier is forgotten.
    first_step: u32,
    pub(super) revisit: Revisit,
}

impl<'a> Moment<'a> {
    pub(super) fn new(timeline: &'a Timeline, step: u32) -> Self {
        let recorder = &timeline.recorder;
        let is_end = timeline.outcome().is_some() && step == timeline.steps();
        let rounds_begun = recorder.rounds.partition_point(|round| round.first_step <= step);
        let round = rounds_begun.checked_sub(1).map(|index| recorder.rounds[index]);
        Self {
            timeline,
            recorder,
            step,
            horizon: step + u32::from(is_end),
            round,
            first_step: round.map_or(0, |round| round.first_step),
            revisit: timeline.problem().rules().revisit_in_force(),
        }
    }

    pub fn timeline(&self) -> &'a Timeline {
        self.timeline
    }

    pub fn problem(&self) -> &'a Problem {
        self.timeline.problem()
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    /// The result, if this is the last step.
    pub fn outcome(&self) -> Option<&'a Outcome> {
        self.timeline.outcome().filter(|_| self.horizon > self.step)
    }

    /// The round of iterative deepening that this step belongs to.
    pub fn round(&self) -> Option<Round> {
        self.round
    }

    /// The cell that this step expanded.
    pub fn current(&self) -> Option<Visit> {
        let taken = &self.recorder.records[self.recorder.taken_at(self.step)?];
        self.visit_from(taken.side(), self.timeline.expanded(self.step)?)
    }

    /// Just enough of [`Self::visit`] to color a cell, fast enough for a whole screen of them.
    #[inline(always)]
    pub fn status(&self, id: CellId) -> Option<(Status, Side)> {
        let (mut found, mut next) = (None, *self.recorder.latest.get(id as usize)?);
        while let Some(record) = self.recorder.records.get(next) {
            next = record.previous();
            if record.queued() > self.horizon {
                continue;
            } else if record.queued() < self.first_step {
                break;
            }
            let is_closed = self.was_taken(record);
            let status = if is_closed { Status::Closed } else { Status::Open };
            match record.side() {
                Side::Goal => found = found.or(Some((status, Side::Goal))),
                Side::Start if is_closed || !self.keeps_old_entries() => {
                    return Some((status, Side::Start));
                }
                Side::Start => found = Some((status, Side::Start)),
            }
        }
        found
    }

    /// What the search knows of a cell; from the start's side, if both sides know it.
    pub fn visit(&self, cell: Cell) -> Option<Visit> {
        self.visit_from(Side::Start, cell).or_else(|| self.visit_from(Side::Goal, cell))
    }

    pub fn visit_from(&self, side: Side, cell: Cell) -> Option<Visit> {
        let (serial, status) = self.find(side, self.problem().map().id(cell)?)?;
        let record = &self.recorder.records[serial];
        let (parent, queued, arrival) = (self.parent(serial), record.queued(), record.arrival());
        Some(Visit { cell, status, side, g: self.route_of(serial).g, parent, queued, arrival })
    }

    /// `visit`'s cell, then its parent, and so on back to where its side began.
    pub fn route(&self, visit: Visit) -> impl Iterator<Item = Visit> + use<'a> {
        let moment = *self;
        std::iter::successors(Some(visit), move |visit| {
            moment.visit_from(visit.side, visit.parent?)
        })
    }

    /// How many entries the frontier has, and those in `window`, in the order they will be taken.
    /// A call stack is listed from its top.
    pub fn frontier(&self, window: std::ops::Range<usize>) -> (usize, Vec<Waiting>) {
        let Recorder { records, blocks, expansions, .. } = self.recorder;
        let queued = records.partition_point(|record| record.queued() <= self.horizon);
        let taken = if self.recorder.is_recursive { 0 } else { expansions.len().min(self.horizon) };
        let count = (queued - taken - self.dropped_before(self.horizon + 1)) as usize;
        let window = window.start..window.end.min(count);
        if window.is_empty() {
            return (count, Vec::new());
        }

        let algorithm = self.problem().rules().algorithm;
        let is_stack = algorithm == Algorithm::Dfs || self.recorder.is_recursive;
        // Only the first `window.end` are kept, since a frontier may have millions.
        let (mut first, mut seen) = (BinaryHeap::new(), 0);
        let enough = if algorithm.has_priority_queue() { count } else { window.end };
        let mut unread = 0..queued;
        while seen < enough
            && let Some(serial) = if is_stack { unread.next_back() } else { unread.next() }
        {
            let block = blocks[(serial / BLOCK) as usize];
            if block.waiting == 0 && block.last_removed <= self.horizon {
                let start = serial / BLOCK * BLOCK;
                if is_stack { unread.end = start } else { unread.start = start + BLOCK }
            } else if records[serial].removed() > self.horizon {
                seen += 1;
                let turn = (self.turn(serial), serial);
                if first.len() < window.end {
                    first.push(turn);
                } else if let Some(mut last) = first.peek_mut().filter(|last| turn < **last) {
                    *last = turn;
                }
            }
        }
        let last_first = std::iter::from_fn(|| first.pop()).take(window.len());
        let mut shown: Vec<_> = last_first.map(|(_, serial)| self.waiting(serial)).collect();
        shown.reverse();
        (count, shown)
    }

    pub(super) fn waiting(&self, serial: u32) -> Waiting {
        let (record, Route { cell: id, g }) =
            (&self.recorder.records[serial], self.route_of(serial));
        let (cell, side) = (self.problem().map().cell(id), record.side());
        // A call is never stale, and asking would go through every later round's records.
        let stale = !self.recorder.is_recursive
            && self.find(side, id).is_none_or(|(live, status)| {
                status == Status::Closed || (live != serial && !self.keeps_old_entries())
            });
        let key = self.problem().key(cell, g);
        Waiting { cell, side, g, key, parent: self.parent(serial), queued: record.queued(), stale }
    }

    /// The cell and g with which an entry was queued.
    pub(super) fn route_of(&self, serial: u32) -> Route {
        let (recorder, problem) = (self.recorder, self.problem());
        let routes =
            if recorder.is_recursive { &recorder.expansions } else { &recorder.spelled_out };
        if let Some(&route) = routes.get(serial) {
            return route;
        }
        let record = &recorder.records[serial];
        let (from, direction) = (recorder.expansions[record.queued() - 1], record.direction());
        let (down, right) = direction.delta();
        let cell = from.cell.wrapping_add_signed(down * problem.map().cols() as i32 + right);
        // The goal's side walks its moves backward.
        let entered = if record.side() == Side::Start { cell } else { from.cell };
        Route { cell, g: from.g + problem.entry_cost(entered, direction) }
    }

    pub(super) fn parent(&self, serial: u32) -> Option<Cell> {
        let record = &self.recorder.records[serial];
        if !self.recorder.is_recursive {
            return self.timeline.expanded(record.queued());
        }
        let cell = self.problem().map().cell(self.route_of(serial).cell);
        (cell != self.problem().start()).then(|| cell.toward(record.direction().opposite()))
    }

    /// How many entries were discarded, or calls returned from, before `step`.
    pub(super) fn dropped_before(&self, step: u32) -> u32 {
        let Recorder { dropped, records, .. } = self.recorder;
        dropped.partition_point(|&serial| records[serial].removed() < step)
    }

    /// An entry's place in the frontier: the lowest is taken first.
    fn turn(&self, serial: u32) -> Rank {
        let (problem, rules) = (self.problem(), self.problem().rules());
        if !rules.algorithm.has_priority_queue() {
            let place = if rules.algorithm == Algorithm::Bfs { serial } else { !serial };
            return (Cost::ZERO, 0, place.into());
        }
        let Route { cell, g } = self.route_of(serial);
        let key = problem.key(problem.map().cell(cell), g);
        // Of two sides with equal keys, the start's goes first.
        let key = Cost(key.0 << 1 | self.recorder.records[serial].side() as u64);
        rank(&Entry { serial, cell, parent: NO_CELL, g }, key, rules.ties)
    }

    #[inline(always)]
    fn keeps_old_entries(&self) -> bool {
        matches!(self.revisit, Revisit::Overwrite | Revisit::Duplicate)
    }

    #[inline(always)]
    fn was_taken(&self, record: &Record) -> bool {
        record.removed() <= self.horizon && !record.was_discarded()
    }

    /// The record that holds a cell's route, and the cell's status.
    fn find(&self, side: Side, id: CellId) -> Option<(u32, Status)> {
        let mut known = (self.recorder.records_of(id))
            .skip_while(|(_, record)| record.queued() > self.horizon)
            .take_while(|(_, record)| record.queued() >= self.first_step)
            .filter(|(_, record)| record.side() == side);
        let was_taken = |record: &Record| self.was_taken(record);
        let status = |closed| if closed { Status::Closed } else { Status::Open };

        let (newest, record) = known.next()?;
        Some(match self.revisit {
            Revisit::Overwrite => {
                (newest, status(was_taken(record) || known.any(|(_, older)| was_taken(older))))
            }
            Revisit::Duplicate => {
                // The route that was taken, or else the one that will be.
                let turn =
                    |&(serial, record): &(u32, &Record)| (!was_taken(record), self.turn(serial));
                let (serial, record) = known.chain([(newest, record)]).min_by_key(turn)?;
                (serial, status(was_taken(record)))
            }
            _ => (newest, status(was_taken(record))),
        })
    }
}
