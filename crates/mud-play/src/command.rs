//! What people type during a game.

use alloc::string::String;
use alloc::vec::Vec;

use mud_core::record::{Entry, Header, RecordError};
use thiserror::Error;

use crate::find_player;

/// A line typed during a game. Players are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The faces of real dice.
    Throw(Vec<u8>),
    /// `undo`, or `u`.
    Undo,
    /// `sheet`.
    Sheet,
    /// `edit ROUND NAME`, or `edit NAME ROUND`: the round and the player.
    Edit(u32, usize),
    /// `rename OLD, NEW`, or with `to` or a space for the comma: the player and the new name.
    Rename(usize, String),
}

/// Why a line is not a [`Command`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum CommandError {
    /// It is blank.
    #[error("no faces were typed")]
    Blank,
    /// It is neither a known word nor faces.
    #[error(transparent)]
    Faces(#[from] RecordError),
    /// It starts with `edit` or `rename`, but is not in this form or names nobody who is playing.
    #[error("type {0}")]
    Form(&'static str),
}

impl Command {
    /// Reads a line, in which words and names may be in any letter case.
    ///
    /// # Errors
    ///
    /// If it is not a command. Whether it fits the game is for the [`Session`](crate::Session).
    pub fn parse(line: &str, names: &[String]) -> Result<Command, CommandError> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        // A name may hold any of these, so try every way to split the line in two.
        let gaps = [",", " to ", " "]
            .into_iter()
            .flat_map(|gap| rest.rmatch_indices(gap).take(Header::MAX_NAME));
        let mut halves = gaps.map(|(at, gap)| (rest[..at].trim(), rest[at + gap.len()..].trim()));
        let edit = |round: &str, name| {
            let round = round.trim_start_matches("round").trim().parse().ok()?;
            Some(Command::Edit(round, find_player(name, names)?))
        };
        match word.to_ascii_lowercase().as_str() {
            "u" if rest.is_empty() => Ok(Command::Undo),
            "sheet" if rest.is_empty() => Ok(Command::Sheet),
            "edit" => (halves.find_map(|(one, other)| edit(one, other).or(edit(other, one))))
                .ok_or(CommandError::Form("edit ROUND NAME")),
            "rename" => halves
                .find_map(|(old, new)| Some(Command::Rename(find_player(old, names)?, new.into())))
                .ok_or(CommandError::Form("rename OLD, NEW")),
            _ => match Entry::parse(line)?.ok_or(CommandError::Blank)? {
                Entry::Throw(faces) => Ok(Command::Throw(faces)),
                Entry::Undo => Ok(Command::Undo),
            },
        }
    }
}
