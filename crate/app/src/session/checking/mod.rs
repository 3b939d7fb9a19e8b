//! Checking a pasted answer, and a class's files, against the map and rules in view.

mod batch;
mod view;

pub use view::{CheckView, Finding, Headline};

use super::job::{Job, JobKind, Product, Progress};
use crate::workspace::{Mode, Submission, Workspace};
use batch::{Batch, Standard};
use gridstep_core::error::{Error, Result};
use gridstep_core::search::Problem;
use gridstep_teach::learn::CheckReport;
use gridstep_teach::learn::check::{csv, is_results};
use std::rc::Rc;

#[derive(Default)]
pub struct Checking {
    /// What answers are checked against. `None` in other modes, where checking waits.
    problem: Option<Problem>,
    standard: Standard,
    pasted: Batch,
    class: Batch,
    /// The class's row that is drawn in place of the pasted answer.
    row: Option<usize>,
    /// Why the file that was added last has no row of its own.
    notice: Option<String>,
}

impl Checking {
    /// `is_new` says that the problem has been replaced. Says whether the user has asked for more.
    pub fn follow(
        &mut self,
        workspace: &Workspace,
        problem: Option<&Problem>,
        is_new: bool,
    ) -> bool {
        self.problem = problem.filter(|_| workspace.view.mode == Mode::Check).cloned();
        let has_new_answer = self.follow_answer(&workspace.exercise.answer);
        let has_new_files = self.follow_class(&workspace.exercise.class);
        let standard = Standard::of(&workspace.exercise);
        let has_new_standard = std::mem::replace(&mut self.standard, standard) != standard;
        if has_new_standard || is_new {
            self.pasted.restart();
            self.class.restart();
        }
        has_new_answer || has_new_files || has_new_standard
    }

    fn follow_answer(&mut self, answer: &str) -> bool {
        let answer = answer.trim_end().as_bytes();
        let before = self.pasted.files().first().and_then(|it| it.file.as_deref().ok());
        if before.unwrap_or_default() == answer {
            return false;
        }
        (self.pasted, self.row) = Default::default();
        if !answer.is_empty() {
            let submission = Submission { name: String::new(), file: Ok(answer.into()) };
            self.pasted.extend(&[Rc::new(submission)]);
        }
        true
    }

    /// Files that are added at the end leave the reports so far standing.
    fn follow_class(&mut self, class: &[Rc<Submission>]) -> bool {
        if !class.starts_with(self.class.files()) {
            (self.class, self.row, self.notice) = Default::default();
        }
        let added = &class[self.class.files().len()..];
        self.class.extend(added);
        !added.is_empty()
    }

    /// Adds a student's file to a class. One with the same name and other contents gets a number,
    /// as files from different folders often share their name.
    pub fn admit(
        &mut self,
        Submission { name, file }: Submission,
        class: &mut Vec<Rc<Submission>>,
    ) {
        let named = |name: &str| class.iter().find(|earlier| earlier.name == name);
        let mut names = std::iter::once(name.clone()).chain((2..).map(|n| format!("{name} ({n})")));
        let own = names.find(|name| named(name).is_none_or(|earlier| earlier.file == file));
        let own = own.expect("there is no end to the names");
        self.notice = if file.as_deref().is_ok_and(is_results) {
            Some(format!("{name} holds earlier results, and is not an answer."))
        } else if named(&own).is_some() {
            Some(format!("{name} was added before."))
        } else {
            self.row.get_or_insert(class.len());
            class.push(Rc::new(Submission { name: own, file }));
            None
        };
    }

    pub fn row(&self) -> Option<usize> {
        self.row
    }

    pub fn show(&mut self, row: Option<usize>) {
        self.row = row;
    }

    /// The report on the answer in view.
    pub fn report(&self) -> Option<&CheckReport> {
        self.problem.as_ref()?;
        self.row.map_or(self.pasted.reports().first(), |row| self.class.reports().get(row))
    }

    pub fn class_csv(&self) -> Result<String> {
        match self.class.is_complete() {
            true => Ok(csv(self.class.reports())),
            false => Err(Error::Invalid("some answers have not been checked yet".into())),
        }
    }
}

impl Job for Checking {
    fn progress(&self) -> Option<Progress> {
        let Self { problem, pasted, class, .. } = self;
        let is_busy = problem.is_some() && (pasted.is_busy() || class.is_busy());
        let share =
            class.is_busy().then(|| class.reports().len() as f64 / class.files().len() as f64);
        is_busy.then(|| Progress::new(JobKind::Checking, share))
    }

    fn advance(&mut self) -> Result<Option<Product>> {
        let mut batches = [&mut self.pasted, &mut self.class].into_iter();
        if let Some((batch, problem)) = batches.find(|it| it.is_busy()).zip(self.problem.as_ref()) {
            batch.advance(problem, self.standard);
        }
        Ok(None)
    }
}
