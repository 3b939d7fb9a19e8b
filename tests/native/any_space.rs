//! Seeded random graphs, and grids with formulas and several goals, with an oracle for them that
//! shares no code with the engine.

use crate::support::*;
use gridstep_core::board::{Board, Path, Place};
use gridstep_core::graph::{Graph, Link, Parts};
use gridstep_core::map::{CLOCKWISE, Cell, Map};
use gridstep_core::rules::*;
use gridstep_core::search::Problem;
use proptest::prelude::*;
use proptest::sample::select;

/// A formula as text, and as a tree that the tests work out for themselves.
#[derive(Clone, Debug)]
pub enum Term {
    Number(f64),
    Variable(&'static str),
    Call(&'static str, Box<[Term; 2]>),
    /// Infinite if the first is more than the second, and else the third.
    Limit(Box<[Term; 3]>),
}

impl Term {
    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Variable(name) => format!("abs({name})"),
            Self::Call(name, terms) => {
                let [a, b] = [&terms[0], &terms[1]].map(Self::text);
                match *name {
                    "+" | "*" => format!("({a} {name} {b})"),
                    "gap" => format!("abs({a} - {b})"),
                    "root" => format!("sqrt({a} + {b})"),
                    _ => format!("{name}({a}, {b})"),
                }
            }
            Self::Limit(terms) => {
                let [a, b, c] = [&terms[0], &terms[1], &terms[2]].map(Self::text);
                format!("inf if {a} > {b} else {c}")
            }
        }
    }

    pub fn value(&self, variable: &dyn Fn(&str) -> f64) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(name) => variable(name).abs(),
            Self::Call(name, terms) => {
                match (*name, terms[0].value(variable), terms[1].value(variable)) {
                    ("+", a, b) => a + b,
                    ("*", a, b) => a * b,
                    ("gap", a, b) => (a - b).abs(),
                    ("root", a, b) => (a + b).sqrt(),
                    ("min", a, b) => a.min(b),
                    (_, a, b) => a.max(b),
                }
            }
            Self::Limit(terms) if terms[0].value(variable) > terms[1].value(variable) => {
                f64::INFINITY
            }
            Self::Limit(terms) => terms[2].value(variable),
        }
    }
}

fn any_term(variables: &'static [&'static str]) -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        select(&[0.0, 0.1, 0.5, 1.0, 1.0, 2.0, 10.0][..]).prop_map(Term::Number),
        select(variables).prop_map(Term::Variable),
        select(variables).prop_map(Term::Variable),
    ];
    let call = |inner: BoxedStrategy<Term>| {
        let name = select(&["+", "+", "*", "gap", "root", "min", "max"][..]);
        (name, inner.clone(), inner).prop_map(|(name, a, b)| Term::Call(name, [a, b].into()))
    };
    let (leaf, sum) = (leaf.clone().boxed(), leaf.prop_recursive(2, 4, 2, call));
    let limited =
        (leaf.clone(), leaf, sum.clone()).prop_map(|(a, b, c)| Term::Limit([a, b, c].into()));
    prop_oneof![4 => sum, 1 => limited]
}

#[derive(Clone, Debug)]
pub struct Case {
    pub board: Board,
    pub options: Options,
    pub move_cost: Option<Term>,
    pub heuristic: Option<Term>,
}

/// With one-way and parallel edges, loops, free edges, and now and then a hub.
fn any_graph() -> impl Strategy<Value = Graph> {
    let palettes = select(vec![
        vec![1.0],
        vec![0.0, 0.0, 1.0, 2.0],
        vec![1.0, 2.0, 3.0, 5.0, 9.0],
        vec![0.1, 0.2, 0.3, 0.7],
    ]);
    let nodes = prop_oneof![9 => 1..9u32, 1 => 30..60u32];
    (nodes, palettes, any::<bool>()).prop_flat_map(|(nodes, palette, is_directed)| {
        let from = prop_oneof![2 => 0..nodes, 1 => Just(0)];
        let link = (from, 0..nodes, select(palette.clone())).prop_map(|(from, to, cost)| Link { from, to, cost });
        let h = prop_oneof![20 => select(palette), 10 => Just(0.0), 5 => Just(4.0), 1 => Just(f64::INFINITY)];
        let names = Just(Vec::from_iter((0..nodes).map(|node| format!("n{node}")))).prop_shuffle();
        let table = prop::option::weighted(0.8, prop::collection::vec(h, nodes as usize));
        let edges = prop::collection::vec(link, 0..3 * nodes as usize + 2);
        let goals = prop::collection::vec(0..nodes, 1..4);
        (names, edges, table, goals, 0..4).prop_map(move |(names, edges, mut heuristic, goals, lot)| {
            for table in heuristic.iter_mut().filter(|_| lot > 0) {
                goals.iter().for_each(|&goal| table[goal as usize] = 0.0);
            }
            let mut graph = Graph::new(Parts { is_directed, names, edges, heuristic }).unwrap();
            (graph.start, graph.goals) = (Some(0), goals);
            graph
        })
    })
}

fn any_small_map() -> impl Strategy<Value = Map> {
    (1..=4i32, 2..=5i32).prop_flat_map(|(rows, cols)| {
        let tiles =
            prop::collection::vec(select(&[-1.0, 1.0, 1.0, 2.0, 3.0, 6.0][..]), cols as usize);
        let ends = prop::collection::vec(
            (0..rows, 0..cols).prop_map(|(row, col)| Cell::new(row, col)),
            2..5,
        );
        (prop::collection::vec(tiles, rows as usize), ends).prop_map(|(mut grid, ends)| {
            for end in &ends {
                let tile = &mut grid[end.row as usize][end.col as usize];
                *tile = f64::abs(*tile);
            }
            let mut map = Map::from_rows(&grid).unwrap();
            map.start = Some(ends[0]);
            map.set_goals(ends[1..].iter().copied());
            map
        })
    })
}

pub fn any_case() -> impl Strategy<Value = Case> {
    let board =
        prop_oneof![any_graph().prop_map(Board::from), any_small_map().prop_map(Board::from)];
    let [move_cost, heuristic] =
        [MoveCost::VARIABLES, Heuristic::VARIABLES].map(|it| prop::option::of(any_term(it)));
    let lots = prop::array::uniform4(0..12);
    (board, any_rules(), move_cost, heuristic, lots).prop_map(
        |(board, rules, move_cost, heuristic, lots)| {
            let mut options = options_of(&rules);
            options.algorithm = options.algorithm.filter(|_| lots[0] > 3);
            options.visit = (lots[1] < 3).then_some(Visiting::All);
            options.revisit = if lots[2] == 0 { Some(Revisit::Tree) } else { options.revisit };
            let [move_cost, heuristic] =
                [move_cost, heuristic].map(|it| it.filter(|_| board.map().is_some()));
            for (name, term) in [("moveCost", &move_cost), ("heuristic", &heuristic)] {
                term.iter().for_each(|term| options.set(name, Some(&term.text())).unwrap());
            }
            if board.graph().is_some() {
                (options.heuristic, options.order) =
                    (None, (lots[3] < 4).then_some(Order::Alphabetical));
            }
            Case { board, options, move_cost, heuristic }
        },
    )
}

/// Any problem at all: a plain grid half of the time.
pub fn any_space() -> impl Strategy<Value = Problem> {
    prop_oneof![any_problem().prop_map(Problem::from), any_case().prop_map(|case| case.problem())]
}

impl Case {
    pub fn problem(&self) -> Problem {
        Problem::new(&self.board, &self.options).unwrap()
    }

    pub fn moves(&self, from: Place) -> Vec<(Place, f64)> {
        let rules = self.options.rules_on(&self.board);
        let (Board::Grid(map), Place::Cell(from)) = (&self.board, from) else {
            let parts = self.board.graph().unwrap().parts();
            let back =
                parts.edges.iter().filter(|_| !parts.is_directed).map(|link| link.reversed());
            let own =
                parts.edges.iter().copied().chain(back).filter(|it| Place::Node(it.from) == from);
            let cost = |link: Link| if rules.costs == Costs::Unit { 1.0 } else { link.cost };
            return own.map(|link| (Place::Node(link.to), cost(link))).collect();
        };
        let moves = CLOCKWISE.into_iter().filter_map(|direction| {
            let (to, (dr, dc)) = (from.toward(direction), direction.delta());
            let own = move_cost(map, &rules, from, to)?;
            let variable = |name: &str| match name {
                "here" => map.cost(from).unwrap(),
                "there" => map.cost(to).unwrap(),
                "row" => to.row.into(),
                "col" => to.col.into(),
                "dr" => dr.into(),
                "dc" => dc.into(),
                _ => (dr * dc).into(),
            };
            Some((to.into(), self.move_cost.as_ref().map_or(own, |term| term.value(&variable))))
        });
        moves.filter(|(_, cost)| cost.is_finite()).collect()
    }

    /// The cheapest cost from a place, according to the `pathfinding` crate.
    pub fn rest(&self, from: Place) -> Option<f64> {
        let (goals, is_tour) = (self.board.goals(), self.options.visit == Some(Visiting::All));
        let arrive = |place: Place, left: &[Place]| {
            (place, Vec::from_iter(left.iter().copied().filter(|&it| it != place)))
        };
        let successors = |(place, left): &(Place, Vec<Place>)| {
            let moves = self.moves(*place).into_iter();
            moves
                .map(|(to, cost)| (arrive(to, left), (cost * 1e13).round() as u128))
                .collect::<Vec<_>>()
        };
        let is_done = |(_, left): &(Place, Vec<Place>)| {
            if is_tour { left.is_empty() } else { left.len() < goals.len() }
        };
        let (_, cost) = pathfinding::prelude::dijkstra(&arrive(from, &goals), successors, is_done)?;
        Some(cost as f64 / 1e13)
    }

    pub fn cheapest(&self) -> Option<f64> {
        Some(self.rest(self.board.start()?)? + self.start_cost())
    }

    /// What a path costs; `None` if it is not a legal one from the start to its end.
    pub fn walked(&self, path: &Path) -> Option<f64> {
        let (places, goals) = (Vec::from_iter(path.places()), self.board.goals());
        let is_done = match self.options.visit {
            Some(Visiting::All) => goals.iter().all(|goal| places.contains(goal)),
            _ => goals.contains(places.last()?),
        };
        let costs = places.windows(2).enumerate().map(|(index, pair)| {
            let paid = path.hops().get(index + 1).map(|hop| hop.cost);
            let is_it =
                |&(to, cost): &(Place, f64)| to == pair[1] && paid.is_none_or(|it| it == cost);
            self.moves(pair[0]).into_iter().find(is_it).map(|(_, cost)| cost)
        });
        let total = costs.sum::<Option<f64>>()? + self.start_cost();
        (is_done && self.board.start() == Some(places[0])).then_some(total)
    }

    fn start_cost(&self) -> f64 {
        match (self.board.map(), self.options.count_start) {
            (Some(_), Some(true))
                if self.options.costs == Some(Costs::Unit) && self.move_cost.is_none() =>
            {
                1.0
            }
            (Some(map), Some(true)) => map.cost(map.start.unwrap()).unwrap(),
            _ => 0.0,
        }
    }
}
