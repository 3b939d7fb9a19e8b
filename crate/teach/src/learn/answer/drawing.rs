//! Finds pictures of the map in the output, and the cells that are marked on them.

use super::chain::chain;
use crate::explain::fault;
use gridstep_core::map::{Cell, Map};
use gridstep_core::search::Problem;
use gridstep_core::text::parse_number;
use std::collections::BTreeMap;

/// What floor looks like. Where a picture has two of these, the later one marks the path.
const FLOORS: [&str; 10] = [" ", "0", "_", "-", "⬜", "□", "·", ".", "F", "1"];
/// What never stands for plain floor.
const MARKS: [&str; 6] = ["*", "x", "X", "+", "•", "●"];
/// How many of several goals a line of marks is tried against.
const MOST_GOALS: usize = 16;

/// What a picture of the map shows.
pub enum Drawn {
    Nothing,
    /// `is_ambiguous` if the marks could be joined in another order.
    Path {
        cells: Vec<Cell>,
        is_ambiguous: bool,
    },
    /// Marks that make no single line from the start to the goal.
    Scatter,
}

pub struct Drawings<'a> {
    problem: &'a Problem,
    map: &'a Map,
    /// The start, and then the goals.
    ends: Vec<Cell>,
    /// In cells. Each line may be the top of a picture, so without a limit the work is not linear.
    work_left: usize,
}

impl<'a> Drawings<'a> {
    pub fn new(problem: &'a Problem, text: &str) -> Option<Self> {
        let map = problem.map()?;
        let ends = map.start.into_iter().chain(map.goals()).collect();
        Some(Self { problem, map, ends, work_left: 16 * text.len() + 10_000 })
    }

    /// What the picture shows, if `lines` begin with one. It has a line for each row of the map.
    pub fn read<'t>(&mut self, lines: impl Iterator<Item = &'t str> + Clone) -> Option<Drawn> {
        let map = self.map;
        if map.rows() < 2 || map.cols() < 2 {
            return None;
        }
        // "YES", "2" and "UU" would fill three short rows.
        let is_word = |line: &str| line.trim_end().chars().all(char::is_alphanumeric);
        let is_short = |line: &str| line.trim_end().chars().count() < map.cols();
        let top = || lines.clone().take(map.rows().min(8));
        if top().all(is_word) && top().any(is_short) {
            return None;
        }
        [letters, fields, spaced, delimited].into_iter().find_map(|split| {
            let mut symbols = Vec::new();
            for line in lines.clone().take(map.rows()) {
                if line.is_empty() || line.len() > 32 * map.cols() {
                    return None;
                }
                self.work_left = self.work_left.checked_sub(line.len().min(map.cols()))?;
                let row = split(line, map.cols()).filter(|row| row.len() == map.cols())?;
                self.work_left = self.work_left.checked_sub(map.cols())?;
                symbols.extend(row);
            }
            (symbols.len() == map.cell_count()).then(|| self.picture(&symbols))?
        })
    }

    fn picture(&self, symbols: &[&str]) -> Option<Drawn> {
        let (map, ends) = (self.map, &self.ends);
        let mut cells_of: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
        for (cell, &symbol) in map.cells().zip(symbols).filter(|(cell, _)| !ends.contains(cell)) {
            cells_of.entry(symbol).or_default().push(cell);
        }
        let walls_in = |cells: &[Cell]| cells.iter().filter(|&&cell| !map.is_floor(cell)).count();
        let walls: usize = cells_of.values().map(|cells| walls_in(cells)).sum();
        let is_blank = |end: &Cell| map.id(*end).is_some_and(|id| symbols[id as usize] == " ");
        let is_numbers = symbols.iter().all(|symbol| parse_number(symbol).is_some());
        // Two columns of numbers are a list of cells.
        if ends.iter().any(is_blank) || (is_numbers && map.cols() == 2) {
            return None;
        }
        if walls > 0 {
            let (&wall, cells) = cells_of.iter().max_by_key(|(_, cells)| walls_in(cells))?;
            // A matrix of ones on the path has zeros for walls and floor alike.
            let is_mask = is_numbers && cells_of.len() <= 2;
            if 2 * walls_in(cells) < walls || (walls_in(cells) < cells.len() && !is_mask) {
                return None;
            }
            let is_all_floor = walls_in(cells) == cells.len();
            cells_of.remove(wall);
            if !is_all_floor {
                return Some(self.marks(cells_of));
            }
        } else if symbols.contains(&" ") && cells_of.len() > 3 {
            return None;
        }

        let is_floor_symbol = |symbol: &str, cells: &[Cell]| {
            cells
                .iter()
                .all(|&cell| map.cost(cell).is_some() && map.cost(cell) == parse_number(symbol))
        };
        let count = cells_of.len();
        cells_of.retain(|symbol, cells| !is_floor_symbol(symbol, cells));
        if cells_of.len() == count {
            let plain = cells_of.iter().filter(|(symbol, _)| !MARKS.contains(symbol));
            let commonest = plain.max_by_key(|(_, cells)| cells.len()).map(|(&symbol, _)| symbol);
            let floor = FLOORS.into_iter().find(|floor| cells_of.contains_key(floor)).or(commonest);
            cells_of.retain(|&symbol, _| Some(symbol) != floor);
        }
        Some(self.marks(cells_of))
    }

    /// Joins the cells of all symbols, as for arrows, or else of one, as where others mark the search.
    fn marks(&self, cells_of: BTreeMap<&str, Vec<Cell>>) -> Drawn {
        let all: Vec<Cell> = cells_of.values().flatten().copied().collect();
        // The marks of a tour do not show how often it passes them.
        let goals = self.ends[1..].iter().take(if self.problem.is_tour() { 0 } else { MOST_GOALS });
        let pairs = || goals.clone().map(|&goal| [self.ends[0], goal]);
        let is_next_door = pairs().any(|ends| fault(self.problem, &ends).is_none());
        if all.is_empty() && !is_next_door {
            return Drawn::Nothing;
        }
        let mut each: Vec<_> = cells_of.iter().collect();
        each.sort_by_key(|(symbol, _)| {
            MARKS.iter().position(|mark| mark == *symbol).unwrap_or(MARKS.len())
        });
        let is_marked = each.first().is_some_and(|(symbol, _)| MARKS.contains(symbol));
        let each = each.into_iter().take(4).map(|(_, cells)| cells);
        let sets: Vec<&Vec<Cell>> = if is_marked {
            each.chain([&all]).collect()
        } else {
            [&all].into_iter().chain(each).collect()
        };
        let joined = |is_legal| {
            sets.iter().find_map(|marks| {
                let mut lines =
                    pairs().filter_map(|ends| chain(self.problem, ends, marks, is_legal));
                lines.next().map(|(cells, is_choice)| (cells, is_choice || lines.next().is_some()))
            })
        };
        match joined(true).or_else(|| joined(false).filter(|_| is_marked)) {
            Some(_) if all.is_empty() => Drawn::Nothing,
            Some((cells, is_ambiguous)) => Drawn::Path { cells, is_ambiguous },
            None => Drawn::Scatter,
        }
    }
}

fn each_letter(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(|_| true).filter(|&letter| letter != "\u{fe0f}")
}

/// A character a cell. Spaces at the end of the line may have been trimmed.
fn letters(line: &str, cols: usize) -> Option<Vec<&str>> {
    let is_prose = line.as_bytes().windows(3).any(|three| {
        three.iter().all(u8::is_ascii_lowercase)
            && three[0] != three[1]
            && three[1] != three[2]
            && three[0] != three[2]
    });
    let mut row: Vec<&str> = each_letter(line.trim_end()).collect();
    let fits = row.len() <= cols && !is_prose && !line.contains(['(', '[', ',', ':', '=']);
    fits.then(|| {
        row.resize(cols, " ");
        row
    })
}

/// A character a cell and a space after each, where floor may be a space too.
fn spaced(line: &str, cols: usize) -> Option<Vec<&str>> {
    let row = letters(line, 2 * cols)?;
    let is_padded = row.chunks(2).all(|pair| pair[1] == " " || pair[1] == pair[0]);
    is_padded.then(|| row.into_iter().step_by(2).collect())
}

/// Cells between separators, as in CSV or a printed list of lists.
fn fields(line: &str, _cols: usize) -> Option<Vec<&str>> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;|[]'\"".contains(letter);
    let row: Vec<&str> = line.split(is_separator).filter(|field| !field.is_empty()).collect();
    let is_symbol = |field: &&str| {
        field.chars().count() <= 2 || *field == "inf" || parse_number(field).is_some()
    };
    (row.iter().all(is_symbol) && !line.contains(['(', ':'])).then_some(row)
}

/// Cells between commas or bars, where floor may be a space.
fn delimited(line: &str, cols: usize) -> Option<Vec<&str>> {
    fields(line, cols)?;
    let inside = line.trim().trim_end_matches(',').trim_matches(['[', ']', '|']);
    let symbols = inside.split([',', '|']).map(|field| field.trim_matches([' ', '\'', '"']));
    Some(symbols.map(|symbol| if symbol.is_empty() { " " } else { symbol }).collect())
}
