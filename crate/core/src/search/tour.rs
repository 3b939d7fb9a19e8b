//! Visiting every goal, as a space. A node is a place together with the goals that are left.
//!
//! There are 2ⁿ such nodes to a place, so each gets its id only when a search comes upon it.

use super::network::{Network, weighted};
use crate::rules::Heuristic;
use crate::space::{Cost, Edge, NodeId, Space};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    place: NodeId,
    left: u64,
}

pub struct Tour {
    network: Network,
    goals: Vec<NodeId>,
    /// For each goal, the cheapest way to it from every place.
    distances: OnceLock<Vec<Vec<Cost>>>,
    met: Mutex<Met>,
}

/// What searches have come upon so far.
#[derive(Default)]
struct Met {
    states: Vec<State>,
    ids: HashMap<State, NodeId>,
    /// By the goals left, what their cheapest spanning tree costs.
    trees: HashMap<u64, Cost>,
}

impl Tour {
    pub fn new(network: Network) -> Self {
        Self { goals: network.goals(), network, distances: OnceLock::new(), met: Mutex::default() }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn place(&self, node: NodeId) -> NodeId {
        self.state(node).place
    }

    pub fn goals_left(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.members(self.state(node).left).map(|goal| self.goals[goal])
    }

    /// The node that `node` would become by going straight to `place`, if it has been met.
    pub fn beside(&self, node: NodeId, place: NodeId) -> Option<NodeId> {
        let state = self.arriving(place, self.state(node).left);
        self.met().ids.get(&state).copied()
    }

    /// The node at `place` with only this goal left, and the cheapest way from it, if there is one.
    pub fn last_leg(&self, place: NodeId, goal: usize) -> Option<(NodeId, Option<Cost>)> {
        let rest = self.distances().get(goal)?[place as usize];
        Some((self.id(self.arriving(place, 1 << goal)), (rest < Cost::HOPELESS).then_some(rest)))
    }

    pub fn goal_out_of_reach(&self) -> Option<NodeId> {
        let start = self.network.start() as usize;
        let mut goals = self.goals.iter().zip(self.distances());
        goals.find(|(_, to)| to[start] >= Cost::HOPELESS).map(|(&goal, _)| goal)
    }

    fn met(&self) -> MutexGuard<'_, Met> {
        self.met.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state(&self, node: NodeId) -> State {
        self.met().states[node as usize]
    }

    fn id(&self, state: State) -> NodeId {
        let Met { states, ids, .. } = &mut *self.met();
        *ids.entry(state).or_insert_with(|| {
            states.push(state);
            states.len() as NodeId - 1
        })
    }

    /// The goal at a place, as a set of one or none.
    fn bit(&self, place: NodeId) -> u64 {
        self.goals.binary_search(&place).map_or(0, |goal| 1 << goal)
    }

    fn arriving(&self, place: NodeId, left: u64) -> State {
        State { place, left: left & !self.bit(place) }
    }

    fn members(&self, set: u64) -> impl Iterator<Item = usize> + use<> {
        (0..self.goals.len()).filter(move |goal| set >> goal & 1 == 1)
    }
}

/// The heuristics.
impl Tour {
    /// Any way through the goals left goes first to one of them, and then joins them all. So it
    /// costs at least the way to the nearest, plus their cheapest spanning tree. This is consistent.
    fn nearest_and_tree(&self, State { place, left }: State) -> Cost {
        let ways = self.members(left).map(|goal| self.distances()[goal][place as usize]);
        let nearest = ways.min().unwrap_or(Cost::ZERO);
        let known = self.met().trees.get(&left).copied();
        let tree = known.unwrap_or_else(|| self.spanning_tree(left));
        self.met().trees.insert(left, tree);
        (nearest + tree).min(Cost::HOPELESS)
    }

    /// By Prim's algorithm. Two goals are as far apart as the cheaper way between them is.
    fn spanning_tree(&self, set: u64) -> Cost {
        let way = |from: usize, to: usize| self.distances()[to][self.goals[from] as usize];
        let mut outside: Vec<_> = self.members(set).map(|goal| (Cost::HOPELESS, goal)).collect();
        let (mut total, mut joined) = (Cost::ZERO, outside.pop());
        while let Some((_, last)) = joined {
            for (gap, goal) in &mut outside {
                *gap = (*gap).min(way(last, *goal)).min(way(*goal, last));
            }
            let nearest = (0..outside.len()).min_by_key(|&index| outside[index]);
            joined = nearest.map(|index| outside.swap_remove(index));
            total = (total + joined.map_or(Cost::ZERO, |(gap, _)| gap)).min(Cost::HOPELESS);
        }
        total
    }

    fn distances(&self) -> &[Vec<Cost>] {
        self.distances.get_or_init(|| self.goals.iter().map(|&it| self.distances_to(it)).collect())
    }

    /// By Dijkstra's algorithm, backward.
    fn distances_to(&self, goal: NodeId) -> Vec<Cost> {
        let mut distances = vec![Cost::HOPELESS; self.network.node_count()];
        let mut heap = BinaryHeap::from([Reverse((Cost::ZERO, goal))]);
        distances[goal as usize] = Cost::ZERO;
        while let Some(Reverse((cost, place))) = heap.pop() {
            if cost > distances[place as usize] {
                continue;
            }
            for from in self.network.edges_into(place) {
                if cost + from.cost < distances[from.node as usize] {
                    distances[from.node as usize] = cost + from.cost;
                    heap.push(Reverse((cost + from.cost, from.node)));
                }
            }
        }
        distances
    }
}

impl Space for Tour {
    fn node_count(&self) -> usize {
        self.met().states.len()
    }

    fn name(&self, node: NodeId) -> String {
        self.network.name(self.place(node))
    }

    fn start(&self) -> NodeId {
        let all = self.members(u64::MAX).map(|goal| 1 << goal).sum();
        self.id(self.arriving(self.network.start(), all))
    }

    fn start_cost(&self) -> Cost {
        self.network.start_cost()
    }

    fn is_goal(&self, node: NodeId) -> bool {
        self.state(node).left == 0
    }

    fn goals(&self) -> Vec<NodeId> {
        if self.is_goal(self.start()) {
            return vec![self.start()];
        }
        self.goals.iter().map(|&place| self.id(State { place, left: 0 })).collect()
    }

    fn edges(&self, node: NodeId) -> Vec<Edge> {
        let State { place, left } = self.state(node);
        let onward = |edge: Edge| Edge { node: self.id(self.arriving(edge.node, left)), ..edge };
        self.network.edges(place).into_iter().map(onward).collect()
    }

    fn edges_into(&self, node: NodeId) -> Vec<Edge> {
        let State { place, left } = self.state(node);
        // A goal here was visited before, or is being visited just now.
        let mut sets = vec![left, left | self.bit(place)];
        sets.dedup();
        let mut edges = Vec::new();
        for edge in self.network.edges_into(place) {
            let possible =
                sets.iter().filter(|&&left| left != 0 && left & self.bit(edge.node) == 0);
            let from = |&left: &u64| self.id(State { place: edge.node, left });
            edges.extend(possible.map(|left| Edge { node: from(left), ..edge }));
        }
        edges
    }

    /// Any heuristic but `auto` is taken for the farthest of the goals left.
    fn h(&self, node: NodeId) -> Cost {
        let state @ State { place, left } = self.state(node);
        let rules = self.network.rules();
        if rules.heuristic == Heuristic::Auto && rules.traits().uses_h() {
            return self.nearest_and_tree(state);
        }
        let guesses = self.members(left).map(|goal| self.network.estimate(goal, place));
        self.network.cost(guesses.fold(0.0, f64::max))
    }

    fn weighted_h(&self, node: NodeId) -> Cost {
        match self.network.rules() {
            rules if rules.weight_in_force() == 1.0 => self.h(node),
            rules => self.network.cost(weighted(self.number(self.h(node)), rules)),
        }
    }

    fn position(&self, node: NodeId) -> u32 {
        self.network.position(self.place(node))
    }

    fn level(&self, cost: Cost) -> Cost {
        self.network.level(cost)
    }

    fn number(&self, cost: Cost) -> f64 {
        self.network.number(cost)
    }
}
