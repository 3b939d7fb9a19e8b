//! A class's results: as a tally, as CSV and for Gradescope.

use crate::{Report, SourceFile, TestVerdict};
use gridstep_core::choice::Choice;
use gridstep_core::text::count;
use gridstep_formats::csv_field;
use serde::Serialize;
use serde_json::json;

const HEADER: &str = "program,verdict,failure,slip,file,line,summary,cause,run as,maps";

/// One program's report. It serializes as an entry of `gridstep test --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Tested {
    pub program: String,
    #[serde(flatten)]
    pub report: Report,
    /// The text of the report's line.
    #[serde(skip)]
    pub source_line: Option<String>,
}

impl Tested {
    pub fn new(program: &str, report: Report, files: &[SourceFile]) -> Self {
        let file = files.iter().find(|it| report.file.as_ref().is_none_or(|name| *name == it.name));
        let source_line = file.zip(report.line).and_then(|(file, line)| {
            Some(file.text.lines().nth((line as usize).checked_sub(1)?)?.trim().to_owned())
        });
        Self { program: program.into(), report, source_line }
    }

    /// For a submission whose files are refused, with the reason that it gives.
    pub fn refused(program: &str, why: &str) -> Self {
        Self::new(program, Report::unsure(&format!("It was not tested: {why}.")), &[])
    }

    pub(super) fn run_as(&self) -> Option<String> {
        self.report.convention.as_ref().map(|convention| convention.words.join(" · "))
    }
}

/// "3 programs: 1 passed, 2 failed, 0 unsure."
pub fn tally(class: &[Tested]) -> String {
    let each = TestVerdict::ALL.iter().map(|&verdict| {
        let number = class.iter().filter(|tested| tested.report.verdict == verdict).count();
        format!("{number} {}", verdict.name())
    });
    format!("{}: {}.", count(class.len(), "program"), each.collect::<Vec<_>>().join(", "))
}

/// Whether a file is one that [`csv`] wrote.
pub fn is_results(file: &[u8]) -> bool {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).starts_with(HEADER.as_bytes())
}

/// A row a program. Names stay text in a spreadsheet.
pub fn csv(class: &[Tested]) -> String {
    let row = |tested: &Tested| {
        let report = &tested.report;
        let fields = [
            tested.program.as_str(),
            report.verdict.name(),
            report.failure.map_or("", Choice::name),
            report.slip.map_or("", Choice::name),
            report.file.as_deref().unwrap_or_default(),
            &report.line.map(|line| line.to_string()).unwrap_or_default(),
            report.headline.as_str(),
            report.cause.as_deref().unwrap_or_default(),
            &tested.run_as().unwrap_or_default(),
            &report.maps.to_string(),
        ];
        fields.map(|field| csv_field(&field.replace(char::is_control, " "))).join(",") + "\r\n"
    };
    format!("{HEADER}\r\n{}", class.iter().map(row).collect::<String>())
}

/// Gradescope's `results.json`, with a test worth one point for each program.
pub fn gradescope(class: &[Tested]) -> String {
    let test = |tested: &Tested| {
        let Tested { program, report, .. } = tested;
        let is_unsure = report.verdict == TestVerdict::Unsure;
        let has_passed = report.verdict == TestVerdict::Passed;
        json!({
            "name": if is_unsure { format!("NEEDS REVIEW: {program}") } else { program.clone() },
            "score": u8::from(has_passed),
            "max_score": 1,
            "status": if has_passed { "passed" } else { "failed" },
            "output": tested.text(),
            "output_format": "text",
            "tags": [report.verdict.name()],
        })
    };
    let mut output = tally(class);
    if class.iter().any(|tested| tested.report.verdict == TestVerdict::Unsure) {
        output += " A program marked NEEDS REVIEW was not judged: a person should grade it.";
    }
    let tests: Vec<_> = class.iter().map(test).collect();
    format!("{:#}\n", json!({ "output": output, "output_format": "text", "tests": tests }))
}
