//! Watches one run, and tells as early as it can that the run will not return a given path.

use gridstep_core::error::Result;
use gridstep_core::map::{Cell, CellId};
use gridstep_core::memory;
use gridstep_core::rules::{Algorithm, GoalTest, Revisit};
use gridstep_core::search::{Event, Grid, Skip};
use gridstep_core::space::Cost;

#[derive(Clone, Copy, Default)]
pub struct Note {
    /// The cell's place on the path, from 1; 0 if it is off the path.
    place: u32,
    /// A hash of its latest route, under `overwrite`.
    route: u32,
    /// The directions in which it queued a neighbor.
    pub queued: u8,
    pub is_closed: bool,
    /// Its parent is the cell before it on the path, or a tie-break could make it so.
    is_linked: bool,
    /// When to take it among ties, or 0 to go by the path. It outlasts a run.
    pub bias: u8,
}

impl Note {
    pub fn is_seen(self) -> bool {
        self.route != 0
    }
}

pub struct Trail {
    pub notes: Vec<Note>,
    /// The cells whose notes this run has changed.
    touched: Vec<CellId>,
    /// Each cell of the path and its g. Empty where parents say nothing of the final path.
    pub path: Vec<(CellId, Cost)>,
    revisit: Revisit,
    algorithm: Algorithm,
    current: CellId,
    /// The same for two runs that have come to the same state by different ties.
    pub state: u64,
    /// A cell of the path that can no longer get the right parent.
    pub lost: Option<CellId>,
    /// How many of the path's cells have been expanded.
    pub progress: usize,
}

impl Trail {
    /// `path` is legal.
    pub fn new(problem: &Grid, path: &[Cell]) -> Result<Self> {
        let (map, rules) = (problem.map(), problem.rules());
        let mut trail = Self {
            notes: memory::filled(Note::default(), map.cell_count())?,
            touched: Vec::new(),
            path: Vec::new(),
            revisit: rules.revisit_in_force(),
            algorithm: rules.algorithm,
            current: 0,
            state: 0,
            lost: None,
            progress: 0,
        };
        if matches!(rules.algorithm, Algorithm::Jps | Algorithm::IdaStar) {
            return Ok(trail);
        }
        let (mut g, mut last) = (problem.start_cost(), problem.start());
        for (&cell, id) in path.iter().filter_map(|cell| Some((cell, map.id(*cell)?))) {
            let step =
                last.direction_to(cell).map_or(Cost::ZERO, |way| problem.entry_cost(id, way));
            (g, last) = (Cost(g.0.saturating_add(step.0)), cell);
            memory::push(&mut trail.path, (id, g))?;
            trail.notes[id as usize].place = trail.path.len() as u32;
        }
        Ok(trail)
    }

    pub fn restart(&mut self) {
        for id in self.touched.drain(..) {
            let note = &mut self.notes[id as usize];
            *note = Note { place: note.place, bias: note.bias, ..Note::default() };
        }
        (self.state, self.lost, self.progress) = (0, None, 0);
    }

    /// A cell of the path that gets another parent however ties are broken, because the path
    /// loops or passes up a shortcut to it.
    pub fn shortcut(&mut self, problem: &Grid) -> Option<CellId> {
        self.restart();
        let tests_early = problem.rules().goal_test_in_force() == GoalTest::Generated;
        self.path.iter().zip(1..).find_map(|(&(id, g), place)| {
            if self.notes[id as usize].place != place {
                return Some(id);
            }
            let shortcut = problem.moves(id).find(|next| {
                let later = self.notes[next.id as usize].place;
                let g = Cost(g.0.saturating_add(next.cost.0));
                later > place + 1
                    && self.algorithm.traits().has_priority_queue()
                    && (self.beats_path(later as usize - 1, g)
                        || (tests_early && later as usize == self.path.len()))
            });
            shortcut.map(|next| next.id)
        })
    }

    /// Whether another route that costs `g` keeps the path's own from its cell `at` for good.
    fn beats_path(&self, at: usize, g: Cost) -> bool {
        match (self.revisit, self.algorithm) {
            (Revisit::Never, _) => true,
            (Revisit::Overwrite, _) => self.notes[self.path[at - 1].0 as usize].is_closed,
            (Revisit::Duplicate, Algorithm::Greedy | Algorithm::Dfs) => false,
            _ => g < self.path[at].1,
        }
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Queued { entry, way, .. } => {
                if let Some(parent) = self.notes.get_mut(entry.parent as usize) {
                    parent.queued |= way.direction().bit();
                }
                let route = mix(entry.node, entry.g.0);
                self.record(route);
                if self.algorithm.traits().jumps {
                    self.record(mix(entry.node, route ^ u64::from(entry.parent)));
                }
                let note = &mut self.notes[entry.node as usize];
                if !note.is_seen() {
                    self.touched.push(entry.node);
                }
                let old = std::mem::replace(&mut note.route, route as u32 | 1);
                note.is_closed = false;
                if self.revisit == Revisit::Overwrite {
                    self.record((route as u32 | 1) as u64);
                    self.record(u64::from(old).wrapping_neg());
                }
                let Some(at) = self.place(entry.node) else { return };
                let is_right = entry.parent == self.path[at - 1].0;
                if is_right || self.revisit != Revisit::Duplicate {
                    self.link(entry.node, is_right);
                }
                if !is_right && self.beats_path(at, entry.g) {
                    self.lost.get_or_insert(entry.node);
                }
            }
            // Which of two equally cheap routes a cell keeps is a tie-break too.
            Event::Skipped { node: cell, g, reason: Skip::NotCheaper, .. } => {
                let is_tie =
                    |at: usize| (self.current, g) == (self.path[at - 1].0, self.path[at].1);
                if self.place(cell).is_some_and(is_tie) {
                    self.link(cell, true);
                }
            }
            Event::Expanded { entry, .. } => {
                self.current = entry.node;
                self.notes[entry.node as usize].is_closed = true;
                let reopens = self.revisit == Revisit::Relax;
                self.record(mix(!entry.node, if reopens { entry.g.0 } else { 0 }));
                let Some(at) = self.place(entry.node) else { return };
                self.progress += 1;
                if self.algorithm == Algorithm::Dfs {
                    self.link(entry.node, entry.parent == self.path[at - 1].0);
                }
                if !reopens && !self.notes[entry.node as usize].is_linked {
                    self.lost.get_or_insert(entry.node);
                }
            }
            _ => {}
        }
    }

    /// At the end of a run: whether it can have returned the path.
    pub fn is_whole(&mut self) -> bool {
        let unlinked = self.path.iter().skip(1).find(|(id, _)| !self.notes[*id as usize].is_linked);
        self.lost = self.lost.or(unlinked.map(|&(id, _)| id));
        self.lost.is_none() && !self.path.is_empty()
    }

    /// How soon to take a tied cell: the path's next cell first, and what could spoil it last.
    pub fn turn(&self, problem: &Grid, id: CellId) -> u8 {
        let is_at_risk =
            |id: CellId| self.place(id).is_some() && !self.notes[id as usize].is_closed;
        match self.place(id) {
            Some(_) if self.notes[id as usize].is_linked => 50,
            Some(_) => 255,
            None if problem.moves(id).any(|next| is_at_risk(next.id)) => 200,
            None => 120,
        }
    }

    /// A cell's index in the path, unless it is the start.
    fn place(&self, id: CellId) -> Option<usize> {
        (self.notes[id as usize].place as usize).checked_sub(1).filter(|&at| at > 0)
    }

    fn link(&mut self, id: CellId, is_linked: bool) {
        if std::mem::replace(&mut self.notes[id as usize].is_linked, is_linked) != is_linked {
            let change = mix(id, u64::MAX);
            self.record(if is_linked { change } else { change.wrapping_neg() });
        }
    }

    /// A sum, so that the order of changes does not show.
    fn record(&mut self, change: u64) {
        self.state = self.state.wrapping_add(change);
    }
}

fn mix(id: CellId, value: u64) -> u64 {
    let stir = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
    stir(stir(stir(u64::from(id) + 1) ^ value))
}
