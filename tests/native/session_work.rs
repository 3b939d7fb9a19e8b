//! A user's work: what modes, reloads and Back keep of it, and what sharing lets out.

use crate::session_learn::{OPEN_FIELD, open, pick, settle, submission};
use crate::workspace::follow;
use gridstep_app::session::{Headline, Session, Sharing, Snapshot, Tone, Way};
use gridstep_app::workspace::{Consent, Mode, Submission, Workspace};
use gridstep_core::choice::Choice;
use gridstep_core::map::Generator;
use gridstep_core::rules::Algorithm;
use serde_json::{Value, from_value, to_value};

pub fn stored(session: &Session) -> [Value; 2] {
    let snapshot = session.snapshot();
    let pieces: Vec<_> = (0..).map_while(|index| snapshot.piece(index).unwrap()).collect();
    [to_value(snapshot.state()).unwrap(), to_value(pieces).unwrap()]
}

pub fn resumed([state, files]: [Value; 2]) -> Result<Session, gridstep_core::error::Error> {
    let mut session = open("");
    let pieces = from_value::<Vec<_>>(files).unwrap().into_iter().map(Ok);
    session.resume(Snapshot::load(from_value(state).unwrap(), pieces)?);
    settle(&mut session);
    Ok(session)
}

fn visit(session: &mut Session, mode: &str) {
    session.set("mode", Some(mode)).unwrap();
    settle(session);
}

#[test]
fn explore_keeps_its_step_and_practice_its_round_through_any_mode_and_a_reload() {
    for other in Mode::ALL.iter().map(|mode| mode.name()) {
        let mut session = open(&format!("{OPEN_FIELD}&mode=explore&step=3"));
        let explored = session.moment(0).unwrap().current().unwrap().node.place();
        visit(&mut session, "practice");
        for (row, col) in [(0, 0), (2, 2), (1, 0), (2, 1)] {
            pick(&mut session, row, col);
        }
        visit(&mut session, other);
        if other == "compare" {
            session.seek(1).unwrap();
        }
        let mut session = resumed(stored(&session)).unwrap();

        visit(&mut session, "explore");
        assert_eq!(session.moment(0).unwrap().current().unwrap().node.place(), explored, "{other}");
        assert_eq!((session.step(), session.workspace().choices.len()), (3, 0), "{other}");
        visit(&mut session, "practice");
        assert!(pick(&mut session, 2, 0).starts_with("Right"), "{other}");
        let score = session.practice().unwrap().score;
        assert_eq!((score.steps, score.right_first_time, score.mistakes), (3, 1, 2), "{other}");
    }
}

#[test]
fn a_search_that_is_changed_in_another_mode_gets_a_new_round() {
    let mut session = open(OPEN_FIELD);
    pick(&mut session, 0, 0);
    visit(&mut session, "explore");
    session.pick_algorithm(0, Algorithm::Bfs).unwrap();
    visit(&mut session, "practice");
    assert_eq!((session.step(), session.practice().unwrap().score.steps), (0, 0));
}

#[test]
fn the_guesses_about_a_large_file_can_be_changed_after_a_reload() {
    let mut session = open("");
    let file = format!("# é\n{}", format!("{}1\n", "0 ".repeat(1099)).repeat(1000));
    session.open_file(&file, "large.txt", Default::default()).unwrap();
    session.set("wall", Some("0")).unwrap();
    let (before, mut session) = (session.workspace().clone(), resumed(stored(&session)).unwrap());
    assert!(*session.workspace() == before);
    assert!(session.reading().unwrap().summary.contains("0 is a wall"));
    session.set("wall", Some("1")).unwrap();
    let map = session.workspace().grid().unwrap();
    assert_eq!(map.cells().filter(|&cell| map.is_floor(cell)).count(), 1_099_000);
}

#[test]
fn a_class_keeps_its_results_through_undo_and_a_reload_but_is_never_shared() {
    let mut session = open("map=S.../...G&mode=check&expect=cost");
    session.pick_algorithm(0, Algorithm::Bfs).unwrap();
    let utf16 = "\u{feff}cost: 9".encode_utf16().flat_map(u16::to_le_bytes).collect();
    session.add_answer(submission("José.txt", "cost: 4"));
    session.add_answer(Submission { name: "bob.txt".into(), file: Ok(utf16) });
    session.add_answer(Submission { name: "cy".into(), file: Err("it is a folder".into()) });
    session.show_answer(Some(2));
    session.undo();

    let session = resumed(stored(&session)).unwrap();
    let view = session.check();
    let rows = [
        (Tone::Good, "José.txt", "The right cost"),
        (Tone::Bad, "bob.txt", "The wrong cost"),
        (Tone::Bad, "cy", "Could not be checked"),
    ]
    .map(|(tone, name, summary)| Headline { tone, name, summary });
    assert_eq!((&view.rows[..], view.error.as_deref()), (&rows[..], Some("it is a folder")));
    assert!(!session.snapshot().exported(true).save().unwrap().contains("José"));
}

#[test]
fn work_from_a_newer_version_is_named_as_such() {
    let [mut state, files] = stored(&open(""));
    state["version"] = 99.into();
    assert!(resumed([state, files]).err().unwrap().to_string().contains("newer gridstep"));
}

#[test]
fn another_map_is_an_opening_and_an_edit_is_not() {
    type Command = fn(&mut Session) -> Result<(), gridstep_core::error::Error>;
    let openings: [(Command, bool); 6] = [
        (|session| session.open_file("S.G", "mine", Default::default()), true),
        (|session| session.generate(Generator::ALL[0], 5, 5, 1), true),
        (Session::clear, true),
        (|session| session.open_example("drone"), false),
        (|session| session.new_problem(1), false),
        (|session| session.reopen(None, &[]), false),
    ];
    for (command, is_own) in openings {
        let mut session = open("");
        let before = session.snapshot().opening;
        command(&mut session).unwrap();
        let opened = session.snapshot();
        assert_eq!((opened.opening != before, opened.is_own), (true, is_own));

        session.pick_algorithm(0, Algorithm::Bfs).unwrap();
        session.seek(2).unwrap();
        assert!(session.snapshot().is_same_work(&opened));
        session.resize(7, 7).unwrap();
        assert!(!session.snapshot().is_same_work(&opened));
        assert_eq!(session.snapshot().opening, opened.opening);
        (0..3).for_each(|_| session.undo());
        assert_eq!(session.snapshot().opening, before);
    }
}

#[test]
fn an_answer_leaves_only_by_consent() {
    for mode in Mode::ALL {
        let session = open(&format!("mode={}&answer=secret&step=1", mode.name()));
        for answer in [false, true] {
            let workspace =
                session.workspace().shared(Consent { step: true, answer, program: false });
            let sharing = Sharing { workspace, site: "", host: None, look: &[] };
            for &way in Way::ALL {
                let text = sharing.snippet(way, "").unwrap().text;
                let text = match text.split_once('#').filter(|_| text.contains("state=")) {
                    Some((_, link)) => {
                        let link = link.split('"').next().unwrap().replace("&amp;", "&");
                        follow(&link).unwrap().exercise.answer
                    }
                    None => text,
                };
                assert_eq!(text.contains("secret"), answer, "{mode:?} {way:?}");
            }
            let file = session.snapshot().exported(answer).save().unwrap();
            assert_eq!(file.contains("secret"), answer, "{mode:?}");
            assert_eq!(file.contains("step: 1"), answer || *mode != Mode::Practice, "{mode:?}");
        }
    }
}

#[test]
fn a_program_leaves_only_by_consent() {
    for mode in Mode::ALL {
        let session = open(&format!("mode={}&program=secret%0A%5C", mode.name()));
        for program in [false, true] {
            let shared = session.workspace().shared(Consent { step: true, answer: true, program });
            let opened = follow(&shared.link().unwrap()).unwrap();
            assert_eq!(&*opened.exercise.program, if program { "secret\n\\" } else { "" });
            assert_eq!(shared.version(&[]) == 2, program || *mode == Mode::Program);
            let file = session.snapshot().exported(program).save().unwrap();
            assert_eq!(file.contains("secret"), program, "{mode:?}");
        }
    }
}

#[test]
fn a_program_stays_through_other_maps_and_another_is_an_opening() {
    let mut session = open("program=first");
    session.open_example("maze").unwrap();
    let before = session.snapshot();
    assert_eq!(&*before.workspace.exercise.program, "first");
    session.set("program", Some("edited")).unwrap();
    assert!(!session.snapshot().is_same_work(&before));
    assert_eq!(session.snapshot().opening, before.opening);
    session.open_program("second");
    assert_ne!(session.snapshot().opening, before.opening);
    session.undo();
    assert_eq!(&*session.workspace().exercise.program, "edited");
}

#[test]
fn an_examples_rules_are_not_the_users_choice() {
    assert_eq!(open("example=drone&algorithm=bfs").chosen_rules(), None);
    let chosen = open("example=drone&preset=drone&algorithm=bfs").chosen_rules().unwrap();
    assert_eq!(chosen.entries(), [("preset", "drone".to_owned())]);
}

#[test]
fn an_answer_that_is_out_of_view_stays_with_its_map() {
    for (mode, left) in [("explore", ""), ("check", "EE")] {
        let mut session = open(&format!("map=S.G&answer=EE&mode={mode}"));
        session.open_example("maze").unwrap();
        assert_eq!(session.workspace().exercise.answer, left);
        session.undo();
        assert_eq!(session.workspace().exercise.answer, "EE");
    }
}

#[test]
fn starting_over_brings_back_the_map_that_the_page_gave() {
    for link in ["mode=practice&seed=7", "mode=practice&example=hills&title=Week 3"] {
        let mut session = open(link);
        session.set("start", Some("0,0")).unwrap();
        let given = session.workspace().clone();
        session.new_problem(8).unwrap();
        session.new_problem(9).unwrap();
        assert!(!session.practice().unwrap().is_given);
        session.back_to_given_map();
        assert_eq!(session.workspace(), &given);
        assert!(session.practice().unwrap().is_given);
        // As when the page takes the element out and puts it back.
        session.restore(Workspace::load(&given.save().unwrap()).unwrap());
        assert!(session.practice().unwrap().is_given);
    }
}

#[test]
fn undo_in_another_mode_brings_back_no_practice_answers() {
    let mut session = open(&format!("{OPEN_FIELD}&mode=practice"));
    for (row, col) in [(0, 0), (2, 2), (1, 0), (2, 1)] {
        pick(&mut session, row, col);
    }
    assert!(session.workspace().view.step > 0);
    session.new_problem(8).unwrap();
    visit(&mut session, "explore");
    session.undo();
    let Workspace { view, choices, .. } = session.workspace();
    assert_eq!((view.step, choices.len()), (0, 0));
}

#[test]
fn a_figure_is_written_in_the_lowest_version_that_holds_it() {
    let workspace = follow("mode=practice").unwrap();
    for (name, value, version) in [("theme", "dark", 1), ("offer", "none", 2)] {
        let look = [(name.into(), value.into())];
        let sharing = Sharing { workspace: workspace.clone(), site: "", host: None, look: &look };
        let text = |way| sharing.snippet(way, "").unwrap().text;
        assert!(text(Way::Script).contains(&format!(" v=\"{version}\"")));
        assert!(text(Way::Frame).contains(&format!("#v={version}&")));
        assert!(text(Way::Link).contains("#v=1&"));
        assert_eq!(follow(&workspace.link_with(&look).unwrap()).unwrap(), workspace);
    }
}
