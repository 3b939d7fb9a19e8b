//! Rules out a path under every tie-break at once, by bounding the keys that cells can get.
//!
//! The cells of a path are expanded in its order. Before each, so is every waiting cell whose key is
//! surely lower. If that forces a later cell of the path, or its parent, out of turn, no run returns it.

use gridstep_core::map::CellId;
use gridstep_core::rules::{Algorithm, GoalTest, Revisit};
use gridstep_core::search::Grid;
use gridstep_core::space::Cost;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The bounds are found in one go, which on a larger map would hold up the page.
const MOST_CELLS: usize = 1 << 17;
const UNKNOWN: u64 = u64::MAX;

pub struct Bounds {
    problem: Grid,
    /// Each cell of the path, and the key that its route along the path gives it.
    path: Vec<(CellId, u64)>,
    /// Each cell's place on the path.
    places: Vec<Option<usize>>,
    /// The lowest key with which each cell can be taken, in a run that returns the path.
    least: Vec<u64>,
    revisit: Revisit,
    is_greedy: bool,
}

impl Bounds {
    /// `path` has each cell's g, and no cell twice. `None` under rules that give no such bounds.
    pub fn new(problem: &Grid, path: &[(CellId, Cost)], overestimates: bool) -> Option<Self> {
        let (map, rules) = (problem.map(), problem.rules());
        let is_greedy = rules.traits().ignores_g();
        let revisit = rules.revisit_in_force();
        let applies = match rules.algorithm {
            Algorithm::Greedy => revisit != Revisit::Relax,
            Algorithm::AStar | Algorithm::Dijkstra => {
                matches!(revisit, Revisit::Never | Revisit::Overwrite)
            }
            _ => false,
        };
        let is_exact = path.last()?.1.0 < UNKNOWN / 4;
        if !applies || !is_exact || map.cell_count() > MOST_CELLS {
            return None;
        }
        let path: Vec<_> =
            path.iter().map(|&(id, g)| (id, problem.key(map.cell(id), g).0)).collect();
        let mut places = vec![None; map.cell_count()];
        path.iter().enumerate().for_each(|(at, &(id, _))| places[id as usize] = Some(at));
        let least = vec![UNKNOWN; map.cell_count()];
        let mut bounds = Self { problem: problem.clone(), path, places, least, revisit, is_greedy };
        (is_greedy || (!overestimates && bounds.find_least().is_some())).then_some(bounds)
    }

    /// What a move adds to g + h. `None` if rounding lowers it: keys are then not taken in order.
    fn rise(&self, from: CellId, to: CellId, cost: Cost) -> Option<u64> {
        let h = |id| self.problem.weighted_h(self.problem.map().cell(id)).0;
        (cost.0 + h(to)).checked_sub(h(from))
    }

    /// The least g + h that a cell can pass on to its neighbors.
    fn passes_on(&self, id: CellId) -> u64 {
        self.places[id as usize].map_or(self.least[id as usize], |at| self.path[at].1)
    }

    /// Dijkstra's algorithm, in which a cell of the path passes on the path's own g.
    fn find_least(&mut self) -> Option<()> {
        let (goal, last) = *self.path.last()?;
        let mut queue: BinaryHeap<_> =
            self.path.iter().map(|&(id, key)| Reverse((key, id))).collect();
        self.path.iter().for_each(|&(id, key)| self.least[id as usize] = key);
        while let Some(Reverse((key, id))) = queue.pop().filter(|entry| entry.0.0 <= last) {
            if id == goal || key != self.passes_on(id) {
                continue;
            }
            for next in self.problem.moves(id) {
                let key = key + self.rise(id, next.id, next.cost)?;
                let is_on_path = self.places[next.id as usize].is_some();
                // Where the first route is kept, a cell of the path has no other key.
                if key < self.least[next.id as usize]
                    && !(is_on_path && self.revisit == Revisit::Never)
                {
                    self.least[next.id as usize] = key;
                    queue.extend((!is_on_path).then_some(Reverse((key, next.id))));
                }
            }
        }
        Some(())
    }

    /// Whether `rival` can be taken with at most this key before its neighbor `cell` is.
    fn may_precede(&self, rival: CellId, cell: CellId, key: u64) -> bool {
        let mut routes = self.problem.moves_into(rival).filter(|from| from.id != cell);
        self.least[rival as usize] <= key
            && (self.places[rival as usize].is_some()
                || routes.any(|from| {
                    self.passes_on(from.id)
                        .saturating_add(self.rise(from.id, rival, from.cost).unwrap_or(0))
                        <= key
                }))
    }

    /// A cell of the path that gets another parent however ties are broken.
    pub fn impossible(&self) -> Option<CellId> {
        let tests_early = self.problem.rules().goal_test_in_force() == GoalTest::Generated;
        let taken = &self.path[..self.path.len() - usize::from(tests_early && self.path.len() > 1)];
        // For each cell that has surely been expanded, the most g + h that it can have passed on.
        let mut most = vec![None; self.places.len()];
        // The cells that surely wait, each with the highest key that it can have.
        let mut waiting = BinaryHeap::new();
        for (turn, &(id, own)) in taken.iter().enumerate() {
            let floor = if self.is_greedy { own } else { self.least[id as usize] };
            while let Some(&Reverse((key, early))) =
                waiting.peek().filter(|entry: &&Reverse<(u64, CellId)>| entry.0.0 < floor)
            {
                waiting.pop();
                if most[early as usize].is_some() {
                    continue;
                }
                let is_ahead = |id: &CellId| self.places[*id as usize].is_some_and(|at| at > turn);
                let mut found = self
                    .problem
                    .moves(early)
                    .map(|next| next.id)
                    .filter(|_| self.revisit == Revisit::Never);
                if self.places[early as usize].is_some() {
                    return Some(early);
                } else if let Some(stolen) = found.find(is_ahead) {
                    return Some(stolen);
                }
                let passed = self.most_passed_on(early, key, turn, &most);
                self.expand(early, passed, turn, &mut most, &mut waiting);
            }
            self.expand(id, own, turn + 1, &mut most, &mut waiting);
        }
        None
    }

    /// The neighbors that can be a cell's parent by this key, before the path's cell `turn`, each
    /// with what its move adds.
    fn parents(&self, cell: CellId, key: u64, turn: usize) -> impl Iterator<Item = (CellId, u64)> {
        let is_in_time = move |id: CellId| self.places[id as usize].is_none_or(|at| at < turn);
        let routes = self
            .problem
            .moves_into(cell)
            .filter(move |from| is_in_time(from.id) && self.may_precede(from.id, cell, key));
        routes.map(move |from| (from.id, self.rise(from.id, cell, from.cost).unwrap_or(0)))
    }

    /// A route that is overwritten can pass on more than the key by which its cell is taken.
    fn most_passed_on(&self, cell: CellId, key: u64, turn: usize, most: &[Option<u64>]) -> u64 {
        if self.is_greedy || self.revisit == Revisit::Never {
            return key;
        }
        let routes = self.parents(cell, key, turn);
        routes
            .map(|(id, rise)| most[id as usize].unwrap_or(UNKNOWN).saturating_add(rise))
            .max()
            .unwrap_or(UNKNOWN)
    }

    fn expand(
        &self,
        id: CellId,
        passed: u64,
        turn: usize,
        most: &mut [Option<u64>],
        waiting: &mut BinaryHeap<Reverse<(u64, CellId)>>,
    ) {
        most[id as usize] = Some(passed);
        for next in self.problem.moves(id).filter(|next| most[next.id as usize].is_none()) {
            let own = passed.saturating_add(self.rise(id, next.id, next.cost).unwrap_or(0));
            let key = match (self.revisit, self.places[next.id as usize]) {
                _ if self.is_greedy => self.problem.key(next.cell, Cost::ZERO).0,
                (Revisit::Never, Some(at)) => self.path[at].1,
                // Another neighbor may have found it first, by a dearer route.
                (Revisit::Never, None) => {
                    let by = |(rival, rise): (CellId, u64)| {
                        most[rival as usize].map_or(passed, |most| most.min(passed)) + rise
                    };
                    self.parents(next.id, passed, turn).map(by).fold(own, u64::max)
                }
                _ => own,
            };
            waiting.push(Reverse((key, next.id)));
        }
    }

    /// Whether a tied cell can be taken now without ruling out anything that taking it later allows.
    pub fn is_harmless(
        &self,
        id: CellId,
        key: u64,
        is_seen: impl Fn(CellId) -> bool,
        is_closed: impl Fn(CellId) -> bool,
    ) -> bool {
        let gives_same_g = |next: CellId, rise| {
            let mut rivals = self
                .problem
                .moves_into(next)
                .filter(|from| !is_closed(from.id) && self.may_precede(from.id, next, key));
            rivals.all(|from| self.rise(from.id, next, from.cost) == rise)
        };
        self.places[id as usize].is_none()
            && self.problem.moves(id).all(|next| match self.revisit {
                _ if is_closed(next.id) => true,
                Revisit::Never if is_seen(next.id) => true,
                Revisit::Never if !self.is_greedy => {
                    self.places[next.id as usize].is_none()
                        && gives_same_g(next.id, self.rise(id, next.id, next.cost))
                }
                _ => false,
            })
    }
}
