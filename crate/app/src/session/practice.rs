//! A round of practice. The step in view moves only when the student names its cell.

use super::modes::Place;
use super::{Owner, Session, Tool};
use crate::scene::{Mark, Numbers, Picture};
use crate::workspace::Mode;
use gridstep_core::choice::Choice;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_core::rules::Quantity;
use gridstep_core::text::list;
use gridstep_core::timeline::{Moment, Status};
use gridstep_teach::learn::practice::{self, Score};
use gridstep_teach::learn::worksheet::rules_in_words;
use serde::Serialize;

/// How many of the latest expansions are listed.
const LISTED_STEPS: u32 = 16;

#[derive(Clone, Default)]
pub struct Round {
    /// Where the round has brought the workspace to. Any other step there means a new round.
    pub place: Place,
    pub score: Score,
    /// The hints given for this step.
    pub hints: u32,
    /// The right cell, while its numbers are still owed.
    pub picked: Option<Cell>,
    /// The last cell and numbers given, so that a double click is one answer.
    last: Option<(Cell, Option<[String; 3]>)>,
    wrong_numbers: Vec<Quantity>,
    feedback: String,
    tone: &'static str,
    marks: Vec<(Mark, Cell)>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PracticeView<'a> {
    pub prompt: String,
    pub feedback: &'a str,
    /// `good`, `bad` or nothing.
    pub tone: &'static str,
    /// The numbers to ask for now, and whether each was wrong.
    pub fields: Vec<(&'static str, bool)>,
    /// The numbers that the algorithm has, such as "g, h and f".
    pub numbers: String,
    pub expanded: String,
    pub rules: Vec<String>,
    pub tally: String,
    pub score: Score,
    pub seed: Option<u32>,
    /// Whether the map is the one that the page gave.
    pub is_given: bool,
    pub is_over: bool,
    pub exact_ties: bool,
    pub ask_numbers: bool,
}

impl Session {
    /// Whether a round is under way, so that nothing may give its answers away.
    pub fn is_practicing(&self) -> bool {
        self.workspace.view.mode == Mode::Practice && !self.is_at_end()
    }

    pub fn practice(&self) -> Option<PracticeView<'_>> {
        let moment = self.moment(0).filter(|_| self.workspace.view.mode == Mode::Practice)?;
        let (round, exercise, step) = (&self.round, &self.workspace.exercise, moment.step());
        let algorithm = moment.problem().rules().algorithm;
        let asked = moment.traits().worked_numbers();
        let numbers = list(&asked.iter().map(|it| it.name().to_owned()).collect::<Vec<_>>());
        let mut expanded = String::from(if step > LISTED_STEPS { "… " } else { "" });
        for past in step.saturating_sub(LISTED_STEPS)..step {
            expanded += &format!("{} ", moment.timeline().expanded(past + 1)?);
        }
        Some(PracticeView {
            prompt: match round.picked {
                _ if self.is_at_end() => match moment.outcome().and_then(|it| it.reason.as_ref()) {
                    Some(reason) => format!("Done. There is no path: {reason}."),
                    None => "Done: the search has found its path.".into(),
                },
                Some(cell) => format!("Give {numbers} for {cell}."),
                None => format!(
                    "Step {}: which cell does {} expand {}?",
                    step + 1,
                    algorithm.label(),
                    if step == 0 { "first" } else { "next" }
                ),
            },
            feedback: &round.feedback,
            tone: round.tone,
            fields: (asked.iter().filter(|_| round.picked.is_some()))
                .map(|it| (it.name(), round.wrong_numbers.contains(it)))
                .collect(),
            numbers,
            expanded,
            rules: rules_in_words(moment.problem(), exercise.exact_ties),
            tally: if round.score == Score::default() { String::new() } else { round.score.text() },
            score: round.score,
            seed: exercise.seed,
            is_given: self.shows_given_map(),
            is_over: self.is_at_end(),
            exact_ties: exercise.exact_ties,
            ask_numbers: exercise.ask_numbers,
        })
    }

    /// The student says that `cell` is expanded next.
    pub fn pick(&mut self, cell: Cell) {
        self.record_ahead();
        self.answer(cell, None);
    }

    /// The student gives g, h and f for the cell that was picked.
    pub fn give_numbers(&mut self, typed: [&str; 3]) {
        if let Some(cell) = self.round.picked {
            self.answer(cell, Some(typed));
        }
    }

    fn answer(&mut self, cell: Cell, typed: Option<[&str; 3]>) {
        let Some(moment) = self.question() else { return };
        let exercise = &self.workspace.exercise;
        let asked = moment.traits().worked_numbers().len();
        let feedback =
            practice::judge(moment, cell, typed.unwrap_or_default(), exercise.exact_ties);
        let is_owing = exercise.ask_numbers
            && typed.unwrap_or_default()[..asked].iter().any(|text| text.trim().is_empty());

        let round = &mut self.round;
        let given = Some((cell, typed.map(|typed| typed.map(String::from))));
        if std::mem::replace(&mut round.last, given) == round.last && !feedback.right {
            return;
        }
        round.marks.clear();
        round.wrong_numbers.clone_from(&feedback.wrong_numbers);
        if feedback.right && is_owing {
            let more = if typed.is_some() { " Fill in each of its numbers." } else { "" };
            (round.picked, round.tone) = (Some(cell), "good");
            round.feedback = format!("{cell} is the right cell.{more}");
            return;
        }
        round.score.record(&feedback);
        (round.feedback, round.tone) = (feedback.text, if feedback.right { "good" } else { "bad" });
        round.picked = Some(cell).filter(|_| !round.wrong_numbers.is_empty());
        if !feedback.right {
            round.marks.extend(round.picked.is_none().then_some((Mark::Wrong, cell)));
            return;
        }
        let step = round.place.step + 1;
        (round.place.step, round.hints, round.last) = (step, 0, Some((cell, None)));
        self.workspace.view.step = step;
        self.workspace.choices.extend(feedback.is_choice.then_some((step, cell)));
        self.follow();
        self.record_ahead();
    }

    /// Each hint says more than the last: where to look, then the answer.
    pub fn hint(&mut self) {
        self.record_ahead();
        let Some(moment) = self.question() else { return };
        // The first level only states the rule, which is in view already.
        let level = if self.round.picked.is_some() { 2 } else { self.round.hints + 1 };
        let hint = match self.round.picked {
            Some(cell) => practice::numbers_hint(moment, cell),
            None => practice::hint(moment, level, self.workspace.exercise.exact_ties),
        };
        let round = &mut self.round;
        if round.hints < 2 {
            round.score.record_hint();
        }
        (round.hints, round.feedback, round.tone, round.last) = (level, hint.text, "", None);
        round.marks = hint.cells.into_iter().map(|cell| (Mark::Neighbor, cell)).collect();
    }

    pub(super) fn start_over(&mut self) {
        (self.workspace.view.step, self.round) = (0, Round::default());
        self.follow();
    }

    /// Opens the problem of a seed, under the rules in force.
    pub fn new_problem(&mut self, seed: u32) -> Result<()> {
        let mut next = self.workspace.clone();
        next.pose(seed)?;
        self.adopt(next, Owner::Other);
        Ok(())
    }

    /// The moment before the step that is asked for.
    fn question(&self) -> Option<Moment<'_>> {
        self.moment(0).filter(|_| self.is_practicing() && self.round.place.step < self.steps())
    }

    /// Tells at once whether a step was the last.
    fn record_ahead(&mut self) {
        let step = self.round.place.step;
        while self.is_practicing() && self.runs[0].is_recording() && self.steps() <= step {
            self.runs[0].record();
        }
    }

    /// Keeps the round in step with the workspace.
    pub(super) fn follow_practice(&mut self) {
        let view = self.workspace.view;
        if view.mode != Mode::Practice {
            return;
        }
        if view.step != self.round.place.step {
            self.round = Round::default();
            self.round.place.step = view.step;
        }
        if self.tool != Tool::Inspect {
            self.pick_tool(Tool::Inspect);
        }
    }

    pub(super) fn refuse_while_practicing(&self) -> Result<()> {
        match self.is_practicing() {
            true => Err(Error::Invalid(
                "that would give the answers away: finish the round first, or leave practice"
                    .into(),
            )),
            false => Ok(()),
        }
    }

    pub(super) fn show_practice(&self, picture: &mut Picture) {
        if self.is_practicing() {
            let is_asked = self.workspace.exercise.ask_numbers;
            picture.numbers = if is_asked { Numbers::Expanded } else { Numbers::Unsummed };
            picture.marks.extend(&self.round.marks);
            picture.marks.extend(self.round.picked.map(|cell| (Mark::Neighbor, cell)));
        }
    }

    /// The numbers of a cell that the student has to work out, and that the picture leaves out too.
    pub(super) fn hidden_numbers(&self, cell: Cell) -> Vec<Quantity> {
        let Some(moment) = self.moment(0).filter(|_| self.is_practicing()) else {
            return Vec::new();
        };
        let traits = moment.traits();
        match moment.visit(cell) {
            Some(visit) if traits.is_recursive() || visit.status == Status::Closed => Vec::new(),
            _ if self.workspace.exercise.ask_numbers => traits.numbers.to_vec(),
            _ => vec![traits.key()],
        }
    }
}
