//! A game as it is stored: a short header, then a replay.

mod format;

use alloc::{format, string::String, vec, vec::Vec};
use core::{cmp::Reverse, time::Duration};

pub use format::SaveError;
use nibbles_core::{Playback, Replay, ReplayError, Worm, text::decode};
use nibbles_pilot::Outcome;

use crate::{Pace, Run, Seat, Setup, text::joined};

/// A game, finished or not, with what its replay does not say about how it was played.
///
/// It displays as the text of a save file, which this package's `docs/nibbles-saves.md`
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
    /// Whether a room ended it before its rules did.
    pub(crate) was_stopped: bool,
    /// A name for each person, in the order of their worms. One that was not given is empty.
    pub(crate) players: Vec<String>,
    pub(crate) tally: Vec<u32>,
    pub(crate) replay: Replay,
}

impl Save {
    /// The most characters in a player's name.
    pub const MAX_NAME: usize = 16;

    /// A bare replay, with a person at every worm. Nothing says who made its moves, so carrying it
    /// on earns no high score.
    pub fn of_replay(replay: Replay, pace: Pace) -> Self {
        let setup = Setup::new(replay.start().board().rules().clone()).with_pace(pace);
        let tally = vec![0; setup.seats().len()];
        Self {
            time: None,
            players: setup.given_names(replay.names()),
            setup,
            was_assisted: true,
            is_handed_over: false,
            was_stopped: false,
            tally,
            replay,
        }
    }

    /// Reads a save, or else a [bare replay](Self::of_replay), which gets this pace.
    ///
    /// # Errors
    ///
    /// If the file is neither, or is too large, newer than this release, cut off or damaged.
    pub fn from_bytes(bytes: &[u8], pace: Pace) -> Result<Self, SaveError> {
        if bytes.len() > Replay::MAX_BYTES {
            return Err(ReplayError::TooLarge.into());
        }
        Self::from_text(&decode(bytes), pace)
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

    /// The name of the person with the best score, if they gave one.
    pub fn name(&self) -> Option<&str> {
        self.players.get(self.best_player()?).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The place among the people of the first who has the game's score.
    fn best_player(&self) -> Option<usize> {
        let board = self.replay.end().board();
        self.setup.people().position(|worm| board.worm(worm).map(Worm::score) == Some(self.score()))
    }

    /// What to call each worm: as [`Setup::player_names`], with the names that it was kept with.
    pub fn player_names(&self) -> Vec<String> {
        self.setup.player_names(&self.players)
    }

    /// A name for its file that says what was played and how it went, such as
    /// `classic-score-12.nibbles`. It has only ASCII letters, digits, `-` and that ending.
    pub fn file_name(&self) -> String {
        let names = self.player_names();
        let result = match (self.winner(), names.len()) {
            (_, 1) => format!("score {}", self.score()),
            (Some(winner), _) => format!("{} {} won", names.join(" v "), names[winner]),
            (None, _) => names.join(" v "),
        };
        let text = format!("{} {result}", self.setup.title()).to_ascii_lowercase();
        let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        format!("{:.120}.nibbles", joined(words, "-"))
    }

    /// Whether a pilot ever steered a person's worm, or nothing says who did.
    pub fn was_assisted(&self) -> bool {
        self.was_assisted
    }

    /// How long it took to play, without its pauses.
    pub fn duration(&self) -> Duration {
        let mut playback = Playback::new(self.replay.clone());
        let mut step =
            || Some(self.setup.pace_on(playback.game().board()).step()).zip(playback.step());
        core::iter::from_fn(|| step().map(|(time, _)| time)).sum()
    }

    /// The games that each worm has won in this series of rematches. This game is counted once it
    /// has an outcome.
    pub fn tally(&self) -> &[u32] {
        &self.tally
    }

    /// The best score of a person's worm, or else of any worm.
    pub fn score(&self) -> u32 {
        let board = self.replay.end().board();
        let people = self.setup.people().filter_map(|worm| board.worm(worm));
        people.map(Worm::score).max().or(board.worms().map(Worm::score).max()).unwrap_or(0)
    }

    /// How the game ended, if its rules or its bots' forfeits ended it.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        Outcome::decided(self.replay.end(), |worm| self.replay.forfeited_at(worm).is_some())
    }

    /// Whether there is anything to come back to.
    pub fn is_unfinished(&self) -> bool {
        let are_people_out = self.setup.are_people_out(self.replay.end().board());
        self.outcome().is_none() && !are_people_out && !self.was_stopped
    }

    /// The worm that won by itself, if one did.
    pub(crate) fn winner(&self) -> Option<usize> {
        self.setup.winner(self.replay.end().board(), &self.replay, self.outcome())
    }

    /// Whether a person is the winner.
    pub fn is_won(&self) -> bool {
        self.winner().is_some_and(|worm| self.setup.seats()[worm] == Seat::You)
    }

    /// Greater for a better game: the score, and then, of two that reach a goal, the quicker.
    pub(crate) fn merit(&self) -> (u32, Reverse<u64>) {
        let is_race = self.is_won() && self.replay.end().board().reached_goal();
        (self.score(), Reverse(if is_race { self.replay.ticks() } else { u64::MAX }))
    }

    /// How a run stands once this game has been counted.
    pub(crate) fn count_in(&self, run: &Run) -> Run {
        run.after(self.is_won(), if self.was_assisted { 0 } else { self.score() })
    }

    /// Whether anything has happened in it, or in the games that led to it.
    pub(crate) fn has_begun(&self) -> bool {
        let is_mid_match =
            self.setup.wins_needed().is_some() && self.tally.iter().any(|&it| it > 0);
        self.replay.ticks() > 0 || is_mid_match || self.setup.run().is_some_and(Run::has_begun)
    }

    /// Whether it belongs in a table of scores: people finished it unaided, and scored. Daily games
    /// and stages have bests instead.
    pub(crate) fn earns_a_score(&self) -> bool {
        !self.was_assisted
            && !self.players.is_empty()
            && !self.is_unfinished()
            && self.score() > 0
            && self.setup.occasion().is_none()
    }

    /// Whether this game began as the other did, and has made all of its moves.
    pub(crate) fn carries_on(&self, earlier: &Self) -> bool {
        self.setup == earlier.setup && self.replay.carries_on(&earlier.replay)
    }
}
