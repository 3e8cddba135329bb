//! Who is likely to win from here.

use alloc::vec;
use alloc::vec::Vec;

use super::final_total::{FinalTotal, win_alone};
use super::score::Score;
use super::{MAX_POINTS_TO_GO, OddsError, check_rounds, turn};
use crate::{Goal, Match, Seat};

/// A race is followed until it is this unlikely to be still going on.
const STILL_RACING: f64 = 1e-14;

/// How a game is likely to end, from [`chances`].
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    win: Vec<f64>,
    mean_rounds: f64,
}

impl Chances {
    /// For each player, the chance of winning alone. Someone who has left has none.
    pub fn win(&self) -> &[f64] {
        &self.win
    }

    /// The chance that nobody wins alone. With all of [`win`](Self::win) it adds up to 1.
    pub fn tie(&self) -> f64 {
        (1.0 - self.win.iter().sum::<f64>()).max(0.0)
    }

    /// The mean number of rounds still to play, with the one in progress counted whole.
    pub fn mean_rounds(&self) -> f64 {
        self.mean_rounds
    }
}

/// Each player's chances from where `game` stands, even in the middle of a turn.
///
/// ```
/// use mud_core::{Match, Position, Rules, odds};
///
/// // Ten points behind, with the last turn of the game to come.
/// let game = Match::from_position(&Rules::classic(3)?, &Position::new(5, [50, 40]))?;
/// let chances = odds::chances(&game)?;
/// assert_eq!(format!("{:.2}", chances.win()[1]), "0.54");
///
/// let race = odds::chances(&Match::new(&Rules::builder().target(100).build()?))?;
/// assert_eq!(format!("{:.6} {:.6}", race.win()[0], race.tie()), "0.498308 0.003385");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It takes a millisecond or two for a short classic game, and some seconds of an optimised build
/// for the widest rules at the limits. [`forecast`](super::forecast()) keeps to a budget.
///
/// # Errors
///
/// If the game has more than [`MAX_ROUNDS`](super::MAX_ROUNDS) left, or its leader is more than
/// [`MAX_POINTS_TO_GO`] short of the target.
pub fn chances(game: &Match) -> Result<Chances, OddsError> {
    let mut chances = match (game.rounds_left(), game.rules().goal()) {
        (None, Goal::Target(target)) => match points_to_go(game, target) {
            ..=MAX_POINTS_TO_GO => to_target(game, target),
            points => return Err(OddsError::TooManyPoints(points)),
        },
        (left, _) => over_rounds(game, left.unwrap_or(0))?,
    };
    // So far the lists have only those who are playing.
    for away in (0..game.totals().len()).filter(|&player| game.is_away(player)) {
        chances.win.insert(away, 0.0);
    }
    Ok(chances)
}

pub(super) fn points_to_go(game: &Match, target: u64) -> u64 {
    target.saturating_sub(game.best_total())
}

fn over_rounds(game: &Match, rounds: u32) -> Result<Chances, OddsError> {
    check_rounds(rounds)?;
    let (mut gains, turn) = Gains::in_this_round(game);
    gains.add(&turn.times(rounds.saturating_sub(1)));
    let finals = gains.finals(|_, gain| gain.clone());
    let win = (0..finals.len()).map(|player| win_alone(&finals, player, 0)).collect();
    Ok(Chances { win, mean_rounds: f64::from(rounds) })
}

/// Adds up the wins in each round that could be the last.
///
/// Totals never fall, so a round is played exactly when everyone was short of the target after the
/// one before. That is a condition on each player alone, which leaves them independent.
fn to_target(game: &Match, target: u64) -> Chances {
    let needed = |total: u64| target.saturating_sub(total) as usize;
    let (mut gains, turn) = Gains::in_this_round(game);
    let players = gains.players.len();
    let most_needed = gains.players.iter().map(|&(total, _)| needed(total)).fold(0, usize::max);

    let mut finals = gains.finals(|_, gain| gain.clone());
    let mut win = vec![0.0; players];
    let (mut is_played, mut mean_rounds) = (1.0, 0.0);
    loop {
        mean_rounds += is_played;
        for (player, win) in win.iter_mut().enumerate() {
            *win = f64::min(*win + is_played * win_alone(&finals, player, target), 1.0);
        }
        is_played *= finals.iter().map(|ending| ending.chance_below(target)).product::<f64>();
        if is_played < STILL_RACING {
            // A lone player's chance is exactly 1, whatever the rounding.
            let win = if players == 1 { vec![1.0] } else { win };
            return Chances { win, mean_rounds };
        }
        gains.forget_from(most_needed);
        // Totals that are more than a turn short of the target need not be told apart.
        finals = gains.finals(|total, gain| {
            gain.within(needed(total).saturating_sub(turn.end()), needed(total)).plus(&turn)
        });
        gains.add(&turn);
    }
}

/// What players will have added to their totals. It depends only on whether they have had their
/// turn in this round, are having it, or are waiting for it.
struct Gains {
    /// The total of each player who has not left, and which of the gains is theirs.
    players: Vec<(u64, usize)>,
    done_throwing_waiting: [Score; 3],
}

impl Gains {
    /// The gains by the end of the round in progress, and what a whole turn scores.
    fn in_this_round(game: &Match) -> (Gains, Score) {
        let mut seats = game.seats();
        seats.retain(|seat| !seat.is_away);
        seats.sort_by_key(|seat| seat.player);
        let gain_of = |seat: &Seat| match seat.has_had_turn {
            true => 0,
            false if seat.player == game.player => 1,
            false => 2,
        };
        let players: Vec<_> =
            seats.iter().map(|it| (game.totals[it.player], gain_of(it))).collect();

        let scores = turn::scores_by_free_dice(game.rules().dice_rules());
        let whole_turn = game.rules().dice();
        let free_dice = [0, game.free_dice(), if game.is_finished() { 0 } else { whole_turn }];
        // Leaving empty a list that is nobody's saves the work of adding to it.
        let done_throwing_waiting = core::array::from_fn(|gain| {
            let is_used = players.iter().any(|&(_, theirs)| theirs == gain);
            if is_used { scores[free_dice[gain]].clone() } else { Score::default() }
        });
        (Gains { players, done_throwing_waiting }, scores[whole_turn].clone())
    }

    fn add(&mut self, more: &Score) {
        self.done_throwing_waiting.iter_mut().for_each(|gain| *gain = gain.plus(more));
    }

    fn forget_from(&mut self, end: usize) {
        self.done_throwing_waiting.iter_mut().for_each(|gain| *gain = gain.within(0, end));
    }

    /// Each player's final total, given what they are still to score for a total and a gain.
    fn finals(&self, still_to_score: impl Fn(u64, &Score) -> Score) -> Vec<FinalTotal> {
        let ending = |&(total, gain): &(u64, usize)| {
            FinalTotal::new(total, still_to_score(total, &self.done_throwing_waiting[gain]))
        };
        self.players.iter().map(ending).collect()
    }
}
