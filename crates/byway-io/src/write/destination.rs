//! Puts a file in place whole or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// Has `write` fill a draft beside `path`, then renames it. A device or a pipe is written directly.
pub(super) fn fill(
    path: &Path,
    inputs: &[PathBuf],
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    // An error without an `io_kind` is about the answer, not about this file.
    let name_file = |e: Error| if e.io_kind().is_some() { e.in_file(path.display()) } else { e };
    check_destination(path, inputs)?;
    let filled = || match replaceable(path)? {
        Some(target) => replace(&target, write),
        None => write(&mut File::options().append(true).open(path)?),
    };
    filled().map_err(name_file)
}

/// Fails if writing to `path` would replace one of `inputs`.
pub fn check_destination(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    if path.is_file() && inputs.iter().any(|input| is_same_file(input, path)) {
        let cause = "this file is an input, and would be lost; write to another name";
        return Err(Error::new(cause).in_file(path.display()));
    }
    Ok(())
}

/// Opening a named pipe to compare it would wait for a writer, hence `is_file`.
fn is_same_file(input: &Path, output: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, output).unwrap_or(false)
}

/// The ordinary file that `path` leads to, which need not exist yet. `None` is a device, a pipe or
/// an open descriptor such as `/dev/stdout`.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Ok(None),
        // This includes a loop of symbolic links.
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let descriptors = fs::canonicalize("/dev/fd").ok();
    let mut path = std::path::absolute(path)?;
    loop {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if Some(&folder) == descriptors.as_ref() {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn replace(target: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let mut draft = draft_beside(target)?;
    if target.exists() {
        // A rename would override the protection of a read-only file.
        let old = File::options().append(true).open(target)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    write(draft.as_file_mut())?;
    draft.persist(target).map_err(|failure| failure.error)?;
    Ok(())
}

/// Made by `File::create_new`, so that it has the permissions of any new file.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    tempfile::Builder::new().prefix(".byway-").make_in(folder, |path| File::create_new(path))
}
