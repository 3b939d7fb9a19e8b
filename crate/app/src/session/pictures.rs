//! What each run's canvas shows.

use super::{Session, Tool};
use crate::scene::{self, Figure, Key, Mark, Palette, Picture, Scene, Terrain, Trail, Warning};
use crate::workspace::Mode;
use gridstep_core::map::Cell;
use gridstep_teach::explain::{self, Flaw};

impl Session {
    pub fn scene(&self, run: usize, palette: &Palette) -> Scene {
        let mut picture = self.picture_on_screen(run);
        picture.is_moving = self.is_panning();
        picture.marks.extend(self.hovered.map(|cell| (Mark::Hovered, cell)));
        // The cursor would cover the sign of a wrong pick, which shows where it is just as well.
        let is_free =
            |cell: &Cell| self.walk.is_empty() && !picture.marks.contains(&(Mark::Wrong, *cell));
        let cursor = self.selected.filter(is_free);
        picture.marks.extend(cursor.map(|cell| (Mark::Selected, cell)));
        scene::draw(&picture, &self.transform(), self.workspace.view.axes, palette)
    }

    pub fn legend(&self, palette: &Palette) -> Vec<Key> {
        let pictures: Vec<Picture> =
            (0..self.runs.len()).map(|run| self.picture_on_screen(run)).collect();
        scene::legend(pictures.iter(), palette, self.transform().cell)
    }

    /// The current view, laid out for a report.
    pub fn figure(&self) -> Scene {
        let pictures =
            (0..self.runs.len()).map(|run| (self.picture(run), self.caption(run))).collect();
        let (title, axes) = (&self.workspace.title, self.workspace.view.axes);
        Figure { title, pictures, axes, block: self.transform().visible() }.scene()
    }

    fn caption(&self, run: usize) -> String {
        let Some(moment) = self.moment(run) else { return String::new() };
        let name = explain::figures(moment.timeline(), None).name;
        let rules = explain::rules_summary(moment.problem());
        if self.workspace.view.mode == Mode::Check {
            return format!("{name} · {rules}. {}", self.report().map_or("", |it| it.summary));
        }
        match self.verdict(run) {
            Some(verdict) => format!("{name} · {rules}. {}", verdict.headline),
            None => format!("{name} · {rules}. After step {}.", moment.step()),
        }
    }

    fn picture_on_screen(&self, run: usize) -> Picture<'_> {
        let mut picture = self.picture(run);
        if picture.terrain == Terrain::Hidden && self.tool == Tool::Cost {
            picture.terrain = Terrain::Unpaid;
        }
        picture
    }

    fn picture(&self, run: usize) -> Picture<'_> {
        let is_checking = self.workspace.view.mode == Mode::Check;
        let picture = if is_checking { self.answer_picture() } else { self.search_picture(run) };
        let rules = self.workspace.options(run).rules(&self.workspace.map);
        Picture { terrain: Terrain::under(&rules), ..picture }
    }

    fn search_picture(&self, run: usize) -> Picture<'_> {
        let mut picture =
            self.moment(run).map_or_else(|| Picture::of(&self.workspace.map), Picture::at);
        self.show_practice(&mut picture);
        if let Some((lines, at)) = self.lines() {
            picture.pending = lines[at + 1..].iter().filter_map(|line| line.changes).collect();
            let current =
                picture.moment.and_then(|moment| moment.current()).map(|visit| visit.cell);
            let neighbor = lines[at]
                .focus
                .filter(|&cell| Some(cell) != current && picture.map.id(cell).is_some());
            picture.marks.extend(neighbor.map(|cell| (Mark::Neighbor, cell)));
            if at + 1 < lines.len() {
                picture.trails.clear();
            }
        }
        if let Some(verdict) = self.verdict(run) {
            if !verdict.is_cheapest && !verdict.cheapest_path.is_empty() {
                picture.trails.push((Trail::Cheapest, &verdict.cheapest_path));
            }
            if self.workspace.view.tie && verdict.has_tie {
                picture.trails.push((Trail::Tie, &verdict.tie_path));
            }
        }
        if let Some(analysis) = self
            .runs
            .get(run)
            .and_then(|run| run.analysis.as_ref())
            .filter(|_| self.workspace.view.flaws)
        {
            let warning = |flaw| {
                if flaw == Flaw::Overestimates {
                    Warning::Overestimates
                } else {
                    Warning::Inconsistent
                }
            };
            picture.warnings = Some(Box::new(move |id| analysis.flaw(id).map(warning)));
        }
        if let Some(&player) = self.walk.last() {
            picture.trails.push((Trail::Walked, &self.walk));
            picture.marks.push((Mark::Player, player));
        }
        picture
    }
}
