//! How h is worked out: by a distance that has a name, or by the user's own formula.

use crate::error::{Error, Result};
use crate::formula::Formula;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "options are Copy, so a formula is not boxed")]
pub enum Heuristic {
    Auto,
    Zero,
    Manhattan,
    Euclidean,
    Octile,
    Chebyshev,
    Typed(Formula),
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const HEURISTIC: &str = r#"export type Heuristic = "auto" | "zero" | "manhattan" | "euclidean" | "octile" | "chebyshev";"#;

impl Heuristic {
    pub const NAMED: &[Self] =
        &[Self::Auto, Self::Zero, Self::Manhattan, Self::Euclidean, Self::Octile, Self::Chebyshev];

    /// The name and label of each of `NAMED`.
    pub const WORDS: &[(&str, &str)] = &[
        ("auto", "The tightest that never overestimates"),
        ("zero", "Zero"),
        ("manhattan", "Manhattan"),
        ("euclidean", "Euclidean"),
        ("octile", "Octile"),
        ("chebyshev", "Chebyshev"),
    ];

    /// A cell's place, and how many columns and rows lie between it and the goal.
    pub const VARIABLES: &[&str] = &["row", "col", "dx", "dy"];

    /// Reads a name, in any letter case, or a formula.
    pub fn parse(option: &str, value: &str) -> Result<Self> {
        let word = value.trim();
        if let Some(named) = Self::NAMED.iter().find(|it| it.name().eq_ignore_ascii_case(word)) {
            return Ok(*named);
        }
        Formula::parse(option, value, Self::VARIABLES).map(Self::Typed).map_err(|error| {
            let names: Vec<&str> = Self::WORDS.iter().map(|(name, _)| *name).collect();
            let expected = format!("one of {}, or a formula such as dx + dy", names.join(", "));
            let is_a_name = word.chars().all(char::is_alphabetic);
            if is_a_name { Error::bad_value(option, value, &expected) } else { error }
        })
    }

    /// As `parse` reads it.
    pub fn name(&self) -> &str {
        self.words().0
    }

    pub fn label(&self) -> &str {
        self.words().1
    }

    fn words(&self) -> (&str, &str) {
        match self {
            Self::Typed(formula) => (formula.text(), formula.text()),
            named => Self::WORDS[Self::NAMED.iter().take_while(|&it| it != named).count()],
        }
    }
}
