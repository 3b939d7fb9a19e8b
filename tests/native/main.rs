//! The native tests, as one program so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod benchmarks;
mod check;
mod check_command;
mod check_reading;
mod check_styles;
mod check_ties;
mod check_wordings;
mod cli;
mod cli_files;
mod counterexample;
mod explain;
mod exports;
mod extreme;
mod formats;
mod formats_writing;
mod generate;
mod jump_points;
mod large;
mod posthoc;
mod practice;
mod practice_rules;
mod scene;
mod seams;
mod search;
mod session;
mod session_learn;
mod session_views;
mod session_work;
mod share;
mod support;
mod surface;
mod timeline;
mod traces;
mod verdict;
mod workspace;
