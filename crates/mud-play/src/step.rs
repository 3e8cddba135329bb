//! What a session reports.

use core::fmt;

use mud_core::Throw;
use mud_core::record::Entry;

use crate::Correction;

/// One thing that happened to a game. It prints as a line of a record, without the newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Dice were thrown.
    Thrown(Throw),
    /// This throw was taken back.
    Undone(Throw),
    /// The steps just before this one retyped a turn, or else a name changed.
    Corrected(Correction),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Thrown(throw) => Entry::Throw(throw.faces().collect()).fmt(f),
            Step::Undone(_) => Entry::Undo.fmt(f),
            Step::Corrected(correction) => f.write_str(&correction.comment()),
        }
    }
}
