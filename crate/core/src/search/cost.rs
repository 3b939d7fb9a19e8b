//! Costs as integers, so that sums are exact and values that are equal on paper tie.

use crate::map::{CostRange, Map};
use crate::rules::{Heuristic, Rules};
use crate::text::{power_of_ten, rounded};
use std::ops::{Add, Sub};

/// A cost in the units of one [`Scale`]. Costs of different problems do not compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    pub const ZERO: Self = Self(0);
    pub const INFINITE: Self = Self(u64::MAX);
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// How the numbers of one map and weight become [`Cost`]s.
///
/// A cell's cost is a whole number of *ticks* (tenths, if the map has one decimal). A move pays
/// that times `straight` or `diagonal`, whose ratio is a convergent of √2: it orders any two sums
/// `a + b√2` correctly while `b` is below its denominator.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    ticks_per_one: f64,
    pub straight: u64,
    pub diagonal: u64,
    /// `straight` and `diagonal` times the heuristic's weight.
    pub weighted: (u64, u64),
    huge: Option<Huge>,
    pub precision: Precision,
}

/// How well [`Cost`]s stand for the map's own numbers, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// Digits that users see may be lost.
    Coarse,
    /// Only far digits may be lost.
    Close,
    /// Any two paths compare as they do on paper.
    Exact,
}

/// Costs such as 1e15 beside 1 to 9 leave most digits between them unused. All that matters of a
/// huge cost is that it outweighs any sum of the others, so it gets just enough ticks for that.
#[derive(Clone, Copy, Debug)]
struct Huge {
    /// Every huge cost is a multiple of this, and every other cost is less.
    unit: f64,
    ticks_per_unit: u64,
}

/// Leaves room to add two of the dearest routes.
const CAPACITY: f64 = (1u64 << 62) as f64;

/// A scale with this many decimals, and this denominator for √2, is [`Precision::Close`].
const CLOSE_DECIMALS: i32 = 6;
const CLOSE_DENOMINATOR: u64 = 5741;

impl Scale {
    /// The finest scale on which no route overflows. `span` is the map's rows plus columns.
    pub fn new(costs: CostRange, span: usize, rules: &Rules) -> Self {
        Self::fitting(costs, rules, CAPACITY / dearest_key(costs, span, rules), 1)
    }

    /// A scale that sets the map's huge costs apart, if they are far enough from the rest.
    pub fn with_huge_costs(map: &Map, rules: &Rules) -> Option<Self> {
        let (all, span) = (map.cost_range(), map.rows() + map.cols());
        if all.max < 1e6 {
            return None;
        }
        let (mut small, mut huge, mut unit) = (CostRange::EMPTY, CostRange::EMPTY, 0.0);
        for cost in map.cells().filter_map(|cell| map.cost(cell)) {
            if cost * cost < all.max {
                small.include(cost, 1);
            } else {
                huge.include(cost, 1);
                unit = common_divisor(cost, unit);
            }
        }
        // `auto` is scaled by the cheapest cell, which may itself be huge.
        let (min, max, sum) = (all.min / unit, huge.max / unit, huge.sum / unit);
        let most_units = dearest_key(CostRange { min, max, sum, ..huge }, span, rules);
        let small = CostRange { min: small.min.min(small.max), ..small };
        let most_small = (2.0 * dearest_key(small, span, rules)).ceil();
        let room = CAPACITY / (most_units * most_small);
        if huge.decimals > 0 || unit < most_small || room < 1.0 {
            return None;
        }

        // A move's multiplier takes room twice: in the move, and in what a unit has to outweigh.
        let mut scale = Self::fitting(small, rules, room, 2);
        let ticks_per_unit = (most_small * scale.ticks_per_one).ceil() as u64 * scale.straight;
        scale.huge = Some(Huge { unit, ticks_per_unit });
        // Whole units and units times √2 can nearly cancel, and leave less than the small costs.
        if rules.has_long_moves() && (sum >= scale.denominator() || unit < 3.0 * sum * most_small) {
            scale.precision = scale.precision.min(precision_of_roots(scale.denominator()));
        }
        Some(scale)
    }

    /// The finest scale whose ticks per 1, times `straight` to the power of `uses`, fit in `room`.
    fn fitting(costs: CostRange, rules: &Rules, room: f64, uses: i32) -> Self {
        let (weight, has_long_moves) = (rules.weight_in_force(), rules.has_long_moves());
        let needs_roots = has_long_moves
            || matches!(rules.heuristic_in_force(), Heuristic::Euclidean | Heuristic::Octile);
        let mut cost_decimals = costs.decimals;
        let mut weight_decimals = (0..6).find(|&d| rounded(weight, d) == weight).unwrap_or(6);
        // Only extreme maps run out of room. Far decimals give way to a good √2, near ones to a fair one.
        let kept_for_roots = |decimals| match (needs_roots, decimals > CLOSE_DECIMALS) {
            (false, _) => 1,
            (true, true) => CLOSE_DENOMINATOR,
            (true, false) => 12,
        };
        let decimals = loop {
            let decimals = cost_decimals + uses * weight_decimals;
            if power_of_ten(decimals) * kept_for_roots(decimals).pow(uses as u32) as f64 <= room {
                break decimals;
            } else if weight_decimals > cost_decimals.max(1) {
                weight_decimals -= 1;
            } else {
                cost_decimals -= 1;
            }
        };

        let left = room / power_of_ten(decimals);
        let largest = if uses == 2 { left.sqrt() } else { left }.min(2e9) as u64;
        let (mut one, mut root) = (1, 1);
        while needs_roots && one + root <= largest {
            (one, root) = (one + root, 2 * one + root);
        }

        let mut precision = precision_of_ticks(costs, cost_decimals);
        let ticks_per_one = power_of_ten(cost_decimals);
        if has_long_moves && costs.sum * ticks_per_one >= one as f64 {
            precision = precision.min(precision_of_roots(one as f64));
        }
        let whole = power_of_ten(weight_decimals);
        let (whole, weighted) = (whole as u64, (weight * whole).round() as u64);
        Self {
            ticks_per_one,
            straight: one * whole,
            diagonal: root * whole,
            weighted: (one * weighted, root * weighted),
            huge: None,
            precision,
        }
    }

    /// The denominator of the fraction that stands for √2.
    fn denominator(&self) -> f64 {
        self.straight as f64 / common_divisor(self.straight as f64, self.diagonal as f64)
    }

    /// Whether it loses less than `other` does.
    pub fn is_finer_than(&self, other: &Self) -> bool {
        (self.precision, self.ticks_per_one) > (other.precision, other.ticks_per_one)
    }

    #[inline]
    pub fn ticks(&self, cost: f64) -> u64 {
        match self.huge {
            Some(huge) if cost >= huge.unit => (cost / huge.unit) as u64 * huge.ticks_per_unit,
            _ => (cost * self.ticks_per_one + 0.5) as i64 as u64,
        }
    }

    pub fn number(&self, cost: Cost) -> f64 {
        let ticks = |paid: u64| {
            (paid / self.straight) as f64 + (paid % self.straight) as f64 / self.straight as f64
        };
        match self.huge {
            None => ticks(cost.0) / self.ticks_per_one,
            Some(Huge { unit, ticks_per_unit }) => {
                ticks(cost.0 / ticks_per_unit) * unit
                    + ticks(cost.0 % ticks_per_unit) / self.ticks_per_one
            }
        }
    }
}

/// More than any g + weight × h, in the map's own numbers.
fn dearest_key(costs: CostRange, span: usize, rules: &Rules) -> f64 {
    let estimate = 2.0 * rules.weight_in_force().max(1.0) * costs.min.max(1.0) * span as f64;
    1.5 * (costs.sum + costs.max) + estimate
}

/// What is left of costs that keep this many decimals.
fn precision_of_ticks(costs: CostRange, decimals: i32) -> Precision {
    let keeps_all = decimals == costs.decimals && !costs.has_more_decimals;
    let ticks = |cost: f64| cost * power_of_ten(decimals);
    match () {
        // Ticks are worked out as an `f64`, which past this size may be one off.
        _ if keeps_all && ticks(costs.max) <= 2e15 => Precision::Exact,
        _ if keeps_all || ticks(costs.max.min(1.0)) >= power_of_ten(CLOSE_DECIMALS) => {
            Precision::Close
        }
        _ => Precision::Coarse,
    }
}

/// What is left of sums with √2 in them, where its fraction is too plain to order them all.
fn precision_of_roots(denominator: f64) -> Precision {
    if denominator >= CLOSE_DENOMINATOR as f64 { Precision::Close } else { Precision::Coarse }
}

/// Euclid's algorithm, for whole numbers.
fn common_divisor(a: f64, b: f64) -> f64 {
    if b == 0.0 { a } else { common_divisor(b, a % b) }
}
