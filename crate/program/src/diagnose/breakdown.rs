//! Runs that crash, do not end, or return what is no path.

use super::{Diagnosis, Inquiry};
use crate::calling::harness::{Moment, Place};
use crate::following::evidence::Entry;
use crate::report::Slip;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::Moves;
use gridstep_teach::explain::fault;

impl Inquiry<'_> {
    pub(super) fn crash(&self) -> Option<Diagnosis> {
        let crash = self.fault.outcome.crash.as_ref()?;
        let (line, moment) = (self.line(crash.place.as_ref()), self.last_at(crash.place.as_ref()));
        let source = crash.place.as_ref().map(self.source).unwrap_or_default();
        let is_lookup =
            crash.kind == "IndexError" && (source.contains("][") || crash.summary.contains("axis"));
        let is_key = |cell: Cell| crash.summary == format!("KeyError: {cell}");
        let stray = self.stray_cell().filter(|&(_, cell)| is_lookup || is_key(cell));
        let has_path = self.standard.movement.cheapest(&self.fault.puzzle).is_some();
        let (rows, cols) = self.fault.puzzle.size();
        let map = prose!("the map, which is {rows} × {cols}");
        let (slip, cause) = match stray {
            Some((from, cell)) => (
                Some(Slip::OffMap),
                prose!(
                    "From {from}, {line} looks at {cell}. That index has left {map}. Check the row against the number of rows, and the column against the length of a row, before you look."
                ),
            ),
            None if is_lookup => (
                Some(Slip::OffMap),
                prose!(
                    "On {line}, an index has left {map}. Check the row against the number of rows, and the column against the length of a row."
                ),
            ),
            None if crash.kind == "RecursionError" => (
                Some(Slip::Repeats),
                prose!(
                    "The calls on {line} never come to an end. Mark a cell as visited before you go on from it."
                ),
            ),
            None if !has_path && crash.place.is_some() && crash.kind != "NameError" => (
                None,
                prose!(
                    "{} takes it for granted that the goal is reached: {}",
                    line.capitalized(),
                    crash.summary
                ),
            ),
            None => (None, prose!("{} stops with: {}", line.capitalized(), crash.summary)),
        };
        let found = Diagnosis {
            slip,
            cause: Some(cause),
            moment,
            place: crash.place.clone(),
            ..Diagnosis::default()
        };
        Some(stray.into_iter().fold(found, |it, (from, cell)| it.marking(Some(from), cell, None)))
    }

    pub(super) fn endless(&self) -> Option<Diagnosis> {
        let endless = self.fault.outcome.endless.as_ref()?;
        let (place, line) = (endless.place.clone(), self.line(endless.place.as_ref()));
        let plain = |cause: Prose| Diagnosis {
            cause: Some(cause),
            moment: self.last_at(place.as_ref()),
            place: place.clone(),
            ..Diagnosis::default()
        };
        let steps = &self.run.steps;
        let again = self
            .run
            .numbered_steps()
            .find(|&(at, step)| steps[..at - 1].iter().any(|it| it.cell == step.cell));
        let stray = self.run.entries.iter().find(|it| self.fault.puzzle.map.id(it.cell).is_none());
        let is_searching = steps.len() > 3 * self.fault.puzzle.floor().count();
        Some(match (again, stray) {
            _ if endless.waits => plain(prose!(
                "The queue is empty, and {line} waits on it for ever. A queue object is always true, so test it with empty()."
            )),
            (_, Some(stray)) if is_searching && again.is_none() => {
                let cause = prose!(
                    "The loop on {line} never ends: it queues {}, which is off the map, and goes on from there.",
                    stray.cell
                );
                Diagnosis { slip: Some(Slip::OffMap), moment: Some(stray.moment), ..plain(cause) }
            }
            (Some((at, step)), _) if is_searching => {
                let entry = step.entry.map(|at| &self.run.entries[at]);
                let test =
                    entry.and_then(|it| self.run.step(it.step)?.last_test(it.cell, it.moment));
                let gate = self
                    .place(test)
                    .map(|it| prose!(" Line {} lets it back into the frontier.", it.line));
                let cause = prose!(
                    "The loop on {line} never ends. At step {at}, {} is expanded a second time, and so it goes on.{} A cell that is done with must not be queued again.",
                    step.cell,
                    gate.unwrap_or_default()
                );
                Diagnosis { slip: Some(Slip::Repeats), moment: Some(step.moment), ..plain(cause) }
                    .marking(None, step.cell, Some("again".into()))
            }
            _ if place.is_none() => {
                plain("It had to be stopped from outside, so the line is not known.".into())
            }
            _ => plain(prose!(
                "The loop on {line} never ends.{}",
                if steps.is_empty() {
                    ""
                } else {
                    " If it walks back along parents, they go round in a circle."
                }
            )),
        })
    }

    pub(super) fn illegal(&self) -> Option<Diagnosis> {
        let (puzzle, path) = (&self.fault.puzzle, &self.fault.path);
        let (cell, what) = fault(&self.standard.movement.problem(puzzle).into(), path)?;
        let from = path.windows(2).find(|pair| pair[1] == cell).map(|pair| pair[0]);
        let is_made = |it: &&Entry| it.parent.is_some() && it.parent == from;
        let Some(entry) = self.run.routes_to(cell).find(is_made) else {
            let is_cut_off = self.standard.movement.cheapest(puzzle).is_none()
                && !self.run.steps.is_empty()
                && self.run.routes_to(puzzle.goal).next().is_none();
            let is_retreat = self.run.is_recursive
                && path.iter().copied().eq(self.run.steps.iter().map(|it| it.cell));
            let dead_end =
                self.run.steps.iter().find(|it| Some(it.cell) == from).filter(|_| is_retreat);
            let diagnosis = match dead_end {
                Some(step) => self.found(Slip::WrongPath, Some(step.moment), prose!("{what} The search turned back from {}, but left it in the path. Take a dead end out again.", step.cell)),
                None if from.is_some() && puzzle.map.id(cell).is_none() => self.found(Slip::OffMap, None, what),
                None if is_cut_off => self.found(Slip::WrongPath, self.last_moment(), prose!("{what} The search never reached the goal, but {} returns a path all the same.", self.who(self.last_moment()))),
                None => Diagnosis { cause: Some(what), ..Diagnosis::default() },
            };
            return Some(diagnosis.marking(from, cell, None));
        };
        let tests = self.run.step(entry.step).into_iter().flat_map(|step| &step.tests);
        let gate = tests
            .filter(|test| test.0.contains(&cell))
            .map(|test| test.1)
            .next()
            .or(Some(entry.moment));
        let is_astray = from.is_some_and(|from| {
            !puzzle.map.is_floor(from)
                || from.direction_to(cell).is_none_or(|way| {
                    way.is_diagonal() && self.standard.movement.moves == Moves::Four
                })
        });
        // A leap that is not in its list of moves may be that of a jump point or any-angle search.
        let is_listed =
            self.survey.directions.as_ref().is_some_and(|it| (self.source)(it).contains('2'));
        let is_leap = from.is_some_and(|from| from.direction_to(cell).is_none()) && !is_listed;
        let diagnosis = if puzzle.map.id(cell).is_none() {
            let wraps = if cell.row.min(cell.col) < 0 {
                " In Python, an index of -1 is the last one, so nothing complains."
            } else {
                ""
            };
            self.found(
                Slip::OffMap,
                gate,
                prose!("{what} At step {}, {} lets it through.{wraps}", entry.step, self.who(gate)),
            )
        } else if is_leap {
            Diagnosis { cause: Some(what), moment: Some(entry.moment), ..Diagnosis::default() }
        } else if let Some(list) = self.survey.directions.as_ref().filter(|_| is_astray) {
            let cause = prose!(
                "{what} It is queued at step {}. Check the moves on {}.",
                entry.step,
                self.line(Some(list))
            );
            Diagnosis {
                place: Some(list.clone()),
                ..self.found(Slip::BadMove, Some(entry.moment), cause)
            }
        } else {
            self.found(
                Slip::BadMove,
                gate,
                prose!("{what} At step {}, {} lets it through.", entry.step, self.who(gate)),
            )
        };
        Some(diagnosis.marking(from, cell, None))
    }

    /// The cell off the map that the last step was looking at, with the one that it was at.
    fn stray_cell(&self) -> Option<(Cell, Cell)> {
        let step = self.run.steps.last()?;
        let is_stray = |cell: &&Cell| {
            self.fault.puzzle.map.id(**cell).is_none() && step.cell.direction_to(**cell).is_some()
        };
        Some((step.cell, *step.tests.last()?.0.iter().find(is_stray)?))
    }

    fn last_at(&self, place: Option<&Place>) -> Option<Moment> {
        self.traced?.lines.iter().rposition(|line| Some(&line.place) == place)
    }
}
