//! Gathers lines into statements: a line, with those that carry on its list.

use super::names::Names;
use super::table::Table;
use super::tokens::{self, Kind, Token, kinds, last_kinds};
use gridstep_core::error::Result;
use gridstep_core::memory;

#[derive(Default)]
pub struct Statements<'a> {
    tokens: Vec<Token<'a>>,
    /// How many of the statement's brackets are open.
    depth: usize,
    table: Option<Table<'a>>,
    names: Option<&'a Names>,
}

impl<'a> Statements<'a> {
    pub fn new(names: Option<&'a Names>) -> Self {
        Self { names, ..Self::default() }
    }

    /// Takes the next line. Gives the statement before it, unless the line carries that on.
    pub fn push(&mut self, text: &'a str, line: u32) -> Result<Option<Vec<Token<'a>>>> {
        let new = self.split(text, line)?;
        let ([last], [first]) = (last_kinds(&self.tokens), kinds(&new));
        let carries_on = match (last, first) {
            (Kind::Line, _) | (_, Kind::Line) => false,
            (Kind::Arrow, Kind::Word(_)) => false,
            (Kind::Arrow, _) | (_, Kind::Arrow) | (Kind::Comma, Kind::Open) => true,
            (Kind::Open | Kind::Comma, _) | (_, Kind::Open | Kind::Close | Kind::Comma) => {
                self.depth > 0
            }
            _ => false,
        };
        let done = if carries_on {
            memory::push(&mut self.tokens, Token::implied(Kind::Line, text, line))?;
            None
        } else {
            Some(self.take())
        };
        for token in new {
            match token.kind {
                Kind::Open => self.depth += 1,
                Kind::Close => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            memory::push(&mut self.tokens, token)?;
        }
        Ok(done)
    }

    pub fn is_in_table_of_cells(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.has_cells)
    }

    /// The statement in hand.
    pub fn peek(&self) -> &[Token<'a>] {
        &self.tokens
    }

    /// Ends the statement in hand.
    pub fn take(&mut self) -> Vec<Token<'a>> {
        self.depth = 0;
        std::mem::take(&mut self.tokens)
    }

    fn split(&mut self, text: &'a str, line: u32) -> Result<Vec<Token<'a>>> {
        let mut tokens = Vec::new();
        let is_rule = text.chars().all(|letter| "-=+|:_─┼┌┬┐├┤└┴┘ \t".contains(letter));
        let row = |table: &Table<'a>| table.row(text, line, self.names, &mut tokens);
        if is_rule || self.table.as_ref().map_or(Ok(false), row)? {
            return Ok(tokens);
        }
        tokens::split(text, line, self.names, &mut tokens)?;
        self.table = match self.names {
            Some(_) => Table::of_nodes(text, &tokens),
            None => Table::headed_by(text, &tokens),
        };
        // The G of a heading is no node.
        tokens.iter_mut().filter(|_| self.table.is_some()).for_each(|token| token.name = None);
        Ok(tokens)
    }
}
