//! The maps that a program is tried on, and what is cheapest on them.

pub mod movement;
pub mod probes;
pub mod puzzle;
pub mod shape;
pub mod shrink;
