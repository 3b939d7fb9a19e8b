//! Whole outputs and their verdicts, which are model-labelled.

use crate::cli::run_in;
use crate::support::posed;
use gridstep_core::choice::Choice;
use gridstep_core::rules::Options;
use gridstep_core::search::Grid;
use gridstep_formats::Coordinates;
use gridstep_teach::learn::{CheckReport, Checker, Expectation};
use serde_json::Value;
use std::path::Path;

const FOLDER: &str = "tests/answers";

#[test]
fn every_sample_answer_gets_its_verdict() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/answers.json")).unwrap();
    assert_eq!(cases.len(), 31);
    for case in cases {
        let flags = case["flags"].as_array().unwrap().iter();
        let words = [&case["map"], &case["file"]].into_iter().chain(flags);
        let call: Vec<&str> = words.map(|word| word.as_str().unwrap()).collect();
        let run = run_in(Path::new(FOLDER), &format!("check --json {}", call.join(" ")));
        let report = &serde_json::from_str::<Value>(&run.out).unwrap()[0];
        let context = format!("{case}\n{report}");
        assert_eq!(report["meets"], case["meets"], "{context}");
        assert_eq!(run.code == 0, case["meets"], "{context}");
        assert_eq!(report["needsReview"], false, "{context}");
        assert_ne!(report["legal"]["mark"], "no", "{context}");
    }
}

/// `map` names a map file of the folder, and `settings` are such as `moves=4`.
fn check(map: &str, settings: &[&str], answer: &str) -> CheckReport {
    let (mut options, mut expectation, mut coordinates) =
        (Options::default(), None, Coordinates::RowCol);
    for (name, value) in settings.iter().map(|pair| pair.split_once('=').unwrap()) {
        match name {
            "expect" => expectation = Some(Expectation::parse(name, value).unwrap()),
            "coordinates" => coordinates = Coordinates::parse(name, value).unwrap(),
            _ => options.set(name, Some(value)).unwrap(),
        }
    }
    let map =
        gridstep_formats::parse(std::fs::read(format!("{FOLDER}/map-{map}.txt")).unwrap()).unwrap();
    let problem = Grid::from_options(&map, &options).unwrap();
    let mut checker =
        Checker::new(&posed(&problem), expectation).unwrap().with_coordinates(coordinates);
    checker.add("answer", Ok(answer));
    while !checker.advance(usize::MAX).unwrap() {}
    checker.reports()[0].clone()
}

pub fn verdict(report: &CheckReport) -> &'static str {
    match report.summary {
        _ if report.needs_review && report.meets => "undecided",
        _ if report.needs_review => "review",
        _ if report.meets => "met",
        "Not a legal path" => "illegal",
        "The cost does not add up" | "The wrong cost" => "wrong-cost",
        "Could not be checked" => "unread",
        summary if summary.ends_with(" no path") => "no-path-given",
        _ => "failed",
    }
}

/// Each entry of the file is a line `@@ VERDICT MAP SETTING…` and then the output. `$P` stands for a
/// cheapest path over the map `costs`, which costs 6.
#[test]
fn every_wording_gets_its_verdict() {
    let file = include_str!("../answers/wordings.txt").replace("\r\n", "\n");
    let mut misjudged = Vec::new();
    for entry in file.split("@@ ").skip(1) {
        let (heading, answer) = entry.split_once('\n').unwrap();
        let heading: Vec<&str> = heading.split(' ').collect();
        let answer = answer.replace("$P", "[(0, 0), (1, 0), (2, 1), (3, 2), (3, 3)]");
        let report = check(heading[1], &heading[2..], &answer);
        if verdict(&report) != heading[0] {
            let lines: Vec<_> = report.lines.iter().map(|it| (it.from, &it.meaning)).collect();
            misjudged.push(format!(
                "{entry}is {}: {lines:?} {:?}\n",
                verdict(&report),
                report.doubts
            ));
        }
    }
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}
