//! Practice and worksheets.

use crate::any_space::any_space;
use crate::counterexample::options;
use crate::generate::picture;
use crate::support::*;
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Algorithm, Preset};
use gridstep_core::search::{Problem, Search};
use gridstep_core::timeline::Timeline;
use gridstep_teach::learn::practice::{self, Score, answers, hint, judge};
use gridstep_teach::learn::worksheet::{self, Worksheet};
use proptest::prelude::*;

const DRONE: [[f64; 4]; 4] =
    [[2., 3., 1., -1.], [1., -1., 4., 2.], [1., 2., 3., 1.], [3., -1., 2., 1.]];
const BLANK: [&str; 3] = [""; 3];

#[test]
fn a_wrong_pick_is_told_why() {
    for (rules, step, (row, col), words) in [
        ("preset=drone", 0, (0, 1), "begins by expanding its start"),
        (
            "preset=drone",
            1,
            (0, 1),
            "(0, 1) has the lowest h, but A* orders by g + h: 4.41 against 3.",
        ),
        ("preset=drone", 1, (1, 1), "is a wall"),
        ("preset=drone", 1, (9, 1), "outside the map"),
        ("preset=drone", 1, (3, 3), "not been discovered"),
        ("preset=drone", 1, (0, 0), "already closed"),
        ("preset=drone", 99, (0, 0), "is over"),
        ("algorithm=greedy", 1, (1, 0), "has the lowest g, but Greedy orders by h: 2 against 1"),
        ("algorithm=bfs", 1, (1, 0), "wrong end of the queue"),
        ("algorithm=dfs", 1, (0, 1), "wrong end of the stack"),
        ("algorithm=bfs revisit=duplicate", 3, (1, 0), "stale"),
        ("algorithm=dfs-recursive", 1, (1, 0), "an earlier direction"),
        ("algorithm=dfs-recursive", 2, (0, 0), "on the call stack"),
        ("algorithm=iddfs", 1, (0, 1), "a new round begins"),
        ("algorithm=iddfs", 3, (0, 2), "past this round's bound of 1"),
    ] {
        let timeline =
            Timeline::complete(&posed(&problem(&DRONE, &format!("{rules} goal=1,2")))).unwrap();
        let feedback = judge(timeline.at(step), Cell::new(row, col).into(), BLANK, false);
        assert!(!feedback.right && feedback.text.contains(words), "{rules}: {}", feedback.text);
    }
}

#[test]
fn numbers_are_right_to_the_decimals_typed() {
    let timeline = Timeline::complete(&posed(&problem(&DRONE, "preset=drone goal=1,2"))).unwrap();
    // (2, 1) is reached from (1, 0) with g = 1 + 2, and is √2 from the goal.
    let step =
        (0..).find(|&step| answers(timeline.at(step)).contains(&Cell::new(2, 1).into())).unwrap();
    for (typed, words) in [
        (["3", "1.41", "4.4"], "Right"),
        ([" 3.0", "1,414", ""], "Right"),
        (["1", "", ""], "leaves out the cell's own cost"),
        (["5", "", ""], "start's own cost is not paid"),
        (["", "2", ""], "that is the Manhattan distance"),
        (["", "1.42", ""], "h is the Euclidean distance"),
        (["", "", "4"], "at least one decimal"),
        (["three", "", ""], "write a number"),
    ] {
        let feedback = judge(timeline.at(step), Cell::new(2, 1).into(), typed, false);
        assert!(feedback.text.contains(words), "{}", feedback.text);
        assert_eq!(
            (feedback.right, feedback.wrong_numbers.len()),
            if words == "Right" { (true, 0) } else { (false, 1) }
        );
    }
}

#[test]
fn a_tie_is_right_unless_the_exact_order_is_asked_for() {
    let timeline = Timeline::complete(&posed(&problem(&[[1.0; 3]; 3], ""))).unwrap();
    let (moment, tied, mut score) = (timeline.at(1), Cell::new(1, 0).into(), Score::default());
    let [exact, any] = [true, false].map(|exact| judge(moment, tied, BLANK, exact));
    assert!(!exact.right && exact.text.contains("the top-left cell") && any.right && any.is_choice);
    [&exact, &any, &any].into_iter().for_each(|feedback| score.record(feedback));
    score.record_hint();
    score.record(&any);
    assert_eq!(score.text(), "1 of 3 steps right first time.\n1 mistake, 1 hint.");
    let hints = [0, 1, 2].map(|level| hint(moment, level, true));
    assert!(hints[..2].iter().all(|hint| !hint.is_last && !hint.text.contains("(0, 1)")));
    assert_eq!(hints[2].places, [Cell::new(0, 1).into()]);
}

/// Plays the last right answer at each step, beside an engine that is given the same choices.
fn play(problem: &Problem) {
    let (mut search, mut choices) = (Search::new(problem).unwrap(), Vec::new());
    search.advance(0, &mut ()).unwrap();
    for step in 0..20 {
        let mut timeline = Timeline::with_choices(problem, &choices).unwrap();
        timeline.record(step + 1).unwrap();
        let moment = timeline.at(step);
        let mut right: Vec<_> =
            search.ties().iter().map(|tie| problem.node(tie.node).place()).collect();
        right.extend(timeline.expanded(step + 1).filter(|_| right.is_empty()).map(|it| it.place()));
        for cell in (0..problem.board().size() as u32).map(|it| problem.board().place(it)) {
            let feedback = judge(moment, cell, BLANK, false);
            assert_eq!(feedback.right, right.contains(&cell), "{step} {cell:?} {}", feedback.text);
        }
        let Some(&pick) = right.last() else { return };
        assert!((0..3).all(|level| hint(moment, level, false).text.ends_with('.')));
        choices.extend(judge(moment, pick, BLANK, false).is_choice.then_some((step + 1, pick)));
        search.choose(pick);
        search.advance(1, &mut ()).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn exactly_the_engines_ties_are_right(problem in any_space()) {
        play(&problem);
    }
}

#[test]
fn fresh_problems_suit_every_recipe_and_never_change() {
    let released = include_str!("../fixtures/v1/practice.txt").replace('\r', "");
    let mut all = String::new();
    for (preset, algorithm) in
        Preset::ALL.iter().flat_map(|preset| Algorithm::ALL.iter().map(move |it| (preset, it)))
    {
        let rules = format!("preset={} algorithm={}", preset.name(), algorithm.name());
        if *algorithm == Algorithm::Jps && *preset != Preset::MovingAi {
            assert!(practice::problem(1, &options(&rules)).is_err());
            continue;
        }
        for seed in 0..20 {
            let (problem, sheet) =
                worksheet::variant(&options(&format!("{rules} start=9,9")), None, 0, seed).unwrap();
            let outcome = problem.solve().unwrap();
            assert!(
                outcome.path.len() >= 4 && (6..=14).contains(&outcome.expansions),
                "{rules} {seed}"
            );
            assert!(sheet.key.len() == outcome.expansions && sheet.blank_rows == 16);
            assert!(sheet.key.iter().all(|row| row.values.len() == sheet.columns.len()));
            if seed == 1 {
                play(&problem);
            }
            if seed == 1 && released.contains(&format!("{rules}: ")) {
                all += &format!("{rules}: {}", picture(problem.map().unwrap()));
            }
        }
    }
    assert_eq!(all, released);
}

#[test]
fn the_key_to_the_worked_example() {
    let sheet = Worksheet::new(&posed(&problem(&DRONE, "preset=drone goal=1,2"))).unwrap();
    assert_eq!(
        sheet.key[0].values,
        ["1", "(0, 0)", "–", "0", "2.24", "2.24", "(1, 0): 3, (0, 1): 4.41"]
    );
    let tie = sheet.key.iter().find(|row| row.values[1] == "(0, 1)").unwrap();
    assert_eq!(tie.tie.as_deref(), Some("Tied with (2, 1)"));
    assert_eq!(sheet.result, "Path: (0, 0) → (0, 1) → (1, 2). Cost: 7, the cheapest.");
    assert!(Worksheet::new(&posed(&problem(&[[1.0; 300]], ""))).is_err());
}
