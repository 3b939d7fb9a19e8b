//! Going from one mode to another. Explore keeps its step meanwhile, and practice its round.

use super::document::{Document, Spot};
use crate::workspace::Mode;

/// Where Explore stands, while another mode is in view.
#[derive(Clone, Default)]
pub struct Bookmark(Option<Spot>);

impl Bookmark {
    pub fn new(place: Option<Spot>) -> Self {
        Self(place)
    }

    pub fn place(&self) -> Option<&Spot> {
        self.0.as_ref()
    }

    /// Turns the document to another mode, at the place where that was left.
    pub fn switch(&mut self, mode: Mode, document: &mut Document, practiced: &mut Spot) {
        let here = document.place();
        match std::mem::replace(&mut document.view_mut().mode, mode) {
            Mode::Practice => *practiced = here,
            Mode::Explore => self.0 = Some(here),
            Mode::Compare | Mode::Check | Mode::Program => _ = self.0.get_or_insert(here),
        }
        document.return_to(match mode {
            Mode::Practice => practiced.clone(),
            Mode::Explore => self.0.take().unwrap_or_default(),
            Mode::Compare | Mode::Check | Mode::Program => self.0.clone().unwrap_or_default(),
        });
    }

    /// A new search has other ties.
    pub fn forget_choices(&mut self) {
        if let Some(place) = &mut self.0 {
            place.choices.clear();
        }
    }
}
