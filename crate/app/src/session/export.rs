//! The files that a session can be saved as.

use super::Session;
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::timeline::Timeline;
use gridstep_formats::{Format, for_spreadsheet};
use gridstep_teach::explain::{self, TableFormat};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Export {
    pub name: String,
    pub text: String,
    /// What the format cannot hold.
    pub losses: Vec<String>,
}

impl Session {
    /// `kind` is `output`, `svg` or `class`; `map` or `table` with one of their formats;
    /// or `worksheet` with a number of variants, if any.
    pub fn export(&self, kind: &str, format: &str) -> Result<Export> {
        let file = |name: &str, text| Export { name: name.into(), text, losses: Vec::new() };
        let unknown = || Error::Invalid(format!("there is no export \"{kind}\""));
        Ok(match kind {
            "output" => file("output.txt", self.output()?),
            "worksheet" => file("worksheet.html", self.worksheet(format)?),
            "class" => file("results.csv", for_spreadsheet(&self.class_csv()?)),
            "svg" => file("figure.svg", self.figure().svg(&self.workspace.title)),
            "table" => {
                let format = TableFormat::parse(kind, format)?;
                let table = explain::table(self.finished()?, &self.workspace.title, format)?;
                let export = match format {
                    TableFormat::Csv => file("steps.csv", for_spreadsheet(&table.text)),
                    TableFormat::Markdown => file("steps.md", table.text),
                    TableFormat::Latex => file("steps.tex", table.text),
                };
                Export { losses: table.losses, ..export }
            }
            "map" => {
                let format = Format::parse(kind, format)?;
                let written = gridstep_formats::write(&self.workspace.map, format)?;
                Export {
                    losses: written.losses,
                    ..file(&format!("map.{}", format.extension()), written.text)
                }
            }
            _ => return Err(unknown()),
        })
    }

    /// The first run's result, as `output.txt` has it.
    fn output(&self) -> Result<String> {
        let timeline = self.finished()?;
        let (outcome, verdict) =
            timeline.outcome().zip(self.runs[0].verdict.as_ref()).ok_or_else(unfinished)?;
        Ok(explain::report(timeline.problem(), outcome, verdict.cheapest_cost))
    }

    fn finished(&self) -> Result<&Timeline> {
        self.refuse_while_practicing()?;
        let run = &self.runs[0];
        let timeline = run.timeline.as_ref().filter(|timeline| timeline.outcome().is_some());
        timeline.ok_or_else(|| run.error.clone().unwrap_or_else(unfinished))
    }
}

fn unfinished() -> Error {
    Error::Invalid("the search has not finished yet".into())
}
