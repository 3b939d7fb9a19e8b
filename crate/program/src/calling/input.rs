//! How a map is laid out in the text that a program reads.
//!
//! A layout is that text, with `{rows}`, `{cols}`, `{start[0]}`, `{start[1]}`, `{goal[0]}`,
//! `{goal[1]}` and `{grid}` in it. Cells are set apart by a space, or by what follows `{grid:`.
//! `{start[0]+1}` counts from 1.

use super::encoding::{parse_value, plain};
use super::harness::Pair;
use gridstep_core::error::{Error, Result};
use serde_json::Value;
use std::ops::Range;

const NUMBERS: [&str; 6] =
    ["{rows}", "{cols}", "{start[0]}", "{start[1]}", "{goal[0]}", "{goal[1]}"];

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    before: String,
    between: String,
    after: String,
}

/// What an input file shows.
pub struct SampleInput {
    pub grid: Vec<Vec<Value>>,
    pub layouts: Vec<Layout>,
}

impl Layout {
    /// A line may also end in `\n` as two letters, which is how it is typed.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\\n", "\n");
        let parts = text
            .split_once("{grid")
            .and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
        let Some((before, (between, after))) = parts else {
            return Err(Error::bad_value("input", &text, "a layout that has {grid} in it"));
        };
        let rest = NUMBERS.iter().fold(format!("{before}{after}"), |rest, it| {
            rest.replace(it, "").replace(&from_one(it), "")
        });
        if let Some(at) = rest.find('{') {
            let known = format!("made of {{grid}}, {}", NUMBERS.join(", "));
            return Err(Error::bad_value("input", &rest[at..], &known));
        }
        Ok(Self::new(before, between.strip_prefix(':').unwrap_or(" "), after))
    }

    fn new(before: &str, between: &str, after: &str) -> Self {
        Self { before: before.into(), between: between.into(), after: after.into() }
    }

    pub fn text(&self) -> String {
        let Self { before, between, after } = self;
        let grid = if between == " " { "{grid}".into() } else { format!("{{grid:{between}}}") };
        format!("{before}{grid}{after}").replace('\n', "\\n")
    }

    /// Whether it has `{name}` or `{name[0]}`.
    pub fn has(&self, name: &str) -> bool {
        [&self.before, &self.after].iter().any(|part| part.contains(&format!("{{{name}")))
    }

    /// Whether the grid could be read back.
    pub fn suits(&self, wall: &Value, floor: &Value) -> bool {
        let [wall, floor] = [wall, floor].map(plain);
        if self.between.is_empty() { wall.chars().count() == 1 } else { floor != " " }
    }

    pub fn write(&self, grid: &[Vec<Value>], start: Pair, goal: Pair) -> String {
        let row =
            |cells: &Vec<Value>| cells.iter().map(plain).collect::<Vec<_>>().join(&self.between);
        let values = [grid.len() as i32, grid[0].len() as i32, start.0, start.1, goal.0, goal.1];
        let [before, after] = [&self.before, &self.after].map(|part| {
            let names = NUMBERS.iter().zip(values);
            names.fold(part.clone(), |text, (name, value)| {
                text.replace(name, &value.to_string())
                    .replace(&from_one(name), &(value + 1).to_string())
            })
        });
        format!("{before}{}{after}", grid.iter().map(row).collect::<Vec<_>>().join("\n"))
    }

    /// Those that courses hand out, the commonest first.
    pub fn usual() -> Vec<Self> {
        let sizes = ["{rows} {cols}\n", "", "{rows}\n", "{cols} {rows}\n", "{rows}\n{cols}\n"];
        let [a, b, c, d] = [2, 3, 4, 5].map(|at| NUMBERS[at]);
        let ends = [
            format!("{a} {b}\n{c} {d}\n"),
            String::new(),
            format!("{a} {b} {c} {d}\n"),
            format!("{a},{b}\n{c},{d}\n"),
            format!("{a}\n{b}\n{c}\n{d}\n"),
        ];
        let mut all = Vec::new();
        for (size_rank, size) in sizes.into_iter().enumerate() {
            for (ends_rank, ends) in ends.iter().enumerate() {
                for (cell_rank, between) in [" ", "", ","].into_iter().enumerate() {
                    let rank = size_rank + ends_rank + cell_rank;
                    all.push((rank, Self::new(size, between, &format!("\n{ends}"))));
                    if !ends.is_empty() {
                        all.push((rank, Self::new(&format!("{size}{ends}"), between, "\n")));
                    }
                }
            }
        }
        all.sort_by_key(|&(rank, _)| rank);
        all.into_iter().map(|(_, layout)| layout).collect()
    }
}

impl SampleInput {
    pub fn read(text: &str) -> Option<Self> {
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().take(2000).collect();
        let (between, rows) = [", ", ",", ";", "\t", " ", ""]
            .into_iter()
            .find_map(|between| Some((between, block(&lines, between)?)))?;
        let mut grid: Vec<_> =
            lines[rows.clone()].iter().map(|line| cells(line, between)).collect();
        let width = grid.iter().map(Vec::len).max()?;
        grid.iter_mut().for_each(|row| row.resize(width, " ".into()));
        let before: String = lines[..rows.start].iter().map(|line| format!("{line}\n")).collect();
        let after: String = lines[rows.end..].iter().map(|line| format!("\n{line}")).collect();
        let around = format!("{before}\0{after}{}", if text.ends_with('\n') { "\n" } else { "" });
        let layout = |names: Vec<&str>| {
            let text = filled(&around, &names);
            text.split_once('\0').map(|(before, after)| Layout::new(before, between, after))
        };
        let layouts = meanings(&around, (grid.len(), grid[0].len())).into_iter().filter_map(layout);
        let mut layouts: Vec<Layout> = layouts.collect();
        if numbers(&around).all(|number| number != "0")
            && layouts.first().is_some_and(|it| it.has("start"))
        {
            let Layout { before, after, .. } = &layouts[0];
            layouts.insert(1, Layout::new(&from_one(before), between, &from_one(after)));
        }
        Some(Self { layouts, grid })
    }
}

fn from_one(name: &str) -> String {
    name.replace("]}", "]+1}")
}

fn cells(line: &str, between: &str) -> Vec<Value> {
    match between {
        "" => line.chars().map(|letter| letter.to_string().into()).collect(),
        " " => line.split_whitespace().map(parse_value).collect(),
        _ => line.split(between).map(|cell| parse_value(cell.trim())).collect(),
    }
}

/// The longest run of lines that each have as many cells.
fn block(lines: &[&str], between: &str) -> Option<Range<usize>> {
    let is_cell = |it: &Value| it.as_str().is_none_or(|it| it.chars().count() == 1 || it == "inf");
    let width = |line: &&str| {
        Some(cells(line, between)).filter(|it| it.iter().all(is_cell)).map(|it| it.len())
    };
    let mut widths: Vec<_> = lines.iter().map(width).collect();
    // Editors trim the spaces at the end of a maze's lines.
    if between.is_empty()
        && lines.iter().all(|line| !line.is_empty() && numbers(line).next().is_none())
    {
        let widest = widths.iter().copied().max()?;
        widths.fill(widest);
    }
    let runs = widths.chunk_by(|a, b| a == b).scan(0, |start, run| {
        *start += run.len();
        Some((*start - run.len()..*start, run[0].unwrap_or(0)))
    });
    let grids = runs.filter(|(rows, width)| rows.len() >= 2 && *width >= 3);
    let (rows, _) = grids.max_by_key(|(rows, width)| rows.len() * width)?;
    // Spaces in a maze of letters can line up for a row or two.
    (between != " " || rows.len() * 3 >= lines.len().saturating_sub(6) * 2).then_some(rows)
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty())
}

/// What the numbers around the grid may each stand for. An empty name leaves one as it is.
fn meanings(around: &str, (rows, cols): (usize, usize)) -> Vec<Vec<&'static str>> {
    let values: Vec<usize> = numbers(around).map(|it| it.parse().unwrap_or(0)).collect();
    let counts = around.lines().map(|line| numbers(line).count());
    let is_in_a_pair: Vec<bool> = counts.flat_map(|count| vec![count == 2; count]).collect();
    let lower = around.to_lowercase();
    let goal = ["goal", "end", "target"].iter().find_map(|word| lower.find(word));
    let is_goal_first = goal.zip(lower.find("start")).is_some_and(|(goal, start)| goal < start);
    let ends = if is_goal_first { [4, 5, 2, 3] } else { [2, 3, 4, 5] }.map(|at| NUMBERS[at]);
    let sizes: [(&[usize], &[&str]); 4] = [
        (&[rows, cols], &["{rows}", "{cols}"]),
        (&[cols, rows], &["{cols}", "{rows}"]),
        (&[rows], &["{rows}"]),
        (&[], &[]),
    ];
    let mut all = Vec::new();
    for (size, names) in sizes {
        let is_size =
            |&at: &usize| values[at..].starts_with(size) && !(size.len() == 1 && is_in_a_pair[at]);
        for at in (0..=values.len().min(12)).filter(is_size) {
            // What is left over comes first, as in a title.
            let others = values.len() - size.len();
            let ends = if others >= 4 { &ends[..] } else { &[] };
            let mut meaning = [&vec![""; others - ends.len()], ends].concat();
            meaning.splice(at..at, names.iter().copied());
            if !all.contains(&meaning) {
                all.push(meaning);
            }
        }
    }
    all.sort_by_key(|meaning| meaning.iter().filter(|name| name.is_empty()).count());
    all.truncate(4);
    all
}

fn filled(around: &str, names: &[&str]) -> String {
    let (mut text, mut rest) = (String::new(), around);
    for (number, &name) in numbers(around).zip(names) {
        let (before, after) = rest.split_once(number).unwrap_or((rest, ""));
        text += before;
        text += if name.is_empty() { number } else { name };
        rest = after;
    }
    text + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout_of(sample: &str) -> String {
        SampleInput::read(sample).unwrap().layouts[0].text()
    }

    #[test]
    fn a_sample_gives_its_layout() {
        assert_eq!(
            layout_of("2 3\n1 -1 4\n1 2 3\n0 0\n1 2\n"),
            r"{rows} {cols}\n{grid}\n{start[0]} {start[1]}\n{goal[0]} {goal[1]}\n"
        );
        assert_eq!(
            layout_of("Lab 3\r\nGoal: (1, 2)\r\nStart: (0, 0)\r\n0,1,0\r\n0,0,0\r\n"),
            r"Lab 3\nGoal: ({goal[0]}, {goal[1]})\nStart: ({start[0]}, {start[1]})\n{grid:,}\n"
        );
        assert_eq!(layout_of("A  #B\n## #\n  #"), "{grid:}");
    }

    #[test]
    fn a_layout_is_filled_in() {
        let layout = Layout::parse(r"{cols} {rows}\n{grid:;}\n{goal[1]}").unwrap();
        let grid = [vec![1.into(), (-1).into()]];
        assert_eq!(layout.write(&grid, (0, 0), (0, 7)), "2 1\n1;-1\n7");
        assert!(Layout::parse("{grid} {size}").unwrap_err().to_string().contains("{size}"));
    }
}
