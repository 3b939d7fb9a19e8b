//! What a search runs on: a grid or a graph, with its start and goals.

pub use crate::place::{Named, Path, Place};

use crate::error::Result;
use crate::graph::Graph;
use crate::map::{Cell, Map};
use crate::prose::Prose;

/// Cloning one is cheap.
#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    Grid(Map),
    Graph(Graph),
}

impl From<Map> for Board {
    fn from(map: Map) -> Self {
        Self::Grid(map)
    }
}

impl From<Graph> for Board {
    fn from(graph: Graph) -> Self {
        Self::Graph(graph)
    }
}

impl Board {
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Grid(map) => Some(map),
            Self::Graph(_) => None,
        }
    }

    pub fn graph(&self) -> Option<&Graph> {
        match self {
            Self::Grid(_) => None,
            Self::Graph(graph) => Some(graph),
        }
    }

    /// How many cells or nodes it has, walls included.
    pub fn size(&self) -> usize {
        match self {
            Self::Grid(map) => map.cell_count(),
            Self::Graph(graph) => graph.node_count(),
        }
    }

    /// A place's number, from 0. `None` if it is not on this board.
    pub fn index(&self, place: Place) -> Option<u32> {
        match self {
            Self::Grid(map) => map.id(place.cell()?),
            Self::Graph(graph) => place.node().filter(|node| graph.nodes().contains(node)),
        }
    }

    pub fn place(&self, index: u32) -> Place {
        match self {
            Self::Grid(map) => Place::Cell(map.cell(index)),
            Self::Graph(_) => Place::Node(index),
        }
    }

    /// Whether a search may stand there.
    pub fn is_open(&self, place: Place) -> bool {
        match self {
            Self::Grid(map) => place.cell().is_some_and(|cell| map.is_floor(cell)),
            Self::Graph(_) => self.index(place).is_some(),
        }
    }

    /// "(1, 2)", or a node's name.
    pub fn name(&self, place: Place) -> String {
        match (place, self.graph().filter(|_| self.index(place).is_some())) {
            (Place::Cell(cell), _) => cell.to_string(),
            (Place::Node(node), Some(graph)) => graph.name(node).into(),
            (Place::Node(node), None) => format!("node {node}"),
        }
    }

    /// The same, for a sentence.
    pub fn mention(&self, place: Place) -> Prose {
        Prose::naming(place, &self.name(place))
    }

    pub fn named(&self, place: Place) -> Named {
        place.cell().map_or_else(|| Named::Node(self.name(place)), Named::Cell)
    }

    /// Reads `row,col`, or a node's name, as the value of `option`.
    pub fn parse_place(&self, option: &str, value: &str) -> Result<Place> {
        match self {
            Self::Grid(_) => Cell::parse(option, value).map(Place::Cell),
            Self::Graph(graph) => graph.named(option, value).map(Place::Node),
        }
    }

    /// This board with the start and the goals that a user has named, in place of its own.
    pub fn with_ends(&self, start: Option<&str>, goals: &[impl AsRef<str>]) -> Result<Self> {
        let mut board = self.clone();
        if let Some(start) = start {
            board.set_start(Some(self.parse_place("start", start)?));
        }
        if !goals.is_empty() {
            let goals = goals.iter().map(|goal| self.parse_place("goal", goal.as_ref()));
            board.set_goals(&goals.collect::<Result<Vec<_>>>()?);
        }
        Ok(board)
    }

    pub fn start(&self) -> Option<Place> {
        match self {
            Self::Grid(map) => map.start.map(Place::Cell),
            Self::Graph(graph) => graph.start.map(Place::Node),
        }
    }

    pub fn goals(&self) -> Vec<Place> {
        match self {
            Self::Grid(map) => map.goals().map(Place::Cell).collect(),
            Self::Graph(graph) => graph.goals.iter().copied().map(Place::Node).collect(),
        }
    }

    /// The places that stand in for ends that nobody gave.
    pub fn first_and_last(&self) -> Option<(Place, Place)> {
        match self {
            Self::Grid(map) => map.floor_ends().map(|(first, last)| (first.into(), last.into())),
            Self::Graph(graph) => Some((Place::Node(0), Place::Node(graph.nodes().last()?))),
        }
    }

    pub fn set_start(&mut self, start: Option<Place>) {
        match self {
            Self::Grid(map) => map.start = start.and_then(Place::cell),
            Self::Graph(graph) => graph.start = start.and_then(Place::node),
        }
    }

    pub fn set_goals(&mut self, goals: &[Place]) {
        match self {
            Self::Grid(map) => map.set_goals(goals.iter().filter_map(|goal| goal.cell())),
            Self::Graph(graph) => graph.goals = goals.iter().filter_map(|it| it.node()).collect(),
        }
    }

    /// Whether the two share what is searched, their ends aside, so that neither was edited since.
    pub fn shares_ground_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Grid(a), Self::Grid(b)) => a.shares_cells_with(b),
            (Self::Graph(a), Self::Graph(b)) => a.shares_parts_with(b),
            _ => false,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Grid(map) => map.bytes(),
            Self::Graph(graph) => graph.bytes(),
        }
    }

    /// "cell" or "node".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Grid(_) => "cell",
            Self::Graph(_) => "node",
        }
    }

    /// A phrase that was written of a grid, as it is said of this board. It must hold no name of a
    /// user's.
    pub fn reword(&self, phrase: &str) -> String {
        const ON_A_GRAPH: [(&str, &str); 6] = [
            ("top-left cell", "first name"),
            ("top row, then left", "first name"),
            ("top left", "first name"),
            ("cell", "node"),
            ("Cell", "Node"),
            ("map", "graph"),
        ];
        let words = if self.graph().is_some() { &ON_A_GRAPH[..] } else { &[] };
        words.iter().fold(phrase.into(), |text, (grid, graph)| text.replace(grid, graph))
    }
}
