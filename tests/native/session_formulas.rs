//! Formulas as they are typed, heights, and several goals, in a session.

use crate::session_learn::{open, settle};
use gridstep_app::scene::{Palette, thumbnail};
use gridstep_app::session::{Panel, Session, Tool};
use gridstep_app::workspace::{END, Workspace};
use gridstep_core::map::{Cell, Direction};

/// Types a key at a time, and gives the error of the last.
fn type_in(session: &mut Session, name: &str, text: &str) -> Option<String> {
    let mut last = Ok(());
    for length in 1..=text.len() {
        last = session.type_rule(0, name, &text[..length], length > 1);
    }
    settle(session);
    last.err().map(|error| error.to_string())
}

fn setting(session: &Session, name: &str) -> String {
    session.workspace().get(name).unwrap_or_default()
}

fn legend(session: &Session) -> Vec<String> {
    session.legend(&Palette::LIGHT).into_iter().map(|key| key.label).collect()
}

/// How often the canvas draws a text.
fn drawn(session: &Session, text: &str) -> usize {
    session.scene(0, &Palette::LIGHT).svg("").matches(&format!(">{text}</text>")).count()
}

fn use_tool(session: &mut Session, tool: Tool, (row, col): (i32, i32)) -> Option<String> {
    session.allow_edits(true);
    session.pick_tool(tool);
    session.select(Some(Cell::new(row, col).into()));
    session.use_tool().err().map(|error| error.to_string())
}

#[test]
fn typing_is_one_undo_step_and_a_bad_formula_keeps_the_last_good_one() {
    let mut session = open("example=maze");
    assert_eq!(type_in(&mut session, "heuristic", "dx + dy"), None);
    assert!(type_in(&mut session, "heuristic", "2 * dx +").unwrap().contains("ends where"));
    assert_eq!(setting(&session, "heuristic"), "2 * dx");
    session.undo();
    assert_eq!(setting(&session, "heuristic"), "dx + dy");
    session.undo();
    assert_eq!((&*setting(&session, "heuristic"), session.overview().can_undo), ("", false));
}

#[test]
fn typing_does_not_swallow_an_edit_that_came_between_two_keys() {
    let mut session = open("example=maze");
    session.type_rule(0, "heuristic", "1", false).unwrap();
    session.set_rule(0, "ties", Some("lifo")).unwrap();
    session.type_rule(0, "heuristic", "12", true).unwrap();
    session.undo();
    assert_eq!([setting(&session, "heuristic"), setting(&session, "ties")], ["1", "lifo"]);
}

#[test]
fn a_formula_with_no_good_value_is_refused_with_its_place() {
    let mut session = open("example=climb");
    let error = type_in(&mut session, "moveCost", "there - here").unwrap();
    assert!(error.contains("gives -1 for the move from (0, 2) to (0, 1)"), "{error}");
    let error = type_in(&mut session, "heuristic", "dx - 14").unwrap();
    assert!(error.contains("gives -1 at (0, 0)"), "{error}");
    assert_eq!(session.overview().runs[0].error, None);
}

#[test]
fn a_preset_leaves_formulas_and_the_task_alone() {
    let mut session = open("example=corners&heuristic=dx&moveCost=2&ties=lifo");
    session.set_rule(0, "preset", Some("pacman")).unwrap();
    let kept = ["heuristic", "moveCost", "visit", "ties"].map(|name| setting(&session, name));
    assert_eq!(kept, ["dx", "2", "all", ""]);
}

#[test]
fn a_formula_brings_the_marks_of_its_flaws_until_they_are_turned_off() {
    let mut session = open("map=S../..G");
    assert!(!session.overview().shows_flaws);
    type_in(&mut session, "heuristic", "2 * dx");
    assert_eq!(drawn(&session, "!"), 3, "(0, 0), (1, 0) and (1, 1) overestimate");
    assert!(!session.rules(0).guarantee.unwrap().cheapest);
    session.set("showFlaws", Some("false")).unwrap();
    let saved = Workspace::load(&session.workspace().save().unwrap()).unwrap();
    assert_eq!(drawn(&session, "!") + usize::from(saved.shows_flaws()), 0);
}

#[test]
fn nothing_is_promised_of_a_formula_before_it_is_checked() {
    let mut session = open("example=maze");
    session.try_heuristics(Some(0));
    session.type_rule(0, "heuristic", "dx + dy", false).unwrap();
    assert!(!session.rules(0).guarantee.unwrap().cheapest);
    assert!(session.heuristics().unwrap().rows.iter().all(|row| row.finding.is_empty()));
    settle(&mut session);
    assert!(session.rules(0).guarantee.unwrap().cheapest);
    assert_eq!(session.heuristics().unwrap().rows[0].finding, "consistent");

    session.try_heuristics(None);
    assert!(session.heuristics().is_none());
    session.set("mode", Some("practice")).unwrap();
    assert!(session.overview().held_back.contains(&Panel::Heuristics));
}

#[test]
fn the_numbers_of_cells_show_as_what_the_move_cost_takes_them_for() {
    for (rules, key) in [
        ("preset=pacman", Some("height 1–9")),
        ("preset=pacman&moveCost=average", Some("cost 1–9")),
        ("moveCost=ten-fourteen", None),
    ] {
        let session = open(&format!("example=climb&{rules}"));
        let legend = legend(&session);
        assert_eq!(legend.iter().find(|it| it.contains("1–9")).map(|it| &**it), key, "{rules}");
        assert_eq!(session.overview().has_heights, key == Some("height 1–9"));
    }
}

#[test]
fn a_tour_shows_the_goals_left_and_then_their_order() {
    let mut session = open("map=..S....&goal=0,0;0,4;0,6&visit=all");
    assert_eq!([drawn(&session, "G"), drawn(&session, "✓")], [3, 0]);
    session.seek(3).unwrap();
    assert_eq!([drawn(&session, "G"), drawn(&session, "✓")], [2, 1]);
    assert!(legend(&session).contains(&"goal visited".into()));
    session.seek(END).unwrap();
    let svg = session.scene(0, &Palette::LIGHT).svg("");
    assert!(["G1", "G2", "G3"].map(|sign| svg.find(&format!(">{sign}<")).unwrap()).is_sorted());
    assert_eq!(thumbnail(&session.workspace().board).svg("").matches(">G<").count(), 3);
}

#[test]
fn goals_are_added_removed_dragged_and_kept() {
    let mut session = open("map=S..#./...../....G");
    assert!(use_tool(&mut session, Tool::Goals, (2, 4)).unwrap().contains("only goal"));
    for cell in [(0, 3), (1, 1), (2, 0), (2, 4)] {
        use_tool(&mut session, Tool::Goals, cell);
    }
    use_tool(&mut session, Tool::Wall, (1, 1));
    use_tool(&mut session, Tool::Goal, (0, 4));
    assert_eq!(setting(&session, "goal"), "0,4;1,1;2,0");
    assert!(
        session.workspace().board.goals().iter().all(|&it| session.workspace().board.is_open(it))
    );

    // The goal in hand passes over another, and does not take its place.
    session.pick_tool(Tool::Inspect);
    let view = session.view();
    session.press(view.center(Cell::new(2, 0))).unwrap();
    for (row, col) in [(1, 1), (1, 2), (2, 4)] {
        session.move_pointer(view.center(Cell::new(row, col))).unwrap();
    }
    session.release().unwrap();
    session.clear().unwrap();
    assert_eq!(setting(&session, "goal"), "0,4;1,1;2,4");
    session.resize(1, 3).unwrap();
    assert_eq!(setting(&session, "goal"), "0,2;0,1");
}

#[test]
fn the_player_walks_to_any_goal_or_to_all() {
    use Direction::{E, W};
    let walk = |visit: &str, ways: &[Direction]| {
        let mut session = open(&format!("map=.S..&goal=0,0;0,3&visit={visit}"));
        session.pick_tool(Tool::Player);
        ways.iter().for_each(|&way| session.nudge(way, 1));
        (session.overview().walk.unwrap(), drawn(&session, "✓"))
    };
    let any = "You reached a goal in 2 moves, at cost 2. The cheapest path costs 1.";
    assert_eq!(walk("any", &[E, E, W]), (any.into(), 0));
    assert_eq!(
        walk("all", &[W, E]),
        ("You are at (0, 1): 2 moves, cost 2. 1 goal left.".into(), 1)
    );
    let all = "You visited every goal in 5 moves, at cost 5. The cheapest path costs 4.";
    assert_eq!(walk("all", &[E, E, W, W, W]), (all.into(), 2));
}
