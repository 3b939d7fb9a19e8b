//! A report as plain text, for a terminal or for Gradescope.

use super::Tested;
use crate::Mark;
use gridstep_core::choice::Choice;
use gridstep_core::map::{Cell, Map};
use gridstep_core::text::{brief, count};

/// A larger map would not fit a terminal.
const MOST_CELLS_A_SIDE: usize = 40;

impl Tested {
    /// All that a student needs in order to act on it.
    pub fn text(&self) -> String {
        let report = &self.report;
        let block = |heading: &str, body: &str| format!("{heading}\n{}", indented(body));
        let paragraphs = [
            Some(match self.run_as() {
                Some(words) => format!("{}\nRun as: {words}", one_line(&self.program)),
                None => one_line(&self.program),
            }),
            Some(format!("{} {}", self.verdict(), report.headline.as_str())),
            report.witness.as_ref().map(|map| drawing(map, report.mark.as_ref())),
            report.cause.as_deref().map(str::to_owned),
            self.place().map(|place| block(&place, self.source_line.as_deref().unwrap_or(""))),
            report.traceback.as_deref().map(indented),
            report
                .advice
                .as_deref()
                .map(|line| block("Add this to the program, and change it to fit:", line)),
            Some(report.notes.join("\n")),
            report.unit_test.as_deref().map(|test| block("As a unit test:", test)),
        ];
        let paragraphs = paragraphs.iter().flatten().map(|text| text.trim_end());
        let text = paragraphs.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n");
        // What a program prints or raises must not steer the terminal.
        text.lines().map(|line| one_line(line) + "\n").collect()
    }

    /// Its row in a class, with the cause under it.
    pub fn row(&self) -> String {
        let report = &self.report;
        let mut lines =
            vec![format!("{:<6} {}: {}", self.verdict(), self.program, report.headline.as_str())];
        lines.extend(self.run_as().map(|words| format!("Run as: {words}")));
        lines.extend(report.cause.as_deref().map(|cause| match self.place() {
            Some(place) => format!("{place}: {cause}"),
            None => cause.into(),
        }));
        lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n       ") + "\n"
    }

    fn verdict(&self) -> String {
        self.report.verdict.name().to_uppercase()
    }

    fn place(&self) -> Option<String> {
        let file = self.report.file.as_ref().unwrap_or(&self.program);
        Some(format!("{file}:{}", self.report.line?))
    }
}

fn one_line(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, " ")
}

fn indented(text: &str) -> String {
    let line = |line: &str| format!("    {line}").trim_end().to_owned() + "\n";
    text.lines().map(line).collect()
}

/// The map with its rows and columns numbered, since the cause names cells.
fn drawing(map: &Map, mark: Option<&Mark>) -> String {
    let size = format!("{} and {}", count(map.rows(), "row"), count(map.cols(), "column"));
    if map.rows().max(map.cols()) > MOST_CELLS_A_SIDE {
        return format!("The map, of {size}, is too large to draw here.");
    }
    let has_costs = map.cells().any(|cell| map.cost(cell).is_some_and(|cost| cost != 1.0));
    let mark = mark.filter(|mark| map.id(mark.cell).is_some());
    let tile = |cell: Cell| {
        let signs = [(map.start, "S"), (map.goal, "G"), (mark.map(|mark| mark.cell), "*")];
        let signs: String = signs.iter().filter(|it| it.0 == Some(cell)).map(|it| it.1).collect();
        match map.cost(cell) {
            None => signs + "#",
            Some(cost) if has_costs => signs + &brief(cost),
            Some(_) if signs.is_empty() || signs == "*" => signs + ".",
            Some(_) => signs,
        }
    };
    let tiles: Vec<String> = map.cells().map(tile).collect();
    let width = tiles.iter().map(String::len).fold(2, usize::max) + 1;
    let line = |label: &str, tiles: &[String]| {
        let tiles: String = tiles.iter().map(|tile| format!("{tile:>width$}")).collect();
        format!("{label:>5}{tiles}\n")
    };
    let mut text = line("", &(0..map.cols()).map(|col| col.to_string()).collect::<Vec<_>>());
    for (row, tiles) in tiles.chunks(map.cols()).enumerate() {
        text += &line(&row.to_string(), tiles);
    }
    text += "    S start, G goal, # wall";
    if has_costs {
        text += ", a number the cell's cost";
    }
    if let Some(Mark { label, .. }) = mark {
        text += &format!(", * {}", label.as_deref().unwrap_or("where it goes wrong"));
    }
    text
}
