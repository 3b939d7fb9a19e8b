//! What is searched: nodes, the edges between them, and a guess at how far the goal is.

use crate::map::{CLOCKWISE, Direction};
use std::ops::{Add, Sub};

/// Counts from 0. It is the [index](crate::board::Board::index) of a cell or of a graph's node,
/// unless all goals are to be visited. A node is then such a place and the goals left.
pub type NodeId = u32;

pub trait Space {
    fn node_count(&self) -> usize;

    /// What users call a node.
    fn name(&self, node: NodeId) -> String;

    fn start(&self) -> NodeId;

    /// The g of the start, which some courses charge for.
    fn start_cost(&self) -> Cost {
        Cost::ZERO
    }

    fn is_goal(&self, node: NodeId) -> bool;

    /// The nodes at which a search may end.
    fn goals(&self) -> Vec<NodeId>;

    /// The edges out of a node, in the order they are tried.
    fn edges(&self, node: NodeId) -> Vec<Edge>;

    /// The edges into a node. Each names where it comes from.
    fn edges_into(&self, node: NodeId) -> Vec<Edge>;

    /// The heuristic: 0 where the search uses none.
    fn h(&self, node: NodeId) -> Cost;

    /// The heuristic times its weight. Only the space knows the scale on which that is exact.
    fn weighted_h(&self, node: NodeId) -> Cost {
        self.h(node)
    }

    /// Where a node comes when ties go by position: the lowest is first.
    fn position(&self, node: NodeId) -> u32 {
        node
    }

    /// A cost without the noise that rounding left in it. Compare these, and add the others.
    fn level(&self, cost: Cost) -> Cost {
        cost
    }

    /// A cost as users see it.
    fn number(&self, cost: Cost) -> f64;
}

/// The node at the other end, and what the move costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub node: NodeId,
    pub cost: Cost,
    pub way: Way,
}

/// Tells a node's edges apart: a direction on a grid, and an edge's place in the list on a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Way(pub u32);

impl Way {
    /// On a grid.
    #[inline]
    pub fn direction(self) -> Direction {
        CLOCKWISE[self.0 as usize % 8]
    }
}

impl From<Direction> for Way {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(direction as u32)
    }
}

/// A whole number of a space's own units, so that sums are exact and values that are equal on
/// paper tie. Costs of different spaces do not compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    pub const ZERO: Self = Self(0);
    /// An h of infinity. It is more than any route costs, and can still be added to one.
    pub const HOPELESS: Self = Self(1 << 62);
    pub const INFINITE: Self = Self(u64::MAX);
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
