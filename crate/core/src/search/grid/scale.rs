//! How a map's numbers become whole numbers that add up exactly.

use crate::map::{CostRange, Map};
use crate::rules::{Heuristic, Rules};
use crate::space::Cost;
use crate::text::{power_of_ten, rounded};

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Options;

    fn scale_of(costs: &[f64], diagonal: &str) -> (Map, Rules, Scale) {
        let map = Map::from_rows(&[costs]).unwrap();
        let options = Options::default().with("moves", "8").unwrap();
        let rules = options.with("diagonal", diagonal).unwrap().rules(&map);
        let scale = Scale::new(map.cost_range(), 1 + costs.len(), &rules);
        (map, rules, scale)
    }

    #[test]
    fn sums_that_are_equal_on_paper_tie() {
        let (_, _, scale) = scale_of(&[0.1, 0.2, 0.3], "same");
        assert_eq!(scale.ticks(0.1) + scale.ticks(0.2), scale.ticks(0.3));
        assert_eq!(scale.number(Cost(scale.ticks(0.3) * scale.straight)), 0.3);
        assert_eq!(scale.precision, Precision::Exact);
    }

    #[test]
    fn its_root_of_two_orders_sums_as_the_real_one_does() {
        let (_, _, scale) = scale_of(&[1.0; 9], "sqrt2");
        // The closest calls there are: each a/b is the best fraction for √2 of its size.
        let (mut a, mut b) = (1u128, 1u128);
        while b < scale.straight.into() {
            let (ones, roots) = (a * u128::from(scale.straight), b * u128::from(scale.diagonal));
            assert_eq!(ones.cmp(&roots), (a * a).cmp(&(2 * b * b)), "{a} against {b}√2");
            (a, b) = (a + 2 * b, a + b);
        }
        assert!(b > 1_000_000);
    }

    #[test]
    fn no_route_overflows() {
        for costs in [[1e15, 1e15, 1e-9], [0.0, 0.0, 0.0], [1e-12, 3.0, 1e9], [1.0, 2.0, 3.0]] {
            for diagonal in ["same", "sqrt2"] {
                let (_, _, scale) = scale_of(&costs, diagonal);
                let ticks: u128 = costs.iter().map(|&cost| u128::from(scale.ticks(cost))).sum();
                assert!(ticks * u128::from(scale.diagonal) <= 1 << 62, "{costs:?}, {diagonal}");
            }
        }
    }

    #[test]
    fn a_huge_cost_leaves_the_small_ones_their_digits() {
        let (map, rules, plain) = scale_of(&[1e15, 0.0001, 0.0002], "same");
        let apart = Scale::with_huge_costs(&map, &rules).unwrap();
        assert!(apart.is_finer_than(&plain));
        let [huge, small, double] = [1e15, 0.0001, 0.0002].map(|cost| apart.ticks(cost));
        assert!(small > 0 && double == 2 * small && huge > small + double);
        assert_eq!(apart.number(Cost(huge * apart.straight)), 1e15);
    }
}
