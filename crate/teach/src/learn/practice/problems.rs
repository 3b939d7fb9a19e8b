//! Fresh problems that are small enough to work by hand. Links hold only the seed, so what a seed
//! yields must never change.

use gridstep_core::error::{Error, Result};
use gridstep_core::map::{Cell, Map, MapKind, Random};
use gridstep_core::rules::{Algorithm, Costs, Options, Preset};
use gridstep_core::search::{Grid, GridSearch};

/// A map whose start and goal are set; the options' own are not used. It is solvable, takes 6 to 14
/// expansions, and leads the search astray at least once, as far as the rules allow. Fails if the
/// algorithm is not valid under the rules.
pub fn problem(seed: u32, options: &Options) -> Result<Map> {
    problem_of_kind(seed, options, None)
}

/// With no preset a map's kind decides the moves, so a problem that takes the place of a map has to
/// be of its `kind`. With `None` it is of the kind that its costs make it.
pub fn problem_of_kind(seed: u32, options: &Options, kind: Option<MapKind>) -> Result<Map> {
    let options = Options { start: None, goal: None, ..*options };
    let preset = options.preset.unwrap_or(Preset::None);
    let kind = kind.filter(|_| preset == Preset::None);
    let algorithm = options.algorithm.unwrap_or(Algorithm::AStar);
    let has_costs = options.costs.unwrap_or(preset.rules(MapKind::Terrain).costs) == Costs::Cell
        && !algorithm.traits().ignores_costs()
        && !algorithm.traits().jumps
        && preset != Preset::MovingAi;
    let mut random = Random::new(seed);
    let mut best = (usize::MAX, Err(Error::Invalid("no problem suits these rules".into())));
    for _ in 0..3000 {
        let more = if algorithm.traits().jumps { 2 } else { 0 };
        let (rows, cols) = (4 + more + random.below(2), 5 + more + random.below(2));
        let ends =
            [(); 2].map(|()| Cell::new(random.below(rows) as i32, random.below(cols) as i32));
        let walls = 18 + random.below(15);
        let mut map = Map::from_fn(rows, cols, &mut |cell| {
            let cost =
                if has_costs { [1.0, 1.0, 2.0, 2.0, 3.0, 4.0][random.below(6)] } else { 1.0 };
            (ends.contains(&cell) || !random.chance(walls)).then_some(cost)
        })?;
        [map.start, map.goal] = ends.map(Some);
        map.kind = kind.unwrap_or(map.kind);

        let mut search = GridSearch::new(&Grid::from_options(&map, &options)?)?;
        search.advance(60, &mut ())?;
        let Some(outcome) = search.outcome().filter(|outcome| outcome.found()) else { continue };
        let (steps, cells) = (outcome.expansions, outcome.path.len());
        let is_direct = steps <= cells && !algorithm.traits().jumps;
        let flaws = steps.abs_diff(steps.clamp(6, 14))
            + 4usize.saturating_sub(cells)
            + usize::from(is_direct);
        if flaws < best.0 {
            best = (flaws, Ok(map));
        }
        if flaws == 0 {
            break;
        }
    }
    best.1
}
