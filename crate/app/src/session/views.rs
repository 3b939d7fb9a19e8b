//! What the panels show, as ready-made words and numbers. Each is computed only when asked for.

use super::{Run, Session, Tool};
use crate::scene::Axes;
use crate::workspace::Mode;
use gridstep_core::choice::{Choice, kebab_case};
use gridstep_core::map::Cell;
use gridstep_core::rules::{Algorithm, Moves, Preset};
use gridstep_core::search::unmet_needs;
use gridstep_core::text::precise;
use gridstep_formats::Guess;
use gridstep_teach::explain::{
    self, CellReport, Figures, FrontierTable, Guarantee, RuleField, Verdict,
};
use serde::Serialize;
use std::ops::Range;

/// A path is listed up to this many cells. `output.txt` has all of it.
const LISTED_CELLS: usize = 40;

macro_rules! views {
    ($($item:item)+) => {$(
        #[derive(Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )+};
}

views! {
    /// What nearly every panel needs.
    pub struct Overview<'a> {
        pub title: &'a str,
        pub mode: Mode,
        pub rows: usize,
        pub cols: usize,
        pub runs: Vec<RunView>,
        pub step: u32,
        pub steps: u32,
        /// Whether `steps` may yet grow.
        pub is_recording: bool,
        /// Whether the step that was asked for is not recorded yet.
        pub is_seeking: bool,
        pub is_at_end: bool,
        pub is_by_line: bool,
        pub progress: Option<Progress>,
        pub is_cancelled: bool,
        pub revision: u32,
        pub can_undo: bool,
        pub can_redo: bool,
        pub tool: Tool,
        pub paint_cost: f64,
        pub axes: Axes,
        pub is_zoomed: bool,
        pub shows_flaws: bool,
        pub shows_tie: bool,
        pub selected: Option<Cell>,
        pub hovered: Option<Cell>,
        pub walk: Option<String>,
        pub has_diagonals: bool,
        /// Whether Check my answer holds a text.
        pub has_answer: bool,
        /// A word on the rules that the map did not take over from the example before it.
        pub left_rules: Option<String>,
    }

    pub struct RunView {
        pub algorithm: Algorithm,
        /// What the DFS button means under the preset.
        pub dfs: Algorithm,
        pub preset: Preset,
        pub rules: String,
        /// The rules in which it differs from the other run.
        pub contrast: String,
        /// Why the step, or the line, happened.
        pub sentence: String,
        pub error: Option<String>,
        /// Whether a change of rules would mend the error.
        pub has_needs: bool,
    }

    pub struct Progress {
        pub label: &'static str,
        /// From 0 to 1. Nobody knows how long a search will be.
        pub share: Option<f64>,
    }

    pub struct CodeView {
        pub lines: Vec<String>,
        pub current: usize,
    }

    pub struct ResultView<'a> {
        pub verdict: &'a Verdict,
        pub path: String,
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
    }

    pub struct ReadingView<'a> {
        pub summary: &'a str,
        pub notes: &'a [String],
        pub guesses: &'a [Guess],
    }

    pub struct ScenarioView {
        pub index: usize,
        pub count: usize,
        /// The published length, unless an endpoint has been moved or the map edited since.
        pub length: Option<String>,
    }

    pub struct Comparison<'a> {
        /// One for each run, be it refused.
        pub runs: Vec<Figures>,
        /// For each run, steps and the frontier's size after them.
        pub sizes: Vec<&'a [(u32, u32)]>,
        pub parting: Option<&'a (u32, String)>,
        /// Every algorithm, as far as they have run.
        pub all: &'a [Figures],
        pub error: Option<String>,
    }
}

impl Session {
    pub fn overview(&self) -> Overview<'_> {
        let (workspace, view) = (&self.workspace, &self.workspace.view);
        Overview {
            title: &workspace.title,
            mode: view.mode,
            rows: workspace.map.rows(),
            cols: workspace.map.cols(),
            runs: (0..self.runs.len()).map(|run| self.run_view(run)).collect(),
            step: self.step(),
            steps: self.steps(),
            is_recording: self.is_recording(),
            is_seeking: self.is_recording() && !self.is_cancelled && view.step >= self.steps(),
            is_at_end: self.is_at_end(),
            is_by_line: view.line.is_some(),
            progress: self.progress(),
            is_cancelled: self.is_cancelled,
            revision: self.revision,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            tool: self.tool,
            paint_cost: self.paint_cost,
            axes: view.axes,
            is_zoomed: view.camera.zoom > 1.0,
            shows_flaws: view.flaws,
            shows_tie: view.tie,
            selected: self.selected,
            hovered: self.hovered,
            walk: self.walk_report(),
            has_diagonals: workspace.options(0).rules(&workspace.map).moves == Moves::Eight,
            has_answer: !workspace.exercise.answer.is_empty(),
            left_rules: self.left_rules(),
        }
    }

    fn run_view(&self, index: usize) -> RunView {
        let (run, options) = (&self.runs[index], self.workspace.options(index));
        let line = self.lines().map(|(mut lines, at)| lines.swap_remove(at).text);
        RunView {
            algorithm: options.rules(&self.workspace.map).algorithm,
            dfs: options.preset.unwrap_or(Preset::None).dfs(),
            preset: options.preset.unwrap_or(Preset::None),
            contrast: self.contrast(index),
            rules: run.problem().map(explain::rules_summary).unwrap_or_default(),
            sentence: line
                .or_else(|| self.moment(index).map(explain::sentence))
                .filter(|_| !self.is_practicing())
                .unwrap_or_default(),
            error: run.error.as_ref().map(ToString::to_string),
            has_needs: run.problem().is_some_and(|problem| unmet_needs(problem).next().is_some()),
        }
    }

    fn contrast(&self, run: usize) -> String {
        if self.runs.len() < 2 {
            return String::new();
        }
        let [own, other] = [run, 1 - run]
            .map(|run| explain::rule_fields(&self.workspace.options(run), &self.workspace.map));
        let differing = own.iter().zip(&other).filter(|(own, other)| {
            own.value != other.value && own.applies && !["preset", "algorithm"].contains(&own.name)
        });
        differing
            .map(|(own, _)| format!("{}: {}", kebab_case(own.name), own.value))
            .collect::<Vec<_>>()
            .join(" · ")
    }

    /// What [`Session::work`] has left to do.
    pub(super) fn progress(&self) -> Option<Progress> {
        if let Some(progress) = self
            .generating_progress()
            .or_else(|| self.hunt_progress())
            .or_else(|| self.check_progress())
        {
            return Some(progress);
        }
        if self.is_recording() {
            return Some(Progress { label: "Searching", share: None });
        }
        if let Some(run) = self.runs.iter().find(|run| run.is_judging()) {
            let share = run.analysis.as_ref().map(|analysis| analysis.progress());
            return Some(Progress { label: "Finding the cheapest path", share });
        }
        let (race, _) = self.race.as_ref()?.as_ref().ok().filter(|(_, is_done)| !is_done)?;
        Some(Progress { label: "Running every algorithm", share: Some(race.progress()) })
    }

    /// Line by line, it leaves out the entries that the step is yet to queue.
    pub fn frontier(&self, run: usize, window: Range<usize>) -> Option<FrontierTable> {
        let mut table =
            explain::frontier_table(self.moment(run).filter(|_| !self.is_practicing())?, window);
        if let Some((lines, at)) = self.lines() {
            let listed = table.rows.len();
            table.rows.retain(|row| {
                !(row.fresh && lines[at + 1..].iter().any(|line| line.changes == Some(row.cell)))
            });
            table.count -= listed - table.rows.len();
        }
        Some(table)
    }

    pub fn code(&self, run: usize) -> CodeView {
        let rules = self.workspace.options(run).rules(&self.workspace.map);
        let current = match self.lines() {
            Some((lines, at)) => lines[at].code,
            None if self.step() == 0 => 0,
            None => explain::main_line(&rules),
        };
        CodeView { lines: explain::pseudocode(&rules), current }
    }

    /// A run's verdict, while its end is in view.
    pub(super) fn verdict(&self, run: usize) -> Option<&Verdict> {
        self.moment(run)?.outcome().filter(|_| self.runs.len() > 1 || self.is_at_end())?;
        self.runs[run].verdict.as_ref()
    }

    pub fn result(&self, run: usize) -> Option<ResultView<'_>> {
        let path = explain::path_text(&self.moment(run)?.outcome()?.path, LISTED_CELLS);
        Some(ResultView { verdict: self.verdict(run)?, path })
    }

    pub fn rules(&self, run: usize) -> RulesView {
        // A search that was refused promises nothing.
        let analysis = self.moment(run).and_then(|_| self.runs[run].analysis.as_ref());
        let fields = explain::rule_fields(&self.workspace.options(run), &self.workspace.map);
        let guarantee = analysis.map(|analysis| analysis.guarantee());
        RulesView { assumptions: explain::assumptions(&fields), fields, guarantee }
    }

    /// The cell under the cursor.
    pub fn cell(&self, run: usize) -> Option<CellView> {
        let (cell, axes) = (self.selected?, self.workspace.view.axes);
        let (x, y) = axes.coordinates(&self.workspace.map, cell);
        let coordinates = (axes != Axes::RowCol).then(|| format!("({x}, {y}) as {}", axes.label()));
        let to_come = self.lines().map_or(Vec::new(), |(mut lines, at)| lines.split_off(at + 1));
        let mut report =
            explain::cell_report(self.moment(run)?, cell, &to_come, &self.hidden_numbers(cell));
        if self.is_practicing() {
            report.history.clear();
        }
        Some(CellView { report, coordinates })
    }

    pub fn reading(&self) -> Option<ReadingView<'_>> {
        let source = self.workspace.source.as_ref()?;
        Some(ReadingView {
            summary: &source.summary,
            notes: &source.notes,
            guesses: &source.guesses,
        })
    }

    /// The row of the scenario file that was picked last, while the map in view fits it.
    pub fn scenario(&self) -> Option<ScenarioView> {
        let (scenarios, map) = (self.workspace.scenarios.as_ref()?, &self.workspace.map);
        let row = scenarios.rows.get(scenarios.index);
        let row = row.filter(|row| (row.rows, row.cols) == (map.rows(), map.cols()))?;
        let is_in_use = (map.start, map.goal) == (Some(row.start), Some(row.goal));
        Some(ScenarioView {
            index: scenarios.index,
            count: scenarios.rows.len(),
            length: (is_in_use && !scenarios.is_map_edited).then(|| precise(row.length)),
        })
    }

    pub fn comparison(&self) -> Comparison<'_> {
        let timelines: Vec<_> = self.runs.iter().map(|run| run.timeline.as_ref()).collect();
        let figures = |run: &Run| match &run.timeline {
            Some(timeline) => {
                explain::figures(timeline, run.verdict.as_ref().and_then(|it| it.cheapest_cost))
            }
            None => Figures { note: "Did not run".into(), ..Figures::default() },
        };
        let race = self.race.as_ref();
        Comparison {
            runs: self.runs.iter().map(figures).collect(),
            sizes: timelines
                .iter()
                .map(|it| it.map_or(&[][..], |it| &it.sizes().samples))
                .collect(),
            parting: match timelines[..] {
                [Some(first), Some(second)] if !self.is_recording() => {
                    self.parting.get_or_init(|| explain::first_difference(first, second)).as_ref()
                }
                _ => None,
            },
            all: race.and_then(|race| race.as_ref().ok()).map_or(&[], |(race, _)| race.rows()),
            error: race.and_then(|race| race.as_ref().err()).map(ToString::to_string),
        }
    }
}
