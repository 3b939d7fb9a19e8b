//! Graphs, formulas, tree search and several goals, against published and independent answers.

use crate::any_space::*;
use crate::support::*;
use crate::verdict::is_possible;
use gridstep_core::board::{Board, Place};
use gridstep_core::formula::{Formula, MAX_DEPTH, MAX_LENGTH};
use gridstep_core::graph::{Graph, Link, Parts};
use gridstep_core::map::Map;
use gridstep_core::rules::{Heuristic, Options, Revisit};
use gridstep_core::search::Problem;
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::{Analysis, CauseKind, Flaw, Verdict, lines, sentence};
use proptest::prelude::*;
use serde_json::{Value, json};

fn open(file: &str, options: &[(&str, &str)]) -> Result<Problem, String> {
    let board = gridstep_formats::open(file, &Default::default()).unwrap().board;
    let options =
        options.iter().try_fold(Options::default(), |all, (name, value)| all.with(name, value));
    options.and_then(|options| Problem::new(&board, &options)).map_err(|error| error.to_string())
}

fn judged(problem: &Problem) -> Verdict {
    Analysis::complete(problem).unwrap().verdict(&Timeline::complete(problem).unwrap())
}

const INCONSISTENT: &str = r#"{"directed": true, "start": "S", "goal": "G",
    "edges": [["S","A",1], ["S","B",2], ["A","C",1], ["B","C",2], ["C","G",5]],
    "heuristic": {"S": 0, "A": 6, "B": 1, "C": 1, "G": 0}}"#;

#[test]
fn every_shared_case_comes_out_exactly() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/spaces.json")).unwrap();
    assert_eq!(cases.len(), 41);
    for case in cases {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        let options = case["options"].as_object().unwrap();
        let options: Vec<_> = options.iter().map(|(name, value)| (&**name, text(value))).collect();
        let options: Vec<_> = options.iter().map(|(name, value)| (*name, &**value)).collect();
        let problem = open(&case["file"].to_string(), &options).unwrap();
        let (timeline, verdict) = (Timeline::complete(&problem).unwrap(), judged(&problem));
        let written =
            |place: Place| place.cell().map_or(json!(problem.board().name(place)), |it| json!(it));

        let (name, outcome) = (&case["name"], timeline.outcome().unwrap());
        assert_eq!(
            (outcome.cost, verdict.cheapest_cost),
            (case["cost"].as_f64(), case["optimalCost"].as_f64()),
            "{name}"
        );
        if let Some(path) = case.get("path") {
            let expanded = (1..=timeline.steps())
                .map(|step| written(timeline.expanded(step).unwrap().place()));
            assert_eq!(&Value::from_iter(outcome.path.places().map(written)), path, "{name}");
            assert_eq!(Value::from_iter(expanded), case["expanded"], "{name}");
        }
    }
}

#[test]
fn a_tree_search_ends_with_the_numbers_of_its_path() {
    let file = r#"{"directed": true, "start": "S", "goal": "G",
        "edges": [["S","A",2], ["S","B",5], ["A","B",1], ["B","G",4]]}"#;
    let problem = open(file, &[("revisit", "tree"), ("algorithm", "dijkstra")]).unwrap();
    let timeline = Timeline::complete(&problem).unwrap();
    let end = timeline.at(timeline.steps());
    let g = |place| end.visit_at(place).unwrap().numbers.g.to_string();
    let shown: Vec<_> = timeline.outcome().unwrap().path.places().map(g).collect();
    assert_eq!(shown, ["0", "2", "3", "7"]);
    assert!(sentence(end).starts_with("Took G: its g = 7 was the lowest."), "{}", sentence(end));
}

#[test]
fn a_tie_between_states_of_one_cell_tells_them_apart() {
    let problem = open("G.S.G", &[("visit", "all"), ("algorithm", "dijkstra")]).unwrap();
    let timeline = Timeline::complete(&problem).unwrap();
    let mut sentences = (1..=timeline.steps()).map(|step| sentence(timeline.at(step)));
    let words = "Took (0, 2): its g = 4 tied for lowest with (0, 2) with other goals left";
    assert!(sentences.any(|it| it.starts_with(words)));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_verdict_and_the_guarantee_agree_with_the_oracle(case in any_case()) {
        let (problem, cheapest) = (case.problem(), case.cheapest());
        let (analysis, timeline) = (Analysis::complete(&problem).unwrap(), Timeline::complete(&problem).unwrap());
        let (verdict, outcome) = (analysis.verdict(&timeline), timeline.outcome().unwrap());
        prop_assert!(is_close(outcome.cost, case.walked(&outcome.path)));
        prop_assert!(outcome.gave_up || outcome.found() == cheapest.is_some());
        prop_assert!(!outcome.gave_up || problem.rules().revisit_in_force() == Revisit::Tree);

        prop_assert!(is_close(verdict.cheapest_cost, cheapest));
        prop_assert!(is_close(case.walked(&verdict.cheapest_path), cheapest));
        prop_assert!(!verdict.has_tie || is_close(case.walked(&verdict.tie_path), cheapest));
        prop_assert_eq!(verdict.is_cheapest, outcome.found() && is_close(outcome.cost, cheapest));
        let is_dearer = outcome.found() && !verdict.is_cheapest;
        prop_assert!(!(is_dearer && analysis.guarantee().cheapest));
        prop_assert!(analysis.guarantee().cheapest || !Analysis::new(&problem).unwrap().guarantee().cheapest);

        prop_assert_eq!(!verdict.causes.is_empty(), is_dearer);
        for cause in &verdict.causes {
            let is_from_table = cause.kind == CauseKind::Heuristic && case.board.graph().is_some();
            prop_assert!(is_from_table || is_possible(cause.kind, problem.rules()), "{:?}", cause);
        }
        prop_assert_eq!(verdict.fix.is_some(), cheapest.is_some() && !verdict.is_cheapest);
        if let Some(fix) = verdict.fix {
            let options = fix.changes.iter().fold(case.options, |all, (name, value)| all.with(name, value).unwrap());
            let fixed = Problem::new(&case.board, &options).unwrap();
            prop_assert!(is_close(fixed.solve().unwrap().cost, cheapest));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn exactly_the_flawed_places_are_marked(mut case in any_case()) {
        (case.options.algorithm, case.options.visit) = (None, None);
        let (problem, weight) = (case.problem(), case.options.weight.unwrap());
        let analysis = Analysis::complete(&problem).unwrap();
        let h = |place: Place| {
            let index = case.board.index(place).unwrap();
            let own = match (&case.heuristic, place.cell(), case.board.graph()) {
                (Some(term), Some(cell), _) => case.board.goals().iter().map(|goal| term.value(&|name| {
                    let goal = goal.cell().unwrap();
                    f64::from(match name { "row" => cell.row, "col" => cell.col, "dx" => cell.col - goal.col, _ => cell.row - goal.row })
                })).fold(f64::INFINITY, f64::min),
                (.., Some(graph)) => graph.parts().heuristic.as_ref().map_or(0.0, |table| table[index as usize]),
                _ => problem.number(problem.node(index).h()),
            };
            if weight == 0.0 { 0.0 } else { own * weight }
        };
        for place in (0..case.board.size() as u32).map(|index| case.board.place(index)).filter(|&it| case.board.is_open(it)) {
            let is_steep = case.moves(place).iter().any(|&(to, cost)| h(place) > cost + h(to) + 1e-7);
            let expected = match case.rest(place) {
                Some(rest) if h(place) > rest + 1e-7 => Some(Flaw::Overestimates),
                None if place.cell().is_some() => None,
                _ => is_steep.then_some(Flaw::Inconsistent),
            };
            prop_assert_eq!(analysis.flaw(case.board.index(place).unwrap()), expected, "{:?}", place);
            let is_auto = problem.rules().heuristic == Heuristic::Auto && place.cell().is_some();
            prop_assert!(!(is_auto && weight <= 1.0 && expected.is_some()), "auto is not consistent");
        }
    }
}

#[test]
fn an_inconsistent_heuristic_is_told_by_its_edge() {
    let problem = open(INCONSISTENT, &[("preset", "pacman")]).unwrap();
    assert!(Analysis::new(&problem).unwrap().guarantee().text.contains("has not been checked"));
    let guarantee = Analysis::complete(&problem).unwrap().guarantee();
    let finding = "The heuristic is admissible on this graph, but not consistent: from A to C it \
                   drops by 5, and that edge costs only 1.";
    assert_eq!(guarantee.heuristic.unwrap(), finding);
    let verdict = judged(&problem);
    let cause = "A closed node was not reopened. C was closed with g = 4, too soon, because h is \
                 not consistent. Step 4 found a route from A that costs only 2, and ignored it.";
    assert_eq!(verdict.causes[0].text, cause);
    assert_eq!(verdict.fix.unwrap().label, "Update a node whenever a route is cheaper");
}

#[test]
fn a_tree_search_says_when_it_goes_round_for_ever() {
    let file = r#"{"directed": false, "start": "Iasi", "goal": "Fagaras",
        "edges": [["Iasi","Vaslui",92], ["Iasi","Neamt",87], ["Vaslui","Fagaras",400]],
        "heuristic": {"Iasi": 180, "Neamt": 140, "Vaslui": 210, "Fagaras": 0}}"#;
    for algorithm in ["greedy", "dfs"] {
        let verdict =
            judged(&open(file, &[("revisit", "tree"), ("algorithm", algorithm)]).unwrap());
        let words = "goes round Neamt → Iasi → Neamt for ever";
        assert!(
            verdict.headline.contains(words) && verdict.cheapest_cost == Some(492.0),
            "{}",
            verdict.headline
        );
    }
    let walled = open("S..#G\n...#.", &[("revisit", "tree"), ("algorithm", "bfs")]).unwrap();
    let headline = judged(&walled).headline;
    assert!(
        headline.contains("budget of 100000 steps") && headline.contains("no path anyway"),
        "{headline}"
    );
}

proptest! {
    #![proptest_config(seeded(600))]

    /// An independent tree search, which has far more patience than it takes to see the circle.
    #[test]
    fn a_search_that_is_called_endless_does_not_end(mut case in any_case(), is_greedy: bool) {
        for (name, value) in [("revisit", "tree"), ("visit", "any"), ("ties", "fifo"), ("goalTest", "taken")] {
            case.options.set(name, Some(value)).unwrap();
        }
        case.options.set("algorithm", Some(if is_greedy { "greedy" } else { "dfs" })).unwrap();
        let problem = case.problem();
        if problem.solve().unwrap().why.contains("for ever") {
            let mut waiting = std::collections::BTreeMap::from([((0, 0), problem.node(problem.space().start()))]);
            for step in 1..2000i64 {
                let (_, node) = waiting.pop_first().unwrap();
                prop_assert!(!node.is_goal());
                for (serial, (next, _)) in (step * 1000..).zip(node.edges()) {
                    waiting.insert(if is_greedy { (problem.space().level(next.h()).0, serial) } else { (0, -serial) }, next);
                }
            }
        }
    }
}

#[test]
fn a_tour_that_outgrows_its_budget_says_so() {
    let mut map = Map::from_rows(&[[1.0; 8]; 8]).unwrap();
    map.set_goals(map.cells().skip(1));
    let options =
        Options::default().with("visit", "all").unwrap().with("algorithm", "bfs").unwrap();
    let outcome = Problem::new(&map.into(), &options).unwrap().solve().unwrap();
    assert!(outcome.gave_up && outcome.why.contains("each set of goals left"), "{}", outcome.why);
}

#[test]
fn with_no_goal_to_visit_the_path_is_the_start() {
    let board = Board::from(Map::from_rows(&[[1.0; 3]]).unwrap());
    let problem = Problem::new(&board, &Options::default().with("visit", "all").unwrap()).unwrap();
    let verdict = judged(&problem);
    assert_eq!(
        (verdict.cost, verdict.is_cheapest, verdict.cheapest_path.len()),
        (Some(0.0), true, 1)
    );
}

#[test]
fn a_hub_is_told_briefly() {
    let names = (0..=5000).map(|node| node.to_string()).collect();
    let edges = (1..=5000).map(|to| Link { from: 0, to, cost: 1.0 }).collect();
    let graph = Graph::new(Parts { names, edges, ..Parts::default() }).unwrap();
    let timeline =
        Timeline::complete(&Problem::new(&graph.into(), &Options::default()).unwrap()).unwrap();
    assert!(sentence(timeline.at(1)).ends_with("Opened 5000 neighbors."));
    assert!(lines(timeline.at(1)).len() < 700);
    // Whole numbers go by their value, as in Python.
    assert_eq!(timeline.expanded(3).unwrap().to_string(), "2");
}

#[test]
fn sums_that_are_equal_on_paper_tie_under_a_formula() {
    let open_floor =
        json!({"grid": vec![[1; 30]; 30], "start": [0, 0], "goal": [29, 17]}).to_string();
    let order = |options: &[(&str, &str)]| {
        let timeline = Timeline::complete(&open(&open_floor, options).unwrap()).unwrap();
        Vec::from_iter((1..=timeline.steps()).map(|step| timeline.expanded(step).unwrap().place()))
    };
    let octile = "max(dx, dy) + (sqrt(2) - 1) * min(dx, dy)";
    let typed = [("moves", "8"), ("moveCost", "sqrt(dr**2 + dc**2)"), ("heuristic", octile)];
    assert_eq!(order(&typed), order(&[("moves", "8"), ("diagonal", "sqrt2")]));
    assert!(
        !Analysis::complete(&open(&open_floor, &typed).unwrap()).unwrap().guarantee().has_flaws
    );
}

/// The values are Python's.
#[test]
fn a_formula_means_what_it_does_in_python() {
    for (text, expected) in [
        ("-2**2 + 2**3**2", 508.0),
        ("2**-1 * a", 1.5),
        ("7 - 2 - 1 + 8 / 4 / 2", 5.0),
        ("-7 // 2 + -7 % a", -2.0),
        ("1 < a < 4 == 4", 1.0),
        ("5 > a > 4", 0.0),
        ("(a and 7) + (0 or 2) + (not a)", 9.0),
        ("1 if a > 5 else 2 if a > 2 else 3", 2.0),
        ("1 / 0 if not a else .5e1", 5.0),
        ("return math.sqrt(max(1, 16, a)) +\n min(float('inf'), abs(-a))", 7.0),
        ("round(2.5) + int(-1.5) + math.hypot(a, 4) + (a == 3) * 1e-1", 6.1),
    ] {
        assert_eq!(
            Formula::parse("f", text, &["a"]).unwrap().expression().value(&[3.0]),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_bad_formula_names_its_cause_and_place() {
    let (long, deep) = ("1+".repeat(MAX_LENGTH) + "1", "(".repeat(MAX_DEPTH + 1));
    let chains = (0..20).fold("dx".to_owned(), |inner, _| format!("(0<{inner}<9)"));
    for (name, formula, words) in [
        ("heuristic", "dx^2", "has a ^ at character 3: a power is written **"),
        (
            "heuristic",
            "dx + there",
            "unknown name \"there\" at character 6: its variables are row, col, dx, dy",
        ),
        ("heuristic", "max(dx, dy", "ends where it needs \")\""),
        ("heuristic", "__import__('os')", "at character 1"),
        ("heuristic", "manhatan", "must be one of auto, zero, manhattan"),
        ("heuristic", &long, "longer than the limit of 250"),
        ("heuristic", &deep, "deeper than the limit of 32"),
        ("heuristic", &chains, "too many chains"),
        ("heuristic", "dx - 1", "the heuristic gives -1 at (0, 2)"),
        ("moveCost", "there - here", "gives -2 for the move from (0, 1) to (0, 2)"),
        (
            "moveCost",
            "max(1, 1 / (there - 3))",
            "gives no number (NaN, as on dividing by 0) for the move from (0, 0) to (0, 1)",
        ),
        ("order", "alphabetical", "compass points on a grid"),
    ] {
        let error = open(r#"{"grid": [[1, 3, 1]]}"#, &[(name, formula)]).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
    assert!(open(INCONSISTENT, &[("heuristic", "manhattan")]).unwrap_err().contains("on a graph"));
    assert!(open(INCONSISTENT, &[("moveCost", "climb")]).unwrap_err().contains("is for grids"));
    assert!(open(INCONSISTENT, &[("algorithm", "jps")]).unwrap().solve().is_err());
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_formula_panics(words in prop::collection::vec(prop::sample::select(&[
        "dx", "1", "0", "1e", "1e+9", ".", "(", ")", ",", "-", "−", "*", "**", "/", "%", "<", "==", " ", "é",
        " if ", " else ", " and ", "not ", "max", "sqrt", "inf", "float", "math.", "'",
    ][..]), 0..14)) {
        let text = words.concat();
        match Formula::parse("f", &text, &["dx"]) {
            Ok(formula) => {
                formula.expression().value(&[2.0]);
                prop_assert_eq!(Formula::parse("f", formula.text(), &["dx"]), Ok(formula));
            }
            Err(error) => prop_assert!(error.to_string().starts_with("the formula for \"f\" ")),
        }
    }
}
