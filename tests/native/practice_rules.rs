//! Practice and worksheets keep to the rules in force, and tell the truth about them.

use crate::exports::open;
use gridstep_app::session::Session;
use gridstep_core::map::Cell;
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::sentence;
use gridstep_teach::learn::practice::{self, hint, judge};
use gridstep_teach::learn::worksheet::Worksheet;

#[test]
fn new_problems_and_worksheets_keep_the_moves() {
    let rules = |session: &Session| *session.workspace().problem(0).unwrap().rules();
    let benchmark = "map=type octile/height 2/width 2/map/../..";
    for map in ["map=S../..G", "map=1 2 3/4 5 6", benchmark] {
        for algorithm in ["astar", "bfs", "dfs", "greedy"] {
            let mut session = open(&format!("{map}&algorithm={algorithm}"));
            let before = rules(&session);
            let sheets = session.export("worksheet", "5").unwrap().text;
            let moves = format!("Move in {}", gridstep_core::choice::Choice::label(before.moves));
            assert_eq!(sheets.matches(&moves).count(), 10, "{map} {algorithm}");
            for seed in 1..=5 {
                session.new_problem(seed).unwrap();
                assert_eq!(rules(&session), before, "{map} {algorithm}");
                let outcome = session.workspace().problem(0).unwrap().solve().unwrap();
                assert!(outcome.found() && (6..=14).contains(&outcome.expansions));
            }
        }
    }
}

#[test]
fn a_link_with_a_seed_opens_the_problem_of_that_seed_alone() {
    for algorithm in ["astar", "bfs"] {
        let options =
            gridstep_core::rules::Options::default().with("algorithm", algorithm).unwrap();
        let session = open(&format!("seed=1&algorithm={algorithm}"));
        assert_eq!(*session.workspace().grid().unwrap(), practice::problem(1, &options).unwrap());
    }
}

#[test]
fn a_counterexample_keeps_the_moves() {
    for map in ["map=S../..G", "map=1 2 3/4 5 6"] {
        let mut session = open(&format!("{map}&algorithm=bfs"));
        let before = session.workspace().problem(0).unwrap().rules().moves;
        session.find_counterexample(0);
        while session.work() {}
        assert!(session.hunt().unwrap().is_found);
        assert_eq!(session.workspace().problem(0).unwrap().rules().moves, before);
    }
}

#[test]
fn an_old_entry_is_named_wherever_its_key_decides() {
    let map = "map=S..../..%23../.%23..%23/.%23.%23G/...../.%23%23%23%23";
    let problem = open(&format!("{map}&preset=homework")).workspace().problem(0).unwrap();
    let (timeline, cell) = (Timeline::complete(&problem).unwrap(), Cell::new(4, 2));
    let step = (1..).find(|&step| timeline.expanded(step).unwrap().cell() == Some(cell)).unwrap();
    let before = timeline.at(step - 1);

    let told =
        "keeps its f = 6 + 3 = 9, though that cell has since been overwritten to f = 8 + 3 = 11";
    for text in [judge(before, cell.into(), [""; 3], false).text, hint(before, 2, false).text] {
        assert!(text.contains(told), "{text}");
    }
    let clue = hint(before, 1, false).text;
    assert!(clue.contains("old entries") && !clue.contains("(4, 2)"), "{clue}");
    let rival =
        before.frontier(0..99).1.into_iter().rfind(|it| !it.stale && it.node.cell() != Some(cell));
    let objection = judge(before, rival.unwrap().node.place(), [""; 3], false).text;
    assert!(objection.contains("The 9 is an old entry's"), "{objection}");
    let text = sentence(timeline.at(step));
    assert!(
        text.contains("old entry's f = 9") && text.contains("now has f = 8 + 3 = 11"),
        "{text}"
    );

    let sheet = Worksheet::new(&problem).unwrap();
    let [previous, row] = [2, 1].map(|back| &sheet.key[step as usize - back]);
    assert!(previous.values[6].contains("(4, 2): 9\u{a0}old"));
    assert_eq!(row.old_entry.as_deref(), Some("Taken by its old entry, which keeps f = 9"));
    assert!(sheet.rules.iter().any(|rule| rule.contains("old entries keep their f")));
}
