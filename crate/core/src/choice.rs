//! Settings with a fixed list of values.
//!
//! Options, links, attributes and flags all spell a value the same way, so each value is declared
//! once, with its name and its label in plain words.

use crate::error::{Error, Result};

/// An enum whose values users pick by name.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// The name and label of each value in `ALL`.
    const WORDS: &'static [(&'static str, &'static str)];

    fn index(self) -> usize;

    fn name(self) -> &'static str {
        Self::WORDS[self.index()].0
    }

    fn label(self) -> &'static str {
        Self::WORDS[self.index()].1
    }

    /// Reads the value given for `option`, in any letter case.
    fn parse(option: &str, value: &str) -> Result<Self> {
        position(Self::WORDS, option, value).map(|index| Self::ALL[index])
    }
}

fn position(words: &[(&str, &str)], option: &str, value: &str) -> Result<usize> {
    words.iter().position(|(name, _)| name.eq_ignore_ascii_case(value.trim())).ok_or_else(|| {
        let names: Vec<&str> = words.iter().map(|(name, _)| *name).collect();
        Error::bad_value(option, value, &format!("one of {}", names.join(", ")))
    })
}

/// Declares a [`Choice`]: `Variant = "name", "label";` for each value.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $type:ident { $($variant:ident = $name:literal, $label:literal;)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub enum $type {
            $(#[cfg_attr(target_arch = "wasm32", serde(rename = $name))] $variant,)+
        }

        impl $crate::choice::Choice for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [(&'static str, &'static str)] = &[$(($name, $label)),+];

            fn index(self) -> usize {
                self as usize
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                to.serialize_str($crate::choice::Choice::name(*self))
            }
        }
    };
}

/// Reads a yes-or-no setting. An empty value is yes, as for an HTML attribute.
pub fn parse_flag(option: &str, value: &str) -> Result<bool> {
    match value.trim().to_ascii_lowercase().as_str() {
        "" | "true" | "yes" => Ok(true),
        "false" | "no" => Ok(false),
        _ => Err(Error::bad_value(option, value, "true or false")),
    }
}

/// Reads a setting that counts something.
pub fn parse_count(option: &str, value: &str) -> Result<u32> {
    value.trim().parse().map_err(|_| Error::bad_value(option, value, "a whole number from 0"))
}

/// `countStart` as `count-start`, the spelling of attributes and flags.
pub fn kebab_case(name: &str) -> String {
    let mut kebab = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() {
            kebab.push('-');
        }
        kebab.push(letter.to_ascii_lowercase());
    }
    kebab
}
