//! The shortcuts that huge maps take give what the plain way gives.

use crate::support::*;
use gridstep_app::session::Session;
use gridstep_core::choice::Choice;
use gridstep_core::map::{CLOCKWISE, Generator, generate};
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Algorithm;
use gridstep_core::timeline::Timeline;
use proptest::prelude::*;

/// How many calls it took.
fn record_in_slices(timeline: &mut Timeline) -> usize {
    timeline.work_in_slices();
    (1..).find(|_| timeline.record(u32::MAX).is_ok() && timeline.outcome().is_some()).unwrap()
}

#[test]
fn a_sliced_search_stops_short_and_records_the_same() {
    let open = vec![vec![1.0; 600]; 600];
    let mut shut = open.clone();
    (shut[598][598], shut[598][599], shut[599][598]) = (-1.0, -1.0, -1.0);
    let mut specked = shut.clone();
    specked
        .iter_mut()
        .step_by(5)
        .for_each(|row| row.iter_mut().skip(3).step_by(7).for_each(|cost| *cost = -1.0));
    for (rows, algorithm) in [
        (&open, Algorithm::DfsRecursive),
        (&shut, Algorithm::DfsRecursive),
        (&specked, Algorithm::Jps),
    ] {
        let map = Map::from_rows(rows).unwrap();
        let options = gridstep_core::rules::Options::default().with("preset", "movingai").unwrap();
        let options = options.with("algorithm", algorithm.name()).unwrap();
        let options = options.with("order", "N,S,E,W").unwrap().with("goal", "599,599").unwrap();
        let problem = gridstep_core::search::Grid::from_options(&map, &options).unwrap();
        let (whole, mut sliced) = (
            Timeline::complete(&posed(&problem)).unwrap(),
            Timeline::new(&posed(&problem)).unwrap(),
        );
        assert!(record_in_slices(&mut sliced) > 1, "{algorithm:?}");
        assert_eq!(sliced.outcome(), whole.outcome());
        assert_eq!(sliced.steps_shared_with(&whole), whole.steps());
        for step in [1, whole.steps() / 2, whole.steps()] {
            assert_eq!(sliced.at(step).happenings(50), whole.at(step).happenings(50));
            assert_eq!(sliced.at(step).frontier(0..5), whole.at(step).frontier(0..5));
        }
    }
}

#[test]
fn a_large_map_is_generated_in_slices_and_can_be_cancelled() {
    for &generator in Generator::ALL {
        let mut session = Session::open(None, &[]).unwrap();
        session.generate(generator, 700, 500, 3).unwrap();
        assert!(session.work());
        session.cancel(true);
        while session.work() {}
        assert_eq!((session.overview().rows, session.overview().is_cancelled), (4, false));

        session.generate(generator, 700, 500, 3).unwrap();
        while session.overview().rows == 4 {
            assert!(session.work());
        }
        assert!(*session.workspace().grid().unwrap() == generate(generator, 700, 500, 3).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_resized_and_edited_map_knows_its_floor_and_costs(
        old in any_map(),
        (rows, cols) in (1..20usize, 1..20usize),
        edits in prop::collection::vec((0..20, 0..20, prop::sample::select(vec![None, Some(0.5), Some(7.0)])), 0..6),
    ) {
        let mut map = old.resized(rows, cols).unwrap();
        for cell in map.cells() {
            prop_assert_eq!(map.cost(cell), old.id(cell).map_or(Some(1.0), |id| old.tile(id)));
        }
        for (row, col, tile) in edits {
            map.set(Cell::new(row, col), tile).unwrap();
        }
        for cell in map.cells() {
            let floor = CLOCKWISE.into_iter().filter(|&way| map.is_floor(cell.toward(way)));
            prop_assert_eq!(map.floor_around(map.id(cell).unwrap()), floor.map(|way| way.bit()).sum::<u8>());
        }
        let costs = || map.cells().filter_map(|cell| map.cost(cell));
        prop_assert_eq!(map.cost_range().min, costs().reduce(f64::min).unwrap_or(1.0));
        prop_assert_eq!(map.cost_range().max, costs().reduce(f64::max).unwrap_or(1.0));
    }
}
