//! An error on its way out to JavaScript, where it is thrown as a real `Error`.

use super::convert::to_js;
use gridstep_core::error::Error;
use js_sys::Object;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// What an exported function returns.
pub type Throws<T> = Result<T, Thrown>;

#[derive(Debug)]
pub struct Thrown(Error);

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

/// What an `Error` from gridstep may hold beside its message.
#[derive(Default, Serialize, tsify::Tsify)]
pub struct ErrorDetails<'a> {
    /// Where in the file the fault is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    /// What must be decided about a file that can be read in several ways.
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<&'a str>,
    /// The reading option that decides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    option: Option<&'a str>,
    /// Each a value that the option may take, and what it means.
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<&'a [(String, String)]>,
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let mut details = ErrorDetails::default();
        match &error {
            Error::Syntax { line, column, .. } => {
                (details.line, details.column) = (Some(*line), Some(*column));
            }
            Error::Ambiguous { question, option, choices, .. } => {
                (details.question, details.option) = (Some(&**question), Some(*option));
                details.choices = Some(choices);
            }
            _ => {}
        }
        let thrown = js_sys::Error::new(&error.to_string());
        Object::assign(thrown.unchecked_ref::<Object>(), to_js(&details).unchecked_ref()).into()
    }
}
