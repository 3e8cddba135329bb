//! The little that an archive needs from a disk, a database or a browser.

use alloc::{string::String, vec::Vec};
use core::fmt;

/// One of the places in a [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shelf {
    /// Games to come back to.
    Unfinished,
    /// High scores.
    Scores,
    /// The last games that were finished.
    Recent,
    /// The best game of each day, of each stage and of each campaign.
    Bests,
}

impl Shelf {
    /// The name of its folder in a data folder: `saves`, `scores`, `replays` or `records`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unfinished => "saves",
            Self::Scores => "scores",
            Self::Recent => "replays",
            Self::Bests => "records",
        }
    }
}

/// Named files on shelves. It decides nothing, and needs no lock: several programs may share one.
pub trait Store {
    /// Why something could not be done.
    type Error: fmt::Display;

    /// The names on a shelf, in any order. A shelf that was never written to has none.
    ///
    /// # Errors
    ///
    /// If the shelf cannot be read.
    fn list(&mut self, shelf: Shelf) -> Result<Vec<String>, Self::Error>;

    /// A file's contents, or `None` if it has gone.
    ///
    /// # Errors
    ///
    /// If it is there but cannot be read.
    fn read(&mut self, shelf: Shelf, name: &str) -> Result<Option<Vec<u8>>, Self::Error>;

    /// Makes a file, whole or not at all, and returns once it would survive a power cut. The name
    /// has only ASCII letters, digits, `-` and `.`.
    ///
    /// # Errors
    ///
    /// If the file may not be safe.
    fn write(&mut self, shelf: Shelf, name: &str, text: &str) -> Result<(), Self::Error>;

    /// Removes a file. One that has gone already is no error.
    ///
    /// # Errors
    ///
    /// If the file may still be there.
    fn remove(&mut self, shelf: Shelf, name: &str) -> Result<(), Self::Error>;
}
