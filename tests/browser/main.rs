//! The tests that need a real browser, as one program so that each browser starts once.
#![cfg(target_arch = "wasm32")]

mod api;
mod canvas;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
