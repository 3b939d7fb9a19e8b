//! What the graphs that we make up have in common: their names, and how h is kept honest.

use gridstep_core::graph::Link;

/// G is kept for the goal.
const BETWEEN: [&str; 12] = ["A", "B", "C", "D", "E", "F", "H", "I", "J", "K", "L", "M"];

/// S, then A, B, C and so on, and last G, or G1, G2 and so on.
pub fn exam_names(nodes: usize, goals: usize) -> Vec<String> {
    let goal = |number| if goals == 1 { "G".into() } else { format!("G{number}") };
    let others = ["S"].iter().chain(&BETWEEN).take(nodes - goals).map(|&name| name.into());
    others.chain((1..=goals).map(goal)).collect()
}

/// The highest values that are at most these, and that drop along no edge by more than it costs.
/// From 0 at the goals and infinity elsewhere, those are the true remaining costs.
pub fn lowered(mut values: Vec<f64>, edges: &[Link]) -> Vec<f64> {
    for _ in 0..values.len() {
        for &Link { from, to, cost } in edges {
            values[from as usize] = values[from as usize].min(cost + values[to as usize]);
        }
    }
    values
}
