//! What each run's canvas shows.

use crate::scene::{
    self, Fault, Figure, Key, Mark, Palette, Picture, Scene, Terrain, Trail, Transform, Warning,
};
use crate::session::checking::Checking;
use crate::session::editor::{Editor, Tool};
use crate::session::playhead::Playhead;
use crate::session::practice::Round;
use crate::workspace::Mode;
use gridstep_core::map::Cell;
use gridstep_teach::explain::{self, Flaw};
use gridstep_teach::learn::check::CheckMark;

/// The parts that leave a mark on the map.
#[derive(Clone, Copy)]
pub struct Pictures<'a> {
    pub playhead: Playhead<'a>,
    pub editor: &'a Editor,
    pub round: &'a Round,
    pub checking: &'a Checking,
    pub fault: Option<&'a Fault>,
}

impl<'a> Pictures<'a> {
    pub fn scene(self, run: usize, palette: &Palette) -> Scene {
        let mut picture = self.picture_on_screen(run);
        picture.is_moving = self.editor.is_panning(self.playhead.workspace);
        picture.marks.extend(self.editor.hovered().map(|cell| (Mark::Hovered, cell)));
        // The cursor would cover the sign of a wrong pick, which shows where it is just as well.
        let is_free = |cell: &Cell| {
            self.editor.walk().player().is_none() && !picture.marks.contains(&(Mark::Wrong, *cell))
        };
        let cursor = self.editor.selected().filter(is_free);
        picture.marks.extend(cursor.map(|cell| (Mark::Selected, cell)));
        scene::draw(&picture, &self.transform(), self.playhead.workspace.view.axes, palette)
    }

    pub fn legend(self, palette: &Palette) -> Vec<Key> {
        let pictures: Vec<Picture> =
            (0..self.playhead.runs.all().len()).map(|run| self.picture_on_screen(run)).collect();
        scene::legend(pictures.iter(), palette, self.transform().cell)
    }

    /// The current view, laid out for a report.
    pub fn figure(self) -> Scene {
        let pictures = (0..self.playhead.runs.all().len())
            .map(|run| (self.picture(run), self.caption(run)))
            .collect();
        let (title, axes) = (&self.playhead.workspace.title, self.playhead.workspace.view.axes);
        Figure { title, pictures, axes, block: self.transform().visible() }.scene()
    }

    fn transform(self) -> Transform {
        self.editor.transform(self.playhead.workspace)
    }

    fn caption(self, run: usize) -> String {
        let Some(moment) = self.playhead.moment(run) else { return String::new() };
        let name = explain::figures(moment.timeline(), None).name;
        let rules = self.playhead.runs.all()[run].rules_summary();
        if self.playhead.mode() == Mode::Check {
            return format!(
                "{name} · {rules}. {}",
                self.checking.report().map_or("", |it| it.summary)
            );
        }
        match self.playhead.verdict(run) {
            Some(verdict) => format!("{name} · {rules}. {}", verdict.headline),
            None => format!("{name} · {rules}. After step {}.", moment.step()),
        }
    }

    fn picture_on_screen(self, run: usize) -> Picture<'a> {
        let mut picture = self.picture(run);
        if picture.terrain == Terrain::Hidden && self.editor.toolbox().tool() == Tool::Cost {
            picture.terrain = Terrain::Unpaid;
        }
        picture
    }

    fn picture(self, run: usize) -> Picture<'a> {
        let picture = match self.playhead.mode() {
            Mode::Program => return Picture::of(&self.playhead.workspace.map),
            Mode::Check => self.answer_picture(),
            _ => self.search_picture(run),
        };
        let rules = self.playhead.workspace.options(run).rules(&self.playhead.workspace.map);
        Picture { terrain: Terrain::under(&rules), ..picture }
    }

    fn answer_picture(self) -> Picture<'a> {
        let mut picture = Picture::of(&self.playhead.workspace.map);
        let Some(report) = self.checking.report() else { return picture };
        picture.order = &report.expanded;
        let verdict = self.playhead.runs.first().verdict();
        if let Some(verdict) = verdict.filter(|_| report.cheapest.mark == CheckMark::No) {
            picture.trails.push((Trail::Cheapest, verdict.cheapest_path.cells()));
        }
        picture.trails.extend((!report.path.is_empty()).then_some((Trail::Answer, &*report.path)));
        picture.marks.extend(report.first_bad_cell.map(|cell| (Mark::Wrong, cell)));
        picture
    }

    fn search_picture(self, run: usize) -> Picture<'a> {
        let mut picture = self
            .playhead
            .moment(run)
            .map_or_else(|| Picture::of(&self.playhead.workspace.map), Picture::at);
        self.round.draw(self.playhead, &mut picture);
        if let Some((lines, at)) = self.playhead.lines() {
            picture.pending =
                lines[at + 1..].iter().filter_map(|line| line.changes?.cell()).collect();
            let current = picture
                .moment
                .and_then(|moment| moment.current())
                .and_then(|visit| visit.node.cell());
            let neighbor = lines[at]
                .focus
                .and_then(|focus| focus.cell())
                .filter(|&cell| Some(cell) != current && picture.map.id(cell).is_some());
            picture.marks.extend(neighbor.map(|cell| (Mark::Neighbor, cell)));
            if at + 1 < lines.len() {
                picture.trails.clear();
            }
        }
        if let Some(verdict) = self.playhead.verdict(run) {
            if !verdict.is_cheapest && !verdict.cheapest_path.is_empty() {
                picture.trails.push((Trail::Cheapest, verdict.cheapest_path.cells()));
            }
            if self.playhead.workspace.view.tie && verdict.has_tie {
                picture.trails.push((Trail::Tie, verdict.tie_path.cells()));
            }
        }
        if let Some(analysis) = self
            .playhead
            .runs
            .get(run)
            .filter(|run| !run.is_trace())
            .and_then(|run| run.analysis())
            .filter(|_| self.playhead.workspace.view.flaws)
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
        picture.fault = self.fault.filter(|_| self.playhead.workspace.trace_of(run).is_some());
        let wrong = picture.fault.map(|fault| fault.cell);
        picture.marks.extend(
            wrong.filter(|&cell| picture.map.id(cell).is_some()).map(|cell| (Mark::Wrong, cell)),
        );
        if let Some(player) = self.editor.walk().player() {
            picture.trails.push((Trail::Walked, self.editor.walk().cells()));
            picture.marks.push((Mark::Player, player));
        }
        picture
    }
}
