//! Searching, and the record of a search. Each module imports only from those above it.

// `prose!` names this crate, also where it is used inside it.
extern crate self as gridstep_core;

pub mod text;

pub mod error;

pub mod memory;

#[macro_use]
pub mod choice;

pub mod map;

pub mod space;

pub mod graph;

mod place;

pub mod prose;

pub mod board;

pub mod formula;

pub mod rules;

pub mod trace;

pub mod search;

pub mod timeline;
