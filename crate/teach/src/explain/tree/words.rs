//! What is written at a branch, and said of the tree.

use super::{Branch, Fate, MOST_ROUTES, SearchTree};
use crate::explain::words::{equations, key_sum};
use gridstep_core::choice::Choice;
use gridstep_core::search::{Side, Skip};
use gridstep_core::text::{brief, count};

/// A longer route is named by its last stops.
const MOST_STOPS: usize = 6;

impl SearchTree<'_> {
    /// "step 4", with the round if there is one.
    pub fn stage(&self) -> String {
        let round = self.moment.round().filter(|it| self.began() >= it.first_step).map(|round| {
            let measure = if self.moment.traits().counts_moves { "depth" } else { "bound" };
            format!(" · round {}, {measure} {}", round.number, brief(round.bound))
        });
        format!("step {}{}", self.moment.step(), round.unwrap_or_default())
    }

    fn began(&self) -> u32 {
        self.branches.first().map_or(0, |root| root.made)
    }

    /// Why the tree stops where it does, if the search has not simply ended.
    pub fn remark(&self) -> Option<String> {
        if self.is_cut {
            let step = self.moment.step();
            return Some(format!(
                "Too large to draw in full: these are the first {MOST_ROUTES} routes, as they stood in step {step}."
            ));
        }
        let failure = self.moment.outcome().filter(|outcome| outcome.gave_up)?.failure()?;
        Some(format!("{failure}."))
    }

    /// The numbers that the search goes by: "f = 3 + 4 = 7", or without the working "f = 7".
    pub fn numbers(&self, branch: &Branch, has_working: bool) -> Option<String> {
        let traits = self.moment.traits();
        let key = traits.numbers.last()?;
        Some(match self.moment.timeline().rules() {
            _ if !has_working => equations(&[*key], branch.numbers),
            Some(rules) => key_sum(rules, branch.numbers).to_string(),
            // A trace's f need not be the sum of its g and h.
            None => equations(traits.numbers, branch.numbers),
        })
    }

    /// On a tour: a few goals by name, or else how many.
    pub fn goals_left(&self, branch: &Branch) -> Option<String> {
        let (board, left) = (self.moment.problem().board(), branch.node.goals_left()?);
        let names: Vec<_> = left.iter().map(|&goal| board.name(goal)).collect();
        Some(match names.join(", ") {
            _ if left.is_empty() => "no goal left".into(),
            names if names.chars().count() <= 12 => format!("{names} left"),
            _ => format!("{} left", count(left.len(), "goal")),
        })
    }

    /// A branch's fate in a word or two.
    pub fn note(&self, branch: &Branch) -> String {
        let reason = |reason| match reason {
            Skip::Closed => "closed",
            Skip::Discovered => "seen",
            Skip::NotCheaper if self.moment.traits().counts_moves => "no shorter",
            Skip::NotCheaper => "no cheaper",
            Skip::BeyondBound => "past bound",
        };
        let fate = match (branch.fate, branch.expanded) {
            (_, Some(step)) => format!("step {step}"),
            (Fate::Pruned(why), _) => format!("× {}", reason(why)),
            (Fate::Missed(why), _) => format!("× {}, yet cheaper", reason(why)),
            (Fate::Next, _) => "next".into(),
            (Fate::Replaced, _) => "replaced".into(),
            (Fate::Stale, _) => "stale".into(),
            (Fate::Discarded, _) => "discarded".into(),
            _ if branch.is_on_path => "reached".into(),
            _ => "waiting".into(),
        };
        if branch.is_reopened { fate + " · reopened" } else { fate }
    }

    /// All that is known of a branch, for those who ask or cannot see it.
    pub fn description(&self, index: usize) -> String {
        let branch = &self.branches[index];
        let mut stops: Vec<_> =
            self.ancestry(index).take(MOST_STOPS + 1).map(|it| it.node.to_string()).collect();
        if let Some(earliest) = stops.get_mut(MOST_STOPS) {
            *earliest = "…".into();
        }
        stops.reverse();
        let is_from_goal = branch.side == Side::Goal;
        let route = stops.join(if is_from_goal { " ← " } else { " → " });
        let (made, expanded) = (branch.made, branch.expanded.unwrap_or(0));
        let fate = match branch.fate {
            Fate::Waiting if branch.is_on_path => format!("reached in step {made}"),
            Fate::Waiting => "waiting".into(),
            Fate::Next => "next to be expanded".into(),
            Fate::Expanded => format!("expanded in step {expanded}"),
            Fate::Backtracked => format!("expanded in step {expanded}, then backtracked from"),
            Fate::Replaced => "replaced by a later route".into(),
            Fate::Stale => "stale, as another route was expanded first".into(),
            Fate::Discarded => "discarded as stale".into(),
            Fate::Pruned(why) => format!("pruned in step {made}: {}", why.label()),
            Fate::Missed(why) => format!("pruned in step {made}: {}, though cheaper", why.label()),
        };
        let flag = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
        let parts = [
            self.numbers(branch, true),
            self.goals_left(branch),
            Some(fate),
            flag(branch.is_reopened, "reopened"),
            flag(branch.is_duplicate && !branch.is_pruned(), "a duplicate"),
            flag(is_from_goal, Side::Goal.label()),
            flag(branch.is_on_path, "on the path"),
        ];
        format!("{route}: {}.", parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}
