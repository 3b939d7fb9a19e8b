//! The command line and the Rust API on graphs, formulas and several goals.

use crate::cli::{folder, run, run_in};
use gridstep::{Graph, Map, Options};
use serde_json::{Value, json};

const GRAPH: &str = r#"{"directed": true, "start": "S", "goal": "G",
    "edges": [["S","A",1], ["S","B",2], ["A","C",1], ["B","C",2], ["C","G",5]],
    "heuristic": {"S": 0, "A": 6, "B": 1, "C": 1, "G": 0}}"#;

#[test]
fn solve_prints_names_and_the_cheaper_cost() {
    let printed = run("solve - --preset pacman --moves 8", GRAPH);
    let report = "Cost: 9\nPath: S → B → C → G\nThe cheapest path from S to G costs 7.\n";
    assert_eq!((printed.code, &*printed.out), (0, report));
    assert!(printed.err.contains("\"moves\" has no effect on a graph"), "{}", printed.err);

    let json: Value =
        serde_json::from_str(&run("solve - --json --algorithm ucs --start B", GRAPH).out).unwrap();
    assert_eq!(
        (&json["path"], &json["expanded"]),
        (&json!(["B", "C", "G"]), &json!(["B", "C", "G"]))
    );
    let unknown = run("solve - --goal Z", GRAPH);
    assert!(unknown.code == 2 && unknown.err.contains("must be a node (A, B, C, G, S), not \"Z\""));
    assert_eq!(run("solve - --start G --goal S", GRAPH).code, 1);
}

#[test]
fn a_repeated_goal_gives_several() {
    let solved = |flags: &str| run(&format!("solve - --goal 0,0 --goal 0,5 {flags}"), "..S..G").out;
    assert!(solved("").starts_with("Optimal cost: 2\n"));
    assert!(solved("--visit all").starts_with("Optimal cost: 7\n"));
    assert!(run("solve - --goal A --goal B --visit all", GRAPH).out.starts_with("No path"));
}

#[test]
fn a_move_cost_has_a_name_or_a_formula() {
    let heights = r#"{"grid": [[1, 5, 1], [1, 2, 1]], "start": [0, 0], "goal": [0, 2]}"#;
    let cost = |formula: &str| {
        let out = run(&format!("solve - --json --moves 4 --move-cost {formula}"), heights).out;
        serde_json::from_str::<Value>(&out).unwrap()["cost"].as_f64()
    };
    assert_eq!(
        ["climb", "gentle", "up-and-down", "2*here"].map(cost),
        [5.0, 4.0, 6.0, 10.0].map(Some)
    );
}

#[test]
fn a_name_stays_text_in_every_file() {
    let file = json!({"directed": true, "start": "=1+1", "goal": "G",
        "edges": [["=1+1", "<img onerror=x>", 1], ["<img onerror=x>", "G", 1]]});
    let folder = folder("names", &[("graph.json", &file.to_string())]);
    for flags in ["--table steps.csv --svg graph.svg", "--table steps.md"] {
        assert_eq!(run_in(&folder, &format!("solve graph.json {flags}")).code, 0);
    }
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    assert!(read("steps.csv").contains("1,'=1+1,") && !read("steps.csv").contains(",=1"));
    for name in ["graph.svg", "steps.md"] {
        assert!(read(name).contains("&lt;img") && !read(name).contains("<img"), "{name}");
    }
}

#[test]
fn the_rust_api_tells_a_graph_from_a_grid() {
    assert!(Map::parse(GRAPH).unwrap_err().to_string().contains("Graph::parse"));
    assert!(Graph::parse("S.G").unwrap_err().to_string().contains("Map::parse"));
    let mut steps = Graph::parse(GRAPH).unwrap().search(&Options::default()).unwrap();
    let order: String = steps.by_ref().map(|step| step.unwrap().cell).collect();
    assert_eq!((&*order, steps.outcome().unwrap().path.concat()), ("SBCACG", "SACG".into()));
}

#[test]
fn a_graph_is_traced_for_posthoc_and_is_not_taken_for_a_grid() {
    let folder = folder("graph-trace", &[("graph.json", GRAPH)]);
    assert!(run_in(&folder, "solve graph.json --trace a.trace.json").err.contains("Posthoc alone"));
    let text = std::fs::read_to_string(folder.join("a.trace.json")).unwrap();
    let trace: Value = serde_json::from_str(&text).unwrap();
    let steps = trace["events"].as_array().unwrap().iter().filter(|it| it["type"] == "expanding");
    assert_eq!(String::from_iter(steps.map(|it| it["name"].as_str().unwrap())), "SBCACG");
    let refusal = gridstep_formats::posthoc::read(&text).unwrap_err().to_string();
    assert!(refusal.contains("open this one in Posthoc"), "{refusal}");
}
