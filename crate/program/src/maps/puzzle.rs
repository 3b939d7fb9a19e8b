//! The maps that a program is tried on.

use super::movement::Movement;
use gridstep_core::map::{Cell, Map, Random};

pub const DEAREST: usize = 9;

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

/// A map with both ends on its floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub map: Map,
    pub start: Cell,
    pub goal: Cell,
}

impl Puzzle {
    pub fn new(
        (rows, cols): (usize, usize),
        [start, goal]: [Cell; 2],
        mut tile: impl FnMut(Cell) -> Option<f64>,
    ) -> Option<Self> {
        let mut map = Map::from_fn(rows, cols, &mut tile).ok()?;
        (map.start, map.goal) = (Some(start), Some(goal));
        Self::of(&map)
    }

    pub fn of(map: &Map) -> Option<Self> {
        let [start, goal] = [map.start?, map.goal?];
        (map.is_floor(start) && map.is_floor(goal)).then(|| Self { map: map.clone(), start, goal })
    }

    /// From rows in which `#` is a wall, a digit a cost, and `S` and `G` are the ends.
    fn drawn(picture: &str) -> Self {
        let rows: Vec<&[u8]> = picture.split('/').map(str::as_bytes).collect();
        let find = |letter| {
            let mut places = rows.iter().map(|row| row.iter().position(|&it| it == letter));
            (0..).zip(&mut places).find_map(|(row, col)| Some(Cell::new(row, col? as i32)))
        };
        let start = find(b'S').expect("it has a start");
        let tile = |cell: Cell| match rows[cell.row as usize][cell.col as usize] {
            b'#' => None,
            digit @ b'1'..=b'9' => Some(f64::from(digit - b'0')),
            _ => Some(1.0),
        };
        Self::new((rows.len(), rows[0].len()), [start, find(b'G').unwrap_or(start)], tile)
            .expect("its ends are floor")
    }

    pub fn size(&self) -> (usize, usize) {
        (self.map.rows(), self.map.cols())
    }

    pub fn ends(&self) -> [Cell; 2] {
        [self.start, self.goal]
    }

    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        self.map.cells().filter(|&cell| self.map.is_floor(cell))
    }

    pub fn has_costs(&self) -> bool {
        self.floor().any(|cell| self.map.cost(cell) != Some(1.0))
    }

    /// The same walls, around floor that all costs 1.
    pub fn flattened(&self) -> Self {
        Self::new(self.size(), self.ends(), |cell| self.map.cost(cell).map(|_| 1.0))
            .expect("its ends are still floor")
    }

    /// One of its eight turns and mirror images.
    fn turned(&self, turn: u8) -> Option<Self> {
        let ((rows, cols), last) = (self.size(), first_and_last(self.size())[1]);
        let mirrored = |Cell { row, col }| {
            Cell::new(
                if turn & 1 == 0 { row } else { last.row - row },
                if turn & 2 == 0 { col } else { last.col - col },
            )
        };
        let swapped = |cell: Cell| if turn < 4 { cell } else { Cell::new(cell.col, cell.row) };
        let size = if turn < 4 { (rows, cols) } else { (cols, rows) };
        Self::new(size, self.ends().map(mirrored).map(swapped), |cell| {
            self.map.cost(mirrored(swapped(cell)))
        })
    }

    /// The same inside a wall that goes all the way round.
    pub fn walled_in(&self) -> Option<Self> {
        let moved = |cell: Cell, by| Cell::new(cell.row + by, cell.col + by);
        let size = (self.map.rows() + 2, self.map.cols() + 2);
        Self::new(size, self.ends().map(|end| moved(end, 1)), |cell| self.map.cost(moved(cell, -1)))
    }
}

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

pub fn first_and_last((rows, cols): (usize, usize)) -> [Cell; 2] {
    [Cell::new(0, 0), Cell::new(rows as i32 - 1, cols as i32 - 1)]
}

pub fn is_rim(cell: Cell, size: (usize, usize)) -> bool {
    first_and_last(size).iter().any(|corner| corner.row == cell.row || corner.col == cell.col)
}
