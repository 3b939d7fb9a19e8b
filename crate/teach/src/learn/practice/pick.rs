//! Which cells may be expanded next, and why another may not.

use crate::explain::words::{contrast_amounts, key_sum, overwritten};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Formula, Prose, prose};
use gridstep_core::rules::{FrontierKind, Quantity, Revisit, Rules};
use gridstep_core::search::Obstacle;
use gridstep_core::text::brief;
use gridstep_core::timeline::{Moment, Status, Visit, Waiting};
use gridstep_core::trace::Numbers;

pub const OVER: &str = "The search is over.";

/// The cells that may be expanded next, the rules' own choice first. Empty at the end.
pub fn answers(moment: Moment) -> Vec<Cell> {
    let Some(next) = next(moment) else { return Vec::new() };
    if !moment.problem().rules().traits().has_priority_queue() || moment.step() == 0 {
        return vec![next.cell];
    }
    let (live, mut cells) = (live(moment), Vec::new());
    let repeats =
        matches!(moment.problem().rules().revisit, Revisit::Overwrite | Revisit::Duplicate);
    for entry in live
        .iter()
        .take_while(|entry| (entry.numbers.key, entry.side) == (live[0].numbers.key, next.side))
    {
        if !(repeats && cells.contains(&entry.cell)) {
            cells.push(entry.cell);
        }
    }
    cells
}

/// Why `cell` cannot be expanded next; `None` if it can.
pub fn objection(moment: Moment, cell: Cell, exact: bool) -> Option<Prose> {
    let (problem, answers) = (moment.problem(), answers(moment));
    let Some(&first) = answers.first() else { return Some(OVER.into()) };
    let rules = problem.rules();
    Some(match () {
        _ if cell == first || (!exact && answers.contains(&cell)) => return None,
        _ if answers.contains(&cell) => {
            let ties = rules.ties.label().to_ascii_lowercase();
            prose!("{cell} ties for first place, but the tie-break takes {ties}.")
        }
        _ if problem.map().id(cell).is_none() => prose!("{cell} is outside the map."),
        _ if !problem.map().is_floor(cell) => prose!("{cell} is a wall."),
        _ if moment.step() == 0 => "A search begins by expanding its start.".into(),
        _ if rules.traits().is_recursive() => prose!("{cell} {}.", not_entered(moment, cell)?),
        _ => prose!("{cell} {}.", not_taken(moment, cell)),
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

fn not_taken(moment: Moment, cell: Cell) -> Prose {
    let (problem, live) = (moment.problem(), live(moment));
    let (rules, name) = (problem.rules(), problem.rules().algorithm.label());
    let Some(entry) = live.iter().find(|entry| entry.cell == cell) else {
        let is_queued = || moment.frontier(0..usize::MAX).1.iter().any(|entry| entry.cell == cell);
        return match moment.visit(cell) {
            Some(_) if is_queued() => "is closed: its entry is stale, and will be discarded",
            Some(_) => "is already closed",
            None if rules.traits().jumps => "is not a jump point that has been found",
            None => "has not been discovered yet, so it is not in the frontier",
        }
        .into();
    };
    let is_last = live.last().is_some_and(|last| last.cell == cell);
    if !rules.traits().has_priority_queue() {
        let kind = rules.traits().frontier;
        let (line, end) =
            (kind.label(), if kind == FrontierKind::Queue { "oldest" } else { "newest" });
        let place = if is_last { "at the wrong end of" } else { "not next in" };
        let mut text = prose!("is {place} the {line}: {name} takes the {end} entry");
        if entry.parent == live[0].parent {
            text += &prose!(
                ", and neighbors are added in the order {}",
                rules.order.names(rules.moves)
            );
        }
        return text;
    }
    if entry.numbers.key == live[0].numbers.key {
        return "ties with a cell on the start's side, and that side goes first".into();
    }
    let has_h = rules.traits().uses_h();
    let g = |entry: &Waiting| overwritten(moment, entry).unwrap_or(entry.numbers).g;
    let lure = match () {
        _ if cell == problem.goal() => "is the goal, and has to wait its turn",
        _ if has_h && live.iter().all(|other| other.numbers.h >= entry.numbers.h) => {
            "has the lowest h"
        }
        _ if has_h && live.iter().all(|other| g(other) >= g(entry)) => "has the lowest g",
        _ if entry.queued == moment.step() => "has just been queued",
        _ => "is in the frontier",
    };
    let (own, least) = contrast_amounts(entry.numbers.key, live[0].numbers.key);
    let joint = if cell == problem.goal() { ", since" } else { ", but" };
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
        "{lure}{joint} {name} orders by {key}: {own} against {least}. {old}: an entry keeps its {key} when its cell is overwritten"
    )
}

fn not_entered(moment: Moment, cell: Cell) -> Option<Prose> {
    let (problem, next) = (moment.problem(), next(moment)?);
    let (rules, known) = (problem.rules(), moment.visit(cell));
    let Some(caller) = next.parent else {
        return Some("cannot be entered within this round's bound, and no other cell can: a new round begins".into());
    };
    if known.is_some_and(|visit| visit.status == Status::Open) {
        return Some("is already on the call stack".into());
    }
    if known.is_some() && !rules.traits().has_rounds {
        return Some("has already been visited".into());
    }
    // The calls that the search will try, from the newest back to the one that enters a cell.
    for call in moment.route(moment.current()?) {
        let from = call.cell;
        if let Some(way) = from.direction_to(cell) {
            let place =
                |way| rules.order.directions(rules.moves).position(|other| Some(other) == way);
            return Some(match problem.obstacle(from, way) {
                Some(Obstacle::Diagonal) if from != caller => continue,
                Some(_) => prose!("cannot be entered from {from}: that move is not allowed"),
                None if from == caller
                    && place(Some(way)) > place(from.direction_to(next.cell)) =>
                {
                    let order = rules.order.names(rules.moves);
                    prose!(
                        "is {} of {from}, but an earlier direction in {order} is open",
                        way.label()
                    )
                }
                None if known.is_some() => {
                    "was entered in this round by a route that is no worse".into()
                }
                None => prose!("is past this round's bound of {}", brief(moment.round()?.bound)),
            });
        }
        if from == caller {
            break;
        }
    }
    Some("is not a neighbor of the newest call that still has a cell to enter".into())
}

/// Why a right cell is right, to follow its name.
pub fn merit(moment: Moment) -> Prose {
    let (problem, merit) = (moment.problem(), plain_merit(moment));
    let Some((entry, now)) = old_entry_in_front(moment) else { return merit };
    let [then, now] = [entry.numbers, now].map(|numbers| key_sum(problem.rules(), numbers));
    prose!(
        "{merit}, counting old entries. The entry of {} keeps its {then}, though that cell has since been overwritten to {now}",
        entry.cell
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
pub fn rule(rules: &Rules, exact: bool) -> Prose {
    let (name, order) = (rules.algorithm.label(), rules.order.names(rules.moves));
    let added = prose!("Neighbors are added in the order {order}.");
    let deeper = prose!(
        "{name} enters the newest call's first new neighbor, in the order {order}, and backs up when there is none."
    );
    let again =
        "It enters a cell again only by a better route. When a round runs out, it starts over with";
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
            prose!(
                "{name} {among} with the lowest {}. Of tied cells, take {ties}.",
                key_name(rules)
            )
        }
    }
}

/// Narrows the choice down.
pub fn clue(moment: Moment) -> (Prose, Vec<Cell>) {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
    match next(moment).and_then(|visit| visit.parent) {
        _ if rules.traits().has_priority_queue() && moment.step() > 0 => {
            let cells = live(moment).iter().map(|entry| entry.cell).collect();
            let old = match old_entry_in_front(moment) {
                Some(_) => prose!(
                    ", counting old entries: an entry keeps its {} when its cell is overwritten",
                    key_name(rules)
                ),
                None => Prose::default(),
            };
            (prose!("One of the marked cells {}{old}.", plain_merit(moment)), cells)
        }
        Some(parent) => (prose!("It is a neighbor of {parent}."), vec![parent]),
        None => ("It is where the search begins.".into(), vec![problem.start()]),
    }
}
