//! What a step did and why, in a sentence or two.

use super::pseudocode::Role;
use super::words::*;
use gridstep_core::board::Path;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{FrontierKind, GoalTest, Revisit, Ties, Traits};
use gridstep_core::search::{Arrival, Node, Outcome, Side, Skip};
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
            parts.extend(goals_left(moment, visit));
            parts.extend(effects(moment, visit, &happenings[index..]));
        }
    }
    parts.extend(moment.outcome().map(|outcome| ending(moment, outcome).1));
    Prose::join(parts, " ")
}

pub fn opening(moment: Moment) -> Prose {
    let (problem, traits) = (moment.problem(), moment.traits());
    let (start, name) = (problem.node(problem.space().start()), traits.frontier.label());
    match moment.visit(start) {
        _ if traits.has_two_sides => {
            let goals = problem.goals_in_words();
            prose!("Two searches begin: one from the start {start}, one from {goals}.")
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
pub fn ending(moment: Moment, outcome: &Outcome<Path>) -> (Role, Prose) {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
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
            let goal = Prose::join(
                outcome.path.places().rev().take(1).map(|it| problem.board().mention(it)),
                "",
            );
            let which = if problem.is_tour() { "last goal" } else { "goal" };
            (Role::EarlyGoal, prose!("The {which} {goal} was generated"))
        }
        _ if problem.is_tour() => (Role::Goal, "No goal is left to visit".into()),
        _ if problem.goals().len() > 1 => (Role::Goal, "This is a goal".into()),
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

/// On a tour, which goals a route has yet to visit.
fn goals_left(moment: Moment, visit: Visit) -> Option<Prose> {
    let left = visit.node.goals_left().filter(|left| !left.is_empty())?;
    let before = visit.parent.and_then(Node::goals_left).map_or(0, |left| left.len());
    let head = if before > left.len() {
        "That visits a goal, and leaves"
    } else {
        "Its route has yet to visit"
    };
    let names: Vec<_> = left.iter().map(|&goal| moment.problem().board().mention(goal)).collect();
    Some(match left.len() {
        1..=3 => prose!("{head} {}.", Prose::list(&names)),
        many => prose!("{head} {many} goals."),
    })
}

/// Which node was expanded, and why that one.
pub fn choice(moment: Moment, visit: Visit, key: Amount) -> Prose {
    let node = visit.node;
    match moment.traits().frontier {
        FrontierKind::Queue => {
            prose!("Took {node} from the front of the queue: it has waited longest.")
        }
        FrontierKind::Stack => {
            prose!("Took {node} from the top of the stack: it was pushed last.")
        }
        FrontierKind::Calls => entering(moment, visit),
        FrontierKind::Priority | FrontierKind::Unknown => lowest(moment, visit, key),
    }
}

fn entering(moment: Moment, visit: Visit) -> Prose {
    let (problem, node) = (moment.problem(), visit.node);
    let Some(parent) = visit.parent else { return prose!("Entered the start {node}.") };
    let way = parent.cell().zip(node.cell()).and_then(|(from, to)| from.direction_to(to));
    let way = way.map(|way| prose!(" {}", way.label()));
    let again = if visit.arrival == Arrival::Opened { "" } else { " again, by a better route" };
    let Some(round) = moment.round() else {
        let is_tree = problem.rules().revisit_in_force() == Revisit::Tree;
        let way = way.map(|way| prose!(", to the{way}")).unwrap_or_default();
        let which = if is_tree { "next" } else { "first unvisited" };
        return prose!("Entered {node}{way}: it is the {which} neighbor of {parent}.");
    };
    let measure = match moment.traits().counts_moves {
        true => {
            prose!("depth {}", moment.frontier(0..0).0.max(depth_at_end(moment)) - 1)
        }
        false => key_sum(problem.rules(), visit.numbers),
    };
    let (number, bound, way) = (round.number, brief(round.bound), way.unwrap_or_default());
    prose!(
        "Went{way} from {parent} to {node}{again}: its {measure} is within round {number}'s bound of {bound}."
    )
}

/// The nodes on the last step's route. A search that fails has emptied its call stack by then.
fn depth_at_end(moment: Moment) -> usize {
    let last = moment.current().filter(|_| moment.outcome().is_some());
    last.map_or(1, |visit| moment.route(visit).count())
}

fn lowest(moment: Moment, visit: Visit, key: Amount) -> Prose {
    let (rules, node, name) = (moment.problem().rules(), visit.node, moment.traits().key().name());
    let (before, board) = (moment.before(), moment.problem().board());
    let noun = board.noun();
    let (total, mut waiting) = before.frontier(0..moment.dropped_count() + MOST);
    let is_whole = waiting.len() == total;
    let has_more_ties = !is_whole && waiting.last().is_some_and(|last| last.numbers.key == key);
    let sides_tie =
        waiting.iter().any(|it| !it.stale && it.side != visit.side && it.numbers.key == key);
    waiting.retain(|entry| !entry.stale && entry.side == visit.side);
    let mut rivals: Vec<Node> = Vec::new();
    for entry in waiting.iter().filter(|entry| entry.numbers.key == key && entry.node != node) {
        if !rivals.contains(&entry.node) {
            rivals.push(entry.node);
        }
    }

    let took = match rules.traits().has_two_sides {
        true if sides_tie => {
            prose!("The two sides tie, so the start's side goes first. It took {node}")
        }
        true => prose!("The {}'s side took {node}", visit.side.name()),
        false => prose!("Took {node}"),
    };
    // Under `overwrite`, an entry keeps the key that it was queued with.
    let (sum, note) = match visit.numbers.key == key {
        true => (key_sum(rules, visit.numbers), Prose::default()),
        false => (
            prose!("old entry's {name} = {key}"),
            prose!(
                " An entry keeps its {name} when its {noun} is overwritten; the {noun} now has {}.",
                key_sum(rules, visit.numbers)
            ),
        ),
    };
    let is_alone = match rules.revisit_in_force() {
        Revisit::Tree => waiting.len() == 1,
        _ => waiting.iter().all(|entry| entry.node == node),
    };
    let why = match rivals.first() {
        None if is_whole && note.is_empty() && is_alone => {
            let there = if rules.traits().has_two_sides { " on that side" } else { "" };
            return prose!("{took}, the only {noun} waiting{there}, with {sum}.");
        }
        None if sides_tie => "was the lowest on that side".into(),
        None => "was the lowest".into(),
        Some(_) => {
            let mut others =
                if has_more_ties { "many others".into() } else { told_apart(&rivals, node) };
            let is_old = |it: &Waiting| {
                it.numbers.key == key && it.node != node && overwritten(before, it).is_some()
            };
            if waiting.iter().any(is_old) {
                others += &prose!(" (counting old entries, which keep their {name})");
            }
            let tie_break = board.reword(tie_break(rules.ties, &waiting, node));
            prose!("tied for lowest with {others}, and {tie_break}")
        }
    };
    prose!("{took}: its {sum} {why}.{note}")
}

/// On a tour, several nodes have the same place.
fn told_apart(rivals: &[Node], taken: Node) -> Prose {
    let name = |(at, rival): (usize, &Node)| match rivals[..at]
        .iter()
        .chain([&taken])
        .any(|it| it.place() == rival.place())
    {
        true => prose!("{rival} with other goals left"),
        false => prose!("{rival}"),
    };
    some(&Vec::from_iter(rivals.iter().enumerate().map(name)))
}

/// `waiting` is in the rules' order, so if `node` is not its first, somebody chose it.
fn tie_break(ties: Ties, waiting: &[Waiting], node: Node) -> &'static str {
    let rival = waiting.iter().find(|entry| entry.node != node);
    match ties {
        _ if waiting[0].node != node => "it was chosen by hand",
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
            Happening::Discarded(Waiting { node, .. }) | Happening::Backtracked { node } => {
                dropped.push(node)
            }
            _ => {}
        }
    }
    let is_huge = happenings.len() >= MOST;
    let nodes =
        if is_huge { prose!("many {}s", moment.problem().board().noun()) } else { some(&dropped) };
    Some(match dropped.len() {
        0 => return None,
        _ if moment.traits().is_recursive() => {
            prose!("Backtracked from {nodes}: no neighbor was left to try.")
        }
        1 => prose!("Discarded a stale entry for {nodes}."),
        _ => prose!("Discarded stale entries for {nodes}."),
    })
}

/// What the expansion did to the node's neighbors.
fn effects(moment: Moment, visit: Visit, happenings: &[Happening]) -> Option<Prose> {
    let traits = moment.traits();
    let is_tree = moment.problem().rules().revisit_in_force() == Revisit::Tree;
    let is_goal = visit.node.is_goal() && !traits.has_two_sides;
    if is_goal || traits.is_recursive() {
        return None;
    }
    let other_side = if visit.side == Side::Start { Side::Goal } else { Side::Start };
    let before = moment.before();
    let old_g = |node| before.visit_from(visit.side, node).map(|known| known.numbers.g);
    let (mut clauses, mut met, mut worsened) = (Vec::new(), Vec::new(), Vec::new());
    for &arrival in Arrival::ALL {
        let mut nodes = Vec::new();
        for &happening in happenings {
            if let Happening::Queued(route @ Visit { node, .. }) = happening
                && route.arrival == arrival
            {
                nodes.push(node);
                let old = (arrival == Arrival::Overwritten).then(|| old_g(node)).flatten();
                worsened.extend(old.filter(|&old| old < route.numbers.g).map(|_| node));
                let other = traits.has_two_sides.then(|| moment.visit_from(other_side, node));
                met.extend(other.flatten().map(|_| node));
            }
        }
        let names = some(&nodes);
        clauses.push(match arrival {
            _ if nodes.is_empty() => continue,
            Arrival::Opened if traits.jumps => prose!("jumped to {names}"),
            Arrival::Opened if is_tree && nodes.len() == 1 => prose!("queued a route to {names}"),
            Arrival::Opened if is_tree => prose!("queued routes to {names}"),
            Arrival::Opened if nodes.len() > 3 => prose!("opened {} neighbors", nodes.len()),
            Arrival::Opened => prose!("opened {names}"),
            Arrival::Improved => prose!("found a cheaper route to {names}"),
            Arrival::Reopened => prose!("reopened {names} with a cheaper route"),
            Arrival::Overwritten if worsened.is_empty() => {
                prose!("overwrote the parent of {names}")
            }
            Arrival::Overwritten if worsened == nodes => {
                prose!("overwrote the parent of {names} with a costlier route")
            }
            Arrival::Overwritten => {
                prose!("overwrote the parent of {names}, raising the g of {}", some(&worsened))
            }
            Arrival::Duplicated => prose!("queued {names} once more"),
        });
    }
    let mut missed = Vec::new();
    for &happening in happenings.iter().filter(|_| !traits.ignores_costs()) {
        if let Happening::Skipped {
            to: node,
            offered,
            reason: Skip::Closed | Skip::Discovered,
            ..
        } = happening
        {
            missed.extend(old_g(node).filter(|&old| offered.g < old).map(|_| node));
        }
    }
    if !missed.is_empty() {
        clauses.push(prose!("ignored a cheaper route to {}", some(&missed)));
    }
    if !met.is_empty() {
        clauses.push(prose!("met the other side at {}", some(&met)));
    }
    Some(match () {
        _ if !clauses.is_empty() => prose!("{}.", Prose::join(clauses, "; ").capitalized()),
        _ if traits.jumps => "No jump from it led anywhere new.".into(),
        _ => "It opened no neighbor.".into(),
    })
}
