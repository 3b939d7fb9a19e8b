//! A verdict in words, as a run to step through, and as a unit test.

pub mod own_run;
pub mod unit_test;
pub mod wording;
