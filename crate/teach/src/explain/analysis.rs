//! What is true of a problem before any search: its cheapest path, and its heuristic's flaws.

use super::guarantee::{Guarantee, Quality, promise, quality_by_rules};
use super::remaining::Remaining;
use super::words::contrast;
use gridstep_core::choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, CellId};
use gridstep_core::search::{Move, Problem};
use gridstep_core::text::{count, precise};

choice! {
    /// What is wrong with the weighted heuristic at a cell. The first is the graver.
    Flaw {
        Overestimates = "overestimates", "h is more than the true remaining cost";
        Inconsistent = "inconsistent", "h drops by more than a move costs";
    }
}

pub struct Analysis {
    remaining: Remaining,
    /// How many cells have been checked for flaws.
    audited: usize,
    /// By [`Flaw`]: how many cells have it, and the one nearest to the start.
    flaws: [(usize, Option<Cell>); 2],
}

impl Analysis {
    pub fn new(problem: &Problem) -> Self {
        let is_moot =
            problem.goal_id().is_none() || quality_by_rules(problem) == Quality::Consistent;
        let audited = if is_moot { problem.map().cell_count() } else { 0 };
        Self { remaining: Remaining::new(problem), audited, flaws: [(0, None); 2] }
    }

    /// Works on about `budget` cells, and says whether all is done.
    pub fn advance(&mut self, budget: usize) -> Result<bool> {
        if self.remaining.advance(budget)? {
            let until = self.problem().map().cell_count().min(self.audited.saturating_add(budget));
            for id in self.audited..until {
                self.audit(id as CellId);
            }
            self.audited = until;
        }
        Ok(self.is_done())
    }

    pub fn is_done(&self) -> bool {
        self.remaining.is_done() && self.audited == self.problem().map().cell_count()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let audited = self.audited as f64 / self.problem().map().cell_count() as f64;
        self.remaining.progress() * (0.75 + 0.25 * audited)
    }

    pub fn problem(&self) -> &Problem {
        self.remaining.problem()
    }

    pub fn remaining(&self) -> &Remaining {
        &self.remaining
    }

    /// Cells that cannot reach the goal have no flaw: no guess there can lose a path.
    pub fn flaw(&self, id: CellId) -> Option<Flaw> {
        let cell = self.problem().map().cell(id);
        if self.problem().weighted_h(cell) > self.remaining.cost(id)? {
            return Some(Flaw::Overestimates);
        }
        self.steep_move(id).map(|_| Flaw::Inconsistent)
    }

    /// Whether these rules are sure to find the cheapest path. Until the analysis is done, this goes
    /// by the rules alone.
    pub fn guarantee(&self) -> Guarantee {
        let (problem, quality) = (self.problem(), self.quality());
        let (cheapest, reason) = match promise(problem, quality) {
            (true, _) if problem.is_rounded() && !self.remaining.is_done() => {
                (false, "these costs are rounded, and whether that matters is yet to be checked")
            }
            promise => promise,
        };
        let head = if cheapest {
            "The path will be the cheapest"
        } else {
            "The path may not be the cheapest"
        };
        let has_heuristic = problem.rules().traits().uses_h() && problem.goal_id().is_some();
        Guarantee {
            cheapest,
            text: format!("{head}: {reason}."),
            heuristic: self.heuristic_text().filter(|_| has_heuristic),
            has_flaws: matches!(quality, Quality::Admissible | Quality::Overestimates),
        }
    }

    pub(super) fn quality(&self) -> Quality {
        match self.flaws.map(|(cells, _)| cells > 0) {
            _ if !self.is_done() => quality_by_rules(self.problem()),
            [true, _] => Quality::Overestimates,
            [false, true] => Quality::Admissible,
            [false, false] => Quality::Consistent,
        }
    }

    fn audit(&mut self, id: CellId) {
        let Some(flaw) = self.flaw(id) else { return };
        let (cell, start) = (self.problem().map().cell(id), self.problem().start());
        let distance = |cell: Cell| cell.row.abs_diff(start.row) + cell.col.abs_diff(start.col);
        let (cells, witness) = &mut self.flaws[flaw as usize];
        *cells += 1;
        if witness.is_none_or(|witness| distance(cell) < distance(witness)) {
            *witness = Some(cell);
        }
    }

    /// A move along which the heuristic drops by more than the move costs.
    fn steep_move(&self, id: CellId) -> Option<Move> {
        let problem = self.problem();
        let h = problem.weighted_h(problem.map().cell(id));
        problem.moves(id).find(|next| h > next.cost + problem.weighted_h(next.cell))
    }

    fn heuristic_text(&self) -> Option<String> {
        let (problem, weight) = (self.problem(), self.problem().rules().weight_in_force());
        let name =
            if weight == 1.0 { String::new() } else { format!(", as {} × h,", precise(weight)) };
        let finding = match self.quality() {
            Quality::Unknown => return None,
            Quality::Consistent => "admissible and consistent on this map".into(),
            Quality::Overestimates => {
                let (cells, cell) = self.flaws[Flaw::Overestimates as usize];
                let (cells, cell) = (count(cells, "cell"), cell?);
                let truth = problem.number(self.remaining.cost_from(cell)?);
                let (h, truth) = contrast(problem.number(problem.weighted_h(cell)), truth);
                format!(
                    "neither admissible nor consistent on this map: it overestimates at {cells}. \
                     At {cell} it is {h}, but the true remaining cost is {truth}"
                )
            }
            Quality::Admissible => {
                let cell = self.flaws[Flaw::Inconsistent as usize].1?;
                let next = self.steep_move(problem.map().id(cell)?)?;
                let drop = problem.amount(problem.weighted_h(cell) - problem.weighted_h(next.cell));
                format!(
                    "admissible on this map, but not consistent: from {cell} to {} it drops by \
                     {drop}, and that move costs only {}",
                    next.cell,
                    problem.amount(next.cost)
                )
            }
        };
        Some(format!("The heuristic{name} is {finding}."))
    }
}
