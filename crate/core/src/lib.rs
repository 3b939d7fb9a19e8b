//! Searching, and the record of a search. Each module imports only from those above it.

pub mod text;

pub mod error;

pub mod memory;

#[macro_use]
pub mod choice;

pub mod map;

pub mod space;

pub mod rules;

pub mod trace;

pub mod search;

pub mod timeline;
