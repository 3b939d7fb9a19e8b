//! The examples that are graphs.

use super::{Example, Plan};

pub const ROMANIA: Example = Example {
    name: "romania",
    title: "Romania: from Arad to Bucharest",
    rules: "",
    plan: Plan::Graph(
        r#"{"directed": false,
"edges": [["Arad", "Zerind", 75], ["Arad", "Sibiu", 140], ["Arad", "Timisoara", 118],
["Bucharest", "Urziceni", 85], ["Bucharest", "Pitesti", 101], ["Bucharest", "Giurgiu", 90],
["Bucharest", "Fagaras", 211], ["Craiova", "Drobeta", 120], ["Craiova", "Rimnicu", 146],
["Craiova", "Pitesti", 138], ["Drobeta", "Mehadia", 75], ["Eforie", "Hirsova", 86],
["Fagaras", "Sibiu", 99], ["Hirsova", "Urziceni", 98], ["Iasi", "Vaslui", 92],
["Iasi", "Neamt", 87], ["Lugoj", "Timisoara", 111], ["Lugoj", "Mehadia", 70],
["Oradea", "Zerind", 71], ["Oradea", "Sibiu", 151], ["Pitesti", "Rimnicu", 97],
["Rimnicu", "Sibiu", 80], ["Urziceni", "Vaslui", 142]],
"heuristic": {"Arad": 366, "Bucharest": 0, "Craiova": 160, "Drobeta": 242, "Eforie": 161,
"Fagaras": 176, "Giurgiu": 77, "Hirsova": 151, "Iasi": 226, "Lugoj": 244, "Mehadia": 241,
"Neamt": 234, "Oradea": 380, "Pitesti": 100, "Rimnicu": 193, "Sibiu": 253, "Timisoara": 329,
"Urziceni": 80, "Vaslui": 199, "Zerind": 374},
"positions": {"Arad": [0, 21], "Bucharest": [67, 51], "Craiova": [37, 61], "Drobeta": [15, 61],
"Eforie": [100, 61], "Fagaras": [47, 26], "Giurgiu": [60, 63], "Hirsova": [96, 44],
"Iasi": [81, 15], "Lugoj": [15, 41], "Mehadia": [15, 51], "Neamt": [66, 7], "Oradea": [12, 0],
"Pitesti": [50, 44], "Rimnicu": [32, 37], "Sibiu": [26, 24], "Timisoara": [0, 35],
"Urziceni": [80, 44], "Vaslui": [89, 28], "Zerind": [4, 10]},
"start": "Arad", "goals": ["Bucharest"]}"#,
        Some(
            "The roads and straight-line distances are from Russell and Norvig, \
             “Artificial Intelligence: A Modern Approach”.",
        ),
    ),
};

pub const INCONSISTENT: Example = Example {
    name: "inconsistent",
    title: "Admissible, but not consistent",
    rules: "",
    plan: Plan::Graph(
        r#"{"directed": true,
"edges": [["S", "A", 1], ["S", "B", 2], ["A", "C", 1], ["B", "C", 2], ["C", "G", 5]],
"heuristic": {"S": 0, "A": 6, "B": 1, "C": 1, "G": 0},
"positions": {"S": [0, 3], "A": [5, 0], "B": [5, 6], "C": [10, 3], "G": [16, 3]},
"start": "S", "goals": ["G"]}"#,
        None,
    ),
};
