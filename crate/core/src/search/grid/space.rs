//! A grid as a space.

use super::{Grid, Move};
use crate::space::{Cost, Edge, NodeId, Space};

impl Space for Grid {
    fn node_count(&self) -> usize {
        self.map.cell_count()
    }

    fn name(&self, node: NodeId) -> String {
        self.map.cell(node).to_string()
    }

    fn start(&self) -> NodeId {
        self.start_id()
    }

    fn start_cost(&self) -> Cost {
        self.start_cost()
    }

    fn is_goal(&self, node: NodeId) -> bool {
        self.map.cell(node) == self.goal
    }

    fn goals(&self) -> Vec<NodeId> {
        self.goal_id().into_iter().collect()
    }

    fn edges(&self, node: NodeId) -> Vec<Edge> {
        self.moves(node).map(edge).collect()
    }

    fn edges_into(&self, node: NodeId) -> Vec<Edge> {
        self.moves_into(node).map(edge).collect()
    }

    fn h(&self, node: NodeId) -> Cost {
        self.h(self.map.cell(node))
    }

    fn weighted_h(&self, node: NodeId) -> Cost {
        self.weighted_h(self.map.cell(node))
    }

    fn number(&self, cost: Cost) -> f64 {
        self.number(cost)
    }
}

fn edge(Move { id, cost, direction, .. }: Move) -> Edge {
    Edge { node: id, cost, way: direction.into() }
}
