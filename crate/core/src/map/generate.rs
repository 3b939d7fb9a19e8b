//! Seeded maps. Links hold only the seed, so what a seed yields must never change: all arithmetic
//! here is on integers of a fixed width.

use super::tiles::WALL;
use super::{Cell, Map, MapKind, Tiles};
use crate::error::Result;
use crate::memory;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

choice! {
    Generator {
        Maze = "maze", "Maze";
        Rooms = "rooms", "Rooms";
        Scattered = "scattered", "Scattered walls";
        Terrain = "terrain", "Terrain";
    }
}

/// Random numbers that are the same on every platform.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(Pcg32::new(seed.into(), 0x0067_7269_6473_7465))
    }

    /// From 0 to `limit - 1`.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}

/// A map whose start, at the top left, and goal, at the bottom right, are joined by straight moves.
pub fn generate(generator: Generator, rows: usize, cols: usize, seed: u32) -> Result<Map> {
    let mut draft = Draft::new(generator, rows, cols, seed)?;
    loop {
        if let Some(map) = draft.advance()? {
            return Ok(map);
        }
    }
}

/// A map that is being generated. The largest take seconds.
pub struct Draft {
    generator: Generator,
    rows: usize,
    cols: usize,
    costs: Vec<u8>,
    random: Random,
    /// The junctions that a maze's walk has come by.
    trail: Vec<u32>,
    /// The corner and size of each room that is yet to be halved.
    rooms: Vec<([usize; 2], [usize; 2])>,
    /// The heights of the layer of terrain in hand.
    knots: Vec<u8>,
    /// How many rows have been drawn, over all layers.
    drawn: usize,
}

impl Draft {
    pub fn new(generator: Generator, rows: usize, cols: usize, seed: u32) -> Result<Self> {
        Map::check_size(rows, cols)?;
        let is_maze = generator == Generator::Maze && rows.min(cols) >= 3;
        let blank = if is_maze { WALL } else { u8::from(generator != Generator::Terrain) };
        Ok(Self {
            generator,
            rows,
            cols,
            costs: memory::filled(blank, rows * cols)?,
            random: Random::new(seed),
            trail: if is_maze { vec![0] } else { Vec::new() },
            rooms: vec![([0, 0], [rows, cols])],
            knots: Vec::new(),
            drawn: 0,
        })
    }

    /// Does a slice of the work. Gives the map if that was the last, and is then used up.
    pub fn advance(&mut self) -> Result<Option<Map>> {
        let is_done = match self.generator {
            Generator::Maze => self.maze()?,
            Generator::Rooms => self.rooms(),
            Generator::Scattered => self.scattered(),
            Generator::Terrain => self.terrain()?,
        };
        if !is_done {
            return Ok(None);
        }
        let Self { rows, cols, generator, .. } = *self;
        let mut map = Map::new(rows, cols, Tiles::from_codes(std::mem::take(&mut self.costs)))?;
        map.kind = if generator == Generator::Terrain { MapKind::Terrain } else { MapKind::Maze };
        map.start = Some(Cell::new(0, 0));
        map.goal = Some(Cell::new(rows as i32 - 1, cols as i32 - 1));
        Ok(Some(map))
    }

    /// A depth-first walk among junctions, with a few loops so that there is a route to choose.
    fn maze(&mut self) -> Result<bool> {
        let (down, across) = (self.rows.div_ceil(2), self.cols.div_ceil(2));
        // An even side has a line to spare, which thickens the middle wall.
        let line =
            |at: usize, side: usize| 2 * at + usize::from(side.is_multiple_of(2) && at >= side / 4);
        let (rows, cols) = (self.rows, self.cols);
        let index = |at: usize| line(at / across, rows) * cols + line(at % across, cols);
        let trail = &mut self.trail;
        for _ in 0..4096 {
            let Some(here) = trail.last().map(|&here| here as usize) else { return Ok(true) };
            let (row, col) = (here / across, here % across);
            let around = [
                (row > 0, here.wrapping_sub(across)),
                (col + 1 < across, here + 1),
                (row + 1 < down, here + across),
                (col > 0, here.wrapping_sub(1)),
            ];
            let around = around.iter().filter(|(exists, _)| *exists).map(|&(_, next)| next);
            let mut new = around.clone().filter(|&next| self.costs[index(next)] == WALL);
            let next = match new.nth(self.random.below(new.clone().count())) {
                Some(next) => {
                    memory::push(trail, next as u32)?;
                    Some(next)
                }
                None => {
                    trail.pop();
                    around.clone().nth(self.random.below(24))
                }
            };
            if let Some(next) = next {
                let stride = if next / across == row { 1 } else { cols };
                for at in (index(here.min(next))..=index(here.max(next))).step_by(stride) {
                    self.costs[at] = 1;
                }
            }
        }
        Ok(false)
    }

    /// Halves rooms until they are small. Walls lie on odd lines and doors on even ones, so no wall
    /// blocks a door.
    fn rooms(&mut self) -> bool {
        let largest = (self.rows.max(self.cols) / 4).clamp(4, 24);
        let strides = [self.cols, 1];
        for _ in 0..1024 {
            let Some((corner, size)) = self.rooms.pop() else { return true };
            let (cut, along) = if size[0] > size[1] { (0, 1) } else { (1, 0) };
            if size[cut] <= largest + self.random.below(largest / 2) / 2 {
                continue;
            }
            let at = (size[cut] / 3 + self.random.below(size[cut] / 3)) | 1;
            let first = (corner[cut] + at) * strides[cut] + corner[along] * strides[along];
            for step in 0..size[along] {
                self.costs[first + step * strides[along]] = WALL;
            }
            for _ in 0..=size[along] / (2 * largest) {
                let door = 2 * self.random.below(size[along].div_ceil(2));
                self.costs[first + door * strides[along]] = 1;
            }
            let (mut near, mut far, mut far_corner) = (size, size, corner);
            (near[cut], far[cut]) = (at, size[cut] - at - 1);
            far_corner[cut] += at + 1;
            self.rooms.extend([(corner, near), (far_corner, far)]);
        }
        false
    }

    fn scattered(&mut self) -> bool {
        for cost in &mut self.costs[self.drawn * self.cols..][..self.cols] {
            *cost = if self.random.chance(28) { WALL } else { 1 };
        }
        self.end_row(1, 1)
    }

    /// Hills from three layers of smooth noise. The peaks are walls.
    fn terrain(&mut self) -> Result<bool> {
        let (layer, row) = (self.drawn / self.rows, self.drawn % self.rows);
        let widest = (self.rows.max(self.cols) / 4).clamp(2, 96);
        let (span, height) =
            [(widest, 150), (widest.div_ceil(2), 70), (widest.div_ceil(5), 35)][layer];
        let across = self.cols / span + 2;
        if row == 0 {
            self.knots = memory::filled(0u8, (self.rows / span + 2) * across)?;
            self.knots.fill_with(|| self.random.below(height) as u8);
        }
        for (col, level) in self.costs[row * self.cols..][..self.cols].iter_mut().enumerate() {
            let (down, right) = (row % span, col % span);
            let between = |knots: &[u8]| {
                usize::from(knots[0]) * (span - right) + usize::from(knots[1]) * right
            };
            let above = &self.knots[row / span * across + col / span..];
            let sum = between(above) * (span - down) + between(&above[across..]) * down;
            *level += (sum / (span * span)) as u8;
            if layer == 2 {
                *level = if *level > 178 { WALL } else { 1 + level.saturating_sub(90) / 11 };
            }
        }
        Ok(self.end_row(3, 9))
    }

    /// Says whether that was the last row of the last layer, and then joins the ends.
    fn end_row(&mut self, layers: usize, joining_cost: u8) -> bool {
        self.drawn += 1;
        let is_last = self.drawn == layers * self.rows;
        if is_last {
            self.join_ends(joining_cost);
        }
        is_last
    }

    /// Turns the walls on one wandering line from corner to corner into floor of this cost.
    fn join_ends(&mut self, cost: u8) {
        let (mut down, mut right, mut at) = (self.rows - 1, self.cols - 1, 0);
        loop {
            if self.costs[at] == WALL {
                self.costs[at] = cost;
            }
            if down + right == 0 {
                return;
            }
            if self.random.below(down + right) < down {
                (down, at) = (down - 1, at + self.cols);
            } else {
                (right, at) = (right - 1, at + 1);
            }
        }
    }
}
