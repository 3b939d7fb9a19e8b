//! The layout of a large graph, in about linear time: a column for each number of edges from one
//! of its ends.

use super::{COLUMN, UNSEEN, folded, neighbors, spread};
use gridstep_core::graph::{Graph, Position};
use gridstep_core::space::NodeId;

/// The positions of a piece's nodes, and those nodes in the same order.
pub fn arrange(
    graph: &Graph,
    nodes: Vec<NodeId>,
    depths: &mut [u32],
) -> (Vec<Position>, Vec<NodeId>) {
    // From a node in the middle each column would be a ring, so begin at the farthest from it.
    nodes.iter().for_each(|&node| depths[node as usize] = UNSEEN);
    let mut nodes = spread(graph, nodes[nodes.len() - 1], depths);
    let depth = |node: &NodeId| depths[*node as usize];
    let sizes: Vec<usize> = nodes.chunk_by(|a, b| depth(a) == depth(b)).map(<[_]>::len).collect();

    // From here on, `depths` holds the row of each node that has one.
    nodes.iter().for_each(|&node| depths[node as usize] = UNSEEN);
    let (tallest, mut positions, mut left) = (nodes.len().isqrt() + 1, Vec::new(), 0.0);
    for size in sizes {
        let level = &mut nodes[positions.len()..][..size];
        let mut sorted: Vec<u64> = level
            .iter()
            .map(|&node| mean_row(graph, node, depths) << 20 | u64::from(node))
            .collect();
        sorted.sort_unstable();
        let across = size.div_ceil(tallest);
        for (row, (node, key)) in level.iter_mut().zip(sorted).enumerate() {
            *node = (key & 0xf_ffff) as NodeId;
            depths[*node as usize] = row as u32;
            let down = (row / across) as f64 - (size - 1) as f64 / across as f64 / 2.0;
            positions.push((left - COLUMN * (row % across) as f64, down));
        }
        // Leftward, which leaves the start on the left.
        left -= COLUMN * across as f64;
    }
    (folded(positions), nodes)
}

/// Of the neighbors that have a row, in 256ths.
fn mean_row(graph: &Graph, node: NodeId, rows: &[u32]) -> u64 {
    let rows = neighbors(graph, node).map(|it| rows[it as usize]).filter(|&row| row != UNSEEN);
    let (sum, count) = rows.fold((0, 0), |(sum, count), row| (sum + u64::from(row), count + 1));
    256 * sum / count.max(1)
}
