//! Why a search missed the cheapest path: follows that path through the record to where it was lost.

use super::remaining::Remaining;
use super::words::{contrast_amounts, key_sum};
use gridstep_core::choice;
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{GoalTest, Revisit};
use gridstep_core::search::{Arrival, Problem};
use gridstep_core::space::Cost;
use gridstep_core::text::{brief, precise};
use gridstep_core::timeline::{Milestone, Moment, Status, Timeline, Visit, Waiting};
use gridstep_core::trace::Numbers;

choice! {
    CauseKind {
        Heuristic = "heuristic", "The heuristic overestimates";
        Weight = "weight", "The weight makes the heuristic overestimate";
        FirstKept = "first-kept", "The first discovery was kept";
        Overwritten = "overwritten", "A parent was overwritten";
        NotReopened = "not-reopened", "A closed cell was not reopened";
        EarlyGoal = "early-goal", "The goal was tested too early";
        IgnoresCosts = "ignores-costs", "This algorithm ignores costs";
        IgnoresG = "ignores-g", "Greedy search ignores the cost so far";
        Illegal = "illegal", "These rules allow no such path";
        OtherG = "other-g", "The trace's g is not this map's";
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cause {
    pub kind: CauseKind,
    /// Begins with the kind's label.
    pub text: Prose,
    /// The step at which it went wrong.
    pub step: Option<u32>,
    pub cell: Option<Cell>,
}

impl Cause {
    pub fn new(kind: CauseKind, step: Option<u32>, cell: Cell, details: &Prose) -> Self {
        Self { kind, text: prose!("{}. {details}", kind.label()), step, cell: Some(cell) }
    }
}

/// At least one cause, given that `found` costs more than the cheapest path.
pub fn causes(remaining: &Remaining, timeline: &Timeline, found: &[Cell]) -> Vec<Cause> {
    let (problem, end) = (remaining.problem(), timeline.at(timeline.steps()));
    let (cheapest, cost) = (problem.path_cost(remaining.path()), problem.path_cost(found));
    let mut inquest = Inquest { problem, remaining, end, cheapest, cost, causes: Vec::new() };
    let traits = problem.rules().traits();
    if !traits.seeks_cheapest() {
        inquest.wrong_turn(found);
    }
    if traits.has_priority_queue() && !traits.jumps && !traits.has_two_sides {
        inquest.follow_cheapest_path();
    }
    if inquest.causes.is_empty() {
        inquest.highest_hurdle();
    }
    inquest.causes
}

struct Inquest<'a> {
    problem: &'a Problem,
    remaining: &'a Remaining,
    end: Moment<'a>,
    cheapest: Cost,
    /// Of the path that the search found.
    cost: Cost,
    causes: Vec<Cause>,
}

impl Inquest<'_> {
    fn blame(&mut self, kind: CauseKind, step: u32, cell: Cell, details: Prose) {
        self.causes.push(Cause::new(kind, Some(step), cell, &details));
    }

    fn rest(&self, cell: Cell) -> Cost {
        self.remaining.cost_from(cell).unwrap_or_default()
    }

    /// The lowest g of a cell on a cheapest path.
    fn best_g(&self, cell: Cell) -> Cost {
        self.cheapest - self.rest(cell)
    }

    fn contrast(&self, a: Cost, b: Cost) -> (String, String) {
        contrast_amounts(self.problem.amount(a), self.problem.amount(b))
    }

    /// The numbers of a cell on a cheapest path, when it is reached by that path.
    fn best_numbers(&self, cell: Cell) -> Numbers {
        let id = self.problem.map().id(cell).expect("a path lies on its map");
        self.problem.numbers(id, self.best_g(cell))
    }

    /// Where on the cheapest path the search has got to: the first cell that is not closed with
    /// its lowest g, and whether it waits with that g.
    fn front(&self, moment: Moment) -> Option<(usize, bool)> {
        self.remaining.path().iter().enumerate().find_map(|(index, &cell)| {
            let visit =
                moment.visit(cell).filter(|visit| visit.numbers.g == self.best_numbers(cell).g);
            let status = visit.map(|visit| visit.status);
            (status != Some(Status::Closed)).then_some((index, status.is_some()))
        })
    }

    /// The last step that expanded a cell.
    fn expanded_at(&self, cell: Cell) -> Option<u32> {
        let history = self.end.timeline().history(cell);
        history.iter().rfind(|(_, milestone)| *milestone == Milestone::Expanded).map(|it| it.0)
    }

    /// The first move of the found path that no cheapest path makes.
    fn wrong_turn(&mut self, found: &[Cell]) {
        let (problem, mut g) = (self.problem, self.problem.start_cost());
        for pair in found.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let Some((id, way)) = problem.map().id(to).zip(from.direction_to(to)) else { return };
            g = g + problem.entry_cost(id, way);
            if g + self.rest(to) > self.cheapest {
                let (kind, habit) = match problem.rules().traits() {
                    traits if traits.ignores_g() => {
                        (CauseKind::IgnoresG, "takes whatever looks nearest to the goal")
                    }
                    traits if traits.counts_moves => (CauseKind::IgnoresCosts, "only counts moves"),
                    _ => (CauseKind::IgnoresCosts, "keeps the first path that it finds"),
                };
                let (total, cheapest) = self.contrast(g + self.rest(to), self.cheapest);
                let step = self.end.visit(to).map_or(self.end.step(), |visit| visit.queued);
                let details = prose!(
                    "It {habit}. Its path goes wrong from {from} to {to}: after that move, the \
                     best possible total is {total}, not {cheapest}."
                );
                return self.blame(kind, step.min(self.end.step()), to, details);
            }
        }
    }

    fn follow_cheapest_path(&mut self) -> Option<()> {
        let ((index, is_waiting), path) = (self.front(self.end)?, self.remaining.path());
        let cell = path[index];
        if is_waiting {
            self.left_waiting(cell);
            // The goal's entry may have been a cheapest one, whose route was then overwritten.
            return self.causes.is_empty().then(|| self.overwritten(self.problem.goal()))?;
        }
        if self.overwritten(cell).is_some() {
            return Some(());
        }

        let parent = path[index.checked_sub(1)?];
        let offered = self.expanded_at(parent)?;
        let Some(known) = self.end.timeline().at(offered - 1).visit(cell) else {
            return self.stopped_early(cell);
        };
        let (old, new) = contrast_amounts(known.numbers.g, self.best_numbers(cell).g);
        let later = prose!("Step {offered} found a route from {parent} that costs only {new}");
        if self.problem.rules().revisit_in_force() == Revisit::Never {
            let details = prose!("{cell} was discovered with g = {old}. {later}, and ignored it.");
            self.blame(CauseKind::FirstKept, offered, cell, details);
            self.overtaken(known.queued)
        } else if known.status == Status::Closed {
            let rules = self.problem.rules();
            let is_h_at_fault = rules.traits().uses_f() && rules.revisit != Revisit::Overwrite;
            let why = match (is_h_at_fault, rules.weight == 1.0) {
                (false, _) => "",
                (true, true) => ", too soon, because h is not consistent",
                (true, false) => ", too soon, because weight × h is not consistent",
            };
            let details = prose!("{cell} was closed with g = {old}{why}. {later}, and ignored it.");
            self.blame(CauseKind::NotReopened, offered, cell, details);
            self.overtaken(self.expanded_at(cell)?)
        } else {
            self.stopped_early(cell)
        }
    }

    /// The search ended while `cell` was in the frontier with its lowest g.
    fn left_waiting(&mut self, cell: Cell) {
        let (problem, g) = (self.problem, self.best_g(cell));
        let key = problem.key(cell, g);
        if problem.rules().traits().ignores_g() {
            return;
        }
        let tests_early = problem.rules().goal_test_in_force() == GoalTest::Generated;
        if key > self.cheapest && (key >= self.cost || !tests_early) {
            let (sum, cost) =
                (key_sum(problem.rules(), self.best_numbers(cell)), problem.amount(self.cost));
            let effect =
                prose!("With {sum}, it was still waiting when the search ended at cost {cost}.");
            self.overestimates(cell, self.end.step(), &effect);
        } else {
            self.stopped_early(cell);
        }
    }

    fn stopped_early(&mut self, lost: Cell) -> Option<()> {
        let problem = self.problem;
        (problem.rules().goal_test_in_force() == GoalTest::Generated).then(|| {
            let (cost, cheapest) = self.contrast(self.cost, self.cheapest);
            let details = prose!(
                "The search stopped at the first route to the goal, which costs {cost}. The path \
                 that costs {cheapest} runs through {lost}, which had not had its turn."
            );
            self.blame(CauseKind::EarlyGoal, self.end.step(), problem.goal(), details);
        })
    }

    /// Blames the step that replaced a cell's lowest g, if one did.
    fn overwritten(&mut self, cell: Cell) -> Option<()> {
        let (best, mut good_parent, mut loss) = (self.best_numbers(cell).g, None, None);
        for (step, milestone) in self.end.timeline().history(cell) {
            let Milestone::Queued(Visit { numbers: Numbers { g, .. }, parent, arrival, .. }) =
                milestone
            else {
                continue;
            };
            if g == best {
                (good_parent, loss) = (parent, None);
            } else if arrival == Arrival::Overwritten && good_parent.is_some() {
                loss = loss.or(parent.map(|parent| (step, g, parent)));
            }
        }
        let ((step, g, parent), good_parent) = loss.zip(good_parent)?;
        let (old, new) = contrast_amounts(best, g);
        let details = prose!(
            "{cell} had g = {old} from {good_parent}. Step {step} replaced that with g = {new} \
             from {parent}, without checking which is cheaper."
        );
        self.blame(CauseKind::Overwritten, step, cell, details);
        Some(())
    }

    /// Blames the heuristic if it alone let `step` go ahead of the cheapest path.
    fn overtaken(&mut self, step: u32) -> Option<()> {
        let (problem, timeline) = (self.problem, self.end.timeline());
        let taken = timeline.at(step).current().filter(|_| problem.rules().traits().uses_f())?;
        let (index, is_waiting) = self.front(timeline.at(step - 1))?;
        let cell = self.remaining.path()[index];
        let is_overrated = problem.weighted_h(cell) > self.rest(cell);
        let is_needless = taken.numbers.key > problem.amount(self.cheapest);
        (is_waiting && is_overrated && is_needless).then(|| {
            self.overestimates(cell, step, &prose!("That let {} be taken before it.", taken.cell))
        })
    }

    /// IDA* and jump point search can only be misled by h. The cell of the cheapest path with the
    /// highest f is the one that they never got past.
    fn highest_hurdle(&mut self) {
        let problem = self.problem;
        let f = |cell: &Cell| problem.key(*cell, self.best_g(*cell));
        let is_jumping = problem.rules().traits().jumps;
        let waiting = if is_jumping { self.end.frontier(0..usize::MAX).1 } else { Vec::new() };
        let is_on_a_cheapest_path = |entry: &&Waiting| {
            let rest = self.rest(entry.cell);
            rest <= self.cheapest && entry.numbers.g == problem.amount(self.cheapest - rest)
        };
        let jump_point = waiting.iter().filter(|entry| !entry.stale).find(is_on_a_cheapest_path);
        let highest = self.remaining.path().iter().copied().rev().max_by_key(f);
        let cell = jump_point.map(|entry| entry.cell).or(highest).unwrap_or(problem.start());
        let sum = key_sum(problem.rules(), self.best_numbers(cell));
        let (step, effect) = match self.end.round() {
            Some(round) => (
                round.first_step,
                prose!(
                    "With {sum} there, the bound rose to {} and let a costlier path in.",
                    brief(round.bound)
                ),
            ),
            None => (self.end.step(), prose!("With {sum}, it never got its turn.")),
        };
        self.overestimates(cell, step, &effect);
    }

    /// `cell` is on a cheapest path, and its weighted h is more than the rest of the way costs.
    fn overestimates(&mut self, cell: Cell, step: u32, effect: &Prose) {
        let (problem, rest) = (self.problem, self.rest(cell));
        let (h, weight) = (problem.h(cell), problem.rules().weight_in_force());
        let at = prose!("At {cell}, on a cheapest path,");
        if h > rest {
            let (h, rest) = self.contrast(h, rest);
            let details = prose!("{at} h = {h}, but the true remaining cost is {rest}. {effect}");
            self.blame(CauseKind::Heuristic, step, cell, details);
        }
        if h <= rest || weight > 1.0 {
            let (product, truth) = self.contrast(problem.weighted_h(cell), rest);
            let (weight, plain) = (precise(weight), problem.amount(h));
            let effect = if h > rest { &"The weight adds to the error.".into() } else { effect };
            let details = prose!(
                "{at} weight × h = {weight} × {plain} = {product}, but the true remaining cost is {truth}. {effect}"
            );
            self.blame(CauseKind::Weight, step, cell, details);
        }
    }
}
