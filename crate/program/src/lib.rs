//! Tests a student's own program.

mod claim;
pub mod class;
mod columns;
mod diagnose;
mod doubts;
mod encoding;
mod evidence;
mod examination;
mod harness;
mod host;
mod hunt;
mod input;
mod judge;
mod misfit;
mod movement;
mod own_run;
mod probe;
mod probes;
mod puzzle;
mod reading;
mod report;
mod settings;
mod shrink;
mod standard;
mod subject;
mod tester;
mod unit_test;
mod way;
mod wording;

pub use host::{Execution, HARNESS, Host, Lost};
pub use report::{Convention, Failure, Mark, OwnRun, Report, RunLine, Slip, TestVerdict};
pub use settings::{Program, Settings, SourceFile};
pub use tester::test;
