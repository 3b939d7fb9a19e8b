//! A search tree laid out for a report: a title, the tree, a caption and the key.

use super::{TreeDrawing, legend};
use crate::scene::figure::{key_rows, wrap};
use crate::scene::{Align, Ink, Palette, Scene, Shape};
use gridstep_teach::explain::SearchTree;
use gridstep_teach::explain::words::capitalized;

const MARGIN: f64 = 16.0;
const LEAST_WIDTH: f64 = 480.0;

/// The text of an SVG file, on white as paper is. `caption` says what was searched and how.
pub fn svg(tree: &SearchTree, title: &str, caption: &str) -> String {
    let (palette, drawing) = (Palette::LIGHT, TreeDrawing::new(tree, true));
    let width = drawing.width.max(LEAST_WIDTH) + 2.0 * MARGIN;
    let (mut shapes, mut y) = (Vec::new(), MARGIN);
    let write = |text: &str, size: f64, is_bold, y: &mut f64, shapes: &mut Vec<Shape>| {
        for line in wrap(text, size, width - 2.0 * MARGIN) {
            let at = (width / 2.0, *y + 0.75 * size);
            shapes.push(Shape::text(at, line, size, is_bold, Align::Center, palette[Ink::Text]));
            *y += 1.5 * size;
        }
    };
    let title = if title.is_empty() { "Search tree" } else { title };
    write(title, 19.0, true, &mut y, &mut shapes);
    let by = (((width - drawing.width) / 2.0).round(), y.round());
    shapes.push(Shape::Moved { by, shapes: drawing.scene(&palette).shapes });
    y += drawing.height;
    let (stage, remark) = (capitalized(&tree.stage()), tree.remark().unwrap_or_default());
    write(&format!("{caption} {stage}. {remark}"), 14.0, false, &mut y, &mut shapes);
    let height = key_rows(legend(tree, &palette), width, y + 10.0, &mut shapes) + MARGIN / 2.0;
    Scene { width, height, background: palette[Ink::Background], shapes }.svg(title)
}
