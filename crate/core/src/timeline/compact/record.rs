//! The record's two kinds of item. A search may leave tens of millions, so each takes 12 bytes.

use crate::choice::Choice;
use crate::map::{CLOCKWISE, CellId, Direction};
use crate::search::{Arrival, Entry, Side};
use crate::space::Cost;

/// No record, or a step that has not come. Serials and steps stay below it, which leaves them
/// four bits for flags.
pub const NEVER: u32 = u32::MAX >> 4;

/// One entry's life. Its index in the log is the entry's serial. Its cell and g follow from the
/// step that queued it.
#[derive(Clone, Copy)]
pub struct Record {
    queued_side_direction: u32,
    removed_discarded: u32,
    previous_arrival: u32,
}

impl Record {
    #[inline(always)]
    pub fn new(
        queued: u32,
        previous: u32,
        arrival: Arrival,
        direction: Direction,
        side: Side,
    ) -> Self {
        Self {
            queued_side_direction: queued << 4 | (side as u32) << 3 | direction as u32,
            removed_discarded: NEVER << 4,
            previous_arrival: previous << 4 | arrival as u32,
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, step: u32, is_discarded: bool) {
        self.removed_discarded = step << 4 | u32::from(is_discarded);
    }

    #[inline(always)]
    pub fn queued(&self) -> u32 {
        self.queued_side_direction >> 4
    }

    /// When it was taken or discarded, or its recursive call returned.
    #[inline(always)]
    pub fn removed(&self) -> u32 {
        self.removed_discarded >> 4
    }

    /// The record before this one for the same cell.
    #[inline(always)]
    pub fn previous(&self) -> u32 {
        self.previous_arrival >> 4
    }

    pub fn direction(&self) -> Direction {
        CLOCKWISE[(self.queued_side_direction & 7) as usize]
    }

    pub fn arrival(&self) -> Arrival {
        Arrival::ALL[(self.previous_arrival & 15) as usize]
    }

    #[inline(always)]
    pub fn side(&self) -> Side {
        if self.queued_side_direction & 8 == 0 { Side::Start } else { Side::Goal }
    }

    #[inline(always)]
    pub fn was_discarded(&self) -> bool {
        self.removed_discarded & 1 != 0
    }
}

/// Where a route ends, and what it costs.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Route {
    pub g: Cost,
    pub cell: CellId,
}

impl From<Entry> for Route {
    #[inline(always)]
    fn from(Entry { g, cell, .. }: Entry) -> Self {
        Self { g, cell }
    }
}
