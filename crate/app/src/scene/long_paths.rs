//! Finding the part of a path that is in view, however long the path is.

use super::Transform;
use gridstep_core::map::Cell;
use std::ops::Range;

/// A longer path would take long to stroke and cover the map, so the ground shows it, cell by cell.
pub const LONGEST_LINE: usize = 100_000;

/// The places in a path of the cells in view, at most every `stride`-th. A long path is passed
/// through quickly, as it takes n moves to come back from n cells away.
pub fn in_view(view: &Transform, cells: &[Cell], stride: usize) -> impl Iterator<Item = usize> {
    let ((rows, cols), mut next) = (view.visible(), 0);
    std::iter::from_fn(move || {
        loop {
            let (at, Cell { row, col }) = (next, *cells.get(next)?);
            let beyond = |at: i32, range: &Range<i32>| {
                range.start.saturating_sub(at).max(at.saturating_sub(range.end - 1))
            };
            let away = beyond(row, &rows).max(beyond(col, &cols));
            next += if cells.len() > LONGEST_LINE {
                stride.max(away.clamp(0, 4096) as usize)
            } else {
                1
            };
            if away <= 0 {
                return Some(at);
            }
        }
    })
}
