//! The pointer and the cell cursor: what a press, a drag or a key does on the map.

use super::Session;
use crate::scene::{Camera, Point, Transform};
use crate::workspace::{Workspace, line_between};
use gridstep_core::choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Direction, Tiles};
use gridstep_core::search::Side;

choice! {
    Tool {
        Inspect = "inspect", "Inspect";
        Wall = "wall", "Wall";
        Cost = "cost", "Cost";
        Erase = "erase", "Erase";
        Start = "start", "Start";
        Goal = "goal", "Goal";
        Player = "player", "Player";
    }
}

/// A pointer that has moved less than this has clicked.
const CLICK_SLOP: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct Gesture {
    action: Action,
    pressed: Point,
    last: Point,
    is_drag: bool,
    /// Whether it has its entry in the history. A whole stroke is undone at once.
    is_remembered: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Paint(Option<f64>),
    Carry(Side),
    Pan,
}

impl Session {
    pub fn transform(&self) -> Transform {
        Transform::new(&self.workspace.map, self.surface, self.workspace.view.camera)
    }

    pub fn pick_tool(&mut self, tool: Tool) {
        (self.tool, self.gesture) = (tool, None);
        self.restart_walk();
    }

    pub fn set_paint_cost(&mut self, cost: f64) -> Result<()> {
        Tiles::filled(Some(cost), 0)?;
        self.paint_cost = cost;
        Ok(())
    }

    /// Says whether the map takes the drag that may follow, which a touch would else scroll with.
    pub fn press(&mut self, point: Point) -> Result<bool> {
        let cell = self.transform().cell_at(point);
        let action = match (cell, self.endpoint_at(point), self.tool_action()) {
            (Some(_), Some(end), None | Some(Action::Paint(None))) => Action::Carry(end),
            (Some(_), _, Some(action)) => action,
            _ => Action::Pan,
        };
        self.gesture = Some(Gesture {
            action,
            pressed: point,
            last: point,
            is_drag: false,
            is_remembered: false,
        });
        if let Some(cell) = cell.filter(|_| Some(action) == self.tool_action()) {
            self.stroke(&mut |workspace| action.perform(workspace, cell))?;
        }
        Ok(action != Action::Pan || self.workspace.view.camera.zoom > 1.0)
    }

    pub fn move_pointer(&mut self, point: Point) -> Result<()> {
        let view = self.transform();
        self.hovered = view.cell_at(point);
        let Some(gesture) = &mut self.gesture else { return Ok(()) };
        gesture.is_drag |=
            (point.0 - gesture.pressed.0).abs().max((point.1 - gesture.pressed.1).abs())
                > CLICK_SLOP;
        if !gesture.is_drag && !matches!(gesture.action, Action::Paint(_)) {
            return Ok(());
        }
        let (action, last) = (gesture.action, std::mem::replace(&mut gesture.last, point));
        let (from, to) = (view.nearest_cell(last), view.nearest_cell(point));
        match action {
            Action::Pan => self.pan((point.0 - last.0, point.1 - last.1)),
            // Carrying an endpoint across a wall must not knock it down.
            Action::Carry(_) if !self.workspace.map.is_floor(to) => {}
            Action::Carry(_) => self.stroke(&mut |workspace| action.perform(workspace, to))?,
            Action::Paint(_) if from == to => {}
            Action::Paint(_) => {
                self.stroke(&mut |workspace| {
                    line_between(from, to).try_for_each(|cell| action.perform(workspace, cell))
                })?;
            }
        }
        Ok(())
    }

    /// Ends a gesture, and gives the cell that it clicked, unless a tool has used the click.
    pub fn release(&mut self) -> Option<Cell> {
        let gesture = self
            .gesture
            .take()
            .filter(|gesture| !gesture.is_drag && self.tool_action().is_none())?;
        let cell = self.transform().cell_at(gesture.pressed)?;
        match self.walk.last().and_then(|player| player.direction_to(cell)) {
            Some(direction) => self.move_player(direction),
            None => self.selected = Some(cell),
        }
        Some(cell)
    }

    /// Drops a gesture, as when a second finger turns it into a pinch, and what it had painted.
    pub fn abandon_gesture(&mut self) {
        if self.gesture.take().is_some_and(|gesture| gesture.is_remembered) {
            self.undo();
        }
    }

    pub fn select(&mut self, cell: Option<Cell>) {
        self.selected = cell.filter(|&cell| self.workspace.map.id(cell).is_some());
        if let Some(cell) = self.selected {
            self.reveal(cell);
        }
    }

    /// An arrow key: moves the player if there is one, and else the cell cursor.
    pub fn nudge(&mut self, direction: Direction, cells: i32) {
        if !self.walk.is_empty() {
            return self.move_player(direction);
        }
        let (map, (down, right)) = (&self.workspace.map, direction.delta());
        let first = map.start.unwrap_or_default();
        let Cell { row, col } = self
            .selected
            .map_or(first, |at| Cell::new(at.row + down * cells, at.col + right * cells));
        self.select(Some(Cell::new(
            row.clamp(0, map.rows() as i32 - 1),
            col.clamp(0, map.cols() as i32 - 1),
        )));
    }

    /// Enter: uses the tool on the cursor's cell. Gives that cell if no tool is in hand.
    pub fn use_tool(&mut self) -> Result<Option<Cell>> {
        let (Some(cell), Some(action)) = (self.selected, self.tool_action()) else {
            return Ok(self.selected);
        };
        self.change(&mut |workspace| action.perform(workspace, cell)).map(|()| None)
    }

    /// Zooms about a point; without one, about the cursor or the middle.
    pub fn zoom(&mut self, factor: f64, about: Option<Point>) {
        let view = self.transform();
        let cursor =
            self.selected.map(|cell| view.center(cell)).filter(|&at| view.window.contains(at));
        let camera = view.zoomed(factor, about.or(cursor).unwrap_or(view.window.center()));
        self.look(camera);
    }

    pub fn pan(&mut self, by: Point) {
        self.look(self.transform().panned(by));
    }

    pub(super) fn is_panning(&self) -> bool {
        let is_zoomed = self.workspace.view.camera.zoom > 1.0;
        self.gesture
            .is_some_and(|gesture| is_zoomed && gesture.is_drag && gesture.action == Action::Pan)
    }

    pub(super) fn reveal(&mut self, cell: Cell) {
        self.look(self.transform().showing(cell));
    }

    fn look(&mut self, camera: Camera) {
        self.workspace.view.camera = if camera.zoom > 1.0 { camera } else { Camera::default() };
    }

    fn tool_action(&self) -> Option<Action> {
        Some(match self.tool {
            _ if !self.is_editable => return None,
            Tool::Inspect | Tool::Player => return None,
            Tool::Wall => Action::Paint(None),
            Tool::Cost => Action::Paint(Some(self.paint_cost)),
            Tool::Erase => Action::Paint(Some(1.0)),
            Tool::Start => Action::Carry(Side::Start),
            Tool::Goal => Action::Carry(Side::Goal),
        })
    }

    /// The endpoint that a press would pick up. On a zoomed-out map, its pin is the handle.
    fn endpoint_at(&self, point: Point) -> Option<Side> {
        let (view, map) = (self.transform(), &self.workspace.map);
        let is_hit =
            |cell| view.rect(cell).inset((view.cell - 16.0).min(0.0) / 2.0).contains(point);
        let hit = [(Side::Goal, map.goal), (Side::Start, map.start)]
            .into_iter()
            .find(|(_, cell)| cell.is_some_and(is_hit));
        hit.map(|(end, _)| end).filter(|_| self.is_editable && self.tool != Tool::Player)
    }

    fn stroke(&mut self, edit: &mut dyn FnMut(&mut Workspace) -> Result<()>) -> Result<()> {
        if let (Some(before), Some(gesture)) = (self.apply(edit)?, &mut self.gesture)
            && !std::mem::replace(&mut gesture.is_remembered, true)
        {
            self.history.remember(before);
        }
        Ok(())
    }
}

impl Action {
    fn perform(self, workspace: &mut Workspace, cell: Cell) -> Result<()> {
        match self {
            Self::Paint(tile) => workspace.paint(cell, tile),
            Self::Carry(end) => workspace.place(end, cell),
            Self::Pan => Ok(()),
        }
    }
}
