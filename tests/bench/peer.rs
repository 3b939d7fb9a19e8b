//! gridstep's A* beside the `pathfinding` crate's, both native. `npm run bench` writes the job.

fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    match std::env::args().skip(1).find(|word| !word.starts_with("--")) {
        Some(job) => println!("{}", native::run(&std::fs::read(job).unwrap())),
        None => eprintln!("Run `npm run bench`, which chooses the searches."),
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use gridstep_core::map::CLOCKWISE;
    use gridstep_core::map::{Cell, Map};
    use gridstep_core::rules::Options;
    use serde::Deserialize;
    use serde_json::{Value, json};
    use std::time::Instant;

    #[derive(Deserialize)]
    struct Job {
        cases: Vec<Case>,
        rounds: usize,
    }

    #[derive(Deserialize)]
    struct Case {
        name: String,
        text: String,
        rows: Vec<Row>,
    }

    #[derive(Deserialize)]
    struct Row {
        start: (i32, i32),
        goal: (i32, i32),
        length: f64,
        tolerance: f64,
    }

    pub fn run(job: &[u8]) -> Value {
        let Job { cases, rounds } = serde_json::from_slice(job).unwrap();
        let compare = |case: &Case| {
            let map = gridstep_formats::parse(&case.text).unwrap();
            let grid = Grid::new(&map);
            let ours = |start, goal| {
                let options = Options::default();
                let grid = gridstep_core::search::Grid::new(&map, options.rules(&map), start, goal);
                grid.unwrap().solve().unwrap().cost.unwrap()
            };
            let theirs = |start, goal| grid.solve(start, goal);
            json!({ "native": time(case, rounds, &ours), "crate": time(case, rounds, &theirs) })
        };
        cases.iter().map(compare).collect()
    }

    /// Milliseconds a search: the mean over the rows of each row's best time.
    fn time(case: &Case, rounds: usize, search: &dyn Fn(Cell, Cell) -> f64) -> f64 {
        let mut best = vec![f64::INFINITY; case.rows.len()];
        for _ in 0..rounds {
            for (row, best) in case.rows.iter().zip(&mut best) {
                let [start, goal] = [row.start, row.goal].map(|(row, col)| Cell::new(row, col));
                let clock = Instant::now();
                let cost = search(start, goal);
                *best = best.min(clock.elapsed().as_secs_f64() * 1000.0);
                let agrees = (cost - row.length).abs() <= row.tolerance;
                assert!(agrees, "{cost} for {} on {} from {start}", row.length, case.name);
            }
        }
        best.iter().sum::<f64>() / best.len() as f64
    }

    /// The crate at its best: whole-number costs, legal moves worked out beforehand, and
    /// successors that allocate nothing.
    struct Grid {
        cols: i32,
        moves: Vec<u8>,
    }

    const STRAIGHT: u64 = 1_311_738_121;
    const DIAGONAL: u64 = 1_855_077_841;

    impl Grid {
        fn new(map: &Map) -> Self {
            let moves = |from: Cell| {
                let open = CLOCKWISE.into_iter().filter(|&direction| {
                    let to = from.toward(direction);
                    let touched = [to, Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
                    touched.iter().all(|&cell| map.is_floor(cell))
                });
                open.map(|direction| direction.bit()).sum()
            };
            Self { cols: map.cols() as i32, moves: map.cells().map(moves).collect() }
        }

        fn solve(&self, start: Cell, goal: Cell) -> f64 {
            let successors = |&from: &Cell| {
                let moves = self.moves[(from.row * self.cols + from.col) as usize];
                let open = CLOCKWISE.into_iter().filter(move |way| moves & way.bit() != 0);
                open.map(move |way| {
                    (from.toward(way), if way.is_diagonal() { DIAGONAL } else { STRAIGHT })
                })
            };
            let octile = |cell: &Cell| {
                let (rows, cols) = (cell.row.abs_diff(goal.row), cell.col.abs_diff(goal.col));
                u64::from(rows.max(cols)) * STRAIGHT
                    + u64::from(rows.min(cols)) * (DIAGONAL - STRAIGHT)
            };
            let found = pathfinding::prelude::astar(&start, successors, octile, |&at| at == goal);
            found.unwrap().1 as f64 / STRAIGHT as f64
        }
    }
}
