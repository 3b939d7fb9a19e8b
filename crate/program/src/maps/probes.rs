//! Maps that a program can only solve if it has been told of their walls and ends aright.

use super::movement::Movement;
use super::puzzle::Puzzle;
use super::shape::{Blueprint, Shape, Size};
use gridstep_core::map::{Cell, Random};

pub const PROBES: usize = 12;

pub struct Probes {
    pub shape: Shape,
    /// The first ones are gentle: a program that never looks at the edge, or lacks a direction, may
    /// still solve one.
    pub solvable: Vec<Puzzle>,
    /// One with no path.
    pub sealed: Option<Puzzle>,
}

impl Probes {
    pub fn new(shape: Shape) -> Self {
        let (mut random, mut solvable) = (Random::new(1), Vec::new());
        let has_room = !matches!(shape.size, Size::Fixed(..6, _) | Size::Fixed(_, ..6));
        for _ in 0..20_000 {
            let at = solvable.len();
            let is_gentle = at % 3 == 0 && shape.pinned == [false; 2] && has_room;
            let shape = Shape { is_walled_in: shape.is_walled_in || is_gentle, ..shape };
            let (rows, cols) = [(5, 6), (6, 6), (7, 5), (5, 7)][at % 4];
            let size = if shape.is_walled_in { (rows - 1, cols - 1) } else { (rows, cols) };
            let puzzle = shape.random(&mut random, Blueprint { size, walls: 30, dearest: 1 });
            solvable.extend(puzzle.filter(|it| is_telling(it, at)));
            if solvable.len() == PROBES {
                break;
            }
        }
        let dense = Blueprint { size: (5, 6), walls: 45, dearest: 1 };
        let mut puzzles = (0..200).filter_map(|_| shape.random(&mut random, dense));
        let is_sealed =
            |it: &Puzzle| it.floor().count() > 8 && Movement::FREE.cheapest(it).is_none();
        Self { shape, solvable, sealed: puzzles.find(is_sealed) }
    }
}

/// Whether a search that does not see the walls, or takes columns for rows, is unlikely to solve it.
fn is_telling(puzzle: &Puzzle, at: usize) -> bool {
    let Some(path) = Movement::STRAIGHT.cheapest(puzzle) else { return false };
    let (down, right) = (puzzle.goal.row - puzzle.start.row, puzzle.goal.col - puzzle.start.col);
    let apart = (down.abs() + right.abs()) as usize;
    let turns = path.windows(3).filter(|it| it[0].direction_to(it[1]) != it[1].direction_to(it[2]));
    let (is_direct, is_downhill) = (path.len() == apart + 1, down >= 0 && right >= 0);
    let is_of_its_kind = match at {
        0 => is_direct && is_downhill,
        1 => is_direct && (!is_downhill || puzzle.start == Cell::default()),
        _ => is_direct == at.is_multiple_of(2) || puzzle.map.cell_count() < 30,
    };
    apart >= 4 && turns.count() >= 2 && is_of_its_kind
}
