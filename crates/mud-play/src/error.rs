//! Why an input or a file is refused.

use alloc::string::String;
use core::fmt;

use mud_core::record::RecordError;
use mud_core::{ChangeError, Scorekeeper, ThrowError};
use thiserror::Error;

use crate::CommandError;

/// Why an input was refused. The game is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The line cannot be read, or a name is empty, too long or taken.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The line is nearly a command.
    #[error(transparent)]
    Command(#[from] CommandError),
    /// The throw does not fit the game.
    #[error(fmt = explain)]
    Throw(#[from] ThrowError),
    /// The line-up cannot be changed like that.
    #[error(transparent)]
    Change(#[from] ChangeError),
    /// Nobody at the table has this name.
    #[error("nobody here is called {0}")]
    NoSuchName(String),
    /// Points were given for this player, who has been in the game already.
    #[error("{0} has a total already, so give no points")]
    HasPoints(String),
    /// This player, counted from 0, is not at the table.
    #[error("there is no player {}", .0.saturating_add(1))]
    NoSuchPlayer(usize),
    /// The header has no seed, and somebody has no real dice.
    #[error("with no seed, everyone must throw real dice")]
    NoSeed,
    /// Faces or a score were given for this player, whose dice the program throws.
    #[error("the program throws the dice for {0}")]
    NoRealDice(String),
    /// There is nothing left to take back.
    #[error("there is no throw to undo")]
    NothingToUndo,
    /// The turn has not ended.
    #[error("that turn has not been played to its end")]
    NotPlayed,
    /// The seed threw that turn.
    #[error("the program threw those dice, and only typed throws can be changed")]
    NotTyped,
    /// The throws do not fit the dice, stop too soon or go on too long.
    #[error("those throws are not one whole turn")]
    NotATurn,
    /// The turn is further back than a session remembers.
    #[error("that is more than {} throws ago", Scorekeeper::MAX_UNDO)]
    TooLongAgo,
    /// A correction cannot be undone, because its record lacks some of what it dropped.
    #[error("that correction cannot be undone: its record lacks some of the throws it dropped")]
    ThrowsLost,
    /// A comment that starts with this word cannot be read.
    #[error("this {0} line is damaged")]
    Damaged(&'static str),
    /// The `# mud-play` comment is of another version.
    #[error("this mud-play line is not of version 1, and may be newer")]
    NewerOptions,
}

fn explain(error: &ThrowError, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match error {
        ThrowError::Count { given: 1, .. } => f.write_str("that is 1 die"),
        ThrowError::Count { given, .. } => write!(f, "that is {given} dice"),
        ThrowError::Finished => f.write_str("that throw is one too many"),
        other => write!(f, "{other}"),
    }
}

/// Why a game cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum FileError {
    /// A line is wrong.
    #[error("{file}, line {number}: {problem}")]
    Line {
        /// What was being read.
        file: String,
        /// The line, counted from 1.
        number: u64,
        /// What is wrong with it.
        problem: String,
    },
    /// This file is empty, or a bare list of throws.
    #[error("{0} has no header")]
    NoHeader(String),
    /// This file or folder cannot be read, for this reason.
    #[error("cannot read {0}: {1}")]
    Read(String, String),
    /// This file or folder cannot be written, for this reason.
    #[error("cannot write to {0}: {1}")]
    Write(String, String),
    /// This record is not of the game that was being written to it.
    #[error("{0} now holds another game")]
    AnotherGame(String),
}
