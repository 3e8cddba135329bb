//! Where each player's total may end up, and who is then ahead.

use alloc::vec::Vec;

use super::score::{Score, running_sums};

/// One player's total at the end of some round.
pub(super) struct FinalTotal {
    lowest: u64,
    chances: Vec<f64>,
    /// `below[n]` is the sum of the first `n` chances.
    below: Vec<f64>,
}

impl FinalTotal {
    pub(super) fn new(total: u64, still_to_score: Score) -> FinalTotal {
        let Score { start, chances } = still_to_score;
        let below = running_sums([0.0].iter().chain(&chances)).collect();
        FinalTotal { lowest: total + start as u64, chances, below }
    }

    pub(super) fn chance_below(&self, total: u64) -> f64 {
        let listed = total.saturating_sub(self.lowest).min(self.chances.len() as u64);
        self.below[listed as usize] / self.whole()
    }

    /// What the chances add up to. Dividing by it makes a certain win exactly 1.
    fn whole(&self) -> f64 {
        self.below[self.chances.len()]
    }
}

/// The chance that `player` has `least` or more, and is alone in having the highest total.
///
/// Players do not affect one another, so the chance of beating them all is a product.
pub(super) fn win_alone(finals: &[FinalTotal], player: usize, least: u64) -> f64 {
    let all_rivals_below = |total: u64| -> f64 {
        let rivals = finals.iter().enumerate().filter(|&(rival, _)| rival != player);
        rivals.map(|(_, rival)| rival.chance_below(total)).product()
    };
    let ending = &finals[player];
    let totals = (ending.lowest..).zip(&ending.chances).skip_while(|&(total, _)| total < least);
    totals.fold(0.0, |win, (total, chance)| win + chance * all_rivals_below(total)) / ending.whole()
}
