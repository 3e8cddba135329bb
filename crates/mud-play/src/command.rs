//! What people type during a game.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use mud_core::record::{Entry, Header, RecordError};
use mud_core::{Change, Match};
use thiserror::Error;

use crate::find_player;

/// Each command, and the words that people try for it.
const NEAR_MISSES: [(&str, &[&str]); 7] = [
    ("join", &["add", "rejoin", "return", "seat", "joins"]),
    ("leave", &["remove", "delete", "drop", "kick", "skip", "leaves"]),
    ("finish", &["end", "stop", "done", "last"]),
    ("undo", &["back", "oops"]),
    ("sheet", &["score", "scores"]),
    ("edit", &["fix", "change", "correct"]),
    ("q", &["exit"]),
];

/// A line typed during a game. Players are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// The faces of real dice.
    Throw(Vec<u8>),
    /// `=17`: the score of a whole turn.
    Turn(u64),
    /// `undo`, or `u`.
    Undo,
    /// `sheet`.
    Sheet,
    /// `edit ROUND NAME`, or `edit NAME ROUND`: the round and the player.
    Edit(u32, usize),
    /// `rename OLD, NEW`, or with `to` or a space for the comma: the player and the new name.
    Rename(usize, String),
    /// `join NAME`, or `join NAME, POINTS`.
    Join(String, Option<u64>),
    /// `leave NAME`.
    Leave(String),
    /// `finish`.
    Finish,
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
    /// It starts like this command, but is not in its form or names nobody who is playing.
    #[error("type {0}")]
    Form(&'static str),
    /// It is nearly this command.
    #[error("for that, type {0}")]
    Meant(String),
    /// It is this number, which is no throw here and may be a turn's score.
    #[error("{0} is not a throw of these dice, and a whole turn's score is typed as ={0}")]
    Number(u64),
}

impl Command {
    /// Reads a line that is typed where `game` stands. Words and names may be in any letter case.
    ///
    /// # Errors
    ///
    /// If it is not a command. Whether it fits the game is for the [`Session`](crate::Session).
    pub fn parse(line: &str, names: &[String], game: &Match) -> Result<Command, CommandError> {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (word, rest) = (word.to_ascii_lowercase(), rest.trim());
        // A name may hold any of these, so try every way to split the line in two.
        let gaps = [",", " to ", " "]
            .into_iter()
            .flat_map(|gap| rest.rmatch_indices(gap).take(Header::MAX_NAME));
        let mut halves = gaps.map(|(at, gap)| (rest[..at].trim(), rest[at + gap.len()..].trim()));
        let edit = |round: &str, name| {
            let round = round.trim_start_matches("round").trim().parse().ok()?;
            Some(Command::Edit(round, find_player(name, names)?))
        };
        match (word.as_str(), rest) {
            ("u", "") => Ok(Command::Undo),
            ("sheet", "") => Ok(Command::Sheet),
            ("sheet" | "finish", _) if !rest.is_empty() => Err(CommandError::Meant(word)),
            ("edit", _) => (halves.find_map(|(one, other)| edit(one, other).or(edit(other, one))))
                .ok_or(CommandError::Form("edit ROUND NAME")),
            ("rename", _) => halves
                .find_map(|(old, new)| Some(Command::Rename(find_player(old, names)?, new.into())))
                .ok_or(CommandError::Form("rename OLD, NEW")),
            ("join", _) => join(rest, names),
            ("leave", "") => Err(CommandError::Form("leave NAME")),
            ("leave", _) => Ok(Command::Leave(rest.into())),
            _ => near_miss(&word, rest).map_or_else(|| entry(line, game), Err),
        }
    }
}

fn join(rest: &str, names: &[String]) -> Result<Command, CommandError> {
    let with_points = |gap| {
        let (name, points) = rest.rsplit_once(gap)?;
        Some((name.trim(), points.trim().parse::<u64>().ok()?))
    };
    match (with_points(','), with_points(' ')) {
        _ if find_player(rest, names).is_some() => Ok(Command::Join(rest.into(), None)),
        (Some((name, points)), _) => Ok(Command::Join(name.into(), Some(points))),
        (None, Some((name, points))) if !name.eq_ignore_ascii_case("player") => {
            Err(CommandError::Meant(format!("join {name}, {points}")))
        }
        _ if rest.is_empty() || rest.contains(',') => {
            Err(CommandError::Meant("join NAME, or join NAME, POINTS".into()))
        }
        _ => Ok(Command::Join(rest.into(), None)),
    }
}

fn near_miss(word: &str, rest: &str) -> Option<CommandError> {
    let &(meant, _) = NEAR_MISSES.iter().find(|(_, words)| words.contains(&word))?;
    Some(CommandError::Meant(match (meant, rest) {
        ("join" | "leave", "") => format!("{meant} NAME"),
        ("join" | "leave" | "edit", _) => format!("{meant} {rest}").trim_end().into(),
        _ => meant.into(),
    }))
}

/// Reads what a record can hold too.
fn entry(line: &str, game: &Match) -> Result<Command, CommandError> {
    let (entry, line) = (Entry::parse(line), line.trim());
    let fits = matches!(&entry, Ok(Some(Entry::Throw(faces))) if faces.len() == game.free_dice());
    if !fits
        && !game.is_mid_turn()
        && line.len() <= 3
        && let Ok(number) = line.parse()
    {
        return Err(CommandError::Number(number));
    }
    match entry?.ok_or(CommandError::Blank)? {
        Entry::Throw(faces) => Ok(Command::Throw(faces)),
        Entry::Turn(points) => Ok(Command::Turn(points)),
        Entry::Undo => Ok(Command::Undo),
        Entry::Change(Change::LastRound) => Ok(Command::Finish),
        Entry::Change(_) => Err(CommandError::Meant("join NAME".into())),
        Entry::Rename(..) => Err(CommandError::Form("rename OLD, NEW")),
    }
}
