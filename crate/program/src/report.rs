//! What a test found.

use gridstep_core::choice;
use gridstep_core::map::{Cell, Map};
use gridstep_core::prose::Prose;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

choice! {
    TestVerdict {
        Passed = "passed", "Passed";
        Failed = "failed", "Failed";
        Unsure = "unsure", "Unsure";
    }
}

choice! {
    /// What is wrong with an answer.
    Failure {
        Dearer = "dearer", "Its path is not the cheapest";
        Illegal = "illegal", "Its path is not legal";
        Missed = "missed", "It misses a path";
        WrongCost = "wrong-cost", "Its cost is not what its path costs";
        Crash = "crash", "It crashes";
        Endless = "endless", "It does not end";
    }
}

choice! {
    /// What is wrong with a run.
    Slip {
        Overestimate = "overestimate", "h overestimates";
        TurnedDown = "turned-down", "A cheaper route is turned down";
        StalePriority = "stale-priority", "A cheaper route keeps the old priority";
        Overwritten = "overwritten", "A dearer route overwrites a cheaper one";
        Direction = "direction", "A direction is never tried";
        Refused = "refused", "A legal move is refused";
        WrongEntry = "wrong-entry", "The queue gives up the wrong entry";
        WrongG = "wrong-g", "g is not the parent's plus the move";
        NoG = "no-g", "The priority leaves out g";
        EarlyGoal = "early-goal", "The goal is tested too early";
        OffMap = "off-map", "An index leaves the map";
        BadMove = "bad-move", "It makes a move that is not allowed";
        Repeats = "repeats", "Cells are expanded again and again";
        WrongPath = "wrong-path", "The path is not the route that the search found";
    }
}

/// It serializes as `gridstep test --json` prints it, with sentences as plain text.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub verdict: TestVerdict,
    pub failure: Option<Failure>,
    /// The verdict in a sentence.
    #[serde(serialize_with = "Prose::serialize_text")]
    pub headline: Prose,
    /// The smallest failing map that was found, with its start and goal.
    #[serde(serialize_with = "as_grid")]
    pub witness: Option<Map>,
    /// Why it fails, or why gridstep is unsure.
    #[serde(serialize_with = "as_text")]
    pub cause: Option<Prose>,
    pub slip: Option<Slip>,
    /// The file that `line` is in.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub step: Option<u32>,
    /// What the cause is about, to be marked on the witness.
    #[serde(skip)]
    pub mark: Option<Mark>,
    /// `None` if no way to call the program was found.
    pub convention: Option<Convention>,
    pub traceback: Option<String>,
    /// When unsure: the line of Python to add to the program.
    pub advice: Option<String>,
    pub notes: Vec<String>,
    /// How many maps it was tried on.
    pub maps: usize,
    /// Python that fails until the program is right on the witness.
    pub unit_test: Option<String>,
    /// The run on the witness or, after a pass, on the first map.
    #[serde(skip)]
    pub run: Option<OwnRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    pub cell: Cell,
    /// Where the move into `cell` comes from, if the cause is a move.
    pub from: Option<Cell>,
    /// A few words for the cell, such as "could be 2".
    pub label: Option<String>,
}

/// How a program was called, and what it was judged by.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Convention {
    /// The values of the options that would say the same, such as `call` and `moves`.
    #[serde(flatten)]
    pub options: BTreeMap<&'static str, String>,
    /// The same in short phrases: "astar(grid, start, goal)", "1 is a wall", "4 directions".
    pub words: Vec<String>,
}

/// A program's run on one map, to be stepped through.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OwnRun {
    /// A Posthoc trace, which holds the map and the rules of a correct search. It has no steps if
    /// the program's frontier could not be followed.
    pub trace: String,
    /// The lines that it ran, in order.
    pub lines: Vec<RunLine>,
    pub printed: String,
    /// Whether the program went on after the last of `lines`.
    #[serde(rename = "isCut")]
    pub is_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunLine {
    /// The step of the trace during which it ran: 0 before the first.
    pub step: u32,
    pub file: String,
    pub line: u32,
    /// The variables that the line names, once it has run: ("near", "(1, 2)").
    pub values: Vec<(String, String)>,
    /// How many characters (code points) of `printed` there were by then.
    pub printed: usize,
    /// Whether this is the moment that the cause tells of.
    #[serde(rename = "isCause")]
    pub is_cause: bool,
}

impl Report {
    pub(crate) fn new(verdict: TestVerdict, headline: impl Into<Prose>) -> Self {
        Self {
            verdict,
            failure: None,
            headline: headline.into(),
            witness: None,
            cause: None,
            slip: None,
            file: None,
            line: None,
            step: None,
            mark: None,
            convention: None,
            traceback: None,
            advice: None,
            notes: Vec::new(),
            maps: 0,
            unit_test: None,
            run: None,
        }
    }

    /// For a program that could not be tested at all, such as a file that cannot be read.
    pub fn unsure(why: &str) -> Self {
        Self { cause: Some(why.into()), ..Self::new(TestVerdict::Unsure, "It could not be run.") }
    }
}

fn as_text<S: Serializer>(prose: &Option<Prose>, to: S) -> Result<S::Ok, S::Error> {
    prose.as_deref().serialize(to)
}

fn as_grid<S: Serializer>(map: &Option<Map>, to: S) -> Result<S::Ok, S::Error> {
    let Some(map) = map else { return to.serialize_none() };
    let number = |cell| match map.cost(cell).unwrap_or(-1.0) {
        whole if whole.fract() == 0.0 => serde_json::Value::from(whole as i64),
        cost => cost.into(),
    };
    let cells: Vec<_> = map.cells().map(number).collect();
    let mut fields = to.serialize_map(None)?;
    fields.serialize_entry("grid", &cells.chunks(map.cols()).collect::<Vec<_>>())?;
    fields.serialize_entry("start", &map.start)?;
    fields.serialize_entry("goal", &map.goal)?;
    fields.end()
}
