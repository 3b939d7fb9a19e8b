//! Where the nodes go when a file does not say.

use gridstep_core::graph::{Graph, Position};
use std::sync::Arc;

/// The graph's own positions, or else a tidy layout that is the same every time and everywhere.
/// It depends on the nodes, the edges, the start and the goals.
pub fn layout(graph: &Graph) -> Arc<[Position]> {
    if let Some(own) = graph.positions.clone().filter(|own| own.len() == graph.node_count()) {
        return own;
    }
    // A column for each number of edges from the start.
    let (mut positions, mut left) = (vec![None; graph.node_count()], 0.0);
    for root in graph.start.into_iter().chain(graph.nodes()) {
        let mut column = vec![root];
        column.retain(|&node| positions[node as usize].replace((left, 0.0)).is_none());
        while !column.is_empty() {
            for (row, &node) in column.iter().enumerate() {
                positions[node as usize] =
                    Some((left, row as f64 - (column.len() - 1) as f64 / 2.0));
            }
            let hops =
                column.iter().flat_map(|&it| graph.hops(it).iter().chain(graph.hops_into(it)));
            let mut is_new = |node: u32| {
                let place = &mut positions[node as usize];
                place.is_none() && place.replace((left, 0.0)).is_none()
            };
            column = hops.map(|hop| hop.node).filter(|&node| is_new(node)).collect();
            left += 1.2;
        }
    }
    positions.into_iter().flatten().collect()
}
