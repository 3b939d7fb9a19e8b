//! Checking a pasted answer, and a class's files, against the map and rules in view.

use super::run::SLICE;
use super::{Owner, Progress, Session};
use crate::scene::{Mark, Picture, Trail};
use crate::workspace::{Exercise, Mode, Submission};
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::search::Problem;
use gridstep_core::text::count;
use gridstep_formats::Coordinates;
use gridstep_teach::explain::rules_summary;
use gridstep_teach::learn::check::{CheckMark, LineReading, LineRole, csv, is_results, tally};
use gridstep_teach::learn::{CheckReport, Checker, Expectation};
use serde::Serialize;
use std::rc::Rc;

#[derive(Default)]
pub struct Checking {
    pasted: Batch,
    class: Batch,
    /// The expectation and the coordinates that the reports so far went by.
    standard: (Option<Expectation>, Option<Coordinates>),
    /// The class's row that is drawn in place of the pasted answer.
    row: Option<usize>,
    /// Why the file that was added last has no row of its own.
    notice: Option<String>,
}

/// Answers are kept as they came, to be checked again when the map or the rules change.
#[derive(Default)]
struct Batch {
    files: Vec<Rc<Submission>>,
    checker: Option<Result<Checker>>,
    /// How many of the files the checker has been given.
    given: usize,
}

impl Batch {
    fn reports(&self) -> &[CheckReport] {
        self.checker.as_ref().and_then(|it| it.as_ref().ok()).map_or(&[], Checker::reports)
    }

    fn is_busy(&self) -> bool {
        self.reports().len() < self.files.len() && self.error().is_none()
    }

    fn error(&self) -> Option<&Error> {
        self.checker.as_ref()?.as_ref().err()
    }

    fn restart(&mut self) {
        (self.checker, self.given) = (None, 0);
    }

    fn advance(&mut self, problem: &Problem, exercise: &Exercise) {
        let start =
            || Ok(Checker::new(problem, exercise.expect)?.with_coordinates(coordinates(exercise)));
        let Ok(checker) = self.checker.get_or_insert_with(start) else { return };
        if self.given == checker.reports().len() {
            let Submission { name, file } = &*self.files[self.given];
            checker.add(name, file.as_deref().map_err(|reason| Error::Invalid(reason.clone())));
            self.given += 1;
        } else if let Err(error) = checker.advance(SLICE) {
            self.checker = Some(Err(error));
        }
    }
}

/// Each triple is a tone (`good`, `bad`, `review` or nothing), a heading or a file's name, and a text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CheckView<'a> {
    pub answer: &'a str,
    /// What the answer is held to.
    pub rules: String,
    /// That of the report in view.
    pub headline: Option<(&'static str, &'a str, &'a str)>,
    pub counts: Vec<(&'static str, &'a str, &'a str)>,
    pub doubts: Vec<&'a str>,
    pub diagnoses: Vec<&'a str>,
    pub notes: Vec<&'a str>,
    pub lines: Vec<&'a LineReading>,
    /// The name and label of each role that a line may have.
    pub roles: &'static [(&'static str, &'static str)],
    pub error: Option<String>,
    /// A row for each of the class's files that has been checked.
    pub rows: Vec<(&'static str, &'a str, &'a str)>,
    pub row: Option<usize>,
    pub tally: String,
    pub notice: Option<&'a str>,
    pub coordinates: &'static str,
    pub coordinate_choices: &'static [(&'static str, &'static str)],
    pub expectation: &'static str,
    pub expectations: &'static [(&'static str, &'static str)],
}

impl Session {
    pub fn check(&self) -> CheckView<'_> {
        let Checking { pasted, class, row, notice, .. } = &self.checking;
        let (report, reports) = (self.report(), class.reports());
        let mut view = CheckView {
            answer: &self.workspace.exercise.answer,
            rules: (self.runs[0].problem())
                .map(|it| format!("{} · {}", it.rules().algorithm.label(), rules_summary(it)))
                .unwrap_or_default(),
            headline: report.map(headline),
            counts: Vec::new(),
            doubts: Vec::new(),
            diagnoses: Vec::new(),
            lines: Vec::new(),
            roles: LineRole::WORDS,
            notes: Vec::new(),
            error: pasted.error().or(class.error()).map(ToString::to_string),
            rows: reports.iter().map(headline).collect(),
            row: *row,
            tally: String::new(),
            notice: notice.as_deref(),
            coordinates: coordinates(&self.workspace.exercise).name(),
            coordinate_choices: Coordinates::WORDS,
            expectation: self.expectation().name(),
            expectations: Expectation::WORDS,
        };
        if !class.files.is_empty() {
            let all = count(class.files.len(), "answer");
            view.tally = match class.is_busy() {
                true => format!("Checked {} of {all}…", reports.len()),
                false => tally(reports, "the expectation"),
            };
        }
        let Some(report) = report else { return view };
        view.error = view.error.or_else(|| report.error.clone());
        for (heading, count) in report.counts().into_iter().filter(|_| report.error.is_none()) {
            let tone = match count.mark {
                CheckMark::Yes => "good",
                CheckMark::No => "bad",
                CheckMark::Undecided => "review",
                // With no path, each of these would say just that.
                CheckMark::NotApplicable if report.path.is_empty() => continue,
                CheckMark::NotApplicable => "",
            };
            view.counts.push((tone, heading, &count.text));
        }
        view.diagnoses.extend(report.diagnoses.iter().map(|found| found.text.as_str()));
        view.notes.extend(&report.notes);
        view.doubts.extend(report.doubts.iter().map(String::as_str));
        view.lines.extend(&report.lines);
        view
    }

    /// Adds a student's file. One with the same name and other contents gets a number, as files from
    /// different folders often share their name.
    pub fn add_answer(&mut self, Submission { name, file }: Submission) {
        let class = &mut self.workspace.exercise.class;
        let named = |name: &str| class.iter().find(|earlier| earlier.name == name);
        let mut names = std::iter::once(name.clone()).chain((2..).map(|n| format!("{name} ({n})")));
        let own = names.find(|name| named(name).is_none_or(|earlier| earlier.file == file));
        let own = own.expect("there is no end to the names");
        self.checking.notice = if file.as_deref().is_ok_and(is_results) {
            Some(format!("{name} holds earlier results, and is not an answer."))
        } else if named(&own).is_some() {
            Some(format!("{name} was added before."))
        } else {
            self.checking.row.get_or_insert(class.len());
            class.push(Rc::new(Submission { name: own, file }));
            None
        };
        self.follow_check(false);
    }

    /// Makes room for another class. That is an opening, so the class before is not lost.
    pub fn clear_class(&mut self) {
        let (mut next, places) =
            (self.workspace.clone(), (self.round.clone(), self.explored.clone()));
        next.exercise.class.clear();
        self.adopt(next, Owner::Other);
        (self.round, self.explored) = places;
    }

    /// Draws one of the class's answers, or with `None` the pasted one.
    pub fn show_answer(&mut self, row: Option<usize>) {
        self.checking.row = row;
    }

    pub(super) fn answer_row(&self) -> Option<usize> {
        self.checking.row
    }

    pub(super) fn class_csv(&self) -> Result<String> {
        let class = &self.checking.class;
        match class.reports().len() < class.files.len() {
            true => Err(Error::Invalid("some answers have not been checked yet".into())),
            false => Ok(csv(class.reports())),
        }
    }

    fn expectation(&self) -> Expectation {
        let algorithm = self.workspace.options(0).rules(&self.workspace.map).algorithm;
        self.workspace.exercise.expect.unwrap_or(Expectation::usual(algorithm))
    }

    pub(super) fn report(&self) -> Option<&CheckReport> {
        let Checking { pasted, class, row, .. } = &self.checking;
        let report = row.map_or(pasted.reports().first(), |row| class.reports().get(row));
        report.filter(|_| self.workspace.view.mode == Mode::Check)
    }

    /// `is_new` says that the run has been replaced.
    pub(super) fn follow_check(&mut self, is_new: bool) {
        let (Checking { pasted, class, row, standard, notice }, exercise) =
            (&mut self.checking, &self.workspace.exercise);
        let answer = exercise.answer.trim_end().as_bytes();
        if pasted.files.first().and_then(|it| it.file.as_deref().ok()).unwrap_or(&[]) != answer {
            (*pasted, *row, self.is_cancelled) = Default::default();
            let submission = Submission { name: String::new(), file: Ok(answer.into()) };
            pasted.files.extend((!answer.is_empty()).then(|| Rc::new(submission)));
        }
        // Files that are added at the end leave the reports so far standing.
        if !exercise.class.starts_with(&class.files) {
            (*class, *row, *notice) = Default::default();
        }
        let wanted = (exercise.expect, exercise.answer_coordinates);
        self.is_cancelled &= class.files.len() == exercise.class.len() && *standard == wanted;
        class.files.clone_from(&exercise.class);
        if std::mem::replace(standard, wanted) != wanted || is_new {
            pasted.restart();
            class.restart();
        }
    }

    pub(super) fn check_progress(&self) -> Option<Progress> {
        let Checking { pasted, class, .. } = &self.checking;
        self.runs[0].problem().filter(|_| self.workspace.view.mode == Mode::Check)?;
        let share =
            class.is_busy().then(|| class.reports().len() as f64 / class.files.len() as f64);
        (pasted.is_busy() || class.is_busy()).then_some(Progress { label: "Checking", share })
    }

    pub(super) fn advance_check(&mut self) {
        let (Checking { pasted, class, .. }, exercise) =
            (&mut self.checking, &self.workspace.exercise);
        match self.runs[0].problem() {
            Some(problem) if pasted.is_busy() => pasted.advance(problem, exercise),
            Some(problem) => class.advance(problem, exercise),
            None => {}
        }
    }

    pub(super) fn answer_picture(&self) -> Picture<'_> {
        let mut picture = Picture::of(&self.workspace.map);
        let Some(report) = self.report() else { return picture };
        picture.order = &report.expanded;
        let verdict = self.runs[0].verdict.as_ref();
        if let Some(verdict) = verdict.filter(|_| report.cheapest.mark == CheckMark::No) {
            picture.trails.push((Trail::Cheapest, &verdict.cheapest_path));
        }
        picture.trails.extend((!report.path.is_empty()).then_some((Trail::Answer, &*report.path)));
        picture.marks.extend(report.first_bad_cell.map(|cell| (Mark::Wrong, cell)));
        picture
    }
}

fn coordinates(exercise: &Exercise) -> Coordinates {
    exercise.answer_coordinates.unwrap_or(Coordinates::RowCol)
}

/// A faithful run of a flawed recipe fails the usual expectation, but is not wrong.
fn headline(report: &CheckReport) -> (&'static str, &str, &str) {
    let is_faithful = [report.legal.mark, report.recipe.mark] == [CheckMark::Yes; 2]
        && report.adds_up.mark != CheckMark::No;
    let tone = match report.meets {
        _ if report.needs_review => "review",
        true => "good",
        false if is_faithful && report.name.is_empty() => "",
        false => "bad",
    };
    (tone, &report.name, report.summary)
}
