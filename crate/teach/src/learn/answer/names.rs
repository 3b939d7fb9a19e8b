//! Finds a graph's names in a line of text, in any letter case.

use super::vocabulary::{Sense, sense};
use gridstep_core::board::Place;
use gridstep_core::graph::Graph;
use gridstep_core::search::Problem;
use gridstep_core::space::NodeId;

/// Text that spells a node's name.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub node: NodeId,
    /// It has the name's own letter case.
    pub is_exact: bool,
    /// It is in quotes, or is a letter of a route such as SAG, and so can be nothing else.
    pub is_sure: bool,
}

pub struct Names {
    graph: Graph,
    /// Each name as `fold` writes it, sorted.
    sorted: Vec<(String, NodeId)>,
}

impl Names {
    /// `None` on a grid.
    pub fn of(problem: &Problem) -> Option<Self> {
        let graph = problem.board().graph()?.clone();
        let entry = |node| (graph.name(node).trim().chars().flat_map(fold).collect(), node);
        let mut sorted: Vec<(String, NodeId)> = graph.nodes().map(entry).collect();
        sorted.sort_unstable();
        Some(Self { graph, sorted })
    }

    /// What `text` begins with, if it follows `before`: a name, the names of a route such as SAG,
    /// or nothing. Each comes with its length.
    pub fn at(&self, before: &str, text: &str) -> Vec<(Name, usize)> {
        if is_joined(before, text) {
            return Vec::new();
        }
        let Some((mut name, length)) = self.longest(text) else { return self.route(text) };
        let is_quote = |letter| "'\"‘’“”`".contains(letter);
        let after = text[length..].strip_prefix(is_quote).filter(|_| before.ends_with(is_quote));
        // A key may be a label, as in "goal": "G".
        name.is_sure = after.is_some_and(|after| !after.trim_start().starts_with(':'));
        vec![(name, length)]
    }

    fn longest(&self, text: &str) -> Option<(Name, usize)> {
        let (mut key, mut found, mut rest) = (String::new(), None, &self.sorted[..]);
        for (at, letter) in text.char_indices() {
            key.extend(fold(letter));
            rest = &rest[rest.partition_point(|(name, _)| *name < key)..];
            if !rest.first().is_some_and(|(name, _)| name.starts_with(&key)) {
                break;
            }
            let (written, after) = text.split_at(at + letter.len_utf8());
            if !is_joined(written, after) && !is_cut_short(written, after) {
                found = self.pick(rest, &key, written).map(|name| (name, written.len())).or(found);
            }
        }
        found
    }

    /// Of names that differ only in their letter case, it has to be written as one of them is.
    fn pick(&self, sorted: &[(String, NodeId)], key: &str, written: &str) -> Option<Name> {
        let alike = &sorted[..sorted.partition_point(|(name, _)| name == key)];
        let exact =
            alike.iter().take(64).find(|(_, node)| self.graph.name(*node).trim() == written);
        let &(_, node) = exact.or(alike.first().filter(|_| alike.len() == 1))?;
        Some(Name { node, is_exact: exact.is_some(), is_sure: false })
    }

    /// One-letter names with nothing between them. Any short word might be such, so it has to
    /// look like a route.
    fn route(&self, text: &str) -> Vec<(Name, usize)> {
        let word = &text[..text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len())];
        let letter =
            |letter: &str| self.longest(letter).filter(|_| !letter.contains(char::is_numeric));
        let letters: Option<Vec<_>> = word.split_inclusive(|_| true).map(letter).collect();
        let mut letters = letters.filter(|_| sense(word) == Sense::Unknown).unwrap_or_default();
        let [(first, _), .., (last, _)] = letters[..] else { return Vec::new() };
        let is_start = |name: Name| self.graph.start == Some(name.node);
        let is_goal = |name: Name| self.graph.goals.contains(&name.node);
        let is_edge = |pair: &[(Name, usize)]| {
            self.graph.hops(pair[0].0.node).iter().any(|hop| hop.node == pair[1].0.node)
        };
        let is_distinct =
            letters.iter().all(|(name, _)| name.is_exact) && word.contains(char::is_uppercase);
        let is_route = (is_start(first) && is_goal(last))
            || (is_distinct
                && (is_start(first)
                    || is_goal(first) && is_start(last)
                    || letters.windows(2).all(is_edge)));
        letters.retain(|_| is_route);
        letters.iter_mut().for_each(|(name, _)| name.is_sure = true);
        letters
    }
}

impl Name {
    pub fn place(self) -> Place {
        Place::Node(self.node)
    }
}

/// A program may well write a space as an underscore.
fn fold(letter: char) -> impl Iterator<Item = char> {
    if letter == '_' { ' ' } else { letter }.to_lowercase()
}

/// Whether a word runs on from one text into the other.
fn is_joined(before: &str, after: &str) -> bool {
    let is_of_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    // A terminal's color code ends in a letter.
    let code = before.strip_suffix('m').map(|it| it.trim_end_matches(|it| matches!(it, '0'..=';')));
    before.ends_with(is_of_word)
        && after.starts_with(is_of_word)
        && !code.is_some_and(|it| it.ends_with("\x1b["))
}

/// As the A of A* is, and the 1 of 1.5 or of 1:30.
fn is_cut_short(written: &str, after: &str) -> bool {
    match after.as_bytes() {
        [b'*', ..] => sense(&format!("{written}*")) != Sense::Unknown,
        [b'.' | b':' | b'/', b'0'..=b'9', ..] => written.bytes().all(|byte| byte.is_ascii_digit()),
        _ => false,
    }
}
