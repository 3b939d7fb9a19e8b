//! A trace by its cells, as a file gives it, before it is laid on a map.

use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, Map};
use gridstep_core::trace::{Action, Amount, Ending, Event, Numbers, Trace};

#[derive(Debug, PartialEq)]
pub struct GridTrace {
    pub start: Cell,
    pub goal: Cell,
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
    /// The rows and columns of the smallest map that it lies on.
    pub fn extent(&self) -> (usize, usize) {
        let path = if let End::Path(path) = &self.end { &path[..] } else { &[] };
        let events =
            self.events.iter().flat_map(|event| event.parent.into_iter().chain([event.cell]));
        let cells = events.chain(path.iter().copied()).chain([self.start]);
        cells.fold((0, 0), |(rows, cols), Cell { row, col }| {
            (rows.max(row as usize + 1), cols.max(col as usize + 1))
        })
    }

    pub fn lies_within(&self, map: &Map) -> bool {
        let (rows, cols) = self.extent();
        rows <= map.rows() && cols <= map.cols()
    }

    /// The first cell that it expands and that is no floor of `map`.
    pub fn first_off_floor(&self, map: &Map) -> Option<Cell> {
        let expanded = self.events.iter().filter(|event| event.action == Action::Pop);
        expanded.map(|event| event.cell).find(|&cell| !map.is_floor(cell))
    }

    /// Fails if it leaves the map. It may well go through walls, as a faulty program does.
    pub fn on(&self, map: &Map) -> Result<Trace> {
        let id = |cell: Cell, place: &dyn Fn() -> String| {
            map.id(cell)
                .ok_or_else(|| Error::Invalid(format!("{}: {cell} is outside the map", place())))
        };
        let mut trace = Trace::default();
        for event in &self.events {
            let place = || format!("event {}", event.number);
            let [g, h, key] = event.numbers.map(Amount::given);
            trace.add(Event {
                action: event.action,
                node: id(event.cell, &place)?,
                parent: event.parent.map(|parent| id(parent, &place)).transpose()?,
                numbers: Numbers { g, h, key },
            })?;
        }
        match &self.end {
            End::Reached => return Ok(trace.ending_at(id(self.goal, &|| "the goal".into())?)),
            End::Path(path) => {
                let nodes = path.iter().map(|&cell| id(cell, &|| "the path".into()));
                trace.ending = Ending::Path(nodes.collect::<Result<_>>()?);
            }
            End::NoPath => {}
        }
        Ok(trace)
    }
}
