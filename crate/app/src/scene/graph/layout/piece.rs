//! One connected piece of a small graph, without its loops, parallel edges and costs.

use super::{UNSEEN, neighbors, spread};
use gridstep_core::graph::Graph;
use gridstep_core::space::NodeId;

/// Its nodes are numbered from 0, nearest to that one first.
pub struct Piece {
    pub neighbors: Vec<Vec<usize>>,
    pub edges: Vec<(usize, usize)>,
    /// For each node, how many edges away each other is.
    pub hops: Vec<Vec<f64>>,
    /// For each node, the neighbors that it leads to.
    pub successors: Vec<Vec<usize>>,
    /// Whether node 0 is the start.
    pub has_start: bool,
    /// The goal that is farthest from node 0.
    pub goal: Option<usize>,
}

impl Piece {
    pub fn new(graph: &Graph, nodes: &[NodeId]) -> Self {
        let mut places = vec![0; graph.node_count()];
        nodes.iter().enumerate().for_each(|(place, &node)| places[node as usize] = place);
        let distinct = |node: NodeId, others: &mut dyn Iterator<Item = NodeId>| {
            let mut list = Vec::new();
            for other in others.filter(|&other| other != node).map(|it| places[it as usize]) {
                if !list.contains(&other) {
                    list.push(other);
                }
            }
            list
        };
        let mut piece = Self {
            neighbors: Vec::new(),
            edges: Vec::new(),
            hops: Vec::new(),
            successors: Vec::new(),
            has_start: graph.start == Some(nodes[0]),
            goal: nodes.iter().rposition(|node| graph.goals.contains(node)).filter(|&at| at > 0),
        };
        for (place, &node) in nodes.iter().enumerate() {
            let (near, mut depths) =
                (distinct(node, &mut neighbors(graph, node)), vec![UNSEEN; graph.node_count()]);
            spread(graph, node, &mut depths);
            piece.edges.extend(near.iter().filter(|&&it| it > place).map(|&it| (place, it)));
            piece.neighbors.push(near);
            piece.hops.push(nodes.iter().map(|&it| f64::from(depths[it as usize])).collect());
            piece.successors.push(distinct(node, &mut graph.hops(node).iter().map(|hop| hop.node)));
        }
        piece
    }

    pub fn len(&self) -> usize {
        self.neighbors.len()
    }
}
