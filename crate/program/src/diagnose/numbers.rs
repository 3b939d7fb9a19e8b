//! Slips in a search's bookkeeping, which are wrong wherever they happen.

use super::{Diagnosis, Inquiry};
use crate::following::columns::origin;
use crate::following::evidence::Entry;
use crate::maps::movement::{exceeds, is_near};
use crate::report::Slip;
use gridstep_core::prose::prose;
use gridstep_core::rules::{Algorithm, FrontierKind};
use gridstep_core::text::brief;

impl Inquiry<'_> {
    pub(super) fn wrong_g(&self) -> Option<Diagnosis> {
        let (columns, map) = (&self.standard.columns, &self.fault.puzzle.map);
        self.run.entries.iter().filter(|it| !it.is_in_place).find_map(|entry| {
            let (g, parent, cell) = (columns.g(&entry.numbers)?, entry.parent?, entry.cell);
            let before = columns.parents_gs(self.run, entry);
            let adds_up = self.standard.movements().any(|movement| {
                let paid = columns.unit() * movement.step(map, parent, cell);
                before.iter().any(|before| is_near(before + paid, g))
            });
            let (before, paid) = (*before.first().filter(|_| !adds_up)?, self.standard.movement.step(map, parent, cell));
            let moment = origin(self.run, entry, g, &columns.aliases[0]).or(Some(entry.moment));
            let due = brief(before + columns.unit() * paid);
            let cause = prose!(
                "At step {}, {} gives {cell} g = {}. But its parent {parent} has g = {} and the move costs {}, so g should be {due}.",
                entry.step, self.who(moment), brief(g), brief(before), self.counted(paid)
            );
            let found = self.found(Slip::WrongG, moment, cause).marking(Some(parent), cell, Some(format!("should be {due}")));
            Some(Diagnosis { may_be_a_price: !self.is_no_price(), ..found })
        })
    }

    /// Whether g goes in a way that no price of moves explains: it forgets the way so far, takes in
    /// h, or runs on from one neighbor to the next.
    fn is_no_price(&self) -> bool {
        let (columns, run) = (&self.standard.columns, self.run);
        let moves = run.entries.iter().enumerate().filter(|(_, it)| !it.is_in_place).filter_map(
            |(at, entry)| {
                let paid = columns.unit()
                    * self.standard.movement.step(
                        &self.fault.puzzle.map,
                        entry.parent?,
                        entry.cell,
                    );
                let (g, before) =
                    (columns.g(&entry.numbers)?, *columns.parents_gs(run, entry).first()?);
                let parent = run.step(entry.step).and_then(|step| Some(&run.entries[step.route?]));
                let sibling =
                    at.checked_sub(1).map(|at| &run.entries[at]).filter(|it| it.step == entry.step);
                let extras = [
                    Some(-before),
                    columns.h(entry),
                    parent.and_then(|it| columns.h(it)),
                    sibling.map_or(Some(0.0), |it| Some(columns.g(&it.numbers)? - before)),
                ];
                Some((
                    g < before,
                    extras
                        .map(|extra| extra.is_some_and(|extra| is_near(before + paid + extra, g))),
                ))
            },
        );
        let moves: Vec<_> = moves.collect();
        moves.iter().any(|it| it.0) || (0..4).any(|way| moves.iter().all(|it| it.1[way]))
    }

    pub(super) fn no_g(&self) -> Option<Diagnosis> {
        let columns = &self.standard.columns;
        let entry = self.run.entries.iter().find(|it| columns.omits_g && it.parent.is_some())?;
        let key = columns.key(&entry.numbers)?;
        let moment = origin(self.run, entry, key, &columns.aliases[2]).or(Some(entry.moment));
        let cause = prose!(
            "At step {}, {} queues {} with a priority of {}, which leaves out g, the {} that it costs to get there. So the search is greedy. Use g + h.",
            entry.step,
            self.who(moment),
            entry.cell,
            brief(key),
            self.counted(entry.cost)
        );
        Some(self.found(Slip::NoG, moment, cause).marking(entry.parent, entry.cell, None))
    }

    pub(super) fn wrong_entry(&self) -> Option<Diagnosis> {
        let columns = &self.standard.columns;
        let is_bfs = self.standard.algorithm == Some(Algorithm::Bfs);
        // With no priority to be seen, it is plain only where the order is that of a queue or a stack.
        let by_cost = is_bfs
            || self.standard.algorithm == Some(Algorithm::Dijkstra)
            || matches!(columns.frontier, FrontierKind::Queue | FrontierKind::Stack);
        let key = |entry: &Entry| {
            columns
                .key(&entry.numbers)
                .filter(|_| !is_bfs)
                .or(by_cost.then(|| entry.cost * columns.unit()))
        };
        self.run.numbered_steps().filter(|_| !self.run.is_recursive).find_map(|(at, step)| {
            let taken = [step.entry, step.route].into_iter().flatten().filter_map(|it| key(&self.run.entries[it])).reduce(f64::min)?;
            let waiting = self.run.passed_over(at).filter_map(|entry| Some((key(entry)?, entry)));
            let (lowest, other) = waiting.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| exceeds(taken, it.0))?;
            if other.is_in_place {
                return Some(self.stale(other));
            }
            let (moment, noun) = (Some(step.moment), if columns.key(&other.numbers).is_some() && !is_bfs { "priority" } else { "cost" });
            let advice = if is_bfs { "Breadth-first search has to take the oldest entry." } else { "It has to take the lowest." };
            let cause = prose!(
                "At step {at}, {} takes {}, with a {noun} of {}, though {} is waiting with {}. {advice}",
                self.who(moment), step.cell, brief(taken), other.cell, brief(lowest)
            );
            Some(self.found(Slip::WrongEntry, moment, cause).marking(None, other.cell, Some("was next".into())))
        })
    }

    pub(super) fn stale(&self, entry: &Entry) -> Diagnosis {
        let moment = Some(entry.moment);
        let cause = prose!(
            "At step {}, {} gives {} a cheaper route, of cost {}. But its entry keeps the place in the queue that its old priority gave it, so it comes out too late. Queue it again.",
            entry.step,
            self.who(moment),
            entry.cell,
            self.counted(entry.cost)
        );
        self.found(Slip::StalePriority, moment, cause).marking(
            entry.parent,
            entry.cell,
            Some("old priority".into()),
        )
    }

    /// A route on the returned path that took the place of a cheaper one.
    pub(super) fn overwritten(&self) -> Option<Diagnosis> {
        self.fault.path.windows(2).find_map(|pair| {
            let (from, cell) = (pair[0], pair[1]);
            let kept = self.run.routes_to(cell).rfind(|it| it.parent == Some(from))?;
            let earlier = self.run.routes_to(cell).filter(|it| it.step < kept.step);
            let lost = earlier.min_by(|a, b| a.cost.total_cmp(&b.cost)).filter(|it| exceeds(kept.cost, it.cost))?;
            let moment = self.run.step(kept.step)?.last_test(cell, kept.moment).or(Some(kept.moment));
            let cause = prose!(
                "At step {}, {from} offers {cell} a route of cost {}, and {} lets it overwrite one of cost {}. Replace a route only by a cheaper one.",
                kept.step, self.counted(kept.cost), self.who(moment), self.counted(lost.cost)
            );
            Some(self.found(Slip::Overwritten, moment, cause).marking(Some(from), cell, Some(format!("was {}", self.counted(lost.cost)))))
        })
    }

    /// `left` is what the rest of the way really costs.
    pub(super) fn overestimate(&self, entry: &Entry, left: f64) -> Option<Diagnosis> {
        let h = self
            .standard
            .columns
            .h(entry)
            .filter(|&h| exceeds(h, left * self.standard.columns.unit()))?;
        if entry.is_in_place {
            return Some(self.stale(entry));
        }
        let key = self.standard.columns.key(&entry.numbers)?;
        let moment = origin(self.run, entry, h, &self.standard.columns.aliases[1])
            .or(origin(self.run, entry, key, &self.standard.columns.aliases[2]))
            .or(Some(entry.moment));
        let cause = prose!(
            "At step {}, {} gives {} h = {}, but the rest of the way from there costs only {}. So h overestimates, and the cheapest path waits while a dearer one is finished.",
            entry.step,
            self.who(moment),
            entry.cell,
            brief(h),
            self.counted(left)
        );
        Some(self.found(Slip::Overestimate, moment, cause).marking(
            None,
            entry.cell,
            Some(format!("only {} to go", self.counted(left))),
        ))
    }

    pub(super) fn wrong_sum(&self) -> Option<Diagnosis> {
        let (puzzle, path, movement) =
            (&self.fault.puzzle, &self.fault.path, &self.standard.movement);
        let start = movement.charge(&puzzle.map, puzzle.start);
        let has_start = is_near(self.fault.cost?, movement.price(&puzzle.map, path) + start)
            && !path.is_empty();
        let cause = match has_start {
            true => prose!("That is {} too much, as if it paid for the start, {}, which is never entered.", brief(start), puzzle.start),
            false => "The search's own g adds up, as far as it can be seen. Look at how the cost is worked out for the answer.".into(),
        };
        (has_start || !self.run.steps.is_empty()).then(|| Diagnosis {
            cause: Some(cause),
            moment: self.last_moment(),
            ..Diagnosis::default()
        })
    }
}
