//! The true remaining cost of every cell, a cheapest path, and another that ties with it.

use gridstep_core::error::Result;
use gridstep_core::map::{CLOCKWISE, Cell, CellId};
use gridstep_core::memory;
use gridstep_core::search::{Audit, Problem};
use gridstep_core::space::Cost;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A mark's lowest bits are the direction of a cheapest way on. Where moves cost nothing, the
/// costs alone would lead in circles.
const DIRECTION: u8 = 0b111;
/// On the cheapest path, beyond the cell that a tie is being sought from.
const AHEAD: u8 = 1 << 3;
/// Leads to no cell that is `AHEAD`, or is being tried.
const TRIED: u8 = 1 << 4;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Clearing,
    Searching,
    Tracing,
    SeekingTie,
    Done,
}

/// Dijkstra's algorithm backward from the goal, in slices.
pub struct Remaining {
    problem: Problem,
    /// Has to pass first, if the costs are rounded.
    audit: Option<Box<Audit>>,
    phase: Phase,
    costs: Vec<Cost>,
    marks: Vec<u8>,
    heap: BinaryHeap<Reverse<(Cost, CellId)>>,
    settled: usize,
    path: Vec<Cell>,
    /// How many of the path's cells have been tried as the place where a tie branches off.
    passed: usize,
    /// The branch in hand, from the last of those.
    branch: Vec<Cell>,
    tie: Option<Vec<Cell>>,
}

impl Remaining {
    pub fn new(problem: &Problem) -> Self {
        Self {
            problem: problem.clone(),
            audit: Audit::of(problem),
            phase: if problem.goal_id().is_some() { Phase::Clearing } else { Phase::Done },
            costs: Vec::new(),
            marks: Vec::new(),
            heap: BinaryHeap::new(),
            settled: 0,
            path: Vec::new(),
            passed: 0,
            branch: Vec::new(),
            tie: None,
        }
    }

    /// Works on about `budget` cells, and says whether all is done. Fails if rounding hides the
    /// cheapest path.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        while let Some(audit) = &mut self.audit {
            if audit.advance(&self.problem, budget)? {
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
        let cells = self.problem.map().cell_count() + 1;
        if self.is_done() { 1.0 } else { self.settled as f64 / cells as f64 }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The cheapest cost from a cell to the goal. `None` if there is no way, or not yet an answer.
    pub fn cost(&self, id: CellId) -> Option<Cost> {
        let cost = self.costs.get(id as usize).filter(|_| self.is_done());
        cost.copied().filter(|&cost| cost != Cost::INFINITE)
    }

    pub fn cost_from(&self, cell: Cell) -> Option<Cost> {
        self.cost(self.problem.map().id(cell)?)
    }

    /// How many cells can reach the goal, itself included.
    pub fn reach(&self) -> usize {
        self.settled
    }

    /// A cheapest path. Empty if there is none, or not yet an answer.
    pub fn path(&self) -> &[Cell] {
        if self.is_done() { &self.path } else { &[] }
    }

    /// What [`Self::path`] costs.
    pub fn cheapest(&self) -> Option<f64> {
        (!self.path().is_empty()).then(|| self.problem.price(&self.path))
    }

    /// Another path that is as cheap as [`Self::path`] and visits no cell twice.
    pub fn tie(&self) -> Option<&[Cell]> {
        self.tie.as_deref()
    }

    /// Does a slice of setting up, and says whether that was all.
    fn clear(&mut self) -> Result<bool> {
        let cells = self.problem.map().cell_count();
        let is_clear = memory::fill_slice(&mut self.costs, Cost::INFINITE, cells)?
            && memory::fill_slice(&mut self.marks, 0, cells)?;
        if let Some(goal) = self.problem.goal_id().filter(|_| is_clear) {
            self.costs[goal as usize] = Cost::ZERO;
            self.heap.push(Reverse((Cost::ZERO, goal)));
            self.phase = Phase::Searching;
        }
        Ok(is_clear)
    }

    fn settle(&mut self) -> Result<()> {
        self.heap.try_reserve(8)?;
        let Some(Reverse((cost, id))) = self.heap.pop() else {
            self.heap = BinaryHeap::new();
            let has_path = self.costs[self.problem.start_id() as usize] != Cost::INFINITE;
            self.phase = if has_path { Phase::Tracing } else { Phase::Done };
            return Ok(());
        };
        if cost == self.costs[id as usize] {
            self.settled += 1;
            for from in self.problem.moves_into(id) {
                if cost + from.cost < self.costs[from.id as usize] {
                    self.costs[from.id as usize] = cost + from.cost;
                    self.marks[from.id as usize] = from.direction.opposite() as u8;
                    self.heap.push(Reverse((cost + from.cost, from.id)));
                }
            }
        }
        Ok(())
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.problem.map().cols() + cell.col as usize
    }

    fn trace(&mut self) -> Result<()> {
        let way_on = |cell| CLOCKWISE[usize::from(self.marks[self.index(cell)] & DIRECTION)];
        let cell = self.path.last().map_or(self.problem.start(), |&last| last.toward(way_on(last)));
        memory::push(&mut self.path, cell)?;
        let index = self.index(cell);
        self.marks[index] |= AHEAD;
        if cell == self.problem.goal() {
            self.phase = Phase::SeekingTie;
        }
        Ok(())
    }

    /// Any other cheapest path leaves this one somewhere, keeps to moves that waste nothing, and
    /// rejoins it further on. A cell that led nowhere from one place leads nowhere from a later one,
    /// so each is tried once.
    fn seek_tie(&mut self) -> Result<()> {
        let Some(&tip) = self.branch.last() else {
            if self.passed + 1 == self.path.len() {
                self.phase = Phase::Done;
                return Ok(());
            }
            self.extend_branch(self.path[self.passed])?;
            self.passed += 1;
            return Ok(());
        };
        let here = self.index(tip);
        let next = self.problem.moves(here as CellId).find(|next| {
            let is_path_itself = self.branch.len() == 1 && next.cell == self.path[self.passed];
            !is_path_itself
                && self.marks[next.id as usize] & TRIED == 0
                && self.costs[next.id as usize] + next.cost == self.costs[here]
        });
        match next {
            None => drop(self.branch.pop()),
            Some(next) if self.marks[next.id as usize] & AHEAD == 0 => {
                self.extend_branch(next.cell)?
            }
            Some(next) => {
                let rejoined = self.path.iter().position(|&cell| cell == next.cell).unwrap_or(0);
                let mut tie = Vec::new();
                for part in [&self.path[..self.passed - 1], &self.branch, &self.path[rejoined..]] {
                    tie.try_reserve_exact(part.len())?;
                    tie.extend_from_slice(part);
                }
                (self.tie, self.branch, self.phase) = (Some(tie), Vec::new(), Phase::Done);
            }
        }
        Ok(())
    }

    fn extend_branch(&mut self, cell: Cell) -> Result<()> {
        memory::push(&mut self.branch, cell)?;
        let index = self.index(cell);
        self.marks[index] = TRIED;
        Ok(())
    }
}
