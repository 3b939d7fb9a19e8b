//! A failing map as a test, in the program's own convention.

use crate::encoding::python;
use crate::harness::{Container, Outcome, Slot, Survey};
use crate::judge::{Fault, Judge};
use crate::reading::Form;
use crate::report::Failure;
use gridstep_core::rules::{Costs, Moves};
use gridstep_core::text::precise;
use gridstep_teach::learn::Expectation;

/// `outcome` is a run with all its slots. A script that keeps its map in its source has no test.
pub fn unit_test(
    judge: &Judge,
    fault: &Fault,
    survey: &Survey,
    outcome: &Outcome,
    main: &str,
) -> Option<String> {
    let (way, puzzle) = (&judge.fit.way, &fault.puzzle);
    let case = way.case(puzzle, 1);
    let mut lines = Vec::new();
    if let Some(input) = &case.input {
        lines.push(format!("text = {}", python(&input.as_str().into())));
        lines.push("with open(\"input.txt\", \"w\") as file:\n    file.write(text)".into());
    }
    if way.call.text.ends_with("script()") {
        return case.input.map(|_| function(&[lines, script_check(judge, fault, main)].concat()));
    }
    if case.input.is_none() {
        let rows = case.grid.iter().map(|row| match way.encoding.container {
            Container::Strings => {
                python(&row.iter().filter_map(|it| it.as_str()).collect::<String>().into())
            }
            _ => format!("[{}]", row.iter().map(python).collect::<Vec<_>>().join(", ")),
        });
        let grid = format!("[\n{}]", rows.map(|row| format!("    {row},\n")).collect::<String>());
        lines.push(match way.encoding.container {
            Container::Numpy => format!("import numpy\n\ngrid = numpy.array({grid})"),
            _ => format!("grid = {grid}"),
        });
    }
    lines.push(format!("start, goal = {:?}, {:?}", case.start, case.goal));
    if way.call.uses("rows") || way.call.uses("cols") {
        lines.push(format!("rows, cols = {}, {}", puzzle.map.rows(), puzzle.map.cols()));
    }
    lines.extend(way.call.uses("problem").then(|| "problem = Problem(grid, start, goal)".into()));
    let mut steps: Vec<&str> = way.call.text.split("; ").collect();
    let last = steps.pop()?;
    for step in steps {
        lines.push(match step.split_once(" = ") {
            Some((name, value)) if !name.contains('.') && name != "solver" => {
                format!("globals()[\"{name}\"] = {value}")
            }
            _ => step.into(),
        });
    }
    lines.push(format!("result = {last}"));
    lines.extend(checks(judge, fault, outcome));
    let class = if way.call.uses("problem") {
        format!("{}\n\n", survey.problem_class)
    } else {
        String::new()
    };
    Some(class + &function(&lines))
}

fn function(lines: &[String]) -> String {
    let indented = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    let body: String = lines.iter().flat_map(|lines| lines.split('\n')).map(indented).collect();
    format!("def test_smallest_failing_map():\n{body}")
}

/// What a script prints cannot be read in a few lines, so the test knows the wrong answer instead.
fn script_check(judge: &Judge, fault: &Fault, main: &str) -> Vec<String> {
    let slot = &judge.fit.reading.slot;
    let mut lines = vec![
        "import subprocess, sys\n".into(),
        format!("command = [sys.executable, {}, \"input.txt\"]", python(&main.into())),
        "run = subprocess.run(command, input=text, capture_output=True, text=True, timeout=10)"
            .into(),
        "assert \"Traceback\" not in run.stderr, run.stderr".into(),
    ];
    if let Some(Slot::Text(wrong)) =
        fault.outcome.slots.get(slot).filter(|_| fault.outcome.crash.is_none())
    {
        let output = if slot == "printed" {
            "run.stdout".into()
        } else {
            format!("open({}).read()", python(&slot.as_str().into()))
        };
        lines.push(format!(
            "assert {output} != {}, {}",
            python(&wrong.as_str().into()),
            python(&expected(judge, fault).into())
        ));
    }
    lines
}

fn expected(judge: &Judge, fault: &Fault) -> String {
    match judge.standard.movement.outward(&fault.puzzle).cost(fault.puzzle.goal) {
        Some(least) => format!("the cheapest path costs {}", precise(least)),
        None => "there is no path".into(),
    }
}

fn checks(judge: &Judge, fault: &Fault, outcome: &Outcome) -> Vec<String> {
    let (reading, standard, puzzle) = (&judge.fit.reading, &judge.standard, &fault.puzzle);
    let source =
        |slot: &str| slot.split(' ').next().unwrap_or(slot).replacen("return", "result", 1);
    let (answer, movement) = (source(&reading.slot), &standard.movement);
    let why = python(&expected(judge, fault).into());
    let least = movement.outward(puzzle).cost(puzzle.goal);
    let is_plain = !reading.slot.contains(' ') && reading.slot != "printed";
    match (fault.failure, least, reading.form) {
        (Failure::Crash | Failure::Endless, None, _) => {
            vec!["# There is no path, and the call has to come back and say so.".into()]
        }
        (Failure::WrongCost, Some(least), _)
            if standard.claim.as_ref().is_some_and(|it| it.slot.is_some()) =>
        {
            let claim = standard.claim.as_ref().expect("it was just seen");
            let due = if fault.path.is_empty() {
                least
            } else {
                claim.due(puzzle, &fault.path, movement)
            };
            vec![format!(
                "assert abs({} - {}) < 0.01",
                source(claim.slot.as_deref().unwrap_or_default()),
                precise(due)
            )]
        }
        (_, None, _) if is_plain => vec![format!("assert not result or not {answer}, {why}")],
        (_, Some(least), Form::Cells { omits }) if is_plain => {
            let access = match outcome.slots.get(&format!("{} each", reading.slot)) {
                Some(Slot::Access(access)) => access,
                _ => "tuple(cell)",
            };
            let order = if reading.is_reversed { "[::-1]" } else { "" };
            let flip = if reading.is_swapped == judge.fit.way.is_swapped { "" } else { "[::-1]" };
            let [before, after] = [(omits[0], "[start] + "), (omits[1], " + [goal]")]
                .map(|(is_left_out, end)| if is_left_out { end } else { "" });
            let floor = puzzle.floor().map(|it| {
                format!(
                    "{:?}: {}",
                    judge.fit.way.pair(it),
                    precise(movement.charge(&puzzle.map, it))
                )
            });
            let moves = match movement.moves {
                Moves::Four => "{1: 1}".into(),
                Moves::Eight => format!("{{1: 1, 2: {}}}", precise(movement.diagonal)),
            };
            let mut lines = vec![
                format!("assert result is not None and {answer} is not None, {why}"),
                format!("path = {before}[{access}{flip} for cell in {answer}]{order}{after}"),
                "assert (path[0], path[-1]) == (start, goal)".into(),
                "# What each floor cell costs, and what a move does by its squared length.".into(),
                format!("floor = {{{}}}", floor.collect::<Vec<_>>().join(", ")),
                format!("moves = {moves}"),
                "cost = sum(floor[c, d] * moves[(a - c) ** 2 + (b - d) ** 2] for (a, b), (c, d) in zip(path, path[1:]))".into(),
            ];
            lines.extend(
                (standard.expectation != Expectation::Legal)
                    .then(|| format!("assert cost < {} + 0.001, {why}", precise(least))),
            );
            lines
        }
        (_, Some(least), Form::Steps { .. })
            if is_plain && standard.expectation != Expectation::Legal =>
        {
            match judge.fit.way.call.uses("problem") {
                true if movement.costs == Costs::Cell => vec![format!(
                    "assert {answer} and problem.getCostOfActions({answer}) == {}, {why}",
                    precise(least)
                )],
                _ => vec![format!(
                    "assert {answer} and len({answer}) == {}, {why}",
                    movement.cheapest(puzzle).map_or(0, |it| it.len() - 1)
                )],
            }
        }
        (_, Some(least), Form::Cost { counts_start }) if is_plain => {
            let start = if counts_start { movement.charge(&puzzle.map, puzzle.start) } else { 0.0 };
            vec![format!("assert abs({answer} - {}) < 0.01, {why}", precise(least + start))]
        }
        _ => vec![format!("print(result)  # Check this by eye: {}.", expected(judge, fault))],
    }
}
