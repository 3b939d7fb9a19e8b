//! Named nodes, the edges between them, and a table of h.

mod parts;

pub use parts::{Link, MAX_EDGES, MAX_NAME, MAX_NODES, Parts, Position};

use crate::error::{Error, Result};
use crate::map::CostRange;
use crate::memory;
use crate::space::NodeId;
use crate::text::excerpt;
use std::sync::Arc;

/// A graph, prepared for many searches. Cloning one is cheap. To edit one, change its
/// [`Graph::parts`] and make another.
#[derive(Clone, Debug)]
pub struct Graph {
    structure: Arc<Structure>,
    /// Where each node is drawn, unless that is left to the automatic layout.
    pub positions: Option<Arc<[Position]>>,
    pub start: Option<NodeId>,
    pub goals: Vec<NodeId>,
}

#[derive(Debug)]
struct Structure {
    parts: Parts,
    /// The nodes in the order of their names, and each node's place in that order.
    sorted: Vec<NodeId>,
    ranks: Vec<u32>,
    outgoing: Neighbors,
    /// An undirected graph needs none.
    incoming: Option<Neighbors>,
    cost_range: CostRange,
}

/// The far end of an edge, and what the edge costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hop {
    pub node: NodeId,
    pub cost: f64,
}

/// Every node's list of neighbors, one after another.
#[derive(Debug)]
struct Neighbors {
    starts: Vec<u32>,
    hops: Vec<Hop>,
}

impl Neighbors {
    fn new(nodes: usize, links: impl Iterator<Item = Link> + Clone) -> Result<Self> {
        let mut starts = memory::filled(0, nodes + 1)?;
        links.clone().for_each(|link| starts[link.from as usize + 1] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut hops = memory::filled(Hop::default(), starts[nodes] as usize)?;
        let mut free = memory::copied(&starts)?;
        for Link { from, to, cost } in links {
            hops[free[from as usize] as usize] = Hop { node: to, cost };
            free[from as usize] += 1;
        }
        Ok(Self { starts, hops })
    }

    fn of(&self, node: NodeId) -> &[Hop] {
        &self.hops[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

impl Graph {
    /// With no start, goal or positions yet. Fails on parts that make no graph.
    pub fn new(parts: Parts) -> Result<Self> {
        parts.check()?;
        let (count, links) = (parts.names.len(), parts.edges.iter().copied());
        let sorted = parts.sorted_by_name()?;
        let mut ranks = memory::filled(0, count)?;
        (0..).zip(&sorted).for_each(|(rank, &node)| ranks[node as usize] = rank);

        let both_ways =
            |link: Link| [link, link.reversed()].into_iter().take(1 + usize::from(!link.is_loop()));
        let (outgoing, incoming) = if parts.is_directed {
            let incoming = Neighbors::new(count, links.clone().map(Link::reversed))?;
            (Neighbors::new(count, links.clone())?, Some(incoming))
        } else {
            (Neighbors::new(count, links.clone().flat_map(both_ways))?, None)
        };
        let mut cost_range = CostRange::EMPTY;
        links.for_each(|link| cost_range.include(link.cost, 1));
        let cost_range = if parts.edges.is_empty() { CostRange::UNIT } else { cost_range };
        let structure = Structure { parts, sorted, ranks, outgoing, incoming, cost_range };
        Ok(Self { structure: structure.into(), positions: None, start: None, goals: Vec::new() })
    }

    pub fn parts(&self) -> &Parts {
        &self.structure.parts
    }

    pub fn node_count(&self) -> usize {
        self.parts().names.len()
    }

    pub fn nodes(&self) -> std::ops::Range<NodeId> {
        0..self.node_count() as NodeId
    }

    pub fn name(&self, node: NodeId) -> &str {
        &self.parts().names[node as usize]
    }

    pub fn find(&self, name: &str) -> Option<NodeId> {
        let sorted = &self.structure.sorted;
        let by_value = |name| (str::parse::<i64>(name).ok(), name);
        // They are sorted in one of these two ways.
        let found = (sorted.binary_search_by_key(&name, |&it| self.name(it))).or_else(|_| {
            sorted.binary_search_by_key(&by_value(name), |&it| by_value(self.name(it)))
        });
        found.ok().map(|rank| sorted[rank])
    }

    /// The node that `option` names.
    pub fn named(&self, option: &str, name: &str) -> Result<NodeId> {
        self.find(name).or_else(|| self.find(name.trim())).ok_or_else(|| {
            let sorted = &self.structure.sorted;
            let some: Vec<_> = sorted.iter().take(8).map(|&it| excerpt(self.name(it))).collect();
            let more = if sorted.len() > some.len() { ", …" } else { "" };
            Error::bad_value(option, name, &format!("a node ({}{more})", some.join(", ")))
        })
    }

    /// A node's place in the order of names, from 0.
    pub fn rank(&self, node: NodeId) -> u32 {
        self.structure.ranks[node as usize]
    }

    /// The edges out of a node, in the order that they were listed.
    pub fn hops(&self, node: NodeId) -> &[Hop] {
        self.structure.outgoing.of(node)
    }

    /// The edges into a node. Each names where it comes from.
    pub fn hops_into(&self, node: NodeId) -> &[Hop] {
        self.structure.incoming.as_ref().unwrap_or(&self.structure.outgoing).of(node)
    }

    pub fn cost_range(&self) -> CostRange {
        self.structure.cost_range
    }

    /// Whether the two share their nodes, edges and h, which shows at once that neither was edited.
    pub fn shares_parts_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.structure, &other.structure)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        80 * self.node_count() + 48 * self.parts().edges.len()
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (self.start, &self.goals, &self.positions) == (other.start, &other.goals, &other.positions)
            && (self.shares_parts_with(other) || self.parts() == other.parts())
    }
}
