//! `gridstep test` as a command: its calls, its files and its exit codes.

use crate::cli::{Run, folder, run_in, run_with};
use crate::programs::read;
use serde_json::{Value, json};
use std::fs;

pub fn sound() -> String {
    read("astar_heap.py")
}

/// It never goes right.
pub fn faulty() -> String {
    sound().replace("(0, -1), (0, 1)]", "(0, -1), (0, -1)]")
}

/// One field of each report that `--json` printed.
pub fn column(run: &Run, field: &str) -> Value {
    let reports: Vec<Value> = serde_json::from_str(&run.out).expect(&run.err);
    reports.iter().map(|report| report[field].clone()).collect()
}

#[test]
fn a_failure_is_told_in_full_and_its_trace_is_written() {
    let home = folder("test-failure", &[("a.py", &faulty())]);
    let run = run_in(&home, "test a.py --trace run.trace.json");
    assert_eq!((run.code, &*run.err), (1, ""));
    let mut rest = &*run.out;
    for part in ["Run as: astar(", "\nFAILED ", "S start, G goal", "\na.py:", "As a unit test:"] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {}", run.out)).1;
    }
    let trace: Value =
        serde_json::from_slice(&fs::read(home.join("run.trace.json")).unwrap()).unwrap();
    assert!(trace["events"].as_array().unwrap().iter().any(|event| event["type"] == "expanding"));
    assert_eq!(fs::read_dir(&home).unwrap().count(), 2, "the program's folder is left as it was");
}

#[test]
fn a_pass_exits_with_0_and_an_unsure_program_with_1() {
    let home = folder("test-codes", &[("a.py", &sound()), ("b.py", "print('hello')")]);
    let run = run_in(&home, "test a.py");
    assert!(run.code == 0 && run.out.contains("\nPASSED "), "{}", run.out);
    let run = run_in(&home, "test b.py");
    assert!(run.code == 1 && run.out.contains("\nUNSURE "), "{}", run.out);
    assert!(run.out.contains("gridstep_solve"), "{}", run.out);
}

#[test]
fn the_given_map_is_tried_with_the_given_ends() {
    let rare =
        "    if len(grid[0]) == 47 and goal == (0, 45):\n        return None\n    rows, cols =";
    let (program, map) = (sound().replace("    rows, cols =", rare), ".".repeat(45));
    let home = folder("test-map", &[("a.py", &program), ("row.maze", &format!("S{map}G"))]);
    let run = run_in(&home, "test a.py --map row.maze --goal 0,45 --json");
    assert_eq!(column(&run, "failure"), json!(["missed"]));
    assert_eq!(column(&run, "witness")[0]["goal"], json!([0, 45]));
}

#[test]
fn a_class_gets_a_row_each_in_every_output_and_can_be_tested_again() {
    let (sound, faulty) = (format!("import random, util\nrandom.seed(1)\n{}", sound()), faulty());
    let files = [
        ("ann.py", &*sound),
        ("binary.py", "\x01\x02\0\0"),
        ("quits.py", "import os\nos._exit(3)"),
        ("random.py", &faulty),
        ("util.py", ""),
    ];
    let home = folder("test-class", &files);
    let run = run_in(&home, "test . --csv results.csv --gradescope results.json");
    assert_eq!(run.code, 1);
    assert!(run.out.ends_with("\n4 programs: 1 passed, 1 failed, 2 unsure.\n"), "{}", run.out);
    let file = |name| fs::read_to_string(home.join(name)).unwrap();
    let table = file("results.csv");
    let verdicts: Vec<_> = table.lines().map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!(verdicts, ["verdict", "passed", "unsure", "unsure", "failed"]);
    let results: Value = serde_json::from_str(&file("results.json")).unwrap();
    assert_eq!([0, 3].map(|at| &results["tests"][at]["score"]), [1, 0]);

    let again = run_in(&home, "test random.py --csv results.csv --gradescope results.json --json");
    assert_eq!(column(&again, "program"), json!(["random.py"]));
    assert_eq!(file("results.csv").lines().count(), 2);
}

#[test]
fn a_bad_call_exits_with_2_and_writes_nothing() {
    let files =
        [("a.py", "import b"), ("b.py", ""), ("c.py", "pass"), ("m.txt", "S#G"), ("n.md", "x")];
    let home = folder("test-bad", &files);
    fs::create_dir(home.join("empty")).unwrap();
    for (call, words) in [
        ("", "<PROGRAM>"),
        ("nowhere.py", "nowhere.py: "),
        ("-", "not standard input"),
        ("empty", "no Python program"),
        ("a.py --python nowhere", "needs Python 3.9 or later"),
        ("a.py --moves 5", "\"moves\" must be"),
        ("a.py --seed x", "--seed"),
        ("a.py --start 0,0", "add --map"),
        ("a.py --wall 1", "--program-wall"),
        ("a.py --map nowhere.txt", "nowhere.txt: "),
        ("a.py --map m.txt --start 0,1", "wall"),
        ("a.py --run true --call f()", "cannot be used with"),
        ("a.py --run=", "needs a command"),
        ("a.py c.py --trace t.json", "takes one program"),
        ("a.py --json --csv -", "only one"),
        ("a.py --csv a.py", "is an input"),
        ("a.py --trace b.py", "is an input"),
        ("a.py --map m.txt --gradescope m.txt", "is an input"),
        ("--csv c.py a.py", "a program's name"),
        ("a.py --csv n.md", "does not hold earlier results"),
        ("a.py --csv out --trace out", "two outputs"),
        ("a.py --csv nowhere/out.csv", "no such folder"),
        ("a.py --csv empty", "is a folder"),
    ] {
        let run = run_in(&home, &format!("test {call}"));
        assert!(run.code == 2 && run.err.contains(words), "{call}: {}", run.err);
        assert_eq!(run.out, "", "{call}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(home.join(name)).unwrap(), text);
    }
    assert_eq!(fs::read_dir(&home).unwrap().count(), files.len() + 1);
}

#[test]
fn a_program_is_read_in_any_encoding_and_under_any_name() {
    let home = folder("test-encodings/übung 1", &[]);
    let text = format!("# coding: latin-1\nassert 'é' == chr(233)\n{}", faulty());
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        ("plain.py", format!("\n\n{}", faulty()).into_bytes()),
        ("Zoë's.py", text.chars().map(|letter| letter as u8).collect()),
        ("迷路.py", windows.clone().into_bytes()),
        ("wide 16.py", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(home.join(name), bytes).unwrap());
    let names = files.map(|file| file.0);
    let run = run_with(&home, &[&["test", "--json"][..], &names].concat());
    assert_eq!(column(&run, "program"), json!(names));
    assert_eq!(column(&run, "file"), json!(names));
    let lines = column(&run, "line");
    assert!(lines[0].is_u64() && lines == json!(vec![&lines[0]; 4]), "{lines}");
}

#[test]
fn control_characters_reach_no_output() {
    let crashes = sound().replace("return None", "raise KeyboardError('\\x1b[2J\\x9b\\x07')");
    let crashes = format!("class KeyboardError(Exception): pass\n{crashes}");
    let home = folder(
        "test-controls",
        &[("a.py", &crashes.replace("current == goal:", "current == goal and rows != 1:"))],
    );
    for call in ["test a.py", "test a.py --json"] {
        let run = run_in(&home, call);
        assert!(run.out.contains("[2J"), "{}", run.out);
        assert!(!run.out.contains(['\x1b', '\u{9b}', '\x07']), "{call}");
    }
}

#[test]
fn what_goes_beyond_plain_grids_is_refused() {
    let goals = r#"{"grid": [[1, 1, 1]], "start": [0, 1], "goals": [[0, 0], [0, 2]]}"#;
    let graph = r#"{"edges": [["S", "G", 1]], "start": "S", "goal": "G"}"#;
    let files =
        [("a.py", &*sound()), ("goals.json", goals), ("graph.json", graph), ("map.txt", "S.G")];
    let home = folder("test-beyond", &files);
    for (flags, what) in [
        ("--move-cost climb", "a move's cost"),
        ("--heuristic dx+dy", "a formula for h"),
        ("--visit all", "all goals"),
        ("--revisit tree --map map.txt", "tree search"),
        ("--order alphabetical", "order of neighbors"),
        ("--map goals.json", "several goals"),
        ("--map graph.json", "a graph"),
    ] {
        let run = run_in(&home, &format!("test a.py {flags}"));
        assert!(
            run.code == 2 && run.out.is_empty() && run.err.contains(what),
            "{flags}: {}",
            run.err
        );
    }
}
