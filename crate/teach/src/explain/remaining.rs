//! The true remaining cost of every node, a cheapest path, and another that ties with it.

use gridstep_core::board::Path;
use gridstep_core::error::Result;
use gridstep_core::memory;
use gridstep_core::search::{Audit, Problem};
use gridstep_core::space::{Cost, Edge, NodeId, Way};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// On the cheapest path, beyond the node that a tie is being sought from.
const AHEAD: u8 = 1 << 3;
/// Leads to no node that is `AHEAD`, or is being tried.
const TRIED: u8 = 1 << 4;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Clearing,
    Searching,
    Tracing,
    SeekingTie,
    Done,
}

/// Dijkstra's algorithm backward from the goals, in slices. It is not for tours, which have too
/// many nodes.
pub struct Remaining {
    problem: Problem,
    /// Has to pass first, if a plain grid's costs are rounded.
    audit: Option<Box<Audit>>,
    phase: Phase,
    costs: Vec<Cost>,
    /// The next node on a cheapest way. Where moves cost nothing, the costs alone would lead in
    /// circles. A plain grid may be huge, so it has the direction in the lowest bits of its marks.
    onward: Vec<NodeId>,
    marks: Vec<u8>,
    heap: BinaryHeap<Reverse<(Cost, NodeId)>>,
    settled: usize,
    nodes: Vec<NodeId>,
    /// How many of those have been tried as the place where a tie branches off.
    passed: usize,
    /// The branch in hand, from the last of those.
    branch: Vec<NodeId>,
    path: Path,
    tie: Option<Path>,
}

impl Remaining {
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.clone(),
            audit: problem.plain_grid().and_then(Audit::of),
            phase: if problem.lost_cause().is_none() { Phase::Clearing } else { Phase::Done },
            costs: Vec::new(),
            onward: Vec::new(),
            marks: Vec::new(),
            heap: BinaryHeap::new(),
            settled: 0,
            nodes: Vec::new(),
            passed: 0,
            branch: Vec::new(),
            path: Path::default(),
            tie: None,
        }
    }

    /// Works on about `budget` nodes, and says whether all is done. Fails if rounding hides the
    /// cheapest path.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        while let Some((audit, grid)) = self.audit.as_mut().zip(self.problem.plain_grid()) {
            if audit.advance(grid, budget)? {
                audit.vouch_for_all()?;
                self.audit = None;
            } else if budget != usize::MAX {
                return Ok(false);
            }
        }
        for _ in 0..budget {
            match self.phase {
                Phase::Clearing => {
                    if !self.clear()? && budget != usize::MAX {
                        break;
                    }
                }
                Phase::Searching => self.settle()?,
                Phase::Tracing => self.trace()?,
                Phase::SeekingTie => self.seek_tie()?,
                Phase::Done => break,
            }
        }
        Ok(self.is_done())
    }

    pub fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let nodes = self.problem.board().size() + 1;
        if self.is_done() { 1.0 } else { self.settled as f64 / nodes as f64 }
    }

    /// The cheapest cost from a node to a goal. `None` if there is no way, or not yet an answer.
    pub fn cost(&self, id: NodeId) -> Option<Cost> {
        let cost = self.costs.get(id as usize).filter(|_| self.is_done());
        cost.copied().filter(|&cost| cost != Cost::INFINITE)
    }

    /// How many nodes can reach a goal, the goals included.
    pub fn reach(&self) -> usize {
        self.settled
    }

    /// A cheapest path. Empty if there is none, or not yet an answer.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Another path that is as cheap as [`Self::path`] and visits no node twice.
    pub fn tie(&self) -> Option<&Path> {
        self.tie.as_ref()
    }

    /// Does a slice of setting up, and says whether that was all.
    fn clear(&mut self) -> Result<bool> {
        let nodes = self.problem.board().size();
        let is_clear = memory::fill_slice(&mut self.costs, Cost::INFINITE, nodes)?
            && memory::fill_slice(&mut self.marks, 0, nodes)?
            && (self.problem.plain_grid().is_some()
                || memory::fill_slice(&mut self.onward, 0, nodes)?);
        for goal in self.problem.space().goals().into_iter().filter(|_| is_clear) {
            self.costs[goal as usize] = Cost::ZERO;
            self.heap.push(Reverse((Cost::ZERO, goal)));
            self.phase = Phase::Searching;
        }
        Ok(is_clear)
    }

    fn settle(&mut self) -> Result<()> {
        let Self { problem, costs, onward, marks, heap, .. } = self;
        heap.try_reserve(8)?;
        let Some(Reverse((cost, id))) = heap.pop() else {
            *heap = BinaryHeap::new();
            let has_path = costs[problem.space().start() as usize] != Cost::INFINITE;
            self.phase = if has_path { Phase::Tracing } else { Phase::Done };
            return Ok(());
        };
        if cost != costs[id as usize] {
            return Ok(());
        }
        self.settled += 1;
        let mut is_better = |from: NodeId, total: Cost| {
            let is_better = total < costs[from as usize];
            if is_better {
                costs[from as usize] = total;
                heap.push(Reverse((total, from)));
            }
            is_better
        };
        match problem.plain_grid() {
            Some(grid) => (grid.moves_into(id).filter(|from| is_better(from.id, cost + from.cost)))
                .for_each(|from| marks[from.id as usize] = from.direction.opposite() as u8),
            None => (problem.space().edges_into(id).into_iter())
                .filter(|from| is_better(from.node, cost + from.cost))
                .for_each(|from| onward[from.node as usize] = id),
        }
        Ok(())
    }

    fn next_on_the_way(&self, id: NodeId) -> NodeId {
        let Some(map) = self.problem.plain_grid().map(|grid| grid.map()) else {
            return self.onward[id as usize];
        };
        let direction = Way(self.marks[id as usize].into()).direction();
        map.id(map.cell(id).toward(direction)).expect("a move stays on the map")
    }

    fn trace(&mut self) -> Result<()> {
        let space = self.problem.space();
        let id = self.nodes.last().map_or(space.start(), |&last| self.next_on_the_way(last));
        memory::push(&mut self.nodes, id)?;
        self.marks[id as usize] |= AHEAD;
        if space.is_goal(id) {
            self.phase = Phase::SeekingTie;
        }
        Ok(())
    }

    /// Any other cheapest path leaves this one somewhere, keeps to moves that waste nothing, and
    /// rejoins it further on or reaches another goal. A node that led nowhere from one place leads
    /// nowhere from a later one, so each is tried once.
    fn seek_tie(&mut self) -> Result<()> {
        let Some(&tip) = self.branch.last() else {
            if self.passed + 1 == self.nodes.len() {
                return self.finish(None);
            }
            self.passed += 1;
            return self.extend_branch(self.nodes[self.passed - 1]);
        };
        let (problem, rest) = (&self.problem, |id: NodeId| self.costs[id as usize]);
        let is_open = |next: &Edge| {
            let is_path_itself = self.branch.len() == 1 && next.node == self.nodes[self.passed];
            !is_path_itself
                && self.marks[next.node as usize] & TRIED == 0
                && rest(next.node) != Cost::INFINITE
                && !problem.exceeds(rest(next.node) + next.cost, rest(tip))
        };
        match problem.space().edges(tip).into_iter().find(is_open).map(|next| next.node) {
            None => drop(self.branch.pop()),
            Some(next)
                if self.marks[next as usize] & AHEAD != 0 || problem.space().is_goal(next) =>
            {
                return self.finish(Some(next));
            }
            Some(next) => self.extend_branch(next)?,
        }
        Ok(())
    }

    fn extend_branch(&mut self, id: NodeId) -> Result<()> {
        self.marks[id as usize] = TRIED;
        memory::push(&mut self.branch, id)
    }

    /// The branch in hand makes a tie if it has an `end`.
    fn finish(&mut self, end: Option<NodeId>) -> Result<()> {
        let (nodes, branch) = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.branch));
        memory::check_room(24 * (nodes.len() + branch.len()))?;
        let path = |parts: &[&[NodeId]]| {
            let ids = parts.iter().copied().flatten();
            self.problem.path_through(ids.map(|&id| self.problem.board().place(id)))
        };
        self.tie = end.map(|end| {
            let rejoined = nodes.iter().position(|&id| id == end).map(|at| &nodes[at..]);
            path(&[&nodes[..self.passed - 1], &branch, rejoined.unwrap_or(&[end])])
        });
        (self.path, self.phase) = (path(&[&nodes]), Phase::Done);
        Ok(())
    }
}
