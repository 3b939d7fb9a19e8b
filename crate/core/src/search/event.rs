//! What the engine tells its observer.

use crate::error::{Error, Result};
use crate::space::{Cost, Edge, NodeId, Way};

/// The parent of a start.
pub const NO_NODE: NodeId = NodeId::MAX;

/// A route to `node`, as it waits in a frontier. The parent of a jump point is not next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Counts a search's `Queued` events from 0.
    pub serial: u32,
    pub node: NodeId,
    pub parent: NodeId,
    pub g: Cost,
}

choice! {
    /// Which end a search grows from. Only bidirectional search has a `Goal` side.
    Side {
        Start = "start", "from the start";
        Goal = "goal", "from the goal";
    }
}

choice! {
    /// Why a route was queued.
    Arrival {
        Opened = "opened", "first discovered";
        Improved = "improved", "a cheaper route";
        Reopened = "reopened", "a cheaper route to a closed cell";
        Overwritten = "overwritten", "its route was replaced, cheaper or not";
        Duplicated = "duplicated", "one more route";
    }
}

choice! {
    /// Why a route was not queued.
    Skip {
        Closed = "closed", "already closed";
        Discovered = "discovered", "already discovered";
        NotCheaper = "not-cheaper", "the known route is no dearer";
        BeyondBound = "beyond-bound", "past this round's bound";
    }
}

/// A step of a search with a frontier is `Discarded* Expanded (Queued | Skipped)*`, after the
/// start has been `Queued`. A step of a recursive search ends on entering a node:
/// `(Skipped | Backtracked | Round)* Queued Expanded`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Iterative deepening forgets everything and starts again, with this bound on depth or f.
    Round { bound: f64 },
    /// `way` leads from the parent toward the node.
    Queued { entry: Entry, reason: Arrival, way: Way, side: Side },
    /// The route into `node` that would have cost `g` was turned down.
    Skipped { node: NodeId, g: Cost, reason: Skip, way: Way },
    /// A stale entry left the frontier. This is no expansion.
    Discarded { serial: u32, node: NodeId },
    /// The entry with this serial was taken. Its parent and g are those that the node now has.
    Expanded { entry: Entry, side: Side },
    /// A recursive call returned, having found nothing.
    Backtracked { serial: u32, node: NodeId },
}

pub trait Observer {
    fn observe(&mut self, event: Event);

    /// If not, a search with a frontier may pass over a neighbor without a `Skipped` event.
    fn needs_every_skip(&self) -> bool {
        true
    }

    /// If not, stale entries may go without a `Discarded` event, now or in any later step.
    fn needs_every_discard(&self) -> bool {
        true
    }

    /// May change the order in which a plain search is about to try a node's edges.
    fn arrange(&mut self, _node: NodeId, _edges: &mut [Edge]) {}
}

/// Watches nothing, and so compiles away.
impl Observer for () {
    #[inline(always)]
    fn observe(&mut self, _: Event) {}

    #[inline(always)]
    fn needs_every_skip(&self) -> bool {
        false
    }

    #[inline(always)]
    fn needs_every_discard(&self) -> bool {
        false
    }
}

/// Lets any closure watch a search.
pub struct Watch<'a>(pub &'a mut dyn FnMut(Event));

impl Observer for Watch<'_> {
    fn observe(&mut self, event: Event) {
        self.0(event);
    }
}

impl Event {
    /// An end of the search is queued, before any step.
    pub(super) fn seeded(entry: Entry, side: Side) -> Self {
        Self::Queued { entry, reason: Arrival::Opened, way: Way::default(), side }
    }
}

/// Hands out the serials of a search's entries.
#[derive(Default)]
pub(super) struct Serials(u32);

impl Serials {
    #[inline(always)]
    pub fn take(&mut self) -> u32 {
        self.0 += 1;
        self.0 - 1
    }

    /// Call once an expansion. The largest maps have a budget of steps that could outrun a serial.
    #[inline(always)]
    pub fn check(&self) -> Result<()> {
        const MOST: u32 = 1 << 30;
        if self.0 < MOST {
            return Ok(());
        }
        Err(Error::Invalid("the search was stopped after queueing a billion routes".into()))
    }
}
