//! The order in which a node's neighbors are tried.

use super::Moves;
use crate::choice::Choice;
use crate::error::{Error, Result};
use crate::map::{CLOCKWISE, Direction};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// On a grid: all eight directions, each once.
    Compass([Direction; 8]),
    /// On a graph: as its file lists the edges, or by the names that they lead to.
    Listed,
    Alphabetical,
}

impl Order {
    pub const CLOCKWISE: Self = Self::Compass(CLOCKWISE);

    /// The name and label of each order that a graph may have.
    pub const ON_GRAPHS: &[(&str, &str)] =
        &[("listed", "As the edges are listed"), ("alphabetical", "Alphabetical")];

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
        Self::Compass(order)
    }

    /// Reads compass points such as `N,E,S,W`, or the name of a graph's order.
    pub fn parse(option: &str, value: &str) -> Result<Self> {
        let is_named = |order: &Self| order.to_string().eq_ignore_ascii_case(value.trim());
        if let Some(order) = [Self::Listed, Self::Alphabetical].into_iter().find(is_named) {
            return Ok(order);
        }
        let expected = "compass points, each at most once, such as N,E,S,W (on a graph, listed or alphabetical)";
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
        let all = if let Self::Compass(all) = self { all } else { CLOCKWISE };
        all.into_iter().filter(move |direction| moves == Moves::Eight || !direction.is_diagonal())
    }

    /// Those directions as `N,E,S,W`, or the name of a graph's order.
    pub fn names(self, moves: Moves) -> String {
        match self {
            Self::Compass(_) => {
                self.directions(moves).map(Direction::name).collect::<Vec<_>>().join(",")
            }
            Self::Listed => "listed".into(),
            Self::Alphabetical => "alphabetical".into(),
        }
    }

    /// "in the order N,E,S,W", "in alphabetical order".
    pub fn phrase(self, moves: Moves) -> String {
        match self {
            Self::Compass(_) => format!("in the order {}", self.names(moves)),
            Self::Listed => "in the order listed".into(),
            Self::Alphabetical => "in alphabetical order".into(),
        }
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names(Moves::Eight))
    }
}
