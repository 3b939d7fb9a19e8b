//! The search tree: every route that a search has made, under the route that it goes on from.

mod growth;
mod words;

use gridstep_core::board::Path;
use gridstep_core::graph::Hop;
use gridstep_core::search::{Node, Side, Skip};
use gridstep_core::timeline::Moment;
use gridstep_core::trace::Numbers;

/// Nobody can read a larger tree, and this bounds the work for one too.
pub const MOST_ROUTES: usize = 300;

pub struct SearchTree<'a> {
    /// In the order they were made, so each comes after its parent.
    pub branches: Vec<Branch<'a>>,
    /// The branch that the step in view expanded.
    pub current: Option<usize>,
    /// The step that is shown. It is earlier than the one asked for if the tree is cut.
    pub moment: Moment<'a>,
    /// Whether the tree stops at [`MOST_ROUTES`].
    pub is_cut: bool,
}

/// One route, known by the node that it ends at.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    pub node: Node<'a>,
    /// Its parent's place in `branches`.
    pub parent: Option<usize>,
    pub side: Side,
    pub numbers: Numbers,
    /// A pruned route was never queued, and has none.
    pub serial: Option<u32>,
    /// The steps that made it and that expanded it.
    pub made: u32,
    pub expanded: Option<u32>,
    pub fate: Fate,
    /// Whether an earlier branch of its side ends at the same node.
    pub is_duplicate: bool,
    pub is_reopened: bool,
    pub is_on_path: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Waiting,
    Next,
    /// In a recursive search, it is still on the call stack.
    Expanded,
    Backtracked,
    /// A later route to its node took its place.
    Replaced,
    /// Its node was expanded by another route while it waited.
    Stale,
    /// It was replaced or stale, and has left the frontier.
    Discarded,
    Pruned(Skip),
    /// Pruned, though it is cheaper than the route that its node kept.
    Missed(Skip),
}

/// How much of a search to show.
#[derive(Clone, Copy, Debug, Default)]
pub struct TreeScope {
    /// A route that was pruned though it is cheaper shows either way.
    pub has_pruned: bool,
    /// Within a step, how many of its happenings: a line's [`told`](super::Line::told).
    pub told: Option<usize>,
}

impl TreeScope {
    /// Whole steps. On a grid most moves lead back to a known cell, and would bury the tree.
    pub fn usual(moment: Moment) -> Self {
        Self { has_pruned: moment.problem().map().is_none(), told: None }
    }
}

impl<'a> SearchTree<'a> {
    /// Of iterative deepening, the round in hand. A bidirectional search has a root for each end.
    pub fn new(moment: Moment<'a>, scope: TreeScope) -> Self {
        growth::grow(moment, scope)
    }

    /// A branch, its parent, and so on up to its root.
    pub fn ancestry(&self, branch: usize) -> impl Iterator<Item = &Branch<'a>> {
        let parent = |branch: &&Branch| Some(&self.branches[branch.parent?]);
        std::iter::successors(self.branches.get(branch), parent)
    }

    /// Every branch as an outline lists them: each is followed by all that is under it.
    pub fn outline(&self) -> Vec<usize> {
        let all = 0..self.branches.len();
        let under =
            |parent| all.clone().rev().filter(move |&it| self.branches[it].parent == parent);
        let (mut outline, mut stack) = (Vec::new(), under(None).collect::<Vec<_>>());
        while let Some(branch) = stack.pop() {
            outline.push(branch);
            stack.extend(under(Some(branch)));
        }
        outline
    }

    /// A branch's route on the board, in the direction of its moves.
    pub fn route(&self, branch: usize) -> Path {
        let mut stops: Vec<_> = self.ancestry(branch).collect();
        if stops.first().is_some_and(|last| last.side == Side::Start) {
            stops.reverse();
        }
        if let Some(map) = self.moment.problem().map() {
            let turns: Vec<_> = stops.iter().filter_map(|stop| stop.node.cell()).collect();
            return Path::Cells(map.join_jumps(&turns));
        }
        let g = |index: usize| stops[index].numbers.g.value();
        let hop = |index: usize| {
            let cost = (g(index) - g(index.saturating_sub(1))).abs();
            Some(Hop { node: stops[index].node.place().node()?, cost })
        };
        Path::Hops((0..stops.len()).filter_map(hop).collect())
    }
}

impl Branch<'_> {
    pub fn is_pruned(&self) -> bool {
        self.serial.is_none()
    }
}
