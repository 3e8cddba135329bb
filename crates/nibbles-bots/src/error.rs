//! Why a bot cannot be seated, or a contest cannot be played.

use std::{
    io,
    path::{Path, PathBuf},
};

use nibbles_pilot::TournamentError;

/// Why a bot cannot be seated, or a contest cannot be played. A bot that fails in a game is no
/// error: it [forfeits](crate::Forfeit).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This command is empty, or has a quote that is not closed.
    #[error("the bot {0:?} needs a program, and its quotes closed")]
    Command(String),
    /// This name could not stand in a file's.
    #[error("a bot's name is 1 to 16 letters, digits, `-` and `_`, not {0:?}")]
    Name(String),
    /// The program with this name cannot be run.
    #[error("cannot start the bot {0}: {1}")]
    Start(String, io::Error),
    /// A simulation does not have one entrant for each of this many worms.
    #[error("a simulation needs one entrant for each worm, and the rules have {0}")]
    Entrants(usize),
    /// The rules, entrants or seeds make no tournament.
    #[error(transparent)]
    Tournament(#[from] TournamentError),
    /// This folder holds an earlier contest, and this one is not [resuming](crate::Contest::resuming).
    #[error("{}: it holds an earlier run, so resume that or choose another folder", .0.display())]
    EarlierRun(PathBuf),
    /// What this folder or file holds is not of this contest, for this reason.
    #[error("{}: {reason}, so choose another folder", .0.display(), reason = .1)]
    Foreign(PathBuf, String),
    /// This folder or file cannot be read or written.
    #[error("{}: {reason}", .0.display(), reason = .1)]
    File(PathBuf, io::Error),
    /// The system gives no more threads.
    #[error("cannot start the threads: {0}")]
    Threads(io::Error),
}

impl Error {
    pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| Self::File(path.into(), error)
    }
}
