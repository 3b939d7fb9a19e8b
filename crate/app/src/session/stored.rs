//! A snapshot as the browser stores it: a small state that changes with every step, and the files,
//! which seldom change. Those may be large, so they are written a piece at a time. All is plain JSON.

use super::document::Spot;
use super::modes::Bookmark;
use super::practice::{Round, Standing};
use super::snapshot::Snapshot;
use crate::workspace::{Scenarios, Setting, Submission, TraceFile, Workspace};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use gridstep_core::board::Place;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_formats::ReadOptions;
use gridstep_teach::learn::practice::Score;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Version 1 of browser storage was the text of a workspace file.
const VERSION: u32 = 2;

/// What a piece holds at most: a few milliseconds of work.
const PIECE_CELLS: usize = 1 << 16;
const PIECE_BYTES: usize = 1 << 21;

macro_rules! stored {
    ($($item:item)+) => {$(
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )+};
}

stored! {
    pub struct StoredState {
        version: u32,
        settings: Vec<(String, String)>,
        is_preset_chosen: bool,
        explored: Option<StoredPlace>,
        round: StoredRound,
        /// The guesses about the source that the user changed.
        guesses: Vec<(String, String)>,
        scenario_row: usize,
        is_scenario_map_edited: bool,
        answer_row: Option<usize>,
    }

    /// The texts of one kind join up, in order.
    pub enum StoredPiece {
        /// Of a workspace file with the map alone.
        Map(String),
        /// Of the file that the map was read from.
        Source(String),
        Scenarios(String),
        Trace(String),
        /// Of a trace that lies on floor that was made up for it.
        TraceWithoutMap(String),
        /// One of a class's files, whole: its name, and its bytes in Base64.
        Answer(String, String),
        /// The name of one that could not be opened, and why.
        Unopened(String, String),
    }

    struct StoredPlace {
        step: u32,
        line: Option<u32>,
        /// Each a step, and then a row and a column, or a node and nothing.
        choices: Vec<(u32, i32, Option<i32>)>,
    }

    struct StoredRound {
        place: StoredPlace,
        steps: u32,
        right_first_time: u32,
        mistakes: u32,
        hints: u32,
        has_stumbled: bool,
        hints_for_step: u32,
        picked: Option<(i32, Option<i32>)>,
    }
}

impl Snapshot {
    pub fn state(&self) -> StoredState {
        let Standing { place, score, hints, picked } = self.round.standing();
        let source = &self.workspace.source;
        let scenarios = self.workspace.scenarios.as_ref();
        StoredState {
            version: VERSION,
            settings: owned(self.workspace.settings()),
            is_preset_chosen: self.is_preset_chosen,
            explored: self.bookmark.place().map(StoredPlace::from),
            round: StoredRound {
                place: place.into(),
                steps: score.steps,
                right_first_time: score.right_first_time,
                mistakes: score.mistakes,
                hints: score.hints,
                has_stumbled: score.has_stumbled,
                hints_for_step: *hints,
                picked: picked.map(pack),
            },
            guesses: owned(source.as_ref().map_or(Vec::new(), |it| it.options.entries())),
            scenario_row: scenarios.map_or(0, |scenarios| scenarios.index),
            is_scenario_map_edited: scenarios.is_some_and(|scenarios| scenarios.is_map_edited),
            answer_row: self.answer_row,
        }
    }

    /// One piece of the files, or past the last `None`.
    pub fn piece(&self, index: usize) -> Result<Option<StoredPiece>> {
        let Workspace { board, source, scenarios, trace, exercise, .. } = &self.workspace;
        // A graph is one piece.
        let (rows, band) = board.map().map_or((1, 1), |it| (it.rows(), PIECE_CELLS / it.cols()));
        let Some(index) = index.checked_sub(rows.div_ceil(band)) else {
            let (bare, rows) =
                (Workspace::new(board.clone()), index * band..rows.min((index + 1) * band));
            let text = if board.map().is_some() { bare.save_rows(rows) } else { bare.save() };
            return Ok(Some(StoredPiece::Map(text?)));
        };
        let Some(index) = index.checked_sub(exercise.class.len()) else {
            return Ok(Some(match &*exercise.class[index] {
                Submission { name, file: Ok(bytes) } => {
                    gridstep_core::memory::check_room(2 * bytes.len())?;
                    StoredPiece::Answer(name.clone(), BASE64.encode(bytes))
                }
                Submission { name, file: Err(why) } => {
                    StoredPiece::Unopened(name.clone(), why.clone())
                }
            }));
        };
        type Kind = fn(String) -> StoredPiece;
        let has_map = trace.as_ref().is_some_and(|it| it.has_map);
        let texts: [(_, Kind); 3] = [
            (source.as_ref().map(|it| &*it.text), StoredPiece::Source),
            (scenarios.as_ref().map(|it| &*it.text), StoredPiece::Scenarios),
            (
                trace.as_ref().map(|it| &*it.text),
                if has_map { StoredPiece::Trace } else { StoredPiece::TraceWithoutMap },
            ),
        ];
        let mut parts = texts
            .into_iter()
            .flat_map(|(text, kind)| cut(text.unwrap_or("")).map(move |part| (part, kind)));
        Ok(parts.nth(index).map(|(part, kind)| kind(part.into())))
    }

    pub fn load(
        state: StoredState,
        pieces: impl Iterator<Item = Result<StoredPiece>>,
    ) -> Result<Self> {
        check_version(state.version)?;
        let [mut map, mut source, mut scenarios, mut trace, mut mapless] =
            [const { String::new() }; 5];
        let mut class = Vec::new();
        for piece in pieces {
            match piece? {
                StoredPiece::Map(part) => append(&mut map, &part)?,
                StoredPiece::Source(part) => append(&mut source, &part)?,
                StoredPiece::Scenarios(part) => append(&mut scenarios, &part)?,
                StoredPiece::Trace(part) => append(&mut trace, &part)?,
                StoredPiece::TraceWithoutMap(part) => append(&mut mapless, &part)?,
                StoredPiece::Answer(name, text) => {
                    let file = BASE64.decode(text).map_err(|_| "its stored copy is damaged".into());
                    class.push(Submission { name, file });
                }
                StoredPiece::Unopened(name, why) => class.push(Submission { name, file: Err(why) }),
            }
        }

        let mut workspace = Workspace::load(&map)?;
        workspace.board.set_start(None);
        workspace.board.set_goals(&[]);
        workspace.exercise.class = class.into_iter().map(Rc::new).collect();
        for (name, value) in &state.settings {
            workspace.set(name, Some(value))?;
        }
        if !source.is_empty() {
            let mut options = ReadOptions::default();
            state.guesses.iter().try_for_each(|(name, value)| options.set(name, Some(value)))?;
            gridstep_core::memory::check_room(source.len())?;
            workspace.recall_source(source.into(), options);
        }
        if !scenarios.is_empty() {
            let (index, is_map_edited) = (state.scenario_row, state.is_scenario_map_edited);
            let scenarios = Scenarios::read(&scenarios)?;
            workspace.scenarios = Some(Scenarios { index, is_map_edited, ..scenarios });
        }
        for (text, has_map) in [(trace, true), (mapless, false)] {
            if !text.is_empty() {
                workspace.recall_trace(TraceFile::read(&text, has_map)?)?;
            }
        }

        let StoredRound { steps, right_first_time, mistakes, hints, has_stumbled, .. } =
            state.round;
        let round = Round::new(Standing {
            place: state.round.place.into(),
            score: Score { steps, right_first_time, mistakes, hints, has_stumbled },
            hints: state.round.hints_for_step,
            picked: state.round.picked.map(unpack),
        });
        Ok(Self {
            is_preset_chosen: state.is_preset_chosen,
            bookmark: Bookmark::new(state.explored.map(Spot::from)),
            round,
            answer_row: state.answer_row,
            ..Self::of(workspace)
        })
    }
}

fn check_version(version: u32) -> Result<()> {
    if version <= VERSION {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "it was stored by a newer gridstep: it is version {version}, and this one reads up to {VERSION}"
    )))
}

fn append(file: &mut String, part: &str) -> Result<()> {
    file.try_reserve(part.len())?;
    *file += part;
    Ok(())
}

/// A text in pieces, none of which splits a character.
fn cut(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = (1..=text.len().min(PIECE_BYTES)).rfind(|&end| text.is_char_boundary(end))?;
        let part;
        (part, text) = text.split_at(end);
        Some(part)
    })
}

fn owned(settings: Vec<(&str, String)>) -> Vec<Setting> {
    settings.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn pack(place: Place) -> (i32, Option<i32>) {
    match place {
        Place::Cell(cell) => (cell.row, Some(cell.col)),
        Place::Node(node) => (node as i32, None),
    }
}

fn unpack((first, col): (i32, Option<i32>)) -> Place {
    col.map_or(Place::Node(first as u32), |col| Cell::new(first, col).into())
}

impl From<&Spot> for StoredPlace {
    fn from(Spot { step, line, choices }: &Spot) -> Self {
        let choices =
            choices.iter().map(|&(step, place)| (step, pack(place).0, pack(place).1)).collect();
        Self { step: *step, line: *line, choices }
    }
}

impl From<StoredPlace> for Spot {
    fn from(StoredPlace { step, line, choices }: StoredPlace) -> Self {
        let choices = choices.iter().map(|&(step, row, col)| (step, unpack((row, col)))).collect();
        Self { step, line, choices }
    }
}
