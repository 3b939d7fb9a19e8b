//! The start and goal of a graph whose file names none.

use super::draft::Draft;
use gridstep_core::space::NodeId;

/// The nodes that are named like a start, and like a goal.
pub fn likely_ends(find: &dyn Fn(&str) -> Option<NodeId>) -> [Option<NodeId>; 2] {
    let [start, goal] = [["start", "Start", "START"], ["goal", "Goal", "GOAL"]]
        .map(|names| names.into_iter().find_map(find));
    // Among A, B, C and so on, G is only the seventh letter, unless there is an S too.
    let is_lettered = find("S").is_none() && find("F").is_some() && find("H").is_some();
    [start.or(find("S")), goal.or(find("G").filter(|_| !is_lettered))]
}

impl Draft<'_> {
    pub fn assume_ends(&mut self) {
        let [start, goal] = likely_ends(&|name| self.find(name));
        if let (None, Some(start)) = (self.start, start) {
            self.notes.push(format!("The file names no start, so {} is taken.", self.name(start)));
            self.start = Some(Some(start));
        }
        if let (None, Some(goal)) = (&self.goals, goal) {
            self.notes.push(format!("The file names no goal, so {} is taken.", self.name(goal)));
            self.add_goal(goal);
        }
    }
}
