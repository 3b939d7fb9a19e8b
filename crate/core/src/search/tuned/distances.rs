//! Dijkstra's algorithm in 128 bits, from the start as far as the goal's distance, in slices.

use super::{Grid, Move};
use crate::error::Result;
use crate::map::{Cell, CellId, Direction};
use crate::memory;
use crate::search::grid::FineScale;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Distances {
    /// With none, moves cost what the search takes them to.
    scale: Option<FineScale>,
    known: Vec<u128>,
    /// The direction in which each cell was entered.
    ways: Vec<Direction>,
    heap: BinaryHeap<Reverse<(u128, CellId)>>,
}

const UNREACHED: u128 = u128::MAX;

impl Distances {
    pub fn new(scale: Option<FineScale>) -> Self {
        Self { scale, known: Vec::new(), ways: Vec::new(), heap: BinaryHeap::new() }
    }

    pub fn to(&self, id: CellId) -> Option<u128> {
        Some(self.known[id as usize]).filter(|&distance| distance != UNREACHED)
    }

    /// The distance to `id` by a move from one of [`Grid::moves_into`].
    pub fn by_way_of(&self, problem: &Grid, from: Move, id: CellId) -> Option<u128> {
        Some(self.to(from.id)? + self.cost(problem, Move { cell: problem.map().cell(id), ..from }))
    }

    /// Works on about `budget` cells, and says whether all is done.
    pub fn advance(&mut self, problem: &Grid, budget: usize) -> Result<bool> {
        let cells = problem.map().cell_count();
        if !(memory::fill_slice(&mut self.known, UNREACHED, cells)?
            && memory::fill_slice(&mut self.ways, Direction::N, cells)?)
        {
            return Ok(false);
        }
        self.reach(problem.start_id(), Direction::N, 0);
        let Some(goal) = problem.goal_id() else { return Ok(true) };
        for _ in 0..budget {
            self.heap.try_reserve(8)?;
            let is_near = |next: &Reverse<(u128, _)>| next.0.0 <= self.known[goal as usize];
            let Some(Reverse((distance, id))) = self.heap.pop().filter(is_near) else {
                self.heap = BinaryHeap::new();
                return Ok(true);
            };
            if self.to(id) == Some(distance) {
                for next in problem.moves(id) {
                    self.reach(next.id, next.direction, distance + self.cost(problem, next));
                }
            }
        }
        Ok(false)
    }

    /// A cheapest path, once all is done. Empty if there is none.
    pub fn path(&self, problem: &Grid) -> Result<Vec<Cell>> {
        let mut path = Vec::new();
        let mut next = problem.goal_id().filter(|&goal| self.to(goal).is_some());
        while let Some(id) = next {
            let cell = problem.map().cell(id);
            memory::push(&mut path, cell)?;
            let before = cell.toward(self.ways[id as usize].opposite());
            next = problem.map().id(before).filter(|_| cell != problem.start());
        }
        path.reverse();
        Ok(path)
    }

    fn cost(&self, problem: &Grid, next: Move) -> u128 {
        match self.scale {
            Some(scale) => scale.term(problem.charge(next.cell), problem.is_long(next.direction)),
            None => next.cost.0.into(),
        }
    }

    fn reach(&mut self, id: CellId, way: Direction, distance: u128) {
        if distance < self.known[id as usize] {
            (self.known[id as usize], self.ways[id as usize]) = (distance, way);
            self.heap.push(Reverse((distance, id)));
        }
    }
}
