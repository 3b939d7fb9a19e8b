//! How a network's numbers become whole numbers that add up exactly.
//!
//! Each is counted in units of a power of ten, as small as leaves room for the dearest route. A
//! number such as √2 is then a little off, so the last digits of a sum are noise, and sums are
//! compared without them: 2 × √2 ties with √8.

use crate::error::{Error, Result};
use crate::map::CostRange;
use crate::space::Cost;
use crate::text::power_of_ten;

/// Half of [`Cost::HOPELESS`], which leaves room to add two routes.
const CAPACITY: f64 = (1u64 << 61) as f64;
/// Past this an `f64` no longer holds every whole number.
const WHOLE: f64 = 4e15;
/// The digits that are given up as noise, where there are that many to spare.
const NOISY_DIGITS: i32 = 4;
/// Costs that have to be rounded keep this many decimals, or are refused.
const LEAST_DECIMALS: i32 = 6;

#[derive(Clone, Copy)]
pub struct Decimal {
    decimals: i32,
    per_one: f64,
    /// The units that sums are compared in.
    grain: u64,
    /// Whether every move's cost is a whole number of units.
    is_exact: bool,
}

impl Decimal {
    /// No route's key is more than `dearest`.
    pub fn new(costs: CostRange, dearest: f64) -> Result<Self> {
        let fits = |decimals| {
            let per_one = power_of_ten(decimals);
            dearest * per_one <= CAPACITY && costs.max * per_one <= WHOLE
        };
        let decimals = (0..=22).rev().find(|&decimals| fits(decimals)).unwrap_or(-1);
        let is_exact = !costs.has_more_decimals && costs.decimals <= decimals;
        // Where all costs are tiny, their decimals are counted from the first that is not 0.
        let zeros = (1..22).take_while(|&zeros| costs.max * power_of_ten(zeros) <= 1.0).count();
        let kept = if is_exact { costs.decimals + 1 } else { LEAST_DECIMALS + zeros as i32 };
        if !is_exact && decimals < kept {
            return Err(Error::Invalid(
                "these costs and this heuristic span too many digits to add up exactly: forbid a \
                 move in place of giving it a huge cost, or use fewer decimals"
                    .into(),
            ));
        }
        let grain = 10u64.pow((decimals - kept).clamp(0, NOISY_DIGITS) as u32);
        Ok(Self { decimals, per_one: power_of_ten(decimals), grain, is_exact })
    }

    pub fn cost(&self, number: f64) -> Cost {
        Cost((number * self.per_one + 0.5) as u64).min(Cost::HOPELESS)
    }

    pub fn level(&self, cost: Cost) -> Cost {
        match cost >= Cost::HOPELESS {
            true => Cost::HOPELESS,
            false => Cost((cost.0 + self.grain / 2) / self.grain * self.grain),
        }
    }

    pub fn noise(&self) -> Cost {
        Cost(self.grain / 2)
    }

    /// How much dearer than another a path may seem, and be as cheap.
    pub fn slack(&self) -> Cost {
        Cost(if self.is_exact { 0 } else { 2 * self.grain })
    }

    pub fn number(&self, cost: Cost) -> f64 {
        if cost >= Cost::HOPELESS {
            return f64::INFINITY;
        }
        // Without its last zeros a cost fits an `f64`, so that 0.1 + 0.2 comes out as 0.3.
        let (mut units, mut decimals) = (cost.0, self.decimals);
        while units % 10 == 0 && decimals > 0 {
            (units, decimals) = (units / 10, decimals - 1);
        }
        units as f64 / power_of_ten(decimals)
    }
}
