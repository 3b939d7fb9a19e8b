//! What the words of a program's output mean. Every word that the reader knows is here.

use gridstep_core::map::Direction::{self, *};
use gridstep_core::rules::Algorithm;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    Unknown,
    Algorithm(Algorithm),

    // What a list is.
    Path,
    /// Names a path before a list, and its length before a number.
    Moves,
    Order,
    /// Announces one expansion.
    Taking,
    Visited,
    Frontier,
    Scenery,
    Expected,
    /// Marks a value from the middle of the search.
    Partial,
    Final,
    /// The list runs from the goal to the start.
    Backward,

    // What a cell is.
    Start,
    Goal,
    Parent,
    Row,
    Column,
    X,
    Y,

    // What a number is.
    Cost,
    Least,
    Distance,
    Total,
    Length,
    /// The cost of a route to some cell.
    G,
    Estimate,
    Time,
    TimeUnit,
    /// Things that are counted, and settings.
    Statistic,
    /// "Number of", which leaves it to another word to say of what.
    Counter,
    /// What a running number may follow.
    Index,
    /// Makes a cost that of something other than the path.
    Each,
    Infinite,

    // Moves.
    Way(Direction),
    /// May stand among moves.
    Going,

    // How the search ended.
    Not,
    Nothing,
    Found,
    Unreachable,
    Failed,
    Crash,
    /// Makes "no path" less than the result of a whole search.
    Qualifier,
    /// Things other than a path that a computer fails to find.
    System,
}

const WORDS: &[(Sense, &str)] = &[
    (Sense::Algorithm(Algorithm::AStar), "a* astar"),
    (Sense::Algorithm(Algorithm::Dijkstra), "dijkstra dijkstras ucs uniform"),
    (Sense::Algorithm(Algorithm::Greedy), "greedy gbfs"),
    (Sense::Algorithm(Algorithm::Bfs), "bfs breadth"),
    (Sense::Algorithm(Algorithm::Dfs), "dfs"),
    (Sense::Algorithm(Algorithm::Iddfs), "iddfs ids"),
    (Sense::Algorithm(Algorithm::IdaStar), "ida* idastar"),
    (Sense::Algorithm(Algorithm::Jps), "jps"),
    (
        Sense::Path,
        "path paths route solution plan way waypoints trajectory shortestpath finalpath camino ruta \
         solución solucion caminho rota solução chemin pfad weg lösung percorso ścieżka jalur yol \
         путь маршрут",
    ),
    (Sense::Moves, "moves actions directions steps pasos passos schritte étapes"),
    (
        Sense::Order,
        "expanded expansion expansions expansionorder expandednodes order trace popped dequeued \
         traversal expandidos expandiert",
    ),
    (Sense::Taking, "expanding expand pop popping dequeue visiting visit exploring processing"),
    (
        Sense::Visited,
        "visited visitorder explored closed seen visitados explorados besucht visités",
    ),
    (
        Sense::Frontier,
        "frontier fringe open queue stack heap neighbor neighbors neighbour neighbours successor \
         successors child children parents came push pushed pushing add added adding enqueue \
         enqueued queued discovered generated skip skipped skipping discarded update updated \
         updating relax relaxed relaxing checking considering trying backtrack backtracking",
    ),
    (Sense::Scenery, "grid wall walls obstacle obstacles barriers blocked"),
    (Sense::Expected, "expected reference"),
    (Sense::Partial, "far current partial cumulative accumulated tentative new"),
    (Sense::Final, "final"),
    (Sense::Backward, "reverse reversed backward backwards"),
    (Sense::Start, "start starting source src origin initial"),
    (Sense::Goal, "goal target end destination dest exit finish arrived"),
    (Sense::Parent, "parent prev previous predecessor via"),
    (Sense::Row, "row fila linha ligne zeile"),
    (Sense::Column, "col column columna coluna colonne spalte"),
    (Sense::X, "x"),
    (Sense::Y, "y"),
    (
        Sense::Cost,
        "cost costs costing totalcost pathcost mincost price coste costo custo coût kosten \
         gesamtkosten koszt biaya maliyet стоимость",
    ),
    (Sense::Least, "optimal optimum cheapest minimum minimal min least lowest best shortest"),
    (Sense::Distance, "distance dist distancia distância weight energy fuel effort risk travel"),
    (Sense::Total, "total sum result answer"),
    (Sense::Length, "length len long depth hops longitud longueur länge comprimento"),
    (Sense::G, "g f gscore fscore gcost fcost"),
    (
        Sense::Estimate,
        "h hscore hcost heuristic estimate estimated remaining manhattan euclidean octile \
         chebyshev linear",
    ),
    (Sense::Time, "time tiempo tempo temps zeit"),
    (
        Sense::TimeUnit,
        "ms µs μs us ns sec secs second seconds millis millisecond milliseconds microseconds \
         nanoseconds segundos sekunden secondes",
    ),
    (
        Sense::Statistic,
        "nodes states cells vertices edges tiles squares iterations loops calls checks \
         comparisons evaluations updates operations pushes pops nodos nós knoten noeuds nœuds \
         elapsed runtime execution duration cpu real user sys memory ram bytes kb mb kib mib \
         size shape rows cols columns width height dimensions seed version python java pygame sdl \
         rate factor ratio density max maximum peak limit bound threshold code status pid id \
         student errors warnings tests passed",
    ),
    (Sense::Counter, "number count num"),
    (
        Sense::Index,
        "iteration iter index test case run trial round level line problem question task part \
         assignment homework hw lab project exercise week maze map",
    ),
    (Sense::Each, "per each diagonal straight edge terrain average avg search"),
    (Sense::Infinite, "inf infinity infinite nan ∞"),
    (Sense::Way(N), "north up ↑ ⬆"),
    (Sense::Way(NE), "northeast upright ↗"),
    (Sense::Way(E), "east right → ➡"),
    (Sense::Way(SE), "southeast downright ↘"),
    (Sense::Way(S), "south down ↓ ⬇"),
    (Sense::Way(SW), "southwest downleft ↙"),
    (Sense::Way(W), "west left ← ⬅"),
    (Sense::Way(NW), "northwest upleft ↖"),
    (
        Sense::Going,
        "go going move moved moving walk head take step then and direction dir action robot agent \
         some ok",
    ),
    (
        Sense::Not,
        "no not cannot can't couldn't doesn't didn't isn't unable never kein keine keinen aucun \
         aucune pas não nenhum sin nessun нет не",
    ),
    (Sense::Nothing, "none null nil nothing undefined false nullopt"),
    (
        Sense::Found,
        "found find reachable reached reach exist exists possible solvable solved success encontró \
         encontrado encontrada encontrar existe trouvé gefunden найден",
    ),
    (Sense::Unreachable, "unreachable impossible unsolvable nopath inalcanzable bulunamadı"),
    (Sense::Failed, "fail failed failure"),
    (
        Sense::Crash,
        "traceback exception error panicked panic segmentation segfault killed aborted terminate \
         terminated timed timeout exceeded overflow denied fatal interrupt interrupted sigsegv \
         sigabrt sigkill dumped corruption corrupted crashed unrecognized tcache violation violación fehler speicherzugriffsfehler \
         erreur erro errore ошибка",
    ),
    (
        Sense::Qualifier,
        "yet todo submitted implemented shorter cheaper better other another alternative",
    ),
    (Sense::System, "command file directory module class specified recognized such"),
];

/// Chinese, Japanese and Korean run words together, so the first of these that a phrase holds counts.
const PARTS: &[(Sense, &str)] = &[
    (
        Sense::Unreachable,
        "无解 无法到达 未找到路径 没有找到路径 没有路径 找不到路径 経路が見つかりません",
    ),
    (Sense::Cost, "代价 成本 花费 コスト 비용"),
    (Sense::Distance, "距离 距離"),
    (Sense::Length, "长度 長さ"),
    (Sense::Path, "路径 路徑 経路 경로"),
];

/// What a word means, in any letter case.
pub fn sense(word: &str) -> Sense {
    static SENSES: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
        let each = |&(sense, words): &(Sense, &'static str)| {
            words.split_whitespace().map(move |word| (word, sense))
        };
        WORDS.iter().flat_map(each).collect()
    });
    let word = word.to_lowercase().replace('’', "'");
    let by_part = || {
        let holds = |parts: &str| !word.is_ascii() && parts.split(' ').any(|it| word.contains(it));
        PARTS.iter().find(|(_, parts)| holds(parts)).map(|(sense, _)| sense)
    };
    SENSES.get(word.as_str()).or_else(by_part).copied().unwrap_or(Sense::Unknown)
}
