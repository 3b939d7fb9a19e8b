//! A list that grows by chunks. A `Vec` of millions would need three times its size while doubling.

use crate::memory;
use std::ops::{Index, IndexMut};

const CHUNK: usize = 1 << 10;

pub struct Log<T> {
    chunks: Vec<Box<[T; CHUNK]>>,
    len: u32,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }
}

impl<T: Copy> Log<T> {
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<&T> {
        if index < self.len { Some(&self[index]) } else { None }
    }

    pub fn last(&self) -> Option<&T> {
        self.get(self.len.wrapping_sub(1))
    }

    /// `None` if memory has run out.
    #[inline(always)]
    #[must_use]
    pub fn push(&mut self, item: T) -> Option<()> {
        match self.chunks.get_mut(self.len as usize / CHUNK) {
            Some(chunk) => chunk[self.len as usize % CHUNK] = item,
            None => self.add_chunk(item)?,
        }
        self.len += 1;
        Some(())
    }

    pub fn pop(&mut self) {
        self.len -= 1;
    }

    /// How many items come before the first that is not `before`.
    pub fn partition_point(&self, before: impl Fn(&T) -> bool) -> u32 {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            if before(&self[middle]) { low = middle + 1 } else { high = middle }
        }
        low
    }

    #[cold]
    fn add_chunk(&mut self, first: T) -> Option<()> {
        if self.chunks.len() % 128 == 16 {
            memory::check_headroom().ok()?;
        }
        let mut chunk = Vec::new();
        memory::fill_slice(&mut chunk, first, CHUNK).ok()?;
        memory::push(&mut self.chunks, chunk.try_into().ok()?).ok()
    }
}

impl<T> Index<u32> for Log<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }
}

impl<T> IndexMut<u32> for Log<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }
}
