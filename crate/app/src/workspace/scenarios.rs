//! A Moving AI scenario file beside its map.

use super::Workspace;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Map;
use gridstep_core::rules::{Algorithm, Options, Preset};
use gridstep_core::search::Problem;
use gridstep_core::text::{count, excerpt};
use gridstep_formats::Scenario;
use std::rc::Rc;

/// How many rows are solved to tell whether a map with no file name is the scenarios' own.
const SAMPLED_ROWS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenarios {
    pub text: Rc<str>,
    pub rows: Rc<[Scenario]>,
    /// The row that was picked last.
    pub index: usize,
    /// The published lengths do not hold for an edited map.
    pub is_map_edited: bool,
}

impl Scenarios {
    pub fn read(file: &str) -> Result<Self> {
        let rows = gridstep_formats::read_scenarios(file)?;
        gridstep_core::memory::check_room(size_of_val(&rows[..]) + file.len())?;
        let rows = rows.into();
        Ok(Self { text: file.into(), rows, index: 0, is_map_edited: false })
    }
}

impl Workspace {
    /// Refuses the scenarios of another map, whose lengths would be shown as this one's.
    pub fn open_scenarios(&mut self, file: &str) -> Result<()> {
        let scenarios = Scenarios::read(file)?;
        if let Some(row) = self.foreign_row(self.grid()?, &scenarios.rows) {
            return Err(Error::Invalid(format!(
                "line {} is a scenario for the map {}, which is not the one in view: open that first, or both at once",
                row.line,
                excerpt(&row.map)
            )));
        }
        self.scenarios = Some(scenarios);
        self.pick_scenario(0)
    }

    pub fn pick_scenario(&mut self, index: usize) -> Result<()> {
        let rows = self.scenarios.as_ref().map_or(0, |scenarios| scenarios.rows.len());
        let Some(scenarios) = self.scenarios.as_mut().filter(|_| index < rows) else {
            return Err(Error::Invalid(format!("the scenario file has {}", count(rows, "row"))));
        };
        scenarios.index = index;
        let row = &scenarios.rows[index];
        self.board.set_start(Some(row.start.into()));
        self.board.set_goals(&[row.goal.into()]);
        Ok(())
    }

    /// Many maps share a size, so it goes by the file's name too, or without one by the lengths.
    fn foreign_row<'a>(&self, map: &Map, rows: &'a [Scenario]) -> Option<&'a Scenario> {
        let size = (map.rows(), map.cols());
        let misfit = rows.iter().find(|row| (row.rows, row.cols) != size);
        let misnamed = rows.iter().find(|row| !is_same_file(&self.title, &row.map));
        if misfit.is_some() || misnamed.is_none() || self.title.to_lowercase().ends_with(".map") {
            return misfit.or(misnamed);
        }
        let mut sample = rows.iter().rev().step_by(rows.len().div_ceil(SAMPLED_ROWS));
        sample.find(|row| !self.has_length_of(row))
    }

    fn has_length_of(&self, row: &Scenario) -> bool {
        let options = Options {
            preset: Some(Preset::MovingAi),
            algorithm: Some(Algorithm::Jps),
            start: Some(row.start),
            goal: Some(row.goal),
            ..Options::default()
        };
        let cost = Problem::new(&self.board, &options)
            .and_then(|it| it.solve())
            .ok()
            .and_then(|it| it.cost);
        cost.is_some_and(|cost| row.agrees_with(cost))
    }
}

/// A browser saves a second download of `arena.map` as `arena (1).map` or `arena(1).map`.
fn is_same_file(one: &str, other: &str) -> bool {
    let stem = |name: &str| name.split('(').next().unwrap_or(name).trim().to_lowercase();
    stem(one).trim_end_matches(".map") == stem(other).trim_end_matches(".map")
}
