//! When a search gives up. Only one that expands a cell more than once can outlast its map.

/// How many steps any search gets. Iterative deepening and IDA* get no more.
pub const STEP_BUDGET: usize = 2_000_000;

/// How many steps a search that reopens cells gets, once it has reached `cells` of them. A large
/// weight has ordinary terrain expanded hundreds of times over, and still ends; a few hundred cells
/// can be laid out to take 2ⁿ steps. The second bound keeps a large map within time and memory.
pub fn reopening_budget(cells: usize) -> usize {
    cells.saturating_mul(1000).min(20_000_000 + 20 * cells)
}

/// How many steps a tree search gets. It may outlast any board.
pub const TREE_STEPS: usize = 100_000;

/// How many routes it may queue, and so may a search that visits all goals.
pub const ROUTE_BUDGET: usize = 1_000_000;

/// How many edges a plain search may try. On a dense graph, steps alone would bound nothing.
pub const EDGE_BUDGET: usize = 200_000_000;

/// How many goals can all be visited. Those left are the bits of a `u64`.
pub const MAX_TOUR_GOALS: usize = 64;
