//! What each algorithm has. All that shows a search asks this table, and names no algorithm.

use super::Algorithm;

choice! {
    Quantity {
        G = "g", "the cost so far";
        H = "h", "the estimate of the rest";
        F = "f", "the two together";
    }
}

choice! {
    /// Where routes wait, which decides the one that is taken next.
    FrontierKind {
        Priority = "priority", "priority queue";
        Queue = "queue", "queue";
        Stack = "stack", "stack";
        Calls = "calls", "call stack";
        Unknown = "unknown", "frontier";
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub frontier: FrontierKind,
    /// The numbers that it goes by. The last is its key.
    pub numbers: &'static [Quantity],
    /// Whether its path has the fewest moves.
    pub counts_moves: bool,
    /// Whether it starts over in rounds, each with a higher bound.
    pub has_rounds: bool,
    /// Whether it grows from the goal too.
    pub has_two_sides: bool,
    /// Whether a cell's parent may be far away.
    pub jumps: bool,
}

impl Algorithm {
    pub fn traits(self) -> Traits {
        use FrontierKind::*;
        use Quantity::*;
        match self {
            Self::AStar => Traits::new(Priority, &[G, H, F]),
            Self::Dijkstra => Traits::new(Priority, &[G]),
            Self::Greedy => Traits::new(Priority, &[H]),
            Self::Bfs => Traits { counts_moves: true, ..Traits::new(Queue, &[]) },
            Self::Dfs => Traits::new(Stack, &[]),
            Self::DfsRecursive => Traits::new(Calls, &[]),
            Self::Jps => Traits { jumps: true, ..Traits::new(Priority, &[G, H, F]) },
            Self::Bidirectional => Traits { has_two_sides: true, ..Traits::new(Priority, &[G]) },
            Self::Iddfs => {
                Traits { counts_moves: true, has_rounds: true, ..Traits::new(Calls, &[]) }
            }
            Self::IdaStar => Traits { has_rounds: true, ..Traits::new(Calls, &[G, H, F]) },
        }
    }
}

impl Traits {
    pub const fn new(frontier: FrontierKind, numbers: &'static [Quantity]) -> Self {
        Self {
            frontier,
            numbers,
            counts_moves: false,
            has_rounds: false,
            has_two_sides: false,
            jumps: false,
        }
    }

    pub fn has(self, quantity: Quantity) -> bool {
        self.numbers.contains(&quantity)
    }

    pub fn uses_h(self) -> bool {
        self.has(Quantity::H)
    }

    pub fn uses_f(self) -> bool {
        self.has(Quantity::F)
    }

    /// The number that stands for a route: g, where it goes by none.
    pub fn key(self) -> Quantity {
        self.numbers.last().copied().unwrap_or(Quantity::G)
    }

    /// The numbers that a student works out on paper: g, and those that it goes by.
    pub fn worked_numbers(self) -> Vec<Quantity> {
        let others = self.numbers.iter().copied().filter(|&quantity| quantity != Quantity::G);
        [Quantity::G].into_iter().chain(others).collect()
    }

    /// Whether it chooses without looking at what moves cost.
    pub fn ignores_costs(self) -> bool {
        self.numbers.is_empty()
    }

    /// Whether it goes by the cost so far, without which no path is sure to be the cheapest.
    pub fn seeks_cheapest(self) -> bool {
        self.has(Quantity::G)
    }

    /// Whether it goes by h alone.
    pub fn ignores_g(self) -> bool {
        self.numbers == [Quantity::H]
    }

    /// Whether it has its own rules for when to stop, and for a cell that it meets again.
    pub fn has_own_ending(self) -> bool {
        self.has_rounds || self.has_two_sides || self.jumps
    }

    pub fn is_recursive(self) -> bool {
        self.frontier == FrontierKind::Calls
    }

    /// Whether it takes the lowest key, so that `ties` matters.
    pub fn has_priority_queue(self) -> bool {
        self.frontier == FrontierKind::Priority
    }
}
