//! The data folder, as the store of an archive.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use nibbles_core::Replay;
use nibbles_play::{Entry, Library, Pace, Save, Shelf, Store};

use crate::{
    failure::{Failure, Result},
    files,
};

/// A half-written file that is this old was left by a kill, and is not another program's.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// It has no root if the user has no home. Then it is empty, and every write fails.
#[derive(Clone)]
pub struct Folder(Option<PathBuf>);

impl Folder {
    pub fn of_user() -> Self {
        Self(files::data_folder())
    }

    #[cfg(test)]
    pub fn at(root: &Path) -> Self {
        Self(Some(root.into()))
    }

    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.0.as_ref().ok_or(io::ErrorKind::NotFound)?.join(name))
    }

    pub fn path_on(&self, shelf: Shelf, name: &str) -> io::Result<PathBuf> {
        Ok(self.path(shelf.name())?.join(name))
    }

    /// Reads a file that the user names: a save, or a bare replay to be played at this pace.
    pub fn open(&self, path: &Path, pace: Pace) -> Result<Entry> {
        let bytes =
            files::read(path, Replay::MAX_BYTES).map_err(|error| Failure::in_file(path, error))?;
        let save = Save::from_bytes(&bytes, pace).map_err(|error| Failure::in_file(path, error))?;
        Ok(match self.name_among_saves(path) {
            Some(name) => Entry::stored(save, &name),
            None => Entry::new(save, rand::random()),
        })
    }

    fn name_among_saves(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let name = path.file_name()?.to_str()?;
        let twin = self.path_on(Shelf::Unfinished, name).ok()?.canonicalize().ok()?;
        (twin == path).then(|| name.into())
    }

    /// Sets the damaged files aside, and says what became of each file that was not read.
    pub fn report_skipped(&self, library: &Library) -> Vec<String> {
        let report = |skipped: &nibbles_play::Skipped| {
            let path = self.path_on(skipped.shelf, &skipped.name).unwrap_or_default();
            if skipped.is_damaged {
                self.set_aside(&path, &skipped.reason)
            } else {
                format!("Skipped a file: {} ({})", skipped.reason, path.display())
            }
        };
        library.skipped().iter().map(report).collect()
    }

    /// Moves a damaged file out of the way, and says so.
    pub fn set_aside(&self, path: &Path, reason: &str) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let moved = self.path("damaged").and_then(|folder| {
            let to = folder.join(format!("{:08x}-{name}", rand::random::<u32>()));
            files::make_private_folder(&folder).and_then(|()| fs::rename(path, &to)).map(|()| to)
        });
        match moved {
            Ok(to) => format!("Set aside a damaged file: {reason} ({})", to.display()),
            Err(_) => format!("Skipped a damaged file: {reason} ({})", path.display()),
        }
    }

    pub fn could_not_save(&self, error: &io::Error) -> String {
        let place =
            self.0.as_deref().map_or("there is no home folder".into(), Path::to_string_lossy);
        format!("Could not save: {} ({place})", files::why_not_written(error))
    }
}

impl Store for Folder {
    type Error = io::Error;

    /// It also clears away what kills have left half written.
    fn list(&mut self, shelf: Shelf) -> io::Result<Vec<String>> {
        let entries = files::if_there(self.path(shelf.name()).and_then(fs::read_dir))?;
        let mut names = Vec::new();
        for entry in entries.into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            if !name.starts_with(files::UNFINISHED_PREFIX) {
                names.push(name);
            } else if age().is_some_and(|age| age > ABANDONED_AFTER) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(names)
    }

    fn read(&mut self, shelf: Shelf, name: &str) -> io::Result<Option<Vec<u8>>> {
        files::read_ours(&self.path_on(shelf, name)?, Replay::MAX_BYTES)
    }

    fn write(&mut self, shelf: Shelf, name: &str, text: &str) -> io::Result<()> {
        files::write_ours(&self.path_on(shelf, name)?, text)
    }

    fn remove(&mut self, shelf: Shelf, name: &str) -> io::Result<()> {
        files::if_there(fs::remove_file(self.path_on(shelf, name)?)).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::{fs::File, time::SystemTime};

    use super::*;

    #[test]
    fn only_a_half_written_file_that_is_old_is_cleared_away() {
        let root = tempfile::tempdir().unwrap();
        let mut folder = Folder::at(root.path());
        folder.write(Shelf::Scores, "game.nibbles", "text").unwrap();
        let [old, new] = [".nibbles-old", ".nibbles-new"]
            .map(|name| folder.path_on(Shelf::Scores, name).unwrap());
        File::create(&old).unwrap().set_modified(SystemTime::now() - 2 * ABANDONED_AFTER).unwrap();
        File::create(&new).unwrap();

        assert_eq!(folder.list(Shelf::Scores).unwrap(), ["game.nibbles"]);
        assert_eq!([old.exists(), new.exists()], [false, true]);
    }
}
