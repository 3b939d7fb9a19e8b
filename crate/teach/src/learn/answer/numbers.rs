//! Tells from the words round a number what it may be.

use super::tokens::{Gap, Kind, Token, kinds, last_kinds};
use super::vocabulary::Sense;
use crate::learn::figure::Figure;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It is called the cost.
    Cost,
    /// It is called the least cost, which is the path's unless another cost is given.
    Least,
    /// It is printed with the path, as in `(path, 12)`.
    Paired,
    /// A distance or a total, which is often the cost.
    Amount,
    /// A length, which is the cost or counts the path.
    Length,
    /// The cost of getting to some cell.
    Running,
    /// It has no label.
    Bare,
    /// Its label says nothing that is known.
    Unknown,
    /// It is something else, in these words.
    Other(&'static str),
}

const TIME: Meaning = Meaning::Other("a time");
const COUNT: Meaning = Meaning::Other("a count or a setting");
const INDEX: Meaning = Meaning::Other("a running number");
const NAME: Meaning = Meaning::Other("part of a label");
const TERM: Meaning = Meaning::Other("part of a sum");

/// The longest label that is read, in words.
const MOST_WORDS: usize = 24;

/// A number in a statement.
pub struct Mention {
    pub at: usize,
    /// `None` for infinity or the like.
    pub figure: Option<Figure>,
    pub meaning: Meaning,
}

/// Rewrites "steps, cost: 8, 16" as "steps: 8; cost: 16".
pub fn pair_with_labels(tokens: &mut Vec<Token>) {
    let is_colon = |token: &Token| token.kind == Kind::Colon;
    let Some(colon) = tokens.iter().take(MOST_WORDS).rposition(is_colon) else { return };
    let begin = tokens[..colon].iter().rposition(|it| it.kind == Kind::Stop).map_or(0, |at| at + 1);
    let is_joint = |token: &Token| token.kind == Kind::Comma || token.is("/ and");
    let labels: Vec<&[Token]> = tokens[begin..colon].split(is_joint).collect();
    let values = tokens[colon + 1..].iter().filter(|token| !is_joint(token));
    let is_label =
        |words: &&[Token]| head(words).is_some() && words.iter().all(|word| word.sense().is_some());
    if labels.len() < 2
        || !labels.iter().all(is_label)
        || !values.clone().map(|value| value.kind).eq(labels.iter().map(|_| Kind::Number))
    {
        return;
    }
    let stop = Token { kind: Kind::Stop, ..tokens[colon] };
    let fields = labels.iter().zip(values).map(|(words, &value)| {
        [words, &[tokens[colon], Token { gap: Gap::Space, ..value }, stop][..]].concat()
    });
    let fields: Vec<Token> = fields.flatten().collect();
    tokens.splice(begin.., fields);
}

/// The numbers of a statement. `above` is the one before, which labels a number that stands alone.
pub fn find<'a>(tokens: &'a [Token], above: &'a [Token]) -> impl Iterator<Item = Mention> + 'a {
    let is_alone =
        matches!(kinds(tokens), [Kind::Number, Kind::Line | Kind::Stop]) && tokens.len() <= 2;
    let is_heading = above.len() <= MOST_WORDS
        && above.iter().all(|token| token.kind != Kind::Number && !token.is_step());
    let is_label = last_kinds(above) == [Kind::Colon]
        || above.iter().any(|token| token.sense() == Some(Sense::Cost));
    let mut label: Vec<Token> = Vec::new();
    if is_alone && is_heading && is_label {
        label.extend(above.iter().filter(|token| token.sense().is_some()));
    }
    // How many brackets have opened since the label began.
    let (mut at, mut depth) = (0, 0usize);
    std::iter::from_fn(move || {
        while let Some(token) = tokens.get(at) {
            let (before, here) = (&tokens[..at], at);
            at += 1;
            match token.kind {
                Kind::Number => {
                    let (figure, length) = figure(&tokens[here..]);
                    at = here + length;
                    let (meaning, unit) = meaning(&label, before, token, &tokens[at..]);
                    // In "cost after 9 expansions: 6" and "cost: 2 + 4 = 6" the label is still to be used.
                    let is_aside = (unit > 0 || [TERM, INDEX, NAME].contains(&meaning))
                        && head(&label) == Some(Sense::Cost);
                    at += unit;
                    if !is_aside || (unit > 0 && is_bound(before)) {
                        (label, depth) = (Vec::new(), 0);
                    }
                    return Some(Mention { at: here, figure, meaning });
                }
                Kind::Word(Sense::Infinite | Sense::Nothing)
                    if is_bound(before)
                        && matches!(head(&label), Some(Sense::Cost | Sense::Distance)) =>
                {
                    let meaning = named(&std::mem::take(&mut label), token);
                    return Some(Mention { at: here, figure: None, meaning });
                }
                // As where a function is printed in place of its result.
                Kind::Word(_)
                    if last_kinds(before) == [Kind::Word(Sense::Cost), Kind::Colon]
                        && tokens[here..]
                            .iter()
                            .take(16)
                            .all(|it| it.kind != Kind::Number && !it.is_step()) =>
                {
                    label.clear();
                    return Some(Mention { at: here, figure: None, meaning: Meaning::Unknown });
                }
                Kind::Word(_) if label.len() < MOST_WORDS => label.push(*token),
                Kind::Open if !label.is_empty() => depth += 1,
                Kind::Close => depth = depth.saturating_sub(1),
                Kind::Comma | Kind::Stop | Kind::Line
                    if depth == 0 && head(&label) != Some(Sense::Cost) =>
                {
                    label.clear()
                }
                // A list uses up its label, unlike the cells in "the cost from (0, 0) to (1, 2)".
                Kind::Place(..)
                    if before.last().is_some_and(|word| word.is("from to between and")) => {}
                Kind::Place(..) | Kind::Move(_)
                    if head(&label) != Some(Sense::Cost)
                        && head(&label) != Some(Sense::Distance)
                        || last_kinds(before) == [Kind::Colon] =>
                {
                    (label, depth) = (Vec::new(), 0);
                }
                _ => {}
            }
        }
        None
    })
}

/// Reads 7,41 and 1,234 as one number too. Gives how many tokens it takes.
fn figure(tokens: &[Token]) -> (Option<Figure>, usize) {
    let is_tight = |at: usize| tokens[at].gap == Gap::None;
    match kinds(tokens) {
        [_, Kind::Comma, Kind::Number, next]
            if is_tight(1)
                && is_tight(2)
                && !(next == Kind::Comma
                    && is_tight(3)
                    && kinds(&tokens[4..]) == [Kind::Number])
                && tokens[0].gap != Gap::None =>
        {
            let (whole, part) = (tokens[0].text, tokens[2].text);
            let point =
                if part.split('.').next().is_some_and(|digits| digits.len() == 3) && whole != "0" {
                    ""
                } else {
                    "."
                };
            Figure::read(&format!("{whole}{point}{part}"))
                .map_or((Figure::read(whole), 1), |figure| (Some(figure), 3))
        }
        _ => (Figure::read(tokens[0].text), 1),
    }
}

/// Whether the label leads straight to the number.
fn is_bound(before: &[Token]) -> bool {
    before.last().is_some_and(|token| {
        token.kind == Kind::Colon || token.sense() == Some(Sense::Cost) || token.is("is was of")
    })
}

/// The first word that names a quantity.
fn head(label: &[Token]) -> Option<Sense> {
    use Sense::*;
    let is_quantity = |sense: &Sense| {
        matches!(
            sense,
            Cost | Distance
                | Length
                | Moves
                | G
                | Estimate
                | Time
                | TimeUnit
                | Statistic
                | Order
                | Visited
                | Frontier
        )
    };
    let mut senses = label.iter().filter_map(Token::sense);
    senses.clone().find(|&sense| sense == Cost).or_else(|| senses.find(is_quantity))
}

/// What a number is, and how many of the tokens after it are its unit.
fn meaning(label: &[Token], before: &[Token], number: &Token, after: &[Token]) -> (Meaning, usize) {
    use Sense::*;
    let is_operator = |token: Option<&Token>| token.is_some_and(|token| token.is("+ × * √"));
    let has_result = after
        .iter()
        .take(64)
        .take_while(|token| token.sense().is_none())
        .any(|token| token.text == "=");
    if (is_operator(after.first()) || is_operator(before.last())) && has_result {
        return (TERM, 0);
    }
    if head(label) == Some(Cost) && is_within_label(before, number, after) {
        return (NAME, 0);
    }
    let by_label = named(label, number);
    let is_cost = matches!(by_label, Meaning::Cost | Meaning::Least);
    let words = &after[..after.iter().take(4).take_while(|token| token.sense().is_some()).count()];
    // In "cost: 6 nodes: 9" the word after the number is the next label.
    let is_next_label = matches!(kinds(&after[words.len()..]), [Kind::Colon | Kind::Number]);
    let unit = words
        .first()
        .filter(|_| !(is_next_label && (is_bound(before) || by_label == Meaning::Running)));
    // A journey's time may be its cost, as in "total travel time: 19 s".
    let is_journey = label.iter().any(|word| word.is("total travel flight"))
        && !number.text.contains('.')
        && unit.is_some_and(|unit| unit.is("s sec secs seconds"));
    let by_unit = match unit.and_then(Token::sense) {
        _ if is_journey && !is_cost => Some(Meaning::Unknown),
        Some(TimeUnit) => Some(TIME),
        Some(Unknown)
            if unit.is_some_and(|unit| unit.is("s") || unit.is("m") && is_next_label)
                && (!is_cost || number.text.contains('.')) =>
        {
            Some(TIME)
        }
        _ if is_cost && is_bound(before) => None,
        Some(Statistic)
            if label.iter().chain(words).any(|word| word.sense() == Some(Path))
                && !label.iter().chain(words).any(is_search_word) =>
        {
            Some(Meaning::Length)
        }
        Some(Statistic | Order | Visited | Frontier | Scenery) => Some(COUNT),
        Some(Moves | Length) => Some(Meaning::Length),
        Some(Going) if unit.is_some_and(|unit| unit.is("step move")) => Some(Meaning::Length),
        Some(_) if unit.is_some_and(|unit| unit.gap == Gap::Hyphen) => Some(COUNT),
        _ => None,
    };
    if let Some(meaning) = by_unit {
        return (meaning, 1);
    }
    let is_times = |token: Option<&Token>| token.is_some_and(|token| token.is("x × by"));
    let meaning = match (before.last(), kinds(after)) {
        (Some(word), _)
            if word.sense() == Some(Index) || word.is("step move node #") && !is_cost =>
        {
            INDEX
        }
        _ if is_cost => by_label,
        _ if after.first().is_some_and(|token| token.is("% /"))
            || before.last().is_some_and(|token| token.is("/")) =>
        {
            COUNT
        }
        _ if is_times(after.first()) || is_times(before.last()) => COUNT,
        (
            None | Some(Token { kind: Kind::Line, .. }),
            [Kind::Stop | Kind::Close | Kind::Colon, Kind::Word(_) | Kind::Move(_)],
        ) => INDEX,
        // "11 is the total cost".
        _ if by_label == Meaning::Bare && !is_next_label => named(words, number),
        _ => by_label,
    };
    (meaning, 0)
}

/// Whether a cost's label goes on past `number`, as in "Cost with heuristic 2: 12" or "Cost (w=1): 12".
fn is_within_label(before: &[Token], number: &Token, after: &[Token]) -> bool {
    let ends_label = |token: &Token| matches!(token.kind, Kind::Colon | Kind::Stop | Kind::Line);
    let Some(end) = after.iter().take(12).position(ends_label) else { return false };
    let (rest, is_cost) = (&after[..end], |token: &Token| token.sense() == Some(Sense::Cost));
    let is_bracketed = last_kinds(rest) == [Kind::Close];
    kinds(&after[end..]) == [Kind::Colon, Kind::Number]
        && !before.iter().rev().take(if is_bound(before) { 2 } else { 0 }).any(is_cost)
        && !rest.iter().any(|token| is_cost(token) || token.kind == Kind::Open)
        && (is_bracketed || !is_bound(before) && rest.last().unwrap_or(number).kind == Kind::Number)
}

fn is_search_word(word: &Token) -> bool {
    matches!(word.sense(), Some(Sense::Order | Sense::Taking | Sense::Visited | Sense::Frontier))
}

/// What a label says that its number is.
fn named(label: &[Token], number: &Token) -> Meaning {
    use Sense::*;
    let has = |sense| label.iter().any(|word| word.sense() == Some(sense));
    let is_last = |words| label.last().is_some_and(|word| word.is(words));
    match head(label) {
        _ if label.is_empty() => Meaning::Bare,
        _ if has(Expected) => Meaning::Other("what was expected"),
        Some(Cost) => cost(label),
        Some(G) => Meaning::Running,
        _ if label.iter().any(is_search_word) && !has(Distance) => COUNT,
        Some(Distance) if has(Partial) => Meaning::Running,
        Some(Distance) if has(Each) => Meaning::Unknown,
        Some(Distance) => Meaning::Amount,
        Some(Length | Moves) if has(Statistic) && !has(Path) => COUNT,
        Some(Length | Moves) => Meaning::Length,
        Some(Statistic) if has(Path) && !has(Time) => Meaning::Length,
        // "A* with the Manhattan heuristic: 11" gives a result.
        Some(Estimate) if label.iter().any(|word| word.is("with using")) => Meaning::Unknown,
        Some(Estimate) => Meaning::Other("an estimate"),
        // Some courses count their costs in time. A search itself takes a fraction of a second.
        Some(Time)
            if !number.text.starts_with("0.")
                && !number.text.contains("e-")
                && !has(TimeUnit)
                && !has(Statistic)
                && !has(Each)
                && !has(Partial) =>
        {
            Meaning::Unknown
        }
        Some(Time | TimeUnit) => TIME,
        Some(_) => COUNT,
        None if is_last("step move")
            || label.last().is_some_and(|word| word.sense() == Some(Index)) && label.len() == 1 =>
        {
            INDEX
        }
        None if has(Counter) && !has(Least) || has(Scenery) && !has(Total) && !has(Path) => COUNT,
        None if has(Total) || has(Least) && !has(Path) => Meaning::Amount,
        None if has(Path) => Meaning::Length,
        None if label.iter().all(|word| word.is("some ok")) => Meaning::Bare,
        None => Meaning::Unknown,
    }
}

/// What a label with the word "cost" says: the words on either side may make it another cost.
fn cost(label: &[Token]) -> Meaning {
    use Sense::*;
    let at = label.iter().position(|word| word.sense() == Some(Cost)).unwrap_or_default();
    let has = |words: &[Token], sense| words.iter().any(|word| word.sense() == Some(sense));
    let (before, after) = (&label[..at], &label[at + 1..]);
    let is_one_move = |word: &Token| word.is("step move") && !has(label, Total);
    match (before.last().and_then(Token::sense), after.first().and_then(Token::sense)) {
        // Some programs call their result so.
        (Some(Estimate), _) if before.last().is_some_and(|word| word.is("estimated")) => {
            Meaning::Unknown
        }
        (Some(Estimate), _) | (_, Some(Estimate)) => Meaning::Other("an estimate"),
        (Some(Time), _) | (_, Some(Time)) => TIME,
        (Some(Each | Statistic), _) | (_, Some(Each | Statistic)) => Meaning::Unknown,
        _ if before.iter().any(|word| word.is("max maximum")) => Meaning::Unknown,
        (Some(G), _) => Meaning::Running,
        _ if has(label, Partial) && !has(label, Final) => Meaning::Running,
        _ if before.last().is_some_and(is_one_move) => Meaning::Running,
        // "Nodes expanded to find the lowest-cost path".
        (_, Some(Path))
            if before.iter().any(is_search_word) || has(before, Length) || has(before, Moves) =>
        {
            Meaning::Unknown
        }
        _ if has(label, Least) => Meaning::Least,
        _ => Meaning::Cost,
    }
}
