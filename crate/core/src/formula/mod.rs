//! A Python expression over a few variables. It is parsed and worked out here, and never run.

mod expression;
mod parser;

pub use expression::Expression;

use crate::error::{Error, Result};
use arrayvec::ArrayString;

/// In bytes. A formula is kept in place, so that options and rules can be copied.
pub const MAX_LENGTH: usize = 250;
/// How many brackets, calls and signs may lie within one another.
pub const MAX_DEPTH: usize = 32;

/// The text of a formula that has been found to parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formula {
    text: ArrayString<MAX_LENGTH>,
    variables: &'static [&'static str],
}

impl Formula {
    /// Reads the value of `option`.
    pub fn parse(option: &str, text: &str, variables: &'static [&'static str]) -> Result<Self> {
        let fault = |what: String| Error::Invalid(format!("the formula for \"{option}\" {what}"));
        // It may be pasted from a function, lines and all.
        let words: Vec<&str> = text.split_whitespace().take(MAX_LENGTH).collect();
        let line = words.strip_prefix(&["return"]).unwrap_or(&words).join(" ");
        let text = ArrayString::from(&line)
            .map_err(|_| fault(format!("is longer than the limit of {MAX_LENGTH} characters")))?;
        parser::parse(&text, variables).map_err(fault)?;
        Ok(Self { text, variables })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn expression(&self) -> Expression {
        parser::parse(&self.text, self.variables).expect("it parsed before")
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.text.split(|it: char| !it.is_alphanumeric()).any(|word| word == variable)
    }
}
