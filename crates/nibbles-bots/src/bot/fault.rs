//! Why bots forfeit games.

use std::time::Duration;

use nibbles_play::text::grouped;
use serde::{Deserialize, Serialize};

/// The kinds of failure by which a bot forfeits a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// Its process ended, or could not be started again.
    Exited,
    /// It gave no answer in time.
    Late,
    /// It wrote something that is no answer, or more answers than it was asked for.
    Protocol,
}

/// It displays as what the bot did.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("could not be started again: {0}")]
    NotStarted(String),
    #[error("exited ({0})")]
    Exited(String),
    #[error("was late: it gave no answer in {} ms (does it flush each line?)", grouped(.0.as_millis() as u64))]
    Late(Duration),
    #[error("answered nonsense: {0}")]
    Nonsense(String),
    #[error("flooded its output: a line passed 64 KiB")]
    LongLine,
    #[error("flooded its output: it wrote more than one line for a state, or answered the end")]
    StrayLine,
}

impl Fault {
    pub fn cause(&self) -> Cause {
        match self {
            Self::NotStarted(_) | Self::Exited(_) => Cause::Exited,
            Self::Late(_) => Cause::Late,
            Self::Nonsense(_) | Self::LongLine | Self::StrayLine => Cause::Protocol,
        }
    }
}
