//! Some answers, and the reports on them so far.

use crate::session::job::SLICE;
use crate::workspace::{Exercise, Submission};
use gridstep_core::error::{Error, Result};
use gridstep_core::search::Problem;
use gridstep_formats::Coordinates;
use gridstep_teach::learn::{CheckReport, Checker, Expectation};
use std::rc::Rc;

/// What answers are held to, beside the map and the rules, as far as the user has said.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Standard {
    expect: Option<Expectation>,
    coordinates: Option<Coordinates>,
}

impl Standard {
    pub fn of(exercise: &Exercise) -> Self {
        Self { expect: exercise.expect, coordinates: exercise.answer_coordinates }
    }

    pub fn coordinates(self) -> Coordinates {
        self.coordinates.unwrap_or(Coordinates::RowCol)
    }
}

/// Answers are kept as they came, to be checked again when the map or the rules change.
#[derive(Default)]
pub struct Batch {
    files: Vec<Rc<Submission>>,
    checker: Option<Result<Checker>>,
    /// How many of the files the checker has been given.
    given: usize,
}

impl Batch {
    pub fn files(&self) -> &[Rc<Submission>] {
        &self.files
    }

    pub fn extend(&mut self, files: &[Rc<Submission>]) {
        self.files.extend_from_slice(files);
    }

    pub fn reports(&self) -> &[CheckReport] {
        self.checker.as_ref().and_then(|it| it.as_ref().ok()).map_or(&[], Checker::reports)
    }

    pub fn is_complete(&self) -> bool {
        self.reports().len() == self.files.len()
    }

    pub fn is_busy(&self) -> bool {
        !self.is_complete() && self.error().is_none()
    }

    pub fn error(&self) -> Option<&Error> {
        self.checker.as_ref()?.as_ref().err()
    }

    pub fn restart(&mut self) {
        (self.checker, self.given) = (None, 0);
    }

    pub fn advance(&mut self, problem: &Problem, standard: Standard) {
        let start =
            || Ok(Checker::new(problem, standard.expect)?.with_coordinates(standard.coordinates()));
        let Ok(checker) = self.checker.get_or_insert_with(start) else { return };
        if self.given == checker.reports().len() {
            let Submission { name, file } = &*self.files[self.given];
            let file = file.as_deref().map_err(|reason| Error::Invalid(reason.clone()));
            let text = file.and_then(gridstep_formats::decode);
            checker.add(name, text.as_deref().map_err(Clone::clone));
            self.given += 1;
        } else if let Err(error) = checker.advance(SLICE) {
            self.checker = Some(Err(error));
        }
    }
}
