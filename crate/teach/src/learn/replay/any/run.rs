//! Watches one run: which routes wait, which are stale, and whether it can still return a path.

use gridstep_core::board::{Path, Place};
use gridstep_core::rules::{FrontierKind, GoalTest, Revisit};
use gridstep_core::search::{Entry, Event, NO_NODE, Problem, Skip};
use gridstep_core::space::{Cost, Edge, NodeId};
use std::collections::HashMap;

/// A search that gives up sooner than this was seen to go round for ever.
const LONG: usize = 10_000;

/// A route that was queued.
#[derive(Clone, Copy)]
struct Route {
    /// The serial of the route that it goes on from.
    parent: Option<u32>,
    /// Its last edge, but with the cost of all of it.
    edge: Edge,
}

pub struct Run {
    problem: Problem,
    /// By serial.
    routes: Vec<Route>,
    /// The routes whose calls are under way, or else the one that was expanded last.
    calls: Vec<u32>,
    /// The nodes that have been expanded, each with its depth or its g. A new round forgets them.
    closed: HashMap<NodeId, Cost>,
    bound: f64,
    /// The routes that were turned down in this round and were past its bound, with their f.
    beyond: Vec<(NodeId, f64)>,
    /// By place, the key of every route to it that was generated and has not been taken.
    offers: HashMap<Place, Vec<(NodeId, Cost)>>,
    /// For each node of the answer's path, the one before it.
    parents: HashMap<NodeId, NodeId>,
    /// The g of each of those that has been queued, and whether its parent is, or could as well
    /// be, the one before it.
    links: HashMap<NodeId, (Cost, bool)>,
    /// A place of the path that can no longer get the right parent.
    pub lost: Option<Place>,
    /// Something happened whose other outcomes no fork covers.
    pub is_blurred: bool,
    has_reopened: bool,
}

impl Run {
    /// `path` is legal.
    pub fn new(problem: &Problem, path: &[Place]) -> Self {
        let traits = problem.rules().traits();
        // Where a node is entered again and again, its parents say nothing of the final path.
        let is_tree = problem.rules().revisit_in_force() == Revisit::Tree;
        let path = if is_tree || traits.has_own_ending() { &[] } else { path };
        let path = problem.path_through(path.iter().copied());
        let nodes: Vec<NodeId> = problem.along(&path).map(|(node, _)| node.id).collect();
        Self {
            problem: problem.clone(),
            routes: Vec::new(),
            calls: Vec::new(),
            closed: HashMap::new(),
            bound: f64::INFINITY,
            beyond: Vec::new(),
            offers: HashMap::new(),
            parents: nodes.windows(2).map(|pair| (pair[1], pair[0])).collect(),
            links: HashMap::new(),
            lost: None,
            is_blurred: false,
            has_reopened: false,
        }
    }

    pub fn place(&self, node: NodeId) -> Place {
        self.problem.node(node).place()
    }

    pub fn is_on_path(&self, node: NodeId) -> bool {
        self.parents.contains_key(&node)
    }

    pub fn is_long(&self) -> bool {
        self.routes.len() >= LONG
    }

    fn revisit(&self) -> Revisit {
        self.problem.rules().revisit_in_force()
    }

    /// Whether programs with such a recipe may leave entries in their frontier that go stale.
    fn has_stale_entries(&self) -> bool {
        !self.problem.rules().traits().is_recursive()
            && !matches!(self.revisit(), Revisit::Never | Revisit::Tree)
    }

    /// What makes one route to a node better than another, for a call that is about to be made.
    fn measure(&self, g: Cost) -> Cost {
        match self.problem.rules().traits().counts_moves {
            true => Cost(self.calls.len() as u64),
            false => self.problem.space().level(g),
        }
    }

    fn current(&self) -> Option<Route> {
        self.calls.last().map(|&serial| self.routes[serial as usize])
    }

    pub fn observe(&mut self, event: Event) {
        let is_recursive = self.problem.rules().traits().is_recursive();
        match event {
            Event::Round { bound } => {
                // Whether such a route is turned down for the bound depends on which came first.
                let sets_bound =
                    |&(node, f): &(NodeId, f64)| f <= bound && self.closed.contains_key(&node);
                self.is_blurred |= self.beyond.iter().any(sets_bound);
                (self.closed, self.beyond, self.bound) = (HashMap::new(), Vec::new(), bound);
            }
            Event::Queued { entry: Entry { serial, node, parent, g }, way, .. } => {
                let edge = Edge { node, cost: g, way };
                self.routes.push(Route { parent: self.calls.last().copied(), edge });
                self.offer(node, g);
                if is_recursive {
                    self.closed.insert(node, self.measure(g));
                    self.calls.push(serial);
                } else if self.revisit() != Revisit::Duplicate {
                    self.has_reopened |= self.closed.remove(&node).is_some();
                }
                if let Some(&wanted) = self.parents.get(&node) {
                    self.links.insert(node, (g, parent == wanted));
                    if parent != wanted && self.revisit() == Revisit::Never {
                        self.lost.get_or_insert(self.problem.node(node).place());
                    }
                }
            }
            Event::Skipped { node, g, reason, .. } => {
                self.offer(node, g);
                let (space, from) = (self.problem.space(), self.current().map(|it| it.edge.node));
                // Which of two equally cheap routes a node keeps is a tie-break too.
                if let Some((known, is_linked)) = self.links.get_mut(&node) {
                    *is_linked |= reason == Skip::NotCheaper
                        && from == self.parents.get(&node).copied()
                        && space.level(g) == space.level(*known);
                }
                if is_recursive && self.problem.rules().traits().uses_f() {
                    let f = self.problem.number(self.problem.key(node, g));
                    let is_above = |&call: &u32| self.routes[call as usize].edge.node == node;
                    if f > self.bound
                        && self.revisit() != Revisit::Tree
                        && !self.calls.iter().any(is_above)
                    {
                        self.beyond.push((node, f));
                    }
                }
            }
            Event::Expanded { entry, .. } if !is_recursive => self.close(entry),
            Event::Backtracked { .. } => drop(self.calls.pop()),
            Event::Expanded { .. } | Event::Discarded { .. } => {}
        }
    }

    fn offer(&mut self, node: NodeId, g: Cost) {
        if self.has_stale_entries() {
            self.offers
                .entry(self.place(node))
                .or_default()
                .push((node, self.problem.key(node, g)));
        }
    }

    fn close(&mut self, Entry { serial, node, parent, g }: Entry) {
        self.calls = vec![serial];
        if self.revisit() != Revisit::Tree {
            self.closed.insert(node, g);
        }
        let own = (node, self.problem.key(node, self.routes[serial as usize].edge.cost));
        if let Some(offers) = self.offers.get_mut(&self.problem.node(node).place()) {
            offers.iter().position(|&offer| offer == own).map(|at| offers.swap_remove(at));
        }
        let Some(&wanted) = self.parents.get(&node).filter(|_| parent != NO_NODE) else { return };
        if self.revisit() == Revisit::Duplicate {
            self.links.insert(node, (g, parent == wanted));
        }
        if self.revisit() != Revisit::Relax && !self.links[&node].1 {
            self.lost.get_or_insert(self.problem.node(node).place());
        }
    }

    /// Uses up a route to a closed node at `place` whose turn could have come before `next`'s.
    pub fn take_stale(&mut self, place: Place, next: Option<Entry>) -> bool {
        let Some(offers) = self.offers.get_mut(&place) else { return false };
        let next = next.filter(|_| self.problem.rules().traits().has_priority_queue());
        let turn = next.map_or(Cost::INFINITE, |next| self.problem.key(next.node, next.g));
        let is_due = |(node, key): &(NodeId, Cost)| *key <= turn && self.closed.contains_key(node);
        let taken = offers.iter().position(is_due).map(|at| offers.swap_remove(at));
        // A place with a live entry too leaves it open which of the two a line of the answer is.
        self.is_blurred |= taken.is_some() && (self.problem.is_tour() || self.has_reopened);
        taken.is_some()
    }

    /// The edge that `event` is about to take without a priority queue, then those of the same
    /// parent that another order of neighbors could take in its place, and that parent.
    pub fn siblings(
        &self,
        event: Event,
        arrange: impl Fn(NodeId, &mut [Edge]),
    ) -> Option<(NodeId, Vec<Edge>)> {
        let traits = self.problem.rules().traits();
        match event {
            Event::Queued { way, .. } => {
                let Edge { node: parent, cost: g, .. } = self.current()?.edge;
                let mut edges = self.problem.space().edges(parent);
                arrange(parent, &mut edges);
                let is_admitted = |edge: &Edge| {
                    let g = g + edge.cost;
                    let is_better = |&best: &Cost| traits.has_rounds && self.measure(g) < best;
                    (self.revisit() == Revisit::Tree
                        || self.closed.get(&edge.node).is_none_or(is_better))
                        && (!traits.uses_f()
                            || self.problem.number(self.problem.key(edge.node, g)) <= self.bound)
                };
                let untried = edges.into_iter().skip_while(|edge| edge.way != way);
                Some((
                    parent,
                    untried.filter(|edge| edge.way == way || is_admitted(edge)).collect(),
                ))
            }
            Event::Expanded { entry, .. } => {
                let (at, parent) =
                    (entry.serial as usize, self.routes[entry.serial as usize].parent?);
                let waiting: &mut dyn Iterator<Item = &Route> = match traits.frontier {
                    FrontierKind::Stack => &mut self.routes[..=at].iter().rev(),
                    _ => &mut self.routes[at..].iter(),
                };
                let edges = waiting.take_while(|it| it.parent == Some(parent)).map(|it| it.edge);
                Some((
                    entry.parent,
                    edges.filter(|it| !self.closed.contains_key(&it.node)).collect(),
                ))
            }
            _ => None,
        }
    }

    /// At the end of a run that returned `ours`: whether it could as well have returned `theirs`.
    pub fn may_return(&self, theirs: &[Place], ours: &Path) -> bool {
        let ours: Vec<Place> = ours.places().collect();
        let (Some((goal, stem)), Some((own_goal, own_stem))) =
            (theirs.split_last(), ours.split_last())
        else {
            return false;
        };
        // Of two goals that are generated together, either may come first.
        let tests_early = self.problem.rules().goal_test_in_force() == GoalTest::Generated;
        if stem == own_stem && (goal == own_goal || (tests_early && !self.problem.is_tour())) {
            return true;
        }
        // A path that loops has fewer nodes than moves.
        goal == own_goal
            && self.parents.len() == stem.len()
            && self.lost.is_none()
            && self.problem.rules().traits().has_priority_queue()
            && matches!(self.revisit(), Revisit::Relax | Revisit::RelaxOpen)
            && self.parents.keys().all(|node| self.links.get(node).is_some_and(|link| link.1))
    }
}
