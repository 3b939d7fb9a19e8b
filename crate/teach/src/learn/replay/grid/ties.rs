//! Looks for tie choices that lead a priority queue to a given path.
//!
//! Two kinds of run take turns. One backtracks through every choice, and so can show that there is
//! none. The other shuffles the ties near where the last run went wrong, which gets further on a
//! large map.

use super::bounds::Bounds;
use super::trail::Trail;
use gridstep_core::map::{Cell, CellId, Random};
use gridstep_core::search::{Entry, GridSearch};

/// How many states are remembered. One that is forgotten is only searched again.
const STATES: usize = 1 << 15;

pub struct TieChoices {
    /// Each step that has a choice, and the cells left to try there, the one in hand last.
    forks: Vec<(usize, Vec<CellId>)>,
    /// How many of `forks` this run has passed.
    passed: usize,
    seen: Vec<u64>,
    is_shuffling: bool,
    random: Random,
    /// How far the best shuffle got, where it failed, and the biases that have changed since.
    best: (usize, Cell),
    changed: Vec<(CellId, u8)>,
}

impl TieChoices {
    pub fn new() -> Self {
        Self {
            forks: Vec::new(),
            passed: 0,
            seen: vec![0; STATES],
            is_shuffling: false,
            random: Random::new(0),
            best: Default::default(),
            changed: Vec::new(),
        }
    }

    /// Chooses the next cell. Returns the work done, or `None` in a state that failed before.
    pub fn choose(
        &mut self,
        search: &mut GridSearch,
        trail: &Trail,
        bounds: Option<&Bounds>,
    ) -> Option<usize> {
        let step = search.expansions();
        let mut work = 0;
        if self.is_shuffling || self.passed == self.forks.len() {
            let ties = search.ties();
            let turn = |id: CellId| match trail.notes[id as usize].bias {
                bias @ 1.. if self.is_shuffling => (bias, id),
                _ => (trail.turn(search.problem(), id), id),
            };
            let mut turns: Vec<u64> = (ties.iter().map(|entry| turn(entry.node)))
                .map(|(turn, id)| u64::from(!turn) << 32 | u64::from(id))
                .collect();
            turns.sort_unstable();
            turns.dedup();
            work = ties.len();
            let [_, .., first] = turns[..] else { return Some(work) };
            if self.is_shuffling {
                search.choose(search.problem().map().cell(first as CellId));
                return Some(work);
            }
            let slot = &mut self.seen[trail.state as usize % STATES];
            if std::mem::replace(slot, trail.state) == trail.state {
                return None;
            }
            let note = |id: CellId| trail.notes[id as usize];
            let is_harmless = |entry: &&Entry| {
                let key = search.problem().key(search.problem().map().cell(entry.node), entry.g).0;
                bounds.is_some_and(|bounds| {
                    bounds.is_harmless(
                        entry.node,
                        key,
                        |id| note(id).is_seen(),
                        |id| note(id).is_closed,
                    )
                })
            };
            let cells = match ties.iter().find(is_harmless) {
                Some(entry) => vec![entry.node],
                None => turns.iter().map(|&turn| turn as CellId).collect(),
            };
            self.forks.push((step, cells));
        }
        if let (at, [.., id]) = (self.forks[self.passed].0, &self.forks[self.passed].1[..])
            && at == step
        {
            search.choose(search.problem().map().cell(*id));
            self.passed += 1;
        }
        Some(work + 1)
    }

    /// Gets ready for another run after one that failed. Says no if every choice has been tried.
    pub fn next(&mut self, search: &GridSearch, trail: &mut Trail) -> bool {
        self.is_shuffling = !self.is_shuffling;
        if self.is_shuffling {
            self.passed = 0;
            while self.forks.pop_if(|(_, left)| left.pop().is_some() && left.is_empty()).is_some() {
            }
            return !self.forks.is_empty();
        }
        let map = search.problem().map();
        if trail.progress >= self.best.0 || self.random.chance(3) {
            self.best =
                (trail.progress, trail.lost.map_or(search.problem().goal(), |id| map.cell(id)));
            self.changed.clear();
        }
        while let Some((id, bias)) = self.changed.pop() {
            trail.notes[id as usize].bias = bias;
        }
        let reach = 1 + self.random.below(6);
        for _ in 0..=self.random.below(4 * reach * reach) {
            let mut near = |at: i32| at + self.random.below(2 * reach + 1) as i32 - reach as i32;
            if let Some(id) = map.id(Cell::new(near(self.best.1.row), near(self.best.1.col))) {
                let bias = self.random.below(340).saturating_sub(84) as u8;
                self.changed
                    .push((id, std::mem::replace(&mut trail.notes[id as usize].bias, bias)));
            }
        }
        true
    }
}
