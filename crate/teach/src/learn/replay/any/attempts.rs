//! The ways in which a recipe is tried. Most programs use one of the usual ones, each of which
//! takes a single run.

use super::neighbors::Listing;
use crate::learn::answer::Claim;
use crate::learn::replay::Terms;
use gridstep_core::choice::Choice;
use gridstep_core::graph::Graph;
use gridstep_core::rules::{Order, Rules, Ties};
use gridstep_core::search::Problem;

#[derive(Clone, Copy)]
pub struct Attempt {
    pub rules: Rules,
    pub listing: Listing,
    /// It goes on to every other choice among ties or siblings.
    pub branches: bool,
    /// How it differs from the rules' own way.
    pub departure: Option<&'static str>,
}

const OTHER_TIES: &str = "It breaks ties in another way than the rules do.";
const LISTED: &str = "It tries neighbors in the order listed, and not alphabetically.";
const ALPHABETICAL: &str = "It tries neighbors in alphabetical order, and not in the order listed.";
const REVERSED: &str = "It tries neighbors in the reverse of the rules' order.";
const OTHER_ORDER: &str = "It tries neighbors in another order than the rules do.";

/// The first to be made is last.
pub fn attempts(problem: &Problem, claim: &Claim, terms: Terms) -> Vec<Attempt> {
    let (rules, is_graph) = (*problem.rules(), problem.map().is_none());
    let own = Attempt { rules, listing: Listing::Forward, branches: false, departure: None };
    let other = |rules, listing, how| Attempt { rules, listing, departure: Some(how), ..own };
    let mut all = vec![own];
    let traits = rules.traits();
    if traits.has_priority_queue() {
        let ties = Ties::ALL.iter().filter(|&&ties| ties != rules.ties);
        all.extend(ties.map(|&ties| other(Rules { ties, ..rules }, Listing::Forward, OTHER_TIES)));
        let branching = |attempt| Attempt { branches: true, ..attempt };
        all.push(branching(other(rules, Listing::Forward, OTHER_TIES)));
        // Order matters beyond ties only among the edges between the same two nodes.
        if problem.board().graph().is_some_and(has_parallel_edges) {
            all.push(branching(other(rules, Listing::Backward, REVERSED)));
        }
    } else {
        let (order, how) = match rules.order {
            Order::Alphabetical => (Order::Listed, LISTED),
            _ => (Order::Alphabetical, ALPHABETICAL),
        };
        if is_graph {
            all.push(other(Rules { order, ..rules }, Listing::Forward, how));
            all.push(other(rules, Listing::Backward, REVERSED));
            all.push(other(Rules { order, ..rules }, Listing::Backward, OTHER_ORDER));
        }
        if terms.takes_any_order || !is_graph || !claim.order.is_empty() {
            // If any order of neighbors leads DFS along a path, the one that is guided by it does.
            let is_decisive =
                is_graph && claim.order.is_empty() && !claim.path.is_empty() && !traits.has_rounds;
            let listing = if is_graph { Listing::Guided } else { Listing::Forward };
            all.push(Attempt { branches: !is_decisive, ..other(rules, listing, OTHER_ORDER) });
        }
    }
    all.reverse();
    all
}

fn has_parallel_edges(graph: &Graph) -> bool {
    // For each node, the last one that was seen to lead to it.
    let mut sources = vec![None; graph.node_count()];
    graph.nodes().any(|node| {
        graph.hops(node).iter().any(|hop| sources[hop.node as usize].replace(node) == Some(node))
    })
}
