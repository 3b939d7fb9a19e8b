//! No correct answer is marked wrong, however its program breaks ties. The searches here share no
//! code with the engine.

use crate::check::check;
use crate::support::*;
use gridstep_core::map::{CLOCKWISE, Direction, Random};
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::rules::*;
use gridstep_core::search::{Grid, GridSearch};
use gridstep_core::timeline::Timeline;
use gridstep_teach::learn::check::CheckMark;
use proptest::prelude::*;
use std::collections::{HashMap, HashSet};

/// Sums that are equal on paper differ by less than this, and no others do.
const NOISE: f64 = 1e-9;

fn key(problem: &Grid, cell: Cell, g: f64) -> f64 {
    let (map, rules, goal) = (problem.map(), problem.rules(), problem.goal());
    let (a, b) = (f64::from((cell.row - goal.row).abs()), f64::from((cell.col - goal.col).abs()));
    let mut h = match rules.heuristic_in_force() {
        Heuristic::Manhattan => a + b,
        Heuristic::Euclidean => a.hypot(b),
        Heuristic::Octile => a.max(b) + (2f64.sqrt() - 1.0) * a.min(b),
        Heuristic::Chebyshev => a.max(b),
        _ => 0.0,
    };
    if (rules.heuristic, rules.costs) == (Heuristic::Auto, Costs::Cell) {
        h *= map.cells().filter_map(|cell| map.cost(cell)).fold(f64::MAX, f64::min);
    }
    if rules.algorithm == Algorithm::Greedy { h } else { g + rules.weight * h }
}

/// The path and the expansion order, with `pick` choosing among so many ties.
fn run(problem: &Grid, ways: &[Direction], pick: &mut dyn FnMut(usize) -> usize) -> [Vec<Cell>; 2] {
    let (rules, start, goal) = (problem.rules(), problem.start(), problem.goal());
    let is_recursive = rules.algorithm == Algorithm::DfsRecursive;
    // A stack that holds every route, pushed in reverse, visits as recursion does.
    let revisit = if is_recursive { Revisit::Duplicate } else { rules.revisit_in_force() };
    let relaxes = matches!(revisit, Revisit::Relax | Revisit::RelaxOpen);
    let mut open = vec![(start, 0.0, start)];
    let mut known = HashMap::from([(start, (0.0, start))]);
    let (mut closed, mut order) = (HashSet::new(), Vec::new());
    'search: loop {
        open.retain(|(cell, g, _)| !closed.contains(cell) && (!relaxes || known[cell].0 == *g));
        let keys: Vec<f64> = open.iter().map(|&(cell, g, _)| key(problem, cell, g)).collect();
        let Some(least) = keys.iter().copied().reduce(f64::min) else { return [vec![], order] };
        let ties: Vec<usize> = (0..open.len()).filter(|&at| keys[at] < least + NOISE).collect();
        let (cell, g, parent) = open.remove(match rules.algorithm {
            Algorithm::Bfs => 0,
            Algorithm::Dfs | Algorithm::DfsRecursive => open.len() - 1,
            _ => ties[pick(ties.len())],
        });
        if revisit == Revisit::Duplicate {
            known.insert(cell, (g, parent));
        }
        closed.insert(cell);
        order.push(cell);
        if cell == goal {
            break;
        }
        for next in ways.iter().map(|&way| cell.toward(way)) {
            let Some(cost) = move_cost(problem.map(), rules, cell, next) else { continue };
            let g = known[&cell].0 + cost;
            let is_queued = known.get(&next).is_none_or(|&(old, _)| match revisit {
                Revisit::Never => false,
                Revisit::Relax => g < old - NOISE,
                Revisit::RelaxOpen => g < old - NOISE && !closed.contains(&next),
                _ => !closed.contains(&next),
            });
            if is_queued {
                closed.remove(&next);
                known.insert(next, (g, cell));
                open.push((next, g, cell));
                if next == goal && rules.goal_test == GoalTest::Generated && !is_recursive {
                    break 'search;
                }
            }
        }
    }
    let back = std::iter::successors(Some(goal), |cell| (*cell != start).then(|| known[cell].1));
    [back.collect::<Vec<_>>().into_iter().rev().collect(), order]
}

fn printed(label: &str, cells: &[Cell]) -> String {
    format!("{label}: [{}]\n", cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "))
}

/// Returns whether the bare path was left undecided.
fn assert_accepted(problem: &Grid, path: &[Cell], order: &[Cell]) -> bool {
    let bare = printed("path", path);
    let short = order
        .strip_suffix(&[problem.goal()])
        .filter(|_| problem.rules().algorithm != Algorithm::Bidirectional);
    for order in [order, short.unwrap_or(order)] {
        let report = check(problem, &(printed("expanded", order) + &bare));
        assert_eq!(report.recipe.mark, CheckMark::Yes, "{:?} {report:?}", problem.rules());
    }
    let report = check(problem, &bare);
    assert_eq!(report.legal.mark, CheckMark::Yes);
    assert_ne!(report.recipe.mark, CheckMark::No, "{:?} {report:?}", problem.rules());
    if let Some(cost) = path.first().and_then(|_| walked_cost(problem, path)) {
        assert_eq!(
            report.cheapest.mark == CheckMark::Yes,
            is_close(Some(cost), oracle_cost(problem))
        );
    }
    report.recipe.mark == CheckMark::Undecided
}

fn walled(random: &mut Random, side: usize, options: &Options) -> Grid {
    let last = Cell::new(side as i32 - 1, side as i32 - 2);
    let mut tile =
        |cell| (cell == last || cell == Cell::default() || !random.chance(22)).then_some(1.0);
    let map = Map::from_fn(side, side, &mut tile).unwrap();
    Grid::new(&map, options.rules(&map), last, Cell::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_correct_answer_is_marked_wrong(
        problem in any_problem(),
        ways in Just(CLOCKWISE).prop_shuffle(),
        seed: u32,
    ) {
        use Algorithm::*;
        let (mut random, rules) = (Random::new(seed), *problem.rules());
        // Floats cannot tell a tie from a near miss among costs of 0.001 and 1e9.
        let fits_floats = problem.map().cost_range().max < 1e9;
        let [path, order] = if fits_floats && !matches!(rules.algorithm, Bidirectional | Iddfs | IdaStar) {
            run(&problem, &ways, &mut |ties| random.below(ties))
        } else {
            let other = problem.with_rules(Rules { order: Order::starting_with(&ways), ..rules });
            let (mut search, mut choices) = (GridSearch::new(&other).unwrap(), Vec::new());
            search.advance(0, &mut ()).unwrap();
            while search.outcome().is_none() && search.expansions() < 300 {
                let ties = search.ties();
                if let Some(entry) = ties.get(random.below(ties.len())) {
                    choices.push((search.expansions() as u32 + 1, other.map().cell(entry.node).into()));
                    search.choose(other.map().cell(entry.node));
                }
                search.advance(1, &mut ()).unwrap();
            }
            let Some(outcome) = search.outcome() else { return Ok(()) };
            let mut timeline = Timeline::with_choices(&posed(&other), &choices).unwrap();
            timeline.record(u32::MAX).unwrap();
            [outcome.path.clone(), (1..=timeline.steps()).filter_map(|step| timeline.expanded(step)?.cell()).collect()]
        };
        assert_accepted(&problem, &path, &order);
    }
}

#[test]
fn faithful_runs_of_flawed_presets_are_recognized_from_the_path_alone() {
    let mut random = Random::new(2);
    for recipe in ["tutorial astar", "homework astar", "drone astar", "pacman greedy", "drone dfs"]
    {
        let (preset, algorithm) = recipe.split_once(' ').unwrap();
        let options = Options::default()
            .with("preset", preset)
            .unwrap()
            .with("algorithm", algorithm)
            .unwrap();
        let mut undecided = 0;
        for _ in 0..300 {
            let problem = walled(&mut random, 16, &options);
            let mut ways = CLOCKWISE;
            (1..8).for_each(|at| ways.swap(at, random.below(at + 1)));
            let [path, order] = run(&problem, &ways, &mut |ties| random.below(ties));
            undecided += usize::from(assert_accepted(&problem, &path, &order));
        }
        assert!(undecided <= 3, "{recipe}: {undecided} of 300 are undecided");
    }
}

/// A legal path that wanders, with its loops left in or taken out.
fn wander(problem: &Grid, random: &mut Random, keeps_loops: bool) -> Vec<Cell> {
    let mut path = vec![problem.start()];
    while let Some(&cell) = path.last().filter(|&&cell| cell != problem.goal()) {
        let next = cell.toward(CLOCKWISE[random.below(8)]);
        let is_away = next.row + next.col > cell.row + cell.col;
        if move_cost(problem.map(), problem.rules(), cell, next).is_some()
            && !(is_away && random.chance(50))
        {
            path.truncate(
                path.iter().position(|&old| old == next && !keeps_loops).unwrap_or(path.len()),
            );
            path.push(next);
        }
    }
    path
}

#[test]
fn wandering_paths_are_decided() {
    for (preset, algorithm, most_undecided) in
        [("tutorial", "astar", 6), ("homework", "astar", 6), ("pacman", "greedy", 0)]
    {
        let options = Options::default().with("preset", preset).unwrap();
        let options = options.with("algorithm", algorithm).unwrap();
        let (mut random, mut undecided) = (Random::new(5), 0);
        for _ in 0..30 {
            let problem = std::iter::repeat_with(|| walled(&mut random, 10, &options))
                .find(|problem| oracle_cost(problem).is_some())
                .unwrap();
            for keeps_loops in [true, false] {
                let path = wander(&problem, &mut random, keeps_loops);
                let mark = check(&problem, &printed("path", &path)).recipe.mark;
                let has_loop = HashSet::<&Cell>::from_iter(&path).len() < path.len();
                assert!(!has_loop || mark == CheckMark::No, "{preset}: {path:?}");
                undecided += usize::from(mark == CheckMark::Undecided);
            }
        }
        assert!(undecided <= most_undecided, "{preset}: {undecided} of 60 are undecided");
    }
}

/// Every path that some sequence of tie choices gives, unless there are too many sequences.
fn all_paths(problem: &Grid) -> Option<HashSet<Vec<Cell>>> {
    let (mut paths, mut picks) = (HashSet::new(), Vec::<(usize, usize)>::new());
    for _ in 0..200 {
        let mut depth = 0;
        let [path, _] = run(problem, &CLOCKWISE, &mut |ties| {
            picks.extend((depth == picks.len()).then_some((0, ties)));
            depth += 1;
            picks[depth - 1].0
        });
        paths.insert(path);
        while picks.pop_if(|(pick, ties)| *pick + 1 == *ties).is_some() {}
        let Some((pick, _)) = picks.last_mut() else { return Some(paths) };
        *pick += 1;
    }
    None
}

#[test]
fn a_dear_path_follows_the_recipe_exactly_when_some_tie_break_gives_it() {
    let (mut random, mut verdicts) = (Random::new(3), [0; 2]);
    for round in 0..600 {
        let pairs = [
            ("revisit", ["never", "overwrite", "duplicate"][round % 3]),
            ("algorithm", ["astar", "greedy"][round % 2]),
        ];
        let options = pairs
            .iter()
            .fold(Options::default(), |all, (name, value)| all.with(name, value).unwrap());
        let problem = walled(&mut random, 4 + round % 2, &options);
        let Some(possible) = all_paths(&problem) else { continue };
        let wanderer = problem.with_rules(Rules { algorithm: Algorithm::Dfs, ..*problem.rules() });
        let others = (0..4).map(|turn| {
            run(&wanderer, &CLOCKWISE.map(|way| way.turned(2 * turn)), &mut |_| 0)[0].clone()
        });
        for path in others.chain(possible.clone()).filter(|path| !path.is_empty()) {
            let report = check(&problem, &printed("path", &path));
            if report.cheapest.mark == CheckMark::No {
                let is_possible = possible.contains(&path);
                assert_eq!(
                    report.recipe.mark,
                    if is_possible { CheckMark::Yes } else { CheckMark::No }
                );
                verdicts[usize::from(is_possible)] += 1;
            }
        }
    }
    assert!(verdicts[0] > 100 && verdicts[1] > 20, "{verdicts:?}");
}

#[test]
fn every_recorded_recipe_is_followed() {
    for case in recipes() {
        assert!(!assert_accepted(
            &recipe_problem(&case),
            &cells(&case["path"]),
            &cells(&case["expanded"])
        ));
    }
}

#[test]
fn jump_point_search_may_list_only_its_jump_points() {
    let jps = problem(&[[1.0; 6]; 3], "preset=movingai algorithm=jps");
    assert_eq!(
        check(&jps, "expanded (0,0) (2,2) (2,5)\npath (0,0) (2,2) (2,5)\ncost 5.83").summary,
        "Correct"
    );
}
