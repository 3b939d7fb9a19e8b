//! The widget's search tree.

use super::convert::to_js;
use super::widget::Widget;
use gridstep_app::scene::Ink;
use gridstep_core::choice::Choice;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Widget {
    #[wasm_bindgen(unchecked_return_type = "TreeView | null")]
    pub fn tree(&self) -> JsValue {
        to_js(&self.session.tree(&self.palette))
    }

    /// The tree looks the same for as long as this stays the same.
    #[wasm_bindgen(js_name = treeStamp)]
    pub fn tree_stamp(&self) -> Vec<u32> {
        let colors = Ink::ALL.iter().map(|&ink| self.palette[ink].0);
        colors.chain(self.session.tree_stamp()).collect()
    }

    #[wasm_bindgen(js_name = showPruned)]
    pub fn show_pruned(&mut self, is_wanted: bool) {
        self.session.show_pruned(is_wanted);
    }

    #[wasm_bindgen(js_name = hoverBranch)]
    pub fn hover_branch(&mut self, id: Option<usize>) {
        self.session.hover_branch(id);
    }

    #[wasm_bindgen(js_name = selectBranch)]
    pub fn select_branch(&mut self, id: usize) {
        self.session.select_branch(id);
    }
}
