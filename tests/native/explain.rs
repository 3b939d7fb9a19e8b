//! The words for results, steps, cells and rules.

use crate::any_space::any_case;
use crate::support::*;
use crate::verdict::any_search;
use gridstep_teach::explain::*;

use gridstep_core::board::Path;
use gridstep_core::map::Cell;
use gridstep_core::rules::Options;
use gridstep_core::search::{Problem, Search};
use gridstep_core::timeline::Timeline;
use proptest::prelude::*;

fn drone(options: &str) -> Problem {
    let rows =
        [[2.0, 3.0, 1.0, -1.0], [1.0, -1.0, 4.0, 2.0], [1.0, 2.0, 3.0, 1.0], [3.0, -1.0, 2.0, 1.0]];
    problem(&rows, &format!("preset=drone start=0,0 goal=1,2 {options}")).into()
}

fn any_space() -> impl Strategy<Value = Problem> {
    prop_oneof![any_search().prop_map(Problem::from), any_case().prop_map(|case| case.problem())]
}

/// A phrase of a line's text, and what the pseudocode that it points at must then hold.
const FITS: &[(&str, &[&str])] = &[
    ("Took ", &[".pop"]),
    (" took (", &[".pop"]),
    ("Discarded ", &["stale"]),
    (" is a wall", &["blocked", "is none"]),
    ("the map ends", &["blocked", "is none"]),
    ("Opened it", &[".push"]),
    ("once more", &[".push"]),
    ("Its g falls", &["g[next] = new_g"]),
    ("Overwrote", &["parent[next] = cell"]),
    ("Reopened", &["reopen"]),
    ("already closed", &["in closed", "in seen", "in g"]),
    ("already discovered", &["in seen", "in g"]),
    ("already has g", &["new_g <", "<= new_g"]),
    ("the bound. Skipped", &["> bound"]),
    ("so visit it", &["if visit(next"]),
    ("backtrack", &["backtrack"]),
    ("begins, with a bound", &["for bound", "repeat"]),
    ("was generated", &["next is goal"]),
    ("This is the goal", &["cell is goal", "start is goal"]),
    ("no path", &["no path"]),
];

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn every_step_has_a_sentence_and_lines_that_fit_the_pseudocode(problem in any_space()) {
        let (timeline, code) = (Timeline::complete(&problem).unwrap(), pseudocode(problem.rules(), problem.board()));
        prop_assert!(code.iter().all(|line| line.chars().count() <= if problem.plain_grid().is_some() { 46 } else { 50 }), "{:#?}", code);
        let last = timeline.steps();
        for step in (0..last.min(120)).chain([last]) {
            let moment = timeline.at(step);
            let (text, lines) = (sentence(moment), lines(moment));
            prop_assert!(text.ends_with('.') && !text.contains("by hand") && !lines.is_empty(), "{}", text);
            prop_assert_eq!(text.contains("ends.") || text.contains("no path") || text.contains("may still exist"), step == last);
            for line in &lines {
                for (phrase, fits) in FITS.iter().filter(|fit| line.text.contains(fit.0)) {
                    let code = code[line.code].replace("node", "cell").replace("state", "cell").replace("has no goal left", "is goal");
                    prop_assert!(fits.iter().any(|fit| code.contains(fit)), "{}: {}", phrase, code);
                }
            }
            if let Some(cell) = timeline.expanded(step) {
                let main = lines.iter().find(|line| line.code == main_line(problem.rules()));
                prop_assert_eq!(main.unwrap().focus, Some(cell.place()));
                prop_assert!(text.contains(&cell.to_string()));
            }

            let rows = frontier_table(moment, 0..999).rows;
            let next: Vec<_> = rows.iter().filter(|row| row.next).map(|row| row.place).collect();
            let coming = timeline.expanded(step + 1).filter(|_| !problem.rules().traits().is_recursive());
            prop_assert_eq!(next, Vec::from_iter(coming.map(|node| node.place())));
        }
    }

    /// The engine's own list of ties is the independent answer.
    #[test]
    fn a_sentence_mentions_a_tie_exactly_when_there_is_one(problem in any_space()) {
        let mut search = Search::new(&problem).unwrap();
        let timeline = Timeline::complete(&problem).unwrap();
        search.advance(0, &mut ()).unwrap();
        for step in 1..=timeline.steps().min(60) {
            let ties = search.ties();
            let is_tie = ties.iter().any(|entry| entry.node != ties[0].node);
            prop_assert_eq!(sentence(timeline.at(step)).contains("tied"), is_tie);
            search.advance(1, &mut ()).unwrap();
        }
    }
}

#[test]
fn a_report_says_optimal_only_when_it_is_so() {
    let problem = drone("");
    let outcome = problem.solve().unwrap();
    let path = "Path: (0, 0) → (0, 1) → (1, 2)\n";
    assert_eq!(report(&problem, &outcome, Some(7.0)), format!("Optimal cost: 7\n{path}"));
    assert_eq!(report(&problem, &outcome, None), format!("Cost: 7\n{path}"));
    let cheaper = format!("Cost: 7\n{path}The cheapest path from (0, 0) to (1, 2) costs 6.\n");
    assert_eq!(report(&problem, &outcome, Some(6.0)), cheaper);

    let walled = drone("goal=1,1");
    let text = report(&walled, &walled.solve().unwrap(), None);
    assert_eq!(text, "No path: the goal (1, 1) is on a wall\n");
}

#[test]
fn sums_and_paths_stay_short() {
    let sum = |problem: Problem| cost_sum(&problem, &problem.solve().unwrap().path);
    assert_eq!(sum(drone("")), "3 + 4 = 7");
    assert_eq!(sum(drone("countStart=true")), "2 + 3 + 4 = 9");
    assert_eq!(sum(drone("goal=0,0")), "0");
    assert_eq!(sum(drone("goal=2,1 diagonal=sqrt2")), "1 + 2√2 = 3.82842712");
    let open = problem(&[[1.0; 31]; 11], "preset=movingai order=E");
    let grouped = sum(open.into());
    assert!(["20 × 1", "10 × √2", "= 34.14213562"].iter().all(|part| grouped.contains(part)));

    let path = Path::Cells((0..9).map(|col| Cell::new(0, col)).collect());
    assert_eq!(path_text(drone("").board(), &path, 3), "(0, 0) → (0, 1) → … 6 more … → (0, 8)");
}

#[test]
fn a_tie_names_its_rivals_and_what_settled_it() {
    let open = problem(&[[1.0; 2]; 2], "ties=fifo");
    let told = |choices: &[_]| {
        let mut timeline = Timeline::with_choices(&posed(&open), choices).unwrap();
        timeline.record(2).unwrap();
        sentence(timeline.at(2))
    };
    let by_rule = "Took (0, 1): its f = 1 + 1 = 2 tied for lowest with (1, 0), and ties go to the \
                   cell queued first. Opened (1, 1).";
    assert_eq!(told(&[]), by_rule);
    assert!(
        told(&[(2, Cell::new(1, 0).into())]).contains("with (0, 1), and it was chosen by hand")
    );
}

#[test]
fn the_step_that_loses_the_cheapest_path_says_so() {
    for (name, step, words) in [
        ("tutorial: first discovery is not the cheapest", 5, "Ignored a cheaper route to (1, 2)."),
        ("homework: a cheap parent is overwritten", 16, "parent of (4, 2) with a costlier route."),
    ] {
        let case = recipes().into_iter().find(|case| case["name"] == name).unwrap();
        let text = sentence(Timeline::complete(&posed(&recipe_problem(&case))).unwrap().at(step));
        assert!(text.ends_with(words), "{text}");
    }
}

#[test]
fn a_huge_step_is_told_briefly() {
    // The first call runs down a dead end of 1000 cells.
    let corridor = problem(&[[1.0; 1003]], "algorithm=dfs-recursive start=0,2 goal=0,0");
    let timeline = Timeline::complete(&posed(&corridor)).unwrap();
    let moment = timeline.at(1002);
    assert!(sentence(moment).starts_with("Backtracked from"));
    let lines = lines(moment);
    let told = lines.iter().filter(|line| line.text.ends_with("backtrack.")).count();
    let rest = format!("Backtracked from {} more", 1000 - told);
    assert!(lines.len() < 220 && lines.iter().any(|line| line.text.starts_with(&rest)));
}

#[test]
fn a_cell_and_the_frontier_show_the_numbers_in_use() {
    let timeline = Timeline::complete(&drone("heuristic=chebyshev")).unwrap();
    let report = cell_report(timeline.at(1), Cell::new(0, 1).into(), &[], &[]);
    assert_eq!(report.summary, "(0, 1): cost 3, open, g = 3, h = 1, f = 4, parent (0, 0).");
    let history: Vec<_> = report.history.iter().map(|it| (it.step, it.text.as_str())).collect();
    assert_eq!(history, [(1, "Opened from (0, 0) with g = 3"), (3, "Expanded and closed")]);
    assert_eq!(
        cell_report(timeline.at(1), Cell::new(1, 1).into(), &[], &[]).summary,
        "(1, 1): wall."
    );

    for (algorithm, name, columns) in [
        ("astar", "Priority queue", &["g", "h", "f"][..]),
        ("greedy", "Priority queue", &["h"]),
        ("bfs", "Queue", &["parent"]),
        ("dfs", "Stack", &["parent"]),
        ("iddfs", "Call stack", &["depth"]),
    ] {
        let timeline = Timeline::complete(&drone(&format!("algorithm={algorithm}"))).unwrap();
        let table = frontier_table(timeline.at(3), 0..9);
        assert_eq!((table.name.as_str(), &table.columns[..]), (name, columns));
        assert_eq!(frontier_table(timeline.at(3), 1..9).rows, table.rows[1..]);
    }
}

#[test]
fn every_rule_has_a_field_whose_values_can_be_set() {
    let problem = drone("");
    let options = Options::default().with("preset", "drone").unwrap().with("ties", "lifo").unwrap();
    let fields = rule_fields(&options, problem.board());
    let names = |keep: fn(&RuleField) -> bool| -> Vec<&str> {
        fields.iter().filter(|field| keep(field)).map(|field| field.name).collect()
    };
    assert_eq!([names(|_| true), vec!["start", "goal"]].concat(), Options::NAMES);
    assert_eq!((names(|it| it.overridden), names(|it| it.assumed)), (vec!["ties"], vec!["order"]));
    for field in &fields {
        // An empty value stands for none.
        let with = |value: &str| {
            if value.is_empty() { Ok(options) } else { options.with(field.name, value) }
        };
        assert_eq!(
            with(&field.value).unwrap().rules_on(problem.board()),
            options.rules_on(problem.board())
        );
        assert!(field.choices.iter().all(|choice| with(choice.0).is_ok()));
    }
    assert_eq!(rules_summary(&problem), "8 directions · diagonals cost the same · Euclidean");
}

#[test]
fn the_step_table_is_a_hand_trace() {
    let timeline = Timeline::complete(&posed(&problem(&[[1.0; 2]; 2], ""))).unwrap();
    let csv = table(&timeline, "", TableFormat::Csv).unwrap().text;
    let rows = [
        "step,cell,g,h,f,frontier",
        r#"0,,,,,"(0, 0) f=2""#,
        r#"1,"(0, 0)",0,2,2,"(0, 1) f=2; (1, 0) f=2""#,
        r#"2,"(0, 1)",1,1,2,"(1, 0) f=2; (1, 1) f=2""#,
    ];
    assert_eq!(csv.lines().take(4).collect::<Vec<_>>(), rows);
    assert!(csv.contains("Cost: 1 + 1 = 2"));
}

#[test]
fn a_title_stays_text() {
    let timeline = Timeline::complete(&drone("")).unwrap();
    for (format, title, written) in [
        (TableFormat::Csv, "=1+1", "'=1+1"),
        (TableFormat::Csv, "\n@a\n=b", "'@a =b"),
        (TableFormat::Markdown, "<img onerror=x> [a](b)", r"## &lt;img onerror=x&gt; \[a\](b)"),
        (TableFormat::Latex, r"\input{x}_&%", r"\subsection*{\textbackslash{}input\{x\}\_\&\%}"),
    ] {
        assert_eq!(table(&timeline, title, format).unwrap().text.lines().next(), Some(written));
    }
    assert!(table(&timeline, "", TableFormat::Latex).unwrap().text.is_ascii());
}
