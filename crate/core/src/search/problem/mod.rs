//! A board, its ends and rules together: one search to be run.

mod node;
mod price;

pub use node::Node;

use super::network::Network;
use super::tour::Tour;
use super::{Grid, Obstacle};
use crate::board::{Board, Place};
use crate::error::{Error, Result};
use crate::map::{Cell, CostRange, Direction, Map};
use crate::prose::{Prose, prose};
use crate::rules::{Heuristic, Options, Order, Rules, Visiting};
use crate::space::{Cost, NodeId, Space};
use crate::trace::Amount;
use std::sync::Arc;

/// Cloning one is cheap.
#[derive(Clone)]
pub struct Problem(Arc<Posed>);

struct Posed {
    /// It has the ends that are in force.
    board: Board,
    rules: Rules,
    start: Place,
    goals: Vec<Place>,
    form: Form,
}

enum Form {
    /// One goal, the map's own costs and a built-in heuristic.
    Grid(Box<Grid>),
    /// A graph, or any other grid.
    Network(Box<Network>),
    /// Either, with all goals to be visited.
    Tour(Box<Tour>),
}

impl From<Grid> for Problem {
    fn from(grid: Grid) -> Self {
        let (rules, start, goals) = (*grid.rules(), grid.start().into(), vec![grid.goal().into()]);
        Self::of(grid.map().clone().into(), rules, start, goals, Form::Grid(grid.into()))
    }
}

impl std::fmt::Debug for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Problem").field("board", self.board()).field("rules", self.rules()).finish()
    }
}

/// Posing one.
impl Problem {
    /// Fails if the start is on a wall or not on the board, and on rules that do not suit it.
    /// A goal that is so placed is "no path" instead.
    pub fn new(board: &Board, options: &Options) -> Result<Self> {
        let (start, mut goals) = options.ends(board)?;
        let mut seen = std::collections::HashSet::new();
        goals.retain(|&goal| seen.insert(goal));
        Self::pose(board, options.rules_on(board), start, goals, None)
    }

    /// The same board and ends under other rules.
    pub fn with_rules(&self, rules: Rules) -> Result<Self> {
        Self::pose(self.board(), rules, self.start(), self.goals().to_vec(), self.network())
    }

    /// The same rules on another board, which has its ends.
    pub fn with_board(&self, board: &Board) -> Result<Self> {
        Self::pose(board, *self.rules(), board.start().unwrap_or(self.start()), board.goals(), None)
    }

    /// The same problem, searched in a way that finds a cheapest path.
    pub fn cheapest(&self) -> Result<Self> {
        match &self.0.form {
            Form::Grid(grid) => Ok(grid.cheapest().into()),
            // Nobody has checked a graph's own table.
            Form::Network(_) if self.board().graph().is_some() => {
                self.with_rules(Rules { heuristic: Heuristic::Zero, ..self.rules().cheapest() })
            }
            Form::Network(_) | Form::Tour(_) => self.with_rules(self.rules().cheapest()),
        }
    }

    /// The same problem with the h of each place given, as for a search by the true remaining
    /// costs. Its rules no longer describe its heuristic. It has one goal to reach.
    pub fn with_table(&self, h: Vec<f64>) -> Result<Self> {
        let Posed { board, rules, start, goals, .. } = &*self.0;
        let rules = Rules { heuristic: Heuristic::Zero, visit: Visiting::Any, ..*rules };
        let network = Network::new(board, &rules, *start, goals, self.network())?.with_table(h)?;
        Ok(Self::of(board.clone(), rules, *start, goals.clone(), Form::Network(network.into())))
    }

    /// What `kin` knows of the board is not worked out again.
    fn pose(
        board: &Board,
        rules: Rules,
        start: Place,
        goals: Vec<Place>,
        kin: Option<&Network>,
    ) -> Result<Self> {
        if let (Board::Grid(_), Order::Listed | Order::Alphabetical) = (board, rules.order) {
            let expected = "compass points on a grid, such as N,E,S,W";
            return Err(Error::bad_value("order", &rules.order.to_string(), expected));
        }
        let form = match (board, start, &goals[..]) {
            (Board::Grid(map), Place::Cell(start), &[Place::Cell(goal)])
                if rules.beyond_plain_grids().is_none() =>
            {
                Form::Grid(Grid::new(map, rules, start, goal)?.exact().into())
            }
            _ => match (Network::new(board, &rules, start, &goals, kin)?, rules.visit) {
                (network, Visiting::Any) => Form::Network(network.into()),
                (network, Visiting::All) => Form::Tour(Tour::new(network).into()),
            },
        };
        Ok(Self::of(board.clone(), rules, start, goals, form))
    }

    fn of(mut board: Board, rules: Rules, start: Place, goals: Vec<Place>, form: Form) -> Self {
        board.set_start(Some(start));
        board.set_goals(&goals);
        Self(Arc::new(Posed { board, rules, start, goals, form }))
    }
}

/// What it is.
impl Problem {
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    pub fn map(&self) -> Option<&Map> {
        self.board().map()
    }

    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub fn start(&self) -> Place {
        self.0.start
    }

    pub fn goals(&self) -> &[Place] {
        &self.0.goals
    }

    /// Whether all goals are to be visited, so that a node is a place and the goals left.
    pub fn is_tour(&self) -> bool {
        self.tour().is_some()
    }

    /// The grid, if it has one goal, the map's own costs and a built-in heuristic.
    pub fn plain_grid(&self) -> Option<&Grid> {
        if let Form::Grid(grid) = &self.0.form { Some(grid) } else { None }
    }

    pub fn space(&self) -> &dyn Space {
        match &self.0.form {
            Form::Grid(grid) => &**grid,
            Form::Network(network) => &**network,
            Form::Tour(tour) => &**tour,
        }
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// The node at a place. On a tour that is the one with the goals left that `kin` has, or with
    /// none given the start, and `None` until some search has come upon it.
    pub fn node_at(&self, place: Place, kin: Option<Node>) -> Option<Node<'_>> {
        let index = self.board().index(place)?;
        let Some(tour) = self.tour() else { return Some(self.node(index)) };
        tour.beside(kin.map_or(tour.start(), |kin| kin.id), index).map(|id| self.node(id))
    }

    /// On a tour, the node at a place from which only one goal is left, and what reaching that
    /// costs at the least.
    pub fn last_leg(&self, place: u32, goal: usize) -> Option<(Node<'_>, Option<Cost>)> {
        self.tour()?.last_leg(place, goal).map(|(id, cost)| (self.node(id), cost))
    }

    /// "the goal (1, 2)", "the goals A and B", "the 13 goals".
    pub fn goals_in_words(&self) -> Prose {
        let names = || self.goals().iter().map(|&goal| self.board().mention(goal));
        match self.goals().len() {
            1 => prose!("the goal {}", Prose::join(names(), "")),
            2..=4 => prose!("the goals {}", Prose::list(&names().collect::<Vec<_>>())),
            many => prose!("the {many} goals"),
        }
    }

    /// Why there is no need to search: no goal can be stood on, or on a tour one cannot be reached.
    pub fn lost_cause(&self) -> Option<Prose> {
        let board = self.board();
        let mut closed = self.goals().iter().copied().filter(|&goal| !board.is_open(goal));
        let is_hopeless = self.is_tour() || closed.clone().count() == self.goals().len();
        if let Some(goal) = closed.next().filter(|_| is_hopeless) {
            let fault = if board.index(goal).is_some() { "on a wall" } else { "outside the map" };
            return Some(prose!("the goal {} is {fault}", board.mention(goal)));
        }
        let goal = board.place(self.tour()?.goal_out_of_reach()?);
        Some(prose!("nothing leads from the start to the goal {}", board.mention(goal)))
    }

    fn network(&self) -> Option<&Network> {
        match &self.0.form {
            Form::Grid(_) => None,
            Form::Network(network) => Some(network),
            Form::Tour(tour) => Some(tour.network()),
        }
    }

    fn tour(&self) -> Option<&Tour> {
        if let Form::Tour(tour) = &self.0.form { Some(tour) } else { None }
    }
}

/// Its moves and numbers.
impl Problem {
    /// What stops a move out of `from`, which lies on this problem's grid.
    pub fn obstacle(&self, from: Cell, direction: Direction) -> Option<Obstacle> {
        match self.network() {
            Some(network) => network.ground().obstacle(from, direction),
            None => self.plain_grid()?.obstacle(from, direction),
        }
    }

    /// The range of what moves cost. That of a plain grid leaves out the √2 of long moves.
    pub fn charges(&self) -> CostRange {
        let of_grid = || self.plain_grid().map_or(CostRange::UNIT, Grid::charges);
        self.network().map_or_else(of_grid, Network::costs)
    }

    /// At least as many as there are.
    pub fn move_count(&self) -> usize {
        self.network().map_or(8 * self.board().size(), Network::move_count)
    }

    pub fn has_equal_moves(&self) -> bool {
        let CostRange { min, max, .. } = self.charges();
        min == max && !(self.plain_grid().is_some() && self.rules().has_long_moves())
    }

    /// What a priority queue orders by: g + weight × h, which is g for Dijkstra; h for greedy.
    pub fn key(&self, node: NodeId, g: Cost) -> Cost {
        let (space, h) = (self.space(), self.space().weighted_h(node));
        let key = if self.rules().traits().ignores_g() { h } else { g + h };
        space.level(key).min(Cost::HOPELESS)
    }

    /// Whether `cost` is more than `other` on paper.
    pub fn exceeds(&self, cost: Cost, other: Cost) -> bool {
        cost > other + self.network().map_or(Cost::ZERO, Network::noise)
    }

    /// A cost as users see it.
    pub fn number(&self, cost: Cost) -> f64 {
        self.space().number(cost)
    }

    pub fn amount(&self, cost: Cost) -> Amount {
        Amount::exact(self.space(), cost)
    }
}
