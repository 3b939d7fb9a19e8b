//! A search as a trace, an event to a line.

use super::{ONE_GOAL, VERSION};
use crate::Written;
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::graph::Position;
use gridstep_core::map::Cell;
use gridstep_core::search::Problem;
use gridstep_core::space::NodeId;
use gridstep_core::text::precise;
use gridstep_core::trace::{Action, Ending, Event, Trace};
use std::collections::HashSet;

/// The pushes and pops that are written, and the longest workspace. Together they keep a trace
/// small enough to be opened again.
pub const MOST_EVENTS: usize = 500_000;
const MOST_WORKSPACE: usize = 16 << 20;

/// Has Posthoc draw each event as a shape in the color of its type, and follow it.
const HEAD: &str = r#"{
"version": "1.4.0",
"views": {"main": [{"$": SHAPE, "fill": "${{ color[$.type] }}"}]},
"pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
"events": ["#;
const SQUARE: &str = r#""rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1"#;
const CIRCLE: &str = r#""circle", "x": "${{ $.x }}", "y": "${{ $.y }}", "radius": 2"#;

/// `workspace` is the file that holds the problem's board and rules. On a graph, `positions` are
/// where its nodes are drawn.
pub fn write(
    problem: &Problem,
    trace: &Trace,
    workspace: &str,
    positions: &[Position],
) -> Result<Written> {
    let (is_grid, mut losses) = (problem.map().is_some(), Vec::new());
    let text = HEAD.replace("SHAPE", if is_grid { SQUARE } else { CIRCLE });
    let mut lines = Lines { problem, spots: spots(positions), text };
    lines.add("source", problem.start(), Some(problem.space().start()), None)?;
    for &goal in problem.goals() {
        lines.add(
            "destination",
            goal,
            problem.board().index(goal).filter(|_| !problem.is_tour()),
            None,
        )?;
    }
    let mut add = |kind, id, route| lines.add(kind, problem.node(id).place(), Some(id), route);
    let (mut open, mut expanding, mut steps) = (HashSet::new(), None, 0);
    for event in trace.events() {
        match event.action {
            Action::Push if open.insert(event.node) => add("generating", event.node, Some(event))?,
            Action::Push => add("updating", event.node, Some(event))?,
            Action::Pop => {
                if let Some(done) = expanding.replace(event.node) {
                    add("closing", done, None)?;
                }
                open.remove(&event.node);
                steps += 1;
                add("expanding", event.node, Some(event))?;
            }
            // Posthoc knows nodes, and not their entries in a queue.
            Action::Discard => {}
        }
    }
    expanding.map_or(Ok(()), |done| add("closing", done, None))?;
    let mut path = Vec::new();
    match &trace.ending {
        Ending::Path(nodes) => {
            let last = trace.events().iter().rfind(|event| Some(&event.node) == nodes.last());
            nodes.last().map_or(Ok(()), |&goal| add("end", goal, last))?;
            path.extend(nodes.iter().filter_map(|&node| problem.node(node).cell()));
        }
        Ending::Cut => losses.push(format!("The trace holds only the first {steps} steps.")),
        Ending::NoPath | Ending::Circle(_) => {}
    }
    let is_for_posthoc = !is_grid || problem.goals().len() != 1 || problem.is_tour();
    losses.extend(is_for_posthoc.then(|| format!("{ONE_GOAL}, so this one is for Posthoc alone.")));
    let workspace = Some(workspace).filter(|text| text.len() <= MOST_WORKSPACE);
    if workspace.is_none() {
        losses.push("The map is too large to go into the trace: open it before the trace.".into());
    }
    let ours = Ours { version: VERSION, workspace, path, is_for_posthoc };
    let ours = serde_json::to_string(&ours).expect("text and cells are valid JSON");
    let mut text = lines.text;
    text.try_reserve(ours.len() + 20)?;
    text.pop();
    Ok(Written { text: text + "\n],\n\"gridstep\": " + &ours + "\n}\n", losses })
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Ours<'a> {
    version: u32,
    workspace: Option<&'a str>,
    path: Vec<Cell>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_for_posthoc: bool,
}

struct Lines<'a> {
    problem: &'a Problem,
    spots: Vec<Cell>,
    text: String,
}

/// The positions as whole numbers, on a square that gives each node room.
fn spots(positions: &[Position]) -> Vec<Cell> {
    let least = |of: fn(&Position) -> f64| positions.iter().map(of).fold(f64::INFINITY, f64::min);
    let (left, top) = (least(|it| it.0), least(|it| it.1));
    let extent = (-least(|it| -it.0) - left).max(-least(|it| -it.1) - top);
    let scale = 12.0 * (positions.len() as f64).sqrt() / extent;
    positions
        .iter()
        .map(|(x, y)| Cell::new(((y - top) * scale) as i32, ((x - left) * scale) as i32))
        .collect()
}

impl Lines<'_> {
    /// Each line ends in a comma. Only a destination may be no node.
    fn add(
        &mut self,
        kind: &str,
        place: Place,
        id: Option<NodeId>,
        route: Option<&Event>,
    ) -> Result<()> {
        let (id, Cell { row, col }) = (
            id.map_or(-1, i64::from),
            match place {
                Place::Cell(cell) => cell,
                Place::Node(node) => self.spots[node as usize],
            },
        );
        let mut line = format!("\n{{\"type\":\"{kind}\",\"id\":{id},\"x\":{col},\"y\":{row}");
        if place.node().is_some() {
            let name = serde_json::to_string(&self.problem.board().name(place));
            line += &format!(",\"name\":{}", name.expect("text is valid JSON"));
        }
        if let Some(Event { parent, numbers, .. }) = route {
            line += &format!(",\"pId\":{}", parent.map_or("null".into(), |id| id.to_string()));
            for quantity in self.problem.rules().traits().worked_numbers() {
                if let Some(value) = numbers.get(quantity).known().filter(|it| it.is_finite()) {
                    line += &format!(",\"{}\":{}", quantity.name(), precise(value));
                }
            }
        }
        self.text.try_reserve(line.len() + 2)?;
        self.text += &(line + "},");
        Ok(())
    }
}
