//! Adding, moving and removing the goals of a grid. No two share a cell.

use super::Workspace;
use gridstep_core::error::{Error, Result};
use gridstep_core::map::Cell;

impl Workspace {
    /// Its place among the goals.
    pub fn goal_nearest(&self, cell: Cell) -> usize {
        let away =
            |goal: Cell| goal.row.abs_diff(cell.row) as u64 + goal.col.abs_diff(cell.col) as u64;
        let goals = self.board.map().into_iter().flat_map(|map| map.goals());
        goals.enumerate().min_by_key(|&(_, goal)| away(goal)).map_or(0, |(index, _)| index)
    }

    /// Clears a wall that is in its way. Past the last goal, `index` is that of a new one.
    pub fn put_goal(&mut self, index: usize, cell: Cell) -> Result<()> {
        self.make_floor(cell)?;
        let mut goals: Vec<Cell> = self.grid()?.goals().collect();
        if !goals.contains(&cell) {
            match goals.get_mut(index) {
                Some(goal) => *goal = cell,
                None => goals.push(cell),
            }
        }
        self.keep_goals(goals)
    }

    pub fn toggle_goal(&mut self, cell: Cell) -> Result<()> {
        let goals: Vec<Cell> = self.grid()?.goals().collect();
        if !goals.contains(&cell) {
            return self.put_goal(goals.len(), cell);
        }
        if goals.len() == 1 {
            return Err(Error::Invalid(format!("{cell} is the only goal: add another first")));
        }
        self.keep_goals(goals.into_iter().filter(|&goal| goal != cell).collect())
    }

    fn keep_goals(&mut self, goals: Vec<Cell>) -> Result<()> {
        self.exercise.seed = None;
        self.grid_mut().map(|map| map.set_goals(goals))
    }
}
