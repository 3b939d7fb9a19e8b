//! What a program is held to, and the search for a map on which it falls short.

pub mod claim;
pub mod hunt;
pub mod judge;
pub mod samples;
pub mod standard;
