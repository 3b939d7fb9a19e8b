//! Costs of wildly mixed size, and searches that would not end.

use crate::cli::{folder, run, run_in};
use crate::support::posed;
use crate::support::{any_rules, move_cost, problem, seeded};
use gridstep_core::board::Path;
use gridstep_core::error::Error;
use gridstep_core::map::{CLOCKWISE, Random};
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::rules::*;
use gridstep_core::search::{Grid, GridSearch, STEP_BUDGET};
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::{self, Analysis, Race, Verdict};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

const ENDLESS: &str = include_str!("../maps/extreme/endless-reopening.txt");

/// What a move costs on paper, in units of 10⁻⁶⁰: the cost as it is written, and √2 to 30 decimals.
fn on_paper(problem: &Grid, from: Cell, to: Cell) -> Option<BigUint> {
    move_cost(problem.map(), problem.rules(), from, to)?;
    let written = problem.map().cost(to)?.to_string();
    let (whole, fraction) = written.split_once('.').unwrap_or((&written, ""));
    let cost: BigUint = format!("{whole}{fraction:0<30}").parse().unwrap();
    let is_long = problem.rules().has_long_moves() && from.row != to.row && from.col != to.col;
    let factor = if is_long { 1_414_213_562_373_095_048_801_688_724_210 } else { 10u128.pow(30) };
    Some(cost * factor)
}

fn path_on_paper(problem: &Grid, path: &[Cell]) -> BigUint {
    path.windows(2).map(|pair| on_paper(problem, pair[0], pair[1]).unwrap()).sum()
}

/// By Bellman and Ford's method, with none of the engine's code.
fn least_on_paper(problem: &Grid) -> Option<BigUint> {
    let mut least = std::collections::HashMap::from([(problem.start(), BigUint::ZERO)]);
    let mut changed = std::collections::VecDeque::from([problem.start()]);
    while let Some(from) = changed.pop_front() {
        for to in CLOCKWISE.map(|direction| from.toward(direction)) {
            let Some(cost) = on_paper(problem, from, to).map(|it| it + &least[&from]) else {
                continue;
            };
            if least.get(&to).is_none_or(|known| cost < *known) {
                least.insert(to, cost);
                changed.push_back(to);
            }
        }
    }
    least.remove(&problem.goal())
}

fn verdict(problem: &Grid) -> Result<(bool, Verdict), Error> {
    let mut analysis = Analysis::new(&posed(problem))?;
    while !analysis.advance(16)? {}
    Ok((analysis.guarantee().cheapest, analysis.verdict(&Timeline::complete(&posed(problem))?)))
}

/// From corner to corner, on costs drawn from a few of `costs`.
fn mixed(costs: &'static [f64]) -> impl Strategy<Value = Grid> {
    let shape = (2..=9usize, 2..=9usize, subsequence(costs, 2..=5), any::<u32>());
    (shape, any_rules(), any::<bool>()).prop_map(|((rows, cols, costs, seed), rules, is_sound)| {
        let mut random = Random::new(seed);
        let map =
            Map::from_fn(rows, cols, &mut |_| Some(costs[random.below(costs.len())])).unwrap();
        let rules = Rules { costs: Costs::Cell, count_start: false, ..rules };
        let rules = if is_sound { rules.cheapest() } else { rules };
        let goal = Cell::new(rows as i32 - 1, cols as i32 - 1);
        Grid::new(&map, rules, Cell::new(0, 0), goal).unwrap().exact()
    })
}

/// Checks every claim that is made about the cheapest path. A refusal makes none.
fn check_claims(problem: &Grid) -> Result<(), Error> {
    let (best, least) = (problem.cheapest_path().unwrap(), least_on_paper(problem).unwrap());
    assert_eq!(path_on_paper(problem, &best), least);
    let true_cost = format!("{least}e-60").parse::<f64>().unwrap();
    assert!((problem.price(&best) - true_cost).abs() <= true_cost * 5e-16 + 2e-12);

    let outcome = problem.solve()?;
    let is_cheapest = outcome.found() && path_on_paper(problem, &outcome.path) == least;
    let (whole, found) = (&posed(problem), outcome.clone().map_path(Path::Cells));
    let report = explain::report(
        whole,
        &found,
        explain::cost_beside(whole, &found, &Path::Cells(best.clone())),
    );
    assert_eq!(report.starts_with("Optimal"), is_cheapest, "{report}");
    let (is_promised, verdict) = verdict(problem)?;
    assert_eq!(verdict.is_cheapest, is_cheapest);
    assert!(is_cheapest || !is_promised);
    assert_eq!(path_on_paper(problem, &problem.cheapest().solve()?.path), least);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn huge_costs_beside_small_ones_are_answered(
        problem in mixed(&[0.0, 0.1, 0.25, 1.0, 3.0, 7.0, 2e14, 5e14, 1e15]),
    ) {
        let problem = problem.with_rules(Rules { weight: 1.0, ..*problem.rules() });
        prop_assert_eq!(check_claims(&problem), Ok(()));
    }

    #[test]
    fn any_mix_of_costs_is_answered_rightly_or_refused(
        problem in mixed(&[
            0.0, 1e-14, 3e-13, 1e-9, 0.007, 0.1, 0.3, 1.0, 2.0, 999.0, 1e6, 123456789.0, 1e12,
            999999999999999.0, 1e15,
        ]),
    ) {
        if let Err(error) = check_claims(&problem) {
            prop_assert!(problem.is_rounded() || problem.cheapest().is_rounded());
            prop_assert!(error.to_string().contains("too many digits"));
        }
    }

    #[test]
    fn floats_that_a_program_printed_are_answered(seed: u32, diagonal in select(vec!["same", "sqrt2"])) {
        let mut random = Random::new(seed);
        let mut cost = || (1 + random.below(1_000_000)) as f64 / 999_983.0;
        let rows = [(); 7].map(|()| [(); 7].map(|()| cost()));
        prop_assert_eq!(check_claims(&problem(&rows, &format!("diagonal={diagonal}"))), Ok(()));
    }
}

#[test]
fn huge_costs_do_not_round_the_small_ones_away() {
    for (args, first_line) in [
        ("huge-beside-whole.txt", "Optimal cost: 401\n"),
        ("huge-beside-whole.txt --algorithm bidirectional", "Optimal cost: 401\n"),
        ("huge-beside-fractions.txt --diagonal sqrt2", "Optimal cost: 7.94974747\n"),
    ] {
        let run = run(&format!("solve tests/maps/extreme/{args}"), "");
        assert!(run.out.starts_with(first_line), "{args}: {}{}", run.out, run.err);
    }
}

#[test]
fn steps_show_huge_and_small_costs_as_they_are() {
    let map =
        gridstep_formats::parse(include_str!("../maps/extreme/huge-beside-fractions.txt")).unwrap();
    let options = Options::default().with("diagonal", "sqrt2").unwrap();
    let first = crate::support::steps(&map, &options).unwrap().next().unwrap().unwrap();
    let g: Vec<String> = first.changes.iter().map(|change| format!("{:.6e}", change.g)).collect();
    assert_eq!(g, ["4.000000e-1", "1.414214e15", "1.000000e15"]);
}

#[test]
fn the_noise_of_floats_makes_no_path_dearer() {
    for map in [
        "0 0.30000000000000004 0\n0.1 0.2 0",
        "0 0.6666666666666666 0\n0.3333333333333333 0.3333333333333333 0",
    ] {
        for algorithm in ["astar", "bfs"] {
            let run = run(
                &format!("solve - --moves 4 --goal 0,2 --wall -1 --algorithm {algorithm}"),
                map,
            );
            assert!(run.out.starts_with("Optimal"), "{map}: {}{}", run.out, run.err);
        }
    }
}

#[test]
fn rounding_that_hides_the_cheapest_path_is_said() {
    let coarse = run("solve - --moves 4", "1e-14 9e-14 1e-14\n1e-14 1e-14 1e-14");
    assert!(coarse.code == 2 && coarse.err.contains("too many digits"), "{}", coarse.err);
    let close = run("solve - --moves 4", "1 1.0000000000002 1\n1.0000000000001 1 1");
    assert!(close.out.starts_with("Cost: ") && close.out.contains("The cheapest path"));
    // The same rounding, but the search's own tie-break happens to take the cheapest path.
    let lucky = run("solve - --moves 4", "1e-14 1e-14 1e-14\n9e-14 9e-14 1e-14");
    assert!(lucky.out.starts_with("Optimal cost: 0.00000000000003\n"), "{}", lucky.out);
}

fn endless(rules: &str) -> (Options, Grid) {
    let pairs = rules.split(' ').map(|pair| pair.split_once('=').unwrap());
    let options =
        pairs.fold(Options::default(), |all, (name, value)| all.with(name, value).unwrap());
    (options, Grid::from_options(&gridstep_formats::parse(ENDLESS).unwrap(), &options).unwrap())
}

#[test]
fn endless_reopening_gives_up_and_names_its_cause() {
    for (rules, cause) in [
        ("moves=4 heuristic=manhattan", "because the heuristic is not consistent"),
        ("moves=4 heuristic=euclidean weight=2", "the weighted heuristic"),
    ] {
        let outcome = endless(rules).1.solve().unwrap();
        let reason = outcome.reason.unwrap_or_default();
        assert!(reason.contains("reopening") && reason.contains(cause), "{rules}: {reason}");
        assert_eq!((outcome.gave_up, outcome.expansions), (true, STEP_BUDGET));
    }
}

#[test]
fn a_search_gives_up_at_the_same_step_however_it_is_run() {
    let (options, problem) = endless("moves=4 heuristic=manhattan");
    let outcome = problem.solve().unwrap();
    let mut sliced = GridSearch::new(&problem).unwrap();
    sliced.work_in_slices();
    while sliced.outcome().is_none() {
        sliced.advance(4099, &mut ()).unwrap();
    }
    assert_eq!(sliced.outcome(), Some(&outcome));
    let mut steps = crate::support::steps(problem.map(), &options).unwrap();
    assert_eq!((steps.by_ref().count(), steps.outcome()), (STEP_BUDGET, Some(&outcome)));

    let (_, verdict) = verdict(&problem).unwrap();
    assert!(verdict.headline.contains("reopening") && verdict.headline.contains("does exist"));
    assert_eq!(verdict.cheapest_cost, Some(1000.0));
    let changes = verdict.fix.unwrap().changes;
    let fixed = changes.iter().fold(options, |all, (name, value)| all.with(name, value).unwrap());
    assert_eq!(crate::support::solve(problem.map(), &fixed).unwrap().cost, Some(1000.0));
    let mut race = Race::new(&posed(&problem), &options);
    while !race.advance(1 << 16).unwrap() {}
    assert!(race.rows()[0].note.contains("reopening") && race.rows()[1].is_cheapest);
}

#[test]
fn giving_up_is_never_written_as_no_path() {
    let folder = folder("endless", &[("map.txt", ENDLESS)]);
    let flags = "--moves 4 --heuristic manhattan --table steps.md --svg picture.svg";
    let run = run_in(&folder, &format!("solve map.txt {flags}"));
    assert!(run.code == 1 && run.out.ends_with("costs 1000.\n"), "{}", run.out);
    let file = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    for text in [run.out, file("steps.md"), file("picture.svg")] {
        assert!(text.contains("Gave up: ") && !text.contains("No path"));
    }
}

#[test]
fn much_reopening_of_ordinary_terrain_still_ends() {
    let mut random = Random::new(1);
    let mut cost = || (1 + random.below(9)) as f64;
    let mut rows: Vec<Vec<f64>> = (0..150).map(|_| (0..150).map(|_| cost()).collect()).collect();
    rows[148].fill(-1.0);
    let outcome = problem(&rows, "heuristic=manhattan weight=10").solve().unwrap();
    assert!(outcome.expansions > STEP_BUDGET && !outcome.gave_up, "{outcome:?}");
}
