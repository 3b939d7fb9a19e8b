//! A search as the table that students fill in by hand.

use super::frontier_table::goals_left_text;
use super::latex;
use super::report::{cost_sum, path_text};
use super::words::old_entries_rule;
use gridstep_core::choice;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::rules::Quantity;
use gridstep_core::text::precise;
use gridstep_core::timeline::{Moment, Timeline, Waiting};
use gridstep_formats::{Written, csv_field};

const MOST_STEPS: u32 = 10_000;
const MOST_ENTRIES: usize = 40;
/// Listing a frontier means going through all of it. The table ends once that adds up to this many
/// entries, which take about a second.
const MOST_WORK: usize = 30_000_000;
/// The path is one field, and a spreadsheet's cell holds about twice this.
const MOST_PATH_CELLS: usize = 1000;

choice! {
    TableFormat {
        Csv = "csv", "CSV";
        Markdown = "markdown", "Markdown";
        Latex = "latex", "LaTeX";
    }
}

type Row = [String; 6];

/// The recorded steps: each with its cell, g, h and f, and the frontier after it. Numbers that the
/// algorithm has no use for are left blank. Notes follow, with the result and what was left out.
pub fn table(timeline: &Timeline, title: &str, format: TableFormat) -> Result<Written> {
    // Reading an early step means going past every later route to its cells.
    let opening = (timeline.steps() > MOST_STEPS)
        .then(|| timeline.opening(MOST_STEPS))
        .transpose()?
        .flatten();
    let source = opening.as_ref().unwrap_or(timeline);
    let mut rows = vec![
        ["step", timeline.problem().board().noun(), "g", "h", "f", "frontier"].map(String::from),
    ];
    let (mut shown, mut work, mut longest) = (0, 0, 0);
    for step in 0..=source.steps() {
        let (count, entries) = source.at(step).frontier(0..MOST_ENTRIES);
        rows.push(row(source.at(step), count, &entries));
        (shown, work, longest) = (step, work + count, longest.max(count));
        if work >= MOST_WORK {
            break;
        }
    }
    let title: String = title.chars().map(|it| if it.is_control() { ' ' } else { it }).collect();
    let (title, notes) = (title.trim(), notes(timeline, shown));
    let mut losses = losses(timeline, shown, longest);
    if format == TableFormat::Latex && latex::loses_characters(title) {
        losses.push("pdflatex lacks some characters of the title, and prints ? for each.".into());
    }

    let layout = match format {
        TableFormat::Csv => &CSV,
        TableFormat::Markdown => &MARKDOWN,
        TableFormat::Latex => &LATEX,
    };
    let mut text = String::new();
    if !title.is_empty() {
        text += &[layout.title[0], &(layout.escape)(title), layout.title[1]].concat();
    }
    text += layout.table[0];
    for (index, row) in rows.iter().enumerate() {
        let fields: Vec<String> = row.iter().map(|field| (layout.escape)(field)).collect();
        text += &[layout.row[0], &fields.join(layout.row[1]), layout.row[2]].concat();
        text += if index == 0 { layout.table[1] } else { "" };
    }
    text += layout.table[2];
    for note in notes {
        text += &[layout.before_note, &(layout.escape)(&note), "\n"].concat();
    }
    Ok(Written { text, losses })
}

/// What a table of `shown` steps leaves out, if its longest frontier has `longest` entries.
fn losses(timeline: &Timeline, shown: u32, longest: usize) -> Vec<String> {
    let (steps, mut losses) = (timeline.steps(), Vec::new());
    if shown < steps {
        losses.push(format!("The table holds only the first {shown} of {steps} steps."));
    }
    if longest > MOST_ENTRIES {
        losses.push(format!(
            "Each row lists the frontier's first {MOST_ENTRIES} entries, and counts the rest."
        ));
    }
    if timeline.outcome().is_some_and(|outcome| outcome.path.len() > MOST_PATH_CELLS) {
        losses.push(format!("The path is shortened to {MOST_PATH_CELLS} cells."));
    }
    losses
}

fn row(moment: Moment, count: usize, entries: &[Waiting]) -> Row {
    let (traits, key) = (moment.traits(), moment.traits().key());
    let mut frontier = Vec::new();
    for entry in entries {
        let mut text = entry.node.to_string();
        if moment.problem().is_tour() {
            text += &format!(" [left: {}]", goals_left_text(moment, entry));
        }
        if !traits.ignores_costs() && !traits.is_recursive() {
            text += &format!(" {}={}", key.name(), entry.numbers.get(key));
        }
        frontier.push(text + if entry.stale { " stale" } else { "" });
    }
    if count > entries.len() {
        frontier.push(format!("and {} more", count - entries.len()));
    }
    let current = moment.current();
    let [g, h, f] = [Quantity::G, Quantity::H, Quantity::F].map(|quantity| {
        let visit = current.filter(|_| traits.worked_numbers().contains(&quantity));
        visit.map(|visit| visit.numbers.get(quantity).to_string()).unwrap_or_default()
    });
    let cell = current.map(|visit| visit.node.to_string()).unwrap_or_default();
    [moment.step().to_string(), cell, g, h, f, frontier.join("; ")]
}

fn notes(timeline: &Timeline, shown: u32) -> Vec<String> {
    let problem = timeline.problem();
    let name = timeline.traits().frontier.label();
    let cells = if problem.map().is_some() { "Cells are (row, col). " } else { "" };
    let mut notes = vec![format!(
        "{cells}The frontier is the {name} after each step, in the order it is taken."
    )];
    notes.extend(timeline.rules().and_then(|_| old_entries_rule(problem)));
    if shown < timeline.steps() {
        notes.push(format!("Steps {} to {} are left out.", shown + 1, timeline.steps()));
    }
    match timeline.outcome() {
        None => notes.push("The search goes on after these steps.".into()),
        Some(outcome) => match outcome.failure() {
            Some(failure) => notes.push(failure.to_string()),
            None => notes.extend([
                match outcome.cost.filter(|_| timeline.rules().is_none()) {
                    Some(own) => format!("Cost, as the trace has it: {}", precise(own)),
                    None => format!("Cost: {}", cost_sum(problem, &outcome.path)),
                },
                format!("Path: {}", path_text(problem.board(), &outcome.path, MOST_PATH_CELLS)),
            ]),
        },
    }
    notes
}

/// What a format writes around the text.
struct Layout {
    escape: fn(&str) -> String,
    title: [&'static str; 2],
    /// Before the table, after its heading, and after the table.
    table: [&'static str; 3],
    /// Before a row, between its fields, and after it.
    row: [&'static str; 3],
    before_note: &'static str,
}

const CSV: Layout = Layout {
    escape: csv_field,
    title: ["", "\n"],
    table: ["", "", "\n"],
    row: ["", ",", "\n"],
    before_note: "",
};

const MARKDOWN: Layout = Layout {
    escape: escape_markdown,
    title: ["## ", "\n\n"],
    table: ["", "|--:|:--|--:|--:|--:|:--|\n", ""],
    row: ["| ", " | ", " |\n"],
    before_note: "\n",
};

const LATEX: Layout = Layout {
    escape: latex::escape,
    title: ["\\subsection*{", "}\n"],
    table: [
        "% Needs \\usepackage{longtable}\n\\begin{longtable}{rlrrrp{0.5\\linewidth}}\n\\hline\n",
        "\\hline\n\\endhead\n",
        "\\hline\n\\end{longtable}\n",
    ],
    row: ["", " & ", " \\\\\n"],
    before_note: "\n",
};

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            // Some renderers ignore a backslash before these.
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            _ if "\\`*_[]|#~$!{}".contains(letter) => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
