//! The open and the closed set, and what each `revisit` rule does with them. A search has one such
//! half, and a bidirectional search has two.

use super::open::Open;
use super::routes::{Route, Serial, Work};
use crate::error::Result;
use crate::memory;
use crate::rules::Revisit;
use crate::search::{Arrival, Event, Side, skip_reason};
use crate::space::{Edge, NodeId};

#[derive(Clone, Copy)]
struct Known {
    /// The route that the node has now.
    route: Serial,
    is_closed: bool,
}

pub struct Half {
    side: Side,
    revisit: Revisit,
    open: Open,
    /// By node. Tree search remembers none.
    known: Vec<Option<Known>>,
    /// How many nodes are known.
    pub reached: usize,
}

impl Half {
    pub fn new(side: Side, revisit: Revisit) -> Self {
        Self { side, revisit, open: Open::default(), known: Vec::new(), reached: 0 }
    }

    /// Queues a route, if the `revisit` rule wants it.
    pub fn offer(&mut self, work: &mut Work, route: Route) -> Result<Option<Serial>> {
        let is_cheaper = |old: Known| work.is_less(route.g, work.route(old.route).g);
        let arrival = match (self.known(route.node()), self.revisit) {
            (None, _) => Arrival::Opened,
            (Some(old), Revisit::Relax) if old.is_closed && is_cheaper(old) => Arrival::Reopened,
            (Some(old), Revisit::Relax | Revisit::RelaxOpen)
                if !old.is_closed && is_cheaper(old) =>
            {
                Arrival::Improved
            }
            (Some(old), Revisit::Overwrite) if !old.is_closed => Arrival::Overwritten,
            (Some(old), Revisit::Duplicate) if !old.is_closed => Arrival::Duplicated,
            (Some(old), rule) => {
                work.skip(route, skip_reason(rule, old.is_closed));
                return Ok(None);
            }
        };
        let serial = work.queue(route, arrival, self.side)?;
        self.remember(route.node(), Known { route: serial, is_closed: false })?;
        self.open.push(work, serial)?;
        Ok(Some(serial))
    }

    /// Takes the next route, and closes its node.
    pub fn take(&mut self, work: &mut Work) -> Option<(Serial, Route)> {
        let taken = self.next(work)?;
        self.open.pop();
        let node = work.route(taken).node();
        // An overwritten node is taken at its old entry's turn, but by the route that it has now.
        let route = match self.known.get_mut(node as usize).and_then(Option::as_mut) {
            Some(known) => {
                let route = if self.revisit == Revisit::Overwrite { known.route } else { taken };
                *known = Known { route, is_closed: true };
                route
            }
            None => taken,
        };
        work.expand(taken, route, self.side);
        Some((route, work.route(route)))
    }

    /// The route whose turn is next, once the stale ones before it are thrown away.
    pub fn next(&mut self, work: &mut Work) -> Option<Serial> {
        loop {
            let serial = self.open.peek()?;
            if !self.is_stale(work, serial) {
                return Some(serial);
            }
            self.open.pop();
            work.tell(Event::Discarded { serial, node: work.route(serial).node() });
        }
    }

    /// Whether its node was expanded, or a cheaper route to that was found, while it waited.
    fn is_stale(&self, work: &Work, serial: Serial) -> bool {
        let keeps_old_entries = matches!(self.revisit, Revisit::Overwrite | Revisit::Duplicate);
        self.known(work.route(serial).node())
            .is_some_and(|known| known.is_closed || (known.route != serial && !keeps_old_entries))
    }

    /// The edges from where this side began to the end of a route, by each node's parent of now.
    pub fn path(&self, work: &Work, serial: Serial) -> Vec<Edge> {
        work.path(serial, |parent| self.route_to(work.route(parent).node()).unwrap_or(parent))
    }

    pub fn route_to(&self, node: NodeId) -> Option<Serial> {
        self.known(node).map(|known| known.route)
    }

    /// The live routes that share the lowest key, in their turn.
    pub fn ties(&mut self, work: &Work) -> Vec<Serial> {
        let mut open = std::mem::take(&mut self.open);
        let ties = open.lowest(|serial| self.is_stale(work, serial));
        self.open = open;
        ties
    }

    /// Has one of the ties go next.
    pub fn prefer(&mut self, serial: Serial) {
        self.open.prefer(serial);
    }

    fn known(&self, node: NodeId) -> Option<Known> {
        *self.known.get(node as usize)?
    }

    fn remember(&mut self, node: NodeId, known: Known) -> Result<()> {
        if self.revisit != Revisit::Tree {
            let slot = memory::slot(&mut self.known, node as usize, None)?;
            self.reached += usize::from(slot.replace(known).is_none());
        }
        Ok(())
    }
}
