//! A file's list of events, read one at a time so that a fault can be given its event's number.

use super::grid_trace::GridEvent;
use gridstep_core::map::{Cell, MAX_SIDE};
use gridstep_core::memory;
use gridstep_core::text::{excerpt, parse_number};
use gridstep_core::trace::{Action, MAX_EVENTS};
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::fmt;

/// Values are taken as text, since ids and even numbers come both bare and in quotes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an event")]
struct Fields<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    r#type: Option<&'a RawValue>,
    p_id: Option<&'a RawValue>,
    x: Option<&'a RawValue>,
    y: Option<&'a RawValue>,
    g: Option<&'a RawValue>,
    h: Option<&'a RawValue>,
    f: Option<&'a RawValue>,
}

#[derive(Default)]
pub struct Events<'a> {
    pub kept: Vec<GridEvent>,
    pub sources: Vec<Cell>,
    pub destinations: Vec<Cell>,
    /// Where the `end` event is, and the route that it gives.
    pub end: Option<GridEvent>,
    /// How many are of a type that has no meaning here, and the first such type.
    pub passed_over: Option<(usize, &'a str)>,
    cells: HashMap<&'a str, Cell>,
    has_expanding: bool,
    has_stepped: bool,
}

impl<'a> Events<'a> {
    fn add(&mut self, number: usize, fields: Fields<'a>) -> Result<(), String> {
        if number > MAX_EVENTS {
            return Err(format!("a trace has at most {MAX_EVENTS} events"));
        }
        let kind = fields.r#type.map_or("", text);
        if kind == "expanding" && !std::mem::replace(&mut self.has_expanding, true) {
            self.kept.retain(|closing| closing.action != Action::Pop);
        }
        let action = match kind {
            "source" | "destination" => return self.add_end_point(kind, &fields),
            "generating" | "updating" | "end" => Action::Push,
            "expanding" => Action::Pop,
            // It stands for an expansion only in a trace that has no other.
            "closing" if self.has_expanding => return Ok(()),
            "closing" => Action::Pop,
            _ => {
                self.passed_over.get_or_insert((0, kind)).0 += 1;
                return Ok(());
            }
        };
        let cell = match self.cell(&fields) {
            // A search that failed may have no cell to end at.
            Err(_) if kind == "end" => return Ok(()),
            cell => on_some_map(cell?)?,
        };
        let numbers = [read("g", fields.g)?, read("h", fields.h)?, read("f", fields.f)?];
        let parent = match self.parent(&fields, cell) {
            // The `end` of a jump point search may name a cell that it jumped over.
            Err(_) if kind == "end" => None,
            parent => parent?,
        };
        let event = GridEvent { number, action, cell, parent, numbers };
        if kind == "end" {
            self.end = Some(event);
            return Ok(());
        }
        self.has_stepped |= kind == "expanding";
        memory::push(&mut self.kept, event).map_err(|error| error.to_string())
    }

    /// Only a goal may lie off every map.
    fn add_end_point(&mut self, kind: &str, fields: &Fields<'a>) -> Result<(), String> {
        let cell = self.cell(fields)?;
        match kind {
            "source" => self.sources.push(on_some_map(cell)?),
            _ => self.destinations.push(cell),
        }
        Ok(())
    }

    /// An event may leave out the place of a node that an earlier one gave.
    fn cell(&mut self, fields: &Fields<'a>) -> Result<Cell, String> {
        let id = fields.id.map(text).ok_or("it has no id")?;
        let known = self.cells.get(id).copied();
        let cell = match (whole("x", fields.x)?, whole("y", fields.y)?) {
            (Some(col), Some(row)) => Cell::new(row, col),
            _ => known.ok_or_else(|| format!("it has no x and y, {NO_GRID}"))?,
        };
        if let Some(before) = known.filter(|&before| before != cell) {
            return Err(format!(
                "node {} was at {before} and is now at {cell}, {NO_GRID}",
                excerpt(id)
            ));
        }
        self.cells.try_reserve(1).map_err(|error| error.to_string())?;
        self.cells.insert(id, cell);
        Ok(cell)
    }

    fn parent(&self, fields: &Fields, cell: Cell) -> Result<Option<Cell>, String> {
        let Some(id) = fields.p_id.map(text) else { return Ok(None) };
        let is_start = self.kept.first().is_none_or(|first| first.cell == cell);
        match self.cells.get(id) {
            // Programs give the start a parent of 0, of -1 or of itself, where they mean none.
            None if is_start => Ok(None),
            Some(_) if is_start && !self.has_stepped => Ok(None),
            Some(&parent) => on_some_map(parent).map(Some),
            None => Err(format!("its pId, {}, is the id of no earlier event", excerpt(id))),
        }
    }
}

const NO_GRID: &str = "so the trace does not lie on a grid";

fn text(value: &RawValue) -> &str {
    value.get().trim_matches('"')
}

fn read(name: &str, value: Option<&RawValue>) -> Result<Option<f64>, String> {
    let number = |text| {
        let number = parse_number(text).filter(|number| number.is_finite());
        number.ok_or_else(|| format!("its {name} must be a finite number, not {}", excerpt(text)))
    };
    value.map(text).map(number).transpose()
}

fn whole(name: &str, value: Option<&RawValue>) -> Result<Option<i32>, String> {
    match read(name, value)? {
        Some(number) if f64::from(number as i32) != number => {
            Err(format!("its {name} is {}, {NO_GRID}", excerpt(value.map_or("", text))))
        }
        number => Ok(number.map(|number| number as i32)),
    }
}

fn on_some_map(cell: Cell) -> Result<Cell, String> {
    if [cell.row, cell.col].iter().all(|at| (0..MAX_SIDE as i32).contains(at)) {
        return Ok(cell);
    }
    let (Cell { row: y, col: x }, last) = (cell, MAX_SIDE - 1);
    Err(format!("x = {x} and y = {y} lie on no grid: each must be from 0 to {last}"))
}

impl<'de: 'a, 'a> Deserialize<'de> for Events<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Events<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of events")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        for number in 1.. {
            let blame = |fault: String| de::Error::custom(format!("event {number}: {fault}"));
            match list.next_element().map_err(|error| blame(error.to_string()))? {
                Some(fields) => self.add(number, fields).map_err(blame)?,
                None => break,
            }
        }
        Ok(self)
    }
}
