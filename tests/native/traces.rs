//! Tuning must not change any trace. This pins every event of many searches, under all rules.
//!
//! The digest says only that nothing changed: the other tests say that the traces are right.

use gridstep_core::choice::Choice;
use gridstep_core::map::CLOCKWISE;
use gridstep_core::map::Map;
use gridstep_core::rules::*;
use gridstep_core::search::{Event, Grid, GridSearch, Watch};

/// Its own generator, so that no library's update changes the problems.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn problem(&mut self) -> Grid {
        let mut rules = Rules {
            algorithm: self.pick(Algorithm::ALL),
            moves: self.pick(Choice::ALL),
            corners: self.pick(Choice::ALL),
            costs: self.pick(Choice::ALL),
            diagonal: self.pick(Choice::ALL),
            count_start: self.pick(&[false, true]),
            move_cost: None,
            visit: Visiting::Any,
            heuristic: self.pick(Heuristic::NAMED),
            weight: self.pick(&[1.0, 1.0, 1.0, 0.0, 0.5, 1.1, 3.0, 100.0]),
            order: Order::starting_with(&CLOCKWISE.map(|_| self.pick(&CLOCKWISE))),
            ties: self.pick(Choice::ALL),
            revisit: self.pick(crate::support::GRAPH_SEARCHES),
            goal_test: self.pick(Choice::ALL),
        };
        if self.below(3) == 0 {
            rules.algorithm = Algorithm::AStar;
        }
        if rules.algorithm == Algorithm::Jps {
            (rules.moves, rules.diagonal, rules.costs) =
                (Moves::Eight, Diagonal::Sqrt2, Costs::Unit);
        }
        let palette = self.pick(&[
            &[1.0][..],
            &[1.0],
            &[0.0],
            &[1.0, 1.0, 2.0, 3.0, 9.0],
            &[0.0, 0.1, 0.2, 0.3, 2.5],
            &[0.001, 1.0, 1e9],
            &[1.0, 200.0, 1e15],
        ]);
        let (longest, walls) = (self.pick(&[6, 20, 90]), self.pick(&[0, 5, 20, 35]));
        let (rows, cols) = (1 + self.below(longest), 1 + self.below(longest));
        let mut tile = |_| (self.below(100) >= walls).then(|| self.pick(palette));
        let mut map = Map::from_fn(rows, cols, &mut tile).unwrap();
        let [start, goal] = [(); 2].map(|_| map.cell(self.below(rows * cols) as u32));
        map.set(start, Some(palette[0])).unwrap();
        Grid::new(&map, rules, start, goal).unwrap()
    }
}

#[test]
fn no_trace_has_changed() {
    const MOST_STEPS: usize = 10_000;
    let (mut dice, mut digest) = (Dice(1), 0u64);
    for _ in 0..4000 {
        let problem = dice.problem();
        let mut add = |event| {
            let words = match event {
                Event::Round { bound } => [0, bound.to_bits(), 0, 0, 0],
                Event::Queued { entry, reason, way, side } => {
                    let how = (reason as u64) << 4 | u64::from(way.0) << 1 | side as u64;
                    [1, entry.node.into(), entry.parent.into(), entry.g.0, how]
                }
                Event::Skipped { node, g, reason, way } => {
                    [2, node.into(), g.0, reason as u64, way.0.into()]
                }
                Event::Discarded { serial, node } => [3, serial.into(), node.into(), 0, 0],
                Event::Expanded { entry, .. } => {
                    [4, entry.serial.into(), entry.node.into(), entry.parent.into(), entry.g.0]
                }
                Event::Backtracked { serial, node } => [5, serial.into(), node.into(), 0, 0],
            };
            for word in words {
                digest = (digest.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        };
        let [mut watched, mut unwatched] = [(); 2].map(|_| GridSearch::new(&problem).unwrap());
        watched.advance(MOST_STEPS, &mut Watch(&mut add)).unwrap();
        unwatched.advance(MOST_STEPS, &mut ()).unwrap();
        assert_eq!(watched.outcome(), unwatched.outcome());
    }
    assert_eq!(digest, 13878958720786189438);
}
