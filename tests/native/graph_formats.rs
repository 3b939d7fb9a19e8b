//! Graph files of the kinds that courses hand out, and what each must read as.

use crate::formats::{check_listing, open_with};
use crate::support::seeded;
use gridstep_core::board::Board;
use gridstep_core::graph::{Graph, Link, MAX_EDGES, MAX_NODES, Parts};
use gridstep_formats::{Format, graph_from_json, graph_to_json, write_board};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

const LISTING: &str = include_str!("../maps/graphs.txt");

/// A graph in one line, such as `S>A 1, A>G 2; h S 3, A 2, G 0; from S; to G`.
fn sketch(graph: &Graph) -> String {
    let Parts { is_directed, edges, heuristic, .. } = graph.parts();
    let name = |node| graph.name(node).to_owned();
    let arrow = if *is_directed { '>' } else { '-' };
    let is_lone = |&node: &u32| graph.hops(node).is_empty() && graph.hops_into(node).is_empty();
    let positions = graph.positions.iter().flat_map(|all| all.iter());
    let parts: [(&str, Vec<String>); 6] = [
        (
            "",
            edges
                .iter()
                .map(|it| format!("{}{arrow}{} {}", name(it.from), name(it.to), it.cost))
                .collect(),
        ),
        ("lone ", graph.nodes().filter(is_lone).map(name).collect()),
        (
            "h ",
            (0..)
                .zip(heuristic.iter().flatten())
                .map(|(it, h)| format!("{} {h}", name(it)))
                .collect(),
        ),
        ("at ", positions.map(|(x, y)| format!("{x} {y}")).collect()),
        ("from ", graph.start.map(name).into_iter().collect()),
        ("to ", graph.goals.iter().copied().map(name).collect()),
    ];
    let parts = parts.iter().filter(|(_, items)| !items.is_empty());
    parts
        .map(|(label, items)| format!("{label}{}", items.join(", ")))
        .collect::<Vec<_>>()
        .join("; ")
}

fn graph_of(file: &str, options: &str) -> Graph {
    let opened = open_with(file, options).unwrap_or_else(|error| panic!("{error}\n{file}"));
    opened.board.graph().expect(file).clone()
}

/// Each listed file and its options.
fn samples() -> Vec<(String, &'static str)> {
    let cases = LISTING.lines().filter_map(|line| line.rsplit_once('¶'));
    cases.map(|(file, options)| (file.replace('⏎', "\n").replace('⇥', "\t"), options)).collect()
}

#[test]
fn each_listed_file_reads_as_stated() {
    check_listing(LISTING, |board| board.graph().map_or("grid".into(), sketch));
}

#[test]
fn a_guess_at_direction_is_made_only_where_the_file_leaves_it_open() {
    for (file, guess) in [
        ("A B 1\nB C 2", Some("false")),
        ("A B 1\nB A 2", Some("true")),
        ("graph = {'A': ['B']}", Some("true")),
        ("graph = {'A': ['B'], 'B': ['A']}", Some("false")),
        ("A -> B 1", None),
        ("graph { A -- B }", None),
        (r#"{"directed": false, "edges": [["A", "B", 1]]}"#, None),
    ] {
        let guesses = open_with(file, "").unwrap().guesses;
        let made: Vec<_> = guesses.iter().map(|it| (it.option, it.value.as_str())).collect();
        assert_eq!(made, Vec::from_iter(guess.map(|value| ("directed", value))), "{file}");
        for (value, _) in guesses.iter().flat_map(|guess| &guess.choices) {
            let graph = graph_of(file, &format!("directed={value}"));
            assert_eq!(graph.parts().is_directed.to_string(), *value);
            assert_eq!(graph == graph_of(file, ""), guess == Some(value), "{file}");
        }
    }
}

#[test]
fn a_format_for_the_other_kind_of_board_is_refused() {
    let message = gridstep_formats::parse("A -> B 1").unwrap_err().to_string();
    assert_eq!(message, "this file holds a graph, but a grid is needed");
    for (file, format, cause) in [
        ("A -> B 1", Format::Maze, "maze format cannot hold a graph: choose one of json, edges"),
        ("S.G", Format::Dot, "dot format cannot hold a grid: choose one of grid, maze"),
    ] {
        let board = open_with(file, "").unwrap().board;
        assert!(!Format::suiting(&board).contains(&format));
        assert!(write_board(&board, format).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn stored_json_keeps_its_form_and_takes_no_guess() {
    let stored = r#"{
  "directed": true,
  "nodes": ["G", "S", "\"é\\"],
  "edges": [
    ["S", "G", 0.1],
    ["S", "G", 2]
  ],
  "heuristic": {
    "G": 0,
    "S": 4,
    "\"é\\": "inf"
  },
  "positions": {
    "G": [1, 2],
    "S": [-3, 4.5],
    "\"é\\": [0, 0]
  },
  "start": null,
  "goals": []
}
"#;
    let graph = graph_from_json(stored).unwrap();
    assert_eq!(
        sketch(&graph),
        r#"S>G 0.1, S>G 2; lone "é\; h G 0, S 4, "é\ inf; at 1 2, -3 4.5, 0 0"#
    );
    assert_eq!(graph_to_json(&graph), stored);
    for (from, to, cause) in [
        ("\"goals\"", "\"goal\"", "line 19, column 3: expected one each of"),
        ("\"directed\": true,", "", "needs \"directed\" and \"edges\""),
        (", 0.1]", "]", "line 5, column 5: expected two nodes and a cost"),
        ("null", "\"X\"", "no node \"X\""),
        ("[]\n}", "[]", "expected a graph in JSON"),
    ] {
        let message = graph_from_json(&stored.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn graphs_are_read_up_to_the_limits_and_refused_past_them() {
    let file = |nodes: usize, edges: usize| -> String {
        (0..edges).map(|at| format!("n{} -> n{} 1\n", at % nodes, at / 11 % nodes)).collect()
    };
    let largest = graph_of(&file(MAX_NODES, MAX_EDGES), "");
    assert_eq!((largest.node_count(), largest.parts().edges.len()), (MAX_NODES, MAX_EDGES));
    let many = (0..1001).map(|at| format!("n{at} ")).collect::<String>();
    for (file, cause) in [
        (file(MAX_NODES + 1, MAX_NODES + 1), "line 100001, column 1: a graph has at most 100,000"),
        (format!("digraph {{ {{{many}}} -> {{{many}}} }}"), "at most 1,000,000 edges"),
        (format!("A -> {} 1", "B".repeat(101)), "at most 100 characters"),
        (format!("graph {}{}", "{".repeat(100_000), "}".repeat(100_000)), "nested too deeply"),
        (format!("{{\"edges\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000)), "two nodes"),
        (format!("g = {}{}", "f(".repeat(100_000), ")".repeat(100_000)), "nested too deeply"),
    ] {
        let message = open_with(&file, "").unwrap_err().to_string();
        assert!(message.contains(cause), "{}: {message}", &file[..20]);
    }
}

#[test]
fn each_example_in_the_docs_is_the_same_graph() {
    let blocks = include_str!("../../docs/graph-formats.md").split("```").skip(1).step_by(2);
    let files: Vec<&str> = blocks.map(|block| block.split_once('\n').unwrap().1).collect();
    assert_eq!(files.len(), 6);
    for file in files {
        assert_eq!(
            sketch(&graph_of(file, "")),
            "S>A 1, S>G 7, A>G 5; h S 4, A 5, G 0; from S; to G"
        );
    }
}

/// With loops, parallel edges, lone nodes, and names that a format could take for its own words.
fn any_graph() -> impl Strategy<Value = Graph> {
    let names = "S|G|A|h|0|1|2|07|1e3|-4|inf|none|start|goal|edges|nodes|graph|END|from|to|New York| x |\
        a,b|a->b|#1|it's|\"|\\|“q”|{|é😀|<img onerror=x>|=1+1|children|weight";
    let names = subsequence(names.split('|').collect::<Vec<_>>(), 1..7).prop_shuffle();
    let number = || select(vec![0.0, 1.0, 2.0, 0.1, 1.0 / 3.0, 1e15, 1e-9]);
    let edges = prop::collection::vec((any::<Index>(), any::<Index>(), number()), 0..9);
    let table = prop::option::of(prop::array::uniform6(prop_oneof![number(), Just(f64::INFINITY)]));
    let positions = prop::option::of(prop::array::uniform6((-1e3..1e3, number())));
    let goals = subsequence(vec![0, 1, 2, 3], 0..3).prop_shuffle();
    let ends = (prop::option::of(any::<Index>()), goals);
    (names, any::<bool>(), edges, table, positions, ends).prop_map(
        |(names, is_directed, edges, table, positions, (start, goals))| {
            let count = names.len();
            let node = |at: Index| at.index(count) as u32;
            let link = |(from, to, cost)| Link { from: node(from), to: node(to), cost };
            let mut graph = Graph::new(Parts {
                is_directed,
                names: names.into_iter().map(String::from).collect(),
                edges: edges.into_iter().map(link).collect(),
                heuristic: table.map(|table| table[..count].into()),
            })
            .unwrap();
            graph.positions = positions.map(|all| all[..count].into());
            graph.start = start.map(node);
            graph.goals = goals.into_iter().filter(|&goal| goal < count as u32).collect();
            graph
        },
    )
}

/// All that a search or a drawing can tell of a graph.
fn behavior(graph: &Graph) -> impl PartialEq + std::fmt::Debug {
    let Parts { is_directed, names, heuristic, .. } = graph.parts();
    let hops: Vec<_> = graph.nodes().map(|node| graph.hops(node)).collect();
    (is_directed, names, heuristic, hops, &graph.positions, graph.start, &graph.goals)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_written_graph_reads_back_but_for_its_stated_losses(graph in any_graph()) {
        prop_assert_eq!(&graph_from_json(&graph_to_json(&graph)).unwrap(), &graph);
        let board = Board::from(graph.clone());
        for &format in Format::suiting(&board) {
            let written = write_board(&board, format).unwrap();
            let read = graph_of(&written.text, "");
            let is_same = behavior(&read) == behavior(&graph);
            prop_assert_eq!(is_same, written.losses.is_empty(), "{}\n{}", written.text, sketch(&read));
            // A dict lists the edges node by node.
            prop_assert!(format == Format::Python || read.parts() == graph.parts(), "{}", written.text);
            prop_assert!(format != Format::Json || read == graph, "{}", written.text);
        }
    }

    #[test]
    fn whatever_a_damaged_file_reads_as_can_be_stored(
        (file, options) in select(samples()),
        edits in prop::collection::vec((any::<Index>(), 0..4usize, any::<Index>()), 1..4),
    ) {
        let bits: Vec<&str> = "| |\n|\t|,|:|=|-|->|[|]|(|)|{|}|\"|'|“|\\|#|//|é|0|-1|1e99|h|start".split('|').collect();
        let mut letters: Vec<char> = file.chars().collect();
        for (at, len, bit) in edits {
            let at = at.index(letters.len() + 1);
            letters.splice(at..letters.len().min(at + len), bit.get(&bits).chars());
        }
        if let Ok(Board::Graph(graph)) = open_with(String::from_iter(letters), options).map(|it| it.board) {
            prop_assert_eq!(graph_from_json(&graph_to_json(&graph)), Ok(graph));
        }
    }
}
