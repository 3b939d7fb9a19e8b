//! Makes a rough layout look drawn by hand. Nodes go to the points of a lattice, and then each
//! moves to wherever it has the fewest flaws, until none can do better.

use super::piece::Piece;
use super::{ASPECT, COLUMN};
use crate::scene::graph::geometry::{bounds, cheapest, distance, dot, foot, left_of, minus};
use gridstep_core::graph::Position;

/// A node may stand half way between two rows, to face two others evenly.
const ROW: f64 = 0.55;
/// Between a node and an edge that passes it.
const CLEARANCE: f64 = 0.55;

/// What each flaw costs.
const CROSSING: f64 = 3.0;
const ON_AN_EDGE: f64 = 14.0;
const PAST_AN_END: f64 = 0.8;
const LEFTWARD: f64 = 0.3;
const ASKEW: f64 = 0.05;

/// The [`work`] that all the tries at a graph may add up to.
pub const BUDGET: usize = 40_000;

pub fn work(piece: &Piece) -> usize {
    (piece.len() + 2 * piece.edges.len()) * (piece.len() + piece.edges.len())
}

/// How flawed the result is, and the result.
pub fn settle(piece: &Piece, rough: &[Position]) -> (f64, Vec<Position>) {
    let mut lattice = Lattice { piece, unit: unit(piece, rough), positions: Vec::new() };
    rough.iter().for_each(|&position| lattice.add(position));
    let (passes, reach) = match work(piece) / BUDGET {
        0 => (6, (2, 3)),
        1..8 => (3, (1, 2)),
        8..50 => (2, (1, 1)),
        _ => return (0.0, lattice.positions),
    };
    for _ in 0..passes {
        if (0..piece.len()).filter(|&node| lattice.improve(node, reach)).count() == 0 {
            break;
        }
    }
    let flaws: f64 = (0..piece.len()).map(|node| lattice.flaws(node, f64::INFINITY)).sum();
    let whole = bounds(&lattice.positions);
    let size = (whole.width / ASPECT).max(whole.height);
    (flaws + 0.25 * size * piece.len() as f64, lattice.positions)
}

/// The length of an edge. It is longer where there are many, or where nodes would have no room.
fn unit(piece: &Piece, rough: &[Position]) -> f64 {
    let (count, whole) = (piece.len() as f64, bounds(rough));
    let density = piece.edges.len() as f64 / count;
    let crowding = count / ((whole.width + 1.0) * (whole.height + 1.0));
    COLUMN * (density / 1.5).max(1.15 * crowding).max(1.0).sqrt()
}

struct Lattice<'a> {
    piece: &'a Piece,
    unit: f64,
    positions: Vec<Position>,
}

/// The point of the lattice so many columns and rows from the one nearest to a position.
fn point((x, y): Position, (right, down): (i32, i32)) -> Position {
    let (column, row) =
        ((x / COLUMN).round() + f64::from(right), (y / ROW).round() + f64::from(down));
    (column * COLUMN, row * ROW)
}

fn steps((across, down): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    (-across..=across).flat_map(move |right| (-down..=down).map(move |down| (right, down)))
}

fn touch(a: Position, b: Position) -> bool {
    a.0 == b.0 && (a.1 - b.1).abs() < 1.5 * ROW
}

impl Lattice<'_> {
    /// Puts the next node on the nearest free point.
    fn add(&mut self, (x, y): Position) {
        let wanted = (x * self.unit, y * self.unit);
        let nearest = |reach: i32| {
            let points = steps((reach, 2 * reach)).map(|step| point(wanted, step));
            let free = points.filter(|&at| !self.positions.iter().any(|&it| touch(it, at)));
            cheapest(free, |&at| distance(at, wanted))
        };
        self.positions.extend((0..).find_map(nearest));
    }

    /// Moves a node to the best point within reach, or swaps it with the node there.
    fn improve(&mut self, node: usize, reach: (i32, i32)) -> bool {
        let (home, flaws) = (self.positions[node], self.flaws(node, f64::INFINITY));
        let (mut gain, mut best) = (1e-6, None);
        for to in steps(reach).map(|step| point(home, step)).filter(|&to| to != home) {
            let is_in_the_way = |&other: &usize| other != node && touch(self.positions[other], to);
            let other = (0..self.piece.len()).find(is_in_the_way);
            if other.is_some_and(|other| self.positions[other] != to) {
                continue;
            }
            let mut saved = flaws + other.map_or(0.0, |it| self.flaws(it, f64::INFINITY));
            self.put(node, to, other);
            for moved in [node].into_iter().chain(other) {
                saved -= self.flaws(moved, saved - gain);
            }
            self.put(node, home, other);
            if saved > gain {
                (gain, best) = (saved, Some((to, other)));
            }
        }
        best.map(|(to, other)| self.put(node, to, other)).is_some()
    }

    fn put(&mut self, node: usize, to: Position, swapped: Option<usize>) {
        match swapped {
            Some(other) => self.positions.swap(node, other),
            None => self.positions[node] = to,
        }
    }

    /// All that is wrong with a node and its edges. It stops counting once past `enough`.
    fn flaws(&self, node: usize, enough: f64) -> f64 {
        let (piece, at) = (self.piece, &self.positions[..]);
        let mut sum: f64 =
            (0..piece.len()).filter(|&it| it != node).map(|it| self.strain(node, it)).sum();
        for &other in &piece.neighbors[node] {
            if sum > enough {
                return sum;
            }
            let (from, to) = (at[node], at[other]);
            sum += self.slant(node, other);
            let bystanders = (0..piece.len()).filter(|&it| it != node && it != other);
            sum += bystanders.map(|it| grazing(at[it], from, to)).sum::<f64>();
            let crossed = piece.edges.iter().filter(|&&(a, b)| cross((from, to), (at[a], at[b])));
            sum += CROSSING * crossed.count() as f64;
        }
        let foreign = piece.edges.iter().filter(|&&(a, b)| a != node && b != node);
        sum + foreign.map(|&(a, b)| grazing(at[node], at[a], at[b])).sum::<f64>()
    }

    /// What is wrong with the direction of an edge. One that is one-way should lead to the right.
    fn slant(&self, a: usize, b: usize) -> f64 {
        let (right, down) = minus(self.positions[b], self.positions[a]);
        let leads = |from: usize, to| self.piece.successors[from].contains(&to);
        let askew = if right == 0.0 || down == 0.0 { 0.0 } else { ASKEW };
        match () {
            _ if leads(a, b) && leads(b, a) => askew,
            _ if right == 0.0 => 0.3 * LEFTWARD,
            _ if leads(a, b) == (right > 0.0) => askew,
            _ => askew + LEFTWARD,
        }
    }

    /// What is wrong with how two nodes stand to each other.
    fn strain(&self, a: usize, b: usize) -> f64 {
        let (piece, at) = (self.piece, &self.positions);
        let hops = piece.hops[a][b];
        let excess = distance(at[a], at[b]) / (self.unit * hops) - 1.0;
        let is_end = |left, right| (left == 0 && piece.has_start) || Some(right) == piece.goal;
        let (left, right) = if at[a].0 < at[b].0 { (a, b) } else { (b, a) };
        let order = match at[a].0 == at[b].0 {
            true if is_end(a, b) || is_end(b, a) => 0.6 * PAST_AN_END,
            false if is_end(right, left) => PAST_AN_END,
            _ => 0.0,
        };
        // In a large graph the ends may well lie in the middle.
        excess * excess + order * (10.0 / piece.len() as f64).min(1.0)
    }
}

fn grazing(node: Position, from: Position, to: Position) -> f64 {
    let is_beyond =
        |at: f64, a: f64, b: f64| (at - (a + b) / 2.0).abs() > (a - b).abs() / 2.0 + CLEARANCE;
    if is_beyond(node.0, from.0, to.0) || is_beyond(node.1, from.1, to.1) {
        return 0.0;
    }
    let depth = (1.0 - distance(node, foot(node, from, to)) / CLEARANCE).max(0.0);
    ON_AN_EDGE * depth * depth.sqrt()
}

/// Edges that share an end do not.
fn cross(first: (Position, Position), second: (Position, Position)) -> bool {
    let parts = |(from, to): (Position, Position), (a, b): (Position, Position)| {
        let side = |point| dot(minus(point, from), left_of(minus(to, from)));
        side(a) * side(b) < -1e-9
    };
    parts(first, second) && parts(second, first)
}
