//! Setting a match up in the middle of a game.

use alloc::vec::Vec;

use thiserror::Error;

use crate::tray::Tray;
use crate::{Die, DieState, Goal, Match, Rules, Seat};

/// Where a game stands, as plain data. [`Match::from_position`] checks it against some rules.
///
/// ```
/// use mud_core::{Match, Position, Rules};
///
/// // The last turn of three rounds: the second player is 12 behind, with two dice stuck.
/// let mut position = Position::new(5, [52, 40]);
/// position.stuck = vec![None, Some(2), None, None, Some(5)];
///
/// let game = Match::from_position(&Rules::classic(3)?, &position)?;
/// assert_eq!((game.round(), game.player(), game.free_dice()), (3, Some(1), 3));
/// assert_eq!(game.position(), position);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Position {
    /// How many turns have been finished, by all players together.
    pub turns: u64,
    /// Each player's total, the turn in progress included. Any totals will do, reachable or not,
    /// so a position can give a head start.
    pub totals: Vec<u64>,
    /// What the turn in progress has scored.
    pub turn_score: u64,
    /// For each die in its place, the face it is stuck on. Dice past the end of the list are free.
    pub stuck: Vec<Option<u8>>,
    /// What `turns` cannot say once there has been a [`Change`](crate::Change).
    pub line_up: Option<LineUp>,
}

/// The part of a [`Position`] that changes of line-up add.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct LineUp {
    /// Every player, in the order of play. The first who is still to have a turn has the dice.
    pub seats: Vec<Seat>,
    /// How many rounds are over.
    pub rounds_played: u32,
    /// Whether a round has been made the last.
    pub is_last_round: bool,
    /// Whether the game is over.
    pub is_finished: bool,
}

impl Position {
    /// A position between two turns.
    pub fn new(turns: u64, totals: impl Into<Vec<u64>>) -> Position {
        Position { turns, totals: totals.into(), turn_score: 0, stuck: Vec::new(), line_up: None }
    }
}

/// Leaves room for more throws than anyone could play before a total overflows.
pub(crate) const MAX_TOTAL: u64 = 1 << 53;

impl Match {
    /// A game that carries on from `position`.
    ///
    /// # Errors
    ///
    /// If the position contradicts the rules or itself.
    pub fn from_position(rules: &Rules, position: &Position) -> Result<Match, PositionError> {
        let Position { turns, totals, turn_score, stuck, line_up } = position;
        let mut game = Match::new(rules);
        match line_up {
            Some(line_up) => game.take_seats(line_up, *turns)?,
            None => game.skip_turns(*turns)?,
        }
        let players = game.totals().len();
        if totals.len() != players {
            return Err(PositionError::Totals { expected: players, given: totals.len() });
        }
        if let Some(&total) = totals.iter().find(|&&total| total > MAX_TOTAL) {
            return Err(PositionError::TotalTooHigh(total));
        }
        game.tray = tray_with(rules, stuck)?;
        game.turn_score = *turn_score;

        // Whether the game ended with the last round depends on the totals before this turn.
        game.totals[..players].copy_from_slice(totals);
        game.totals[game.player] =
            totals[game.player].checked_sub(*turn_score).ok_or(PositionError::TurnScore)?;
        let is_covered = |seat: &Seat| seat.other_points <= game.totals[seat.player];
        require(game.changed_seats.iter().all(is_covered), "a total includes its other points")?;
        let may_have_ended = game.goal_is_reached();
        game.over = match line_up {
            Some(line_up) => line_up.is_finished,
            None => may_have_ended && *turns > 0 && game.turns_before_thrower() == 0,
        };
        require(may_have_ended || !game.over, "a game is over only at its goal")?;
        game.totals[game.player] += turn_score;

        let has_no_round_left = rules.goal() == Goal::Rounds(game.rounds_played);
        if (game.over && game.is_mid_round()) || (!game.over && has_no_round_left) {
            return Err(PositionError::PastTheEnd);
        }
        Ok(game)
    }

    /// Where the game stands.
    pub fn position(&self) -> Position {
        let mut stuck: Vec<_> = self.tray.stuck().collect();
        while stuck.last() == Some(&None) {
            stuck.pop();
        }
        let line_up = (!self.changed_seats.is_empty()).then(|| LineUp {
            seats: self.seats(),
            rounds_played: self.rounds_played,
            is_last_round: self.is_last_round,
            is_finished: self.over,
        });
        let (turns, totals) = (turns_of(&self.seats()), self.totals().into());
        Position { turns, totals, turn_score: self.turn_score, stuck, line_up }
    }

    fn skip_turns(&mut self, turns: u64) -> Result<(), PositionError> {
        let players = self.rules.players() as u64;
        if turns > u64::from(self.most_rounds()) * players {
            return Err(PositionError::PastTheEnd);
        }
        self.rounds_played = (turns / players) as u32;
        self.player = ((self.rules.first() as u64 + turns % players) % players) as usize;
        Ok(())
    }

    fn take_seats(&mut self, line_up: &LineUp, turns: u64) -> Result<(), PositionError> {
        let LineUp { seats, rounds_played, is_last_round, .. } = line_up;
        let has_seat = |player| seats.iter().any(|seat| seat.player == player);
        let is_a_table = (self.rules.players()..=Rules::MAX_PLAYERS).contains(&seats.len());
        require(is_a_table && (0..seats.len()).all(has_seat), "each player has one seat")?;
        require(seats.iter().any(Seat::is_waiting), "someone is waiting for the dice")?;
        require(turns_of(seats) == turns, "the seats' turns add up to the position's")?;
        if *rounds_played > self.most_rounds() {
            return Err(PositionError::PastTheEnd);
        }
        (self.rounds_played, self.is_last_round) = (*rounds_played, *is_last_round);
        self.changed_seats = seats.clone();
        self.find_thrower();
        Ok(())
    }

    fn most_rounds(&self) -> u32 {
        match self.rules.goal() {
            Goal::Rounds(rounds) => rounds,
            Goal::Target(_) => u32::MAX,
        }
    }
}

fn turns_of(seats: &[Seat]) -> u64 {
    seats.iter().map(|seat| u64::from(seat.turns)).sum()
}

fn require(holds: bool, rule: &'static str) -> Result<(), PositionError> {
    if holds { Ok(()) } else { Err(PositionError::LineUp(rule)) }
}

fn tray_with(rules: &Rules, stuck: &[Option<u8>]) -> Result<Tray, PositionError> {
    let mut faces = stuck.iter().flatten();
    if stuck.len() > rules.dice() || faces.clone().count() == rules.dice() {
        return Err(PositionError::TooManyStuck { dice: rules.dice() });
    }
    if let Some(&face) = faces.find(|&&face| !rules.dice_rules().sticking.contains(face)) {
        return Err(PositionError::DoesNotStick(face));
    }
    Ok(Tray::holding((0..rules.dice()).map(|place| match stuck.get(place) {
        Some(&Some(face)) => Die { face, state: DieState::AlreadyStuck },
        // A free die's face is never read before it is thrown again.
        _ => Die { face: 1, state: DieState::Thrown },
    })))
}

/// Why a [`Position`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PositionError {
    /// There is not one total for each player.
    #[error("expected {expected} totals, one for each player, but got {given}")]
    Totals {
        /// How many play.
        expected: usize,
        /// How many totals were given.
        given: usize,
    },
    /// This total is above 2<sup>53</sup>.
    #[error("a total is at most {MAX_TOTAL}, not {0}")]
    TotalTooHigh(u64),
    /// The turn in progress has scored more than its player's total.
    #[error("the turn's score is more than its player's total, which includes it")]
    TurnScore,
    /// The game would already have ended.
    #[error("the game ends before this position")]
    PastTheEnd,
    /// More dice are listed than there are, or none is left free.
    #[error("a turn in progress has {dice} dice, and at least one of them is free")]
    TooManyStuck {
        /// How many dice the rules have.
        dice: usize,
    },
    /// The line-up breaks this rule.
    #[error("the line-up cannot be played: {0}")]
    LineUp(&'static str),
    /// A die is stuck on this face, which does not stick.
    #[error("a die cannot be stuck on {0} under these rules")]
    DoesNotStick(u8),
}
