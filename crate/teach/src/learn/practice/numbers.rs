//! The g, h and f that a student gives for the right cell.

use super::pick::{live, next};
use crate::explain::words::{equations, heuristic_in_words};
use crate::learn::figure::Figure;
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{Heuristic, Quantity, Revisit, Rules};
use gridstep_core::search::Side;
use gridstep_core::text::{brief, exact, excerpt};
use gridstep_core::timeline::{Milestone, Moment, Visit};

/// The route by which a cell that may be expanded next would be.
fn route(moment: Moment, place: Place) -> Option<Visit> {
    next(moment).filter(|visit| visit.node.place() == place).or_else(|| {
        let entry = live(moment).into_iter().find(|entry| entry.node.place() == place)?;
        moment.visit_from(entry.side, entry.node)
    })
}

/// "g = 3, h = 2, f = 5".
pub fn in_words(moment: Moment, place: Place) -> String {
    let numbers = route(moment, place).map(|visit| visit.numbers);
    numbers.map(|numbers| equations(&moment.traits().worked_numbers(), numbers)).unwrap_or_default()
}

/// The numbers that are wrong, and a sentence on each, with a space before it.
pub fn faults(moment: Moment, place: Place, typed: [&str; 3]) -> (Vec<Quantity>, Prose) {
    let (mut wrong, mut text) = (Vec::new(), Prose::default());
    let Some(visit) = route(moment, place) else { return (wrong, text) };
    let problem = moment.problem();
    for &quantity in Quantity::ALL {
        let (typed, exact) = (typed[quantity.index()].trim(), visit.numbers.get(quantity).value());
        // An overwritten cell is taken at the key of an older entry, which is its f as well.
        let is_old_key = |figure: Figure| {
            (quantity, problem.rules().revisit_in_force()) == (Quantity::F, Revisit::Overwrite)
                && live(moment).first().is_some_and(|entry| figure.is(entry.numbers.key.value()))
        };
        let why = match Figure::read(typed) {
            None if typed.is_empty() => continue,
            Some(figure) if figure.is(exact) || is_old_key(figure) => continue,
            None => "write a number, such as 2.24".into(),
            Some(figure) => match quantity {
                Quantity::G => wrong_g(moment, visit, figure),
                Quantity::H => wrong_h(moment, place, figure),
                Quantity::F => wrong_f(problem.rules()),
            },
        };
        let is_rough = Figure::read(typed).is_some_and(|figure| figure.value == exact.round());
        let advice = if is_rough { " Give at least one decimal." } else { "" };
        text += &prose!(" Its {} is not {}: {why}.{advice}", quantity.name(), excerpt(typed));
        wrong.push(quantity);
    }
    (wrong, text)
}

fn wrong_g(moment: Moment, visit: Visit, typed: Figure) -> Prose {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
    let Some((parent, before)) = moment.parent(visit).map(|it| (it.node, it.numbers.g.value()))
    else {
        let is_paid = rules.count_start && visit.side == Side::Start;
        return if is_paid {
            "these rules count the start's own cost"
        } else {
            "no move has been paid for yet"
        }
        .into();
    };
    // The slips that go by a cell's own cost. Where cells have none, these match no figure.
    let grid = problem.plain_grid();
    let charge =
        |place: Place| grid.zip(place.cell()).map_or(f64::NAN, |(grid, it)| grid.charge(it));
    let [entered, left, start] = [visit.node.place(), parent.place(), problem.start()].map(charge);
    let way = parent.cell().zip(visit.node.cell()).and_then(|(from, to)| from.direction_to(to));
    let is_long = grid.zip(way).is_some_and(|(grid, way)| grid.is_long(way));
    let (g, board) = (visit.numbers.g.value(), problem.board());
    let was_offered = moment.timeline().history(visit.node).iter().any(|&(step, milestone)| {
        matches!(milestone, Milestone::Queued(route) if step <= moment.step() && typed.is(route.numbers.g.value()))
    });
    let sum = prose!("add the move from {parent} to that {}'s g", board.noun());
    let why = match () {
        _ if visit.side == Side::Goal => {
            "on the goal's side, g is the cost from the cell to the goal"
        }
        _ if typed.is(before) && grid.is_none() => "that leaves out the last move",
        _ if typed.is(before) => "that leaves out the cell's own cost",
        _ if was_offered => "that is the g of another route to it",
        _ if is_long && typed.is(before + entered) => "a diagonal costs √2 times the cell's cost",
        _ if typed.is(before + left) => "a move pays for the cell it enters, not the one it leaves",
        _ if !rules.count_start && typed.is(g + start) => "the start's own cost is not paid",
        _ if rules.count_start && typed.is(g - start) => "these rules count the start's own cost",
        _ if typed.is(g - before) => "that is the last move alone",
        _ => return sum,
    };
    prose!("{}; {sum}", board.reword(why))
}

fn wrong_h(moment: Moment, place: Place, typed: Figure) -> Prose {
    let (problem, rules) = (moment.problem(), *moment.problem().rules());
    let used = rules.heuristic_in_force();
    if used == Heuristic::Zero {
        return "there is no heuristic here, so h is 0".into();
    }
    let Some((grid, cell)) = problem.plain_grid().zip(place.cell()) else {
        return heuristic_in_words(problem);
    };
    let h = |heuristic| {
        let other = grid.with_rules(Rules { heuristic, ..rules });
        other.number(other.h(cell))
    };
    let mut text = prose!("h is the {} distance to the goal, through walls", used.label());
    if brief(h(used)) != brief(h(rules.heuristic)) {
        text += ", times the cheapest cell's cost";
    }
    match Heuristic::NAMED[2..].iter().find(|&&other| other != used && typed.is(h(other))) {
        Some(other) => prose!("that is the {} distance, but {text}", other.label()),
        None => text,
    }
}

fn wrong_f(rules: &Rules) -> Prose {
    match rules.weight_in_force() {
        _ if rules.traits().ignores_g() => "greedy orders by h alone".into(),
        1.0 => "f is g + h".into(),
        weight => prose!("f is g + {} × h", exact(weight)),
    }
}
