//! What a throw and a turn report.

use crate::tray::{Die, DieState, Tray};

/// Everything that happened in one throw.
///
/// ```
/// use mud_core::{DieState, Match, Rules};
///
/// let mut game = Match::new(&Rules::classic(1)?);
/// game.throw(&[1, 3, 5, 4, 4])?;
/// let throw = game.throw(&[6, 6, 1, 3])?;
///
/// assert_eq!(throw.points(), 16);
/// assert!(throw.faces().eq([6, 6, 1, 3]));
/// assert!(throw.dice().map(|die| die.face).eq([6, 6, 5, 1, 3]));
/// assert_eq!(throw.dice().nth(2).unwrap().state, DieState::AlreadyStuck);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    pub(crate) round: u32,
    pub(crate) player: usize,
    pub(crate) tray: Tray,
    pub(crate) points: u64,
    pub(crate) turn_score: u64,
    pub(crate) total: u64,
}

impl Throw {
    /// The round, counted from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Who threw, counted from 0.
    pub fn player(&self) -> usize {
        self.player
    }

    /// All the dice, each in the place that it keeps for the whole turn.
    pub fn dice(&self) -> impl ExactSizeIterator<Item = Die> + Clone + '_ {
        self.tray.dice()
    }

    /// The faces of only the dice that were thrown, as [`Match::throw`](crate::Match::throw)
    /// takes them.
    pub fn faces(&self) -> impl Iterator<Item = u8> + Clone + '_ {
        self.dice().filter(|die| die.state != DieState::AlreadyStuck).map(|die| die.face)
    }

    /// How many dice are stuck after this throw.
    pub fn stuck(&self) -> usize {
        self.dice().len() - self.tray.free()
    }

    /// Whether this throw stuck the last free die.
    #[inline]
    pub fn ends_turn(&self) -> bool {
        self.tray.is_all_stuck()
    }

    /// What this throw scored.
    pub fn points(&self) -> u64 {
        self.points
    }

    /// What the turn has scored, this throw included.
    pub fn turn_score(&self) -> u64 {
        self.turn_score
    }

    /// The player's total, this throw included.
    pub fn total(&self) -> u64 {
        self.total
    }
}

/// A finished turn, as [`Game::finish_with`](crate::Game::finish_with) reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Turn {
    /// The round, counted from 1.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::round"))]
    pub round: u32,
    /// Whose turn it was, counted from 0.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::player"))]
    pub player: usize,
    /// What the whole turn scored.
    pub points: u64,
}
