//! What several test modules need: the recipe cases, and seeded random problems.

use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::CLOCKWISE;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::rules::*;
use gridstep_core::search::{Grid, Outcome, Problem, Steps};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A file of other people's maps, which are not part of the project. Says so if it is absent.
pub fn shared_map(name: &str) -> Option<std::path::PathBuf> {
    let path = std::path::Path::new("../shared/maps").join(name);
    if !path.exists() {
        // Straight to the stream, since the test harness hides what `eprintln!` prints.
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "skipped: {} is absent", path.display());
    }
    path.exists().then_some(path)
}

pub fn recipes() -> Vec<Value> {
    serde_json::from_str(include_str!("../cases/recipes.json")).unwrap()
}

pub fn cell(pair: &Value) -> Cell {
    Cell::new(pair[0].as_i64().unwrap() as i32, pair[1].as_i64().unwrap() as i32)
}

pub fn cells(list: &Value) -> Vec<Cell> {
    list.as_array().map_or(vec![], |list| list.iter().map(cell).collect())
}

pub fn recipe_problem(case: &Value) -> Grid {
    let rows: Vec<Vec<f64>> = serde_json::from_value(case["grid"].clone()).unwrap();
    let mut options = Options::default();
    for name in ["preset", "algorithm"] {
        options.set(name, case[name].as_str()).unwrap();
    }
    (options.start, options.goal) = (Some(cell(&case["start"])), Some(cell(&case["goal"])));
    Grid::from_options(&Map::from_rows(&rows).unwrap(), &options).unwrap()
}

/// A problem from rows of numbers and options such as `"preset=drone goal=1,2"`.
pub fn problem(rows: &[impl AsRef<[f64]>], options: &str) -> Grid {
    let pairs = options.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let options =
        pairs.fold(Options::default(), |all, (name, value)| all.with(name, value).unwrap());
    Grid::from_options(&Map::from_rows(rows).unwrap(), &options).unwrap()
}

pub fn posed(grid: &Grid) -> Problem {
    grid.clone().into()
}

pub fn solve(map: &Map, options: &Options) -> Result<Outcome> {
    Grid::from_options(map, options)?.solve()
}

pub fn steps(map: &Map, options: &Options) -> Result<Steps> {
    Problem::new(&map.clone().into(), options)?.steps(|_, place| place.cell().unwrap())
}

pub fn options_of(rules: &Rules) -> Options {
    let mut options = Options::default();
    (options.algorithm, options.moves) = (Some(rules.algorithm), Some(rules.moves));
    (options.corners, options.costs) = (Some(rules.corners), Some(rules.costs));
    (options.diagonal, options.count_start) = (Some(rules.diagonal), Some(rules.count_start));
    (options.heuristic, options.weight) = (Some(rules.heuristic), Some(rules.weight));
    (options.order, options.ties) = (Some(rules.order), Some(rules.ties));
    (options.revisit, options.goal_test) = (Some(rules.revisit), Some(rules.goal_test));
    options
}

/// Maps of up to 9×9 cells, whose start and goal are set and on floor.
pub fn any_map() -> impl Strategy<Value = Map> {
    let palettes = select(vec![
        vec![-1.0, 1.0, 1.0, 1.0],
        vec![-1.0, 1.0, 1.0, 2.0, 3.0, 9.0],
        vec![-1.0, 0.0, 0.1, 0.2, 0.3, 2.5],
        vec![-1.0, 0.001, 1.0, 1e9],
    ]);
    (1..=9usize, 1..=9usize, palettes).prop_flat_map(|(rows, cols, palette)| {
        let place = || (0..rows as i32, 0..cols as i32).prop_map(|(row, col)| Cell::new(row, col));
        let grid = prop::collection::vec(prop::collection::vec(select(palette), cols), rows);
        (grid, place(), place()).prop_map(|(mut grid, start, goal)| {
            for end in [start, goal] {
                let cost = &mut grid[end.row as usize][end.col as usize];
                *cost = f64::abs(*cost);
            }
            let mut map = Map::from_rows(&grid).unwrap();
            (map.start, map.goal) = (Some(start), Some(goal));
            map
        })
    })
}

pub fn any_choice<T: Choice + std::fmt::Debug>() -> impl Strategy<Value = T> {
    select(T::ALL)
}

/// Each `revisit` rule but tree search.
pub const GRAPH_SEARCHES: &[Revisit] = Revisit::ALL.split_last().unwrap().1;

/// Any rules of a plain grid but jump point search, which refuses most maps.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let algorithm = any_choice().prop_filter("", |algorithm| *algorithm != Algorithm::Jps);
    let movement = (any_choice(), any_choice(), any_choice(), any_choice(), any::<bool>());
    let order = Just(CLOCKWISE).prop_shuffle().prop_map(|order| Order::starting_with(&order));
    let weight = select(vec![1.0, 1.0, 1.0, 0.0, 0.5, 1.1, 3.0]);
    (
        algorithm,
        movement,
        select(Heuristic::NAMED),
        weight,
        order,
        any_choice(),
        select(GRAPH_SEARCHES),
        any_choice(),
    )
        .prop_map(
            |(algorithm, movement, heuristic, weight, order, ties, revisit, goal_test)| {
                let (moves, corners, costs, diagonal, count_start) = movement;
                Rules {
                    algorithm,
                    moves,
                    corners,
                    costs,
                    diagonal,
                    move_cost: None,
                    visit: Visiting::Any,
                    count_start,
                    heuristic,
                    weight,
                    order,
                    ties,
                    revisit,
                    goal_test,
                }
            },
        )
}

pub fn any_problem() -> impl Strategy<Value = Grid> {
    (any_map(), any_rules()).prop_map(|(map, rules)| {
        Grid::new(&map, rules, map.start.unwrap(), map.goal.unwrap()).unwrap()
    })
}

/// What one move costs, worked out from the rules' own words and none of the engine's code.
pub fn move_cost(map: &Map, rules: &Rules, from: Cell, to: Cell) -> Option<f64> {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let cost = map.cost(to).filter(|_| rows.max(cols) == 1)?;
    let cost = if rules.costs == Costs::Unit { 1.0 } else { cost };
    if rows + cols == 1 {
        return Some(cost);
    }
    let beside = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
    let walls = beside.iter().filter(|&&cell| map.cost(cell).is_none()).count();
    let allowed = match rules.corners {
        Corners::Any => 2,
        Corners::One => 1,
        Corners::None => 0,
    };
    let factor = if rules.diagonal == Diagonal::Sqrt2 { 2f64.sqrt() } else { 1.0 };
    (rules.moves == Moves::Eight && walls <= allowed).then_some(cost * factor)
}

/// The cost of a path by `move_cost`; `None` if a move is illegal.
pub fn walked_cost(problem: &Grid, path: &[Cell]) -> Option<f64> {
    let (map, rules) = (problem.map(), problem.rules());
    let first = if rules.costs == Costs::Unit { 1.0 } else { map.cost(path[0])? };
    let moves: Option<f64> =
        path.windows(2).map(|pair| move_cost(map, rules, pair[0], pair[1])).sum();
    Some(moves? + if rules.count_start { first } else { 0.0 })
}

/// The cheapest cost according to the `pathfinding` crate.
pub fn oracle_cost(problem: &Grid) -> Option<f64> {
    let successors = |&from: &Cell| {
        CLOCKWISE.into_iter().filter_map(move |direction| {
            let to = from.toward(direction);
            Some((
                to,
                (move_cost(problem.map(), problem.rules(), from, to)? * 1e12).round() as u128,
            ))
        })
    };
    let (path, _) = pathfinding::prelude::dijkstra(&problem.start(), successors, |&cell| {
        cell == problem.goal()
    })?;
    walked_cost(problem, &path)
}

pub fn is_close(a: Option<f64>, b: Option<f64>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => (a - b).abs() <= 1e-13 * a.max(b) + 1e-9,
        _ => a == b,
    }
}
