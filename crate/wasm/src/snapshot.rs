//! What the site stores of a widget, and brings back to it.

use super::convert::to_js;
use super::thrown::Throws;
use super::widget::Widget;
use gridstep_app::scene::thumbnail;
use gridstep_app::session;
use gridstep_app::workspace::Workspace;
use gridstep_core::error::{Error, Result};
use serde::de::DeserializeOwned;
use std::hash::{DefaultHasher, Hash, Hasher};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Snapshot(session::Snapshot);

#[wasm_bindgen]
impl Widget {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.session.snapshot())
    }

    /// Uses the snapshot up.
    pub fn resume(&mut self, snapshot: Snapshot) {
        self.session.resume(snapshot.0);
    }
}

#[wasm_bindgen]
impl Snapshot {
    pub fn load(
        #[wasm_bindgen(unchecked_param_type = "StoredState")] state: JsValue,
        #[wasm_bindgen(unchecked_param_type = "StoredPiece[]")] pieces: Vec<JsValue>,
    ) -> Throws<Snapshot> {
        Ok(session::Snapshot::load(read_stored(state)?, pieces.into_iter().map(read_stored))
            .map(Self)?)
    }

    #[wasm_bindgen(js_name = ofWorkspace)]
    pub fn of_workspace(file: &str) -> Throws<Snapshot> {
        Ok(Self(session::Snapshot::of(Workspace::load(file)?)))
    }

    #[wasm_bindgen(getter)]
    pub fn opening(&self) -> u32 {
        self.0.opening
    }

    #[wasm_bindgen(getter, js_name = isOwn)]
    pub fn is_own(&self) -> bool {
        self.0.is_own
    }

    #[wasm_bindgen(getter)]
    pub fn title(&self) -> String {
        self.0.workspace.title.clone()
    }

    #[wasm_bindgen(setter)]
    pub fn set_title(&mut self, title: String) {
        self.0.workspace.title = title;
    }

    pub fn program(&self) -> String {
        self.0.workspace.exercise.program.to_string()
    }

    /// The rows and the columns of a grid, or how many nodes a graph has.
    #[wasm_bindgen(unchecked_return_type = "[rows: number, cols: number] | number")]
    pub fn size(&self) -> JsValue {
        let board = &self.0.workspace.board;
        board.map().map_or(to_js(&board.size()), |map| to_js(&[map.rows(), map.cols()]))
    }

    #[wasm_bindgen(js_name = hasFilesOf)]
    pub fn has_files_of(&self, other: &Snapshot) -> bool {
        self.0.has_files_of(&other.0)
    }

    #[wasm_bindgen(js_name = isSameWork)]
    pub fn is_same_work(&self, other: &Snapshot) -> bool {
        self.0.is_same_work(&other.0)
    }

    #[wasm_bindgen(unchecked_return_type = "StoredState")]
    pub fn state(&self) -> JsValue {
        to_js(&self.0.state())
    }

    #[wasm_bindgen(unchecked_return_type = "StoredPiece | null")]
    pub fn piece(&self, index: usize) -> Throws<JsValue> {
        Ok(self.0.piece(index).map(|piece| to_js(&piece))?)
    }

    /// As SVG, which holds none of a user's text.
    pub fn picture(&self) -> String {
        thumbnail(&self.0.workspace.board).svg("")
    }

    #[wasm_bindgen(js_name = workspaceFile)]
    pub fn workspace_file(&self, with_answers: bool) -> Throws<String> {
        Ok(self.0.exported(with_answers).save()?)
    }
}

/// A short name for a text, the same in every tab.
#[wasm_bindgen]
pub fn fingerprint(text: &str) -> String {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

fn read_stored<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        Error::Invalid(format!("it is damaged, or was stored by a newer gridstep ({error})"))
    })
}
