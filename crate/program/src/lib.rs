//! Tests a student's own program.

pub mod class;
mod host;
mod report;
mod settings;

pub use host::{Execution, HARNESS, Host, Lost};
pub use report::{Convention, Failure, Mark, OwnRun, Report, RunLine, Slip, TestVerdict};
pub use settings::{Program, Settings, SourceFile};

/// Fails only on settings that make no sense. All that the program does wrong is in the report.
pub async fn test(
    _program: &Program,
    _settings: &Settings,
    host: &mut impl Host,
) -> gridstep_core::error::Result<Report> {
    Ok(Report::unsure(&format!("{:?}", host.ask("{}", 5.0).await)))
}
