//! Writing a file whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use crate::files::{folder_of, if_there, is_stream, make_private_folder, sync, sync_name};
use crate::locked;

/// A temporary file this old was left by a kill: no running program is still writing it.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The temporary files that exist now, so that a signal can remove them.
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Replaces files so that a reader, a kill or a power cut finds the old contents or the new.
///
/// It writes a temporary file in the same folder, and renames it. A file keeps its mode, and a link
/// keeps pointing at its file.
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    prefix: &'static str,
}

impl Writer {
    /// A writer whose temporary files have names that begin with `prefix`, such as `.nibbles-`.
    pub const fn new(prefix: &'static str) -> Self {
        // Old files with this prefix get removed, so it must not be that of anyone's own.
        assert!(matches!(prefix.as_bytes(), [b'.', _, ..]));
        Self { prefix }
    }

    /// Replaces a file that the user names, or writes to their pipe or device.
    pub fn replace(self, path: &Path, contents: impl Display) -> io::Result<()> {
        self.replace_with(path, |out| write!(out, "{contents}"))
    }

    /// Like [`replace`](Self::replace), for contents that are not text.
    pub fn replace_with(
        self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if is_stream(path) {
            return write_buffered(&File::create(path)?, write);
        }
        self.replace_file(path, false, write)
    }

    /// Replaces a file of the data folder. A new file, and any new folder, is its owner's alone.
    pub fn store(self, path: &Path, contents: impl Display) -> io::Result<()> {
        make_private_folder(folder_of(path))?;
        self.replace_file(path, true, |out| write!(out, "{contents}"))
    }

    /// Checks that a file could be made beside `path`.
    pub fn check(self, path: &Path) -> io::Result<()> {
        self.temporary_beside(path, true).map(drop)
    }

    /// The names in a folder, in no order, or none if it does not exist. Temporary files are left
    /// out, and those that a kill left behind are removed.
    pub fn list(self, folder: &Path) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in if_there(fs::read_dir(folder))?.into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if !name.starts_with(self.prefix) {
                names.push(name);
            } else if age().is_some_and(|age| age > ABANDONED_AFTER) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(names)
    }

    fn replace_file(
        self,
        path: &Path,
        is_private: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = fs::canonicalize(path).ok().filter(|path| path.is_file()).unwrap_or(path.into());
        let (file, temporary) = self.temporary_beside(&path, is_private)?;
        if let Ok(old) = fs::metadata(&path) {
            // Some file systems have no modes to keep.
            let _ = file.set_permissions(old.permissions());
        }
        write_buffered(&file, write)?;
        sync(&file)?;
        // Unlike tempfile's `persist`, this works on Windows while a reader has the old file open.
        fs::rename(&temporary.0, &path)?;
        sync_name(&path)
    }

    fn temporary_beside(self, path: &Path, is_private: bool) -> io::Result<(File, Temporary)> {
        // Opened here, since Windows would keep tempfile's "temporary" mark after the renaming.
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        if is_private {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut all = locked(&TEMPORARIES);
        let mut builder = tempfile::Builder::new();
        builder.prefix(self.prefix).disable_cleanup(true);
        let (file, name) = builder.make_in(folder_of(path), |at| options.open(at))?.into_parts();
        all.push(name.to_path_buf());
        Ok((file, Temporary(name.to_path_buf())))
    }
}

/// Removes its file when dropped, unless that has been renamed.
struct Temporary(PathBuf);

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        locked(&TEMPORARIES).retain(|path| *path != self.0);
    }
}

/// Removes every temporary file, and holds up all writers until the result is dropped.
#[cfg(unix)]
pub(crate) fn abandon_writes() -> impl Sized {
    let all = locked(&TEMPORARIES);
    all.iter().for_each(|path| drop(fs::remove_file(path)));
    all
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out).and_then(|()| out.flush())
}
