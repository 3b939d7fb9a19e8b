//! What one look at every move finds.

use super::ground::Ground;
use crate::board::{Board, Place};
use crate::error::{Error, Result};
use crate::map::{CostRange, MAX_COST};
use crate::search::Side;
use crate::space::NodeId;
use crate::text::brief;

#[derive(Clone, Copy)]
pub struct Survey {
    pub costs: CostRange,
    pub moves: usize,
    /// No path that repeats no place costs more.
    pub dearest_path: f64,
    /// On a grid, the least that a straight and a diagonal move cost. Infinite where there is none.
    pub cheapest: [f64; 2],
}

impl Survey {
    /// Fails on the first move whose formula gives no cost.
    pub fn new(ground: &Ground) -> Result<Self> {
        let board = ground.board();
        if let (Board::Graph(graph), Some(costs)) = (board, ground.own_costs()) {
            let (moves, longest) = (2 * graph.parts().edges.len(), graph.node_count() as f64);
            let dearest_path = (costs.max * longest).min(costs.sum.max(longest) + costs.max);
            return Ok(Self { costs, moves, dearest_path, cheapest: [costs.min; 2] });
        }
        let (mut costs, mut cheapest, mut moves) = (CostRange::EMPTY, [f64::INFINITY; 2], 0);
        let (mut dearest_path, mut fault) = (ground.start_charge(), None);
        for from in (0..board.size() as NodeId).filter(|&from| board.is_open(board.place(from))) {
            let mut dearest: f64 = 0.0;
            ground.each_move(from, Side::Start, &mut |way, to, cost| {
                if !(0.0..=2.0 * MAX_COST).contains(&cost) {
                    fault.get_or_insert((to, cost));
                    return;
                }
                let least = &mut cheapest[usize::from(way.direction().is_diagonal())];
                (*least, dearest, moves) = (least.min(cost), dearest.max(cost), moves + 1);
                costs.include(cost, 1);
            });
            if let Some((to, cost)) = fault {
                return Err(bad_move(board, board.place(from), board.place(to), cost));
            }
            dearest_path += dearest;
        }
        let costs = if moves == 0 { CostRange::UNIT } else { costs };
        Ok(Self { costs, moves, dearest_path, cheapest })
    }
}

fn bad_move(board: &Board, from: Place, to: Place, cost: f64) -> Error {
    Error::Invalid(format!(
        "the formula for \"moveCost\" gives {} for the move from {} to {}: a cost is from 0 to \
         1e15, and inf forbids the move",
        bad_value(cost),
        board.name(from),
        board.name(to)
    ))
}

pub fn bad_value(value: f64) -> String {
    match value {
        _ if value.is_nan() => "no number (NaN, as on dividing by 0)".into(),
        _ if value > MAX_COST => format!("{value:e}"),
        _ => brief(value),
    }
}
