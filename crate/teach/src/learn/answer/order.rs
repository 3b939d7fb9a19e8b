//! A graph's expansion order, which people and programs write in more ways than can all be read.

use super::lists::List;
use super::runs::Label;
use gridstep_core::board::Place;
use gridstep_core::rules::FrontierKind;
use gridstep_core::search::Problem;
use std::collections::HashSet;

/// The last node of each route, if the order lists whole routes, as in S, S-A, S-A-C.
pub fn ends_of_routes(order: &[Place], problem: &Problem) -> Option<Vec<Place>> {
    let start = problem.start();
    if !order.starts_with(&[start, start]) || problem.rules().traits().has_rounds {
        return None;
    }
    let mut seen = HashSet::from([&order[..0]]);
    let end = |route| {
        let (&last, stem) = <[Place]>::split_last(route)?;
        (seen.contains(stem) && seen.insert(route)).then_some(last)
    };
    order.chunk_by(|_, &next| next != start).map(end).collect()
}

/// Whether the list at `at` may not be the whole expansion order, or may hold more than that.
pub fn is_shaky(
    at: usize,
    path: Option<usize>,
    lists: &[List],
    problem: &Problem,
    is_routes: bool,
) -> bool {
    let (order, traits) = (&lists[at], problem.rules().traits());
    let is_end = |place: &Place| *place == problem.start() || problem.goals().contains(place);
    let is_rival = |(other, list): (usize, &List)| {
        // A list that is printed again at each step is the same list.
        let is_earlier = order.places.starts_with(&list.places) && !traits.has_rounds;
        let is_same_kind = list.label == order.label && !is_earlier;
        let is_stray = list.label == Label::None && !list.places.iter().all(is_end);
        other != at && Some(other) != path && (is_same_kind || is_stray)
    };
    let has_more = order.is_stepwise && order.runs > 1 && order.places.len() != order.runs;
    let repeats_start = order.places.starts_with(&[problem.start(); 2]) && !traits.has_rounds;
    // A program that flags nodes as it queues them has them as "visited" in that order.
    let passes_goal = order.places.iter().rev().skip(1).any(|it| problem.goals().contains(it));
    let may_be_queued =
        order.label == Label::Visited && (passes_goal || traits.frontier == FrontierKind::Stack);
    order.label == Label::None
        || may_be_queued
        || order.weakness.is_some()
        || order.places.len() == 1
        || (!is_routes && (has_more || repeats_start))
        || lists.iter().enumerate().any(is_rival)
}
