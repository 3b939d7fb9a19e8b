//! Finding a place for each label. None ever covers a node or another label.

use super::geometry::{bounds, cheapest, cuts, overlap};
use crate::scene::{Point, Rect};

/// What a spot costs for each line through it, for room that another label may come to need, and
/// for each thing that it comes close to.
const ON_A_LINE: f64 = 10.0;
const RESERVED: f64 = 2.5;
const CLOSE: f64 = 0.6;
/// And for each node or line so near that the label could be taken for its own.
const RIVAL: f64 = 3.0;
const NEAR: f64 = 10.0;

/// A place that a label could go, and how much worse it is than the best.
pub type Spot = (Rect, f64);

pub struct Spots {
    window: Rect,
    nodes: Vec<Rect>,
    pub taken: Vec<Rect>,
    pub reserved: Vec<Rect>,
    lines: Vec<(Rect, Vec<Point>)>,
}

impl Spots {
    pub fn new<'a>(
        window: Rect,
        nodes: Vec<Rect>,
        lines: impl Iterator<Item = &'a [Point]>,
    ) -> Self {
        let lines = lines.map(|points| (bounds(points), points.to_vec())).collect();
        Self { window, taken: nodes.clone(), nodes, reserved: Vec::new(), lines }
    }

    /// What lies within `margin` of some spots, so that trying them all is quick.
    pub fn near(&self, spots: &[Spot], margin: f64) -> Self {
        let corners = spots.iter().flat_map(|(it, _)| [(it.x, it.y), (it.right(), it.bottom())]);
        let reach = bounds(&corners.collect::<Vec<_>>()).inset(-margin - 1.5 * NEAR);
        let near =
            |rects: &[Rect]| rects.iter().copied().filter(|&it| overlap(it, reach)).collect();
        let lines = self.lines.iter().filter(|line| crosses(reach, line)).cloned().collect();
        let [nodes, taken, reserved] =
            [&self.nodes, &self.taken, &self.reserved].map(|it| near(it));
        Self { window: self.window, nodes, taken, reserved, lines }
    }

    pub fn lines_through(&self, rect: Rect) -> f64 {
        self.lines.iter().filter(|line| crosses(rect, line)).count() as f64
    }

    /// How much is in the way of a label there.
    pub fn clutter(&self, rect: Rect) -> f64 {
        let close = self.lines_through(rect.inset(-3.0)) + count(&self.taken, rect.inset(-3.0));
        ON_A_LINE * self.lines_through(rect)
            + RESERVED * count(&self.reserved, rect)
            + CLOSE * close
    }

    /// What it costs that a node's label could be taken for that of another.
    pub fn rival_nodes(&self, label: Rect, own: Rect) -> f64 {
        let reach = label.inset(-NEAR);
        RIVAL * (count(&self.nodes, reach) - count(&[own], reach))
    }

    /// The same for an edge's label, whose own line is always near. Two costs side by side
    /// would read as one number.
    pub fn rival_lines(&self, label: Rect) -> f64 {
        let others = |reach: f64| (self.lines_through(label.inset(-reach)) - 1.0).max(0.0);
        RIVAL
            * (others(0.7 * NEAR)
                + 0.3 * others(1.5 * NEAR)
                + 0.5 * count(&self.taken, label.inset(-0.8 * NEAR)))
    }

    /// The best of the spots that are free.
    pub fn best(&self, spots: &[Spot]) -> Option<Rect> {
        let is_free = |(rect, _): &&Spot| {
            self.window.contains((rect.x, rect.y))
                && self.window.contains((rect.right(), rect.bottom()))
                && count(&self.taken, *rect) == 0.0
        };
        cheapest(spots.iter().filter(is_free), |(rect, cost)| cost + self.clutter(*rect))
            .map(|it| it.0)
    }
}

/// How many of `rects` overlap `rect`.
fn count(rects: &[Rect], rect: Rect) -> f64 {
    rects.iter().filter(|&&it| overlap(it, rect)).count() as f64
}

fn crosses(rect: Rect, (bounds, points): &(Rect, Vec<Point>)) -> bool {
    overlap(rect, *bounds) && points.windows(2).any(|ends| cuts(rect, ends[0], ends[1]))
}
