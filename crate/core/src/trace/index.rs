//! A trace, laid out so that the state after any step is a few lookups.

use super::{Action, Event, Trace};
use crate::error::Result;
use crate::memory;
use crate::space::{NodeId, Space};
use std::ops::Range;

/// An event is known by its place in the trace, from 0.
pub struct Index {
    trace: Trace,
    idle: Vec<bool>,
    /// The pop of each step. Step n is at index n − 1.
    pops: Vec<usize>,
    /// Where each step's events end, from step 0.
    ends: Vec<usize>,
    /// The places of all events that are not idle, node by node, and where each node's begin.
    places: Vec<u32>,
    starts: Vec<u32>,
    /// The nodes, in the order they first appear.
    nodes: Vec<NodeId>,
}

impl Index {
    /// Fails on a trace that does not lie on `space`.
    pub fn new(trace: Trace, space: &dyn Space) -> Result<Self> {
        trace.check(space)?;
        let (events, idle) = (trace.events(), trace.idle_events());
        let (mut pops, mut ends, mut places) = (Vec::new(), Vec::new(), Vec::new());
        let (mut starts, mut nodes) = (memory::filled(0, space.node_count() + 1)?, Vec::new());
        for (place, event) in events.iter().enumerate() {
            if event.action == Action::Pop {
                // The discards that lead up to a pop belong to its step.
                let before = events[..place].iter().rposition(|it| it.action != Action::Discard);
                memory::push(&mut ends, before.map_or(0, |last| last + 1))?;
                memory::push(&mut pops, place)?;
            }
            if !idle[place] {
                let count = &mut starts[event.node as usize + 1];
                *count += 1;
                if *count == 1 {
                    memory::push(&mut nodes, event.node)?;
                }
                memory::push(&mut places, place as u32)?;
            }
        }
        ends.push(events.len());
        places.sort_unstable_by_key(|&place| (events[place as usize].node, place));
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        Ok(Self { trace, idle, pops, ends, places, starts, nodes })
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn event(&self, place: usize) -> &Event {
        &self.trace.events()[place]
    }

    /// Whether an event leaves its node as it was.
    pub fn is_idle(&self, place: usize) -> bool {
        self.idle[place]
    }

    pub fn steps(&self) -> u32 {
        self.pops.len() as u32
    }

    pub fn pop_of(&self, step: u32) -> Option<usize> {
        self.pops.get(step.checked_sub(1)? as usize).copied()
    }

    pub fn places_in(&self, step: u32) -> Range<usize> {
        let start = step.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        start..self.ends[step as usize]
    }

    pub fn step_of(&self, place: usize) -> u32 {
        self.ends.partition_point(|&end| end <= place) as u32
    }

    /// A node's pushes and pops: those before `place`, and the rest.
    pub fn around(&self, node: NodeId, place: usize) -> (&[u32], &[u32]) {
        let [start, end] = [node, node + 1].map(|node| self.starts[node as usize] as usize);
        let own = &self.places[start..end];
        own.split_at(own.partition_point(|&other| (other as usize) < place))
    }

    /// A node's last push or pop before `place`.
    pub fn last_before(&self, node: NodeId, place: usize) -> Option<usize> {
        self.around(node, place).0.last().map(|&last| last as usize)
    }

    /// The last push of each node that is waiting after `step`, in the order that the trace goes on
    /// to take them. Those that it never takes come last, the lowest key first.
    pub fn waiting(&self, step: u32) -> Vec<usize> {
        let (end, mut waiting) = (self.places_in(step).end, Vec::new());
        for &node in &self.nodes {
            let (past, coming) = self.around(node, end);
            let Some(last) = past.last().map(|&last| last as usize) else { break };
            if self.event(last).action == Action::Push {
                let taken =
                    coming.iter().find(|&&it| self.event(it as usize).action == Action::Pop);
                waiting.push((taken.copied().unwrap_or(u32::MAX), last));
            }
        }
        let key = |place| self.event(place).numbers.key.value();
        waiting.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| key(a.1).total_cmp(&key(b.1))));
        waiting.into_iter().map(|(_, place)| place).collect()
    }
}
