//! What a step of somebody else's trace did. Its rules are unknown, so no reason is given.

use super::words::{contrast_amounts, equations, some};
use gridstep_core::board::Path;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::search::{Arrival, Outcome};
use gridstep_core::text::count;
use gridstep_core::timeline::{Happening, Moment, Status, Visit};
use gridstep_core::trace::Numbers;

/// How far into a huge step, or a huge frontier, a sentence looks.
const MOST: usize = 10_000;

pub fn sentence(moment: Moment) -> Prose {
    let mut parts = match moment.current() {
        Some(visit) => [Some(taking(moment, visit)), oddity(moment, visit), effects(moment)],
        None => [Some(opening(moment)), None, None],
    }
    .to_vec();
    parts.push(moment.outcome().map(ending));
    Prose::join(parts.into_iter().flatten(), " ")
}

/// ", with g = 3, f = 5", or nothing if the trace has no numbers.
fn with(moment: Moment, numbers: Numbers) -> Prose {
    match moment.traits().numbers {
        [] => Prose::default(),
        quantities => prose!(", with {}", equations(quantities, numbers)),
    }
}

fn opening(moment: Moment) -> Prose {
    match &moment.frontier(0..MOST).1[..] {
        [] => "The trace queues nothing before its first step.".into(),
        [only] => {
            prose!("The trace begins by queueing {}{}.", only.node, with(moment, only.numbers))
        }
        several => {
            let nodes: Vec<_> = several.iter().map(|entry| entry.node).collect();
            prose!("The trace begins by queueing {}.", some(&nodes))
        }
    }
}

fn taking(moment: Moment, visit: Visit) -> Prose {
    prose!("Took {}{}.", visit.node, with(moment, visit.numbers))
}

/// What is plainly out of the ordinary about taking this node, whatever the algorithm.
fn oddity(moment: Moment, visit: Visit) -> Option<Prose> {
    let before = moment.before();
    match before.visit(visit.node).map(|known| known.status) {
        None if moment.step() > 1 => return Some("It had not been queued.".into()),
        Some(Status::Closed) => return Some("It had been expanded before.".into()),
        _ => {}
    }
    let mut lowest = (visit.node, visit.numbers.key);
    for entry in before.frontier(0..MOST).1.iter().filter(|entry| entry.node != visit.node) {
        if entry.numbers.key < lowest.1 {
            lowest = (entry.node, entry.numbers.key);
        }
    }
    // Keys that are equal on paper may differ in their last digits.
    let (node, (lower, own)) = (lowest.0, contrast_amounts(lowest.1, visit.numbers.key));
    (lower != own).then(|| prose!("{node} was waiting with a lower f: {lower} against {own}."))
}

fn effects(moment: Moment) -> Option<Prose> {
    let happenings = moment.happenings(MOST);
    let mut clauses = Vec::new();
    for &arrival in Arrival::ALL {
        let nodes = happenings.iter().filter_map(|happening| match happening {
            Happening::Queued(route) if route.arrival == arrival => Some(route.node),
            _ => None,
        });
        let nodes: Vec<_> = nodes.collect();
        let names = some(&nodes);
        clauses.push(match arrival {
            _ if nodes.is_empty() => continue,
            Arrival::Opened => prose!("opened {names}"),
            Arrival::Improved => prose!("lowered the g of {names}"),
            Arrival::Reopened => prose!("reopened {names}"),
            Arrival::Overwritten | Arrival::Duplicated => prose!("queued {names} again"),
        });
    }
    match clauses.is_empty() {
        true => moment.outcome().is_none().then(|| "It opened no neighbor.".into()),
        false => Some(prose!("{}.", Prose::join(clauses, "; ").capitalized())),
    }
}

fn ending(outcome: &Outcome<Path>) -> Prose {
    match outcome.found() {
        false => prose!("There is no path to show: {}.", outcome.why),
        true => {
            prose!("The trace ends, with a path of {}.", count(outcome.path.len() - 1, "move"))
        }
    }
}
