use crate::{Cell, Error};
use gridstep_formats::ReadOptions;

/// A grid of walls and floor cells with costs, prepared for many searches. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// Its own start and goal are taken out, since the caller may change those below.
    grid: gridstep_core::map::Map,
    /// The start that the file gives, if any.
    pub start: Option<Cell>,
    /// The goal that the file gives, if any.
    pub goal: Option<Cell>,
}

impl Map {
    /// Reads a map file: a grid of numbers, CSV, JSON, a Python list, a character maze or a
    /// Moving AI map.
    ///
    /// ```
    /// let map = gridstep::Map::parse("S.#\n..G")?;
    /// assert_eq!(map.goal, Some(gridstep::Cell::new(1, 2)));
    /// # Ok::<(), gridstep::Error>(())
    /// ```
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::parse_with(file, &[])
    }

    /// The same, overriding guesses: `wall`, `floor`, `coordinates`, `base` or `layout`.
    ///
    /// ```
    /// let map = gridstep::Map::parse_with("1 9 1\n1 1 1", &[("wall", "9")])?;
    /// assert_eq!(map.cost(gridstep::Cell::new(0, 1)), None);
    /// # Ok::<(), gridstep::Error>(())
    /// ```
    pub fn parse_with(file: impl AsRef<[u8]>, guesses: &[(&str, &str)]) -> Result<Self, Error> {
        let mut options = ReadOptions::default();
        guesses.iter().try_for_each(|(name, value)| options.set(name, Some(value)))?;
        let text = gridstep_formats::decode(file.as_ref())?;
        gridstep_formats::read(&text, &options).map(|reading| Self::new(reading.map))
    }

    /// A map from its rows, in which -1 is a wall and any other number a cost.
    ///
    /// ```
    /// let map = gridstep::Map::from_rows(&[[2.0, -1.0], [1.0, 0.5]])?;
    /// assert_eq!(map.cost(gridstep::Cell::new(1, 1)), Some(0.5));
    /// # Ok::<(), gridstep::Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        gridstep_core::map::Map::from_rows(rows).map(Self::new)
    }

    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    pub fn cols(&self) -> usize {
        self.grid.cols()
    }

    /// The cost of a floor cell; `None` for a wall or a place outside the map.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.grid.cost(cell)
    }

    fn new(mut grid: gridstep_core::map::Map) -> Self {
        Self { start: grid.start.take(), goal: grid.goal.take(), grid }
    }

    pub(crate) fn whole(&self) -> gridstep_core::map::Map {
        let mut whole = self.grid.clone();
        (whole.start, whole.goal) = (self.start, self.goal);
        whole
    }
}
