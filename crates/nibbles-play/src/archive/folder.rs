//! A folder on this machine, as the store of an archive.

use std::{fs, io, path::PathBuf, string::String, vec::Vec};

use game_os::{Writer, files};
use nibbles_core::Replay;

use super::{Shelf, Store};

const WRITER: Writer = Writer::new(".nibbles-");

/// A [`Store`] with a folder for each [`Shelf`], which only their owner can read. It needs the
/// feature `std`.
///
/// ```no_run
/// use nibbles_play::{Archive, Folder};
///
/// let library = Archive::new(Folder::of_user()).library();
/// println!("{} unfinished games", library.unfinished().len());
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
