//! Splits a statement into runs: cells or moves that stand together under one label.

use super::tokens::{Gap, Kind, Notation, Token, kinds, last_kinds};
use super::vocabulary::Sense;
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use gridstep_core::map::Direction;
use gridstep_core::memory;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Label {
    #[default]
    None,
    Path,
    Expanded,
    /// Stands in for `Expanded` where there is none.
    Visited,
    /// Visited cells in no order.
    Set,
    /// What somebody else's answer is.
    Expected,
    Other,
    /// The result of another algorithm than the one that is checked.
    Foreign,
}

#[derive(Default)]
pub struct Run {
    pub label: Label,
    pub places: Vec<Place>,
    pub moves: Vec<Direction>,
    pub notation: Notation,
    /// From its first cell or move to its last.
    pub tokens: Range<usize>,
    /// A bracket closed it, so no later line carries it on.
    pub is_closed: bool,
    /// It is called the final or the best one.
    pub is_final: bool,
    /// It is introduced as the start or the goal.
    pub is_end: bool,
}

/// The label words before a run.
#[derive(Clone, Copy, Default)]
pub struct Clause {
    path: bool,
    order: bool,
    taking: bool,
    visited: bool,
    other: bool,
    expected: bool,
    partial: bool,
    is_final: bool,
    is_end: bool,
}

impl Clause {
    fn add(&mut self, sense: Sense) {
        match sense {
            Sense::Path | Sense::Moves => self.path = true,
            Sense::Order => self.order = true,
            Sense::Taking => self.taking = true,
            Sense::Visited => self.visited = true,
            Sense::Frontier | Sense::Scenery => self.other = true,
            Sense::Expected => self.expected = true,
            Sense::Partial => self.partial = true,
            Sense::Final | Sense::Least => self.is_final = true,
            Sense::Start | Sense::Goal => self.is_end = true,
            _ => {}
        }
    }

    pub fn of(tokens: &[Token]) -> Self {
        let mut clause = Self::default();
        tokens.iter().filter_map(Token::sense).for_each(|sense| clause.add(sense));
        clause
    }

    pub fn label(self) -> Label {
        match self {
            Self { expected: true, .. } => Label::Expected,
            Self { path: true, partial: true, .. } => Label::Other,
            // "Explored path" may be either, so its shape has to tell.
            Self { path: true, .. } if self.order || self.taking || self.visited => Label::None,
            Self { path: true, .. } => Label::Path,
            // "Popped from the queue" names an expansion, and "neighbor order" none.
            Self { taking: true, .. } => Label::Expanded,
            Self { other: true, .. } => Label::Other,
            Self { order: true, .. } => Label::Expanded,
            Self { visited: true, .. } | Self { partial: true, .. } => Label::Visited,
            _ => Label::None,
        }
    }
}

#[derive(Default)]
struct Splitter {
    runs: Vec<Run>,
    run: Option<Run>,
    clause: Clause,
    /// The clause has labeled a run, so the next label word begins another.
    is_spent: bool,
    /// For each open bracket, how many cells and moves had been seen when it opened.
    brackets: Vec<usize>,
    steps: usize,
    /// How many brackets were open at the clause's first word, and at the run's first step.
    clause_depth: usize,
    run_depth: usize,
    /// The next cell is the parent of the one before.
    skips_cell: bool,
}

pub fn split(tokens: &[Token]) -> Result<Vec<Run>> {
    let mut splitter = Splitter::default();
    for at in 0..tokens.len() {
        splitter.take(&tokens[..at], &tokens[at], &tokens[at + 1..])?;
    }
    splitter.end_run()?;
    Ok(splitter.runs)
}

impl Splitter {
    fn take(&mut self, before: &[Token], token: &Token, after: &[Token]) -> Result<()> {
        let depth = self.brackets.len();
        match token.kind {
            Kind::Place(..) if std::mem::take(&mut self.skips_cell) => {}
            Kind::Place(..) | Kind::Move(_) => self.step(before, token)?,
            // A field of the cell's own, as in Cell(row=1, col=2, visited=True).
            Kind::Word(sense)
                if sense != Sense::Parent
                    && self.is_within_cell()
                    && matches!(kinds(after), [Kind::Colon, Kind::Word(_) | Kind::Number]) => {}
            // A cell that is written as grid[1][2].
            Kind::Word(_)
                if token.is("grid")
                    && after.first().is_some_and(|it| it.is_step() && it.gap == Gap::None) => {}
            Kind::Word(sense) => self.word(sense, before, token)?,
            Kind::Open => memory::push(&mut self.brackets, self.steps)?,
            Kind::Close => self.close()?,
            Kind::Comma | Kind::Stop | Kind::Line => {
                self.skips_cell = false;
                let leads_on = matches!(kinds(after), [Kind::Arrow])
                    || last_kinds(before) == [Kind::Number] && token.text == ".";
                if self.run.is_none() && depth <= self.clause_depth && !leads_on {
                    self.begin_clause();
                }
            }
            // What follows the cell that is being expanded is its neighbors.
            Kind::Colon | Kind::Arrow
                if self.clause.taking
                    && !(self.clause.order && before.last().is_some_and(Token::is_node))
                    && matches!(last_kinds(before), [Kind::Place(..)] | [Kind::Line])
                    && self.run.is_some() =>
            {
                self.end_run()?;
                self.clause = Clause { other: true, ..Clause::default() };
            }
            // A colon after a value's name, as in g=3, belongs to the run.
            Kind::Colon if depth <= self.run_depth && !self.skips_cell => {
                let is_value =
                    kinds(after) == [Kind::Number] || last_kinds(before) == [Kind::Number];
                let is_pair = self.run.as_ref().is_some_and(|run| run.places.len() == 2);
                if (!is_value && depth == 0) || (is_pair && last_kinds(before) == [Kind::Number]) {
                    self.end_run()?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn is_within_cell(&self) -> bool {
        self.run.is_some() && self.brackets.last().is_some_and(|&seen| self.steps - seen <= 1)
    }

    fn word(&mut self, sense: Sense, before: &[Token], word: &Token) -> Result<()> {
        let follows_cell = self.run.as_ref().is_some_and(|run| !run.places.is_empty());
        let is_source = word.is("from")
            && matches!(last_kinds(before), [_, Kind::Place(..)] | [Kind::Place(..), Kind::Open]);
        self.skips_cell |= follows_cell && (sense == Sense::Parent || is_source);
        let mut alone = Clause::default();
        alone.add(sense);
        // A path may name its ends as it goes: start (0, 0) -> (0, 1) -> goal (1, 2).
        let is_end = alone.is_end
            && last_kinds(before) != [Kind::Arrow]
            && self.run.as_ref().is_none_or(|run| run.places.len() < 2);
        let is_label = alone.label() != Label::None && sense != Sense::Partial;
        if is_label || (is_end && follows_cell) {
            self.end_run()?;
        }
        if is_label && self.is_spent {
            self.begin_clause();
        }
        if is_label && self.clause.label() == Label::None {
            self.clause_depth = self.brackets.len();
        }
        if self.run.is_none() {
            self.clause.add(sense);
        }
        Ok(())
    }

    fn step(&mut self, before: &[Token], token: &Token) -> Result<()> {
        if self.run.is_none() {
            let is_braced = before.last().is_some_and(|open| open.text == "{")
                && (token.text == "(" || token.is_node());
            let label = match self.clause.label() {
                Label::Expanded | Label::Visited | Label::None if is_braced => Label::Set,
                label => label,
            };
            let Clause { is_final, is_end, .. } = self.clause;
            let tokens = before.len()..before.len();
            self.run = Some(Run { label, is_final, is_end, tokens, ..Run::default() });
            (self.run_depth, self.is_spent, self.clause.is_end) =
                (self.brackets.len(), true, false);
        }
        let Some(run) = &mut self.run else { return Ok(()) };
        run.tokens.end = before.len() + 1;
        match token.kind {
            Kind::Place(cell, notation) => {
                (run.notation, self.steps) = (notation, self.steps + 1);
                memory::push(&mut run.places, cell)
            }
            Kind::Move(way) => {
                self.steps += usize::from(run.places.is_empty());
                memory::push(&mut run.moves, way)
            }
            _ => Ok(()),
        }
    }

    /// A bracket round one cell only wraps it, and one round more is a list's.
    fn close(&mut self) -> Result<()> {
        let inside = self.brackets.pop().map_or(0, |seen| self.steps - seen);
        if let Some(run) = self.run.as_mut().filter(|_| inside > 1) {
            let is_edge = run.places.len() == 2 && !self.brackets.is_empty();
            run.is_closed = !is_edge;
            self.end_run()?;
            if !is_edge {
                self.begin_clause();
            }
        }
        Ok(())
    }

    fn begin_clause(&mut self) {
        (self.clause, self.is_spent, self.clause_depth) =
            (Clause::default(), false, self.brackets.len());
    }

    fn end_run(&mut self) -> Result<()> {
        let Some(mut run) = self.run.take() else { return Ok(()) };
        if !run.places.is_empty() {
            run.moves = Vec::new();
        }
        run.is_end &= run.places.len() == 1;
        memory::push(&mut self.runs, run)
    }
}

/// A bracket that opens no cell, where a list's next cell should stand.
pub fn garbled<'a>(tokens: &[Token<'a>], run: &Run) -> Option<Token<'a>> {
    use Kind::*;
    let is_garbled = |&at: &usize| {
        tokens[at].kind == Open
            && matches!(
                (last_kinds(&tokens[..at]), kinds(&tokens[at + 1..])),
                (
                    [Place(..), Arrow | Comma],
                    [Number | Word(_), Comma | Line, Number | Word(_) | Close | Line]
                )
            )
    };
    let end = tokens.len().min(run.tokens.end + 2);
    (run.tokens.start..end).find(is_garbled).map(|at| tokens[at])
}
