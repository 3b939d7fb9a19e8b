//! Whether an answer follows the recipe beyond plain grids, against searches that share no code
//! with the engine, and that make every choice that a recipe leaves open.

use crate::check_graphs::check;
use crate::counterexample::options;
use gridstep_core::board::{Board, Place};
use gridstep_core::graph::{Graph, Link, Parts};
use gridstep_core::map::{Cell, Map, Random};
use gridstep_core::search::Problem;
use gridstep_teach::learn::check::CheckMark::*;
use std::collections::BTreeSet;

const NAMES: [&str; 6] = ["S", "A", "B", "C", "D", "G"];
const GOAL: usize = 5;

/// What a search expanded, and the path that it returned.
type Answer = (Vec<usize>, Vec<usize>);

#[derive(Clone)]
struct Reference<'a> {
    /// For each node, its neighbors in order, with their costs.
    edges: Vec<Vec<(usize, u32)>>,
    h: &'a [u32],
    algorithm: &'a str,
    revisit: &'a str,
    tests_early: bool,
    frontier: Vec<(Vec<usize>, u32)>,
    best: [Option<u32>; 6],
    order: Vec<usize>,
}

impl Reference<'_> {
    fn key(&self, (path, g): &(Vec<usize>, u32)) -> u32 {
        let h = self.h[path[path.len() - 1]];
        if self.algorithm == "greedy" { h } else { g + h }
    }

    /// Every way in which the search can go on.
    fn finish(&self, answers: &mut BTreeSet<Answer>) {
        let least = self.frontier.iter().map(|entry| self.key(entry)).min();
        if least.is_none() {
            answers.insert((self.order.clone(), Vec::new()));
        }
        for (at, entry) in self.frontier.iter().enumerate() {
            let is_next = match self.algorithm {
                "bfs" => at == 0,
                "dfs" => at + 1 == self.frontier.len(),
                _ => Some(self.key(entry)) == least,
            };
            if is_next {
                self.clone().expand(at, answers);
            }
        }
    }

    fn expand(mut self, at: usize, answers: &mut BTreeSet<Answer>) {
        let (path, g) = self.frontier.remove(at);
        let node = path[path.len() - 1];
        self.order.push(node);
        if node == GOAL {
            answers.insert((self.order, path));
            return;
        }
        if self.revisit == "duplicate" {
            self.frontier.retain(|(path, _)| path.last() != Some(&node));
        }
        for (next, cost) in self.edges[node].clone() {
            let is_closed = self.order.contains(&next);
            let is_cheaper = self.best[next].is_none_or(|best| g + cost < best);
            let is_queued = match self.revisit {
                "tree" => true,
                "duplicate" => !is_closed,
                "never" => self.best[next].is_none(),
                "relax-open" => is_cheaper && !is_closed,
                _ => is_cheaper,
            };
            if !is_queued {
                continue;
            }
            if self.revisit.starts_with("relax") {
                self.frontier.retain(|(path, _)| path.last() != Some(&next));
            }
            let path = [&path[..], &[next]].concat();
            if self.tests_early && next == GOAL {
                answers.insert((self.order, path));
                return;
            }
            self.best[next] = Some(g + cost);
            self.frontier.push((path, g + cost));
        }
        self.finish(answers);
    }

    /// Recursive DFS, or with a depth a round of iterative deepening.
    fn descend(&mut self, path: Vec<usize>, limit: Option<usize>) -> Option<Vec<usize>> {
        let node = path[path.len() - 1];
        self.order.push(node);
        self.best[node] = Some(path.len() as u32);
        if node == GOAL {
            return Some(path);
        }
        self.edges[node].clone().into_iter().find_map(|(next, _)| {
            let is_new = self.best[next]
                .is_none_or(|best| limit.is_some() && path.len() + 1 < best as usize);
            let enters =
                (is_new || self.revisit == "tree") && limit.is_none_or(|it| path.len() <= it);
            enters.then(|| self.descend([&path[..], &[next]].concat(), limit))?
        })
    }

    /// Under every order of the neighbors of each node from `node` on.
    fn answers(&mut self, node: usize, placed: usize, answers: &mut BTreeSet<Answer>) {
        if node == GOAL || ["astar", "greedy"].contains(&self.algorithm) {
            let mut run = self.clone();
            let path = match self.algorithm {
                "dfs-recursive" => run.descend(vec![0], None),
                "iddfs" => (0..6).find_map(|limit| {
                    run.best = [None; 6];
                    run.descend(vec![0], Some(limit))
                }),
                _ => return self.finish(answers),
            };
            answers.insert((run.order, path.unwrap_or_default()));
        } else if placed == self.edges[node].len() {
            self.answers(node + 1, 0, answers);
        } else {
            for other in placed..self.edges[node].len() {
                self.edges[node].swap(placed, other);
                self.answers(node, placed + 1, answers);
                self.edges[node].swap(placed, other);
            }
        }
    }
}

fn written(nodes: &[usize]) -> String {
    nodes.iter().map(|&node| NAMES[node]).collect::<Vec<_>>().join(" -> ")
}

/// Every path from the start to the goal that repeats no node.
fn paths(edges: &[Vec<(usize, u32)>], path: Vec<usize>) -> Vec<Vec<usize>> {
    let last = path[path.len() - 1];
    let onward = edges[last].iter().filter(|(next, _)| !path.contains(next));
    let all = onward.flat_map(|&(next, _)| paths(edges, [&path[..], &[next]].concat()));
    if last == GOAL { vec![path.clone()] } else { all.collect() }
}

#[test]
fn an_answer_on_a_graph_follows_the_recipe_if_and_only_if_some_run_gives_it() {
    let (mut random, mut refused) = (Random::new(1), 0);
    for _ in 0..500 {
        let algorithm =
            ["astar", "astar", "greedy", "bfs", "dfs", "dfs-recursive", "iddfs"][random.below(7)];
        let has_keys = ["astar", "greedy"].contains(&algorithm);
        let revisits = ["never", "tree", "duplicate", "relax-open", "relax"];
        let revisit = revisits[random.below(if algorithm == "astar" {
            5
        } else if has_keys {
            4
        } else {
            3
        })];
        let tests_early = random.chance(25) && !["dfs-recursive", "iddfs"].contains(&algorithm);
        let mut edges = vec![Vec::new(); 6];
        for (from, to) in (0..GOAL).flat_map(|from| (0..6).map(move |to| (from, to))) {
            let chance = if to > from {
                55
            } else if revisit == "tree" {
                0
            } else {
                20
            };
            if edges[from].len() < 3 && random.chance(chance) {
                edges[from].push((to, 1 + random.below(3) as u32));
            }
        }
        let all_paths = paths(&edges, vec![0]);
        if all_paths.is_empty() {
            continue;
        }
        let h: Vec<u32> =
            (0..6).map(|node| if node == GOAL { 0 } else { random.below(4) as u32 }).collect();
        let links = edges.iter().zip(0..).flat_map(|(edges, from)| {
            edges.iter().map(move |&(to, cost)| Link { from, to: to as u32, cost: cost.into() })
        });
        let (names, heuristic) =
            (NAMES.map(String::from).into(), Some(h.iter().map(|&h| h.into()).collect()));
        let mut graph =
            Graph::new(Parts { is_directed: true, names, edges: links.collect(), heuristic })
                .unwrap();
        (graph.start, graph.goals) = (Some(0), vec![GOAL as u32]);
        let board = Board::Graph(graph);

        let mut answers = BTreeSet::new();
        let (frontier, best) = (vec![(vec![0], 0)], [Some(0), None, None, None, None, None]);
        Reference {
            edges: edges.clone(),
            h: &h,
            algorithm,
            revisit,
            tests_early,
            frontier,
            best,
            order: Vec::new(),
        }
        .answers(0, 0, &mut answers);
        let test = if tests_early { "generated" } else { "taken" };
        let settings = format!("algorithm={algorithm} revisit={revisit} goalTest={test}");
        let mark = |text: String| {
            let report = check(&board, &settings, &text);
            (
                report.recipe.mark,
                format!("{settings} {edges:?} {h:?}\n{text}\n{}", report.recipe.text),
            )
        };

        let all: Vec<&Answer> = answers.iter().collect();
        for _ in 0..4 {
            let (order, path) = all[random.below(all.len())];
            let (found, context) =
                mark(format!("order: {}\npath: {}", written(order), written(path)));
            assert_eq!(found, Yes, "{context}");

            // With a node listed again, it might be a program that prints its stale entries.
            let (mut order, at) = (order.clone(), random.below(order.len()));
            let other = random.below(order.len());
            if random.chance(50) {
                order.swap(at, other)
            } else {
                order.remove(at);
            }
            let has_repeats = BTreeSet::from_iter(&order).len() < order.len();
            let is_given = |(own, _): &&Answer| {
                *own == order
                    || *own == [&order[..], &[GOAL]].concat()
                    || order == [own, &[GOAL][..]].concat() && tests_early
            };
            let may_be_stale = has_repeats && !["never", "tree"].contains(&revisit);
            if order.len() > 1 && order[..2] != [0, 0] && order.contains(&0) && !may_be_stale {
                let (found, context) = mark(format!("order: {}", written(&order)));
                assert_eq!(found, if all.iter().any(is_given) { Yes } else { No }, "{context}");
                refused += usize::from(found == No);
            }
        }

        let price = |path: &[usize]| -> u32 {
            path.windows(2)
                .map(|it| edges[it[0]].iter().find(|edge| edge.0 == it[1]).unwrap().1)
                .sum()
        };
        for path in &all_paths {
            let (found, context) = mark(format!("path: {}", written(path)));
            let is_as_good = |(_, own): &&Answer| match algorithm {
                "bfs" | "iddfs" => own.len() == path.len(),
                _ => price(own) == price(path),
            };
            if all.iter().any(|(_, own)| own == path) {
                assert_eq!(found, Yes, "{context}");
            } else if !all.iter().any(is_as_good) || algorithm.starts_with("dfs") {
                assert_eq!(found, No, "{context}");
                refused += 1;
            }
        }
    }
    assert!(refused > 1000, "only {refused} answers were wrong");
}

/// What a search under these rules prints.
fn printed(board: &Board, rules: &str) -> Option<(Vec<String>, String)> {
    let problem = Problem::new(board, &options(rules)).ok()?;
    let mut steps = problem.steps(Board::name).ok()?;
    let order: Vec<String> = steps.by_ref().take(150).map(|step| step.unwrap().cell).collect();
    let outcome = steps.outcome()?;
    Some((order, format!("path: {}\ncost: {}", outcome.path.join(" "), outcome.cost?)))
}

#[test]
fn a_grid_with_formulas_trees_or_goals_takes_any_tie_break_and_no_other_step() {
    let (mut random, mut checked, mut refused) = (Random::new(2), 0, 0);
    for _ in 0..400 {
        let mut tile = |cell| {
            (cell == Cell::new(0, 0) || !random.chance(15)).then(|| 1.0 + random.below(3) as f64)
        };
        let mut map = Map::from_fn(3, 4, &mut tile).unwrap();
        map.start = Some(Cell::new(0, 0));
        let kind = ["moveCost=climb", "heuristic=2*dx+dy", "revisit=tree", "visit=all", ""]
            [random.below(5)];
        map.set_goals([Cell::new(2, 3), Cell::new(random.below(3) as i32, 2)]);
        let algorithms =
            ["astar", "ucs", "greedy", "bfs", "dfs", "dfs-recursive", "iddfs", "idastar"];
        let algorithm = algorithms[random.below(8)];
        let rules = format!("algorithm={algorithm} moves={} {kind}", [4, 4, 8][random.below(3)]);
        let ties = ["fifo", "lifo", "deepest"][random.below(3)];
        let directions = ["W,S,E,N", "S,SE,N,E", "E,W,SW,N"][random.below(3)];
        let board = Board::Grid(map);
        let Some((order, result)) =
            printed(&board, &format!("{rules} ties={ties} order={directions}"))
        else {
            continue;
        };
        for text in [format!("expanded: {}\n{result}", order.join(" ")), result.clone()] {
            let report = check(&board, &rules, &text);
            assert_eq!(
                [report.legal.mark, report.adds_up.mark, report.recipe.mark],
                [Yes; 3],
                "{rules} {board:?}\n{text}\n{report:?}"
            );
        }
        checked += 1;
        // No step can be a jump to the far corner.
        let text = format!("expanded: {} (2, 3) {}\n{result}", order[0], order[1..].join(" "));
        let report = check(&board, &rules, &text);
        refused += usize::from(report.first_bad_step == Some(2));
    }
    assert!(checked > 200 && refused == checked, "{refused} of {checked}");
}

#[test]
fn a_tour_may_pass_a_cell_twice_and_has_to_visit_every_goal() {
    let mut map = Map::from_rows(&[[1.0; 4]]).unwrap();
    map.start = Some(Cell::new(0, 1));
    map.set_goals([Cell::new(0, 0), Cell::new(0, 3)]);
    let board = Board::Grid(map);
    for (answer, summary) in [
        ("(0,1) (0,0) (0,1) (0,2) (0,3)\ncost: 4", "Correct"),
        ("['West', 'East', 'East', 'East']", "Correct"),
        ("Path:\n(0,1)\n(0,0)\n(0,1)\n(0,2)\n(0,3)", "Correct"),
        ("E E W W W", "Legal, but neither the cheapest nor the recipe's"),
        ("Path: (0,1) (0,2) (0,3)", "Not a legal path"),
    ] {
        assert_eq!(check(&board, "visit=all", answer).summary, summary, "{answer}");
    }
    let report = check(&board, "visit=all", "Path: (0,1) (0,0)");
    assert_eq!(report.diagnoses[0].name, "first-goal");
    assert_eq!(check(&board, "", "W").summary, "Correct");
    let report = check(&board, "moveCost=right-and-down", "W");
    assert_eq!(
        (report.legal.mark, report.first_bad_cell),
        (No, Some(Place::Cell(Cell::new(0, 0))))
    );
}
