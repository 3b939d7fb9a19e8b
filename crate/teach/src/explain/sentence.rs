//! What a step did and why, in a sentence or two.

use super::pseudocode::Role;
use super::words::*;
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{FrontierKind, GoalTest, Ties, Traits};
use gridstep_core::search::{Arrival, Outcome, Side, Skip};
use gridstep_core::text::{brief, count};
use gridstep_core::timeline::{Happening, Moment, Round, Visit, Waiting};
use gridstep_core::trace::Amount;

/// How far into a huge step, or a huge frontier, a sentence looks.
const MOST: usize = 200;

pub fn sentence(moment: Moment) -> Prose {
    if moment.timeline().rules().is_none() {
        return super::trace_sentence::sentence(moment);
    }
    let happenings = moment.happenings(MOST);
    let mut parts = Vec::new();
    if moment.step() == 0 && moment.outcome().is_none() {
        parts.push(opening(moment));
    }
    for (index, &happening) in happenings.iter().enumerate() {
        if let Happening::Expanded { visit, key } = happening {
            parts.extend(prelude(moment, &happenings[..index]));
            parts.push(choice(moment, visit, key));
            parts.extend(effects(moment, visit, &happenings[index..]));
        }
    }
    parts.extend(moment.outcome().map(|outcome| ending(moment, outcome).1));
    Prose::join(parts, " ")
}

pub fn opening(moment: Moment) -> Prose {
    let (problem, traits) = (moment.problem(), moment.traits());
    let (start, goal, name) = (problem.start(), problem.goal(), traits.frontier.label());
    match moment.visit(start) {
        _ if traits.has_two_sides => {
            prose!("Two searches begin: one from the start {start}, one from the goal {goal}.")
        }
        _ if traits.is_recursive() => {
            prose!("The call stack is empty. The first call will enter the start {start}.")
        }
        Some(visit) if !traits.ignores_costs() => {
            let key = key_sum(problem.rules(), visit.numbers);
            prose!("The {name} holds only the start {start}, with {key}.")
        }
        _ => prose!("The {name} holds only the start {start}."),
    }
}

pub fn round_begins(traits: Traits, round: Round) -> Prose {
    let (number, bound) = (round.number, brief(round.bound));
    let measure = if traits.counts_moves { "depth" } else { "f" };
    let why = if number > 1 { "The last round did not reach the goal. " } else { "" };
    prose!("{why}Round {number} begins, with a bound of {bound} on {measure}.")
}

/// How the search ends, and on which line.
pub fn ending(moment: Moment, outcome: &Outcome) -> (Role, Prose) {
    let (rules, goal) = (moment.problem().rules(), moment.problem().goal());
    let reason = &outcome.why;
    let Some(cost) = outcome.cost.map(brief) else {
        let text = match () {
            _ if outcome.gave_up => prose!("{reason}.").capitalized(),
            _ if outcome.expansions == 0 => prose!("There is no path: {reason}."),
            _ => prose!("Nothing is left to try, so there is no path: {reason}."),
        };
        return (Role::Fail, text);
    };
    let (role, why) = match rules.goal_test_in_force() {
        _ if rules.traits().has_two_sides => standstill(moment),
        GoalTest::Generated if outcome.path.len() > 1 => {
            (Role::EarlyGoal, prose!("The goal {goal} was generated"))
        }
        _ => (Role::Goal, "This is the goal".into()),
    };
    let moves = count(outcome.path.len() - 1, "move");
    (role, prose!("{why}, so the search ends. The path has {moves} and costs {cost}."))
}

/// Why two sides that have met stop looking for a cheaper meeting.
fn standstill(moment: Moment) -> (Role, Prose) {
    let (_, waiting) = moment.frontier(0..usize::MAX);
    let lowest = |side| {
        let entry = waiting.iter().find(|entry| !entry.stale && entry.side == side)?;
        Some(entry.numbers.g)
    };
    match lowest(Side::Start).zip(lowest(Side::Goal)) {
        Some((a, b)) => (
            Role::Goal,
            prose!("Any other meeting would cost at least the two sides' lowest g, {a} + {b}"),
        ),
        None => (Role::Fail, "One side has nothing left to try".into()),
    }
}

/// Which cell was expanded, and why that one.
pub fn choice(moment: Moment, visit: Visit, key: Amount) -> Prose {
    let cell = visit.cell;
    match moment.traits().frontier {
        FrontierKind::Queue => {
            prose!("Took {cell} from the front of the queue: it has waited longest.")
        }
        FrontierKind::Stack => {
            prose!("Took {cell} from the top of the stack: it was pushed last.")
        }
        FrontierKind::Calls => entering(moment, visit),
        FrontierKind::Priority | FrontierKind::Unknown => lowest(moment, visit, key),
    }
}

fn entering(moment: Moment, visit: Visit) -> Prose {
    let (problem, cell) = (moment.problem(), visit.cell);
    let Some(parent) = visit.parent else { return prose!("Entered the start {cell}.") };
    let way = parent.direction_to(cell).map_or("", Choice::label);
    let again = if visit.arrival == Arrival::Opened { "" } else { " again, by a better route" };
    let Some(round) = moment.round() else {
        return prose!(
            "Entered {cell}, to the {way}: it is the first unvisited neighbor of {parent}."
        );
    };
    let measure = match moment.traits().counts_moves {
        true => {
            prose!("depth {}", moment.frontier(0..0).0.max(depth_at_end(moment)) - 1)
        }
        false => key_sum(problem.rules(), visit.numbers),
    };
    let (number, bound) = (round.number, brief(round.bound));
    prose!(
        "Went {way} from {parent} to {cell}{again}: its {measure} is within round {number}'s bound of {bound}."
    )
}

/// The cells on the last step's route. A search that fails has emptied its call stack by then.
fn depth_at_end(moment: Moment) -> usize {
    let last = moment.current().filter(|_| moment.outcome().is_some());
    last.map_or(1, |visit| moment.route(visit).count())
}

fn lowest(moment: Moment, visit: Visit, key: Amount) -> Prose {
    let (rules, cell, name) = (moment.problem().rules(), visit.cell, moment.traits().key().name());
    let before = moment.before();
    let (total, mut waiting) = before.frontier(0..moment.dropped_count() + MOST);
    let is_whole = waiting.len() == total;
    let has_more_ties = !is_whole && waiting.last().is_some_and(|last| last.numbers.key == key);
    let sides_tie =
        waiting.iter().any(|it| !it.stale && it.side != visit.side && it.numbers.key == key);
    waiting.retain(|entry| !entry.stale && entry.side == visit.side);
    let mut rivals: Vec<Cell> = Vec::new();
    for entry in waiting.iter().filter(|entry| entry.numbers.key == key && entry.cell != cell) {
        if !rivals.contains(&entry.cell) {
            rivals.push(entry.cell);
        }
    }

    let took = match rules.traits().has_two_sides {
        true if sides_tie => {
            prose!("The two sides tie, so the start's side goes first. It took {cell}")
        }
        true => prose!("The {}'s side took {cell}", visit.side.name()),
        false => prose!("Took {cell}"),
    };
    // Under `overwrite`, an entry keeps the key that it was queued with.
    let (sum, note) = match visit.numbers.key == key {
        true => (key_sum(rules, visit.numbers), Prose::default()),
        false => (
            prose!("old entry's {name} = {key}"),
            prose!(
                " An entry keeps its {name} when its cell is overwritten; the cell now has {}.",
                key_sum(rules, visit.numbers)
            ),
        ),
    };
    let why = match rivals.first() {
        None if is_whole && note.is_empty() && waiting.iter().all(|entry| entry.cell == cell) => {
            let there = if rules.traits().has_two_sides { " on that side" } else { "" };
            return prose!("{took}, the only cell waiting{there}, with {sum}.");
        }
        None if sides_tie => "was the lowest on that side".into(),
        None => "was the lowest".into(),
        Some(_) => {
            let mut others = if has_more_ties { "many others".into() } else { some_cells(&rivals) };
            let is_old = |it: &Waiting| {
                it.numbers.key == key && it.cell != cell && overwritten(before, it).is_some()
            };
            if waiting.iter().any(is_old) {
                others += &prose!(" (counting old entries, which keep their {name})");
            }
            prose!("tied for lowest with {others}, and {}", tie_break(rules.ties, &waiting, cell))
        }
    };
    prose!("{took}: its {sum} {why}.{note}")
}

/// `waiting` is in the rules' order, so if `cell` is not its first, somebody chose it.
fn tie_break(ties: Ties, waiting: &[Waiting], cell: Cell) -> &'static str {
    let rival = waiting.iter().find(|entry| entry.cell != cell);
    match ties {
        _ if waiting[0].cell != cell => "it was chosen by hand",
        Ties::Fifo => "ties go to the cell queued first",
        Ties::Lifo => "ties go to the cell queued last",
        Ties::Position => "ties go to the top-left cell",
        Ties::Deepest if rival.is_some_and(|rival| rival.numbers.g < waiting[0].numbers.g) => {
            "ties go to the larger g"
        }
        Ties::Deepest => "ties go to the larger g, then the top-left cell",
    }
}

/// What came before the expansion: a new round, backtracking or stale entries.
fn prelude(moment: Moment, happenings: &[Happening]) -> Option<Prose> {
    let mut dropped = Vec::new();
    for &happening in happenings {
        match happening {
            Happening::Round(round) => return Some(round_begins(moment.traits(), round)),
            Happening::Discarded(Waiting { cell, .. }) | Happening::Backtracked { cell } => {
                dropped.push(cell)
            }
            _ => {}
        }
    }
    let is_huge = happenings.len() >= MOST;
    let cells = if is_huge { "many cells".into() } else { some_cells(&dropped) };
    Some(match dropped.len() {
        0 => return None,
        _ if moment.traits().is_recursive() => {
            prose!("Backtracked from {cells}: no neighbor was left to try.")
        }
        1 => prose!("Discarded a stale entry for {cells}."),
        _ => prose!("Discarded stale entries for {cells}."),
    })
}

/// What the expansion did to the cell's neighbors.
fn effects(moment: Moment, visit: Visit, happenings: &[Happening]) -> Option<Prose> {
    let (problem, traits) = (moment.problem(), moment.traits());
    let is_goal = visit.cell == problem.goal() && !traits.has_two_sides;
    if is_goal || traits.is_recursive() {
        return None;
    }
    let other_side = if visit.side == Side::Start { Side::Goal } else { Side::Start };
    let before = moment.before();
    let old_g = |cell| before.visit_from(visit.side, cell).map(|known| known.numbers.g);
    let (mut clauses, mut met, mut worsened) = (Vec::new(), Vec::new(), Vec::new());
    for &arrival in Arrival::ALL {
        let mut cells = Vec::new();
        for &happening in happenings {
            if let Happening::Queued(route @ Visit { cell, .. }) = happening
                && route.arrival == arrival
            {
                cells.push(cell);
                worsened.extend(old_g(cell).filter(|&old| old < route.numbers.g).map(|_| cell));
                met.extend(moment.visit_from(other_side, cell).map(|_| cell));
            }
        }
        let names = some_cells(&cells);
        clauses.push(match arrival {
            _ if cells.is_empty() => continue,
            Arrival::Opened if traits.jumps => prose!("jumped to {names}"),
            Arrival::Opened if cells.len() > 3 => prose!("opened {} neighbors", cells.len()),
            Arrival::Opened => prose!("opened {names}"),
            Arrival::Improved => prose!("found a cheaper route to {names}"),
            Arrival::Reopened => prose!("reopened {names} with a cheaper route"),
            Arrival::Overwritten if worsened.is_empty() => {
                prose!("overwrote the parent of {names}")
            }
            Arrival::Overwritten if worsened == cells => {
                prose!("overwrote the parent of {names} with a costlier route")
            }
            Arrival::Overwritten => {
                prose!(
                    "overwrote the parent of {names}, raising the g of {}",
                    some_cells(&worsened)
                )
            }
            Arrival::Duplicated => prose!("queued {names} once more"),
        });
    }
    let mut missed = Vec::new();
    for &happening in happenings.iter().filter(|_| !traits.ignores_costs()) {
        if let Happening::Skipped {
            from,
            direction,
            offered,
            reason: Skip::Closed | Skip::Discovered,
        } = happening
        {
            let cell = from.toward(direction);
            missed.extend(old_g(cell).filter(|&old| offered.g < old).map(|_| cell));
        }
    }
    if !missed.is_empty() {
        clauses.push(prose!("ignored a cheaper route to {}", some_cells(&missed)));
    }
    if !met.is_empty() {
        clauses.push(prose!("met the other side at {}", some_cells(&met)));
    }
    Some(match () {
        _ if !clauses.is_empty() => prose!("{}.", Prose::join(clauses, "; ").capitalized()),
        _ if traits.jumps => "No jump from it led anywhere new.".into(),
        _ => "It opened no neighbor.".into(),
    })
}
