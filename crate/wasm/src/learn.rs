//! The widget's teaching modes: practice, checking answers, and counterexamples.

use super::convert::{copy_in, file_bytes, read_place, to_js};
use super::thrown::Throws;
use super::widget::Widget;
use gridstep_app::workspace::Submission;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Widget {
    #[wasm_bindgen(unchecked_return_type = "PracticeView | null")]
    pub fn practice(&self) -> JsValue {
        to_js(&self.session.practice())
    }

    pub fn pick(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Place")] place: &JsValue,
    ) -> Throws<()> {
        if let Some(place) = read_place(place)? {
            self.session.pick(place);
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = giveNumbers)]
    pub fn give_numbers(&mut self, g: &str, h: &str, f: &str) {
        self.session.give_numbers([g, h, f]);
    }

    pub fn hint(&mut self) {
        self.session.hint();
    }

    #[wasm_bindgen(js_name = newProblem)]
    pub fn new_problem(&mut self, seed: u32) -> Throws<()> {
        Ok(self.session.new_problem(seed)?)
    }

    #[wasm_bindgen(unchecked_return_type = "CheckView")]
    pub fn check(&self) -> JsValue {
        to_js(&self.session.check())
    }

    /// `file` is its bytes, or as a string why they could not be had.
    #[wasm_bindgen(js_name = addAnswer)]
    pub fn add_answer(&mut self, name: &str, file: &JsValue) {
        let file = match file.as_string() {
            Some(reason) => Err(reason),
            None => file_bytes(file).and_then(|it| copy_in(&it)).map_err(|error| error.to_string()),
        };
        self.session.add_answer(Submission { name: name.into(), file });
    }

    #[wasm_bindgen(js_name = clearClass)]
    pub fn clear_class(&mut self) {
        self.session.clear_class();
    }

    #[wasm_bindgen(js_name = showAnswer)]
    pub fn show_answer(&mut self, row: Option<usize>) {
        self.session.show_answer(row);
    }

    #[wasm_bindgen(unchecked_return_type = "HuntView | null")]
    pub fn hunt(&self) -> JsValue {
        to_js(&self.session.hunt())
    }

    #[wasm_bindgen(js_name = findCounterexample)]
    pub fn find_counterexample(&mut self, run: usize) {
        self.session.find_counterexample(run);
    }

    #[wasm_bindgen(js_name = stopHunt)]
    pub fn stop_hunt(&mut self) {
        self.session.stop_hunt();
    }
}
