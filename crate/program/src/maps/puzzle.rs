//! One map that a program is tried on.

use gridstep_core::map::{Cell, Map};

pub const DEAREST: usize = 9;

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
    pub fn drawn(picture: &str) -> Self {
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
    pub fn turned(&self, turn: u8) -> Option<Self> {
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

pub fn first_and_last((rows, cols): (usize, usize)) -> [Cell; 2] {
    [Cell::new(0, 0), Cell::new(rows as i32 - 1, cols as i32 - 1)]
}

pub fn is_rim(cell: Cell, size: (usize, usize)) -> bool {
    first_and_last(size).iter().any(|corner| corner.row == cell.row || corner.col == cell.col)
}
