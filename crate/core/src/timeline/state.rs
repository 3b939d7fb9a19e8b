//! What a timeline tells. Every number is the search's own, so nothing above works one out again.

use crate::map::{Cell, Direction};
use crate::search::{Arrival, Obstacle, Side, Skip};
use crate::trace::{Amount, Numbers};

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
    pub numbers: Numbers,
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
    /// As they were when it was queued. Under `overwrite` the cell may have others by now.
    pub numbers: Numbers,
    pub parent: Option<Cell>,
    pub queued: u32,
    /// It will be discarded when its turn comes.
    pub stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// From 1.
    pub number: usize,
    pub first_step: u32,
    pub bound: f64,
}

/// One line's worth of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Round(Round),
    Discarded(Waiting),
    /// `key` is that of the entry taken, which under `overwrite` may be older than `visit`'s.
    Expanded {
        visit: Visit,
        key: Amount,
    },
    Blocked {
        from: Cell,
        direction: Direction,
        obstacle: Obstacle,
    },
    /// The neighbor in `direction`, and the route that it was offered. Under jump point search
    /// that neighbor stands for the jump point that lies that way.
    Skipped {
        from: Cell,
        direction: Direction,
        offered: Numbers,
        reason: Skip,
    },
    /// The route as it was queued.
    Queued(Visit),
    Backtracked {
        cell: Cell,
    },
}

/// Something that a step did to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    Queued(Visit),
    Expanded,
    Discarded,
    Backtracked,
}
