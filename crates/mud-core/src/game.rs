//! A match with a generator to throw its dice.

use crate::dice_rules::DiceRules;
use crate::hand::Hand;
use crate::seeded_dice::SeededDice;
use crate::{Change, ChangeError, Match, Position, PositionError, Rules, Throw, Turn, fast_turns};

/// A game that throws its own dice. The same rules and seed give the same game, in every release.
///
/// ```
/// use mud_core::{Game, Rules};
///
/// let mut game = Game::new(&Rules::classic(3)?, 7);
/// let mut unwatched = game.clone();
///
/// while let Some(throw) = game.throw() {
///     println!("player {} scores {}", throw.player(), throw.points());
/// }
/// unwatched.finish();
/// assert_eq!(game, unwatched);
/// # Ok::<(), mud_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) state: Match,
    pub(crate) dice: SeededDice,
    seed: u64,
    pub(crate) throws: u64,
    /// Whether the rules, the seed and the number of throws are all that it takes to get here.
    pub(crate) is_from_seed_alone: bool,
}

/// How many turns the fast path plays before they are added to the totals.
const TURNS_AT_ONCE: usize = 256;

impl Game {
    /// A game before its first throw.
    pub fn new(rules: &Rules, seed: u64) -> Game {
        let (state, dice) = (Match::new(rules), SeededDice::new(seed));
        Game { state, dice, seed, throws: 0, is_from_seed_alone: true }
    }

    /// A new game that begins at `position`, with the seed's first throw. To take a game up where
    /// it stopped, with the dice that it would have thrown, store the `Game` itself.
    ///
    /// # Errors
    ///
    /// As for [`Match::from_position`].
    pub fn starting_at(
        rules: &Rules,
        position: &Position,
        seed: u64,
    ) -> Result<Game, PositionError> {
        let state = Match::from_position(rules, position)?;
        Ok(Game { state, is_from_seed_alone: false, ..Game::new(rules, seed) })
    }

    /// Changes the line-up. It takes no dice from the seed.
    ///
    /// # Errors
    ///
    /// As for [`Match::change`].
    pub fn change(&mut self, change: &Change) -> Result<usize, ChangeError> {
        self.state.change(change).inspect(|_| self.is_from_seed_alone = false)
    }

    /// Throws the free dice, or returns `None` and changes nothing if the game is over.
    #[inline]
    pub fn throw(&mut self) -> Option<Throw> {
        if self.state.is_finished() {
            return None;
        }
        self.throws += 1;
        Some(self.state.throw_with(|_| Hand::look_up(self.dice.roll())))
    }

    /// Plays the rest of the game, and returns how it ended.
    ///
    /// This is the same game as calling [`throw`](Self::throw) until it ends, and with the classic
    /// dice it is faster.
    pub fn finish(&mut self) -> &Match {
        self.finish_with(|_| {})
    }

    /// Like [`finish`](Self::finish), and reports each turn as it ends.
    ///
    /// ```
    /// use mud_core::{Game, Rules};
    ///
    /// let mut blanks = 0;
    /// let mut game = Game::new(&Rules::classic(5_000)?, 1);
    /// game.finish_with(|turn| blanks += u32::from(turn.points == 0));
    /// assert!((1_900..2_200).contains(&blanks), "about one turn in five scores nothing");
    /// # Ok::<(), mud_core::RulesError>(())
    /// ```
    pub fn finish_with(&mut self, mut on_turn: impl FnMut(Turn)) -> &Match {
        let has_fast_path = self.state.rules().dice_rules() == DiceRules::CLASSIC
            && self.state.changed_seats.is_empty();
        while !has_fast_path || self.state.is_mid_turn() {
            let Some(throw) = self.throw() else { break };
            if throw.ends_turn() {
                on_turn(Turn {
                    round: throw.round,
                    player: throw.player,
                    points: throw.turn_score,
                });
            }
        }
        let mut scores = [0; TURNS_AT_ONCE];
        while !self.state.is_finished() {
            let scores = &mut scores[..self.state.certain_turns().min(TURNS_AT_ONCE)];
            self.throws += fast_turns::play_turns(&mut self.dice, scores);
            for &points in &*scores {
                on_turn(self.state.score_turn(points));
            }
        }
        &self.state
    }

    /// The rules, the totals and whose turn it is.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// The seed that the game began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many throws have been played.
    pub fn throws(&self) -> u64 {
        self.throws
    }
}
