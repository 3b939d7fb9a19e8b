//! An answer laid on a board, and what can be said of it without a search.

use crate::learn::figure::Figure;
use gridstep_core::board::{Path, Place};
use gridstep_core::map::Direction;
use gridstep_core::rules::Moves;
use gridstep_core::search::Problem;

/// What a program says, as it said it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// The path, if it is given as cells.
    pub path: Vec<Place>,
    /// The path, if it is given as moves from the start.
    pub moves: Vec<Direction>,
    pub order: Vec<Place>,
    pub cost: Option<Figure>,
    /// It gives no path, and says that there is none.
    pub says_none: bool,
}

/// An answer with all that it leaves implied put in.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    /// Empty if the answer gives none.
    pub path: Vec<Place>,
    pub order: Vec<Place>,
    pub cost: Option<Figure>,
    pub says_none: bool,
    /// The path left out the start, which has been put in.
    pub omits_start: bool,
}

impl Claim {
    pub fn new(problem: &Problem, answer: &Answer) -> Self {
        let path = whole_path(problem, &answer.path, &answer.moves);
        let omits_start = answer.path.first().is_some_and(|first| path.first() != Some(first));
        let mut order = answer.order.clone();
        if !order.is_empty() && !order.contains(&problem.start()) {
            order.insert(0, problem.start());
        }
        // With the goal on a wall, the engine expands nothing; a program may well look first.
        if problem.lost_cause().is_some() {
            order.clear();
        }
        Self { path, order, cost: answer.cost, says_none: answer.says_none, omits_start }
    }

    /// Whether the claimed cost, if there is one, is the legal path's.
    pub fn adds_up(&self, problem: &Problem) -> Option<bool> {
        let claimed = self.cost.filter(|_| !self.path.is_empty())?;
        Some(Price::of(problem, &self.path).is(claimed))
    }

    /// What its cost adds to the least of its legal path, by way of edges that are not the cheapest
    /// between their nodes.
    pub fn extra(&self, problem: &Problem) -> f64 {
        let claimed = self.cost.filter(|_| !self.path.is_empty() && problem.map().is_none());
        claimed.and_then(|cost| Price::of(problem, &self.path).extra(cost)).unwrap_or(0.0)
    }

    /// Whether a cost is all that it says of the path.
    pub fn is_cost_alone(&self) -> bool {
        self.path.is_empty() && !self.says_none && self.cost.is_some()
    }
}

/// How many of a path's possible costs are worked out.
const MOST_SUMS: usize = 256;

/// What a legal path costs.
pub struct Price {
    /// By the cheapest edge, wherever two nodes have several.
    pub least: f64,
    /// The part that is paid √2 times.
    long: f64,
    /// What dearer edges between the same nodes can add, from 0 up.
    extras: Vec<f64>,
    /// The most that they can, which is past the last of `extras` if there are too many to list.
    most_extra: f64,
}

impl Price {
    pub fn of(problem: &Problem, path: &[Place]) -> Self {
        let (mut extras, mut most_extra) = (vec![0.0], 0.0);
        for pair in path.windows(2).filter(|_| problem.map().is_none()) {
            let mut charges = charges(problem, pair[0], pair[1]);
            let [least, .., most] = charges[..] else { continue };
            charges.truncate(MOST_SUMS);
            most_extra += most - least;
            extras = (extras.iter())
                .flat_map(|sum| charges.iter().map(move |it| sum + it - least))
                .collect();
            extras.sort_unstable_by(f64::total_cmp);
            extras.dedup();
            extras.truncate(MOST_SUMS);
        }
        let path = problem.path_through(path.iter().copied());
        let long = problem.terms(&path).filter(|term| term.1).map(|term| term.0).sum();
        Self { least: problem.price(&path), long, extras, most_extra }
    }

    /// The price of a search's own path, which knows its edges.
    pub fn of_route(problem: &Problem, path: &Path) -> Self {
        let long = problem.terms(path).filter(|term| term.1).map(|term| term.0).sum();
        Self { least: problem.price(path), long, extras: vec![0.0], most_extra: 0.0 }
    }

    pub fn is(&self, claimed: Figure) -> bool {
        self.extra(claimed).is_some()
    }

    /// Whether a cost that it is not known to have lies among those that were not worked out.
    pub fn may_be(&self, claimed: Figure) -> bool {
        let known = self.extras.last().filter(|_| self.extras.len() == MOST_SUMS);
        known.is_some_and(|&known| {
            (known..=self.most_extra + 1.0).contains(&(claimed.value - self.least))
        })
    }

    /// How much more than the least it costs, if it costs what is claimed. √2 may be cut short.
    pub fn extra(&self, claimed: Figure) -> Option<f64> {
        let root = std::f64::consts::SQRT_2;
        let roots = [2, 3, 4].map(|decimals| gridstep_core::text::rounded(root, decimals));
        let with_root =
            |short: &f64| (self.least - self.long * (root - short) - claimed.value).abs() < 1e-9;
        let exact = self.extras.iter().copied().find(|extra| claimed.is(self.least + extra));
        exact.or(roots.iter().any(with_root).then_some(0.0))
    }
}

/// What each edge from one place to another costs, the least first and none twice.
pub fn charges(problem: &Problem, from: Place, to: Place) -> Vec<f64> {
    // On a tour, an edge costs the same whichever goals are left.
    let index = problem.board().index(from);
    let node = index.map(|it| problem.last_leg(it, 0).map_or(problem.node(it), |(node, _)| node));
    let edges =
        node.filter(|_| !problem.goals().is_empty()).into_iter().flat_map(|node| node.edges());
    let mut costs: Vec<_> =
        edges.filter(|(node, _)| node.place() == to).map(|it| it.1.cost).collect();
    costs.sort_unstable();
    costs.dedup();
    costs.into_iter().map(|cost| problem.number(cost)).collect()
}

/// Whether an edge leads from one node to the other, or two cells are side by side.
pub fn touches(problem: &Problem, from: Place, to: Place) -> bool {
    match (from, to, problem.board().graph()) {
        (Place::Cell(from), Place::Cell(to), _) => from.direction_to(to).is_some(),
        (Place::Node(from), Place::Node(to), Some(graph)) => {
            graph.hops(from).iter().any(|hop| hop.node == to)
        }
        _ => false,
    }
}

/// Whether a path that gets here is over. A tour goes on from its goals.
pub fn is_finish(problem: &Problem, place: Place) -> bool {
    problem.goals().contains(&place) && (!problem.is_tour() || problem.goals().len() == 1)
}

/// Every cell of a path that is given as cells, perhaps without the start, or else as moves.
pub fn whole_path(problem: &Problem, cells: &[Place], moves: &[Direction]) -> Vec<Place> {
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
    if let Some(mut cell) = start.cell().filter(|_| !moves.is_empty()) {
        path.push(start);
        for &way in moves {
            cell = cell.toward(way);
            path.push(cell.into());
        }
    }
    // A tour may come back to the start that it left out.
    let omits_start =
        !path.iter().take(if problem.is_tour() { 1 } else { usize::MAX }).any(|&it| it == start)
            && path.last().is_some_and(|last| problem.goals().contains(last))
            && path.first().is_some_and(|&first| touches(problem, start, first));
    if omits_start {
        path.insert(0, start);
    }
    let Some(map) = problem.map().filter(|_| rules.traits().jumps) else { return path };
    let corners: Vec<_> = path.into_iter().filter_map(Place::cell).collect();
    map.join_jumps(&corners).into_iter().map(Place::Cell).collect()
}
