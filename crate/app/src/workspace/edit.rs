//! Changing the map. No edit puts a wall under the start or the goal.

use super::Workspace;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Map, Tiles};
use gridstep_core::search::Side;

impl Workspace {
    pub fn paint(&mut self, cell: Cell, tile: Option<f64>) -> Result<()> {
        let is_endpoint = [self.map.start, self.map.goal].contains(&Some(cell));
        if (tile.is_none() && is_endpoint) || self.map.cost(cell) == tile {
            return Ok(());
        }
        self.map.set(cell, tile)?;
        self.forget_origin();
        // Only a map that was all walls has none.
        self.map.start.get_or_insert(cell);
        self.map.goal.get_or_insert(cell);
        Ok(())
    }

    /// Moves the start or the goal, and clears a wall that is in its way.
    pub fn place(&mut self, end: Side, cell: Cell) -> Result<()> {
        if !self.map.is_floor(cell) {
            self.paint(cell, Some(1.0))?;
        }
        *(if end == Side::Start { &mut self.map.start } else { &mut self.map.goal }) = Some(cell);
        self.exercise.seed = None;
        Ok(())
    }

    /// Keeps the top left of the map. Endpoints that would fall off move to its edge.
    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        self.redraw(self.map.resized(rows, cols)?)
    }

    pub fn clear(&mut self) -> Result<()> {
        let tiles = Tiles::filled(Some(1.0), self.map.cell_count())?;
        self.redraw(Map::new(self.map.rows(), self.map.cols(), tiles)?)
    }

    fn redraw(&mut self, mut map: Map) -> Result<()> {
        let (rows, cols) = (map.rows(), map.cols());
        let inside = |end: Option<Cell>, default: i32| {
            let Cell { row, col } = end.unwrap_or(Cell::new(default, default));
            Some(Cell::new(row.clamp(0, rows as i32 - 1), col.clamp(0, cols as i32 - 1)))
        };
        let ends = [inside(self.map.start, 0), inside(self.map.goal, i32::MAX)];
        for end in ends.into_iter().flatten() {
            map.set(end, map.cost(end).or(Some(1.0)))?;
        }
        (map.kind, map.start, map.goal) = (self.map.kind, ends[0], ends[1]);
        self.map = map;
        self.forget_origin();
        Ok(())
    }

    /// An edited map is no longer what its file, its seed or its scenarios stand for.
    fn forget_origin(&mut self) {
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
