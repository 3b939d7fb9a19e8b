//! Whether a path that somebody else found keeps to the rules.

use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Obstacle, Problem};

/// The first cell at which the path breaks the rules, and how it does.
pub fn fault(problem: &Problem, path: &[Cell]) -> Option<(Cell, Prose)> {
    let (first, last) = (*path.first()?, *path.last()?);
    let (start, goal) = (problem.start(), problem.goal());
    if first != start {
        return Some((first, prose!("The path begins at {first}, but the start is {start}.")));
    }
    let bad_move = path.windows(2).zip(1usize..).find_map(|(pair, number)| {
        let (from, to) = (pair[0], pair[1]);
        let why = match from.direction_to(to).map(|way| problem.obstacle(from, way)) {
            None if from == to => "goes nowhere".into(),
            None => "jumps: the two cells do not touch".into(),
            Some(None) => return None,
            Some(Some(Obstacle::Diagonal)) => {
                "is diagonal, but only 4 directions are allowed".into()
            }
            Some(Some(Obstacle::Edge)) => "leaves the map".into(),
            Some(Some(Obstacle::Wall)) => "enters a wall".into(),
            Some(Some(Obstacle::Corner)) => {
                let rule = problem.rules().corners.label().to_ascii_lowercase();
                prose!("cuts a corner, but a diagonal {rule}")
            }
        };
        Some((to, prose!("Move {number}, from {from} to {to}, {why}.")))
    });
    let short = || (last, prose!("The path ends at {last}, but the goal is {goal}."));
    bad_move.or_else(|| (last != goal).then(short))
}
