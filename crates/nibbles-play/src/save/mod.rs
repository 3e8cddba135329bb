//! A game as it is stored: a short header, then a replay.

mod format;

use alloc::{vec, vec::Vec};
use core::time::Duration;

pub use format::SaveError;
use nibbles_core::{Replay, Worm};

use crate::{Pace, Setup};

/// A game, finished or not, with what its replay does not say about how it was played.
///
/// It displays as the text of a save file, which the repository's `docs/nibbles-saves.md`
/// specifies.
///
/// ```
/// use std::time::Duration;
/// use nibbles_play::{Pace, Save, Session, Setup};
///
/// let save = Session::new(Setup::default(), Some(7), 1, Duration::ZERO).entry().into_save();
/// assert_eq!(Save::from_bytes(save.to_string().as_bytes(), Pace::default())?, save);
/// # Ok::<(), nibbles_play::SaveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub(crate) time: Option<Duration>,
    pub(crate) setup: Setup,
    pub(crate) was_assisted: bool,
    /// Whether a pilot has the first person's worm now.
    pub(crate) is_handed_over: bool,
    pub(crate) tally: Vec<u32>,
    pub(crate) replay: Replay,
}

impl Save {
    /// A bare replay, with a person at every worm. Nothing says who made its moves, so carrying it
    /// on earns no high score.
    pub fn of_replay(replay: Replay, pace: Pace) -> Self {
        let setup = Setup::new(replay.start().board().rules().clone()).with_pace(pace);
        let tally = vec![0; setup.seats().len()];
        Self { time: None, setup, was_assisted: true, is_handed_over: false, tally, replay }
    }

    /// Reads a save, or else a [bare replay](Self::of_replay), which gets this pace.
    ///
    /// # Errors
    ///
    /// If the file is neither, or is too large, newer than this release, cut off or damaged.
    pub fn from_bytes(bytes: &[u8], pace: Pace) -> Result<Self, SaveError> {
        format::read(bytes, pace)
    }

    /// When it was stored, since 1970, if that is known. It is only for showing: no order rests on
    /// a clock.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// What was chosen for the game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game itself.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The games that each worm had won, counting the rematches before this one.
    pub fn tally(&self) -> &[u32] {
        &self.tally
    }

    /// The best score of a person's worm, or else of any worm.
    pub fn score(&self) -> u32 {
        let board = self.replay.end().board();
        let people = self.setup.people().filter_map(|worm| board.worm(worm));
        people.map(Worm::score).max().or(board.worms().map(Worm::score).max()).unwrap_or(0)
    }

    /// Whether there is anything to come back to: the game is running, and its people are not all
    /// out.
    pub fn is_unfinished(&self) -> bool {
        let board = self.replay.end().board();
        !board.is_finished() && (!self.has_people() || self.setup.people_alive(board).count() > 0)
    }

    /// Whether anything has happened in it, or in the games that led to it.
    pub(crate) fn has_begun(&self) -> bool {
        self.replay.ticks() > 0
            || self.setup.wins_needed().is_some() && self.tally.iter().any(|&wins| wins > 0)
    }

    /// Whether it belongs in a table of scores: people finished it unaided, and scored.
    pub(crate) fn earns_a_score(&self) -> bool {
        !self.is_unfinished() && !self.was_assisted && self.has_people() && self.score() > 0
    }

    fn has_people(&self) -> bool {
        self.setup.people().next().is_some()
    }

    /// Whether this game began as the other did, and has made all of its moves.
    pub(crate) fn carries_on(&self, earlier: &Self) -> bool {
        self.replay.ticks() >= earlier.replay.ticks()
            && self.setup.is_same_contest(&earlier.setup)
            && self.replay.start() == earlier.replay.start()
            && self.replay.moves().zip(earlier.replay.moves()).all(|(one, other)| one == other)
    }
}
