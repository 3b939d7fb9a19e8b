//! What makes a student think: practice, worksheets, checking an answer, and counterexamples.

mod answer;
pub mod check;
mod counterexample;
mod diagnose;
mod figure;
pub mod practice;
mod printed;
mod replay;
mod rules_in_words;
mod small_graphs;
mod tree_task;
pub mod worksheet;

pub use check::{CheckReport, Checker, Expectation};
pub use counterexample::{Boards, Counterexample, Graphs, Grids, Miss, Table};
pub use printed::{Printed, read_printed, recipe_returns};
pub use rules_in_words::rules_in_words;
pub use tree_task::tree_task;
