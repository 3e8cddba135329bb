//! A folder on this machine, as the store of an archive.

use std::{
    format, fs, io,
    path::{Path, PathBuf},
    string::String,
    vec::Vec,
};

use game_os::{Writer, files};
use nibbles_core::Replay;

use super::{Entry, Library, Shelf, Skipped, Store};
use crate::{Pace, Save};

const WRITER: Writer = Writer::new(".nibbles-");

/// A [`Store`] with a folder for each [`Shelf`], which only their owner can read. It needs the
/// feature `std`.
///
/// ```no_run
/// use std::time::{Duration, UNIX_EPOCH};
/// use nibbles_play::{Archive, Command, Event, Folder, Session};
///
/// let mut archive = Archive::new(Folder::of_user());
/// let left = archive.library().unfinished().first().cloned().ok_or("no game is waiting")?;
/// let mut session = Session::resume(left, Duration::ZERO);
/// session.command(Command::Leave, Duration::ZERO)?;
/// for event in session.take_events() {
///     if let Event::Store(change) = event {
///         archive.submit(change, UNIX_EPOCH.elapsed()?);
///     }
/// }
/// archive.flush()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Folder(Option<PathBuf>);

impl Folder {
    /// The folder at this path, which is made when it is first written to.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Some(path.into()))
    }

    /// The data folder of `nibbles-tui`. If the user has no home, it is empty and every write fails.
    pub fn of_user() -> Self {
        Self(files::data_folder("nibbles-tui"))
    }

    /// The path of something in it.
    ///
    /// # Errors
    ///
    /// If it is the folder of a user who has no home.
    pub fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.0.as_ref().ok_or(io::ErrorKind::NotFound)?.join(name))
    }

    /// Reads a save from anywhere, or a bare replay to be played at this pace. One of this folder's
    /// unfinished games stays that game, and any other is a [new](Entry::new) one.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is neither.
    pub fn open(&self, path: &Path, pace: Pace, random: u64) -> io::Result<Entry> {
        let save = Save::from_bytes(&files::read(path, Replay::MAX_BYTES)?, pace)
            .map_err(io::Error::other)?;
        let own_name = || {
            let path = path.canonicalize().ok()?;
            let name = path.file_name()?.to_str()?;
            let twin = self.path(Shelf::Unfinished.name()).ok()?.join(name).canonicalize().ok()?;
            (twin == path).then(|| String::from(name))
        };
        Ok(match own_name() {
            Some(name) => Entry::stored(save, &name),
            None => Entry::new(save, random),
        })
    }

    /// Sets the damaged files aside, and says what became of each file that was not read.
    pub fn report_skipped(&self, library: &Library) -> Vec<String> {
        let report = |skipped: &Skipped| {
            let path = self.path(skipped.shelf.name()).unwrap_or_default().join(&skipped.name);
            match skipped.is_damaged {
                true => self.set_aside(&path, &skipped.reason),
                false => format!("Skipped a file: {} ({})", skipped.reason, path.display()),
            }
        };
        library.skipped().iter().map(report).collect()
    }

    /// Moves a damaged file to `damaged/`, under a name that is free, and says so.
    pub fn set_aside(&self, path: &Path, reason: &str) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let moved = self.path("damaged").and_then(|folder| {
            let mut places = (1..=u32::MAX).map(|number| folder.join(format!("{number}-{name}")));
            let to = places.find(|place| !place.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
            files::make_private_folder(&folder).and_then(|()| fs::rename(path, &to)).map(|()| to)
        });
        match moved {
            Ok(to) => format!("Set aside a damaged file: {reason} ({})", to.display()),
            Err(_) => format!("Skipped a damaged file: {reason} ({})", path.display()),
        }
    }
}

impl Store for Folder {
    type Error = io::Error;

    fn list(&mut self, shelf: Shelf) -> io::Result<Vec<String>> {
        self.path(shelf.name()).map_or(Ok(Vec::new()), |folder| WRITER.list(&folder))
    }

    fn read(&mut self, shelf: Shelf, name: &str) -> io::Result<Option<Vec<u8>>> {
        files::read_stored(&self.path(shelf.name())?.join(name), Replay::MAX_BYTES)
    }

    fn write(&mut self, shelf: Shelf, name: &str, text: &str) -> io::Result<()> {
        WRITER.store(&self.path(shelf.name())?.join(name), text)
    }

    fn remove(&mut self, shelf: Shelf, name: &str) -> io::Result<()> {
        files::if_there(fs::remove_file(self.path(shelf.name())?.join(name))).map(drop)
    }
}
