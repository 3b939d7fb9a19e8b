//! The one state behind undo, links, files, storage and attributes.

mod edit;
mod examples;
mod file;
mod history;
mod link;
mod open;
mod scenarios;
mod settings;
mod trace;

pub use edit::line_between;
pub use examples::{EXAMPLES, Example};
pub use file::is_workspace;
pub use history::History;
pub use link::{MAX_LINK, parse_fragment};
pub use scenarios::Scenarios;
pub use settings::{Setting, opening_names, setting_names};
pub use trace::TraceFile;

use crate::scene::{Axes, Camera};
use gridstep_core::board::{Board, Place};
use gridstep_core::choice;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Map};
use gridstep_core::rules::Options;
use gridstep_core::search::Problem;
use gridstep_formats::{Coordinates, Guess, ReadOptions};
use gridstep_teach::learn::Expectation;
use std::rc::Rc;

/// The step that stays on the end of a search, and the line that stays on the end of a step.
pub const END: u32 = u32::MAX;

choice! {
    Mode {
        Explore = "explore", "Explore";
        Compare = "compare", "Compare";
        Practice = "practice", "Practice";
        Check = "check", "Check my answer";
        Program = "program", "Test my program";
    }
}

impl Mode {
    /// In practice, checking and testing, the search itself is not on show.
    pub fn is_exercise(self) -> bool {
        matches!(self, Self::Practice | Self::Check | Self::Program)
    }
}

/// Cloning one is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    pub title: String,
    /// Holds the start and the goal.
    pub map: Map,
    /// The file that the map came from, until the map is edited.
    pub source: Option<Rc<Source>>,
    pub scenarios: Option<Scenarios>,
    /// Somebody's search on this map, to be shown in place of ours or beside it.
    pub trace: Option<TraceFile>,
    /// The rules of each run. Those after the first hold only how they differ from it.
    pub runs: Vec<Options>,
    /// Tied cells that the first run takes in place of the rules' own choice, by step.
    pub choices: Vec<(u32, Cell)>,
    pub view: View,
    pub exercise: Exercise,
}

/// A file and how it was read, kept so that a guess can be changed.
#[derive(Debug, PartialEq)]
pub struct Source {
    pub text: Rc<str>,
    pub options: ReadOptions,
    /// The start and the goal as they were read. Any others are the user's.
    pub ends: [Option<Cell>; 2],
    pub summary: String,
    pub notes: Vec<String>,
    /// Whether the last note says which ends were chosen for it.
    pub has_note_on_ends: bool,
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub mode: Mode,
    pub step: u32,
    /// The line of the step that is in view, when stepping line by line.
    pub line: Option<u32>,
    pub axes: Axes,
    pub camera: Camera,
    /// Whether to mark the cells where the heuristic fails.
    pub flaws: bool,
    /// Whether to draw another path that is as cheap.
    pub tie: bool,
}

/// What practice asks for, and what is being checked or tested.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exercise {
    /// The seed that the map was made from.
    pub seed: Option<u32>,
    pub exact_ties: bool,
    pub ask_numbers: bool,
    pub answer: String,
    /// Other people's work, which no link or file ever holds.
    pub class: Vec<Rc<Submission>>,
    pub expect: Option<Expectation>,
    pub answer_coordinates: Option<Coordinates>,
    /// The user's program. Only the site's tester reads it, so here it is mere text.
    pub program: Rc<str>,
}

/// One student's answer.
#[derive(Debug, PartialEq, Eq)]
pub struct Submission {
    pub name: String,
    /// Its bytes, or why they could not be had.
    pub file: std::result::Result<Vec<u8>, String>,
}

/// What the user has agreed to share, beside the map and the rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Consent {
    /// The step in view. In practice, that is the answers given so far.
    pub step: bool,
    /// The text in Check my answer.
    pub answer: bool,
    /// The code in Test my program.
    pub program: bool,
}

impl Workspace {
    /// Endpoints that the map lacks become its first and last floor cell.
    pub fn new(mut map: Map) -> Self {
        if let Ok((start, goals)) = Options::default().ends(&map.clone().into()) {
            (map.start, map.goal) = (start.cell(), goals[0].cell());
        }
        let view = View {
            mode: Mode::Explore,
            step: 0,
            line: None,
            axes: Axes::RowCol,
            camera: Camera::default(),
            flaws: false,
            tie: false,
        };
        Self {
            title: String::new(),
            map,
            source: None,
            scenarios: None,
            trace: None,
            runs: vec![Options::default()],
            choices: Vec::new(),
            view,
            exercise: Exercise::default(),
        }
    }

    /// Whether the two have one map, as far as can be told without comparing its cells.
    pub fn has_map_of(&self, other: &Self) -> bool {
        let ends = |map: &Map| (map.start, map.goal);
        self.map.shares_cells_with(&other.map) && ends(&self.map) == ends(&other.map)
    }

    /// What may leave the user's hands.
    pub fn shared(&self, consent: Consent) -> Self {
        let mut shared = self.clone();
        if !consent.answer {
            shared.exercise.answer.clear();
        }
        if !consent.program {
            shared.exercise.program = "".into();
        }
        if !consent.step {
            shared.view.step = 0;
            shared.choices.retain(|_| self.view.mode != Mode::Practice);
            shared.trace.take_if(|_| self.view.mode == Mode::Practice);
        }
        shared
    }

    /// How many runs are in view.
    pub fn run_count(&self) -> usize {
        if self.view.mode == Mode::Compare { 2 } else { 1 }
    }

    /// All the options of a run. A later run with a preset of its own takes none from the first.
    /// A trace is judged by the first run's.
    pub fn options(&self, run: usize) -> Options {
        if run == 0 || self.trace_of(run).is_some() {
            return self.runs[0];
        }
        let own = self.differences(run);
        let mut options = if own.preset.is_some() { own } else { self.runs[0] };
        for (name, value) in own.entries() {
            options.set(name, Some(&value)).expect("an option reads what it wrote");
        }
        options
    }

    /// How a later run differs from the first. Until that is said, it is by its algorithm.
    pub fn differences(&self, run: usize) -> Options {
        use gridstep_core::rules::Algorithm::{AStar, Dijkstra};
        self.runs.get(run).copied().unwrap_or_else(|| {
            let is_a_star = self.runs[0].rules(&self.map).algorithm == AStar;
            Options {
                algorithm: Some(if is_a_star { Dijkstra } else { AStar }),
                ..Options::default()
            }
        })
    }

    pub fn problem(&self, run: usize) -> Result<Problem> {
        Problem::new(&self.board(), &self.options(run))
    }

    pub fn board(&self) -> Board {
        self.map.clone().into()
    }

    pub fn chosen_places(&self) -> Vec<(u32, Place)> {
        self.choices.iter().map(|&(step, cell)| (step, cell.into())).collect()
    }
}
