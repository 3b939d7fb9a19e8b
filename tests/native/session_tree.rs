//! The search tree in a session: by line, in practice, on the map and on paper.

use crate::tree::{REOPENING, settings};
use gridstep_app::scene::Palette;
use gridstep_app::session::Session;
use gridstep_core::choice::Choice;
use gridstep_core::rules::Algorithm;

fn session(text: &str, options: &str) -> Session {
    let mut session = Session::open(Some(text), &settings(options)).unwrap();
    while session.work() {}
    session
}

#[test]
fn line_by_line_a_route_appears_with_its_line() {
    let counts = |options: &str, lines| {
        let mut session = session(REOPENING, options);
        let count = |_| {
            let view = session.tree(&Palette::LIGHT).unwrap();
            session.advance(1).unwrap();
            view.nodes.len()
        };
        (0..lines).map(count).collect::<Vec<_>>()
    };
    // Take S, queue A, queue B, take B, queue C.
    assert_eq!(counts("step=1 line=0", 5), [1, 2, 3, 3, 4]);
    // The first round prunes A and B and backtracks, before the second begins and enters S.
    assert_eq!(counts("algorithm=iddfs step=2 line=0", 6), [2, 3, 3, 0, 1, 1]);
}

#[test]
fn practice_shows_no_tree_until_the_round_is_over() {
    let session = session(REOPENING, "mode=practice");
    assert!(session.tree(&Palette::LIGHT).is_none());
    for kind in ["tree", "tree-worksheet"] {
        let refusal = session.export(kind, "").err().unwrap().to_string();
        assert!(refusal.contains("give the answers away"), "{refusal}");
    }
}

#[test]
fn a_branch_lights_its_own_route_until_the_search_changes() {
    let mut session = session(REOPENING, "step=4");
    let picture = |session: &Session| session.scene(0, &Palette::LIGHT).shapes;
    let nodes = session.tree(&Palette::LIGHT).unwrap().nodes;
    let [by_a, by_b] = [&nodes[2], &nodes[4]];
    session.select(Some(by_a.place));
    let place_alone = picture(&session);
    let lit = [by_a, by_b].map(|node| {
        session.select_branch(node.id);
        assert_eq!(session.overview().selected, Some(by_a.place));
        picture(&session)
    });
    assert!(lit[0] != lit[1] && !lit.contains(&place_alone));

    let stamp = session.tree_stamp();
    session.set("algorithm", Some("bfs")).unwrap();
    session.set("algorithm", None).unwrap();
    while session.work() {}
    session.seek(4).unwrap();
    assert!(picture(&session) == place_alone && session.tree_stamp() != stamp);
}

#[test]
fn the_worksheet_keeps_the_tree_for_its_key() {
    let text = session(REOPENING, "").export("tree-worksheet", "").unwrap().text;
    let [_, sheet, key] = text.split("<section").collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert!(sheet.contains("Draw the search tree") && !sheet.contains("step 1<"));
    assert!((1..=6).all(|step| key.contains(&format!(">step {step}"))));
    assert!(key.contains("Path: S → A → C → G. Cost: 7, the cheapest."), "{key}");
}

#[test]
fn the_tree_of_every_variant_fits_its_page() {
    for board in [REOPENING, "S..\n..G", "1 2\n3 4"] {
        for algorithm in Algorithm::ALL.iter().filter(|it| !it.traits().jumps) {
            let session = session(board, &format!("algorithm={}", algorithm.name()));
            let variants = session.export("tree-worksheet", "20");
            let text = variants.unwrap_or_else(|error| panic!("{algorithm:?}: {error}")).text;
            assert_eq!(text.matches("<section").count(), 40);
            assert_eq!(text.matches("Answer key").count(), 20);
        }
    }
}
