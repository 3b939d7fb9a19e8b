//! The size, start and goal that a file gives around its grid.

use super::Reader;
use super::line::Line;
use super::place::{END_NAMES, Point, Shape, Size, second_end};
use crate::{Base, Coordinates};
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Map};
use gridstep_core::text::{count, exact};
use std::collections::HashSet;

/// What the lines of bare numbers before and after a grid say.
#[derive(Default)]
pub struct Frame<'a> {
    pub size: Option<Size<'a>>,
    pub ends: Vec<Point<'a>>,
}

impl<'a> Frame<'a> {
    /// `None` if the lines cannot be a size, a start and a goal. The size may still be wrong.
    pub fn of(before: &[Line<'a>], after: &[Line<'a>], shape: Shape) -> Option<Self> {
        let mut frame = Self::default();
        let mut leading = 0;
        for (at, line) in before.iter().chain(after).enumerate() {
            let place = line.text.trim_start();
            match (&line.frame()?[..], &mut frame.size) {
                (&[_], _) if at >= before.len() => return None,
                (&[side], None) => {
                    frame.size = Some(Size { place, values: [Some(side), None], is_named: false })
                }
                (&[side], Some(Size { values: [_, second @ None], .. })) => *second = Some(side),
                (&[_], _) => return None,
                (numbers, _) => frame.ends.extend(numbers.chunks(2).map(|pair| Point {
                    place,
                    values: [Some(pair[0]), Some(pair[1])],
                    axes: None,
                })),
            }
            if at < before.len() {
                leading = frame.ends.len();
            }
        }
        let size =
            |pair: &Point<'a>| Size { place: pair.place, values: pair.values, is_named: false };
        let fits = |at: usize| size(&frame.ends[at]).fits(shape);
        let size_at = match (frame.ends.len(), leading) {
            (0, _) | (2, 0) => return Some(frame),
            (2, 2) if frame.size.is_some() || !fits(0) => return Some(frame),
            _ if frame.size.is_some() => return None,
            (3, 3) if !fits(0) && fits(2) => 2,
            (1..=3, 1..) => 0,
            _ => return None,
        };
        frame.size = Some(size(&frame.ends.remove(size_at)));
        Some(frame)
    }

    /// Whether the ends lie on the map, counted from `base` and read one way or the other.
    pub fn is_inside(&self, shape: Shape, base: Base) -> bool {
        let all_inside = |order| self.ends.iter().all(|end| end.is_inside(shape, order, base));
        all_inside(Coordinates::RowCol) || all_inside(Coordinates::XY)
    }
}

impl<'a> Reader<'a> {
    /// Adds the frame to what the labels said.
    pub fn take_frame(&mut self, frame: Frame<'a>, shape: Shape) -> Result<()> {
        self.check_size(frame.size, shape)?;
        for (end, point) in frame.ends.into_iter().enumerate() {
            if self.labels.ends[end]
                .replace(point)
                .is_some_and(|known| known.values != point.values)
            {
                return Err(second_end(self.text, point.place, end));
            }
        }
        Ok(())
    }

    pub fn check_size(&mut self, size: Option<Size>, shape @ (rows, cols): Shape) -> Result<()> {
        let Some(size) = size else { return Ok(()) };
        let [first, second] = size.values;
        let shown = |side: Option<f64>| side.or(first).unwrap_or(0.0);
        if !size.fits(shape) {
            let said = match size.values {
                [Some(rows), None] if size.is_named => count(rows as usize, "row"),
                [None, Some(cols)] => count(cols as usize, "column"),
                _ => format!("{} × {}", exact(shown(first)), exact(shown(second))),
            };
            let limit =
                Map::check_size((shown(first) as usize).max(1), (shown(second) as usize).max(1));
            let message = match limit {
                Err(error) => format!("the size is past the limit: {error}"),
                Ok(()) => {
                    let (rows, cols) = (count(rows, "row"), count(cols, "column"));
                    format!("this gives the size as {said}, but the grid has {rows} and {cols}")
                }
            };
            return Err(self.fault(size.place, &message));
        }
        if !size.is_named && rows != cols && shown(second) != cols as f64 {
            self.summary.push(
                if second.is_some() {
                    "size read as width, height"
                } else {
                    "size read as the number of rows"
                }
                .into(),
            );
        }
        Ok(())
    }

    /// The ways to read a place, the likeliest first. `axes` is what the file calls its two values.
    pub fn readings(&self, axes: Option<Coordinates>) -> [(Coordinates, Base); 4] {
        use Coordinates::{RowCol, XY};
        let orders = match (self.options.coordinates, axes) {
            (Some(order), _) | (_, Some(order @ RowCol)) => [order, order],
            (_, Some(_)) => [XY, RowCol],
            (None, None) => [RowCol, XY],
        };
        let bases = self.options.base.map_or([Base::Zero, Base::One], |base| [base; 2]);
        [0, 1, 2, 3].map(|at| (orders[at % 2], bases[at / 2]))
    }

    /// Puts the start and goal that the file gives as numbers on the map.
    pub fn place_ends(&mut self, map: &mut Map) -> Result<()> {
        let ends = self.labels.ends;
        let more_goals = std::mem::take(&mut self.labels.more_goals);
        let points = || ends.iter().flatten().chain(&more_goals);
        let Some(first) = points().next() else { return Ok(()) };
        let shape = (map.rows(), map.cols());
        let readings = self.readings(first.axes);
        // A point that names its axes differently from the first goes by its own names.
        let order_of =
            |point: &Point, order| point.axes.filter(|_| point.axes != first.axes).unwrap_or(order);
        let cell = |point: &Point, (order, base)| point.cell(shape.0, order_of(point, order), base);
        let is_inside = |&reading: &_| points().all(|point| map.id(cell(point, reading)).is_some());
        let is_on_floor = |&reading: &_| points().all(|point| map.is_floor(cell(point, reading)));
        let reading @ (order, base) = readings.into_iter().find(is_inside).unwrap_or(readings[0]);

        let what = if ends[0].is_some() { "start" } else { "goal" };
        self.summary.push(format!("{what} read as {}", reading_name(reading)));
        let (chosen, usual) = (reading_name(reading), reading_name(readings[0]));
        if !is_inside(&reading) {
            self.notes.push(format!("Read as {chosen}, the start or goal lies outside the map."));
        } else if reading != readings[0] {
            self.notes.push(format!(
                "The start and goal are read as {chosen}: as {usual}, one would lie outside the map."
            ));
        } else if let Some(other) =
            readings.into_iter().find(is_on_floor).filter(|&other| other != reading)
        {
            let other = reading_name(other);
            self.notes.push(format!(
                "The start or goal is on a wall. Read as {other}, neither would be."
            ));
        } else {
            self.has_walled_ends =
                points().count() > 1 && points().all(|end| !map.is_floor(cell(end, reading)));
        }
        self.guess_choice("coordinates", "Start and goal are written as", order, Coordinates::ALL);
        self.guess_choice("base", "Counting from", base, Base::ALL);

        for (end, marked) in [&mut map.start, &mut map.goal].into_iter().enumerate() {
            let Some(point) = &ends[end] else { continue };
            if point.values.contains(&None) {
                let message = format!("the {} must be two whole numbers", END_NAMES[end]);
                return Err(self.fault(point.place, &message));
            }
            // Numbers may repeat a mark in the grid, in whichever order they are written.
            match *marked {
                None => *marked = Some(cell(point, reading)),
                Some(mark) if readings.iter().any(|&other| cell(point, other) == mark) => {}
                Some(_) => return Err(second_end(self.text, point.place, end)),
            }
        }
        if !more_goals.is_empty() {
            let mut goals: Vec<Cell> = map.goals().collect();
            goals.extend(more_goals.iter().map(|point| cell(point, reading)));
            let mut seen = HashSet::new();
            map.set_goals(goals.into_iter().filter(|&goal| seen.insert(goal)));
        }
        Ok(())
    }
}

pub fn reading_name((order, base): (Coordinates, Base)) -> String {
    format!("{}{}", order.label(), if base == Base::One { ", counting from 1" } else { "" })
}
