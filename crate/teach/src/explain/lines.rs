//! One step, a line of pseudocode at a time.

use super::pseudocode::{Listing, Role};
use super::sentence::{choice, ending, opening, round_begins};
use super::words::{capitalized, contrast_amounts, key_sum};
use gridstep_core::choice::Choice;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{Rules, Traits};
use gridstep_core::search::{Arrival, Obstacle, Side, Skip};
use gridstep_core::text::brief;
use gridstep_core::timeline::{Happening, Moment, Status, Visit};
use gridstep_core::trace::Numbers;

/// One step may backtrack a million times.
const MOST_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// An index into the pseudocode.
    pub code: usize,
    pub text: Prose,
    pub focus: Option<Cell>,
    /// The cell whose state this line changes.
    pub changes: Option<Cell>,
}

/// What this step of one of our searches did, in order. Never empty.
pub fn lines(moment: Moment) -> Vec<Line> {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
    let mut teller = Teller {
        now: moment,
        before: moment.before(),
        rules,
        traits: moment.traits(),
        side: moment.current().map_or(Side::Start, |visit| visit.side),
        has_expanded: false,
        listing: Listing::new(rules),
        lines: Vec::new(),
    };
    if moment.step() == 0 && moment.outcome().is_none() {
        teller.say(Role::Start, opening(moment), Some(problem.start()), false);
    }
    let happenings = moment.happenings(MOST_LINES);
    let mut dropped = 0;
    for &happening in &happenings {
        let is_drop = matches!(happening, Happening::Discarded(_) | Happening::Backtracked { .. });
        dropped += usize::from(is_drop);
        teller.tell(happening);
    }
    teller.mention_rest(&happenings, moment.dropped_count() - dropped);
    if let Some(outcome) = moment.outcome() {
        let (role, text) = ending(moment, outcome);
        teller.say(role, text, outcome.path.last().copied(), false);
    }
    teller.lines
}

struct Teller<'a> {
    now: Moment<'a>,
    before: Moment<'a>,
    rules: &'a Rules,
    traits: Traits,
    side: Side,
    /// Until the expansion, a recursive step is still among the calls of the step before.
    has_expanded: bool,
    listing: Listing,
    lines: Vec<Line>,
}

impl Teller<'_> {
    fn say(&mut self, role: Role, text: Prose, focus: Option<Cell>, changes: bool) {
        let (code, changes) = (self.listing.line(role), focus.filter(|_| changes));
        self.lines.push(Line { code, text, focus, changes });
    }

    fn tell(&mut self, happening: Happening) {
        let problem = self.now.problem();
        match happening {
            Happening::Round(round) => {
                self.say(Role::Round, round_begins(self.traits, round), None, false)
            }
            Happening::Discarded(entry) => {
                let cell = entry.cell;
                let visit = self.now.visit_from(entry.side, cell);
                let why = match visit.map(|visit| visit.status) {
                    Some(Status::Open) => "a cheaper route has replaced it",
                    _ => "another entry for this cell took its place",
                };
                let text = prose!("Discarded a stale entry for {cell}: {why}.");
                self.say(Role::Discard, text, Some(cell), false);
            }
            Happening::Expanded { visit, key } => {
                let text = choice(self.now, visit, key);
                self.say(Role::Take, text, Some(visit.cell), !self.traits.is_recursive());
                self.has_expanded = true;
                if self.traits.jumps && visit.cell != problem.goal() {
                    let text = "Jumped in each direction that no other route serves as well. A jump \
                                that meets neither the goal nor a forced turn opens nothing.";
                    self.say(Role::Blocked, text.into(), Some(visit.cell), false);
                }
            }
            // Most of these directions were never tried.
            Happening::Blocked { .. } if self.traits.jumps => {}
            Happening::Blocked { from, direction, obstacle } => {
                let cell = from.toward(direction);
                let text = match obstacle {
                    Obstacle::Wall => prose!("{cell} is a wall"),
                    Obstacle::Corner => prose!("the move to {cell} would cut a wall's corner"),
                    _ => "the map ends".into(),
                };
                let focus = if obstacle == Obstacle::Edge { from } else { cell };
                self.say(Role::Blocked, self.toward(from, direction, &text), Some(focus), false);
            }
            Happening::Skipped { from, direction, offered, reason } => {
                self.skipped(from, direction, offered, reason)
            }
            Happening::Queued(route @ Visit { cell, parent, .. }) => {
                let Some((from, way)) =
                    parent.and_then(|from| Some((from, from.heading_to(cell)?)))
                else {
                    let text = prose!("Called visit on the start {cell}.");
                    return self.say(Role::Start, text, Some(cell), true);
                };
                let (role, text) = self.queued(route);
                self.say(role, self.toward(from, way, &text), Some(cell), true);
                self.meeting(route);
            }
            Happening::Backtracked { cell } => {
                let text = prose!("{cell} has no neighbor left to try: backtrack.");
                self.say(Role::Backtrack, text, Some(cell), true);
            }
        }
    }

    /// A recursive step looks around from several cells, so its lines name the cell.
    fn toward(&self, from: Cell, direction: Direction, text: &Prose) -> Prose {
        let place = if self.traits.is_recursive() { prose!(" of {from}") } else { "".into() };
        prose!("{}{place}: {text}.", capitalized(direction.label()))
    }

    fn skipped(&mut self, from: Cell, direction: Direction, offered: Numbers, reason: Skip) {
        let (traits, cell) = (self.traits, from.toward(direction));
        let moment = if self.has_expanded { self.now } else { self.before };
        let known = moment.visit_from(self.side, cell).map_or(offered, |visit| visit.numbers);
        let (new, old) = contrast_amounts(offered.g, known.g);
        let regret = match offered.g < known.g && !traits.ignores_costs() {
            true => prose!(", though this route is cheaper: {new} against {old}"),
            false => Prose::default(),
        };
        let (role, text) = match reason {
            _ if traits.jumps => (Role::Test, "the jump finds no cheaper route".into()),
            Skip::Closed => (Role::SkipClosed, prose!("{cell} is already closed{regret}")),
            Skip::Discovered => (Role::Test, prose!("{cell} was already discovered{regret}")),
            Skip::NotCheaper if traits.counts_moves => {
                (Role::Test, prose!("this round already reached {cell} in as few moves"))
            }
            Skip::NotCheaper => {
                (Role::Test, prose!("{cell} already has g = {old}, and {new} is no cheaper"))
            }
            Skip::BeyondBound if traits.counts_moves => {
                (Role::Bound, prose!("{cell} is deeper than the bound"))
            }
            Skip::BeyondBound => {
                (Role::Bound, prose!("{cell} has {}, past the bound", key_sum(self.rules, offered)))
            }
        };
        let focus = if traits.jumps { from } else { cell };
        self.say(
            role,
            prose!("{} Skipped.", self.toward(from, direction, &text)),
            Some(focus),
            false,
        );
    }

    fn queued(&self, Visit { cell, numbers, arrival, .. }: Visit) -> (Role, Prose) {
        let traits = self.traits;
        let key = match traits.numbers {
            [] => Prose::default(),
            _ => prose!(" with {}", key_sum(self.rules, numbers)),
        };
        let old = self.before.visit_from(self.side, cell).map_or(numbers, |visit| visit.numbers);
        let (new, old) = contrast_amounts(numbers.g, old.g);
        let what = if traits.jumps { "the jump point " } else { "" };
        match arrival {
            Arrival::Opened if traits.is_recursive() => {
                (Role::Push, prose!("{cell} is new, so visit it"))
            }
            _ if traits.is_recursive() => {
                (Role::Push, prose!("this is a better route to {cell}, so visit it again"))
            }
            Arrival::Opened => (Role::Push, prose!("{what}{cell} is new. Opened it{key}")),
            Arrival::Improved => {
                (Role::Update, prose!("a cheaper route to {cell}. Its g falls from {old} to {new}"))
            }
            Arrival::Reopened => (
                Role::Reopen,
                prose!("{cell} was closed with g = {old}, but this route costs {new}. Reopened it"),
            ),
            Arrival::Overwritten => (
                Role::Update,
                prose!(
                    "{cell} is open with g = {old}. Overwrote its parent, set g = {new}, and queued it again beside its old entry"
                ),
            ),
            Arrival::Duplicated => {
                (Role::Push, prose!("{cell} is already waiting. Queued it once more{key}"))
            }
        }
    }

    fn meeting(&mut self, Visit { cell, numbers, .. }: Visit) {
        let other = if self.side == Side::Start { Side::Goal } else { Side::Start };
        if let Some(visit) = self.now.visit_from(other, cell) {
            let cost = brief(numbers.g.value() + visit.numbers.g.value());
            let text = prose!("Both sides know {cell}: a path through it costs {cost}.");
            self.say(Role::Meet, text, Some(cell), false);
        }
    }

    /// Says how much of a huge step was left out, after the last line of that kind.
    fn mention_rest(&mut self, happenings: &[Happening], left_out: usize) {
        if left_out == 0 {
            return;
        }
        let backtracks = happenings.iter().any(|it| matches!(it, Happening::Backtracked { .. }));
        let (role, text) = match backtracks {
            true => (Role::Backtrack, prose!("Backtracked from {left_out} more in the same way.")),
            false => (Role::Discard, prose!("Discarded {left_out} more in the same way.")),
        };
        let code = self.listing.line(role);
        let last = self.lines.iter().rposition(|line| line.code == code);
        self.lines
            .insert(last.map_or(0, |at| at + 1), Line { code, text, focus: None, changes: None });
    }
}
