//! The verdict and the guarantee, against the `pathfinding` crate and brute force.

use crate::support::*;
use gridstep_core::choice::Choice;
use gridstep_core::map::CLOCKWISE;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::{self, Algorithm, Costs, Diagonal, GoalTest, Moves, Revisit, Rules};
use gridstep_core::search::Grid;
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::CauseKind::*;
use gridstep_teach::explain::*;
use proptest::prelude::*;

fn analyzed(problem: &Grid) -> Analysis {
    let (mut analysis, mut progress) = (Analysis::new(&posed(problem)).unwrap(), 0.0);
    while !analysis.advance(7).unwrap() {
        assert!((progress..1.0).contains(&analysis.progress()));
        progress = analysis.progress();
    }
    assert_eq!(analysis.progress(), 1.0);
    analysis
}

fn judged(problem: &Grid) -> Verdict {
    analyzed(problem).verdict(&Timeline::complete(&posed(problem)).unwrap())
}

fn kinds(verdict: &Verdict) -> Vec<CauseKind> {
    verdict.causes.iter().map(|cause| cause.kind).collect()
}

/// Any problem, with far more A* than its share, since that has the most ways to go wrong.
pub fn any_search() -> impl Strategy<Value = Grid> {
    (any_problem(), 0..10).prop_map(|(problem, lot)| {
        let rules = *problem.rules();
        let (moves, diagonal, costs) = (Moves::Eight, Diagonal::Sqrt2, Costs::Unit);
        problem.with_rules(match lot {
            0 => Rules { algorithm: Algorithm::Jps, moves, diagonal, costs, ..rules },
            1..5 => Rules { algorithm: Algorithm::AStar, ..rules },
            _ => rules,
        })
    })
}

/// Whether the rules can go wrong in this way at all.
pub fn is_possible(kind: CauseKind, rules: &Rules) -> bool {
    let revisit = rules.revisit_in_force();
    match kind {
        Heuristic => rules.traits().uses_h() && rules.heuristic != rules::Heuristic::Auto,
        Weight => rules.weight_in_force() > 1.0,
        FirstKept => revisit == Revisit::Never,
        Overwritten => revisit == Revisit::Overwrite,
        NotReopened => !matches!(revisit, Revisit::Relax | Revisit::Never),
        EarlyGoal => rules.goal_test_in_force() == GoalTest::Generated,
        IgnoresCosts => rules.traits().ignores_costs(),
        IgnoresG => rules.algorithm == Algorithm::Greedy,
        Illegal | OtherG => false,
    }
}

fn true_remaining(problem: &Grid, cell: Cell) -> Option<f64> {
    let rules = Rules { count_start: false, ..*problem.rules() };
    oracle_cost(&Grid::new(problem.map(), rules, cell, problem.goal()).ok()?)
}

/// Counts the cheapest simple paths by trying every simple path.
fn cheapest_paths(problem: &Grid, path: &mut Vec<Cell>, cheapest: Option<f64>) -> usize {
    let last = *path.last().unwrap();
    if last == problem.goal() {
        return usize::from(is_close(walked_cost(problem, path), cheapest));
    }
    let mut count = 0;
    for next in CLOCKWISE.map(|direction| last.toward(direction)) {
        if !path.contains(&next) && move_cost(problem.map(), problem.rules(), last, next).is_some()
        {
            path.push(next);
            count += cheapest_paths(problem, path, cheapest);
            path.pop();
        }
    }
    count
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn the_verdict_agrees_with_the_oracle(problem in any_search()) {
        let (verdict, cheapest, rules) = (judged(&problem), oracle_cost(&problem), problem.rules());
        let outcome = posed(&problem).solve().unwrap();
        prop_assert!(is_close(verdict.cheapest_cost, cheapest));
        prop_assert_eq!(verdict.is_cheapest, outcome.found() && is_close(outcome.cost, cheapest));
        let is_optimal = report(&posed(&problem), &outcome, verdict.cheapest_cost).contains("Optimal");
        prop_assert_eq!(is_optimal, verdict.is_cheapest);

        let is_missed = cheapest.is_some() && !verdict.is_cheapest;
        prop_assert_eq!(!verdict.causes.is_empty(), is_missed);
        prop_assert_eq!(verdict.fix.is_some(), is_missed);
        for cause in &verdict.causes {
            prop_assert!(is_possible(cause.kind, rules), "{:?}", cause);
            prop_assert!((1..=outcome.expansions).contains(&(cause.step.unwrap() as usize)));
            if matches!(cause.kind, Heuristic | Weight) {
                let cell = cause.place.unwrap().cell().unwrap();
                let h = if cause.kind == Weight { problem.weighted_h(cell) } else { problem.h(cell) };
                prop_assert!(problem.number(h) > true_remaining(&problem, cell).unwrap());
            }
        }
        if let Some(fix) = verdict.fix {
            let mut options = options_of(rules);
            for (name, value) in fix.changes {
                prop_assert!(["algorithm", "heuristic", "weight", "revisit", "goalTest"].contains(&name));
                options.set(name, Some(value)).unwrap();
            }
            let fixed = problem.with_rules(options.rules(problem.map()));
            prop_assert!(is_close(fixed.solve().unwrap().cost, cheapest));
        }
    }

    #[test]
    fn a_guarantee_is_never_false(problem in any_search()) {
        let (early, late) = (Analysis::new(&posed(&problem)).unwrap().guarantee(), analyzed(&problem).guarantee());
        prop_assert!(late.cheapest || !early.cheapest);
        prop_assert!(!late.cheapest || is_close(problem.solve().unwrap().cost, oracle_cost(&problem)));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_overlay_marks_exactly_the_flawed_cells(problem in any_search()) {
        let (analysis, map) = (analyzed(&problem), problem.map());
        let h = |cell| problem.number(problem.weighted_h(cell));
        let exceeds = |a: f64, b: f64| a > b * (1.0 + 1e-5) + 1e-7;
        let mut has_flaws = false;
        for cell in map.cells() {
            let expected = true_remaining(&problem, cell).and_then(|rest| {
                let is_steep = CLOCKWISE.map(|way| cell.toward(way)).into_iter().any(|next| {
                    let cost = move_cost(map, problem.rules(), cell, next);
                    cost.is_some_and(|cost| exceeds(h(cell), cost + h(next)))
                });
                let overestimates = exceeds(h(cell), rest).then_some(Flaw::Overestimates);
                overestimates.or(is_steep.then_some(Flaw::Inconsistent))
            });
            prop_assert_eq!(analysis.flaw(map.id(cell).unwrap()), expected, "{}", cell);
            has_flaws |= expected.is_some();
        }
        prop_assert_eq!(analysis.guarantee().has_flaws, has_flaws);
    }

    #[test]
    fn a_race_gives_each_timeline_its_figures(problem in any_search()) {
        let mut options = options_of(problem.rules());
        let mut race = Race::new(&posed(&problem), &options);
        while !race.advance(50).unwrap() {
            prop_assert!((0.0..1.0).contains(&race.progress()));
        }
        prop_assert_eq!(race.rows().len(), Algorithm::ALL.len());
        for (row, &algorithm) in race.rows().iter().zip(Algorithm::ALL) {
            options.algorithm = Some(algorithm);
            match Timeline::complete(&posed(&problem.with_rules(options.rules(problem.map())))) {
                Ok(timeline) => {
                    let (cost, best) = (timeline.outcome().unwrap().cost, oracle_cost(&problem));
                    prop_assert_eq!(row, &figures(&timeline, if is_close(cost, best) { cost } else { best }));
                }
                Err(_) => prop_assert!(row.note.starts_with("Jump point search") && row.cost.is_none()),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_tie_is_reported_exactly_when_there_is_one(
        mut grid in prop::collection::vec(prop::array::uniform3(prop::sample::select(&[-1.0, 0.0, 0.0, 1.0, 2.0][..])), 3),
        ends in prop::array::uniform4(0..3i32),
        rules in any_rules(),
    ) {
        let (start, goal) = (Cell::new(ends[0], ends[1]), Cell::new(ends[2], ends[3]));
        grid[start.row as usize][start.col as usize] = 0.0;
        let problem = Grid::new(&Map::from_rows(&grid).unwrap(), rules, start, goal).unwrap();
        let (verdict, cheapest) = (judged(&problem), oracle_cost(&problem));
        prop_assert_eq!(verdict.has_tie, cheapest_paths(&problem, &mut vec![start], cheapest) > 1);
        prop_assert_eq!(verdict.has_tie, !verdict.tie_path.is_empty());
        prop_assert!(cheapest.is_none() || verdict.tie_path != verdict.cheapest_path);
        for path in [verdict.cheapest_path.cells(), verdict.tie_path.cells()].iter().filter(|path| !path.is_empty()) {
            prop_assert_eq!((path[0], path[path.len() - 1]), (start, goal));
            prop_assert!(is_close(walked_cost(&problem, path), cheapest));
            prop_assert!((0..path.len()).all(|at| !path[..at].contains(&path[at])));
        }
    }
}

#[test]
fn each_flawed_recipe_has_its_own_cause_and_fix() {
    for (name, kind, change) in [
        ("drone: Euclidean overestimates", Heuristic, ("heuristic", "auto")),
        ("tutorial: first discovery is not the cheapest", FirstKept, ("revisit", "relax")),
        ("homework: a cheap parent is overwritten", Overwritten, ("revisit", "relax")),
    ] {
        let case = recipes().into_iter().find(|case| case["name"] == name).unwrap();
        let problem = recipe_problem(&case);
        let verdict = judged(&problem);
        assert_eq!(verdict.cheapest_cost, case["optimalCost"].as_f64());
        assert_eq!(kinds(&verdict), [kind]);
        assert_eq!(verdict.fix.unwrap().changes, [change]);
        assert!(!analyzed(&problem).guarantee().cheapest);
    }
}

#[test]
fn each_other_cause_is_found_at_its_cell_and_step() {
    // Straight across costs 4 + 1; around the bottom costs 4.
    let hill = [[1.0, 4.0, 1.0], [1.0, 1.0, 1.0]];
    let across = |rules| problem(&hill, &format!("moves=4 start=0,0 goal=0,2 {rules}"));
    // The diagonal into the goal costs 9√2; around the corner costs 1 + 9.
    let corner = [[1.0, 1.0], [-1.0, 9.0]];
    // Weighted, A* closes (0, 2) by way of the 5 before it tries the lower row.
    let ledge = [[1.0, 5.0, 1.0, 20.0, 1.0], [1.0, 1.0, 1.0, -1.0, -1.0]];
    for (problem, kind, step, cell, option) in [
        (across("algorithm=bfs"), IgnoresCosts, 1, (0, 1), "algorithm"),
        (across("algorithm=greedy"), IgnoresG, 1, (0, 1), "algorithm"),
        (across("weight=3"), Weight, 3, (1, 0), "weight"),
        (across("algorithm=idastar weight=3"), Weight, 2, (1, 0), "weight"),
        (problem(&corner, "diagonal=sqrt2 goalTest=generated"), EarlyGoal, 1, (1, 1), "goalTest"),
        (
            problem(&ledge, "moves=4 goal=0,4 revisit=relax-open weight=3"),
            NotReopened,
            6,
            (0, 2),
            "weight",
        ),
    ] {
        let verdict = judged(&problem);
        assert_eq!(kinds(&verdict), [kind]);
        let cause = &verdict.causes[0];
        assert_eq!(cause.step, Some(step), "{}", cause.text);
        assert_eq!(cause.place, Some(Cell::new(cell.0, cell.1).into()), "{}", cause.text);
        let fix = verdict.fix.unwrap();
        assert_eq!(fix.changes.iter().map(|change| change.0).collect::<Vec<_>>(), [option]);
    }
}

#[test]
fn two_causes_that_both_applied_are_both_named() {
    // Only the weight lets (0, 1) go first, and only `never` keeps the route that it finds.
    let rows = [[1.0, 5.0, 1.0, 8.0, 1.0], [1.0, 1.0, 1.0, -1.0, -1.0]];
    let verdict = judged(&problem(&rows, "moves=4 goal=0,4 revisit=never weight=3"));
    assert_eq!(kinds(&verdict), [FirstKept, Weight]);
    assert_eq!(verdict.fix.unwrap().changes, [("weight", "1"), ("revisit", "relax")]);
}

#[test]
fn sound_rules_are_guaranteed_before_any_work() {
    let (maze, terrain) = ([[1.0, 1.0], [1.0, 1.0]], [[1.0, 3.0], [2.0, 1.0]]);
    for (rows, options, is_sure) in [
        (terrain, "", true),
        (maze, "algorithm=bfs", true),
        (terrain, "algorithm=bfs", false),
        (terrain, "algorithm=dijkstra revisit=never", true),
        (terrain, "algorithm=dijkstra revisit=never diagonal=sqrt2", false),
        (maze, "preset=pacman", true),
        (maze, "preset=tutorial", false),
        (terrain, "preset=movingai", true),
        (terrain, "preset=drone", false),
    ] {
        assert_eq!(
            Analysis::new(&problem(&rows, options).into()).unwrap().guarantee().cheapest,
            is_sure,
            "{options}"
        );
    }
}

#[test]
fn no_path_says_why() {
    let split = [[1.0, -1.0, 1.0, 1.0]];
    for (goal, reason) in [("0,3", "a region of 2 cells"), ("0,1", "on a wall"), ("7,7", "outside")]
    {
        let verdict = judged(&problem(&split, &format!("goal={goal}")));
        assert!(verdict.headline.starts_with("No path") && verdict.headline.contains(reason));
        assert!(!verdict.is_cheapest && verdict.fix.is_none());
    }
}

#[test]
fn a_spent_budget_is_not_called_unreachable() {
    let verdict = judged(&problem(&[[1.0; 2100]], "algorithm=iddfs"));
    assert!(verdict.headline.contains("gave up") && !verdict.headline.contains("No path"));
    assert_eq!((verdict.cost, verdict.cheapest_cost), (None, Some(2099.0)));
    assert_eq!(verdict.fix.unwrap().changes, [("algorithm", "bfs")]);
}

#[test]
fn two_searches_part_at_their_first_different_cell() {
    let run = |options| Timeline::complete(&posed(&problem(&[[1.0; 3]; 3], options))).unwrap();
    let (bfs, dfs) = (run("algorithm=bfs"), run("algorithm=dfs"));
    let text = "They part at step 2: BFS takes (0, 1), and DFS takes (1, 0).";
    let (step, said) = first_difference(&bfs, &dfs).unwrap();
    assert_eq!((step, said.as_str()), (2, text));
    assert_eq!(first_difference(&bfs, &bfs), None);
    let (step, text) = first_difference(&bfs, &run("algorithm=bfs goalTest=generated")).unwrap();
    assert!(step == 8 && text.contains("the second has already finished"), "{step} {text}");
}
