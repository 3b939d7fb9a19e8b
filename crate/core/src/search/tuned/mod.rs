//! The loops of [`super::plain`] and jump point search, tuned for a [`Grid`].

mod audit;
mod bidirectional;
mod depth_first;
mod distances;
mod ending;
mod frontier;
mod frontier_search;
mod jump_points;
mod nodes;
mod priority_queue;
mod revisit;

pub use audit::Audit;
pub use jump_points::unmet_needs;
pub use priority_queue::{Rank, rank};
pub use revisit::skip_reason;

use super::budget::{STEP_BUDGET, reopening_budget};
use super::event::Serials;
use super::grid::Scrutiny;
use super::{Arrival, Entry, Event, Grid, Move, NO_NODE, Observer, Outcome, Side, Skip};
use crate::error::Result;
use crate::map::Cell;
use crate::rules::{Algorithm, Revisit};
use crate::space::Cost;
use bidirectional::Bidirectional;
use depth_first::DepthFirst;
use distances::Distances;
use ending::End;
use frontier::{Frontier, Line};
use frontier_search::FrontierSearch;
use nodes::Nodes;
use priority_queue::PriorityQueue;

impl Grid {
    pub fn solve(&self) -> Result<Outcome> {
        let mut search = GridSearch::new(self)?;
        search.advance(usize::MAX, &mut ())?;
        Ok(search.outcome.expect("a search that is not sliced ends"))
    }

    /// A cheapest path by the map's own numbers, however they are rounded. Empty if there is none.
    pub fn cheapest_path(&self) -> Result<Vec<Cell>> {
        let cheapest = self.cheapest();
        if !cheapest.is_rounded() {
            return Ok(cheapest.solve()?.path);
        }
        let mut distances = Distances::new(Some(self.fine_scale()));
        while !distances.advance(self, usize::MAX)? {}
        distances.path(self)
    }
}

enum Engine {
    /// Not started. Only bidirectional search prepares the second array.
    Waiting([Nodes; 2]),
    Priority(Box<FrontierSearch<PriorityQueue>>),
    Line(Box<FrontierSearch<Line>>),
    DepthFirst(DepthFirst),
    Bidirectional(Box<Bidirectional>),
    /// The goal is reached, and this much of the path is known, from the goal back.
    Tracing(Nodes, Vec<Cell>),
    /// Finished or failed. Either way its memory is free.
    Stopped,
}

/// A search of a grid in progress.
pub struct GridSearch {
    problem: Grid,
    /// Done before the search starts, if its costs are rounded.
    audit: Option<Box<Audit>>,
    engine: Engine,
    expansions: usize,
    /// The step at which a search with a priority queue next has to justify going on.
    allowance: usize,
    outcome: Option<Outcome>,
    is_sliced: bool,
}

impl GridSearch {
    /// Fails if the algorithm is not valid for the map and rules.
    pub fn new(problem: &Grid) -> Result<Self> {
        jump_points::check(problem)?;
        Ok(Self {
            problem: problem.clone(),
            audit: Audit::of(problem).filter(|_| problem.scrutiny() != Scrutiny::None),
            engine: Engine::Waiting(Default::default()),
            expansions: 0,
            allowance: STEP_BUDGET,
            outcome: None,
            is_sliced: false,
        })
    }

    /// From now on `advance` stops short of its budget rather than take long. Setting up, a run of
    /// jumps, one step's backtracking and tracing the path can each take seconds on a huge map.
    pub fn work_in_slices(&mut self) {
        self.is_sliced = true;
    }

    /// Frees the search's memory. It goes no further.
    pub fn stop(&mut self) {
        (self.engine, self.audit) = (Engine::Stopped, None);
    }

    pub fn problem(&self) -> &Grid {
        &self.problem
    }

    pub fn expansions(&self) -> usize {
        self.expansions
    }

    /// `None` until the search has ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub(super) fn take_outcome(&mut self) -> Option<Outcome> {
        self.outcome.take()
    }

    /// Does a few milliseconds of setting up, and says whether that was all. The first `advance`
    /// does whatever is left, which on the largest maps would hold up a page.
    pub fn prepare(&mut self) -> Result<bool> {
        let Engine::Waiting([first, second]) = &mut self.engine else { return Ok(true) };
        if let Some(audit) = &mut self.audit {
            if !audit.advance(&self.problem, 1 << 13)? {
                return Ok(false);
            }
            if self.problem.scrutiny() == Scrutiny::OfAllPaths {
                audit.vouch_for_all()?;
                self.audit = None;
            }
        }
        let (cells, rules) = (self.problem.map().cell_count(), self.problem.rules());
        Ok(self.problem.goal_id().is_none()
            || first.prepare(cells)? && (!rules.traits().has_two_sides || second.prepare(cells)?))
    }

    /// Expands up to `budget` more cells. A budget of 0 only queues the start.
    pub fn advance(&mut self, budget: usize, observer: &mut impl Observer) -> Result<()> {
        let end = self.run(budget, observer).and_then(|end| self.trace(end));
        let end = end.and_then(|end| match (&self.audit, &end) {
            (Some(audit), Some(End::Found(path))) => {
                audit.vouch_for(&self.problem, path).map(|()| end)
            }
            _ => Ok(end),
        });
        if end != Ok(None) {
            self.stop();
        }
        if let Some(end) = end? {
            self.outcome = Some(end.outcome(&self.problem, self.expansions));
        }
        Ok(())
    }

    /// The entries that a different tie-break could take next, the rules' own choice first. Empty
    /// for an algorithm that leaves no choice, and before the first `advance`.
    pub fn ties(&mut self) -> Vec<Entry> {
        match &mut self.engine {
            Engine::Priority(search) => search.ties(),
            Engine::Bidirectional(search) => search.ties(self.expansions).1,
            _ => Vec::new(),
        }
    }

    /// Has the next step expand `cell`. Says no, and changes nothing, unless it is among the ties.
    pub fn choose(&mut self, cell: Cell) -> bool {
        match (&mut self.engine, self.problem.map().id(cell)) {
            (Engine::Priority(search), Some(id)) => search.choose(id),
            (Engine::Bidirectional(search), Some(id)) => search.choose(id, self.expansions),
            _ => false,
        }
    }

    fn run(&mut self, mut budget: usize, observer: &mut impl Observer) -> Result<Option<End>> {
        if self.is_sliced && !self.prepare()? {
            return Ok(None);
        }
        if matches!(self.engine, Engine::Waiting(_))
            && let Some(end) = self.start(observer)?
        {
            return Ok(Some(end));
        }
        if !matches!(self.engine, Engine::Priority(_)) {
            return self.expand(budget, observer);
        }
        // Stopping now and then to look at the allowance keeps that out of the loop itself.
        loop {
            let steps = budget.min(self.allowance - self.expansions);
            let end = self.expand(steps, observer)?;
            if end.is_some() || self.expansions < self.allowance {
                return Ok(end);
            }
            if let Engine::Priority(search) = &self.engine {
                let cells = search.nodes.reached();
                self.allowance = reopening_budget(cells);
                if self.allowance <= self.expansions {
                    return Ok(Some(End::KeptReopening { cells }));
                }
            }
            budget -= steps;
        }
    }

    fn expand(&mut self, budget: usize, observer: &mut impl Observer) -> Result<Option<End>> {
        let (patience, most_jumps) = (self.limit(1 << 13), self.limit(1 << 8));
        let (problem, count) = (&self.problem, &mut self.expansions);
        match &mut self.engine {
            Engine::Priority(search) if problem.rules().traits().jumps => {
                jump_points::advance(search, problem, budget.min(most_jumps), count, observer)
            }
            Engine::Priority(search) if problem.rules().revisit_in_force() == Revisit::Relax => {
                advance_usual(search, problem, budget, count, observer)
            }
            Engine::Priority(search) => advance_any(search, problem, budget, count, observer),
            Engine::Line(search) => advance_any(search, problem, budget, count, observer),
            Engine::DepthFirst(search) => {
                search.advance(problem, (budget, patience), count, observer)
            }
            Engine::Bidirectional(search) => {
                repeat(budget, &mut || search.step(problem, count, observer))
            }
            Engine::Waiting(_) | Engine::Tracing(..) | Engine::Stopped => Ok(None),
        }
    }

    /// Once the goal is reached, follows its parents back to the start.
    fn trace(&mut self, end: Option<End>) -> Result<Option<End>> {
        if end == Some(End::Reached) {
            let nodes = match &mut self.engine {
                Engine::Priority(search) => &mut search.nodes,
                Engine::Line(search) => &mut search.nodes,
                Engine::DepthFirst(search) => &mut search.nodes,
                _ => unreachable!("the other engines give their path"),
            };
            self.engine = Engine::Tracing(std::mem::take(nodes), vec![self.problem.goal()]);
        }
        let most = self.limit(1 << 17);
        let Engine::Tracing(nodes, path) = &mut self.engine else { return Ok(end) };
        let is_whole = nodes.trace(self.problem.map(), path, most)?;
        Ok(is_whole.then(|| End::Found(std::mem::take(path))))
    }

    fn limit(&self, a_slice: usize) -> usize {
        if self.is_sliced { a_slice } else { usize::MAX }
    }

    fn start(&mut self, observer: &mut dyn Observer) -> Result<Option<End>> {
        while !self.prepare()? {}
        let Engine::Waiting(nodes) = &mut self.engine else { return Ok(None) };
        let (problem, [nodes, more_nodes]) = (&self.problem, std::mem::take(nodes));
        let Some(goal) = problem.goal_id() else {
            let is_on_map = problem.map().id(problem.goal()).is_some();
            return Ok(Some(if is_on_map { End::GoalOnWall } else { End::GoalOutside }));
        };
        self.engine = match problem.rules().algorithm {
            Algorithm::AStar | Algorithm::Dijkstra | Algorithm::Greedy | Algorithm::Jps => {
                let frontier = PriorityQueue::new(problem.rules().ties, problem.reach());
                Engine::Priority(FrontierSearch::new(problem, goal, frontier, nodes, observer)?)
            }
            algorithm @ (Algorithm::Bfs | Algorithm::Dfs) => {
                let frontier = Line::new(algorithm == Algorithm::Dfs);
                Engine::Line(FrontierSearch::new(problem, goal, frontier, nodes, observer)?)
            }
            Algorithm::DfsRecursive | Algorithm::Iddfs | Algorithm::IdaStar => {
                Engine::DepthFirst(DepthFirst::new(problem, goal, nodes))
            }
            Algorithm::Bidirectional => Engine::Bidirectional(Bidirectional::new(
                problem,
                goal,
                [nodes, more_nodes],
                observer,
            )?),
        };
        Ok(None)
    }
}

/// The loop with the usual rule compiled in. Kept apart, it has all the registers to itself.
#[inline(never)]
fn advance_usual(
    search: &mut FrontierSearch<PriorityQueue>,
    problem: &Grid,
    budget: usize,
    expansions: &mut usize,
    observer: &mut impl Observer,
) -> Result<Option<End>> {
    search.advance(problem, Revisit::Relax, budget, expansions, observer)
}

/// The loop for any other rule, and any observer.
#[inline(never)]
fn advance_any(
    search: &mut FrontierSearch<impl Frontier>,
    problem: &Grid,
    budget: usize,
    expansions: &mut usize,
    observer: &mut dyn Observer,
) -> Result<Option<End>> {
    search.advance(problem, problem.rules().revisit_in_force(), budget, expansions, observer)
}

fn repeat(budget: usize, step: &mut dyn FnMut() -> Result<Option<End>>) -> Result<Option<End>> {
    (0..budget).map(|_| step()).find(|end| *end != Ok(None)).unwrap_or(Ok(None))
}
