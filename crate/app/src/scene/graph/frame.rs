//! The box around a graph's positions, and the scale at which it fits a surface.

use super::geometry::{corners, dot, minus};
use crate::scene::Point;
use gridstep_core::graph::Position;

/// The pixels between neighboring nodes when a small graph has all the room it wants.
const ROOMY: f64 = 140.0;
/// With fewer, a picture is stretched by up to `STRETCH` along the side that has room to spare.
pub const COMFORTABLE: f64 = 100.0;
const STRETCH: f64 = 1.5;
/// Up to this many nodes, each can be compared with every other for each picture.
pub const FEW: usize = 300;

/// Its lengths are in `unit`s, so that no position is too large or too small to work with.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    middle: Position,
    unit: f64,
    pub size: Point,
    /// How far apart nodes are where they are close.
    pub spacing: f64,
}

impl Frame {
    pub fn around(positions: &[Position]) -> Self {
        let (low, high) = corners(positions);
        let middle = (low.0 / 2.0 + high.0 / 2.0, low.1 / 2.0 + high.1 / 2.0);
        let half = (high.0 - middle.0, high.1 - middle.1);
        let unit = match half.0.max(half.1) {
            0.0 => 1.0 + 1e-6 * middle.0.abs().max(middle.1.abs()),
            longer => longer,
        };
        let size = (half.0 / unit * 2.0, half.1 / unit * 2.0);
        let frame = Self { middle, unit, size, spacing: 1.0 };
        Self { spacing: frame.spacing_of(positions), ..frame }
    }

    /// Of many nodes, only a sample is measured.
    fn spacing_of(&self, positions: &[Position]) -> f64 {
        let points: Vec<Point> = positions.iter().map(|&it| self.offset(it)).collect();
        let nearest = |&point: &Point| {
            let squares = points.iter().map(|&other| minus(point, other)).map(|it| dot(it, it));
            squares.filter(|&square| square > 0.0).fold(4.0, f64::min).sqrt()
        };
        let sample =
            points.iter().step_by(points.len().div_ceil((FEW * FEW / points.len()).max(4)));
        let count = sample.len() as f64;
        let (least, sum) =
            sample.map(nearest).fold((2.0, 0.0), |(least, sum), gap| (gap.min(least), sum + gap));
        // One close pair must not shrink every node.
        least.max(0.7 * sum / count)
    }

    /// From the middle.
    pub fn offset(&self, (x, y): Position) -> Point {
        ((x - self.middle.0) / self.unit, (y - self.middle.1) / self.unit)
    }

    pub fn position(&self, (x, y): Point) -> Position {
        let finite = |number: f64| number.clamp(f64::MIN, f64::MAX);
        (finite(self.middle.0 + x * self.unit), finite(self.middle.1 + y * self.unit))
    }

    /// With its axes swapped.
    pub fn turned(self) -> Self {
        Self { middle: (self.middle.1, self.middle.0), size: (self.size.1, self.size.0), ..self }
    }

    /// The pixels to a unit, across and down, that fit it into `room`. `text` scales what is ample.
    pub fn fit(&self, room: Point, text: f64) -> Point {
        let most = (room.0 / self.size.0, room.1 / self.size.1);
        let even = most.0.min(most.1).min(text * ROOMY / self.spacing);
        let stretched = |ample: f64| (even * STRETCH).min(text * ample / self.spacing).max(even);
        // Labels are wider than they are high.
        (most.0.min(stretched(1.25 * COMFORTABLE)), most.1.min(stretched(COMFORTABLE)))
    }
}
