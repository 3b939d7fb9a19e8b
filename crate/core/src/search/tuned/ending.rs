//! How a tuned search ends.

use crate::map::Cell;
use crate::prose::prose;
use crate::search::outcome::reopening;
use crate::search::{Grid, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// The goal is reached. The search turns this into `Found`, by following parents.
    Reached,
    Found(Vec<Cell>),
    Unreachable,
    GoalOnWall,
    GoalOutside,
    /// Iterative deepening used up its budget. There may still be a path.
    OutOfSteps,
    /// The search used up its budget on expanding this many cells over and over.
    KeptReopening {
        cells: usize,
    },
}

impl End {
    pub fn outcome(self, grid: &Grid, expansions: usize) -> Outcome {
        let goal = grid.goal();
        let spent = |how: &str| {
            Outcome::given_up(
                "used up",
                prose!("its budget of {expansions} steps{how}"),
                expansions,
            )
        };
        let why = match self {
            Self::Found(path) => return Outcome::with_path(grid.price(&path), path, expansions),
            Self::OutOfSteps => return spent(""),
            Self::KeptReopening { cells } => return spent(&reopening(grid.rules(), cells, "cell")),
            Self::Reached | Self::Unreachable => {
                prose!("walls cut the goal {goal} off from the start")
            }
            Self::GoalOnWall => prose!("the goal {goal} is on a wall"),
            Self::GoalOutside => prose!("the goal {goal} is outside the map"),
        };
        Outcome::without_path(why, expansions)
    }
}
