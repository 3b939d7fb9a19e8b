//! A priority queue that gives exactly the order of a heap, with little of a heap's sifting.
//!
//! A new key is rarely far above the last one taken. So entries wait unsorted in a ring of narrow
//! buckets, and only the lowest bucket is sorted, into the *front*. Whatever does not suit the
//! ring or the front goes into a plain heap, which keeps the order right for any keys at all.

use super::frontier::Frontier;
use super::{Cost, Entry};
use crate::error::Result;
use crate::map::CellId;
use crate::rules::Ties;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

const BUCKETS: usize = 1024;
/// How deep into the front an entry is sorted. Past that, the heap is quicker.
const MOST_MOVED: usize = 32;
const NO_SLOT: u32 = u32::MAX;

/// An entry's place in a priority queue: the lowest is taken first. No two entries share one.
pub type Rank = (Cost, u64, u64);

#[inline(always)]
pub fn rank(entry: &Entry, key: Cost, ties: Ties) -> Rank {
    let serial = u64::from(entry.serial);
    let by_position = u64::from(entry.node) << 32 | serial;
    match ties {
        Ties::Fifo => (key, serial, by_position),
        Ties::Lifo => (key, !serial, by_position),
        Ties::Position => (key, 0, by_position),
        Ties::Deepest => (key, !entry.g.0, by_position),
    }
}

/// Where an entry stays while it waits. Only the slot's number moves.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: Cost,
    g: Cost,
    serial: u32,
    cell: CellId,
    parent: CellId,
    /// The next slot in the same bucket.
    next: u32,
}

impl Slot {
    #[inline(always)]
    fn entry(&self) -> Entry {
        Entry { serial: self.serial, node: self.cell, parent: self.parent, g: self.g }
    }

    #[inline(always)]
    fn rank(&self, ties: Ties) -> Rank {
        rank(&self.entry(), self.key, ties)
    }

    /// The order of [`rank`], reading no more than it must.
    #[inline(always)]
    fn is_before(&self, other: &Self, ties: Ties) -> bool {
        match ties {
            _ if self.key != other.key => self.key.0 < other.key.0,
            Ties::Deepest if self.g != other.g => self.g.0 > other.g.0,
            Ties::Deepest | Ties::Position if self.cell != other.cell => self.cell < other.cell,
            _ => (self.serial < other.serial) != (ties == Ties::Lifo),
        }
    }
}

/// Slot numbers, with room for all there are.
#[derive(Default)]
struct Stack {
    room: Vec<u32>,
    len: usize,
}

impl Stack {
    #[inline(always)]
    fn top(&self) -> Option<u32> {
        self.room.get(self.len.wrapping_sub(1)).copied()
    }

    #[inline(always)]
    fn push(&mut self, slot: u32) {
        self.room[self.len] = slot;
        self.len += 1;
    }
}

/// Gives up its lowest key first.
pub struct PriorityQueue {
    slots: Vec<Slot>,
    free: Stack,
    /// Sorted, the next to be taken on top. None of these is in a bucket after `bucket`.
    front: Stack,
    /// The bucket that the front came from. The ring holds those that follow it.
    bucket: u64,
    /// A key without this many of its low bits is its bucket.
    shift: u32,
    /// Each bucket's first slot, and a bit for each that has one.
    heads: [u32; BUCKETS],
    occupied: [u64; BUCKETS / 64],
    heap: BinaryHeap<Reverse<(Rank, u32)>>,
    ties: Ties,
    chosen: Option<u32>,
}

impl PriorityQueue {
    /// `reach` is how far above the last key taken most new keys lie. Only speed depends on it.
    pub fn new(ties: Ties, reach: Cost) -> Self {
        Self {
            slots: Vec::new(),
            free: Stack::default(),
            front: Stack::default(),
            bucket: 0,
            shift: u64::BITS - (reach.0 / (BUCKETS as u64 - 1)).leading_zeros(),
            heads: [NO_SLOT; BUCKETS],
            occupied: [0; BUCKETS / 64],
            heap: BinaryHeap::new(),
            ties,
            chosen: None,
        }
    }

    pub fn peek(&mut self) -> Option<Entry> {
        let slot = self.chosen.or_else(|| {
            let lowest = self.remove_plainly()?;
            self.put_back(lowest);
            Some(lowest)
        })?;
        Some(self.slots[slot as usize].entry())
    }

    /// The live entries with the lowest key, in the order they would be taken.
    pub fn ties(&mut self, is_stale: &dyn Fn(&Entry) -> bool) -> Vec<Entry> {
        let mut ties = Vec::new();
        self.visit_ties(is_stale, &mut |entry| {
            ties.push(entry);
            false
        });
        ties
    }

    /// Has the next `pop` give the entry for `cell`, if that is among the ties.
    pub fn choose(&mut self, cell: CellId, is_stale: &dyn Fn(&Entry) -> bool) -> bool {
        if self.chosen.is_none() {
            self.chosen = self.visit_ties(is_stale, &mut |entry| entry.node == cell);
        }
        self.chosen.is_some_and(|slot| self.slots[slot as usize].cell == cell)
    }

    /// Offers each tie in turn, and removes the first that is wanted.
    fn visit_ties(
        &mut self,
        is_stale: &dyn Fn(&Entry) -> bool,
        wanted: &mut dyn FnMut(Entry) -> bool,
    ) -> Option<u32> {
        let (mut passed, mut lowest, mut found) = (Vec::new(), None, None);
        while let Some(slot) = self.remove_plainly() {
            let (key, entry) = (self.slots[slot as usize].key, self.slots[slot as usize].entry());
            if !is_stale(&entry) && *lowest.get_or_insert(key) == key && wanted(entry) {
                found = Some(slot);
                break;
            }
            passed.push(slot);
            if lowest.is_some_and(|lowest| lowest < key) {
                break;
            }
        }
        passed.into_iter().rev().for_each(|slot| self.put_back(slot));
        found
    }

    /// One copy of `remove` for all that is not the main loop.
    #[inline(never)]
    fn remove_plainly(&mut self) -> Option<u32> {
        self.remove(|_| false)
    }

    /// Undoes the last `remove`.
    fn put_back(&mut self, slot: u32) {
        if self.slots[slot as usize].key.0 >> self.shift <= self.bucket {
            self.front.push(slot);
        } else {
            self.put_in_heap(slot);
        }
    }

    /// Takes the lowest entry's slot out of the order.
    #[inline(always)]
    fn remove(&mut self, may_drop: impl Fn(&Entry) -> bool) -> Option<u32> {
        while self.front.len == 0 {
            let Some(first) = self.empty_next_bucket() else { return self.remove_last_resort() };
            self.fill_front(first, &may_drop);
        }
        if !self.heap.is_empty()
            && let Some(slot) = self.remove_from_heap()
        {
            return Some(slot);
        }
        self.front.len -= 1;
        Some(self.front.room[self.front.len])
    }

    /// Turns the ring on to the next bucket that has entries, and gives its first slot.
    #[inline(always)]
    fn empty_next_bucket(&mut self) -> Option<u32> {
        let mut bucket = self.bucket;
        let mut ahead = self.occupied[bucket as usize % BUCKETS / 64] >> (bucket % 64);
        while ahead == 0 {
            bucket = (bucket | 63) + 1;
            if bucket - self.bucket >= BUCKETS as u64 {
                return None;
            }
            ahead = self.occupied[bucket as usize % BUCKETS / 64];
        }
        self.bucket = bucket + u64::from(ahead.trailing_zeros());
        let at = self.bucket as usize % BUCKETS;
        self.occupied[at / 64] &= !(1 << (at % 64));
        Some(std::mem::replace(&mut self.heads[at], NO_SLOT))
    }

    /// Half of all entries go stale, so dropping them here spares most of the sorting.
    #[inline(always)]
    fn fill_front(&mut self, mut slot: u32, may_drop: &impl Fn(&Entry) -> bool) {
        let (slots, front, free) =
            (&self.slots[..], &mut self.front.room[..], &mut self.free.room[..]);
        let (mut kept, mut freed) = (0, self.free.len);
        while let Some(waiting) = slots.get(slot as usize) {
            // Written to both and counted in one, since the processor could not guess a branch.
            let is_dropped = usize::from(may_drop(&waiting.entry()));
            (front[kept], free[freed]) = (slot, slot);
            (kept, freed, slot) = (kept + 1 - is_dropped, freed + is_dropped, waiting.next);
        }
        (self.front.len, self.free.len) = (kept, freed);
        if kept > 1 {
            sort(&mut front[..kept], slots, self.ties);
        }
    }

    #[inline(always)]
    fn put_in_front(&mut self, slot: u32) {
        let (slots, front, mut place) = (&self.slots[..], &mut self.front.room[..], self.front.len);
        let new = &slots[slot as usize];
        while place > 0 && slots[front[place - 1] as usize].is_before(new, self.ties) {
            if place > MOST_MOVED
                && place == self.front.len
                && slots[front[place - MOST_MOVED] as usize].is_before(new, self.ties)
            {
                return self.put_in_heap(slot);
            }
            front[place] = front[place - 1];
            place -= 1;
        }
        front[place] = slot;
        self.front.len += 1;
    }

    #[inline(never)]
    fn put_in_heap(&mut self, slot: u32) {
        self.heap.push(Reverse((self.slots[slot as usize].rank(self.ties), slot)));
    }

    /// The heap's lowest, unless the front has a lower.
    #[inline(never)]
    fn remove_from_heap(&mut self) -> Option<u32> {
        let Reverse((_, slot)) = *self.heap.peek()?;
        let (slots, lowest) = (&self.slots, &self.slots[slot as usize]);
        if self.front.top().is_some_and(|top| slots[top as usize].is_before(lowest, self.ties)) {
            return None;
        }
        self.heap.pop();
        Some(slot)
    }

    /// With only the heap left, the ring is free to move to where the next keys will be.
    #[inline(never)]
    fn remove_last_resort(&mut self) -> Option<u32> {
        let slot = self.remove_from_heap()?;
        self.bucket = self.slots[slot as usize].key.0 >> self.shift;
        Some(slot)
    }

    /// Any entry may come to be in any of the parts, so each gets room for all.
    #[cold]
    fn add_slots(&mut self) -> Result<()> {
        let (old, new) = (self.slots.len(), self.slots.len() + 64);
        self.heap.try_reserve(new - self.heap.len())?;
        self.free.room.try_reserve(new - old)?;
        self.front.room.try_reserve(new - old)?;
        self.slots.try_reserve(new - old)?;
        self.free.room.resize(new, 0);
        self.front.room.resize(new, 0);
        self.slots.resize(new, Slot::default());
        (old..new).rev().for_each(|slot| self.free.push(slot as u32));
        Ok(())
    }
}

impl Frontier for PriorityQueue {
    #[inline(always)]
    fn reserve(&mut self) -> Result<()> {
        if self.free.len < 8 { self.add_slots() } else { Ok(()) }
    }

    #[inline(always)]
    fn push(&mut self, Entry { serial, node: cell, parent, g }: Entry, key: Cost) {
        self.free.len -= 1;
        let (slot, bucket) = (self.free.room[self.free.len], key.0 >> self.shift);
        let at = bucket as usize % BUCKETS;
        self.slots[slot as usize] = Slot { key, g, serial, cell, parent, next: self.heads[at] };
        if bucket <= self.bucket {
            self.put_in_front(slot);
        } else if bucket - self.bucket < BUCKETS as u64 {
            self.heads[at] = slot;
            self.occupied[at / 64] |= 1 << (at % 64);
        } else {
            self.put_in_heap(slot);
        }
    }

    #[inline(always)]
    fn pop(&mut self, may_drop: impl Fn(&Entry) -> bool) -> Option<Entry> {
        let slot = if self.chosen.is_some() { self.chosen.take() } else { self.remove(may_drop) }?;
        self.free.push(slot);
        Some(self.slots[slot as usize].entry())
    }
}

/// Puts the next to be taken last. A bucket's entries mostly are in that order, or nearly.
#[inline(never)]
fn sort(order: &mut [u32], slots: &[Slot], ties: Ties) {
    let mut moves_left = 2 * order.len() + MOST_MOVED;
    for start in 1..order.len() {
        let (slot, mut place) = (order[start], start);
        let new = &slots[slot as usize];
        while place > 0 && slots[order[place - 1] as usize].is_before(new, ties) {
            order[place] = order[place - 1];
            place -= 1;
        }
        order[place] = slot;
        if start - place > moves_left {
            return order.sort_unstable_by(
                #[inline(always)]
                |&a, &b| match slots[b as usize].is_before(&slots[a as usize], ties) {
                    true => Ordering::Less,
                    false => {
                        if a == b {
                            Ordering::Equal
                        } else {
                            Ordering::Greater
                        }
                    }
                },
            );
        }
        moves_left -= start - place;
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::choice::Choice;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    /// Keys that tie, that fill the ring, and that lie far beyond it or behind it.
    fn any_key() -> impl Strategy<Value = u64> {
        prop_oneof![0..4u64, 0..3000u64, 0..1u64 << 60]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        /// `None` is a pop.
        #[test]
        fn it_gives_the_order_of_a_heap(
            script in prop::collection::vec(prop::option::weighted(0.7, (any_key(), 0..5u32, 0..3u64)), 0..400),
            ties in select(Ties::ALL),
            reach in any_key(),
        ) {
            let (mut queue, mut heap) = (PriorityQueue::new(ties, Cost(reach)), BinaryHeap::new());
            let pops = std::iter::repeat_n(None, script.len());
            for (serial, line) in (0..).zip(script.into_iter().chain(pops)) {
                let Some((key, cell, g)) = line else {
                    let lowest = heap.pop().map(|Reverse((_, serial))| serial);
                    prop_assert_eq!(queue.peek().map(|entry| entry.serial), lowest);
                    prop_assert_eq!(queue.pop(|_| false).map(|entry| entry.serial), lowest);
                    continue;
                };
                let entry = Entry { serial, node: cell, parent: 0, g: Cost(g) };
                queue.reserve().unwrap();
                queue.push(entry, Cost(key));
                heap.push(Reverse((rank(&entry, Cost(key), ties), serial)));
            }
        }
    }

    #[test]
    fn only_a_live_tie_can_be_chosen() {
        let mut queue = PriorityQueue::new(Ties::Fifo, Cost(1));
        queue.reserve().unwrap();
        for (cell, key) in (0..).zip([4, 5, 5, 5, 6]) {
            queue.push(Entry { serial: cell, node: cell, parent: 0, g: Cost::ZERO }, Cost(key));
        }
        let is_stale = |entry: &Entry| entry.node == 0;
        let ties: Vec<_> = queue.ties(&is_stale).iter().map(|entry| entry.node).collect();
        assert_eq!(ties, [1, 2, 3]);
        assert_eq!([0, 4, 3].map(|cell| queue.choose(cell, &is_stale)), [false, false, true]);
        let taken: Vec<_> = std::iter::from_fn(|| queue.pop(|_| false)).map(|it| it.node).collect();
        assert_eq!(taken, [3, 0, 1, 2, 4]);
    }
}
