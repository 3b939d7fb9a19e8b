//! Reading and diagnosing answers on graphs. The verdicts are model-labelled.

use crate::check_wordings::verdict;
use crate::cli::{folder, run_in};
use crate::counterexample::options;
use gridstep_core::board::Board;
use gridstep_core::choice::Choice;
use gridstep_core::graph::{Graph, Link, Parts};
use gridstep_core::search::Problem;
use gridstep_teach::learn::check::CheckMark::*;
use gridstep_teach::learn::{CheckReport, Checker, Expectation, rules_in_words};
use proptest::prelude::*;
use serde_json::{Value, json};

/// From edges such as `"S>A 1, A>G 2"`, or `"S-A 1"` with no arrows. The first node is the start,
/// and the last that is named the goal.
fn graph(edges: &str, heuristic: &[f64]) -> Board {
    let mut parts = Parts { is_directed: edges.contains('>'), ..Parts::default() };
    let mut last = 0;
    for edge in edges.split(", ") {
        let (ends, cost) = edge.rsplit_once(' ').unwrap();
        let [from, to] = <[_; 2]>::from(ends.split_once(['>', '-']).unwrap()).map(|name| {
            if !parts.names.iter().any(|known| known == name) {
                parts.names.push(name.into());
            }
            parts.names.iter().position(|known| known == name).unwrap() as u32
        });
        parts.edges.push(Link { from, to, cost: cost.parse().unwrap() });
        last = to;
    }
    parts.heuristic = (!heuristic.is_empty()).then(|| heuristic.into());
    let mut graph = Graph::new(parts).unwrap();
    (graph.start, graph.goals) = (Some(0), vec![last]);
    graph.into()
}

fn named(name: &str) -> Board {
    match name {
        "letters" => graph("S>A 1, S>B 2, S>G 12, A>C 2, B>C 3, C>G 3", &[4., 3., 3., 0., 3.]),
        "apart" => graph("S>A 1, B>G 1", &[]),
        "cities" => graph(
            "Arad-Sibiu 140, Sibiu-Fagaras 99, Sibiu-Rimnicu Vilcea 80, Rimnicu Vilcea-Pitesti 97, \
             Fagaras-Bucharest 211, Pitesti-Bucharest 101",
            &[],
        ),
        "numbers" => graph("0-1 2, 0-2 1, 2-3 2, 3-4 7, 1-5 6, 3-5 1", &[]),
        "labels" => graph("S>a 1, a>F 1, F>H 1, H>G 1", &[]),
        "words" => graph("Start>end 1, end>Goal 1", &[]),
        "parallel" => graph("S>A 7, S>A 1, A>G 2", &[]),
        _ => panic!("no graph is named {name}"),
    }
}

/// `settings` are such as `"expect=recipe algorithm=bfs"`.
pub fn check(board: &Board, settings: &str, answer: &str) -> CheckReport {
    let (expect, rules): (Vec<_>, Vec<_>) =
        settings.split(' ').partition(|it| it.starts_with("expect="));
    let expectation = expect.first().map(|it| Expectation::parse("", &it[7..]).unwrap());
    let problem = Problem::new(board, &options(&rules.join(" "))).unwrap();
    let mut checker = Checker::new(&problem, expectation).unwrap();
    checker.add("answer", Ok(answer));
    while !checker.advance(500).unwrap() {}
    checker.reports()[0].clone()
}

/// Each entry of the file is a line `@@ VERDICT GRAPH SETTING…` and then the output.
#[test]
fn every_wording_on_a_graph_gets_its_verdict() {
    let file = include_str!("../answers/graph-wordings.txt").replace("\r\n", "\n");
    let mut misjudged = Vec::new();
    for entry in file.split("@@ ").skip(1) {
        let (heading, answer) = entry.split_once('\n').unwrap();
        let heading: Vec<&str> = heading.split(' ').collect();
        let board = named(heading[1]);
        let report = check(&board, &heading[2..].join(" "), answer);
        let is_order_read = !heading.contains(&"expect=recipe") || !report.expanded.is_empty();
        if verdict(&report) != heading[0] || !is_order_read {
            let lines: Vec<_> = report.lines.iter().map(|it| (it.from, &it.meaning)).collect();
            let [path, order] = [&report.path, &report.expanded]
                .map(|path| path.places().map(|it| board.name(it)).collect::<Vec<_>>());
            let (verdict, doubts) = (verdict(&report), &report.doubts);
            misjudged
                .push(format!("{entry}is {verdict}: {path:?} {order:?} {lines:?} {doubts:?}\n"));
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

#[test]
fn the_usual_mistakes_on_a_graph_are_diagnosed() {
    let letters = named("letters");
    let uneven = graph("S>A 1, S>B 1, A>C 1, B>C 2, C>G 3", &[2., 4., 1., 1., 0.]);
    let lure = graph("S>A 1, S>B 5, A>G 2, B>G 1", &[2., 2., 1., 0.]);
    let diamond = graph("S>A 1, S>B 1, A>C 1, B>C 1, C>D 1, D>G 9", &[]);
    let arrows = graph("S>A 5, B>S 1, B>G 1, A>G 5", &[]);
    for (board, settings, answer, name) in [
        (&letters, "", "S G", "early-goal"),
        (&letters, "", "S G", "no-relaxation"),
        (&letters, "", "S G, cost 1", "costs"),
        (&letters, "", "G C A S", "reversed"),
        (&uneven, "", "order: S B C A G\npath: S B C G", "revisit"),
        (&lure, "", "S B G", "algorithm"),
        (&diamond, "algorithm=ucs", "order: S A B C C D D G\npath: S A C D G", "tree-search"),
        (
            &diamond,
            "algorithm=ucs revisit=tree",
            "order: S A B C D G\npath: S A C D G",
            "graph-search",
        ),
        (&arrows, "", "S B G", "both-ways"),
    ] {
        let report = check(board, settings, answer);
        assert_eq!(report.recipe.mark, No, "{answer}: {report:?}");
        assert!(report.diagnoses.iter().any(|it| it.name == name), "{name}: {report:?}");
    }
}

#[test]
fn a_bad_step_is_named_with_its_reason() {
    let report = check(&named("letters"), "", "expanded: S A C G\npath: S A C G");
    assert_eq!((report.first_bad_step, report.meets), (Some(3), true));
    assert_eq!(
        report.recipe.text,
        "No tie-break explains step 3, C. C has just been queued, but A* orders by g + h: 6 against 5."
    );
    let report = check(&named("letters"), "algorithm=bfs", "expanded: S B C");
    assert_eq!(
        report.recipe.text,
        "No fixed neighbor order explains step 3, C. The search goes on with A or G."
    );
}

#[test]
fn another_order_of_neighbors_is_right_and_is_pointed_out() {
    let board = graph("S>C 1, S>A 1, S>B 1, A>G 1, B>G 1, C>G 1", &[]);
    for (order, note) in [
        ("S C A B G", None),
        ("S A B C G", Some("alphabetical order")),
        ("S B A C G", Some("the reverse")),
        ("S A C B G", Some("another order")),
    ] {
        let report = check(&board, "algorithm=bfs", &format!("expanded: {order}\npath: S A G"));
        assert_eq!((report.summary, report.notes.len()), ("Correct", note.iter().len()), "{order}");
        assert!(note.is_none_or(|note| report.notes[0].contains(note)), "{report:?}");
    }
}

#[test]
fn an_exercise_says_how_neighbors_are_listed() {
    let board = graph("S>B 1, S>A 1, A>B 1, A>G 1", &[]);
    let says = |rules: &str| {
        let lines = rules_in_words(&Problem::new(&board, &options(rules)).unwrap(), true);
        lines.iter().any(|line| *line == "They are listed alphabetically, except that S has B, A.")
    };
    assert!(says("algorithm=bfs") && says("ties=fifo"));
    assert!(!says("") && !says("algorithm=bfs order=alphabetical"));
}

#[test]
fn a_cost_tells_which_of_two_edges_a_path_takes() {
    let board = named("parallel");
    let report = check(&board, "algorithm=ucs revisit=never", "S A G, cost 9");
    assert_eq!(report.counts().map(|(_, count)| count.mark), [Yes, Yes, No, Yes]);
    let report = check(&board, "algorithm=ucs", "S A G, cost 9");
    assert_eq!((report.cost, report.recipe.mark), (Some(9.0), No));
}

#[test]
fn a_name_stays_text() {
    let board = graph("=1+1-<img onerror=x 2", &[]);
    let report = check(&board, "", "=1+1 -> <img onerror=x");
    assert_eq!(report.summary, "Correct");
    let csv =
        gridstep_teach::learn::check::csv(&[check(&board, "", "order: <img onerror=x, =1+1")]);
    assert!(!csv.contains(",=") && !csv.contains(",\"="), "{csv}");
}

#[test]
fn the_command_takes_what_solve_prints_and_reports_names() {
    let wrong = "expanded: S, B\npath: S -> G";
    let home = folder("check-graph", &[("wrong.txt", wrong)]);
    let save =
        |name: &str, call: &str| std::fs::write(home.join(name), run_in(&home, call).out).unwrap();
    let Board::Graph(graph) = named("letters") else { unreachable!() };
    std::fs::write(home.join("g.json"), gridstep_formats::graph_to_json(&graph)).unwrap();
    for rules in [
        "",
        "--algorithm dfs",
        "--algorithm iddfs",
        "--revisit tree",
        "--goal B --goal G --visit all",
    ] {
        save("plain.txt", &format!("solve g.json {rules}"));
        save("json.txt", &format!("solve g.json {rules} --json"));
        let run = run_in(
            &home,
            &format!("check g.json plain.txt json.txt --expect recipe --strict {rules}"),
        );
        assert_eq!(run.code, 0, "{rules}: {}{}", run.out, run.err);
    }
    let run = run_in(&home, "check g.json wrong.txt --json");
    let report = &serde_json::from_str::<Value>(&run.out).unwrap()[0];
    let found = ["path", "expanded", "firstBadCell", "firstBadStep"].map(|field| &report[field]);
    assert_eq!((run.code, json!(found)), (1, json!([["S", "G"], ["S", "B"], "B", 2])));
}

proptest! {
    #![proptest_config(crate::support::seeded(1500))]

    #[test]
    fn no_text_upsets_the_reader_of_names(
        name in prop::sample::select(vec!["letters", "numbers", "words", "cities"]),
        pieces in prop::collection::vec(prop::sample::select(vec![
            "S", "A", "G", "g", "a", "SAG", "0", "2", "5", "9", "1.5", "Arad", "Goal", "é", "İ", " ",
            " ", ", ", "->", "-", "\n", "(", ")", "[", "]", "{", "'", ":", "=", "|", " to ", "from ",
            "path", "cost ", "expanding ", "order", "no ", "h(", "*", "\x1b[1m", "step | node\n",
        ]), 0..25),
    ) {
        let (board, text) = (named(name), pieces.concat());
        let report = check(&board, "", &text);
        prop_assert!(!report.meets || report.cost == report.optimal_cost);
    }
}
