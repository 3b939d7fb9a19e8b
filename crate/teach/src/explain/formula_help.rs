//! What somebody needs to begin typing a formula.

use gridstep_core::rules::{Costs, Diagonal, Heuristic, MoveCost, Moves, Rules};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FormulaHelp {
    /// A formula that does much as the rules in force do.
    pub starter: String,
    /// Variables, and what they stand for.
    pub key: &'static [(&'static str, &'static str)],
}

impl FormulaHelp {
    pub(super) fn for_heuristic(rules: &Rules) -> Self {
        let starter = match (&rules.heuristic, rules.moves) {
            (Heuristic::Typed(formula), _) => formula.text(),
            (Heuristic::Zero, _) => "0",
            (Heuristic::Manhattan, _) | (Heuristic::Auto, Moves::Four) => "dx + dy",
            (Heuristic::Euclidean, _) => "sqrt(dx**2 + dy**2)",
            (Heuristic::Auto, _) if !rules.has_long_moves() => "max(dx, dy)",
            (Heuristic::Chebyshev, _) => "max(dx, dy)",
            (Heuristic::Octile | Heuristic::Auto, _) => "abs(dx - dy) + sqrt(2) * min(dx, dy)",
        };
        let key = &[("dx, dy", "columns and rows to the goal"), ("row, col", "the cell's place")];
        Self { starter: starter.into(), key }
    }

    pub(super) fn for_move_cost(rules: &Rules) -> Self {
        let own = match (rules.costs, rules.diagonal) {
            (Costs::Cell, Diagonal::Same) => "there",
            (Costs::Unit, Diagonal::Same) => "1",
            (Costs::Cell, Diagonal::Sqrt2) => "there * (sqrt(2) if diagonal else 1)",
            (Costs::Unit, Diagonal::Sqrt2) => "sqrt(2) if diagonal else 1",
        };
        let key = &[
            ("here, there", "the numbers of the two cells"),
            ("row, col", "the place of the cell entered"),
            ("dr, dc", "the move: -1, 0 or 1"),
            ("diagonal", "1 for a diagonal move, else 0"),
        ];
        Self { starter: rules.move_cost.as_ref().map_or(own, MoveCost::text).into(), key }
    }
}
