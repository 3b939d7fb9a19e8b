//! Moving AI scenario files: searches with their published lengths.

use super::{fault, refuse_binary};
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;
use gridstep_core::memory;
use gridstep_core::text::{excerpt, parse_number, power_of_ten};
use serde::Serialize;

/// One row of a scenario file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scenario {
    /// The row's line in the file, from 1.
    pub line: usize,
    pub bucket: u32,
    /// The map's file name, without its folder.
    pub map: String,
    pub rows: usize,
    pub cols: usize,
    pub start: Cell,
    pub goal: Cell,
    /// The published length of a cheapest path.
    pub length: f64,
    /// How far the true length may lie from the published one, which is rounded.
    pub tolerance: f64,
}

impl Scenario {
    pub fn agrees_with(&self, cost: f64) -> bool {
        (cost - self.length).abs() <= self.tolerance
    }
}

/// Whether the file is a scenario file rather than a map.
pub fn is_scenario(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let names_map = |line: &str| line.contains(".map") || row(line, line, 0).is_ok();
    lines.next().is_some_and(is_version) && lines.next().is_none_or(names_map)
}

pub fn read_scenarios(text: &str) -> Result<Vec<Scenario>> {
    refuse_binary(text)?;
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let first = lines.next().map_or(text, |(line, _)| line);
    if !is_version(first) {
        return Err(fault(text, first, "a scenario file starts with \"version 1\""));
    }
    let mut scenarios = Vec::new();
    for (line, number) in lines {
        memory::push(&mut scenarios, row(text, line, number)?)?;
    }
    if scenarios.is_empty() {
        return Err(Error::Invalid("the scenario file has no rows".into()));
    }
    Ok(scenarios)
}

fn is_version(line: &str) -> bool {
    matches!(line.trim().strip_prefix("version").map(str::trim), Some("1" | "1.0"))
}

fn row(text: &str, line: &str, number: usize) -> Result<Scenario> {
    let columns =
        "expected bucket, map, width, height, start x, start y, goal x, goal y and length";
    let short = || fault(text, line, columns);
    // The map's name may hold spaces, so the numbers after it are taken from the right.
    let (bucket, mut map) = line.trim().split_once([' ', '\t']).ok_or_else(short)?;
    let mut fields = [""; 7];
    for field in fields.iter_mut().rev() {
        (map, *field) = map.trim().rsplit_once([' ', '\t']).ok_or_else(short)?;
    }
    let [width, height, start_x, start_y, goal_x, goal_y, published] = fields;
    let bad =
        |field, kind| fault(text, field, &format!("expected {kind}, not \"{}\"", excerpt(field)));
    let whole = |field| {
        let number = str::parse::<i32>(field).ok().filter(|&number| number >= 0);
        number.ok_or_else(|| bad(field, "a whole number from 0"))
    };
    let length = parse_number(published).filter(|length| (0.0..1e15).contains(length));
    let length = length.ok_or_else(|| bad(published, "a length"))?;
    Ok(Scenario {
        line: number,
        bucket: whole(bucket)? as u32,
        map: map.trim().rsplit(['/', '\\']).next().unwrap_or(map).into(),
        cols: whole(width)? as usize,
        rows: whole(height)? as usize,
        start: Cell::new(whole(start_y)?, whole(start_x)?),
        goal: Cell::new(whole(goal_y)?, whole(goal_x)?),
        length,
        // Some lengths were summed with a rounded √2.
        tolerance: last_digit(published) + 1e-9 * length,
    })
}

/// The unit of the last digit. Files give two decimals or more, or else six significant digits
/// without their trailing zeros, so "7" does not mean "6 to 8".
fn last_digit(length: &str) -> f64 {
    let (whole, decimals) = length.split_once('.').unwrap_or((length, ""));
    let least = 6usize.saturating_sub(whole.len()).min(2);
    power_of_ten(-(decimals.len().clamp(least, 15) as i32))
}
