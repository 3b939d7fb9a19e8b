//! The record, read at any step, against a plain replay of the engine's events.

use crate::support::*;
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::rules::Revisit;
use gridstep_core::search::{Entry, Event, NO_NODE, Problem, Search, Side, Watch};
use gridstep_core::timeline::{Happening, Milestone, Status, Timeline};
use proptest::prelude::*;
use std::collections::HashMap;

/// The events of step 0, 1, 2 and so on. What follows the last expansion joins the last step.
fn events_by_step(problem: &Problem) -> Vec<Vec<Event>> {
    let (mut search, mut steps) = (Search::new(problem).unwrap(), Vec::<Vec<Event>>::new());
    while search.outcome().is_none() {
        let mut events = Vec::new();
        search.advance(steps.len().min(1), &mut Watch(&mut |event| events.push(event))).unwrap();
        match steps.len() > search.expansions() {
            true => steps.last_mut().unwrap().extend(events),
            false => steps.push(events),
        }
    }
    steps
}

#[derive(Default)]
struct Replay {
    cells: HashMap<(usize, u32), (Status, Entry)>,
    frontier: Vec<Entry>,
}

impl Replay {
    fn apply(&mut self, event: Event, is_recursive: bool) {
        match event {
            Event::Round { .. } => self.cells.clear(),
            Event::Queued { entry, side, .. } => {
                self.cells.insert((side as usize, entry.cell), (Status::Open, entry));
                self.frontier.push(entry);
            }
            Event::Expanded { entry, side } if !is_recursive => {
                self.cells.insert((side as usize, entry.cell), (Status::Closed, entry));
                self.frontier.retain(|waiting| waiting.serial != entry.serial);
            }
            Event::Discarded { serial, .. } => {
                self.frontier.retain(|waiting| waiting.serial != serial)
            }
            Event::Backtracked { cell, .. } => {
                self.cells.get_mut(&(0, cell)).unwrap().0 = Status::Closed;
                self.frontier.pop();
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_state_at_each_step_is_that_of_a_replay(problem in any_problem()) {
        let (timeline, map) = (Timeline::complete(&problem).unwrap(), problem.map());
        let mut replay = Replay::default();
        for (step, events) in events_by_step(&problem).into_iter().enumerate().take(300) {
            events.iter().for_each(|&event| replay.apply(event, problem.rules().traits().is_recursive()));
            let moment = timeline.at(step as u32);
            for (id, cell) in (0..).zip(map.cells()) {
                for side in [Side::Start, Side::Goal] {
                    let (visit, known) = (moment.visit_from(side, cell), replay.cells.get(&(side as usize, id)));
                    prop_assert_eq!(visit.map(|visit| visit.status), known.map(|known| known.0));
                    // An open cell with several routes shows the next to be taken, not the newest.
                    if let (Some(visit), Some((status, entry))) = (visit, known)
                        && (*status == Status::Closed || problem.rules().revisit_in_force() != Revisit::Duplicate)
                    {
                        prop_assert_eq!(visit.numbers, problem.numbers(id, entry.g));
                        prop_assert_eq!(visit.parent, (entry.parent != NO_NODE).then(|| map.cell(entry.parent)));
                    }
                }
                prop_assert_eq!(moment.status(id), moment.visit(cell).map(|visit| (visit.status, visit.side)));
            }
            let (count, waiting) = moment.frontier(0..usize::MAX);
            prop_assert_eq!(count, replay.frontier.len());
            let mut listed: Vec<_> = waiting.iter().map(|entry| (entry.cell, entry.numbers.g)).collect();
            let mut queued: Vec<_> = replay.frontier.iter().map(|entry| (map.cell(entry.cell), problem.amount(entry.g))).collect();
            listed.sort_by(|a, b| a.partial_cmp(b).unwrap());
            queued.sort_by(|a, b| a.partial_cmp(b).unwrap());
            prop_assert_eq!(listed, queued);
            prop_assert_eq!(&moment.frontier(2..5).1[..], &waiting[count.min(2)..count.min(5)]);
        }
    }

    #[test]
    fn a_step_reads_back_as_it_happened(problem in any_problem()) {
        let (timeline, map) = (Timeline::complete(&problem).unwrap(), problem.map());
        for (step, events) in events_by_step(&problem).into_iter().enumerate().skip(1).take(300) {
            let told: Vec<_> = events.iter().map(|event| match *event {
                Event::Round { .. } => ("round", problem.start()),
                Event::Queued { entry, .. } => ("queued", map.cell(entry.cell)),
                Event::Skipped { cell, reason, .. } => (reason.name(), map.cell(cell)),
                Event::Discarded { cell, .. } => ("discarded", map.cell(cell)),
                Event::Expanded { entry, .. } => ("expanded", map.cell(entry.cell)),
                Event::Backtracked { cell, .. } => ("backtracked", map.cell(cell)),
            }).collect();
            let read: Vec<_> = timeline.at(step as u32).happenings(usize::MAX).iter().filter_map(|happening| Some(match *happening {
                Happening::Round(_) => ("round", problem.start()),
                Happening::Queued(route) => ("queued", route.cell),
                Happening::Skipped { from, direction, reason, .. } => (reason.name(), from.toward(direction)),
                Happening::Discarded(waiting) => ("discarded", waiting.cell),
                Happening::Expanded { visit, .. } => ("expanded", visit.cell),
                Happening::Backtracked { cell } => ("backtracked", cell),
                Happening::Blocked { .. } => return None,
            })).collect();
            prop_assert_eq!(read, told, "step {}", step);
        }
    }

    #[test]
    fn a_step_looks_the_same_from_either_side(problem in any_problem(), step in 0..40u32) {
        let (mut arriving, passed) = (Timeline::new(&problem).unwrap(), Timeline::complete(&problem).unwrap());
        // One step ahead, since only that tells whether this one is the last.
        (0..=step).for_each(|_| arriving.record(1).unwrap());
        let state = |timeline: &Timeline| {
            let moment = timeline.at(step);
            let visits: Vec<_> = problem.map().cells().map(|cell| moment.visit(cell)).collect();
            (visits, moment.frontier(0..999), moment.current(), moment.happenings(999), moment.outcome().cloned())
        };
        prop_assert_eq!(state(&arriving), state(&passed));
    }

    #[test]
    fn the_first_live_entry_is_the_next_to_be_expanded(problem in any_problem()) {
        use gridstep_core::rules::Algorithm::Bidirectional;
        prop_assume!(!problem.rules().traits().is_recursive());
        let timeline = Timeline::complete(&problem).unwrap();
        for step in u32::from(problem.rules().algorithm == Bidirectional)..timeline.steps() {
            let next = timeline.at(step).frontier(0..999).1.into_iter().find(|waiting| !waiting.stale);
            prop_assert_eq!(next.map(|waiting| waiting.cell), timeline.expanded(step + 1));
        }
    }
}

#[test]
fn a_cell_has_a_history() {
    let timeline = Timeline::complete(&problem(&[[1.0, 1.0, 1.0]], "")).unwrap();
    let history = timeline.history(Cell::new(0, 1));
    assert!(matches!(history[..], [(1, Milestone::Queued(_)), (2, Milestone::Expanded)]));
}

#[test]
fn a_run_goes_on_from_a_chosen_tie() {
    let (problem, south) = (problem(&[[1.0; 3]; 3], "start=1,1"), Cell::new(2, 1));
    let mut timeline =
        Timeline::with_choices(&problem, &[(2, south), (3, Cell::new(0, 0))]).unwrap();
    timeline.record(99).unwrap();
    assert_eq!([timeline.expanded(2), timeline.expanded(3)], [Some(south), Some(Cell::new(1, 2))]);
}

#[test]
fn a_huge_map_is_set_up_in_slices() {
    let map = gridstep_core::map::Map::from_fn(1500, 1500, &mut |_| Some(1.0)).unwrap();
    let options = gridstep_core::rules::Options::default().with("goal", "0,9").unwrap();
    let problem = Problem::from_options(&map, &options).unwrap();
    let mut timeline = Timeline::new(&problem).unwrap();
    timeline.record(1).unwrap();
    let moment = timeline.at(0);
    assert_eq!((timeline.steps(), moment.frontier(0..9).0, moment.status(2_000_000)), (0, 0, None));
    (0..99).for_each(|_| timeline.record(1).unwrap());
    assert_eq!(timeline.outcome(), Some(&problem.solve().unwrap()));
}

#[test]
fn a_long_search_keeps_its_frontier_and_its_peak() {
    // BFS from a corner sweeps one anti-diagonal after another.
    let timeline =
        Timeline::complete(&problem(&vec![vec![1.0; 300]; 300], "algorithm=bfs")).unwrap();
    assert_eq!(timeline.at(280 * 281 / 2).frontier(0..0).0, 281);
    assert_eq!(timeline.sizes().peak, 300);
    assert!((256..=513).contains(&timeline.sizes().samples.len()));
}
