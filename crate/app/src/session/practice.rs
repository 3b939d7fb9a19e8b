//! A round of practice. The step in view moves only when the student names its cell.

use super::document::Place;
use super::playhead::Playhead;
use super::tone::Tone;
use crate::scene::{Mark, Numbers, Picture};
use crate::workspace::{Mode, View};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::Quantity;
use gridstep_core::timeline::{Moment, Status};
use gridstep_teach::learn::practice::{self, Score};
use gridstep_teach::learn::rules_in_words;
use serde::Serialize;

/// How many of the latest expansions are listed.
const LISTED_STEPS: u32 = 16;

/// How far a round has come. This much of it is stored.
#[derive(Clone, Default)]
pub struct Standing {
    /// Where the round has brought the workspace to. Any other step there means a new round.
    pub place: Place,
    pub score: Score,
    /// The hints given for this step.
    pub hints: u32,
    /// The right cell, while its numbers are still owed.
    pub picked: Option<Cell>,
}

#[derive(Clone)]
pub struct Round {
    standing: Standing,
    /// The last cell and numbers given, so that a double click is one answer.
    last: Option<(Cell, Option<[String; 3]>)>,
    wrong_numbers: Vec<Quantity>,
    feedback: Prose,
    tone: Tone,
    marks: Vec<(Mark, Cell)>,
}

/// The step that a right answer leads to.
pub struct Earned {
    pub step: u32,
    /// Its cell, if that is a tied one other than the rules' own choice.
    pub choice: Option<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PracticeView<'a> {
    pub prompt: Prose,
    pub feedback: &'a Prose,
    pub tone: Tone,
    /// The numbers to ask for now, and whether each was wrong.
    pub fields: Vec<(&'static str, bool)>,
    /// The numbers that the algorithm has, such as "g, h and f".
    pub numbers: String,
    pub expanded: Prose,
    pub rules: Vec<Prose>,
    pub tally: String,
    pub score: Score,
    pub seed: Option<u32>,
    /// Whether the map is the one that the page gave.
    pub is_given: bool,
    pub is_over: bool,
    pub exact_ties: bool,
    pub ask_numbers: bool,
}

impl Default for Round {
    fn default() -> Self {
        Self::new(Standing::default())
    }
}

impl Round {
    pub fn new(standing: Standing) -> Self {
        Self {
            standing,
            last: None,
            wrong_numbers: Vec::new(),
            feedback: Prose::default(),
            tone: Tone::Neutral,
            marks: Vec::new(),
        }
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn place_mut(&mut self) -> &mut Place {
        &mut self.standing.place
    }

    /// Begins anew where the step in view is not the one that the round has reached.
    pub fn follow(&mut self, view: &View) {
        if view.mode == Mode::Practice && view.step != self.standing.place.step {
            *self = Self::default();
            self.standing.place.step = view.step;
        }
    }

    /// Judges a cell as the next to be expanded, and its g, h and f if those were typed.
    pub fn answer(
        &mut self,
        cell: Cell,
        typed: Option<[&str; 3]>,
        playhead: Playhead,
    ) -> Option<Earned> {
        let (moment, exercise) = (self.question(playhead)?, &playhead.workspace.exercise);
        let asked = moment.traits().worked_numbers().len();
        let feedback =
            practice::judge(moment, cell.into(), typed.unwrap_or_default(), exercise.exact_ties);
        let is_owing = exercise.ask_numbers
            && typed.unwrap_or_default()[..asked].iter().any(|text| text.trim().is_empty());

        let given = Some((cell, typed.map(|typed| typed.map(String::from))));
        if std::mem::replace(&mut self.last, given) == self.last && !feedback.right {
            return None;
        }
        let Standing { place, score, hints, picked } = &mut self.standing;
        self.marks.clear();
        self.wrong_numbers.clone_from(&feedback.wrong_numbers);
        self.tone = if feedback.right { Tone::Good } else { Tone::Bad };
        if feedback.right && is_owing {
            let more = if typed.is_some() { " Fill in each of its numbers." } else { "" };
            *picked = Some(cell);
            self.feedback = prose!("{cell} is the right cell.{more}");
            return None;
        }
        score.record(&feedback);
        self.feedback = feedback.text;
        *picked = Some(cell).filter(|_| !self.wrong_numbers.is_empty());
        if !feedback.right {
            self.marks.extend(picked.is_none().then_some((Mark::Wrong, cell)));
            return None;
        }
        place.step += 1;
        (*hints, self.last) = (0, Some((cell, None)));
        Some(Earned { step: place.step, choice: feedback.is_choice.then_some(cell) })
    }

    /// Each hint says more than the last: where to look, then the answer.
    pub fn hint(&mut self, playhead: Playhead) {
        let Some(moment) = self.question(playhead) else { return };
        let Standing { score, hints, picked, .. } = &mut self.standing;
        // The first level only states the rule, which is in view already.
        let level = if picked.is_some() { 2 } else { *hints + 1 };
        let hint = match *picked {
            Some(cell) => practice::numbers_hint(moment, cell.into()),
            None => practice::hint(moment, level, playhead.workspace.exercise.exact_ties),
        };
        if *hints < 2 {
            score.record_hint();
        }
        (*hints, self.feedback, self.tone, self.last) = (level, hint.text, Tone::Neutral, None);
        self.marks =
            hint.places.into_iter().filter_map(|it| Some((Mark::Neighbor, it.cell()?))).collect();
    }

    /// The moment before the step that is asked for.
    fn question<'a>(&self, playhead: Playhead<'a>) -> Option<Moment<'a>> {
        let has_next = self.standing.place.step < playhead.runs.steps();
        playhead.moment(0).filter(|_| playhead.is_practicing() && has_next)
    }

    /// `is_given` says whether the map is the one that the page gave.
    pub fn view(&self, playhead: Playhead, is_given: bool) -> Option<PracticeView<'_>> {
        let moment = playhead.moment(0).filter(|_| playhead.mode() == Mode::Practice)?;
        let (exercise, step) = (&playhead.workspace.exercise, moment.step());
        let Standing { score, picked, .. } = self.standing;
        let algorithm = moment.problem().rules().algorithm;
        let asked = moment.traits().worked_numbers();
        let numbers =
            Prose::list(&asked.iter().map(|it| it.name()).collect::<Vec<_>>()).to_string();
        let mut expanded = Prose::from(if step > LISTED_STEPS { "… " } else { "" });
        for past in step.saturating_sub(LISTED_STEPS)..step {
            expanded += prose!("{} ", moment.timeline().expanded(past + 1)?);
        }
        Some(PracticeView {
            prompt: match picked {
                _ if playhead.is_at_end() => match moment.outcome().filter(|it| !it.found()) {
                    Some(outcome) => prose!("Done. There is no path: {}.", outcome.why),
                    None => "Done: the search has found its path.".into(),
                },
                Some(cell) => prose!("Give {numbers} for {cell}."),
                None => prose!(
                    "Step {}: which cell does {} expand {}?",
                    step + 1,
                    algorithm.label(),
                    if step == 0 { "first" } else { "next" }
                ),
            },
            feedback: &self.feedback,
            tone: self.tone,
            fields: (asked.iter().filter(|_| picked.is_some()))
                .map(|it| (it.name(), self.wrong_numbers.contains(it)))
                .collect(),
            numbers,
            expanded,
            rules: rules_in_words(moment.problem(), exercise.exact_ties),
            tally: if score == Score::default() { String::new() } else { score.text() },
            score,
            seed: exercise.seed,
            is_given,
            is_over: playhead.is_at_end(),
            exact_ties: exercise.exact_ties,
            ask_numbers: exercise.ask_numbers,
        })
    }

    /// Adds its marks to a picture, and takes out the numbers that are asked for.
    pub fn draw(&self, playhead: Playhead, picture: &mut Picture) {
        if playhead.is_practicing() {
            let is_asked = playhead.workspace.exercise.ask_numbers;
            picture.numbers = if is_asked { Numbers::Expanded } else { Numbers::Unsummed };
            picture.marks.extend(&self.marks);
            picture.marks.extend(self.standing.picked.map(|cell| (Mark::Neighbor, cell)));
        }
    }
}

/// The numbers of a cell that the student has to work out, and that the picture leaves out too.
pub fn hidden_numbers(playhead: Playhead, cell: Cell) -> Vec<Quantity> {
    let Some(moment) = playhead.moment(0).filter(|_| playhead.is_practicing()) else {
        return Vec::new();
    };
    let traits = moment.traits();
    match moment.visit_at(cell) {
        Some(visit) if traits.is_recursive() || visit.status == Status::Closed => Vec::new(),
        _ if playhead.workspace.exercise.ask_numbers => traits.numbers.to_vec(),
        _ => vec![traits.key()],
    }
}
