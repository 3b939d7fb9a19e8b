//! The search tests of Berkeley's CS188, against their published solutions.

use crate::formats::{open_with, sketch};
use crate::support::shared_map;
use gridstep_core::board::Place;
use gridstep_core::search::Problem;
use gridstep_core::timeline::Timeline;
use std::fs;
use std::path::Path;

/// The words of a `key: "value"`, whose quotes may be tripled.
fn field<'a>(file: &'a str, key: &str) -> Option<Vec<&'a str>> {
    let (_, rest) = file.split_once(&format!("\n{key}: "))?;
    Some(rest.trim_start_matches('"').split('"').next()?.split_whitespace().collect())
}

fn number(file: &str, key: &str) -> Option<f64> {
    field(file, key).map(|words| words.last().unwrap().parse().unwrap())
}

/// What Berkeley calls each move of a path.
fn actions(test: &str, problem: &Problem, path: &[Place]) -> Vec<String> {
    let action = |pair: &[Place]| match (pair[0].cell(), pair[1].cell()) {
        (Some(from), Some(to)) => match (to.row - from.row, to.col - from.col) {
            (-1, 0) => "North",
            (1, 0) => "South",
            (0, 1) => "East",
            (0, -1) => "West",
            step => panic!("{step:?} is no move of Pacman's"),
        },
        _ => {
            let [from, to] = [pair[0], pair[1]].map(|place| problem.board().name(place));
            let edges = test.split_once("goal_states:").unwrap().1.lines();
            let mut edges = edges.map(|line| line.split_whitespace().collect::<Vec<_>>());
            edges.find(|edge| edge.len() >= 3 && edge[0] == from && edge[2] == to).unwrap()[1]
        }
    };
    path.windows(2).map(|pair| action(pair).into()).collect()
}

fn check(file: &Path) {
    let [test, solution] =
        ["test", "solution"].map(|it| fs::read_to_string(file.with_extension(it)).unwrap());
    let name = file.display();
    let opened = open_with(&test, "").unwrap_or_else(|error| panic!("{name}: {error}"));
    let problem = Problem::new(&opened.board, &opened.options).unwrap();
    let timeline = Timeline::complete(&problem).unwrap();
    let outcome = timeline.outcome().unwrap();
    assert!(outcome.found(), "{name}");
    // Berkeley counts the states whose successors were asked for, which the goal's never are.
    let expansions = outcome.expansions.saturating_sub(1);

    let mut checks = 0;
    if let Some(moves) = field(&solution, "solution") {
        let path: Vec<Place> = outcome.path.places().collect();
        assert_eq!(actions(&test, &problem, &path), moves, "{name}");
        checks += 1;
    }
    if let Some(states) = field(&solution, "expanded_states") {
        let state = |step| problem.board().name(timeline.expanded(step).unwrap().place());
        assert_eq!((1..=expansions as u32).map(state).collect::<Vec<_>>(), states, "{name}");
    }
    if let Some(count) = number(&solution, "expanded_nodes") {
        assert_eq!(expansions as f64, count, "{name}");
    }
    if let Some(cost) =
        ["cost", "solution_cost", "solution_length"].iter().find_map(|key| number(&solution, key))
    {
        assert_eq!(outcome.cost, Some(cost), "{name}");
        checks += 1;
    }
    // The last threshold earns full marks.
    if let Some(most) = number(&solution, "thresholds").or(number(&test, "gradingThresholds")) {
        assert!(expansions as f64 <= most, "{name}: {expansions}");
        checks += 1;
    }
    assert!(checks > 0, "{name}");
}

#[test]
fn each_published_solution_is_met() {
    let Some(folder) = shared_map("berkeley") else { return };
    let questions = (1..=8).flat_map(|at| fs::read_dir(folder.join(format!("q{at}"))).unwrap());
    let mut files: Vec<_> = questions.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == "test"));
    assert_eq!(files.len(), 62);
    files.iter().for_each(|file| check(file));
}

fn layout_test(fields: &str) -> String {
    format!("{fields}\nlayout: \"\"\"\n%%%%%\n%.P.%\n% oG%\n%%%%%\n\"\"\"\n")
}

#[test]
fn a_layout_has_the_goals_and_rules_of_its_problem() {
    for (fields, goals, rules) in [
        (
            "class: \"PacmanSearchTest\"\nalgorithm: \"uniformCostSearch\"\ncostFn: \"lambda p: 2 ** p[0] + p[1]\"",
            "G2,1",
            "algorithm=dijkstra moveCost=2 ** col + (3 - row) heuristic=zero",
        ),
        (
            "class: \"CornerProblemTest\"",
            "G1,1 G1,3 G2,1 G2,3",
            "algorithm=bfs heuristic=zero visit=all",
        ),
        (
            "class: \"HeuristicTest\"\nheuristic: \"foodHeuristic\"\nsearchProblemClass: \"FoodSearchProblem\"",
            "G1,1 G1,3",
            "algorithm=astar heuristic=auto visit=all",
        ),
        ("class: \"ClosestDotTest\"", "G1,1 G1,3", "algorithm=bfs heuristic=zero visit=any"),
    ] {
        let opened = open_with(layout_test(fields), "").unwrap();
        let walls = "# # # # #/# 1 1 1 #/# 1 1 1 #/# # # # #";
        assert_eq!(sketch(opened.board.map().unwrap()), format!("{walls} S1,2 {goals}"));
        let set = opened.options.entries().into_iter().map(|(name, it)| format!("{name}={it}"));
        assert_eq!(set.collect::<Vec<_>>().join(" "), format!("preset=pacman {rules}"));
    }
}

#[test]
fn a_fault_in_a_test_has_its_place() {
    let search = "class: \"PacmanSearchTest\"";
    for (file, fault) in [
        (layout_test(&format!("{search}\nalgorithm: \"beam\"")), "line 2, column 13: \"beam\" is no algorithm"),
        (layout_test(&format!("{search}\ncostFn: \"lambda p: open(p)\"")), "line 2, column 10: "),
        (layout_test(search).replace("oG%", "o%"), "line 5, column 5: this row has 4 cells"),
        (layout_test(search).replace("oG", "Pé"), "line 5, column 3: a layout has one P"),
        (
            "class: \"GraphSearchTest\"\ngraph: \"\"\"\nA 0 B 1\n\"\"\"\nheuristic: \"\"\"\nC 1\n\"\"\"".into(),
            "line 6, column 1: the graph has no node \"C\"",
        ),
    ] {
        let message = open_with(file, "").unwrap_err().to_string();
        assert!(message.starts_with(fault), "{message}");
    }
}
