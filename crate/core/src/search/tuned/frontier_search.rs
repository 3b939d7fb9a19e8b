//! The loop of [`crate::search::plain`], tuned for grids: A*, Dijkstra, greedy, BFS and DFS.

use super::frontier::Frontier;
use super::nodes::Nodes;
use super::priority_queue::PriorityQueue;
use super::revisit::{admit, is_stale};
use super::{End, Entry, Event, Grid, Move, NO_NODE, Observer, Serials, Side};
use crate::error::Result;
use crate::map::{Cell, CellId};
use crate::rules::{GoalTest, Revisit};

pub struct FrontierSearch<F> {
    frontier: F,
    pub nodes: Nodes,
    serials: Serials,
    pub goal: CellId,
    revisit: Revisit,
    goal_test: GoalTest,
}

impl<F: Frontier> FrontierSearch<F> {
    pub fn new(
        problem: &Grid,
        goal: CellId,
        frontier: F,
        nodes: Nodes,
        observer: &mut dyn Observer,
    ) -> Result<Box<Self>> {
        let rules = problem.rules();
        let mut search = Box::new(Self {
            frontier,
            nodes,
            serials: Serials::default(),
            goal,
            revisit: rules.revisit_in_force(),
            goal_test: rules.goal_test_in_force(),
        });
        let (cell, g) = (problem.start_id(), problem.start_cost());
        let entry = Entry { serial: search.serials.take(), node: cell, parent: NO_NODE, g };
        search.make_room()?;
        search.queue(problem, entry, problem.start());
        observer.observe(Event::seeded(entry, Side::Start));
        Ok(search)
    }

    /// Expands up to `budget` cells, counting them in `expansions`. `revisit` is the search's own
    /// rule, given again so that the usual one can be compiled in.
    #[inline(always)]
    pub fn advance(
        &mut self,
        problem: &Grid,
        revisit: Revisit,
        budget: usize,
        expansions: &mut usize,
        observer: &mut (impl Observer + ?Sized),
    ) -> Result<Option<End>> {
        for _ in 0..budget {
            let Some(current) = self.take(revisit, observer) else {
                return Ok(Some(End::Unreachable));
            };
            *expansions += 1;
            if current.node == self.goal {
                return Ok(Some(End::Reached));
            }
            self.make_room()?;

            let ways = if observer.needs_every_skip() {
                u8::MAX
            } else {
                self.hopeful(problem, revisit, current)
            };
            for next in problem.moves_among(current.node, ways) {
                let is_queued = self.offer(problem, revisit, current, next, observer);
                if is_queued && next.id == self.goal && self.goal_test == GoalTest::Generated {
                    return Ok(Some(End::Reached));
                }
            }
        }
        Ok(None)
    }

    /// The directions worth an offer: in the others a route is known that is no dearer.
    #[inline(always)]
    fn hopeful(&self, problem: &Grid, revisit: Revisit, current: Entry) -> u8 {
        if matches!(revisit, Revisit::Overwrite | Revisit::Duplicate) {
            return u8::MAX;
        }
        let (straight, diagonal) = problem.cheapest_moves();
        let cols = problem.map().cols();
        self.nodes.dearer_around(current.node, cols, current.g + straight, current.g + diagonal)
    }

    /// Queues the route through `current` and on by `next`, if the `revisit` rule admits it.
    #[inline(always)]
    pub fn offer(
        &mut self,
        problem: &Grid,
        revisit: Revisit,
        current: Entry,
        next: Move,
        observer: &mut (impl Observer + ?Sized),
    ) -> bool {
        let (cell, g, direction) = (next.id, current.g + next.cost, next.direction);
        match admit(revisit, self.nodes.known(cell), g) {
            Err(reason) => {
                observer.observe(Event::Skipped { node: cell, g, reason, way: direction.into() });
                false
            }
            Ok(reason) => {
                let entry =
                    Entry { serial: self.serials.take(), node: cell, parent: current.node, g };
                self.queue(problem, entry, next.cell);
                observer.observe(Event::Queued {
                    entry,
                    reason,
                    way: direction.into(),
                    side: Side::Start,
                });
                true
            }
        }
    }

    /// Call before the offers of each expansion.
    #[inline(always)]
    pub fn make_room(&mut self) -> Result<()> {
        self.frontier.reserve()?;
        self.serials.check()
    }

    #[inline(always)]
    fn queue(&mut self, problem: &Grid, entry: Entry, cell: Cell) {
        self.nodes.open(entry.node, entry.parent, entry.g);
        self.frontier.push(entry, problem.key(cell, entry.g));
    }

    /// Takes the next live entry and closes its cell.
    #[inline(always)]
    pub fn take(
        &mut self,
        revisit: Revisit,
        observer: &mut (impl Observer + ?Sized),
    ) -> Option<Entry> {
        let may_drop = !observer.needs_every_discard();
        loop {
            let nodes = &self.nodes;
            let mut entry = self.frontier.pop(
                #[inline(always)]
                |entry| may_drop && is_stale(revisit, nodes, entry),
            )?;
            if is_stale(revisit, nodes, &entry) {
                observer.observe(Event::Discarded { serial: entry.serial, node: entry.node });
                continue;
            }
            match revisit {
                Revisit::Overwrite => (entry.parent, entry.g) = self.nodes.route(entry.node),
                Revisit::Duplicate => self.nodes.open(entry.node, entry.parent, entry.g),
                _ => {}
            }
            self.nodes.close(entry.node);
            observer.observe(Event::Expanded { entry, side: Side::Start });
            return Some(entry);
        }
    }
}

impl FrontierSearch<PriorityQueue> {
    pub fn ties(&mut self) -> Vec<Entry> {
        self.frontier.ties(&|entry| is_stale(self.revisit, &self.nodes, entry))
    }

    pub fn choose(&mut self, cell: CellId) -> bool {
        let is_stale = |entry: &Entry| is_stale(self.revisit, &self.nodes, entry);
        self.frontier.choose(cell, &is_stale)
    }
}
