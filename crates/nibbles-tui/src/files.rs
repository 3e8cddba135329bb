//! Reading files of bounded size, and writing them whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use crate::{
    failure::{Failure, Result},
    text::decode,
};

/// Begins the name of a file that is still being written.
pub const UNFINISHED_PREFIX: &str = ".nibbles-";
const FOLDER: &str = "nibbles-tui";

pub fn settings_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(FOLDER).join("settings.toml"))
}

pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join(FOLDER))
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

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made like any other file, rather than private as temporary files are.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new()
        .prefix(UNFINISHED_PREFIX)
        .make_in(folder.unwrap_or(".".as_ref()), create)
}

/// Replaces a file atomically: a reader, or a crash, sees the old contents or the new.
pub fn replace(path: &Path, contents: impl Display) -> io::Result<()> {
    let write = |file: &File| {
        let mut out = BufWriter::new(file);
        write!(out, "{contents}").and_then(|()| out.flush())
    };
    if is_stream(path) {
        return write(&File::create(path)?);
    }
    // A link keeps pointing at its file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let temporary = temporary_beside(&path)?;
    write(temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

/// The cause alone, without the temporary file's name, which would mean nothing to the player.
pub fn why_not_written(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such folder".into(),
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
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(refusal(&error)),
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
