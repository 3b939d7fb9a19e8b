//! Where the nodes go when a file does not say. Neighbors end up about 1 apart, and none closer.
//!
//! It uses only + - * / and sqrt, and seeded random numbers, so a link shows the same everywhere.

mod columns;
mod lattice;
mod piece;
mod stress;
mod tree;

use super::geometry::{bounds, cheapest, minus};
use crate::scene::Rect;
use gridstep_core::graph::{Graph, Position};
use gridstep_core::map::Random;
use gridstep_core::space::NodeId;
use piece::Piece;
use std::sync::Arc;

/// A larger graph is laid out in linear time.
const MOST_NODES: usize = 600;
const MOST_EDGES: usize = 6_000;
/// Between the columns that nodes stand in, and between pieces.
const COLUMN: f64 = 1.2;
const GAP: f64 = 1.4;
/// The width over the height that suits most screens.
const ASPECT: f64 = 1.8;

/// The graph's own positions, or else a tidy layout that is the same every time and everywhere.
/// It depends on the nodes, the edges, the start and the goals.
pub fn layout(graph: &Graph) -> Arc<[Position]> {
    if let Some(own) = graph.positions.clone().filter(|own| own.len() == graph.node_count()) {
        return own;
    }
    let is_small = graph.node_count() <= MOST_NODES && graph.parts().edges.len() <= MOST_EDGES;
    let (mut depths, mut pieces) = (vec![UNSEEN; graph.node_count()], Vec::new());
    for root in graph.start.into_iter().chain(graph.nodes()) {
        if depths[root as usize] == UNSEEN {
            let nodes = spread(graph, root, &mut depths);
            pieces.push(match is_small {
                true => (tidy(&Piece::new(graph, &nodes), graph.node_count()), nodes),
                false => columns::arrange(graph, nodes, &mut depths),
            });
        }
    }
    shelved(&pieces, graph.node_count()).into()
}

const UNSEEN: u32 = u32::MAX;

/// Along edges either way.
fn neighbors(graph: &Graph, node: NodeId) -> impl Iterator<Item = NodeId> {
    let into = if graph.parts().is_directed { graph.hops_into(node) } else { &[] };
    graph.hops(node).iter().chain(into).map(|hop| hop.node)
}

/// The unseen nodes that `root` is joined to, nearest first. Notes how many edges away each is.
fn spread(graph: &Graph, root: NodeId, depths: &mut [u32]) -> Vec<NodeId> {
    let (mut nodes, mut next) = (vec![root], 0);
    depths[root as usize] = 0;
    while let Some(&node) = nodes.get(next) {
        for neighbor in neighbors(graph, node) {
            if depths[neighbor as usize] == UNSEEN {
                depths[neighbor as usize] = depths[node as usize] + 1;
                nodes.push(neighbor);
            }
        }
        next += 1;
    }
    nodes
}

/// The best of several tries, of which a piece of a graph of `total` nodes gets its share.
fn tidy(piece: &Piece, total: usize) -> Vec<Position> {
    if let Some(tree) = tree::arrange(piece) {
        return tree;
    }
    let mut random = Random::new(1);
    let tries = (lattice::BUDGET * piece.len() / total / lattice::work(piece)).clamp(1, 18);
    let attempt = |turn: usize| {
        let mut positions = stress::arrange(piece, (turn % 2) as f64, &mut random);
        stress::orient(piece, &mut positions, turn);
        lattice::settle(piece, &positions)
    };
    cheapest((0..tries).map(attempt), |(flaws, _)| *flaws).map_or(Vec::new(), |(_, best)| best)
}

/// Winds a long, thin layout back and forth, as an ox plows.
fn folded(mut positions: Vec<Position>) -> Vec<Position> {
    let whole = bounds(&positions);
    let (columns, band) = ((whole.width / COLUMN).round() + 1.0, whole.height + COLUMN);
    let bands = (columns * COLUMN / band / ASPECT).sqrt().round();
    if columns > 8.0 && bands > 1.0 {
        let across = (columns / bands).ceil();
        for (x, y) in &mut positions {
            let column = ((*x - whole.x) / COLUMN).round();
            let row = (column / across).floor();
            let along = column - row * across;
            *x = COLUMN * if (row as u32).is_multiple_of(2) { along } else { across - 1.0 - along };
            *y += row * band;
        }
    }
    positions
}

/// Puts the pieces side by side, in rows.
fn shelved(pieces: &[(Vec<Position>, Vec<NodeId>)], count: usize) -> Vec<Position> {
    let boxes: Vec<_> = pieces.iter().map(|(positions, _)| bounds(positions)).collect();
    let area: f64 = boxes.iter().map(|it| (it.width + GAP) * (it.height + GAP)).sum();
    let width = boxes.iter().map(|it| it.width).fold((ASPECT * area).sqrt(), f64::max);
    let (mut all, mut first, mut top) = (vec![(0.0, 0.0); count], 0, 0.0);
    while first < pieces.len() {
        let mut right = -GAP;
        let fits = |rect: &&Rect| {
            right += GAP + rect.width;
            right <= width + GAP
        };
        let row = &boxes[first..][..boxes[first..].iter().take_while(fits).count()];
        let (height, mut left) = (row.iter().map(|it| it.height).fold(0.0, f64::max), 0.0);
        for ((positions, nodes), rect) in pieces[first..].iter().zip(row) {
            let shift = (rect.x - left, rect.center().1 - top - height / 2.0);
            nodes
                .iter()
                .zip(positions)
                .for_each(|(&node, &at)| all[node as usize] = minus(at, shift));
            left += rect.width + GAP;
        }
        (first, top) = (first + row.len(), top + height + GAP);
    }
    all
}
