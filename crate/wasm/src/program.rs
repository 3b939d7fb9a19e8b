//! The widget's side of Test my program. The tester itself is a wasm of its own.

use super::convert::{read_cell, to_js};
use super::thrown::Throws;
use super::widget::Widget;
use gridstep_app::scene::Fault;
use gridstep_app::workspace::Workspace;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Widget {
    pub fn program(&self) -> String {
        self.session.workspace().exercise.program.to_string()
    }

    #[wasm_bindgen(js_name = openProgram)]
    pub fn open_program(&mut self, program: &str) {
        self.session.open_program(program);
    }

    /// A workspace file with the map in view, and nothing else.
    #[wasm_bindgen(js_name = saveMap)]
    pub fn save_map(&self) -> Throws<String> {
        Ok(Workspace::new(self.session.workspace().grid()?.clone()).save()?)
    }

    #[wasm_bindgen(js_name = chosenRules, unchecked_return_type = "[name: string, value: string][]")]
    pub fn chosen_rules(&self) -> JsValue {
        // No program is tested under formulas and the like, so those are not on offer.
        let rules = self.session.chosen_rules().unwrap_or_default();
        let (mut entries, unfit) = (rules.entries(), rules.beyond_plain_grids());
        entries.retain(|(name, _)| !unfit.contains(name));
        to_js(&entries)
    }

    /// With no cell, it points out nothing.
    #[wasm_bindgen(js_name = pointOut)]
    pub fn point_out(
        &mut self,
        cell: &JsValue,
        from: &JsValue,
        label: Option<String>,
    ) -> Throws<()> {
        let from = read_cell("from", from)?;
        self.session.point_out(read_cell("cell", cell)?.map(|cell| Fault { cell, from, label }));
        Ok(())
    }
}
