//! What a session reports.

use alloc::string::String;
use core::fmt;

use mud_core::Event;
use mud_core::record::Entry;

use crate::Correction;

/// One thing that happened to a game. It prints as a line of a record, without the newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Dice were thrown, a whole turn was scored, or the line-up changed.
    Played(Event),
    /// This was taken back.
    Undone(Event),
    /// This player has this name from now on. Until a record needs version 2, a new name goes in
    /// its header instead.
    Renamed(usize, String),
    /// The steps just before this one retyped a turn, or else a name changed.
    Corrected(Correction),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Played(event) => event.entry().fmt(f),
            Step::Undone(_) => Entry::Undo.fmt(f),
            Step::Renamed(player, name) => Entry::Rename(*player, name.clone()).fmt(f),
            Step::Corrected(correction) => f.write_str(&correction.comment()),
        }
    }
}
