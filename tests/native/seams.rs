//! The two seams. Any space gives a trace, and any trace gives a timeline.

use crate::support::*;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Algorithm, Options, Revisit, Rules};
use gridstep_core::search::{Problem, plain};
use gridstep_core::space::{Cost, Edge, NodeId, Space};
use gridstep_core::timeline::Timeline;
use gridstep_core::trace::{Action, Amount, Ending, Event, Index, MAX_EVENTS, Numbers, Trace};
use proptest::prelude::*;
use proptest::sample::select;

/// Any problem whose algorithm is one of those that the plain loop runs.
fn any_plain_problem() -> impl Strategy<Value = Problem> {
    use Algorithm::*;
    (any_problem(), select(&[AStar, Dijkstra, Greedy, Bfs, Dfs][..])).prop_map(
        |(problem, algorithm)| problem.with_rules(Rules { algorithm, ..*problem.rules() }),
    )
}

/// One-way edges, each from a node, to a node, at a cost. It is searched from node 0 to the last.
#[derive(Debug)]
struct Graph(usize, Vec<(NodeId, NodeId, u64)>);

impl Space for Graph {
    fn node_count(&self) -> usize {
        self.0
    }
    fn name(&self, node: NodeId) -> String {
        format!("n{node}")
    }
    fn start(&self) -> NodeId {
        0
    }
    fn is_goal(&self, node: NodeId) -> bool {
        node as usize == self.0 - 1
    }
    fn edges(&self, node: NodeId) -> Vec<Edge> {
        let own = self.1.iter().filter(|edge| edge.0 == node);
        own.map(|&(_, node, cost)| Edge { node, cost: Cost(cost) }).collect()
    }
    fn edges_into(&self, node: NodeId) -> Vec<Edge> {
        let own = self.1.iter().filter(|edge| edge.1 == node);
        own.map(|&(node, _, cost)| Edge { node, cost: Cost(cost) }).collect()
    }
    fn h(&self, _: NodeId) -> Cost {
        Cost::ZERO
    }
    fn number(&self, cost: Cost) -> f64 {
        cost.0 as f64
    }
}

fn any_graph() -> impl Strategy<Value = Graph> {
    (1..12u32).prop_flat_map(|nodes| {
        let edges = prop::collection::vec((0..nodes, 0..nodes, 0..9u64), 0..40);
        edges.prop_map(move |edges| Graph(nodes as usize, edges))
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_plain_and_the_tuned_loop_give_the_same_trace(problem in any_plain_problem()) {
        let tuned = problem.trace(&[], MAX_EVENTS).unwrap();
        prop_assert_eq!(plain::search(&problem, problem.rules()).unwrap(), tuned);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_compact_record_loses_nothing_of_a_trace(problem in any_plain_problem()) {
        let compact = Timeline::complete(&problem).unwrap();
        let trace = plain::search(&problem, problem.rules()).unwrap();
        let full = Timeline::of_trace(&problem, trace).unwrap();
        prop_assert_eq!(full.steps(), compact.steps());
        prop_assert_eq!(&full.outcome().unwrap().path, &compact.outcome().unwrap().path);
        prop_assert_eq!(full.sizes().peak, compact.sizes().peak);
        // Where every route is queued, ours shows the one that will be taken, and a trace its last.
        let shows_last = problem.rules().revisit_in_force() != Revisit::Duplicate;
        for step in 0..=full.steps() {
            let [theirs, ours] = [&full, &compact].map(|timeline| {
                let moment = timeline.at(step);
                let route = |visit: gridstep_core::timeline::Visit| (visit.cell, visit.parent, visit.numbers);
                let cells = problem.map().cells().map(|cell| {
                    moment.visit(cell).map(|visit| (visit.status, shows_last.then(|| route(visit))))
                });
                (cells.collect::<Vec<_>>(), moment.current().map(route), moment.dropped_count())
            });
            prop_assert_eq!(theirs, ours, "step {}", step);
        }
    }

    #[test]
    fn the_plain_loop_finds_the_cheapest_path_in_a_graph(graph in any_graph()) {
        let rules = Options::default().rules(problem(&[[1.0]], "").map());
        let trace = plain::search(&graph, &rules).unwrap();
        let successors = |&node: &NodeId| graph.edges(node).into_iter().map(|edge| (edge.node, edge.cost.0));
        let cheapest = pathfinding::prelude::dijkstra(&0, successors, |&node| graph.is_goal(node));

        let index = Index::new(trace, &graph).unwrap();
        let last = index.event(index.pop_of(index.steps()).unwrap());
        let found = matches!(index.trace().ending, Ending::Path(_)).then(|| last.numbers.g.value() as u64);
        prop_assert_eq!(found, cheapest.map(|(_, cost)| cost));
        for step in 1..=index.steps() {
            let next = index.waiting(step - 1)[0];
            prop_assert_eq!(index.event(next).node, index.event(index.pop_of(step).unwrap()).node);
        }
    }
}

#[test]
fn a_trace_follows_the_ties_that_were_chosen() {
    let (problem, choices) = (problem(&[[1.0; 3]; 3], "start=1,1"), [(2, Cell::new(2, 1))]);
    let timeline = Timeline::of_trace(&problem, problem.trace(&choices, 99).unwrap()).unwrap();
    assert_eq!(timeline.expanded(2), Some(Cell::new(2, 1)));
}

#[test]
fn a_trace_is_checked_on_the_way_in() {
    let problem = problem(&[[1.0; 2]; 2], "");
    let fine = Event { action: Action::Pop, node: 0, parent: None, numbers: Numbers::UNKNOWN };
    let endless = Numbers { g: Amount::given(Some(f64::INFINITY)), ..fine.numbers };
    for (event, message) in [
        (Event { node: 4, ..fine }, "event 2: there is no node 4"),
        (Event { parent: Some(9), ..fine }, "event 2: there is no node 9"),
        (Event { node: 3, numbers: endless, ..fine }, "event 2: a number of (1, 1) is infinite"),
    ] {
        let mut trace = Trace::default();
        [fine, event].into_iter().try_for_each(|event| trace.add(event)).unwrap();
        assert_eq!(Timeline::of_trace(&problem, trace).err().unwrap().to_string(), message);
    }
}

#[test]
fn the_plain_loop_refuses_an_algorithm_that_it_is_not() {
    let problem = problem(&[[1.0; 2]; 2], "algorithm=idastar");
    let error = plain::search(&problem, problem.rules()).unwrap_err();
    assert_eq!(error.to_string(), "IDA* runs only on a grid");
}
