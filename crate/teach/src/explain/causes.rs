//! Why a search missed the cheapest path: follows that path through the record to where it was lost.

use super::truth::Truth;
use super::words::{contrast_amounts, key_sum};
use gridstep_core::board::{Path, Place};
use gridstep_core::choice;
use gridstep_core::choice::Choice;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{GoalTest, Revisit};
use gridstep_core::search::{Arrival, Node, Problem};
use gridstep_core::space::Cost;
use gridstep_core::text::{brief, precise};
use gridstep_core::timeline::{Milestone, Moment, Status, Timeline, Visit, Waiting};
use gridstep_core::trace::Numbers;
use std::cmp::Reverse;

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
    pub place: Option<Place>,
}

impl Cause {
    pub fn new(kind: CauseKind, step: Option<u32>, place: Place, details: &Prose) -> Self {
        let noun = if place.node().is_some() { "node" } else { "cell" };
        let text = prose!("{}. {details}", kind.label().replace("cell", noun));
        Self { kind, text, step, place: Some(place) }
    }
}

/// At least one cause, given that `found` costs more than `best`, a cheapest path.
pub fn causes(truth: &Truth, timeline: &Timeline, found: &Path, best: &Path) -> Vec<Cause> {
    let (problem, end) = (timeline.problem(), timeline.at(timeline.steps()));
    let (Some((goal, cost)), Some((_, cheapest))) = (problem.end_of(found), problem.end_of(best))
    else {
        return Vec::new();
    };
    let mut inquest =
        Inquest { problem, truth, end, best, cheapest, goal, cost, causes: Vec::new() };
    let traits = problem.rules().traits();
    if !traits.seeks_cheapest() {
        inquest.wrong_turn(found);
    }
    if problem.rules().revisit_in_force() == Revisit::Tree {
        inquest.lost_in_a_tree();
    } else if traits.has_priority_queue() && !traits.jumps && !traits.has_two_sides {
        inquest.follow_cheapest_path();
    }
    if inquest.causes.is_empty() {
        inquest.highest_hurdle();
    }
    inquest.causes
}

/// A node of a cheapest path, and its lowest g.
type Stop<'a> = (Node<'a>, Cost);

struct Inquest<'a> {
    problem: &'a Problem,
    truth: &'a Truth,
    end: Moment<'a>,
    best: &'a Path,
    cheapest: Cost,
    /// Where the path that the search found ends, and what it costs.
    goal: Node<'a>,
    cost: Cost,
    causes: Vec<Cause>,
}

impl<'a> Inquest<'a> {
    fn blame(&mut self, kind: CauseKind, step: u32, node: Node, details: Prose) {
        self.causes.push(Cause::new(kind, Some(step), node.place(), &details));
    }

    fn stops(&self) -> impl Iterator<Item = Stop<'a>> + use<'a> {
        self.problem.along(self.best)
    }

    fn contrast(&self, a: Cost, b: Cost) -> (String, String) {
        contrast_amounts(self.problem.amount(a), self.problem.amount(b))
    }

    fn tests_early(&self) -> bool {
        self.problem.rules().goal_test_in_force() == GoalTest::Generated
    }

    /// Where on the cheapest path the search has got to: the first node that is not closed with
    /// its lowest g, the one before it, and whether it waits with that g.
    fn front(&self, moment: Moment) -> Option<(Stop<'a>, Option<Node<'a>>, bool)> {
        let mut before = None;
        self.stops().find_map(|(node, g)| {
            let visit = moment.visit(node).filter(|it| it.numbers.g <= self.problem.amount(g));
            let (status, parent) = (visit.map(|visit| visit.status), before.replace(node));
            (status != Some(Status::Closed)).then_some(((node, g), parent, status.is_some()))
        })
    }

    /// The last step that expanded a node.
    fn expanded_at(&self, node: Node) -> Option<u32> {
        let history = self.end.timeline().history(node);
        history.iter().rfind(|(_, milestone)| *milestone == Milestone::Expanded).map(|it| it.0)
    }

    /// The first move of the found path that no cheapest path makes.
    fn wrong_turn(&mut self, found: &Path) {
        let (kind, habit) = match self.problem.rules().traits() {
            traits if traits.ignores_g() => {
                (CauseKind::IgnoresG, "takes whatever looks nearest to the goal")
            }
            traits if traits.counts_moves => (CauseKind::IgnoresCosts, "only counts moves"),
            _ => (CauseKind::IgnoresCosts, "keeps the first path that it finds"),
        };
        let moves = self.problem.along(found).zip(self.problem.along(found).skip(1));
        let mut totals =
            moves.map_while(|((from, _), (to, g))| Some((from, to, g + self.truth.rest(to)?)));
        let Some((from, to, total)) = totals.find(|it| self.problem.exceeds(it.2, self.cheapest))
        else {
            // Of a tour, it is not known which moves are on some cheapest path.
            return self.blame(kind, self.end.step(), self.goal, prose!("It {habit}."));
        };
        let (total, cheapest) = self.contrast(total, self.cheapest);
        let last = self
            .end
            .visit(self.goal)
            .filter(|_| self.problem.rules().revisit_in_force() == Revisit::Tree);
        let own = last.and_then(|last| self.end.route(last).filter(|it| it.node == to).last());
        let step = own.or(self.end.visit(to)).map_or(self.end.step(), |visit| visit.queued);
        let details = prose!(
            "It {habit}. Its path goes wrong from {from} to {to}: after that move, the best \
             possible total is {total}, not {cheapest}."
        );
        self.blame(kind, step.min(self.end.step()), to, details);
    }

    /// A tree search turns no route down, so only h or an early end can lose it the cheapest.
    fn lost_in_a_tree(&mut self) {
        let is_held_back = |(node, g): Stop| self.problem.key(node.id, g) >= self.cost;
        if self.problem.rules().traits().seeks_cheapest() && !self.stops().any(is_held_back) {
            let last_but_one = self.stops().nth(self.best.len().saturating_sub(2).max(1));
            last_but_one.and_then(|(node, _)| self.stopped_early(node));
        }
    }

    fn follow_cheapest_path(&mut self) -> Option<()> {
        let ((node, g), parent, is_waiting) = self.front(self.end)?;
        if is_waiting {
            self.left_waiting((node, g));
            // The goal's entry may have been a cheapest one, whose route was then overwritten.
            return self.causes.is_empty().then(|| self.overwritten((self.goal, self.cheapest)))?;
        }
        if self.overwritten((node, g)).is_some() {
            return Some(());
        }

        let (parent, rules) = (parent?, self.problem.rules());
        let offered = self.expanded_at(parent)?;
        let keeps_first = rules.revisit_in_force() == Revisit::Never;
        // Of two edges from the same parent, the first is known by the time the second is tried.
        let is_twin = keeps_first && !(self.tests_early() && offered == self.end.step());
        let Some(known) = self.end.timeline().at(offered - u32::from(!is_twin)).visit(node) else {
            return self.stopped_early(node);
        };
        let (old, new) = contrast_amounts(known.numbers.g, self.problem.amount(g));
        let later = prose!("Step {offered} found a route from {parent} that costs only {new}");
        if keeps_first {
            let details = prose!("{node} was discovered with g = {old}. {later}, and ignored it.");
            self.blame(CauseKind::FirstKept, offered, node, details);
            self.overtaken(known.queued)
        } else if known.status == Status::Closed {
            let is_h_at_fault = rules.traits().uses_f() && rules.revisit != Revisit::Overwrite;
            let why = match (is_h_at_fault, rules.weight == 1.0) {
                (false, _) => "",
                (true, true) => ", too soon, because h is not consistent",
                (true, false) => ", too soon, because weight × h is not consistent",
            };
            let details = prose!("{node} was closed with g = {old}{why}. {later}, and ignored it.");
            self.blame(CauseKind::NotReopened, offered, node, details);
            self.overtaken(self.expanded_at(node)?)
        } else {
            self.stopped_early(node)
        }
    }

    /// The search ended while a node was in the frontier with its lowest g.
    fn left_waiting(&mut self, (node, g): Stop) {
        let (problem, key) = (self.problem, self.problem.key(node.id, g));
        if problem.rules().traits().ignores_g() {
            return;
        }
        if problem.exceeds(key, self.cheapest) && (key >= self.cost || !self.tests_early()) {
            let (sum, cost) =
                (key_sum(problem.rules(), node.numbers(g)), problem.amount(self.cost));
            let effect =
                prose!("With {sum}, it was still waiting when the search ended at cost {cost}.");
            self.overestimates((node, g), self.end.step(), &effect);
        } else {
            self.stopped_early(node);
        }
    }

    fn stopped_early(&mut self, lost: Node) -> Option<()> {
        self.tests_early().then(|| {
            let (cost, cheapest) = self.contrast(self.cost, self.cheapest);
            let rest = match lost.is_goal() {
                true => prose!("ends with a move to {lost} that was yet to be tried"),
                false => prose!("runs through {lost}, which had not had its turn"),
            };
            let details = prose!(
                "The search stopped at the first route to the goal, which costs {cost}. The path \
                 that costs {cheapest} {rest}."
            );
            self.blame(CauseKind::EarlyGoal, self.end.step(), self.goal, details);
        })
    }

    /// Blames the step that replaced a node's lowest g, if one did.
    fn overwritten(&mut self, (node, best): Stop) -> Option<()> {
        let (best, mut good_parent, mut loss) = (self.problem.amount(best), None, None);
        for (step, milestone) in self.end.timeline().history(node) {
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
            "{node} had g = {old} from {good_parent}. Step {step} replaced that with g = {new} \
             from {parent}, without checking which is cheaper."
        );
        self.blame(CauseKind::Overwritten, step, node, details);
        Some(())
    }

    /// Blames the heuristic if it alone let `step` go ahead of the cheapest path.
    fn overtaken(&mut self, step: u32) -> Option<()> {
        let (problem, timeline) = (self.problem, self.end.timeline());
        let taken = timeline.at(step).current().filter(|_| problem.rules().traits().uses_f())?;
        let ((node, g), _, is_waiting) = self.front(timeline.at(step - 1))?;
        let is_overrated = problem.exceeds(node.weighted_h(), self.cheapest - g);
        let is_needless = taken.numbers.key > problem.amount(self.cheapest);
        (is_waiting && is_overrated && is_needless).then(|| {
            let effect = prose!("That let {} be taken before it.", taken.node);
            self.overestimates((node, g), step, &effect)
        })
    }

    /// IDA*, tree search and jump point search can be misled by h. The node of the cheapest path
    /// with the highest f is the one that they never got past.
    fn highest_hurdle(&mut self) -> Option<()> {
        let problem = self.problem;
        let is_jumping = problem.rules().traits().jumps;
        let waiting = if is_jumping { self.end.frontier(0..usize::MAX).1 } else { Vec::new() };
        let on_a_cheapest_path = |entry: &Waiting<'a>| {
            let rest = self.truth.rest(entry.node).filter(|&rest| rest <= self.cheapest)?;
            let g = self.cheapest - rest;
            (!entry.stale && entry.numbers.g == problem.amount(g)).then_some((entry.node, g))
        };
        let highest = || self.stops().min_by_key(|&(node, g)| Reverse(problem.key(node.id, g)));
        let (node, g) = waiting.iter().find_map(on_a_cheapest_path).or_else(highest)?;
        let sum = key_sum(problem.rules(), node.numbers(g));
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
        self.overestimates((node, g), step, &effect);
        Some(())
    }

    /// Blames h, its weight or both, if at this node they are more than the rest of the way costs.
    fn overestimates(&mut self, (node, g): Stop, step: u32, effect: &Prose) {
        let (problem, rest) = (self.problem, self.cheapest - g);
        let (h, weight) = (node.h(), problem.rules().weight_in_force());
        let (at, is_h) = (prose!("At {node}, on a cheapest path,"), problem.exceeds(h, rest));
        if is_h {
            let (h, rest) = self.contrast(h, rest);
            let details = prose!("{at} h = {h}, but the true remaining cost is {rest}. {effect}");
            self.blame(CauseKind::Heuristic, step, node, details);
        }
        if weight > 1.0 && problem.exceeds(node.weighted_h(), rest) {
            let (product, truth) = self.contrast(node.weighted_h(), rest);
            let (weight, plain) = (precise(weight), problem.amount(h));
            let effect = if is_h { &"The weight adds to the error.".into() } else { effect };
            let details = prose!(
                "{at} weight × h = {weight} × {plain} = {product}, but the true remaining cost is {truth}. {effect}"
            );
            self.blame(CauseKind::Weight, step, node, details);
        }
    }
}
