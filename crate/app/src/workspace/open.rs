//! Where a workspace comes from: a map file, a saved workspace, an example or a link.

use super::file::check_version;
use super::settings::{canonical, opening_names};
use super::{Example, Mode, Setting, Source, TraceFile, Workspace, is_workspace};
use crate::scene::Camera;
use gridstep_core::error::Result;
use gridstep_core::map::Map;
use gridstep_core::rules::Options;
use gridstep_formats::{ReadOptions, decode, posthoc};
use gridstep_teach::learn::practice;
use std::rc::Rc;

impl Workspace {
    /// The workspace that `settings` start from: `file`, else their `state`, `map` or `example`,
    /// else the problem of their `seed`, else the first example.
    /// [`Self::with_settings`] applies the rest.
    pub fn open(file: Option<&str>, settings: &[Setting]) -> Result<Self> {
        let find = |name: &str| {
            settings.iter().rfind(|setting| setting.0 == name).map(|setting| &*setting.1)
        };
        find("v").map_or(Ok(()), |version| check_version("figure", version))?;
        let mut options = ReadOptions::default();
        for name in ReadOptions::NAMES {
            options.set(name, find(name))?;
        }
        if let Some(file) = file {
            return Self::from_file(file, options);
        }
        match (find("state"), find("map")) {
            (Some(state), _) => Self::from_link_state(state),
            (_, Some(map)) => Self::from_file(&decode(map.replace('/', "\n").as_bytes())?, options),
            _ if find("example").is_none() && find("seed").is_some() => {
                // The problem suits the rules, so those are read first.
                let asked = Example::named("drone")?.workspace().map;
                let mut asked = Self::new(asked).with_settings(settings)?;
                asked.pose(asked.exercise.seed.unwrap_or(0))?;
                let mut posed = Self { title: asked.title, ..Self::new(asked.map) };
                posed.exercise.seed = asked.exercise.seed;
                Ok(posed)
            }
            _ => Ok(Example::named(find("example").unwrap_or("drone"))?.workspace()),
        }
    }

    pub fn with_settings(mut self, settings: &[Setting]) -> Result<Self> {
        let opening = opening_names();
        let is_for_opening =
            |name: &str| ["state", "map"].contains(&name) || opening.contains(&name);
        // Naming a second run is enough to see it, unless a mode is named too.
        if settings.iter().any(|(name, _)| name == "compare") {
            self.view.mode = Mode::Compare;
        }
        for (name, value) in settings.iter().filter(|(name, _)| !is_for_opening(name)) {
            self.set(canonical(name)?, Some(value))?;
        }
        self.drop_outdated_trace();
        Ok(self)
    }

    /// A saved workspace, a trace, or any map file.
    pub fn from_file(file: &str, options: ReadOptions) -> Result<Self> {
        if is_workspace(file) {
            return Self::load(file);
        }
        if posthoc::is_json(file) {
            return Self::from_trace(TraceFile::read(file, false)?);
        }
        gridstep_core::memory::check_room(file.len() + 64)?;
        Self::from_text(file.into(), options)
    }

    pub(super) fn from_text(text: Rc<str>, options: ReadOptions) -> Result<Self> {
        let gridstep_formats::Reading { map, title, summary, mut notes, guesses } =
            gridstep_formats::read(&text, &options)?;
        let note_on_ends = Options::default().ends_note(&map.clone().into());
        let has_note_on_ends = note_on_ends.is_some();
        notes.extend(note_on_ends);
        let opened = Self { title: title.unwrap_or_default(), ..Self::new(map) };
        let ends = [opened.map.start, opened.map.goal];
        let source = Source { text, options, ends, summary, notes, has_note_on_ends, guesses };
        Ok(Self { source: Some(Rc::new(source)), ..opened })
    }

    /// Takes over another workspace's map, and keeps the rules and the way of looking.
    pub fn replace_map(&mut self, other: Self) {
        (self.title, self.map, self.source) = (other.title, other.map, other.source);
        (self.view.step, self.view.camera, self.exercise.seed) = (0, Camera::default(), None);
        (self.scenarios, self.choices) = (other.scenarios, Vec::new());
        self.trace = other.trace;
        // Answers that are in view may have come ahead of their map.
        if self.view.mode != Mode::Check {
            self.exercise.answer.clear();
            self.exercise.class.clear();
        }
    }

    /// Puts in a map that was made for the rules in force.
    pub fn put_map(&mut self, map: Map, title: String) {
        self.replace_map(Self { title, ..Self::new(map) });
    }

    /// Puts in the practice problem of a seed, and keeps the moves in force.
    pub fn pose(&mut self, seed: u32) -> Result<()> {
        // A link names its seed before there is a problem, and has no map whose moves to keep.
        let is_from_link = self.exercise.seed == Some(seed);
        let kind = (!is_from_link).then_some(self.map.kind);
        self.put_map(
            practice::problem_of_kind(seed, &self.runs[0], kind)?,
            format!("Problem {seed}"),
        );
        self.exercise.seed = Some(seed);
        Ok(())
    }

    /// Reads the map's file again, with one guess changed. An end that was moved stays put.
    pub(super) fn read_again(&mut self, option: &str, value: Option<&str>) -> Result<()> {
        let Some(source) = &self.source else { return ReadOptions::default().set(option, value) };
        let mut options = source.options.clone();
        options.set(option, value)?;
        let mut again = Self::from_text(source.text.clone(), options)?;
        let [start, goal] = [(self.map.start, source.ends[0]), (self.map.goal, source.ends[1])]
            .map(|(now, read)| now.filter(|&cell| now != read && again.map.id(cell).is_some()));
        (again.map.start, again.map.goal) = (start.or(again.map.start), goal.or(again.map.goal));
        (self.map, self.source) = (again.map, again.source);
        Ok(())
    }
}
