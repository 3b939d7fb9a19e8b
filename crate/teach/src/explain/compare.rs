//! Searches side by side.

use super::report::cost_beside;
use super::words::capitalized;
use gridstep_core::board::Path;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{Algorithm, Options, Rules};
use gridstep_core::search::{Arrival, Event, Outcome, Problem, Search, Watch};
use gridstep_core::text::{brief, precise};
use gridstep_core::timeline::Timeline;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub name: String,
    #[serde(skip)]
    pub cost: Option<f64>,
    /// The cost, to read at a glance.
    pub brief_cost: Option<String>,
    /// The path's moves.
    pub length: Option<usize>,
    pub expansions: usize,
    /// The most cells that were in the frontier at once.
    pub peak: u32,
    pub is_cheapest: bool,
    /// Why there is no cost. Empty if there is one, or if the search goes on.
    pub note: String,
}

impl Figures {
    fn new(
        rules: Option<&Rules>,
        outcome: Option<&Outcome<Path>>,
        peak: u32,
        cheapest: Option<f64>,
    ) -> Self {
        let name = match rules.map(|rules| (rules.algorithm.label(), rules.weight_in_force())) {
            None => "Trace".into(),
            Some((label, 1.0)) => label.into(),
            Some((label, weight)) => format!("{label}, weight {}", precise(weight)),
        };
        let Some(outcome) = outcome else { return Self { name, peak, ..Self::default() } };
        Self {
            name,
            cost: outcome.cost,
            brief_cost: outcome.cost.map(brief),
            length: outcome.path.len().checked_sub(1),
            expansions: outcome.expansions,
            peak,
            is_cheapest: outcome.found() && outcome.cost == cheapest,
            note: capitalized(outcome.reason.as_deref().unwrap_or_default()),
        }
    }
}

/// A timeline's figures, as far as it has been recorded.
pub fn figures(timeline: &Timeline, cheapest: Option<f64>) -> Figures {
    let figures =
        Figures::new(timeline.rules(), timeline.outcome(), timeline.sizes().peak, cheapest);
    Figures { expansions: timeline.steps() as usize, ..figures }
}

/// The first recorded step at which two searches part, and how.
pub fn first_difference(a: &Timeline, b: &Timeline) -> Option<(u32, Prose)> {
    let names = [a, b].map(Timeline::label);
    let [first, second] =
        if names[0] == names[1] { ["the first search", "the second"] } else { names };
    let shared = a.steps().min(b.steps());
    let step = a.steps_shared_with(b) + 1;
    let deed = |timeline: &Timeline| match timeline.expanded(step) {
        Some(node) => Some(prose!("takes {node}")),
        None => timeline.outcome().map(|_| "has already finished".into()),
    };
    let (one, other) = (deed(a)?, deed(b)?);
    if one != other {
        return Some((
            step,
            prose!("They part at step {step}: {first} {one}, and {second} {other}."),
        ));
    }
    let text = "They take the same cells in the same order, but return different paths.";
    let text = a.problem().board().reword(text);
    (a.outcome()?.path != b.outcome()?.path).then(|| (shared, text.into()))
}

/// Runs every algorithm in turn on one map, in slices, keeping only its figures.
pub struct Race {
    /// Those still to run, the next one last. The first to run only finds the cheapest cost.
    waiting: Vec<Rules>,
    problem: Problem,
    search: Option<Search>,
    /// The size of the running search's frontier, and its peak.
    size: (u32, u32),
    cheapest: Option<Outcome<Path>>,
    rows: Vec<Figures>,
}

impl Race {
    /// `options` are those behind `problem`: a preset's rules may depend on the algorithm.
    pub fn new(problem: &Problem, options: &Options) -> Self {
        let (mut options, mut waiting) = (*options, Vec::new());
        let suits = |it: &&Algorithm| !it.traits().jumps || problem.board().map().is_some();
        for &algorithm in Algorithm::ALL.iter().rev().filter(suits) {
            options.algorithm = Some(algorithm);
            waiting.push(options.rules_on(problem.board()));
        }
        waiting.push(problem.rules().cheapest());
        Self {
            waiting,
            problem: problem.clone(),
            search: None,
            size: (0, 0),
            cheapest: None,
            rows: Vec::new(),
        }
    }

    /// Expands up to `budget` cells of one search, and says whether all have finished.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        let Some(&rules) = self.waiting.last() else { return Ok(true) };
        let result = self.run(rules, budget);
        let outcome = self.search.as_ref().and_then(Search::outcome);
        if result.is_ok() && outcome.is_none() {
            return Ok(false);
        }
        if let Some(best) = &self.cheapest {
            let cheapest =
                outcome.and_then(|outcome| cost_beside(&self.problem, outcome, &best.path));
            let mut row = Figures::new(Some(&rules), outcome, self.size.1, cheapest);
            if let Err(error) = result {
                row.note = capitalized(&error.to_string());
            }
            self.rows.push(row);
        } else {
            result?;
            self.cheapest = outcome.cloned();
        }
        (self.search, self.size) = (None, (0, 0));
        self.waiting.pop();
        Ok(self.waiting.is_empty())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let share = |search: &Search| {
            let (done, cells) = (search.expansions(), search.problem().board().size());
            done as f64 / (done + cells) as f64
        };
        let left = self.waiting.len() as f64 - self.search.as_ref().map_or(0.0, share);
        1.0 - left / (Algorithm::ALL.len() + 1) as f64
    }

    /// One for each algorithm that has finished or refused.
    pub fn rows(&self) -> &[Figures] {
        &self.rows
    }

    fn run(&mut self, rules: Rules, budget: usize) -> Result<()> {
        let search = match &mut self.search {
            Some(search) => search,
            none if self.cheapest.is_none() => none.insert(Search::new(&self.problem.cheapest()?)?),
            none => none.insert(Search::new(&self.problem.with_rules(rules)?)?),
        };
        search.work_in_slices();
        let (is_recursive, (size, peak)) = (rules.traits().is_recursive(), &mut self.size);
        let mut count = |event| match event {
            Event::Queued { reason: Arrival::Opened | Arrival::Reopened, .. } => {
                *size += 1;
                *peak = (*peak).max(*size);
            }
            Event::Expanded { .. } if !is_recursive => *size -= 1,
            Event::Backtracked { .. } => *size -= 1,
            _ => {}
        };
        search.advance(budget, &mut Watch(&mut count))
    }
}
