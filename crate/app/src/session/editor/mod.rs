//! The user's hands on the map: the tool, the pointer, the cell cursor and the player.

mod framing;
mod gesture;
mod graph;
mod tool;
mod walk;

pub use tool::Tool;

use super::document::{Change, Document};
use crate::scene::{BoardView, Camera, Point, Surface, Transform};
use crate::workspace::{Mode, Workspace};
use framing::Framing;
use gesture::Gesture;
use graph::Hand;
use gridstep_core::board::{Board, Place};
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::search::Problem;
use tool::{Action, Toolbox};
use walk::Walk;

/// Where a method takes a `problem`, that is the first run's, by whose rules the player walks.
pub struct Editor {
    /// The size of each run's canvas.
    surface: Surface,
    framing: Framing,
    toolbox: Toolbox,
    gesture: Option<Gesture>,
    /// The cell cursor.
    selected: Option<Place>,
    hovered: Option<Place>,
    hand: Hand,
    walk: Walk,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            surface: Surface { width: 600.0, height: 400.0, font_size: 12.0 },
            framing: Framing::default(),
            toolbox: Toolbox::default(),
            gesture: None,
            selected: None,
            hovered: None,
            hand: Hand::default(),
            walk: Walk::default(),
        }
    }
}

impl Editor {
    /// `is_new` says that the first run has been replaced.
    pub fn follow(&mut self, workspace: &Workspace, problem: Option<&Problem>, is_new: bool) {
        let on_map = |place: &Place| workspace.board.index(*place).is_some();
        (self.selected, self.hovered) = (self.selected.filter(on_map), self.hovered.filter(on_map));
        self.hand.follow(workspace.board.graph().filter(|_| workspace.view.mode != Mode::Practice));
        // In practice, a click on the map is an answer.
        let is_unsuited = workspace.view.mode == Mode::Practice
            || !Tool::suiting(&workspace.board).contains(&self.toolbox.tool());
        if is_unsuited && self.toolbox.tool() != Tool::Inspect {
            self.pick_tool(Tool::Inspect, problem);
        } else if is_new {
            self.restart_walk(problem);
        }
    }

    /// Lets go of a map that another replaces.
    pub fn leave_map(&mut self) {
        (self.gesture, self.selected, self.hand) = Default::default();
        self.framing.let_go();
    }

    pub fn toolbox(&self) -> &Toolbox {
        &self.toolbox
    }

    pub fn toolbox_mut(&mut self) -> &mut Toolbox {
        &mut self.toolbox
    }

    pub fn pick_tool(&mut self, tool: Tool, problem: Option<&Problem>) {
        self.toolbox.pick(tool);
        self.hand.anchor = None;
        if tool == Tool::Inspect {
            self.framing.let_go();
        }
        self.drop_gesture();
        self.restart_walk(problem);
    }
}

/// The pointer.
impl Editor {
    pub fn press(&mut self, point: Point, document: &mut Document) -> Result<Option<Change>> {
        let view = self.view(document.workspace());
        let gesture = self.gesture.insert(Gesture::begin(point, &view, &self.toolbox, document));
        let cell = view
            .place_at(point)
            .and_then(Place::cell)
            .filter(|_| Some(gesture.action()) == self.toolbox.action());
        cell.map(|cell| gesture.stroke(cell, cell, document)).transpose()
    }

    pub fn move_pointer(
        &mut self,
        point: Point,
        document: &mut Document,
    ) -> Result<Option<Change>> {
        let view = self.view(document.workspace());
        self.hovered = view.place_at(point);
        if let BoardView::Graph(view) = &view {
            self.track(point, view);
        }
        let Some(gesture) = &mut self.gesture else { return Ok(None) };
        let Some(last) = gesture.move_to(point) else { return Ok(None) };
        let gesture = *gesture;
        let view = match view {
            _ if gesture.action() == Action::Pan => {
                self.pan((point.0 - last.0, point.1 - last.1), document);
                return Ok(None);
            }
            BoardView::Graph(view) => return self.drag_node(gesture, &view, document),
            BoardView::Grid(view) => view,
        };
        let (from, to) = (view.nearest_cell(last), view.nearest_cell(point));
        match gesture.action() {
            Action::Pan | Action::ToggleGoal | Action::Move(..) | Action::Connect(_) => Ok(None),
            // Carrying an endpoint across a wall must not knock it down.
            Action::Carry(_) if !document.workspace().board.is_open(to.into()) => Ok(None),
            Action::Carry(_) => gesture.stroke(to, to, document).map(Some),
            Action::Paint(_) if from == to => Ok(None),
            Action::Paint(_) => gesture.stroke(from, to, document).map(Some),
        }
    }

    /// Gives the cell that was clicked, unless a tool has used the click.
    pub fn release(&mut self, document: &mut Document, problem: Option<&Problem>) -> Option<Place> {
        let click = self.gesture.take()?.click().filter(|_| self.toolbox.action().is_none())?;
        let place = self.view(document.workspace()).place_at(click)?;
        match self.walk.player().and_then(|player| player.direction_to(place.cell()?)) {
            Some(direction) => self.move_player(direction, document, problem),
            None => self.selected = Some(place),
        }
        Some(place)
    }

    pub fn drop_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn has_painted(&self, document: &Document) -> bool {
        self.gesture.is_some_and(|gesture| gesture.has_painted(document))
    }

    /// A map that is all in view has nowhere to pan to.
    pub fn takes_drag(&self, workspace: &Workspace) -> bool {
        self.gesture
            .is_some_and(|it| it.action() != Action::Pan || workspace.view.camera.is_zoomed())
    }

    pub fn is_panning(&self, workspace: &Workspace) -> bool {
        workspace.view.camera.is_zoomed()
            && self.gesture.is_some_and(|it| it.action() == Action::Pan && it.click().is_none())
    }

    pub fn hovered(&self) -> Option<Place> {
        self.hovered
    }

    pub fn hover(&mut self, place: Option<Place>) {
        self.hovered = place;
        self.lose_pointer();
    }
}

/// The cell cursor and the player.
impl Editor {
    pub fn selected(&self) -> Option<Place> {
        self.selected
    }

    pub fn select(&mut self, place: Option<Place>, document: &mut Document) {
        self.selected = place.filter(|&place| document.workspace().board.index(place).is_some());
        (self.hand.edge, self.hand.anchor) = (None, self.hand.anchor.filter(|_| place.is_some()));
        self.lose_pointer();
        if let Some(place) = self.selected {
            self.reveal(place, document);
        }
    }

    pub fn nudge(
        &mut self,
        direction: Direction,
        cells: i32,
        document: &mut Document,
        problem: Option<&Problem>,
    ) {
        if self.walk.player().is_some() {
            return self.move_player(direction, document, problem);
        }
        let (workspace, (down, right)) = (document.workspace(), direction.delta());
        let next = match (self.selected, self.view(workspace), workspace.board.map()) {
            (Some(Place::Node(node)), BoardView::Graph(view), _) => {
                Place::Node(view.node_toward(node, (right.into(), down.into())).unwrap_or(node))
            }
            (.., Some(map)) => {
                let moved = |at: Cell| Cell::new(at.row + down * cells, at.col + right * cells);
                let cursor = self.selected.and_then(Place::cell);
                let Cell { row, col } = cursor.map_or(map.start.unwrap_or_default(), moved);
                let (last_row, last_col) = (map.rows() as i32 - 1, map.cols() as i32 - 1);
                Cell::new(row.clamp(0, last_row), col.clamp(0, last_col)).into()
            }
            _ => workspace.board.start().unwrap_or(Place::Node(0)),
        };
        self.select(Some(next), document);
    }

    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    pub fn resume_walk(&mut self, walk: Walk) {
        self.walk = walk;
    }

    fn restart_walk(&mut self, problem: Option<&Problem>) {
        let problem = problem.filter(|_| self.toolbox.tool() == Tool::Player);
        self.walk = problem.map(Walk::from_start).unwrap_or_default();
    }

    fn move_player(&mut self, way: Direction, document: &mut Document, problem: Option<&Problem>) {
        if let Some(cell) = problem.and_then(|problem| self.walk.go(way, problem)) {
            self.reveal(cell.into(), document);
        }
    }
}

/// The camera.
impl Editor {
    pub fn set_surface(&mut self, surface: Surface) {
        self.surface = surface;
    }

    pub fn view(&self, workspace: &Workspace) -> BoardView {
        let (surface, camera) = (self.surface, workspace.view.camera);
        match &workspace.board {
            Board::Grid(map) => BoardView::Grid(Transform::new(map, surface, camera)),
            Board::Graph(graph) => BoardView::Graph(self.framing.view(graph, surface, camera)),
        }
    }

    /// How high a canvas would like to be, within `most`.
    pub fn height_for(&self, workspace: &Workspace, most: Surface) -> f64 {
        match &workspace.board {
            Board::Grid(map) => {
                Surface::fitting(map, most.width, most.height, most.font_size).height
            }
            Board::Graph(graph) => {
                self.framing.height_within(graph, most, self.toolbox.can_carry())
            }
        }
    }

    pub fn zoom(&self, factor: f64, about: Option<Point>, document: &mut Document) {
        let view = self.view(document.workspace());
        let (window, cursor) = (view.window(), self.selected.map(|place| view.center(place)));
        let cursor = cursor.filter(|&at| window.contains(at));
        look(view.zoomed(factor, about.or(cursor).unwrap_or(window.center())), document);
    }

    pub fn pan(&self, by: Point, document: &mut Document) {
        look(self.view(document.workspace()).panned(by), document);
    }

    fn reveal(&self, place: Place, document: &mut Document) {
        look(self.view(document.workspace()).showing(place), document);
    }
}

fn look(camera: Camera, document: &mut Document) {
    document.view_mut().camera = if camera.is_zoomed() { camera } else { Camera::default() };
}
