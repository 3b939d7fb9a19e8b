//! The words around a graph. Those of the graph itself are placed before those of a search, so
//! that they stay put from step to step.

use super::curves::Curve;
use super::geometry::{COMPASS, between, centered, distance, heading, left_of, moved};
use super::picture::ask;
use super::spots::{Spot, Spots};
use super::view::Names;
use super::{GraphPicture, GraphView};
use crate::scene::shape::text_width;
use crate::scene::{Align, Color, Ink, Palette, Point, Rect, Shape};
use gridstep_core::space::NodeId;
use gridstep_core::text::brief;

/// The height of a line, as a share of its size.
const LEADING: f64 = 1.1;

struct Label {
    text: String,
    size: f64,
    bold: bool,
    color: Color,
}

impl Label {
    fn extent(&self) -> Point {
        let weight = if self.bold { 1.06 } else { 1.0 };
        (weight * text_width(&self.text, self.size) + 2.0, LEADING * self.size)
    }
}

pub struct Labels<'a> {
    view: &'a GraphView,
    palette: &'a Palette,
    spots: Spots,
    pub shapes: Vec<Shape>,
    /// Whether there was room for all.
    pub is_complete: bool,
}

impl<'a> Labels<'a> {
    /// `spots` knows of the lines. The nodes are added here.
    pub fn place(
        picture: &GraphPicture,
        view: &'a GraphView,
        (nodes, curves): (&[NodeId], &[Curve]),
        mut spots: Spots,
        palette: &'a Palette,
    ) -> Self {
        spots.taken.extend(nodes.iter().map(|&node| view.rect(node)));
        let mut labels = Self { view, palette, spots, shapes: Vec::new(), is_complete: true };
        let shows = |node: &NodeId| view.window().contains(view.point(*node));
        let nodes: Vec<NodeId> = nodes.iter().copied().filter(shows).collect();
        let (ink, size) = (palette[Ink::Text], view.sized(0.15, 10.0, 12.0));
        let note = |text: String, color| {
            let text = if view.pitch() < 6.0 * size { text.replace(' ', "") } else { text };
            Label { text, size, bold: false, color }
        };
        let costs = || curves.iter().filter(|_| !picture.hides_costs);
        // The middle of an edge is kept for its cost.
        labels
            .spots
            .reserved
            .extend(costs().map(|curve| Rect::square(curve.at(0.5).0, 1.5 * size)));

        // Each node's labels, which the next one joins if it can.
        let mut stacks: Vec<Option<Rect>> = vec![None; nodes.len()];
        let h = |node| ask(&picture.h, node).map(|h| format!("h = {}", brief(h)));
        let digits = brief(10.0 * view.graph.cost_range().max.round()).len().min(3);
        let numbers = note(format!("f = {0} + {0}", &"000"[..digits]), ink).extent();
        for (&node, stack) in nodes.iter().zip(&mut stacks) {
            let name = (view.names == Names::Beside).then(|| Label {
                text: view.name(node),
                size: size + 0.5,
                bold: true,
                color: ink,
            });
            let lines = name.into_iter().chain(h(node).map(|it| note(it, palette.muted())));
            labels.by_node(node, lines.collect(), stack, Some(numbers));
        }
        labels.spots.reserved.drain(..costs().count());
        for curve in costs() {
            let size = view.sized(0.17, 10.5, 13.0);
            labels.by_edge(
                curve,
                Label { text: brief(curve.link.cost), size, bold: false, color: ink },
            );
        }
        labels.spots.reserved.clear();
        for (&node, stack) in nodes.iter().zip(&mut stacks) {
            let accent = palette[Ink::Accent];
            let turns =
                turns(picture.order, node).map(|it| Label { bold: true, ..note(it, accent) });
            let lines =
                turns.into_iter().chain(ask(&picture.numbers, node).map(|it| note(it, accent)));
            labels.by_node(node, lines.collect(), stack, None);
        }
        labels
    }

    /// Puts lines one under another by a node, if possible with `spare` room for another.
    fn by_node(
        &mut self,
        node: NodeId,
        mut lines: Vec<Label>,
        stack: &mut Option<Rect>,
        spare: Option<Point>,
    ) {
        let rect = self.view.rect(node);
        while !lines.is_empty() {
            let extents = lines.iter().map(Label::extent);
            let extent = extents.fold((0.0, 0.0), |all: Point, it| (all.0.max(it.0), all.1 + it.1));
            let near = self.spots.within(rect.inset(-extent.0.max(90.0) - 40.0));
            let mut spots = around(rect, extent);
            spots.extend(
                stack.iter().flat_map(|&it| joining(it, rect, extent)).map(|it| (it, -2.0)),
            );
            // Where the line to come would go, and how much is in its way.
            let next = |spot: Rect| {
                let options = joining(spot, rect, spare?).map(|it| (it, 0.0));
                near.best(&options).map(|at| options[at].0)
            };
            if spare.is_some() {
                for (spot, cost) in &mut spots {
                    *cost += next(*spot).map_or(4.0, |it| 0.25 * near.clutter(it).min(16.0));
                }
            }
            let Some(spot) = near.best(&spots).map(|at| spots[at].0) else {
                self.is_complete = false;
                lines.pop();
                continue;
            };
            self.spots.reserved.extend(next(spot));
            *stack = Some(spot);
            let (mut y, align) = (spot.y, alignment(spot, rect));
            for line in lines.drain(..) {
                let (width, height) = line.extent();
                self.write(
                    Rect { x: aligned(spot, width, align), y, width, height },
                    line,
                    align,
                    &near,
                );
                y += height;
            }
        }
    }

    /// Beside the edge near its middle, or else on it.
    fn by_edge(&mut self, curve: &Curve, label: Label) {
        let (extent, window) = (label.extent(), self.view.window());
        let (first, last) = (curve.points[0], curve.points[curve.points.len() - 1]);
        let (middle, chord) = (curve.at(0.5).0, between(first, last, 0.5));
        if !window.contains(middle) {
            return;
        }
        // The outside of a bend, or else the upper side.
        let liked =
            if distance(middle, chord) > 1.0 { heading(chord, middle) } else { (0.1, -1.0) };
        let mut spots: Vec<Spot> = Vec::new();
        for share in [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82] {
            let ((at, along), cost) = (curve.at(share), 6.0 * f64::abs(share - 0.5));
            let left = left_of(along);
            let away = (left.0.abs() * extent.0 + left.1.abs() * extent.1) / 2.0 + 3.2;
            for side in [1.0, -1.0] {
                let is_liked = side * super::geometry::dot(left, liked) > 0.0;
                let cost = cost + if is_liked { 0.0 } else { 0.4 };
                spots.push((centered(moved(at, left, side * away), extent), cost));
            }
            // Its own line through it does less harm than another's.
            spots.push((centered(at, extent), cost - 6.0));
        }
        let near =
            self.spots.within(Rect::square(middle, distance(first, last) + 2.0 * extent.0 + 60.0));
        match near.best(&spots) {
            Some(at) => self.write(spots[at].0, label, Align::Center, &near),
            None => self.is_complete = false,
        }
    }

    fn write(&mut self, rect: Rect, label: Label, align: Align, near: &Spots) {
        if near.lines_through(rect) > 0 {
            let fill = Some(self.palette[Ink::Background]);
            self.shapes.push(Shape::Box { rect, radius: 3.0, fill, stroke: None });
        }
        let at = (aligned(rect.inset(1.0), 0.0, align), rect.center().1);
        self.shapes.push(Shape::text(at, label.text, label.size, label.bold, align, label.color));
        self.spots.taken.push(rect);
    }
}

/// "#3", or "#3, 5" for a node that was expanded twice.
fn turns(order: &[NodeId], node: NodeId) -> Option<String> {
    let turns = (1_usize..).zip(order).filter(|(_, it)| **it == node);
    let shown = |(count, (turn, _)): (usize, (usize, _))| {
        if count < 3 { turn.to_string() } else { "…".into() }
    };
    let turns: Vec<String> = turns.take(4).enumerate().map(shown).collect();
    (!turns.is_empty()).then(|| format!("#{}", turns.join(", ")))
}

/// The spots around a node. Under it is best, and then over it.
fn around(node: Rect, (width, height): Point) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (gap, cost) in [(4.0, 0.0), (11.0, 3.0)] {
        let reach = ((node.width + width) / 2.0 + gap, (node.height + height) / 2.0 + gap);
        let mut add = |right: f64, down: f64, worse: f64| {
            let at = moved(node.center(), (right * reach.0, down * reach.1), 1.0);
            spots.push((centered(at, (width, height)), cost + worse));
        };
        for (right, down) in [COMPASS[2], COMPASS[6], COMPASS[0], COMPASS[4]] {
            let worse = 0.5 * (1.0 - down) * (1.0 + right.abs());
            add(right, down, worse);
            for slide in [0.35, -0.35, 0.7, -0.7] {
                add(right + slide * down, down + slide * right, worse + 0.6 + f64::abs(slide));
            }
        }
    }
    spots
}

/// The spots under and over a node's other labels.
fn joining(stack: Rect, node: Rect, (width, height): Point) -> [Rect; 2] {
    let x = aligned(stack, width, alignment(stack, node));
    [stack.bottom() + 0.1, stack.y - height - 0.1].map(|y| Rect { x, y, width, height })
}

/// Lines beside a node are flush with it.
fn alignment(label: Rect, node: Rect) -> Align {
    match () {
        _ if label.x >= node.center().0 => Align::Left,
        _ if label.right() <= node.center().0 => Align::Right,
        _ => Align::Center,
    }
}

/// The left of something `width` wide that is aligned with `rect`.
fn aligned(rect: Rect, width: f64, align: Align) -> f64 {
    match align {
        Align::Left => rect.x,
        Align::Center => rect.center().0 - width / 2.0,
        Align::Right => rect.right() - width,
    }
}
