//! Changing the map. No edit puts a wall under the start or a goal.

use super::Workspace;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Map, Tiles};
use gridstep_core::search::Side;

impl Workspace {
    pub fn paint(&mut self, cell: Cell, tile: Option<f64>) -> Result<()> {
        let map = self.grid_mut()?;
        let is_endpoint = map.start == Some(cell) || map.goals().any(|goal| goal == cell);
        if (tile.is_none() && is_endpoint) || map.cost(cell) == tile {
            return Ok(());
        }
        map.set(cell, tile)?;
        // Only a map that was all walls has none.
        if map.start.is_none() {
            map.start = Some(cell);
            map.goal.get_or_insert(cell);
        }
        self.forget_origin();
        Ok(())
    }

    /// Moves the start or the nearest goal, and clears a wall that is in its way.
    pub fn place(&mut self, end: Side, cell: Cell) -> Result<()> {
        if end == Side::Goal {
            return self.put_goal(self.goal_nearest(cell), cell);
        }
        self.make_floor(cell)?;
        (self.grid_mut()?.start, self.exercise.seed) = (Some(cell), None);
        Ok(())
    }

    pub(super) fn make_floor(&mut self, cell: Cell) -> Result<()> {
        if self.grid()?.is_floor(cell) { Ok(()) } else { self.paint(cell, Some(1.0)) }
    }

    /// Keeps the top left of the map. Endpoints that would fall off move to its edge.
    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        self.redraw(self.grid()?.resized(rows, cols)?)
    }

    pub fn clear(&mut self) -> Result<()> {
        let map = self.grid()?;
        let tiles = Tiles::filled(Some(1.0), map.cell_count())?;
        self.redraw(Map::new(map.rows(), map.cols(), tiles)?)
    }

    fn redraw(&mut self, mut map: Map) -> Result<()> {
        let (old, rows, cols) = (self.grid()?, map.rows(), map.cols());
        let inside = |Cell { row, col }| {
            Cell::new(row.clamp(0, rows as i32 - 1), col.clamp(0, cols as i32 - 1))
        };
        let start = inside(old.start.unwrap_or_default());
        let last = old.goal.is_none().then_some(Cell::new(i32::MAX, i32::MAX));
        let mut seen = std::collections::HashSet::new();
        let goals: Vec<Cell> =
            old.goals().chain(last).map(inside).filter(|&goal| seen.insert(goal)).collect();
        for &end in goals.iter().chain([&start]) {
            map.set(end, map.cost(end).or(Some(1.0)))?;
        }
        (map.kind, map.start) = (old.kind, Some(start));
        map.set_goals(goals);
        self.board = map.into();
        self.forget_origin();
        Ok(())
    }

    /// An edited map is no longer what its file, its seed or its scenarios stand for.
    pub(super) fn forget_origin(&mut self) {
        (self.source, self.exercise.seed) = (None, None);
        if let Some(scenarios) = &mut self.scenarios {
            scenarios.is_map_edited = true;
        }
        // Floor that was made up for a trace becomes a map once somebody draws on it.
        if let Some(trace) = &mut self.trace {
            trace.has_map = true;
        }
    }
}

/// The cells from `from` to `to`, each sharing a side with the next, so that a wall drawn in one
/// fast stroke stops diagonal moves too.
pub fn line_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (rows, cols) = (to.row - from.row, to.col - from.col);
    std::iter::successors(Some(from), move |&cell| {
        let (down, across) = ((cell.row - from.row).abs(), (cell.col - from.col).abs());
        let goes_across = (2 * across + 1) * rows.abs() < (2 * down + 1) * cols.abs();
        let next = if goes_across {
            Cell::new(cell.row, cell.col + cols.signum())
        } else {
            Cell::new(cell.row + rows.signum(), cell.col)
        };
        (cell != to).then_some(next)
    })
}
