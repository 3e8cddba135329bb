//! Odds that are worked out only if that will be quick.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::f64::consts::SQRT_2;
use core::time::Duration;

use super::chances::points_to_go;
use super::{Chances, chances, total};
use crate::moments::Moments;
use crate::{Goal, Match, Rules, Seat};

/// The longest that [`luck`] spends on being exact.
const LUCK_BUDGET: Duration = Duration::from_millis(200);

/// The [`chances`], unless they are past the limits or would take longer than `budget`.
///
/// The time is estimated for an optimised build and never measured, so the answer is the same on
/// every machine. The estimate may change between releases.
///
/// ```
/// use core::time::Duration;
/// use mud_core::{Match, Rules, odds};
///
/// let frame = Duration::from_millis(16);
/// let race = |points| Rules::builder().target(points).build().map(|rules| Match::new(&rules));
/// assert!(odds::forecast(&race(100)?, frame).is_some());
/// assert!(odds::forecast(&race(10_000)?, frame).is_none());
/// # Ok::<(), mud_core::RulesError>(())
/// ```
pub fn forecast(game: &Match, budget: Duration) -> Option<Chances> {
    let seconds = match (game.rounds_left(), game.rules().goal()) {
        (None, Goal::Target(target)) => seconds_for_race(game, points_to_go(game, target)),
        (left, _) => seconds_for_rounds(game.rules(), left.unwrap_or(0).saturating_sub(1)),
    };
    (seconds <= budget.as_secs_f64()).then(|| chances(game).ok())?
}

/// A table for the turn, then sums whose work grows with the variance of the total.
fn seconds_for_rounds(rules: &Rules, rounds: u32) -> f64 {
    let variance = Moments::of_turn(rules.dice_rules()).variance * (f64::from(rounds) + 1.0);
    5e-6 * (rules.dice() * rules.dice()) as f64 + 1.5e-7 * variance
}

/// Each round adds a turn to three long lists of chances, and to a short one for each player.
fn seconds_for_race(game: &Match, points: u64) -> f64 {
    let rules = game.rules();
    let (turn, points) = (Moments::of_turn(rules.dice_rules()), points as f64);
    let (rounds, spread) = (points / turn.mean, libm::sqrt(turn.variance));
    let one_turn = 40.0 * spread;
    let long = points.min(10.0 * spread * libm::sqrt(rounds));
    let lists = 3.0 * long + game.totals().len() as f64 * points.min(one_turn);
    seconds_for_rounds(rules, 0) + 2.5e-10 * (rounds + 15.0) * lists * one_turn
}

/// How lucky one player has been, from [`luck`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Luck {
    /// From 0 to 100: the percentage of all totals over so many turns that are lower than this
    /// player's, with equal ones counted as half.
    pub percentile: f64,
    /// If not, the game is so long that the percentile comes from the normal curve.
    pub is_exact: bool,
}

impl Luck {
    /// From "very unlucky" to "very lucky".
    pub fn in_a_word(&self) -> &'static str {
        match self.percentile {
            ..10.0 => "very unlucky",
            ..35.0 => "unlucky",
            ..65.0 => "ordinary",
            ..90.0 => "lucky",
            _ => "very lucky",
        }
    }
}

/// Each player's luck over the turns that they have finished. It never takes long.
///
/// ```
/// use mud_core::{Game, Rules, odds};
///
/// let luck = odds::luck(Game::new(&Rules::classic(3)?, 7).finish());
/// assert!(luck[0].is_exact && luck[0].percentile > luck[1].percentile);
/// # Ok::<(), mud_core::RulesError>(())
/// ```
pub fn luck(game: &Match) -> Vec<Luck> {
    let (mut seats, mut by_turns) = (game.seats(), BTreeMap::new());
    seats.sort_by_key(|seat| seat.player);
    let luck = |seat: &Seat| {
        let in_progress = if seat.player == game.player { game.turn_score() } else { 0 };
        let luck_of =
            by_turns.entry(seat.turns).or_insert_with(|| luck_over(game.rules(), seat.turns));
        luck_of(game.totals[seat.player] - seat.other_points - in_progress)
    };
    seats.iter().map(luck).collect()
}

fn luck_over(rules: &Rules, turns: u32) -> impl Fn(u64) -> Luck {
    let is_quick = seconds_for_rounds(rules, turns) <= LUCK_BUDGET.as_secs_f64();
    let exact = is_quick.then(|| total(rules, turns).ok()).flatten();
    let Moments { mean, variance } = Moments::of_turn(rules.dice_rules()).times(f64::from(turns));
    let spread = libm::sqrt(variance).max(f64::EPSILON);
    move |total| Luck {
        percentile: match &exact {
            Some(totals) => totals.percentile_rank(total),
            None => 50.0 * libm::erfc((mean - total as f64) / spread / SQRT_2),
        },
        is_exact: exact.is_some(),
    }
}
