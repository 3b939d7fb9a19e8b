//! Where a graph's nodes are on the canvas.

use crate::scene::graph::{GraphView, layout};
use crate::scene::{Camera, Surface};
use gridstep_core::graph::{Graph, Position};
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Default)]
pub struct Framing {
    /// The automatic layout takes a while, so the last one is kept, with its graph.
    laid_out: RefCell<Option<(Graph, Arc<[Position]>)>>,
}

impl Framing {
    pub fn view(&self, graph: &Graph, surface: Surface, camera: Camera) -> GraphView {
        GraphView::new(graph, &self.positions(graph), surface, camera)
    }

    /// How high a canvas would like to be, within `most`.
    pub fn height_within(&self, graph: &Graph, most: Surface) -> f64 {
        let Surface { width, height, font_size } = most;
        GraphView::fitting(graph, &self.positions(graph), width, height, font_size).height
    }

    fn positions(&self, graph: &Graph) -> Arc<[Position]> {
        let mut kept = self.laid_out.borrow_mut();
        kept.take_if(|(of, _)| !of.shares_parts_with(graph) || of != graph);
        kept.get_or_insert_with(|| (graph.clone(), layout(graph))).1.clone()
    }
}
