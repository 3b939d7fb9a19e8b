//! Which cells may be expanded next, and why another may not.

use crate::explain::words::{contrast_amounts, key_sum, overwritten};
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Formula, Prose, prose};
use gridstep_core::rules::{FrontierKind, Quantity, Revisit, Rules};
use gridstep_core::search::{Obstacle, Problem};
use gridstep_core::text::brief;
use gridstep_core::timeline::{Moment, Status, Visit, Waiting};
use gridstep_core::trace::Numbers;

pub const OVER: &str = "The search is over.";

/// The cells that may be expanded next, the rules' own choice first. Empty at the end.
pub fn answers(moment: Moment) -> Vec<Place> {
    let Some(next) = next(moment) else { return Vec::new() };
    if !moment.problem().rules().traits().has_priority_queue() || moment.step() == 0 {
        return vec![next.node.place()];
    }
    let (live, mut seen) = (live(moment), std::collections::HashSet::new());
    let is_tied = |it: &&Waiting| (it.numbers.key, it.side) == (live[0].numbers.key, next.side);
    let tied = live.iter().take_while(is_tied).map(|entry| entry.node.place());
    tied.filter(|&place| seen.insert(place)).collect()
}

/// Why `place` cannot be expanded next; `None` if it can.
pub fn objection(moment: Moment, place: Place, exact: bool) -> Option<Prose> {
    let (problem, answers) = (moment.problem(), answers(moment));
    let Some(&first) = answers.first() else { return Some(OVER.into()) };
    let (rules, board, name) = (problem.rules(), problem.board(), problem.board().mention(place));
    Some(match () {
        _ if place == first || (!exact && answers.contains(&place)) => return None,
        _ if answers.contains(&place) => {
            let ties = board.reword(&rules.ties.label().to_ascii_lowercase());
            prose!("{name} ties for first place, but the tie-break takes {ties}.")
        }
        _ if board.index(place).is_none() => prose!("{name} is outside the map."),
        _ if !board.is_open(place) => prose!("{name} is a wall."),
        _ if moment.step() == 0 => "A search begins by expanding its start.".into(),
        _ if rules.traits().is_recursive() => prose!("{name} {}.", not_entered(moment, place)?),
        _ => prose!("{name} {}.", not_taken(moment, place)),
    })
}

/// The step after `moment`, as it was recorded.
pub fn next(moment: Moment) -> Option<Visit> {
    let (timeline, step) = (moment.timeline(), moment.step() + 1);
    timeline.expanded(step).and_then(|_| timeline.at(step).current())
}

/// The frontier without its stale entries, in the order it will be taken.
pub fn live(moment: Moment) -> Vec<Waiting> {
    let mut entries = moment.frontier(0..usize::MAX).1;
    entries.retain(|entry| !entry.stale);
    entries
}

/// What a priority queue orders by.
fn key_name(rules: &Rules) -> Prose {
    match rules.traits().key() {
        Quantity::F if rules.weight == 1.0 => prose!("{}", Formula("g + h")),
        Quantity::F => prose!("g + {} × h", gridstep_core::text::exact(rules.weight)),
        quantity => quantity.name().into(),
    }
}

fn not_taken(moment: Moment, place: Place) -> Prose {
    let (problem, live) = (moment.problem(), live(moment));
    let (rules, name) = (problem.rules(), problem.rules().algorithm.label());
    let noun = problem.board().noun();
    let Some(entry) = live.iter().find(|entry| entry.node.place() == place) else {
        let is_queued =
            || moment.frontier(0..usize::MAX).1.iter().any(|entry| entry.node.place() == place);
        return match moment.visit_at(place) {
            Some(_) if is_queued() => "is closed: its entry is stale, and will be discarded",
            Some(_) if rules.revisit_in_force() == Revisit::Tree => "has no route waiting",
            Some(_) => "is already closed",
            None if rules.traits().jumps => "is not a jump point that has been found",
            None => "has not been discovered yet, so it is not in the frontier",
        }
        .into();
    };
    let is_last = live.last().is_some_and(|last| last.node.place() == place);
    if !rules.traits().has_priority_queue() {
        let kind = rules.traits().frontier;
        let (line, end) =
            (kind.label(), if kind == FrontierKind::Queue { "oldest" } else { "newest" });
        let spot = if is_last { "at the wrong end of" } else { "not next in" };
        let mut text = prose!("is {spot} the {line}: {name} takes the {end} entry");
        if entry.parent == live[0].parent {
            text += &prose!(", and neighbors are added {}", rules.order.phrase(rules.moves));
        }
        return text;
    }
    if entry.numbers.key == live[0].numbers.key {
        return prose!("ties with a {noun} on the start's side, and that side goes first");
    }
    let has_h = rules.traits().uses_h();
    let g = |entry: &Waiting| overwritten(moment, entry).unwrap_or(entry.numbers).g;
    let lure = match () {
        _ if entry.node.is_goal() => "is the goal, and has to wait its turn",
        _ if has_h && live.iter().all(|other| other.numbers.h >= entry.numbers.h) => {
            "has the lowest h"
        }
        _ if has_h && live.iter().all(|other| g(other) >= g(entry)) => "has the lowest g",
        _ if entry.queued == moment.step() => "has just been queued",
        _ => "is in the frontier",
    };
    let (own, least) = contrast_amounts(entry.numbers.key, live[0].numbers.key);
    let joint = if entry.node.is_goal() { ", since" } else { ", but" };
    let key = key_name(rules);
    let old = match [entry, &live[0]].map(|entry| overwritten(moment, entry).is_some()) {
        [false, false] => {
            return prose!("{lure}{joint} {name} orders by {key}: {own} against {least}");
        }
        [true, false] => prose!("The {own} is an old entry's"),
        [false, true] => prose!("The {least} is an old entry's"),
        [true, true] => "Both are old entries'".into(),
    };
    prose!(
        "{lure}{joint} {name} orders by {key}: {own} against {least}. {old}: an entry keeps its {key} when its {noun} is overwritten"
    )
}

fn not_entered(moment: Moment, place: Place) -> Option<Prose> {
    let (problem, next) = (moment.problem(), next(moment)?);
    let (rules, board) = (problem.rules(), problem.board());
    let known = moment.visit_at(place).filter(|_| rules.revisit_in_force() != Revisit::Tree);
    let Some(caller) = next.parent else {
        return Some(board.reword("cannot be entered within this round's bound, and no other cell can: a new round begins").into());
    };
    if known.is_some_and(|visit| visit.status == Status::Open) {
        return Some("is already on the call stack".into());
    }
    if known.is_some() && !rules.traits().has_rounds {
        return Some("has already been visited".into());
    }
    // The calls that the search will try, from the newest back to the one that enters a node.
    for from in moment.route(moment.current()?).map(|call| call.node) {
        let way = from.cell().zip(place.cell()).and_then(|(a, b)| Some((a, a.direction_to(b)?)));
        let turn = |place| from.edges().position(|(to, _)| to.place() == place);
        return Some(
            match (way.and_then(|(from, way)| problem.obstacle(from, way)), turn(place)) {
                (Some(Obstacle::Diagonal), _) | (None, None) if from != caller => continue,
                (None, None) => break,
                (Some(_), _) => prose!("cannot be entered from {from}: that move is not allowed"),
                (None, own) if from == caller && own > turn(next.node.place()) => match way {
                    Some((_, way)) => {
                        let (way, order) = (way.label(), rules.order.names(rules.moves));
                        prose!("is {way} of {from}, but an earlier direction in {order} is open")
                    }
                    None => prose!(
                        "is a neighbor of {from}, but not the next {}",
                        rules.order.phrase(rules.moves)
                    ),
                },
                _ if known.is_some() => {
                    "was entered in this round by a route that is no worse".into()
                }
                _ => match moment.round() {
                    Some(round) => prose!("is past this round's bound of {}", brief(round.bound)),
                    None => prose!("has already been tried from {from}"),
                },
            },
        );
    }
    Some(board.reword("is not a neighbor of the newest call that still has a cell to enter").into())
}

/// Why a right cell is right, to follow its name.
pub fn merit(moment: Moment) -> Prose {
    let (problem, merit) = (moment.problem(), plain_merit(moment));
    let Some((entry, now)) = old_entry_in_front(moment) else { return merit };
    let [then, now] = [entry.numbers, now].map(|numbers| key_sum(problem.rules(), numbers));
    prose!(
        "{merit}, counting old entries. The entry of {} keeps its {then}, though that {} has since been overwritten to {now}",
        entry.node,
        problem.board().noun()
    )
}

/// An entry that has the lowest key only because it was queued before its cell got these numbers.
fn old_entry_in_front(moment: Moment) -> Option<(Waiting, Numbers)> {
    let live = live(moment);
    let mut lowest = live.iter().take_while(|entry| entry.numbers.key == live[0].numbers.key);
    lowest.find_map(|entry| Some((*entry, overwritten(moment, entry)?)))
}

fn plain_merit(moment: Moment) -> Prose {
    let rules = moment.problem().rules();
    match (rules.traits().frontier, next(moment).and_then(|visit| visit.parent)) {
        _ if moment.step() == 0 => "is the start".into(),
        (FrontierKind::Queue, _) => "is the oldest entry in the queue".into(),
        (FrontierKind::Stack, _) => "is on top of the stack".into(),
        (FrontierKind::Calls, None) => "begins a new round".into(),
        (FrontierKind::Calls, Some(caller)) => {
            prose!("is the first neighbor of {caller} that can be entered")
        }
        _ => {
            let least = live(moment).first().map_or(0.0, |entry| entry.numbers.key.value());
            prose!("has the lowest {}, {}", key_name(rules), brief(least))
        }
    }
}

/// How the algorithm picks a cell.
pub fn rule(problem: &Problem, exact: bool) -> Prose {
    let (rules, board) = (problem.rules(), problem.board());
    let (name, order) = (rules.algorithm.label(), rules.order.phrase(rules.moves));
    let added = prose!("Neighbors are added {order}.");
    let (which, again) = match rules.revisit_in_force() {
        Revisit::Tree => ("next", ""),
        _ => ("first new", "It enters a cell again only by a better route. "),
    };
    let deeper = prose!(
        "{name} enters the newest call's {which} neighbor, {order}, and backs up when there is none."
    );
    let again = prose!("{}When a round runs out, it starts over with", board.reword(again));
    let traits = rules.traits();
    match traits.frontier {
        FrontierKind::Queue => prose!("{name} takes the oldest entry in its queue. {added}"),
        FrontierKind::Stack => prose!("{name} takes the newest entry on its stack. {added}"),
        FrontierKind::Calls if !traits.has_rounds => deeper,
        FrontierKind::Calls if traits.counts_moves => {
            prose!("{deeper} {again} a bound on depth that is 1 higher; the first is 0.")
        }
        FrontierKind::Calls => {
            prose!("{deeper} {again} the lowest {} that was past the bound.", key_name(rules))
        }
        FrontierKind::Priority | FrontierKind::Unknown => {
            let among = match () {
                _ if traits.has_two_sides => {
                    "search takes, from either frontier (the start's if they tie), the cell"
                }
                _ if traits.jumps => "takes the jump point",
                _ => "takes the frontier cell",
            };
            let ties = if exact { rules.ties.label() } else { "any" }.to_ascii_lowercase();
            let (among, ties, noun) = (board.reword(among), board.reword(&ties), board.noun());
            prose!(
                "{name} {among} with the lowest {}. Of tied {noun}s, take {ties}.",
                key_name(rules)
            )
        }
    }
}

/// Narrows the choice down.
pub fn clue(moment: Moment) -> (Prose, Vec<Place>) {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
    match next(moment).and_then(|visit| visit.parent) {
        _ if rules.traits().has_priority_queue() && moment.step() > 0 => {
            let places = live(moment).iter().map(|entry| entry.node.place()).collect();
            let noun = problem.board().noun();
            let old = match old_entry_in_front(moment) {
                Some(_) => prose!(
                    ", counting old entries: an entry keeps its {} when its {noun} is overwritten",
                    key_name(rules)
                ),
                None => Prose::default(),
            };
            (prose!("One of the marked {noun}s {}{old}.", plain_merit(moment)), places)
        }
        Some(parent) => (prose!("It is a neighbor of {parent}."), vec![parent.place()]),
        None => ("It is where the search begins.".into(), vec![problem.start()]),
    }
}
