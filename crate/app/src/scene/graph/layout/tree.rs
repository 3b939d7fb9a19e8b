//! A small tree in levels, each parent in the middle of its children.

use super::piece::Piece;
use super::{COLUMN, folded};
use gridstep_core::graph::Position;

/// A larger tree has more room for its labels if it may spread in all directions.
const MOST_LEAVES: f64 = 16.0;
const MOST_LEVELS: f64 = 9.0;

/// `None` if the piece is no such tree.
pub fn arrange(piece: &Piece) -> Option<Vec<Position>> {
    if piece.edges.len() >= piece.len() {
        return None;
    }
    let (mut rows, depths) = (vec![0.0; piece.len()], &piece.hops[0]);
    let (mut leaves, height) = (0.0, depths[piece.len() - 1]);
    place(piece, 0, &mut leaves, &mut rows);
    // A bushy tree hangs from its root, and a slender one grows to the right.
    let is_bushy = leaves > height + 1.0;
    let position = |(&depth, row): (&f64, f64)| match is_bushy {
        true => (row, depth * (0.4 * leaves / height).max(COLUMN)),
        false => (depth * COLUMN, row),
    };
    let positions = depths.iter().zip(rows).map(position).collect();
    match () {
        _ if leaves == 1.0 => Some(folded(positions)),
        _ => (leaves <= MOST_LEAVES && height <= MOST_LEVELS).then_some(positions),
    }
}

/// Gives each leaf under `node` the next row.
fn place(piece: &Piece, node: usize, leaves: &mut f64, rows: &mut [f64]) {
    let children = || piece.neighbors[node].iter().copied().filter(|&it| it > node);
    children().for_each(|child| place(piece, child, leaves, rows));
    rows[node] = match children().next().zip(children().next_back()) {
        Some((first, last)) => (rows[first] + rows[last]) / 2.0,
        None => std::mem::replace(leaves, *leaves + 1.0),
    };
}
