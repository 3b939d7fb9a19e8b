//! The key to a picture of a graph. It lists only what the picture can show.

use super::GraphPicture;
use super::edges::{arrow, inconsistent_stroke, tree_stroke};
use super::nodes::{Face, TICK, badge, ring};
use crate::scene::cells::Marker;
use crate::scene::overlay::{warning_badge, wrong_stroke};
use crate::scene::{Ink, Key, Mark, Palette, Rect, SWATCH_HEIGHT, Shape, Stroke, Trail, Warning};
use gridstep_core::choice::Choice;
use gridstep_core::search::Side;
use gridstep_core::timeline::Status;

const DISC: Rect = Rect { x: 1.0, y: 1.0, width: 12.0, height: 12.0 };

/// One key to several pictures of the same graph.
pub fn legend<'a>(
    pictures: impl Iterator<Item = &'a GraphPicture<'a>>,
    palette: &Palette,
) -> Vec<Key> {
    let mut all = Vec::<Key>::new();
    for key in pictures.flat_map(|picture| keys(picture, palette)) {
        if all.iter().all(|known| known.label != key.label) {
            all.push(key);
        }
    }
    all
}

fn keys(picture: &GraphPicture, palette: &Palette) -> Vec<Key> {
    let key = |label: &str, width, draw: &dyn Fn(&mut Vec<Shape>)| {
        let mut swatch = Vec::new();
        draw(&mut swatch);
        Key { label: label.into(), width, swatch }
    };
    let node = |label, marker, is_goal| {
        key(label, SWATCH_HEIGHT, &|it| Face { marker, is_goal }.draw(DISC, palette, it))
    };
    let state = |label, status, side| node(label, Marker::of(palette, status, side), false);
    let line =
        |label, stroke| key(label, 24.0, &|it| arrow(&[(0.0, 7.0), (24.0, 7.0)], stroke, 0.0, it));

    let start = key(Ink::Start.label(), 25.0, &|swatch| {
        arrow(&[(0.0, 7.0), (11.0, 7.0)], Stroke::solid(palette[Ink::Text], 1.5), 6.0, swatch);
        let marker = Marker::plain(palette[Ink::Start]);
        Face { marker, is_goal: false }.draw(Rect { x: 12.0, ..DISC }, palette, swatch);
    });
    let mut keys = vec![start, node(Ink::Goal.label(), Marker::plain(palette[Ink::Goal]), true)];
    if !picture.visited.is_empty() {
        keys.push(key("goal visited", SWATCH_HEIGHT, &|it| {
            badge(TICK, DISC, palette[Ink::Text], it)
        }));
    }
    if picture.states.is_some() {
        let (open, closed) =
            if picture.is_recursive { ("on the call stack", "done") } else { ("open", "closed") };
        keys.push(state(open, Status::Open, Side::Start));
        keys.push(state(closed, Status::Closed, Side::Start));
        if picture.has_two_sides {
            keys.push(state("from the goal", Status::Closed, Side::Goal));
        }
        keys.push(line("edge from the parent", tree_stroke(palette)));
        keys.push(line(Trail::Found.label(), Trail::Found.stroke(palette, 3.5)));
    }
    keys.extend(picture.trails.iter().map(|(it, _)| line(it.label(), it.stroke(palette, 3.5))));
    if picture.marks.iter().any(|(mark, _)| *mark == Mark::Wrong) {
        let wrong = ring(DISC, wrong_stroke(palette, 2.0));
        keys.push(Key {
            label: Mark::Wrong.label().into(),
            width: SWATCH_HEIGHT,
            swatch: vec![wrong],
        });
    }
    for &warning in Warning::ALL.iter().filter(|_| picture.warnings.is_some()) {
        keys.push(key(warning.label(), SWATCH_HEIGHT, &|it| {
            warning_badge(warning, DISC, palette, it)
        }));
    }
    if picture.is_inconsistent.is_some() {
        keys.push(line("h falls by more than the edge costs", inconsistent_stroke(palette)));
    }
    if !picture.order.is_empty() {
        keys.push(key("#: your expansion order", 0.0, &|_| {}));
    }
    keys
}
