//! One step, a line of pseudocode at a time.

use super::pseudocode::{Listing, Role};
use super::sentence::{choice, ending, opening, round_begins};
use super::words::{capitalized, contrast_amounts, key_sum};
use gridstep_core::board::Place;
use gridstep_core::choice::Choice;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::prose::{Prose, prose};
use gridstep_core::rules::{Revisit, Rules, Traits};
use gridstep_core::search::{Arrival, Node, Obstacle, Side, Skip};
use gridstep_core::text::brief;
use gridstep_core::timeline::{Happening, Moment, Status, Visit};
use gridstep_core::trace::Numbers;

/// One step may backtrack a million times.
pub(super) const MOST_LINES: usize = 200;
/// And one node may have as many edges.
const MOST_HAPPENINGS: usize = 3 * MOST_LINES;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// An index into the pseudocode.
    pub code: usize,
    pub text: Prose,
    pub focus: Option<Place>,
    /// The place whose state this line changes.
    pub changes: Option<Place>,
    /// How many of the step's happenings have been told, once this line has.
    pub told: usize,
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
        listing: Listing::new(rules),
        queued: Vec::new(),
        told: 0,
        lines: Vec::new(),
    };
    if moment.step() == 0 && moment.outcome().is_none() {
        teller.say(Role::Start, opening(moment), Some(problem.start()), false);
    }
    let happenings = moment.happenings(MOST_LINES);
    let mut dropped = 0;
    for &happening in happenings.iter().take(MOST_HAPPENINGS) {
        let is_drop = matches!(happening, Happening::Discarded(_) | Happening::Backtracked { .. });
        dropped += usize::from(is_drop);
        teller.tell(happening);
    }
    teller.mention_rest(&happenings, moment.dropped_count() - dropped);
    if let Some(more) = happenings.len().checked_sub(MOST_HAPPENINGS).filter(|&more| more > 0) {
        teller.say(Role::Push, prose!("Tried {more} more edges in the same way."), None, false);
    }
    if let Some(outcome) = moment.outcome() {
        let (role, text) = ending(moment, outcome);
        teller.say(role, text, outcome.path.places().next_back(), false);
    }
    teller.lines
}

struct Teller<'a> {
    now: Moment<'a>,
    before: Moment<'a>,
    rules: &'a Rules,
    traits: Traits,
    side: Side,
    listing: Listing,
    /// The routes told of so far. With two edges to one node, the second meets the first.
    queued: Vec<Visit<'a>>,
    told: usize,
    lines: Vec<Line>,
}

impl<'a> Teller<'a> {
    fn say(&mut self, role: Role, text: Prose, focus: Option<Place>, changes: bool) {
        let (code, changes) = (self.listing.line(role), focus.filter(|_| changes));
        self.lines.push(Line { code, text, focus, changes, told: self.told });
    }

    fn tell(&mut self, happening: Happening<'a>) {
        self.told += 1;
        match happening {
            Happening::Round(round) => {
                self.say(Role::Round, round_begins(self.traits, round), None, false)
            }
            Happening::Discarded(entry) => {
                let (node, noun) = (entry.node, self.now.problem().board().noun());
                let why = match self.now.visit_from(entry.side, node).map(|visit| visit.status) {
                    Some(Status::Open) => "a cheaper route has replaced it".into(),
                    _ => prose!("another entry for this {noun} took its place"),
                };
                let text = prose!("Discarded a stale entry for {node}: {why}.");
                self.say(Role::Discard, text, Some(node.place()), false);
            }
            Happening::Expanded { visit, key } => {
                let (text, focus) = (choice(self.now, visit, key), Some(visit.node.place()));
                self.say(Role::Take, text, focus, !self.traits.is_recursive());
                if self.traits.jumps && !visit.node.is_goal() {
                    let text = "Jumped in each direction that no other route serves as well. A jump \
                                that meets neither the goal nor a forced turn opens nothing.";
                    self.say(Role::Blocked, text.into(), focus, false);
                }
            }
            // Most of these directions were never tried.
            Happening::Blocked { .. } if self.traits.jumps => {}
            Happening::Blocked { from, direction, obstacle } => {
                let cell = from.toward(direction);
                let text = match obstacle {
                    Obstacle::Wall => prose!("{cell} is a wall"),
                    Obstacle::Corner => prose!("the move to {cell} would cut a wall's corner"),
                    Obstacle::Forbidden => {
                        prose!("the move to {cell} costs inf, so it is forbidden")
                    }
                    Obstacle::Edge | Obstacle::Diagonal => "the map ends".into(),
                };
                let focus = if obstacle == Obstacle::Edge { from } else { cell };
                let text = self.heading(from, direction, &text);
                self.say(Role::Blocked, text, Some(focus.into()), false);
            }
            Happening::Skipped { from, to, offered, reason } => {
                self.skipped(from, to, offered, reason)
            }
            Happening::Queued(route @ Visit { node, parent, .. }) => {
                let Some(from) = parent else {
                    let text = prose!("Called visit on the start {node}.");
                    return self.say(Role::Start, text, Some(node.place()), true);
                };
                let (role, text) = self.queued(route);
                self.say(role, self.toward(from, node, &text), Some(node.place()), true);
                self.queued.push(route);
                self.meeting(route);
            }
            Happening::Backtracked { node } => {
                let text = prose!("{node} has no neighbor left to try: backtrack.");
                self.say(Role::Backtrack, text, Some(node.place()), true);
            }
        }
    }

    fn toward(&self, from: Node, to: Node, text: &Prose) -> Prose {
        let cells = from.cell().zip(to.cell());
        match cells.and_then(|(from, to)| Some((from, from.heading_to(to)?))) {
            Some((from, direction)) => self.heading(from, direction, text),
            None => prose!("From {from} to {to}: {text}."),
        }
    }

    /// A recursive step looks around from several cells, so its lines name the cell.
    fn heading(&self, from: Cell, direction: Direction, text: &Prose) -> Prose {
        let place = if self.traits.is_recursive() { prose!(" of {from}") } else { "".into() };
        prose!("{}{place}: {text}.", capitalized(direction.label()))
    }

    /// A node's numbers as they are at this point of the step.
    fn known(&self, node: Node) -> Option<Numbers> {
        let latest = self.queued.iter().rfind(|route| route.node == node).copied();
        latest.or_else(|| self.before.visit_from(self.side, node)).map(|visit| visit.numbers)
    }

    fn skipped(&mut self, from: Node, to: Node, offered: Numbers, reason: Skip) {
        let (traits, known) = (self.traits, self.known(to).unwrap_or(offered));
        let (new, old) = contrast_amounts(offered.g, known.g);
        let regret = match offered.g < known.g && !traits.ignores_costs() {
            true => prose!(", though this route is cheaper: {new} against {old}"),
            false => Prose::default(),
        };
        let (role, text) = match reason {
            _ if traits.jumps => (Role::Test, "the jump finds no cheaper route".into()),
            Skip::Closed => (Role::SkipClosed, prose!("{to} is already closed{regret}")),
            Skip::Discovered => (Role::Test, prose!("{to} was already discovered{regret}")),
            Skip::NotCheaper if traits.counts_moves => {
                (Role::Test, prose!("this round already reached {to} in as few moves"))
            }
            Skip::NotCheaper => {
                (Role::Test, prose!("{to} already has g = {old}, and {new} is no cheaper"))
            }
            Skip::BeyondBound if traits.counts_moves => {
                (Role::Bound, prose!("{to} is deeper than the bound"))
            }
            Skip::BeyondBound => {
                (Role::Bound, prose!("{to} has {}, past the bound", key_sum(self.rules, offered)))
            }
        };
        let focus = if traits.jumps { from } else { to };
        let text = prose!("{} Skipped.", self.toward(from, to, &text));
        self.say(role, text, Some(focus.place()), false);
    }

    fn queued(&self, Visit { node, numbers, arrival, .. }: Visit) -> (Role, Prose) {
        let traits = self.traits;
        let key = match traits.numbers {
            [] => Prose::default(),
            _ => prose!(" with {}", key_sum(self.rules, numbers)),
        };
        let (new, old) = contrast_amounts(numbers.g, self.known(node).unwrap_or(numbers).g);
        let what = if traits.jumps { "the jump point " } else { "" };
        let is_tree = self.rules.revisit_in_force() == Revisit::Tree;
        match arrival {
            _ if is_tree && traits.is_recursive() => {
                (Role::Push, prose!("visit {node}, seen or not"))
            }
            _ if is_tree => (Role::Push, prose!("queued a route to {node}{key}")),
            Arrival::Opened if traits.is_recursive() => {
                (Role::Push, prose!("{node} is new, so visit it"))
            }
            _ if traits.is_recursive() => {
                (Role::Push, prose!("this is a better route to {node}, so visit it again"))
            }
            Arrival::Opened => (Role::Push, prose!("{what}{node} is new. Opened it{key}")),
            Arrival::Improved => {
                (Role::Update, prose!("a cheaper route to {node}. Its g falls from {old} to {new}"))
            }
            Arrival::Reopened => (
                Role::Reopen,
                prose!("{node} was closed with g = {old}, but this route costs {new}. Reopened it"),
            ),
            Arrival::Overwritten => (
                Role::Update,
                prose!(
                    "{node} is open with g = {old}. Overwrote its parent, set g = {new}, and queued it again beside its old entry"
                ),
            ),
            Arrival::Duplicated => {
                (Role::Push, prose!("{node} is already waiting. Queued it once more{key}"))
            }
        }
    }

    fn meeting(&mut self, Visit { node, numbers, .. }: Visit) {
        let other = if self.side == Side::Start { Side::Goal } else { Side::Start };
        if let Some(visit) = self.now.visit_from(other, node) {
            let cost = brief(numbers.g.value() + visit.numbers.g.value());
            let text = prose!("Both sides know {node}: a path through it costs {cost}.");
            self.say(Role::Meet, text, Some(node.place()), false);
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
        let told = last.map_or(0, |at| self.lines[at].told);
        let line = Line { code, text, focus: None, changes: None, told };
        self.lines.insert(last.map_or(0, |at| at + 1), line);
    }
}
