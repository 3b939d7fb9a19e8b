//! Real canvas pixels. The map is found in them by its walls, never through the crate's geometry.

use gridstep_wasm::widget::Widget;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// No flip or turn leaves it the same, and a wall touches each of its sides.
const MAP: &str = "-1 -1 -1 1 -1\n1 1 1 1 -1\n-1 1 -1 1 1";
const SIZE: (usize, usize) = (520, 340);

type Rgb = [u8; 3];
const GRAY: Rgb = [0x6b, 0x72, 0x80];
const LIGHT_BLUE: Rgb = [0xad, 0xd8, 0xe6];
const LIGHT_GREEN: Rgb = [0x90, 0xee, 0x90];
const GREEN: Rgb = [0x1a, 0x7f, 0x37];

struct Pixels(Vec<Vec<Rgb>>);

impl Pixels {
    fn drawn(settings: &str, ratio: f64) -> Self {
        let settings = format!("start=1,0&goal=2,4&{settings}");
        let mut widget = Widget::new(&MAP.into(), &settings.into()).unwrap();
        while widget.work().unwrap() {}
        let document = web_sys::window().unwrap().document().unwrap();
        let canvas: HtmlCanvasElement = document.create_element("canvas").unwrap().unchecked_into();
        widget.draw(0, &canvas, SIZE.0 as f64, SIZE.1 as f64, 12.0, ratio).unwrap();
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d").unwrap().unwrap().unchecked_into();
        let (width, height) = (canvas.width(), canvas.height());
        let rgba = context.get_image_data(0.0, 0.0, width.into(), height.into()).unwrap().data();
        let line = |line: &[u8]| line.chunks(4).map(|it| [it[0], it[1], it[2]]).collect();
        Self(rgba.chunks(4 * width as usize).map(line).collect())
    }

    /// The left, top, right and bottom of all solid gray. Lettering is never solid.
    fn bounds(&self) -> [usize; 4] {
        let mut bounds = [usize::MAX, usize::MAX, 0, 0];
        for (y, lines) in self.0.windows(6).enumerate() {
            for x in 0..lines[0].len() - 5 {
                if lines.iter().all(|line| line[x..x + 6] == [GRAY; 6]) {
                    let [left, top, right, bottom] = bounds;
                    bounds = [left.min(x), top.min(y), right.max(x + 6), bottom.max(y + 6)];
                }
            }
        }
        bounds
    }

    /// Each cell as a letter for the color that fills most of it.
    fn letters(&self) -> Vec<String> {
        let [left, top, right, bottom] = self.bounds();
        let (width, height) = ((right - left) / 5, (bottom - top) / 3);
        assert!(width.abs_diff(height) <= 2, "cells are square, not {width} by {height}");
        let letter = |row: usize, col: usize| {
            let lines = &self.0[top + row * height..][..height];
            let pixels = || lines.iter().flat_map(|line| &line[left + col * width..][..width]);
            [(GRAY, '#'), (LIGHT_BLUE, 'S'), (GREEN, 'G'), (LIGHT_GREEN, '*')]
                .into_iter()
                .find(|(color, _)| 2 * pixels().filter(|&it| it == color).count() > width * height)
                .map_or('.', |(_, letter)| letter)
        };
        (0..3).map(|row| (0..5).map(|col| letter(row, col)).collect()).collect()
    }
}

#[wasm_bindgen_test]
fn the_first_row_is_on_top_in_each_axis_mode() {
    let pictures =
        ["row-col", "plot", "screen"].map(|axes| Pixels::drawn(&format!("axes={axes}"), 1.0));
    for (index, picture) in pictures.iter().enumerate() {
        assert_eq!(picture.letters(), ["###.#", "S...#", "#.#.G"]);
        assert_eq!(picture.bounds(), pictures[0].bounds(), "the map stays put");
        assert!(picture.0 != pictures[(index + 1) % 3].0, "the labels change");
    }
}

#[wasm_bindgen_test]
fn walls_are_gray_the_start_light_blue_the_path_light_green_and_the_goal_green() {
    for ratio in [1.0, 1.5, 2.0] {
        assert_eq!(Pixels::drawn("step=end", ratio).letters(), ["###.#", "S***#", "#.#*G"]);
    }
}

#[wasm_bindgen_test]
fn a_dense_screen_gets_a_sharp_picture() {
    let picture = Pixels::drawn("step=0", 2.0);
    assert_eq!((picture.0[0].len(), picture.0.len()), (2 * SIZE.0, 2 * SIZE.1));

    // From a wall, across the floor at (0, 3), to the next wall: no blend of any two colors.
    let [left, top, right, _] = picture.bounds();
    let cell = (right - left) / 5;
    let mut colors = picture.0[top + cell / 2][left + cell * 5 / 2..left + cell * 9 / 2].to_vec();
    colors.dedup();
    let [GRAY, line, _floor, next_line, GRAY] = colors[..] else { panic!("blurred: {colors:?}") };
    assert_eq!(line, next_line);

    let has_detail = |line: &Vec<Rgb>| line.chunks(2).any(|pair| pair[0] != pair[1]);
    assert!(picture.0.iter().any(has_detail), "it is no small picture enlarged");
}
