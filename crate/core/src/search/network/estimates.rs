//! The h of every place, worked out beforehand so that a bad formula is refused at once.

use super::survey::{Survey, bad_value};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::graph::Parts;
use crate::map::{Cell, Map};
use crate::memory;
use crate::rules::{Heuristic, Moves, Rules, Visiting};
use crate::space::NodeId;
use std::f64::consts::SQRT_2;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Estimates {
    /// One for the nearest goal, or on a tour one for each goal. With none, h is 0.
    tables: Arc<[Vec<f64>]>,
    /// The highest h that is finite.
    pub most: f64,
    made_for: Option<(Heuristic, Visiting)>,
}

fn wanted(rules: &Rules) -> (Heuristic, Visiting) {
    (if rules.traits().uses_h() { rules.heuristic } else { Heuristic::Zero }, rules.visit)
}

impl Estimates {
    pub fn new(board: &Board, rules: &Rules, survey: &Survey, goals: &[NodeId]) -> Result<Self> {
        let tables = match (board, wanted(rules)) {
            // A tour has an `auto` of its own.
            (_, (Heuristic::Zero, _) | (Heuristic::Auto, Visiting::All)) => Vec::new(),
            (Board::Graph(graph), (Heuristic::Auto, _)) => {
                graph.parts().heuristic.iter().cloned().collect()
            }
            (Board::Graph(_), (other, _)) => {
                let expected = "auto, which is the graph's own table, or zero on a graph";
                return Err(Error::bad_value("heuristic", other.name(), expected));
            }
            (Board::Grid(map), (_, visit)) => {
                let guess = guess(rules, survey);
                let groups = goals.chunks(if visit == Visiting::All { 1 } else { usize::MAX });
                groups.map(|goals| nearest(map, goals, &*guess)).collect::<Result<_>>()?
            }
        };
        Ok(Self { made_for: Some(wanted(rules)), ..Self::of(tables) })
    }

    pub fn given(table: Vec<f64>) -> Self {
        Self::of(vec![table])
    }

    fn of(tables: Vec<Vec<f64>>) -> Self {
        let finite = tables.iter().flatten().copied().filter(|h| h.is_finite());
        Self { most: finite.fold(0.0, f64::max), tables: tables.into(), made_for: None }
    }

    /// Whether they serve these rules too, given the same moves.
    pub fn suit(&self, rules: &Rules) -> bool {
        self.made_for == Some(wanted(rules))
    }

    pub fn get(&self, table: usize, place: NodeId) -> f64 {
        self.tables.get(table).map_or(0.0, |table| table[place as usize])
    }
}

/// From the values of [`Heuristic::VARIABLES`].
type Guess = dyn Fn([f64; 4]) -> f64;

fn guess(rules: &Rules, survey: &Survey) -> Box<Guess> {
    let linear = |straight: f64, diagonal: f64| -> Box<Guess> {
        Box::new(move |[_, _, dx, dy]| straight * (dx - dy).abs() + diagonal * dx.min(dy))
    };
    match rules.heuristic {
        Heuristic::Auto => {
            // Two diagonals go as far as two straight moves, and two straight ones as one diagonal.
            let [straight, diagonal] = survey.cheapest;
            let straight = Some(straight.min(diagonal)).filter(|it| it.is_finite()).unwrap_or(0.0);
            let diagonal = if rules.moves == Moves::Four { f64::INFINITY } else { diagonal };
            linear(straight, diagonal.min(2.0 * straight))
        }
        Heuristic::Zero => linear(0.0, 0.0),
        Heuristic::Manhattan => linear(1.0, 2.0),
        Heuristic::Octile => linear(1.0, SQRT_2),
        Heuristic::Chebyshev => linear(1.0, 1.0),
        Heuristic::Euclidean => Box::new(|[_, _, dx, dy]| (dx * dx + dy * dy).sqrt()),
        Heuristic::Typed(formula) => {
            let expression = formula.expression();
            Box::new(move |values| expression.value(&values))
        }
    }
}

/// For each floor cell, the least guess over `goals`.
fn nearest(map: &Map, goals: &[NodeId], guess: &Guess) -> Result<Vec<f64>> {
    let mut table = memory::filled(f64::INFINITY, map.cell_count())?;
    for goal in goals.iter().map(|&goal| map.cell(goal)) {
        let cells = map.cells().zip(&mut table).filter(|(cell, _)| map.is_floor(*cell));
        for (cell @ Cell { row, col }, least) in cells {
            let h =
                guess([row, col, (col - goal.col).abs(), (row - goal.row).abs()].map(f64::from));
            Parts::check_h(h).map_err(|rule| {
                Error::Invalid(format!("the heuristic gives {} at {cell}: {rule}", bad_value(h)))
            })?;
            *least = least.min(h);
        }
    }
    Ok(table)
}
