//! How the workspace in view came to be there.

use crate::workspace::{Setting, Workspace};
use gridstep_core::error::Result;
use gridstep_core::rules::Options;

/// Whose a map is. One that is only looked at becomes the user's work when they edit it.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    User,
    Other,
}

pub struct Origin {
    /// What the page or the link gave, and the same before any of its settings was applied.
    pub given: Workspace,
    pub bare: Workspace,
    pub owner: Owner,
    /// Whether the user or a link named the preset, which may also be that of the example in view.
    pub is_preset_chosen: bool,
    /// The rules of the example that the map replaced, until the user takes or dismisses them.
    pub left_rules: Option<Options>,
    /// Why the last opening could not put a trace and a map together.
    pub misfit: Option<String>,
}

impl Origin {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            given: workspace.clone(),
            bare: workspace,
            owner: Owner::Other,
            is_preset_chosen: false,
            left_rules: None,
            misfit: None,
        }
    }

    pub fn open(file: Option<&str>, settings: &[Setting]) -> Result<Self> {
        let bare = Workspace::open(file, settings)?;
        Ok(Self {
            given: bare.clone().with_settings(settings)?,
            is_preset_chosen: settings.iter().any(|(name, _)| name == "preset"),
            ..Self::new(bare)
        })
    }
}
