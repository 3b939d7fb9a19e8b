//! Judging and diagnosing answers.

use crate::support::posed;
use crate::support::problem;
use gridstep_core::map::Cell;
use gridstep_core::map::Random;
use gridstep_core::search::Grid;
use gridstep_teach::learn::check::{CheckMark::*, csv};
use gridstep_teach::learn::{CheckReport, Checker, Expectation};
use serde_json::json;
use std::io::Write;
use std::process::{Command, Stdio};

pub const DRONE: [[f64; 4]; 4] =
    [[2., 3., 1., -1.], [1., -1., 4., 2.], [1., 2., 3., 1.], [3., -1., 2., 1.]];

/// Checks in small slices, as the page does.
pub fn check(problem: &Grid, answer: &str) -> CheckReport {
    let mut checker = Checker::new(&posed(problem), None).unwrap();
    checker.add("answer", Ok(answer));
    while !checker.advance(50).unwrap() {}
    checker.reports()[0].clone()
}

fn names(report: &CheckReport) -> Vec<&str> {
    report.diagnoses.iter().map(|found| found.name).collect()
}

#[test]
fn the_counts_are_separate() {
    let drone = problem(&DRONE, "preset=drone goal=1,2");
    for (answer, marks, meets) in [
        ("(0,0) (0,1) (1,2) cost 7", [Yes, Yes, Yes, Yes], true),
        ("(0,0) (1,0) (2,1) (1,2)", [Yes, NotApplicable, Yes, Yes], true),
        ("(0,1) (1,2)", [Yes, NotApplicable, Yes, Yes], true),
        ("(0,0) (0,1) (1,2) cost 8", [Yes, No, Yes, Yes], false),
        ("E E S\ncost 8", [Yes, Yes, No, No], false),
        ("(0,0) (1,1) (1,2)", [No, NotApplicable, NotApplicable, No], false),
        ("no path", [No, NotApplicable, No, No], false),
    ] {
        let report = check(&drone, answer);
        assert_eq!(
            (report.counts().map(|(_, count)| count.mark), report.meets),
            (marks, meets),
            "{answer}"
        );
    }
    let walled = problem(&[[1., -1., 1.]], "");
    assert!(check(&walled, "No path found").meets);
    assert!(check(&problem(&[[1.]], ""), "[]").meets);
}

#[test]
fn a_number_on_its_own_line_may_only_count_the_path() {
    let drone = problem(&DRONE, "preset=drone goal=1,2");
    for (numbers, claimed, adds_up) in [
        ("7\n3", Some(7.0), Yes),
        ("7\n3\n0.002", Some(7.0), Yes),
        ("8\n3", Some(8.0), Undecided),
        ("3", None, NotApplicable),
        ("YES\n2", None, NotApplicable),
        ("cost: 2", Some(2.0), No),
    ] {
        let report = check(&drone, &format!("{numbers}\n0 0\n0 1\n1 2"));
        assert_eq!((report.claimed_cost, report.adds_up.mark), (claimed, adds_up), "{numbers}");
    }
}

#[test]
fn it_says_which_of_several_paths_was_checked() {
    let answer = "First path: (0,0) (0,1) (0,2) (1,2)\nSecond path: (0,0) (0,1) (1,2)";
    let report = check(&problem(&DRONE, "goal=1,2"), answer);
    assert_eq!(
        (report.cost, &report.notes[..]),
        (Some(7.0), &["Of several paths, the last was checked."][..])
    );
    assert!(report.needs_review && !report.meets);
}

#[test]
fn an_illegal_path_is_faulted_at_its_first_bad_cell() {
    for (options, answer, cell, words) in [
        ("", "(0,0) (1,1) (9,9)", (1, 1), "Move 1, from (0, 0) to (1, 1), enters a wall."),
        ("", "(0,0) (0,2) (1,2)", (0, 2), "jumps"),
        ("", "N", (-1, 0), "leaves the map"),
        ("", "(2,2) (1,2)", (2, 2), "begins at (2, 2)"),
        ("", "(1,1) (1,2) (2,3)", (1, 1), "begins at (1, 1)"),
        ("", "(0,0) (0,1)", (0, 1), "ends at (0, 1)"),
        ("", "(0,0) (2147483647,-2147483648)", (i32::MAX, i32::MIN), "jumps"),
        ("moves=4", "(0,0) (0,1) (1,2)", (1, 2), "is diagonal"),
        ("corners=none", "(0,0) (0,1) (1,2)", (1, 2), "cuts a corner"),
    ] {
        let report = check(&problem(&DRONE, &format!("goal=1,2 {options}")), answer);
        assert_eq!(report.first_bad_cell, Some(Cell::new(cell.0, cell.1).into()));
        assert!(report.legal.text.contains(words), "{}", report.legal.text);
    }
}

#[test]
fn an_order_is_faulted_at_the_first_step_that_nothing_explains() {
    let open = [[1.; 3]; 3];
    let bfs = problem(&open, "algorithm=bfs");
    let right = "expanded: (0,0) (1,0) (0,1) (2,0) (1,1) (0,2) (2,1) (1,2)";
    assert_eq!(check(&bfs, right).recipe.mark, Yes);
    // South came before east at the start, so it has to at (1, 0) too.
    let fickle = "expanded: (0,0) (1,0) (0,1) (1,1) (2,0) (0,2) (2,1) (1,2)";
    assert_eq!(check(&bfs, fickle).first_bad_step, Some(4));
    assert_eq!(check(&problem(&open, "algorithm=dijkstra"), fickle).recipe.mark, Yes);
    assert!(check(&bfs, "order: (0,0) (1,0)").recipe.text.contains("stops too soon"));
    assert_eq!(check(&bfs, &format!("{right} (2,2) (0,0)")).first_bad_step, Some(10));

    let report = check(&problem(&DRONE, "preset=drone goal=1,2"), "order: (0,0) (0,1) (1,2)");
    assert_eq!(
        report.recipe.text,
        "No tie-break explains step 2, (0, 1). (0, 1) has the lowest h, but A* orders by g + h: 4.41 against 3."
    );
    assert!(names(&report).contains(&"overestimate"));
}

#[test]
fn it_says_so_when_no_mistake_reproduces_an_answer() {
    let report = check(&problem(&DRONE, "goal=1,2"), "E E S\ncost 100");
    assert!(report.diagnoses.is_empty() && report.notes[0].starts_with("None of the usual"));
}

#[test]
fn a_class_gets_a_row_each_and_names_stay_text() {
    let mut checker =
        Checker::new(&posed(&problem(&DRONE, "goal=1,2")), Some(Expectation::Legal)).unwrap();
    for (name, answer) in [("=1+1", "oops"), ("a,b", "E E S")] {
        checker.add(name, Ok(answer));
    }
    while !checker.advance(10).unwrap() {}
    let csv = csv(checker.reports());
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows[1].starts_with("'=1+1,no,") && rows[1].contains("line 1, column 1"), "{csv}");
    assert!(
        rows[2].starts_with("\"a,b\",yes,") && rows[2].contains(",yes,n/a,no,no,8,,7,"),
        "{csv}"
    );
}

/// The reports on what `tests/students/NAME.mjs` prints for a few hundred solvable problems.
fn student(name: &str) -> Vec<CheckReport> {
    let mut random = Random::new(1);
    let cases = std::iter::repeat_with(|| {
        let tile = |_| [-1., 1., 1., 1., 2., 4., 7.][random.below(7)];
        let mut grid: Vec<Vec<f64>> =
            (0..42).map(tile).collect::<Vec<_>>().chunks(7).map(Vec::from).collect();
        grid[1][0] = grid[1][0].abs();
        (problem(&grid, "corners=none diagonal=sqrt2 heuristic=euclidean start=1,0 goal=4,5"), grid)
    });
    let cases: Vec<_> =
        cases.filter(|(problem, _)| problem.solve().unwrap().found()).take(200).collect();
    let input: Vec<_> = cases
        .iter()
        .map(|(_, grid)| json!({"grid": grid, "start": [1, 0], "goal": [4, 5]}))
        .collect();

    let mut node = Command::new("node");
    node.arg(format!("tests/students/{name}.mjs")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = node.spawn().expect("the students' programs need Node");
    child.stdin.take().unwrap().write_all(json!(input).to_string().as_bytes()).unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(printed.matches('\x0c').count(), cases.len());
    cases
        .iter()
        .zip(printed.split('\x0c'))
        .map(|((problem, _), text)| check(problem, text))
        .collect()
}

#[test]
fn a_correct_program_passes_every_count() {
    for report in student("correct") {
        assert_eq!(report.counts().map(|(_, count)| count.mark), [Yes; 4], "{report:?}");
        assert!(report.diagnoses.is_empty() && !report.expanded.is_empty());
    }
}

#[test]
fn each_mistaken_program_is_diagnosed_whenever_its_mistake_shows() {
    for name in [
        "swapped",
        "reversed",
        "start-cost",
        "corners-cut",
        "early-goal",
        "no-relaxation",
        "overestimate",
    ] {
        let mut wrong = student(name);
        wrong.retain(|report| report.summary != "Correct");
        assert!(wrong.len() >= 10, "{name} shows only {} times", wrong.len());
        for report in wrong {
            assert!(names(&report).contains(&name), "{name}: {report:?}");
        }
    }
}

/// Runs the program, and gives its exit code and what it printed.
pub fn gridstep(args: &str, folder: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridstep"));
    let output = command.args(args.split(' ')).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn the_command_exits_by_the_expectation() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/check");
    std::fs::create_dir_all(folder).unwrap();
    let write = |name: &str, text: &str| std::fs::write(format!("{folder}/{name}"), text).unwrap();
    let run = |args: &str| gridstep(args, folder);
    let found = run("counterexample --preset tutorial").1;
    assert!(gridstep_formats::parse(&found).unwrap().goal.is_some());
    write("map", &found);
    write("faithful", &run("solve map --preset tutorial").1);
    write("trace", &run("solve map --preset tutorial --json").1);
    write("sound", &run("solve map --preset tutorial --revisit relax").1);
    for inner in ["class", "empty"] {
        std::fs::create_dir_all(format!("{folder}/{inner}")).unwrap();
    }
    write("class/sound", &run("solve map").1);
    write("class/.DS_Store", "");
    write("junk", "Traceback (most recent call last):");
    for (args, code) in [
        ("map sound", 0),
        ("map class", 0),
        ("map empty", 2),
        ("map sound faithful", 1),
        ("map faithful trace --expect recipe", 0),
        ("map faithful sound --expect legal", 0),
        ("map sound missing", 1),
        ("missing sound", 2),
        ("map sound --expect best", 2),
        ("map sound --csv sound", 2),
        ("map", 2),
    ] {
        assert_eq!(run(&format!("check --preset tutorial {args}")).0, code, "{args}");
    }
    let printed = run("check map junk trace faithful --preset tutorial --json").1;
    let reports: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert!(reports[0]["error"].as_str().unwrap().starts_with("line 1, column 1"));
    for report in [&reports[1], &reports[2]] {
        assert_eq!(report["summary"], "Follows the recipe, not the cheapest");
        assert_eq!(report["addsUp"]["mark"], "yes");
    }
}
