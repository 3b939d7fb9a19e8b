//! What is said of a finished search.

use super::causes::Cause;
use super::fix::Fix;
use gridstep_core::board::Path;
use gridstep_core::prose::Prose;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// False when no path was found.
    pub is_cheapest: bool,
    /// Whether there is no telling if it is.
    pub is_unsure: bool,
    pub cost: Option<f64>,
    pub cheapest_cost: Option<f64>,
    pub headline: Prose,
    /// How the cost adds up. Empty when no path was found.
    pub sum: String,
    /// Why the path is not the cheapest. Empty if it is, or if none was found.
    pub causes: Vec<Cause>,
    /// There is one whenever a cheapest path exists and was missed.
    pub fix: Option<Fix>,
    /// Whether another path is known to have the cheapest cost.
    pub has_tie: bool,
    /// The search's own path, if that is a cheapest one.
    #[serde(skip)]
    pub cheapest_path: Path,
    /// Another as cheap as `cheapest_path`. Empty if there is none.
    #[serde(skip)]
    pub tie_path: Path,
}
