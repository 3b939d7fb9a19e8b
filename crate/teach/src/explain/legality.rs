//! Whether a path that somebody else found keeps to the rules.

use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Obstacle, Problem};

/// The first place at which the path breaks the rules, and how it does.
pub fn fault<P: Copy + Into<Place>>(problem: &Problem, path: &[P]) -> Option<(P, Prose)> {
    let (first, last) = (*path.first()?, *path.last()?);
    let name = |place: P| problem.board().mention(place.into());
    if first.into() != problem.start() {
        let start = problem.board().mention(problem.start());
        return Some((
            first,
            prose!("The path begins at {}, but the start is {start}.", name(first)),
        ));
    }
    let bad_move = path.windows(2).zip(1usize..).find_map(|(pair, number)| {
        let why = bad_move(problem, pair[0].into(), pair[1].into())?;
        Some((
            pair[1],
            prose!("Move {number}, from {} to {}, {why}.", name(pair[0]), name(pair[1])),
        ))
    });
    bad_move.or_else(|| {
        let is_missed = |&&goal: &&Place| path.iter().all(|&place| place.into() != goal);
        let why = match problem.goals() {
            goals if problem.is_tour() => {
                prose!(
                    "never visits the goal {}",
                    problem.board().mention(*goals.iter().find(is_missed)?)
                )
            }
            goals if goals.contains(&last.into()) => return None,
            &[goal] => {
                prose!("ends at {}, but the goal is {}", name(last), problem.board().mention(goal))
            }
            _ => prose!("ends at {}, which is none of {}", name(last), problem.goals_in_words()),
        };
        Some((last, prose!("The path {why}.")))
    })
}

/// What is wrong with a move out of a place that is on the board.
fn bad_move(problem: &Problem, from: Place, to: Place) -> Option<Prose> {
    let Some((from, to)) = from.cell().zip(to.cell()) else {
        let graph = problem.board().graph()?;
        let leads = |from: Place, to: Place| {
            let hops = problem.board().index(from).map_or(&[][..], |from| graph.hops(from));
            hops.iter().any(|hop| Place::Node(hop.node) == to)
        };
        let why = if leads(to, from) { "goes against the arrow" } else { "follows no edge" };
        return (!leads(from, to)).then(|| why.into());
    };
    Some(match from.direction_to(to).map(|way| problem.obstacle(from, way)) {
        None if from == to => "goes nowhere".into(),
        None => "jumps: the two cells do not touch".into(),
        Some(None) => return None,
        Some(Some(Obstacle::Diagonal)) => "is diagonal, but only 4 directions are allowed".into(),
        Some(Some(Obstacle::Forbidden)) => "costs inf, and so is forbidden".into(),
        Some(Some(Obstacle::Edge)) => "leaves the map".into(),
        Some(Some(Obstacle::Wall)) => "enters a wall".into(),
        Some(Some(Obstacle::Corner)) => {
            let rule = problem.rules().corners.label().to_ascii_lowercase();
            prose!("cuts a corner, but a diagonal {rule}")
        }
    })
}
