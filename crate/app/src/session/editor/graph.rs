//! The user's hands on a graph. A click, and Enter on the cursor, are the same use of the tool.

use super::Editor;
use super::gesture::Gesture;
use super::tool::{Action, Tool};
use crate::scene::graph::{GraphPicture, GraphView};
use crate::scene::{BoardView, Mark, Point};
use crate::session::document::{Change, Document};
use crate::workspace::{GraphEdit, Workspace};
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use gridstep_core::graph::Graph;
use gridstep_core::map::{CLOCKWISE, Direction};
use gridstep_core::space::NodeId;

/// In pixels: how far a key moves a node, and how far from the cursor it adds one.
const KEY_MOVE: f64 = 20.0;
const NEW_NODE: f64 = 100.0;

/// What is in hand on a graph, beside the cursor. An edge goes by its place in the graph's list.
#[derive(Default)]
pub struct Hand {
    pub edge: Option<usize>,
    pub hovered_edge: Option<usize>,
    /// The node that a new edge is to come from.
    pub anchor: Option<NodeId>,
    pointer: Option<Point>,
}

/// What a tool is used on.
#[derive(Clone, Copy)]
enum Target {
    Node(NodeId),
    Edge(usize),
    Blank(Point),
}

impl Hand {
    /// Lets go of what the graph no longer has.
    pub fn follow(&mut self, graph: Option<&Graph>) {
        let is_edge = |&edge: &usize| graph.is_some_and(|it| edge < it.parts().edges.len());
        (self.edge, self.hovered_edge) =
            (self.edge.filter(is_edge), self.hovered_edge.filter(is_edge));
        self.anchor.take_if(|node| graph.is_none_or(|it| !it.nodes().contains(node)));
    }
}

impl Editor {
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    pub fn select_edge(&mut self, edge: Option<usize>, workspace: &Workspace) {
        self.hand.edge = edge;
        self.hand.follow(workspace.board.graph());
    }

    /// Makes an edit, and puts what it has made in hand.
    pub fn edit_graph(&mut self, edit: &GraphEdit, document: &mut Document) -> Result<Change> {
        let change = self.edit_graph_since(document.revision(), edit, document)?;
        let Some(graph) = document.workspace().board.graph() else { return Ok(change) };
        match *edit {
            GraphEdit::AddNode(_) => self.take(graph.nodes().last(), None),
            GraphEdit::Connect(_, to) => {
                self.take(Some(to), graph.parts().edges.len().checked_sub(1))
            }
            GraphEdit::DeleteEdge(_) => self.hand = Hand::default(),
            GraphEdit::DeleteNode(_) => {
                (self.hand, self.selected, self.hovered) = Default::default()
            }
            GraphEdit::Tidy => self.framing.let_go(),
            _ => {}
        }
        Ok(change)
    }

    fn edit_graph_since(
        &mut self,
        revision: u32,
        edit: &GraphEdit,
        document: &mut Document,
    ) -> Result<Change> {
        let BoardView::Graph(view) = self.view(document.workspace()) else {
            return document.edit(&|workspace| workspace.edit_graph(edit, &[].into()));
        };
        let change = document.edit_since(revision, &|it| it.edit_graph(edit, view.positions()))?;
        if edit.bears_on_layout() {
            self.framing.hold(view, document.workspace().view.camera);
        }
        Ok(change)
    }

    /// The pointer has come to a point, be it pressed or not.
    pub(super) fn track(&mut self, point: Point, view: &GraphView) {
        let is_free = self.hovered.is_none() && self.gesture.is_none();
        let takes_edges = self.toolbox.can_carry() && self.toolbox.tool().takes_edges();
        self.hand.hovered_edge = (is_free && takes_edges).then(|| view.edge_at(point)).flatten();
        self.hand.pointer = Some(point);
    }

    pub(super) fn drag_node(
        &mut self,
        gesture: Gesture,
        view: &GraphView,
        document: &mut Document,
    ) -> Result<Option<Change>> {
        let Action::Move(node, grip) = gesture.action() else { return Ok(None) };
        let (x, y) = gesture.last();
        let edit = GraphEdit::Move(node, view.position_at((x + grip.0, y + grip.1)));
        self.edit_graph_since(gesture.revision(), &edit, document).map(Some)
    }

    /// Whether a click or Enter is for [`Self::release_on_graph`] or [`Self::use_tool_on_graph`].
    pub fn is_editing_graph(&self, workspace: &Workspace) -> bool {
        self.toolbox.can_carry() && workspace.board.graph().is_some()
    }

    pub fn release_on_graph(&mut self, document: &mut Document) -> Result<Change> {
        let (Some(gesture), BoardView::Graph(view)) =
            (self.gesture.take(), self.view(document.workspace()))
        else {
            return Ok(Change::Detail);
        };
        let point = gesture.click().unwrap_or(gesture.last());
        let edge = || view.edge_at(point).filter(|_| self.toolbox.tool().takes_edges());
        let target = (view.node_at(point).map(Target::Node))
            .or_else(|| edge().map(Target::Edge))
            .unwrap_or(Target::Blank(point));
        match (gesture.click(), gesture.action(), target) {
            (Some(_), ..) => self.use_on(target, &view, document),
            (None, Action::Connect(from), Target::Node(to)) if from != to => {
                self.edit_graph(&GraphEdit::Connect(from, to), document)
            }
            _ => Ok(Change::Detail),
        }
    }

    pub fn use_tool_on_graph(&mut self, document: &mut Document) -> Result<Change> {
        let BoardView::Graph(view) = self.view(document.workspace()) else {
            return Ok(Change::Detail);
        };
        let (cursor, tool) = (self.selected.and_then(Place::node), self.toolbox.tool());
        self.hand.pointer = None;
        let target = match (self.hand.edge, cursor) {
            _ if tool == Tool::Node => Target::Blank(free_point(&view, cursor.unwrap_or(0))),
            (Some(edge), _) if tool == Tool::Erase => Target::Edge(edge),
            (_, Some(node)) => Target::Node(node),
            _ => return Ok(Change::Detail),
        };
        self.use_on(target, &view, document)
    }

    /// Moves the node under the cursor a little.
    pub fn shift_node(&mut self, way: Direction, document: &mut Document) -> Result<Change> {
        let (Some(Place::Node(node)), BoardView::Graph(view), true) =
            (self.selected, self.view(document.workspace()), self.toolbox.can_carry())
        else {
            return Ok(Change::Detail);
        };
        let to = view.position_at(toward(view.point(node), way, KEY_MOVE));
        self.edit_graph(&GraphEdit::Move(node, to), document)
    }

    fn use_on(
        &mut self,
        target: Target,
        view: &GraphView,
        document: &mut Document,
    ) -> Result<Change> {
        let anchor = self.hand.anchor;
        match target {
            Target::Node(node) => self.take(Some(node), None),
            Target::Edge(edge) => self.take(None, Some(edge)),
            Target::Blank(_) => self.take(None, None),
        }
        let edit = match (self.toolbox.tool(), target, anchor) {
            (Tool::Node, Target::Blank(point), _) => GraphEdit::AddNode(view.position_at(point)),
            (Tool::Edge, Target::Node(to), Some(from)) if from != to => {
                GraphEdit::Connect(from, to)
            }
            (Tool::Erase, Target::Node(node), _) => GraphEdit::DeleteNode(node),
            (Tool::Erase, Target::Edge(edge), _) => GraphEdit::DeleteEdge(edge),
            (Tool::Start, Target::Node(node), _) => GraphEdit::SetStart(node),
            (Tool::Goal, Target::Node(node), _) => GraphEdit::ToggleGoal(node),
            (Tool::Edge, Target::Node(from), None) => {
                self.hand.anchor = Some(from);
                return Ok(Change::Detail);
            }
            _ => return Ok(Change::Detail),
        };
        self.edit_graph(&edit, document)
    }

    fn take(&mut self, node: Option<NodeId>, edge: Option<usize>) {
        (self.selected, self.hand.edge, self.hand.anchor) = (node.map(Place::Node), edge, None);
    }

    /// Adds the edges in hand to a picture, and the one in the making.
    pub fn draw_hand(&self, picture: &mut GraphPicture) {
        let Hand { edge, hovered_edge, anchor, pointer } = self.hand;
        let marks = [(Mark::Hovered, hovered_edge), (Mark::Selected, edge)];
        picture.edge_marks.extend(marks.into_iter().filter_map(|(mark, it)| Some((mark, it?))));
        picture.marks.extend(anchor.map(|node| (Mark::Neighbor, node)));
        let from = match self.gesture.filter(|it| it.click().is_none()).map(|it| it.action()) {
            Some(Action::Connect(from)) => Some(from),
            _ => anchor,
        };
        picture.rubber_band =
            from.filter(|&from| self.hovered != Some(Place::Node(from))).zip(pointer);
    }

    pub(super) fn lose_pointer(&mut self) {
        (self.hand.pointer, self.hand.hovered_edge) = (None, None);
    }
}

fn toward((x, y): Point, way: Direction, distance: f64) -> Point {
    let (down, right) = way.delta();
    (x + f64::from(right) * distance, y + f64::from(down) * distance)
}

/// The nearest point to a node that has room for another, or else the one with most room.
fn free_point(view: &GraphView, near: NodeId) -> Point {
    let nodes = 0..view.positions().len() as NodeId;
    let room = |&(x, y): &Point| {
        let (width, height) = (view.surface.width, view.surface.height);
        let gap = |(a, b): Point| (a - x).abs().max((b - y).abs());
        let margin = x.min(y).min(width - x).min(height - y);
        let least = nodes.clone().map(|node| gap(view.point(node))).fold(2.0 * margin, f64::min);
        least.min(0.8 * NEW_NODE) as i32
    };
    let around = |ring: u8| {
        CLOCKWISE.map(|way| toward(view.point(near), way.turned(1), f64::from(ring) * NEW_NODE))
    };
    (1..=5).flat_map(around).min_by_key(|point| -room(point)).unwrap_or_default()
}
