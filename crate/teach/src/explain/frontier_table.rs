//! The frontier as a table, in the order it will be taken.

use super::words::capitalized;
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::rules::{Quantity, Traits};
use gridstep_core::timeline::Moment;
use std::ops::Range;

/// The next cell is looked for among this many rows, so that a window far down stays cheap.
const NEAR_TOP: usize = 1000;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FrontierTable {
    pub name: String,
    /// All entries, stale ones and those outside the window too.
    pub count: usize,
    /// The headings of each row's `values`.
    pub columns: Vec<&'static str>,
    pub rows: Vec<FrontierRow>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FrontierRow {
    pub cell: Cell,
    pub values: Vec<String>,
    pub stale: bool,
    /// The next step takes this entry.
    pub next: bool,
    /// This step queued it.
    pub fresh: bool,
    /// Those flags in a word.
    pub note: &'static str,
}

#[derive(Clone, Copy)]
enum Column {
    Depth,
    Side,
    Parent,
    Number(Quantity),
}

impl Column {
    fn heading(self) -> &'static str {
        match self {
            Self::Depth => "depth",
            Self::Side => "side",
            Self::Parent => "parent",
            Self::Number(quantity) => quantity.name(),
        }
    }
}

fn columns(traits: Traits) -> Vec<Column> {
    if traits.ignores_costs() {
        return vec![if traits.has_rounds { Column::Depth } else { Column::Parent }];
    }
    let numbers = traits.numbers.iter().map(|&quantity| Column::Number(quantity));
    traits.has_two_sides.then_some(Column::Side).into_iter().chain(numbers).collect()
}

/// The rows in `window`, with only the numbers that the algorithm uses.
pub fn frontier_table(moment: Moment, window: Range<usize>) -> FrontierTable {
    let (traits, columns) = (moment.traits(), columns(moment.traits()));
    let first = if window.start < NEAR_TOP { 0 } else { window.start };
    let (count, entries) = moment.frontier(first..window.end);
    // A tie may have been settled by hand, so the record has the last word.
    let coming = moment.timeline().expanded(moment.step() + 1);
    let has_next = first == 0 && !traits.is_recursive() && moment.outcome().is_none();
    let next = (entries.iter())
        .position(|entry| has_next && !entry.stale && coming.is_none_or(|cell| cell == entry.cell));

    let mut rows = Vec::new();
    for (index, entry) in entries.iter().enumerate().skip(window.start - first) {
        let write = |&column: &Column| match column {
            Column::Depth => (count - 1 - first - index).to_string(),
            Column::Side => entry.side.name().into(),
            Column::Parent => entry.parent.map_or("none".into(), |parent| parent.to_string()),
            Column::Number(quantity) => entry.numbers.get(quantity).to_string(),
        };
        let (stale, next) = (entry.stale, next == Some(index));
        let fresh = entry.queued >= moment.step();
        let note = match () {
            _ if stale => "stale",
            _ if next => "next",
            _ if traits.is_recursive() && first + index == 0 => "current",
            _ if fresh => "new",
            _ => "",
        };
        let values = columns.iter().map(write).collect();
        rows.push(FrontierRow { cell: entry.cell, values, stale, next, fresh, note });
    }
    let name = capitalized(traits.frontier.label());
    FrontierTable { name, count, columns: columns.into_iter().map(Column::heading).collect(), rows }
}
