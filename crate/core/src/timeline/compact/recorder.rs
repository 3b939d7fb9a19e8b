//! The observer that writes a search down: one record for each route that was queued, with the
//! steps at which it came and went. The state at any step can be read from those.

use super::log::Log;
use super::record::{NEVER, Origin, Record, Route};
use crate::error::{Error, Result};
use crate::memory;
use crate::search::{Arrival, Event, NO_NODE, Observer, Problem};
use crate::space::{NodeId, Way};
use crate::timeline::sizes::Sizes;
use crate::timeline::state::Round;

/// Records for each item of `blocks`.
pub const BLOCK: u32 = 256;

pub struct Recorder {
    pub records: Log<Record>,
    /// What each step expanded. Step n is at index n − 1.
    pub expansions: Log<Route>,
    /// By serial, the routes that are not one move on from an expansion: the ends, all jumps, and
    /// all of a plain search's.
    pub spelled_out: Log<Route>,
    /// Of a plain search: each route's origin, by serial, and the serial that each step took.
    pub origins: Log<Origin>,
    taken: Log<u32>,
    /// Each node's latest record. Empty, or too short, until `prepare` is done.
    pub latest: Vec<u32>,
    /// These let a listing of the frontier pass over most of a long search.
    pub blocks: Vec<Block>,
    /// The records that were discarded or backtracked from, in order.
    pub dropped: Log<u32>,
    /// By step, a bit for each direction whose jump found no cheaper route. Any other search skips
    /// every legal move that it does not queue.
    skips: Log<u8>,
    pub rounds: Vec<Round>,
    pub sizes: Sizes,
    pub is_recursive: bool,
    pub is_jumping: bool,
    /// Whether the search is a plain one.
    pub is_in_full: bool,
    /// The call stack of a plain search that is recursive.
    calls: Log<u32>,
    /// Whether all has been written down. Only running out of memory ends that.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Block {
    /// How many of its records are in the frontier, or yet to be queued.
    pub waiting: u32,
    pub last_removed: u32,
}

impl Recorder {
    pub fn new(problem: &Problem) -> Self {
        let traits = problem.rules().traits();
        Self {
            records: Log::default(),
            expansions: Log::default(),
            spelled_out: Log::default(),
            origins: Log::default(),
            taken: Log::default(),
            latest: Vec::new(),
            blocks: Vec::new(),
            dropped: Log::default(),
            skips: Log::default(),
            rounds: Vec::new(),
            sizes: Sizes::default(),
            is_recursive: traits.is_recursive(),
            is_jumping: traits.jumps,
            is_in_full: problem.plain_grid().is_none(),
            calls: Log::default(),
            is_whole: true,
        }
    }

    /// Does a slice of the work of setting up for `cells` cells, and says whether that was all.
    pub fn prepare(&mut self, cells: usize) -> Result<bool> {
        memory::fill_slice(&mut self.latest, NEVER, cells)
    }

    /// Whether the jump point that `step` expanded jumped this way in vain.
    pub fn has_skipped(&self, step: u32, way: Way) -> bool {
        self.skips.get(step - 1).is_some_and(|skips| skips >> way.0 & 1 == 1)
    }

    /// A node's records and their serials, the latest first.
    #[inline(always)]
    pub fn records_of(&self, id: NodeId) -> impl Iterator<Item = (u32, &Record)> {
        let mut next = self.latest.get(id as usize).copied().unwrap_or(NEVER);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let record = self.records.get(next)?;
                Some((std::mem::replace(&mut next, record.previous()), record))
            },
        )
    }

    /// The record that `step` took.
    pub fn taken_at(&self, step: u32) -> Option<u32> {
        let index = step.checked_sub(1)?;
        if self.is_recursive {
            return Some(index);
        }
        if self.is_in_full {
            return self.taken.get(index).copied();
        }
        let mut records = self.records_of(self.expansions[index].node);
        Some(records.find(|(_, record)| record.removed() == step && !record.was_discarded())?.0)
    }

    /// Observes a plain search.
    pub fn write_in_full(&mut self, event: Event) {
        self.is_whole = self.is_whole && self.spell_out(event).is_some();
        self.observe(event);
    }

    fn spell_out(&mut self, event: Event) -> Option<()> {
        match event {
            Event::Queued { entry, way, .. } => {
                memory::slot(&mut self.latest, entry.node as usize, NEVER).ok()?;
                let log = if self.is_recursive { &self.calls } else { &self.taken };
                let parent = log.last().copied().filter(|_| entry.parent != NO_NODE);
                self.origins.push(Origin { parent: parent.unwrap_or(NEVER), way })?;
                if !self.is_recursive && self.expansions.len() > 0 {
                    self.spelled_out.push(entry.into())?;
                }
            }
            Event::Expanded { entry, .. } => {
                let log = if self.is_recursive { &mut self.calls } else { &mut self.taken };
                log.push(entry.serial)?;
            }
            Event::Backtracked { .. } => self.calls.pop(),
            Event::Round { .. } | Event::Skipped { .. } | Event::Discarded { .. } => {}
        }
        Some(())
    }

    #[inline(always)]
    fn write(&mut self, event: Event) -> Option<()> {
        let (done, coming) = (self.expansions.len(), self.expansions.len() + 1);
        match event {
            Event::Queued { entry, reason, way, side } => {
                if entry.serial % BLOCK == 0 {
                    self.add_block().ok()?;
                }
                let queued = done + u32::from(self.is_recursive);
                let latest = &mut self.latest[entry.node as usize];
                self.records.push(Record::new(queued, *latest, reason, way, side))?;
                *latest = entry.serial;
                if self.is_recursive | self.is_jumping | (done == 0) {
                    // A call's route is written on entry: a goal tested early is never expanded.
                    let log = if self.is_recursive {
                        &mut self.expansions
                    } else {
                        &mut self.spelled_out
                    };
                    log.push(entry.into())?;
                }
                self.sizes.grow((reason == Arrival::Opened) | (reason == Arrival::Reopened));
            }
            Event::Expanded { .. } if self.is_recursive => self.sizes.sample(self.expansions.len()),
            Event::Expanded { entry, .. } => {
                self.expansions.push(entry.into())?;
                self.remove(entry.serial, coming, false);
                self.sizes.sample(done);
                self.sizes.shrink();
                if self.is_jumping {
                    self.skips.push(0)?;
                }
            }
            Event::Discarded { serial, .. } => {
                self.dropped.push(serial)?;
                self.remove(serial, coming, true);
            }
            Event::Skipped { .. } if !self.needs_every_skip() => {}
            Event::Skipped { way, .. } => self.skips[done - 1] |= 1 << way.0,
            Event::Backtracked { serial, .. } => {
                self.dropped.push(serial)?;
                self.remove(serial, coming, false);
                self.sizes.shrink();
            }
            Event::Round { bound } => {
                let round = Round { number: self.rounds.len() + 1, first_step: coming, bound };
                memory::push(&mut self.rounds, round).ok()?;
            }
        }
        Some(())
    }

    #[cold]
    fn add_block(&mut self) -> Result<()> {
        if self.records.len() + BLOCK >= NEVER {
            return Err(Error::OutOfMemory);
        }
        memory::push(&mut self.blocks, Block { waiting: BLOCK, last_removed: 0 })
    }

    #[inline(always)]
    fn remove(&mut self, serial: u32, step: u32, is_discarded: bool) {
        self.records[serial].remove(step, is_discarded);
        let block = &mut self.blocks[(serial / BLOCK) as usize];
        *block = Block { waiting: block.waiting - 1, last_removed: step };
    }
}

impl Observer for Recorder {
    #[inline(always)]
    fn observe(&mut self, event: Event) {
        if self.is_whole && self.write(event).is_none() {
            self.is_whole = false;
        }
    }

    #[inline(always)]
    fn needs_every_skip(&self) -> bool {
        self.is_jumping
    }
}
