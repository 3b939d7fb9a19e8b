//! Growing a tree from what each step did.

use super::{Branch, Fate, MOST_ROUTES, SearchTree, TreeScope};
use crate::explain::lines::MOST_LINES;
use gridstep_core::board::Path;
use gridstep_core::rules::Revisit;
use gridstep_core::search::{Arrival, Node, Side, Skip};
use gridstep_core::timeline::{Happening, Moment, Visit};
use gridstep_core::trace::Numbers;

pub fn grow(moment: Moment, scope: TreeScope) -> SearchTree {
    let timeline = moment.timeline();
    let is_round = |happening: &Happening| matches!(happening, Happening::Round(_));
    // A round's first step begins by finishing the round before.
    let round_of = |moment: Moment| moment.round().map_or(0, |round| round.first_step);
    let first = match scope.told {
        Some(told) if !moment.happenings(MOST_LINES).iter().take(told).any(is_round) => {
            round_of(moment.before())
        }
        _ => round_of(moment),
    };
    let tree = SearchTree { branches: Vec::new(), current: None, moment, is_cut: false };
    let mut growth = Growth { tree, scope, in_hand: None };
    for step in first..=moment.step() {
        let now = timeline.at(step);
        (growth.tree.moment, growth.tree.current) = (now, None);
        let mut happenings = if step == 0 { seeds(now) } else { Vec::new() };
        match scope.told.filter(|_| step == moment.step()) {
            Some(told) => happenings.extend(now.happenings(MOST_LINES).into_iter().take(told)),
            None => happenings.extend(now.happenings(usize::MAX)),
        }
        let begun = happenings.iter().position(is_round).unwrap_or(0);
        if happenings.into_iter().skip(begun).try_for_each(|it| growth.follow(it)).is_none() {
            return SearchTree { current: None, is_cut: true, ..growth.tree };
        }
    }
    if scope.told.is_none() {
        growth.mark_next();
        growth.mark_path();
    }
    growth.tree
}

/// What waits before the first step.
fn seeds(moment: Moment) -> Vec<Happening> {
    let mut seeds = moment.frontier(0..MOST_ROUTES + 1).1;
    seeds.sort_unstable_by_key(|entry| entry.serial);
    seeds.into_iter().map(|entry| Happening::Queued(entry.route())).collect()
}

struct Growth<'a> {
    tree: SearchTree<'a>,
    scope: TreeScope,
    /// The branch whose neighbors are being tried.
    in_hand: Option<usize>,
}

impl<'a> Growth<'a> {
    /// `None` once the tree is full.
    fn follow(&mut self, happening: Happening<'a>) -> Option<()> {
        match happening {
            Happening::Queued(visit) => {
                if matches!(visit.arrival, Arrival::Improved | Arrival::Overwritten) {
                    self.outdate(visit, Fate::Replaced);
                }
                self.queue(visit)?;
            }
            Happening::Expanded { visit, .. } => {
                // A trace may expand what it never queued.
                let index = self.untaken(visit).or_else(|| self.queue(visit))?;
                let rules = self.tree.moment.timeline().rules();
                if rules.is_none_or(|rules| rules.revisit_in_force() != Revisit::Tree) {
                    self.outdate(visit, Fate::Stale);
                }
                let branch = &mut self.tree.branches[index];
                (branch.fate, branch.expanded) = (Fate::Expanded, Some(self.tree.moment.step()));
                branch.numbers = visit.numbers;
                (self.in_hand, self.tree.current) = (Some(index), Some(index));
            }
            Happening::Discarded(entry) => {
                if let Some(index) = self.untaken(entry.route()) {
                    self.tree.branches[index].fate = Fate::Discarded;
                }
            }
            // Jump point search does not say where a jump that it turned down had led.
            Happening::Skipped { .. } if self.tree.moment.traits().jumps => {}
            Happening::Skipped { from, to, offered, reason } => {
                self.prune(from, to, offered, reason)?
            }
            Happening::Backtracked { .. } => {
                if let Some(branch) = self.in_hand.map(|index| &mut self.tree.branches[index]) {
                    (branch.fate, self.in_hand) = (Fate::Backtracked, branch.parent);
                }
            }
            Happening::Round(_) | Happening::Blocked { .. } => {}
        }
        Some(())
    }

    fn queue(&mut self, visit: Visit<'a>) -> Option<usize> {
        let branch = Branch {
            serial: Some(visit.serial),
            is_reopened: visit.arrival == Arrival::Reopened,
            ..self.sprout(visit.parent, visit.node, visit.side, visit.numbers)
        };
        self.add(branch)
    }

    fn prune(&mut self, from: Node, to: Node<'a>, offered: Numbers, reason: Skip) -> Option<()> {
        let side = self.in_hand.map_or(Side::Start, |index| self.tree.branches[index].side);
        let is_missed = matches!(reason, Skip::Closed | Skip::Discovered)
            && !self.tree.moment.traits().ignores_costs()
            && (self.routes_to(to, side).filter(|(_, it)| it.fate == Fate::Expanded).last())
                .or_else(|| self.routes_to(to, side).last())
                .is_some_and(|(_, kept)| offered.g < kept.numbers.g);
        if is_missed || self.scope.has_pruned {
            let fate = if is_missed { Fate::Missed(reason) } else { Fate::Pruned(reason) };
            self.add(Branch { fate, ..self.sprout(Some(from), to, side, offered) })?;
        }
        Some(())
    }

    fn sprout(
        &self,
        from: Option<Node>,
        node: Node<'a>,
        side: Side,
        numbers: Numbers,
    ) -> Branch<'a> {
        Branch {
            node,
            parent: from.and_then(|from| self.branch_at(from, side)),
            side,
            numbers,
            serial: None,
            made: self.tree.moment.step(),
            expanded: None,
            fate: Fate::Waiting,
            is_duplicate: self.routes_to(node, side).next().is_some(),
            is_reopened: false,
            is_on_path: false,
        }
    }

    fn add(&mut self, branch: Branch<'a>) -> Option<usize> {
        let index = Some(self.tree.branches.len()).filter(|&index| index < MOST_ROUTES)?;
        self.tree.branches.push(branch);
        Some(index)
    }

    /// Gives the routes that wait at `visit`'s node their fate.
    fn outdate(&mut self, visit: Visit, fate: Fate) {
        for branch in &mut self.tree.branches {
            if (branch.node, branch.side, branch.fate) == (visit.node, visit.side, Fate::Waiting) {
                branch.fate = fate;
            }
        }
    }

    fn routes_to(&self, node: Node, side: Side) -> impl Iterator<Item = (usize, &Branch<'a>)> {
        let is_one = move |it: &Branch| (it.node.id, it.side) == (node.id, side) && !it.is_pruned();
        self.tree.branches.iter().enumerate().filter(move |(_, branch)| is_one(branch))
    }

    /// The branch that a route from `node` goes on from. Only a trace names one that is not in hand.
    fn branch_at(&self, node: Node, side: Side) -> Option<usize> {
        let latest = || self.routes_to(node, side).max_by_key(|(_, it)| it.expanded);
        let in_hand = self.in_hand.filter(|&index| self.tree.branches[index].node == node);
        in_hand.or_else(|| Some(latest()?.0))
    }

    /// The branch that is `visit`'s route, among those that `is_fit`. A trace does not say which
    /// entry it takes, so there it is the one with the same parent, and if possible the same g.
    fn find(&self, visit: Visit, is_fit: fn(&Branch) -> bool) -> Option<usize> {
        let is_trace = self.tree.moment.timeline().rules().is_none();
        let parent = |branch: &Branch| Some(self.tree.branches[branch.parent?].node);
        let is_same = |branch: &Branch| match is_trace {
            true => visit.parent.zip(parent(branch)).is_none_or(|(one, other)| one == other),
            false => branch.serial == Some(visit.serial),
        };
        let same =
            self.routes_to(visit.node, visit.side).filter(|(_, it)| is_fit(it) && is_same(it));
        Some(same.max_by_key(|(_, it)| (it.numbers.g == visit.numbers.g, it.expanded))?.0)
    }

    fn untaken(&self, visit: Visit) -> Option<usize> {
        self.find(visit, |branch| branch.expanded.is_none() && branch.fate != Fate::Discarded)
    }

    /// A tie may have been settled by hand, so the record is asked and not the frontier.
    fn mark_next(&mut self) {
        let (timeline, step) = (self.tree.moment.timeline(), self.tree.moment.step());
        let coming = (step < timeline.steps()).then(|| timeline.at(step + 1).current()).flatten();
        if let Some(index) = coming.and_then(|visit| self.untaken(visit)) {
            self.tree.branches[index].fate = Fate::Next;
        }
    }

    /// A path follows each node's latest parent, so after a reopening it may change branches.
    fn mark_path(&mut self) {
        let moment = self.tree.moment;
        let Some(outcome) = moment.outcome().filter(|it| it.found()) else { return };
        let ends = self.path_ends(&outcome.path).unwrap_or_default();
        for visit in ends.into_iter().flat_map(|end| moment.route(end).take(MOST_ROUTES)) {
            if let Some(index) = self.find(visit, |_| true) {
                self.tree.branches[index].is_on_path = true;
            }
        }
    }

    /// The route to the goal, or the two that meet.
    fn path_ends(&self, path: &Path) -> Option<Vec<Visit<'a>>> {
        let moment = self.tree.moment;
        if moment.timeline().rules().is_none() {
            return Some(vec![moment.visit_at(path.places().next_back()?)?]);
        }
        if !moment.traits().has_two_sides {
            let end = moment.happenings(usize::MAX).into_iter().rev().find_map(|it| match it {
                Happening::Queued(visit) | Happening::Expanded { visit, .. } => Some(visit),
                _ => None,
            });
            return Some(vec![end?]);
        }
        let places = |end| moment.route(end).map(|visit| visit.node.place()).collect::<Vec<_>>();
        moment.problem().along(path).find_map(|(node, _)| {
            let reach = |side| moment.visit_from(side, node);
            let (there, back) = (reach(Side::Start)?, reach(Side::Goal)?);
            let joined = places(there).into_iter().rev().chain(places(back).into_iter().skip(1));
            joined.eq(path.places()).then(|| vec![there, back])
        })
    }
}
