//! Graphs such as an exam has. Links hold only the seed, so what a seed yields must never change.

use super::problems::{TRIES, flaws};
use crate::learn::small_graphs::{exam_names, lowered};
use gridstep_core::board::Board;
use gridstep_core::error::{Error, Result};
use gridstep_core::graph::{Graph, Link, Parts, Position};
use gridstep_core::map::Random;
use gridstep_core::rules::{Algorithm, Heuristic, Options, Revisit, Visiting};
use gridstep_core::search::Problem;
use gridstep_core::space::NodeId;
use std::ops::Range;

/// How many nodes each column has, between the start's and the goal's.
const SHAPES: [&[u32]; 7] =
    [&[2, 2], &[2, 3], &[3, 2], &[3, 3], &[2, 2, 2], &[2, 3, 2], &[3, 2, 2]];

/// A graph of 6 to 9 nodes, drawn with no crossing. It is solvable, takes 5 to 9 expansions, and
/// leads the search astray at least once, as far as the rules allow. Its h is consistent, unless
/// A* is never to reopen a node: h is then only admissible, which shows what that rule costs.
pub fn graph_problem(seed: u32, options: &Options) -> Result<Graph> {
    let heuristic = options.heuristic.filter(|&it| it == Heuristic::Zero);
    let options = Options { start: None, goal: None, move_cost: None, heuristic, ..*options };
    let is_tour = options.visit == Some(Visiting::All);
    let is_uneven = options.revisit == Some(Revisit::RelaxOpen)
        && options.algorithm.is_none_or(|it| it == Algorithm::AStar)
        && heuristic.is_none()
        && !is_tour;
    let mut random = Random::new(seed);
    let mut best = (usize::MAX, Err(Error::Invalid("no problem suits these rules".into())));
    for _ in 0..TRIES {
        // With arrows that all lead onward, even a tree search ends.
        let is_directed = options.revisit == Some(Revisit::Tree) || random.chance(50);
        let graph = random_graph(&mut random, is_directed, is_tour, is_uneven)?;
        let Some(graph) = graph else { continue };
        let problem = Problem::new(&Board::Graph(graph.clone()), &options)?;
        let Some((mut flaws, cost)) = flaws(&problem, 5..=9)? else { continue };
        flaws += usize::from(is_uneven && problem.cheapest()?.solve()?.cost == Some(cost));
        if flaws < best.0 {
            best = (flaws, Ok(graph));
        }
        if flaws == 0 {
            break;
        }
    }
    best.1
}

/// `None` if some node is a dead end, or cannot be reached.
fn random_graph(
    random: &mut Random,
    is_directed: bool,
    is_tour: bool,
    is_uneven: bool,
) -> Result<Option<Graph>> {
    let sizes = [&[1], SHAPES[random.below(SHAPES.len())], &[1 + u32::from(is_tour)]].concat();
    let (mut columns, mut positions) = (Vec::new(), Vec::<Position>::new());
    for (x, &size) in (0..).zip(&sizes) {
        columns.push(positions.len() as NodeId..positions.len() as NodeId + size);
        let y = |row| f64::from(2 * row + 1) - f64::from(size);
        positions.extend((0..size).map(|row| (f64::from(x) * 2.4, y(row))));
    }
    let mut pairs = Vec::new();
    for (column, next) in columns.iter().zip(&columns[1..]) {
        pairs.extend(staircase(random, column, next));
        for upper in next.start..next.end - 1 {
            let pair = if random.chance(50) { (upper, upper + 1) } else { (upper + 1, upper) };
            pairs.extend(random.chance(if is_tour { 70 } else { 45 }).then_some(pair));
        }
    }
    let mut edges: Vec<Link> = (pairs.into_iter())
        .filter_map(|(from, to)| {
            let cost = [1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 4.0, 5.0, 6.0, 8.0][random.below(10)];
            (from == 0 || random.chance(85)).then_some(Link { from, to, cost })
        })
        .collect();

    // A drawing does not show how edges are listed, so each node lists its own alphabetically.
    let (count, goals) = (positions.len(), 1 + usize::from(is_tour));
    let names = exam_names(count, goals);
    edges.sort_by_key(|link| {
        let [from, to] = [link.from, link.to].map(|node| &names[node as usize]);
        (from.min(to), from.max(to))
    });
    let is_entered = |node| edges.iter().any(|link| link.to == node);
    let mut onward = edges.clone();
    let mut rest = vec![f64::INFINITY; count];
    rest[count - goals..].fill(0.0);
    if !(1..count as NodeId).all(is_entered)
        || lowered(rest.clone(), &onward).contains(&f64::INFINITY)
    {
        return Ok(None);
    }
    onward.extend(edges.iter().map(|link| link.reversed()).filter(|_| !is_directed));
    let guess = |rest: f64| {
        let percent =
            if is_uneven { [10, 30, 100, 100][random.below(4)] } else { 50 + random.below(51) };
        (rest * percent as f64 / 100.0).ceil()
    };
    let guesses: Vec<f64> = lowered(rest, &onward).into_iter().map(guess).collect();
    let heuristic = (!is_tour).then(|| if is_uneven { guesses } else { lowered(guesses, &onward) });

    let mut graph = Graph::new(Parts { is_directed, names, edges, heuristic })?;
    (graph.start, graph.positions) = (Some(0), Some(positions.into()));
    graph.goals = (count - goals..count).map(|goal| goal as NodeId).collect();
    Ok(Some(graph))
}

/// Edges from one column to the next that touch every node of both, and do not cross.
fn staircase(
    random: &mut Random,
    left: &Range<NodeId>,
    right: &Range<NodeId>,
) -> Vec<(NodeId, NodeId)> {
    let next = |&(from, to): &(NodeId, NodeId)| match (from + 1 < left.end, to + 1 < right.end) {
        (false, false) => None,
        (true, is_free) if !is_free || random.chance(50) => Some((from + 1, to)),
        _ => Some((from, to + 1)),
    };
    std::iter::successors(Some((left.start, right.start)), next).collect()
}
