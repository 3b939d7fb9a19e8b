//! The table of heuristics, against distances worked out by the `pathfinding` crate.

use crate::support::seeded;
use gridstep_core::board::Board;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::search::Problem;
use gridstep_teach::explain::{HeuristicRow, HeuristicTrial, rule_fields};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;

fn options(entries: &[(&str, &str)]) -> Options {
    entries.iter().fold(Options::default(), |all, (name, value)| all.with(name, value).unwrap())
}

fn rows(board: impl Into<Board>, entries: &[(&str, &str)]) -> Vec<HeuristicRow> {
    let mut trial = HeuristicTrial::new(&Problem::new(&board.into(), &options(entries)).unwrap());
    while !trial.advance(7) {}
    trial.rows().to_vec()
}

fn neighbors(map: &Map, Cell { row, col }: Cell) -> Vec<Cell> {
    let around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
    around
        .map(|(row, col)| Cell::new(row, col))
        .into_iter()
        .filter(|&it| map.is_floor(it))
        .collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_row_tells_the_truth(tiles in prop::collection::vec(0..5u8, 20), a in 0..3i32, b in 0..3i32, bump in 0..4i32) {
        let (start, goal) = (Cell::new(0, 0), Cell::new(3, 4));
        let map = Map::from_fn(4, 5, &mut |cell| match tiles[(cell.row * 5 + cell.col) as usize] {
            0 if cell != start && cell != goal => None,
            cost => Some(cost.max(1).into()),
        }).unwrap();
        let formula = format!("{a} * dx + {b} * dy + ({bump} if row == 1 else 0)");
        let h = |it: Cell| a * (4 - it.col) + b * (3 - it.row) + if it.row == 1 { bump } else { 0 };
        let cost = |cell| map.cost(cell).unwrap() as i32;
        let back = |&to: &Cell| neighbors(&map, to).into_iter().map(move |from| (from, cost(to)));
        let mut rest: Vec<_> = dijkstra_all(&goal, back).into_iter().map(|(at, it)| (at, it.1)).collect();
        rest.push((goal, 0));
        let is_steep = |from| neighbors(&map, from).into_iter().any(|to| h(from) > cost(to) + h(to));
        let finding = match () {
            _ if rest.iter().any(|&(at, rest)| h(at) > rest) => "overestimates",
            _ if rest.iter().any(|&(at, _)| is_steep(at)) => "admissible only",
            _ => "consistent",
        };
        let cheapest = rest.iter().find(|it| it.0 == start).map(|it| it.1.to_string());

        let rows = rows(map.clone(), &[("moves", "4"), ("heuristic", &formula)]);
        prop_assert_eq!((rows[0].name, rows[0].is_in_force, rows[0].finding), ("Your formula", true, finding));
        for row in &rows {
            prop_assert_eq!(row.is_cheapest, cheapest.as_ref().map(|_| row.cost == cheapest), "{:?}", row);
            prop_assert!(row.finding == "overestimates" || row.cost == cheapest, "{row:?}");
        }
    }
}

#[test]
fn the_perfect_heuristic_expands_only_the_path_whatever_the_weight() {
    let map = Map::from_rows(&[[1., 1., 1., 1.], [2., 9., 9., 1.], [2., 2., 2., 1.]]).unwrap();
    for extra in [("weight", "3"), ("algorithm", "bfs")] {
        let rows = rows(map.clone(), &[("moves", "4"), extra]);
        let perfect = rows.last().unwrap();
        assert_eq!((perfect.name, perfect.expansions), ("Perfect", Some(6)));
        assert_eq!((perfect.finding, perfect.cost.as_deref()), ("consistent", Some("5")));
    }
}

#[test]
fn a_graph_has_its_own_table_and_a_tour_no_perfect_heuristic() {
    let json = r#"{"directed": true, "start": "S", "goals": ["G"], "heuristic": {"S": 0, "A": 6, "B": 1, "C": 1, "G": 0},
        "edges": [["S", "A", 1], ["S", "B", 2], ["A", "C", 1], ["B", "C", 2], ["C", "G", 5]]}"#;
    let graph = gridstep_formats::graph_from_json(json).unwrap();
    let told = |row: &HeuristicRow| (row.name, row.finding, row.is_cheapest.unwrap());
    assert_eq!(
        rows(graph.clone(), &[("revisit", "relax-open")]).iter().map(told).collect::<Vec<_>>(),
        [
            ("Each node's own h", "admissible only", false),
            ("Zero", "consistent", true),
            ("Perfect", "consistent", true)
        ]
    );
    let names: Vec<_> = rows(graph, &[("visit", "all")]).iter().map(|row| row.name).collect();
    assert_eq!(names, ["Spanning tree", "Zero"]);
}

#[test]
fn a_formula_begins_as_the_rule_that_it_replaces() {
    let map = Map::from_rows(&[[1., 3., 1., 2.], [2., -1., 4., 1.], [1., 2., 2., 1.]]).unwrap();
    let board = Board::from(map);
    for heuristic in ["auto", "zero", "manhattan", "euclidean", "octile", "chebyshev"] {
        for preset in ["none", "movingai", "pacman"] {
            let named = options(&[("preset", preset), ("heuristic", heuristic)]);
            let mut typed = named;
            for field in rule_fields(&named, &board) {
                if let Some(formula) = field.formula {
                    typed.set(field.name, Some(&formula.starter)).unwrap();
                }
            }
            let [named, typed] = [named, typed].map(|options| {
                let problem = Problem::new(&board, &options).unwrap();
                let numbers =
                    [problem.number(problem.node(0).h()), problem.solve().unwrap().cost.unwrap()];
                numbers.map(|number| (number * 1e6).round())
            });
            assert_eq!(named, typed, "{preset}, {heuristic}");
        }
    }
}
