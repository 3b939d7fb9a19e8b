//! One step, a line of pseudocode at a time.

use super::pseudocode::{Listing, Role};
use super::sentence::{choice, ending, opening, round_begins};
use super::words::{capitalized, contrast, key_sum, letters, number, step_cost};
use gridstep_core::choice::Choice;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::rules::Algorithm;
use gridstep_core::search::{Arrival, Cost, Obstacle, Side, Skip};
use gridstep_core::timeline::{Happening, Moment, Status};

/// One step may backtrack a million times.
const MOST_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// An index into the pseudocode.
    pub code: usize,
    pub text: String,
    pub focus: Option<Cell>,
    /// The cell whose state this line changes.
    pub changes: Option<Cell>,
}

/// What this step did, in order. Never empty.
pub fn lines(moment: Moment) -> Vec<Line> {
    let (problem, rules) = (moment.problem(), moment.problem().rules());
    let mut teller = Teller {
        now: moment,
        before: moment.timeline().at(moment.step().saturating_sub(1)),
        side: moment.current().map_or(Side::Start, |visit| visit.side),
        has_expanded: false,
        listing: Listing::new(rules),
        lines: Vec::new(),
    };
    if moment.step() == 0 && moment.outcome().is_none() {
        teller.say(Role::Start, opening(problem), Some(problem.start()), false);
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
    side: Side,
    /// Until the expansion, a recursive step is still among the calls of the step before.
    has_expanded: bool,
    listing: Listing,
    lines: Vec<Line>,
}

impl Teller<'_> {
    fn say(&mut self, role: Role, text: String, focus: Option<Cell>, changes: bool) {
        let (code, changes) = (self.listing.line(role), focus.filter(|_| changes));
        self.lines.push(Line { code, text, focus, changes });
    }

    fn algorithm(&self) -> Algorithm {
        self.now.problem().rules().algorithm
    }

    fn tell(&mut self, happening: Happening) {
        let problem = self.now.problem();
        match happening {
            Happening::Round(round) => {
                self.say(Role::Round, round_begins(problem, round), None, false)
            }
            Happening::Discarded(entry) => {
                let cell = entry.cell;
                let visit = self.now.visit_from(entry.side, cell);
                let why = match visit.map(|visit| visit.status) {
                    Some(Status::Open) => "a cheaper route has replaced it",
                    _ => "another entry for this cell took its place",
                };
                let text = format!("Discarded a stale entry for {cell}: {why}.");
                self.say(Role::Discard, text, Some(cell), false);
            }
            Happening::Expanded { visit, key } => {
                let text = choice(self.now, visit, key);
                self.say(Role::Take, text, Some(visit.cell), !self.algorithm().is_recursive());
                self.has_expanded = true;
                if self.algorithm() == Algorithm::Jps && visit.cell != problem.goal() {
                    let text = "Jumped in each direction that no other route serves as well. A jump \
                                that meets neither the goal nor a forced turn opens nothing.";
                    self.say(Role::Blocked, text.into(), Some(visit.cell), false);
                }
            }
            // Most of these directions were never tried.
            Happening::Blocked { .. } if self.algorithm() == Algorithm::Jps => {}
            Happening::Blocked { from, direction, obstacle } => {
                let cell = from.toward(direction);
                let text = match obstacle {
                    Obstacle::Wall => format!("{cell} is a wall"),
                    Obstacle::Corner => format!("the move to {cell} would cut a wall's corner"),
                    _ => "the map ends".into(),
                };
                let focus = if obstacle == Obstacle::Edge { from } else { cell };
                self.say(Role::Blocked, self.toward(from, direction, &text), Some(focus), false);
            }
            Happening::Skipped { from, direction, reason } => self.skipped(from, direction, reason),
            Happening::Queued { from: None, cell, .. } => self.say(
                Role::Start,
                format!("Called visit on the start {cell}."),
                Some(cell),
                true,
            ),
            Happening::Queued { from: Some(from), direction, cell, g, reason } => {
                let (role, text) = self.queued(cell, g, reason);
                self.say(role, self.toward(from, direction, &text), Some(cell), true);
                self.meeting(cell, g);
            }
            Happening::Backtracked { cell } => {
                let text = format!("{cell} has no neighbor left to try: backtrack.");
                self.say(Role::Backtrack, text, Some(cell), true);
            }
        }
    }

    /// A recursive step looks around from several cells, so its lines name the cell.
    fn toward(&self, from: Cell, direction: Direction, text: &str) -> String {
        let place = if self.algorithm().is_recursive() { format!(" of {from}") } else { "".into() };
        format!("{}{place}: {text}.", capitalized(direction.label()))
    }

    fn skipped(&mut self, from: Cell, direction: Direction, reason: Skip) {
        let (problem, algorithm, cell) =
            (self.now.problem(), self.algorithm(), from.toward(direction));
        let moment = if self.has_expanded { self.now } else { self.before };
        let g_of = |cell| moment.visit_from(self.side, cell).map_or(Cost::ZERO, |visit| visit.g);
        let entered = if self.side == Side::Start { cell } else { from };
        let g = g_of(from) + step_cost(problem, entered, direction);
        let (new, old) = contrast(problem.number(g), problem.number(g_of(cell)));
        let regret = match g < g_of(cell) && !algorithm.ignores_costs() {
            true => format!(", though this route is cheaper: {new} against {old}"),
            false => String::new(),
        };
        let (role, text) = match (reason, algorithm) {
            (_, Algorithm::Jps) => (Role::Test, "the jump finds no cheaper route".into()),
            (Skip::Closed, _) => (Role::SkipClosed, format!("{cell} is already closed{regret}")),
            (Skip::Discovered, _) => (Role::Test, format!("{cell} was already discovered{regret}")),
            (Skip::NotCheaper, Algorithm::Iddfs) => {
                (Role::Test, format!("this round already reached {cell} in as few moves"))
            }
            (Skip::NotCheaper, _) => {
                (Role::Test, format!("{cell} already has g = {old}, and {new} is no cheaper"))
            }
            (Skip::BeyondBound, Algorithm::Iddfs) => {
                (Role::Bound, format!("{cell} is deeper than the bound"))
            }
            (Skip::BeyondBound, _) => {
                (Role::Bound, format!("{cell} has {}, past the bound", key_sum(problem, cell, g)))
            }
        };
        let focus = if algorithm == Algorithm::Jps { from } else { cell };
        self.say(role, self.toward(from, direction, &text) + " Skipped.", Some(focus), false);
    }

    fn queued(&self, cell: Cell, g: Cost, reason: Arrival) -> (Role, String) {
        let (problem, algorithm) = (self.now.problem(), self.algorithm());
        let key = match letters(algorithm) {
            [] => String::new(),
            _ => format!(" with {}", key_sum(problem, cell, g)),
        };
        let old = self.before.visit_from(self.side, cell).map_or(g, |visit| visit.g);
        let (new, old) = contrast(problem.number(g), problem.number(old));
        let what = if algorithm == Algorithm::Jps { "the jump point " } else { "" };
        match reason {
            Arrival::Opened if algorithm.is_recursive() => {
                (Role::Push, format!("{cell} is new, so visit it"))
            }
            _ if algorithm.is_recursive() => {
                (Role::Push, format!("this is a better route to {cell}, so visit it again"))
            }
            Arrival::Opened => (Role::Push, format!("{what}{cell} is new. Opened it{key}")),
            Arrival::Improved => (
                Role::Update,
                format!("a cheaper route to {cell}. Its g falls from {old} to {new}"),
            ),
            Arrival::Reopened => (
                Role::Reopen,
                format!(
                    "{cell} was closed with g = {old}, but this route costs {new}. Reopened it"
                ),
            ),
            Arrival::Overwritten => (
                Role::Update,
                format!(
                    "{cell} is open with g = {old}. Overwrote its parent, set g = {new}, and queued it again beside its old entry"
                ),
            ),
            Arrival::Duplicated => {
                (Role::Push, format!("{cell} is already waiting. Queued it once more{key}"))
            }
        }
    }

    fn meeting(&mut self, cell: Cell, g: Cost) {
        let other = if self.side == Side::Start { Side::Goal } else { Side::Start };
        if let Some(visit) = self.now.visit_from(other, cell) {
            let cost = number(self.now.problem(), g + visit.g);
            let text = format!("Both sides know {cell}: a path through it costs {cost}.");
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
            true => (Role::Backtrack, format!("Backtracked from {left_out} more in the same way.")),
            false => (Role::Discard, format!("Discarded {left_out} more in the same way.")),
        };
        let code = self.listing.line(role);
        let last = self.lines.iter().rposition(|line| line.code == code);
        self.lines
            .insert(last.map_or(0, |at| at + 1), Line { code, text, focus: None, changes: None });
    }
}
