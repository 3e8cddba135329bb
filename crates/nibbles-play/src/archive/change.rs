//! What can be asked of an archive.

use alloc::boxed::Box;

use super::Entry;

/// Something for an [`Archive`](crate::Archive) to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Keeps a game: to carry on if it is unfinished, and otherwise to watch and as a score.
    Keep(Box<Entry>),
    /// Removes an unfinished game, unless another program has taken it further.
    Remove(Box<Entry>),
}

impl Change {
    /// The game that it is about.
    pub fn entry(&self) -> &Entry {
        let (Self::Keep(entry) | Self::Remove(entry)) = self;
        entry
    }
}
