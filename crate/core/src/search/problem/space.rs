//! A grid as a space.

use super::{Move, Problem};
use crate::map::CellId;
use crate::space::{Cost, Edge, NodeId, Space};
use crate::trace::{Amount, Numbers};

impl Space for Problem {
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

impl Problem {
    /// What these rules make of a route to a cell that costs `g`.
    pub fn numbers(&self, id: CellId, g: Cost) -> Numbers {
        Numbers::exact(self, id, g, self.key(self.map.cell(id), g))
    }

    pub fn amount(&self, cost: Cost) -> Amount {
        Amount::exact(self, cost)
    }
}

fn edge(Move { id, cost, .. }: Move) -> Edge {
    Edge { node: id, cost }
}
