//! Finds moves as programs print them: `N`, `North`, `up`, `U`, `north-east`, `NNEE`, `↑`, `E x3`.

use super::tokens::{Gap, Kind, Token};
use super::vocabulary::{Sense, sense};
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{CLOCKWISE, Cell, Direction};
use gridstep_core::memory;

/// The most times that a number may repeat a move, which keeps a path in proportion to its text.
const MOST_REPEATS: usize = 99;

/// Puts `Move`s in place of the words of each phrase that holds nothing but moves.
pub fn mark<'a>(tokens: &[Token<'a>], mut expects_path: bool) -> Result<Vec<Token<'a>>> {
    let mut marked = Vec::new();
    for part in tokens.split_inclusive(ends_phrase) {
        let end = part.last().filter(|token| ends_phrase(token));
        let phrase = &part[..part.len() - usize::from(end.is_some())];
        let from = marked.len();
        // The N of "N = 4" is a label.
        let is_label = phrase.len() == 1
            && phrase[0].text.len() == 1
            && end.is_some_and(|end| end.kind == Kind::Colon);
        if is_label || !moves(phrase, expects_path, &mut marked)? {
            marked.truncate(from);
            phrase.iter().try_for_each(|&token| memory::push(&mut marked, token))?;
        }
        if let Some(&end) = end {
            expects_path |= matches!(end.sense(), Some(Sense::Path | Sense::Moves));
            memory::push(&mut marked, end)?;
        }
    }
    Ok(marked)
}

fn ends_phrase(token: &Token) -> bool {
    use Sense::*;
    matches!(token.kind, Kind::Colon | Kind::Line | Kind::Place(..))
        || matches!(token.sense(), Some(Path | Moves | Cost | Total | Length | G | Start | Goal))
}

/// Adds the phrase with its moves marked, unless it holds other words. "News" and "see" spell moves
/// too, so lowercase strings of letters count only where a path is expected.
fn moves<'a>(
    phrase: &[Token<'a>],
    expects_path: bool,
    marked: &mut Vec<Token<'a>>,
) -> Result<bool> {
    let has_numbers = phrase.iter().any(|token| token.kind == Kind::Number);
    let arrows = phrase.iter().filter(|token| token.kind == Kind::Arrow).count();
    let is_all_arrows = arrows > usize::from(phrase.first().is_some_and(|it| it.text == "→"))
        && !has_numbers
        && phrase.iter().all(|token| token.sense().is_none());
    let from = marked.len();
    let mut rest = phrase;
    while let [token, after @ ..] = rest {
        rest = after;
        let is_capitals = token.text.bytes().all(|byte| byte.is_ascii_uppercase());
        let ways = match (token.kind, sense_of(token, is_all_arrows)) {
            (_, Some(Sense::Way(way))) => vec![way],
            // A picture of a map.
            (Kind::Symbol, _) if token.is("# *") => return Ok(false),
            (_, None | Some(Sense::Going)) => Vec::new(),
            _ if token.is("is are was the") => Vec::new(),
            // The unit in "0.2 s".
            _ if has_numbers && !is_capitals => return Ok(false),
            _ => match spelled(token.text)
                .filter(|ways| expects_path || is_capitals || ways.len() == 1)
            {
                Some(ways) => ways,
                None => return Ok(false),
            },
        };
        if let ([way], [.., last]) = (&ways[..], &mut marked[from..])
            && let Kind::Move(first) = last.kind
            && token.gap != Gap::Space
            && token.text.len() > 1
            && token.kind != Kind::Arrow
            && let Some(diagonal) = between(first, *way).filter(|_| phrase_joins_once(phrase))
        {
            last.kind = Kind::Move(diagonal);
            continue;
        }
        if ways.is_empty() {
            memory::push(marked, *token)?;
            continue;
        }
        let (times, length) = repeats(rest).filter(|_| ways.len() == 1).unwrap_or((1, 0));
        rest = &rest[length..];
        for &way in std::iter::repeat_n(&ways, times).flatten() {
            memory::push(marked, Token { kind: Kind::Move(way), ..*token })?;
        }
    }
    Ok(true)
}

fn sense_of(token: &Token, is_all_arrows: bool) -> Option<Sense> {
    match token.kind {
        Kind::Arrow if is_all_arrows => {
            Some(sense(token.text)).filter(|&sense| sense != Sense::Unknown)
        }
        _ => token.sense(),
    }
}

/// In down-down-right the hyphens only separate.
fn phrase_joins_once(phrase: &[Token]) -> bool {
    let is_joined = |token: &Token| token.gap == Gap::Hyphen;
    !phrase.windows(2).take(8).any(|pair| pair.iter().all(is_joined))
}

fn between(first: Direction, second: Direction) -> Option<Direction> {
    let origin = Cell::default();
    let is_straight = !first.is_diagonal() && !second.is_diagonal();
    origin.direction_to(origin.toward(first).toward(second)).filter(|_| is_straight)
}

/// `NE` as one move, or `NNEE` and `UURR` as a move a letter.
fn spelled(word: &str) -> Option<Vec<Direction>> {
    let point = CLOCKWISE.into_iter().find(|way| way.name().eq_ignore_ascii_case(word));
    let spell = |letters: &str| -> Option<Vec<Direction>> {
        let each = word.chars().map(|letter| letters.find(letter.to_ascii_uppercase()));
        each.map(|at| Some(CLOCKWISE[2 * at?])).collect()
    };
    point.map(|way| vec![way]).or_else(|| spell("NESW")).or_else(|| spell("URDL"))
}

/// The count of `E3` or `east x3`, and how many tokens it takes.
fn repeats(after: &[Token]) -> Option<(usize, usize)> {
    let at = usize::from(after.first()?.is("x × *"));
    let number = after.get(at).filter(|token| at == 1 || token.gap == Gap::None)?;
    Some((number.text.parse().ok().filter(|times| (1..=MOST_REPEATS).contains(times))?, at + 1))
}
