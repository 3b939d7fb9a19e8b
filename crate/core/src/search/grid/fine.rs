//! Costs in 128 bits: too slow to search by, but fine enough to tell whether rounding did harm.

use crate::map::CostRange;

/// The fraction of √2, in units of 2⁻⁶⁴.
const ROOT_FRACTION: u128 = 0x6a09_e667_f3bc_c909;

#[derive(Clone, Copy)]
pub struct FineScale {
    /// A power of two, so that scaling changes no digit.
    per_one: f64,
    /// The sum of all costs that are not whole, scaled.
    fractions: u128,
    /// The most that a path loses by cutting its terms to whole units.
    cuts: u128,
}

impl FineScale {
    pub fn new(costs: CostRange, cells: usize) -> Self {
        let mut per_one = 1.0;
        while per_one * costs.sum < 1e37 && per_one < 1e300 {
            per_one *= 2.0;
        }
        Self {
            per_one,
            fractions: (costs.fractional_sum * per_one) as u128,
            cuts: 3 * cells as u128,
        }
    }

    /// A cell's cost, paid once or √2 times.
    pub fn term(&self, cost: f64, is_long: bool) -> u128 {
        let once = (cost * self.per_one) as u128;
        let (high, low) = (once >> 64, u128::from(once as u64));
        once + if is_long { high * ROOT_FRACTION + ((low * ROOT_FRACTION) >> 64) } else { 0 }
    }

    /// Whether `cost` is no more than `other` on paper. An `f64` holds 0.1 only to its last bit,
    /// and a term is cut to a whole unit, so a difference as small as those is none.
    pub fn is_as_cheap(&self, cost: u128, other: u128) -> bool {
        let noise = (other.min(self.fractions) >> 50) + self.cuts;
        cost <= other.saturating_add(noise)
    }
}
