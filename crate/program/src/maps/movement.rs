//! The moves and costs that a program is judged by.

use super::puzzle::Puzzle;
use gridstep_core::map::{Cell, Map, MapKind};
use gridstep_core::rules::{Corners, Costs, Diagonal, Moves, Preset, Rules};
use gridstep_core::search::Grid;
use pathfinding::prelude::{build_path, dijkstra_all};
use std::collections::HashMap;

/// Costs are added as whole numbers of this.
const GRAIN: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    pub moves: Moves,
    pub corners: Corners,
    pub costs: Costs,
    /// How many times a straight move a diagonal costs. Programs have 1.4 and 1.5 too, which our
    /// own rules do not, so cheapest paths are found here and not by the engine.
    pub diagonal: f64,
}

/// The cheapest way between one end and each cell that is connected to it.
pub struct Reach {
    end: Cell,
    links: HashMap<Cell, (Cell, u128)>,
}

impl Movement {
    pub const STRAIGHT: Self = Self { moves: Moves::Four, ..Self::FREE };
    pub const FREE: Self =
        Self { moves: Moves::Eight, corners: Corners::Any, costs: Costs::Unit, diagonal: 1.0 };

    pub fn rules(&self) -> Rules {
        let diagonal = if self.diagonal > 1.2 { Diagonal::Sqrt2 } else { Diagonal::Same };
        let Self { moves, corners, costs, .. } = *self;
        Rules { moves, corners, costs, diagonal, ..Preset::None.rules(MapKind::Terrain) }
    }

    pub fn problem(&self, puzzle: &Puzzle) -> Grid {
        Grid::new(&puzzle.map, self.rules(), puzzle.start, puzzle.goal)
            .expect("a puzzle starts on floor")
    }

    pub fn charge(&self, map: &Map, cell: Cell) -> f64 {
        if self.costs == Costs::Unit { 1.0 } else { map.cost(cell).unwrap_or(1.0) }
    }

    pub fn step(&self, map: &Map, from: Cell, to: Cell) -> f64 {
        self.charge(map, to) * if is_diagonal(from, to) { self.diagonal } else { 1.0 }
    }

    pub fn price(&self, map: &Map, path: &[Cell]) -> f64 {
        path.windows(2).fold(0.0, |sum, pair| sum + self.step(map, pair[0], pair[1]))
    }

    pub fn cheapest(&self, puzzle: &Puzzle) -> Option<Vec<Cell>> {
        self.outward(puzzle).path(puzzle.goal)
    }

    pub fn least_cost(&self, puzzle: &Puzzle) -> Option<f64> {
        self.outward(puzzle).cost(puzzle.goal)
    }

    pub fn outward(&self, puzzle: &Puzzle) -> Reach {
        self.reach(puzzle, puzzle.start, |here, there| self.step(&puzzle.map, here, there))
    }

    /// What is left to pay from each cell.
    pub fn homeward(&self, puzzle: &Puzzle) -> Reach {
        self.reach(puzzle, puzzle.goal, |here, there| self.step(&puzzle.map, there, here))
    }

    fn reach(&self, puzzle: &Puzzle, end: Cell, cost: impl Fn(Cell, Cell) -> f64) -> Reach {
        let problem = self.problem(puzzle);
        let around = |&here: &Cell| {
            let moves = puzzle.map.id(here).into_iter().flat_map(|id| problem.moves(id));
            let priced = moves.map(|it| (it.cell, (cost(here, it.cell) / GRAIN).round() as u128));
            priced.collect::<Vec<_>>()
        };
        Reach { end, links: dijkstra_all(&end, around) }
    }
}

impl Reach {
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        let grains = if cell == self.end { 0 } else { self.links.get(&cell)?.1 };
        Some(grains as f64 * GRAIN)
    }

    pub fn path(&self, cell: Cell) -> Option<Vec<Cell>> {
        self.cost(cell).map(|_| build_path(&cell, &self.links))
    }
}

pub fn is_diagonal(from: Cell, to: Cell) -> bool {
    from.row != to.row && from.col != to.col
}

/// Allows for the noise in sums of floats, 32-bit ones too.
pub fn exceeds(a: f64, b: f64) -> bool {
    a > b + 1e-5 * b.abs().max(1.0)
}

pub fn is_near(a: f64, b: f64) -> bool {
    !exceeds(a, b) && !exceeds(b, a)
}
