//! A search as a trace, an event to a line.

use super::VERSION;
use crate::Written;
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_core::search::Problem;
use gridstep_core::text::precise;
use gridstep_core::trace::{Action, Ending, Event, Trace};
use std::collections::HashSet;

/// The pushes and pops that are written, and the longest workspace. Together they keep a trace
/// small enough to be opened again.
pub const MOST_EVENTS: usize = 500_000;
const MOST_WORKSPACE: usize = 16 << 20;

/// Has Posthoc draw each event as a square in the color of its type, and follow it.
const HEAD: &str = r#"{
"version": "1.4.0",
"views": {"main": [{"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1, "fill": "${{ color[$.type] }}"}]},
"pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
"events": ["#;

/// `workspace` is the file that holds the problem's map and rules.
pub fn write(problem: &Problem, trace: &Trace, workspace: &str) -> Result<Written> {
    let (Some(map), Place::Cell(start), &[Place::Cell(goal)], false) =
        (problem.map(), problem.start(), problem.goals(), problem.is_tour())
    else {
        return Err(Error::Invalid("only a search for one goal on a grid can be a trace".into()));
    };
    let mut losses = Vec::new();
    let mut lines = Lines { problem, text: HEAD.into() };
    lines.add("source", start, None)?;
    lines.add("destination", goal, None)?;
    let (mut open, mut expanding, mut steps) = (HashSet::new(), None, 0);
    for event in trace.events() {
        let cell = map.cell(event.node);
        match event.action {
            Action::Push if open.insert(event.node) => {
                lines.add("generating", cell, Some(event))?
            }
            Action::Push => lines.add("updating", cell, Some(event))?,
            Action::Pop => {
                if let Some(done) = expanding.replace(cell) {
                    lines.add("closing", done, None)?;
                }
                open.remove(&event.node);
                steps += 1;
                lines.add("expanding", cell, Some(event))?;
            }
            // Posthoc knows nodes, and not their entries in a queue.
            Action::Discard => {}
        }
    }
    expanding.map_or(Ok(()), |done| lines.add("closing", done, None))?;
    let mut path = Vec::new();
    match &trace.ending {
        Ending::Path(nodes) => {
            let last = trace.events().iter().rfind(|event| Some(&event.node) == nodes.last());
            lines.add("end", goal, last)?;
            path.extend(nodes.iter().map(|&node| map.cell(node)));
        }
        Ending::Cut => losses.push(format!("The trace holds only the first {steps} steps.")),
        Ending::NoPath | Ending::Circle(_) => {}
    }
    let workspace = Some(workspace).filter(|text| text.len() <= MOST_WORKSPACE);
    if workspace.is_none() {
        losses.push("The map is too large to go into the trace: open it before the trace.".into());
    }
    let ours = Ours { version: VERSION, workspace, path };
    let ours = serde_json::to_string(&ours).expect("text and cells are valid JSON");
    let mut text = lines.text;
    text.try_reserve(ours.len() + 20)?;
    text.pop();
    Ok(Written { text: text + "\n],\n\"gridstep\": " + &ours + "\n}\n", losses })
}

#[derive(serde::Serialize)]
struct Ours<'a> {
    version: u32,
    workspace: Option<&'a str>,
    path: Vec<Cell>,
}

struct Lines<'a> {
    problem: &'a Problem,
    text: String,
}

impl Lines<'_> {
    /// Each line ends in a comma.
    fn add(&mut self, kind: &str, cell: Cell, route: Option<&Event>) -> Result<()> {
        // Only a goal can lie outside the map.
        let (id, Cell { row, col }) =
            (self.problem.board().index(cell.into()).map_or(-1, i64::from), cell);
        let mut line = format!("\n{{\"type\":\"{kind}\",\"id\":{id},\"x\":{col},\"y\":{row}");
        if let Some(Event { parent, numbers, .. }) = route {
            line += &format!(",\"pId\":{}", parent.map_or("null".into(), |id| id.to_string()));
            for quantity in self.problem.rules().traits().worked_numbers() {
                if let Some(value) = numbers.get(quantity).known() {
                    line += &format!(",\"{}\":{}", quantity.name(), precise(value));
                }
            }
        }
        self.text.try_reserve(line.len() + 2)?;
        self.text += &(line + "},");
        Ok(())
    }
}
