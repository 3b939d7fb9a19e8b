//! A rough layout in which nodes are as far apart as the number of edges between them.
//!
//! Zheng, Pawar and Goodman's "Graph drawing by stochastic gradient descent" sets one pair right
//! at a time, less and less boldly.

use super::piece::Piece;
use crate::scene::graph::geometry::{between, distance, dot, heading, left_of, minus};
use gridstep_core::graph::Position;
use gridstep_core::map::Random;

/// `apart` is added to the distances from the start and the goal, which draws them to the outside.
pub fn arrange(piece: &Piece, apart: f64, random: &mut Random) -> Vec<Position> {
    let mut anywhere = || random.below(1 << 20) as f64 / f64::from(1 << 20);
    let mut positions: Vec<Position> = (0..piece.len()).map(|_| (anywhere(), anywhere())).collect();
    let mut pairs = Vec::new();
    for (a, hops) in piece.hops.iter().enumerate() {
        for (b, &hops) in hops[..a].iter().enumerate() {
            let is_end = (b == 0 && piece.has_start) || [Some(a), Some(b)].contains(&piece.goal);
            pairs.push((a as u16, b as u16, (hops + if is_end { apart } else { 0.0 }) as f32));
            let last = pairs.len() - 1;
            pairs.swap(last, random.below(last + 1));
        }
    }
    let longest = 2.0 * piece.hops[0][piece.len() - 1];
    let mut boldness = longest * longest;
    while boldness > 0.05 {
        for &(a, b, hops) in &pairs {
            let (a, b, hops) = (usize::from(a), usize::from(b), f64::from(hops));
            let (from, to) = (positions[a], positions[b]);
            let excess = 1.0 - hops / distance(from, to).max(1e-9);
            let share = (boldness / (hops * hops)).min(1.0) * excess / 2.0;
            (positions[a], positions[b]) = (between(from, to, share), between(to, from, share));
        }
        boldness *= 0.7;
    }
    positions
}

/// Turns a layout about node 0, so that it runs from left to right in one of three ways.
pub fn orient(piece: &Piece, positions: &mut [Position], turn: usize) {
    let (origin, count) = (positions[0], positions.len() as f64);
    let middle =
        positions.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0 / count, sum.1 + it.1 / count));
    let right = match (turn % 3, piece.goal) {
        (0, _) => long_axis(positions, middle),
        (1, Some(goal)) => heading(origin, positions[goal]),
        _ => heading(origin, positions[piece.neighbors[0][turn / 3 % piece.neighbors[0].len()]]),
    };
    // The first edge goes up, as one reads from the top.
    let mut down = left_of(right);
    if dot(minus(positions[1], origin), down) > 0.0 {
        down = minus((0.0, 0.0), down);
    }
    let ahead = piece.goal.map_or(middle, |goal| positions[goal]);
    let sign = if dot(minus(ahead, origin), right) < 0.0 { -1.0 } else { 1.0 };
    for position in positions {
        *position =
            (sign * dot(minus(*position, origin), right), dot(minus(*position, origin), down));
    }
}

/// By power iteration.
fn long_axis(positions: &[Position], middle: Position) -> Position {
    (0..12).fold(heading(positions[0], middle), |axis, _| {
        let pulled = positions.iter().map(|&it| minus(it, middle)).fold((0.0, 0.0), |sum, it| {
            (sum.0 + it.0 * dot(it, axis), sum.1 + it.1 * dot(it, axis))
        });
        heading((0.0, 0.0), pulled)
    })
}
