//! What pictures and step tables hold.

use crate::cli::{folder, run_in};
use crate::support::posed;
use crate::support::{problem, seeded};
use gridstep_app::scene::{Palette, Surface, Transform};
use gridstep_app::session::{Session, Tool};
use gridstep_app::workspace::{Workspace, parse_fragment};
use gridstep_core::map::{Cell, Map};
use gridstep_core::timeline::Timeline;
use gridstep_teach::explain::{TableFormat, table};
use proptest::prelude::*;

pub fn open(link: &str) -> Session {
    let mut session = Session::open(None, &parse_fragment(link).unwrap()).unwrap();
    while session.work() {}
    session
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_figure_holds_every_cell_that_is_on_screen(
        (rows, cols) in (1..=14usize, 1..=14usize),
        (width, height) in (300.0..1600.0, 200.0..900.0),
        zoom in 1.0..4.0,
        pan in (-400.0..400.0, -400.0..400.0),
    ) {
        // Each cell is told by its cost.
        let name = |cell: Cell| 100 + cell.row * 14 + cell.col;
        let map = Map::from_fn(rows, cols, &mut |cell| Some(name(cell).into())).unwrap();
        let mut session = Session::new(Workspace::new(map.clone()));
        session.set_surface(Surface { width, height, font_size: 12.0 });
        session.zoom(zoom, None);
        session.pan(pan);
        let (svg, (rows, cols)) = (session.figure().svg(""), session.view().grid().unwrap().visible());
        for cell in map.cells() {
            let is_on_screen = rows.contains(&cell.row) && cols.contains(&cell.col);
            prop_assert_eq!(svg.contains(&format!(">{}<", name(cell))), is_on_screen, "{}", cell);
        }
    }

    #[test]
    fn a_block_of_any_size_is_drawn_whole(first in 0..300, rows in 1..300, cols in 1..1500) {
        let map = Map::from_fn(600, 1800, &mut |_| None).unwrap();
        let block = (first..first + rows, first..first + cols);
        let surface = Surface::fitting_block(&map, &block, 1100.0, 1100.0, 12.0);
        let (rows, cols) = Transform::of_block(&map, &block, surface).visible();
        for (shown, asked) in [(rows, block.0), (cols, block.1)] {
            prop_assert!(shown.start <= asked.start && shown.end >= asked.end);
        }
    }
}

const TERRAIN: &str = "map=77 88 99/66 -1 55/44 33 22&start=0,0&goal=2,2";
const LEVEL: &str = "map=1 1 1/1 -1 1/1 1 1&start=0,0&goal=2,2";

#[test]
fn under_unit_costs_terrain_looks_like_level_floor() {
    let looks = |map: &str, settings: &str| {
        let session = open(&format!("{map}&preset=tutorial&{settings}"));
        let legend: Vec<String> =
            session.legend(&Palette::LIGHT).into_iter().map(|key| key.label).collect();
        let sheet = session.export("worksheet", "").map(|sheet| sheet.text).ok();
        (session.scene(0, &Palette::LIGHT).svg(""), legend, session.figure().svg(""), sheet)
    };
    for settings in
        ["step=2", "step=end", "mode=practice", "mode=check&answer=EESS", "algorithm=jps"]
    {
        assert!(looks(TERRAIN, settings) == looks(LEVEL, settings), "{settings}");
    }
    assert!(looks(TERRAIN, "costs=cell").0.contains(">88<"));
}

#[test]
fn the_cost_tool_shows_costs_that_are_not_in_force_and_says_so() {
    let mut session = open(&format!("{TERRAIN}&costs=unit"));
    session.pick_tool(Tool::Cost);
    assert!(session.scene(0, &Palette::LIGHT).svg("").contains(">88<"));
    assert!(session.legend(&Palette::LIGHT).iter().any(|key| key.label.contains("not in force")));
    assert!(!session.figure().svg("").contains(">88<"));
}

#[test]
fn a_step_table_is_whole_or_says_what_it_lacks() {
    let field = |side: usize| vec![vec!["1"; side].join(" "); side].join("\n");
    let export = |side| {
        let session =
            open(&format!("map={}&algorithm=bfs&step=end", field(side).replace('\n', "/")));
        session.export("table", "markdown").unwrap()
    };
    let whole = export(35);
    assert!(whole.text.contains("\n| 1225 | (34, 34) |") && whole.losses.is_empty());

    let cut = export(101);
    assert!(cut.text.contains("\n| 10000 |") && cut.text.contains("10001 to 10201 are left out"));
    assert!(cut.losses[0].contains("first 10000 of 10201") && cut.losses[1].contains("first 40"));
    let folder = folder("cut", &[("map.txt", &field(101))]);
    let run = run_in(&folder, "solve map.txt --algorithm bfs --table steps.csv");
    assert!(cut.losses.iter().all(|loss| run.err.contains(loss)), "{}", run.err);
}

#[test]
fn a_downloaded_table_is_marked_for_a_spreadsheet() {
    let csv = open("example=drone&step=end").export("table", "csv").unwrap().text;
    assert!(csv.starts_with('\u{feff}') && csv.contains('→'));
}

#[test]
fn a_latex_title_holds_only_what_pdflatex_can_set() {
    let timeline = Timeline::complete(&posed(&problem(&[[1.0]], ""))).unwrap();
    for (title, written, is_lossy) in [
        ("ε = 2, h ≤ h*", r"$\varepsilon$ = 2, h $\le$ h*", false),
        ("José ← Jose\u{301}", r"José $\gets$ Jos\'{e}", false),
        ("Wałęsa", r"Wał\c{e}sa", false),
        ("迷", r"\ifdefined\Umathchar 迷\else?\fi{}", true),
    ] {
        let table = table(&timeline, title, TableFormat::Latex).unwrap();
        assert_eq!(table.text.lines().next().unwrap(), format!("\\subsection*{{{written}}}"));
        assert_eq!(!table.losses.is_empty(), is_lossy);
    }
}
