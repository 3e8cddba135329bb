//! The score of one turn, built up from no free dice to all of them.

use alloc::vec;
use alloc::vec::Vec;

use super::score::Score;
use crate::dice_rules::{DiceRules, Scoring};

/// What the rest of a turn scores with 0, 1, 2, … dice free.
pub(super) fn scores_by_free_dice(rules: DiceRules) -> Vec<Score> {
    let faces = rules.scoring_faces();
    if faces.is_empty() {
        return vec![Score::zero(); rules.count + 1];
    }
    let chance_of = |face| if faces.contains(&face) { 1.0 / faces.len() as f64 } else { 0.0 };
    let one_die = Score { start: 1, chances: (1..=6).map(chance_of).collect() };

    let mut scores = vec![Score::zero()];
    // Item n: the points of a throw that sticks some dice and leaves n, plus the rest of the turn.
    let mut after_sticking = vec![Score::zero()];
    let mut sum_of_dice = Score::zero();
    for dice in 1..=rules.count {
        sum_of_dice = sum_of_dice.plus(&one_die);
        let left = rules.chances_of_dice_left(dice);
        let score = Score::mixture(after_sticking.iter().zip(left.iter().copied()))
            .after_repeating(&sum_of_dice, left[dice]);
        after_sticking.push(match rules.scoring {
            Scoring::Clean => score.clone(),
            Scoring::Free => sum_of_dice.plus(&score),
        });
        scores.push(score);
    }
    scores
}
