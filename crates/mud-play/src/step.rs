//! What a session reports.

use core::fmt;

use mud_core::record::{Entry, RecordError};
use mud_core::{Scorekeeper, Throw, ThrowError};
use thiserror::Error;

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

/// Why a line or a throw was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The line cannot be read.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The throw does not fit the game.
    #[error(fmt = explain)]
    Throw(ThrowError),
    /// There is no throw left to take back.
    #[error("no throw to undo (the last {} are kept)", Scorekeeper::MAX_UNDO)]
    NothingToUndo,
}

fn explain(error: &ThrowError, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match error {
        ThrowError::Count { given: 1, .. } => f.write_str("that is 1 die"),
        ThrowError::Count { given, .. } => write!(f, "that is {given} dice"),
        ThrowError::Finished => f.write_str("that throw is one too many"),
        other => write!(f, "{other}"),
    }
}
