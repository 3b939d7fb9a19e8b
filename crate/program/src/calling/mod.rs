//! Getting a map into a program, and its answer out.

pub mod encoding;
pub mod fit;
pub mod harness;
pub mod input;
pub mod reading;
pub mod subject;
pub mod way;
