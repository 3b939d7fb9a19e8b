//! What the panels and the canvas show, as ready-made words, numbers and shapes.

/// Declares types that cross to the page.
macro_rules! views {
    ($($item:item)+) => {$(
        #[derive(serde::Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )+};
}

mod comparison;
mod graph;
mod overview;
mod panel;
mod pictures;
mod reading;
mod search;

pub use comparison::Comparison;
pub use graph::{GraphFacts, HeuristicTable, InHand};
pub use overview::{Overview, RunView};
pub use panel::Panel;
pub use pictures::Pictures;
pub use reading::{ReadingView, ScenarioView};
pub use search::{CellView, CodeView, ResultView, RulesView, frontier};
