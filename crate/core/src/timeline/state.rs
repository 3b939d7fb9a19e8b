//! What a timeline tells. Every number is the search's own, so nothing above works one out again.

use crate::map::{Cell, Direction};
use crate::search::{Arrival, Node, Obstacle, Side, Skip};
use crate::trace::{Amount, Numbers};

/// In a recursive search, a node is open while it is on the call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    Closed,
}

/// What the search knows of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit<'a> {
    pub node: Node<'a>,
    /// Tells this route from all others of its search.
    pub serial: u32,
    pub status: Status,
    pub side: Side,
    pub numbers: Numbers,
    pub parent: Option<Node<'a>>,
    /// The step that queued this route, and why it did.
    pub queued: u32,
    pub arrival: Arrival,
}

/// An entry in the frontier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waiting<'a> {
    pub node: Node<'a>,
    pub serial: u32,
    pub side: Side,
    /// As they were when it was queued. Under `overwrite` the node may have others by now.
    pub numbers: Numbers,
    pub parent: Option<Node<'a>>,
    pub queued: u32,
    /// It will be discarded when its turn comes.
    pub stale: bool,
}

impl<'a> Waiting<'a> {
    /// The entry as a route, to follow back to its beginning.
    pub fn route(self) -> Visit<'a> {
        let Self { node, serial, side, numbers, parent, queued, .. } = self;
        let (status, arrival) = (Status::Open, Arrival::Opened);
        Visit { node, serial, status, side, numbers, parent, queued, arrival }
    }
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
pub enum Happening<'a> {
    Round(Round),
    Discarded(Waiting<'a>),
    /// `key` is that of the entry taken, which under `overwrite` may be older than `visit`'s.
    Expanded {
        visit: Visit<'a>,
        key: Amount,
    },
    Blocked {
        from: Cell,
        direction: Direction,
        obstacle: Obstacle,
    },
    /// A neighbor, and the route that it was offered. Under jump point search that neighbor
    /// stands for the jump point that lies its way.
    Skipped {
        from: Node<'a>,
        to: Node<'a>,
        offered: Numbers,
        reason: Skip,
    },
    /// The route as it was queued.
    Queued(Visit<'a>),
    Backtracked {
        node: Node<'a>,
    },
}

/// Something that a step did to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone<'a> {
    Queued(Visit<'a>),
    Expanded,
    Discarded,
    Backtracked,
}
