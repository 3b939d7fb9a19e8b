//! Tries every fixed neighbor order that could make a difference.
//!
//! Eight directions have 40,320 orders, but a run that fails has relied on few comparisons between
//! them. The next order to try reverses the last comparison that has not been tried both ways.

use super::trail::Trail;
use gridstep_core::map::{CellId, Direction};
use gridstep_core::rules::{Algorithm, Moves, Order};
use gridstep_core::search::{Event, Grid, NO_NODE, Skip};

#[derive(Default)]
pub struct Orders {
    /// A direction, one that comes after it, and whether the reverse has been tried.
    decisions: Vec<(Direction, Direction, bool)>,
    /// For each direction, the set that `decisions` put after it.
    after: [u8; 8],
}

impl Orders {
    pub fn observe(&mut self, problem: &Grid, trail: &Trail, event: Event) {
        let (map, algorithm) = (problem.map(), problem.rules().algorithm);
        let ways_on = |from: CellId| {
            let is_new =
                |id| algorithm != Algorithm::DfsRecursive || !trail.notes[id as usize].is_closed;
            let open = problem.moves(from).filter(|next| is_new(next.id));
            open.fold(0, |set, next| set | next.direction.bit())
        };
        let choice = match event {
            Event::Expanded { entry, .. }
                if !algorithm.traits().is_recursive() && entry.parent != NO_NODE =>
            {
                let taken = map.cell(entry.parent).direction_to(map.cell(entry.node));
                taken.map(|taken| (taken, trail.notes[entry.parent as usize].queued))
            }
            Event::Queued { entry, way, .. }
                if algorithm.traits().is_recursive() && entry.parent != NO_NODE =>
            {
                Some((way.direction(), ways_on(entry.parent)))
            }
            // Tried later, a dear diagonal might lose to a detour and not set the next bound.
            Event::Skipped { node, way, reason: Skip::BeyondBound, .. }
                if algorithm == Algorithm::IdaStar
                    && problem.is_long(way.direction())
                    && problem.charge(map.cell(node)) > 2.0 * map.cost_range().min =>
            {
                let from = map.id(map.cell(node).toward(way.direction().opposite()));
                from.map(|from| (way.direction(), ways_on(from)))
            }
            _ => None,
        };
        let Some((taken, rivals)) = choice else { return };
        // A stack gives up first what was pushed last.
        let (is_stack, mut is_past) = (algorithm == Algorithm::Dfs, false);
        for rival in problem.rules().order.directions(Moves::Eight) {
            is_past |= rival == taken;
            let (first, second) = if is_stack { (rival, taken) } else { (taken, rival) };
            let is_waiting = rival != taken && is_past != is_stack && rivals & rival.bit() != 0;
            if is_waiting && self.after[first as usize] & second.bit() == 0 {
                self.decisions.push((first, second, false));
                self.require(first, second);
            }
        }
    }

    /// The next order to try, as near to `usual` as may be.
    pub fn next(&mut self, usual: Order) -> Option<Order> {
        let last = self.decisions.iter().rposition(|&(_, _, is_reversed)| !is_reversed)?;
        let (first, second, _) = self.decisions[last];
        self.decisions.truncate(last);
        self.decisions.push((second, first, true));
        self.after = [0; 8];
        for (first, second, _) in self.decisions.clone() {
            self.require(first, second);
        }
        let mut left: Vec<Direction> = usual.directions(Moves::Eight).collect();
        let mut order = Vec::new();
        while !left.is_empty() {
            let held = left.iter().fold(0, |set, &way| set | self.after[way as usize]);
            order.push(left.remove(left.iter().position(|way| held & way.bit() == 0)?));
        }
        Some(Order::starting_with(&order))
    }

    fn require(&mut self, first: Direction, second: Direction) {
        let later = second.bit() | self.after[second as usize];
        for (way, after) in self.after.iter_mut().enumerate() {
            if way == first as usize || *after & first.bit() != 0 {
                *after |= later;
            }
        }
    }
}
