//! Tries the usual mistakes, one at a time, to see which reproduce a wrong answer.

use super::answer::{Answer, Claim};
use super::replay::{Finding, Replay, overestimates};
use crate::explain::fault;
use gridstep_core::choice::Choice;
use gridstep_core::error::Result;
use gridstep_core::map::{CLOCKWISE, Cell};
use gridstep_core::rules::*;
use gridstep_core::search::{Grid, GridSearch};
use serde::Serialize;

/// A mistake that reproduces an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagnosis {
    pub name: &'static str,
    pub text: String,
}

/// A mistake in writing down a result, not in finding it.
#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    Swapped,
    Reversed,
    FromOne,
    YUp,
}

struct Suspect {
    diagnosis: Diagnosis,
    rules: Rules,
    slip: Slip,
    /// The program took the start and goal with their two numbers swapped.
    swaps_ends: bool,
}

/// The share of the work allowed for the recipe itself that each suspect gets.
const EFFORT: usize = 6;

pub struct Diagnoser {
    problem: Grid,
    /// The next to try is last.
    suspects: Vec<Suspect>,
    trying: Option<(Diagnosis, Replay)>,
}

impl Diagnoser {
    pub fn new(problem: &Grid) -> Self {
        let mut suspects = suspects(problem);
        suspects.reverse();
        Self { problem: problem.clone(), suspects, trying: None }
    }

    /// Adds to `found` until `budget` is spent. Says whether every suspect has been tried.
    pub fn advance(
        &mut self,
        answer: &Answer,
        found: &mut Vec<Diagnosis>,
        budget: &mut usize,
    ) -> Result<bool> {
        while *budget > 0 {
            if let Some((diagnosis, replay)) = &mut self.trying {
                let Some(finding) = replay.advance(budget)? else { break };
                found.extend((finding == Finding::Follows).then(|| diagnosis.clone()));
                self.trying = None;
            }
            let Some(suspect) = self.suspects.pop() else { return Ok(true) };
            let size =
                answer.path.len() + answer.order.len() + self.problem.map().cell_count() / 64;
            *budget = budget.saturating_sub(size);
            if !found.contains(&suspect.diagnosis)
                && let Some((problem, claim)) = suspect.fit(&self.problem, answer)
            {
                self.trying =
                    Some((suspect.diagnosis, Replay::new(&problem, claim, false, EFFORT)?));
            }
        }
        Ok(false)
    }
}

impl Suspect {
    /// The problem that such a program solved and the answer it meant, if that is legal and adds up.
    fn fit(&self, problem: &Grid, answer: &Answer) -> Option<(Grid, Claim)> {
        let swap = |cell: Cell| Cell::new(cell.col, cell.row);
        let mut meant = answer.clone();
        let last_row = problem.map().rows() as i32 - 1;
        for cell in meant.path.iter_mut().chain(&mut meant.order) {
            *cell = match self.slip {
                Slip::Swapped => swap(*cell),
                Slip::FromOne => Cell::new(cell.row.saturating_sub(1), cell.col.saturating_sub(1)),
                Slip::YUp => Cell::new(last_row.saturating_sub(cell.col), cell.row),
                Slip::None | Slip::Reversed => *cell,
            };
        }
        for way in &mut meant.moves {
            *way = match self.slip {
                Slip::Swapped => CLOCKWISE[(14 - *way as usize) % 8],
                Slip::YUp => CLOCKWISE[(12 - *way as usize) % 8],
                _ => *way,
            };
        }
        if self.slip == Slip::Reversed {
            meant.path.reverse();
            meant.moves.reverse();
        }
        let ends = [problem.start(), problem.goal()];
        let [start, goal] = if self.swaps_ends { ends.map(swap) } else { ends };
        if self.rules == *problem.rules() && meant == *answer && [start, goal] == ends {
            return None;
        }
        let problem = Grid::new(problem.map(), self.rules, start, goal).ok()?;
        GridSearch::new(&problem).ok()?;
        let claim = Claim::new(&problem, &meant);
        let fits = fault(&problem.clone().into(), &claim.path).is_none()
            && claim.adds_up(&problem) != Some(false);
        (fits && (claim.says_none || problem.goal_id().is_some())).then_some((problem, claim))
    }
}

fn suspects(problem: &Grid) -> Vec<Suspect> {
    let rules = *problem.rules();
    let mut all = Vec::new();
    let swapped = "x and y are swapped: a cell is (row, col), so y comes first.";
    for (name, text, slip, swaps_ends) in [
        ("swapped", swapped, Slip::Swapped, false),
        ("swapped", swapped, Slip::Swapped, true),
        ("swapped", swapped, Slip::None, true),
        (
            "reversed",
            "The path is reversed: it runs from the goal to the start.",
            Slip::Reversed,
            false,
        ),
        ("from-one", "Rows and columns are counted from 1, not from 0.", Slip::FromOne, false),
        (
            "y-up",
            "Cells are given as (x, y) with y pointing up, not as (row, col).",
            Slip::YUp,
            false,
        ),
    ] {
        all.push(Suspect {
            diagnosis: Diagnosis { name, text: text.into() },
            rules,
            slip,
            swaps_ends,
        });
    }

    // Each is a name, what it says, and the option that a program with that mistake has changed.
    let mut suspect = |name, text: &str, change: &dyn Fn(&mut Rules)| {
        let mut changed = rules;
        change(&mut changed);
        let is_harmless = name == "overestimate" && !overestimates(&problem.with_rules(changed));
        let in_force = |rules: &Rules| Rules {
            heuristic: rules.heuristic_in_force(),
            revisit: rules.revisit_in_force(),
            goal_test: rules.goal_test_in_force(),
            ..*rules
        };
        let rescales = name == "overestimate" && !overestimates(problem);
        if !is_harmless && (rescales || in_force(&changed) != in_force(&rules)) {
            let diagnosis = Diagnosis { name, text: text.into() };
            all.push(Suspect { diagnosis, rules: changed, slip: Slip::None, swaps_ends: false });
        }
    };
    let start_cost = match rules.count_start {
        true => "The start's cost is left out, but these rules count it.",
        false => "The start's cost is counted, but only the cells that are entered are paid for.",
    };
    suspect("start-cost", start_cost, &|rules| rules.count_start ^= true);
    if rules.moves == Moves::Eight {
        for &corners in Corners::ALL {
            let (name, text) = match corners.index() < rules.corners.index() {
                true => (
                    "corners-cut",
                    "Corners are cut: diagonals pass walls that these rules forbid.",
                ),
                false => {
                    ("corners-avoided", "Diagonals avoid walls that these rules let them pass.")
                }
            };
            suspect(name, text, &|rules| rules.corners = corners);
        }
        suspect("moves", "Diagonal moves are never tried.", &|rules| rules.moves = Moves::Four);
        suspect("diagonal-cost", "A diagonal is charged √2 times.", &|rules| {
            rules.diagonal = Diagonal::Sqrt2
        });
        suspect("diagonal-cost", "A diagonal is charged like a straight move.", &|rules| {
            rules.diagonal = Diagonal::Same
        });
    }
    for &diagonal in Diagonal::ALL.iter().filter(|_| rules.moves == Moves::Four) {
        let text = "Diagonal moves are allowed.";
        suspect("moves", text, &|rules| (rules.moves, rules.diagonal) = (Moves::Eight, diagonal));
    }
    let costs = problem.map().cost_range();
    if (costs.min, costs.max) != (1.0, 1.0) {
        suspect("costs", "The cells' costs are ignored: every move costs 1.", &|rules| {
            rules.costs = Costs::Unit
        });
        suspect("costs", "The cells' costs are paid, but here every move costs 1.", &|rules| {
            rules.costs = Costs::Cell
        });
    }
    let early = "The goal is tested too early: when it is generated, not when it is taken.";
    suspect("early-goal", early, &|rules| rules.goal_test = GoalTest::Generated);
    let late = "The goal is tested when it is taken, not when it is generated.";
    suspect("late-goal", late, &|rules| rules.goal_test = GoalTest::Taken);

    if rules.traits().has_priority_queue() {
        let never =
            "There is no relaxation: a cell keeps its first route when a cheaper one turns up.";
        suspect("no-relaxation", never, &|rules| rules.revisit = Revisit::Never);
        let overwrite = "A cell's route is overwritten even by a dearer one.";
        suspect("overwrite", overwrite, &|rules| rules.revisit = Revisit::Overwrite);
        let relax = "A cell takes a cheaper route when one turns up, even if it is closed.";
        suspect("revisit", relax, &|rules| rules.revisit = Revisit::Relax);
        if rules.revisit == Revisit::Relax && overestimates(problem) {
            let closed = "A closed cell is not reopened when a cheaper route turns up.";
            suspect("revisit", closed, &|rules| rules.revisit = Revisit::RelaxOpen);
        }
    } else {
        suspect("revisit", "Cells are flagged when taken, not when queued.", &|rules| {
            rules.revisit = Revisit::Duplicate
        });
        suspect("revisit", "Cells are flagged when queued, not when taken.", &|rules| {
            rules.revisit = Revisit::Never
        });
    }

    if rules.traits().uses_h() {
        let has_f = rules.algorithm.traits().seeks_cheapest();
        for &heuristic in &Heuristic::NAMED[2..] {
            let too_high =
                has_f && overestimates(&problem.with_rules(Rules { heuristic, ..rules }));
            let (name, verb) =
                if too_high { ("overestimate", "overestimates") } else { ("heuristic", "differs") };
            let text = format!("The heuristic {verb}: it is the {} distance.", heuristic.label());
            suspect(name, &text, &|rules| rules.heuristic = heuristic);
        }
        for factor in [2.0, 1.5, 3.0, 5.0, 10.0].into_iter().filter(|_| has_f) {
            let text = "The heuristic overestimates: h is multiplied by more than 1.";
            suspect("overestimate", text, &|rules| rules.weight *= factor);
        }
    }
    use Algorithm::*;
    let lookalikes: &[Algorithm] = match rules.algorithm {
        AStar => &[Dijkstra, Greedy, Bfs],
        Dijkstra | Greedy => &[AStar, Bfs],
        Bfs | Dfs | DfsRecursive => &[Bfs, Dfs, DfsRecursive],
        _ => &[],
    };
    for &algorithm in lookalikes {
        let text =
            format!("The program runs {}, not {}.", algorithm.label(), rules.algorithm.label());
        suspect("algorithm", &text, &|rules| rules.algorithm = algorithm);
    }
    all
}
