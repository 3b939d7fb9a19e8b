//! What only the site's pages call. Leaving it out lets the linker drop the code behind it
//! from the standalone script.

use super::canvas::paint;
use super::convert::{file_text, option_text, read_options};
use super::thrown::Throws;
use super::widget::Widget;
use gridstep_formats::{ReadOptions, posthoc};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
impl Widget {
    /// Gives what the user should be told, if anything.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(
        &mut self,
        file: &JsValue,
        name: &str,
        guesses: &JsValue,
    ) -> Throws<Option<String>> {
        let mut options = ReadOptions::default();
        read_options(guesses, &mut |name, value| {
            options.set(name, option_text(&value).as_deref())
        })?;
        self.session.open_file(&file_text(file)?, name, options)?;
        Ok(self.session.misfit().map(String::from))
    }

    #[wasm_bindgen(js_name = openExample)]
    pub fn open_example(&mut self, name: &str) -> Throws<()> {
        Ok(self.session.open_example(name)?)
    }

    #[wasm_bindgen(js_name = drawFigure)]
    pub fn draw_figure(
        &self,
        canvas: &HtmlCanvasElement,
        ratio: f64,
    ) -> std::result::Result<(), JsValue> {
        paint(canvas, &self.session.figure(), ratio)
    }
}

/// The text of a file that is a trace in YAML, which the page has to turn into JSON.
#[wasm_bindgen(js_name = yamlTrace)]
pub fn yaml_trace(file: &JsValue) -> Throws<Option<String>> {
    Ok(Some(file_text(file)?).filter(|text| posthoc::is_yaml(text)))
}
