//! What a program is held to: the user's rules, and otherwise those that it shows itself to have.

use super::claim::Claim;
use super::samples::{Sample, count_dearer, least, sample, solvable};
use crate::calling::fit::Fit;
use crate::calling::reading::Answer;
use crate::calling::subject::{Result, Subject};
use crate::following::columns::Columns;
use crate::following::evidence::Evidence;
use crate::host::Host;
use crate::maps::movement::{Movement, exceeds, is_diagonal, is_near};
use crate::maps::puzzle::{DEAREST, Puzzle};
use crate::settings::Settings;
use gridstep_core::choice::Choice;
use gridstep_core::map::{CLOCKWISE, Direction, MapKind, Random};
use gridstep_core::rules::{
    Algorithm, Corners, Costs, Diagonal, FrontierKind, Moves, Options, Preset,
};
use gridstep_teach::explain::fault;
use gridstep_teach::learn::Expectation;
use std::f64::consts::SQRT_2;

const SAMPLES: usize = 40;
/// A process is slow to start.
const COMMAND_SAMPLES: usize = 12;

pub struct Standard {
    pub movement: Movement,
    /// Other costs of a diagonal that the program may mean. A path is only too dear if it is by all.
    pub rival_diagonals: Vec<f64>,
    /// `None` if there is no telling whether it is meant to find a cheapest path.
    pub algorithm: Option<Algorithm>,
    pub expectation: Expectation,
    /// Whether it charges for cells in some way of its own, so that only equal costs can be judged.
    pub has_other_costs: bool,
    pub claim: Option<Claim>,
    pub columns: Columns,
    /// The directions that it has been seen to move in.
    pub directions: Vec<Direction>,
}

impl Standard {
    /// Or why the program is by no rules of ours.
    pub async fn of(
        subject: &mut Subject<'_, impl Host>,
        fit: &Fit,
    ) -> Result<std::result::Result<Self, String>> {
        let (settings, mut random) = (subject.settings, Random::new(2));
        let count = if subject.is_command() { COMMAND_SAMPLES } else { SAMPLES };
        let mut samples = sample(subject, fit, solvable(fit, &mut random, count, 1)).await?;
        let run = evidence(subject, fit, &fit.lesson, &Movement::FREE).await?;
        let columns = Columns::of(&run, fit.lesson.goal);
        let algorithm = algorithm(settings, fit, &columns);
        let walked = directions(&samples, &Evidence::default(), &fit.lesson);
        let directions = directions(&samples, &run, &fit.lesson);
        let given = given_rules(&settings.rules);

        let mut movement = Movement::FREE;
        movement.moves =
            match given.moves.map_or_else(|| moves(&walked, &directions, &samples, fit), Ok) {
                Ok(moves) => moves,
                Err(why) => return Ok(Err(why)),
            };
        movement.corners = given.corners.unwrap_or_else(|| corners(&samples, movement));
        let seeks_cheapest = algorithm.is_none_or(|it| it.traits().seeks_cheapest());
        let mut diagonals = match (given.diagonal, columns.diagonal) {
            _ if movement.moves == Moves::Four || !seeks_cheapest => vec![1.0],
            (Some(Diagonal::Same), _) => vec![1.0],
            (Some(Diagonal::Sqrt2), Some(gain))
                if (1.39..1.42).contains(&(gain / columns.unit())) =>
            {
                vec![gain / columns.unit()]
            }
            (Some(Diagonal::Sqrt2), _) => vec![SQRT_2, 1.4],
            (None, Some(gain)) if columns.straight.is_some() && gain > 0.0 => {
                vec![gain / columns.unit()]
            }
            (None, _) if walked.iter().all(|way| !way.is_diagonal()) => vec![1.0, SQRT_2],
            (None, _) => vec![1.0, SQRT_2, 1.4, 1.5, 2.0],
        };
        diagonals
            .sort_by_key(|&diagonal| count_dearer(&samples, Movement { diagonal, ..movement }));
        movement.diagonal = diagonals.remove(0);

        let mut has_other_costs = false;
        let is_bound = given.costs == Some(Costs::Cell) || fit.way.call.takes_problem();
        let may_have_costs = given.costs != Some(Costs::Unit) && fit.way.encoding.can_hold_costs();
        if may_have_costs && (seeks_cheapest || algorithm == Some(Algorithm::Bfs)) {
            let weighted =
                sample(subject, fit, solvable(fit, &mut random, count / 3, DEAREST)).await?;
            let flat = weighted.iter().map(|it| it.puzzle.flattened()).collect();
            let flat = sample(subject, fit, flat).await?;
            let crosses = weighted.iter().filter(|it| it.is_solved()).count() * 2 > weighted.len();
            let minds =
                weighted.iter().zip(&flat).any(|(a, b)| a.is_solved() && a.answer != b.answer);
            if crosses && (minds || (is_bound && seeks_cheapest)) {
                movement.costs = Costs::Cell;
                has_other_costs = !is_bound
                    && !pays_on_entry(subject, fit, &columns, &weighted, movement).await?;
                samples.extend(weighted.into_iter().filter(|_| !has_other_costs));
            }
        }
        let is_exact = seeks_cheapest || algorithm == Some(Algorithm::Bfs);
        let usual = if is_exact { Expectation::Cheapest } else { Expectation::Legal };
        Ok(Ok(Self {
            claim: Claim::find(fit, &samples, movement, columns.unit(), given.count_start),
            movement,
            rival_diagonals: diagonals,
            algorithm,
            expectation: settings.expect.unwrap_or(usual),
            has_other_costs,
            columns,
            directions,
        }))
    }

    pub fn movements(&self) -> impl Iterator<Item = Movement> {
        let rivals =
            self.rival_diagonals.iter().map(|&diagonal| Movement { diagonal, ..self.movement });
        [self.movement].into_iter().chain(rivals)
    }
}

pub async fn evidence(
    subject: &mut Subject<'_, impl Host>,
    fit: &Fit,
    puzzle: &Puzzle,
    movement: &Movement,
) -> Result<Evidence> {
    let traced = subject.trace(&fit.way, &fit.lesson, puzzle).await?;
    Ok(traced.map_or_else(Evidence::default, |it| {
        Evidence::new(&it, fit.way.is_swapped, puzzle, movement)
    }))
}

/// The moves and costs that the flags or their preset fix.
pub fn given_rules(options: &Options) -> Options {
    let preset =
        options.preset.filter(|&it| it != Preset::None).map(|it| it.rules(MapKind::Terrain));
    Options {
        moves: options.moves.or(preset.map(|it| it.moves)),
        corners: options.corners.or(preset.map(|it| it.corners)),
        costs: options.costs.or(preset.map(|it| it.costs)),
        diagonal: options.diagonal.or(preset.map(|it| it.diagonal)),
        count_start: options.count_start.or(preset.map(|it| it.count_start)),
        ..*options
    }
}

/// A name says what it is meant to be, and its frontier only what it is.
fn algorithm(settings: &Settings, fit: &Fit, columns: &Columns) -> Option<Algorithm> {
    let [named, mentioned] = [&fit.way.call.algorithm, &fit.way.call.mentioned]
        .map(|name| Algorithm::parse("", name.as_deref()?).ok());
    let by_preset = settings
        .rules
        .preset
        .filter(|it| matches!(it, Preset::Drone | Preset::Tutorial | Preset::MovingAi));
    let shown = match columns.frontier {
        FrontierKind::Calls => Some(Algorithm::DfsRecursive),
        FrontierKind::Stack if mentioned != Some(Algorithm::Bfs) => Some(Algorithm::Dfs),
        FrontierKind::Queue if mentioned != Some(Algorithm::AStar) => Some(Algorithm::Bfs),
        // One that keeps g and goes by h alone may be greedy, or an A* with a slip.
        FrontierKind::Priority if mentioned.is_none_or(|it| !it.traits().has_priority_queue()) => {
            match (columns.has_g(), columns.omits_g) {
                (true, true) => None,
                (false, true) => columns.is_greedy.then_some(Algorithm::Greedy),
                (true, false) if columns.is_by_g() => Some(Algorithm::Dijkstra),
                (_, false) => Some(Algorithm::AStar),
            }
        }
        _ => mentioned.or(by_preset.map(|_| Algorithm::AStar)),
    };
    settings.rules.algorithm.or(match named {
        // "BFS" is also short for best-first search.
        Some(Algorithm::Bfs) if columns.is_greedy => Some(Algorithm::Greedy),
        Some(Algorithm::Dfs) if shown == Some(Algorithm::DfsRecursive) => shown,
        // Its depth may go up by more than one a round.
        Some(Algorithm::Iddfs) => Some(Algorithm::DfsRecursive),
        None if fit.way.call.promises_cheapest && shown != Some(Algorithm::Bfs) => {
            shown.filter(|it| it.traits().seeks_cheapest())
        }
        _ => named.or(shown),
    })
}

fn directions(samples: &[Sample], run: &Evidence, lesson: &Puzzle) -> Vec<Direction> {
    let walked = samples.iter().flat_map(|it| it.path.windows(2).map(|pair| (pair[0], pair[1])));
    let queued = run.entries.iter().filter(|it| lesson.map.is_floor(it.cell));
    let moves: Vec<_> = walked.chain(queued.filter_map(|it| Some((it.parent?, it.cell)))).collect();
    CLOCKWISE
        .into_iter()
        .filter(|&way| moves.iter().any(|&(from, to)| from.toward(way) == to))
        .collect()
}

/// `walked` are the directions of its paths, and `directions` all that it has been seen to try.
fn moves(
    walked: &[Direction],
    directions: &[Direction],
    samples: &[Sample],
    fit: &Fit,
) -> std::result::Result<Moves, String> {
    let diagonals: Vec<_> = walked.iter().filter(|way| way.is_diagonal()).collect();
    let is_hexagonal = matches!(diagonals[..], [a, b] if a.opposite() == *b);
    let is_downhill = directions.iter().all(|way| way.delta().0 >= 0 && way.delta().1 >= 0);
    if !fit.reading.has_path() {
        let is_shorter = |it: &Sample| {
            it.cost(Movement::STRAIGHT)
                .zip(least(it, Movement::STRAIGHT))
                .is_some_and(|(cost, least)| exceeds(least, cost))
        };
        return Ok(if samples.iter().filter(|it| is_shorter(it)).count() * 2 > samples.len() {
            Moves::Eight
        } else {
            Moves::Four
        });
    }
    if is_hexagonal || is_downhill {
        let names: Vec<_> = directions.iter().map(|way| way.label()).collect();
        let why = format!(
            "It moves only {}, which may be by design. If not, set the option moves to 4 or 8.",
            names.join(", ")
        );
        return Err(why);
    }
    // One diagonal among four directions is a slip of the finger, and a rare one a jump.
    let has_one = |it: &&Sample| it.path.windows(2).any(|pair| is_diagonal(pair[0], pair[1]));
    let solved = samples.iter().filter(|it| it.is_solved()).count();
    Ok(if diagonals.len() >= 2 && samples.iter().filter(has_one).count() * 4 >= solved {
        Moves::Eight
    } else {
        Moves::Four
    })
}

/// The strictest rule that its paths keep to.
fn corners(samples: &[Sample], movement: Movement) -> Corners {
    let keeps_to = |&corners: &Corners| {
        let movement = Movement { corners, ..movement };
        samples.iter().all(|it| match it.answer {
            Answer::Cost(cost) => least(it, movement).is_none_or(|least| !exceeds(least, cost)),
            _ => fault(&movement.problem(&it.puzzle).into(), &it.path).is_none(),
        })
    };
    let strict = [Corners::None, Corners::One].into_iter().find(keeps_to);
    strict.filter(|_| movement.moves == Moves::Eight).unwrap_or(Corners::Any)
}

/// Whether a move costs it the cell that is entered, and not a climb or a mean of the two cells.
async fn pays_on_entry(
    subject: &mut Subject<'_, impl Host>,
    fit: &Fit,
    columns: &Columns,
    weighted: &[Sample],
    movement: Movement,
) -> Result<bool> {
    if columns.straight.is_none() {
        return Ok(columns.frontier != FrontierKind::Unknown
            || count_dearer(weighted, movement) * 2 < weighted.len());
    }
    let puzzle = &weighted[0].puzzle;
    let run = evidence(subject, fit, puzzle, &movement).await?;
    Ok(run.entries.iter().filter(|it| !it.is_in_place).all(|entry| {
        let (Some(g), Some(parent)) = (columns.g(&entry.numbers), entry.parent) else {
            return true;
        };
        let paid = columns.unit() * movement.step(&puzzle.map, parent, entry.cell);
        let before = columns.parents_gs(&run, entry);
        before.is_empty() || before.iter().any(|before| is_near(before + paid, g))
    }))
}
