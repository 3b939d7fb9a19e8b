//! What a search knows of each cell, in flat arrays that later searches reuse.

use super::{Cost, NO_NODE};
use crate::error::Result;
use crate::map::{Cell, CellId, Map};
use crate::memory;
use std::mem::take;

/// The state of a cell that no route has reached: not closed, and dearer than any route.
const UNSEEN: u64 = u64::MAX - 1;

/// Cells for each flag of `touched`.
const RUN: usize = 32;

/// Larger arrays are given back when their search ends: whatever comes next may need the room.
const MOST_KEPT: usize = 1 << 22;

/// A cell's state: twice its g, and 1 more once it is closed.
#[derive(Clone, Copy)]
pub struct Known(u64);

impl Known {
    #[inline(always)]
    pub fn is_seen(self) -> bool {
        self.0 != UNSEEN
    }

    #[inline(always)]
    pub fn is_closed(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub fn is_open_at(self, g: Cost) -> bool {
        self.0 == g.0 << 1
    }

    #[inline(always)]
    pub fn g(self) -> Cost {
        Cost(self.0 >> 1)
    }
}

#[derive(Default)]
pub struct Nodes {
    states: Vec<u64>,
    /// A cell's id less its parent's, which is 0 at the start. Jump point search has its own code.
    links: Vec<i16>,
    /// 1 for each run of cells that was written to, so that forgetting costs less than searching.
    touched: Vec<u8>,
}

thread_local! {
    /// The last search's states, all unseen, and its links. Reusing them makes a short search on
    /// a large map cost little more than on a small one.
    static SPARE: std::cell::Cell<(Vec<u64>, Vec<i16>)> = Default::default();
}

impl Nodes {
    /// Does a slice of the work of setting up for `cells` cells, and says whether that was all.
    pub fn prepare(&mut self, cells: usize) -> Result<bool> {
        if self.touched.is_empty() {
            self.touched = memory::filled(0, cells.div_ceil(RUN).next_multiple_of(8))?;
            let spare = Some(SPARE.take()).filter(|(_, links)| links.len() >= cells);
            (self.states, self.links) = spare.unwrap_or_default();
        }
        Ok(memory::fill_slice(&mut self.states, UNSEEN, cells.next_multiple_of(RUN))?
            && memory::fill_slice(&mut self.links, 0, cells)?)
    }

    pub fn forget_all(&mut self) {
        let runs = self.states.as_chunks_mut::<RUN>().0;
        for (eighth, flags) in self.touched.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut touched = u64::from_le_bytes(*flags);
            while touched != 0 {
                runs[eighth * 8 + touched.trailing_zeros() as usize / 8] = [UNSEEN; RUN];
                touched &= touched - 1;
                *flags = [0; 8];
            }
        }
    }

    /// How many cells a route has reached.
    pub fn reached(&self) -> usize {
        let runs = self.states.chunks(RUN).zip(&self.touched).filter(|(_, touched)| **touched == 1);
        runs.flat_map(|(run, _)| run).filter(|&&state| state != UNSEEN).count()
    }

    #[inline(always)]
    pub fn known(&self, cell: CellId) -> Known {
        Known(self.states[cell as usize])
    }

    /// The directions whose neighbor is unseen, or has a g above `straight` or `diagonal`. At the
    /// map's edge it may give more. It takes no branch, where testing each move would take eight.
    #[inline(always)]
    pub fn dearer_around(&self, cell: CellId, cols: usize, straight: Cost, diagonal: Cost) -> u8 {
        let (cell, states) = (cell as usize, &self.states[..]);
        let row = |middle: usize| states.get(middle.wrapping_sub(1)..)?.first_chunk::<3>();
        let (Some(&[nw, n, ne]), Some(&[w, _, e]), Some(&[sw, s, se])) =
            (row(cell.wrapping_sub(cols)), row(cell), row(cell + cols))
        else {
            return u8::MAX;
        };
        let dearer = |state: u64, g: Cost| u8::from(state > g.0 << 1 | 1);
        let pair = |first, second| dearer(first, straight) | dearer(second, diagonal) << 1;
        pair(n, ne) | pair(e, se) << 2 | pair(s, sw) << 4 | pair(w, nw) << 6
    }

    /// The parent and g of a known cell.
    #[inline(always)]
    pub fn route(&self, cell: CellId) -> (CellId, Cost) {
        let link = self.link(cell);
        let parent = if link == 0 { NO_NODE } else { cell.wrapping_add_signed(-i32::from(link)) };
        (parent, self.known(cell).g())
    }

    #[inline(always)]
    pub fn link(&self, cell: CellId) -> i16 {
        self.links[cell as usize]
    }

    #[inline(always)]
    pub fn set_link(&mut self, cell: CellId, link: i16) {
        self.links[cell as usize] = link;
    }

    #[inline(always)]
    pub fn open(&mut self, cell: CellId, parent: CellId, g: Cost) {
        self.states[cell as usize] = g.0 << 1;
        self.set_link(cell, if parent == NO_NODE { 0 } else { cell.wrapping_sub(parent) as i16 });
        self.touched[cell as usize / RUN] = 1;
    }

    /// `cell` keeps the route with which it was last opened.
    #[inline(always)]
    pub fn close(&mut self, cell: CellId) {
        self.states[cell as usize] |= 1;
    }

    /// Adds up to `most` ancestors of its last cell to `path`. On reaching the start it turns the
    /// path round, and says so.
    pub fn trace(&self, map: &Map, path: &mut Vec<Cell>, most: usize) -> Result<bool> {
        let mut cell = path.last().and_then(|&last| map.id(last)).expect("a path has its end");
        for _ in 0..most {
            let link = self.link(cell);
            if link == 0 {
                path.reverse();
                return Ok(true);
            }
            cell = cell.wrapping_add_signed(-i32::from(link));
            memory::push(path, map.cell(cell))?;
        }
        Ok(false)
    }

    /// The cells from the start to `last`, by way of parents.
    pub fn path_to(&self, map: &Map, last: CellId) -> Result<Vec<Cell>> {
        let mut path = vec![map.cell(last)];
        self.trace(map, &mut path, usize::MAX).map(|_| path)
    }
}

impl Drop for Nodes {
    fn drop(&mut self) {
        if self.touched.is_empty() || self.states.capacity() > MOST_KEPT {
            return;
        }
        self.forget_all();
        // While a thread ends there may be nowhere left to keep the array, and no need to.
        let _ = SPARE.try_with(|spare| {
            let (theirs, ours) = (spare.take(), (take(&mut self.states), take(&mut self.links)));
            spare.set(if theirs.1.len() > ours.1.len() { theirs } else { ours });
        });
    }
}
