//! A scene as an SVG file.

use super::{Color, FONT, Point, Rect, Scene, Shape, Stroke};
use gridstep_core::choice::Choice;
use gridstep_core::text::{escape_markup, exact, rounded};

impl Scene {
    /// `title` names the picture for screen readers.
    pub fn svg(&self, title: &str) -> String {
        let (width, height, title) = (short(self.width), short(self.height), escape_markup(title));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONT}\" stroke-linejoin=\"round\">\n\
             <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n",
            self.background.css()
        );
        write(&self.shapes, &mut svg);
        svg + "</svg>\n"
    }
}

fn write(shapes: &[Shape], svg: &mut String) {
    for shape in shapes {
        let element = match shape {
            Shape::Pixels { rect, columns, rgba } => pixels(*rect, *columns, rgba),
            Shape::Box { rect, radius, fill, stroke } => {
                format!(
                    "<rect {} rx=\"{}\"{}/>",
                    place(*rect),
                    short(*radius),
                    paint(*fill, *stroke)
                )
            }
            Shape::Lines { runs, stroke } => {
                let data: String = runs.iter().map(|run| outline(run)).collect();
                format!("<path d=\"{data}\"{}/>", paint(None, Some(*stroke)))
            }
            Shape::Triangle { corners, fill } => {
                format!("<path d=\"{}\"{}/>", outline(corners), paint(Some(*fill), None))
            }
            Shape::Text { at, text, size, bold, align, color } => format!(
                "<text x=\"{}\" y=\"{}\" font-size=\"{}\"{} text-anchor=\"{}\"{}>{}</text>",
                short(at.0),
                short(at.1),
                short(*size),
                if *bold { " font-weight=\"bold\"" } else { "" },
                align.label(),
                paint(Some(*color), None),
                escape_markup(text)
            ),
            Shape::Moved { by, shapes } => {
                *svg += &format!("<g transform=\"translate({} {})\">\n", short(by.0), short(by.1));
                write(shapes, svg);
                "</g>".into()
            }
            // A nested viewport clips, and needs no id that could clash when several share a page.
            Shape::Clipped { rect, shapes } => {
                let view = [rect.x, rect.y, rect.width, rect.height].map(short);
                *svg += &format!("<svg {} viewBox=\"{}\">\n", place(*rect), view.join(" "));
                write(shapes, svg);
                "</svg>".into()
            }
        };
        *svg += &element;
        svg.push('\n');
    }
}

/// One path for each color, of its runs along the rows. An embedded bitmap would be blurred by
/// most programs that open SVG.
fn pixels(rect: Rect, columns: usize, rgba: &[[u8; 4]]) -> String {
    let mut paths: Vec<([u8; 4], String)> = Vec::new();
    for (row, line) in rgba.chunks(columns).enumerate() {
        let mut col = 0;
        for run in line.chunk_by(|a, b| a == b) {
            let index = paths.iter().position(|(color, _)| *color == run[0]).unwrap_or_else(|| {
                paths.push((run[0], String::new()));
                paths.len() - 1
            });
            paths[index].1 += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
            col += run.len();
        }
    }
    let (x, y, scale) =
        (short(rect.x), short(rect.y), exact(rounded(rect.width / columns as f64, 6)));
    let mut group = format!(
        "<g transform=\"translate({x} {y}) scale({scale})\" shape-rendering=\"crispEdges\">\n"
    );
    for ([red, green, blue, _], data) in paths {
        let color = Color(u32::from_be_bytes([0, red, green, blue]));
        group += &format!("<path d=\"{data}\"{}/>\n", paint(Some(color), None));
    }
    group + "</g>"
}

fn place(rect: Rect) -> String {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(short);
    format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

fn outline(points: &[Point]) -> String {
    let step = |(index, point): (usize, &Point)| {
        format!("{}{} {}", if index == 0 { 'M' } else { 'L' }, short(point.0), short(point.1))
    };
    points.iter().enumerate().map(step).collect()
}

fn paint(fill: Option<Color>, stroke: Option<Stroke>) -> String {
    let mut paint = format!(" fill=\"{}\"", fill.map_or("none".into(), Color::css));
    if let Some(Stroke { color, width, dash }) = stroke {
        paint += &format!(" stroke=\"{}\" stroke-width=\"{}\"", color.css(), short(width));
        if dash > 0.0 {
            paint += &format!(" stroke-dasharray=\"{}\"", short(dash));
        }
    }
    paint
}

fn short(number: f64) -> String {
    exact(rounded(number, 2))
}
