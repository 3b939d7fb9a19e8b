use crate::{Error, Options, Outcome, Steps};
use gridstep_core::board::Board;
use gridstep_core::search::Problem;

/// Named nodes, edges with costs, and a table of h. Cloning one is cheap.
///
/// ```
/// let mut graph = gridstep::Graph::parse(
///     r#"{"directed": true, "edges": [["S", "A", 1], ["A", "G", 5], ["S", "G", 7]]}"#,
/// )?;
/// (graph.start, graph.goals) = (Some("S".into()), vec!["G".into()]);
/// let options = gridstep::Options::default().with("algorithm", "ucs")?;
/// assert_eq!(graph.solve(&options)?.path, ["S", "A", "G"]);
/// assert_eq!(graph.search(&options)?.nth(1).unwrap()?.cell, "A");
/// # Ok::<(), gridstep::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    /// Its own start and goals are taken out, since the caller may change those below.
    board: Board,
    /// The rules that the file gives.
    options: gridstep_core::rules::Options,
    /// The start that the file gives, if any.
    pub start: Option<String>,
    /// The goals that the file gives.
    pub goals: Vec<String>,
}

impl Graph {
    /// Reads a graph: JSON, an edge list, Python dicts, DOT, a matrix with named rows, or one of
    /// Berkeley's `.test` files.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::parse_with(file, &[])
    }

    /// The same, overriding guesses: `directed` or `layout`.
    pub fn parse_with(file: impl AsRef<[u8]>, guesses: &[(&str, &str)]) -> Result<Self, Error> {
        let gridstep_formats::Opened { mut board, options, .. } = crate::open(file, guesses)?;
        if board.graph().is_none() {
            return Err(Error::Invalid("this file holds a grid: read it with Map::parse".into()));
        }
        let start = board.start().map(|start| board.name(start));
        let goals = board.goals().into_iter().map(|goal| board.name(goal)).collect();
        board.set_start(None);
        board.set_goals(&[]);
        Ok(Self { board, options, start, goals })
    }

    /// Runs a search to its end. Fails on an end that is no node, and on an option for grids.
    pub fn solve(&self, options: &Options) -> Result<Outcome<Vec<String>>, Error> {
        Ok(self.problem(options)?.solve()?.named(&self.board, Board::name))
    }

    /// Starts a search that advances one expansion at a time.
    pub fn search(&self, options: &Options) -> Result<Steps<String>, Error> {
        self.problem(options)?.steps(Board::name)
    }

    fn problem(&self, options: &Options) -> Result<Problem, Error> {
        let board = self.board.with_ends(self.start.as_deref(), &self.goals)?;
        Problem::new(&board, &options.0.or(self.options))
    }
}
