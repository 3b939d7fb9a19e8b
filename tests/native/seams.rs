//! The two seams. Any space gives a trace, and any trace gives a timeline.

use crate::support::*;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Algorithm, Revisit, Rules};
use gridstep_core::search::{Node, Problem, Search, Watch};
use gridstep_core::timeline::{Timeline, Visit};
use gridstep_core::trace::{Action, Amount, Event, MAX_EVENTS, Numbers, Trace};
use proptest::prelude::*;
use proptest::sample::select;

/// Any problem whose search is the usual loop, all of which a trace can hold.
fn any_usual_problem() -> impl Strategy<Value = Problem> {
    use Algorithm::*;
    (any_problem(), select(&[AStar, Dijkstra, Greedy, Bfs, Dfs][..])).prop_map(
        |(problem, algorithm)| problem.with_rules(Rules { algorithm, ..*problem.rules() }).into(),
    )
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn the_plain_and_the_tuned_loops_tell_the_same_events(problem in any_problem().prop_map(Problem::from)) {
        let [plain, tuned] = [Search::plain, Search::new].map(|new| {
            let (mut search, mut events) = (new(&problem).unwrap(), Vec::new());
            search.advance(5000, &mut Watch(&mut |event| events.push(event))).unwrap();
            (events, search.outcome().map(|it| (it.path.clone(), it.cost, it.expansions)))
        });
        prop_assert_eq!(plain, tuned);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_compact_record_loses_nothing_of_a_trace(problem in any_usual_problem()) {
        let compact = Timeline::complete(&problem).unwrap();
        let trace = problem.trace(&[], MAX_EVENTS).unwrap();
        let full = Timeline::of_trace(&problem, trace).unwrap();
        prop_assert_eq!(full.steps(), compact.steps());
        prop_assert_eq!(&full.outcome().unwrap().path, &compact.outcome().unwrap().path);
        prop_assert_eq!(full.sizes().peak, compact.sizes().peak);
        // Where every route is queued, ours shows the one that will be taken, and a trace its last.
        let shows_last = problem.rules().revisit_in_force() != Revisit::Duplicate;
        for step in 0..=full.steps() {
            let [theirs, ours] = [&full, &compact].map(|timeline| {
                let moment = timeline.at(step);
                let route = |visit: Visit| (visit.node.id, visit.parent.map(|it| it.id), visit.numbers);
                let cells = problem.map().unwrap().cells().map(|cell| {
                    moment.visit_at(cell).map(|visit| (visit.status, shows_last.then(|| route(visit))))
                });
                (cells.collect::<Vec<_>>(), moment.current().map(route), moment.dropped_count())
            });
            prop_assert_eq!(theirs, ours, "step {}", step);
        }
    }
}

#[test]
fn a_trace_follows_the_ties_that_were_chosen() {
    let (problem, choices) =
        (posed(&problem(&[[1.0; 3]; 3], "start=1,1")), [(2, Cell::new(2, 1).into())]);
    let timeline = Timeline::of_trace(&problem, problem.trace(&choices, 99).unwrap()).unwrap();
    assert_eq!(timeline.expanded(2).and_then(Node::cell), Some(Cell::new(2, 1)));
}

#[test]
fn a_trace_is_checked_on_the_way_in() {
    let problem = posed(&problem(&[[1.0; 2]; 2], ""));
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
