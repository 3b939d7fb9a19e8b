//! Which of a student's files holds the search.

const SEARCH_WORDS: &str = "astar a_star bfs dfs dijkstra greedy heuristic frontier fringe open_ \
    closed visited explored neighbo parent came_from heappop popleft goal while";

pub fn is_test(file: &str) -> bool {
    file.starts_with("test") || file.ends_with("_test.py") || file.ends_with("_tests.py")
}

/// Berkeley's project has dozens of files, of which students write the search in this one.
pub fn is_berkeley_search(file: &str, source: &str) -> bool {
    file == "search.py" && source.contains("getStartState")
}

/// The file that ranks highest is the one to test.
pub fn rank(file: &str, source: &str) -> impl Ord + use<> {
    (
        source.contains("def gridstep_solve"),
        is_berkeley_search(file, source),
        !is_test(file),
        search_words(source),
    )
}

pub fn is_search(source: &str) -> bool {
    search_words(source) >= 4
}

fn search_words(source: &str) -> usize {
    let lowered = source.to_lowercase();
    SEARCH_WORDS.split(' ').filter(|word| lowered.contains(word)).count()
}
