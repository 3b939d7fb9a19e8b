//! Whether edges go one way or both, where a file leaves that open or lists them from both ends.

use super::draft::Draft;
use crate::Guess;
use gridstep_core::error::Result;
use gridstep_core::graph::Link;
use gridstep_core::memory;
use gridstep_core::text::excerpt;
use std::collections::HashSet;

impl Draft<'_> {
    /// `wanted` is the user's word, which comes before the file's.
    pub fn settle_direction(&mut self, wanted: Option<bool>) -> Result<Option<Guess>> {
        let is_open = self.is_directed.is_none();
        let said = wanted.or(self.is_directed);
        // Nobody lists both A B and B A unless a line goes one way.
        let back = if is_open && !self.is_adjacency { first_return(&self.edges)? } else { None };
        let is_one_way = self.is_adjacency || back.is_some();
        let mut is_directed = said.unwrap_or(is_one_way);
        if is_one_way && said != Some(true) {
            let mut all = memory::copied(&self.edges)?;
            if said == Some(false) {
                add_returns(&mut all)?;
            }
            match paired(&all, self.node_count())? {
                Some(edges) => (self.edges, is_directed) = (edges, false),
                None if is_directed => {}
                None => {
                    drop_returns(&mut self.edges)?;
                    self.notes.push("Edges are tried in the order of their first mention.".into());
                }
            }
        }
        if let (Some(Link { from, to, .. }), None, true) = (back, said, is_directed) {
            let [from, to] = [from, to].map(|node| excerpt(self.name(node)));
            self.notes.push(format!(
                "Each edge is read as one-way, since {to} and {from} are listed in both orders."
            ));
        }
        self.is_directed = Some(is_directed);
        let choices = [("true", "one way, as listed"), ("false", "both ways")];
        Ok(is_open.then(|| Guess {
            option: "directed",
            label: "Edges go",
            value: is_directed.to_string(),
            choices: choices.map(|(value, meaning)| (value.into(), meaning.into())).into(),
        }))
    }
}

type Key = (u32, u32, u64);

fn key(link: Link) -> Key {
    (link.from, link.to, link.cost.to_bits())
}

fn room_for(links: &[Link]) -> Result<HashSet<Key>> {
    let mut set = HashSet::new();
    set.try_reserve(links.len())?;
    Ok(set)
}

/// The first edge that leads back along an earlier one.
fn first_return(links: &[Link]) -> Result<Option<Link>> {
    let mut seen = room_for(links)?;
    Ok(links.iter().copied().filter(|link| !link.is_loop()).find(|link| {
        seen.insert((link.from, link.to, 0));
        seen.contains(&(link.to, link.from, 0))
    }))
}

/// A node tries the edges that it lists before those that only others list, as in aima-python.
fn add_returns(links: &mut Vec<Link>) -> Result<()> {
    let mut listed = room_for(links)?;
    listed.extend(links.iter().copied().map(key));
    for at in 0..links.len() {
        let back = links[at].reversed();
        if !listed.contains(&key(back)) {
            memory::push(links, back)?;
        }
    }
    Ok(())
}

fn drop_returns(links: &mut Vec<Link>) -> Result<()> {
    let mut kept = room_for(links)?;
    links.retain(|&link| {
        let is_new = link.is_loop() || !kept.contains(&key(link.reversed()));
        if is_new {
            kept.insert(key(link));
        }
        is_new
    });
    Ok(())
}

/// The two-way edges that give every node the same neighbors in the same order, if there are such.
/// An edge can come next once it heads the lists of both its ends.
fn paired(links: &[Link], nodes: usize) -> Result<Option<Vec<Link>>> {
    const END: usize = usize::MAX;
    let (mut heads, mut next) = (memory::filled(END, nodes)?, memory::filled(END, links.len())?);
    for (at, link) in links.iter().enumerate().rev() {
        next[at] = std::mem::replace(&mut heads[link.from as usize], at);
    }
    let mut edges = Vec::new();
    let mut due: Vec<usize> = (0..nodes).rev().collect();
    while let Some(from) = due.pop() {
        let Some(&link) = links.get(heads[from]) else { continue };
        let to = link.to as usize;
        if links.get(heads[to]) == Some(&link.reversed()) {
            (heads[from], heads[to]) = (next[heads[from]], next[heads[to]]);
            memory::push(&mut edges, if from < to { link } else { link.reversed() })?;
            memory::push(&mut due, to)?;
            memory::push(&mut due, from)?;
        }
    }
    Ok(heads.iter().all(|&head| head == END).then_some(edges))
}
