//! One search under each heuristic: the user's own, the built-in ones and the perfect one.

use super::analysis::Analysis;
use super::guarantee::Quality;
use super::report::cost_beside;
use super::words::capitalized;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::rules::{Algorithm, Heuristic, Rules};
use gridstep_core::search::{Problem, Search};
use gridstep_core::text::brief;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct HeuristicRow {
    pub name: &'static str,
    pub is_in_force: bool,
    /// What checking it at every place has found. Empty until that is done.
    pub finding: &'static str,
    pub expansions: Option<usize>,
    pub cost: Option<String>,
    /// `None` where there is no path, or no telling.
    pub is_cheapest: Option<bool>,
    /// Why there is no cost.
    pub note: String,
}

/// Checks and runs each heuristic in turn, in slices, keeping only its figures.
pub struct HeuristicTrial {
    problem: Problem,
    /// Those of the problem, with an algorithm that has a use for h.
    rules: Rules,
    /// One for each row but that of the perfect heuristic, which comes last.
    heuristics: Vec<Heuristic>,
    rows: Vec<HeuristicRow>,
    finished: usize,
    /// The perfect heuristic is read from that of the row before it.
    analysis: Option<Analysis>,
    search: Option<Search>,
}

impl HeuristicTrial {
    pub fn new(problem: &Problem) -> Self {
        let mut rules = *problem.rules();
        if !rules.traits().uses_h() {
            rules.algorithm = Algorithm::AStar;
        }
        let (heuristics, names): (Vec<_>, Vec<_>) = entrants(problem).into_iter().unzip();
        // Where `auto` has no row it is zero, which is the last.
        let in_force = heuristics.iter().position(|&it| it == rules.heuristic);
        let in_force = in_force.unwrap_or(heuristics.len() - 1);
        let perfect = (!problem.is_tour()).then_some("Perfect");
        let row = |(index, name)| HeuristicRow {
            name,
            is_in_force: index == in_force,
            ..HeuristicRow::default()
        };
        let rows = names.into_iter().chain(perfect).enumerate().map(row).collect();
        let problem = problem.clone();
        Self { problem, rules, heuristics, rows, finished: 0, analysis: None, search: None }
    }

    /// Works on about `budget` nodes, and says whether all is done.
    pub fn advance(&mut self, budget: usize) -> bool {
        if !self.is_done() {
            let is_over = self.work_on_row(budget).unwrap_or_else(|error| {
                self.rows[self.finished].note = capitalized(&error.to_string());
                true
            });
            if is_over {
                (self.finished, self.search) = (self.finished + 1, None);
                let is_needed = self.finished == self.heuristics.len() && !self.is_done();
                self.analysis.take_if(|analysis| !is_needed || !analysis.is_done());
            }
        }
        self.is_done()
    }

    pub fn is_done(&self) -> bool {
        self.finished == self.rows.len()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.finished as f64 / self.rows.len() as f64
    }

    /// All of them from the outset, each filled in as its turn ends.
    pub fn rows(&self) -> &[HeuristicRow] {
        &self.rows
    }

    /// What the rows are of.
    pub fn caption(&self) -> String {
        let (algorithm, weight) = (self.rules.algorithm.label(), self.rules.weight_in_force());
        let weighted =
            if weight == 1.0 { String::new() } else { format!(", at weight {}", brief(weight)) };
        let perfect = match (self.problem.is_tour(), weight) {
            (true, _) => "",
            (false, 1.0) => " The perfect one is the true remaining cost.",
            (false, _) => " The perfect one is the true remaining cost, with no weight.",
        };
        format!("{algorithm} with each heuristic{weighted}.{perfect}")
    }

    /// Says whether the row in hand is filled in.
    fn work_on_row(&mut self, budget: usize) -> Result<bool> {
        let (heuristic, row) = (self.heuristics.get(self.finished), &mut self.rows[self.finished]);
        let analysis = match (&mut self.analysis, heuristic) {
            (Some(analysis), _) => analysis,
            (none, heuristic) => {
                let heuristic = heuristic.copied().unwrap_or(Heuristic::Zero);
                let problem = self.problem.with_rules(Rules { heuristic, ..self.rules })?;
                none.insert(Analysis::new(&problem)?)
            }
        };
        if !analysis.is_done() && !analysis.advance(budget)? {
            return Ok(false);
        }
        row.finding = match analysis.quality() {
            Quality::Consistent => "consistent",
            Quality::Admissible => "admissible only",
            Quality::Overestimates => "overestimates",
            Quality::Unknown => "",
        };
        let search = match &mut self.search {
            Some(search) => search,
            none if heuristic.is_some() => none.insert(Search::new(analysis.problem())?),
            none => none.insert(Search::new(&with_perfect_h(analysis)?)?),
        };
        search.work_in_slices();
        search.advance(budget, &mut ())?;
        let Some(outcome) = search.outcome() else { return Ok(false) };
        let best = analysis.truth().path().filter(|_| outcome.found());
        row.is_cheapest =
            best.map(|best| cost_beside(search.problem(), outcome, best) == outcome.cost);
        (row.expansions, row.cost) = (Some(outcome.expansions), outcome.cost.map(brief));
        if !outcome.found() {
            row.note = if outcome.gave_up { "Gave up" } else { "No path" }.into();
        }
        Ok(true)
    }
}

/// The heuristics that suit a problem, and what to call them. Zero is the last.
fn entrants(problem: &Problem) -> Vec<(Heuristic, &'static str)> {
    use Heuristic::*;
    let (own, graph) = (problem.rules().heuristic, problem.board().graph());
    let auto = match graph {
        _ if problem.is_tour() => Some("Spanning tree"),
        Some(graph) => graph.parts().heuristic.as_ref().map(|_| "Each node's own h"),
        None => Some("Automatic"),
    };
    let mut entrants = Vec::from_iter(matches!(own, Typed(_)).then_some((own, "Your formula")));
    entrants.extend(auto.map(|name| (Auto, name)));
    let distances = const { &[Manhattan, Octile, Euclidean, Chebyshev] };
    entrants.extend(distances.iter().filter(|_| graph.is_none()).map(|it| (*it, it.label())));
    entrants.push((Zero, "Zero"));
    entrants
}

fn with_perfect_h(analysis: &Analysis) -> Result<Problem> {
    let problem = analysis.problem();
    let unweighted = problem.with_rules(Rules { weight: 1.0, ..*problem.rules() })?;
    let rest = |id| analysis.truth().rest(problem.node(id as u32));
    let h = |id| rest(id).map_or(f64::INFINITY, |rest| problem.number(rest));
    let mut table = Vec::new();
    table.try_reserve_exact(problem.board().size())?;
    table.extend((0..problem.board().size()).map(h));
    unweighted.with_table(table)
}
