//! Test my program in the page. It is a wasm of its own, so that no other page has to load it.

/// Declares types that cross to the page.
macro_rules! crossing {
    ($($item:item)+) => {$(
        #[derive(serde::Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )+};
}

pub mod conversation;
pub mod fields;
pub mod outcome;
pub mod project;
pub mod uploads;

#[cfg(target_arch = "wasm32")]
mod binding;
