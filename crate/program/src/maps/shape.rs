//! The kind of map that a program takes, and edge cases, traps and random maps of that kind.

use super::movement::Movement;
use super::puzzle::{Puzzle, first_and_last, is_rim};
use gridstep_core::map::{Cell, Random};

/// Maps that catch A* when it keeps a first route, overwrites a parent or leaves a priority stale.
/// With equal costs, as few as one random map in 100,000 does. These were picked from millions.
const TRAPS: &[&str] = &[
    "#..#.#G/.....#./S#...#./.......",
    "S.###/.#.#./...#./.#.#G/.#.#./..#.#",
    "S...../.#...#/...##G/#.##../......",
    "...#..#../S#......./..#...##G/.....#.#.",
    ".S.#../...#G./..###./......",
    "........./..#....#./S#...#.#./.......#G",
    "S....../.##..../#.#..#./.#..##./......G",
    "#..###..##./........#.#/...##.....#/###.#.#..../.......#..G/#..###..##./#..#......#/.S......#.#",
    ".....#...##/.#.......#G/S.#...#..#./#...#..#.../..........#",
    ".S........./#...#.#..#./.##....#.../##...#.##G.",
    "3345G/S3533/12111",
    "S235G/12221/34234",
    "5142G/51331/32512/S3253",
    "S11/234/32G/321",
    "S5411/1333G/13211",
    "S255G/14411/42335",
    "S574/2467/745G",
    "6756G/1S679",
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Size {
    #[default]
    Any,
    Square,
    Fixed(usize, usize),
}

/// The maps that a program can be given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub size: Size,
    /// Whether its start is always the first cell, and its goal the last.
    pub pinned: [bool; 2],
    /// Whether the ends are letters in the grid, and so cannot share a cell.
    pub has_letters: bool,
    pub is_walled_in: bool,
    /// Whether there has to be a path.
    pub is_connected: bool,
}

/// What a random map is to be like.
#[derive(Clone, Copy)]
pub struct Blueprint {
    pub size: (usize, usize),
    /// In percent.
    pub walls: usize,
    pub dearest: usize,
}

impl Shape {
    pub fn fits(&self, puzzle: &Puzzle) -> bool {
        let (rows, cols) = puzzle.size();
        let mut ends =
            self.pinned.into_iter().zip(first_and_last(puzzle.size())).zip(puzzle.ends());
        self.sized((rows, cols)) == (rows, cols)
            && ends.all(|((is_pinned, corner), end)| !is_pinned || corner == end)
            && !(self.is_connected && Movement::STRAIGHT.cheapest(puzzle).is_none())
            && !(self.has_letters && puzzle.start == puzzle.goal)
            && !(self.is_walled_in && puzzle.floor().any(|cell| is_rim(cell, (rows, cols))))
    }

    fn sized(&self, (rows, cols): (usize, usize)) -> (usize, usize) {
        match self.size {
            Size::Any => (rows, cols),
            Size::Square => (rows, rows),
            Size::Fixed(rows, cols) => (rows, cols),
        }
    }

    /// Its ends are far apart, since faults need room to show. `None` now and then.
    pub fn random(&self, random: &mut Random, blueprint: Blueprint) -> Option<Puzzle> {
        let rim = usize::from(self.is_walled_in);
        let size = self.sized((blueprint.size.0 + 2 * rim, blueprint.size.1 + 2 * rim));
        let inside = [size.0, size.1].map(|side| side.saturating_sub(2 * rim).max(1));
        let pairs = [(); 3]
            .map(|()| [(); 2].map(|()| inside.map(|side| (rim + random.below(side)) as i32)));
        let apart = |[a, b]: &[[i32; 2]; 2]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]);
        let ends = pairs.into_iter().max_by_key(apart)?.map(|[row, col]| Cell::new(row, col));
        let ends =
            [0, 1].map(|at| if self.pinned[at] { first_and_last(size)[at] } else { ends[at] });
        let puzzle = Puzzle::new(size, ends, |cell| {
            let is_wall =
                random.chance(blueprint.walls) || (self.is_walled_in && is_rim(cell, size));
            (ends.contains(&cell) || !is_wall).then(|| (1 + random.below(blueprint.dearest)) as f64)
        });
        puzzle.filter(|puzzle| puzzle.start != puzzle.goal && self.fits(puzzle))
    }

    /// Not square, one row, one column, and no path.
    pub fn edge_cases(&self) -> Vec<Puzzle> {
        self.among(&[
            "S../.#./..G",
            "S..../.###./....G",
            "S../.#./.#./.#./..G",
            "G..../.###./....S",
            "..G/.#./.#./.#./S..",
            "S...G",
            "G...S",
            "S/././G",
            "G/././S",
            "SG",
            "S#G",
            "S..#G",
            "S.#/..#/###/..G",
            "S..#./...#./####./....G/.....",
            "S.#./..#./###./...G",
        ])
    }

    /// Each way round, since which entry a program takes of several that tie is up to it.
    pub fn traps(&self, has_costs: bool) -> Vec<Puzzle> {
        let turned =
            TRAPS.iter().flat_map(|it| (0..8).filter_map(|turn| Puzzle::drawn(it).turned(turn)));
        self.fitting(turned.filter(|it| has_costs || !it.has_costs()))
    }

    pub fn standing_still(&self) -> Vec<Puzzle> {
        self.among(&[".../.S./...", "S"])
    }

    fn among(&self, pictures: &[&str]) -> Vec<Puzzle> {
        self.fitting(pictures.iter().map(|picture| Puzzle::drawn(picture)))
    }

    /// Those that can be made to fit, with walls to fill them out.
    fn fitting(&self, puzzles: impl Iterator<Item = Puzzle>) -> Vec<Puzzle> {
        let fitted = |puzzle: Puzzle| {
            let puzzle = if self.is_walled_in { puzzle.walled_in()? } else { puzzle };
            let (rows, cols) = puzzle.size();
            let size = if self.size == Size::Square {
                (rows.max(cols), rows.max(cols))
            } else {
                self.sized((rows, cols))
            };
            Puzzle::new(size, puzzle.ends(), |cell| puzzle.map.cost(cell))
        };
        puzzles.filter_map(fitted).filter(|puzzle| self.fits(puzzle)).collect()
    }
}
