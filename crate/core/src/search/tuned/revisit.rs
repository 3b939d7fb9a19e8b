//! What each `revisit` rule does with a new route, and with an old entry.

use super::nodes::{Known, Nodes};
use super::{Arrival, Cost, Entry, Skip};
use crate::rules::Revisit;
use std::hint::select_unpredictable;

/// Whether a route that costs `g` is queued, and why.
#[inline(always)]
pub fn admit(rule: Revisit, known: Known, g: Cost) -> Result<Arrival, Skip> {
    let is_wanted = match rule {
        Revisit::Relax => g < known.g(),
        Revisit::RelaxOpen => g < known.g() && !known.is_closed(),
        Revisit::Never => !known.is_seen(),
        Revisit::Overwrite | Revisit::Duplicate => !known.is_closed(),
        Revisit::Tree => unreachable!("a grid refuses tree search"),
    };
    let again = match rule {
        Revisit::Overwrite => Arrival::Overwritten,
        Revisit::Duplicate => Arrival::Duplicated,
        _ if known.is_closed() => Arrival::Reopened,
        _ => Arrival::Improved,
    };
    match is_wanted {
        true => Ok(select_unpredictable(known.is_seen(), again, Arrival::Opened)),
        false => Err(skip_reason(rule, known.is_closed())),
    }
}

/// Why a route to a known cell was turned down, given that it was.
#[inline(always)]
pub fn skip_reason(rule: Revisit, is_closed: bool) -> Skip {
    match rule {
        Revisit::Relax => Skip::NotCheaper,
        _ if is_closed => Skip::Closed,
        Revisit::Never => Skip::Discovered,
        _ => Skip::NotCheaper,
    }
}

/// Whether an entry is of no more use. Once it is, it stays so.
#[inline(always)]
pub fn is_stale(rule: Revisit, nodes: &Nodes, entry: &Entry) -> bool {
    match rule {
        Revisit::Overwrite | Revisit::Duplicate => nodes.known(entry.node).is_closed(),
        _ => !nodes.known(entry.node).is_open_at(entry.g),
    }
}
