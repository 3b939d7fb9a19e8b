//! The verdict and the convention, in words.

use crate::calling::encoding::{DEAR, plain, python};
use crate::calling::reading::Form;
use crate::calling::way::Way;
use crate::judging::hunt::Tally;
use crate::judging::judge::{Fault, Judge};
use crate::maps::movement::is_near;
use crate::maps::shape::Size;
use crate::report::{Convention, Failure};
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{Corners, Costs, Moves};
use gridstep_core::text::{brief, count};
use gridstep_teach::explain::words::contrast;
use gridstep_teach::learn::Expectation;

/// All that is known before the program has solved a map.
pub fn way_words(way: &Way) -> Convention {
    let mut convention = Convention::default();
    let mut add = |name, value: String, words: String| {
        convention.options.insert(name, value);
        convention.words.push(words);
    };
    add("call", way.call.text.clone(), way.call.text.clone());
    if let Some(layout) = &way.input {
        add("input", layout.text(), format!("reads {}", layout.text()));
    }
    let wall = match &way.encoding.wall {
        wall if *wall == DEAR => format!("no walls: a cost of {DEAR} stands for one"),
        _ if way.call.uses("walls") && !way.call.uses("grid") => "walls are listed".into(),
        wall => format!("{} is a wall", python(wall)),
    };
    add("programWall", plain(&way.encoding.wall), wall);
    let (axes, words) = if way.is_swapped { ("x-y", "(x, y)") } else { ("row-col", "(row, col)") };
    add("programCoordinates", axes.into(), words.into());
    for (letter, end) in way.encoding.letters.iter().zip(["start", "goal"]) {
        convention.words.extend(letter.as_ref().map(|it| format!("{} is the {end}", python(it))));
    }
    convention
}

pub fn convention(judge: &Judge) -> Convention {
    let (fit, standard) = (&judge.fit, &judge.standard);
    let (mut convention, movement) = (way_words(&fit.way), standard.movement);
    let rules = movement.rules();
    let counts_start = standard.claim.as_ref().is_some_and(|claim| claim.counts_start);
    convention.options.extend(
        [
            ("moves", rules.moves.name()),
            ("corners", rules.corners.name()),
            ("costs", rules.costs.name()),
            ("diagonal", rules.diagonal.name()),
            ("countStart", if counts_start { "true" } else { "false" }),
            ("expect", standard.expectation.name()),
        ]
        .into_iter()
        .chain(standard.algorithm.map(|it| ("algorithm", it.name())))
        .map(|(name, value)| (name, value.into())),
    );
    let words = &mut convention.words;
    words.push(movement.moves.label().into());
    if movement.moves == Moves::Eight && movement.corners != Corners::Any {
        words.push(format!("a diagonal {}", movement.corners.label().to_lowercase()));
    }
    let is_long = !is_near(movement.diagonal, 1.0);
    words.push(match movement.costs {
        Costs::Cell => "a move costs the cell it enters".into(),
        Costs::Unit => format!("{} costs 1", if is_long { "a straight move" } else { "each move" }),
    });
    words.extend(
        is_long.then(|| format!("a diagonal costs {} times as much", brief(movement.diagonal))),
    );
    words.extend(counts_start.then(|| "its cost counts the start".into()));
    let answer = match fit.reading.form {
        Form::Steps { .. } => "its moves",
        Form::Cost { .. } => "the cost alone",
        _ => "the path",
    };
    words.push(match &fit.reading.slot[..] {
        "return" => format!("returns {answer}"),
        "printed" => format!("prints {answer}"),
        slot => format!(
            "{answer} in {}",
            slot.replacen("return", "result", 1).replace(".zipped", ", as two lists")
        ),
    });
    words.extend(match fit.shape.size {
        Size::Any => None,
        Size::Square => Some("square maps".into()),
        Size::Fixed(rows, cols) => Some(format!("maps of {rows} × {cols}")),
    });
    let pinned =
        fit.shape.pinned.iter().zip(["starts at the top left", "ends at the bottom right"]);
    words.extend(pinned.filter(|it| *it.0).map(|it| it.1.into()));
    words.extend(fit.shape.is_walled_in.then(|| "a wall all round".into()));
    let duty = match standard.expectation {
        Expectation::Legal => "any legal path",
        Expectation::Recipe => "the recipe's path, or a cheapest one",
        Expectation::Cheapest | Expectation::Cost => "a cheapest path",
    };
    words.push(standard.algorithm.map_or(duty.into(), |it| format!("{}: {duty}", it.label())));
    convention
}

pub fn failing(judge: &Judge, fault: &Fault) -> Prose {
    let (movement, puzzle) = (&judge.standard.movement, &fault.puzzle);
    let (least, cost) = (movement.least_cost(puzzle), fault.cost.unwrap_or(0.0));
    let map = if least.is_some() { "On this map" } else { "On this map, which has no path," };
    let what = match fault.failure {
        Failure::Dearer => {
            let (cost, least) = contrast(cost, least.unwrap_or(0.0));
            format!("your path costs {cost}, and the cheapest costs {least}")
        }
        Failure::WrongCost => match (&judge.standard.claim, least) {
            (Some(claim), _) => format!(
                "your program gives a cost of {}, and its path costs {}",
                brief(cost),
                brief(claim.due(puzzle, &fault.path, movement))
            ),
            (None, Some(least)) => format!(
                "your program gives a cost of {}, and the cheapest path costs {}",
                brief(cost),
                brief(least)
            ),
            (None, None) => format!("your program gives a cost of {}", brief(cost)),
        },
        Failure::Illegal if least.is_none() => "your program returns one".into(),
        Failure::Illegal => "your path is not legal".into(),
        Failure::Missed => "your program finds no path, but there is one".into(),
        Failure::Crash => "your program crashes".into(),
        Failure::Endless => "your program does not end".into(),
    };
    prose!("{map} {what}.")
}

/// What a pass rests on.
pub fn tried(judge: &Judge, tally: &Tally) -> Vec<String> {
    let costs = if judge.standard.movement.costs == Costs::Cell {
        "with and without costs"
    } else {
        "of equal costs"
    };
    let mut notes = vec![format!(
        "Tried: edge cases such as no path, and random maps {costs}, up to {} cells a side, from seed {}.",
        tally.longest_side, judge.settings.seed
    )];
    notes.extend(tally.slow_from.map(|cells| {
        format!(
            "From {cells} cells of floor it can be too slow to wait for, so smaller maps were used."
        )
    }));
    notes.extend(
        (tally.open > 0)
            .then(|| format!("On {} its answer could not be judged.", count(tally.open, "map"))),
    );
    notes.extend(judge.fit.reading.is_from_parents().then(|| {
        "gridstep followed its parents itself, so code of yours that builds the path from them \
         was not tested."
            .into()
    }));
    notes
}
