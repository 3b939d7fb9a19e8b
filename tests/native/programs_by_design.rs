//! Sound programs with rules of their own, which `gridstep test` must never call faulty.

use crate::cli::{folder, run_with};
use rayon::prelude::*;
use serde_json::Value;

/// Each word in capitals is replaced by a design's own, or else by its `USUAL` one.
const SEARCH: &str = "import heapq, math
PRELUDE
def astar(grid, start, goal):
    rows, cols = len(grid), len(grid[0])
    heap, g, parent = [(0, start)], {start: 0}, {start: None}
    while heap:
        _, here = heapq.heappop(heap)
        if here == goal:
            path = []
            while here:
                path.append(here)
                here = parent[here]
            return path[::-1], g[goal]
        for dr, dc in MOVES:
            r, c = NEXT
            if 0 <= r < rows and 0 <= c < cols and OPEN:
                new = g[here] + PRICE
                if new < g.get((r, c), math.inf):
                    g[r, c], parent[r, c] = new, here
                    apart = abs(r - goal[0]) + abs(c - goal[1])
                    heapq.heappush(heap, (new + ESTIMATE, (r, c)))
";

const USUAL: &[(&str, &str)] = &[
    ("PRELUDE", ""),
    ("MOVES", "[(0, 1), (1, 0), (0, -1), (-1, 0)]"),
    ("NEXT", "here[0] + dr, here[1] + dc"),
    ("OPEN", "grid[r][c] == 0"),
    ("PRICE", "1"),
    ("ESTIMATE", "0"),
];
const EIGHT: (&str, &str) = ("MOVES", "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]");
const TERRAIN: (&str, &str) = ("OPEN", "grid[r][c] != -1");

/// A name, the verdict, and what sets it apart.
type Design = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const DESIGNS: &[Design] = &[
    ("tens", "passed", &[EIGHT, ("PRICE", "(14 if dr and dc else 10)")]),
    ("nudged", "passed", &[("ESTIMATE", "1.001 * apart")]),
    ("leaving", "passed", &[TERRAIN, ("PRICE", "grid[here[0]][here[1]]")]),
    ("wall-less", "passed", &[("OPEN", "True"), ("PRICE", "grid[r][c]")]),
    ("climbing", "unsure", &[TERRAIN, ("PRICE", "1 + abs(grid[r][c] - grid[here[0]][here[1]])")]),
    ("uphill", "unsure", &[TERRAIN, ("PRICE", "max(0, grid[r][c] - grid[here[0]][here[1]])")]),
    ("wind", "unsure", &[("PRICE", "(3 if dr < 0 else 2 if dc else 1)")]),
    ("ceiling", "unsure", &[("OPEN", "0 < grid[r][c] < 9"), ("PRICE", "grid[r][c]")]),
    ("weighted", "unsure", &[("PRELUDE", "WEIGHT = 2"), ("ESTIMATE", "WEIGHT * apart")]),
    ("torus", "unsure", &[("NEXT", "(here[0] + dr) % rows, (here[1] + dc) % cols")]),
    ("hexagons", "unsure", &[("MOVES", "[(0, 1), (1, 0), (0, -1), (-1, 0), (1, -1), (-1, 1)]")]),
    ("downhill", "unsure", &[("MOVES", "[(0, 1), (1, 0)]")]),
    (
        "dear",
        "unsure",
        &[
            TERRAIN,
            ("PRELUDE", "MAP = [[5, 6, 9], [7, -1, 5]]"),
            ("PRICE", "grid[r][c]"),
            ("ESTIMATE", "5 * apart"),
        ],
    ),
];

/// It tries every path, so it is right, and too slow for all but the smallest maps.
const EXHAUSTIVE: &str = "def shortest_path(maze, start, end):
    found = []
    def go(path):
        r, c = path[-1]
        if (r, c) == end:
            return found.append(path)
        for a, b in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
            if 0 <= a < len(maze) and 0 <= b < len(maze[0]) and not maze[a][b]:
                if (a, b) not in path:
                    go(path + [(a, b)])
    go([start])
    return min(found, key=len, default=None)
";

fn report(name: &str, source: &str) -> Value {
    let home = folder(&format!("designs/{name}"), &[("route.py", source)]);
    let run = run_with(&home, &["test", "route.py", "--json"]);
    serde_json::from_str::<Value>(&run.out).unwrap()[0].take()
}

#[test]
fn rules_of_its_own_are_no_fault() {
    DESIGNS.par_iter().for_each(|&(name, verdict, own)| {
        let source = own
            .iter()
            .chain(USUAL)
            .fold(SEARCH.to_owned(), |it, (word, text)| it.replace(word, text));
        let report = report(name, &source);
        assert_eq!(report["verdict"], verdict, "{name}: {report}");
        assert_eq!(report["cause"].is_string(), verdict == "unsure", "{name}: {report}");
    });
}

#[test]
fn slow_is_not_endless() {
    let report = report("exhaustive", EXHAUSTIVE);
    assert_eq!(report["verdict"], "passed", "{report}");
    assert!(report["notes"].to_string().contains("too slow"), "{report}");
}
