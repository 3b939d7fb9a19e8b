//! Whole paths, and what they cost. Each path here is a legal one.

use super::{Node, Problem};
use crate::board::{Board, Path, Place};
use crate::graph::Hop;
use crate::space::{Cost, Edge};

impl Problem {
    /// The path that begins at the start and takes these edges.
    pub fn path_by(&self, edges: &[Edge]) -> Path {
        let places = edges.iter().map(|edge| self.node(edge.node).place());
        let places = [self.start()].into_iter().chain(places);
        let (Board::Graph(_), Some(network)) = (self.board(), self.network()) else {
            return Path::Cells(places.filter_map(Place::cell).collect());
        };
        let mut hops: Vec<Hop> = Vec::new();
        for (index, node) in places.filter_map(Place::node).enumerate() {
            let cost =
                hops.last().map(|from| network.charge(from.node, node, edges[index - 1].cost));
            hops.push(Hop { node, cost: cost.unwrap_or(0.0) });
        }
        Path::Hops(hops)
    }

    /// The path through these places, by the cheapest edge wherever there are several. It need
    /// not be legal: an edge that the graph does not have costs nothing.
    pub fn path_through(&self, places: impl Iterator<Item = Place>) -> Path {
        let (Board::Graph(_), Some(network)) = (self.board(), self.network()) else {
            return Path::Cells(places.filter_map(Place::cell).collect());
        };
        let mut hops: Vec<Hop> = Vec::new();
        for node in places.filter_map(Place::node) {
            let cost = hops.last().and_then(|from| network.least_charge(from.node, node));
            hops.push(Hop { node, cost: cost.unwrap_or(0.0) });
        }
        Path::Hops(hops)
    }

    /// Each node of a path from the start, with its g.
    pub fn along<'a>(&'a self, path: &Path) -> impl Iterator<Item = (Node<'a>, Cost)> {
        let mut stop = (self.node(self.space().start()), self.space().start_cost());
        path.places().enumerate().map_while(move |(index, place)| {
            let paid = path.hops().get(index).zip(self.network());
            let paid = paid.map(|(hop, network)| network.cost(hop.cost));
            let is_taken = |(to, edge): &(Node, Edge)| {
                to.place() == place && paid.is_none_or(|cost| cost == edge.cost)
            };
            if index > 0 {
                let (to, edge) = stop.0.edges().find(is_taken)?;
                stop = (to, stop.1 + edge.cost);
            }
            Some(stop)
        })
    }

    /// The last of [`Self::along`], which on a plain grid needs no walk. Such a path may have
    /// millions of cells.
    pub fn end_of(&self, path: &Path) -> Option<(Node<'_>, Cost)> {
        match self.plain_grid() {
            Some(grid) => Some((
                self.node_at(path.places().next_back()?, None)?,
                grid.path_cost(path.cells()),
            )),
            None => self.along(path).last(),
        }
    }

    /// The terms of a path's cost: each charge, and whether it is paid √2 times.
    pub fn terms<'a>(&'a self, path: &'a Path) -> Box<dyn Iterator<Item = (f64, bool)> + 'a> {
        match (self.plain_grid(), self.network()) {
            (Some(grid), _) => Box::new(grid.terms(path.cells())),
            (_, network) => Box::new(network.into_iter().flat_map(|it| it.ground().terms(path))),
        }
    }

    /// A path's cost, for reporting: summed afresh from the board's own numbers.
    pub fn price(&self, path: &Path) -> f64 {
        let of_grid = || self.plain_grid().map_or(0.0, |grid| grid.price(path.cells()));
        self.network().map_or_else(of_grid, |network| network.price(path))
    }

    /// Whether a path costs no more than `other`, by the board's own numbers.
    pub fn is_as_cheap(&self, path: &Path, other: &Path) -> bool {
        let on_grid =
            || self.plain_grid().is_some_and(|it| it.is_as_cheap(path.cells(), other.cells()));
        self.network().map_or_else(on_grid, |network| network.is_as_cheap(path, other))
    }
}
