//! The folder in which programs run, and the ending of all that they start.
//!
//! Every process of a run inherits a variable that names the run's folder. That finds even one that
//! has left its process group, and finds it after gridstep itself has been killed.

use crate::commands::{Failure, Result};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};
use tempfile::TempDir;

pub const MARKER: &str = "GRIDSTEP_SCRATCH";
pub const PREFIX: &str = "gridstep-scratch-";
pub const SWEEP: &str = "__sweep";

/// A temporary folder, with a second process that clears up however this one ends.
pub struct Scratch {
    folder: TempDir,
    sweeper: Child,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let make = || {
            let parent = std::path::absolute(env::temp_dir())?;
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
            let mut sweeper = Command::new(env::current_exe()?);
            sweeper.arg(SWEEP).arg(folder.path());
            sweeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            // In a group of its own, it outlives Ctrl-C.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut sweeper, 0);
            #[cfg(windows)]
            {
                const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
                use std::os::windows::process::CommandExt;
                sweeper.creation_flags(CREATE_NEW_PROCESS_GROUP);
            }
            Ok(Self { sweeper: sweeper.spawn()?, folder })
        };
        make()
            .map_err(|error: io::Error| Failure(format!("no scratch folder can be made: {error}")))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Waiting closes its input, which sets it to work.
        let _ = self.sweeper.wait();
    }
}

/// Once standard input closes, end what `gridstep test` started and remove its scratch folder
#[derive(clap::Args)]
pub struct Sweep {
    folder: PathBuf,
}

impl Sweep {
    pub fn run(self) -> Result<bool> {
        if !self.folder.file_name().is_some_and(|it| it.to_string_lossy().starts_with(PREFIX)) {
            return Err(Failure("this is not a scratch folder".into()));
        }
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        end_processes(&self.folder);
        Ok(fs::remove_dir_all(&self.folder).is_ok())
    }
}

/// The bytes of memory that the processes of `folder` hold.
pub fn memory_in_use(folder: &Path) -> u64 {
    for_each_process(folder, Process::memory).iter().sum()
}

pub fn end_processes(folder: &Path) {
    // One may start another while the list is read.
    for _ in 0..100 {
        if !for_each_process(folder, Process::kill).contains(&true) {
            return;
        }
        thread::sleep(Duration::from_millis(5));
    }
}

fn for_each_process<T>(folder: &Path, action: impl Fn(&Process) -> T) -> Vec<T> {
    let mut system = System::new();
    let facts = ProcessRefreshKind::nothing().without_tasks().with_memory();
    let facts = facts.with_environ(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);

    let prefix = format!("{MARKER}=");
    let folder = PathBuf::from(&*folder.to_string_lossy());
    let is_marked = |process: &Process| {
        process.environ().iter().any(|variable| {
            let variable = variable.to_string_lossy();
            variable.strip_prefix(&prefix).is_some_and(|it| Path::new(it).starts_with(&folder))
        })
    };
    // A child that was given an empty environment is still in its parent's session.
    let leader = |process: &Process| system.process(process.session_id().filter(|_| cfg!(unix))?);
    let is_ours = |process: &&Process| is_marked(process) || leader(process).is_some_and(is_marked);
    system.processes().values().filter(is_ours).map(action).collect()
}
