//! The engine against recipes computed elsewhere, and against the `pathfinding` crate.

use crate::support::*;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::rules::*;
use gridstep_core::search::{Event, Grid, GridSearch, STEP_BUDGET, Watch};
use gridstep_core::timeline::Timeline;
use proptest::prelude::*;

const DRONE: [[f64; 4]; 4] =
    [[2., 3., 1., -1.], [1., -1., 4., 2.], [1., 2., 3., 1.], [3., -1., 2., 1.]];

fn expanded(problem: &Grid) -> Vec<Cell> {
    let timeline = Timeline::complete(&posed(problem)).unwrap();
    (1..=timeline.steps()).map(|step| timeline.expanded(step).unwrap().cell().unwrap()).collect()
}

fn options_of(problem: &Grid) -> Options {
    let (rules, mut options) = (problem.rules(), Options::default());
    (options.algorithm, options.moves, options.corners) =
        (Some(rules.algorithm), Some(rules.moves), Some(rules.corners));
    (options.costs, options.diagonal, options.count_start) =
        (Some(rules.costs), Some(rules.diagonal), Some(rules.count_start));
    (options.heuristic, options.weight, options.order) =
        (Some(rules.heuristic), Some(rules.weight), Some(rules.order));
    (options.ties, options.revisit, options.goal_test) =
        (Some(rules.ties), Some(rules.revisit), Some(rules.goal_test));
    options
}

#[test]
fn every_recipe_is_reproduced_exactly() {
    let cases = recipes();
    assert_eq!(cases.len(), 56);
    for case in cases {
        let (problem, name) = (recipe_problem(&case), &case["name"]);
        let outcome = problem.solve().unwrap();
        assert_eq!(outcome.found(), case["found"], "{name}");
        assert_eq!(outcome.cost, case["cost"].as_f64(), "{name}");
        assert_eq!(outcome.path, cells(&case["path"]), "{name}");
        assert_eq!(expanded(&problem), cells(&case["expanded"]), "{name}");
        assert_eq!(
            problem.cheapest().solve().unwrap().cost,
            case["optimalCost"].as_f64(),
            "{name}"
        );
    }
}

#[test]
fn the_worked_example_needs_no_preset() {
    let outcome = problem(&DRONE, "goal=1,2").solve().unwrap();
    assert_eq!(outcome.path, [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 2)]);
    assert_eq!(problem(&DRONE, "goal=1,2 countStart=true").solve().unwrap().cost, Some(9.0));
}

#[test]
fn a_bad_start_is_an_error_and_a_bad_goal_is_no_path() {
    let map = Map::from_rows(&DRONE).unwrap();
    let solve =
        |name, value| crate::support::solve(&map, &Options::default().with(name, value).unwrap());
    assert!(solve("start", "1,1").unwrap_err().to_string().contains("on a wall"));
    assert!(solve("start", "-1,0").unwrap_err().to_string().contains("outside"));
    for (goal, reason) in [("1,1", "on a wall"), ("2147483647,-2147483648", "outside")] {
        let outcome = solve("goal", goal).unwrap();
        assert_eq!(outcome.expansions, 0);
        assert!(outcome.reason.unwrap().contains(reason));
    }
}

#[test]
fn costs_that_are_equal_on_paper_tie() {
    // In floats 0.1 + 0.2 is dearer than 0.3, which would send (1, 0) ahead of (0, 2).
    let problem = problem(&[[0.0, 0.1, 0.2], [0.3, -1.0, 5.0]], "algorithm=dijkstra moves=4");
    assert_eq!(expanded(&problem)[2..4], [Cell::new(0, 2), Cell::new(1, 0)]);
    assert_eq!(problem.price(&[Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)]), 0.3);
}

#[test]
fn sums_of_roots_reopen_nothing() {
    for heuristic in ["octile", "euclidean"] {
        let options = format!("preset=movingai ties=fifo heuristic={heuristic}");
        let mut order = expanded(&problem(&vec![vec![1.0; 90]; 50], &options));
        let expansions = order.len();
        order.sort();
        order.dedup();
        assert_eq!(order.len(), expansions);
    }
}

#[test]
fn each_tie_rule_picks_its_own_cell() {
    // From the middle, east and south both have f = 2.
    let open = [[1.0; 3]; 3];
    let after_start = |ties| {
        expanded(&problem(&open, &format!("start=1,1 order=S,E ties={ties}")))[1..3].to_vec()
    };
    let (east, south, goal) = (Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 2));
    assert_eq!(after_start("fifo"), [south, east]);
    assert_eq!(after_start("lifo"), [east, goal]);
    assert_eq!(after_start("position"), [east, south]);
    assert_eq!(after_start("deepest"), [east, goal]);
}

#[test]
fn a_tied_cell_can_be_chosen_and_no_other() {
    let mut search = GridSearch::new(&problem(&[[1.0; 3]; 3], "start=1,1")).unwrap();
    search.advance(1, &mut ()).unwrap();
    assert_eq!(search.ties().iter().map(|entry| entry.node).collect::<Vec<_>>(), [5, 7]);
    assert!(!search.choose(Cell::new(0, 1)));
    assert!(search.choose(Cell::new(2, 1)));
    search.advance(9, &mut ()).unwrap();
    assert_eq!(search.outcome().unwrap().path[1], Cell::new(2, 1));
}

#[test]
fn recursive_dfs_crosses_a_million_cells() {
    let outcome =
        problem(&vec![vec![1.0; 1024]; 1024], "algorithm=dfs-recursive order=E,W,S goal=1023,0")
            .solve()
            .unwrap();
    assert_eq!(outcome.path.len(), 1024 * 1024);
}

#[test]
fn bidirectional_search_goes_on_after_the_frontiers_meet() {
    let map = [[1., 1., 1., 1.], [1., 1., -1., 1.], [1., 1., -1., 1.]];
    let outcome = problem(&map, "algorithm=bidirectional moves=8 diagonal=sqrt2").solve().unwrap();
    assert!(is_close(outcome.cost, Some(3.0 + 2f64.sqrt())));
}

#[test]
fn iterative_deepening_says_when_its_budget_runs_out() {
    let outcome = problem(&vec![vec![1.0; 200]; 200], "algorithm=iddfs").solve().unwrap();
    assert_eq!((outcome.found(), outcome.expansions), (false, STEP_BUDGET));
    assert!(outcome.reason.unwrap().contains("budget"));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn sound_searches_cost_what_the_oracle_says(problem in any_problem()) {
        let cheapest = oracle_cost(&problem);
        for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Bidirectional, Algorithm::IdaStar] {
            let rules = Rules { algorithm, ties: problem.rules().ties, ..problem.rules().cheapest() };
            let cost = problem.with_rules(rules).solve().unwrap().cost;
            prop_assert!(is_close(cost, cheapest), "{algorithm:?}: {cost:?} against {cheapest:?}");
        }
    }

    #[test]
    fn named_heuristics_are_sound_where_they_are_admissible(problem in any_problem(), heuristic in proptest::sample::select(Heuristic::NAMED)) {
        let rules = Rules { heuristic, costs: Costs::Unit, ..problem.rules().cheapest() };
        let admissible = match heuristic {
            Heuristic::Manhattan => rules.moves == Moves::Four,
            Heuristic::Euclidean | Heuristic::Octile => rules.moves == Moves::Four || rules.diagonal == Diagonal::Sqrt2,
            _ => true,
        };
        let problem = problem.with_rules(rules);
        prop_assert!(!admissible || is_close(problem.solve().unwrap().cost, oracle_cost(&problem)));
    }

    #[test]
    fn bfs_and_iterative_deepening_take_the_fewest_steps(problem in any_problem()) {
        let steps = Rules { costs: Costs::Unit, diagonal: Diagonal::Same, count_start: false, ..*problem.rules() };
        let fewest = oracle_cost(&problem.with_rules(steps));
        for algorithm in [Algorithm::Bfs, Algorithm::Iddfs] {
            let path = problem.with_rules(Rules { algorithm, ..*problem.rules() }).solve().unwrap().path;
            prop_assert_eq!(path.len().checked_sub(1).map(|moves| moves as f64), fewest);
        }
    }

    #[test]
    fn every_path_is_legal_and_sums_to_its_cost(problem in any_problem()) {
        let outcome = problem.solve().unwrap();
        prop_assert_eq!(outcome.found(), oracle_cost(&problem).is_some());
        if outcome.found() {
            prop_assert_eq!((outcome.path[0], outcome.path[outcome.path.len() - 1]), (problem.start(), problem.goal()));
            prop_assert!(is_close(walked_cost(&problem, &outcome.path), outcome.cost));
        }
    }

    #[test]
    fn any_tie_can_be_chosen_and_the_path_stays_cheapest(
        problem in any_problem(),
        algorithm in proptest::sample::select(vec![Algorithm::AStar, Algorithm::Bidirectional]),
    ) {
        let mut search = GridSearch::new(&problem.with_rules(Rules { algorithm, ..problem.rules().cheapest() })).unwrap();
        search.advance(0, &mut ()).unwrap();
        while search.outcome().is_none() {
            let (chosen, mut taken) = (search.ties().pop(), None);
            prop_assert!(chosen.is_none_or(|entry| search.choose(problem.map().cell(entry.node))));
            search.advance(1, &mut Watch(&mut |event| if let Event::Expanded { entry, .. } = event {
                taken = Some(entry);
            })).unwrap();
            prop_assert_eq!(taken, chosen);
        }
        prop_assert!(is_close(search.outcome().unwrap().cost, oracle_cost(&problem)));
    }

    #[test]
    fn stepping_and_solving_twice_all_agree(problem in any_problem()) {
        let outcome = problem.solve().unwrap();
        let mut steps = crate::support::steps(problem.map(), &options_of(&problem)).unwrap();
        let cells: Vec<Cell> = steps.by_ref().map(|step| step.unwrap().cell).collect();
        prop_assert_eq!(cells.len(), outcome.expansions);
        prop_assert_eq!(cells, expanded(&problem));
        prop_assert_eq!(steps.outcome(), Some(&outcome));
        prop_assert_eq!(problem.solve().unwrap(), outcome);
    }
}
