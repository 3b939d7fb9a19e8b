//! What a whole path costs.

use super::Grid;
use crate::map::{Cell, CostRange};
use crate::rules::{Costs, Diagonal};
use crate::space::Cost;
use crate::text::rounded;
use std::f64::consts::SQRT_2;

impl Grid {
    /// What the rules charge for a floor cell.
    pub fn charge(&self, cell: Cell) -> f64 {
        if self.rules.costs == Costs::Unit { 1.0 } else { self.map.cost(cell).unwrap_or(0.0) }
    }

    /// The terms of a legal path's cost: each cell's charge, and whether it is paid √2 times.
    pub fn terms(&self, path: &[Cell]) -> impl Iterator<Item = (f64, bool)> {
        let start = path.first().filter(|_| self.rules.count_start);
        let moves = path.windows(2).map(|pair| {
            let is_diagonal = pair[0].row != pair[1].row && pair[0].col != pair[1].col;
            (self.charge(pair[1]), is_diagonal && self.rules.diagonal == Diagonal::Sqrt2)
        });
        start.map(|&start| (self.charge(start), false)).into_iter().chain(moves)
    }

    /// Whether a legal path costs no more than `other`, by the map's own numbers.
    pub fn is_as_cheap(&self, path: &[Cell], other: &[Cell]) -> bool {
        if self.is_rounded() {
            let scale = self.fine_scale();
            let [cost, other] = [path, other].map(|path| {
                let terms = self.terms(path).map(|(cost, long)| scale.term(cost, long));
                terms.fold(0, u128::saturating_add)
            });
            return scale.is_as_cheap(cost, other);
        }
        // A path that goes round and round could overflow a `Cost`.
        self.price(path) <= self.price(other) * 1.001
            && self.path_cost(path) <= self.path_cost(other)
    }

    /// The cost of a legal path, as the search adds it up.
    pub fn path_cost(&self, path: &[Cell]) -> Cost {
        let scale = &self.scale;
        if let Some(ticks) = self.uniform_ticks {
            let [straight, long] = self.count_terms(path);
            return Cost(ticks * (straight * scale.straight + long * scale.diagonal));
        }
        let term =
            |(cost, long)| scale.ticks(cost) * if long { scale.diagonal } else { scale.straight };
        Cost(self.terms(path).map(term).sum())
    }

    /// The cost of a legal path, for reporting: summed afresh from the map's own numbers.
    pub fn price(&self, path: &[Cell]) -> f64 {
        if self.uniform_ticks.is_some() && self.charge(self.start) == 1.0 {
            let [straight, long] = self.count_terms(path);
            return straight as f64 + long as f64 * SQRT_2;
        }
        sum_of(self.terms(path), Some(self.map.cost_range()))
    }

    /// How many of [`Self::terms`] are paid once, and how many √2 times.
    fn count_terms(&self, path: &[Cell]) -> [u64; 2] {
        let mut long = 0;
        if self.rules.diagonal == Diagonal::Sqrt2 {
            for index in 1..path.len() {
                let (from, to) = (path[index - 1], path[index]);
                long += u64::from((from.row != to.row) & (from.col != to.col));
            }
        }
        [path.len().saturating_sub(usize::from(!self.rules.count_start)) as u64 - long, long]
    }
}

/// Adds up charges, some of which are paid √2 times. A sum has no more decimals than the `costs`
/// that its terms are among, so the rest is noise: 0.1 + 0.2 is 0.3.
pub fn sum_of(terms: impl Iterator<Item = (f64, bool)>, costs: Option<CostRange>) -> f64 {
    let mut sums = [(0.0, 0.0); 2];
    for (cost, long) in terms {
        // Neumaier's summation, or 0.1 would be lost each time it is added to 1e15.
        let (sum, lost) = &mut sums[usize::from(long)];
        *lost += cost.max(*sum) - (*sum + cost) + cost.min(*sum);
        *sum += cost;
    }
    let [straight, long] = sums.map(|(sum, lost)| match (sum + lost, costs) {
        (sum, Some(costs)) if sum >= 1e-3 || !costs.has_more_decimals => {
            rounded(sum, costs.decimals)
        }
        (sum, _) => sum,
    });
    straight + long * SQRT_2
}
