//! The order in which a cell's neighbors are tried.

use super::Moves;
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::map::{CLOCKWISE, Direction};
use std::fmt;

/// All eight directions, each once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([Direction; 8]);

impl Order {
    pub const CLOCKWISE: Self = Self(CLOCKWISE);

    /// `first`, then the missing directions clockwise from north.
    pub fn starting_with(first: &[Direction]) -> Self {
        let mut order = CLOCKWISE;
        let (mut placed, mut seen) = (0, 0);
        for &direction in first.iter().chain(&CLOCKWISE) {
            if seen & direction.bit() == 0 {
                seen |= direction.bit();
                order[placed] = direction;
                placed += 1;
            }
        }
        Self(order)
    }

    /// Reads compass points such as `N,E,S,W`.
    pub fn parse(option: &str, value: &str) -> Result<Self> {
        let expected = "compass points, each at most once, such as N,E,S,W";
        let mut first = Vec::new();
        for name in value.split([',', ' ']).filter(|name| !name.is_empty()) {
            match Direction::parse(option, name) {
                Ok(direction) if !first.contains(&direction) => first.push(direction),
                _ => return Err(Error::bad_value(option, value, expected)),
            }
        }
        if first.is_empty() {
            return Err(Error::bad_value(option, value, expected));
        }
        Ok(Self::starting_with(&first))
    }

    /// The directions that `moves` allows, in order.
    pub fn directions(self, moves: Moves) -> impl Iterator<Item = Direction> {
        self.0
            .into_iter()
            .filter(move |direction| moves == Moves::Eight || !direction.is_diagonal())
    }

    /// Those directions as `N,E,S,W`.
    pub fn names(self, moves: Moves) -> String {
        self.directions(moves).map(Direction::name).collect::<Vec<_>>().join(",")
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names(Moves::Eight))
    }
}
