//! Replays any problem: first in the usual ways, and then through every choice that the recipe
//! leaves open, by backtracking.

mod attempts;
mod forks;
mod neighbors;
mod run;

use super::{Finding, Terms};
use crate::learn::answer::{Claim, Price};
use attempts::{Attempt, attempts};
use forks::{Forks, Pick};
use gridstep_core::board::{Path, Place};
use gridstep_core::error::Result;
use gridstep_core::memory;
use gridstep_core::search::{Entry, Event, Outcome, Problem, Search};
use gridstep_core::space::NodeId;
use neighbors::Neighbors;
use run::Run;

/// An expansion of the plain loops is as much work as this many of a plain grid's.
const STEP: usize = 8;
/// How many ties of one step are kept, and of how many steps, where no order narrows them down.
const MOST_TIES: usize = 32;
const MOST_FORKS: usize = 20_000;

pub struct AnyReplay {
    problem: Problem,
    claim: Claim,
    terms: Terms,
    /// Those that are yet to be made, the next last.
    attempts: Vec<Attempt>,
    attempt: Attempt,
    search: Search,
    run: Run,
    neighbors: Neighbors,
    forks: Forks,
    /// How much of the claimed order this run has matched, and what it has expanded.
    matched: usize,
    taken: Vec<Place>,
    furthest: Option<Finding>,
    /// Some run may have given the answer, had it been followed further or more closely.
    is_incomplete: bool,
    runs: usize,
    work_left: usize,
}

impl AnyReplay {
    pub fn new(problem: &Problem, claim: Claim, terms: Terms) -> Result<Self> {
        let mut attempts = attempts(problem, &claim, terms);
        let attempt = attempts.pop().expect("the rules' own way is tried first");
        let size = 20_000 + STEP * (problem.board().size() + claim.order.len());
        let mut replay = Self {
            problem: problem.clone(),
            search: Search::new(problem)?,
            run: Run::new(problem, &claim.path),
            neighbors: Neighbors::new(problem, &claim),
            claim,
            terms,
            attempts,
            attempt,
            forks: Forks::default(),
            matched: 0,
            taken: Vec::new(),
            furthest: None,
            is_incomplete: false,
            runs: 0,
            work_left: terms.effort.saturating_mul(size),
        };
        replay.start(problem)?;
        Ok(replay)
    }

    pub fn departure(&self) -> Option<&'static str> {
        self.attempt.departure.filter(|_| self.problem.map().is_none())
    }

    pub fn advance(&mut self, budget: &mut usize) -> Result<Option<Finding>> {
        while *budget > 0 {
            let mut work = STEP;
            let finding = match self.step(&mut work)? {
                Some(failure @ (Finding::Order { .. } | Finding::Path(_))) => {
                    work += 4 * STEP + self.forks.len();
                    self.retry(failure)?
                }
                end => end,
            };
            *budget = budget.saturating_sub(work);
            self.work_left = self.work_left.saturating_sub(work);
            // The first run is the recipe's own, and always goes to its end.
            if finding.is_some() || (self.work_left == 0 && self.runs > 1) {
                return Ok(finding.or(Some(Finding::Undecided)));
            }
        }
        Ok(None)
    }

    /// `problem` has the rules of the attempt in hand.
    fn start(&mut self, problem: &Problem) -> Result<()> {
        self.taken.clear();
        (self.matched, self.runs) = (0, self.runs + 1);
        self.neighbors.restart(self.attempt.listing, self.forks.restart());
        self.run = Run::new(problem, &self.claim.path);
        self.search = Search::new(problem)?;
        self.expand(0)?.into_iter().for_each(|event| self.run.observe(event));
        Ok(())
    }

    /// Starts another run, or gives the finding if none is left to try.
    fn retry(&mut self, failure: Finding) -> Result<Option<Finding>> {
        let is_final = self.is_settled() && matches!(failure, Finding::Path(_));
        if self.furthest.as_ref().is_none_or(|furthest| furthest.reach() < failure.reach()) {
            self.furthest = Some(failure);
        }
        self.is_incomplete |= self.attempt.branches && self.run.is_blurred;
        let mut problem = self.search.problem().clone();
        if is_final || !self.forks.next() {
            let Some(attempt) = self.attempts.pop().filter(|_| !is_final) else {
                let is_open = self.is_incomplete && !is_final;
                return Ok(if is_open { Some(Finding::Undecided) } else { self.furthest.take() });
            };
            self.attempt = attempt;
            if attempt.rules != *problem.rules() {
                problem = self.problem.with_rules(attempt.rules)?;
            }
        }
        self.start(&problem).map(|()| None)
    }

    /// Whether every run returns an equally good path, so that any path as good is right.
    fn is_settled(&self) -> bool {
        self.terms.is_sound
            || (self.problem.rules().traits().counts_moves && !self.claim.is_cost_alone())
    }

    fn expand(&mut self, steps: usize) -> Result<Vec<Event>> {
        let mut observer = self.neighbors.observer(self.search.problem().clone());
        self.search.advance(steps, &mut observer)?;
        Ok(observer.events)
    }

    /// Expands one node. Gives what this run has found, if it is over.
    fn step(&mut self, work: &mut usize) -> Result<Option<Finding>> {
        let traits = self.problem.rules().traits();
        if self.claim.order.is_empty() && self.forks.len() > MOST_FORKS {
            return Ok(Some(Finding::Undecided));
        }
        if traits.has_priority_queue() && self.attempt.branches {
            let ties = self.search.ties();
            *work += ties.len();
            if let Some(failure) = self.choose_tie(ties) {
                return Ok(Some(failure));
            }
        }
        for event in self.expand(1)? {
            *work += 1;
            let entered = match event {
                Event::Queued { entry, .. } if traits.is_recursive() => Some(entry),
                Event::Expanded { entry, .. } if !traits.is_recursive() => Some(entry),
                _ => None,
            };
            if let Some(failure) =
                entered.map(|entry| self.enter(entry, event)).transpose()?.flatten()
            {
                return Ok(Some(failure));
            }
            self.run.observe(event);
        }
        if let Some(outcome) = self.search.outcome().cloned() {
            return Ok(Some(self.conclude(&outcome)));
        }
        let may_match_cost = self.is_settled() || (self.is_cheapest() && !self.attempt.branches);
        let lost = self.run.lost.filter(|_| self.claim.order.is_empty() && !may_match_cost);
        Ok(lost.map(|place| Finding::Path(Some(place))))
    }

    /// Has the search take one of the ties that the answer allows, and keeps the others for later.
    fn choose_tie(&mut self, mut ties: Vec<Entry>) -> Option<Finding> {
        let first = *ties.first()?;
        let nodes: Vec<NodeId> = ties.iter().map(|entry| entry.node).collect();
        self.pass_stale(&nodes, Some(first));
        ties.retain(|entry| self.is_allowed(entry.node));
        ties.sort_by_key(|entry| !self.run.is_on_path(entry.node));
        self.is_incomplete |= ties.len() > MOST_TIES;
        ties.truncate(MOST_TIES);
        match self.forks.take(|| ties.into_iter().map(Pick::Tie).collect()) {
            Some(Pick::Tie(entry)) if entry != first => drop(self.search.choose_entry(entry)),
            Some(_) => {}
            None => return Some(self.unexplained(&nodes)),
        }
        None
    }

    /// Holds the next expansion against the answer. A sibling that could have gone first in
    /// another order of neighbors is kept for later.
    fn enter(&mut self, entry: Entry, event: Event) -> Result<Option<Finding>> {
        let mut nodes = vec![entry.node];
        let has_choice =
            self.attempt.branches && !self.problem.rules().traits().has_priority_queue();
        let arrange =
            |node, edges: &mut [_]| self.neighbors.arrange(self.search.problem(), node, edges);
        let siblings = has_choice.then(|| self.run.siblings(event, arrange)).flatten();
        let picks = siblings.map(|(parent, edges)| self.neighbors.picks(parent, &edges));
        self.is_incomplete |= matches!(picks, Some(None));
        let mut picks = picks.flatten().unwrap_or_default();
        nodes.extend(picks.iter().skip(1).map(|&(node, _)| node));
        self.pass_stale(&nodes, Some(entry));
        if has_choice {
            // The search's own choice stays, to be backed out of like any other.
            let others = picks.split_off(picks.len().min(1));
            picks.extend(others.into_iter().filter(|&(node, _)| self.is_allowed(node)));
            let pick = self.forks.take(|| picks.into_iter().map(|(_, pick)| pick).collect());
            pick.into_iter().for_each(|pick| self.neighbors.require(pick));
        }
        if !self.is_allowed(entry.node) {
            return Ok(Some(self.unexplained(&nodes)));
        }
        if !self.claim.order.is_empty() {
            memory::push(&mut self.taken, self.run.place(entry.node))?;
            self.matched += 1;
        }
        Ok(None)
    }

    /// Whether the answer lets this node be the next. The goal may be left off its order's end.
    fn is_allowed(&self, node: NodeId) -> bool {
        match self.claim.order.get(self.matched) {
            Some(&place) => self.run.place(node) == place,
            None => self.claim.order.is_empty() || self.search.problem().node(node).is_goal(),
        }
    }

    /// Many programs print a node as they pop it, before they see that its entry is stale. `next`
    /// is the entry that is to be taken, which may be that of any of `nodes`.
    fn pass_stale(&mut self, nodes: &[NodeId], next: Option<Entry>) {
        while let Some(&place) = self.claim.order.get(self.matched)
            && !nodes.iter().any(|&node| self.run.place(node) == place)
            && self.run.take_stale(place, next)
        {
            self.matched += 1;
        }
    }

    fn is_cheapest(&self) -> bool {
        self.terms.is_cheapest && self.problem.rules().traits().seeks_cheapest()
    }

    fn conclude(&mut self, outcome: &Outcome<Path>) -> Finding {
        let (problem, traits) = (self.problem.clone(), self.problem.rules().traits());
        if outcome.gave_up {
            // A search that goes round and round has still said what it takes next.
            let has_more = self.claim.order.len() > self.matched;
            self.is_incomplete |= has_more || self.claim.path.is_empty() || self.run.is_long();
            return Finding::Path(None);
        }
        self.pass_stale(&[], None);
        let (claim, ours) = (&self.claim, &outcome.path);
        match claim.order.get(self.matched..).unwrap_or_default() {
            [] => {}
            &[last]
                if outcome.found()
                    && problem.goals().contains(&last)
                    && self.taken.last() != Some(&last) => {}
            _ => return self.unexplained(&[]),
        }
        let theirs = problem.path_through(claim.path.iter().copied());
        let is_as_cheap = || claim.extra(&problem) == 0.0 && problem.is_as_cheap(&theirs, ours);
        let costs_the_same =
            || claim.cost.is_some_and(|cost| Price::of_route(&problem, ours).is(cost));
        let follows = match () {
            _ if claim.is_cost_alone() => outcome.found() && costs_the_same(),
            _ if theirs.is_empty() => !(claim.says_none && outcome.found()),
            _ if traits.counts_moves => theirs.len() == ours.len(),
            _ if self.terms.is_sound => is_as_cheap(),
            _ if self.is_cheapest() && problem.is_as_cheap(ours, &theirs) => true,
            // Of several edges between two nodes, a priority queue has its reasons for one.
            _ => {
                self.run.may_return(&claim.path, ours)
                    && (!traits.has_priority_queue()
                        || claim.adds_up(&problem) != Some(true)
                        || !ours.places().eq(theirs.places())
                        || costs_the_same())
            }
        };
        let lost = self.run.lost.filter(|_| !self.is_settled());
        if follows { Finding::Follows } else { Finding::Path(lost) }
    }

    fn unexplained(&mut self, next: &[NodeId]) -> Finding {
        let mut next: Vec<Place> = next.iter().map(|&node| self.run.place(node)).collect();
        let mut seen = std::collections::HashSet::new();
        next.retain(|&place| seen.insert(place));
        let (taken, rules) = (std::mem::take(&mut self.taken), self.attempt.rules.into());
        let finding = Finding::Order { at: self.matched, taken, rules, next };
        // Only a run that branches knows of all that could have come next.
        if let Some(Finding::Order { at, next, .. }) = &mut self.furthest
            && let Finding::Order { next: more, .. } = &finding
            && *at == self.matched
            && next.len() < more.len()
        {
            next.clone_from(more);
        }
        finding
    }
}
