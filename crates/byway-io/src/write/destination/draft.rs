//! A file that gets its name only once it is complete.

use std::{fs::File, io, path::Path};

use tempfile::{Builder, NamedTempFile};

/// Dropping a draft removes it.
pub(super) enum Draft {
    /// In no folder yet, so that even a killed process leaves nothing behind.
    #[cfg(target_os = "linux")]
    Nameless(File),
    Hidden(NamedTempFile),
}

impl Draft {
    /// An empty file for `folder`, with the permissions of any new file there.
    pub(super) fn new(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = nameless::create(folder) {
            return Ok(Self::Nameless(file));
        }
        under_hidden_name(folder, |path| File::create_new(path)).map(Self::Hidden)
    }

    pub(super) fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => file,
            Self::Hidden(draft) => draft.as_file(),
        }
    }

    /// Puts the file in place of `target` in one step.
    pub(super) fn publish(self, target: &Path) -> io::Result<()> {
        let hidden = match self {
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => {
                let link = |path: &Path| nameless::link(&file, path);
                under_hidden_name(folder_of(target), link)?.into_temp_path()
            }
            Self::Hidden(draft) => draft.into_temp_path(),
        };
        Ok(hidden.persist(target)?)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn under_hidden_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    Builder::new().prefix(".byway-").make_in(folder, make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    const DESCRIPTORS: &str = "/proc/self/fd";

    /// `None` where the system could not make such a file, or could not name it later.
    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = open(folder, flags, 0o666.into()).ok()?;
        Path::new(DESCRIPTORS).is_dir().then(|| file.into())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let descriptor = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}
