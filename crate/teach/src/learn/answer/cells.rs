//! Finds the cells among a statement's tokens, in whatever notation.

use super::tokens::{Gap, Kind, Notation, Token, kinds, last_kinds};
use super::vocabulary::Sense;
use gridstep_core::map::Cell;
use gridstep_core::text::parse_number;
use gridstep_formats::Coordinates;

/// How a pair of numbers is laid on the map.
#[derive(Clone, Copy)]
pub struct Frame {
    pub coordinates: Coordinates,
    pub rows: usize,
}

impl Frame {
    pub fn cell(self, first: i32, second: i32) -> Cell {
        match self.coordinates {
            Coordinates::RowCol => Cell::new(first, second),
            Coordinates::XY => Cell::new(second, first),
            Coordinates::XYUp => Cell::new((self.rows as i32 - 1).saturating_sub(second), first),
        }
    }

    /// Labels say which number is x, but not which way y points.
    fn labeled(self) -> Self {
        match self.coordinates {
            Coordinates::RowCol => Self { coordinates: Coordinates::XY, ..self },
            _ => self,
        }
    }
}

/// Puts a `Place` in place of the tokens that spell one.
pub fn mark(tokens: &mut Vec<Token>, frame: Frame) {
    // Lines that were joined within brackets are one line here.
    let (mut depth, mut kept) = (0usize, 0);
    tokens.retain(|token| {
        depth = (depth + usize::from(token.kind == Kind::Open))
            .saturating_sub(usize::from(token.kind == Kind::Close));
        token.kind != Kind::Line || depth == 0
    });
    let mut read = 0;
    while let Some(&token) = tokens.get(read) {
        let (before, rest) = tokens.split_at_mut(read);
        let found = bracketed(rest, frame)
            .or_else(|| labeled(rest, frame))
            .or_else(|| bare(&before[..kept], rest, frame));
        let (kind, length) = found.unwrap_or((token.kind, 1));
        tokens[kept] = Token { kind, ..token };
        (read, kept) = (read + length, kept + 1);
    }
    tokens.truncate(kept);
}

fn whole(token: &Token) -> Option<i32> {
    let number = parse_number(token.text)?;
    (f64::from(number as i32) == number).then_some(number as i32)
}

/// `(1, 2)`, `[1 2]`, `[1][2]` or `Node(1, 2, g=3)`, and how many tokens it takes.
fn bracketed(tokens: &mut [Token], frame: Frame) -> Option<(Kind, usize)> {
    use Kind::*;
    let is_round = tokens[0].text == "(";
    let (second, length, notation) = match kinds::<7>(tokens) {
        [Open, Number, Number, Close, ..] => (2, 4, Notation::Pair),
        [Open, Number, Comma | Stop, Number, Close, ..] => (3, 5, Notation::Pair),
        [Open, Number, Comma, Number, Comma, Close, _] => (3, 6, Notation::Pair),
        [Open, Number, Close, Open, Number, Close, _] if tokens[3].gap == Gap::None => {
            (4, 6, Notation::Pair)
        }
        [Open, Number, Comma, Number, Comma | Stop, Word(_), _] => (3, 0, Notation::Pair),
        [Open, Number, Comma, Number, Comma, Number, Close] if is_round => (3, 0, Notation::Triple),
        _ => return None,
    };
    let cell = Place(frame.cell(whole(&tokens[1])?, whole(&tokens[second])?).into(), notation);
    if length > 0 {
        return Some((cell, length));
    }
    // More follows within the brackets, so they stay.
    tokens[3].kind = cell;
    Some((Open, 3))
}

/// `row: 1, col: 2` or `x=2 y=1`, in either order, perhaps with other fields between the two.
fn labeled(tokens: &mut [Token], frame: Frame) -> Option<(Kind, usize)> {
    let axis = |token: &Token| match token.sense()? {
        Sense::Unknown if token.is("r i") => Some(Sense::Row),
        Sense::Unknown if token.is("c j") => Some(Sense::Column),
        sense @ (Sense::Row | Sense::Column | Sense::X | Sense::Y) => Some(sense),
        _ => None,
    };
    // An axis, its value, and how many tokens they take.
    let field = |tokens: &[Token]| {
        let axis = axis(tokens.first()?)?;
        let at = if kinds(tokens) == [tokens[0].kind, Kind::Colon] { 2 } else { 1 };
        Some((axis, whole(tokens.get(at).filter(|token| token.kind == Kind::Number)?)?, at + 1))
    };
    let (first_axis, first, length) = field(tokens)?;
    let is_inside = |token: &&Token| !matches!(token.kind, Kind::Open | Kind::Close | Kind::Line);
    let reach = length + tokens[length..].iter().take(16).take_while(is_inside).count();
    let (at, (second_axis, second, more)) =
        (length..reach).find_map(|at| Some((at, field(&tokens[at..])?)))?;
    let cell = match (first_axis, second_axis) {
        (Sense::Row, Sense::Column) => {
            Kind::Place(Cell::new(first, second).into(), Notation::RowCol)
        }
        (Sense::Column, Sense::Row) => {
            Kind::Place(Cell::new(second, first).into(), Notation::RowCol)
        }
        (Sense::X, Sense::Y) => {
            Kind::Place(frame.labeled().cell(first, second).into(), Notation::XY)
        }
        (Sense::Y, Sense::X) => {
            Kind::Place(frame.labeled().cell(second, first).into(), Notation::XY)
        }
        _ => return None,
    };
    // The fields between the two come after the cell.
    tokens[length..at + more].rotate_right(more);
    Some((cell, length + more))
}

/// `1,2`, or `1 2` on its own, unless it is part of a longer row of numbers or is one number.
fn bare(before: &[Token], tokens: &[Token], frame: Frame) -> Option<(Kind, usize)> {
    use Kind::*;
    let touches = |at: usize| tokens.get(at).is_some_and(|token| token.gap == Gap::None);
    let is_tight = touches(1) && touches(2);
    let is_in_path = before
        .iter()
        .rev()
        .take(3)
        .any(|token| matches!(token.kind, Place(_, Notation::Bare) | Word(Sense::Path)));
    let (second, length) = match (last_kinds(before), kinds(tokens)) {
        ([Number, Comma], _) => return None,
        // What a function returns beside its path.
        ([Close, Comma], [Number, Comma, Number, Close, _]) => return None,
        // Java prints a pair as 1=2.
        (_, [Number, Colon, Number, ..]) if is_tight && is_in_path => (2, 3),
        (_, [Number, Comma, Number, Comma, Number]) if !is_tight || (touches(3) && touches(4)) => {
            return None;
        }
        (_, [Number, Comma, Number, ..]) => (2, 3),
        ([_, Line | Arrow | Colon | Stop], [Number, Number, Line | Arrow | Stop, ..])
        // MATLAB prints a list of pairs as [0 0;0 1].
        | ([_, Line | Open | Colon], [Number, Number, Comma | Stop, Number, Number])
        | ([Place(_, Notation::Bare), Comma | Stop], [Number, Number, Comma | Close | Line, ..]) => {
            (1, 2)
        }
        _ => return None,
    };
    let names_number = |token: &Token| {
        use Sense::*;
        matches!(
            token.sense(),
            Some(Cost | Distance | Total | Length | G | Estimate | Time | Statistic)
        )
    };
    let label =
        before.iter().rev().take(6).take_while(|token| !token.is_step() && token.kind != Number);
    let has_more = kinds::<2>(&tokens[length..]).contains(&Number);
    let is_amount = label.take_while(|token| token.sense() != Some(Sense::Path)).any(names_number)
        || (matches!(kinds(&tokens[length..]), [Word(Sense::TimeUnit | Sense::Statistic), next] if next != Colon)
            && is_tight);
    if is_amount && !has_more {
        return None;
    }
    let cell = frame.cell(whole(&tokens[0])?, whole(&tokens[second])?);
    Some((Place(cell.into(), Notation::Bare), length))
}
