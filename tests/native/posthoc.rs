//! Posthoc traces: writing ours, reading anybody's, and showing one with its own numbers.

use crate::cli::{DRONE, folder, run_in};
use crate::session_learn::{open, settle};
use crate::session_work::{resumed, stored};
use crate::support::*;
use crate::workspace::follow;
use gridstep_app::scene::Palette;
use gridstep_app::session::{Panel, Session, Tool};
use gridstep_app::workspace::{END, Mode, Workspace};
use gridstep_core::map::Cell;
use gridstep_core::text::precise;
use gridstep_core::timeline::Timeline;
use gridstep_formats::posthoc;
use gridstep_teach::explain::CauseKind;
use proptest::prelude::*;
use serde_json::{Value, json};

const WRONG_G: &str = include_str!("../traces/wrong-g.trace.json");

/// A session in which these files were opened in turn.
fn opened(files: &[&str]) -> Session {
    let mut session = open("");
    for file in files {
        session.open_file(file, "file", Default::default()).unwrap();
    }
    settle(&mut session);
    session
}

/// `WRONG_G` with its list of events changed.
fn changed(change: impl FnOnce(&mut Vec<Value>)) -> String {
    let mut trace: Value = serde_json::from_str(WRONG_G).unwrap();
    change(trace["events"].as_array_mut().unwrap());
    trace.to_string()
}

fn sentence_at(session: &mut Session, step: u32) -> String {
    session.seek(step).unwrap();
    session.overview().runs[0].sentence.to_string()
}

fn headline(session: &mut Session) -> String {
    session.seek(END).unwrap();
    session.result(0).unwrap().verdict.headline.to_string()
}

/// Asks for all that the page shows, at the first steps and the last.
fn look_at(session: &mut Session) {
    settle(session);
    for step in [0, 1, 2, 3, END] {
        session.seek(step).unwrap();
        session.select(Some(Cell::new(0, 1).into()));
        for run in 0..session.overview().runs.len() {
            let _ = (session.frontier(run, 0..9), session.cell(run), session.result(run));
            let _ = (session.scene(run, &Palette::LIGHT), session.rules(run), session.comparison());
        }
    }
    let _ = ["output", "svg", "table"].map(|kind| session.export(kind, "csv"));
}

#[test]
fn a_wrong_g_is_shown_as_it_is() {
    let mut session = opened(&["S.G", WRONG_G]);
    assert_eq!(sentence_at(&mut session, 1), "Took (0, 0), with g = 0, f = 2. Opened (0, 1).");
    let table = session.frontier(0, 0..9).unwrap();
    assert_eq!(
        (&table.columns[..], &table.rows[0].values[..]),
        (&["g", "f"][..], &["41".into(), "42".into()][..])
    );
    session.select(Some(Cell::new(0, 1).into()));
    let summary = session.cell(0).unwrap().report.summary;
    assert_eq!(summary, "(0, 1): cost 1, open, g = 41, f = 42, parent (0, 0).");
    assert!(session.export("svg", "").unwrap().text.contains(">g 41<"));
    assert!(session.export("table", "csv").unwrap().text.contains("2,\"(0, 1)\",41,,42,"));

    assert_eq!(
        headline(&mut session),
        "Under these rules, the trace's path from (0, 0) to (0, 2) costs 2, which is the cheapest."
    );
    let cause = &session.result(0).unwrap().verdict.causes[0];
    assert_eq!(
        (cause.kind, cause.step, cause.place.and_then(|place| place.cell())),
        (CauseKind::OtherG, Some(1), Some(Cell::new(0, 1)))
    );
    assert!(cause.text.contains("g = 41, but its path costs 1 that far"), "{}", cause.text);
}

#[test]
fn a_g_in_another_unit_is_not_called_wrong() {
    let mut session = opened(&["S.G", &WRONG_G.replace("\"g\": 41", "\"g\": 21")]);
    session.seek(END).unwrap();
    let cause = &session.result(0).unwrap().verdict.causes[0].text;
    assert!(cause.ends_with("it is 21 times the cost, as if in another unit."), "{cause}");
}

#[test]
fn what_a_faulty_program_did_is_told() {
    let twice = changed(|events| events.insert(7, events[6].clone()));
    assert!(sentence_at(&mut opened(&[&twice]), 3).contains("It had been expanded before."));
    let unqueued = changed(|events| drop(events.remove(4)));
    assert!(sentence_at(&mut opened(&[&unqueued]), 2).contains("It had not been queued."));
    let rival =
        json!({"type": "generating", "id": "d", "pId": "a", "x": 0, "y": 1, "g": 1, "f": 4});
    let passed_over = changed(|events| events.insert(5, rival));
    let said = sentence_at(&mut opened(&[&passed_over]), 2);
    assert!(said.contains("(1, 0) was waiting with a lower f: 4 against 42."), "{said}");

    let circle =
        changed(|events| events.push(json!({"type": "updating", "id": "b", "pId": "c", "g": 1})));
    let mut session = opened(&["S.G", &circle]);
    look_at(&mut session);
    assert!(headline(&mut session).starts_with("No path: the goal's parents go round in a circle"));
    let short = changed(|events| events.truncate(7));
    assert_eq!(
        headline(&mut opened(&["S.G", &short])),
        "No path: the trace ends without reaching the goal. A path does exist, and the cheapest costs 2."
    );
}

#[test]
fn a_trace_of_jumps_has_its_path_filled_in() {
    let jumping = changed(|events| {
        events.retain(|event| event["id"] != "b");
        events
            .iter_mut()
            .filter(|event| event["pId"] == "b")
            .for_each(|event| event["pId"] = json!("a"));
        events.last_mut().unwrap()["pId"] = json!("b");
    });
    assert!(headline(&mut opened(&["S.G", &jumping])).ends_with("costs 2, which is the cheapest."));
}

#[test]
fn a_trace_is_judged_on_its_map_and_not_without() {
    assert!(headline(&mut opened(&["S#G\n...", WRONG_G])).ends_with("is not legal."));
    let dear = "1 9 1\n1 1 1\nstart: 1 0\ngoal: 1 1";
    let not_cheapest = "costs 10, which is not the cheapest: there is a path that costs 2.";
    assert!(headline(&mut opened(&[dear, WRONG_G])).ends_with(not_cheapest));

    // It would fit the example that is in view, but that has another goal.
    assert!(!opened(&[WRONG_G]).workspace().trace.as_ref().unwrap().has_map);
    let mut mapless = opened(&["SG", WRONG_G]);
    assert!(headline(&mut mapless).contains("there is no telling"));
    assert!(mapless.result(0).unwrap().verdict.is_unsure);
    assert!(headline(&mut opened(&["SG", WRONG_G, dear])).ends_with(not_cheapest));
}

#[test]
fn a_trace_finds_its_map_whatever_came_before() {
    let (walled, is_illegal) = (
        "S#G
...",
        |mut it: Session| headline(&mut it).ends_with("not legal."),
    );
    assert!(is_illegal(opened(&["S.G", WRONG_G, walled])));
    assert!(is_illegal(opened(&[WRONG_G, WRONG_G, walled])));
    assert!(headline(&mut opened(&[WRONG_G, WRONG_G])).contains("there is no telling"));

    let mut reloaded = resumed(stored(&opened(&[walled, WRONG_G]))).unwrap();
    reloaded.close_trace();
    reloaded.open_file(WRONG_G, "file", Default::default()).unwrap();
    settle(&mut reloaded);
    assert!(is_illegal(reloaded));

    let mut drawn = opened(&[WRONG_G]);
    drawn.allow_edits(true);
    drawn.pick_tool(Tool::Wall);
    drawn.select(Some(Cell::new(0, 1).into()));
    drawn.use_tool().unwrap();
    settle(&mut drawn);
    assert!(is_illegal(drawn));
}

#[test]
fn a_trace_and_a_map_that_disagree_say_so() {
    for files in [
        [
            "S
.
G", WRONG_G,
        ],
        [
            WRONG_G, "S
.
G",
        ],
    ] {
        let misfit = opened(&files).misfit().unwrap().to_owned();
        assert!(misfit.contains("event 5: (0, 1) is outside the map"), "{misfit}");
    }
    assert_eq!(opened(&["S.G", WRONG_G]).misfit(), None);
    let notes = opened(&["S..G", WRONG_G]).overview().trace_notes.unwrap();
    assert_eq!(
        notes[1],
        "The map's file runs from (0, 0) to (0, 3), but the trace from (0, 0) to (0, 2)."
    );
}

#[test]
fn a_sound_search_is_sound_however_it_is_written() {
    let sound = |change: fn(&mut Vec<Value>)| {
        changed(change).replace("\"g\":41", "\"g\":1").replace("\"g\":42", "\"g\":2")
    };
    let ways: [fn(&mut Vec<Value>); 6] = [
        |events| {
            [6, 9].into_iter().for_each(|at| {
                events[at] = json!({"type": "expanding", "id": events[at]["id"], "pId": null})
            })
        },
        |events| {
            events.insert(7, json!({"type": "generating", "id": "a", "pId": "b", "g": 2, "f": 4}))
        },
        |events| events.extend([json!({"type": "log"}), json!({"type": "end"})]),
        |events| [2, 3].into_iter().for_each(|at| events[at]["pId"] = json!("c")),
        |events| events.insert(3, json!({"type": "closing", "id": "a"})),
        |events| drop(events.drain(..2)),
    ];
    let bare_list = serde_json::from_str::<Value>(&sound(|_| {})).unwrap()["events"].to_string();
    for text in ways.map(sound).into_iter().chain([bare_list]) {
        let mut session = opened(&["S.G", &text]);
        assert!(headline(&mut session).ends_with("costs 2, which is the cheapest."), "{text}");
        assert!(session.result(0).unwrap().verdict.causes.is_empty(), "{text}");
        assert_eq!((session.step(), session.frontier(0, 0..9).unwrap().count), (3, 0), "{text}");
        assert!(
            sentence_at(&mut session, 2).starts_with("Took (0, 1), with g = 1, f = 42."),
            "{text}"
        );
    }
    let orphans = changed(|events| events.iter_mut().for_each(|event| event["pId"] = json!(null)));
    assert!(headline(&mut opened(&["S.G", &orphans])).contains("gives (0, 2) no parent"));
}

#[test]
fn a_trace_stands_alone_or_beside_our_search() {
    let mut session = opened(&["S.G\n...", WRONG_G]);
    session.set_rule(0, "algorithm", Some("dfs")).unwrap();
    assert_eq!(
        session.overview().held_back,
        [Panel::Algorithms, Panel::Player, Panel::Code, Panel::Heuristics]
    );
    session.set("mode", Some("compare")).unwrap();
    settle(&mut session);
    let kinds: Vec<_> = session.overview().runs.iter().map(|run| run.is_trace).collect();
    assert_eq!(kinds, [false, true]);
    let (_, parting) = session.comparison().parting.unwrap();
    assert_eq!(*parting, "They part at step 2: DFS takes (1, 0), and the trace takes (0, 1).");
    session.set("mode", Some("practice")).unwrap();
    assert!(!session.overview().runs[0].is_trace);
}

#[test]
fn a_trace_goes_when_the_ends_move_and_comes_back_on_undo() {
    let mut session = opened(&["S.G\n...", WRONG_G]);
    let leaves: [fn(&mut Session); 3] = [
        |session| session.set("goal", Some("1,2")).unwrap(),
        |session| session.resize(2, 2).unwrap(),
        Session::close_trace,
    ];
    for leave in leaves {
        leave(&mut session);
        assert!(!session.overview().runs[0].is_trace);
        session.undo();
        assert!(session.overview().runs[0].is_trace);
    }
}

#[test]
fn a_trace_is_stored_whole_in_version_2() {
    for map in ["S.G", "SG"] {
        let session = opened(&[map, WRONG_G]);
        let (workspace, link) = (session.workspace(), session.workspace().link().unwrap());
        assert!(link.starts_with("v=2&"));
        assert_eq!(&follow(&link).unwrap(), workspace);
        assert_eq!(resumed(stored(&session)).unwrap().workspace(), workspace);
    }
    assert!(opened(&["S.G"]).workspace().link().unwrap().starts_with("v=1&"));
}

#[test]
fn the_example_in_the_manual_opens() {
    let example = include_str!("../../docs/traces.md").split("```json").nth(1).unwrap();
    let mut session = opened(&["SG", example.split("```").next().unwrap()]);
    assert!(headline(&mut session).ends_with("costs 1, which is the cheapest."));
}

#[test]
fn the_stored_samples_open() {
    let saved = Workspace::load(include_str!("../fixtures/v2/trace.gridstep")).unwrap();
    let mut session = Session::new(saved);
    assert_eq!(sentence_at(&mut session, 2), "Took (0, 1), with g = 41, f = 42. Opened (0, 2).");
    let mut session = opened(&[include_str!("../fixtures/v2/drone.trace.json")]);
    assert_eq!(session.workspace().grid().unwrap().cost(Cell::new(1, 2)), Some(4.0));
    assert_eq!(
        headline(&mut session),
        "Under these rules, the trace's path from (0, 0) to (1, 2) costs 7, which is the cheapest."
    );
}

#[test]
fn a_broken_trace_names_the_event() {
    for (field, value, message) in [
        ("x", json!(1.5), "its x is 1.5, so the trace does not lie on a grid"),
        ("x", json!(null), "it has no x and y"),
        ("y", json!(-1), "x = 1 and y = -1 lie on no grid"),
        ("y", json!(1e12), "so the trace does not lie on a grid"),
        ("g", json!("<b>"), "its g must be a finite number, not <b>"),
        ("f", json!("1e999"), "its f must be a finite number"),
        ("f", json!([1]), "its f must be a finite number"),
        ("pId", json!("z"), "its pId, z, is the id of no earlier event"),
        ("id", json!("a"), "node a was at (0, 0) and is now at (0, 1)"),
    ] {
        let error =
            posthoc::read(&changed(|events| events[4][field] = value)).unwrap_err().to_string();
        assert!(error.starts_with("event 5: ") && error.contains(message), "{error}");
    }
    let error = |text: &str| posthoc::read(text).unwrap_err().to_string();
    assert_eq!(
        error(&changed(|events| events[4] = json!({"type": "updating", "x": 1}))),
        "event 5: it has no id"
    );
    assert!(error(&changed(|events| events[4] = json!(7))).starts_with("event 5: invalid type"));
    let cut = error(&WRONG_G[..WRONG_G.find("41").unwrap()]);
    assert!(cut.starts_with("line 8, ") && cut.contains("event 5: EOF"), "{cut}");
    assert!(error(&changed(|events| events.truncate(3))).contains("it has no steps"));
    let newer = WRONG_G.replacen('{', r#"{"gridstep": {"version": 2},"#, 1);
    assert!(error(&newer).contains("made by a newer gridstep"));

    let endless = format!(r#"{{"events": [{}"#, r#"{"id":1},"#.repeat(1_000_001));
    assert_eq!(error(&endless), "event 1000001: a trace has at most 1000000 events");

    let mut session = opened(&["S.G"]);
    assert!(session.open_file(&WRONG_G[..200], "file", Default::default()).is_err());
    assert_eq!(session.workspace().grid().unwrap().cols(), 3);
}

#[test]
fn the_command_line_writes_a_trace() {
    let folder = folder("trace", &[("input.txt", DRONE)]);
    assert_eq!(run_in(&folder, "solve input.txt --preset drone --trace a.trace.json").code, 0);
    let text = std::fs::read_to_string(folder.join("a.trace.json")).unwrap();
    let trace: Value = serde_json::from_str(&text).unwrap();
    let events = trace["events"].as_array().unwrap();
    assert_eq!(
        (&trace["version"], &trace["views"]["main"][0]["$"]),
        (&json!("1.4.0"), &json!("rect"))
    );
    assert_eq!(events[1], json!({"type": "destination", "id": 6, "x": 2, "y": 1}));
    let end = json!({"type": "end", "id": 6, "pId": 1, "x": 2, "y": 1, "g": 7, "h": 0, "f": 7});
    assert_eq!(events.last(), Some(&end));

    assert!(run_in(&folder, "solve a.trace.json").err.contains("is a Posthoc trace, and no map"));
    assert_eq!(run_in(&folder, "solve input.txt --trace input.txt").code, 2);
}

/// Any event on a small map, sound or not.
fn any_event() -> impl Strategy<Value = Value> {
    let kinds = [
        "source",
        "destination",
        "generating",
        "updating",
        "expanding",
        "expanding",
        "closing",
        "end",
        "x",
    ];
    let number = || prop::option::of(prop_oneof![-3.0..9.0, Just(1e308), Just(1e-300)]);
    (prop::sample::select(kinds.to_vec()), 0..6, prop::option::weighted(0.3, 0..6), number(), number(), number()).prop_map(
        |(kind, id, parent, g, h, f)| {
            json!({"type": kind, "id": id, "pId": parent, "x": id % 3, "y": id / 3, "g": g, "h": h, "f": f})
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn our_search_comes_back_from_its_trace(problem in any_problem()) {
        let trace = posed(&problem).trace(&[], posthoc::MOST_EVENTS).unwrap();
        let text = posthoc::write(&posed(&problem), &trace, "", &[]).unwrap().text;
        prop_assert!(posthoc::is_json(&text));
        let read = posthoc::read(&text).unwrap();
        prop_assert_eq!((read.start, read.goal), (problem.start(), problem.goal()));
        let theirs = Timeline::of_trace(&posed(&problem), read.on(problem.map()).unwrap()).unwrap();
        let ours = Timeline::complete(&posed(&problem)).unwrap();
        prop_assert_eq!(&theirs.outcome().unwrap().path, &ours.outcome().unwrap().path);
        prop_assert_eq!(theirs.steps(), ours.steps());
        for step in 1..=ours.steps().min(200) {
            let [theirs, ours] = [&theirs, &ours].map(|timeline| {
                let visit = timeline.at(step).current().unwrap();
                let asked = problem.rules().traits().worked_numbers();
                (visit.node, visit.parent, asked.iter().map(|&it| precise(visit.numbers.get(it).value())).collect::<Vec<_>>())
            });
            prop_assert_eq!(theirs, ours);
        }
    }

    #[test]
    fn any_events_are_shown_or_refused_by_number(events in prop::collection::vec(any_event(), 1..14)) {
        let mut session = opened(&["S#.\n..G"]);
        let text = json!({"version": "1.4.0", "events": events}).to_string();
        match session.open_file(&text, "file", Default::default()).map_err(|error| error.to_string()) {
            Err(error) => prop_assert!(error.starts_with("event ") || error.contains("no steps"), "{}", error),
            Ok(()) => {
                look_at(&mut session);
                prop_assert!(session.overview().runs[0].is_trace);
                session.set("mode", Some("compare")).unwrap();
                look_at(&mut session);
                prop_assert_eq!(session.workspace().view.mode, Mode::Compare);
            }
        }
    }
}
