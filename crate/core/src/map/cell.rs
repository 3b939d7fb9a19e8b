//! Places on a map and the ways between them.

use crate::error::{Error, Result};
use std::fmt;

/// A place as `(row, col)`, from 0, row 0 being the file's first line. It may lie outside the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: i32,
    pub col: i32,
}

/// A cell inside a map, numbered row by row.
pub type CellId = u32;

impl Cell {
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// Reads `row,col`, bare or in brackets, as the value of `option`.
    #[doc(hidden)]
    pub fn parse(option: &str, value: &str) -> Result<Self> {
        let bare = value.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        let mut numbers = bare.split([',', ' ']).filter(|part| !part.is_empty()).map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(row)), Some(Ok(col)), None) => Ok(Self { row, col }),
            _ => Err(Error::bad_value(option, value, "a row and a column, as whole numbers")),
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn toward(self, direction: Direction) -> Self {
        let (down, right) = direction.delta();
        Self::new(self.row.wrapping_add(down), self.col.wrapping_add(right))
    }

    /// The direction of `other`, if it touches this cell.
    #[doc(hidden)]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        CLOCKWISE.into_iter().find(|&direction| self.toward(direction) == other)
    }

    /// The direction of `other`, if a straight or diagonal line leads to it.
    #[doc(hidden)]
    pub fn heading_to(self, other: Self) -> Option<Direction> {
        let is_in_line = self.row == other.row
            || self.col == other.col
            || self.row.abs_diff(other.row) == self.col.abs_diff(other.col);
        let delta = (other.row.cmp(&self.row) as i32, other.col.cmp(&self.col) as i32);
        CLOCKWISE.into_iter().find(|direction| is_in_line && direction.delta() == delta)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(to)
    }
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const CELL: &str = "export type Cell = [row: number, col: number];";

choice! {
    /// North is up: toward the file's first line.
    Direction {
        N = "N", "north";
        NE = "NE", "northeast";
        E = "E", "east";
        SE = "SE", "southeast";
        S = "S", "south";
        SW = "SW", "southwest";
        W = "W", "west";
        NW = "NW", "northwest";
    }
}

pub const CLOCKWISE: [Direction; 8] = {
    use Direction::*;
    [N, NE, E, SE, S, SW, W, NW]
};

impl Direction {
    /// Rows down and columns right.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        // An array written in place would be built anew on each call.
        static DELTAS: [(i32, i32); 8] =
            [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
        DELTAS[self as usize]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// This direction turned clockwise by `eighths` of a circle.
    #[inline]
    pub const fn turned(self, eighths: usize) -> Self {
        CLOCKWISE[(self as usize + eighths) % 8]
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// This direction's place in a set of directions.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}
