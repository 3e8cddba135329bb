//! Playing a game while keeping its history.

use super::{Replay, write};
use crate::{Board, Game, Input, Position, PositionError, Rules, StepError, Tick};

/// A [`Game`] that keeps a [`Replay`] of itself.
///
/// When the replay's text would pass [`Replay::MAX_BYTES`], recording stops and the game goes on.
///
/// ```
/// use nibbles_core::{Direction, Recorder, Rules};
///
/// let mut recorder = Recorder::new(&Rules::classic(), 7);
/// recorder.step(Direction::Up)?;
/// let saved = recorder.replay().to_string();
///
/// let mut resumed = Recorder::resume(saved.parse()?);
/// assert_eq!(resumed.step(Direction::Left), recorder.step(Direction::Left));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recorder {
    replay: Replay,
    max_ticks: u64,
    /// The game, once it has gone past the end of the replay.
    unrecorded: Option<Game>,
}

impl Recorder {
    /// Records [`Game::new`].
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self::resume(Replay::starting(Board::new(rules), seed))
    }

    /// Records [`Game::from_position`], but from tick 0. A worm that has crashed is simply out, with
    /// no score.
    ///
    /// # Errors
    ///
    /// If the position is not possible under these rules.
    pub fn from_position(
        rules: &Rules,
        position: &Position,
        seed: u64,
    ) -> Result<Self, PositionError> {
        let board = Board::from_position(rules, &position.afresh())?;
        Ok(Self::resume(Replay::starting(board, seed)))
    }

    /// Carries on from the end of a replay, exactly as the recorded game would have.
    pub fn resume(replay: Replay) -> Self {
        let max_ticks = write::max_ticks(replay.start.board().rules());
        Self { replay, max_ticks, unrecorded: None }
    }

    /// Stops recording after this many ticks, if that is sooner than it would have. The game goes on.
    #[must_use]
    pub fn keeping_at_most(self, ticks: u64) -> Self {
        Self { max_ticks: self.max_ticks.min(ticks), ..self }
    }

    /// Plays and records [`Game::step`].
    ///
    /// # Errors
    ///
    /// If the game has ended.
    pub fn step(&mut self, input: impl Into<Input>) -> Result<Tick, StepError> {
        self.step_all(&[input.into()])
    }

    /// Plays and records [`Game::step_all`].
    ///
    /// # Errors
    ///
    /// If the game has ended, or there are more inputs than worms.
    pub fn step_all<I: Into<Input> + Copy>(&mut self, inputs: &[I]) -> Result<Tick, StepError> {
        if let Some(game) = &mut self.unrecorded {
            game.step_all(inputs)
        } else if self.replay.ticks() < self.max_ticks {
            let tick = self.replay.end.step_all(inputs)?;
            self.replay.moves.push(self.replay.end.board());
            Ok(tick)
        } else {
            let mut game = self.replay.end.clone();
            let tick = game.step_all(inputs)?;
            self.unrecorded = Some(game);
            Ok(tick)
        }
    }

    /// Records that a worm's player has given the game up, or failed, unless that is recorded
    /// already or there is no such worm. The board does not change.
    pub fn forfeit(&mut self, worm: usize) {
        let (ticks, worms) = (self.replay.ticks(), self.game().board().rules().worms());
        if let Some(forfeit) = self.replay.forfeits[..worms].get_mut(worm) {
            forfeit.get_or_insert(ticks);
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        self.unrecorded.as_ref().unwrap_or(&self.replay.end)
    }

    /// The recording so far. It is cheap to clone, however long the game.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The recording.
    pub fn into_replay(self) -> Replay {
        self.replay
    }
}
