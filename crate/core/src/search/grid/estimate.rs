//! The heuristics: what the rest of the way is guessed to cost.

use crate::map::Cell;
use crate::rules::Heuristic;
use crate::space::Cost;

/// A heuristic, given what a straight and a √2 step are worth.
#[derive(Clone, Copy, Debug)]
pub enum Estimate {
    /// So much for each cell of the longer side, and so much for each of the shorter.
    Linear {
        long: u64,
        short: u64,
    },
    Euclidean {
        straight: u64,
        diagonal: u64,
    },
}

impl Estimate {
    pub fn new(heuristic: Heuristic, straight: u64, diagonal: u64) -> Self {
        match heuristic {
            Heuristic::Zero | Heuristic::Auto => Self::Linear { long: 0, short: 0 },
            Heuristic::Typed(_) => unreachable!("a grid refuses a formula"),
            Heuristic::Manhattan => Self::Linear { long: straight, short: straight },
            Heuristic::Octile => Self::Linear { long: straight, short: diagonal - straight },
            Heuristic::Chebyshev => Self::Linear { long: straight, short: 0 },
            Heuristic::Euclidean => Self::Euclidean { straight, diagonal },
        }
    }

    #[inline(always)]
    pub fn between(self, from: Cell, to: Cell) -> Cost {
        let (rows, cols) = (from.row.abs_diff(to.row) as u64, from.col.abs_diff(to.col) as u64);
        match self {
            Self::Linear { long, short } => Cost(long * rows.max(cols) + short * rows.min(cols)),
            Self::Euclidean { straight, diagonal } => euclidean(rows, cols, straight, diagonal),
        }
    }
}

/// Whole multiples of 1 and of √2 are the only distances that can tie with a sum of moves, so
/// those two are computed exactly.
fn euclidean(rows: u64, cols: u64, straight: u64, diagonal: u64) -> Cost {
    let square = rows * rows + cols * cols;
    let distance = (square as f64).sqrt();
    let (ones, roots) =
        (distance as u64, (distance * std::f64::consts::FRAC_1_SQRT_2 + 0.5) as u64);
    Cost(match square {
        _ if ones * ones == square => ones * straight,
        _ if 2 * roots * roots == square => roots * diagonal,
        _ => (distance * straight as f64) as u64,
    })
}
