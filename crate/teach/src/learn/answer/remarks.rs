//! Statements on how the program ended: it found no path, or it crashed.

use super::tokens::{Kind, Token, kinds, last_kinds};
use super::vocabulary::Sense::{self, *};
use gridstep_core::text::parse_number;

/// Whether a statement reports an error, as a shell, an interpreter or a runtime would.
pub fn is_crash(tokens: &[Token]) -> bool {
    let is_error = |at: usize| {
        let (word, after) = (&tokens[at], &tokens[at + 1..]);
        let is_next = |words| after.first().is_some_and(|next| next.is(words));
        match word.sense() {
            Some(Crash) => !is_denied(&tokens[..at], word, after),
            _ if word.is("sh bash zsh") => kinds(after) == [Kind::Colon],
            _ if word.is("free malloc realloc chunk") => {
                kinds(after) == [Kind::Open, Kind::Close, Kind::Colon]
            }
            _ if word.is("not") => is_next("implemented"),
            _ if word.is("index") => is_next("exceeds out"),
            // A program may exit with 1 to say "no path". The system's codes for a crash are larger.
            _ if word.is("exit exited") => has_fatal_code(after),
            _ => false,
        }
    };
    let is_terse = tokens.iter().all(|token| !token.is_step());
    (0..tokens.len()).any(is_error)
        || (is_terse && is_about_system(tokens) && (has(tokens, Not) || has(tokens, Failed)))
}

/// As in "no error", "error: none", "timed out: no", "error = 0" and the setting "timeout: 10".
fn is_denied(before: &[Token], word: &Token, after: &[Token]) -> bool {
    let value = &after[usize::from(after.first().is_some_and(|next| next.is("out")))..];
    last_kinds(before) == [Kind::Word(Not)]
        || value.iter().take(2).any(|token| token.is("0 0.0"))
        || match kinds(value) {
            [Kind::Colon, Kind::Word(Nothing), _] | [Kind::Colon, Kind::Word(Not), Kind::Line] => {
                true
            }
            [Kind::Colon, Kind::Number, _] => word.is("timeout"),
            _ => false,
        }
}

fn has_fatal_code(tokens: &[Token]) -> bool {
    let is_fatal =
        |code: &Token| parse_number(code.text).is_some_and(|it| !(0.0..124.0).contains(&it));
    let named = tokens.iter().take(3).position(|token| token.is("code status value"));
    named.is_some_and(|at| tokens[at + 1..].iter().take(2).any(is_fatal))
}

/// Whether what is missing is a command or a file, as in "Path does not exist: maps/1.txt".
fn is_about_system(tokens: &[Token]) -> bool {
    let is_file = |token: &Token| token.is("txt csv json");
    let denial = tokens.iter().position(|token| token.sense() == Some(Not)).unwrap_or(tokens.len());
    let mut value = tokens[denial..].iter().skip_while(|token| token.kind != Kind::Colon);
    has(tokens, System) || value.any(is_file)
}

/// Whether a statement says that the search was cut short or never began.
pub fn gives_up(tokens: &[Token]) -> bool {
    let has_word = |words| tokens.iter().any(|token| token.is(words));
    let follows = |first, second| tokens.windows(2).any(|it| it[0].is(first) && it[1].is(second));
    // Iterative deepening reaches a limit in every round.
    (has_word("limit max maximum") && has_word("reached hit") && !has_word("depth"))
        || follows("gave giving", "up")
        || follows("not cannot can't couldn't", "open load read parse")
        || (follows("unable failed", "to") && follows("to", "open load read parse"))
        || follows("invalid", "start map maze grid input file")
}

/// Whether a statement says that there is no path. It may call the goal by a node's name.
pub fn says_none(tokens: &[Token], names_goal: bool) -> bool {
    let words: Vec<Sense> = tokens.iter().filter_map(Token::sense).take(64).collect();
    let has_word = |words| tokens.iter().any(|token| token.is(words));
    let has_number = tokens.iter().any(|token| token.kind == Kind::Number);
    let is_about_path = has(tokens, Path) || has(tokens, Goal) || names_goal;
    let soon = |first: Sense, then: &[Sense]| {
        let follows = |at: usize| words[at + 1..].iter().take(3).any(|word| then.contains(word));
        (0..words.len()).any(|at| words[at] == first && follows(at))
    };
    // A search that was cut short shows nothing.
    if is_about_system(tokens) || has(tokens, Qualifier) || has_word("timeout timed limit") {
        return false;
    }
    let is_empty_value = |at: usize| {
        let is_result = matches!(tokens[at].sense(), Some(Path | Moves | Found | Total));
        let value = &tokens[at + 1..];
        is_result
            && kinds(value) == [Kind::Colon]
            && (matches!(
                kinds(&value[1..]),
                [Kind::Word(Nothing | Failed), _] | [Kind::Word(Not), Kind::Line]
            ) || value.get(1).is_some_and(|value| value.text == "-1"))
    };
    let has_empty_value = (0..tokens.len()).any(is_empty_value);
    // Some programs raise an exception for it. Any other error says nothing about the map.
    if is_crash(tokens) {
        let is_meant = has_empty_value || !words.contains(&Nothing);
        return (words.windows(2).any(|pair| pair == [Not, Path]) && is_meant)
            || words.windows(3).any(|three| three == [Path, Not, Found])
            || (is_about_path && has(tokens, Unreachable));
    }
    let is_one_word = !has_number
        && !tokens.iter().any(Token::is_node)
        && matches!(
            words[..],
            [Nothing | Failed | Not | Infinite] | [Not, Found] | [Nothing, Infinite]
        );
    let is_count = has(tokens, Statistic) && has_number;
    is_one_word
        || has_empty_value
        || matches!(tokens, [number] if number.text == "-1")
        || matches!(tokens, [optional, empty] if optional.is("optional") && empty.is("empty"))
        || (has(tokens, Unreachable)
            && (is_about_path || !is_count && !tokens.iter().any(Token::is_step)))
        || tokens.windows(2).any(|pair| pair[0].is("search") && pair[1].sense() == Some(Failed))
        || soon(Not, &[Path])
        || ((is_about_path || has_word("solvable solved"))
            && (soon(Not, &[Found]) || soon(Failed, &[Found])))
}

/// Whether it gives a path with nothing in it: `[]`, alone or after a path's label.
pub fn has_empty_path(tokens: &[Token]) -> bool {
    let is_empty_path = |at: usize| {
        let mut label =
            tokens[..at].iter().rev().take(4).take_while(|token| token.kind != Kind::Comma);
        let is_alone = at <= 1 && !has(tokens, Unknown);
        kinds(&tokens[at..]) == [Kind::Open, Kind::Close]
            && (is_alone
                || tokens[at].text == "["
                    && label.any(|word| matches!(word.sense(), Some(Path | Moves))))
    };
    (0..tokens.len()).any(is_empty_path)
}

fn has(tokens: &[Token], sense: Sense) -> bool {
    tokens.iter().any(|token| token.sense() == Some(sense))
}
