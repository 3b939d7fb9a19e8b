//! Which file a path leads to, and replacing a file without the risk of losing it.

use same_file::Handle;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// One file, by whatever name or link it is reached. Devices and pipes have no identity, since
/// writing to one loses nothing.
#[derive(PartialEq)]
pub enum Identity {
    Existing(Handle),
    Planned(PathBuf),
}

impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            // Only a plain file is opened: a pipe would wait for its other end.
            Ok(found) if found.is_file() => Self::of_open(Handle::from_path(path)),
            Ok(_) => None,
            Err(_) => destination(path).ok().map(Self::Planned),
        }
    }

    pub fn of_open(handle: io::Result<Handle>) -> Option<Self> {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        handle.ok().filter(is_file).map(Self::Existing)
    }
}

/// Writes a file so that it holds either all of `bytes` or what it held before.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if !old.is_file() || is_held_open(path) => return fs::write(path, bytes),
        // Opening it fails if it is read-only, which renaming over it would not.
        Ok(_) => Some(File::options().write(true).open(path)?.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    match replace(&destination(path)?, bytes, old.as_ref()) {
        // A file in a read-only folder, or one mounted into a container, can only be written in place.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::PermissionDenied
                    | ErrorKind::ReadOnlyFilesystem
                    | ErrorKind::ResourceBusy
            ) =>
        {
            fs::write(path, bytes)
        }
        result => result,
    }
}

/// Whether the caller reads the file through a descriptor, which would not see a replacement.
fn is_held_open(path: &Path) -> bool {
    let is_this =
        |stream| Identity::of_open(stream).is_some_and(|it| Some(it) == Identity::of(path));
    path.starts_with("/dev/fd") || is_this(Handle::stdout()) || is_this(Handle::stderr())
}

fn replace(path: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    // A temporary file is private by default, and this one is to become an ordinary file.
    let mut new = tempfile::Builder::new().make_in(folder_of(path), |at| File::create_new(at))?;
    let file = new.as_file_mut();
    if let Some(old) = old {
        // Not every user may give a file away, and not every disk keeps permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&*file, None, Some(old.gid()));
            let _ = fchown(&*file, Some(old.uid()), None);
        }
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// Where the path leads. Unlike `fs::canonicalize`, this needs no file to be there yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    let names_folder = path.to_string_lossy().ends_with(path::is_separator);
    let name = path.file_name().filter(|_| !names_folder).ok_or(ErrorKind::IsADirectory)?;
    Ok(fs::canonicalize(folder_of(&path))?.join(name))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
