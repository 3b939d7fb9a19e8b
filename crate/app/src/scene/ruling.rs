//! The lines between cells.

use super::{Ink, Palette, Shape, Stroke, Transform};
use gridstep_core::map::Cell;

pub fn grid_lines(view: &Transform, stroke: Stroke) -> Shape {
    let ((rows, cols), window) = (view.visible(), view.window);
    let across = rows
        .skip(1)
        .map(|row| view.rect(Cell::new(row, 0)).y - 0.5)
        .map(|y| vec![(window.x, y), (window.right(), y)]);
    let down = cols
        .skip(1)
        .map(|col| view.rect(Cell::new(0, col)).x - 0.5)
        .map(|x| vec![(x, window.y), (x, window.bottom())]);
    Shape::Lines { runs: across.chain(down).collect(), stroke }
}

pub fn grid_stroke(palette: &Palette) -> Stroke {
    Stroke::solid(palette[Ink::Floor].mixed(palette[Ink::Wall], 0.24), 1.0)
}
