//! The one state: its settings, its edits, and its trips through files and links.

use crate::support::*;
use base64::Engine;
use gridstep_app::workspace::{EXAMPLES, Mode, Workspace, line_between, parse_fragment};
use gridstep_core::choice::Choice;
use gridstep_core::error::Error;
use gridstep_core::map::{Cell, Map};
use gridstep_core::search::Side;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

pub fn follow(link: &str) -> Result<Workspace, Error> {
    let settings = parse_fragment(link)?;
    Workspace::open(None, &settings)?.with_settings(&settings)
}

pub fn any_workspace() -> impl Strategy<Value = Workspace> {
    let settings = vec![
        ("preset", "homework"),
        ("algorithm", "idastar"),
        ("moves", "8"),
        ("corners", "one"),
        ("costs", "unit"),
        ("diagonal", "sqrt2"),
        ("count-start", ""),
        ("heuristic", "octile"),
        ("weight", "1.25"),
        ("order", "W,NE"),
        ("ties", "lifo"),
        ("revisit", "never"),
        ("goalTest", "generated"),
        ("goal", "-4,99"),
        ("compare", "bfs order=S,N preset=cs50"),
        ("step", "17"),
        ("step", "end"),
        ("line", "3"),
        ("axes", "plot"),
        ("zoom", "3.3333333333333335,0.1,1"),
        ("show-flaws", ""),
        ("showTie", "yes"),
        ("choices", "2:1,0 7:0,0"),
        ("seed", "4294967295"),
        ("exact-ties", ""),
        ("ask-numbers", ""),
    ];
    let text = || "(?s).{0,12}|[\\\\nr:\n\r \u{2212}\u{a0}]{0,8}";
    (any_map(), any_choice(), select(Mode::ALL), subsequence(settings, 0..26), text(), text())
        .prop_map(|(mut map, kind, mode, settings, title, answer)| {
            map.kind = kind;
            let mut workspace = Workspace::new(map);
            for (name, value) in settings.into_iter().chain([
                ("title", &*title),
                ("answer", &answer),
                ("mode", mode.name()),
            ]) {
                workspace.set(name, Some(value)).unwrap();
            }
            workspace
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_state_survives_a_link_and_a_file(workspace in any_workspace()) {
        prop_assert_eq!(&follow(&workspace.link().unwrap()).unwrap(), &workspace);
        prop_assert_eq!(&Workspace::load(&workspace.save().unwrap()).unwrap(), &workspace);
    }

    #[test]
    fn a_cut_or_changed_link_says_so(workspace in any_workspace(), place in any::<prop::sample::Index>()) {
        let link = workspace.link().unwrap();
        let place = 3 + place.index(link.len() - 3);
        prop_assert!(follow(&link[..place]).unwrap_err().to_string().contains("damaged"));
        let changed = format!("{}{}{}", &link[..place], if &link[place..=place] == "A" { "B" } else { "A" }, &link[place + 1..]);
        // Deflate has padding bits, whose change does no harm.
        prop_assert!(follow(&changed).ok().is_none_or(|opened| opened == workspace));
    }

    #[test]
    fn a_stroke_has_no_gaps(ends in prop::array::uniform4(0..60i32)) {
        let (from, to) = (Cell::new(ends[0], ends[1]), Cell::new(ends[2], ends[3]));
        let line: Vec<Cell> = line_between(from, to).take(999).collect();
        prop_assert_eq!((line[0], line[line.len() - 1]), (from, to));
        prop_assert!(line.windows(2).all(|pair| pair[0].row.abs_diff(pair[1].row) + pair[0].col.abs_diff(pair[1].col) == 1));
    }

    #[test]
    fn an_edited_map_searches_like_a_fresh_one(map in any_map(), rules in any_rules(), edits in prop::collection::vec((0..9, 0..9, select(vec![None, Some(1.0), Some(0.5)])), 0..20)) {
        let mut workspace = Workspace::new(map.clone());
        for (row, col, tile) in edits {
            workspace.paint(Cell::new(row, col), tile).unwrap();
        }
        prop_assert_eq!(workspace.grid().unwrap().kind, map.kind);
        let fresh = Map::from_fn(map.rows(), map.cols(), &mut |cell| workspace.grid().unwrap().cost(cell)).unwrap();
        let solve = |on| gridstep_core::search::Grid::new(on, rules, map.start.unwrap(), map.goal.unwrap()).unwrap().solve();
        prop_assert_eq!(solve(workspace.grid().unwrap()), solve(&fresh));
    }
}

#[test]
fn links_can_be_written_by_hand() {
    let workspace = follow("#example=drone&algorithm=bfs&title=Week%203&step=end").unwrap();
    assert_eq!(workspace.title, "Week 3");
    assert_eq!(workspace.problem(0).unwrap().solve().unwrap().path.len(), 3);
    assert_eq!(
        follow("map=S.%23/..G").unwrap().board,
        gridstep_formats::parse("S.#\n..G").unwrap().into()
    );
    assert_eq!(follow("compare=bfs").unwrap().run_count(), 2);
    assert!(follow("algoritm=bfs").unwrap_err().to_string().contains("no option \"algoritm\""));
}

#[test]
fn data_from_a_newer_version_is_named_as_such() {
    assert!(follow("v=99&state=AAAA").unwrap_err().to_string().contains("newer"));
    assert!(
        Workspace::load("gridstep workspace 99\nall: new")
            .unwrap_err()
            .to_string()
            .contains("newer")
    );
}

#[test]
fn a_link_that_inflates_past_the_limit_is_refused() {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 3 << 20], 6);
    let link =
        format!("v=1&state={}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert!(follow(&link).unwrap_err().to_string().contains("more than the 1 MB"));
}

#[test]
fn a_map_too_large_for_a_link_is_pointed_to_a_file() {
    let map = gridstep_core::map::generate(gridstep_core::map::Generator::Scattered, 400, 400, 1)
        .unwrap();
    assert!(Workspace::new(map).link().unwrap_err().to_string().contains("HTML file"));
}

#[test]
fn a_damaged_file_names_the_line() {
    let error = |text: &str| {
        Workspace::load(&format!("gridstep workspace 1\n{text}")).unwrap_err().to_string()
    };
    assert!(error("map: 2,2\n1 1\n1 x\n").starts_with("line 4, column 3"));
    assert!(error("moves: 6\nmap: 1,1\n1\n").starts_with("line 2,"));
    assert!(error("map: 2,2\n1*2\n").contains("cut short"));
    assert!(error("map: 99999,2\n").contains("4096"));
}

#[test]
fn no_wall_hides_under_an_endpoint() {
    let mut workspace = Workspace::new(gridstep_formats::parse("S#.\n.#G").unwrap());
    workspace.paint(Cell::new(0, 0), None).unwrap();
    assert!(workspace.grid().unwrap().is_floor(Cell::new(0, 0)));
    workspace.resize(2, 2).unwrap();
    assert_eq!(
        (workspace.grid().unwrap().goal, workspace.grid().unwrap().cost(Cell::new(1, 1))),
        (Some(Cell::new(1, 1)), Some(1.0))
    );
    workspace.place(Side::Start, Cell::new(0, 1)).unwrap();
    assert!(workspace.grid().unwrap().is_floor(Cell::new(0, 1)));
}

#[test]
fn every_example_runs() {
    for example in EXAMPLES {
        let outcome = example.workspace().problem(0).unwrap().solve().unwrap();
        assert_eq!(outcome.found(), example.name != "no-path", "{}", example.name);
    }
}

#[test]
fn a_figure_from_a_newer_version_is_refused_by_name() {
    let error = Workspace::open(Some("S.G"), &[("v".into(), "99".into())]).unwrap_err();
    assert!(error.to_string().contains("newer gridstep: it is version 99"), "{error}");
}
