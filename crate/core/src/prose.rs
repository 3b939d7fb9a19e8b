//! Sentences that know which of their words are cells or nodes, so that no page has to look for them.

pub use gridstep_macros::prose;

use crate::map::Cell;
use crate::place::Place;
use serde::{Serialize, Serializer};
use std::fmt;
use std::ops::{AddAssign, Deref, Range};

/// Reads as its plain text, and is serialized as a list of [`Span`]s.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    text: String,
    /// In order. What lies between them is plain text.
    marks: Vec<(Range<usize>, Meaning)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Meaning {
    Node { place: Place },
    Formula,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Span<'a> {
    pub text: &'a str,
    pub meaning: Option<Meaning>,
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const PROSE: &str = "export type Prose = Span[];";

/// A short formula, which is not to be broken across lines.
pub struct Formula<'a>(pub &'a str);

/// What can stand in a sentence.
pub trait Words {
    fn add_to(&self, prose: &mut Prose);
}

impl Prose {
    pub fn of(parts: &[&dyn Words]) -> Self {
        let mut prose = Self::default();
        parts.iter().for_each(|part| part.add_to(&mut prose));
        prose
    }

    pub fn join(parts: impl IntoIterator<Item = impl Words>, between: &str) -> Self {
        let mut prose = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            prose += if index > 0 { between } else { "" };
            prose += part;
        }
        prose
    }

    /// "a", "a and b", "a, b and c".
    pub fn list(items: &[impl Words]) -> Self {
        match items {
            [rest @ .., last] if !rest.is_empty() => {
                prose!("{} and {last}", Self::join(rest, ", "))
            }
            _ => Self::join(items, ""),
        }
    }

    /// The name of a place.
    pub fn naming(place: Place, name: &str) -> Self {
        let mut prose = Self::default();
        prose.add_marked(name, Meaning::Node { place });
        prose
    }

    /// A node's name stays as it is.
    pub fn capitalized(mut self) -> Self {
        let begins_marked = self.marks.first().is_some_and(|(range, _)| range.start == 0);
        if let Some(first) = self.text.get_mut(..1).filter(|_| !begins_marked) {
            first.make_ascii_uppercase();
        }
        self
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn spans(&self) -> Vec<Span<'_>> {
        let (mut spans, mut done) = (Vec::new(), 0);
        for (range, meaning) in &self.marks {
            spans.push(Span { text: &self.text[done..range.start], meaning: None });
            spans.push(Span { text: &self.text[range.clone()], meaning: Some(*meaning) });
            done = range.end;
        }
        spans.push(Span { text: &self.text[done..], meaning: None });
        spans.retain(|span| !span.text.is_empty());
        spans
    }

    /// For `serialize_with`, where a program reads the result.
    pub fn serialize_text<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.text)
    }

    fn add_marked(&mut self, text: &str, meaning: Meaning) {
        self.marks.push((self.text.len()..self.text.len() + text.len(), meaning));
        self.text += text;
    }
}

impl Words for Prose {
    fn add_to(&self, prose: &mut Prose) {
        let shifted =
            |range: &Range<usize>| range.start + prose.text.len()..range.end + prose.text.len();
        prose.marks.extend(self.marks.iter().map(|(range, meaning)| (shifted(range), *meaning)));
        prose.text += &self.text;
    }
}

impl Words for Cell {
    fn add_to(&self, prose: &mut Prose) {
        prose.add_marked(&self.to_string(), Meaning::Node { place: Place::Cell(*self) });
    }
}

impl Words for Formula<'_> {
    fn add_to(&self, prose: &mut Prose) {
        prose.add_marked(self.0, Meaning::Formula);
    }
}

impl Words for str {
    fn add_to(&self, prose: &mut Prose) {
        prose.text += self;
    }
}

impl Words for String {
    fn add_to(&self, prose: &mut Prose) {
        prose.text += self;
    }
}

impl Words for u32 {
    fn add_to(&self, prose: &mut Prose) {
        prose.text += &self.to_string();
    }
}

impl Words for usize {
    fn add_to(&self, prose: &mut Prose) {
        prose.text += &self.to_string();
    }
}

impl<T: Words + ?Sized> Words for &T {
    fn add_to(&self, prose: &mut Prose) {
        (**self).add_to(prose);
    }
}

impl<T: Words> AddAssign<T> for Prose {
    fn add_assign(&mut self, more: T) {
        more.add_to(self);
    }
}

impl From<String> for Prose {
    fn from(text: String) -> Self {
        Self { text, marks: Vec::new() }
    }
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Prose {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq<&str> for Prose {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

impl fmt::Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Serialize for Prose {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.spans().serialize(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_stays_a_cell_and_text_stays_text() {
        let (cell, typed) = (Cell::new(1, 2), "(3, 4)");
        let inner = prose!("é {cell}");
        let whole = prose!("took {inner}, not {}: {}", typed, Formula("g + h")).capitalized();
        assert_eq!(whole, "Took é (1, 2), not (3, 4): g + h");
        let spans: Vec<_> = whole.spans().iter().map(|span| (span.text, span.meaning)).collect();
        let expected = [
            ("Took é ", None),
            ("(1, 2)", Some(Meaning::Node { place: cell.into() })),
            (", not (3, 4): ", None),
            ("g + h", Some(Meaning::Formula)),
        ];
        assert_eq!(spans, expected);
    }
}
