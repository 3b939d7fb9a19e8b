//! What the command does to files on disk.

use crate::cli::{DRONE, folder, run_in};
use gridstep_formats::Format;
use std::fs;

#[test]
fn two_outputs_may_not_be_one_file() {
    let folder = folder("twice", &[("map.txt", DRONE), ("old.csv", "old")]);
    for outputs in ["-o new.csv --table ./new.csv", "--svg old.csv --table ../twice/old.csv"] {
        let run = run_in(&folder, &format!("solve map.txt {outputs}"));
        assert!(
            run.code == 2 && run.out.is_empty() && run.err.contains("two outputs"),
            "{outputs}"
        );
    }
    assert_eq!(fs::read_to_string(folder.join("old.csv")).unwrap(), "old");
    assert!(!folder.join("new.csv").exists());
}

#[test]
fn csv_is_marked_for_excel_only_on_request() {
    let folder = folder("excel", &[("José.txt", DRONE)]);
    let plain = run_in(&folder, "solve José.txt --table plain.csv");
    let excel = run_in(&folder, "solve José.txt --table excel.csv --excel");
    assert!(plain.err.contains("add --excel") && !excel.err.contains("--excel"));
    let file = |name| fs::read_to_string(folder.join(name)).unwrap();
    assert!(file("plain.csv").starts_with("José.txt\nstep,") && file("plain.csv").contains('→'));
    assert_eq!(file("excel.csv"), format!("\u{feff}{}", file("plain.csv")));
}

#[test]
fn ascii_needs_no_mark_and_a_map_is_ascii() {
    let map =
        gridstep_formats::parse("Carte de José\n1 −1 0.5\n0 1 1\nstart 0 0\ngoal 1 2").unwrap();
    let csv = gridstep_formats::write(&map, Format::Csv).unwrap().text;
    assert_eq!(gridstep_formats::for_spreadsheet(&csv), csv);
}

#[cfg(unix)]
mod in_a_shell {
    use super::*;
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::process::{Command, Output};

    fn shell(folder: &Path, script: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", &script.replace("gridstep", "\"$0\""), env!("CARGO_BIN_EXE_gridstep")]);
        shell.current_dir(folder).output().unwrap()
    }

    #[test]
    fn an_input_is_never_written_over() {
        let scenario = "version 1\n0 m.txt 4 4 0 0 1 0 3\n";
        let files = [("m.txt", DRONE), ("m.scen", scenario), ("answer.txt", "E E S")];
        let folder = folder("overwrite", &files);
        assert!(shell(&folder, "ln m.txt hard.csv && ln -s m.txt soft.csv").status.success());
        for call in [
            "solve m.txt -o ../overwrite/m.txt",
            "solve - -o m.txt < m.txt",
            "solve /dev/stdin -o m.txt < m.txt",
            "--version > /dev/null; cat m.txt | gridstep solve - -o m.txt",
            "--version > /dev/null; cat m.txt | gridstep solve /dev/stdin -o m.txt",
            "--version > /dev/null; cat m.txt | gridstep convert - --to maze -o m.txt",
            "solve m.txt -o new.txt --svg hard.csv",
            "solve m.txt -o new.txt --table soft.csv",
            "solve soft.csv -o m.txt",
            "solve m.txt >> m.txt",
            "convert - --to maze -o hard.csv < m.txt",
            "convert m.txt --to maze 1<> m.txt",
            "scenarios m.scen >> m.txt",
            "scenarios m.scen >> m.scen",
            "check m.txt answer.txt --csv hard.csv",
            "check m.txt - --csv answer.txt < answer.txt",
        ] {
            let run = shell(&folder, &format!("gridstep {call}"));
            assert_eq!((run.status.code(), &*run.stdout), (Some(2), &[][..]), "{call}");
            for (name, text) in files {
                assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), text, "{call}");
            }
            assert!(!folder.join("new.txt").exists(), "{call}");
        }
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = folder("failed", &[("m.txt", DRONE), ("old.svg", "old")]);
        // The limit on a file's size stands in for a full disk.
        let run = shell(&folder, "trap '' XFSZ; ulimit -f 1; gridstep solve m.txt --svg old.svg");
        assert_eq!(run.status.code(), Some(2));
        assert_eq!(fs::read_to_string(folder.join("old.svg")).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = folder("kept", &[("m.txt", DRONE), ("old.txt", "old")]);
        let script = "umask 022; chmod 640 old.txt; ln -s old.txt link; ln -s new.svg dangling
                      gridstep solve m.txt -o link --svg dangling";
        let run = shell(&folder, script);
        assert_eq!(fs::read(folder.join("old.txt")).unwrap(), run.stdout);
        assert!(folder.join("link").is_symlink() && folder.join("dangling").is_symlink());
        let mode = |name| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
        assert_eq!((mode("old.txt"), mode("new.svg")), (0o640, 0o644));
    }

    #[test]
    fn devices_pipes_and_descriptors_are_written_in_place() {
        let folder = folder("devices", &[("m.txt", DRONE)]);
        let expected = run_in(&folder, "convert m.txt --to csv").out;
        for script in [
            "gridstep convert m.txt --to csv -o /dev/stdout",
            "exec 3<> held; gridstep convert m.txt --to csv -o /dev/stdout > held; cat <&3",
            "exec 3> gone 4< gone; rm gone; gridstep convert m.txt --to csv -o /dev/fd/3; cat <&4",
            "mkfifo pipe; cat pipe & gridstep convert m.txt --to csv -o pipe; wait",
        ] {
            assert_eq!(shell(&folder, script).stdout, expected.as_bytes(), "{script}");
        }
        assert!(
            shell(&folder, "gridstep solve m.txt -o /dev/null --svg /dev/null").status.success()
        );
    }
}
