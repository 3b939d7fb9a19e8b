//! Where a graph's nodes are on the canvas.

use crate::scene::graph::{GraphView, layout};
use crate::scene::{Camera, Surface};
use gridstep_core::graph::{Graph, Position};
use std::cell::RefCell;
use std::sync::Arc;

/// A graph that may be edited needs room for more nodes.
const ROOM_TO_BUILD: f64 = 360.0;

#[derive(Default)]
pub struct Framing {
    /// The automatic layout takes a while, so the last one is kept, with its graph.
    laid_out: RefCell<Option<(Graph, Arc<[Position]>)>>,
    /// The view in which the graph was last edited. It is kept, so that nothing shifts under the
    /// pointer as the graph grows.
    held: Option<(GraphView, Camera)>,
}

impl Framing {
    pub fn view(&self, graph: &Graph, surface: Surface, camera: Camera) -> GraphView {
        (self.held_for(graph, camera).filter(|view| view.surface == surface))
            .unwrap_or_else(|| GraphView::new(graph, &self.positions(graph), surface, camera))
    }

    /// How high a canvas would like to be, within `most`.
    pub fn height_within(&self, graph: &Graph, most: Surface, is_editable: bool) -> f64 {
        let Surface { width, height, font_size } = most;
        if let Some((view, _)) = self.held.as_ref().filter(|(it, _)| it.surface.width == width) {
            return view.surface.height.min(height);
        }
        let fit = GraphView::fitting(graph, &self.positions(graph), width, height, font_size);
        if is_editable {
            fit.height.max(ROOM_TO_BUILD.min(0.85 * width)).min(height)
        } else {
            fit.height
        }
    }

    pub fn hold(&mut self, view: GraphView, camera: Camera) {
        self.held = Some((view, camera));
    }

    /// Fits the graph to the canvas again.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Undo may bring back a node that lies outside the view that is held.
    fn held_for(&self, graph: &Graph, camera: Camera) -> Option<GraphView> {
        let (held, _) = self.held.as_ref().filter(|(_, then)| *then == camera)?;
        let view = held.with(graph, graph.positions.as_ref()?);
        let Surface { width, height, .. } = view.surface;
        let shows = |(x, y)| (0.0..=width).contains(&x) && (0.0..=height).contains(&y);
        (camera.is_zoomed() || graph.nodes().all(|node| shows(view.point(node)))).then_some(view)
    }

    fn positions(&self, graph: &Graph) -> Arc<[Position]> {
        let mut kept = self.laid_out.borrow_mut();
        kept.take_if(|(of, _)| !of.shares_parts_with(graph) || of != graph);
        kept.get_or_insert_with(|| (graph.clone(), layout(graph))).1.clone()
    }
}
