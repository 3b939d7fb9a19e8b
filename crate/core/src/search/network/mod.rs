//! A graph as a space, and likewise a grid that has formulas or several goals.

mod decimal;
mod estimates;
mod ground;
mod survey;

use super::Side;
use super::budget::{MAX_TOUR_GOALS, TREE_STEPS};
use super::grid::sum_of;
use crate::board::{Board, Path, Place};
use crate::error::{Error, Result};
use crate::map::CostRange;
use crate::rules::{Revisit, Rules, Visiting};
use crate::space::{Cost, Edge, NodeId, Space};
use decimal::Decimal;
use estimates::Estimates;
use ground::Ground;
use std::f64::consts::SQRT_2;
use survey::Survey;

/// Every move's cost and every cell's h is worked out before the search begins.
const MAX_CELLS: usize = 1 << 20;
/// For the places times the goals: where any will do, and where each needs a table of its own.
const MAX_PAIRS: [usize; 2] = [1 << 24, 1 << 20];

pub struct Network {
    ground: Ground,
    rules: Rules,
    survey: Survey,
    estimates: Estimates,
    scale: Decimal,
    start: NodeId,
    /// Those that can be stood on, the lowest first.
    goals: Vec<NodeId>,
}

impl Network {
    /// `kin` has the same board and ends. What its rules leave the same is taken over from it.
    pub fn new(
        board: &Board,
        rules: &Rules,
        start: Place,
        goals: &[Place],
        kin: Option<&Self>,
    ) -> Result<Self> {
        check_size(board, rules, goals.len())?;
        let ground = Ground::new(board, rules, start, goals)?;
        let open = goals.iter().filter(|&&goal| board.is_open(goal));
        let mut goals: Vec<NodeId> = open.filter_map(|&goal| board.index(goal)).collect();
        goals.sort_unstable();

        let kin = kin.filter(|kin| kin.rules.has_moves_of(rules));
        let survey = kin.map_or_else(|| Survey::new(&ground), |kin| Ok(kin.survey))?;
        let estimates = match kin.filter(|kin| kin.estimates.suit(rules)) {
            Some(kin) => kin.estimates.clone(),
            None => Estimates::new(board, rules, &survey, &goals)?,
        };
        let scale = scale(rules, &survey, &estimates, goals.len())?;
        let start = board.index(start).expect("the ground took this start");
        Ok(Self { ground, rules: *rules, survey, estimates, scale, start, goals })
    }

    pub fn with_table(self, h: Vec<f64>) -> Result<Self> {
        let estimates = Estimates::given(h);
        let scale = scale(&self.rules, &self.survey, &estimates, self.goals.len())?;
        Ok(Self { estimates, scale, ..self })
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn costs(&self) -> CostRange {
        self.survey.costs
    }

    pub fn move_count(&self) -> usize {
        self.survey.moves
    }

    pub fn cost(&self, number: f64) -> Cost {
        self.scale.cost(number)
    }

    /// How far two sums that are equal on paper may lie apart.
    pub fn noise(&self) -> Cost {
        self.scale.noise()
    }

    /// On a tour, the user's guess at the way from a place to one of the goals.
    pub fn estimate(&self, goal: usize, place: NodeId) -> f64 {
        self.estimates.get(goal, place)
    }

    /// The board's own number for an edge that has this cost.
    pub fn charge(&self, from: NodeId, to: NodeId, cost: Cost) -> f64 {
        self.charges(from, to).into_iter().find(|&it| self.cost(it) == cost).unwrap_or_default()
    }

    pub fn least_charge(&self, from: NodeId, to: NodeId) -> Option<f64> {
        self.charges(from, to).into_iter().reduce(f64::min)
    }

    pub fn price(&self, path: &Path) -> f64 {
        let costs = self.ground.own_costs().unwrap_or(self.survey.costs);
        // A formula's value may well have endless decimals, none of which is noise.
        let is_endless = costs.has_more_decimals && self.rules.move_cost.is_some();
        sum_of(self.ground.terms(path), (!is_endless).then_some(costs))
    }

    pub fn is_as_cheap(&self, path: &Path, other: &Path) -> bool {
        let term = |(cost, is_long)| self.cost(if is_long { cost * SQRT_2 } else { cost }).0;
        let [cost, other] = [path, other]
            .map(|path| self.ground.terms(path).map(term).fold(0, u64::saturating_add));
        cost <= other.saturating_add(self.scale.slack().0)
    }

    fn charges(&self, from: NodeId, to: NodeId) -> Vec<f64> {
        let mut charges = Vec::new();
        self.ground.each_move(from, Side::Start, &mut |_, node, cost| {
            charges.extend((node == to).then_some(cost));
        });
        charges
    }

    fn edges_on(&self, side: Side, node: NodeId) -> Vec<Edge> {
        let mut edges = Vec::with_capacity(self.ground.most_moves(node, side));
        self.ground.each_move(node, side, &mut |way, node, cost| {
            edges.push(Edge { node, cost: self.cost(cost), way });
        });
        if self.rules.order == crate::rules::Order::Alphabetical {
            edges.sort_by_key(|edge| self.position(edge.node));
        }
        edges
    }
}

fn check_size(board: &Board, rules: &Rules, goals: usize) -> Result<()> {
    let (is_tour, nouns) = (rules.visit == Visiting::All, format!("{}s", board.noun()));
    let most_pairs = MAX_PAIRS[usize::from(is_tour)];
    Err(Error::Invalid(match () {
        _ if is_tour && goals > MAX_TOUR_GOALS => {
            format!("at most {MAX_TOUR_GOALS} goals can all be visited, and there are {goals}")
        }
        _ if board.size() > MAX_CELLS => {
            "formulas, tree search and several goals need a map of at most 1024 × 1024 cells".into()
        }
        _ if board.size().saturating_mul(goals) > most_pairs
            && (is_tour || board.map().is_some()) =>
        {
            let (size, most) = (board.size(), most_pairs / board.size());
            format!("with {size} {nouns} there may be at most {most} goals, and there are {goals}")
        }
        _ => return Ok(()),
    }))
}

/// The finest on which no route overflows.
fn scale(rules: &Rules, survey: &Survey, estimates: &Estimates, goals: usize) -> Result<Decimal> {
    let legs = if rules.visit == Visiting::All { goals as f64 + 1.0 } else { 1.0 };
    let mut dearest = survey.dearest_path * legs;
    let weight = rules.weight_in_force().max(1.0);
    let h = weight
        * if rules.visit == Visiting::All { dearest.max(estimates.most) } else { estimates.most };
    if rules.revisit_in_force() == Revisit::Tree {
        dearest = survey.costs.max * (TREE_STEPS + 2) as f64;
    }
    Decimal::new(survey.costs, dearest + h)
}

impl Space for Network {
    fn node_count(&self) -> usize {
        self.ground.board().size()
    }

    fn name(&self, node: NodeId) -> String {
        self.ground.board().name(self.ground.board().place(node))
    }

    fn start(&self) -> NodeId {
        self.start
    }

    fn start_cost(&self) -> Cost {
        self.cost(self.ground.start_charge())
    }

    fn is_goal(&self, node: NodeId) -> bool {
        self.goals.binary_search(&node).is_ok()
    }

    fn goals(&self) -> Vec<NodeId> {
        self.goals.clone()
    }

    fn edges(&self, node: NodeId) -> Vec<Edge> {
        self.edges_on(Side::Start, node)
    }

    fn edges_into(&self, node: NodeId) -> Vec<Edge> {
        self.edges_on(Side::Goal, node)
    }

    fn h(&self, node: NodeId) -> Cost {
        self.cost(self.estimates.get(0, node))
    }

    fn weighted_h(&self, node: NodeId) -> Cost {
        self.cost(weighted(self.estimates.get(0, node), &self.rules))
    }

    fn position(&self, node: NodeId) -> u32 {
        self.ground.board().graph().map_or(node, |graph| graph.rank(node))
    }

    fn level(&self, cost: Cost) -> Cost {
        self.scale.level(cost)
    }

    fn number(&self, cost: Cost) -> f64 {
        self.scale.number(cost)
    }
}

/// A weight of 0 turns off even an infinite h.
pub fn weighted(h: f64, rules: &Rules) -> f64 {
    if rules.weight_in_force() == 0.0 { 0.0 } else { h * rules.weight_in_force() }
}
