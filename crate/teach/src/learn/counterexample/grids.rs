//! Random maps, and the ways to simplify one.

use super::DEAREST;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Map, MapKind, Random};
use gridstep_core::rules::{Costs, Options};

/// The kind of map to look among.
#[derive(Clone, Copy)]
pub struct Grids {
    /// With no preset, the rules depend on this. With `None`, each map gets the rules that it would
    /// get as a file.
    pub kind: Option<MapKind>,
    pub goals: usize,
}

impl Grids {
    /// Some flaws show on tiny maps, and some need room; some need costs, and some many walls.
    pub fn random(self, random: &mut Random, options: &Options) -> Result<Map> {
        let rules = options.preset.map(|preset| preset.rules(MapKind::Terrain));
        let costs = options
            .costs
            .or(rules.map(|rules| rules.costs))
            .filter(|_| options.move_cost.is_none());
        let side = if random.chance(30) { 5 } else { 14 };
        let [rows, cols] = [(); 2].map(|()| side - random.below(4));
        let dearest = if costs == Some(Costs::Unit) { 1 } else { [1, 3, DEAREST][random.below(3)] };
        let walls = if dearest == 1 { 15 } else { 0 } + random.below(20);
        let end = |_| Cell::new(random.below(rows) as i32, random.below(cols) as i32);
        let ends: Vec<Cell> = (0..=self.goals).map(end).collect();
        let mut map = Map::from_fn(rows, cols, &mut |cell| {
            (ends.contains(&cell) || !random.chance(walls))
                .then(|| (1 + random.below(dearest)) as f64)
        })?;
        (map.start, map.kind) = (Some(ends[0]), self.kind.unwrap_or(map.kind));
        map.set_goals(ends[1..].iter().copied());
        Ok(map)
    }

    /// How many ways there are to simplify a map: drop a row or a column, or lower a wall or a cost.
    pub fn edits(self, map: &Map) -> usize {
        map.rows() + map.cols() + map.cell_count() * DEAREST
    }

    pub fn simplified(self, map: &Map, edit: usize) -> Result<Option<Map>> {
        let (mut rows, mut cols) = (map.rows(), map.cols());
        let (mut dropped, mut lowered) = (Cell::new(i32::MAX, i32::MAX), None);
        if edit < rows {
            (dropped.row, rows) = (edit as i32, rows - 1);
        } else if edit < rows + cols {
            (dropped.col, cols) = ((edit - rows) as i32, cols - 1);
        } else {
            let edit = edit - rows - cols;
            let (cell, cost) = (map.cell((edit / DEAREST) as u32), (1 + edit % DEAREST) as f64);
            if map.cost(cell).unwrap_or(2.0) <= cost {
                return Ok(None);
            }
            lowered = Some((cell, cost));
        }
        if rows * cols == 0 {
            return Ok(None);
        }
        let mut simpler = Map::from_fn(rows, cols, &mut |cell| match lowered {
            Some((changed, cost)) if changed == cell => Some(cost),
            _ => map.cost(Cell::new(
                cell.row + i32::from(cell.row >= dropped.row),
                cell.col + i32::from(cell.col >= dropped.col),
            )),
        })?;
        // An end whose line is dropped moves to the next.
        let shift =
            |at: i32, dropped: i32, len: usize| (at - i32::from(at > dropped)).min(len as i32 - 1);
        let moved = |end: Cell| {
            Cell::new(shift(end.row, dropped.row, rows), shift(end.col, dropped.col, cols))
        };
        (simpler.start, simpler.kind) = (map.start.map(moved), self.kind.unwrap_or(simpler.kind));
        simpler.set_goals(map.goals().map(moved));
        Ok(Some(simpler))
    }
}
