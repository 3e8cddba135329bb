//! Putting rules together, and checking them.

use thiserror::Error;

use super::{Goal, Rules};
use crate::dice_rules::{DiceRules, Scoring};
use crate::hand::{FaceSet, is_face};
use crate::moments::Moments;
use crate::seeded_dice;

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
        let rules = Rules { goal: Goal::Rounds(1), dice: DiceRules::CLASSIC, players: 2, first: 0 };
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
    /// Sets what ends the game.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.rules.goal = goal;
        self
    }

    /// Plays this many rounds, in place of any target.
    pub fn rounds(self, rounds: u32) -> Self {
        self.goal(Goal::Rounds(rounds))
    }

    /// Plays to this many points, in place of a number of rounds.
    pub fn target(self, points: u64) -> Self {
        self.goal(Goal::Target(points))
    }

    /// Sets how many dice a turn starts with.
    pub fn dice(mut self, dice: usize) -> Self {
        self.rules.dice.count = dice;
        self
    }

    /// Sets the faces that stick. Their order and any repeats do not matter.
    pub fn sticking(mut self, faces: impl IntoIterator<Item = u8>) -> Self {
        (self.rules.dice.sticking, self.bad_face) = (FaceSet::EMPTY, None);
        for face in faces {
            if is_face(face) {
                self.rules.dice.sticking = self.rules.dice.sticking.with(face);
            } else {
                self.bad_face = Some(face);
            }
        }
        self
    }

    /// Sets what a throw scores when some of its dice stick.
    pub fn scoring(mut self, scoring: Scoring) -> Self {
        self.rules.dice.scoring = scoring;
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
        if !(1..=Rules::MAX_DICE).contains(&rules.dice.count) {
            return Err(RulesError::Dice(rules.dice.count));
        }
        if !(1..=Rules::MAX_PLAYERS).contains(&rules.players) {
            return Err(RulesError::Players(rules.players));
        }
        if let Some(seed) = self.first_by_seed {
            rules.first = seeded_dice::draw_first(seed, rules.players);
        }
        if rules.first >= rules.players {
            return Err(RulesError::First { first: rules.first, players: rules.players });
        }
        if let Some(face) = self.bad_face {
            return Err(RulesError::Face(face));
        }
        if rules.dice.sticking == FaceSet::EMPTY {
            return Err(RulesError::NothingSticks);
        }
        check_goal(&rules)?;
        Ok(rules)
    }
}

fn check_goal(rules: &Rules) -> Result<(), RulesError> {
    match rules.goal {
        Goal::Rounds(1..=Rules::MAX_ROUNDS) => Ok(()),
        Goal::Rounds(rounds) => Err(RulesError::Rounds(rounds)),
        Goal::Target(1..=Rules::MAX_TARGET) if rules.sticking().count() == 6 => {
            Err(RulesError::NothingScores)
        }
        Goal::Target(target @ 1..=Rules::MAX_TARGET) => {
            // The allowance keeps a mean of exactly 7 from being read as 6.999….
            let highest =
                (Moments::of_turn(rules.dice).mean * f64::from(Rules::MAX_ROUNDS) + 1e-6) as u64;
            if target > highest {
                return Err(RulesError::TargetTooFar { target, highest });
            }
            Ok(())
        }
        Goal::Target(target) => Err(RulesError::Target(target)),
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
    /// A word is not the name of a [`Scoring`].
    #[error("expected clean or free")]
    Scoring,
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
