//! The g, h and f that a student gives for the right cell.

use super::pick::{live, next};
use crate::learn::figure::Figure;
use gridstep_core::choice;
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Algorithm, Heuristic, Revisit, Rules};
use gridstep_core::search::Side;
use gridstep_core::text::{brief, exact, excerpt};
use gridstep_core::timeline::{Milestone, Moment, Visit};

choice! {
    Quantity {
        G = "g", "the cost so far";
        H = "h", "the estimate of the rest";
        F = "f", "the two together";
    }
}

/// The numbers that are worth asking for.
pub fn quantities(algorithm: Algorithm) -> &'static [Quantity] {
    match algorithm {
        Algorithm::Greedy => &Quantity::ALL[..2],
        _ if algorithm.uses_heuristic() => Quantity::ALL,
        _ => &Quantity::ALL[..1],
    }
}

/// The route by which a cell that may be expanded next would be.
fn route(moment: Moment, cell: Cell) -> Option<Visit> {
    next(moment).filter(|visit| visit.cell == cell).or_else(|| {
        moment.visit_from(live(moment).iter().find(|entry| entry.cell == cell)?.side, cell)
    })
}

fn values(moment: Moment, visit: Visit) -> [f64; 3] {
    let problem = moment.problem();
    [visit.g, problem.h(visit.cell), problem.key(visit.cell, visit.g)]
        .map(|cost| problem.number(cost))
}

/// "g = 3, h = 2, f = 5".
pub fn in_words(moment: Moment, cell: Cell) -> String {
    let values = route(moment, cell).map_or([0.0; 3], |visit| values(moment, visit));
    let each = quantities(moment.problem().rules().algorithm).iter().zip(values);
    let each: Vec<String> =
        each.map(|(name, value)| format!("{} = {}", name.name(), brief(value))).collect();
    each.join(", ")
}

/// The numbers that are wrong, and a sentence on each, with a space before it.
pub fn faults(moment: Moment, cell: Cell, typed: [&str; 3]) -> (Vec<Quantity>, String) {
    let (mut wrong, mut text) = (Vec::new(), String::new());
    let Some(visit) = route(moment, cell) else { return (wrong, text) };
    let (problem, values) = (moment.problem(), values(moment, visit));
    for &quantity in Quantity::ALL {
        let (typed, exact) = (typed[quantity.index()].trim(), values[quantity.index()]);
        // An overwritten cell is taken at the key of an older entry, which is its f as well.
        let is_old_key = |figure: Figure| {
            (quantity, problem.rules().revisit_in_force()) == (Quantity::F, Revisit::Overwrite)
                && live(moment).first().is_some_and(|entry| figure.is(problem.number(entry.key)))
        };
        let why = match Figure::read(typed) {
            None if typed.is_empty() => continue,
            Some(figure) if figure.is(exact) || is_old_key(figure) => continue,
            None => "write a number, such as 2.24".into(),
            Some(figure) => match quantity {
                Quantity::G => wrong_g(moment, visit, figure),
                Quantity::H => wrong_h(moment, cell, figure),
                Quantity::F => wrong_f(problem.rules()),
            },
        };
        let is_rough = Figure::read(typed).is_some_and(|figure| figure.value == exact.round());
        let advice = if is_rough { " Give at least one decimal." } else { "" };
        text += &format!(" Its {} is not {}: {why}.{advice}", quantity.name(), excerpt(typed));
        wrong.push(quantity);
    }
    (wrong, text)
}

fn wrong_g(moment: Moment, visit: Visit, typed: Figure) -> String {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
    let (g, start) = (problem.number(visit.g), problem.charge(problem.start()));
    let Some((parent, before)) = (visit.parent).and_then(|parent| {
        Some((parent, problem.number(moment.visit_from(visit.side, parent)?.g)))
    }) else {
        let is_paid = rules.count_start && visit.side == Side::Start;
        return if is_paid {
            "these rules count the start's own cost"
        } else {
            "no move has been paid for yet"
        }
        .into();
    };
    let [entered, left] = [visit.cell, parent].map(|cell| problem.charge(cell));
    let is_long = parent.direction_to(visit.cell).is_some_and(|way| problem.is_long(way));
    let was_offered = moment.timeline().history(visit.cell).iter().any(|&(step, milestone)| {
        matches!(milestone, Milestone::Queued { g, .. } if step <= moment.step() && typed.is(problem.number(g)))
    });
    let sum = format!("add the move from {parent} to that cell's g");
    let why = match () {
        _ if visit.side == Side::Goal => {
            "on the goal's side, g is the cost from the cell to the goal"
        }
        _ if typed.is(before) => "that leaves out the cell's own cost",
        _ if was_offered => "that is the g of another route to it",
        _ if is_long && typed.is(before + entered) => "a diagonal costs √2 times the cell's cost",
        _ if typed.is(before + left) => "a move pays for the cell it enters, not the one it leaves",
        _ if !rules.count_start && typed.is(g + start) => "the start's own cost is not paid",
        _ if rules.count_start && typed.is(g - start) => "these rules count the start's own cost",
        _ if typed.is(g - before) => "that is the last move alone",
        _ => return sum,
    };
    format!("{why}; {sum}")
}

fn wrong_h(moment: Moment, cell: Cell, typed: Figure) -> String {
    let (problem, rules) = (moment.problem(), *moment.problem().rules());
    let used = rules.heuristic_in_force();
    if used == Heuristic::Zero {
        return "there is no heuristic here, so h is 0".into();
    }
    let h = |heuristic| {
        let other = problem.with_rules(Rules { heuristic, ..rules });
        other.number(other.h(cell))
    };
    let mut text = format!("h is the {} distance to the goal, through walls", used.label());
    if brief(h(used)) != brief(h(rules.heuristic)) {
        text += ", times the cheapest cell's cost";
    }
    match Heuristic::ALL[2..].iter().find(|&&other| other != used && typed.is(h(other))) {
        Some(other) => format!("that is the {} distance, but {text}", other.label()),
        None => text,
    }
}

fn wrong_f(rules: &Rules) -> String {
    match rules.weight_in_force() {
        _ if rules.algorithm == Algorithm::Greedy => "greedy orders by h alone".into(),
        1.0 => "f is g + h".into(),
        weight => format!("f is g + {} × h", exact(weight)),
    }
}
