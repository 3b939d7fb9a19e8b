//! Which panels may show. A page asks for those that it wants, and gets those not held back.

use crate::session::playhead::Playhead;
use crate::workspace::Mode;
use gridstep_core::choice;
use gridstep_core::choice::Choice;

choice! {
    Panel {
        Legend = "legend", "Legend";
        Controls = "controls", "Step and play";
        Sentence = "sentence", "Why the step happened";
        Algorithms = "algorithms", "Algorithm buttons";
        View = "view", "Zoom, full screen";
        Player = "player", "Player";
        Verdict = "verdict", "Verdict";
        Frontier = "frontier", "Frontier";
        Tree = "tree", "Search tree";
        Code = "code", "Pseudocode";
        Cell = "cell", "Cell details";
        Rules = "rules", "Rules";
        Heuristics = "heuristics", "Heuristics";
        Reading = "reading", "How the file was read";
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Always,
    AtEnd,
    Never,
}

/// The one place that decides it.
fn shown(panel: Panel, playhead: Playhead) -> Shown {
    use Panel::*;
    match panel {
        // These are about our own search.
        Algorithms | Code | Heuristics | Player if playhead.is_on_trace() => Shown::Never,
        Player if playhead.workspace.board.graph().is_some() => Shown::Never,
        // A program is judged by its own moves and costs.
        Algorithms | Rules | Reading if playhead.mode() == Mode::Program => Shown::Never,
        // These tell nothing of how the search goes.
        Legend | Algorithms | View | Rules | Reading => Shown::Always,
        _ if !playhead.mode().is_exercise() => Shown::Always,
        Verdict | Tree if playhead.mode() == Mode::Practice => Shown::AtEnd,
        Controls | Sentence | Player | Verdict | Frontier | Tree | Code | Cell | Heuristics => {
            Shown::Never
        }
    }
}

/// The panels that may not show now.
pub fn held_back(playhead: Playhead) -> Vec<Panel> {
    let is_held = |&panel: &Panel| match shown(panel, playhead) {
        Shown::Always => false,
        Shown::AtEnd => !playhead.is_at_end(),
        Shown::Never => true,
    };
    Panel::ALL.iter().copied().filter(is_held).collect()
}

/// Those of them that no later step will show either.
pub fn never_shown(playhead: Playhead) -> Vec<Panel> {
    Panel::ALL.iter().copied().filter(|&panel| shown(panel, playhead) == Shown::Never).collect()
}
