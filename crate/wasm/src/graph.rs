//! The widget's side of editing a graph.

use super::convert::to_js;
use super::thrown::Throws;
use super::widget::Widget;
use gridstep_app::workspace::GraphEdit;
use gridstep_core::choice::Choice;
use gridstep_core::map::Direction;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Widget {
    #[wasm_bindgen(js_name = newGraph)]
    pub fn new_graph(&mut self) -> Throws<()> {
        Ok(self.session.new_graph()?)
    }

    /// `index` is the number of the node or the edge, and `text` what was typed.
    #[wasm_bindgen(js_name = editGraph)]
    pub fn edit_graph(
        &mut self,
        #[wasm_bindgen(
            unchecked_param_type = r#""name" | "h" | "delete-node" | "cost" | "reverse" | "delete-edge" | "directed" | "tidy""#
        )]
        action: &str,
        index: u32,
        text: &str,
    ) -> Throws<()> {
        Ok(self.session.edit_graph(&GraphEdit::parse(action, index, text)?)?)
    }

    #[wasm_bindgen(js_name = selectEdge)]
    pub fn select_edge(&mut self, edge: Option<usize>) {
        self.session.select_edge(edge);
    }

    #[wasm_bindgen(js_name = shiftNode)]
    pub fn shift_node(&mut self, direction: &str) -> Throws<()> {
        Ok(self.session.shift_node(Direction::parse("direction", direction)?)?)
    }

    #[wasm_bindgen(js_name = inHand, unchecked_return_type = "InHand | null")]
    pub fn in_hand(&self) -> JsValue {
        to_js(&self.session.in_hand())
    }

    #[wasm_bindgen(js_name = heuristicTable, unchecked_return_type = "HeuristicTable | null")]
    pub fn heuristic_table(&self, run: usize) -> JsValue {
        to_js(&self.session.heuristic_table(run))
    }
}
