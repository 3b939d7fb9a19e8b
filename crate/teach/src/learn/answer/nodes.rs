//! Decides which of a statement's names stand for nodes. "A" is a word too, "g" a label, and "5"
//! may be a cost.

use super::lists::Lists;
use super::names::Name;
use super::runs::{Label, Run};
use super::tokens::{Gap, Kind, Notation, Token, kinds, last_kinds};
use super::vocabulary::Sense::{self, *};
use gridstep_core::board::Place;
use gridstep_core::search::Problem;

/// Words that may also be names, beside those of the vocabulary.
const EVERYDAY: &str = "a i an as at by in is it of on or to the was with from node";
/// What a node is called, before its name.
const NOUNS: &str = "node vertex state city";

/// Makes a `Place` of each token that stands for a node.
pub fn mark(tokens: &mut Vec<Token>, problem: &Problem, lists: &Lists) {
    // Lines that were joined are one line here.
    tokens.retain(|token| token.kind != Kind::Line);
    for at in 0..tokens.len() {
        pass_over_ends(tokens, at, problem);
        pass_over_label(tokens, at, problem);
    }
    for at in 0..tokens.len() {
        let (before, [token, after @ ..]) = tokens.split_at(at) else { break };
        let is_node = |name: Name| {
            name.is_sure || (token.kind != Kind::Number && is_node(before, token, after))
        };
        if token.name.is_some_and(is_node) {
            promote(&mut tokens[at]);
        }
    }
    mark_numerals(tokens, problem, lists);
}

fn promote(token: &mut Token) {
    let notation = if token.kind == Kind::Number { Notation::Numeral } else { Notation::Name };
    // A number among nodes that is none of them must not pass for a cost.
    token.kind = token.name.map_or(Kind::Word(Unknown), |name| Kind::Place(name.place(), notation));
}

fn demote(token: &mut Token) {
    (token.kind, token.name) = (Kind::Word(Unknown), None);
}

/// "The path from S to G is …" names the ends before it gives the path.
fn pass_over_ends(tokens: &mut [Token], at: usize, problem: &Problem) {
    let place = |token: &Token| token.name.map(|name| name.place());
    let (before, [joint, goal, after @ ..]) = tokens.split_at(at) else { return };
    if !joint.is("to and -> →") || !place(goal).is_some_and(|it| problem.goals().contains(&it)) {
        return;
    }
    let start =
        before.len().checked_sub(1).filter(|&it| place(&before[it]) == Some(problem.start()));
    let words = before[..start.unwrap_or(at)].iter().rev().take(8);
    let mut words = words
        .take_while(|token| token.sense().is_some() && (token.name.is_none() || token.is("a")));
    let has_source = words.clone().next().is_some_and(|word| word.is("from between"));
    let leads_on = after.first().is_some_and(|next| next.kind == Kind::Colon || next.is("is was"));
    let is_topic = |word: &Token| {
        matches!(word.sense(), Some(Path | Cost | Distance | Length | Found | Each | Algorithm(_)))
    };
    let is_aside = if start.is_some() { has_source || leads_on } else { joint.is("to") };
    if is_aside && words.any(is_topic) {
        start.into_iter().chain([at + 1]).for_each(|end| demote(&mut tokens[end]));
    }
}

/// The names in `g=3`, `h(A)` and `Goal: G` that label a value.
fn pass_over_label(tokens: &mut [Token], at: usize, problem: &Problem) {
    let (before, [token, after @ ..]) = tokens.split_at(at) else { return };
    if token.is("g h f")
        && let [Kind::Open, Kind::Word(_), Kind::Close] = kinds(after)
        && after[0].gap == Gap::None
    {
        (tokens[at].name, tokens[at + 2].name) = (None, None);
        return;
    }
    let is_label = match kinds(after) {
        [Kind::Colon, Kind::Number | Kind::Word(Infinite)] if token.is("g h f") => {
            // As in S:0, A:1, G:6.
            let mut entries = before.iter().rev().take(4).skip_while(|it| it.kind != Kind::Colon);
            let is_entry = entries.nth(1).is_some_and(|key| key.name.is_some());
            !is_entry && !ends_path(before, token, after, problem)
        }
        [Kind::Colon, _] => token.text.len() > 1 && token.sense().is_some_and(|it| it != Unknown),
        _ => false,
    };
    let is_announced = before.last().is_some_and(|it| it.kind == Kind::Arrow || announces(it));
    if is_label && !is_announced {
        tokens[at].name = None;
    }
}

/// As the G of "S-A-G: 6" does, unlike that of "A: G=6, H=0".
fn ends_path(before: &[Token], token: &Token, after: &[Token], problem: &Problem) -> bool {
    let goal = token.name.map(Name::place).filter(|it| problem.goals().contains(it));
    let last = before.iter().rev().take(2).find(|it| it.kind != Kind::Comma).and_then(|it| it.name);
    let is_exact = |name: Name| name.is_exact;
    goal.zip(last).is_some_and(|(goal, last)| last.place() != goal)
        && token.name.map(is_exact) == last.map(is_exact)
        && !after.iter().take(4).any(|it| it.is("g h f"))
        && !before.iter().rev().take(4).any(|it| it.sense() == Some(Taking))
}

/// Whether a node's name is to be expected after this word.
fn announces(word: &Token) -> bool {
    matches!(word.sense(), Some(Taking | Start | Goal | Parent))
        || word.is(NOUNS)
        || word.is("to from at current")
}

/// Whether a word that spells a name stands for its node.
fn is_node(before: &[Token], token: &Token, after: &[Token]) -> bool {
    let is_exact = token.name.is_some_and(|name| name.is_exact);
    let is_word = token.sense() != Some(Unknown) || token.is(EVERYDAY);
    if !is_word && (is_exact || token.text.len() > 2) {
        return true;
    }
    fn leads_to_name<'t>(mut side: impl Iterator<Item = &'t Token<'t>>) -> bool {
        let is_joint =
            |it: &Token| matches!(it.kind, Kind::Comma | Kind::Symbol) || it.is("; | to then");
        match side.next() {
            Some(next) if next.kind == Kind::Arrow => true,
            Some(next) if is_joint(next) => side.next().is_some_and(|it| it.name.is_some()),
            next => next.is_some_and(|it| it.name.is_some() && it.kind != Kind::Number),
        }
    }
    // "A path" and "Goal reached" go on as no node's name would.
    let goes_on = after.first().is_some_and(|next| {
        !matches!(next.sense(), None | Some(G | Estimate | Parent | Order | Visited))
            && !next.is("is was has and to then with at from cost")
    });
    let is_announced = before
        .iter()
        .rev()
        .take(2)
        .find(|it| it.kind != Kind::Colon)
        .is_some_and(|word| announces(word) || matches!(word.sense(), Some(Order | Visited)));
    let is_alone = before.is_empty() && after.is_empty();
    leads_to_name(before.iter().rev())
        || leads_to_name(after.iter())
        || (!goes_on && (is_exact || is_announced || is_alone))
        || (is_announced
            && is_exact
            && !after.first().is_some_and(|it| it.is(NOUNS) || it.is("new path")))
}

/// What the words so far say of the next numbers.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Nothing,
    Nodes,
    Amounts,
}

impl Topic {
    fn after(self, word: &Token) -> Self {
        match word.sense() {
            _ if word.is("nodes states vertices") => self,
            Some(Path | Order | Taking | Visited | Frontier) => Self::Nodes,
            Some(Cost | Distance | Total | Length | G | Estimate | Time | Statistic | Counter) => {
                Self::Amounts
            }
            _ => self,
        }
    }
}

/// Finds the nodes among numbers, a row of them at a time.
fn mark_numerals(tokens: &mut [Token], problem: &Problem, lists: &Lists) {
    let mut topic = if lists.expects_places() { Topic::Nodes } else { Topic::Nothing };
    let mut at = 0;
    while at < tokens.len() {
        let row = row_at(tokens, at);
        let (Some(&first), Some(&last)) = (row.first(), row.last()) else {
            (topic, at) = (topic.after(&tokens[at]), at + 1);
            continue;
        };
        let place = |at: usize| tokens[at].name.map(|name| name.place());
        let is_goal = |at| place(at).is_some_and(|it| problem.goals().contains(&it));
        let is_start = |at| place(at) == Some(problem.start());
        let is_link = |pair: &&[usize]| match pair[1] - pair[0] {
            1 => tokens[pair[1]].gap == Gap::Hyphen,
            _ => tokens[pair[0] + 1].kind != Kind::Comma,
        };
        let linked: Vec<usize> = row.windows(2).filter(is_link).flatten().copied().collect();
        let is_numeral =
            |at: &usize| tokens[*at].name.is_some() && tokens[*at].kind == Kind::Number;
        let are_names = row.iter().all(|&at| place(at).is_some());
        let nodes = match row[..] {
            _ if !row.iter().any(is_numeral) => &[],
            _ if !linked.is_empty() => &linked[..],
            [_] if tokens.len() == 1 => {
                let begins = is_start(first) && !lists.has_arrived();
                &row[..usize::from(begins || lists.is_amid_column())]
            }
            [_] => {
                let word = tokens[..at].iter().rev().take(2).find(|it| it.kind != Kind::Colon);
                &row[..usize::from(word.is_some_and(announces) && topic != Topic::Amounts)]
            }
            _ if topic == Topic::Nodes && (are_names || is_start(first)) => &row[..],
            _ if topic == Topic::Nothing
                && are_names
                && (is_start(first) || is_goal(first) && is_start(last)) =>
            {
                &row[..]
            }
            _ => &[],
        };
        // Only a list of edges goes on past its bracket.
        let goes_on = kinds(&tokens[last + 1..]) == [Kind::Close, Kind::Comma, Kind::Open];
        topic = match topic {
            _ if goes_on && !nodes.is_empty() => Topic::Nodes,
            Topic::Nodes if nodes.len() < 2 => topic,
            _ => Topic::Nothing,
        };
        for &at in nodes {
            if tokens[at].kind == Kind::Number {
                promote(&mut tokens[at]);
            }
        }
        at = last + 1;
    }
}

/// Where the whole numbers and nodes stand that follow each other from `at` on.
fn row_at(tokens: &[Token], at: usize) -> Vec<usize> {
    let is_member = |at: &usize| {
        let is_whole = |it: &Token| it.text.bytes().all(|byte| byte.is_ascii_digit());
        tokens.get(*at).is_some_and(|it| it.is_node() || (it.kind == Kind::Number && is_whole(it)))
    };
    let next = |&at: &usize| {
        let joint = tokens.get(at + 1)?;
        let is_joint = matches!(joint.kind, Kind::Comma | Kind::Arrow) || joint.is("to");
        Some(at + 1 + usize::from(is_joint)).filter(is_member)
    };
    std::iter::successors(Some(at).filter(is_member), next).collect()
}

/// Whether these tokens look like the name of a node, though no node has it.
pub fn is_stranger(tokens: &[Token]) -> bool {
    let is_odd = |token: &Token| {
        token.sense() == Some(Unknown)
            || (token.sense().is_some() && token.text.chars().count() == 1)
    };
    tokens.len() <= 3
        && tokens.iter().any(is_odd)
        && tokens
            .iter()
            .all(|it| matches!(it.kind, Kind::Word(_) | Kind::Open | Kind::Close | Kind::Stop))
}

/// An entry of a run of nodes that is no node. Were it passed over, the rest might make a path.
pub fn stranger<'a>(tokens: &[Token<'a>], run: &Run, problem: &Problem) -> Option<Token<'a>> {
    let is_joint = |token: &Token| matches!(token.kind, Kind::Arrow | Kind::Comma);
    let (before, after) = (&tokens[..run.tokens.start], &tokens[run.tokens.end..]);
    let inside = &tokens[run.tokens.clone()];
    let is_word = |entry: &&[Token]| matches!(entry, [word] if matches!(word.sense(), Some(Start | Goal | Sense::Way(_))));
    let entry = inside.split(is_joint).find(|entry| is_stranger(entry) || is_word(entry));
    let is_between = |three: &&[Token]| {
        let is_like_name =
            !three[1].text.starts_with(char::is_lowercase) || three[1].text.len() == 1;
        three[0].is_node()
            && three[2].is_node()
            && is_like_name
            && is_stranger(&three[1..2])
            && !three[1].is("to")
    };
    let between = || inside.windows(3).find(is_between).map(|three| &three[1..]);
    let is_list = run.label == Label::Path
        || inside.iter().chain(after.first()).any(|it| it.kind == Kind::Arrow);
    let (&first, &last) = run.places.first().zip(run.places.last())?;
    let leading = || {
        let is_open =
            first != problem.start() && matches!(last_kinds(before), [Kind::Arrow | Kind::Comma]);
        let entry = before.get(before.len().checked_sub(2)?..before.len() - 1)?;
        (is_list && is_open && (is_stranger(entry) || is_word(&entry))).then_some(entry)
    };
    let trailing = || {
        let is_open = !problem.goals().contains(&last)
            && last != problem.start()
            && after.first().is_some_and(is_joint);
        after.get(1..2).filter(|entry| {
            is_list
                && is_open
                && (is_stranger(entry) || is_word(entry))
                && kinds(&after[2..]) != [Kind::Colon]
        })
    };
    entry.or_else(between).or_else(leading).or_else(trailing).map(|entry| entry[0])
}

/// Makes a path of `S -> A, A -> G`.
pub fn join_edges(run: &mut Run) {
    let [first, inner @ .., last] = &run.places[..] else { return };
    let is_joint = |pair: &[Place]| pair.len() == 2 && pair[0] == pair[1];
    if matches!(run.label, Label::Path | Label::None) && inner.chunks(2).all(is_joint) {
        run.places =
            [first].into_iter().chain(inner.iter().step_by(2)).chain([last]).copied().collect();
    }
}
