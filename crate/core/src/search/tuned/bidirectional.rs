//! Dijkstra from both ends at once.
//!
//! The first cell that both sides reach need not be on a cheapest path. The search remembers the
//! cheapest meeting so far, and stops once the two frontiers' lowest g add up to at least that.

use super::frontier::Frontier;
use super::nodes::Nodes;
use super::priority_queue::PriorityQueue;
use super::revisit::{admit, is_stale};
use super::{Cost, End, Entry, Event, Grid, NO_NODE, Observer, Serials, Side};
use crate::error::Result;
use crate::map::CellId;
use crate::rules::Revisit;

struct Half {
    frontier: PriorityQueue,
    nodes: Nodes,
}

pub struct Bidirectional {
    /// By `Side`. On the goal's side, g is the cost from a cell to the goal.
    halves: [Half; 2],
    serials: Serials,
    meeting: Option<(Cost, CellId)>,
}

impl Bidirectional {
    pub fn new(
        problem: &Grid,
        goal: CellId,
        nodes: [Nodes; 2],
        observer: &mut dyn Observer,
    ) -> Result<Box<Self>> {
        let half = |nodes| Half {
            frontier: PriorityQueue::new(problem.rules().ties, problem.reach()),
            nodes,
        };
        let mut search =
            Box::new(Self { halves: nodes.map(half), serials: Serials::default(), meeting: None });
        let ends = [
            (Side::Start, problem.start_id(), problem.start_cost()),
            (Side::Goal, goal, Cost::ZERO),
        ];
        for (side, cell, g) in ends {
            let entry = Entry { serial: search.serials.take(), node: cell, parent: NO_NODE, g };
            search.halves[side as usize].frontier.reserve()?;
            search.queue(side, entry);
            observer.observe(Event::seeded(entry, side));
        }
        Ok(search)
    }

    /// Expands one cell, on the side whose lowest g is lower, unless the search ends first.
    pub fn step(
        &mut self,
        problem: &Grid,
        expansions: &mut usize,
        observer: &mut dyn Observer,
    ) -> Result<Option<End>> {
        let lowest = self.halves.each_mut().map(|half| half.lowest(observer));
        let [Some(forward), Some(backward)] = lowest else { return self.finish(problem) };
        let Some(side) = self.turn(forward.g, backward.g, *expansions) else {
            return self.finish(problem);
        };

        let is_forward = side == Side::Start;
        let current = if is_forward { forward } else { backward };
        let half = &mut self.halves[side as usize];
        half.frontier.pop(|_| false);
        half.frontier.reserve()?;
        half.nodes.close(current.node);
        *expansions += 1;
        observer.observe(Event::Expanded { entry: current, side });

        for next in problem.moves(current.node) {
            let (cell, direction) = (next.id, next.direction);
            let entered = if is_forward { cell } else { current.node };
            let g = current.g + problem.entry_cost(entered, direction);
            match admit(Revisit::Relax, self.halves[side as usize].nodes.known(cell), g) {
                Err(reason) => observer.observe(Event::Skipped {
                    node: cell,
                    g,
                    reason,
                    way: direction.into(),
                }),
                Ok(reason) => {
                    let entry =
                        Entry { serial: self.serials.take(), node: cell, parent: current.node, g };
                    self.queue(side, entry);
                    observer.observe(Event::Queued { entry, reason, way: direction.into(), side });
                }
            }
        }
        Ok(None)
    }

    /// The side that goes next, given each side's lowest g; `None` if the search is over.
    fn turn(&self, forward: Cost, backward: Cost, expansions: usize) -> Option<Side> {
        match self.meeting {
            // The start is always expanded, as in every other algorithm.
            _ if expansions == 0 => Some(Side::Start),
            Some((cost, _)) if forward + backward >= cost => None,
            _ => Some(if forward <= backward { Side::Start } else { Side::Goal }),
        }
    }

    /// The side that goes next, and its ties.
    pub fn ties(&mut self, expansions: usize) -> (Side, Vec<Entry>) {
        let [forward, backward] = self.halves.each_mut().map(|Half { frontier, nodes }| {
            frontier.ties(&|entry| is_stale(Revisit::Relax, nodes, entry))
        });
        let lowest = forward.first().zip(backward.first());
        match lowest.and_then(|(forward, backward)| self.turn(forward.g, backward.g, expansions)) {
            Some(Side::Start) => (Side::Start, forward),
            Some(Side::Goal) => (Side::Goal, backward),
            None => (Side::Start, Vec::new()),
        }
    }

    pub fn choose(&mut self, cell: CellId, expansions: usize) -> bool {
        let (side, ties) = self.ties(expansions);
        let Half { frontier, nodes } = &mut self.halves[side as usize];
        let is_stale = |entry: &Entry| is_stale(Revisit::Relax, nodes, entry);
        ties.iter().any(|entry| entry.node == cell) && frontier.choose(cell, &is_stale)
    }

    fn queue(&mut self, side: Side, entry: Entry) {
        let half = &mut self.halves[side as usize];
        half.nodes.open(entry.node, entry.parent, entry.g);
        half.frontier.push(entry, entry.g);

        let other = self.halves[1 - side as usize].nodes.known(entry.node);
        if other.is_seen() && self.meeting.is_none_or(|(cost, _)| entry.g + other.g() < cost) {
            self.meeting = Some((entry.g + other.g(), entry.node));
        }
    }

    fn finish(&self, problem: &Grid) -> Result<Option<End>> {
        let Some((_, meeting)) = self.meeting else { return Ok(Some(End::Unreachable)) };
        let mut path = self.halves[0].nodes.path_to(problem.map(), meeting)?;
        let from_goal = self.halves[1].nodes.path_to(problem.map(), meeting)?;
        path.try_reserve(from_goal.len())?;
        path.extend(from_goal.iter().rev().skip(1));
        Ok(Some(End::Found(path)))
    }
}

impl Half {
    /// The next live entry, after discarding the stale ones before it.
    fn lowest(&mut self, observer: &mut dyn Observer) -> Option<Entry> {
        loop {
            let entry = self.frontier.peek()?;
            if !is_stale(Revisit::Relax, &self.nodes, &entry) {
                return Some(entry);
            }
            self.frontier.pop(|_| false);
            observer.observe(Event::Discarded { serial: entry.serial, node: entry.node });
        }
    }
}
