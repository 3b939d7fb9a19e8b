//! The lines that are not the grid: its title, comments, and whatever else is passed over.

use super::Reader;
use super::grid::Grid;
use super::labels::{Labels, Said, title, unquoted};
use super::line::Line;
use super::mark::Mark;
use super::outline::uncommented;
use super::token::is_letter;
use crate::{end_of, offset};
use gridstep_core::error::{Error, Result};
use gridstep_core::text::{count, excerpt};

impl<'a> Reader<'a> {
    /// Takes out `S 0 0`, `G 2 4` and `3 x 5`, unless the map's rows have three cells too.
    pub fn take_lettered_labels(&mut self, lines: &mut Vec<Line<'a>>) -> Result<()> {
        let is_label = |line: &Line| {
            let is_letter = |(at, (mark, _))| {
                matches!(
                    (at, mark),
                    (0, Mark::Letter('S' | 'G' | 'E')) | (1, Mark::Letter('x' | '×'))
                )
            };
            (line.cells, line.numbers) == (3, 2) && line.marks().enumerate().any(is_letter)
        };
        let is_row = |line: &&Line| {
            !is_label(line)
                && ((line.is_row() && line.cells > 2) || (line.is_drawn && line.words > 0))
        };
        let mut rows = lines.iter().filter(is_row).peekable();
        if rows.peek().is_some() && rows.all(|row| row.cells != 3 || !row.is_row()) {
            let is_outer = |line: &&Line| !is_row(line);
            let first = lines.iter().take_while(is_outer).count();
            let last = lines.len() - lines.iter().rev().take_while(is_outer).count();
            for at in (0..first).chain(last..lines.len()).rev() {
                if is_label(&lines[at])
                    && self.labels.read(self.text, lines[at].text)? == Said::Something
                {
                    lines.remove(at);
                }
            }
        }
        Ok(())
    }

    /// Accounts for each line that the grid and its frame did not use.
    pub fn read_prose(
        &mut self,
        lines: &[Line<'a>],
        grid: &Grid<'a>,
        has_ends: bool,
    ) -> Result<()> {
        let text = self.text;
        let used = self.used.iter().chain(grid.rows.iter().map(|row| &row.text));
        let mut used: Vec<usize> = used.map(|place| offset(text, place)).collect();
        used.sort_unstable();
        let inside =
            offset(text, grid.rows[0].text)..offset(text, grid.rows[grid.rows.len() - 1].text);
        let wants_ends = !has_ends && self.labels.ends.iter().all(Option::is_none);
        let (mut in_comments, mut ignored) = (Labels::default(), Vec::new());

        for line in lines {
            let (from, to) = (offset(text, line.text), offset(text, end_of(line.text)));
            let is_used =
                used.get(used.partition_point(|&at| at < from)).is_some_and(|&at| at <= to);
            let is_comment = line.is_comment() || line.text.trim_start().starts_with('#');
            let words = unquoted(if is_comment { uncommented(line.text) } else { line.text });
            if is_used || words.is_empty() || line.is_rule() || (line.cells == 0 && !is_comment) {
                continue;
            }
            if inside.contains(&from) && !is_comment {
                let word = line.first_word().filter(|_| line.numbers > line.words);
                return Err(word.map_or_else(
                    || self.fault(words, "this line is amid the rows of the map, but is not one"),
                    |word| self.not_a_cell(word),
                ));
            }
            if is_comment && wants_ends && in_comments.try_read(words) {
                continue;
            }
            let is_heading = words.ends_with(':') || words.starts_with("sep=");
            let is_code = words.contains(" =")
                || ["import ", "from ", "!"].iter().any(|code| words.starts_with(code));
            if from < inside.start
                && self.labels.title.is_none()
                && !is_heading
                && !is_code
                && words.contains(is_letter)
            {
                self.labels.title = Some(title(words));
            } else if inside.contains(&from) || (!is_comment && !is_heading) {
                ignored.push(line.text.trim());
            }
        }
        if in_comments.ends.iter().flatten().filter(|end| !end.values.contains(&None)).count() == 2
        {
            self.labels.ends = in_comments.ends;
            self.notes.push("The start and goal are taken from comments.".into());
        }
        if let Some(first) = ignored.first() {
            // Above rows of unknown letters, a size, a start and a goal would pass for the map.
            let is_row = |line: &&str| line.len() == first.len() && !line.contains(' ');
            if grid.cols <= 2 && ignored.len() > 1 && ignored.iter().all(is_row) {
                return Err(self.fault(first, "these letters are unknown: write costs as digits"));
            }
            let (lines, line) = (count(ignored.len(), "line"), self.line_of(first));
            self.notes.push(format!(
                "Skipped {lines} of text, first on line {line}: \"{}\".",
                excerpt(first)
            ));
        }
        Ok(())
    }

    pub fn no_map(&self, lines: &[Line]) -> Error {
        let Some(line) = lines.iter().find(|line| !line.is_blank() && !line.is_comment()) else {
            return Error::Invalid("the file holds no map".into());
        };
        let word = line.first_word().unwrap_or(line.text);
        let message = format!("expected the rows of a map, but found \"{}\"", excerpt(word.trim()));
        self.fault(word, &message)
    }
}
