//! Graph files of the kinds that courses hand out, and what each must read as.

use gridstep_formats::{graph_from_json, graph_to_json};

#[test]
fn stored_json_reads_back_equal() {
    let file = r#"{"directed": true, "edges": [["S", "A", 1], ["A", "G", 0.1]],
        "heuristic": {"S": 4, "A": "inf", "G": 0, "\"é": 1}, "start": "S", "goals": ["G"]}"#;
    let graph = graph_from_json(file).unwrap();
    assert_eq!(graph.parts().names, ["S", "A", "G", "\"é"]);
    assert_eq!(graph_from_json(&graph_to_json(&graph)), Ok(graph));
}
