use crate::Error;

/// A preset, the rules that override it, and the endpoints. What is not set takes the preset's
/// value, or the map's.
///
/// ```
/// let options = gridstep::Options::default().with("preset", "drone")?.with("goal", "1,2")?;
/// assert!(options.with("heuristic", "manhatan").is_err());
/// # Ok::<(), gridstep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options(pub(crate) gridstep_core::rules::Options);

impl Options {
    /// These options with one more, such as `("algorithm", "bfs")`, `("start", "0,2")` or
    /// `("heuristic", "dx + dy")`.
    pub fn with(self, name: &str, value: &str) -> Result<Self, Error> {
        self.0.with(name, value).map(Self)
    }
}
