//! Reading files of bounded size, and writing them whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{
        self, BufWriter,
        ErrorKind::{AlreadyExists, InvalidInput, NotADirectory, NotFound, Unsupported},
        Read, Write,
    },
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use nibbles_core::text::decode;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

/// Begins the name of a file that is still being written.
pub const UNFINISHED_PREFIX: &str = ".nibbles-";
const FOLDER: &str = "nibbles-tui";

pub fn settings_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(FOLDER).join("settings.toml"))
}

pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join(FOLDER))
}

/// A path as a shell would take it, with `~` for the home folder.
pub fn shortened(path: &Path) -> String {
    let within = etcetera::home_dir().ok().and_then(|home| path.strip_prefix(home).ok());
    within
        .filter(|_| cfg!(unix))
        .map_or(path.display().to_string(), |rest| format!("~/{}", rest.display()))
}

/// Reads a file, refusing one that is larger than `limit` without reading it all.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    let limit = limit as u64;
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        let reason = format!("the file is too large: the limit is {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
}

/// Makes `None` of the error for something that does not exist.
pub fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}

/// Reads a file of the data folder, if it is there. A pipe would never answer, so it is refused.
pub fn read_ours(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    if is_stream(path) {
        return Err(io::Error::other("it is a pipe or a device"));
    }
    if_there(read(path, limit))
}

/// Writes a file of the data folder, and any folder that it needs.
pub fn write_ours(path: &Path, text: &str) -> io::Result<()> {
    make_private_folder(folder_of(path))?;
    replace_file(path, text)
}

pub fn make_private_folder(path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        path.parent().filter(|_| path.is_absolute()).map_or(Ok(()), make_private_folder)?;
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        // Recursive, so that it is no error if another program has just made it.
        builder.recursive(true).create(path)?;
        sync_folder(folder_of(path))?;
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Makes a new name survive a power cut, where the folder can be opened and synced at all.
fn sync_folder(path: &Path) -> io::Result<()> {
    match File::open(path).map(|folder| folder.sync_all()) {
        Ok(Err(error)) if !matches!(error.kind(), InvalidInput | Unsupported) => Err(error),
        _ => Ok(()),
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made like any other file, rather than private as temporary files are.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(UNFINISHED_PREFIX).make_in(folder_of(path), create)
}

/// Replaces a file that the user names, or writes to their pipe or device.
pub fn replace(path: &Path, contents: impl Display) -> io::Result<()> {
    if is_stream(path) {
        write(&File::create(path)?, contents)
    } else {
        replace_file(path, contents)
    }
}

/// A reader, a kill or a power cut finds the old contents or the new. The file keeps its mode.
fn replace_file(path: &Path, contents: impl Display) -> io::Result<()> {
    // A link keeps pointing at its file.
    let path = fs::canonicalize(path).ok().filter(|path| path.is_file()).unwrap_or(path.into());
    let (file, temporary) = temporary_beside(&path)?.into_parts();
    if let Ok(old) = fs::metadata(&path) {
        // Some file systems have no modes to keep.
        let _ = file.set_permissions(old.permissions());
    }
    write(&file, contents)?;
    file.sync_all()?;
    // Unlike `persist`, this works on Windows while a reader has the old file open.
    fs::rename(&temporary, &path)?;
    let _ = temporary.keep();
    sync_folder(folder_of(&path))
}

fn write(file: &File, contents: impl Display) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write!(out, "{contents}").and_then(|()| out.flush())
}

/// The cause alone, without the temporary file's name, which would mean nothing to the player.
pub fn why_not_written(error: &io::Error) -> String {
    match error.kind() {
        NotFound => "there is no such folder".into(),
        AlreadyExists | NotADirectory => "a file is in the way of its folder".into(),
        kind => kind.to_string(),
    }
}

/// A device or a pipe, which is written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Checks before a game that its replay can be written here, over nothing but another replay.
pub fn check_recordable(path: &Path) -> Result {
    if is_stream(path) {
        return Ok(());
    }
    let mut start = Vec::new();
    let refusal =
        |reason: &dyn Display| Failure::in_file(path, format!("cannot record here: {reason}"));
    match File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)) {
        Err(error) if error.kind() != NotFound => Err(refusal(&error)),
        Ok(1..) if !decode(&start).trim_start().to_lowercase().starts_with("nibbles replay") => {
            Err(refusal(&"the file exists and is not a replay, so choose another name"))
        }
        _ => temporary_beside(path).map(drop).map_err(|error| refusal(&why_not_written(&error))),
    }
}

#[cfg(test)]
mod tests {
    use std::fmt;

    use super::*;

    /// Checks, while it is being written, that the old file is still whole.
    struct Watchful<'a>(&'a Path);

    impl Display for Watchful<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(&"new".repeat(100_000))?;
            assert_eq!(fs::read_to_string(self.0).unwrap(), "old");
            Ok(())
        }
    }

    #[test]
    fn a_file_is_whole_at_every_moment_of_its_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        replace(&path, "old").unwrap();
        replace(&path, Watchful(&path)).unwrap();
        assert_eq!(read(&path, 300_000).unwrap().len(), 300_000);
        assert_eq!(read(&path, 299_999).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
