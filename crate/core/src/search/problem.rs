//! A map, endpoints and rules together: which moves there are and what each costs.

use super::Cost;
use super::cost::{Precision, Scale};
use super::estimate::Estimate;
use super::fine::FineScale;
use crate::error::{Error, Result};
use crate::map::{Cell, CellId, CostRange, Direction, Map};
use crate::rules::{Algorithm, Corners, Costs, Diagonal, Heuristic, Moves, Options, Rules};
use crate::text::rounded;

/// One search to be run. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Problem {
    map: Map,
    rules: Rules,
    start: Cell,
    goal: Cell,
    scale: Scale,
    scrutiny: Scrutiny,
    /// What every floor cell costs, if they all cost the same.
    uniform_ticks: Option<u64>,
    heuristic: Estimate,
    weighted_heuristic: Estimate,
    /// The directions in the order they are tried.
    strides: [Stride; 8],
    /// For each set of directions, the set of their places in `strides`.
    places: [u8; 256],
    /// Whether `places` changes nothing, as when all eight directions are tried clockwise.
    is_clockwise: bool,
    /// For each [`Map::floor_around`], the directions that the corner rule leaves open.
    open: &'static [u8; 256],
    /// The least that a straight and a diagonal move cost.
    cheapest_moves: (Cost, Cost),
    /// The most that one move adds to a key.
    reach: Cost,
    /// A goal far outside the map is never searched for, but must not overflow a displayed h.
    goal_on_map: Cell,
}

/// What a search has to show, if its costs are rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scrutiny {
    None,
    /// That rounding did not lead it to a dearer path.
    OfResult,
    /// That rounding could lead no search to one.
    OfAllPaths,
}

/// Its size is a power of two, so that finding one takes no multiplication.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Stride {
    direction: Direction,
    delta: (i32, i32),
    offset: i32,
    multiplier: u64,
}

/// A legal move into `cell`.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub direction: Direction,
    pub id: CellId,
    pub cell: Cell,
    pub cost: Cost,
}

/// Why there is no move in some direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A diagonal, where only four directions are allowed.
    Diagonal,
    Edge,
    Wall,
    Corner,
}

impl Problem {
    /// Fails if the start is on a wall or outside the map. Such a goal is "no path" instead.
    ///
    /// Costs that do not fit one scale are rounded. A problem for users goes on to [`Self::exact`].
    pub fn new(map: &Map, rules: Rules, start: Cell, goal: Cell) -> Result<Self> {
        if map.id(start).is_none() {
            let last = Cell::new(map.rows() as i32 - 1, map.cols() as i32 - 1);
            return Err(Error::Invalid(format!(
                "the start {start} is outside the map, whose cells run from (0, 0) to {last} as (row, col)"
            )));
        }
        if !map.is_floor(start) {
            return Err(Error::Invalid(format!("the start {start} is on a wall")));
        }

        let scale = Scale::new(charges(map, &rules), map.rows() + map.cols(), &rules);
        Ok(Self::on_scale(map, rules, start, goal, scale))
    }

    /// The same problem with costs that are exact if any scale can make them so. Failing that, a
    /// search that goes by coarsely rounded costs fails if they mislead it.
    pub fn exact(mut self) -> Self {
        if self.is_rounded()
            && self.rules.costs == Costs::Cell
            && let Some(scale) = Scale::with_huge_costs(&self.map, &self.rules)
            && scale.is_finer_than(&self.scale)
        {
            self = Self::on_scale(&self.map, self.rules, self.start, self.goal, scale);
        }
        let algorithm = self.rules.algorithm;
        let goes_by_costs = !algorithm.ignores_costs() && algorithm != Algorithm::Greedy;
        if goes_by_costs && self.scale.precision == Precision::Coarse {
            self.scrutiny = Scrutiny::OfResult;
        }
        self
    }

    fn on_scale(map: &Map, rules: Rules, start: Cell, goal: Cell, scale: Scale) -> Self {
        let (costs, heuristic) = (charges(map, &rules), rules.heuristic_in_force());
        let per_cell =
            scale.ticks(if rules.heuristic == Heuristic::Auto { costs.min } else { 1.0 });
        let estimate = |(straight, diagonal): (u64, u64)| {
            Estimate::new(heuristic, per_cell * straight, per_cell * diagonal)
        };

        let mut strides =
            [Stride { direction: Direction::N, delta: (0, 0), offset: 0, multiplier: 0 }; 8];
        let mut places = [0; 256];
        for (place, direction) in rules.order.directions(rules.moves).enumerate() {
            let (down, right) = direction.delta();
            let is_long = direction.is_diagonal() && rules.diagonal == Diagonal::Sqrt2;
            let multiplier = if is_long { scale.diagonal } else { scale.straight };
            let offset = down * map.cols() as i32 + right;
            strides[place] = Stride { direction, delta: (down, right), offset, multiplier };
            places[usize::from(direction.bit())] = 1 << place;
        }
        for set in 1..256usize {
            let rest = set & (set - 1);
            places[set] = places[rest] | places[set - rest];
        }
        let diagonal =
            if rules.diagonal == Diagonal::Sqrt2 { scale.diagonal } else { scale.straight };
        let (least, most) = (scale.ticks(costs.min), scale.ticks(costs.max));
        let weighted_heuristic = estimate(scale.weighted);
        let clamp = |at: i32, len: usize| at.max(0).min(len as i32 - 1);

        Self {
            map: map.clone(),
            rules,
            start,
            goal,
            scale,
            scrutiny: Scrutiny::None,
            uniform_ticks: (costs.min == costs.max).then(|| scale.ticks(costs.min)),
            heuristic: estimate((scale.straight, scale.diagonal)),
            weighted_heuristic,
            strides,
            is_clockwise: (0..8).all(|place| places[1 << place] == 1 << place),
            places,
            open: &OPEN[rules.corners as usize],
            cheapest_moves: (Cost(least * scale.straight), Cost(least * diagonal)),
            reach: Cost(most * diagonal)
                + weighted_heuristic.between(Cell::new(0, 0), Cell::new(1, 1)),
            goal_on_map: Cell::new(clamp(goal.row, map.rows()), clamp(goal.col, map.cols())),
        }
    }

    pub fn from_options(map: &Map, options: &Options) -> Result<Self> {
        let (start, goal) = options.endpoints(map)?;
        Self::new(map, options.rules(map), start, goal).map(Self::exact)
    }

    /// The same map and endpoints under other rules.
    pub fn with_rules(&self, rules: Rules) -> Self {
        let problem = Self::new(&self.map, rules, self.start, self.goal);
        problem.expect("the start was accepted before").exact()
    }

    /// The same problem, searched in a way that finds a cheapest path. The search fails unless
    /// [`Self::path_cost`] too can tell the cheapest paths from the rest.
    pub fn cheapest(&self) -> Self {
        Self { scrutiny: Scrutiny::OfAllPaths, ..self.with_rules(self.rules.cheapest()) }
    }

    /// Whether two paths may compare otherwise as [`Cost`]s than on paper.
    pub fn is_rounded(&self) -> bool {
        self.scale.precision != Precision::Exact
    }

    pub(super) fn scrutiny(&self) -> Scrutiny {
        self.scrutiny
    }

    /// The range of what the rules charge for a floor cell.
    pub fn charges(&self) -> CostRange {
        charges(&self.map, &self.rules)
    }

    pub(super) fn fine_scale(&self) -> FineScale {
        FineScale::new(self.charges(), self.map.cell_count())
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    pub fn goal(&self) -> Cell {
        self.goal
    }

    pub fn start_id(&self) -> CellId {
        self.map.id(self.start).expect("the start is on the map")
    }

    /// `None` if the goal is on a wall or outside the map.
    pub fn goal_id(&self) -> Option<CellId> {
        self.map.id(self.goal).filter(|_| self.map.is_floor(self.goal))
    }

    /// The legal moves out of a floor cell, in the order they are tried.
    #[inline(always)]
    pub fn moves(&self, from: CellId) -> impl Iterator<Item = Move> {
        self.moves_among(from, u8::MAX)
    }

    /// Those of [`Self::moves`] whose [`Direction::bit`] is in `ways`.
    #[inline(always)]
    pub(super) fn moves_among(&self, from: CellId, ways: u8) -> impl Iterator<Item = Move> {
        let here = self.map.cell(from);
        // The loop waits for each lookup in turn, so the usual cases branch round them.
        let floor = self.map.floor_around(from);
        let legal = if floor == u8::MAX { ways } else { self.open[usize::from(floor)] & ways };
        let mut open =
            u32::from(if self.is_clockwise { legal } else { self.places[usize::from(legal)] });
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if open == 0 {
                    return None;
                }
                let stride = &self.strides[open.trailing_zeros() as usize % 8];
                open &= open - 1;
                let id = from.wrapping_add_signed(stride.offset);
                let cost = Cost(self.ticks(id) * stride.multiplier);
                Some(Move {
                    direction: stride.direction,
                    id,
                    cell: Cell::new(here.row + stride.delta.0, here.col + stride.delta.1),
                    cost,
                })
            },
        )
    }

    /// The directions that the walls leave open, diagonals among them whatever `moves` is.
    #[inline(always)]
    pub(super) fn open_ways(&self, from: CellId) -> u8 {
        self.open[usize::from(self.map.floor_around(from))]
    }

    #[inline(always)]
    pub(super) fn cheapest_moves(&self) -> (Cost, Cost) {
        self.cheapest_moves
    }

    /// How much a step usually adds to a key, at most. A jump is taken to be eight moves long.
    pub(super) fn reach(&self) -> Cost {
        Cost(self.reach.0.saturating_mul(if self.rules.algorithm == Algorithm::Jps {
            8
        } else {
            1
        }))
    }

    /// The legal moves into a floor cell: each names where it comes from, and what it costs.
    pub fn moves_into(&self, to: CellId) -> impl Iterator<Item = Move> {
        self.moves(to).map(move |back| Move { cost: self.entry_cost(to, back.direction), ..back })
    }

    /// What it costs to enter a floor cell in `direction`.
    pub fn entry_cost(&self, id: CellId, direction: Direction) -> Cost {
        let multiplier =
            if self.is_long(direction) { self.scale.diagonal } else { self.scale.straight };
        Cost(self.ticks(id) * multiplier)
    }

    /// Whether a move in `direction` pays √2 times the cell's cost.
    pub fn is_long(&self, direction: Direction) -> bool {
        direction.is_diagonal() && self.rules.diagonal == Diagonal::Sqrt2
    }

    /// What stops a move out of `from`, which lies on the map.
    pub fn obstacle(&self, from: Cell, direction: Direction) -> Option<Obstacle> {
        let (open, to) = (self.open_ways(self.map.id(from)?), from.toward(direction));
        Some(match () {
            _ if direction.is_diagonal() && self.rules.moves == Moves::Four => Obstacle::Diagonal,
            _ if self.map.id(to).is_none() => Obstacle::Edge,
            _ if !self.map.is_floor(to) => Obstacle::Wall,
            _ if open & direction.bit() == 0 => Obstacle::Corner,
            _ => return None,
        })
    }

    /// The g of the start.
    pub fn start_cost(&self) -> Cost {
        match self.rules.count_start {
            true => self.entry_cost(self.start_id(), Direction::N),
            false => Cost::ZERO,
        }
    }

    /// The heuristic, before its weight.
    pub fn h(&self, cell: Cell) -> Cost {
        self.heuristic.between(cell, self.goal_on_map)
    }

    #[inline(always)]
    pub fn weighted_h(&self, cell: Cell) -> Cost {
        self.weighted_heuristic.between(cell, self.goal_on_map)
    }

    /// What a priority queue orders by: g + weight × h, which is g for Dijkstra; h for greedy.
    #[inline(always)]
    pub fn key(&self, cell: Cell, g: Cost) -> Cost {
        self.weighted_h(cell)
            + if self.rules.algorithm == Algorithm::Greedy { Cost::ZERO } else { g }
    }

    /// A cost as users see it.
    pub fn number(&self, cost: Cost) -> f64 {
        self.scale.number(cost)
    }

    /// What the rules charge for a floor cell.
    pub fn charge(&self, cell: Cell) -> f64 {
        if self.rules.costs == Costs::Unit { 1.0 } else { self.map.cost(cell).unwrap_or(0.0) }
    }

    /// The terms of a legal path's cost: each cell's charge, and whether it is paid √2 times.
    pub fn terms(&self, path: &[Cell]) -> impl Iterator<Item = (f64, bool)> {
        let start = path.first().filter(|_| self.rules.count_start);
        let moves = path.windows(2).map(|pair| {
            let is_diagonal = pair[0].row != pair[1].row && pair[0].col != pair[1].col;
            (self.charge(pair[1]), is_diagonal && self.rules.diagonal == Diagonal::Sqrt2)
        });
        start.map(|&start| (self.charge(start), false)).into_iter().chain(moves)
    }

    /// Whether a legal path costs no more than `other`, by the map's own numbers.
    pub fn is_as_cheap(&self, path: &[Cell], other: &[Cell]) -> bool {
        if self.is_rounded() {
            let scale = self.fine_scale();
            let [cost, other] = [path, other].map(|path| {
                let terms = self.terms(path).map(|(cost, long)| scale.term(cost, long));
                terms.fold(0, u128::saturating_add)
            });
            return scale.is_as_cheap(cost, other);
        }
        // A path that goes round and round could overflow a `Cost`.
        self.price(path) <= self.price(other) * 1.001
            && self.path_cost(path) <= self.path_cost(other)
    }

    /// The cost of a legal path, as the search adds it up.
    pub fn path_cost(&self, path: &[Cell]) -> Cost {
        let scale = &self.scale;
        if let Some(ticks) = self.uniform_ticks {
            let [straight, long] = self.count_terms(path);
            return Cost(ticks * (straight * scale.straight + long * scale.diagonal));
        }
        let term =
            |(cost, long)| scale.ticks(cost) * if long { scale.diagonal } else { scale.straight };
        Cost(self.terms(path).map(term).sum())
    }

    /// The cost of a legal path, for reporting: summed afresh from the map's own numbers.
    pub fn price(&self, path: &[Cell]) -> f64 {
        let mut sums = [(0.0, 0.0); 2];
        if self.uniform_ticks.is_some() && self.charge(self.start) == 1.0 {
            sums = self.count_terms(path).map(|count| (count as f64, 0.0));
        } else {
            for (cost, long) in self.terms(path) {
                // Neumaier's summation, or 0.1 would be lost each time it is added to 1e15.
                let (sum, lost) = &mut sums[usize::from(long)];
                *lost += cost.max(*sum) - (*sum + cost) + cost.min(*sum);
                *sum += cost;
            }
        }
        // A sum has no more decimals than its terms, so the rest is noise: 0.1 + 0.2 is 0.3.
        let CostRange { decimals, has_more_decimals, .. } = self.map.cost_range();
        let [straight, long] = sums.map(|(sum, lost)| match sum + lost {
            tiny if has_more_decimals && tiny < 1e-3 => tiny,
            sum => rounded(sum, decimals),
        });
        straight + long * std::f64::consts::SQRT_2
    }

    /// How many of [`Self::terms`] are paid once, and how many √2 times.
    fn count_terms(&self, path: &[Cell]) -> [u64; 2] {
        let mut long = 0;
        if self.rules.diagonal == Diagonal::Sqrt2 {
            for index in 1..path.len() {
                let (from, to) = (path[index - 1], path[index]);
                long += u64::from((from.row != to.row) & (from.col != to.col));
            }
        }
        [path.len().saturating_sub(usize::from(!self.rules.count_start)) as u64 - long, long]
    }

    #[inline(always)]
    fn ticks(&self, id: CellId) -> u64 {
        match self.uniform_ticks {
            Some(ticks) => ticks,
            None => self.scale.ticks(self.map.tile(id).unwrap_or(0.0)),
        }
    }
}

fn charges(map: &Map, rules: &Rules) -> CostRange {
    match rules.costs {
        Costs::Cell => map.cost_range(),
        Costs::Unit => CostRange { sum: map.cell_count() as f64, ..CostRange::UNIT },
    }
}

/// By [`Corners`], and then by the directions in which floor lies.
static OPEN: [[u8; 256]; 3] = {
    const STRAIGHT: u8 = 0b0101_0101;
    let (mut open, mut index) = ([[0; 256]; 3], 0);
    while index < 256 {
        let floor = index as u8;
        let (left, right) = (floor.rotate_left(1), floor.rotate_right(1));
        open[Corners::Any as usize][index] = floor;
        open[Corners::One as usize][index] = floor & (STRAIGHT | left | right);
        open[Corners::None as usize][index] = floor & (STRAIGHT | left & right);
        index += 1;
    }
    open
};
