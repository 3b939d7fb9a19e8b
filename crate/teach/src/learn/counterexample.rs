//! Searches seeded random maps for one on which the rules miss the cheapest path, and shrinks it.

use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, Map, MapKind, Random};
use gridstep_core::rules::{Costs, Options};
use gridstep_core::search::{Grid, GridSearch};
use gridstep_core::text::{count, precise};

/// The work, in expansions, after which the search gives up.
const MOST_WORK: usize = 24_000_000;
/// Iterative deepening can spend all of that on one map.
const MOST_STEPS: usize = 5_000;
const DEAREST: usize = 9;

/// A map, with its start and goal, on which the rules return a dearer path than there is.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub map: Map,
    pub cost: f64,
    pub optimal_cost: f64,
}

pub struct Counterexample {
    options: Options,
    kind: Option<MapKind>,
    random: Random,
    maps: usize,
    work: usize,
    miss: Option<Miss>,
    /// The next way to simplify `miss`, and how many in a row have failed.
    edit: usize,
    failed_edits: usize,
    /// Why the algorithm refuses maps, until it has taken one.
    refusal: Option<Error>,
    has_run: bool,
}

impl Counterexample {
    /// With no preset, the rules depend on the kind of map. `kind` fixes that; with `None`, each map
    /// gets the rules that it would get as a file. The options' start and goal are not used.
    pub fn new(options: &Options, kind: Option<MapKind>, seed: u32) -> Self {
        Self {
            options: Options { start: None, goal: None, ..*options },
            kind,
            random: Random::new(seed),
            maps: 0,
            work: 0,
            miss: None,
            edit: 0,
            failed_edits: 0,
            refusal: None,
            has_run: false,
        }
    }

    /// Does about `budget` expansions' worth of work, and says whether the search is over. Fails if
    /// the algorithm is not valid under the rules.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        let until = self.work.saturating_add(budget);
        while !self.is_over() && self.work < until {
            if let Some(miss) = &self.miss {
                let simpler = simplified(&miss.map, self.edit % edits(&miss.map))?;
                match simpler.and_then(|map| self.test(map)) {
                    Some(miss) => (self.miss, self.failed_edits) = (Some(miss), 0),
                    None => (self.edit, self.failed_edits) = (self.edit + 1, self.failed_edits + 1),
                }
                continue;
            }
            let map = self.random_map()?;
            self.miss = self.test(map);
            self.maps += 1;
            if let Some(refusal) = self.refusal.take_if(|_| !self.has_run && self.maps >= 100) {
                return Err(refusal);
            }
        }
        Ok(self.is_over())
    }

    /// From 0 to 1: how much of the work allowed for looking has been done.
    pub fn progress(&self) -> f64 {
        if self.miss.is_some() { 1.0 } else { (self.work as f64 / MOST_WORK as f64).min(1.0) }
    }

    /// What was found, once the search is over.
    pub fn result(&self) -> Option<&Miss> {
        self.miss.as_ref().filter(|_| self.is_over())
    }

    /// How the search stands, or how it ended.
    pub fn status(&self) -> String {
        let maps = count(self.maps, "random map");
        match (&self.miss, self.is_over()) {
            (None, false) => format!("Tried {maps}…"),
            (None, true) => {
                format!(
                    "Found no counterexample among {maps}. That is no proof that there is none."
                )
            }
            (Some(_), false) => "Found one. Shrinking it…".into(),
            (Some(Miss { map, cost, optimal_cost }), true) => format!(
                "On this {} × {} map, these rules return a path that costs {}, but the cheapest costs {}.",
                map.rows(),
                map.cols(),
                precise(*cost),
                precise(*optimal_cost)
            ),
        }
    }

    fn is_over(&self) -> bool {
        match &self.miss {
            Some(miss) => self.failed_edits >= edits(&miss.map),
            None => self.work >= MOST_WORK,
        }
    }

    /// Some flaws show on tiny maps, and some need room; some need costs, and some many walls.
    fn random_map(&mut self) -> Result<Map> {
        let rules = self.options.preset.map(|preset| preset.rules(MapKind::Terrain));
        let costs = self.options.costs.or(rules.map(|rules| rules.costs));
        let random = &mut self.random;
        let side = if random.chance(30) { 5 } else { 14 };
        let [rows, cols] = [(); 2].map(|()| side - random.below(4));
        let dearest = if costs == Some(Costs::Unit) { 1 } else { [1, 3, DEAREST][random.below(3)] };
        let walls = if dearest == 1 { 15 } else { 0 } + random.below(20);
        let ends =
            [(); 2].map(|()| Cell::new(random.below(rows) as i32, random.below(cols) as i32));
        let mut map = Map::from_fn(rows, cols, &mut |cell| {
            (ends.contains(&cell) || !random.chance(walls))
                .then(|| (1 + random.below(dearest)) as f64)
        })?;
        [map.start, map.goal] = ends.map(Some);
        Ok(map)
    }

    fn test(&mut self, mut map: Map) -> Option<Miss> {
        self.work += 40 + map.cell_count() / 4;
        map.kind = self.kind.unwrap_or(map.kind);
        let problem = Grid::from_options(&map, &self.options).ok()?;
        let mut search =
            GridSearch::new(&problem).map_err(|error| self.refusal = Some(error)).ok()?;
        self.has_run = true;
        search.advance(MOST_STEPS, &mut ()).ok()?;
        self.work += search.expansions();
        let theirs = search.outcome()?;
        let cost = theirs.cost?;
        let best = problem.cheapest().solve().ok()?;
        self.work += best.expansions;
        let is_miss = !problem.is_as_cheap(&theirs.path, &best.path);
        is_miss.then_some(Miss { map, cost, optimal_cost: best.cost? })
    }
}

/// How many ways there are to simplify a map: drop a row or a column, or lower a wall or a cost.
fn edits(map: &Map) -> usize {
    map.rows() + map.cols() + map.cell_count() * DEAREST
}

fn simplified(map: &Map, edit: usize) -> Result<Option<Map>> {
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
    let moved =
        |end: Cell| Cell::new(shift(end.row, dropped.row, rows), shift(end.col, dropped.col, cols));
    (simpler.start, simpler.goal) = (map.start.map(moved), map.goal.map(moved));
    Ok(Some(simpler))
}
