//! `solve` and recording side by side in wasm, for `npm run bench`. The JS API has no call that
//! only records, so this is built as the shipped wasm is, with one added.
#![cfg(target_arch = "wasm32")]

use gridstep_core::error::Error;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::search::Grid;
use gridstep_core::timeline::Timeline;
use gridstep_wasm::thrown::Throws;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Subject(Map);

#[wasm_bindgen]
impl Subject {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Throws<Self> {
        Ok(Self(gridstep_formats::parse(text)?))
    }

    pub fn solve(&self, a: i32, b: i32, c: i32, d: i32) -> Throws<Option<f64>> {
        Ok(self.problem(Cell::new(a, b), Cell::new(c, d))?.solve()?.cost)
    }

    pub fn record(&self, a: i32, b: i32, c: i32, d: i32) -> Throws<Option<f64>> {
        let timeline = Timeline::complete(&self.problem(Cell::new(a, b), Cell::new(c, d))?.into())?;
        Ok(timeline.outcome().and_then(|outcome| outcome.cost))
    }

    fn problem(&self, start: Cell, goal: Cell) -> Result<Grid, Error> {
        Grid::new(&self.0, Options::default().rules(&self.0), start, goal)
    }
}
