//! The engine's events, written out in full as a trace.

use super::{Entry, Event, NO_NODE, Problem, Search, Watch};
use crate::board::Place;
use crate::error::Result;
use crate::trace::{self, Action, Ending, Trace};

impl Problem {
    /// The trace of this search, cut short at `most` events. `choices`
    /// are tied places to take in place of the rules' own, by step.
    pub fn trace(&self, choices: &[(u32, Place)], most: usize) -> Result<Trace> {
        let (mut search, mut trace) = (Search::new(self)?, Trace::default());
        let (mut choices, mut entries) = (choices.iter().peekable(), Vec::new());
        let mut budget = 0;
        while search.outcome().is_none() {
            let coming = (search.expansions() + budget) as u32;
            if let Some(&(_, place)) = choices.next_if(|&&(step, _)| step == coming) {
                search.choose(place);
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
                Ending::Path(self.along(&outcome.path).map(|(node, _)| node.id).collect())
            }
            Some(outcome) if !outcome.gave_up => Ending::NoPath,
            _ => Ending::Cut,
        };
        Ok(trace)
    }

    fn event(&self, action: Action, Entry { node, parent, g, .. }: Entry) -> trace::Event {
        let parent = Some(parent).filter(|&parent| parent != NO_NODE);
        trace::Event { action, node, parent, numbers: self.node(node).numbers(g) }
    }
}
