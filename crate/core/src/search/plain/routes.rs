//! What every plain loop works with: the routes that it has queued, and whom it tells of them.

use crate::error::Result;
use crate::memory;
use crate::rules::Rules;
use crate::search::{Arrival, Entry, Event, NO_NODE, Observer, Problem, Side, Skip};
use crate::space::{Cost, Edge, NodeId, Space, Way};

/// Counts the routes in the order that they were queued, from 0.
pub type Serial = u32;

/// A way to a node: another route, and one more edge. Together the routes are the search tree.
#[derive(Clone, Copy)]
pub struct Route {
    pub parent: Option<Serial>,
    pub edge: Edge,
    pub g: Cost,
}

impl Route {
    /// The route that a search begins with.
    pub fn first(node: NodeId, g: Cost) -> Self {
        Self { parent: None, edge: Edge { node, cost: Cost::ZERO, way: Way::default() }, g }
    }

    /// This route, whose serial is given, and then `edge`.
    pub fn then(self, serial: Serial, edge: Edge) -> Self {
        Self { parent: Some(serial), edge, g: self.g + edge.cost }
    }

    pub fn node(self) -> NodeId {
        self.edge.node
    }
}

/// What a search has done so far.
#[derive(Default)]
pub struct Ledger {
    pub routes: Vec<Route>,
    pub expansions: usize,
    pub edges_tried: usize,
    /// The route that was expanded last, and how many in a row were each a child of the one before.
    pub last: Option<Serial>,
    pub descent: usize,
}

pub struct Work<'a> {
    pub problem: &'a Problem,
    pub ledger: &'a mut Ledger,
    pub observer: &'a mut dyn Observer,
}

impl<'a> Work<'a> {
    pub fn space(&self) -> &'a dyn Space {
        self.problem.space()
    }

    pub fn rules(&self) -> &'a Rules {
        self.problem.rules()
    }

    pub fn route(&self, serial: Serial) -> Route {
        self.ledger.routes[serial as usize]
    }

    pub fn key(&self, route: Route) -> Cost {
        self.problem.key(route.node(), route.g)
    }

    pub fn is_less(&self, cost: Cost, other: Cost) -> bool {
        cost < other && self.space().level(cost) < self.space().level(other)
    }

    /// The goal's side walks its edges backward.
    pub fn edges(&mut self, node: NodeId, side: Side) -> Vec<Edge> {
        let space = self.space();
        let mut edges =
            if side == Side::Start { space.edges(node) } else { space.edges_into(node) };
        self.observer.arrange(node, &mut edges);
        self.ledger.edges_tried += edges.len();
        edges
    }

    /// A route's edges from its beginning. `latest` may give a parent's node a newer route.
    pub fn path(&self, serial: Serial, latest: impl Fn(Serial) -> Serial) -> Vec<Edge> {
        let before = |route: &Route| route.parent.map(|parent| self.route(latest(parent)));
        let routes = std::iter::successors(Some(self.route(serial)), before);
        let mut edges: Vec<Edge> = routes.map(|route| route.edge).collect();
        edges.reverse();
        edges
    }

    pub fn entry(&self, serial: Serial) -> Entry {
        let route = self.route(serial);
        let parent = route.parent.map_or(NO_NODE, |parent| self.route(parent).node());
        Entry { serial, node: route.node(), parent, g: route.g }
    }
}

/// Telling the observer.
impl Work<'_> {
    pub fn tell(&mut self, event: Event) {
        self.observer.observe(event);
    }

    pub fn queue(&mut self, route: Route, reason: Arrival, side: Side) -> Result<Serial> {
        let serial = self.ledger.routes.len() as Serial;
        memory::push(&mut self.ledger.routes, route)?;
        self.tell(Event::Queued { entry: self.entry(serial), reason, way: route.edge.way, side });
        Ok(serial)
    }

    pub fn skip(&mut self, route: Route, reason: Skip) {
        self.tell(Event::Skipped { node: route.node(), g: route.g, reason, way: route.edge.way });
    }

    /// `taken` is the entry that left the frontier, and `route` the one that its node has.
    pub fn expand(&mut self, taken: Serial, route: Serial, side: Side) {
        let is_child = self.route(route).parent == self.ledger.last;
        self.ledger.descent = if is_child { self.ledger.descent + 1 } else { 0 };
        (self.ledger.last, self.ledger.expansions) = (Some(route), self.ledger.expansions + 1);
        self.tell(Event::Expanded { entry: Entry { serial: taken, ..self.entry(route) }, side });
    }
}
