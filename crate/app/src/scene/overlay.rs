//! What is drawn over the cells at every zoom: paths, the current cell, endpoints and marks.

use super::cells::{MARKERS, NUMBERS, arrow, marker_rect};
use super::ends::End;
use super::long_paths::{LONGEST_LINE, in_view};
use super::{
    Align, Color, Ink, Mark, Palette, Picture, Point, Rect, Shape, Stroke, Trail, Transform,
    Warning,
};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::search::Node;

/// More corners than this add nothing to a picture but time.
const MOST_POINTS: usize = 20_000;

pub fn trails(picture: &Picture, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
    let width = (view.cell * 0.09).clamp(3.0, 7.0);
    for &(trail, cells) in &picture.trails {
        let stroke = trail.stroke(palette, width);
        if cells.len() > LONGEST_LINE {
            if view.cell >= MARKERS {
                let moves = in_view(view, cells, 1).filter_map(|at| cells.get(at..at + 2));
                let runs = moves.flat_map(|pair| line(picture, view, pair)).collect();
                shapes.push(Shape::Lines { runs, stroke });
            }
            continue;
        }
        if trail == Trail::Found && picture.is_tour() && view.cell >= MARKERS {
            shapes.extend(lanes(view, cells, stroke.color));
            continue;
        }
        if !has_lettering(picture, view) {
            let halo = palette[if trail == Trail::Found { Ink::Path } else { Ink::Background }];
            let runs = polyline(view, cells);
            shapes.push(Shape::Lines {
                runs: runs.clone(),
                stroke: Stroke::solid(halo, width + 2.5),
            });
            shapes.push(Shape::Lines { runs, stroke });
            continue;
        }
        // The cells of the path found have a color of their own. Those of any other get a ring.
        let (rim, near) =
            (trail.stroke(palette, (0.5 * width).max(2.0)), view.window.inset(-view.cell));
        let ringed =
            cells.iter().filter(|&&cell| trail != Trail::Found && near.contains(view.center(cell)));
        shapes
            .extend(ringed.take(MOST_POINTS).map(|&cell| ring(view, cell, 0.02 * view.cell, rim)));
        shapes.push(Shape::Lines {
            runs: links(view, cells),
            stroke: Stroke::solid(stroke.color, width),
        });
    }
}

/// The current cell and its route so far.
pub fn current(picture: &Picture, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
    let Some(moment) = picture.moment else { return };
    let (ink, route) = (palette[Ink::Text], route(picture));
    if route.is_empty() {
        return;
    }
    if view.cell < NUMBERS || moment.traits().jumps {
        shapes.push(Shape::Lines {
            runs: line(picture, view, &route),
            stroke: Stroke::solid(ink, 2.0),
        });
    }
    if view.cell >= NUMBERS {
        let in_view = route
            .windows(2)
            .filter(|pair| view.window.inset(-view.cell).contains(view.center(pair[0])));
        shapes.extend(in_view.map(|pair| arrow(view, pair[0], pair[1], 1.6, ink)));
    }
    let stroke = Stroke::solid(ink, (view.cell * 0.05).clamp(2.0, 4.0));
    shapes.extend(route.first().map(|&cell| ring(view, cell, 0.0, stroke)));
}

/// The earlier legs of a tour cross cells that have no marker, and a line under the markers joins
/// them.
pub fn legs(picture: &Picture, view: &Transform, palette: &Palette) -> Shape {
    let stroke = Stroke::solid(palette[Ink::Closed].outline(), 2.0);
    Shape::Lines { runs: polyline(view, &route(picture)), stroke }
}

/// From the current cell back to the start.
fn route(picture: &Picture) -> Vec<Cell> {
    let Some((moment, current)) = picture.moment.zip(picture.current()) else { return Vec::new() };
    moment.route(current).take(MOST_POINTS).filter_map(|visit| visit.node.cell()).collect()
}

/// Whether the cells hold numbers, which a line through their middles would strike out.
fn has_lettering(picture: &Picture, view: &Transform) -> bool {
    view.cell >= if picture.has_costs() { MARKERS } else { NUMBERS }
}

fn line(picture: &Picture, view: &Transform, cells: &[Cell]) -> Vec<Vec<Point>> {
    if has_lettering(picture, view) { links(view, cells) } else { polyline(view, cells) }
}

/// Under jump point search, the jump that led to each of the latest jump points.
pub fn jumps(picture: &Picture, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
    let Some(moment) = picture.moment.filter(|moment| moment.traits().jumps) else { return };
    let closed =
        (1..=moment.step()).rev().take(4000).filter_map(|step| moment.timeline().expanded(step));
    let open = moment.frontier(0..1000).1.into_iter().map(|waiting| waiting.node);
    let jump = |node: Node| Some([picture.visit(node.cell()?)?.parent?.cell()?, node.cell()?]);
    let runs =
        closed.chain(open).filter_map(jump).flat_map(|ends| line(picture, view, &ends)).collect();
    shapes.push(Shape::Lines { runs, stroke: Stroke::solid(palette[Ink::Closed].outline(), 1.25) });
}

/// Pins for a start and goals whose cells are too small to see.
pub fn pins(picture: &Picture, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
    let ends = picture.ends();
    // A maze full of goals would be nothing but pins.
    let is_crowded = ends.len() as f64 * 1500.0 > view.window.width * view.window.height;
    let ends = ends.into_iter().map(|(cell, end)| (view.center(cell), end));
    for (at, end) in ends.filter(|&(at, _)| view.window.contains(at)).take(MOST_POINTS) {
        let is_dot = is_crowded && end != End::Start && !picture.map.more_goals.is_empty();
        let (marker, side) = (end.marker(palette), if is_dot { view.cell.max(4.0) } else { 16.0 });
        shapes.push(marker.shape(Rect::square(at, side)));
        if side >= 11.0 {
            let (size, color) = (side * 11.0 / 16.0, marker.fill.lettering());
            shapes.push(Shape::text(at, end.sign(true), size, true, Align::Center, color));
        }
    }
}

/// Where the heuristic fails. Zoomed out, one dot stands for the cells around it.
pub fn warnings(picture: &Picture, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
    let Some(warning_at) = &picture.warnings else { return };
    let ((rows, cols), stride) = (view.visible(), (10.0 / view.cell).ceil().max(1.0) as usize);
    for cell in rows
        .step_by(stride)
        .flat_map(|row| cols.clone().step_by(stride).map(move |col| Cell::new(row, col)))
    {
        let Some(warning) = picture.map.id(cell).and_then(warning_at) else { continue };
        let rect = view.rect(cell);
        let badge = match view.cell >= NUMBERS {
            true => Rect::square(
                (rect.right() - 0.17 * view.cell, rect.y + 0.17 * view.cell),
                (0.26 * view.cell).clamp(11.0, 22.0),
            ),
            false => Rect::square(rect.center(), (0.4 * view.cell).max(4.5)),
        };
        warning_badge(warning, badge, palette, shapes);
    }
}

pub fn warning_badge(warning: Warning, rect: Rect, palette: &Palette, shapes: &mut Vec<Shape>) {
    let color = palette[Ink::Warning];
    let fill = if warning == Warning::Overestimates { color } else { palette[Ink::Background] };
    shapes.push(Shape::Box {
        rect,
        radius: rect.width / 2.0,
        fill: Some(fill),
        stroke: Some(Stroke::solid(color, 1.25)),
    });
    if rect.width >= 11.0 {
        shapes.push(Shape::text(
            rect.center(),
            warning.name().into(),
            0.8 * rect.width,
            true,
            Align::Center,
            fill.lettering(),
        ));
    }
}

pub fn marks(picture: &Picture, view: &Transform, palette: &Palette, shapes: &mut Vec<Shape>) {
    let accent = palette[Ink::Accent];
    for &(mark, cell) in &picture.marks {
        let outside = view.cell * 0.04;
        match mark {
            Mark::Hovered => shapes.push(ring(view, cell, outside, Stroke::solid(accent, 1.5))),
            Mark::Selected => {
                shapes.push(ring(
                    view,
                    cell,
                    outside,
                    Stroke::solid(palette[Ink::Background], 5.5),
                ));
                shapes.push(ring(view, cell, outside, Stroke::solid(accent, 3.0)));
            }
            Mark::Neighbor => shapes.push(ring(
                view,
                cell,
                outside,
                Stroke { color: accent, width: 3.0, dash: 5.0 },
            )),
            Mark::Wrong => shapes.push(ring(view, cell, outside, wrong_stroke(palette, 3.5))),
            Mark::Player => {
                let rect = Rect::square(view.center(cell), (view.cell * 0.56).max(15.0));
                let stroke = Some(Stroke::solid(palette[Ink::Background], 2.0));
                shapes.push(Shape::Box {
                    rect,
                    radius: rect.width / 2.0,
                    fill: Some(accent),
                    stroke,
                });
                shapes.push(Shape::text(
                    rect.center(),
                    "P".into(),
                    0.6 * rect.width,
                    true,
                    Align::Center,
                    accent.lettering(),
                ));
            }
        }
    }
}

pub fn wrong_stroke(palette: &Palette, width: f64) -> Stroke {
    Stroke { color: palette[Ink::Warning], width, dash: 2.5 }
}

fn ring(view: &Transform, cell: Cell, outside: f64, stroke: Stroke) -> Shape {
    let rect = match view.cell >= MARKERS {
        true => marker_rect(view, cell).inset(-outside),
        false => Rect::square(view.center(cell), view.cell.max(9.0)),
    };
    Shape::Box { rect, radius: rect.width * 0.14, fill: None, stroke: Some(stroke) }
}

/// A short line across each border that a path crosses.
fn links(view: &Transform, cells: &[Cell]) -> Vec<Vec<Point>> {
    let near = view.window.inset(-view.cell);
    let link = |pair: &[Cell]| {
        let (from, to) = (view.center(pair[0]), view.center(pair[1]));
        let inward = |from: f64, to: f64| if from == to { from } else { from + (to - from).signum() * 0.37 * view.cell } - 0.5;
        let is_long = pair[0].direction_to(pair[1]).is_none();
        (is_long || near.contains(from)).then(|| {
            vec![
                (inward(from.0, to.0), inward(from.1, to.1)),
                (inward(to.0, from.0), inward(to.1, from.1)),
            ]
        })
    };
    cells.windows(2).filter_map(link).collect()
}

/// An arrow across each border that a path crosses. They keep to the right, so that a tour which
/// comes back the way it went shows both ways.
fn lanes(view: &Transform, cells: &[Cell], fill: Color) -> impl Iterator<Item = Shape> {
    let moves = in_view(view, cells, 1).filter_map(|at| cells.get(at..at + 2));
    moves.map(move |pair| {
        let (from, to) = (view.center(pair[0]), view.center(pair[1]));
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        let unit = view.cell.min(56.0) / (right * right + down * down).sqrt();
        let at = |ahead: f64, aside: f64| {
            (
                from.0 - 0.5 + right / 2.0 + unit * (ahead * right - aside * down),
                from.1 - 0.5 + down / 2.0 + unit * (ahead * down + aside * right),
            )
        };
        Shape::Triangle { corners: [at(0.17, 0.15), at(-0.15, 0.28), at(-0.15, 0.02)], fill }
    })
}

/// A line through the cells' centers, without the parts that would not show.
fn polyline(view: &Transform, cells: &[Cell]) -> Vec<Vec<Point>> {
    let heading =
        |from: Cell, to: Cell| (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col));
    let is_corner = |index: &usize| match (index.checked_sub(1), cells.get(index + 1)) {
        (Some(before), Some(&after)) => {
            heading(cells[before], cells[*index]) != heading(cells[*index], after)
        }
        _ => true,
    };
    let window = view.window.inset(-view.cell);
    let beyond =
        |(x, y): Point| [x < window.x, x > window.right(), y < window.y, y > window.bottom()];
    // A path that fills the map would otherwise be a million segments, each under a pixel.
    let least = if cells.len() > MOST_POINTS { 6.0 } else { 0.0 };

    let (mut runs, mut last, mut is_drawing) = (Vec::<Vec<Point>>::new(), None::<Point>, false);
    for index in (0..cells.len()).filter(is_corner) {
        let point = view.center(cells[index]);
        if let Some(from) = last {
            if (point.0 - from.0).abs() + (point.1 - from.1).abs() < least
                && index + 1 < cells.len()
            {
                continue;
            }
            let shows = beyond(from).into_iter().zip(beyond(point)).all(|(a, b)| !(a && b));
            match runs.last_mut() {
                Some(run) if shows && is_drawing => run.push(point),
                _ if shows => runs.push(vec![from, point]),
                _ => {}
            }
            is_drawing = shows;
        }
        last = Some(point);
    }
    runs
}
