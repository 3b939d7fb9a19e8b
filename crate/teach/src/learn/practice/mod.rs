//! Practice: the student is the algorithm, and says which cell is expanded next.
//!
//! Nothing here holds a run. Each function takes the moment before the step, in a timeline that has
//! been recorded at least one step further.

mod graph_problems;
mod numbers;
mod pick;
mod problems;

pub use graph_problems::graph_problem;
pub use pick::answers;
pub(super) use pick::{live, objection, rule};
pub use problems::{problem, problem_like, problem_of_kind};

use gridstep_core::board::Place;
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::Quantity;
use gridstep_core::text::count;
use gridstep_core::timeline::Moment;
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PracticeFeedback {
    pub right: bool,
    pub text: Prose,
    /// The cell is right, but these of its numbers are not.
    pub wrong_numbers: Vec<Quantity>,
    /// The cell is a tie that the rules would not have taken: to go on from it, add it to the
    /// timeline's choices for the next step.
    pub is_choice: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PracticeHint {
    pub text: Prose,
    /// To mark on the map.
    pub places: Vec<Place>,
    /// It gives the answer, so there is no further hint.
    pub is_last: bool,
}

/// Judges a pick. `typed` is its g, h and f, each of which may be blank. With `exact`, only the
/// rules' own choice among tied cells is right.
pub fn judge(moment: Moment, place: Place, typed: [&str; 3], exact: bool) -> PracticeFeedback {
    if let Some(text) = objection(moment, place, exact) {
        return PracticeFeedback { text, ..PracticeFeedback::default() };
    }
    let (name, noun) = (moment.problem().board().mention(place), moment.problem().board().noun());
    let (wrong_numbers, faults) = numbers::faults(moment, place, typed);
    if !wrong_numbers.is_empty() {
        let text = prose!("{name} is the right {noun}.{faults}");
        return PracticeFeedback { text, wrong_numbers, ..PracticeFeedback::default() };
    }
    let answers = answers(moment);
    let mut text = prose!("Right: {name} {}.", pick::merit(moment));
    if answers.len() > 1 {
        text += prose!(" It ties with {}.", count(answers.len() - 1, &format!("other {noun}")));
    }
    PracticeFeedback { right: true, text, wrong_numbers, is_choice: answers[0] != place }
}

/// The hints for a step, from level 0: the rule, then where to look, then the answer.
pub fn hint(moment: Moment, level: u32, exact: bool) -> PracticeHint {
    let mut places = answers(moment);
    let Some(&next) = places.first() else {
        return PracticeHint { text: pick::OVER.into(), places, is_last: true };
    };
    let (text, places) = match level {
        0 => (pick::rule(moment.problem(), exact), Vec::new()),
        1 => pick::clue(moment),
        _ => {
            places.truncate(if exact { 1 } else { usize::MAX });
            let numbers = numbers::in_words(moment, next);
            let next = moment.problem().board().mention(next);
            (prose!("Expand {next}, with {numbers}: it {}.", pick::merit(moment)), places)
        }
    };
    PracticeHint { text, places, is_last: level >= 2 }
}

/// The hint for a cell that was picked rightly, be it one of several that tie.
pub fn numbers_hint(moment: Moment, place: Place) -> PracticeHint {
    let text = prose!(
        "{} has {}.",
        moment.problem().board().mention(place),
        numbers::in_words(moment, place)
    );
    PracticeHint { text, places: vec![place], is_last: true }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Score {
    /// The steps that have been answered.
    pub steps: u32,
    /// Those of them that were right with no mistake and no hint.
    pub right_first_time: u32,
    pub mistakes: u32,
    pub hints: u32,
    /// Whether the step in hand has had a mistake or a hint.
    #[serde(skip)]
    pub has_stumbled: bool,
}

impl Score {
    pub fn record(&mut self, feedback: &PracticeFeedback) {
        self.steps += u32::from(feedback.right);
        self.right_first_time += u32::from(feedback.right && !self.has_stumbled);
        self.mistakes += u32::from(!feedback.right);
        self.has_stumbled = !feedback.right;
    }

    pub fn record_hint(&mut self) {
        self.hints += 1;
        self.has_stumbled = true;
    }

    pub fn text(&self) -> String {
        let [steps, mistakes, hints] =
            [(self.steps, "step"), (self.mistakes, "mistake"), (self.hints, "hint")]
                .map(|(number, noun)| count(number as usize, noun));
        format!("{} of {steps} right first time.\n{mistakes}, {hints}.", self.right_first_time)
    }
}
