//! Rows of plain numbers. Nothing in one says what it is, so it is a path only if it makes a legal one.

use super::cells::Frame;
use super::tokens::{Kind, Token};
use crate::explain::fault;
use gridstep_core::board::Place;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::search::Problem;

/// The whole numbers that a statement ends in, if there are at least three, and where they begin.
pub fn row(tokens: &[Token]) -> Option<(usize, Vec<i32>)> {
    let is_part = |token: &&Token| {
        matches!(
            token.kind,
            Kind::Number | Kind::Comma | Kind::Arrow | Kind::Open | Kind::Close | Kind::Line
        )
    };
    let from = tokens.len() - tokens.iter().rev().take_while(is_part).count();
    let numbers = tokens[from..].iter().filter(|token| token.kind == Kind::Number);
    let numbers: Vec<i32> = numbers.map(|token| token.text.parse().ok()).collect::<Option<_>>()?;
    (numbers.len() > 2).then_some((from, numbers))
}

/// The path that the numbers make, and how they were read.
pub fn path(
    numbers: &[i32],
    problem: &Problem,
    frame: Frame,
) -> Option<(Vec<Place>, &'static str)> {
    let (cols, start) = (problem.map()?.cols() as i32, problem.start().cell()?);
    let pairs = numbers.chunks(2).map(|pair| Some(frame.cell(pair[0], *pair.get(1)?)));
    let places = numbers.iter().map(|number| Cell::new(number / cols, number % cols));
    let moves = numbers.iter().scan(start, |cell, &digit| {
        let way = (0..8).contains(&digit).then(|| Direction::E.turned(8 - digit as usize));
        Some(way.map(|way| {
            *cell = cell.toward(way);
            *cell
        }))
    });
    let readings = [
        (pairs.collect(), "two numbers a cell"),
        (Some(places.collect()), "cells numbered row by row"),
        (
            std::iter::once(Some(start)).chain(moves).collect(),
            "moves as digits, counterclockwise from east",
        ),
    ];
    let legal = |(path, how): (Option<Vec<Cell>>, _)| {
        let path = path.filter(|path| fault(problem, path).is_none())?;
        Some((path.into_iter().map(Place::Cell).collect(), how))
    };
    readings.into_iter().find_map(legal)
}
