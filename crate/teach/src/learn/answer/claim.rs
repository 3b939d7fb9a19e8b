//! An answer laid on a map, and what can be said of it without a search.

use crate::learn::figure::Figure;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::rules::Moves;
use gridstep_core::search::Grid;

/// What a program says, as it said it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The path, if it is given as cells.
    pub path: Vec<Cell>,
    /// The path, if it is given as moves from the start.
    pub moves: Vec<Direction>,
    pub order: Vec<Cell>,
    pub cost: Option<Figure>,
    /// It gives no path, and says that there is none.
    pub says_none: bool,
}

/// An answer with all that it leaves implied put in.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// Empty if the answer gives none.
    pub path: Vec<Cell>,
    pub order: Vec<Cell>,
    pub cost: Option<Figure>,
    pub says_none: bool,
    /// The path left out the start, which has been put in.
    pub omits_start: bool,
}

impl Claim {
    pub fn new(problem: &Grid, answer: &Answer) -> Self {
        let path = whole_path(problem, &answer.path, &answer.moves);
        let omits_start = answer.path.first().is_some_and(|first| path.first() != Some(first));
        let mut order = answer.order.clone();
        if !order.is_empty() && !order.contains(&problem.start()) {
            order.insert(0, problem.start());
        }
        // With the goal on a wall, the engine expands nothing; a program may well look first.
        if problem.goal_id().is_none() {
            order.clear();
        }
        Self { path, order, cost: answer.cost, says_none: answer.says_none, omits_start }
    }

    /// Whether the claimed cost, if there is one, is the legal path's.
    pub fn adds_up(&self, problem: &Grid) -> Option<bool> {
        let claimed = self.cost.filter(|_| !self.path.is_empty())?;
        Some(Price::of(problem, &self.path).is(claimed))
    }

    /// Whether a cost is all that it says of the path.
    pub fn is_cost_alone(&self) -> bool {
        self.path.is_empty() && !self.says_none && self.cost.is_some()
    }
}

/// What a legal path costs.
#[derive(Clone, Copy)]
pub struct Price {
    exact: f64,
    /// The part that is paid √2 times.
    long: f64,
}

impl Price {
    pub fn of(problem: &Grid, path: &[Cell]) -> Self {
        let long = problem.terms(path).filter(|term| term.1).map(|term| term.0).sum();
        Self { exact: problem.price(path), long }
    }

    /// √2 may be cut short.
    pub fn is(self, claimed: Figure) -> bool {
        let root = std::f64::consts::SQRT_2;
        let roots = [2, 3, 4].map(|decimals| gridstep_core::text::rounded(root, decimals));
        let with_root =
            |short: &f64| (self.exact - self.long * (root - short) - claimed.value).abs() < 1e-9;
        claimed.is(self.exact) || roots.iter().any(with_root)
    }
}

/// Every cell of a path that is given as cells, perhaps without the start, or else as moves.
pub fn whole_path(problem: &Grid, cells: &[Cell], moves: &[Direction]) -> Vec<Cell> {
    let (start, rules, mut path) = (problem.start(), problem.rules(), cells.to_vec());
    let moves = match *moves {
        // "NE" on its own is two moves where there are no diagonals.
        [way] if way.is_diagonal() && rules.moves == Moves::Four => {
            let (down, right) = way.delta();
            let vertical = if down < 0 { Direction::N } else { Direction::S };
            &[vertical, if right < 0 { Direction::W } else { Direction::E }]
        }
        _ => moves,
    };
    if !moves.is_empty() {
        path.push(start);
        for &way in moves {
            path.push(path[path.len() - 1].toward(way));
        }
    }
    let omits_start = !path.contains(&start)
        && path.last() == Some(&problem.goal())
        && path.first().is_some_and(|&first| start.direction_to(first).is_some());
    if omits_start {
        path.insert(0, start);
    }
    if rules.traits().jumps { problem.map().join_jumps(&path) } else { path }
}
