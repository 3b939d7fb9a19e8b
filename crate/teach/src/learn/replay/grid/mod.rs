//! Replays a plain grid, and rules out most of its tie-breaks without trying them.

mod bounds;
mod orders;
mod ties;
mod trail;

use super::{Finding, Terms, overestimates};
use crate::learn::answer::{Claim, Price};
use bounds::Bounds;
use gridstep_core::board::{Path, Place};
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, CellId};
use gridstep_core::memory;
use gridstep_core::rules::*;
use gridstep_core::search::{Event, Grid, GridSearch, Problem, Watch};
use orders::Orders;
use ties::TieChoices;
use trail::Trail;

pub struct GridReplay {
    whole: Problem,
    problem: Grid,
    claim: Claim,
    /// The claim's path and order.
    path: Vec<Cell>,
    order: Vec<Cell>,
    /// Every run returns an equally good path, and any path as good is right.
    is_settled: bool,
    /// A cheapest path is right if some run's path is as cheap.
    is_cheapest: bool,
    search: GridSearch,
    trail: Trail,
    orders: Orders,
    ties: Option<TieChoices>,
    bounds: Option<Bounds>,
    runs: usize,
    /// How much of the claimed order this run has matched, and what it has expanded.
    matched: usize,
    taken: Vec<Place>,
    furthest: Option<Finding>,
    work_left: usize,
}

impl GridReplay {
    pub fn new(whole: &Problem, problem: &Grid, claim: Claim, terms: Terms) -> Result<Self> {
        let Terms { is_sound, is_cheapest, effort, .. } = terms;
        let [path, order]: [Vec<Cell>; 2] = [&claim.path, &claim.order]
            .map(|places| places.iter().filter_map(|it| it.cell()).collect());
        let algorithm = problem.rules().algorithm;
        let size = 20_000 + problem.map().cell_count() + claim.order.len();
        let mut replay = Self {
            whole: whole.clone(),
            problem: problem.clone(),
            is_settled: is_sound || (algorithm.traits().counts_moves && !claim.is_cost_alone()),
            is_cheapest: is_cheapest && algorithm.traits().seeks_cheapest(),
            search: GridSearch::new(problem)?,
            trail: Trail::new(problem, &path)?,
            claim,
            path,
            order,
            orders: Orders::default(),
            ties: None,
            bounds: None,
            runs: 0,
            matched: 0,
            taken: Vec::new(),
            furthest: None,
            work_left: effort.saturating_mul(size),
        };
        replay.start(*problem.rules())?;
        Ok(replay)
    }

    pub fn advance(&mut self, budget: &mut usize) -> Result<Option<Finding>> {
        while *budget > 0 {
            let mut work = 1;
            let end = self.step(&mut work)?;
            work += if end.is_some() { 16 } else { 0 };
            *budget = budget.saturating_sub(work);
            self.work_left = self.work_left.saturating_sub(work);
            let finding = match end {
                // The first run is the recipe's own, and always goes to its end.
                None if self.work_left == 0 && self.runs > 1 => Some(Finding::Undecided),
                Some(failure @ (Finding::Order { .. } | Finding::Path(_))) => {
                    self.retry(failure)?
                }
                end => end,
            };
            if finding.is_some() {
                return Ok(finding);
            }
        }
        Ok(None)
    }

    fn start(&mut self, rules: Rules) -> Result<()> {
        self.trail.restart();
        self.taken.clear();
        (self.matched, self.runs) = (0, self.runs + 1);
        self.search = GridSearch::new(&self.problem.with_rules(rules))?;
        self.search.advance(0, &mut Watch(&mut |event| self.trail.observe(event)))
    }

    /// Starts another run, or gives the finding if none is left to try.
    fn retry(&mut self, failure: Finding) -> Result<Option<Finding>> {
        let is_final = self.is_settled && matches!(failure, Finding::Path(_));
        if self.furthest.as_ref().is_none_or(|furthest| furthest.reach() < failure.reach()) {
            self.furthest = Some(failure);
        }
        let mut rules = *self.problem.rules();
        let has_next = if is_final {
            false
        } else if !rules.traits().has_priority_queue() {
            self.orders.next(rules.order).map(|order| rules.order = order).is_some()
        } else if !self.order.is_empty() {
            false
        } else if let Some(ties) = &mut self.ties {
            ties.next(&self.search, &mut self.trail)
        } else if self.runs == 1
            && let Some(id) = self.impossible()
        {
            return Ok(Some(Finding::Path(Some(self.whole.board().place(id)))));
        } else {
            // Most programs break ties in one of the usual ways, which are quick to try.
            match Ties::ALL.iter().filter(|&&ties| ties != rules.ties).nth(self.runs - 1) {
                Some(&ties) => rules.ties = ties,
                None => self.ties = Some(TieChoices::new()),
            }
            true
        };
        if !has_next {
            return Ok(self.furthest.take());
        }
        self.start(rules).map(|()| None)
    }

    /// A cell of the path that gets another parent however ties are broken.
    fn impossible(&mut self) -> Option<CellId> {
        self.trail.shortcut(&self.problem).or_else(|| {
            // Any cheapest path stands for all, so ruling out this one would settle nothing.
            self.bounds = Bounds::new(&self.problem, &self.trail.path, overestimates(&self.whole))
                .filter(|_| !self.is_cheapest);
            self.bounds.as_ref()?.impossible()
        })
    }

    /// Expands one cell. Gives what this run has found, if it is over.
    fn step(&mut self, work: &mut usize) -> Result<Option<Finding>> {
        let (rules, goal) = (*self.search.problem().rules(), self.problem.goal());
        let has_order = !self.order.is_empty();
        let mut wanted = None;
        if has_order {
            // The goal may be left off the end.
            let cell = self.order.get(self.matched).copied().unwrap_or(goal);
            *work += 3;
            if !self.search.choose(cell) && self.is_stale(cell) {
                self.matched += 1;
                return Ok(None);
            }
            wanted = Some(cell);
        } else if let Some(ties) = &mut self.ties {
            let Some(spent) = ties.choose(&mut self.search, &self.trail, self.bounds.as_ref())
            else {
                return Ok(Some(Finding::Path(None)));
            };
            *work += spent;
        }

        // Comparisons between directions are noted once the search lets go of its problem.
        let mut events = Vec::with_capacity(10);
        self.search.advance(1, &mut Watch(&mut |event| events.push(event)))?;
        for event in events {
            if !rules.traits().has_priority_queue() {
                self.orders.observe(self.search.problem(), &self.trail, event);
            }
            self.trail.observe(event);
            if let (Event::Expanded { entry, .. }, Some(wanted)) = (event, wanted) {
                if self.problem.map().cell(entry.node) != wanted {
                    return Ok(Some(self.unexplained(rules)));
                }
                memory::push(&mut self.taken, wanted.into())?;
                self.matched += 1;
            }
        }

        let Some(outcome) = self.search.outcome() else {
            let may_match_cost = self.is_settled || (self.is_cheapest && self.ties.is_none());
            let lost = self.trail.lost.filter(|_| !has_order && !may_match_cost);
            return Ok(lost.map(|id| Finding::Path(Some(self.whole.board().place(id)))));
        };
        if outcome.gave_up {
            return Ok(Some(Finding::Undecided));
        }
        let rest = self.order.get(self.matched..).unwrap_or_default();
        let is_goal = outcome.found() && rest == [goal];
        if !is_goal && !rest.iter().all(|&cell| self.is_stale(cell)) {
            return Ok(Some(self.unexplained(rules)));
        }
        let (theirs, ours) = (&self.path, &outcome.path);
        let follows = match () {
            _ if self.claim.is_cost_alone() => {
                let price = || Price::of_route(&self.whole, &Path::Cells(ours.clone()));
                outcome.found() && self.claim.cost.is_some_and(|cost| price().is(cost))
            }
            _ if theirs.is_empty() => !(self.claim.says_none && outcome.found()),
            _ if rules.algorithm.traits().counts_moves => theirs.len() == ours.len(),
            _ if self.is_settled => self.problem.is_as_cheap(theirs, ours),
            _ if self.is_cheapest && self.problem.is_as_cheap(theirs, ours) => true,
            _ => theirs == ours || self.trail.is_whole(),
        };
        let lost = self.trail.lost.filter(|_| !self.is_settled);
        let lost = lost.map(|id| self.whole.board().place(id));
        Ok(Some(if follows { Finding::Follows } else { Finding::Path(lost) }))
    }

    /// Many programs print a cell as they pop it, before they see that its entry is stale.
    fn is_stale(&self, cell: Cell) -> bool {
        let rules = self.problem.rules();
        let id = self.problem.map().id(cell).filter(|_| self.matched < self.order.len());
        let has_stale_entries =
            !rules.traits().is_recursive() && rules.revisit_in_force() != Revisit::Never;
        has_stale_entries && id.is_some_and(|id| self.trail.notes[id as usize].is_closed)
    }

    fn unexplained(&mut self, rules: Rules) -> Finding {
        Finding::Order {
            at: self.matched,
            taken: std::mem::take(&mut self.taken),
            rules: rules.into(),
            next: Vec::new(),
        }
    }
}
