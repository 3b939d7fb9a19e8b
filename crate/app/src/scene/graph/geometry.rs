//! Points as vectors. Only + - * / and sqrt, which give the same bits on every platform.

use crate::scene::{Point, Rect};
use std::f64::consts::FRAC_1_SQRT_2 as SLANT;

/// Clockwise from the right.
pub const COMPASS: [Point; 8] = [
    (1.0, 0.0),
    (SLANT, SLANT),
    (0.0, 1.0),
    (-SLANT, SLANT),
    (-1.0, 0.0),
    (-SLANT, -SLANT),
    (0.0, -1.0),
    (SLANT, -SLANT),
];

pub fn minus(a: Point, b: Point) -> Point {
    (a.0 - b.0, a.1 - b.1)
}

pub fn moved(from: Point, direction: Point, by: f64) -> Point {
    (from.0 + direction.0 * by, from.1 + direction.1 * by)
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    moved(from, minus(to, from), share)
}

pub fn dot(a: Point, b: Point) -> f64 {
    a.0 * b.0 + a.1 * b.1
}

pub fn distance(a: Point, b: Point) -> f64 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

/// Of length 1, even between two points that coincide.
pub fn heading(from: Point, to: Point) -> Point {
    let length = distance(from, to);
    if length > 0.0 { moved((0.0, 0.0), minus(to, from), 1.0 / length) } else { COMPASS[0] }
}

/// A quarter turn to the left, as seen on the screen.
pub fn left_of((right, down): Point) -> Point {
    (down, -right)
}

/// The point of a segment that is nearest to `point`.
pub fn foot(point: Point, from: Point, to: Point) -> Point {
    let along = minus(to, from);
    let share = dot(minus(point, from), along) / dot(along, along).max(f64::MIN_POSITIVE);
    moved(from, along, share.clamp(0.0, 1.0))
}

pub fn distance_to_line(point: Point, line: &[Point]) -> f64 {
    let to_segment = |ends: &[Point]| distance(point, foot(point, ends[0], ends[1]));
    line.windows(2).map(to_segment).fold(f64::INFINITY, f64::min)
}

pub fn centered((x, y): Point, (width, height): Point) -> Rect {
    Rect { x: x - width / 2.0, y: y - height / 2.0, width, height }
}

/// The least and the greatest of each coordinate.
pub fn corners(points: &[Point]) -> (Point, Point) {
    let first = points.first().copied().unwrap_or_default();
    points.iter().fold((first, first), |(low, high), &(x, y)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}

pub fn bounds(points: &[Point]) -> Rect {
    let ((x, y), (right, bottom)) = corners(points);
    Rect { x, y, width: right - x, height: bottom - y }
}

pub fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

/// Whether a segment passes through a rectangle.
pub fn cuts(rect: Rect, from: Point, to: Point) -> bool {
    let normal = left_of(minus(to, from));
    let reach = (normal.0.abs() * rect.width + normal.1.abs() * rect.height) / 2.0;
    dot(minus(rect.center(), from), normal).abs() <= reach && overlap(rect, bounds(&[from, to]))
}

/// How far a point is outside the circle or the pill that fills `rect`.
pub fn outside(rect: Rect, point: Point) -> f64 {
    let (center, straight) = (rect.center(), (rect.width - rect.height) / 2.0);
    let across = ((point.0 - center.0).abs() - straight).max(0.0);
    distance((across, point.1), (0.0, center.1)) - rect.height / 2.0
}

/// The first of the items that costs least.
pub fn cheapest<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    let costed = items.map(|item| (cost(&item), item));
    costed.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, item)| item)
}
