//! Practice, checking and counterexamples, as a page drives them.

use gridstep_app::scene::Palette;
use gridstep_app::session::{Headline, Session, Tone};
use gridstep_app::workspace::Submission;
use gridstep_app::workspace::{END, parse_fragment};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Algorithm, Preset};

/// Every cell of it has the same f, so the whole frontier always ties.
pub const OPEN_FIELD: &str = "map=S../.../..G&preset=tutorial&mode=practice";

pub fn open(link: &str) -> Session {
    let mut session = Session::open(None, &parse_fragment(link).unwrap()).unwrap();
    settle(&mut session);
    session
}

pub fn submission(name: &str, text: &str) -> Submission {
    Submission { name: name.into(), file: Ok(text.into()) }
}

pub fn settle(session: &mut Session) {
    while session.work() {}
}

pub fn pick(session: &mut Session, row: i32, col: i32) -> String {
    session.pick(Cell::new(row, col));
    settle(session);
    session.practice().unwrap().feedback.to_string()
}

fn expansions(session: &Session) -> Vec<Cell> {
    let timeline = session.moment(0).unwrap().timeline();
    (1..=timeline.steps()).filter_map(|step| timeline.expanded(step)?.cell()).collect()
}

/// The texts that the canvas draws.
fn lettering(session: &Session) -> Vec<String> {
    let svg = session.scene(0, &Palette::LIGHT).svg("");
    svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.into())).collect()
}

#[test]
fn every_recipe_can_be_practiced_to_its_end() {
    for preset in Preset::ALL {
        for algorithm in Algorithm::ALL {
            let rules = format!("preset={}&algorithm={}", preset.name(), algorithm.name());
            let settings = parse_fragment(&format!("{rules}&mode=practice&seed=3")).unwrap();
            let Ok(mut session) = Session::open(None, &settings) else {
                assert_eq!(*algorithm, Algorithm::Jps, "{rules}");
                continue;
            };
            let cells = expansions(&open(&format!("{rules}&seed=3")));
            for &cell in &cells {
                assert!(!session.practice().unwrap().is_over, "{rules}");
                session.pick(cell);
            }
            let round = session.practice().unwrap();
            assert!(round.is_over, "{rules}");
            assert_eq!(round.score.right_first_time as usize, cells.len(), "{rules}");
        }
    }
}

#[test]
fn a_round_goes_on_from_a_tied_cell_and_keeps_its_score() {
    let mut session = open(OPEN_FIELD);
    assert!(pick(&mut session, 1, 1).contains("its start"));
    pick(&mut session, 0, 0);
    assert!(pick(&mut session, 1, 0).starts_with("Right"));
    assert!(pick(&mut session, 2, 0).starts_with("Right"));
    let score = session.practice().unwrap().score;
    assert_eq!((score.steps, score.right_first_time, score.mistakes), (3, 2, 1));

    let mut resumed = open(&session.workspace().link().unwrap());
    assert!(pick(&mut resumed, 2, 1).starts_with("Right"));
    session.seek(0).unwrap();
    assert_eq!((session.step(), session.workspace().choices.len()), (0, 0));
    assert_eq!(session.practice().unwrap().score.steps, 0);

    let mut exact = open(&format!("{OPEN_FIELD}&exactTies"));
    pick(&mut exact, 0, 0);
    assert!(pick(&mut exact, 1, 0).contains("tie-break"));
    assert_eq!(exact.step(), 1);
}

#[test]
fn numbers_are_owed_before_the_round_goes_on() {
    let mut session = open("example=drone&mode=practice&askNumbers");
    pick(&mut session, 0, 0);
    session.give_numbers(["0", "", ""]);
    assert_eq!((session.step(), session.practice().unwrap().score.mistakes), (0, 0));
    session.give_numbers(["0", "3", "2.24"]);
    assert_eq!(session.practice().unwrap().fields, [("g", false), ("h", true), ("f", false)]);
    session.give_numbers(["0", "2.24", "2,2"]);
    assert_eq!((session.step(), session.practice().unwrap().fields.len()), (1, 0));
}

#[test]
fn nothing_gives_the_answer_away() {
    // After the start, (1, 0) waits with g = 1 and h = 2, and (0, 1) with g = 3 and h = √2.
    for (setting, shows_parts) in [("", true), ("&askNumbers", false)] {
        let mut session = open(&format!("example=drone&step=end{setting}"));
        assert!(lettering(&session).contains(&"4.41".into()));
        session.set("mode", Some("practice")).unwrap();
        assert_eq!(session.step(), 0);
        pick(&mut session, 0, 0);
        session.give_numbers(["0", "2.24", "2.24"]);
        session.advance(1).unwrap();
        session.seek(END).unwrap();
        session.select(Some(Cell::new(0, 1).into()));

        assert_eq!(session.step(), 1);
        assert!(!lettering(&session).contains(&"4.41".into()));
        assert_eq!(lettering(&session).contains(&"3+1.41".into()), shows_parts);
        let report = session.cell(0).unwrap().report;
        let parts = if shows_parts { "g = 3, h = 1.41, " } else { "" };
        assert_eq!(report.summary.as_str(), format!("(0, 1): cost 3, open, {parts}parent (0, 0)."));
        assert!(report.history.is_empty() && session.overview().runs[0].sentence.is_empty());
        assert!(session.frontier(0, 0..9).is_none() && session.result(0).is_none());
        for (kind, format) in [("output", ""), ("table", "csv"), ("worksheet", "")] {
            assert!(session.export(kind, format).is_err(), "{kind}");
        }
    }
}

#[test]
fn a_change_of_search_starts_a_new_round() {
    let mut session = open("example=drone&step=end");
    session.set("weight", Some("2")).unwrap();
    session.set("mode", Some("practice")).unwrap();
    let changes: [fn(&mut Session); 4] = [
        Session::undo,
        |session| session.pick_algorithm(0, Algorithm::Bfs).unwrap(),
        |session| session.open_example("drone").unwrap(),
        |session| session.new_problem(7).unwrap(),
    ];
    for change in changes {
        pick(&mut session, 0, 0);
        assert_eq!(session.step(), 1);
        change(&mut session);
        settle(&mut session);
        assert_eq!((session.step(), session.practice().unwrap().score.steps), (0, 0));
    }
    assert_eq!(session.workspace().board, open("preset=drone&seed=7").workspace().board);
    assert_ne!(session.workspace().board, open("preset=drone&seed=8").workspace().board);
    assert_eq!(open("map=S.G&seed=7").workspace().grid().unwrap().cols(), 3);
}

#[test]
fn worksheets_are_the_next_seeds_with_their_keys_last() {
    let session = open("preset=homework&seed=7&mode=practice");
    let html = session.export("worksheet", "2").unwrap().text;
    let pages: Vec<&str> = html.split("<section>").skip(1).collect();
    assert_eq!(pages.len(), 4);
    for (index, page) in pages.iter().enumerate() {
        let seed = 8 + index % 2;
        assert!(page.contains(&format!("Problem {seed}<")) && page.contains("<svg"));
        for (step, cell) in
            expansions(&open(&format!("preset=homework&seed={seed}"))).iter().enumerate()
        {
            let row = format!("<tr><td>{}<td><span>{cell}", step + 1);
            assert_eq!(page.contains(&row), index >= 2);
        }
    }
    for bad in ["0", "201", "1.5", "-1"] {
        assert!(session.export("worksheet", bad).is_err(), "{bad}");
    }
    let own = open("example=drone&title=<script>").export("worksheet", "").unwrap().text;
    assert!(own.contains("&lt;script&gt;") && !own.contains("<script>"));
}

#[test]
fn files_of_one_name_are_told_apart_and_a_cleared_class_comes_back() {
    let mut session = open("example=drone&mode=check");
    for text in ["E SE", "E E S", "E SE", "E E S"] {
        session.add_answer(submission("bob", text));
    }
    let names = |session: &mut Session| {
        settle(session);
        session.check().rows.iter().map(|row| row.name).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(names(&mut session), "bob, bob (2)");
    session.clear_class();
    assert_eq!(names(&mut session), "");
    session.undo();
    assert_eq!(names(&mut session), "bob, bob (2)");
}

#[test]
fn answers_are_checked_again_when_the_rules_change() {
    let mut session = open("example=drone&mode=check&answer=(0,0) (0,1) (1,2)");
    assert_eq!(
        session.check().headline,
        Some(Headline { tone: Tone::Good, name: "", summary: "Correct" })
    );
    session.add_answer(submission("ann", "E SE"));
    session.add_answer(submission("bob", "hello"));
    session.add_answer(submission("cy", "E E S"));
    assert!(session.export("class", "").is_err());
    settle(&mut session);
    let tones =
        |session: &Session| session.check().rows.iter().map(|row| row.tone).collect::<Vec<_>>();
    assert_eq!(tones(&session), [Tone::Good, Tone::Bad, Tone::Bad]);

    session.set("moves", Some("4")).unwrap();
    settle(&mut session);
    assert_eq!(tones(&session), [Tone::Bad, Tone::Bad, Tone::Good]);
    assert_eq!(session.export("class", "").unwrap().text.lines().count(), 4);
    session.set("answer", Some("E E S")).unwrap();
    session.undo();
    settle(&mut session);
    assert_eq!((session.check().answer, session.check().row), ("E E S", None));
    assert_eq!(session.check().counts[2].tone, Tone::Bad);
}

#[test]
fn a_counterexample_opens_at_its_verdict_and_can_be_undone() {
    for preset in ["drone", "tutorial", "homework"] {
        let mut session = open(&format!("example=drone&preset={preset}"));
        let (before, mut found) = (session.workspace().clone(), Vec::new());
        for _ in 0..2 {
            session.find_counterexample(0);
            settle(&mut session);
            assert!(session.hunt().unwrap().is_found);
            let verdict = session.result(0).unwrap().verdict;
            assert!(verdict.cost > verdict.cheapest_cost, "{preset}");
            assert_eq!(session.workspace().runs, before.runs);
            found.push(session.workspace().board.clone());
        }
        assert_ne!(found[0], found[1]);
        session.undo();
        session.undo();
        assert_eq!(session.workspace(), &before);
    }
}

#[test]
fn a_change_of_rules_ends_the_search_for_a_counterexample() {
    let mut session = open("example=drone");
    session.find_counterexample(0);
    session.set("algorithm", Some("dijkstra")).unwrap();
    settle(&mut session);
    assert!(session.hunt().is_none());
    assert_eq!(session.workspace().board, open("example=drone").workspace().board);
}

#[test]
fn an_undo_with_nothing_to_undo_keeps_the_round() {
    let mut session = open(OPEN_FIELD);
    pick(&mut session, 0, 0);
    session.undo();
    session.redo();
    assert_eq!(session.practice().unwrap().score.steps, 1);
}

#[test]
fn undo_brings_back_an_answer_that_a_link_replaced() {
    let mut session = open("map=S.G&mode=check&answer=EE");
    session.reopen(None, &parse_fragment("map=G.S&mode=check&answer=WW").unwrap()).unwrap();
    session.undo();
    assert_eq!(session.workspace().exercise.answer, "EE");
    session.redo();
    assert_eq!(session.workspace().exercise.answer, "WW");
}
