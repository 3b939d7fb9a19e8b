//! Paints a scene on an HTML canvas.

use gridstep_app::scene::{Color, FONT, Point, Rect, Scene, Shape, Stroke};
use gridstep_core::choice::Choice;
use gridstep_core::text::exact;
use js_sys::Array;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

/// iOS Safari refuses a larger canvas.
const MOST_PIXELS: f64 = 16_777_216.0;

type Painted = Result<(), JsValue>;

/// Sizes the canvas for `ratio` device pixels to each of the scene's, and paints it.
pub fn paint(canvas: &HtmlCanvasElement, scene: &Scene, ratio: f64) -> Painted {
    let ratio = ratio.min((MOST_PIXELS / (scene.width * scene.height)).sqrt() * 0.99);
    let [width, height] = [scene.width, scene.height].map(|side| (side * ratio).round().max(1.0));
    let context = sized(canvas, width as u32, height as u32)?;
    context.set_transform(width / scene.width, 0.0, 0.0, height / scene.height, 0.0, 0.0)?;
    context.set_image_smoothing_enabled(false);
    context.set_line_join("round");
    context.set_fill_style_str(&scene.background.css());
    context.fill_rect(0.0, 0.0, scene.width, scene.height);
    Painter::new(&context).shapes(&scene.shapes)
}

fn sized(canvas: &HtmlCanvasElement, width: u32, height: u32) -> Result<Context, JsValue> {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    Ok(canvas.get_context("2d")?.ok_or("this browser gives no canvas")?.unchecked_into())
}

/// Remembers the context's styles, since parsing one costs more than most shapes do.
struct Painter<'a> {
    context: &'a Context,
    fill: Option<Color>,
    stroke: Option<Stroke>,
    font: Option<(f64, bool)>,
}

impl<'a> Painter<'a> {
    fn new(context: &'a Context) -> Self {
        Self { context, fill: None, stroke: None, font: None }
    }

    fn shapes(&mut self, shapes: &[Shape]) -> Painted {
        shapes.iter().try_for_each(|shape| self.shape(shape))
    }

    fn shape(&mut self, shape: &Shape) -> Painted {
        let context = self.context;
        context.begin_path();
        match shape {
            Shape::Pixels { rect, columns, rgba } => self.pixels(*rect, *columns, rgba),
            Shape::Box { rect, radius, fill, stroke } => {
                context.round_rect_with_f64(
                    rect.x,
                    rect.y,
                    rect.width,
                    rect.height,
                    radius.max(0.0),
                )?;
                self.finish(*fill, *stroke)
            }
            Shape::Lines { runs, stroke } => {
                runs.iter().for_each(|run| self.trace(run));
                self.finish(None, Some(*stroke))
            }
            Shape::Triangle { corners, fill } => {
                self.trace(corners);
                self.finish(Some(*fill), None)
            }
            Shape::Text { at, text, size, bold, align, color } => {
                let size = (size * 2.0).round() / 2.0;
                if self.font.replace((size, *bold)) != Some((size, *bold)) {
                    context.set_font(&format!(
                        "{} {}px {FONT}",
                        if *bold { 650 } else { 400 },
                        exact(size)
                    ));
                }
                context.set_text_align(align.name());
                self.fill_with(*color);
                context.fill_text(text, at.0, at.1)
            }
            Shape::Moved { by, shapes } => self.within(shapes, &|| context.translate(by.0, by.1)),
            Shape::Clipped { rect, shapes } => self.within(shapes, &|| {
                context.rect(rect.x, rect.y, rect.width, rect.height);
                context.clip();
                Ok(())
            }),
        }
    }

    fn within(&self, shapes: &[Shape], set_up: &dyn Fn() -> Painted) -> Painted {
        self.context.save();
        let painted = set_up().and_then(|()| Painter::new(self.context).shapes(shapes));
        self.context.restore();
        painted
    }

    /// An image can only be scaled by way of another canvas.
    fn pixels(&self, rect: Rect, columns: usize, rgba: &[[u8; 4]]) -> Painted {
        thread_local! {
            static SCRATCH: Option<HtmlCanvasElement> = (web_sys::window().and_then(|window| window.document()))
                .and_then(|document| document.create_element("canvas").ok())
                .map(JsCast::unchecked_into);
        }
        let scratch = SCRATCH.with(Clone::clone).ok_or("there is no document to draw in")?;
        let image =
            ImageData::new_with_u8_clamped_array(Clamped(rgba.as_flattened()), columns as u32)?;
        sized(&scratch, image.width(), image.height())?.put_image_data(&image, 0.0, 0.0)?;
        let Rect { x, y, width, height } = rect;
        self.context
            .draw_image_with_html_canvas_element_and_dw_and_dh(&scratch, x, y, width, height)
    }

    fn trace(&self, points: &[Point]) {
        for (index, &(x, y)) in points.iter().enumerate() {
            if index == 0 { self.context.move_to(x, y) } else { self.context.line_to(x, y) }
        }
    }

    fn fill_with(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            self.context.set_fill_style_str(&color.css());
        }
    }

    fn finish(&mut self, fill: Option<Color>, stroke: Option<Stroke>) -> Painted {
        if let Some(color) = fill {
            self.fill_with(color);
            self.context.fill();
        }
        let Some(stroke) = stroke else { return Ok(()) };
        if self.stroke.replace(stroke) != Some(stroke) {
            self.context.set_stroke_style_str(&stroke.color.css());
            self.context.set_line_width(stroke.width);
            let dashes =
                if stroke.dash > 0.0 { Array::of1(&stroke.dash.into()) } else { Array::new() };
            self.context.set_line_dash(&dashes)?;
        }
        self.context.stroke();
        Ok(())
    }
}
