//! Pictures laid out for a report: a title, the maps side by side, captions and a legend.

use super::legend::SWATCH_HEIGHT;
use super::shape::text_width;
use super::{
    Align, Axes, Block, BoardPicture, BoardView, Camera, Ink, Palette, Scene, Shape, Surface,
    Transform,
};
use gridstep_core::board::Board;

const MARGIN: f64 = 16.0;
const LINE: f64 = 22.0;

pub struct Figure<'a> {
    pub title: &'a str,
    pub board: &'a Board,
    /// Each with its caption.
    pub pictures: Vec<(BoardPicture<'a>, String)>,
    pub axes: Axes,
    /// What to show: of a grid some cells, and of a graph what the camera sees.
    pub block: Option<Block>,
    pub camera: Camera,
}

impl Figure<'_> {
    /// On white, as paper is.
    pub fn scene(&self) -> Scene {
        let (palette, view) = (Palette::LIGHT, self.view());
        let (surface, pane) = (view.surface(), view.surface().width);
        let width = (pane + MARGIN) * self.pictures.len() as f64 + MARGIN;

        let (mut shapes, mut y) = (Vec::new(), MARGIN);
        for line in wrap(self.title, 19.0, width - 2.0 * MARGIN) {
            shapes.push(Shape::text(
                (width / 2.0, y + 13.0),
                line,
                19.0,
                true,
                Align::Center,
                palette[Ink::Text],
            ));
            y += 28.0;
        }
        let mut caption_lines = 0;
        for (index, (picture, caption)) in self.pictures.iter().enumerate() {
            let x = MARGIN + (pane + MARGIN) * index as f64;
            shapes.push(Shape::Moved {
                by: (x, y),
                shapes: view.draw(picture, self.axes, &palette).shapes,
            });
            for (number, line) in wrap(caption, 14.0, pane - MARGIN).into_iter().enumerate() {
                let at = (x + pane / 2.0, y + surface.height + LINE * (number as f64 + 0.5));
                shapes.push(Shape::text(at, line, 14.0, false, Align::Center, palette[Ink::Text]));
                caption_lines = caption_lines.max(number + 1);
            }
        }
        y += surface.height + LINE * caption_lines as f64 + 10.0;
        let keys = view.legend(self.pictures.iter().map(|(picture, _)| picture), &palette);
        y = key_rows(keys, width, y, &mut shapes);
        Scene { width, height: y + MARGIN / 2.0, background: palette[Ink::Background], shapes }
    }

    fn view(&self) -> BoardView {
        let Some((map, block)) = self.board.map().zip(self.block.as_ref()) else {
            let width = if self.board.size() > 10 { 1100.0 } else { 720.0 };
            let most = Surface { width, height: 0.7 * width, font_size: 12.0 };
            return BoardView::fitted(self.board, most, self.camera);
        };
        let (rows, cols) = (block.0.len(), block.1.len());
        let longest = if cols.max(rows) > 40 { 1100.0 } else { 860.0 };
        let pane = (cols as f64 * 96.0 + 60.0).clamp(520.0, longest);
        let surface = Surface::fitting_block(map, block, pane, longest, 12.0);
        BoardView::Grid(Transform::of_block(map, block, surface))
    }
}

/// Lays the keys out in centered rows from `y` down, and gives the y below them.
pub fn key_rows(keys: Vec<super::Key>, width: f64, mut y: f64, shapes: &mut Vec<Shape>) -> f64 {
    let (palette, mut keys) = (Palette::LIGHT, keys.into_iter().peekable());
    while keys.peek().is_some() {
        let (mut row, mut x) = (Vec::new(), 0.0);
        let span = |key: &super::Key| key.width + 5.0 + text_width(&key.label, 12.0) + 10.0;
        while let Some(key) = keys.next_if(|key| x == 0.0 || x + span(key) < width - 2.0 * MARGIN) {
            let (at, next) = ((x + key.width + 5.0, SWATCH_HEIGHT / 2.0), x + span(&key));
            row.push(Shape::Moved { by: (x, 0.0), shapes: key.swatch });
            row.push(Shape::text(at, key.label, 12.0, false, Align::Left, palette.muted()));
            x = next;
        }
        shapes.push(Shape::Moved { by: (((width - x) / 2.0).round() + 5.0, y), shapes: row });
        y += LINE;
    }
    y
}

pub fn wrap(text: &str, size: f64, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line, size) + text_width(word, size) + size < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
