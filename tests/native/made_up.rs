//! Seeded problems and counterexamples beyond plain grids.

use crate::cli::{folder, run_in};
use crate::counterexample::options;
use crate::session_learn::{open, settle};
use gridstep_core::board::Board;
use gridstep_core::graph::{Graph, Link};
use gridstep_core::search::Problem;
use gridstep_teach::learn::{Boards, Counterexample, Graphs, Grids, Table, practice, worksheet};

/// Each edge in each direction that it may be taken.
fn moves(graph: &Graph) -> Vec<Link> {
    let edges = graph.parts().edges.iter().copied();
    edges.clone().chain(edges.map(Link::reversed).filter(|_| !graph.parts().is_directed)).collect()
}

/// The cheapest way to a goal, by the `pathfinding` crate.
fn rest(graph: &Graph, node: u32) -> f64 {
    let next = |&at: &u32| {
        moves(graph).into_iter().filter(move |it| it.from == at).map(|it| (it.to, it.cost as u32))
    };
    let found = pathfinding::prelude::dijkstra(&node, next, |node| graph.goals.contains(node));
    found.map_or(f64::INFINITY, |(_, cost)| cost.into())
}

fn quality(graph: &Graph) -> Table {
    match &graph.parts().heuristic {
        None => Table::None,
        Some(h) if graph.nodes().any(|node| h[node as usize] > rest(graph, node)) => Table::Any,
        Some(h)
            if moves(graph).iter().all(|it| h[it.from as usize] <= it.cost + h[it.to as usize]) =>
        {
            Table::Consistent
        }
        Some(_) => Table::Admissible,
    }
}

fn has_crossing(graph: &Graph) -> bool {
    let at = |node: u32| graph.positions.as_ref().unwrap()[node as usize];
    let side = |link: &Link, node| {
        let (a, b, c) = (at(link.from), at(link.to), at(node));
        (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
    };
    let parts = |a: &Link, b: &Link| side(a, b.from) * side(a, b.to) < -1e-9;
    let edges = &graph.parts().edges;
    edges.iter().any(|a| edges.iter().any(|b| parts(a, b) && parts(b, a)))
}

#[test]
fn a_seeded_graph_is_small_fair_and_misleading() {
    for rules in [
        "",
        "algorithm=ucs",
        "algorithm=greedy",
        "algorithm=bfs",
        "algorithm=dfs",
        "algorithm=dfs-recursive",
        "algorithm=bidirectional",
        "revisit=tree",
        "revisit=tree algorithm=bfs",
        "revisit=relax-open",
        "preset=pacman goalTest=generated",
        "visit=all",
    ] {
        for seed in 0..15 {
            let graph = practice::graph_problem(seed, &options(rules)).unwrap();
            let solve = |more: &str| {
                let problem =
                    Problem::new(&graph.clone().into(), &options(&format!("{rules} {more}")));
                problem.unwrap().solve().unwrap()
            };
            let (outcome, context) = (solve(""), format!("{rules} {seed}"));
            assert!((6..=10).contains(&graph.node_count()) && !has_crossing(&graph), "{context}");
            assert!((5..=9).contains(&outcome.expansions), "{context}");
            assert!(outcome.found() && outcome.expansions > outcome.path.len(), "{context}");
            assert_eq!(outcome, solve("order=alphabetical"), "{context}");
            let wanted = match rules {
                "visit=all" => Table::None,
                "revisit=relax-open" => Table::Admissible,
                _ => Table::Consistent,
            };
            assert_eq!(quality(&graph), wanted, "{context}");
        }
    }
}

/// Links hold only the seed.
#[test]
fn what_a_seed_yields_on_a_graph_never_changes() {
    let described = |seed, rules| {
        let graph = practice::graph_problem(seed, &options(rules)).unwrap();
        let joint = if graph.parts().is_directed { ">" } else { "-" };
        let edge =
            |it: &Link| format!("{}{joint}{} {}", graph.name(it.from), graph.name(it.to), it.cost);
        let edges: Vec<String> = graph.parts().edges.iter().map(edge).collect();
        format!("{}; {:?}", edges.join(", "), graph.parts().heuristic.clone().unwrap_or_default())
    };
    let found = [
        (1, ""),
        (7, "algorithm=bfs"),
        (3, "revisit=tree"),
        (4, "revisit=relax-open"),
        (5, "visit=all"),
    ];
    assert_eq!(
        found.map(|(seed, rules)| described(seed, rules)),
        [
            "A>D 1, S>A 4, B>E 2, S>B 4, C>E 1, S>C 2, D>F 3, E>H 6, F>G 6, H>G 1; [8.0, 6.0, 8.0, 6.0, 5.0, 6.0, 4.0, 1.0, 0.0]",
            "A-D 3, S-A 4, B-D 6, B-E 3, S-B 8, C-E 2, S-C 3, D-E 5, E-G 8; [12.0, 12.0, 10.0, 9.0, 9.0, 7.0, 0.0]",
            "A>B 2, A>C 6, S>A 3, B>D 5, S>B 5, C>E 8, D>E 5, D>F 1, E>G 2, F>G 3; [11.0, 10.0, 8.0, 9.0, 3.0, 2.0, 3.0, 0.0]",
            "A-C 8, A-D 1, S-A 5, B-D 4, B-E 6, S-B 3, C-G 6, E-D 3, D-G 8, E-G 8; [14.0, 9.0, 4.0, 2.0, 3.0, 3.0, 0.0]",
            "A-B 8, A-D 3, S-A 2, B-C 1, S-B 5, C-D 3, C-E 2, C-F 3, S-C 2, E-D 1, D-G1 1, E-F 1, E-G1 4, E-G2 4, F-G2 2, G2-G1 4; []"
        ]
    );
}

#[test]
fn variants_suit_formulas_trees_and_tours() {
    let graph = Board::Graph(practice::graph_problem(0, &options("")).unwrap());
    for (rules, like) in [
        ("moveCost=climb", None),
        ("moveCost=gentle preset=pacman", None),
        ("moveCost=there-2", None),
        ("heuristic=dx+dy moves=4", None),
        ("revisit=tree", None),
        ("visit=all", None),
        ("", Some(&graph)),
        ("algorithm=iddfs revisit=tree", Some(&graph)),
    ] {
        for number in 0..3 {
            let made = worksheet::variant(&options(rules), like, 5, number);
            let Ok((problem, sheet)) = made.as_ref() else {
                assert!(
                    rules.contains("there-2") && made.unwrap_err().to_string().contains("gives -1")
                );
                continue;
            };
            assert!(sheet.result.starts_with("Path: ") && sheet.key.len() <= 20, "{rules}");
            assert_eq!(problem.map().is_none(), like.is_some());
            assert_eq!(problem.goals().len(), if rules == "visit=all" { 2 } else { 1 });
        }
    }
}

fn hunt(rules: &str, boards: Boards, seed: u32) -> Counterexample {
    let mut search = Counterexample::new(&options(rules), boards, seed);
    while !search.advance(10_000).unwrap() {}
    search
}

#[test]
fn a_counterexample_on_a_graph_is_tiny_and_has_no_worse_a_heuristic() {
    for (rules, table, most_nodes) in [
        ("algorithm=greedy", Table::Consistent, 3),
        ("algorithm=bfs", Table::None, 3),
        ("goalTest=generated", Table::Consistent, 3),
        ("revisit=never", Table::Consistent, 3),
        ("weight=2", Table::Consistent, 4),
        ("revisit=relax-open", Table::Admissible, 5),
        ("preset=pacman", Table::Admissible, 5),
        ("revisit=tree", Table::Any, 3),
    ] {
        for seed in 0..4 {
            let graphs = Graphs { is_directed: seed % 2 == 0, table, goals: 1 };
            let search = hunt(rules, Boards::Graphs(graphs), seed);
            let miss = search.result().expect(rules);
            let graph = miss.board.graph().unwrap();
            let cost = Problem::new(&miss.board, &options(rules)).unwrap().solve().unwrap().cost;
            assert_eq!((cost, rest(graph, 0)), (Some(miss.cost), miss.optimal_cost));
            assert!(
                miss.cost > miss.optimal_cost && graph.node_count() <= most_nodes,
                "{rules} {graph:?}"
            );
            assert_eq!(quality(graph), table, "{rules}");
            assert_eq!(Graphs::like(graph, 1).table, table);
        }
    }
}

#[test]
fn a_consistent_heuristic_gives_no_counterexample_to_graph_search() {
    let graphs = Graphs { is_directed: true, table: Table::Consistent, goals: 1 };
    let search = hunt("revisit=relax-open", Boards::Graphs(graphs), 1);
    assert!(search.result().is_none() && search.status().contains("graphs where h is consistent"));
}

#[test]
fn grids_with_formulas_trees_and_goals_have_counterexamples() {
    for (rules, goals) in [
        ("moveCost=climb revisit=never", 1),
        ("heuristic=dx*dx+dy*dy", 1),
        ("revisit=tree algorithm=bfs", 1),
        ("algorithm=ucs goalTest=generated", 2),
        ("visit=all algorithm=greedy", 2),
    ] {
        let search = hunt(rules, Boards::Grids(Grids { kind: None, goals }), 1);
        let miss = search.result().expect(rules);
        let solve =
            |rules: &str| Problem::new(&miss.board, &options(rules)).unwrap().solve().unwrap().cost;
        let sound = format!("{rules} algorithm=ucs revisit=relax goalTest=taken");
        assert_eq!((solve(rules), solve(&sound)), (Some(miss.cost), Some(miss.optimal_cost)));
        assert!(miss.cost > miss.optimal_cost && miss.board.size() <= 20, "{rules} {miss:?}");
    }
}

#[test]
fn a_link_poses_a_graph_and_a_new_problem_is_one_too() {
    let mut session = open("mode=practice&board=graph&seed=7&algorithm=bfs");
    let posed =
        |seed| Board::Graph(practice::graph_problem(seed, &options("algorithm=bfs")).unwrap());
    assert_eq!(session.workspace().board, posed(7));
    session.new_problem(8).unwrap();
    assert_eq!(session.workspace().board, posed(8));
    assert_eq!(open("seed=7&visit=all").workspace().board.goals().len(), 2);
}

#[test]
fn the_page_finds_a_graph_for_a_graph() {
    let mut session = open("example=inconsistent&revisit=relax-open");
    session.find_counterexample(0);
    settle(&mut session);
    assert!(session.hunt().unwrap().status.contains("where h never overestimates"));
    assert_eq!(quality(session.workspace().board.graph().unwrap()), Table::Admissible);
    let verdict = session.result(0).unwrap().verdict;
    assert!(verdict.cost > verdict.cheapest_cost);
}

#[test]
fn the_command_prints_a_file_that_shows_the_miss() {
    let home = folder("counterexample-boards", &[]);
    for (rules, boards) in [
        ("--revisit relax-open", "--graph admissible"),
        ("--algorithm greedy --visit all", "--graph --undirected"),
        ("--algorithm ucs --goal-test generated", "--goals 2"),
        ("--algorithm greedy --visit all", ""),
        ("--algorithm bfs --move-cost climb", ""),
    ] {
        std::fs::write(
            home.join("found"),
            run_in(&home, &format!("counterexample {rules} {boards}")).out,
        )
        .unwrap();
        let [found, solved] =
            [format!("counterexample {boards}"), "solve found".into()].map(|call| {
                let run = run_in(&home, &format!("{call} {rules} --json"));
                serde_json::from_str::<serde_json::Value>(&run.out).expect(&run.err)
            });
        assert_eq!(found["cost"], solved["cost"], "{rules}");
        assert!(found["cost"].as_f64() > found["optimalCost"].as_f64(), "{rules}");
    }
    assert_eq!(run_in(&home, "counterexample --graph --moves 8").code, 2);
}
