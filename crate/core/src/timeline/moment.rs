//! The state of a search after some step.

use super::compact::Reader;
use super::playback::Playback;
use super::state::{Happening, Round, Status, Visit, Waiting};
use super::{Source, Timeline};
use crate::map::{Cell, CellId};
use crate::rules::Traits;
use crate::search::{Outcome, Problem, Side};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    timeline: &'a Timeline,
    step: u32,
    of: Of<'a>,
}

#[derive(Clone, Copy)]
enum Of<'a> {
    Engine(Reader<'a>),
    Trace(&'a Playback),
}

impl<'a> Moment<'a> {
    pub(super) fn new(timeline: &'a Timeline, step: u32) -> Self {
        let of = match &timeline.0 {
            Source::Engine(recording) => Of::Engine(Reader::new(recording, step)),
            Source::Trace(playback) => Of::Trace(playback),
        };
        Self { timeline, step, of }
    }

    pub fn timeline(&self) -> &'a Timeline {
        self.timeline
    }

    pub fn problem(&self) -> &'a Problem {
        self.timeline.problem()
    }

    pub fn traits(&self) -> Traits {
        self.timeline.traits()
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    /// The step before, or at step 0 the same.
    pub fn before(&self) -> Self {
        self.timeline.at(self.step.saturating_sub(1))
    }

    /// The result, if this is the last step.
    pub fn outcome(&self) -> Option<&'a Outcome> {
        self.timeline.outcome().filter(|_| self.step == self.timeline.steps())
    }

    /// The round of iterative deepening that this step belongs to.
    pub fn round(&self) -> Option<Round> {
        match &self.of {
            Of::Engine(reader) => reader.round(),
            Of::Trace(_) => None,
        }
    }

    /// The cell that this step expanded.
    pub fn current(&self) -> Option<Visit> {
        match &self.of {
            Of::Engine(reader) => reader.current(),
            Of::Trace(playback) => playback.current(self.step),
        }
    }

    /// Just enough of [`Self::visit`] to color a cell, fast enough for a whole screen of them.
    #[inline(always)]
    pub fn status(&self, id: CellId) -> Option<(Status, Side)> {
        match &self.of {
            Of::Engine(reader) => reader.status(id),
            Of::Trace(playback) => Some((playback.status(self.step, id)?, Side::Start)),
        }
    }

    /// What the search knows of a cell; from the start's side, if both sides know it.
    pub fn visit(&self, cell: Cell) -> Option<Visit> {
        self.visit_from(Side::Start, cell).or_else(|| self.visit_from(Side::Goal, cell))
    }

    pub fn visit_from(&self, side: Side, cell: Cell) -> Option<Visit> {
        let id = self.problem().map().id(cell)?;
        match &self.of {
            Of::Engine(reader) => reader.visit(side, id),
            Of::Trace(playback) => playback.visit(self.step, id).filter(|_| side == Side::Start),
        }
    }

    /// `visit`'s cell, then its parent, and so on back to where its side began. A faulty trace's
    /// parents may go round in a circle, so it ends when it is longer than any route can be.
    pub fn route(&self, visit: Visit) -> impl Iterator<Item = Visit> + use<'a> {
        let moment = *self;
        let parent = move |visit: &Visit| moment.visit_from(visit.side, visit.parent?);
        std::iter::successors(Some(visit), parent).take(self.problem().map().cell_count())
    }

    /// How many entries the frontier has, and those in `window`, in the order they will be taken.
    /// A call stack is listed from its top.
    pub fn frontier(&self, window: Range<usize>) -> (usize, Vec<Waiting>) {
        match &self.of {
            Of::Engine(reader) => reader.frontier(window),
            Of::Trace(playback) => playback.frontier(self.step, window),
        }
    }

    /// Everything that this step did, in order. The last step includes what follows its expansion.
    /// One step may backtrack a million times, so this stops soon after `most`.
    pub fn happenings(&self, most: usize) -> Vec<Happening> {
        match &self.of {
            Of::Engine(reader) => reader.happenings(most),
            Of::Trace(playback) => playback.happenings(self.step, most),
        }
    }

    /// How many entries this step discarded, or calls it returned from.
    pub fn dropped_count(&self) -> usize {
        match &self.of {
            Of::Engine(reader) => reader.dropped_count(),
            Of::Trace(playback) => playback.discards(self.step).count(),
        }
    }
}
