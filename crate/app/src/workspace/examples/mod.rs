//! The maps that `example=` names. Links rely on them, so a released one never changes.

mod graphs;

use super::Workspace;
use gridstep_core::board::Board;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;

pub struct Example {
    pub name: &'static str,
    pub title: &'static str,
    rules: &'static str,
    plan: Plan,
}

enum Plan {
    /// Rows split by spaces. A digit is a cost, `.` costs 1 and `#` is a wall.
    Grid(&'static str),
    /// A workspace's JSON, and whom its figures are owed to.
    Graph(&'static str, Option<&'static str>),
}

const fn example(
    name: &'static str,
    title: &'static str,
    rules: &'static str,
    rows: &'static str,
) -> Example {
    Example { name, title, rules, plan: Plan::Grid(rows) }
}

pub const EXAMPLES: &[Example] = &[
    example(
        "drone",
        "Drone Path Visualization",
        "preset=drone start=0,0 goal=1,2",
        "231# 1#42 1231 3#21",
    ),
    example(
        "hills",
        "Over the hills or around them",
        "start=5,1 goal=2,10",
        "....223321.. .2.#.34553.. ...#.246#4.. .22#..34#3.. ..2.3..##2.. ..#.2...2.3. 2.#...232... .....2.2.#..",
    ),
    example(
        "maze",
        "A small maze",
        "start=0,0 goal=8,14",
        "...#.....#..... ##.#.###.#.###. ...#...#...#... .#####.#####.## .....#.....#... .###.#####.###. ...#.......#... ##.#######.#.## ...............",
    ),
    example(
        "greedy-trap",
        "A trap for greedy search",
        "algorithm=greedy start=3,1 goal=3,12",
        ".............. ...#########.. .....#...#.... ...#.#.#.#.... ...#.#.#.#.... ...#...#...#.. ...#########.. ..............",
    ),
    example(
        "swamp",
        "The fewest steps are not the cheapest",
        "algorithm=bfs moves=4 start=2,0 goal=2,6",
        "....... ..575.. .59995. ..575.. ...3...",
    ),
    example(
        "rooms",
        "Rooms, with √2 diagonals",
        "preset=movingai start=1,1 goal=9,16",
        ".....#......#..... .....#......#..... ............#..... .....#............ .....#......#..... ##.######.#####.## .....#......#..... .....#......#..... .....#......#..... ............#..... .....#............",
    ),
    example(
        "overestimate",
        "Euclidean overestimates",
        "preset=drone start=4,1 goal=0,3",
        ".... .... .... .#2. ....",
    ),
    example(
        "first-discovery",
        "The first route found is kept",
        "preset=tutorial start=1,0 goal=0,4",
        "...#. .....",
    ),
    example(
        "overwrite",
        "A cheap parent is overwritten",
        "preset=homework start=0,0 goal=3,4",
        "..... ..#.. .#..# .#.#. .....",
    ),
    example(
        "no-path",
        "Walled off",
        "start=2,0 goal=2,5",
        "....... ....### ....#.# ....### .......",
    ),
    example(
        "climb",
        "Over the summit or through the pass",
        "moves=4 moveCost=climb start=3,0 goal=3,13",
        "11235676532211 12346898643211 12357999753221 12346898643321 11234565432211 11122333222111 11234554332111 12346776543211 12357898754321",
    ),
    example(
        "corners",
        "Visit all four corners",
        "visit=all start=3,4 goal=0,0;0,8;6,0;6,8",
        "....#.... .##.#.#.. .#....#.# ...#..... #.##.##.. .....#... ..#......",
    ),
    graphs::ROMANIA,
    graphs::INCONSISTENT,
];

/// These open by name, but no menu offers them. Greedy search does find this one's cheapest path.
const RETIRED: &[Example] = &[example(
    "trap",
    "A trap for greedy search",
    "algorithm=greedy start=4,1 goal=4,12",
    ".............. ....######.... .........#.... .........#.... .........#.... .........#.... .........#.... ...#######.... ..............",
)];

impl Example {
    pub fn named(name: &str) -> Result<&'static Self> {
        EXAMPLES.iter().chain(RETIRED).find(|example| example.name == name).ok_or_else(|| {
            let names: Vec<&str> = EXAMPLES.iter().map(|example| example.name).collect();
            Error::bad_value("example", name, &format!("one of {}", names.join(", ")))
        })
    }

    fn board(&self) -> Result<Board> {
        let rows: Vec<&[u8]> = match self.plan {
            Plan::Grid(rows) => rows.split(' ').map(str::as_bytes).collect(),
            Plan::Graph(json, _) => {
                return gridstep_formats::graph_from_json(json).map(Board::from);
            }
        };
        let mut tile = |cell: Cell| match rows[cell.row as usize][cell.col as usize] {
            b'#' => None,
            b'.' => Some(1.0),
            digit => Some(f64::from(digit - b'0')),
        };
        Map::from_fn(rows.len(), rows[0].len(), &mut tile).map(Board::from)
    }

    pub fn credit(&self) -> Option<&'static str> {
        if let Plan::Graph(_, credit) = self.plan { credit } else { None }
    }

    pub fn workspace(&self) -> Workspace {
        let mut workspace = Workspace::new(self.board().expect("a small board"));
        workspace.title = self.title.into();
        for (name, value) in self.rules.split(' ').filter_map(|pair| pair.split_once('=')) {
            workspace.set(name, Some(value)).expect("a valid setting");
        }
        workspace
    }

    /// The one that a workspace began as.
    pub fn behind(workspace: &Workspace) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.title == workspace.title)
    }

    /// Whether a workspace began as an example and still has its rules, the algorithm aside.
    pub fn has_rules_of(workspace: &Workspace) -> bool {
        let rules = |workspace: &Workspace| Options { algorithm: None, ..workspace.runs[0] };
        Self::behind(workspace)
            .is_some_and(|example| rules(&example.workspace()) == rules(workspace))
    }
}
