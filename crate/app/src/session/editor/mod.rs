//! The user's hands on the map: the tool, the pointer, the cell cursor and the player.

mod gesture;
mod tool;
mod walk;

pub use tool::Tool;

use super::document::{Change, Document};
use crate::scene::{Camera, Point, Surface, Transform};
use crate::workspace::{Mode, Workspace};
use gesture::Gesture;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::search::Problem;
use tool::{Action, Toolbox};
use walk::Walk;

/// Where a method takes a `problem`, that is the first run's, by whose rules the player walks.
pub struct Editor {
    /// The size of each run's canvas.
    surface: Surface,
    toolbox: Toolbox,
    gesture: Option<Gesture>,
    /// The cell cursor.
    selected: Option<Cell>,
    hovered: Option<Cell>,
    walk: Walk,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            surface: Surface { width: 600.0, height: 400.0, font_size: 12.0 },
            toolbox: Toolbox::default(),
            gesture: None,
            selected: None,
            hovered: None,
            walk: Walk::default(),
        }
    }
}

impl Editor {
    /// `is_new` says that the first run has been replaced.
    pub fn follow(&mut self, workspace: &Workspace, problem: Option<&Problem>, is_new: bool) {
        let on_map = |cell: &Cell| workspace.map.id(*cell).is_some();
        (self.selected, self.hovered) = (self.selected.filter(on_map), self.hovered.filter(on_map));
        // In practice, a click on the map is an answer.
        if workspace.view.mode == Mode::Practice && self.toolbox.tool() != Tool::Inspect {
            self.pick_tool(Tool::Inspect, problem);
        } else if is_new {
            self.restart_walk(problem);
        }
    }

    /// Lets go of a map that another replaces.
    pub fn leave_map(&mut self) {
        (self.gesture, self.selected) = (None, None);
    }

    pub fn toolbox(&self) -> &Toolbox {
        &self.toolbox
    }

    pub fn toolbox_mut(&mut self) -> &mut Toolbox {
        &mut self.toolbox
    }

    pub fn pick_tool(&mut self, tool: Tool, problem: Option<&Problem>) {
        self.toolbox.pick(tool);
        self.drop_gesture();
        self.restart_walk(problem);
    }
}

/// The pointer.
impl Editor {
    pub fn press(&mut self, point: Point, document: &mut Document) -> Result<Option<Change>> {
        let view = self.transform(document.workspace());
        let gesture = self.gesture.insert(Gesture::begin(point, &view, &self.toolbox, document));
        let cell = view.cell_at(point).filter(|_| Some(gesture.action()) == self.toolbox.action());
        cell.map(|cell| gesture.stroke(cell, cell, document)).transpose()
    }

    pub fn move_pointer(
        &mut self,
        point: Point,
        document: &mut Document,
    ) -> Result<Option<Change>> {
        let view = self.transform(document.workspace());
        self.hovered = view.cell_at(point);
        let Some(gesture) = &mut self.gesture else { return Ok(None) };
        let Some(last) = gesture.move_to(point) else { return Ok(None) };
        let (from, to) = (view.nearest_cell(last), view.nearest_cell(point));
        match gesture.action() {
            Action::Pan => {
                self.pan((point.0 - last.0, point.1 - last.1), document);
                Ok(None)
            }
            // Carrying an endpoint across a wall must not knock it down.
            Action::Carry(_) if !document.workspace().map.is_floor(to) => Ok(None),
            Action::Carry(_) => gesture.stroke(to, to, document).map(Some),
            Action::Paint(_) if from == to => Ok(None),
            Action::Paint(_) => gesture.stroke(from, to, document).map(Some),
        }
    }

    /// Gives the cell that was clicked, unless a tool has used the click.
    pub fn release(&mut self, document: &mut Document, problem: Option<&Problem>) -> Option<Cell> {
        let click = self.gesture.take()?.click().filter(|_| self.toolbox.action().is_none())?;
        let cell = self.transform(document.workspace()).cell_at(click)?;
        match self.walk.player().and_then(|player| player.direction_to(cell)) {
            Some(direction) => self.move_player(direction, document, problem),
            None => self.selected = Some(cell),
        }
        Some(cell)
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

    pub fn hovered(&self) -> Option<Cell> {
        self.hovered
    }

    pub fn hover(&mut self, cell: Option<Cell>) {
        self.hovered = cell;
    }
}

/// The cell cursor and the player.
impl Editor {
    pub fn selected(&self) -> Option<Cell> {
        self.selected
    }

    pub fn select(&mut self, cell: Option<Cell>, document: &mut Document) {
        self.selected = cell.filter(|&cell| document.workspace().map.id(cell).is_some());
        if let Some(cell) = self.selected {
            self.reveal(cell, document);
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
        let (map, (down, right)) = (&document.workspace().map, direction.delta());
        let moved = |at: Cell| Cell::new(at.row + down * cells, at.col + right * cells);
        let Cell { row, col } = self.selected.map_or(map.start.unwrap_or_default(), moved);
        let (last_row, last_col) = (map.rows() as i32 - 1, map.cols() as i32 - 1);
        self.select(Some(Cell::new(row.clamp(0, last_row), col.clamp(0, last_col))), document);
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
            self.reveal(cell, document);
        }
    }
}

/// The camera.
impl Editor {
    pub fn set_surface(&mut self, surface: Surface) {
        self.surface = surface;
    }

    pub fn transform(&self, workspace: &Workspace) -> Transform {
        Transform::new(&workspace.map, self.surface, workspace.view.camera)
    }

    pub fn zoom(&self, factor: f64, about: Option<Point>, document: &mut Document) {
        let view = self.transform(document.workspace());
        let cursor =
            self.selected.map(|cell| view.center(cell)).filter(|&at| view.window.contains(at));
        look(view.zoomed(factor, about.or(cursor).unwrap_or(view.window.center())), document);
    }

    pub fn pan(&self, by: Point, document: &mut Document) {
        look(self.transform(document.workspace()).panned(by), document);
    }

    fn reveal(&self, cell: Cell, document: &mut Document) {
        look(self.transform(document.workspace()).showing(cell), document);
    }
}

fn look(camera: Camera, document: &mut Document) {
    document.view_mut().camera = if camera.is_zoomed() { camera } else { Camera::default() };
}
