//! Finding a place for each label. None ever covers a node or another label.

use super::geometry::{bounds, cheapest, cuts, overlap};
use crate::scene::{Point, Rect};

/// What a spot costs for each line through it, and for room that another label may come to need.
const ON_A_LINE: f64 = 10.0;
const RESERVED: f64 = 2.5;

/// A place that a label could go, and how much worse it is than the best.
pub type Spot = (Rect, f64);

pub struct Spots {
    window: Rect,
    pub taken: Vec<Rect>,
    pub reserved: Vec<Rect>,
    lines: Vec<(Rect, Vec<Point>)>,
}

impl Spots {
    pub fn new(window: Rect) -> Self {
        Self { window, taken: Vec::new(), reserved: Vec::new(), lines: Vec::new() }
    }

    pub fn add_line(&mut self, points: &[Point]) {
        self.lines.push((bounds(points), points.to_vec()));
    }

    /// What lies within `reach`, so that trying many spots there is quick.
    pub fn within(&self, reach: Rect) -> Self {
        let near =
            |rects: &[Rect]| rects.iter().copied().filter(|&it| overlap(it, reach)).collect();
        let passes =
            |(rect, points): &&(Rect, Vec<Point>)| overlap(*rect, reach) && crosses(reach, points);
        let lines = self.lines.iter().filter(passes).cloned().collect();
        Self {
            window: self.window,
            taken: near(&self.taken),
            reserved: near(&self.reserved),
            lines,
        }
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.window.contains((rect.x, rect.y))
            && self.window.contains((rect.right(), rect.bottom()))
            && !self.taken.iter().any(|&it| overlap(it, rect))
    }

    pub fn lines_through(&self, rect: Rect) -> usize {
        self.lines.iter().filter(|(_, points)| crosses(rect, points)).count()
    }

    /// How much is in the way of a label there.
    pub fn clutter(&self, rect: Rect) -> f64 {
        let reserved = self.reserved.iter().filter(|&&it| overlap(it, rect)).count();
        // A near miss makes it unclear what the label belongs to.
        let near = self.lines_through(rect.inset(-3.0))
            + self.taken.iter().filter(|&&it| overlap(it, rect.inset(-3.0))).count();
        ON_A_LINE * self.lines_through(rect) as f64 + RESERVED * reserved as f64 + 0.6 * near as f64
    }

    /// The place in `spots` of the best that is free.
    pub fn best(&self, spots: &[Spot]) -> Option<usize> {
        let free = (0..spots.len()).filter(|&at| self.is_free(spots[at].0));
        cheapest(free, |&at| spots[at].1 + self.clutter(spots[at].0))
    }
}

fn crosses(rect: Rect, line: &[Point]) -> bool {
    line.windows(2).any(|ends| cuts(rect, ends[0], ends[1]))
}
