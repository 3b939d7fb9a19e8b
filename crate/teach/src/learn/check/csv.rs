//! A class's results as CSV.

use super::report::{CheckMark, CheckReport};
use gridstep_core::choice::Choice;
use gridstep_core::text::precise;
use gridstep_formats::csv_field;

const HEADER: &str = "file,meets,summary,legal,adds up,cheapest,follows the recipe,cost,claimed cost,\
                      optimal cost,diagnosis,details";

/// Whether a file is one that [`csv`] wrote, and so no answer.
pub fn is_results(file: &[u8]) -> bool {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).starts_with(HEADER.as_bytes())
}

/// A class's results, a row an answer. Names stay text in a spreadsheet.
pub fn csv(reports: &[CheckReport]) -> String {
    let mut csv = format!("{HEADER}\r\n");
    for report in reports {
        let counts = report.counts().map(|(_, count)| count);
        let meets = if report.meets { "yes" } else { "no" };
        let meets = if report.needs_review { "review" } else { meets };
        let costs = [report.cost, report.claimed_cost, report.optimal_cost];
        let costs = costs.map(|cost| cost.map(precise).unwrap_or_default());
        let mut names: Vec<&str> = report.diagnoses.iter().map(|found| found.name).collect();
        names.dedup();
        let faults = counts.iter().filter(|count| count.mark == CheckMark::No);
        let mut details: Vec<&str> = faults.map(|count| count.text.as_str()).collect();
        details.extend(report.error.as_deref());
        details.extend(report.doubts.iter().map(String::as_str));
        details.extend(
            (report.needs_review && report.recipe.mark == CheckMark::Undecided)
                .then_some(&*report.recipe.text),
        );
        details.dedup();
        let (names, details) = (names.join(" "), details.join(" "));

        let mut fields = vec![&report.name, meets, report.summary];
        fields.extend(counts.map(|count| count.mark.name()));
        fields.extend([&costs[0], &costs[1], &costs[2], &names, &details].map(String::as_str));
        for (at, field) in fields.iter().enumerate() {
            csv += &csv_field(field);
            csv += if at + 1 < fields.len() { "," } else { "\r\n" };
        }
    }
    csv
}
