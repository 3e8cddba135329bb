//! A game that is told its dice: whose turn it is, the totals, and when it ends.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use thiserror::Error;

use crate::dice_rules::DiceRules;
use crate::hand::{self, Hand, Places, is_face};
use crate::tray::Tray;
use crate::{Goal, Rules, Seat, Throw, Turn};

/// A game that is told how the dice fell. It holds every rule and no generator.
///
/// Use it for real dice or for chance of your own; [`Game`](crate::Game) throws from a seed.
///
/// ```
/// use mud_core::{Match, Rules, ThrowError};
///
/// let mut game = Match::new(&Rules::classic(1)?);
/// assert_eq!(game.throw(&[1, 3, 4, 6, 6])?.points(), 20);
/// assert_eq!(game.throw(&[2, 2, 5, 5, 1])?.points(), 0);
/// assert_eq!(game.throw(&[1, 1]), Err(ThrowError::Count { expected: 1, given: 2 }));
/// assert!(game.throw(&[5])?.ends_turn());
///
/// assert_eq!(game.player(), Some(1));
/// game.throw(&[2, 2, 2, 2, 2])?;
/// assert_eq!(game.totals(), [20, 0]);
/// assert!(game.winners().eq([0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) rules: Rules,
    pub(crate) totals: [u64; Rules::MAX_PLAYERS],
    pub(crate) rounds_played: u32,
    pub(crate) player: usize,
    pub(crate) turn_score: u64,
    pub(crate) tray: Tray,
    pub(crate) over: bool,
    /// The order of play. It is empty until the line-up changes, so other games pay nothing for it.
    pub(crate) changed_seats: Vec<Seat>,
    pub(crate) is_last_round: bool,
}

impl Match {
    /// The most that a [whole turn](Self::play_turn) can be said to have scored.
    pub const MAX_TURN: u64 = 10_000;

    /// A game before its first throw.
    pub fn new(rules: &Rules) -> Match {
        Match {
            rules: rules.clone(),
            totals: [0; Rules::MAX_PLAYERS],
            rounds_played: 0,
            player: rules.first(),
            turn_score: 0,
            tray: Tray::new(rules.dice()),
            over: false,
            changed_seats: Vec::new(),
            is_last_round: false,
        }
    }

    /// Plays one throw: a face for each free die, from left to right.
    ///
    /// # Errors
    ///
    /// If the game is over, or `faces` is not one real face for each free die. The game is then
    /// unchanged.
    pub fn throw(&mut self, faces: &[u8]) -> Result<Throw, ThrowError> {
        if self.over {
            return Err(ThrowError::Finished);
        }
        if let Some(&face) = faces.iter().find(|&&face| !is_face(face)) {
            return Err(ThrowError::Face(face));
        }
        if faces.len() != self.free_dice() {
            return Err(ThrowError::Count { expected: self.free_dice(), given: faces.len() });
        }
        let mut faces = faces.iter();
        Ok(self.throw_with(|free| {
            let places = (0..hand::SIZE).filter(|&place| free.contains(place));
            places.zip(&mut faces).fold(Hand::EMPTY, |hand, (place, &face)| hand.with(place, face))
        }))
    }

    /// Throws the free dice with any generator, or returns `None` if the game is over. Only a
    /// [`Game`](crate::Game) promises the same dice in every release.
    #[cfg(feature = "rand")]
    pub fn roll(&mut self, generator: &mut (impl rand::Rng + ?Sized)) -> Option<Throw> {
        use rand::RngExt;
        let roll = |_| Hand::look_up(generator.random_range(0..hand::OUTCOMES));
        (!self.over).then(|| self.throw_with(roll))
    }

    /// Plays a whole turn whose throws are not known, as from a paper score sheet.
    ///
    /// # Errors
    ///
    /// If the game is over, the turn has begun, or no turn under these rules scores `points`.
    pub fn play_turn(&mut self, points: u64) -> Result<Turn, ThrowError> {
        match points {
            _ if self.over => Err(ThrowError::Finished),
            _ if self.is_mid_turn() => Err(ThrowError::MidTurn),
            ..=Match::MAX_TURN if self.rules.dice_rules().can_score(points as usize) => {
                Ok(self.score_turn(points))
            }
            ..=Match::MAX_TURN => Err(ThrowError::Score(points)),
            _ => Err(ThrowError::ScoreTooHigh(points)),
        }
    }

    /// The rules being played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The round being played, counted from 1. Once the game is over, its last round.
    pub fn round(&self) -> u32 {
        self.rounds_played.saturating_add(u32::from(!self.over))
    }

    /// How many rounds are still to play, with the one in progress. A race has no such number
    /// until it is over or in its [last round](crate::Change::LastRound).
    #[inline]
    pub fn rounds_left(&self) -> Option<u32> {
        match self.rules.goal() {
            _ if self.over || self.is_last_round => Some(u32::from(!self.over)),
            Goal::Rounds(rounds) => Some(rounds - self.rounds_played),
            Goal::Target(_) => None,
        }
    }

    /// Whether the turn in progress has had a throw. Every throw either scores or sticks.
    #[inline]
    pub fn is_mid_turn(&self) -> bool {
        self.turn_score > 0 || self.tray.free() < self.rules.dice()
    }

    /// Who throws next, counted from 0, or `None` once the game is over.
    pub fn player(&self) -> Option<usize> {
        (!self.over).then_some(self.player)
    }

    /// How many dice the next throw takes: 0 once the game is over.
    pub fn free_dice(&self) -> usize {
        if self.over { 0 } else { self.tray.free() }
    }

    /// What the turn in progress has scored.
    pub fn turn_score(&self) -> u64 {
        self.turn_score
    }

    /// Each player's total, the turn in progress included.
    #[inline]
    pub fn totals(&self) -> &[u64] {
        &self.totals[..self.rules.players().max(self.changed_seats.len())]
    }

    /// Whether the last round has been played.
    pub fn is_finished(&self) -> bool {
        self.over
    }

    /// The players with the highest total, several in a tie, of those who have not left. Empty
    /// until the game is over.
    #[inline]
    pub fn winners(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        let best = self.best_total();
        self.present().filter(move |&player| self.over && self.totals[player] == best)
    }

    /// Plays one throw of a game that is not over, with faces from `roll`.
    #[inline]
    pub(crate) fn throw_with(&mut self, roll: impl FnMut(Places) -> Hand) -> Throw {
        // Compiled twice. With the classic dice as constants, the loops over dice and faces vanish.
        match self.rules.dice_rules() {
            DiceRules::CLASSIC => self.throw_under(DiceRules::CLASSIC, roll),
            rules => self.throw_under(rules, roll),
        }
    }

    #[inline(always)]
    fn throw_under(&mut self, rules: DiceRules, roll: impl FnMut(Places) -> Hand) -> Throw {
        let result = self.tray.throw(rules, roll);
        self.turn_score += result.points;
        self.totals[self.player] += result.points;
        let throw = Throw {
            round: self.round(),
            player: self.player,
            tray: self.tray.clone(),
            points: result.points,
            turn_score: self.turn_score,
            total: self.totals[self.player],
        };
        if result.all_stuck {
            self.turn_score = 0;
            self.tray.free_all(rules.count);
            self.pass_the_dice();
        }
        throw
    }

    /// Plays a whole turn at once, between turns of a game that is not over.
    #[inline]
    pub(crate) fn score_turn(&mut self, points: u64) -> Turn {
        let turn = Turn { round: self.round(), player: self.player, points };
        self.totals[self.player] += points;
        self.pass_the_dice();
        turn
    }

    /// How many turns of this round are over, if the line-up has never changed.
    pub(crate) fn turns_before_thrower(&self) -> usize {
        (self.player + self.rules.players() - self.rules.first()) % self.rules.players()
    }

    /// How many more turns will be played whatever the dice do, the one in progress included, if
    /// the line-up has never changed.
    pub(crate) fn certain_turns(&self) -> usize {
        self.rounds_left().unwrap_or(1) as usize * self.rules.players()
            - self.turns_before_thrower()
    }

    /// Whether the game ends here, if this is the end of a round.
    #[inline]
    pub(crate) fn goal_is_reached(&self) -> bool {
        match self.rules.goal() {
            _ if self.is_last_round => true,
            Goal::Rounds(rounds) => self.rounds_played == rounds,
            Goal::Target(target) => self.best_total() >= target,
        }
    }

    #[inline]
    fn pass_the_dice(&mut self) {
        if !self.changed_seats.is_empty() {
            return self.pass_along_the_seats();
        }
        self.player += 1;
        if self.player == self.rules.players() {
            self.player = 0;
        }
        if self.player == self.rules.first() {
            self.end_round();
        }
    }

    #[inline]
    pub(crate) fn end_round(&mut self) {
        self.rounds_played = self.rounds_played.saturating_add(1);
        self.over = self.goal_is_reached();
    }

    /// The highest total of anyone who has not left.
    #[inline]
    pub fn best_total(&self) -> u64 {
        self.present().map(|player| self.totals[player]).max().unwrap_or(0)
    }

    #[inline]
    fn present(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.totals().len()).filter(|&player| !self.is_away(player))
    }
}

/// Matches are equal when their rules and [positions](Match::position) are, however they got there.
impl PartialEq for Match {
    fn eq(&self, other: &Match) -> bool {
        self.rules == other.rules && self.position() == other.position()
    }
}

impl Eq for Match {}

impl Hash for Match {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.rules, self.position()).hash(hasher);
    }
}

/// Why a throw was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ThrowError {
    /// The last round has been played.
    #[error("the game is over")]
    Finished,
    /// A whole turn was given after a throw of that turn.
    #[error("this turn has begun; undo its throws to give its score as a whole")]
    MidTurn,
    /// No turn scores this.
    #[error("no turn with these dice scores {0}")]
    Score(u64),
    /// This is above [`Match::MAX_TURN`].
    #[error("a whole turn is at most {max} points, not {0}", max = Match::MAX_TURN)]
    ScoreTooHigh(u64),
    /// This number is on no die.
    #[error("a die shows 1 to 6, not {0}")]
    Face(u8),
    /// There was not one face for each free die.
    #[error("expected {expected} {}, but got {given}", if *expected == 1 { "die" } else { "dice" })]
    Count {
        /// How many dice are free.
        expected: usize,
        /// How many faces were given.
        given: usize,
    },
}
