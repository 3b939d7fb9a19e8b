//! One press of the pointer, until it is let go: a click, a stroke or a drag.

use super::tool::{Action, Tool, Toolbox};
use crate::scene::graph::GraphView;
use crate::scene::{BoardView, Point, Transform};
use crate::session::document::{Change, Document};
use crate::workspace::line_between;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Map};
use gridstep_core::search::Side;

/// A pointer that has moved less than this has clicked.
const CLICK_SLOP: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct Gesture {
    action: Action,
    /// The one that it carries, if any.
    goal: usize,
    pressed: Point,
    last: Point,
    is_drag: bool,
    /// The document's when it began. All that it paints since is undone at once.
    revision: u32,
}

impl Gesture {
    pub fn begin(point: Point, view: &BoardView, toolbox: &Toolbox, document: &Document) -> Self {
        let action = match (view, document.workspace().board.map()) {
            (BoardView::Grid(view), Some(map)) => action_on_grid(point, view, map, toolbox),
            (BoardView::Graph(view), _) => action_on_graph(point, view, toolbox),
            _ => Action::Pan,
        };
        let cell = view.grid().map(|view| view.nearest_cell(point));
        let goal = cell.map_or(0, |cell| document.workspace().goal_nearest(cell));
        let revision = document.revision();
        Self { action, goal, pressed: point, last: point, is_drag: false, revision }
    }

    pub fn action(&self) -> Action {
        self.action
    }

    /// Where it was pressed, if it has stayed there.
    pub fn click(&self) -> Option<Point> {
        (!self.is_drag).then_some(self.pressed)
    }

    pub fn last(&self) -> Point {
        self.last
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn has_painted(&self, document: &Document) -> bool {
        document.revision() != self.revision
    }

    /// Gives the point that it comes from, unless this is only the tremble of a click.
    pub fn move_to(&mut self, point: Point) -> Option<Point> {
        let (right, down) = (point.0 - self.pressed.0, point.1 - self.pressed.1);
        self.is_drag |= right.abs().max(down.abs()) > CLICK_SLOP;
        let counts = self.is_drag || matches!(self.action, Action::Paint(_));
        counts.then(|| std::mem::replace(&mut self.last, point))
    }

    /// Does its action on each cell of a line.
    pub fn stroke(&self, from: Cell, to: Cell, document: &mut Document) -> Result<Change> {
        document.edit_since(self.revision, &|workspace| match self.action {
            Action::Carry(Side::Goal) => workspace.put_goal(self.goal, to),
            action => line_between(from, to).try_for_each(|cell| action.perform(workspace, cell)),
        })
    }
}

fn action_on_grid(point: Point, view: &Transform, map: &Map, toolbox: &Toolbox) -> Action {
    let end = endpoint_at(point, view, map).filter(|_| toolbox.can_carry());
    match (view.cell_at(point), end, toolbox.action()) {
        (Some(_), Some(end), None | Some(Action::Paint(None))) => Action::Carry(end),
        (Some(_), _, Some(action)) => action,
        _ => Action::Pan,
    }
}

/// The endpoint that a press would pick up. On a zoomed-out map, its pin is the handle.
fn endpoint_at(point: Point, view: &Transform, map: &Map) -> Option<Side> {
    let is_hit = |cell| view.rect(cell).inset((view.cell - 16.0).min(0.0) / 2.0).contains(point);
    let goals = map.goals().map(|goal| (Side::Goal, goal));
    let mut ends = goals.chain(map.start.map(|start| (Side::Start, start)));
    ends.find(|&(_, cell)| is_hit(cell)).map(|(end, _)| end)
}

/// What a drag from a point would do.
fn action_on_graph(point: Point, view: &GraphView, toolbox: &Toolbox) -> Action {
    match view.node_at(point).filter(|_| toolbox.can_carry()) {
        Some(node) if toolbox.tool() == Tool::Edge => Action::Connect(node),
        Some(node) => {
            let (x, y) = view.point(node);
            Action::Move(node, (x - point.0, y - point.1))
        }
        None => Action::Pan,
    }
}
