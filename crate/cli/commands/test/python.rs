//! The machine's Python, and the harness that it runs.

use super::process::{self, MOST_MEMORY};
use super::scratch::Scratch;
use crate::commands::{Failure, Result};
use gridstep_program::HARNESS;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

const NAMES: &[&str] = &["python3", "python", "py"];
const OLDEST: (u32, u32) = (3, 9);
const SERVER: &str = include_str!("../../../program/gridstep_harness/__main__.py");
/// Python 2 can run this too, and so be told that it is too old.
const INTRODUCTION: &str =
    "import sys; print('%d %d %s' % (sys.version_info[0], sys.version_info[1], sys.executable))";

pub struct Python {
    executable: PathBuf,
    harness: PathBuf,
}

impl Python {
    /// Takes `chosen` or else the first that is new enough, and writes the harness to `scratch`.
    pub fn find(chosen: Option<&Path>, scratch: &Scratch) -> Result<Self> {
        let names = chosen.map_or_else(|| NAMES.iter().map(Path::new).collect(), |it| vec![it]);
        let mut faults = Vec::new();
        for name in names {
            match introduce(name, scratch.path()) {
                Some((version, executable)) if version >= OLDEST => {
                    return Ok(Self { executable, harness: install(scratch.path())? });
                }
                Some(((major, minor), _)) => {
                    faults.push(format!("{} is Python {major}.{minor}", name.display()));
                }
                None => faults.push(format!("{} does not run as Python", name.display())),
            }
        }
        let ((major, minor), faults) = (OLDEST, faults.join(", "));
        Err(Failure(format!(
            "testing a program needs Python {major}.{minor} or later, but {faults}. Install it \
             from https://www.python.org, or give its path with --python"
        )))
    }

    pub fn harness(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.arg(&self.harness).arg(MOST_MEMORY.to_string());
        // It would take out the program's own assertions.
        command.env_remove("PYTHONOPTIMIZE");
        command
    }
}

/// For whatever may run Python: the same order of sets each time, UTF-8, and no files left behind.
pub const ENVIRONMENT: [(&str, &str); 5] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // numpy would reserve memory for a thread on each core, which counts against the limit.
    ("OPENBLAS_NUM_THREADS", "1"),
];

/// Its version and its real place: a launcher is slow, and may choose by the working directory.
fn introduce(name: &Path, scratch: &Path) -> Option<((u32, u32), PathBuf)> {
    let mut command = Command::new(name);
    command.args(["-c", INTRODUCTION]).envs(ENVIRONMENT).stdin(Stdio::null());
    let printed = process::run(command, scratch, 30.0).ok()?.printed;
    let mut words = printed.lines().last()?.splitn(3, ' ');
    Some(((words.next()?.parse().ok()?, words.next()?.parse().ok()?), words.next()?.into()))
}

/// Returns a folder that Python runs as a script, so that the working directory is not on its path.
fn install(scratch: &Path) -> io::Result<PathBuf> {
    let folder = scratch.join("harness");
    for (name, text) in HARNESS {
        let path = folder.join("gridstep_harness").join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    fs::write(folder.join("__main__.py"), SERVER)?;
    Ok(folder)
}
