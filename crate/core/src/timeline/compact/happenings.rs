//! What happened within one step, and what happened to one node, read back from the record.

use super::record::{NEVER, Route};
use super::{Reader, Recording};
use crate::map::{Cell, Direction};
use crate::search::{Obstacle, Side, Skip, skip_reason};
use crate::space::{Edge, NodeId, Way};
use crate::timeline::state::{Happening, Milestone, Status};

/// Something that an expansion tries.
#[derive(Clone, Copy)]
enum Exit {
    Edge(Edge),
    Blocked(Cell, Direction, Obstacle),
}

impl Exit {
    fn way(&self) -> Way {
        match self {
            Self::Edge(edge) => edge.way,
            Self::Blocked(_, direction, _) => Way::from(*direction),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn happenings(&self, most: usize) -> Vec<Happening<'a>> {
        let mut list = Vec::new();
        for step in self.step.max(1)..=self.horizon {
            if self.recorder.is_recursive {
                self.recursive_step(step, most, &mut list);
            } else {
                self.frontier_step(step, most, &mut list);
            }
        }
        list
    }

    pub fn dropped_count(&self) -> usize {
        (self.step.max(1)..=self.horizon).map(|step| self.dropped(step).len()).sum()
    }

    fn frontier_step(&self, step: u32, most: usize, list: &mut Vec<Happening<'a>>) {
        let dropped = self.dropped(step).take(most);
        list.extend(
            dropped.map(|index| Happening::Discarded(self.waiting(self.recorder.dropped[index]))),
        );
        let Some((from, side)) = self.expansion(step, list) else { return };

        let (problem, records) = (self.problem(), &self.recorder.records);
        let first = records.partition_point(|record| record.queued() < step);
        let mut queued = first..records.partition_point(|record| record.queued() <= step);
        let is_last = self.outcome().is_some_and(|outcome| outcome.found())
            && !problem.rules().traits().has_two_sides;
        if is_last && problem.space().is_goal(from.node) {
            return;
        }
        for exit in self.exits(from.node, side) {
            let is_its_own = |&serial: &u32| self.way_of(serial) == exit.way();
            let serial = match exit {
                // Only jumps are not queued in the order of their ways.
                _ if self.recorder.is_jumping => queued.clone().find(is_its_own),
                Exit::Edge(edge) => (queued.clone().next())
                    .filter(|serial| is_its_own(serial) && self.route_of(*serial).node == edge.node)
                    .and_then(|_| queued.next()),
                Exit::Blocked(..) => None,
            };
            let Some(serial) = serial else {
                list.extend(self.turned_down(step, (from, side), exit));
                continue;
            };
            list.push(self.queued(serial));
            if is_last && problem.space().is_goal(self.route_of(serial).node) {
                return;
            }
        }
    }

    /// Follows the calls from the node entered last, back up the stack, to the node entered next.
    fn recursive_step(&self, step: u32, most: usize, list: &mut Vec<Happening<'a>>) {
        let entered = Some(step - 1).filter(|&serial| serial < self.recorder.records.len());
        let mut dropped = self.dropped(step);
        // Each step of a recursive search makes one record, so the serials follow the steps.
        let (mut caller, mut resume_after) = (step.checked_sub(2), None);
        while let Some(call) =
            caller.filter(|_| entered.is_some() || !self.dropped(step).is_empty())
        {
            let (from, returns) = (self.route_of(call), dropped.next().is_some());
            let next = entered.filter(|_| !returns).map(|serial| self.way_of(serial));
            let untried = (self.exits(from.node, Side::Start).into_iter())
                .skip_while(|exit| resume_after.is_some_and(|last| last != exit.way()))
                .skip(usize::from(resume_after.is_some()))
                .take_while(|exit| Some(exit.way()) != next);
            list.extend(untried.filter_map(|it| self.turned_down(step, (from, Side::Start), it)));
            if !returns {
                break;
            }
            list.push(Happening::Backtracked { node: self.problem().node(from.node) });
            if list.len() > most {
                break;
            }
            (caller, resume_after) = (self.caller_of(call), Some(self.way_of(call)));
        }
        list.extend(self.round().filter(|round| round.first_step == step).map(Happening::Round));
        list.extend(entered.map(|serial| self.queued(serial)));
        self.expansion(step, list);
    }

    fn caller_of(&self, call: u32) -> Option<u32> {
        if self.recorder.is_in_full {
            return self.parent_serial(call);
        }
        let records = self.recorder.records_of(self.parent(call)?.id);
        records.map(|(serial, _)| serial).find(|&serial| serial < call)
    }

    /// Adds the expansion, unless `step` stands for what follows the last one.
    fn expansion(&self, step: u32, list: &mut Vec<Happening<'a>>) -> Option<(Route, Side)> {
        let visit = self.current().filter(|_| step == self.step)?;
        let key = self.waiting(self.recorder.taken_at(step)?).numbers.key;
        list.push(Happening::Expanded { visit, key });
        Some((self.recorder.expansions[step - 1], visit.side))
    }

    fn queued(&self, serial: u32) -> Happening<'a> {
        Happening::Queued(self.visit_by(serial, Status::Open))
    }

    /// A node's edges in order, and on a grid the directions that are blocked among them.
    fn exits(&self, node: NodeId, side: Side) -> Vec<Exit> {
        let (problem, space) = (self.problem(), self.problem().space());
        let edges = if side == Side::Start { space.edges(node) } else { space.edges_into(node) };
        let Some(from) = problem.node(node).cell() else {
            return edges.into_iter().map(Exit::Edge).collect();
        };
        let mut exits = Vec::new();
        for direction in problem.rules().order.directions(problem.rules().moves) {
            let before = exits.len();
            exits.extend(
                edges.iter().filter(|it| it.way == direction.into()).copied().map(Exit::Edge),
            );
            let obstacle = problem.obstacle(from, direction).filter(|_| exits.len() == before);
            exits.extend(obstacle.map(|obstacle| Exit::Blocked(from, direction, obstacle)));
        }
        exits
    }

    /// Why `step` queued nothing by an exit. Jump point search passes over most without a word.
    fn turned_down(
        &self,
        step: u32,
        (route, side): (Route, Side),
        exit: Exit,
    ) -> Option<Happening<'a>> {
        let edge = match exit {
            Exit::Edge(edge) => edge,
            Exit::Blocked(from, direction, obstacle) => {
                return Some(Happening::Blocked { from, direction, obstacle });
            }
        };
        let [from, to] = [route.node, edge.node].map(|id| self.problem().node(id));
        let (offered, traits) = (to.numbers(route.g + edge.cost), self.problem().rules().traits());
        let reason = match () {
            _ if traits.jumps => {
                self.recorder.has_skipped(step, edge.way).then_some(Skip::NotCheaper)?
            }
            _ if !traits.is_recursive() => {
                skip_reason(self.revisit, self.visit(side, to.id)?.status == Status::Closed)
            }
            _ if !traits.has_rounds => Skip::Discovered,
            _ if self.is_tree() => Skip::BeyondBound,
            // A node that the round has entered is within its bound, so a shorter route would be.
            _ => match Reader::new(self.recording, step - 1).visit(side, to.id) {
                Some(known) if traits.counts_moves || known.numbers.g <= offered.g => {
                    Skip::NotCheaper
                }
                _ => Skip::BeyondBound,
            },
        };
        Some(Happening::Skipped { from, to, offered, reason })
    }

    /// The places in the log of what `step` discarded or backtracked from.
    fn dropped(&self, step: u32) -> std::ops::Range<u32> {
        self.dropped_before(step)..self.dropped_before(step + 1)
    }
}

impl Recording {
    pub fn history(&self, id: NodeId) -> Vec<(u32, Milestone<'_>)> {
        let end = Reader::new(self, self.steps());
        let mut history = Vec::new();
        for (serial, record) in self.recorder.records_of(id) {
            let removal = match record.was_discarded() {
                true => Milestone::Discarded,
                false if self.recorder.is_recursive => Milestone::Backtracked,
                false => Milestone::Expanded,
            };
            let arrival = Milestone::Queued(end.visit_by(serial, Status::Open));
            for (step, milestone) in [(record.removed(), removal), (record.queued(), arrival)] {
                if step != NEVER && step <= end.horizon {
                    // Records come latest first, so the place is nearly always the end.
                    let later = history.iter().rposition(|&(other, _)| other >= step);
                    history.insert(later.map_or(0, |index| index + 1), (step, milestone));
                }
            }
        }
        history.iter().rev().map(|&(step, milestone)| (step.min(self.steps()), milestone)).collect()
    }
}
