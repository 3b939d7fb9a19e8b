//! The order in which a run tries neighbors. It is fixed: a grid has one order of directions, and
//! each node of a graph one order of its edges.

use super::forks::Pick;
use crate::learn::answer::Claim;
use gridstep_core::board::Place;
use gridstep_core::rules::FrontierKind;
use gridstep_core::search::{Event, Observer, Problem};
use gridstep_core::space::{Edge, NodeId, Way};
use std::collections::HashMap;

/// A set of edges is the bits of a `u64`.
const MOST_EDGES: u32 = 64;

/// The order as far as no pick decides it.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Forward,
    Backward,
    /// As they come in the answer.
    Guided,
}

pub struct Neighbors {
    listing: Listing,
    is_grid: bool,
    /// A stack gives up first what was pushed last.
    is_stack: bool,
    /// When the answer's order first has each place, or with no order its path.
    turns: HashMap<Place, usize>,
    follows_path: bool,
    /// By node, or under 0 for all of a grid: the edges that are taken after each.
    after: HashMap<NodeId, Vec<u64>>,
    /// The same as the run began. Its order is not to change on the way.
    settled: HashMap<NodeId, Vec<u64>>,
}

impl Neighbors {
    pub fn new(problem: &Problem, claim: &Claim) -> Self {
        let guide = if claim.order.is_empty() { &claim.path } else { &claim.order };
        Self {
            listing: Listing::Forward,
            is_grid: problem.map().is_some(),
            is_stack: problem.rules().traits().frontier == FrontierKind::Stack,
            turns: guide.iter().enumerate().rev().map(|(turn, &place)| (place, turn)).collect(),
            follows_path: claim.order.is_empty() && !problem.is_tour(),
            after: HashMap::new(),
            settled: HashMap::new(),
        }
    }

    pub fn restart(&mut self, listing: Listing, picks: impl Iterator<Item = Pick>) {
        self.listing = listing;
        self.after.clear();
        picks.for_each(|pick| self.require(pick));
        self.settled.clone_from(&self.after);
    }

    pub fn require(&mut self, pick: Pick) {
        let Pick::Ahead { parent, way, rivals: rivals @ 1.. } = pick else { return };
        let after = self.after.entry(self.scope(parent)).or_default();
        let ways = (u64::BITS - (rivals | bit(way)).leading_zeros()) as usize;
        after.resize(after.len().max(ways), 0);
        let of_rivals = after.iter().enumerate().filter(|&(rival, _)| rivals >> rival & 1 == 1);
        let later = of_rivals.fold(rivals, |set, (_, more)| set | more);
        for (earlier, after) in (0..).zip(after) {
            if Way(earlier) == way || *after & bit(way) != 0 {
                *after |= later;
            }
        }
    }

    /// Which of these edges, the search's own choice first, the picks so far allow to be the next.
    /// `None` if they are too many to tell.
    pub fn picks(&self, parent: NodeId, edges: &[Edge]) -> Option<Vec<(NodeId, Pick)>> {
        if edges.iter().any(|edge| edge.way.0 >= MOST_EDGES) {
            return (edges.len() == 1).then(Vec::new);
        }
        let all = edges.iter().fold(0, |set, edge| set | bit(edge.way));
        let after = self.after.get(&self.scope(parent)).map_or(&[][..], Vec::as_slice);
        let held = edges.iter().fold(0, |set, edge| set | later(after, edge));
        let pick =
            |&Edge { node, way, .. }| (node, Pick::Ahead { parent, way, rivals: all & !bit(way) });
        Some(edges.iter().filter(|edge| held & bit(edge.way) == 0).map(pick).collect())
    }

    fn scope(&self, parent: NodeId) -> NodeId {
        if self.is_grid { 0 } else { parent }
    }

    /// Puts a node's edges in the order that they are tried.
    pub fn arrange(&self, problem: &Problem, node: NodeId, edges: &mut [Edge]) {
        if (self.listing == Listing::Backward) != self.is_stack {
            edges.reverse();
        }
        let turn = |node| self.turns.get(&problem.node(node).place()).copied();
        if self.listing == Listing::Guided {
            let now = turn(node).filter(|_| self.follows_path).map_or(0, |own| own + 1);
            edges.sort_by_cached_key(|edge| {
                turn(edge.node).filter(|&it| it >= now).unwrap_or(usize::MAX)
            });
        }
        // An edge has more after it than any that is among those.
        if let Some(after) = self.settled.get(&self.scope(node)) {
            edges.sort_by_key(|edge| std::cmp::Reverse(later(after, edge).count_ones()));
        }
        if self.is_stack {
            edges.reverse();
        }
    }

    pub fn observer(&self, problem: Problem) -> Arranger<'_> {
        Arranger { neighbors: self, problem, events: Vec::new() }
    }
}

fn later(after: &[u64], edge: &Edge) -> u64 {
    after.get(edge.way.0 as usize).copied().unwrap_or(0)
}

fn bit(way: Way) -> u64 {
    1 << way.0
}

/// Has a search try neighbors in their order, and collects its events.
pub struct Arranger<'a> {
    neighbors: &'a Neighbors,
    problem: Problem,
    pub events: Vec<Event>,
}

impl Observer for Arranger<'_> {
    fn observe(&mut self, event: Event) {
        self.events.push(event);
    }

    fn arrange(&mut self, node: NodeId, edges: &mut [Edge]) {
        self.neighbors.arrange(&self.problem, node, edges);
    }
}
