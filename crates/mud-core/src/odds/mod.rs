//! Exact odds: computed, not sampled.
//!
//! Chances are accurate to 10<sup>-9</sup>, and means and spreads to one part in 10<sup>9</sup>.
//! The digits beyond that may change between releases.

mod chances;
mod distribution;
mod final_total;
mod forecast;
mod score;
mod turn;

use thiserror::Error;

pub use chances::{Chances, chances};
pub use distribution::Distribution;
pub use forecast::{Luck, forecast, luck};

use crate::Rules;
use crate::moments::{self, Moments};

/// The most rounds that the odds look ahead. A later release may raise it.
pub const MAX_ROUNDS: u32 = 1_000;
/// The furthest that the leader may be from a target, for exact odds. A later release may raise it.
pub const MAX_POINTS_TO_GO: u64 = 10_000;

/// The distribution of one turn's score. Only the rules about dice and scoring matter.
pub fn turn(rules: &Rules) -> Distribution {
    sum_of_turns(rules, 1)
}

/// The distribution of one player's total after `rounds`, whatever goal the rules have.
///
/// # Errors
///
/// If `rounds` is above [`MAX_ROUNDS`].
pub fn total(rules: &Rules, rounds: u32) -> Result<Distribution, OddsError> {
    check_rounds(rounds)?;
    Ok(sum_of_turns(rules, rounds))
}

/// The mean number of throws in a turn.
pub fn mean_throws(rules: &Rules) -> f64 {
    moments::mean_throws(rules.dice_rules())
}

fn sum_of_turns(rules: &Rules, turns: u32) -> Distribution {
    let turn = &turn::scores_by_free_dice(rules.dice_rules())[rules.dice()];
    Distribution::new(
        &turn.times(turns),
        Moments::of_turn(rules.dice_rules()).times(f64::from(turns)),
    )
}

fn check_rounds(rounds: u32) -> Result<(), OddsError> {
    if rounds > MAX_ROUNDS { Err(OddsError::TooManyRounds(rounds)) } else { Ok(()) }
}

/// Why there are no exact odds.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum OddsError {
    /// This many rounds is more than [`MAX_ROUNDS`].
    #[error("exact odds reach {MAX_ROUNDS} rounds, not {0}")]
    TooManyRounds(u32),
    /// The leader is this far from the target, which is more than [`MAX_POINTS_TO_GO`].
    #[error("exact odds reach a target {MAX_POINTS_TO_GO} points ahead of the leader, not {0}")]
    TooManyPoints(u64),
}
