//! `gridstep counterexample`.

use super::flags::RuleFlags;
use super::solve::number;
use super::{Failure, Result, files};
use gridstep_core::choice::Choice;
use gridstep_core::map::Cell;
use gridstep_core::rules::Options;
use gridstep_core::rules::Preset;
use gridstep_formats::Format;
use gridstep_teach::learn::{Counterexample, Miss};
use indicatif::ProgressBar;
use serde_json::Number;

/// Find a small map on which the rules miss the cheapest path
#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if a map is found, 1 if none is, and 2 on bad input.")]
pub struct Find {
    /// Which random maps to try
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Print the map and both costs as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Json {
    found: bool,
    grid: Option<Vec<Vec<Option<Number>>>>,
    start: Option<Cell>,
    goal: Option<Cell>,
    cost: Option<Number>,
    optimal_cost: Option<Number>,
}

impl Find {
    pub fn run(self) -> Result<bool> {
        let options = self.rules.over(Options::default())?;
        if options.start.or(options.goal).is_some() {
            return Err(Failure(
                "a counterexample has its own ends: leave out --start and --goal".into(),
            ));
        }
        let mut search = Counterexample::new(&options, None, self.seed);
        let bar = ProgressBar::new(100);
        while !search.advance(100_000)? {
            bar.set_position((search.progress() * 100.0) as u64);
        }
        bar.finish_and_clear();

        // The verdict goes to standard error, so that what is printed is a map file.
        files::note(&search.status());
        // With no preset each map that is tried has the moves of its own kind.
        if let Some(Miss { map, .. }) = search.result()
            && options.moves.is_none()
            && options.preset.is_none_or(|preset| preset == Preset::None)
        {
            let moves = options.rules(map).moves.label();
            files::note(&format!("This map has {moves}. To choose the moves, add --moves."));
        }
        if self.json {
            let result = search.result().map(json).unwrap_or_default();
            files::print(&(serde_json::to_string(&result).expect("a grid is valid JSON") + "\n"))?;
        } else if let Some(miss) = search.result() {
            files::print(&gridstep_formats::write(&miss.map, Format::Grid)?.text)?;
        }
        Ok(search.result().is_some())
    }
}

fn json(Miss { map, cost, optimal_cost }: &Miss) -> Json {
    let tiles: Vec<_> = map.cells().map(|cell| number(map.cost(cell).or(Some(-1.0)))).collect();
    Json {
        found: true,
        grid: Some(tiles.chunks(map.cols()).map(<[_]>::to_vec).collect()),
        start: map.start,
        goal: map.goal,
        cost: number(Some(*cost)),
        optimal_cost: number(Some(*optimal_cost)),
    }
}
