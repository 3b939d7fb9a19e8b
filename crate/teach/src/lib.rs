//! What gridstep says about a search, and what it asks of a student.

pub mod explain;
pub mod learn;
