//! The routes that wait to be expanded. The frontier is all that tells BFS from DFS from A*.

use super::{Cost, Entry};
use crate::error::Result;
use std::collections::VecDeque;

pub trait Frontier {
    /// Makes room for one expansion's entries.
    fn reserve(&mut self) -> Result<()>;
    fn push(&mut self, entry: Entry, key: Cost);
    /// The entries that `may_drop` names can be thrown away unseen, wherever that saves time.
    fn pop(&mut self, may_drop: impl Fn(&Entry) -> bool) -> Option<Entry>;
}

/// A queue for BFS, or a stack for DFS.
pub struct Line {
    entries: VecDeque<Entry>,
    is_stack: bool,
}

impl Line {
    pub fn new(is_stack: bool) -> Self {
        Self { entries: VecDeque::new(), is_stack }
    }
}

impl Frontier for Line {
    fn reserve(&mut self) -> Result<()> {
        Ok(self.entries.try_reserve(8)?)
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry, _: Cost) {
        self.entries.push_back(entry);
    }

    #[inline(always)]
    fn pop(&mut self, _: impl Fn(&Entry) -> bool) -> Option<Entry> {
        if self.is_stack { self.entries.pop_back() } else { self.entries.pop_front() }
    }
}
