//! Many ways to print one answer. The answers come from the `pathfinding` crate, not the engine.

use crate::check::check;
use crate::support::{move_cost, problem};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::map::{CLOCKWISE, Random};
use gridstep_core::search::Grid;
use gridstep_teach::learn::check::CheckMark;

const CELLS: &[&str] = &[
    "(R, C)",
    "(R,C)",
    "[R, C]",
    "[R C]",
    "[R][C]",
    "'R,C'",
    "Node(R, C)",
    "array([R, C])",
    "(np.int64(R), np.int64(C))",
    "{\"row\": R, \"col\": C}",
    "{\"x\": C, \"y\": R}",
    "Point { x: C, y: R }",
    "java.awt.Point[x=C,y=R]",
    "(R.0, C.0)",
    "{R, C}",
    "<Node (R, C)>",
    "Cell(r=R, c=C, open=True)",
];
/// What opens a list, separates its entries and closes it.
const LISTS: &[[&str; 3]] = &[
    ["[", ", ", "]"],
    ["", " -> ", ""],
    ["", " ", ""],
    ["\n", "\n", ""],
    ["[\n  ", ",\n  ", "\n]"],
    ["", " → ", ""],
    ["", "; ", "."],
    ["deque([", ", ", "])"],
    ["\n- ", "\n- ", ""],
    ["", " => ", " => END"],
];
const PATH_LABELS: &[&str] = &[
    "",
    "Path: ",
    "path = ",
    "Shortest path found: ",
    "The route is ",
    "Solution: ",
    "bestPath=",
    "Camino: ",
    "Chemin trouvé : ",
    "Pfad: ",
    "路径：",
    "Reitti: ",
    "Result: ",
    "[INFO] A* path: ",
    "Path from START to GOAL: ",
];
const COSTS: &[&str] = &[
    "Cost: #",
    "cost=#",
    "Total cost is #.",
    "Cost of the shortest path: #",
    "minCost = #",
    "PATH_COST #",
    "The cheapest route from START to GOAL costs #",
    "Reached GOAL with a total cost of # in 0.2 seconds",
    "Cost (Dijkstra): #",
    "Cost:\n#",
    "Costo total: #",
    "Gesamtkosten: #",
    "Coût : #",
    "总代价：#",
    "Hinta: #",
    "Distance: #",
    "Total: #",
    "g(goal) = #",
    "Answer: #",
    "Energy used: #",
    "Optimal cost --> #",
    "Done, cost #, 17 nodes expanded",
    "12:00:01.123 [main] INFO cost: #",
    "# is the total cost",
    "Score: #",
];
const NOISE: &[&str] = &[
    "",
    "Solving...",
    "Nodes expanded: 41",
    "Explored 1,204 states",
    "Time: 0.0031 s",
    "Elapsed: 12ms",
    "Start: START",
    "Goal: GOAL",
    "Searching from START to GOAL",
    "Loaded a 6x7 grid from maze2.txt",
    "Max frontier size: 9",
    "==========",
    "Goal reached!",
    "Memory: 14.2 MB",
    "Heuristic: Manhattan",
    "Process finished with exit code 0",
    "pygame 2.5.2 (SDL 2.28.2, Python 3.11.4)",
    "Test case 3",
    "Frontier: [(1, 2), (4, 4)]",
    "2026-01-02 10:11:12,345 INFO done",
    "Search cost: 16 nodes",
    "Tiempo: 0,25 s",
];

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

/// A problem, a cheapest path and its cost.
fn solved(random: &mut Random) -> Option<(Grid, Vec<Cell>, f64)> {
    let tiles = pick(random, &[[-1., 1., 1., 1., 1.], [-1., 1., 2., 3., 7.]]);
    let mut grid: Vec<Vec<f64>> =
        (0..6).map(|_| (0..7).map(|_| pick(random, &tiles)).collect()).collect();
    (grid[0][1], grid[5][4]) = (1.0, 1.0);
    let rules = pick(random, &["moves=4", "moves=8", "moves=8 diagonal=sqrt2 corners=none"]);
    let problem = problem(&grid, &format!("{rules} start=0,1 goal=5,4"));
    let successors = |&from: &Cell| {
        let step =
            |to| Some((to, (move_cost(problem.map(), problem.rules(), from, to)? * 1e9) as u64));
        Vec::from_iter(CLOCKWISE.into_iter().filter_map(|way| step(from.toward(way))))
    };
    let (path, cost) = pathfinding::prelude::dijkstra(&problem.start(), successors, |&cell| {
        cell == problem.goal()
    })?;
    Some((problem, path, cost as f64 / 1e9))
}

fn printed_path(random: &mut Random, problem: &Grid, path: &[Cell]) -> String {
    let (notation, [open, between, close]) = (pick(random, CELLS), pick(random, LISTS));
    let entries: Vec<String> = match random.below(8) {
        0 => {
            let symbol = |cell| match () {
                _ if cell == problem.start() => 'A',
                _ if cell == problem.goal() => 'B',
                _ if path.contains(&cell) => '*',
                _ if problem.map().is_floor(cell) => ' ',
                _ => '█',
            };
            let row = |row| {
                (0..7).map(|col| symbol(Cell::new(row, col))).chain(['\n']).collect::<String>()
            };
            return format!("Solution:\n{}", (0..6).map(row).collect::<String>());
        }
        1 => {
            let is_short = random.chance(50);
            let ways = path.windows(2).map(|pair| pair[0].direction_to(pair[1]).unwrap());
            let names: Vec<&str> =
                ways.map(|way| if is_short { way.name() } else { way.label() }).collect();
            return format!(
                "{}{}",
                pick(random, &["", "Moves: ", "Actions:\n"]),
                names.join(pick(random, &[" ", ", ", "\n"]))
            );
        }
        _ => {
            let write = |cell: &Cell| {
                let letters = notation.replace("Cell", "\0").replace('R', &cell.row.to_string());
                letters.replace('C', &cell.col.to_string()).replace('\0', "Cell")
            };
            path.iter().map(write).collect()
        }
    };
    format!("{}{open}{}{close}", pick(random, PATH_LABELS), entries.join(between))
}

#[test]
fn no_wrong_cost_is_correct_and_no_right_answer_is_illegal() {
    let mut random = Random::new(4);
    let (mut right, mut unmet) = (0, Vec::new());
    for _ in 0..4000 {
        let Some((problem, path, cost)) = solved(&mut random) else { continue };
        let error = pick(&mut random, &[0., 0., 0., 1., -1., 2., 0.5, 37.]);
        let claimed = format!("{:.3}", cost + error);
        let claimed = claimed.trim_end_matches(".000");
        let mut parts = vec![
            printed_path(&mut random, &problem, &path),
            pick(&mut random, COSTS).replace('#', claimed),
        ];
        parts.extend((0..random.below(4)).map(|_| pick(&mut random, NOISE).to_owned()));
        (1..parts.len()).for_each(|at| parts.swap(at, random.below(at + 1)));
        let text = parts.join("\n").replace("START", "(0, 1)").replace("GOAL", "(5, 4)");

        let report = check(&problem, &text);
        let context = format!("{text}\n{:?} {:?}\n", report.lines, report.doubts);
        assert_ne!(report.legal.mark, CheckMark::No, "{context}");
        if error != 0.0 {
            assert!(!report.meets && report.summary != "Correct", "{context}");
        } else {
            assert!(report.meets || report.needs_review, "{context}");
            right += 1;
            unmet.extend((!report.meets).then_some(context));
        }
    }
    assert!(
        right > 1000 && unmet.len() * 100 <= right,
        "{} of {right}: {}",
        unmet.len(),
        unmet[..unmet.len().min(8)].join("\n")
    );
}
