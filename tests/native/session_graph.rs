//! A session on a graph: opening one, building one, and keeping it.

use crate::session_learn::{open, settle};
use crate::session_work::{resumed, stored};
use crate::workspace::follow;
use gridstep_app::scene::{Palette, Point};
use gridstep_app::session::{Session, Sharing, Tool};
use gridstep_app::workspace::{END, GraphEdit, Workspace};
use gridstep_core::board::Place;
use gridstep_core::graph::Graph;
use gridstep_core::map::Direction;
use gridstep_core::rules::Algorithm;

fn graph(session: &Session) -> &Graph {
    session.workspace().board.graph().unwrap()
}

fn node(session: &Session, name: &str) -> Place {
    Place::Node(graph(session).find(name).unwrap())
}

fn point(session: &Session, name: &str) -> Point {
    session.view().center(node(session, name))
}

fn edges(session: &Session) -> Vec<String> {
    let graph = graph(session);
    let edges = graph.parts().edges.iter();
    edges.map(|it| format!("{} {} {}", graph.name(it.from), graph.name(it.to), it.cost)).collect()
}

fn goals(workspace: &Workspace) -> Vec<String> {
    workspace.board.goals().into_iter().map(|goal| workspace.board.name(goal)).collect()
}

fn editable(fragment: &str) -> Session {
    let mut session = open(fragment);
    session.allow_edits(true);
    session
}

fn drag(session: &mut Session, from: Point, to: Point) {
    session.press(from).unwrap();
    session.move_pointer(to).unwrap();
    session.release().unwrap();
}

fn edit(session: &mut Session, action: &str, index: u32, text: &str) -> Result<(), String> {
    let done = GraphEdit::parse(action, index, text).and_then(|edit| session.edit_graph(&edit));
    settle(session);
    done.map_err(|error| error.to_string())
}

fn result(session: &mut Session) -> (String, Option<f64>) {
    session.seek(END).unwrap();
    settle(session);
    let result = session.result(0).unwrap();
    (result.path.to_string(), result.verdict.cost)
}

#[test]
fn the_examples_come_out_as_in_the_textbook() {
    let (path, cost) = result(&mut open("example=romania"));
    assert_eq!((&*path, cost), ("Arad → Sibiu → Rimnicu → Pitesti → Bucharest", Some(418.0)));
    assert!(open("example=romania").overview().graph.unwrap().credit.unwrap().contains("Norvig"));
    assert_eq!(result(&mut open("example=inconsistent")).1, Some(7.0));
    let mut session = open("example=inconsistent&revisit=relax-open");
    assert_eq!(result(&mut session).1, Some(9.0));
    session.apply_fix(0).unwrap();
    assert_eq!(result(&mut session).1, Some(7.0));
}

#[test]
fn a_graph_is_built_by_pointer_and_each_node_stays_where_it_was_put() {
    let mut session = editable("");
    session.new_graph().unwrap();
    let (start, spot) = (point(&session, "S"), (300.0, 80.0));
    drag(&mut session, spot, spot);
    let put = point(&session, "A");
    assert!((put.0 - spot.0).abs() + (put.1 - spot.1).abs() < 1e-6);
    assert_eq!(point(&session, "S"), start);

    session.pick_tool(Tool::Edge);
    let goal = point(&session, "G");
    for (from, to) in [(start, put), (put, put), (goal, goal), (goal, start), (start, (9.0, 9.0))] {
        drag(&mut session, from, to);
    }
    edit(&mut session, "cost", 2, "1.5").unwrap();
    assert_eq!(edges(&session), ["S A 1", "A G 1", "G S 1.5"]);
    assert_eq!(result(&mut session).1, Some(2.0));
    edit(&mut session, "reverse", 2, "").unwrap();
    assert_eq!(result(&mut session).1, Some(1.5));

    session.pick_tool(Tool::Erase);
    let middle = ((start.0 + goal.0) / 2.0, start.1);
    drag(&mut session, middle, middle);
    assert_eq!(edges(&session), ["S A 1", "A G 1"]);
    drag(&mut session, start, start);
    assert_eq!((edges(&session), graph(&session).start), (vec!["A G 1".into()], Some(0)));
    session.undo();
    assert_eq!(edges(&session), ["S A 1", "A G 1"]);
}

#[test]
fn a_graph_is_built_by_keys_and_its_edges_are_told() {
    let mut session = editable("");
    session.new_graph().unwrap();
    session.use_tool().unwrap();
    session.pick_tool(Tool::Edge);
    session.use_tool().unwrap();
    session.nudge(Direction::W, 1);
    session.use_tool().unwrap();
    assert_eq!(edges(&session), ["A S 1"]);
    assert_eq!(session.cell(0).unwrap().edges, "No edge leads on. Reached from A (cost 1).");
    edit(&mut session, "directed", 0, "false").unwrap();
    assert_eq!(session.cell(0).unwrap().edges, "Leads to A (cost 1).");
    let before = point(&session, "S");
    session.shift_node(Direction::S).unwrap();
    assert!(point(&session, "S").1 > before.1 + 10.0);
}

#[test]
fn dragging_a_node_is_one_edit_and_leaves_the_search_be() {
    let mut session = editable("map=S A 1/A G 2&step=2");
    let from = point(&session, "A");
    session.press(from).unwrap();
    for down in [20.0, 40.0, 60.0] {
        session.move_pointer((from.0, from.1 + down)).unwrap();
        assert!(session.progress().is_none() && session.step() == 2);
    }
    session.release().unwrap();
    assert!((point(&session, "A").1 - from.1 - 60.0).abs() < 1e-6);
    assert!(!session.overview().graph.unwrap().is_tidy);
    session.undo();
    assert_eq!((point(&session, "A"), session.overview().can_undo), (from, false));
}

#[test]
fn an_edit_that_makes_no_graph_is_refused_with_its_reason() {
    let mut session = editable("example=inconsistent");
    let before = session.workspace().clone();
    for (action, index, text, reason) in [
        ("name", 1, "B", "two nodes are named \"B\""),
        ("name", 1, " ", "a node needs a name"),
        ("cost", 0, "-1", "from 0"),
        ("cost", 0, "inf", "from 0"),
        ("h", 0, "far", "must be a number, not \"far\""),
        ("delete-edge", 5, "", "no such"),
    ] {
        let error = edit(&mut session, action, index, text).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    assert!(session.edit_graph(&GraphEdit::ToggleGoal(4)).is_err());
    assert_eq!(*session.workspace(), before);
    session.set("visit", Some("all")).unwrap();
    session.edit_graph(&GraphEdit::ToggleGoal(4)).unwrap();
    assert_eq!(result(&mut session), ("S".into(), Some(0.0)));
    assert!(goals(&Workspace::load(&session.workspace().save().unwrap()).unwrap()).is_empty());
}

#[test]
fn the_table_of_h_says_at_once_where_it_fails() {
    let mut session = editable("example=inconsistent");
    let rows = |session: &Session| -> Vec<String> {
        let rows = session.heuristic_table(0).unwrap().rows.into_iter();
        rows.map(|it| format!("{} {} {} {}", it.name, it.h, it.truth, it.flaw)).collect()
    };
    assert_eq!(
        rows(&session),
        ["A 6 6 inconsistent with C", "B 1 7 ", "C 1 5 ", "G 0 0 ", "S 0 7 "]
    );
    edit(&mut session, "h", 1, "7").unwrap();
    assert_eq!(rows(&session)[0], "A 7 6 overestimates");
    assert!(session.legend(&Palette::LIGHT).iter().any(|key| key.label == "h overestimates"));
    edit(&mut session, "h", 1, "2").unwrap();
    assert_eq!(session.heuristic_table(0).unwrap().is_sound, Some(true));
    session.pick_algorithm(0, Algorithm::Bfs).unwrap();
    assert_eq!(session.heuristic_table(0).unwrap().is_sound, None);
}

#[test]
fn rules_that_do_not_suit_a_new_board_are_dropped() {
    let mut session = open("map=S.G&algorithm=jps&moves=8&heuristic=dx&order=W&ties=lifo");
    session.open_file("S A 1\nA G 2", "roads.txt", Default::default()).unwrap();
    assert_eq!(session.workspace().runs[0].entries(), [("ties", "lifo".into())]);
    session.set("order", Some("alphabetical")).unwrap();
    session.open_file("S.G", "maze.txt", Default::default()).unwrap();
    assert_eq!(session.workspace().runs[0].entries(), [("ties", "lifo".into())]);
}

#[test]
fn ends_go_by_name_and_goals_may_be_several() {
    for (fragment, expected) in [
        ("example=romania&start=Iasi&goal=Arad&goal=Eforie", &["Arad", "Eforie"][..]),
        ("example=romania&goal=Arad; Eforie;Arad", &["Arad", "Eforie"]),
        ("map=S../..G&goal=0,1&goal=1,0;1,1", &["(0, 1)", "(1, 0)", "(1, 1)"]),
        ("map=S../...&visit=all", &[]),
    ] {
        let workspace = follow(fragment).unwrap();
        assert_eq!(goals(&workspace), expected);
        assert_eq!(
            (workspace.version(&[]), goals(&follow(&workspace.link().unwrap()).unwrap())),
            (2, goals(&workspace))
        );
    }
    let error = follow("example=romania&goal=Paris").unwrap_err().to_string();
    assert!(error.contains("must be a node (Arad, ") && error.contains("Paris"), "{error}");
    for rule in
        ["visit=any", "moveCost=there", "heuristic=dx", "revisit=tree", "compare=heuristic=dy"]
    {
        assert_eq!(follow(rule).unwrap().version(&[]), 2, "{rule}");
    }
}

#[test]
fn the_stored_samples_open_and_survive_every_way_of_keeping_them() {
    let file = include_str!("../fixtures/v2/graph.gridstep").replace('\r', "");
    let errands = Workspace::load(&file).unwrap();
    assert_eq!(
        (errands.save().unwrap(), goals(&errands)),
        (file.clone(), vec!["Post; bank".into(), "Shop".into()])
    );
    assert_eq!(follow(include_str!("../fixtures/v2/graph-link.txt").trim()).unwrap(), errands);
    let grid = Workspace::load(include_str!("../fixtures/v2/goals.gridstep")).unwrap();
    assert_eq!(goals(&grid), ["(0, 2)", "(1, 0)"]);
    assert_eq!(grid.rules(1).heuristic.name(), "dx if dx == dy else 2 * dy");

    for workspace in [errands, grid] {
        let session = Session::new(workspace.clone());
        assert_eq!(*resumed(stored(&session)).unwrap().workspace(), workspace);
        let sharing = Sharing { workspace: workspace.clone(), site: "", host: None, look: &[] };
        let (settings, text) = sharing.inline().unwrap();
        let embedded = Session::open(Some(&text), &settings).unwrap().workspace().clone();
        assert_eq!(Workspace { source: None, ..embedded }, workspace);
    }
    let error = Workspace::load(&file.replace("1.5", "-1")).unwrap_err().to_string();
    assert!(error.starts_with("line 15,"), "{error}");

    let storage = serde_json::from_str(include_str!("../fixtures/v2/graph-storage.json")).unwrap();
    let session = resumed(storage).unwrap();
    let round = session.practice().unwrap();
    assert_eq!((round.expanded.trim(), &*round.prompt), ("S B", "Give g, h and f for A."));
}

#[test]
fn practice_asks_for_nodes_and_shows_h_but_no_f() {
    let mut session = open("example=inconsistent&mode=practice");
    assert_eq!(session.practice().unwrap().prompt, "Step 1: which node does A* expand first?");
    session.pick(node(&session, "S"));
    let svg = session.scene(0, &Palette::LIGHT).svg("");
    assert!(svg.contains("h = 6") && svg.contains("g = 1") && !svg.contains("f = 7"), "{svg}");
    for name in ["A", "B", "C", "A", "C", "G"] {
        session.pick(node(&session, name));
    }
    let round = session.practice().unwrap();
    assert_eq!((round.is_over, round.score.mistakes), (true, 1));
}

#[test]
fn a_name_stays_text_in_every_export() {
    let mut session = editable("example=inconsistent");
    edit(&mut session, "name", 1, "<img onerror=x>").unwrap();
    edit(&mut session, "name", 2, "=1+1").unwrap();
    result(&mut session);
    for kind in ["svg", "worksheet"] {
        let text = session.export(kind, "").unwrap().text;
        assert!(text.contains("&lt;img") && !text.contains("<img"), "{kind}");
    }
    let table = session.export("table", "csv").unwrap().text;
    assert!(
        table.contains("=1+1") && !table.contains(",=1+1") && !table.contains(",\"=1+1"),
        "{table}"
    );
    assert_eq!(session.export("map", "dot").unwrap().name, "graph.dot");
    assert!(session.export("map", "maze").is_err());
}
