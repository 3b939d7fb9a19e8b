//! The frontier as a table, in the order it will be taken.

use super::words::capitalized;
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::rules::{Quantity, Revisit};
use gridstep_core::timeline::{Moment, Waiting};
use std::ops::Range;

/// The next cell is looked for among this many rows, so that a window far down stays cheap.
const NEAR_TOP: usize = 1000;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FrontierTable {
    pub name: String,
    /// "cell" or "node".
    pub noun: &'static str,
    /// All entries, stale ones and those outside the window too.
    pub count: usize,
    /// The headings of each row's `values`.
    pub columns: Vec<&'static str>,
    pub rows: Vec<FrontierRow>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FrontierRow {
    pub place: Place,
    pub name: String,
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
    Route,
    GoalsLeft,
    Number(Quantity),
}

impl Column {
    fn heading(self) -> &'static str {
        match self {
            Self::Depth => "depth",
            Self::Side => "side",
            Self::Parent => "parent",
            Self::Route => "route",
            Self::GoalsLeft => "goals",
            Self::Number(quantity) => quantity.name(),
        }
    }
}

fn columns(moment: Moment) -> Vec<Column> {
    let traits = moment.traits();
    let is_tree =
        moment.timeline().rules().is_some_and(|it| it.revisit_in_force() == Revisit::Tree);
    let lists_routes = is_tree && !traits.is_recursive();
    let before_numbers = [
        (moment.problem().is_tour(), Column::GoalsLeft),
        (lists_routes, Column::Route),
        (traits.has_two_sides, Column::Side),
        (traits.ignores_costs() && traits.has_rounds, Column::Depth),
        (traits.ignores_costs() && !traits.has_rounds && !lists_routes, Column::Parent),
    ];
    let shown = before_numbers.into_iter().filter_map(|(is_shown, it)| is_shown.then_some(it));
    shown.chain(traits.numbers.iter().map(|&quantity| Column::Number(quantity))).collect()
}

/// "S → A → C", with the beginning of a long one left out.
pub fn route_text(moment: Moment, entry: &Waiting) -> String {
    let most = if entry.node.cell().is_some() { 3 } else { 7 };
    let mut names: Vec<_> =
        moment.route(entry.route()).take(most + 1).map(|it| it.node.to_string()).collect();
    if names.len() > most {
        names[most] = "…".into();
    }
    names.reverse();
    names.join(" → ")
}

/// On a tour: a few goals by name, or else how many.
pub fn goals_left_text(moment: Moment, entry: &Waiting) -> String {
    let (board, left) = (moment.problem().board(), entry.node.goals_left().unwrap_or_default());
    match left.len() {
        0 => "none".into(),
        1..=4 if board.graph().is_some() => {
            left.iter().map(|&goal| board.name(goal)).collect::<Vec<_>>().join(", ")
        }
        many => many.to_string(),
    }
}

/// The rows in `window`, with only the numbers that the algorithm uses.
pub fn frontier_table(moment: Moment, window: Range<usize>) -> FrontierTable {
    let (traits, columns) = (moment.traits(), columns(moment));
    let first = if window.start < NEAR_TOP { 0 } else { window.start };
    let (count, entries) = moment.frontier(first..window.end);
    // A tie may have been settled by hand, so the record has the last word.
    let coming = moment.timeline().expanded(moment.step() + 1);
    let has_next = first == 0 && !traits.is_recursive() && moment.outcome().is_none();
    let next = (entries.iter())
        .position(|entry| has_next && !entry.stale && coming.is_none_or(|node| node == entry.node));

    let mut rows = Vec::new();
    for (index, entry) in entries.iter().enumerate().skip(window.start - first) {
        let write = |&column: &Column| match column {
            Column::Depth => (count - 1 - first - index).to_string(),
            Column::Side => entry.side.name().into(),
            Column::Parent => entry.parent.map_or("none".into(), |parent| parent.to_string()),
            Column::Route => route_text(moment, entry),
            Column::GoalsLeft => goals_left_text(moment, entry),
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
        let (place, name) = (entry.node.place(), entry.node.to_string());
        rows.push(FrontierRow { place, name, values, stale, next, fresh, note });
    }
    let name = capitalized(traits.frontier.label());
    let noun = moment.problem().board().noun();
    FrontierTable {
        name,
        noun,
        count,
        columns: columns.into_iter().map(Column::heading).collect(),
        rows,
    }
}
