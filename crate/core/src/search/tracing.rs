//! The engine's events, written out in full as a trace.

use super::{Entry, Event, NO_CELL, Problem, Search, Watch};
use crate::error::Result;
use crate::map::Cell;
use crate::trace::{self, Action, Ending, Trace};

impl Problem {
    /// The trace of this search, cut short at `most` events. `choices`
    /// are tied cells to take in place of the rules' own, by step.
    pub fn trace(&self, choices: &[(u32, Cell)], most: usize) -> Result<Trace> {
        let (mut search, mut trace) = (Search::new(self)?, Trace::default());
        let (mut choices, mut entries) = (choices.iter().peekable(), Vec::new());
        let mut budget = 0;
        while search.outcome().is_none() {
            let coming = (search.expansions() + budget) as u32;
            if let Some(&(_, cell)) = choices.next_if(|&&(step, _)| step == coming) {
                search.choose(cell);
            }
            let mut events = Vec::new();
            search.advance(budget, &mut Watch(&mut |event| events.push(event)))?;
            for event in events {
                let (action, entry) = match event {
                    Event::Queued { entry, .. } => {
                        entries.push(entry);
                        (Action::Push, entry)
                    }
                    Event::Expanded { entry, .. } => (Action::Pop, entry),
                    Event::Discarded { serial, .. } => (Action::Discard, entries[serial as usize]),
                    Event::Round { .. } | Event::Skipped { .. } | Event::Backtracked { .. } => {
                        continue;
                    }
                };
                if trace.events().len() == most {
                    trace.ending = Ending::Cut;
                    return Ok(trace);
                }
                trace.add(self.event(action, entry))?;
            }
            budget = 1;
        }
        trace.ending = match search.outcome() {
            Some(outcome) if outcome.found() => {
                Ending::Path(outcome.path.iter().filter_map(|&cell| self.map().id(cell)).collect())
            }
            Some(outcome) if !outcome.gave_up => Ending::NoPath,
            _ => Ending::Cut,
        };
        Ok(trace)
    }

    fn event(&self, action: Action, Entry { cell, parent, g, .. }: Entry) -> trace::Event {
        let parent = Some(parent).filter(|&parent| parent != NO_CELL);
        trace::Event { action, node: cell, parent, numbers: self.numbers(cell, g) }
    }
}
