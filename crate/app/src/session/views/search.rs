//! The panels on one run, at the step in view.

use super::graph::edges_in_words;
use crate::scene::Axes;
use crate::session::playhead::Playhead;
use crate::session::practice::hidden_numbers;
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::prose::Prose;
use gridstep_teach::explain::{self, CellReport, FrontierTable, Guarantee, RuleField, Verdict};
use std::ops::Range;

/// A path is listed up to this many cells. `output.txt` has all of it.
const LISTED_CELLS: usize = 40;

views! {
    pub struct CodeView {
        pub lines: Vec<String>,
        pub current: usize,
    }

    pub struct ResultView<'a> {
        pub verdict: &'a Verdict,
        pub path: Prose,
    }

    pub struct RulesView {
        pub fields: Vec<RuleField>,
        pub guarantee: Option<Guarantee>,
        pub assumptions: Option<String>,
    }

    pub struct CellView {
        pub report: CellReport,
        /// The cell under the axes in view, if those are not (row, col).
        pub coordinates: Option<String>,
        /// A node's edges, in words.
        pub edges: Prose,
    }
}

/// Line by line, it leaves out the entries that the step is yet to queue.
pub fn frontier(playhead: Playhead, run: usize, window: Range<usize>) -> Option<FrontierTable> {
    let mut table = explain::frontier_table(
        playhead.moment(run).filter(|_| !playhead.is_practicing())?,
        window,
    );
    if let Some((lines, at)) = playhead.lines() {
        let listed = table.rows.len();
        table.rows.retain(|row| {
            !(row.fresh && lines[at + 1..].iter().any(|line| line.changes == Some(row.place)))
        });
        table.count -= listed - table.rows.len();
    }
    Some(table)
}

impl CodeView {
    pub(in crate::session) fn new(playhead: Playhead, run: usize) -> Self {
        let rules = playhead.workspace.rules(run);
        let current = match playhead.lines() {
            Some((lines, at)) => lines[at].code,
            None if playhead.step() == 0 => 0,
            None => explain::main_line(&rules),
        };
        Self { lines: explain::pseudocode(&rules, &playhead.workspace.board), current }
    }
}

impl<'a> ResultView<'a> {
    pub(in crate::session) fn new(playhead: Playhead<'a>, run: usize) -> Option<Self> {
        let path = explain::path_text(
            &playhead.workspace.board,
            &playhead.moment(run)?.outcome()?.path,
            LISTED_CELLS,
        );
        Some(Self { verdict: playhead.verdict(run)?, path })
    }
}

impl RulesView {
    pub(in crate::session) fn new(playhead: Playhead, run: usize) -> Self {
        // A search that was refused promises nothing.
        let analysis = playhead.moment(run).and_then(|_| playhead.runs.get(run)?.analysis());
        let mut fields =
            explain::rule_fields(&playhead.workspace.options(run), &playhead.workspace.board);
        let is_trace = playhead.workspace.trace_of(run).is_some();
        fields.retain(|field| !is_trace || field.is_of_movement());
        fields.retain(|field| field.applies || field.name != "visit");
        let guarantee = analysis.filter(|_| !is_trace).map(|analysis| analysis.guarantee());
        Self { assumptions: explain::assumptions(&fields), fields, guarantee }
    }
}

impl CellView {
    pub(in crate::session) fn new(playhead: Playhead, run: usize, place: Place) -> Option<Self> {
        let axes = playhead.workspace.view.axes;
        let cell =
            playhead.workspace.board.map().zip(place.cell()).filter(|_| axes != Axes::RowCol);
        let coordinates = (cell.map(|(map, cell)| axes.coordinates(map, cell)))
            .map(|(x, y)| format!("({x}, {y}) as {}", axes.label()));
        let to_come =
            playhead.lines().map_or(Vec::new(), |(mut lines, at)| lines.split_off(at + 1));
        let hidden = hidden_numbers(playhead, place);
        let mut report = explain::cell_report(playhead.moment(run)?, place, &to_come, &hidden);
        if playhead.is_practicing() {
            report.history.clear();
        }
        Some(Self { report, coordinates, edges: edges_in_words(&playhead.workspace.board, place) })
    }
}
