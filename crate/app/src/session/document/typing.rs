//! A formula that takes effect key by key, and is undone as a whole.

use super::{Change, Document};
use gridstep_core::error::Result;

/// The revisions before the first key and after the latest.
#[derive(Clone, Copy)]
pub struct Typing {
    since: u32,
    until: u32,
}

impl Document {
    /// Refuses a text that does not parse, or that would leave the run with no search. `is_begun`
    /// says that it goes on from the key before.
    pub fn type_rule(
        &mut self,
        run: usize,
        name: &str,
        text: &str,
        is_begun: bool,
    ) -> Result<Change> {
        let typing = self.typing.take().filter(|it| is_begun && it.until == self.revision);
        let since = typing.map_or(self.revision, |typing| typing.since);
        let change = self.edit_since(since, &|workspace| {
            let before = workspace.clone();
            workspace.set_rules(run, &[(name, Some(text))])?;
            match workspace.problem(run) {
                Err(error) if before.problem(run).is_ok() => Err(error),
                _ => Ok(()),
            }
        });
        self.typing = Some(Typing { since, until: self.revision });
        self.origin.left_rules.take_if(|_| run == 0 && change.is_ok());
        change
    }
}
