//! Follows a cheapest path through the run, to where it was lost.

use super::{Diagnosis, Inquiry};
use crate::following::evidence::{Entry, Step};
use crate::maps::movement::{Reach, exceeds};
use crate::report::{Failure, Slip};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::prose;

impl Inquiry<'_> {
    pub(super) fn lost_route(&self) -> Option<Diagnosis> {
        let (puzzle, movement) = (&self.fault.puzzle, &self.standard.movement);
        let (outward, homeward) = (movement.outward(puzzle), movement.homeward(puzzle));
        let path = outward.path(puzzle.goal)?;
        let any_will_do = self.fault.failure == Failure::Missed;
        let is_best =
            |cell, cost| any_will_do || outward.cost(cell).is_some_and(|it| !exceeds(cost, it));
        let expansion = |cell| {
            self.run
                .numbered_steps()
                .find(|(_, it)| it.cell == cell && is_best(cell, self.run.cost_of(it)))
        };
        if self.run.steps.is_empty() || self.run.is_cut {
            return path.windows(2).find_map(|pair| self.never_tried(pair[0], pair[1], None));
        }
        if path.len() == 1 {
            return self.early_goal();
        }
        let (at, (number, step)) =
            (0..path.len() - 1).rev().find_map(|at| Some((at, expansion(path[at])?)))?;
        let (from, cell) = (path[at], path[at + 1]);
        match self.run.routes_to(cell).find(|it| is_best(cell, it.cost)) {
            None if number == self.run.steps.len() && self.is_hasty() => self.early_goal(),
            None => self
                .never_tried(from, cell, Some(step))
                .or_else(|| self.turned_down(number, step, &path[..at + 2], &homeward)),
            Some(entry) if any_will_do => {
                let cause = prose!(
                    "The search stops at {}, though {cell} has been waiting since step {}.",
                    self.who(self.last_moment()),
                    entry.step
                );
                let found = Diagnosis {
                    cause: Some(cause),
                    moment: self.last_moment(),
                    place: self.place(self.last_moment()),
                    ..Diagnosis::default()
                };
                Some(found.marking(None, cell, None))
            }
            Some(entry) if expansion(cell).is_some() => {
                self.wrong_path().filter(|_| entry.cell == puzzle.goal)
            }
            Some(entry) if entry.is_in_place && self.is_hasty() => self.early_goal(),
            Some(entry) if entry.is_in_place => Some(self.stale(entry)),
            Some(entry) => self
                .overestimate(entry, homeward.cost(cell)?)
                .or_else(|| self.is_hasty().then(|| self.early_goal())?),
        }
    }

    /// Whether it returned a path while the goal was not yet the next to be taken.
    fn is_hasty(&self) -> bool {
        let (goal, columns) = (self.fault.puzzle.goal, &self.standard.columns);
        let is_taken = self.run.steps.iter().any(|step| step.cell == goal);
        let waiting = || {
            self.run.passed_over(self.run.steps.len()).chain(self.run.made_in(self.run.steps.len()))
        };
        let lowest = waiting().filter_map(|it| columns.key(&it.numbers)).reduce(f64::min);
        let goals = waiting()
            .filter(|it| it.cell == goal)
            .filter_map(|it| columns.key(&it.numbers))
            .reduce(f64::min);
        let is_next = goals.zip(lowest).is_some_and(|(goal, lowest)| !exceeds(goal, lowest));
        self.fault.failure == Failure::Dearer && !is_taken && !is_next
    }

    fn early_goal(&self) -> Option<Diagnosis> {
        let (goal, last) = (self.fault.puzzle.goal, self.run.steps.last()?);
        let moment = last.last_test(goal, usize::MAX).or(self.last_moment());
        if goal == self.fault.puzzle.start {
            let cause = "The start is the goal, but only neighbors are compared with the goal. Test a cell when it is taken from the frontier.";
            return Some(
                self.found(Slip::EarlyGoal, Some(self.run.steps[0].moment), cause.into())
                    .marking(None, goal, None),
            );
        }
        let cause = prose!(
            "At step {}, {} ends the search as soon as {} sees the goal, while a cheaper route is still waiting. Test for the goal when a cell is taken from the frontier.",
            self.run.steps.len(),
            self.who(moment),
            last.cell
        );
        Some(self.found(Slip::EarlyGoal, moment, cause).marking(Some(last.cell), goal, None))
    }

    fn never_tried(&self, from: Cell, cell: Cell, step: Option<&Step>) -> Option<Diagnosis> {
        let way = from.direction_to(cell).filter(|way| !self.standard.directions.contains(way))?;
        if step.is_some_and(|step| step.last_test(cell, usize::MAX).is_some())
            && self.survey.directions.is_none()
        {
            return None;
        }
        let list = self.survey.directions.as_ref();
        let hint =
            list.map(|_| prose!(" Check the moves on {}.", self.line(list))).unwrap_or_default();
        let cause = prose!(
            "It never tries to move {}, on this map or any other. The way goes on from {from} to {cell}.{hint}",
            way.label()
        );
        let found = self.found(Slip::Direction, step.map(|step| step.moment), cause);
        Some(Diagnosis { place: list.cloned(), ..found }.marking(
            Some(from),
            cell,
            Some("never tried".into()),
        ))
    }

    /// `route` is a cheapest one to the cell that was not queued.
    fn turned_down(
        &self,
        number: usize,
        step: &Step,
        route: &[Cell],
        homeward: &Reach,
    ) -> Option<Diagnosis> {
        let (from, cell) = (step.cell, *route.last()?);
        let moment = step.last_test(cell, usize::MAX);
        let who = self.who(moment);
        let known = self
            .run
            .routes_to(cell)
            .filter(|it| it.step <= number)
            .min_by(|a, b| a.cost.total_cmp(&b.cost));
        let Some(known) = known else {
            let cause = prose!(
                "At step {number}, the move from {from} to {cell} is legal, and the way goes on there. But {who} refuses it."
            );
            let found = self.found(Slip::Refused, moment, cause);
            return Some(Diagnosis { moment: moment.or(Some(step.moment)), ..found }.marking(
                Some(from),
                cell,
                Some("refused".into()),
            ));
        };
        // A cell that was closed too soon was let past by a heuristic that held its best route back.
        let is_closed = self.run.steps[..number].iter().any(|it| it.cell == cell);
        let mut entries = route
            .iter()
            .flat_map(|&it| self.run.routes_to(it))
            .filter(|it| is_closed && it.parent.is_some());
        let held_back = |it: &Entry| {
            it.is_in_place
                .then(|| self.stale(it))
                .filter(|_| self.is_stale(it))
                .or_else(|| self.overestimate(it, homeward.cost(it.cell)?))
        };
        if let Some(found) = entries.find_map(held_back) {
            return Some(found);
        }
        let offer = self.counted(
            self.run.cost_of(step)
                + self.standard.movement.step(&self.fault.puzzle.map, from, cell),
        );
        let advice = if is_closed {
            "It was closed too soon: open it again for a cheaper route."
        } else {
            "Compare the two costs there."
        };
        let cause = prose!(
            "At step {number}, {from} offers {cell} a route of cost {offer}. {} turns it down, and the cell keeps its cost of {}. {advice}",
            who.capitalized(),
            self.counted(known.cost)
        );
        let found = self.found(Slip::TurnedDown, moment, cause);
        Some(Diagnosis { moment: moment.or(Some(step.moment)), ..found }.marking(
            Some(from),
            cell,
            Some(format!("could be {offer}")),
        ))
    }

    /// Whether a change in place left the key as it was.
    fn is_stale(&self, entry: &Entry) -> bool {
        let key = |it: &Entry| self.standard.columns.key(&it.numbers);
        let before = self.run.routes_to(entry.cell).rfind(|it| it.step < entry.step);
        before.is_some_and(|before| key(before).is_some() && key(before) == key(entry))
    }

    /// The search reached the goal by a cheapest route, and the answer is another.
    fn wrong_path(&self) -> Option<Diagnosis> {
        let outward = self.standard.movement.outward(&self.fault.puzzle);
        let (map, path) = (&self.fault.puzzle.map, &self.fault.path);
        let is_dear = |&at: &usize| {
            outward.cost(path[at]).is_some_and(|least| {
                exceeds(self.standard.movement.price(map, &path[..=at]), least)
            })
        };
        let at = (1..path.len()).find(is_dear)?;
        let best = self.run.routes_to(path[at]).min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        let cause = prose!(
            "At step {}, the search finds a cheaper route to {}, from {}. But the path still comes there from {}. Change the parent whenever g changes.",
            best.step,
            path[at],
            best.parent?,
            path[at - 1]
        );
        Some(self.found(Slip::WrongPath, Some(best.moment), cause).marking(
            best.parent,
            path[at],
            None,
        ))
    }
}
