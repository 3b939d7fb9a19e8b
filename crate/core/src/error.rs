//! What can be wrong with an input. "No path" is a result, not an error.

use crate::text::excerpt;

pub type Result<T> = std::result::Result<T, Error>;

/// Input that gridstep cannot use. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault at a place in a file. Lines and columns count from 1.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Syntax { line: usize, column: usize, message: String },
    /// A file that can be read in several ways. The `choices` are each a value of `option` and
    /// what it means, and giving one to `Map::parse_with` settles it.
    #[error("{question} Set \"{option}\" to {}.", list(.choices))]
    #[non_exhaustive]
    Ambiguous { question: String, option: &'static str, choices: Vec<(String, String)> },
    /// Anything else: a misspelt option, a start on a wall, a map past the size limit.
    #[error("{0}")]
    Invalid(String),
    #[error("there is not enough memory for a map or a search of this size")]
    OutOfMemory,
}

#[doc(hidden)]
impl Error {
    pub fn syntax(line: usize, column: usize, message: impl ToString) -> Self {
        Self::Syntax { line, column, message: message.to_string() }
    }

    pub fn ambiguous(
        question: String,
        option: &'static str,
        choices: Vec<(String, String)>,
    ) -> Self {
        Self::Ambiguous { question, option, choices }
    }

    pub fn bad_value(option: &str, value: &str, expected: &str) -> Self {
        Self::Invalid(format!("\"{option}\" must be {expected}, not \"{}\"", excerpt(value)))
    }

    pub fn unknown_option(name: &str, known: &[&str]) -> Self {
        let (name, known) = (excerpt(name), known.join(", "));
        Self::Invalid(format!("there is no option \"{name}\"; the options are {known}"))
    }
}

impl From<std::collections::TryReserveError> for Error {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

fn list(choices: &[(String, String)]) -> String {
    let each: Vec<String> =
        choices.iter().map(|(value, meaning)| format!("{value} ({meaning})")).collect();
    each.join(" or ")
}
