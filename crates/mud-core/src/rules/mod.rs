//! The rules of a game, checked once so that every game made from them is playable.

mod builder;

pub use builder::{RulesBuilder, RulesError};

use crate::dice_rules::{DiceRules, Scoring};

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Goal {
    /// The game lasts this many rounds.
    Rounds(u32),
    /// The game ends with the first round in which a total reaches this many points.
    Target(u64),
}

/// A playable set of rules.
///
/// ```
/// use mud_core::{Rules, RulesError, Scoring};
///
/// let classic = Rules::classic(10)?;
/// assert!(classic.sticking().eq([2, 5]));
///
/// let ours = Rules::builder().players(4).dice(6).scoring(Scoring::Free).target(200).build()?;
/// assert_eq!(ours.players(), 4);
///
/// assert_eq!(Rules::builder().sticking([]).build(), Err(RulesError::NothingSticks));
/// # Ok::<(), RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    goal: Goal,
    dice: DiceRules,
    players: usize,
    first: usize,
}

impl Rules {
    /// The most rounds that a game can be set to. Like every limit, a later release may raise it.
    pub const MAX_ROUNDS: u32 = 1_000_000;
    /// The highest target.
    pub const MAX_TARGET: u64 = 10_000_000;
    /// The most dice.
    pub const MAX_DICE: usize = 32;
    /// The most players.
    pub const MAX_PLAYERS: usize = 16;

    /// The classic game: two players, five dice, and 2 and 5 stick.
    ///
    /// # Errors
    ///
    /// If `rounds` is 0 or above [`MAX_ROUNDS`](Self::MAX_ROUNDS).
    pub fn classic(rounds: u32) -> Result<Rules, RulesError> {
        Rules::builder().rounds(rounds).build()
    }

    /// Starts from one round of the classic game, for house rules to be added.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// What ends the game.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many dice a turn starts with.
    pub fn dice(&self) -> usize {
        self.dice.count
    }

    /// The faces that stick, in rising order.
    pub fn sticking(&self) -> impl Iterator<Item = u8> + Clone + '_ {
        (1..=6).filter(|&face| self.dice.sticking.contains(face))
    }

    /// What a throw scores when some of its dice stick.
    pub fn scoring(&self) -> Scoring {
        self.dice.scoring
    }

    /// How many play.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Who starts each round, counted from 0. The others follow in order, wrapping round.
    pub fn first(&self) -> usize {
        self.first
    }

    pub(crate) fn dice_rules(&self) -> DiceRules {
        self.dice
    }
}
