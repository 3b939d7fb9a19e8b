//! The line that each edge follows: straight if it can be, and else bent around what is in its way.

use super::GraphView;
use super::geometry::{
    COMPASS, between, bounds, cheapest, distance, dot, foot, heading, left_of, moved, outside,
    overlap,
};
use crate::scene::{Point, Rect};
use gridstep_core::graph::Link;
use gridstep_core::space::NodeId;

/// More would be a tangle, and take long to label.
const MOST_CURVES: usize = 900;
/// Those that lead out of view are long, and tell less.
const MOST_LEAVING: usize = 200;
const SEGMENTS: u32 = 16;
/// Between an edge and a node that it passes.
const CLEARANCE: f64 = 5.0;

/// The side of its node that each likes, and how far it may reach.
const LOOP: (Point, f64) = (COMPASS[6], 45.0);
const ENTRY: (Point, f64) = (COMPASS[4], 16.0);

pub struct Curve {
    /// Its place in `parts().edges`.
    pub index: usize,
    pub link: Link,
    /// From the rim of one node to the rim of the other.
    pub points: Vec<Point>,
}

impl Curve {
    /// The point a share of the way along, and the heading there.
    pub fn at(&self, share: f64) -> (Point, Point) {
        let along = share * (self.points.len() - 1) as f64;
        let segment = (along as usize).min(self.points.len() - 2);
        let (from, to) = (self.points[segment], self.points[segment + 1]);
        (between(from, to, along - segment as f64), heading(from, to))
    }

    /// The shares of the way along between which it shows, unless it merely passes by.
    pub fn span_in(&self, window: Rect) -> Option<(f64, f64)> {
        let shows = |share: f64| window.contains(self.at(share).0);
        match (shows(0.0), shows(1.0)) {
            (true, true) => Some((0.0, 1.0)),
            (true, false) => Some((0.0, last_share(1.0, &shows))),
            (false, true) => Some((1.0 - last_share(1.0, &|share| shows(1.0 - share)), 1.0)),
            (false, false) => None,
        }
    }
}

/// The edges of `nodes`, and whether those are all of them.
pub fn curves(view: &GraphView, nodes: &[NodeId]) -> (Vec<Curve>, bool) {
    let (edges, mut shows) = (&view.graph.parts().edges, vec![0_u8; view.graph.node_count()]);
    nodes.iter().for_each(|&node| shows[node as usize] = 1);
    // Those with both ends in view come first.
    let (mut whole, mut leaving) = (Vec::new(), Vec::new());
    for (index, link) in edges.iter().enumerate() {
        match shows[link.from as usize] + shows[link.to as usize] {
            2 if whole.len() <= MOST_CURVES => whole.push(index),
            1 if leaving.len() <= MOST_LEAVING => leaving.push(index),
            _ => {}
        }
    }
    let is_complete = leaving.len() <= MOST_LEAVING && whole.len() + leaving.len() <= MOST_CURVES;
    whole.append(&mut leaving);
    whole.truncate(MOST_CURVES);

    let pair = |link: Link| (link.from.min(link.to), link.from.max(link.to));
    let pairs: Vec<_> = whole.iter().map(|&index| pair(edges[index])).collect();
    // In a tangle, bending around nodes would only add to it.
    let avoided = if whole.len() <= MOST_CURVES / 2 { nodes } else { &[] };
    let rects: Vec<Rect> = avoided.iter().map(|&node| view.rect(node)).collect();
    let curve = |(at, &index): (usize, &usize)| {
        let twins =
            |pairs: &[_]| pairs.iter().filter(|&&it| it == pair(edges[index])).count() as f64;
        let (link, before, after) = (edges[index], twins(&pairs[..at]), twins(&pairs[at + 1..]));
        let mut points = match link.is_loop() {
            true => looped(view, link.from, before),
            false => bent(view, pairs[at], (before, after), &rects),
        };
        if link.from > link.to {
            points.reverse();
        }
        Curve { index, link, points }
    };
    (whole.iter().enumerate().map(curve).collect(), is_complete)
}

/// One of the edges between two nodes, which has so many others before and after it.
fn bent(
    view: &GraphView,
    (from, to): (NodeId, NodeId),
    (before, after): Point,
    nodes: &[Rect],
) -> Vec<Point> {
    let ends = [view.rect(from), view.rect(to)];
    let [start, end] = ends.map(Rect::center);
    let (length, left) = (distance(start, end), left_of(heading(start, end)));
    let line = |bulge: f64| {
        let pull = |share| moved(between(start, end, share), left, bulge / 0.75);
        trimmed([start, pull(0.3), pull(0.7), end], ends, if bulge == 0.0 { 1 } else { SEGMENTS })
    };
    let gap = (0.22 * length).clamp(16.0, 30.0) / ((before + after) / 4.0).max(1.0);
    let (spread, step) =
        (gap * (before + after) / 2.0, (view.radius() + CLEARANCE).max(0.12 * length));
    let reach = bounds(&[start, end]).inset(-spread - 3.0 * step);
    let others: Vec<Rect> =
        nodes.iter().copied().filter(|it| overlap(*it, reach) && !ends.contains(it)).collect();
    let grazed = |bulge: f64| {
        let line = line(bulge);
        let is_grazed = |rect: &&Rect| {
            line.windows(2).any(|it| outside(**rect, foot(rect.center(), it[0], it[1])) < CLEARANCE)
        };
        others.iter().filter(is_grazed).count()
    };
    // All the edges between the two give way together, and so keep apart.
    let trouble = |shift: &f64| (grazed(shift - spread) + grazed(shift + spread)) as f64;
    // Along a row of nodes, they take turns above and below.
    let side = if from.is_multiple_of(2) { 1.0 } else { -1.0 };
    let shifts = [0.0, 0.7, -0.7, 1.4, -1.4, 2.0, -2.0, 2.8, -2.8].map(|it| side * it * step);
    let is_free = trouble(&0.0) == 0.0 || others.len() > 24;
    let shift = if is_free { None } else { cheapest(shifts.into_iter(), trouble) };
    line(shift.unwrap_or(0.0) + gap * (after - before) / 2.0)
}

/// A loop, around so many others.
fn looped(view: &GraphView, node: NodeId, inner: f64) -> Vec<Point> {
    let (rect, out) = (view.rect(node), free_side(view, node, LOOP, None));
    let rim = view.radius() + out.0.abs() * (rect.width - rect.height) / 2.0;
    let reach = (rim + 0.6 * view.radius() + 12.0 + 20.0 * inner) / 0.75;
    let pull = |side: f64| moved(moved(rect.center(), out, reach), left_of(out), side * reach);
    trimmed([rect.center(), pull(0.75), pull(-0.75), rect.center()], [rect; 2], SEGMENTS)
}

/// The arrow that leads into the start from nowhere.
pub fn entry(view: &GraphView, start: NodeId) -> Vec<Point> {
    let has_loop = view.graph.hops(start).iter().take(64).any(|hop| hop.node == start);
    let taken = has_loop.then(|| free_side(view, start, LOOP, None));
    let (rect, out) = (view.rect(start), free_side(view, start, ENTRY, taken));
    let tip = rim(rect, moved(rect.center(), out, 1.0));
    vec![moved(tip, out, view.sized(0.2, 15.0, 22.0)), tip]
}

/// Where a line from a node's center toward a point leaves it.
pub fn rim(node: Rect, toward: Point) -> Point {
    let at =
        |share: f64| moved(node.center(), heading(node.center(), toward), 2.0 * node.width * share);
    at(leaving(node, at))
}

/// The side of a node that is clear of its edges, and as near to `liked` as may be.
fn free_side(
    view: &GraphView,
    node: NodeId,
    (liked, reach): (Point, f64),
    taken: Option<Point>,
) -> Point {
    let rect = view.rect(node);
    let cost = |&side: &Point| {
        let tip = moved(rim(rect, moved(rect.center(), side, 1.0)), side, reach);
        let nearest = crowding(view, node, side).max(taken.map_or(0.0, |it| dot(it, side)));
        nearest.max(0.55) - 0.1 * dot(side, liked)
            + if view.window().contains(tip) { 0.0 } else { 0.3 }
    };
    cheapest(COMPASS.into_iter(), cost).unwrap_or(liked)
}

/// The cosine of the angle between a side of a node and the nearest of its edges.
pub fn crowding(view: &GraphView, node: NodeId, side: Point) -> f64 {
    let graph = &view.graph;
    let hops = graph.hops(node).iter().take(32).chain(graph.hops_into(node).iter().take(32));
    let others = hops.filter(|hop| hop.node != node).map(|hop| view.point(hop.node));
    others.map(|other| dot(heading(view.point(node), other), side)).fold(-1.0, f64::max)
}

/// The part of a Bézier curve that lies between the rims of its two nodes.
fn trimmed([a, b, c, d]: [Point; 4], [from, to]: [Rect; 2], segments: u32) -> Vec<Point> {
    let at = |share: f64| {
        let (ab, bc, cd) = (between(a, b, share), between(b, c, share), between(c, d, share));
        between(between(ab, bc, share), between(bc, cd, share), share)
    };
    let (first, last) = (leaving(from, at), 1.0 - leaving(to, |share| at(1.0 - share)));
    (0..=segments)
        .map(|it| at(first + (last - first) * f64::from(it) / f64::from(segments)))
        .collect()
}

/// How far along a line from a node's center its rim is, as a share of at most a half.
fn leaving(node: Rect, at: impl Fn(f64) -> Point) -> f64 {
    last_share(0.5, &|share| outside(node, at(share)) < 0.5)
}

/// The share up to which something holds, by halving.
fn last_share(most: f64, holds: &dyn Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, most);
    for _ in 0..18 {
        let middle = (low + high) / 2.0;
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}
