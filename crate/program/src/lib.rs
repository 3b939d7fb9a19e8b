//! Tests a student's own program. Each module imports only from those above it.

mod host;

mod settings;

mod report;

mod maps;

mod calling;

mod following;

mod judging;

mod diagnose;

mod telling;

mod tester;

pub mod class;

pub use host::{Execution, HARNESS, Host, Lost};
pub use report::{Convention, Failure, Mark, OwnRun, Report, RunLine, Slip, TestVerdict};
pub use settings::{Program, Settings, SourceFile};
pub use tester::test;
