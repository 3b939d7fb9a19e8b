//! The open list. One heap serves as a priority queue, a queue and a stack, by how it ranks routes.

use super::routes::{Serial, Work};
use crate::error::Result;
use crate::rules::{FrontierKind, Ties};
use crate::space::Cost;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The lowest is taken first: by its key, and then by what settles ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    key: Cost,
    tie_break: (u64, u32),
    serial: Serial,
}

#[derive(Default)]
pub struct Open {
    heap: BinaryHeap<Reverse<Rank>>,
    /// A tied route that somebody chose to go next.
    chosen: Option<Serial>,
}

impl Open {
    pub fn push(&mut self, work: &Work, serial: Serial) -> Result<()> {
        let (route, space) = (work.route(serial), work.space());
        let (key, position) = (work.key(route), space.position(route.node()));
        let (newest, deepest) = (u64::from(!serial), !space.level(route.g).0);
        let (key, tie_break) = match (work.rules().traits().frontier, work.rules().ties) {
            (FrontierKind::Queue, _) => (Cost::ZERO, (0, 0)),
            (FrontierKind::Stack, _) => (Cost::ZERO, (newest, 0)),
            (_, Ties::Fifo) => (key, (0, 0)),
            (_, Ties::Lifo) => (key, (newest, 0)),
            (_, Ties::Position) => (key, (0, position)),
            (_, Ties::Deepest) => (key, (deepest, position)),
        };
        self.heap.try_reserve(1)?;
        self.heap.push(Reverse(Rank { key, tie_break, serial }));
        Ok(())
    }

    pub fn peek(&self) -> Option<Serial> {
        self.chosen.or(self.heap.peek().map(|Reverse(rank)| rank.serial))
    }

    pub fn pop(&mut self) {
        if self.chosen.take().is_none() {
            self.heap.pop();
        }
    }

    /// The routes that share the lowest key among those that are not stale, in their turn.
    pub fn lowest(&mut self, is_stale: impl Fn(Serial) -> bool) -> Vec<Serial> {
        let (mut passed, mut ties) = (Vec::new(), Vec::<Rank>::new());
        while let Some(Reverse(rank)) = self.heap.pop() {
            passed.push(Reverse(rank));
            if ties.first().is_some_and(|first| first.key < rank.key) {
                break;
            }
            ties.extend((!is_stale(rank.serial)).then_some(rank));
        }
        self.heap.extend(passed);
        self.chosen.into_iter().chain(ties.iter().map(|rank| rank.serial)).collect()
    }

    pub fn prefer(&mut self, serial: Serial) {
        if self.chosen.is_none() {
            self.heap.retain(|Reverse(rank)| rank.serial != serial);
            self.chosen = Some(serial);
        }
    }
}
