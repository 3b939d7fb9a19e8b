//! Pseudocode that is true to the rules in force.

use Role::*;
use gridstep_core::board::Board;
use gridstep_core::choice::Choice;
use gridstep_core::rules::{
    Algorithm, Costs, FrontierKind, GoalTest, Order, Quantity, Revisit, Rules, Ties, Visiting,
};

/// What a line does, so that a step's events can point at it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    Round,
    Take,
    Discard,
    Goal,
    Blocked,
    SkipClosed,
    /// Decides whether a known cell is worth a new route.
    Test,
    Bound,
    Update,
    Reopen,
    Push,
    EarlyGoal,
    Meet,
    Backtrack,
    Fail,
    Other,
}

pub struct Listing(Vec<(Role, String)>);

pub fn pseudocode(rules: &Rules, board: &Board) -> Vec<String> {
    // A node of a tour is more than its place.
    let is_tour = rules.visit == Visiting::All;
    let worded = |(_, line): (Role, String)| match is_tour {
        true => {
            board.reword(&line.replace("cell", "state").replace(" is goal", " has no goal left"))
        }
        false => board.reword(&line),
    };
    Listing::new(rules).0.into_iter().map(worded).collect()
}

/// The line that takes the next cell.
pub fn main_line(rules: &Rules) -> usize {
    Listing::new(rules).line(Take)
}

impl Listing {
    pub fn new(rules: &Rules) -> Self {
        let mut listing = Self(Vec::new());
        match rules.traits().frontier {
            _ if rules.traits().has_two_sides => listing.bidirectional(rules),
            FrontierKind::Calls => listing.recursive(rules),
            _ if rules.revisit_in_force() == Revisit::Tree => listing.tree(rules),
            FrontierKind::Queue | FrontierKind::Stack => listing.queue_or_stack(rules),
            FrontierKind::Priority | FrontierKind::Unknown => listing.priority_queue(rules),
        }
        listing
    }

    /// The index of the line with this role, or of the one that does its work under these rules.
    pub fn line(&self, role: Role) -> usize {
        let found = self.0.iter().position(|line| line.0 == role);
        found.unwrap_or_else(|| match role {
            SkipClosed => self.line(Test),
            Update | Reopen => self.line(Push),
            _ => 0,
        })
    }

    fn add(&mut self, role: Role, depth: usize, text: &str) {
        self.0.push((role, "  ".repeat(depth) + text));
    }

    fn add_if(&mut self, is_wanted: bool, role: Role, depth: usize, text: &str) {
        if is_wanted {
            self.add(role, depth, text);
        }
    }

    fn priority_queue(&mut self, rules: &Rules) {
        let (revisit, zero) = (rules.revisit_in_force(), start_g(rules));
        let (take, key) = match rules.traits().key() {
            Quantity::G => ("open.pop_lowest_g()", "new_g".to_owned()),
            Quantity::H => ("open.pop_lowest_h()", "h(next)".to_owned()),
            Quantity::F => ("open.pop_lowest_f()", format!("new_g + {}(next)", weighted_h(rules))),
        };
        let is_duplicate = revisit == Revisit::Duplicate;
        if is_duplicate {
            self.add(Start, 0, &format!("open = [(start, {zero}, none)]"));
        } else {
            self.add(Start, 0, &format!("open = [start]; g[start] = {zero}"));
        }
        self.take(rules, "open", take, if is_duplicate { "cell, g, prev" } else { "cell" });
        if rules.traits().jumps {
            self.add(Other, 1, "for way in ways_worth_trying(cell):");
            self.add(Other, 2, "next = jump(cell, way)  # a turn or goal");
            self.add(Blocked, 2, "if next is none: continue");
        } else {
            self.neighbors(rules);
        }
        if revisit == Revisit::Never {
            self.add(Test, 2, "if next in g: continue  # discovered");
        } else if revisit != Revisit::Relax {
            self.add(SkipClosed, 2, "if next in closed: continue");
        }
        let g = if is_duplicate { "g" } else { "g[cell]" };
        self.add(Other, 2, &format!("new_g = {g} + {}", move_cost(rules)));
        let compares = matches!(revisit, Revisit::Relax | Revisit::RelaxOpen);
        if compares {
            self.add(Test, 2, "if next not in g or new_g < g[next]:");
        }
        let depth = 2 + usize::from(compares);
        if is_duplicate {
            self.add(Other, depth, "entry = (next, new_g, cell)");
        } else {
            self.add(Update, depth, "g[next] = new_g; parent[next] = cell");
        }
        if revisit == Revisit::Relax {
            self.add(Reopen, depth, "closed.discard(next)  # reopen");
        }
        let entry = if is_duplicate { "entry" } else { "next" };
        self.add(Push, depth, &format!("open.push({entry}, {key})"));
        self.early_goal(rules, depth);
        self.add(Fail, 0, "return no path");
    }

    fn queue_or_stack(&mut self, rules: &Rules) {
        let name = rules.traits().frontier.label();
        let (take, push) = match rules.traits().frontier {
            FrontierKind::Queue => ("queue.pop_front()", "queue.push_back"),
            _ => ("stack.pop()", "stack.push"),
        };
        if rules.revisit_in_force() == Revisit::Duplicate {
            self.add(Start, 0, &format!("{name} = [(start, none)]"));
            self.take(rules, name, take, "cell, prev");
            self.neighbors(rules);
            self.add(SkipClosed, 2, "if next in closed: continue");
            self.add(Push, 2, &format!("{push}((next, cell))"));
        } else {
            self.add(Start, 0, &format!("{name} = [start]; seen = {{start}}"));
            self.take(rules, name, take, "cell");
            self.neighbors(rules);
            self.add(Test, 2, "if next in seen: continue");
            self.add(Update, 2, "seen.add(next); parent[next] = cell");
            self.add(Push, 2, &format!("{push}(next)"));
        }
        self.early_goal(rules, 2);
        self.add(Fail, 0, "return no path");
    }

    fn tree(&mut self, rules: &Rules) {
        let traits = rules.traits();
        let (name, take) = match traits.frontier {
            FrontierKind::Queue => ("queue", "queue.pop_front()".into()),
            FrontierKind::Stack => ("stack", "stack.pop()".into()),
            _ => ("open", format!("open.pop_lowest_{}()", traits.key().name())),
        };
        self.add(Start, 0, &format!("{name} = [(start, {}, [start])]", start_g(rules)));
        self.take(rules, name, &take, "cell, g, path");
        self.neighbors(rules);
        self.add(Other, 2, &format!("new_g = g + {}", move_cost(rules)));
        self.add(Other, 2, "entry = (next, new_g, path + [next])");
        let push = match (traits.frontier, traits.key()) {
            (FrontierKind::Queue, _) => "queue.push_back(entry)".into(),
            (FrontierKind::Stack, _) => "stack.push(entry)".into(),
            (_, Quantity::G) => "open.push(entry, new_g)".into(),
            (_, Quantity::H) => "open.push(entry, h(next))".into(),
            (_, Quantity::F) => format!("open.push(entry, new_g + {}(next))", weighted_h(rules)),
        };
        self.add(Push, 2, &push);
        self.early_goal(rules, 2);
        self.add(Fail, 0, "return no path");
    }

    /// The head of the main loop, down to the goal test.
    fn take(&mut self, rules: &Rules, frontier: &str, take: &str, taken: &str) {
        let tests_early = rules.goal_test_in_force() == GoalTest::Generated;
        if tests_early {
            self.add(Goal, 0, "if start is goal: return path");
        }
        self.add(Other, 0, &format!("while {frontier} is not empty:"));
        self.ties(rules);
        self.add(Take, 1, &format!("{taken} = {take}"));
        match rules.revisit_in_force() {
            Revisit::Never | Revisit::Tree => {}
            Revisit::Relax | Revisit::RelaxOpen => {
                self.add(Discard, 1, "if its entry is stale: continue");
                self.add(Other, 1, "closed.add(cell)");
            }
            revisit => {
                self.add(Discard, 1, "if cell in closed: continue  # stale");
                let parent =
                    if revisit == Revisit::Duplicate { "; parent[cell] = prev" } else { "" };
                self.add(Other, 1, &format!("closed.add(cell){parent}"));
            }
        }
        if !tests_early {
            self.add(Goal, 1, "if cell is goal: return path");
        }
    }

    fn ties(&mut self, rules: &Rules) {
        let winner = match rules.ties {
            _ if !rules.traits().has_priority_queue() => return,
            Ties::Fifo => "queued first",
            Ties::Lifo => "queued last",
            Ties::Position => "top row, then left",
            Ties::Deepest => "larger g, then top left",
        };
        self.add(Other, 1, &format!("# ties: {winner}"));
    }

    fn neighbors(&mut self, rules: &Rules) {
        self.add(Other, 1, &format!("# {}", rules.order.phrase(rules.moves)));
        self.add(Other, 1, "for next in neighbors(cell):");
        if matches!(rules.order, Order::Compass(_)) {
            self.add(Blocked, 2, "if the move is blocked: continue");
        }
    }

    fn early_goal(&mut self, rules: &Rules, depth: usize) {
        if rules.goal_test_in_force() == GoalTest::Generated {
            self.add(EarlyGoal, depth, "if next is goal: return path");
        }
    }

    fn bidirectional(&mut self, rules: &Rules) {
        self.add(Start, 0, "sides = Dijkstra from start and from goal");
        self.add(Other, 0, "best = infinity  # the cheapest meeting");
        self.add(Other, 0, "while neither side's open is empty:");
        self.add(Discard, 1, "discard each side's stale entries");
        self.add(Goal, 1, "if their lowest g add up to >= best: break");
        self.add(Other, 1, "side = the one with the lower g, else start");
        self.ties(rules);
        self.add(Take, 1, "cell = side.open.pop_lowest_g()");
        self.neighbors(rules);
        let cost = if move_cost(rules) == "1" { "1" } else { "the move's cost" };
        self.add(Other, 2, &format!("new_g = side.g[cell] + {cost}"));
        self.add(Test, 2, "if next is new or new_g < side.g[next]:");
        self.add(Update, 3, "side.g[next] = new_g");
        self.add(Push, 3, "side.open.push(next, new_g)");
        self.add(Other, 3, "if the other side knows next:");
        self.add(Meet, 4, "best = min(best, sum of its two g)");
        self.add(Fail, 0, "return best's path, or no path");
    }

    fn recursive(&mut self, rules: &Rules) {
        let (algorithm, h, zero) = (rules.algorithm, weighted_h(rules), start_g(rules));
        let remembers = rules.revisit_in_force() != Revisit::Tree;
        let (head, mark, call) = match algorithm {
            Algorithm::Iddfs => {
                self.add(Round, 0, "for bound in 0, 1, 2, ...:");
                self.add_if(remembers, Other, 1, "depth = {}  # forget the last round");
                self.add(Start, 1, "if visit(start, 0): return path");
                self.add(Fail, 1, "if nothing was cut off: return no path");
                ("cell, d", "depth[cell] = d", "next, d + 1")
            }
            Algorithm::IdaStar => {
                self.add(Other, 0, "bound = f(start)");
                self.add(Round, 0, "repeat:");
                self.add_if(remembers, Other, 1, "best_g = {}  # forget the last round");
                self.add(Start, 1, &format!("if visit(start, {zero}): return path"));
                self.add(Fail, 1, "if nothing was cut off: return no path");
                self.add(Other, 1, "bound = the lowest f that was cut off");
                ("cell, g", "best_g[cell] = g", "next, new_g")
            }
            _ => {
                self.add(Start, 0, "if visit(start): return path");
                self.add(Fail, 0, "return no path");
                ("cell", "seen.add(cell)", "next")
            }
        };
        self.add(Other, 0, &format!("def visit({head}):"));
        self.add(Take, 1, if remembers { mark } else { "# a tree search marks nothing" });
        self.add(Goal, 1, "if cell is goal: return path");
        self.neighbors(rules);
        match algorithm {
            Algorithm::Iddfs => {
                self.add_if(remembers, Test, 2, "if depth[next] <= d + 1: continue");
                self.add(Bound, 2, "if d + 1 > bound: continue  # cut off");
            }
            Algorithm::IdaStar => {
                self.add(Other, 2, &format!("new_g = g + {}", move_cost(rules)));
                self.add_if(remembers, Test, 2, "if best_g[next] <= new_g: continue");
                self.add(Other, 2, &format!("f = new_g + {h}(next)"));
                self.add(Bound, 2, "if f > bound: continue  # cut off");
            }
            _ => self.add_if(remembers, Test, 2, "if next in seen: continue"),
        }
        self.add_if(remembers, Other, 2, "parent[next] = cell");
        self.early_goal(rules, 2);
        self.add(Push, 2, &format!("if visit({call}): return path"));
        self.add(Backtrack, 1, "return nothing  # backtrack");
    }
}

fn start_g(rules: &Rules) -> &'static str {
    match (rules.count_start, rules.costs) {
        (false, _) => "0",
        (true, Costs::Unit) => "1",
        (true, Costs::Cell) => "cost[start]",
    }
}

fn move_cost(rules: &Rules) -> &'static str {
    match (rules.costs, rules.has_long_moves()) {
        _ if rules.traits().jumps => "the jump's cost",
        _ if rules.move_cost.is_some() => "cost(cell, next)",
        (Costs::Cell, _) if !matches!(rules.order, Order::Compass(_)) => "cost(cell, next)",
        (Costs::Unit, false) => "1",
        (Costs::Unit, true) => "(1 or √2)",
        (Costs::Cell, false) => "cost[next]",
        (Costs::Cell, true) => "cost[next] * (1 or √2)",
    }
}

fn weighted_h(rules: &Rules) -> String {
    let weight = rules.weight_in_force();
    if weight == 1.0 { "h".into() } else { gridstep_core::text::precise(weight) + " * h" }
}
