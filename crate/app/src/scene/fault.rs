//! Where somebody's search goes wrong, pointed out on the map.

use super::shape::text_width;
use super::{Align, Ink, Palette, Point, Rect, Shape, Stroke, Transform};
use gridstep_core::map::Cell;

const LABEL_SIZE: f64 = 12.0;

pub struct Fault {
    /// It may lie off the map, as an index can.
    pub cell: Cell,
    /// Where the move into `cell` comes from, if the fault is a move.
    pub from: Option<Cell>,
    /// A few words, such as "could be 2".
    pub label: Option<String>,
}

impl Fault {
    /// The cell's outline is a [`Mark::Wrong`](super::Mark::Wrong) like any other.
    pub(super) fn draw(&self, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
        let (color, center) = (palette[Ink::Warning], view.center(self.cell));
        if let Some(from) = self.from.filter(|&from| from != self.cell) {
            let stroke = Stroke::solid(color, (0.04 * view.cell).clamp(2.5, 4.0));
            // Short of the numbers in both cells, and of the edge of the canvas.
            let reach = if view.window.contains(center) { 0.72 } else { 0.5 };
            shapes.push(Shape::Lines { runs: arrow(view.center(from), center, reach), stroke });
        }
        if let Some(label) = &self.label {
            let (width, height, window) = (text_width(label, LABEL_SIZE) + 12.0, 18.0, view.window);
            let x = (center.0 - width / 2.0).min(window.right() - width).max(window.x);
            let y = (center.1 + 0.36 * view.cell).min(window.bottom() - height + 3.0).max(window.y);
            let (rect, ink) = (Rect { x, y, width, height }, color.lettering());
            shapes.push(Shape::Box { rect, radius: height / 2.0, fill: Some(color), stroke: None });
            let label = label.clone();
            shapes.push(Shape::text(rect.center(), label, LABEL_SIZE, true, Align::Center, ink));
        }
    }
}

/// An arrow whose tip is a share `reach` of the way from one point to the other.
fn arrow(from: Point, to: Point, reach: f64) -> Vec<Vec<Point>> {
    let (right, down) = (to.0 - from.0, to.1 - from.1);
    let at = |ahead: f64, aside: f64| {
        (from.0 + ahead * right - aside * down, from.1 + ahead * down + aside * right)
    };
    let tip = at(reach, 0.0);
    vec![vec![at(0.28, 0.0), tip], vec![at(reach - 0.1, 0.08), tip, at(reach - 0.1, -0.08)]]
}
