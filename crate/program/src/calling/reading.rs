//! Where a program leaves its answer, and in what form.

use super::harness::{Outcome, Pair, Slot, Source, split_slot};
use super::way::cell;
use crate::maps::movement::{Movement, is_near};
use crate::maps::puzzle::Puzzle;
use gridstep_core::map::Cell;
use gridstep_formats::Coordinates;
use gridstep_teach::explain::fault;
use gridstep_teach::learn::read_printed;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub slot: String,
    pub form: Form,
    /// Whether its cells are (x, y).
    pub is_swapped: bool,
    /// Whether it runs from the goal to the start.
    pub is_reversed: bool,
}

/// From the one that says the most to the one that says the least.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Form {
    /// `omits` is whether it leaves out the start, and the goal.
    Cells {
        omits: [bool; 2],
    },
    /// `is_flipped` if "up" is toward the last row.
    Steps {
        is_flipped: bool,
    },
    Text,
    Marks,
    /// A cost and no path, as a number or in a text. It may count the start too.
    Cost {
        counts_start: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// With the cost that is printed beside it.
    Path(Vec<Cell>, Option<f64>),
    Cost(f64),
    NoPath,
    Unread,
}

impl Reading {
    /// The ways in which a slot's value can be taken. The program's own axes come first.
    pub fn candidates(name: &str, slot: &Slot, is_swapped: bool) -> Vec<Self> {
        let cells = [[false; 2], [true, false], [false, true], [true; 2]]
            .map(|omits| Form::Cells { omits });
        let steps = [false, true].map(|is_flipped| Form::Steps { is_flipped });
        let costs = [false, true].map(|counts_start| Form::Cost { counts_start });
        let forms = match slot {
            Slot::Cells(_) => [&cells[..], &steps].concat(),
            Slot::Steps(_) => steps.to_vec(),
            Slot::Marks(_) => vec![Form::Marks],
            Slot::Text(_) => [&[Form::Text], &costs[..]].concat(),
            Slot::Number(_) => costs.to_vec(),
            Slot::Found(_) | Slot::Access(_) => Vec::new(),
        };
        let mut all = Vec::new();
        for form in forms {
            let axes = if matches!(form, Form::Cost { .. }) { 1 } else { 2 };
            let ends = if form < Form::Text { 2 } else { 1 };
            for &is_swapped in &[is_swapped, !is_swapped][..axes] {
                let reading =
                    |&is_reversed| Self { slot: name.into(), form, is_swapped, is_reversed };
                all.extend([false, true][..ends].iter().map(reading));
            }
        }
        all
    }

    pub fn source(&self) -> Source {
        Source::of(&self.slot)
    }

    /// How the slot's value was taken, if not as it is.
    pub fn manner(&self) -> Option<&str> {
        split_slot(&self.slot).1
    }

    /// Whether the harness walked back through a table of parents to get the path.
    pub fn is_from_parents(&self) -> bool {
        self.manner() == Some("as parents")
    }

    pub fn has_path(&self) -> bool {
        !matches!(self.form, Form::Cost { .. })
    }

    /// Whether it is what the program hands over, and not what it leaves in a variable or a drawing.
    pub fn is_direct(&self) -> bool {
        (self.source().is_result() && self.form != Form::Marks) || self.form == Form::Text
    }

    pub fn answer(&self, outcome: &Outcome, puzzle: &Puzzle, movement: &Movement) -> Answer {
        match (outcome.slots.get(&self.slot), self.form) {
            (Some(Slot::Cells(pairs)), Form::Cells { omits }) => {
                self.path(pairs, omits, puzzle, movement)
            }
            (Some(Slot::Cells(steps) | Slot::Steps(steps)), Form::Steps { is_flipped }) => {
                self.walk(steps, is_flipped, puzzle)
            }
            (Some(Slot::Marks(pairs)), Form::Marks) => self.way_through(pairs, puzzle),
            (Some(&Slot::Number(cost)), Form::Cost { .. }) if (0.0..1e8).contains(&cost) => {
                self.cost(cost, puzzle, movement)
            }
            (Some(Slot::Text(text)), Form::Text | Form::Cost { .. }) => {
                self.printed(text, puzzle, movement)
            }
            (Some(Slot::Found(true)), _) => Answer::Unread,
            (None, Form::Marks) if puzzle.start.direction_to(puzzle.goal).is_some() => {
                Answer::Unread
            }
            _ => Answer::NoPath,
        }
    }

    /// Whether an outcome, read this way, solves a puzzle that has a path.
    pub fn solves(&self, outcome: &Outcome, puzzle: &Puzzle) -> bool {
        if (outcome.crash.is_some() || outcome.endless.is_some()) && self.source() != Source::Handed
        {
            return false;
        }
        match self.answer(outcome, puzzle, &Movement::FREE) {
            Answer::Path(path, _) => {
                let is_all = match outcome.slots.get(&self.slot) {
                    Some(Slot::Marks(marks)) => marks.len() <= path.len(),
                    _ => true,
                };
                self.has_path()
                    && is_all
                    && fault(&Movement::FREE.problem(puzzle).into(), &path).is_none()
            }
            Answer::Cost(cost) => {
                let long = Movement { diagonal: std::f64::consts::SQRT_2, ..Movement::FREE };
                let least = |it: Movement| Some(it.price(&puzzle.map, &it.cheapest(puzzle)?));
                let mut costs =
                    [Movement::STRAIGHT, Movement::FREE, long].into_iter().filter_map(least);
                !self.has_path() && costs.any(|least| is_near(least, cost))
            }
            Answer::NoPath | Answer::Unread => false,
        }
    }

    fn cells(&self, pairs: &[Pair]) -> Vec<Cell> {
        let mut cells: Vec<Cell> = pairs.iter().map(|&pair| cell(pair, self.is_swapped)).collect();
        if self.is_reversed {
            cells.reverse();
        }
        cells
    }

    fn path(
        &self,
        pairs: &[Pair],
        omits: [bool; 2],
        puzzle: &Puzzle,
        movement: &Movement,
    ) -> Answer {
        let mut path = self.cells(pairs);
        let was_empty = path.is_empty();
        if omits[0] {
            path.insert(0, puzzle.start);
        }
        let stops_short = path.last().is_some_and(|last| last.direction_to(puzzle.goal).is_none());
        if omits[1] && !stops_short {
            path.push(puzzle.goal);
        }
        // An end that is listed twice is untidy, and no more.
        path.dedup_by(|a, b| a == b && puzzle.ends().contains(a));
        match was_empty
            && (path.is_empty() || fault(&movement.problem(puzzle).into(), &path).is_some())
        {
            true => Answer::NoPath,
            false => Answer::Path(path, None),
        }
    }

    fn walk(&self, steps: &[Pair], is_flipped: bool, puzzle: &Puzzle) -> Answer {
        if steps.iter().any(|&(down, right)| down.abs().max(right.abs()) > 2) {
            return Answer::Unread;
        }
        let mut path = vec![puzzle.start];
        let steps: Vec<Pair> = steps
            .iter()
            .map(|&(down, right)| (if is_flipped { -down } else { down }, right))
            .collect();
        for step in self.cells(&steps) {
            let last = path[path.len() - 1];
            path.push(Cell::new(last.row + step.row, last.col + step.col));
        }
        if steps.is_empty() { Answer::NoPath } else { Answer::Path(path, None) }
    }

    fn way_through(&self, marks: &[Pair], puzzle: &Puzzle) -> Answer {
        let cells = [self.cells(marks), puzzle.ends().to_vec()].concat();
        let marked =
            Puzzle::new(puzzle.size(), puzzle.ends(), |cell| cells.contains(&cell).then_some(1.0));
        let path = marked.and_then(|it| {
            Movement::STRAIGHT.cheapest(&it).or_else(|| Movement::FREE.cheapest(&it))
        });
        // Two ends that touch are no sign of a path.
        match path {
            Some(path) if path.len() == 2 => Answer::Unread,
            Some(path) => Answer::Path(path, None),
            None => Answer::NoPath,
        }
    }

    fn cost(&self, cost: f64, puzzle: &Puzzle, movement: &Movement) -> Answer {
        match self.form {
            _ if cost == 0.0 && puzzle.start != puzzle.goal => Answer::NoPath,
            Form::Cost { counts_start: true } => {
                Answer::Cost(cost - movement.charge(&puzzle.map, puzzle.start))
            }
            _ => Answer::Cost(cost),
        }
    }

    fn printed(&self, text: &str, puzzle: &Puzzle, movement: &Movement) -> Answer {
        let coordinates = if self.is_swapped { Coordinates::XY } else { Coordinates::RowCol };
        let Some(printed) = read_printed(text, &movement.problem(puzzle).into(), coordinates)
        else {
            return Answer::Unread;
        };
        match printed.cost {
            _ if printed.says_none => Answer::NoPath,
            cost if self.has_path() && !printed.path.is_empty() => Answer::Path(printed.path, cost),
            Some(cost) if !self.has_path() => self.cost(cost, puzzle, movement),
            _ => Answer::Unread,
        }
    }
}
