//! The search tree: against the search's own events, and as it is drawn.

use crate::cli::{folder, run_in};
use crate::support::{any_choice, any_map, seeded};
use gridstep_app::scene::Rect;
use gridstep_app::scene::tree::{self, TreeDrawing};
use gridstep_core::board::Board;
use gridstep_core::choice::Choice;
use gridstep_core::rules::{Algorithm, GoalTest, Options, Revisit, Visiting};
use gridstep_core::search::{Arrival, Event, NO_NODE, Problem, Search, Watch};
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::{Fate, MOST_ROUTES, SearchTree, TreeScope};
use proptest::prelude::*;
use serde_json::json;

/// Its h is admissible but not consistent, so A* reopens C.
pub const REOPENING: &str = r#"{"directed": true, "start": "S", "goals": ["G"],
    "edges": [["S", "A", 1], ["S", "B", 2], ["A", "C", 1], ["B", "C", 2], ["C", "G", 5]],
    "heuristic": {"S": 0, "A": 6, "B": 1, "C": 1, "G": 0}}"#;
const CIRCLE: &str = r#"{"directed": true, "start": "S", "goals": ["G"],
    "edges": [["S", "A", 1], ["A", "S", 1], ["A", "G", 900]]}"#;
const WHOLE: TreeScope = TreeScope { has_pruned: true, told: None };

fn board(text: &str) -> Board {
    gridstep_formats::open(text, &Default::default()).unwrap().board
}

pub fn settings(text: &str) -> Vec<(String, String)> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.map(|(name, value)| (name.into(), value.into())).collect()
}

fn search(text: &str, options: &str) -> Timeline {
    let with = |all: Options, (name, value): &(String, String)| all.with(name, value).unwrap();
    let options = settings(options).iter().fold(Options::default(), with);
    Timeline::complete(&Problem::new(&board(text), &options).unwrap()).unwrap()
}

fn described(tree: &SearchTree) -> Vec<String> {
    tree.outline().into_iter().map(|branch| tree.description(branch)).collect()
}

/// Small graphs with loops, parallel edges, zero costs, any h, and one goal or two.
fn any_graph() -> impl Strategy<Value = Board> {
    let edges = prop::collection::vec((0..6usize, 0..6usize, 0..5u8), 1..14);
    (edges, any::<[u8; 6]>(), any::<bool>(), 1..=2usize).prop_map(|(edges, h, directed, goals)| {
        let names = ["S", "A", "Bucharest", "C", "F", "G"];
        let edges: Vec<_> = edges.iter().map(|&(a, b, cost)| (names[a], names[b], cost)).collect();
        let h: serde_json::Map<_, _> =
            names.iter().zip(h).map(|(name, h)| (name.to_string(), json!(h % 8))).collect();
        let goals = &names[6 - goals..];
        let file = json!({"directed": directed, "edges": edges, "heuristic": h, "start": "S", "goals": goals});
        board(&file.to_string())
    })
}

/// The first steps of any search of a grid or a graph.
fn any_search() -> impl Strategy<Value = Problem> {
    let board = prop_oneof![any_map().prop_map(Board::from), any_graph()];
    let rules = (any_choice::<Algorithm>(), any_choice::<Revisit>(), any_choice::<GoalTest>());
    (board, rules, any_choice::<Visiting>()).prop_filter_map("", |(board, rules, visit)| {
        let mut options = Options::default();
        let values = [rules.0.name(), rules.1.name(), rules.2.name(), visit.name()];
        for (name, value) in ["algorithm", "revisit", "goalTest", "visit"].into_iter().zip(values) {
            options.set(name, Some(value)).unwrap();
        }
        let problem = Problem::new(&board, &options).ok()?;
        (rules.0 != Algorithm::Jps && Search::new(&problem).is_ok()).then_some(problem)
    })
}

fn opening(problem: &Problem) -> Timeline {
    let mut timeline = Timeline::new(problem).unwrap();
    timeline.record(30).unwrap();
    timeline
}

#[derive(Debug, PartialEq)]
struct Route {
    node: u32,
    parent: Option<usize>,
    g: f64,
    expanded: Option<u32>,
    is_pruned: bool,
    is_backtracked: bool,
    is_reopened: bool,
}

/// The tree after some steps, from the plain loop's events and with no timeline.
fn by_events(problem: &Problem, steps: usize) -> Vec<Route> {
    let (mut routes, mut entries, mut calls) = (Vec::<Route>::new(), Vec::new(), Vec::new());
    let mut step = 0;
    let route = |node, g, parent, is_pruned, is_reopened| Route {
        node,
        parent,
        g: problem.number(g),
        expanded: None,
        is_pruned,
        is_backtracked: false,
        is_reopened,
    };
    let mut watch = |event| match event {
        Event::Round { .. } => routes.clear(),
        Event::Queued { entry, reason, side, .. } => {
            let parent = calls.last().copied().filter(|_| entry.parent != NO_NODE);
            entries.push((routes.len(), side, entry.node));
            routes.push(route(entry.node, entry.g, parent, false, reason == Arrival::Reopened));
        }
        Event::Skipped { node, g, .. } => {
            routes.push(route(node, g, calls.last().copied(), true, false))
        }
        Event::Expanded { entry, side } => {
            // An overwritten node is expanded by its newest route, whichever entry was taken.
            let taken = match problem.rules().revisit_in_force() {
                Revisit::Overwrite => entries.iter().rfind(|it| (it.1, it.2) == (side, entry.node)),
                _ => entries.get(entry.serial as usize),
            };
            step += 1;
            routes[taken.unwrap().0].expanded = Some(step);
            calls.push(taken.unwrap().0);
        }
        Event::Backtracked { .. } => routes[calls.pop().unwrap()].is_backtracked = true,
        Event::Discarded { .. } => {}
    };
    Search::plain(problem).unwrap().advance(steps, &mut Watch(&mut watch)).unwrap();
    routes
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_tree_is_what_the_events_say(problem in any_search()) {
        let timeline = opening(&problem);
        for step in 0..=timeline.steps() {
            let moment = timeline.at(step);
            let tree = SearchTree::new(moment, WHOLE);
            prop_assume!(!tree.is_cut);
            let routes: Vec<_> = tree.branches.iter().map(|branch| Route {
                node: branch.node.id,
                parent: branch.parent,
                g: branch.numbers.g.value(),
                expanded: branch.expanded,
                is_pruned: branch.is_pruned(),
                is_backtracked: branch.fate == Fate::Backtracked,
                is_reopened: branch.is_reopened,
            }).collect();
            let budget = step as usize + usize::from(moment.outcome().is_some());
            prop_assert_eq!(routes, by_events(&problem, budget), "step {}", step);
        }
    }

    #[test]
    fn what_waits_is_the_frontier_and_what_is_marked_is_the_path(problem in any_search()) {
        let (timeline, rules) = (opening(&problem), problem.rules());
        for step in 0..=timeline.steps() {
            let moment = timeline.at(step);
            let tree = SearchTree::new(moment, WHOLE);
            prop_assume!(!tree.is_cut);
            let with = |fates: &[Fate]| -> Vec<_> {
                tree.branches.iter().filter(|it| fates.contains(&it.fate)).collect()
            };
            // Under `overwrite` a replaced route's entry stays live.
            if !rules.traits().is_recursive() && rules.revisit_in_force() != Revisit::Overwrite {
                let live = moment.frontier(0..usize::MAX).1.into_iter().filter(|it| !it.stale);
                let mut live: Vec<_> = live.map(|entry| Some(entry.serial)).collect();
                live.sort();
                let waiting = with(&[Fate::Waiting, Fate::Next]);
                prop_assert_eq!(waiting.iter().map(|it| it.serial).collect::<Vec<_>>(), live);
                let next: Vec<_> = with(&[Fate::Next]).iter().map(|it| it.node).collect();
                prop_assert_eq!(next, Vec::from_iter(timeline.expanded(step + 1)));
            }
            let marked = tree.branches.iter().filter(|it| it.is_on_path);
            let mut marked: Vec<_> = marked.map(|it| it.node.place()).collect();
            let mut path: Vec<_> = moment.outcome().iter().flat_map(|it| it.path.places()).collect();
            for places in [&mut marked, &mut path] {
                places.sort();
                // Both sides have the node at which they meet.
                places.dedup_by(|a, b| a == b && rules.traits().has_two_sides);
            }
            prop_assert_eq!(marked, path);
        }
    }

    #[test]
    fn nothing_overlaps_and_children_keep_their_order_under_their_parent(problem in any_search()) {
        let timeline = opening(&problem);
        let tree = SearchTree::new(timeline.at(u32::MAX), WHOLE);
        let drawing = TreeDrawing::new(&tree, true);
        let rooms: Vec<Rect> = drawing.spots.iter().map(|spot| spot.room).collect();
        let outline = tree.outline();
        for (at, &one) in outline.iter().enumerate() {
            let a = rooms[one];
            prop_assert!(a.x >= 0.0 && a.right() <= drawing.width && a.bottom() <= drawing.height);
            for b in outline[at + 1..].iter().map(|&later| rooms[later]) {
                prop_assert!(a.bottom() < b.y || b.bottom() < a.y || a.right() < b.x);
            }
            let children = tree.branches.iter().zip(&rooms).filter(|it| it.0.parent == Some(one));
            let xs: Vec<_> = children.map(|(_, room)| room.center().0).collect();
            prop_assert!(xs.is_sorted());
            if let Some((first, last)) = xs.first().zip(xs.last()) {
                prop_assert!(((first + last) / 2.0 - a.center().0).abs() <= 1.01);
            }
        }
    }

    #[test]
    fn a_trace_of_a_search_has_that_searchs_tree(map in any_map(), algorithm in any_choice::<Algorithm>()) {
        let traits = algorithm.traits();
        prop_assume!(!traits.has_own_ending() && !traits.is_recursive());
        let options = Options::default().with("algorithm", algorithm.name()).unwrap();
        let problem = Problem::new(&map.into(), &options).unwrap();
        let traced = Timeline::of_trace(&problem, problem.trace(&[], usize::MAX).unwrap()).unwrap();
        let shape = |timeline: &Timeline| -> Vec<_> {
            let tree = SearchTree::new(timeline.at(u32::MAX), WHOLE);
            let queued = tree.branches.iter().filter(|it| !it.is_pruned());
            let made_by = |parent: Option<usize>| tree.branches[parent?].expanded;
            queued.map(|it| (it.node.id, made_by(it.parent), it.expanded, it.is_on_path)).collect()
        };
        let own = Timeline::complete(&problem).unwrap();
        prop_assume!(!SearchTree::new(own.at(u32::MAX), WHOLE).is_cut);
        prop_assert_eq!(shape(&traced), shape(&own));
    }
}

#[test]
fn a_reopened_node_appears_twice() {
    let timeline = search(REOPENING, "");
    assert_eq!(
        described(&SearchTree::new(timeline.at(4), WHOLE)),
        [
            "S: f = 0 + 0 = 0; expanded in step 1.",
            "S → A: f = 1 + 6 = 7; expanded in step 4.",
            "S → A → C: f = 2 + 1 = 3; next to be expanded; reopened; a duplicate.",
            "S → B: f = 2 + 1 = 3; expanded in step 2.",
            "S → B → C: f = 4 + 1 = 5; expanded in step 3.",
            "S → B → C → G: f = 9 + 0 = 9; waiting.",
        ]
    );
    let end = described(&SearchTree::new(timeline.at(u32::MAX), WHOLE));
    assert_eq!(
        end[3],
        "S → A → C → G: f = 7 + 0 = 7; expanded in step 6; a duplicate; on the path."
    );
    assert_eq!(end[6], "S → B → C → G: f = 9 + 0 = 9; replaced by a later route.");
}

#[test]
fn a_cheaper_route_that_was_pruned_shows_even_when_the_others_do_not() {
    let timeline = search(REOPENING, "revisit=relax-open");
    let tree = SearchTree::new(timeline.at(4), TreeScope::default());
    let missed = "S → A → C: f = 2 + 1 = 3; pruned in step 4: already closed, though cheaper.";
    assert_eq!(described(&tree)[2], missed);
}

#[test]
fn jump_points_are_joined_by_their_jumps() {
    let timeline =
        search("S....\n.###.\n....G", "algorithm=jps moves=8 corners=none diagonal=sqrt2");
    let tree = SearchTree::new(timeline.at(u32::MAX), WHOLE);
    let path = &timeline.outcome().unwrap().path;
    assert!(tree.ancestry(tree.current.unwrap()).count() < path.len());
    assert_eq!(&tree.route(tree.current.unwrap()), path);
}

#[test]
fn a_tree_search_that_goes_round_says_so_and_a_huge_tree_is_cut() {
    let endless = search(&CIRCLE.replace("900", "1"), "revisit=tree algorithm=dfs-recursive");
    let tree = SearchTree::new(endless.at(u32::MAX), WHOLE);
    assert_eq!(tree.ancestry(tree.current.unwrap()).count(), endless.steps() as usize);
    assert!(tree.remark().unwrap().contains("for ever"), "{:?}", tree.remark());

    let long = search(CIRCLE, "revisit=tree algorithm=ucs");
    let tree = SearchTree::new(long.at(u32::MAX), WHOLE);
    assert_eq!((tree.branches.len(), tree.current), (MOST_ROUTES, None));
    // Two steps make three routes.
    let said =
        "Too large to draw in full: these are the first 300 routes, as they stood in step 200.";
    assert_eq!(tree.remark().unwrap(), said);
}

#[test]
fn names_stay_text() {
    let hostile = REOPENING.replace("\"A\"", r#""<img onerror=1>""#).replace("\"B\"", r#""&\"""#);
    let timeline = search(&hostile, "");
    let svg = tree::svg(&SearchTree::new(timeline.at(9), WHOLE), "</svg>", "<script>");
    assert!(svg.contains("&lt;img onerror=1&gt;") && svg.contains("&amp;&quot;"));
    assert!(!svg.contains("<img") && !svg.contains("<script"));
    assert_eq!(svg.matches("</svg>").count(), 1);
}

#[test]
fn the_command_line_draws_the_tree_and_says_when_it_is_cut() {
    let folder = folder("tree", &[("a.json", REOPENING), ("b.json", CIRCLE)]);
    let drawn = || std::fs::read_to_string(folder.join("t.svg")).unwrap();
    assert_eq!(run_in(&folder, "solve a.json --tree t.svg").code, 0);
    assert!(drawn().contains(">step 5 · reopened<") && drawn().contains(">replaced<"));
    let long = run_in(&folder, "solve b.json --revisit tree --tree t.svg");
    assert!(long.err.contains("Too large to draw") && drawn().contains("Too large to draw"));
    assert_eq!(run_in(&folder, "solve a.json --tree a.json").code, 2);
}
