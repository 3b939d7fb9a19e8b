//! From an answer's four counts and the doubts about its reading to one verdict.

use super::report::{CheckCount, CheckMark::*, CheckReport};
use crate::learn::answer::{Doubt, Stake};
use gridstep_core::choice;
use gridstep_core::prose::prose;
use gridstep_core::rules::Algorithm;
use gridstep_core::text::count;

choice! {
    /// What an answer has to be.
    Expectation {
        Legal = "legal", "A legal path";
        Cheapest = "cheapest", "A cheapest path";
        Recipe = "recipe", "What the recipe gives";
        Cost = "cost", "The right cost, with or without a path";
    }
}

impl Expectation {
    pub fn usual(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::AStar | Algorithm::Dijkstra => Self::Cheapest,
            _ => Self::Recipe,
        }
    }
}

pub const UNEXPLAINED: &str = "None of the usual mistakes reproduces this answer.";

/// What answers are held to.
#[derive(Clone, Copy)]
pub struct Standard {
    pub expectation: Expectation,
    pub algorithm: Algorithm,
    /// An undecided recipe does not meet the expectation.
    pub is_strict: bool,
}

impl Standard {
    /// Whether the recipe's own cost will do, since the algorithm does not promise the least.
    pub fn takes_recipe_cost(self) -> bool {
        self.expectation == Expectation::Cost
            && Expectation::usual(self.algorithm) == Expectation::Recipe
    }
}

impl CheckReport {
    pub(super) fn conclude(&mut self, standard: Standard, doubts: &[Doubt]) {
        let [legal, adds_up, cheapest, recipe] = self.counts().map(|(_, count)| count.mark);
        let is_sound = self.error.is_none() && legal != No && adds_up != No;
        let by_recipe = match standard.expectation {
            Expectation::Recipe => legal == Yes,
            _ => standard.takes_recipe_cost() && cheapest == No,
        };
        let passes = match standard.expectation {
            Expectation::Legal => legal == Yes,
            _ if by_recipe => is_sound && matches!(recipe, Yes | Undecided),
            Expectation::Recipe => false,
            _ => is_sound && cheapest == Yes,
        };
        let could_overturn = |doubt: &&Doubt| match doubt.stake {
            Stake::Cost if standard.expectation == Expectation::Legal => false,
            Stake::Cost => {
                passes || (standard.expectation == Expectation::Cost && legal == NotApplicable)
            }
            Stake::Pass => passes,
            Stake::Fail => !passes && adds_up != No,
            Stake::Either => true,
            Stake::Order => by_recipe && is_sound && self.first_bad_step.is_some(),
        };
        let is_in_doubt = doubts.iter().any(|doubt| could_overturn(&doubt));
        let is_undecided = passes && by_recipe && recipe == Undecided;
        // The search for the least cost gave up.
        let is_unknown = cheapest == Undecided && is_sound && !passes && !by_recipe;
        let is_lenient = !standard.is_strict && standard.expectation == Expectation::Recipe;
        self.meets = passes && !is_in_doubt && (is_lenient || !is_undecided);
        self.needs_review = is_in_doubt || is_undecided || is_unknown;

        let is_of_order =
            |doubt: &Doubt| doubt.stake == Stake::Order && self.first_bad_step.is_some();
        let is_shown = |doubt: &&Doubt| {
            could_overturn(doubt)
                || is_of_order(doubt)
                || (doubt.stake == Stake::Cost && legal == Yes)
        };
        self.doubts = doubts.iter().filter(is_shown).map(|doubt| doubt.text.clone()).collect();
        let is_order_unsure = legal != No && doubts.iter().any(is_of_order);
        if is_order_unsure {
            self.recipe =
                CheckCount::new(Undecided, prose!("As it was read: {}", self.recipe.text));
        }
        if is_in_doubt && legal == No {
            let unsure = CheckCount::new(Undecided, prose!("As it was read: {}", self.legal.text));
            self.set_counts("The reading is in doubt.");
            self.legal = unsure;
        }
        self.notes.retain(|&note| !(is_in_doubt || is_order_unsure) || note != UNEXPLAINED);
        self.summary = self.sum_up(is_in_doubt);
    }

    fn sum_up(&self, is_in_doubt: bool) -> &'static str {
        let [legal, adds_up, cheapest, recipe] = self.counts().map(|(_, count)| count.mark);
        match (cheapest, recipe) {
            _ if self.error.is_some() => "Could not be checked",
            (Yes, _) if adds_up == Undecided => "Cheapest, but its cost is in doubt",
            _ if is_in_doubt => "The reading is in doubt",
            (Undecided, _) if adds_up != No => "The least cost is not known",
            (Yes, _) if legal == NotApplicable => "The right cost",
            (No, Yes) if legal == NotApplicable => "The recipe's cost, not the least",
            (No, Undecided) if legal == NotApplicable => {
                "Not the least cost; the recipe is undecided"
            }
            (No, _) if legal == NotApplicable => "The wrong cost",
            _ if self.has_crashed() => "Ends in an error, with no path",
            _ if legal == NotApplicable && !self.expanded.is_empty() => {
                "Gives an expansion order, but no path"
            }
            _ if legal == NotApplicable => "Gives a cost, but no path",
            _ if legal == No && self.path.is_empty() => "Misses a path",
            _ if legal == No => "Not a legal path",
            _ if adds_up == No => "The cost does not add up",
            (Yes, Yes) => "Correct",
            (Yes, No) if self.path.is_empty() => {
                "Rightly finds no path, but does not follow the recipe"
            }
            (Yes, No) => "Cheapest, but does not follow the recipe",
            (Yes, _) => "Cheapest; the recipe is undecided",
            (_, Yes) => "Follows the recipe, not the cheapest",
            (_, No) => "Legal, but neither the cheapest nor the recipe's",
            _ => "Legal, not the cheapest; the recipe is undecided",
        }
    }
}

/// How a class did. Those for review are counted apart, whether or not they meet the expectation.
pub fn tally(reports: &[CheckReport], expectation: &str) -> String {
    let met = reports.iter().filter(|report| report.meets && !report.needs_review).count();
    let met = format!("{met} of {} met {expectation}.", count(reports.len(), "answer"));
    match reports.iter().filter(|report| report.needs_review).count() {
        0 => met,
        1 => met + " 1 is for review.",
        many => format!("{met} {many} are for review."),
    }
}
