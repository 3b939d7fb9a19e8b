//! What a program's grid holds for a wall, for floor and for its ends.

use super::harness::{Container, Survey};
use crate::maps::puzzle::Puzzle;
use gridstep_core::map::Cell;
use serde_json::{Value, json};
use std::cmp::Reverse;

/// JSON has no infinity, so the harness takes this word for it.
const INFINITY: &str = "inf";
/// For a program that knows no walls: a cost that no path would pay if it could go round.
pub const DEAR: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Encoding {
    pub wall: Value,
    /// Where this is 1, dearer cells are written as their costs.
    pub floor: Value,
    /// What marks the start, and what the goal.
    pub letters: [Option<Value>; 2],
    pub container: Container,
}

impl Encoding {
    pub fn grid(&self, puzzle: &Puzzle) -> Vec<Vec<Value>> {
        let value = |cell: Cell| {
            let mut letters = self.letters.iter().zip(puzzle.ends());
            let letter = letters.find_map(|(letter, end)| letter.clone().filter(|_| end == cell));
            letter.unwrap_or_else(|| match puzzle.map.cost(cell) {
                None => self.wall.clone(),
                Some(1.0) => self.floor.clone(),
                Some(whole) if whole.fract() == 0.0 => json!(whole as i64),
                Some(cost) => json!(cost),
            })
        };
        let cells: Vec<Value> = puzzle.map.cells().map(value).collect();
        cells.chunks(puzzle.map.cols()).map(<[_]>::to_vec).collect()
    }

    pub fn has_letters(&self) -> bool {
        self.letters.iter().any(Option::is_some)
    }

    /// Whether a cost of 2 to 9 could be told from a wall and from the ends.
    pub fn can_hold_costs(&self) -> bool {
        let is_cost = |value: &Value| value.as_i64().is_some_and(|it| (1..=9).contains(&it));
        self.floor == 1 && !is_cost(&self.wall) && !self.letters.iter().flatten().any(is_cost)
    }

    /// Those worth trying, the likeliest first. `needs_letters` is for ends that are passed in no
    /// other way, and `wall` is the user's word.
    pub fn candidates(
        survey: &Survey,
        grid: &[Vec<Value>],
        needs_letters: [bool; 2],
        wall: Option<&str>,
    ) -> Vec<Self> {
        let (common, single) = census(grid.iter().flatten());
        let mut all = Vec::new();
        for (wall, floor) in grounds(survey, grid, &common, wall) {
            let is_free =
                |it: &&Value| it.is_string() == wall.is_string() && **it != wall && **it != floor;
            let spare: Vec<_> = single.iter().chain(&survey.compared).filter(is_free).collect();
            for letters in letterings(&spare, &wall, needs_letters) {
                for container in containers(survey, &wall) {
                    let (wall, floor, letters) = (wall.clone(), floor.clone(), letters.clone());
                    push_new(&mut all, Self { wall, floor, letters, container });
                }
            }
        }
        all
    }
}

/// The values that fill a grid, the most frequent first, and those that stand in it once.
fn census<'a>(cells: impl Iterator<Item = &'a Value>) -> (Vec<Value>, Vec<Value>) {
    let mut counts: Vec<(&Value, usize)> = Vec::new();
    for cell in cells {
        match counts.iter().position(|(value, _)| *value == cell) {
            Some(at) => counts[at].1 += 1,
            None if counts.len() < 100 => counts.push((cell, 1)),
            None => {}
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let with = |is_single| counts.iter().filter(move |(_, count)| (*count == 1) == is_single);
    let [common, single] = [false, true].map(|it| with(it).map(|it| it.0.clone()).collect());
    (common, single)
}

/// Pairs of a wall and a floor.
fn grounds(
    survey: &Survey,
    grid: &[Vec<Value>],
    common: &[Value],
    given: Option<&str>,
) -> Vec<(Value, Value)> {
    let is_blocking = |it: &&Value| {
        it.is_null() || *it == INFINITY || it.as_f64().is_some_and(|it| !(0.0..99.0).contains(&it))
    };
    let is_of_letters = common.iter().any(Value::is_string);
    let known: Vec<&Value> =
        grid.iter().flatten().chain(survey.compared.iter().filter(|_| !is_of_letters)).collect();
    let mut pairs: Vec<_> = known
        .iter()
        .copied()
        .find(is_blocking)
        .map(|it| (it.clone(), json!(1)))
        .into_iter()
        .collect();
    for values in [common, &survey.compared] {
        let values = &values[..values.len().min(3)];
        for (floor, wall) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            let is_cost = floor.as_f64().is_some_and(|it| it > 1.0 && it < 99.0);
            if floor != wall && !is_cost {
                pairs.push((wall.clone(), floor.clone()));
            }
        }
    }
    // One number that it compares cells with is either of the two. A floor of 0 would be free
    // to a program that pays its cells, so 1 goes first.
    for number in survey.compared.iter().filter(|it| it.is_number()).take(2) {
        pairs.extend(
            [1, 0]
                .into_iter()
                .flat_map(|other| [(number.clone(), json!(other)), (json!(other), number.clone())]),
        );
    }
    let letters = survey.compared.iter().filter(|it| it.is_string()).take(3);
    pairs.extend(letters.flat_map(|wall| [".", " "].map(|floor| (wall.clone(), json!(floor)))));
    pairs.extend(
        [(1, 0), (-1, 1), (0, 1), (-1, 0)].map(|(wall, floor)| (json!(wall), json!(floor))),
    );
    let usual = [("#", "."), ("#", " "), ("1", "0"), ("0", "1")];
    pairs.extend(usual.map(|(wall, floor)| (json!(wall), json!(floor))));
    pairs.push((json!(INFINITY), json!(1)));
    pairs.extend(survey.compared.is_empty().then(|| (json!(DEAR), json!(1))));
    if let Some(given) = given {
        let wall = parse_value(given);
        pairs.retain(|(known, _)| plain(known) == plain(&wall));
        let floors = if wall.is_string() { [json!("."), json!(" ")] } else { [json!(1), json!(0)] };
        pairs.extend(floors.map(|floor| (wall.clone(), floor)));
    }
    pairs.retain(|(wall, floor)| wall != floor);
    let is_taken = |it: &Value| !common.contains(it) && is_an_end(it);
    pairs.sort_by_key(|(wall, floor)| {
        is_taken(wall) || is_taken(floor) || wall == " " || wall == "."
    });
    pairs
}

pub fn is_an_end(value: &Value) -> bool {
    ["S", "G", "A", "B", "E"].iter().any(|letter| value == letter)
}

fn letterings(spare: &[&Value], wall: &Value, needed: [bool; 2]) -> Vec<[Option<Value>; 2]> {
    let among = |names: &str| {
        let is_named =
            |it: &&&Value| names.split(' ').any(|name| name.eq_ignore_ascii_case(&plain(it)));
        spare.iter().find(is_named).map(|it| (*it).clone())
    };
    let named = [among("S A P O @ 2"), among("G E B F T D X 3 9")];
    let mut all = Vec::new();
    if named.iter().any(Option::is_some) {
        all.push(named);
    }
    match spare {
        [goal, ..] if needed == [false, true] => all.push([None, Some((*goal).clone())]),
        [first, second, ..] if needed[1] => {
            all.extend(
                [[first, second], [second, first]].map(|it| it.map(|it| Some((*it).clone()))),
            );
        }
        [goal] if needed[1] => all.push([None, Some((*goal).clone())]),
        [] if needed[1] && wall.is_string() => {
            all.extend(
                [["S", "G"], ["A", "B"], ["S", "E"]].map(|ends| ends.map(|it| Some(json!(it)))),
            );
        }
        _ => {}
    }
    all.dedup();
    all.insert(if needed[1] { all.len() } else { 0 }, [None, None]);
    all
}

fn containers(survey: &Survey, wall: &Value) -> Vec<Container> {
    let is_letter = wall.as_str().is_some_and(|it| it.chars().count() == 1);
    let all =
        survey.container.into_iter().chain([Container::Lists, Container::Numpy, Container::Dict]);
    all.filter(|container| match container {
        Container::Lists => true,
        Container::Strings => is_letter,
        Container::Numpy => survey.uses_numpy,
        Container::Dict => survey.indexes_by_cell,
    })
    .collect()
}

fn push_new(all: &mut Vec<Encoding>, encoding: Encoding) {
    let values = [&encoding.floor].into_iter().chain(encoding.letters.iter().flatten());
    let is_joinable = values.into_iter().all(Value::is_string);
    if !all.contains(&encoding) && (encoding.container != Container::Strings || is_joinable) {
        all.push(encoding);
    }
}

/// A value as a user or a file writes it: `1`, `#`, `'#'`, `None`.
pub fn parse_value(text: &str) -> Value {
    match text {
        "None" => Value::Null,
        "True" | "False" => json!(text == "True"),
        _ if text.len() > 2 && text.starts_with(['\'', '"']) => {
            json!(text.trim_matches(['\'', '"']))
        }
        _ => text.parse().map_or(json!(text), Value::Number),
    }
}

/// A value as it stands in an input file.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| python(value), String::from)
}

pub fn python(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        _ if value == INFINITY => "float(\"inf\")".into(),
        _ => value.to_string(),
    }
}
