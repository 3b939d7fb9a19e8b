//! A trace by its cells, as a file gives it, before it is laid on a map.

use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, Map};
use gridstep_core::trace::{Action, Amount, Ending, Event, Numbers, Trace};

#[derive(Debug, PartialEq)]
pub struct GridTrace {
    pub start: Cell,
    pub goal: Cell,
    /// The rows and columns of the smallest map that it lies on.
    pub extent: (usize, usize),
    /// The workspace file of the search, if gridstep wrote the trace.
    pub workspace: Option<String>,
    /// What was assumed, or passed over.
    pub notes: Vec<String>,
    pub(super) events: Vec<GridEvent>,
    pub(super) end: End,
}

#[derive(Debug, PartialEq)]
pub struct GridEvent {
    /// Its place among all the file's events, from 1.
    pub number: usize,
    pub action: Action,
    pub cell: Cell,
    pub parent: Option<Cell>,
    /// g, h and f.
    pub numbers: [Option<f64>; 3],
}

#[derive(Debug, PartialEq)]
pub enum End {
    /// The path is there in the parents.
    Reached,
    Path(Vec<Cell>),
    NoPath,
}

impl GridTrace {
    /// Fails if it leaves the map. It may well go through walls, as a faulty program does.
    pub fn check_within(&self, map: &Map) -> Result<()> {
        if self.extent.0 <= map.rows() && self.extent.1 <= map.cols() {
            return Ok(());
        }
        let is_outside = |cell: &Cell| map.id(*cell).is_none();
        let stray = self
            .events
            .iter()
            .find_map(|event| Some((event.number, event.cells().find(is_outside)?)));
        Err(Error::Invalid(match stray {
            Some((number, cell)) => format!("event {number}: {cell} is outside the map"),
            None => "the start or the path of the trace is outside the map".into(),
        }))
    }

    /// Whether all that it expands is floor.
    pub fn keeps_to_floor(&self, map: &Map) -> bool {
        self.events.iter().all(|event| event.action != Action::Pop || map.is_floor(event.cell))
    }

    pub fn on(&self, map: &Map) -> Result<Trace> {
        self.check_within(map)?;
        let id = |cell| map.id(cell).expect("the trace lies within the map");
        let mut trace = Trace::default();
        for &GridEvent { action, cell, parent, numbers, .. } in &self.events {
            let [g, h, key] = numbers.map(Amount::given);
            trace.add(Event {
                action,
                node: id(cell),
                parent: parent.map(id),
                numbers: Numbers { g, h, key },
            })?;
        }
        match &self.end {
            End::Reached => trace = trace.ending_at(id(self.goal)),
            End::Path(path) => trace.ending = Ending::Path(path.iter().copied().map(id).collect()),
            End::NoPath => {}
        }
        Ok(trace)
    }
}

impl GridEvent {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.parent.into_iter().chain([self.cell])
    }
}

/// The rows and columns of the smallest map that holds all these cells.
pub fn extent(start: Cell, events: &[GridEvent], end: &End) -> (usize, usize) {
    let path = if let End::Path(path) = end { &path[..] } else { &[] };
    let cells = events.iter().flat_map(GridEvent::cells).chain(path.iter().copied()).chain([start]);
    cells.fold((0, 0), |(rows, cols), Cell { row, col }| {
        (rows.max(row as usize + 1), cols.max(col as usize + 1))
    })
}
