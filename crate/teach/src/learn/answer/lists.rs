//! Joins runs into lists, for programs that print a cell, a move or a few of them on each line.

use super::claim::{is_finish, touches};
use super::runs::{Clause, Label, Run};
use super::tokens::{Kind, Notation, Token, kinds, last_kinds};
use super::vocabulary::Sense;
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use gridstep_core::map::Direction;
use gridstep_core::memory;
use gridstep_core::rules::Algorithm;
use gridstep_core::search::Problem;

/// Where a list came from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Source {
    #[default]
    Text,
    Drawing,
    /// A row of plain numbers, and how it was read.
    Digits(&'static str),
}

#[derive(Default)]
pub struct List<'a> {
    pub label: Label,
    pub places: Vec<Place>,
    pub moves: Vec<Direction>,
    pub notation: Notation,
    pub source: Source,
    pub lines: Vec<u32>,
    /// The algorithm that was last named before it.
    pub about: Option<Algorithm>,
    pub is_final: bool,
    /// Its arrows or its label say that it runs from the goal to the start.
    pub is_backward: bool,
    /// Why it may have been misread, if it turns out wrong.
    pub weakness: Option<&'static str>,
    /// How many runs it was put together from.
    pub runs: usize,
    /// It grows by a cell, a move or an edge at a time.
    pub is_stepwise: bool,
    /// Words stand between its cells, as in a sentence.
    pub is_prose: bool,
    /// A bracket or a heading has ended it.
    pub is_closed: bool,
    /// The first word of its latest line.
    pub lead: &'a str,
}

pub struct Lists<'a> {
    pub all: Vec<List<'a>>,
    problem: &'a Problem,
    /// The label of a line such as "Path:", for the lines below it, and whether it says "final".
    heading: Option<(Label, bool)>,
    is_headed_backward: bool,
    /// For each label, the latest list of cells and that of moves.
    latest: [[Option<usize>; 2]; Label::Foreign as usize],
    /// The list that the last run went to, unless other text came since.
    previous: Option<usize>,
}

impl<'a> Lists<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            all: Vec::new(),
            problem,
            heading: None,
            is_headed_backward: false,
            latest: Default::default(),
            previous: None,
        }
    }

    pub fn expects_path(&self) -> bool {
        matches!(self.heading, Some((Label::Path, _)))
    }

    /// Whether a heading says that the lines below it hold places.
    pub fn expects_places(&self) -> bool {
        self.heading.is_some()
    }

    /// Whether the line above was one entry of a list with no words, short of the goal.
    pub fn is_amid_column(&self) -> bool {
        let list = self.previous.map(|at| &self.all[at]);
        list.is_some_and(|list| list.is_stepwise && list.lead.is_empty() && !self.is_over(list))
    }

    fn is_over(&self, list: &List) -> bool {
        list.places.last().is_some_and(|&last| is_finish(self.problem, last))
    }

    /// Whether one of the latest lists may be a path that has reached the goal.
    pub fn has_arrived(&self) -> bool {
        // Two cells may only name the ends, but two nodes often are a path.
        let least = if self.problem.map().is_some() { 3 } else { 2 };
        self.all.iter().rev().take(8).any(|list| {
            matches!(list.label, Label::Path | Label::None)
                && (list.moves.len() > 1
                    || list.places.len() >= least
                        && list
                            .places
                            .last()
                            .is_some_and(|last| self.problem.goals().contains(last)))
        })
    }

    /// Whether the line above was a step of what may be the path, short of the goal.
    pub fn is_amid_path(&self) -> bool {
        self.previous.map(|at| &self.all[at]).is_some_and(|list| {
            list.is_stepwise
                && matches!(list.label, Label::Path | Label::None)
                && !list.places.is_empty()
                && !self.is_over(list)
        })
    }

    /// Takes a statement with no cells or moves, which may head the lines below it.
    pub fn pass(&mut self, tokens: &[Token]) {
        let has = |kind| tokens.iter().any(|token| token.kind == kind);
        if tokens.is_empty() {
            // A blank line ends a headed list, but may stand between the heading and the list.
            self.heading = self.heading.filter(|_| self.previous.take().is_none());
            return;
        }
        let label = Clause::of(tokens).label();
        let is_title = !has(Kind::Number)
            && !has(Kind::Ellipsis)
            && !has(Kind::Word(Sense::Not))
            && !has(Kind::Word(Sense::Taking))
            && (label == Label::Path || (label != Label::Other && tokens.len() <= 4));
        let is_columns = has(Kind::Word(Sense::Column)) || has(Kind::Word(Sense::Y));
        self.previous = None;
        if label != Label::None && (is_title || last_kinds(tokens) == [Kind::Colon]) {
            let is_final = has(Kind::Word(Sense::Final)) || has(Kind::Word(Sense::Least));
            (self.heading, self.is_headed_backward) =
                (Some((label, is_final)), says_backward(tokens));
            // A trace may give each expansion a heading of its own.
            if label == Label::Path {
                self.latest[label as usize] = [None; 2];
            }
        } else if !is_columns && !self.is_within_heading() {
            self.heading = None;
        }
    }

    /// Whether a path that is printed a step at a time is under way, whatever stands between steps.
    fn is_within_heading(&self) -> bool {
        let is_under_way = |&at: &usize| self.all[at].is_stepwise && !self.is_over(&self.all[at]);
        self.expects_path() && self.latest[Label::Path as usize].iter().flatten().any(is_under_way)
    }

    /// Adds a list that was found by other means.
    pub fn insert(&mut self, list: List<'a>) -> Result<()> {
        self.interrupt();
        memory::push(&mut self.all, list)
    }

    /// Ends the reach of the heading and of the line above.
    pub fn interrupt(&mut self) {
        (self.heading, self.previous) = (None, None);
    }

    /// Adds a run of `tokens`, and gives its list. The start or goal that is only named has none.
    pub fn add(
        &mut self,
        mut run: Run,
        tokens: &[Token<'a>],
        about: Option<Algorithm>,
    ) -> Result<Option<usize>> {
        let first_line = tokens[run.tokens.start].line;
        let lead = tokens[..run.tokens.start].iter().take(8).find(|token| token.sense().is_some());
        let lead = lead.map_or("", |word| word.text);
        match self.heading {
            Some((label, is_final)) if run.label == Label::None => {
                (run.label, run.is_final) = (label, is_final)
            }
            _ => self.heading = None,
        }
        // The bracket that ends a list of edges does not make its last edge a list.
        let is_last_edge = matches!(run.places[..], [first @ Place::Node(_), _]
            if self.previous.is_some_and(|at| self.all[at].places.last() == Some(&first)));
        let is_step = is_last_edge
            || run.moves.len() == 1
            || matches!(run.places.len(), 1 | 2) && !run.is_closed;
        let slot = (run.label as usize, usize::from(run.places.is_empty()));
        let wrapped =
            self.previous.filter(|&at| lead.is_empty() && self.wraps(&self.all[at], &run));
        let grown = self.latest[slot.0][slot.1].filter(|&at| {
            is_step && self.all[at].about == about && self.grows(&self.all[at], &run, lead)
        });
        // As in "the cheapest path to (3, 5) costs 16".
        let names_goal = run.label == Label::Path
            && matches!(run.places[..], [place] if self.problem.goals().contains(&place))
            && tokens[..run.tokens.start].last().is_some_and(|word| word.is("to reach"));
        let at = match wrapped.or(grown) {
            Some(at) => at,
            None if names_goal => return Ok(None),
            None if run.is_end && !matches!(run.label, Label::Expanded | Label::Visited) => {
                return Ok(None);
            }
            None => {
                let Run { label, notation, is_final, .. } = run;
                let list = List {
                    label,
                    notation,
                    is_final,
                    about,
                    is_stepwise: is_step,
                    ..List::default()
                };
                memory::push(&mut self.all, list)?;
                self.latest[slot.0][slot.1] = Some(self.all.len() - 1);
                self.all.len() - 1
            }
        };

        let list = &mut self.all[at];
        let is_edge = run.places.len() == 2 && list.places.last() == run.places.first();
        run.places[usize::from(is_edge)..]
            .iter()
            .try_for_each(|&cell| memory::push(&mut list.places, cell))?;
        run.moves.iter().try_for_each(|&way| memory::push(&mut list.moves, way))?;
        // The last cell may be spread over lines, down to a bracket.
        let mut rest =
            tokens[run.tokens.end..].iter().take(8).take_while(|it| it.kind != Kind::Line);
        let end = rest.find(|token| token.kind == Kind::Close);
        let last_line = end.unwrap_or(&tokens[run.tokens.end - 1]).line;
        (first_line..=last_line).try_for_each(|line| memory::push(&mut list.lines, line))?;
        (list.lead, list.is_closed, list.runs) = (lead, run.is_closed, list.runs + 1);
        list.is_prose = list.runs == 1
            && tokens[run.tokens.clone()].iter().any(|token| token.sense().is_some());
        list.is_backward |= (self.heading.is_some() && self.is_headed_backward)
            || says_backward(&tokens[run.tokens.start.saturating_sub(16)..run.tokens.end]);
        let nearby = &tokens[run.tokens.start..tokens.len().min(run.tokens.end + 2)];
        if nearby.iter().any(|token| token.kind == Kind::Ellipsis) {
            list.weakness = Some("The list seems to be cut short with \"...\".");
        } else if run.notation == Notation::Triple {
            list.weakness =
                Some("Each entry has three numbers, and the first two were taken for the cell.");
        } else if run.notation == Notation::Numeral
            && (run.places.len() > 2 || list.runs > 1)
            && is_bracketed_in_parts(tokens)
        {
            list.weakness = Some("Some of the numbers that were taken for nodes may be costs.");
        } else if !run.moves.is_empty() && nearby.iter().any(|token| token.kind == Kind::Number) {
            list.weakness = Some("The numbers among the moves may repeat them.");
        }
        if !is_step && run.is_closed {
            self.heading = None;
        }
        self.previous = Some(at);
        Ok(Some(at))
    }

    /// Whether a line with no words carries on the list of the line above.
    fn wraps(&self, list: &List, run: &Run) -> bool {
        let is_same_kind = list.places.is_empty() == run.places.is_empty();
        let is_new = run.places.first() == Some(&self.problem.start()) || self.is_over(list);
        let is_trace = list.is_stepwise && list.label != Label::Path;
        is_same_kind && !is_new && !is_trace && !list.is_closed && !run.is_closed
    }

    /// Whether a step belongs to a list that is printed a step at a time.
    fn grows(&self, list: &List, run: &Run, lead: &str) -> bool {
        let (Some(&last), Some(&next)) = (list.places.last(), run.places.first()) else {
            return list.is_stepwise;
        };
        let touches = touches(self.problem, last, next);
        match list.label {
            _ if !list.is_stepwise => false,
            Label::None | Label::Path if run.places.len() == 2 && next == last => true,
            Label::None | Label::Path
                if next == self.problem.start() && (!touches || run.places.len() == 2) =>
            {
                false
            }
            Label::None | Label::Path if run.is_end => {
                touches && self.problem.goals().contains(&next) && list.runs > 1
            }
            Label::None | Label::Path => lead == list.lead || (touches && !self.is_over(list)),
            _ => !(run.is_end && last == next),
        }
    }
}

/// As `[(0, 0), (2, 4)]` is, whose pairs may be edges, or nodes with their costs.
fn is_bracketed_in_parts(tokens: &[Token]) -> bool {
    let mut threes = tokens.windows(3).take(64);
    threes.any(|it| kinds(it) == [Kind::Close, Kind::Comma, Kind::Open])
}

fn says_backward(tokens: &[Token]) -> bool {
    let is_goal_to_start = |words: &[Token]| {
        (words[0].sense(), words[2].sense()) == (Some(Sense::Goal), Some(Sense::Start))
            && words[1].is("to -> →")
    };
    tokens.iter().any(|token| token.is("<- ←") || token.sense() == Some(Sense::Backward))
        || tokens.windows(3).any(is_goal_to_start)
}
