//! A route's g, h and key, as the search that made it had them.

use crate::prose::{Prose, Words};
use crate::rules::Quantity;
use crate::space::{Cost, NodeId, Space};
use crate::text::brief;
use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    pub g: Amount,
    /// Before its weight.
    pub h: Amount,
    /// What the frontier is ordered by: f, or whichever of g and h stands in for it.
    pub key: Amount,
}

impl Numbers {
    pub const UNKNOWN: Self = Self { g: Amount::UNKNOWN, h: Amount::UNKNOWN, key: Amount::UNKNOWN };

    /// Those of one of our own searches.
    pub fn exact(space: &dyn Space, node: NodeId, g: Cost, key: Cost) -> Self {
        let [g, h, key] = [g, space.h(node), key].map(|cost| Amount::exact(space, cost));
        Self { g, h, key }
    }

    pub fn get(&self, quantity: Quantity) -> Amount {
        match quantity {
            Quantity::G => self.g,
            Quantity::H => self.h,
            Quantity::F => self.key,
        }
    }
}

/// One number. Ours compare exactly, even where an `f64` could not tell them apart. One that a
/// trace leaves out is neither equal to any other, nor less, nor more.
#[derive(Clone, Copy, Debug)]
pub struct Amount {
    value: f64,
    exact: Option<Cost>,
}

impl Amount {
    pub const UNKNOWN: Self = Self { value: f64::NAN, exact: None };

    pub fn exact(space: &dyn Space, cost: Cost) -> Self {
        Self { value: space.number(cost), exact: Some(space.level(cost)) }
    }

    /// As somebody else's program gave it.
    pub fn given(value: Option<f64>) -> Self {
        value.map_or(Self::UNKNOWN, |value| Self { value, exact: None })
    }

    /// NaN if it is unknown.
    pub fn value(self) -> f64 {
        self.value
    }

    pub fn known(self) -> Option<f64> {
        Some(self.value).filter(|value| !value.is_nan())
    }
}

impl PartialEq for Amount {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match self.exact.zip(other.exact) {
            Some((ours, theirs)) => Some(ours.cmp(&theirs)),
            None => self.value.partial_cmp(&other.value),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.known().map_or("?".into(), brief))
    }
}

impl Words for Amount {
    fn add_to(&self, prose: &mut Prose) {
        *prose += self.to_string();
    }
}
