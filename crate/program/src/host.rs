//! What runs a program for the tester: a process on the command line, and a worker in the page.

macro_rules! package {
    ($($name:literal,)+) => {
        &[$(($name, include_str!(concat!("../gridstep_harness/", $name)))),+]
    };
}

/// The Python package `gridstep_harness`, file by file. Its `answer` takes a message and returns
/// the reply, and keeps the program's files in the working directory.
pub const HARNESS: &[(&str, &str)] = package![
    "__init__.py",
    "answers.py",
    "calling/__init__.py",
    "calling/arguments.py",
    "calling/calls.py",
    "calling/demo.py",
    "calling/own_cells.py",
    "calling/survey.py",
    "cells.py",
    "following/__init__.py",
    "following/frontier.py",
    "following/lines.py",
    "following/numbers_of.py",
    "following/tracing.py",
    "console.py",
    "fuel.py",
    "importer.py",
    "names.py",
    "plan.py",
    "problem.py",
    "program.py",
    "rewrite.py",
    "running.py",
    "stubs.py",
    "syntax.py",
    "workshop.py",
];

// One thread drives a test from its start to its end, so its futures need not be `Send`.
#[allow(async_fn_in_trait)]
pub trait Host {
    /// Hands the harness one line of JSON, and returns its own. The first message starts a harness
    /// in an empty folder, and so does the first after one was [`Lost`].
    async fn ask(&mut self, message: &str, seconds: f64) -> Result<String, Lost>;

    /// Runs a [`Program::Command`](crate::Program::Command) once, with `input` both as its standard
    /// input and as `input.txt`.
    async fn execute(&mut self, input: &str, seconds: f64) -> Result<Execution, Lost>;

    /// The time in seconds, from any beginning.
    fn now(&self) -> f64;

    /// Says how the test stands, in a few words.
    fn tell(&mut self, progress: &str);
}

/// Why there is no reply. Whatever was running has been ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Lost {
    TimedOut,
    /// With what is known of why, such as "it ran out of memory".
    Died(String),
}

/// One run of a command that came to its own end.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    pub printed: String,
    /// What it left in `output.txt`.
    pub written: Option<String>,
    /// Its standard error.
    pub complaints: String,
    /// Whether it exited with 0.
    pub succeeded: bool,
}
