//! Joins runs into lists, for programs that print a cell, a move or a few of them on each line.

use super::runs::{Clause, Label, Run};
use super::tokens::{Kind, Notation, Token, last_kinds};
use super::vocabulary::Sense;
use gridstep_core::error::Result;
use gridstep_core::map::{Cell, Direction};
use gridstep_core::memory;
use gridstep_core::rules::Algorithm;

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
    pub cells: Vec<Cell>,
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
    start: Cell,
    goal: Cell,
    /// The label of a line such as "Path:", for the lines below it, and whether it says "final".
    heading: Option<(Label, bool)>,
    is_headed_backward: bool,
    /// For each label, the latest list of cells and that of moves.
    latest: [[Option<usize>; 2]; Label::Foreign as usize],
    /// The list that the last run went to, unless other text came since.
    previous: Option<usize>,
}

impl<'a> Lists<'a> {
    pub fn new(start: Cell, goal: Cell) -> Self {
        Self {
            all: Vec::new(),
            start,
            goal,
            heading: None,
            is_headed_backward: false,
            latest: Default::default(),
            previous: None,
        }
    }

    pub fn expects_path(&self) -> bool {
        matches!(self.heading, Some((Label::Path, _)))
    }

    /// Whether one of the latest lists may be a path that has reached the goal.
    pub fn has_arrived(&self) -> bool {
        self.all.iter().rev().take(8).any(|list| {
            matches!(list.label, Label::Path | Label::None)
                && (list.moves.len() > 1
                    || list.cells.len() > 2 && list.cells.last() == Some(&self.goal))
        })
    }

    /// Whether the line above was a step of what may be the path, short of the goal.
    pub fn is_amid_path(&self) -> bool {
        self.previous.map(|at| &self.all[at]).is_some_and(|list| {
            list.is_stepwise
                && matches!(list.label, Label::Path | Label::None)
                && list.cells.last().is_some_and(|&last| last != self.goal)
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
        let is_under_way =
            |&at: &usize| self.all[at].is_stepwise && self.all[at].cells.last() != Some(&self.goal);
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
        let is_step = run.moves.len() == 1 || matches!(run.cells.len(), 1 | 2) && !run.is_closed;
        let slot = (run.label as usize, usize::from(run.cells.is_empty()));
        let wrapped =
            self.previous.filter(|&at| lead.is_empty() && self.wraps(&self.all[at], &run));
        let grown = self.latest[slot.0][slot.1].filter(|&at| {
            is_step && self.all[at].about == about && self.grows(&self.all[at], &run, lead)
        });
        // As in "the cheapest path to (3, 5) costs 16".
        let names_goal = run.label == Label::Path
            && run.cells == [self.goal]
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
        let is_edge = run.cells.len() == 2 && list.cells.last() == run.cells.first();
        run.cells[usize::from(is_edge)..]
            .iter()
            .try_for_each(|&cell| memory::push(&mut list.cells, cell))?;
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
        let is_same_kind = list.cells.is_empty() == run.cells.is_empty();
        let is_new =
            run.cells.first() == Some(&self.start) || list.cells.last() == Some(&self.goal);
        let is_trace = list.is_stepwise && list.label != Label::Path;
        is_same_kind && !is_new && !is_trace && !list.is_closed && !run.is_closed
    }

    /// Whether a step belongs to a list that is printed a step at a time.
    fn grows(&self, list: &List, run: &Run, lead: &str) -> bool {
        let (Some(&last), Some(&next)) = (list.cells.last(), run.cells.first()) else {
            return list.is_stepwise;
        };
        let touches = last.direction_to(next).is_some();
        match list.label {
            _ if !list.is_stepwise => false,
            Label::None | Label::Path if run.cells.len() == 2 && next == last => true,
            Label::None | Label::Path
                if next == self.start && (!touches || run.cells.len() == 2) =>
            {
                false
            }
            Label::None | Label::Path if run.is_end => {
                touches && next == self.goal && list.runs > 1
            }
            Label::None | Label::Path => lead == list.lead || (touches && last != self.goal),
            _ => !(run.is_end && last == next),
        }
    }
}

fn says_backward(tokens: &[Token]) -> bool {
    let is_goal_to_start = |words: &[Token]| {
        (words[0].sense(), words[2].sense()) == (Some(Sense::Goal), Some(Sense::Start))
            && words[1].is("to -> →")
    };
    tokens.iter().any(|token| token.is("<- ←") || token.sense() == Some(Sense::Backward))
        || tokens.windows(3).any(is_goal_to_start)
}
