//! A map given as its size and the places of its walls, with no grid.

use super::Reader;
use super::frame::reading_name;
use super::line::Line;
use super::mark::{Fields, Mark};
use super::place::{Point, Shape, Size};
use super::token::Dialect;
use crate::{Base, Coordinates};
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Map, Tiles};

impl<'a> Reader<'a> {
    /// `list` holds the walls, and `pairs` are the first of them.
    pub fn walled(&mut self, list: &'a str, pairs: &[&'a str]) -> Result<Map> {
        let size = self.labels.size.filter(|size| !size.is_named || !size.values.contains(&None));
        let Some(size) = size else {
            return Err(self.fault(list, "a list of walls needs the map's width and height"));
        };
        let is_pair = |pair| Line::of_fields(pair, Dialect::default()).cells == 2;
        if let Some(odd) = pairs.iter().find(|pair| !is_pair(pair)) {
            return Err(self.fault(odd, NOT_A_PLACE));
        }

        let ends = self.labels.ends;
        let readings = self.readings(ends.iter().flatten().next().and_then(|end| end.axes));
        let mut fits = [true; 4];
        let mut try_readings = |point: &Point| {
            for (fits, (order, base)) in fits.iter_mut().zip(readings) {
                *fits &= point.is_inside(shape(size, order), order, base);
            }
        };
        ends.iter().flatten().chain(&self.labels.more_goals).for_each(&mut try_readings);
        for wall in self.places(list) {
            try_readings(&wall?);
        }
        let reading @ (order, base) = readings[fits.iter().position(|&fits| fits).unwrap_or(0)];

        let (rows, cols) = shape(size, order);
        Map::check_size(rows, cols).map_err(|error| self.fault(size.place, &error.to_string()))?;
        let mut tiles = Tiles::filled(Some(1.0), rows * cols)?;
        for wall in self.places(list) {
            let wall = wall?;
            if !wall.is_inside((rows, cols), order, base) {
                return Err(self.fault(wall.place, "this wall lies outside the map"));
            }
            let cell = wall.cell(rows, order, base);
            tiles.set(cell.row as usize * cols + cell.col as usize, None)?;
        }

        self.notes.push(format!(
            "The walls are listed by place, read as {}. Every other cell costs 1.",
            reading_name(reading)
        ));
        self.guess_choice("coordinates", "Places are written as", order, Coordinates::ALL);
        self.guess_choice("base", "Counting from", base, Base::ALL);
        (self.options.coordinates, self.options.base) = (Some(order), Some(base));
        Map::new(rows, cols, tiles)
    }

    fn places(&self, list: &'a str) -> impl Iterator<Item = Result<Point<'a>>> {
        let whole = |(mark, _)| match mark {
            Mark::Number(value) if value.fract() == 0.0 => Some(value),
            _ => None,
        };
        let mut fields = Fields::new(list, Dialect::default());
        std::iter::from_fn(move || {
            let first @ (_, place) = fields.next()?;
            Some(match [whole(first), fields.next().and_then(whole)] {
                values @ [Some(_), Some(_)] => Ok(Point { place, values, axes: None }),
                _ => Err(self.fault(place, NOT_A_PLACE)),
            })
        })
    }
}

const NOT_A_PLACE: &str = "a wall's place must be two whole numbers";

/// A size with no names on its sides is written in the same order as the places.
fn shape(size: Size, order: Coordinates) -> Shape {
    let [first, second] = size.values.map(|side| side.or(size.values[0]).unwrap_or(0.0) as usize);
    if size.is_named || order == Coordinates::RowCol { (first, second) } else { (second, first) }
}
