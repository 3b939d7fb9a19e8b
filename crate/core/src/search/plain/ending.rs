//! How a plain search ends, and when it gives up.

use super::routes::{Route, Work};
use crate::board::Path;
use crate::prose::{Prose, prose};
use crate::rules::{FrontierKind, Revisit};
use crate::search::budget::*;
use crate::search::outcome::reopening;
use crate::search::{Outcome, Problem};
use crate::space::{Edge, NodeId};

/// Before this many steps a search is left to go round, so that one can watch it do so.
const WATCHED: usize = 16;
/// A longer circle is named by its first nodes.
const MOST_NAMED: usize = 8;

pub enum End {
    /// The path's edges, after one that stands for the start.
    Found(Vec<Edge>),
    Unreachable,
    /// It would go round these nodes without end. The last is the first again.
    Circling(Vec<NodeId>),
    OutOfBudget {
        reached: usize,
    },
}

/// Why a search that has reached this many nodes should go no further.
pub fn cut_short(work: &Work, reached: usize) -> Option<End> {
    let (ledger, rules) = (&work.ledger, work.rules());
    let is_tree = rules.revisit_in_force() == Revisit::Tree;
    // Looking only now and then keeps the walks up the tree from adding up.
    if is_tree && ledger.expansions >= WATCHED && ledger.expansions.is_power_of_two() {
        let circle = endless_circle(work);
        if circle.is_some() {
            return circle.map(End::Circling);
        }
    }
    let (steps, routes, edges) = match () {
        _ if is_tree => (TREE_STEPS, ROUTE_BUDGET, 5 * ROUTE_BUDGET),
        _ if work.problem.is_tour() => (STEP_BUDGET, ROUTE_BUDGET, EDGE_BUDGET),
        _ if rules.traits().has_rounds => (STEP_BUDGET, usize::MAX, EDGE_BUDGET),
        _ => {
            let steps = STEP_BUDGET.max(reopening_budget(reached));
            (steps, STEP_BUDGET + 2 * work.problem.move_count(), EDGE_BUDGET)
        }
    };
    let is_spent =
        ledger.expansions >= steps || ledger.routes.len() > routes || ledger.edges_tried >= edges;
    is_spent.then_some(End::OutOfBudget { reached })
}

/// The circle that the last route expanded has just closed, if the search is sure to go round it
/// for ever.
fn endless_circle(work: &Work) -> Option<Vec<NodeId>> {
    let parent = |route: &Route| route.parent.map(|parent| work.route(parent));
    let back: Vec<Route> =
        std::iter::successors(Some(work.route(work.ledger.last?)), parent).collect();
    let is_alike = |a: &Route, b: &Route| a.node() == b.node();
    let period = 1 + back[1..].iter().position(|route| is_alike(route, &back[0]))?;
    let traits = work.rules().traits();
    let is_endless = match traits.frontier {
        // All that it did below the node's first visit, it does again below the second.
        FrontierKind::Stack | FrontierKind::Calls if !traits.has_rounds => true,
        FrontierKind::Calls => traits.uses_f() && back[0].g == back[period].g,
        // In going round twice it has beaten all that a round adds to the frontier.
        _ => {
            work.ledger.descent > 2 * period
                && back.len() > 2 * period
                && (0..=period).all(|at| is_alike(&back[at], &back[at + period]))
                && (traits.frontier == FrontierKind::Queue
                    || work.key(back[0]) == work.key(back[period]))
        }
    };
    is_endless.then(|| back[..=period].iter().rev().map(|route| route.node()).collect())
}

impl End {
    pub fn outcome(self, problem: &Problem, expansions: usize) -> Outcome<Path> {
        let spent = match self {
            Self::Found(edges) => {
                let path = problem.path_by(&edges[1..]);
                return Outcome::with_path(problem.price(&path), path, expansions);
            }
            Self::Unreachable => return Outcome::without_path(unreachable(problem), expansions),
            Self::Circling(nodes) => {
                let mut names: Vec<_> =
                    nodes.iter().map(|&id| prose!("{}", problem.node(id))).collect();
                if names.len() > MOST_NAMED {
                    names.splice(MOST_NAMED - 2..names.len() - 1, ["…".into()]);
                }
                let why = prose!(
                    "{expansions} steps: it goes round {} for ever, because tree search remembers no {}",
                    Prose::join(names, " → "),
                    problem.board().noun()
                );
                return Outcome::given_up("was stopped after", why, expansions);
            }
            Self::OutOfBudget { reached } => {
                prose!("its budget of {expansions} steps{}", overspent(problem, reached))
            }
        };
        Outcome::given_up("used up", spent, expansions)
    }
}

fn unreachable(problem: &Problem) -> Prose {
    match problem.goals_in_words() {
        goals if problem.is_tour() => prose!("no one route from the start passes all of {goals}"),
        goals => prose!("nothing leads from the start to {goals}"),
    }
}

fn overspent(problem: &Problem, reached: usize) -> String {
    let (rules, noun) = (problem.rules(), problem.board().noun());
    match () {
        _ if rules.revisit_in_force() == Revisit::Tree => {
            format!(", because tree search tries every route to a {noun}, even one that goes round")
        }
        _ if problem.is_tour() => {
            format!(", because each {noun} is a new state for each set of goals left")
        }
        _ if rules.traits().has_priority_queue() => reopening(rules, reached, noun),
        _ => String::new(),
    }
}
