//! Puts a file in place whole or not at all, and never in place of an input.

use std::path::{Path, PathBuf};
use std::{fs, fs::File, io};

use byway_model::{Error, Result};
use tempfile::NamedTempFile;

use crate::read::file_and_part;

/// Fails if [`fill`] would refuse `path`, so that no long work is done in vain.
pub fn check_destination(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    Destination::open(path, inputs).map(drop)
}

/// Has `write` fill the file at `path`.
pub fn fill(
    path: &Path,
    inputs: &[PathBuf],
    write: impl FnOnce(&File) -> Result<()>,
) -> Result<()> {
    let destination = Destination::open(path, inputs)?;
    // An error without an `io_kind` is about the answer, not about this file.
    let name_file = |e: Error| if e.io_kind().is_some() { e.in_file(path.display()) } else { e };
    destination.fill(path, write).map_err(name_file)
}

enum Destination {
    /// A draft, and the ordinary file that it is to become.
    File(NamedTempFile, PathBuf),
    /// A device, a pipe, or an open descriptor such as `/dev/stdout`.
    Stream,
}

impl Destination {
    fn open(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let opened = if inputs.iter().any(|input| is_same_file(file_and_part(input).0, path)) {
            Err(Error::new("this file is an input, and would be lost; write to another name"))
        } else {
            Self::prepare(path).map_err(Error::from)
        };
        opened.map_err(|error| error.in_file(path.display()))
    }

    fn prepare(path: &Path) -> io::Result<Self> {
        let Some(target) = ordinary_file(path)? else { return Ok(Self::Stream) };
        let draft = tempfile::Builder::new()
            .prefix(".byway-")
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        if target.exists() {
            // Opened for writing because a rename would override a read-only file's protection.
            let old = File::options().append(true).open(&target)?;
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Self::File(draft, target))
    }

    fn fill(self, path: &Path, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
        match self {
            Self::File(draft, target) => {
                write(draft.as_file())?;
                Ok(draft.into_temp_path().persist(&target).map_err(io::Error::from)?)
            }
            Self::Stream => write(&File::options().append(true).open(path)?),
        }
    }
}

/// Opening a named pipe to compare it would wait for its other end, hence `is_file`.
fn is_same_file(input: &Path, output: &Path) -> bool {
    input.is_file() && output.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

/// The file that `path` leads to through any symbolic links, which need not exist yet.
fn ordinary_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        // This includes a loop of symbolic links.
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let descriptors = fs::canonicalize("/dev/fd").ok();
    let mut path = std::path::absolute(path)?;
    loop {
        let no_folder = |e: io::Error| io::Error::new(e.kind(), "its folder does not exist");
        let folder = fs::canonicalize(folder_of(&path)).map_err(no_folder)?;
        if Some(&folder) == descriptors.as_ref() {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
