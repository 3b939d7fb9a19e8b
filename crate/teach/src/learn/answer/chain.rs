//! Puts the marked cells of a picture in order.

use gridstep_core::map::{CLOCKWISE, Cell};
use gridstep_core::search::Problem;
use std::collections::HashSet;

/// How many tries each mark gets. Only a line that runs beside itself takes more than one.
const TRIES: usize = 20;

/// A line from the start to the goal through every mark, and whether its order was a choice.
/// Its moves are legal if `is_legal`, and otherwise only join cells that touch.
pub fn chain(
    problem: &Problem,
    [start, goal]: [Cell; 2],
    marks: &[Cell],
    is_legal: bool,
) -> Option<(Vec<Cell>, bool)> {
    let mut left: HashSet<Cell> = marks.iter().copied().chain([goal]).collect();
    let onward = |from: Cell, left: &HashSet<Cell>| -> Vec<Cell> {
        let ways =
            CLOCKWISE.into_iter().filter(|&way| !is_legal || problem.obstacle(from, way).is_none());
        ways.map(|way| from.toward(way)).filter(|cell| left.contains(cell)).collect()
    };
    // The best choice is last: the cell that has the fewest ways on, and so is soonest cut off.
    let choices = |from: Cell, left: &HashSet<Cell>| {
        let mut next = onward(from, left);
        next.retain(|&cell| cell != goal || left.len() == 1);
        next.sort_by_key(|&cell| {
            std::cmp::Reverse((
                cell.row != from.row && cell.col != from.col,
                onward(cell, left).len(),
            ))
        });
        next
    };
    let mut stack = vec![(start, choices(start, &left))];
    for _ in 0..TRIES * (marks.len() + 10) {
        let (cell, untried) = stack.last_mut()?;
        if *cell == goal {
            let is_ambiguous = is_legal && stack.iter().any(|(_, untried)| !untried.is_empty());
            return Some((stack.into_iter().map(|(cell, _)| cell).collect(), is_ambiguous));
        }
        match untried.pop() {
            Some(next) => {
                left.remove(&next);
                stack.push((next, choices(next, &left)));
            }
            None => left.extend(stack.pop().map(|(cell, _)| cell)),
        }
    }
    None
}
