//! The search traces of Posthoc, a visualizer by the Shortest Path Lab, where they lie on a grid.
//!
//! An event's `x` is its column and `y` its row. A trace holds no map, so ours add one under the
//! key `gridstep`, which other programs pass over.

mod events;
mod grid_trace;
mod read;
mod write;

pub use grid_trace::GridTrace;
pub use read::{is_json, is_yaml, read};
pub use write::{MOST_EVENTS, write};

/// Of what we add to a trace.
const VERSION: u32 = 1;

const ONE_GOAL: &str = "A trace opens in gridstep only if it is of one goal on a grid";
