//! Moving through a replay, in either direction.

use alloc::{vec, vec::Vec};

use super::Replay;
use crate::{Game, Tick};

/// A place in a [`Replay`], which can step forward or jump to any tick.
///
/// It keeps up to 256 copies of the game as it passes them, so that going back is quick.
///
/// ```
/// use nibbles_core::{Direction, Playback, Point, Recorder, Rules};
///
/// let mut recorder = Recorder::new(&Rules::classic(), 7);
/// while recorder.step(Direction::Up).is_ok() {}
///
/// let mut playback = Playback::new(recorder.into_replay());
/// playback.seek(4);
/// assert_eq!(playback.game().board().first_worm().head(), Point::new(0, 4));
/// assert_eq!(std::iter::from_fn(|| playback.step()).count(), 6);
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    game: Game,
    /// The game at every multiple of `spacing` that has been reached.
    checkpoints: Vec<Game>,
    spacing: u64,
}

impl Playback {
    /// A playback at tick 0.
    pub fn new(replay: Replay) -> Self {
        let (game, spacing) = (replay.start.clone(), (replay.ticks() / 255 + 1).max(1024));
        Self { checkpoints: vec![game.clone()], game, spacing, replay }
    }

    /// The replay being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The game at the current tick.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays the next tick, unless the replay has ended.
    pub fn step(&mut self) -> Option<Tick> {
        let board = self.game.board();
        let (headings, worms) = (self.replay.moves.get(board.ticks())?, board.rules().worms());
        let tick = self.game.step_all(&headings[..worms]).ok()?;
        if self.game.board().ticks() == self.checkpoints.len() as u64 * self.spacing {
            self.checkpoints.push(self.game.clone());
        }
        Some(tick)
    }

    /// Goes to the game as it was after this many ticks, or to the end if there are fewer.
    pub fn seek(&mut self, ticks: u64) {
        let nearest = (ticks / self.spacing).min(self.checkpoints.len() as u64 - 1);
        let checkpoint = &self.checkpoints[nearest as usize];
        if !(checkpoint.board().ticks()..=ticks).contains(&self.game.board().ticks()) {
            self.game.clone_from(checkpoint);
        }
        while self.game.board().ticks() < ticks && self.step().is_some() {}
    }
}
