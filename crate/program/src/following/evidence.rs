//! A traced run as steps and entries, with the program's own numbers under their own names.

use crate::calling::harness::{Event, Moment, Named, Pair, Traced};
use crate::calling::way::cell;
use crate::maps::movement::Movement;
use crate::maps::puzzle::Puzzle;
use gridstep_core::map::Cell;

#[derive(Default)]
pub struct Evidence {
    /// In the order they were made.
    pub entries: Vec<Entry>,
    /// Step n is at index n − 1.
    pub steps: Vec<Step>,
    pub is_recursive: bool,
    pub is_cut: bool,
}

/// A route to a cell, as it was queued or changed in place.
pub struct Entry {
    pub cell: Cell,
    pub parent: Option<Cell>,
    /// The step that made it: 0 for the start.
    pub step: usize,
    pub moment: Moment,
    pub numbers: Named,
    /// What the route really costs.
    pub cost: f64,
    pub is_in_place: bool,
    /// The step before or at which it left the frontier.
    pub taken: Option<usize>,
}

pub struct Step {
    pub cell: Cell,
    pub moment: Moment,
    pub numbers: Named,
    /// The entry that was taken, and the one that stood for its cell by then.
    pub entry: Option<usize>,
    pub route: Option<usize>,
    /// Each `if` that ran, with the cells that it was about.
    pub tests: Vec<(Vec<Cell>, Moment)>,
}

impl Evidence {
    /// Is empty if what was followed does not look like a search.
    pub fn new(traced: &Traced, is_swapped: bool, puzzle: &Puzzle, movement: &Movement) -> Self {
        let at = |pair: &Pair| cell(*pair, is_swapped);
        let mut run =
            Self { is_recursive: traced.is_recursive, is_cut: traced.is_cut, ..Self::default() };
        let mut entry_of_event = vec![None; traced.events.len()];
        for (index, event) in traced.events.iter().enumerate() {
            match event {
                Event::Push { cell, parent, moment, numbers } => {
                    entry_of_event[index] = Some(run.entries.len());
                    run.add(at(cell), parent.as_ref().map(at), *moment, numbers, puzzle, movement);
                }
                Event::Update { cell, moment, numbers, is_linked } => {
                    let (cell, parent) = (at(cell), run.steps.last().map(|step| step.cell));
                    let is_new = !run.made_in(run.steps.len()).any(|entry| entry.cell == cell);
                    if is_new && (*is_linked || run.is_waiting(cell)) {
                        run.add(cell, parent, *moment, numbers, puzzle, movement).is_in_place =
                            true;
                    }
                }
                Event::Pop { cell, moment, numbers, push } => {
                    let entry = push.and_then(|push| *entry_of_event.get(push)?);
                    run.take(
                        at(cell),
                        *moment,
                        numbers,
                        entry,
                        is_stale(&traced.events[index + 1..]),
                    );
                }
                Event::Test { cells, moment } => {
                    let Some(step) = run.steps.last_mut() else { continue };
                    let mut cells: Vec<Cell> = cells.iter().map(at).collect();
                    // A test of two costs names no cell, and is about the one before it.
                    if !cells.iter().any(|&it| step.cell.direction_to(it).is_some())
                        && !cells.contains(&step.cell)
                    {
                        cells = step.tests.last().map_or(cells, |test| test.0.clone());
                    }
                    step.tests.push((cells, *moment));
                }
            }
        }
        let moves =
            run.entries.iter().filter_map(|entry| Some(entry.parent?.direction_to(entry.cell)));
        let (near, far): (Vec<_>, Vec<_>) = moves.partition(Option::is_some);
        if far.len() > near.len() + 2 { Self::default() } else { run }
    }

    fn add(
        &mut self,
        cell: Cell,
        parent: Option<Cell>,
        moment: Moment,
        numbers: &Named,
        puzzle: &Puzzle,
        movement: &Movement,
    ) -> &mut Entry {
        let from = self.steps.iter().rfind(|step| Some(step.cell) == parent);
        let cost = from
            .map_or(0.0, |from| self.cost_of(from) + movement.step(&puzzle.map, from.cell, cell));
        let (step, numbers) = (self.steps.len(), numbers.clone());
        self.entries.push(Entry {
            cell,
            parent,
            step,
            moment,
            numbers,
            cost,
            is_in_place: false,
            taken: None,
        });
        self.entries.last_mut().expect("it was just added")
    }

    fn take(
        &mut self,
        cell: Cell,
        moment: Moment,
        numbers: &Named,
        entry: Option<usize>,
        is_idle: bool,
    ) {
        let is_own = |at: &usize| self.entries[*at].cell == cell && self.entries[*at].is_in_place;
        let changes: Vec<usize> = (entry.unwrap_or(0)..self.entries.len()).filter(is_own).collect();
        for &at in entry.iter().chain(&changes) {
            self.entries[at].taken.get_or_insert(self.steps.len() + 1);
        }
        // Passing over a cell that is done with is no step.
        if !(is_idle && self.steps.iter().any(|step| step.cell == cell)) {
            let (numbers, route) = (numbers.clone(), changes.last().copied().or(entry));
            self.steps.push(Step { cell, moment, numbers, entry, route, tests: Vec::new() });
        }
    }

    fn is_waiting(&self, cell: Cell) -> bool {
        self.entries.iter().any(|entry| entry.cell == cell && entry.taken.is_none())
    }

    pub fn step(&self, number: usize) -> Option<&Step> {
        self.steps.get(number.checked_sub(1)?)
    }

    pub fn numbered_steps(&self) -> impl DoubleEndedIterator<Item = (usize, &Step)> {
        self.steps.iter().enumerate().map(|(at, step)| (at + 1, step))
    }

    pub fn cost_of(&self, step: &Step) -> f64 {
        step.route.map_or(0.0, |route| self.entries[route].cost)
    }

    pub fn made_in(&self, step: usize) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.step == step)
    }

    pub fn routes_to(&self, cell: Cell) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.cell == cell)
    }

    /// The entries that a step passed over, but for those of cells that were done with.
    pub fn passed_over(&self, step: usize) -> impl Iterator<Item = &Entry> {
        let is_done = move |cell| self.steps[..step].iter().any(|step| step.cell == cell);
        self.entries.iter().filter(move |entry| {
            entry.step < step
                && entry.taken.is_none_or(|taken| taken > step)
                && !is_done(entry.cell)
        })
    }

    /// The step during which a line ran.
    pub fn step_at(&self, moment: Moment) -> usize {
        self.steps.partition_point(|step| step.moment <= moment)
    }
}

impl Step {
    /// The last `if` about a neighbor, which is the one that settled it.
    pub fn last_test(&self, cell: Cell, before: Moment) -> Option<Moment> {
        let is_it =
            |(cells, moment): &&(Vec<Cell>, Moment)| cells.contains(&cell) && *moment <= before;
        self.tests.iter().rfind(is_it).map(|test| test.1)
    }
}

/// Whether the next pop comes before anything is queued.
fn is_stale(following: &[Event]) -> bool {
    !matches!(
        following.iter().find(|it| !matches!(it, Event::Test { .. })),
        Some(Event::Push { .. })
    )
}
