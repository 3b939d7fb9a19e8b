//! The observer that writes a search down: one record for each route that was queued, with the
//! steps at which it came and went. The state at any step can be read from those.

use super::log::Log;
use super::record::{NEVER, Record, Route};
use crate::error::{Error, Result};
use crate::map::{CellId, Direction};
use crate::memory;
use crate::rules::Traits;
use crate::search::{Arrival, Event, Observer, Skip};
use crate::timeline::sizes::Sizes;
use crate::timeline::state::Round;

/// Records for each item of `blocks`.
pub const BLOCK: u32 = 256;

pub struct Recorder {
    pub records: Log<Record>,
    /// What each step expanded. Step n is at index n − 1.
    pub expansions: Log<Route>,
    /// By serial, the routes that are not one move on from an expansion: the ends, and all jumps.
    pub spelled_out: Log<Route>,
    /// Each cell's latest record. Empty, or too short, until `prepare` is done.
    pub latest: Vec<u32>,
    /// These let a listing of the frontier pass over most of a long search.
    pub blocks: Vec<Block>,
    /// The records that were discarded or backtracked from, in order.
    pub dropped: Log<u32>,
    /// By step, two bits for each direction: 0, or 1 + why that neighbor was skipped. Only for
    /// recursive search and jumps: any other skips every legal move that it does not queue.
    skips: Log<u16>,
    pub rounds: Vec<Round>,
    pub sizes: Sizes,
    pub is_recursive: bool,
    pub is_jumping: bool,
    /// The record whose neighbors a recursive search is trying, and those that called it.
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

/// The reasons that `skips` can hold.
const SKIPS: [Skip; 3] = [Skip::Discovered, Skip::NotCheaper, Skip::BeyondBound];

impl Recorder {
    pub fn new(traits: Traits) -> Self {
        Self {
            records: Log::default(),
            expansions: Log::default(),
            spelled_out: Log::default(),
            latest: Vec::new(),
            blocks: Vec::new(),
            dropped: Log::default(),
            skips: Log::default(),
            rounds: Vec::new(),
            sizes: Sizes::default(),
            is_recursive: traits.is_recursive(),
            is_jumping: traits.jumps,
            calls: Log::default(),
            is_whole: true,
        }
    }

    /// Does a slice of the work of setting up for `cells` cells, and says whether that was all.
    pub fn prepare(&mut self, cells: usize) -> Result<bool> {
        memory::fill_slice(&mut self.latest, NEVER, cells)
    }

    /// Why the cell that `step` expanded skipped its neighbor, if skips were written down.
    pub fn skip(&self, step: u32, direction: Direction) -> Option<Skip> {
        let code = self.skips.get(step - 1)? >> (2 * direction as u32) & 3;
        Some(SKIPS[usize::from(code.checked_sub(1)?)])
    }

    /// A cell's records and their serials, the latest first.
    #[inline(always)]
    pub fn records_of(&self, id: CellId) -> impl Iterator<Item = (u32, &Record)> {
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
        let mut records = self.records_of(self.expansions[index].cell);
        Some(records.find(|(_, record)| record.removed() == step && !record.was_discarded())?.0)
    }

    #[inline(always)]
    fn write(&mut self, event: Event) -> Option<()> {
        let (done, coming) = (self.expansions.len(), self.expansions.len() + 1);
        match event {
            Event::Queued { entry, reason, direction, side } => {
                if entry.serial % BLOCK == 0 {
                    self.add_block().ok()?;
                }
                let queued = done + u32::from(self.is_recursive);
                let latest = &mut self.latest[entry.cell as usize];
                self.records.push(Record::new(queued, *latest, reason, direction, side))?;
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
            Event::Expanded { entry, .. } if self.is_recursive => self.enter(entry.serial)?,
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
            Event::Skipped { reason, direction, .. } => self.note_skip(reason, direction)?,
            Event::Backtracked { serial, .. } => {
                self.dropped.push(serial)?;
                self.remove(serial, coming, false);
                self.calls.pop();
                self.sizes.shrink();
            }
            Event::Round { bound } => {
                let round = Round { number: self.rounds.len() + 1, first_step: coming, bound };
                memory::push(&mut self.rounds, round).ok()?;
            }
        }
        Some(())
    }

    #[inline(never)]
    fn enter(&mut self, serial: u32) -> Option<()> {
        self.sizes.sample(self.expansions.len());
        self.skips.push(0)?;
        self.calls.push(serial)
    }

    #[inline(never)]
    fn note_skip(&mut self, reason: Skip, direction: Direction) -> Option<()> {
        // Each step of a recursive search makes one record, so serials follow the steps.
        let index = self.calls.last().copied().unwrap_or(self.expansions.len() - 1);
        let code = SKIPS.iter().position(|&known| known == reason)? as u16 + 1;
        self.skips[index] |= code << (2 * direction as u32);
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
        self.is_recursive | self.is_jumping
    }
}
