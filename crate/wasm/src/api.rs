//! `parseMap`, `solve` and `search`, which `www/lib/index.ts` exports.

use super::convert::{cells_to_js, file_bytes, option_text, read_cell, read_options, to_js};
use super::maps;
use super::thrown::Throws;
use gridstep_core::board::Path;
use gridstep_core::choice::parse_flag;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::search::{Outcome, Problem, Steps};
use gridstep_formats::{Guess, Reading};
use gridstep_teach::explain::cost_beside;
use js_sys::Array;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

// No struct mirrors these: the engine reads options by name, as it reads links and flags.
#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = r#"
/** Overrides for what the reader would guess about a file. */
export interface ParseOptions {
    /** The number, or in a maze the characters, that mark a wall. */
    wall?: number | string;
    floor?: Floor;
    coordinates?: Coordinates;
    base?: 0 | 1;
    layout?: Layout;
}

/** A preset, and the rules that override it. What is left out comes from the preset or the map. */
export interface SolveOptions {
    preset?: Preset;
    algorithm?: Algorithm;
    moves?: 4 | 8;
    corners?: Corners;
    costs?: Costs;
    diagonal?: Diagonal;
    countStart?: boolean;
    heuristic?: Heuristic;
    weight?: number;
    /** Compass points, such as "N,E,S,W". */
    order?: string | readonly Direction[];
    ties?: Ties;
    revisit?: Revisit;
    goalTest?: GoalTest;
    start?: Readonly<Cell> | null;
    goal?: Readonly<Cell> | null;
    /** Also find the cheapest cost there is, with a second search. */
    optimal?: boolean;
}"#;

#[derive(Serialize, Tsify)]
struct MapFacts<'a> {
    rows: usize,
    cols: usize,
    /// The start that the file gives.
    #[tsify(type = "Cell | null")]
    start: Option<Cell>,
    /// The goal that the file gives.
    #[tsify(type = "Cell | null")]
    goal: Option<Cell>,
    /// Sentences on whatever was added, dropped or read in an unusual way.
    notes: &'a [String],
    /// What the file left open. The reading option of the same name overrides a guess.
    guesses: &'a [Guess],
}

/// How a search ended.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solution<'a> {
    found: bool,
    #[tsify(type = "number | null")]
    cost: Option<f64>,
    /// From the start to the goal; empty if none was found.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Cell[]")]
    path: Array,
    /// How many cells were expanded. Taking the goal counts as one.
    expansions: usize,
    /// Why no path was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    /// The cost of a cheapest path, if the option `optimal` asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "number | null", optional)]
    optimal_cost: Option<Option<f64>>,
    /// Present if a start or a goal had to be chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string[]", optional)]
    notes: Option<[String; 1]>,
}

impl<'a> Solution<'a> {
    pub(super) fn new(outcome: &'a Outcome<Path>, most_cells: usize) -> Self {
        Self {
            found: outcome.found(),
            cost: outcome.cost,
            path: cells_to_js(if outcome.path.len() <= most_cells {
                outcome.path.cells()
            } else {
                &[]
            }),
            expansions: outcome.expansions,
            reason: outcome.reason.as_deref(),
            optimal_cost: None,
            notes: None,
        }
    }
}

#[wasm_bindgen(js_name = parseMap, unchecked_return_type = "MapFacts")]
pub fn parse_map(file: &JsValue, options: &JsValue) -> Throws<JsValue> {
    Ok(maps::open(file_bytes(file)?, options, |Reading { map, notes, guesses, .. }| {
        let (rows, cols, start, goal) = (map.rows(), map.cols(), map.start, map.goal);
        to_js(&MapFacts { rows, cols, start, goal, notes, guesses })
    })?)
}

/// A map's rows, with -1 for a wall.
#[wasm_bindgen(js_name = gridOf, unchecked_return_type = "number[][]")]
pub fn grid_of(map: &JsValue) -> Throws<Array> {
    let map = maps::get(map)?;
    let cost = |row, col| map.cost(Cell::new(row as i32, col as i32)).unwrap_or(-1.0);
    let row = |row| (0..map.cols()).map(|col| JsValue::from(cost(row, col))).collect::<Array>();
    Ok((0..map.rows()).map(row).collect())
}

#[wasm_bindgen(unchecked_return_type = "Solution")]
pub fn solve(map: &JsValue, options: &JsValue) -> Throws<JsValue> {
    let request = Request::read(map, options)?;
    Ok(request.answer(&request.problem()?.solve()?)?)
}

#[wasm_bindgen]
pub fn search(map: &JsValue, options: &JsValue) -> Throws<Stepper> {
    let request = Request::read(map, options)?;
    Ok(Stepper {
        steps: request.problem()?.steps(|_, place| place.cell().unwrap_or_default())?,
        request,
    })
}

/// A search in progress, which `index.ts` turns into a generator.
#[wasm_bindgen]
pub struct Stepper {
    request: Request,
    steps: Steps,
}

#[wasm_bindgen]
impl Stepper {
    #[wasm_bindgen(unchecked_return_type = "Step | null")]
    pub fn step(&mut self) -> Throws<JsValue> {
        Ok(to_js(&self.steps.next().transpose()?))
    }

    #[wasm_bindgen(unchecked_return_type = "Solution")]
    pub fn result(&self) -> Throws<JsValue> {
        let unfinished = || Error::Invalid("the search has not ended".into());
        Ok(self.request.answer(self.steps.search().outcome().ok_or_else(unfinished)?)?)
    }
}

/// The arguments of `solve` and `search`.
struct Request {
    map: Map,
    options: Options,
    wants_optimal: bool,
}

impl Request {
    fn read(map: &JsValue, options: &JsValue) -> Result<Self> {
        let map = maps::get(map)?;
        let mut request = Self { map, options: Options::default(), wants_optimal: false };
        read_options(options, &mut |name, value| request.set(name, &value))?;
        Ok(request)
    }

    fn set(&mut self, name: &str, value: &JsValue) -> Result<()> {
        match name {
            "start" => self.options.start = read_cell(name, value)?,
            "goal" => self.options.goal = read_cell(name, value)?,
            "optimal" => {
                let text = option_text(value);
                self.wants_optimal = text.map_or(Ok(false), |text| parse_flag(name, &text))?;
            }
            "order" if value.is_array() => {
                let points = value.unchecked_ref::<Array>().iter().take(9);
                let names: Vec<String> = points
                    .map(|point| option_text(&point).unwrap_or_else(|| "null".into()))
                    .collect();
                self.options.set(name, Some(&names.join(",")))?;
            }
            _ if Options::canonical(name).is_none() => {
                return Err(Error::unknown_option(name, &[Options::NAMES, &["optimal"]].concat()));
            }
            _ => self.options.set(name, option_text(value).as_deref())?,
        }
        Ok(())
    }

    fn problem(&self) -> Result<Problem> {
        Problem::new(&self.map.clone().into(), &self.options)
    }

    fn answer(&self, outcome: &Outcome<Path>) -> Result<JsValue> {
        let mut solution = Solution::new(outcome, usize::MAX);
        solution.notes = self.options.ends_note(&self.map.clone().into()).map(|note| [note]);
        if self.wants_optimal {
            let problem = self.problem()?;
            let best = problem.cheapest_path()?.unwrap_or_default();
            solution.optimal_cost = Some(cost_beside(&problem, outcome, &best));
        }
        Ok(to_js(&solution))
    }
}
