//! The maps that are one edit simpler than a failing one.

use super::puzzle::{Puzzle, first_and_last};
use super::shape::{Shape, Size};
use gridstep_core::map::{CLOCKWISE, Cell, Random};
use std::ops::Range;

/// The largest edits come first. `prefers_walls` is for a run that does not end, which is simpler
/// the less floor it has.
pub fn simpler(puzzle: &Puzzle, shape: &Shape, prefers_walls: bool) -> Vec<Puzzle> {
    let (rows, cols) = puzzle.size();
    let mut all: Vec<Puzzle> = Vec::new();
    if shape.size == Size::Square {
        let bands = || bands(rows).into_iter();
        let pairs = bands().flat_map(|down| bands().map(move |across| (down.clone(), across)));
        all.extend(
            pairs
                .filter(|(a, b)| a.len() == b.len())
                .filter_map(|(a, b)| without(puzzle, shape, a, b)),
        );
    } else {
        let across = bands(rows).into_iter().map(|band| (band, 0..0));
        let mut cuts: Vec<_> =
            across.chain(bands(cols).into_iter().map(|band| (0..0, band))).collect();
        cuts.sort_by_key(|(a, b)| std::cmp::Reverse(a.len() * cols + b.len() * rows));
        all.extend(cuts.into_iter().filter_map(|(a, b)| without(puzzle, shape, a, b)));
    }
    let apart = |[a, b]: [Cell; 2]| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
    for way in CLOCKWISE {
        let nearer =
            [[puzzle.start.toward(way), puzzle.goal], [puzzle.start, puzzle.goal.toward(way)]];
        let nearer = nearer.into_iter().filter(|&ends| apart(ends) < apart(puzzle.ends()));
        all.extend(
            nearer.filter_map(|ends| Puzzle::new(puzzle.size(), ends, |it| puzzle.map.cost(it))),
        );
    }
    all.extend(puzzle.has_costs().then(|| puzzle.flattened()));
    // Cell by cell is too slow until the map is small.
    for cell in puzzle.map.cells().filter(|_| rows * cols <= 400) {
        let tiles = match puzzle.map.cost(cell) {
            Some(_) if prefers_walls => vec![None],
            None if !prefers_walls => vec![Some(1.0)],
            Some(cost) if cost > 2.0 => vec![Some(1.0), Some((cost - 1.0).floor().min(9.0))],
            Some(cost) if cost != 1.0 => vec![Some(1.0)],
            _ => Vec::new(),
        };
        all.extend(tiles.into_iter().filter_map(|tile| with(puzzle, cell, tile)));
    }
    all.retain(|it| shape.fits(it) && (it.start != it.goal || puzzle.start == puzzle.goal));
    all
}

/// Smaller maps with a few cells changed as well, for when no one edit keeps the failure.
pub fn shaken(puzzle: &Puzzle, shape: &Shape, random: &mut Random, count: usize) -> Vec<Puzzle> {
    let smaller = simpler(puzzle, shape, false).into_iter().filter(|it| it.size() != puzzle.size());
    let smaller: Vec<Puzzle> =
        smaller.filter(|it| it.map.cell_count() * 10 >= puzzle.map.cell_count() * 6).collect();
    let mut shake = || {
        let mut shaken = smaller.get(random.below(smaller.len().max(1)))?.clone();
        for _ in 0..=random.below(3) {
            let cell = shaken.map.cell(random.below(shaken.map.cell_count()) as u32);
            shaken = with(&shaken, cell, shaken.map.cost(cell).xor(Some(1.0)))?;
        }
        Some(shaken).filter(|it| shape.fits(it))
    };
    (0..count).filter_map(|_| shake()).collect()
}

/// Halves, quarters and so on down to single lines.
fn bands(length: usize) -> Vec<Range<usize>> {
    let widths =
        std::iter::successors(Some(length / 2), |width| Some(width / 2)).take_while(|&it| it > 0);
    let starts = |width: usize| (0..=length - width).step_by(width).chain([length - width]);
    let mut all: Vec<_> = widths
        .take(if length > 40 { 4 } else { 9 })
        .flat_map(|width| starts(width).map(move |at| at..at + width))
        .collect();
    all.dedup();
    all
}

/// An end whose line is dropped moves to the next, and takes its floor along.
fn without(
    puzzle: &Puzzle,
    shape: &Shape,
    rows: Range<usize>,
    cols: Range<usize>,
) -> Option<Puzzle> {
    let size = (puzzle.map.rows() - rows.len(), puzzle.map.cols() - cols.len());
    let shrunk = |at: i32, band: &Range<usize>, side: usize| {
        (at as usize - (at as usize).saturating_sub(band.start).min(band.len())).min(side - 1)
            as i32
    };
    let grown = |at: i32, band: &Range<usize>| {
        at + if at as usize >= band.start { band.len() as i32 } else { 0 }
    };
    let ends = [0, 1].map(|at| match (shape.pinned[at], puzzle.ends()[at]) {
        (true, _) => first_and_last(size)[at],
        (_, end) => Cell::new(shrunk(end.row, &rows, size.0), shrunk(end.col, &cols, size.1)),
    });
    Puzzle::new(size, ends, |cell| {
        let old = puzzle.map.cost(Cell::new(grown(cell.row, &rows), grown(cell.col, &cols)));
        old.or(ends.contains(&cell).then_some(1.0))
    })
}

fn with(puzzle: &Puzzle, cell: Cell, tile: Option<f64>) -> Option<Puzzle> {
    let mut map = puzzle.map.clone();
    map.set(cell, tile).ok()?;
    Puzzle::of(&map)
}
