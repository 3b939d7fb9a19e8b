//! Recognizing a trace, and reading one strictly.

use super::VERSION;
use super::events::Events;
use super::grid_trace::{End, GridEvent, GridTrace, extent};
use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, MAX_SIDE};
use gridstep_core::text::{count, excerpt};
use gridstep_core::trace::Action;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
struct File<'a> {
    /// Older traces call it `eventList`.
    #[serde(borrow, alias = "eventList")]
    events: Events<'a>,
    gridstep: Option<Ours>,
}

#[derive(Deserialize)]
struct Ours {
    version: u32,
    workspace: Option<String>,
    /// As (row, col). Parents alone do not give the path of a search from both ends.
    #[serde(default)]
    path: Vec<(u16, u16)>,
    #[serde(default, rename = "isForPosthoc")]
    is_for_posthoc: bool,
}

/// No map file has these keys.
pub fn is_json(text: &str) -> bool {
    let has = |keys: [&str; 2]| keys.iter().any(|key| text.contains(key));
    match text.trim_start().chars().next() {
        Some('{') => has(["\"events\"", "\"eventList\""]) && has(["\"version\"", "\"expanding\""]),
        Some('[') => text.contains("\"expanding\""),
        _ => false,
    }
}

/// Such a trace has to be turned into JSON before it is read.
pub fn is_yaml(text: &str) -> bool {
    let has = |key| text.contains(key) && text.lines().any(|line| line.starts_with(key));
    has("events:") && (has("version:") || text.contains("expanding"))
}

pub fn read(text: &str) -> Result<GridTrace> {
    let file = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text).map(|events| File { events, gridstep: None }),
        false => serde_json::from_str(text),
    };
    let File { events, gridstep: ours } = file.map_err(placed)?;
    let Events { mut kept, sources, destinations, end, passed_over, .. } = events;
    if let Some(version) = ours.as_ref().map(|ours| ours.version).filter(|&it| it > VERSION) {
        return Err(Error::Invalid(format!(
            "this trace was made by a newer gridstep: it is version {version}, and this one reads up to {VERSION}"
        )));
    }
    if ours.as_ref().is_some_and(|ours| ours.is_for_posthoc) {
        return Err(Error::Invalid(format!("{}: open this one in Posthoc", super::ONE_GOAL)));
    }
    if ours.is_none() {
        complete_expansions(&mut kept);
    }
    let expanded =
        || kept.iter().filter(|event| event.action == Action::Pop).map(|event| event.cell);
    let mut notes = Vec::new();
    if let Some((number, kind)) = passed_over {
        let (events, kind) = (count(number, "event"), excerpt(kind));
        notes.push(format!("Passed over {events} of other types, such as \"{kind}\"."));
    }
    if sources.len() > 1 || destinations.len() > 1 {
        notes.push("The trace has several sources or destinations: using the first.".into());
    }
    let start = sources.first().copied().or(kept.first().map(|event| event.cell));
    let named = destinations.first().copied().or(end.as_ref().map(|end| end.cell));
    let goal = named.or(expanded().next_back());
    let Some((start, goal)) =
        start.zip(goal).filter(|_| expanded().next().is_some() || ours.is_some())
    else {
        return Err(Error::Invalid(
            "no event of this trace is \"expanding\", so it has no steps".into(),
        ));
    };
    if named.is_none() {
        notes
            .push(format!("The trace names no goal: using the last cell that it expands, {goal}."));
    }

    let mut is_reached = expanded().any(|cell| cell == goal);
    // Some programs end on meeting the goal, and some tell of that in the `end` event alone.
    if let Some(end) = end.filter(|end| end.cell == goal && !is_reached) {
        let is_queued = kept.iter().any(|event| event.cell == goal);
        is_reached = is_queued || end.parent.is_some();
        kept.extend((is_reached && !is_queued).then_some(end));
    }
    let (end, workspace) = match ours {
        Some(Ours { path, workspace, .. }) => (given_path(&path)?, workspace),
        None => (if is_reached { End::Reached } else { End::NoPath }, None),
    };
    Ok(GridTrace {
        start,
        goal,
        extent: extent(start, &kept, &end),
        workspace,
        notes,
        events: kept,
        end,
    })
}

/// An expansion need not repeat the parent and the numbers with which its cell was queued.
fn complete_expansions(events: &mut [GridEvent]) {
    let mut queued = HashMap::new();
    for event in events {
        if event.action == Action::Push {
            queued.insert(event.cell, (event.parent, event.numbers));
        } else if let Some(&(parent, numbers)) = queued.get(&event.cell) {
            event.parent = event.parent.or(parent);
            event.numbers = std::array::from_fn(|at| event.numbers[at].or(numbers[at]));
        }
    }
}

fn given_path(path: &[(u16, u16)]) -> Result<End> {
    if path.iter().any(|&(row, col)| usize::from(row.max(col)) >= MAX_SIDE) {
        return Err(Error::Invalid("the path of this trace lies on no grid".into()));
    }
    let cells = path.iter().map(|&(row, col)| Cell::new(row.into(), col.into()));
    Ok(if path.is_empty() { End::NoPath } else { End::Path(cells.collect()) })
}

/// serde_json puts the place last, and every other message of ours has it first.
fn placed(error: serde_json::Error) -> Error {
    let (line, column, whole) = (error.line(), error.column(), error.to_string());
    let message = whole.trim_end_matches(&format!(" at line {line} column {column}"));
    let mut message: String = message.chars().take(200).collect();
    if message.ends_with("expected value") {
        // Python writes them all the same.
        message += " (JSON has no Infinity and no NaN)";
    }
    // In a file of one line, such as YAML that was turned into JSON, only the event is any guide.
    if line == 1 && error.is_data() {
        Error::Invalid(message)
    } else {
        Error::syntax(line, column.max(1), message)
    }
}
