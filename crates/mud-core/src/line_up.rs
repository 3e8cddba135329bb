//! People who come and go in the middle of a game.

use alloc::string::String;
use alloc::vec::Vec;

use thiserror::Error;

use crate::position::MAX_TOTAL;
use crate::{Match, Rules};

/// A change to who plays, or for how long. Like a throw, it is an input to a game.
///
/// ```
/// use mud_core::{Change, Game, Rules};
///
/// let mut game = Game::new(&Rules::classic(5)?, 7);
/// game.throw();
/// game.change(&Change::Join { name: "Cy".into(), points: 30 })?;
/// game.change(&Change::Leave { player: 0 })?;
/// game.change(&Change::LastRound)?;
///
/// let end = game.finish();
/// assert_eq!((end.round(), end.totals().len()), (1, 3));
/// assert!(end.winners().eq([2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
pub enum Change {
    /// A newcomer takes the next number, and throws after the others from this round on.
    Join {
        /// What a record calls them. The rules never read it.
        name: String,
        /// Their total to begin with.
        points: u64,
    },
    /// A player's turns are skipped from now on. They keep their points, but cannot win.
    Leave {
        /// Who, counted from 0.
        player: usize,
    },
    /// Someone who left throws after the others again: in this round, unless they have already.
    Return {
        /// Who, counted from 0.
        player: usize,
    },
    /// This round is the last. If nobody has thrown in it, the game ends now.
    LastRound,
}

/// How one player stands in the order of play, from [`Match::seats`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Seat {
    /// Who, counted from 0.
    pub player: usize,
    /// Whether they have left.
    pub is_away: bool,
    /// Whether their turn in this round is over.
    pub has_had_turn: bool,
    /// How many turns they have finished.
    pub turns: u32,
    /// Their points from no finished turn: given when they joined, or scored just before they left.
    pub other_points: u64,
}

impl Seat {
    pub(crate) fn is_waiting(&self) -> bool {
        !self.is_away && !self.has_had_turn
    }
}

impl Match {
    /// Changes the line-up, and returns whom that concerns: for the last round, who was to throw.
    ///
    /// # Errors
    ///
    /// If the game is over, or the change makes no sense here. The game is then unchanged.
    pub fn change(&mut self, change: &Change) -> Result<usize, ChangeError> {
        let thrower = self.player().ok_or(ChangeError::Finished)?;
        let mut seats = self.seats();
        let place_of = |player: usize| {
            seats
                .iter()
                .position(|seat| seat.player == player)
                .ok_or(ChangeError::NoSuchPlayer(player))
        };
        let player = match *change {
            Change::Join { .. } if seats.len() == Rules::MAX_PLAYERS => {
                return Err(ChangeError::Full);
            }
            Change::Join { points, .. } if points > MAX_TOTAL => {
                return Err(ChangeError::Points(points));
            }
            Change::Join { points, .. } => {
                let player = seats.len();
                seats.push(Seat { player, other_points: points, ..Seat::default() });
                self.totals[player] = points;
                player
            }
            Change::Leave { player } => {
                let place = place_of(player)?;
                if seats[place].is_away {
                    return Err(ChangeError::Away);
                } else if seats.iter().filter(|seat| !seat.is_away).count() == 1 {
                    return Err(ChangeError::LastPlayer);
                }
                seats[place].is_away = true;
                if player == thrower && self.is_mid_turn() {
                    seats[place].has_had_turn = true;
                    seats[place].other_points += core::mem::take(&mut self.turn_score);
                    self.tray.free_all(self.rules.dice());
                }
                player
            }
            Change::Return { player } => {
                let seat = seats.remove(place_of(player)?);
                if !seat.is_away {
                    return Err(ChangeError::Playing);
                }
                seats.push(Seat { is_away: false, ..seat });
                player
            }
            Change::LastRound if self.is_last_round => return Err(ChangeError::LastRound),
            Change::LastRound => {
                self.is_last_round = true;
                self.over = !self.is_mid_round();
                thrower
            }
        };
        self.changed_seats = seats;
        self.find_thrower();
        Ok(player)
    }

    /// Every player, in the order of play.
    pub fn seats(&self) -> Vec<Seat> {
        if !self.changed_seats.is_empty() {
            return self.changed_seats.clone();
        }
        let (first, players) = (self.rules.first(), self.rules.players());
        let seat = |place: usize| {
            let has_had_turn = place < self.turns_before_thrower();
            let turns = self.rounds_played.saturating_add(has_had_turn.into());
            Seat { player: (first + place) % players, has_had_turn, turns, ..Seat::default() }
        };
        (0..players).map(seat).collect()
    }

    /// Whether this player has left, and not come back.
    #[inline]
    pub fn is_away(&self, player: usize) -> bool {
        self.changed_seats.iter().any(|seat| seat.player == player && seat.is_away)
    }

    /// Whether anyone has thrown in the round being played.
    pub fn is_mid_round(&self) -> bool {
        self.is_mid_turn() || self.seats().iter().any(|seat| seat.has_had_turn)
    }

    /// Ends a turn, once the line-up has changed.
    #[cold]
    pub(crate) fn pass_along_the_seats(&mut self) {
        if let Some(seat) = self.changed_seats.iter_mut().find(|seat| seat.is_waiting()) {
            (seat.has_had_turn, seat.turns) = (true, seat.turns.saturating_add(1));
        }
        self.find_thrower();
    }

    /// Gives the dice to the first who is waiting for them, in a new round if nobody is.
    pub(crate) fn find_thrower(&mut self) {
        if !self.changed_seats.iter().any(Seat::is_waiting) {
            self.changed_seats.iter_mut().for_each(|seat| seat.has_had_turn = false);
            self.end_round();
        }
        self.player =
            self.changed_seats.iter().find(|it| it.is_waiting()).map_or(0, |it| it.player);
    }
}

/// Why a [`Change`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ChangeError {
    /// The last round has been played.
    #[error("the game is over")]
    Finished,
    /// This player, counted from 0, was never in the game.
    #[error("there is no player {}", .0.saturating_add(1))]
    NoSuchPlayer(usize),
    /// There is no number left for a newcomer.
    #[error("a game has at most {} players, with those who have left", Rules::MAX_PLAYERS)]
    Full,
    /// A newcomer cannot begin with this many points.
    #[error("a total is at most {MAX_TOTAL}, not {0}")]
    Points(u64),
    /// The player has left already.
    #[error("that player has already left")]
    Away,
    /// The player has not left.
    #[error("that player is already playing")]
    Playing,
    /// Nobody would be left.
    #[error("the last player cannot leave, but can finish the game")]
    LastPlayer,
    /// This round has been made the last already.
    #[error("this round is already the last")]
    LastRound,
}
