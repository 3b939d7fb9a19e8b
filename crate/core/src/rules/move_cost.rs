//! What a move costs, as a formula.

use crate::error::{Error, Result};
use crate::formula::Formula;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCost(pub Formula);

impl MoveCost {
    /// The two cells' numbers, the place of the one entered, the move, and whether it is diagonal.
    pub const VARIABLES: &[&str] = &["here", "there", "row", "col", "dr", "dc", "diagonal"];

    /// The usual ones: each a name, a label and its formula.
    pub const NAMED: &[(&str, &str, &str)] = &[
        ("climb", "1, plus the height climbed", "1 + max(0, there - here)"),
        ("up-and-down", "1, plus the change in height", "1 + abs(there - here)"),
        ("gentle", "1, and no climb of more than 1", "1 if there - here <= 1 else inf"),
        ("ten-fourteen", "10, and 14 for a diagonal", "14 if diagonal else 10"),
        ("average", "The average of the two cells", "(here + there) / 2"),
        (
            "right-and-down",
            "The cell's cost, never up or left",
            "there if dr >= 0 and dc >= 0 else inf",
        ),
    ];

    /// Reads a name, in any letter case, or a formula.
    pub fn parse(option: &str, value: &str) -> Result<Self> {
        let word = value.trim();
        let named = Self::NAMED.iter().find(|(name, ..)| name.eq_ignore_ascii_case(word));
        let text = named.map_or(value, |(.., formula)| formula);
        Formula::parse(option, text, Self::VARIABLES).map(Self).map_err(|error| {
            let names: Vec<&str> = Self::NAMED.iter().map(|(name, ..)| *name).collect();
            let expected = format!("one of {}, or a formula such as 2 * there", names.join(", "));
            let is_a_name = word.chars().all(|it| it.is_alphabetic() || it == '-');
            if is_a_name { Error::bad_value(option, value, &expected) } else { error }
        })
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// Whether it goes by the difference between two cells, whose numbers are then heights.
    pub fn reads_heights(&self) -> bool {
        self.0.uses("here") && self.0.uses("there") && self.text().contains(['-', '−', '<', '>'])
    }
}
