//! The record's items. A search may leave tens of millions, so none takes more than 12 bytes.

use crate::choice::Choice;
use crate::search::{Arrival, Entry, Side};
use crate::space::{Cost, NodeId, Way};

/// No record, or a step that has not come. Serials and steps stay below it, which leaves them
/// four bits for flags.
pub const NEVER: u32 = u32::MAX >> 4;

/// One entry's life. Its index in the log is the entry's serial. Its node and g follow from the
/// step that queued it.
#[derive(Clone, Copy)]
pub struct Record {
    queued_side_direction: u32,
    removed_discarded: u32,
    previous_arrival: u32,
}

impl Record {
    #[inline(always)]
    pub fn new(queued: u32, previous: u32, arrival: Arrival, way: Way, side: Side) -> Self {
        Self {
            queued_side_direction: queued << 4 | (side as u32) << 3 | way.0 & 7,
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

    /// The record before this one for the same node.
    #[inline(always)]
    pub fn previous(&self) -> u32 {
        self.previous_arrival >> 4
    }

    /// On a grid. A graph's ways need more bits.
    pub fn way(&self) -> Way {
        Way(self.queued_side_direction & 7)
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
    pub node: NodeId,
}

impl From<Entry> for Route {
    #[inline(always)]
    fn from(Entry { g, node, .. }: Entry) -> Self {
        Self { g, node }
    }
}

/// How a plain search came by a route.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The parent's serial, or `NEVER`.
    pub parent: u32,
    pub way: Way,
}
