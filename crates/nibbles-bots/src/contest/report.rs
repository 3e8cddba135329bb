//! What a contest says as it goes, and at its end.

use std::{fmt, path::Path};

use nibbles_play::text::{RECORDING_STOPPED, counted};
use serde::Serialize;

use super::{Contest, Entrant, journal::Failure};
use crate::{Bot, Cause};

/// What came of a [`Contest`]. It serialises as the JSON of `nibbles-tui simulate` or `tournament`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<T> {
    /// Who played. The totals and the forfeits number them in this order.
    pub entrants: Vec<Entrant>,
    /// The seed from which the others count up.
    pub first_seed: u64,
    /// The games that the contest has.
    pub games: u64,
    /// The games that count. They are fewer only if it was [stopped](Contest::with_stop_flag).
    pub played: u64,
    /// Their results, added up.
    pub totals: T,
    /// One for each entrant and cause.
    pub forfeits: Vec<Forfeit>,
}

impl<T> Report<T> {
    pub(super) fn new(contest: &Contest, first_seed: u64, games: u64, totals: T) -> Self {
        let entrants = contest.entrants.clone();
        Self { entrants, first_seed, games, played: 0, totals, forfeits: Vec::new() }
    }

    /// The game with the lowest number stands for its cause, in whatever order they come.
    pub(super) fn add_forfeit(&mut self, new: Forfeit) {
        let all = &mut self.forfeits;
        match all.binary_search_by_key(&(new.entrant, new.cause), |it| (it.entrant, it.cause)) {
            Ok(at) if all[at].first_game < new.first_game => all[at].games += 1,
            Ok(at) => all[at] = Forfeit { games: all[at].games + 1, ..new },
            Err(at) => all.insert(at, new),
        }
    }
}

/// The games that an entrant forfeited for one cause, and the first of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Forfeit {
    /// Its place among the entrants, from 0.
    pub entrant: usize,
    /// How it failed.
    pub cause: Cause,
    /// How many games it lost so.
    pub games: u64,
    /// The seed of the first.
    #[serde(serialize_with = "super::json::as_text")]
    pub seed: u64,
    /// The tick of the state that it failed to answer there, or else the last.
    pub tick: u64,
    /// What it did there, such as `exited (exit status: 1)`. The words may change.
    pub message: String,
    #[serde(skip)]
    first_game: u64,
}

impl Forfeit {
    pub(super) fn new(
        game: u64,
        seed: u64,
        tick: u64,
        Failure { entrant, cause, message }: Failure,
    ) -> Self {
        Self { entrant, cause, games: 1, seed, tick, message, first_game: game }
    }
}

/// News of a [`Contest`] that is being played. It displays as a sentence.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// So many of the games count. After a stray line, they may be fewer than before.
    Progress {
        /// The games that count so far.
        played: u64,
        /// The games that the contest has.
        games: u64,
    },
    /// This bot has forfeited a game.
    Forfeit(&'a Bot, &'a Forfeit),
    /// This bot may have answered more often than it was asked, so the latest games are played
    /// again, with a process for each.
    StrayLine(&'a Bot),
    /// The game in this file was too long to be recorded to its end.
    RecordingStopped(&'a Path),
}

impl fmt::Display for Notice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Progress { played, games } => {
                write!(f, "Played {played} of {}.", counted(*games, "game"))
            }
            Self::Forfeit(bot, Forfeit { seed, tick, message, .. }) => {
                write!(f, "Seed {seed} is lost at tick {tick}: {bot} {message}.")
            }
            Self::StrayLine(bot) => write!(
                f,
                "The latest games are played again: {} may have written a line that it was not \
                 asked for. From now on it gets a new process for each game.",
                bot.name()
            ),
            Self::RecordingStopped(path) => write!(f, "{}: {RECORDING_STOPPED}", path.display()),
        }
    }
}
