//! What a bot is asked in a game that does not wait for it.

use core::time::Duration;

use nibbles_core::Board;

/// A board for a bot to see. It needs an answer while the game runs and the bot's worm lives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The bot's place among the game's bots, from 0.
    pub bot: usize,
    /// The index of its worm.
    pub worm: usize,
    /// A number that differs from one game to the next.
    pub game: u64,
    /// The seed, for the bot's log and never for the bot. A room keeps its own secret.
    pub seed: Option<u64>,
    /// The game as it stands.
    pub board: Board,
    /// The time in which an answer must come to be played.
    pub time: Duration,
}
