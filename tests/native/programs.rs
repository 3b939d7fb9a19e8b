//! `gridstep test` on the programs of `tests/programs`, sound and with planted slips.

use crate::cli::{folder, run_with};
use gridstep_core::choice::kebab_case;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const MOST_CELLS: usize = 36;

/// `tests/programs/README.md` says what the fields mean.
#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    program: String,
    beside: Vec<String>,
    options: BTreeMap<String, String>,
    replace: Vec<(String, String)>,
    verdict: String,
    failures: Vec<Value>,
    slips: Vec<Value>,
    lines: Vec<Option<String>>,
}

impl Case {
    fn source(&self) -> String {
        self.replace.iter().fold(read(&self.program), |text, (from, to)| {
            assert_eq!(text.matches(from).count(), 1, "{}: {from}", self.name);
            text.replace(from, to)
        })
    }

    fn file(&self) -> &str {
        self.program.rsplit('/').next().unwrap()
    }

    /// A folder with `source` as the program, and its files beside it.
    fn home(&self, purpose: &str, source: &str) -> PathBuf {
        let name = self.name.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let home = folder(&format!("programs/{name}{purpose}"), &[(self.file(), source)]);
        for name in &self.beside {
            fs::write(home.join(name), read(Path::new(&self.program).with_file_name(name)))
                .unwrap();
        }
        home
    }

    /// Whether `source` passes a unit test, used as its first line says.
    fn passes(&self, source: &str, test: &str) -> bool {
        let is_apart = test.starts_with("# Save this beside");
        let home = self.home("-unit", &format!("{source}\n\n{}", if is_apart { "" } else { test }));
        fs::write(home.join("test_map.py"), test).unwrap();
        let module = if is_apart { "test_map" } else { self.file().trim_end_matches(".py") };
        let script = format!("import {module} as it; it.test_smallest_failing_map()");
        let mut python = Command::new("python3");
        // The demo is left in, and may want a file's name.
        python
            .args(["-B", "-c", &script])
            .args(self.beside.first())
            .current_dir(home)
            .output()
            .unwrap()
            .status
            .success()
    }

    fn report(&self) -> Value {
        let home = self.home("", &self.source());
        let flag = |(name, value): (&String, _)| format!("--{}={value}", kebab_case(name));
        let flags: Vec<String> = self.options.iter().map(flag).collect();
        let mut args = vec!["test", self.file(), "--json"];
        args.extend(flags.iter().map(String::as_str));
        let run = run_with(&home, &args);
        assert_ne!(run.code, 2, "{}: {}", self.name, run.err);
        serde_json::from_str::<Value>(&run.out).unwrap()[0].take()
    }

    fn is_caught(&self, report: &Value) -> bool {
        let rows = report["witness"]["grid"].as_array().into_iter().flatten();
        let cells: usize = rows.map(|row| row.as_array().unwrap().len()).sum();
        report["verdict"] == "failed"
            && self.failures.contains(&report["failure"])
            && (1..=MOST_CELLS).contains(&cells)
    }

    fn is_explained(&self, report: &Value) -> bool {
        let source = self.source();
        let line = report["line"].as_u64().map(|line| match report["file"] == self.file() {
            true => source.lines().nth(line as usize - 1).unwrap(),
            false => "a line of another file",
        });
        let fits = |wanted: &Option<String>| match (wanted, line) {
            (Some(wanted), Some(line)) => line.contains(wanted),
            (wanted, line) => wanted.is_none() && line.is_none(),
        };
        self.is_caught(report)
            && report["cause"].is_string()
            && self.slips.contains(&report["slip"])
            && self.lines.iter().any(fits)
    }
}

pub fn read(name: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name))
        .unwrap()
}

fn cases() -> Vec<Case> {
    serde_json::from_str(&read("cases.json")).unwrap()
}

fn reports(verdict: &str) -> Vec<(Case, Value)> {
    let mut cases = cases();
    cases.retain(|case| case.verdict == verdict);
    let numpy = Command::new("python3").args(["-c", "import numpy"]).output();
    if !numpy.is_ok_and(|output| output.status.success()) {
        eprintln!("Skipped the programs that import numpy, which `npm test` installs.");
        cases.retain(|case| !case.source().contains("import numpy"));
    }
    let reports: Vec<Value> = cases.par_iter().with_max_len(1).map(Case::report).collect();
    cases.into_iter().zip(reports).collect()
}

/// A line for each case that is not `right`.
fn misses(reports: &[(Case, Value)], right: impl Fn(&Case, &Value) -> bool) -> Vec<String> {
    let describe = |(case, report): &(Case, Value)| {
        let fields = ["verdict", "failure", "slip", "line", "headline", "cause", "witness"];
        format!("{}: {}", case.name, fields.map(|field| report[field].to_string()).join(" "))
    };
    reports.iter().filter(|(case, report)| !right(case, report)).map(describe).collect()
}

#[test]
fn every_case_names_lines_that_its_program_has() {
    for case in cases() {
        let source = case.source();
        for line in case.lines.iter().flatten() {
            assert!(source.contains(line), "{}: {line}", case.name);
        }
        let is_faulty = !case.failures.is_empty() && !case.lines.is_empty();
        assert_eq!(case.verdict, if is_faulty { "failed" } else { "passed" }, "{}", case.name);
    }
}

#[test]
fn every_sound_program_passes() {
    let misses = misses(&reports("passed"), |_, report| report["verdict"] == "passed");
    assert!(misses.is_empty(), "not passed:\n{}", misses.join("\n"));
}

#[test]
fn every_slip_is_caught_on_a_small_map_with_a_unit_test_and_four_in_five_are_explained() {
    let reports = reports("failed");
    let uncaught = misses(&reports, Case::is_caught);
    let unexplained = misses(&reports, Case::is_explained);
    let (missed, all) = (unexplained.len(), reports.len());
    println!("{missed} of {all} lack the right slip or line:\n{}", unexplained.join("\n"));
    assert!(uncaught.is_empty(), "not caught:\n{}", uncaught.join("\n"));
    assert!(5 * missed <= all);

    // A recipe has no sound twin, an endless run no end, and a window no stand-in here.
    let can_be_run = |(case, report): &&(Case, Value)| {
        let has_window =
            ["pygame", "tkinter", "matplotlib"].iter().any(|it| case.source().contains(it));
        !case.replace.is_empty()
            && report["failure"] != "endless"
            && !has_window
            && case.file().ends_with(".py")
    };
    let wrong = reports.par_iter().filter(can_be_run).filter(|(case, report)| {
        let test = report["unitTest"].as_str().unwrap_or_default();
        case.passes(&case.source(), test) || !case.passes(&read(&case.program), test)
    });
    let wrong: Vec<_> = wrong
        .map(|(case, report)| {
            format!("{}:\n{}", case.name, report["unitTest"].as_str().unwrap_or_default())
        })
        .collect();
    assert!(
        wrong.is_empty(),
        "unit tests that do not tell faulty from sound:\n{}",
        wrong.join("\n")
    );
}
