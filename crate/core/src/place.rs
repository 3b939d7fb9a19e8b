//! Somewhere on a board, and a way across one.

use crate::graph::Hop;
use crate::map::Cell;
use crate::space::NodeId;
use serde::Serialize;

/// What a user can point at. Only its board knows a node's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Place {
    Cell(Cell),
    Node(NodeId),
}

impl Place {
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(cell),
            Self::Node(_) => None,
        }
    }

    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Cell(_) => None,
            Self::Node(node) => Some(node),
        }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

/// A place as other programs get it: a cell as `[row, col]`, and a node as its name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Named {
    Cell(Cell),
    Node(String),
}

/// Places, one after another. An empty one is no path.
#[derive(Clone, Debug, PartialEq)]
pub enum Path {
    Cells(Vec<Cell>),
    /// Each with the cost of the edge into it, since two nodes may have several between them.
    /// The first costs nothing.
    Hops(Vec<Hop>),
}

impl Default for Path {
    fn default() -> Self {
        Self::Cells(Vec::new())
    }
}

impl Path {
    /// None, on a graph.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Cells(cells) => cells,
            Self::Hops(_) => &[],
        }
    }

    pub fn into_cells(self) -> Vec<Cell> {
        if let Self::Cells(cells) = self { cells } else { Vec::new() }
    }

    /// None, on a grid.
    pub fn hops(&self) -> &[Hop] {
        match self {
            Self::Cells(_) => &[],
            Self::Hops(hops) => hops,
        }
    }

    pub fn places(&self) -> impl DoubleEndedIterator<Item = Place> {
        let nodes = self.hops().iter().map(|hop| Place::Node(hop.node));
        self.cells().iter().copied().map(Place::Cell).chain(nodes)
    }

    pub fn len(&self) -> usize {
        self.cells().len() + self.hops().len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
