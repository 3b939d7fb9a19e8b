//! Splits a line into words, numbers and punctuation.

use super::names::{Name, Names};
use super::vocabulary::{Sense, sense};
use gridstep_core::board::Place;
use gridstep_core::error::Result;
use gridstep_core::map::Direction;
use gridstep_core::memory;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word(Sense),
    Number,
    Place(Place, Notation),
    Move(Direction),
    Open,
    Close,
    Comma,
    Colon,
    Arrow,
    /// The end of a sentence or a field.
    Stop,
    Ellipsis,
    Symbol,
    Line,
}

/// How a place was written, which says how sure its reading is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Notation {
    #[default]
    Pair,
    /// Two numbers with no brackets, which might be any two numbers.
    Bare,
    /// The first two of three numbers.
    Triple,
    RowCol,
    XY,
    /// A node's name.
    Name,
    /// A node's name that is a number, as costs are too.
    Numeral,
}

/// What separates a token from the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    None,
    /// As in north-east or UP_LEFT.
    Hyphen,
    Space,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub gap: Gap,
    /// From 0.
    pub line: u32,
    /// The node that it spells. Whether it stands for that node depends on what is round it.
    pub name: Option<Name>,
}

impl<'a> Token<'a> {
    /// One that the text only implies, at the start of `text`.
    pub fn implied(kind: Kind, text: &'a str, line: u32) -> Self {
        Self { kind, text: &text[..0], gap: Gap::Space, line, name: None }
    }

    pub fn is_node(&self) -> bool {
        matches!(self.kind, Kind::Place(Place::Node(_), _))
    }

    /// Whether this is one of `words`, which are split by spaces, in any letter case.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn sense(&self) -> Option<Sense> {
        if let Kind::Word(sense) = self.kind { Some(sense) } else { None }
    }

    pub fn is_step(&self) -> bool {
        matches!(self.kind, Kind::Place(..) | Kind::Move(_))
    }
}

/// The first `N` kinds, with line ends for any that are missing.
pub fn kinds<const N: usize>(tokens: &[Token]) -> [Kind; N] {
    std::array::from_fn(|at| tokens.get(at).map_or(Kind::Line, |token| token.kind))
}

/// The last `N` kinds, likewise.
pub fn last_kinds<const N: usize>(tokens: &[Token]) -> [Kind; N] {
    std::array::from_fn(|at| {
        (tokens.len() + at).checked_sub(N).map_or(Kind::Line, |at| tokens[at].kind)
    })
}

/// Adds the tokens of `text`, which lies on `line`.
pub fn split<'a>(
    text: &'a str,
    line: u32,
    names: Option<&Names>,
    tokens: &mut Vec<Token<'a>>,
) -> Result<()> {
    let (whole, mut rest, mut gap) = (text, text, Gap::Space);
    while !rest.is_empty() {
        let follows_value =
            gap == Gap::None && matches!(last_kinds(tokens), [Kind::Word(_) | Kind::Number]);
        let ((kind, length), mut is_name) = (next(rest, follows_value), false);
        let found = names.map(|names| names.at(&whole[..whole.len() - rest.len()], rest));
        for (name, own) in found.unwrap_or_default() {
            let kind = match kind {
                Some(kind @ (Kind::Word(_) | Kind::Number)) if own == length => kind,
                _ if rest[..own].bytes().all(|byte| byte.is_ascii_digit()) => Kind::Number,
                _ => Kind::Word(sense(&rest[..own])),
            };
            memory::push(tokens, Token { kind, text: &rest[..own], gap, line, name: Some(name) })?;
            (rest, gap, is_name) = (&rest[own..], Gap::None, true);
        }
        if is_name {
            continue;
        }
        let (text, after) = rest.split_at(length);
        match kind {
            Some(kind) => {
                memory::push(tokens, Token { kind, text, gap, line, name: None })?;
                tidy(tokens);
                gap = Gap::None;
            }
            None if gap == Gap::None && matches!(text, "-" | "_") => gap = Gap::Hyphen,
            None => gap = Gap::Space,
        }
        rest = after;
    }
    Ok(())
}

/// The kind and length of what `text` starts with. What has no kind is dropped.
fn next(text: &str, follows_value: bool) -> (Option<Kind>, usize) {
    let bytes = text.as_bytes();
    let (kind, length) = match bytes {
        // A terminal's color code.
        [0x1b, b'[', rest @ ..] => {
            let digits = span(rest, |byte| matches!(byte, b'0'..=b';'));
            return (None, 2 + digits + usize::from(rest.get(digits) == Some(&b'm')));
        }
        // An object's address.
        [b'0', b'x', rest @ ..] => return (None, 2 + span(rest, u8::is_ascii_hexdigit)),
        [b'N', b'a', b'N', ..] => (Kind::Word(Sense::Infinite), 3),
        [b'0'..=b'9', ..] => match compound(bytes) {
            Some(length) => return (None, length),
            None => (Kind::Number, number(bytes)),
        },
        [b'-', b'0'..=b'9', ..] if !follows_value => (Kind::Number, 1 + number(&bytes[1..])),
        [b'-' | b'=', b'>', ..] | [b'<', b'-', ..] => (Kind::Arrow, 2),
        [b':', b':', ..] => return (None, 2),
        [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
        [b'.'] | [b'.', b' ', ..] => (Kind::Stop, 1),
        _ => {
            let first = text.chars().next().unwrap_or_default();
            let kind = match first {
                _ if first.is_alphabetic() => {
                    let word = word(text);
                    return (Some(Kind::Word(sense(word))), word.len());
                }
                '(' | '[' | '{' | '（' => Kind::Open,
                ')' | ']' | '}' | '）' => Kind::Close,
                ',' | '，' => Kind::Comma,
                ':' | '=' | '：' | '≈' => Kind::Colon,
                '>' | '←'..='⇿' | '➔'..='➾' | '⟶' | '⬅'..='⬇' => Kind::Arrow,
                ';' | '|' | '!' | '?' | '│' => Kind::Stop,
                '…' => Kind::Ellipsis,
                '∞' => Kind::Word(Sense::Infinite),
                '+' | '*' | '×' | '/' | '%' | '#' | '√' => Kind::Symbol,
                _ => return (None, first.len_utf8()),
            };
            (kind, first.len_utf8())
        }
    };
    (Some(kind), length)
}

fn span(bytes: &[u8], is_part: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().take_while(|byte| is_part(byte)).count()
}

fn number(bytes: &[u8]) -> usize {
    let digits = |from: usize| from + span(&bytes[from..], u8::is_ascii_digit);
    let mut end = digits(0);
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = digits(end + 1);
    }
    match bytes[end..] {
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(end + 2),
        [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
        _ => end,
    }
}

/// The length of a date, a time of day, a version or a size such as 4x4: none holds a cell or a cost.
fn compound(bytes: &[u8]) -> Option<usize> {
    let first = span(bytes, u8::is_ascii_digit);
    let separator = *bytes.get(first).filter(|byte| b"-/:.x".contains(byte))?;
    let (mut end, mut parts) = (first, 1);
    while parts < 4 && matches!(bytes[end..], [byte, b'0'..=b'9', ..] if byte == separator) {
        (end, parts) = (end + 1 + span(&bytes[end + 1..], u8::is_ascii_digit), parts + 1);
    }
    if let (b':', [b',' | b'.', b'0'..=b'9', ..]) = (separator, &bytes[end..]) {
        end += 1 + span(&bytes[end + 1..], u8::is_ascii_digit);
    }
    (parts > 2 || (parts, separator) == (2, b'x')).then_some(end)
}

/// One word, or one hump of camelCase.
fn word(text: &str) -> &str {
    let mut last = ' ';
    let ends = |&(at, letter): &(usize, char)| {
        let is_hump = std::mem::replace(&mut last, letter).is_lowercase() && letter.is_uppercase();
        let is_contraction = matches!(letter, '\'' | '’')
            && text[..at].ends_with('n')
            && text[at + letter.len_utf8()..].starts_with('t');
        is_hump || !(letter.is_alphabetic() || is_contraction)
    };
    let end = text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
    let is_starred = text[end..].starts_with('*')
        && ["a", "ida"].iter().any(|name| name.eq_ignore_ascii_case(&text[..end]));
    &text[..end + usize::from(is_starred)]
}

/// Mends what the newest token shows to have been split wrongly.
fn tidy(tokens: &mut Vec<Token>) {
    use {Kind::*, Sense::*};
    let count = tokens.len();
    match tokens[..] {
        // NumPy prints 3 as np.int64(3).
        [.., module, _, open, number, close]
            if (open.kind, number.kind, close.kind) == (Open, Number, Close)
                && module.is("np numpy") =>
        {
            tokens.truncate(count - 5);
            tokens.push(Token { gap: module.gap, ..number });
        }
        // The digits of a name such as maze2 or test_3, unlike those of cost=6 with its = left out.
        [.., name, Token { kind: Number, gap: Gap::None | Gap::Hyphen, .. }]
            if matches!(name.kind, Word(sense) if !matches!(sense, Cost | Total | Distance | Length | G | X | Y | Way(_)))
                && name.text.is_ascii()
                && !name.is("r c n e s w u d l") =>
        {
            tokens.pop();
        }
        // Python prints a member of an enum as <Direction.UP: 1>.
        [.., name, colon, number, end]
            if matches!((name.kind, colon.kind, number.kind), (Word(Way(_)), Colon, Number))
                && end.text == ">" =>
        {
            tokens.truncate(count - 3);
        }
        // Unlike "Running A*".
        [.., first, second]
            if first.is("running") && matches!(second.kind, Word(Cost | Total | Distance | G)) =>
        {
            tokens[count - 2].kind = Word(Partial);
        }
        // "Uniform cost" and "depth first" name algorithms, not numbers.
        [.., first, second] if second.sense() == Some(Cost) && first.is("uniform") => {
            tokens.pop();
        }
        [.., first, second] if first.sense() == Some(Length) && second.is("first") => {
            tokens.pop();
            tokens[count - 2].kind = Word(sense("dfs"));
        }
        _ => {}
    }
}
