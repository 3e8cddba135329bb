//! The result of one game.

use alloc::vec::Vec;
use core::fmt;

use nibbles_core::{Game, Status};

/// How one game of a [`Trial`](crate::Trial) went.
///
/// ```
/// use nibbles_core::{Arena, Rules};
/// use nibbles_pilot::{Ending, Perfect, Trial};
///
/// let rules = Rules::new(Arena::open(7, 5)?, 1)?;
/// let outcome = Trial::new(&rules).play(7, |_| Perfect::new());
/// assert_eq!(outcome.ending(), Ending::Filled);
/// assert_eq!(outcome.scores(), [7 * 5 - 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    seed: u64,
    ticks: u64,
    ending: Ending,
    scores: Vec<u32>,
    winners: Vec<usize>,
}

impl Outcome {
    /// The outcome of a game that is played no further.
    pub(crate) fn of(game: &Game) -> Self {
        let board = game.board();
        Self {
            seed: game.seed(),
            ticks: board.ticks(),
            ending: match board.status() {
                Status::Running => Ending::TimedOut,
                Status::Won => Ending::Filled,
                _ => Ending::Crashed,
            },
            scores: board.worms().map(|worm| worm.score()).collect(),
            winners: board.winners().collect(),
        }
    }

    /// The seed that was played.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of ticks played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Why the game stopped.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The score of each worm.
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// The indices of the [winners](nibbles_core::Board::winners). More than one is a draw, and a
    /// game that timed out has none.
    pub fn winners(&self) -> &[usize] {
        &self.winners
    }
}

/// Why a game stopped. It displays as `filled`, `crashed` or `timed out`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The game was won: no point was left for food, or a worm reached the goal.
    Filled,
    /// A lone worm crashed, or at most one of several was left.
    Crashed,
    /// It reached a limit of the [`Trial`](crate::Trial).
    TimedOut,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Filled => "filled",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed out",
        })
    }
}
