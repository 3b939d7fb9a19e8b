//! Seeded maps: always solvable, and the same in every release.

use crate::support::oracle_cost;
use gridstep_core::choice::Choice;
use gridstep_core::map::Map;
use gridstep_core::map::{Generator, generate};
use gridstep_core::rules::Options;
use gridstep_core::search::Grid;

/// A map of one-digit costs, a letter a cell.
pub fn picture(map: &Map) -> String {
    let mut text = format!("{} to {}", map.start.unwrap(), map.goal.unwrap());
    for cell in map.cells() {
        text += if cell.col == 0 { "\n" } else { "" };
        text += &map.cost(cell).map_or("#".into(), |cost| cost.to_string().replace('1', "."));
    }
    text + "\n\n"
}

#[test]
fn the_start_and_goal_are_joined_at_every_size() {
    let options = Options::default().with("moves", "4").unwrap();
    let sides = [1, 2, 3, 4, 5, 6, 7, 8, 13, 30];
    for &generator in Generator::ALL {
        for (rows, cols) in sides.iter().flat_map(|&rows| sides.map(|cols| (rows, cols))) {
            for seed in [0, 1, 2, u32::MAX] {
                let map = generate(generator, rows, cols, seed).unwrap();
                assert_eq!((map.rows(), map.cols()), (rows, cols));
                let problem = Grid::from_options(&map, &options).unwrap();
                assert!(oracle_cost(&problem).is_some(), "{generator:?} {}", picture(&map));
            }
        }
        let long = generate(generator, 4096, 64, 1).unwrap();
        assert!(crate::support::solve(&long, &options).unwrap().found());
        assert!(generate(generator, 0, 5, 1).is_err() && generate(generator, 5, 4097, 1).is_err());
    }
}

#[test]
fn a_seed_yields_the_map_that_it_always_has() {
    let mut all = String::new();
    for &generator in Generator::ALL {
        for (rows, cols, seed) in [(5, 5, 1), (8, 12, 2), (21, 60, u32::MAX)] {
            let map = generate(generator, rows, cols, seed).unwrap();
            all += &format!("{} {seed}: {}", generator.name(), picture(&map));
        }
    }
    assert_eq!(all, include_str!("../fixtures/v1/generated.txt").replace('\r', ""));
}
