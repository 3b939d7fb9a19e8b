//! Where a failing run first goes wrong, and why, from the evidence of its trace.

mod breakdown;
mod numbers;
mod route;

use crate::calling::harness::{Moment, Place, Survey, Traced};
use crate::following::evidence::Evidence;
use crate::judging::judge::Fault;
use crate::judging::standard::Standard;
use crate::maps::movement::exceeds;
use crate::report::{Failure, Mark, Slip};
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::text::brief;

#[derive(Default)]
pub struct Diagnosis {
    pub slip: Option<Slip>,
    pub cause: Option<Prose>,
    /// When it happened, and the line to look at, which need not be the one that ran then.
    pub moment: Option<Moment>,
    pub place: Option<Place>,
    pub mark: Option<Mark>,
    /// Whether a wrong g could be a right one under some other price of moves.
    pub may_be_a_price: bool,
}

pub struct Inquiry<'a> {
    pub fault: &'a Fault,
    pub standard: &'a Standard,
    pub survey: &'a Survey,
    pub traced: Option<&'a Traced>,
    pub run: &'a Evidence,
    /// The program's own file.
    pub main: &'a str,
    /// The source of a line.
    pub source: &'a dyn Fn(&Place) -> String,
}

impl Inquiry<'_> {
    pub fn diagnose(&self) -> Diagnosis {
        let found = match self.fault.failure {
            Failure::Crash => self.crash(),
            Failure::Endless => self.endless(),
            Failure::Illegal => self.illegal(),
            Failure::WrongCost => self
                .wrong_g()
                .or_else(|| self.wrong_entry().filter(|_| self.is_dearer()))
                .or_else(|| self.overwritten())
                .or_else(|| self.wrong_sum()),
            Failure::Missed => self.lost_route(),
            Failure::Dearer => (self.wrong_g())
                .or_else(|| self.no_g())
                .or_else(|| self.wrong_entry())
                .or_else(|| self.overwritten())
                .or_else(|| self.lost_route()),
        };
        found.unwrap_or_default()
    }

    fn is_dearer(&self) -> bool {
        let least = self.standard.movement.least_cost(&self.fault.puzzle);
        self.fault.cost.zip(least).is_some_and(|(cost, least)| exceeds(cost, least))
    }

    fn place(&self, moment: Option<Moment>) -> Option<Place> {
        Some(self.traced?.lines.get(moment?)?.place.clone())
    }

    fn last_moment(&self) -> Option<Moment> {
        self.traced?.lines.len().checked_sub(1)
    }

    /// "line 15", or "the program" where the line is not known.
    fn who(&self, moment: Option<Moment>) -> Prose {
        self.line(self.place(moment).as_ref())
    }

    fn line(&self, place: Option<&Place>) -> Prose {
        match place {
            Some(Place { file, line }) if file == self.main => prose!("line {line}"),
            Some(Place { file, line }) => prose!("line {line} of {file}"),
            None => "the program".into(),
        }
    }

    /// A true cost, as the program would count it.
    fn counted(&self, cost: f64) -> String {
        brief(cost * self.standard.columns.unit())
    }

    fn found(&self, slip: Slip, moment: Option<Moment>, cause: Prose) -> Diagnosis {
        Diagnosis {
            slip: Some(slip),
            cause: Some(cause),
            moment,
            place: self.place(moment),
            ..Diagnosis::default()
        }
    }
}

impl Diagnosis {
    fn marking(self, from: Option<Cell>, cell: Cell, label: Option<String>) -> Self {
        Self { mark: Some(Mark { cell, from, label }), ..self }
    }
}
