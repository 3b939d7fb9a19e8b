//! Tables with a header, such as `step,row,col,g`. A row is read as if each value had its label.

use super::names::Names;
use super::tokens::{self, Kind, Token};
use super::vocabulary::Sense;
use gridstep_core::error::Result;
use gridstep_core::memory;

const MOST_COLUMNS: usize = 16;
const LONGEST_HEADING: usize = 40;

pub struct Table<'a> {
    headings: Vec<&'a str>,
    pub has_cells: bool,
}

impl<'a> Table<'a> {
    /// The table that `line` heads, if it has a column of cells or of costs.
    pub fn headed_by(line: &'a str, tokens: &[Token]) -> Option<Self> {
        let has = |sense| tokens.iter().any(|token| token.sense() == Some(sense));
        let has_values =
            tokens.iter().any(|token| matches!(token.kind, Kind::Number | Kind::Colon));
        let has_cells = (has(Sense::Row) && has(Sense::Column))
            || (has(Sense::X) && has(Sense::Y))
            || (tokens.windows(3))
                .any(|three| three[0].is("r i") && (three[1].is("c j") || three[2].is("c j")));
        let is_wanted = !has_values && (has_cells || has(Sense::Cost) || has(Sense::G));
        is_wanted.then(|| Self::new(line, has_cells))?
    }

    /// The same on a graph, where a column has the nodes that are expanded.
    pub fn of_nodes(line: &'a str, tokens: &[Token]) -> Option<Self> {
        use Sense::*;
        let is_heading = |token: &Token| {
            !matches!(token.kind, Kind::Number | Kind::Colon | Kind::Arrow)
                && (token.name.is_none() || token.is("g h f"))
        };
        let is_wanted = |token: &Token| {
            matches!(token.sense(), Some(Order | Taking | Partial | Cost)) || token.is("node state")
        };
        let table = (tokens.iter().all(is_heading) && tokens.iter().any(is_wanted))
            .then(|| Self::new(line, false))??;
        // "Expanding F" is no heading.
        let has = |words| tokens.iter().filter(|token| token.is(words)).count();
        let is_sure = line.contains(['|', '│']) || (has("node state step") > 0 && has("g h f") > 1);
        if !is_sure && tokens.iter().any(|token| token.name.is_some()) {
            return None;
        }
        // "Expansion order" only names the list below it.
        let is_spaced = line.contains(['|', '│', '\t', ';', ',']) || line.trim().contains("  ");
        (is_spaced || has("g h f cost step") > 0).then_some(table)
    }

    fn new(line: &'a str, has_cells: bool) -> Option<Self> {
        let headings = fields(line);
        let is_short = headings.iter().all(|heading| heading.len() <= LONGEST_HEADING);
        (is_short && (2..=MOST_COLUMNS).contains(&headings.len()))
            .then_some(Self { headings, has_cells })
    }

    /// Adds the tokens of a row. Says no if `text` is not one.
    pub fn row(
        &self,
        text: &'a str,
        line: u32,
        names: Option<&Names>,
        tokens: &mut Vec<Token<'a>>,
    ) -> Result<bool> {
        let fields = fields(text);
        let is_number = |field: &str| field.starts_with(|first: char| first.is_ascii_digit());
        // Pandas numbers its rows in a column with no heading.
        let is_numbered = fields.len() == self.headings.len() + 1
            && fields[0].bytes().all(|byte| byte.is_ascii_digit());
        let fields = &fields[usize::from(is_numbered)..];
        if fields.len() != self.headings.len()
            || !fields.iter().any(|field| is_number(field))
            || fields
                .iter()
                .take(if names.is_some() { 2 } else { MOST_COLUMNS })
                .any(|field| field.contains([':', '=']))
        {
            return Ok(false);
        }
        let mark = |kind| Token::implied(kind, text, line);
        for (heading, field) in self.headings.iter().zip(fields) {
            tokens::split(heading, line, None, tokens)?;
            memory::push(tokens, mark(Kind::Colon))?;
            tokens::split(field, line, names, tokens)?;
            memory::push(tokens, mark(Kind::Comma))?;
        }
        tokens.pop();
        Ok(true)
    }
}

/// Splits at the first kind of separator that stands outside brackets and quotes.
fn fields(line: &str) -> Vec<&str> {
    let split = |separator: &str| {
        let (mut fields, mut from, mut depth, mut is_quoted) = (Vec::new(), 0, 0usize, false);
        for (at, letter) in line.char_indices() {
            match letter {
                '(' | '[' => depth += 1,
                ')' | ']' => depth = depth.saturating_sub(1),
                '"' => is_quoted = !is_quoted,
                _ if fields.len() > MOST_COLUMNS + 1 => break,
                _ if depth == 0
                    && !is_quoted
                    && at >= from
                    && line[at..].starts_with(separator) =>
                {
                    fields.extend(Some(line[from..at].trim()).filter(|field| !field.is_empty()));
                    from = at + separator.len();
                }
                _ => {}
            }
        }
        fields.extend(Some(line[from..].trim()).filter(|field| !field.is_empty()));
        fields
    };
    let mut splits = ["|", "│", "\t", ";", ",", "  ", " "].into_iter().map(split);
    let wide = splits.find(|fields| fields.len() > 1).unwrap_or_default();
    // Aligned columns may be one space apart where a heading fills its width.
    let narrow = split(" ");
    let is_squeezed = wide.iter().any(|field| {
        field.split(' ').count() > 1
            && field.split(' ').any(|word| matches!(word, "row" | "col" | "x" | "y"))
    });
    if is_squeezed { narrow } else { wide }
}
