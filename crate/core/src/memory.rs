//! Map-sized buffers. A failed allocation would abort every widget on the page, so these report it.

use crate::error::Result;

/// What must stay free for the allocations that cannot report a failure: pictures and messages.
const HEADROOM: usize = 12 << 20;

/// Fails unless a buffer of `bytes` could be had now.
pub fn check_room(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes)?;
    std::hint::black_box(room);
    Ok(())
}

/// Fails unless the headroom is free. It also has the allocator obtain room for many small buffers
/// at once: each growth of the wasm's memory may set off the browser's garbage collector.
pub fn check_headroom() -> Result<()> {
    check_room(HEADROOM)
}

/// Makes room for `more` items, exactly.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve_exact(more)?;
    if more * size_of::<T>() < HEADROOM / 12 { Ok(()) } else { check_headroom() }
}

/// `vec![value; len]`.
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !fill_slice(&mut items, value.clone(), len)? {}
    Ok(items)
}

/// A few milliseconds' worth of [`filled`]. Says whether `items` has `len` items by now.
pub fn fill_slice<T: Clone>(items: &mut Vec<T>, value: T, len: usize) -> Result<bool> {
    let start = items.len();
    if start < len {
        reserve(items, len - start)?;
        items.push(value);
        // By doubling, since wasm copies in bulk but would fill one item at a time.
        let end = len.min(start + (4 << 20) / size_of::<T>());
        while items.len() < end {
            items.extend_from_within(start..items.len().min(start + end - items.len()));
        }
    }
    Ok(items.len() >= len)
}

/// `items.to_vec()`.
pub fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    reserve(&mut copy, items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// `items.push(item)`.
#[inline(always)]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    if items.len() == items.capacity() {
        reserve(items, items.len().max(4))?;
    }
    items.push(item);
    Ok(())
}

/// `&mut items[index]`, after filling a list that is too short with `blank`.
pub fn slot<T: Clone>(items: &mut Vec<T>, index: usize, blank: T) -> Result<&mut T> {
    if index >= items.len() {
        let len = (index + 1).max(2 * items.len());
        while !fill_slice(items, blank.clone(), len)? {}
    }
    Ok(&mut items[index])
}
