//! Finding and shrinking maps on which rules miss the cheapest path.

use crate::check::gridstep;
use crate::support::{cell, is_close, oracle_cost, problem};
use gridstep_core::map::MapKind;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::search::Grid;
use gridstep_teach::learn::{Boards, Counterexample, Grids};

pub fn options(text: &str) -> Options {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.fold(Options::default(), |all, (name, value)| all.with(name, value).unwrap())
}

fn grids(kind: Option<MapKind>, goals: usize) -> Boards {
    Boards::Grids(Grids { kind, goals })
}

fn misses(map: &Map, options: &Options) -> bool {
    Grid::from_options(map, options)
        .is_ok_and(|problem| !is_close(problem.solve().unwrap().cost, oracle_cost(&problem)))
}

/// The map without a row that holds neither end.
fn without_row(map: &Map, row: i32) -> Option<Map> {
    let ends = [map.start?, map.goal?];
    let mut tile =
        |cell: Cell| map.cost(Cell::new(cell.row + i32::from(cell.row >= row), cell.col));
    let mut smaller = Map::from_fn(map.rows() - 1, map.cols(), &mut tile).ok()?;
    [smaller.start, smaller.goal] =
        ends.map(|end| Some(Cell::new(end.row - i32::from(end.row > row), end.col)));
    smaller.kind = map.kind;
    ends.iter().all(|end| end.row != row).then_some(smaller)
}

#[test]
fn flawed_rules_get_a_map_from_which_nothing_more_can_go() {
    for rules in [
        "preset=drone",
        "preset=tutorial",
        "preset=homework",
        "preset=cs50",
        "preset=movingai algorithm=jps weight=3",
        "algorithm=dijkstra diagonal=sqrt2 revisit=never",
        "algorithm=dijkstra diagonal=sqrt2 goalTest=generated",
        "algorithm=bfs",
        "algorithm=iddfs",
    ] {
        for seed in 0..10 {
            let options = options(rules);
            let mut search = Counterexample::new(&options, grids(Some(MapKind::Terrain), 1), seed);
            let mut progress = 0.0;
            while !search.advance(1000).unwrap() {
                progress = if search.progress() < 1.0 { search.progress() } else { progress };
            }
            assert!(progress < 0.25, "{rules} was nearly given up on");
            let miss = search.result().expect(rules);
            let map = miss.board.map().unwrap();
            let problem = Grid::from_options(map, &options).unwrap();
            assert_eq!(problem.solve().unwrap().cost, Some(miss.cost));
            assert!(
                is_close(oracle_cost(&problem), Some(miss.optimal_cost))
                    && miss.cost > miss.optimal_cost
            );

            for cell in map.cells().filter(|&cell| map.cost(cell) != Some(1.0)) {
                let mut simpler = map.clone();
                simpler.set(cell, Some(map.cost(cell).map_or(1.0, |cost| cost - 1.0))).unwrap();
                assert!(!misses(&simpler, &options), "{rules}: {cell} can go");
            }
            let mut smaller = (0..map.rows() as i32).filter_map(|row| without_row(map, row));
            assert!(!smaller.any(|map| misses(&map, &options)), "{rules}: a row can go");
        }
    }
}

#[test]
fn the_command_prints_a_map_that_shows_the_miss() {
    for rules in ["preset=homework", "algorithm=dfs"] {
        let (code, printed) = gridstep(&format!("counterexample --{rules} --seed 7 --json"), ".");
        let found: serde_json::Value = serde_json::from_str(&printed).unwrap();
        let grid: Vec<Vec<f64>> = serde_json::from_value(found["grid"].clone()).unwrap();
        let [start, goal] =
            ["start", "goal"].map(|end| cell(&found[end]).to_string().replace(' ', ""));
        let problem = problem(&grid, &format!("{rules} start={start} goal={goal}"));
        assert_eq!((code, found["cost"].as_f64()), (0, problem.solve().unwrap().cost));
        assert_eq!(found["optimalCost"].as_f64(), oracle_cost(&problem));
    }
    assert_eq!(gridstep("counterexample --algorithm jps --moves 4", ".").0, 2);
}

#[test]
fn finding_none_is_no_proof() {
    let mut search = Counterexample::new(&options("algorithm=dijkstra"), grids(None, 1), 1);
    while !search.advance(usize::MAX).unwrap() {}
    assert!(search.result().is_none() && search.status().contains("no proof"));
}
