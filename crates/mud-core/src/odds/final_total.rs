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

/// The chances that `player` has `least` or more and the highest total: alone, and shared.
///
/// Players do not affect one another, so the chance of beating them all is a product.
pub(super) fn alone_and_shared(finals: &[FinalTotal], player: usize, least: u64) -> (f64, f64) {
    let all_rivals_below = |total: u64| -> f64 {
        let rivals = finals.iter().enumerate().filter(|&(rival, _)| rival != player);
        rivals.map(|(_, rival)| rival.chance_below(total)).product()
    };
    let ending = &finals[player];
    let totals = (ending.lowest..).zip(&ending.chances);
    let (mut win, mut shared_win) = (0.0, 0.0);
    for (total, chance) in totals.skip_while(|&(total, _)| total < least) {
        let alone = all_rivals_below(total);
        win += chance * alone;
        shared_win += chance * (all_rivals_below(total + 1) - alone);
    }
    (win / ending.whole(), shared_win / ending.whole())
}
