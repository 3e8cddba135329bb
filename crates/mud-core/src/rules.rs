//! The rules of a game, checked once so that every game made from them is playable.

use thiserror::Error;

use crate::hand::{FaceSet, is_face};
use crate::{cup, odds};

/// What ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The game lasts this many rounds.
    Rounds(u32),
    /// The game ends with the first round in which a total reaches this many points.
    Target(u64),
}

/// What a throw scores when some of its dice stick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Nothing: only a throw in which no die sticks scores. This is the classic rule.
    #[default]
    Clean,
    /// The sum of the dice that did not stick.
    Free,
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
    dice: usize,
    sticking: FaceSet,
    scoring: Scoring,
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
        self.dice
    }

    /// The faces that stick, in rising order.
    pub fn sticking(&self) -> impl Iterator<Item = u8> + Clone + '_ {
        (1..=6).filter(|&face| self.sticking.contains(face))
    }

    /// What a throw scores when some of its dice stick.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// How many play.
    pub fn players(&self) -> usize {
        self.players
    }

    /// Who starts each round, counted from 0. The others follow in order, wrapping round.
    pub fn first(&self) -> usize {
        self.first
    }

    pub(crate) fn sticking_set(&self) -> FaceSet {
        self.sticking
    }

    fn check_goal(&self) -> Result<(), RulesError> {
        match self.goal {
            Goal::Rounds(1..=Rules::MAX_ROUNDS) => Ok(()),
            Goal::Rounds(rounds) => Err(RulesError::Rounds(rounds)),
            Goal::Target(1..=Rules::MAX_TARGET) if self.sticking().count() == 6 => {
                Err(RulesError::NothingScores)
            }
            Goal::Target(target @ 1..=Rules::MAX_TARGET) => {
                // The allowance keeps a mean of exactly 7 from being read as 6.999….
                let highest = (odds::mean_score(self) * f64::from(Rules::MAX_ROUNDS) + 1e-6) as u64;
                if target > highest {
                    return Err(RulesError::TargetTooFar { target, highest });
                }
                Ok(())
            }
            Goal::Target(target) => Err(RulesError::Target(target)),
        }
    }
}

/// [`Rules`] being put together. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder {
    rules: Rules,
    /// A number given as a sticking face that is on no die.
    bad_face: Option<u8>,
    /// The seed that picks who starts, once the number of players is known.
    first_by_seed: Option<u64>,
}

impl Default for RulesBuilder {
    fn default() -> Self {
        let rules = Rules {
            goal: Goal::Rounds(1),
            dice: 5,
            sticking: FaceSet::CLASSIC,
            scoring: Scoring::Clean,
            players: 2,
            first: 0,
        };
        RulesBuilder::from(&rules)
    }
}

/// Starts from existing rules, to vary them.
impl From<&Rules> for RulesBuilder {
    fn from(rules: &Rules) -> Self {
        RulesBuilder { rules: rules.clone(), bad_face: None, first_by_seed: None }
    }
}

impl RulesBuilder {
    /// Plays this many rounds, in place of any target.
    pub fn rounds(mut self, rounds: u32) -> Self {
        self.rules.goal = Goal::Rounds(rounds);
        self
    }

    /// Plays to this many points, in place of a number of rounds.
    pub fn target(mut self, points: u64) -> Self {
        self.rules.goal = Goal::Target(points);
        self
    }

    /// Sets how many dice a turn starts with.
    pub fn dice(mut self, dice: usize) -> Self {
        self.rules.dice = dice;
        self
    }

    /// Sets the faces that stick. Their order and any repeats do not matter.
    pub fn sticking(mut self, faces: impl IntoIterator<Item = u8>) -> Self {
        (self.rules.sticking, self.bad_face) = (FaceSet::EMPTY, None);
        for face in faces {
            if is_face(face) {
                self.rules.sticking = self.rules.sticking.with(face);
            } else {
                self.bad_face = Some(face);
            }
        }
        self
    }

    /// Sets what a throw scores when some of its dice stick.
    pub fn scoring(mut self, scoring: Scoring) -> Self {
        self.rules.scoring = scoring;
        self
    }

    /// Sets how many play.
    pub fn players(mut self, players: usize) -> Self {
        self.rules.players = players;
        self
    }

    /// Sets who starts, counted from 0.
    pub fn first(mut self, player: usize) -> Self {
        (self.rules.first, self.first_by_seed) = (player, None);
        self
    }

    /// Lets a seed pick who starts. A game from the same seed throws the same dice either way.
    pub fn random_first(mut self, seed: u64) -> Self {
        self.first_by_seed = Some(seed);
        self
    }

    /// Checks the rules.
    ///
    /// # Errors
    ///
    /// If a number is past its limit, or a game under these rules could not be expected to end.
    pub fn build(self) -> Result<Rules, RulesError> {
        let mut rules = self.rules;
        if !(1..=Rules::MAX_DICE).contains(&rules.dice) {
            return Err(RulesError::Dice(rules.dice));
        }
        if !(1..=Rules::MAX_PLAYERS).contains(&rules.players) {
            return Err(RulesError::Players(rules.players));
        }
        if let Some(seed) = self.first_by_seed {
            rules.first = cup::draw_first(seed, rules.players);
        }
        if rules.first >= rules.players {
            return Err(RulesError::First { first: rules.first, players: rules.players });
        }
        if let Some(face) = self.bad_face {
            return Err(RulesError::Face(face));
        }
        if rules.sticking == FaceSet::EMPTY {
            return Err(RulesError::NothingSticks);
        }
        rules.check_goal()?;
        Ok(rules)
    }
}

/// Why some rules cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RulesError {
    /// This number of rounds is outside the limits.
    #[error("a game has 1 to {max} rounds, not {0}", max = Rules::MAX_ROUNDS)]
    Rounds(u32),
    /// This target is outside the limits.
    #[error("a target is 1 to {max} points, not {0}", max = Rules::MAX_TARGET)]
    Target(u64),
    /// This number of dice is outside the limits.
    #[error("a game has 1 to {max} dice, not {0}", max = Rules::MAX_DICE)]
    Dice(usize),
    /// This number of players is outside the limits.
    #[error("a game has 1 to {max} players, not {0}", max = Rules::MAX_PLAYERS)]
    Players(usize),
    /// The player to start is not at the table.
    #[error("player {first} cannot start: the {players} players are counted from 0")]
    First {
        /// The player asked for.
        first: usize,
        /// How many play.
        players: usize,
    },
    /// This sticking face is on no die.
    #[error("a die has the faces 1 to 6, so {0} cannot stick")]
    Face(u8),
    /// No face sticks.
    #[error("at least one face must stick, or a turn would never end")]
    NothingSticks,
    /// Every face sticks, and there is a target.
    #[error("when every face sticks nobody scores, so a target would never be reached")]
    NothingScores,
    /// At the mean score of a turn, the target takes more than [`Rules::MAX_ROUNDS`].
    #[error(
        "a target of {target} would take over {max} rounds; these dice allow up to {highest}",
        max = Rules::MAX_ROUNDS
    )]
    TargetTooFar {
        /// The target asked for.
        target: u64,
        /// The highest that these dice allow.
        highest: u64,
    },
}
