//! The score of one turn, built up from no free dice to all of them.

use alloc::vec;
use alloc::vec::Vec;

use super::series::Series;
use crate::{Rules, Scoring};

/// What the rest of a turn scores with 0, 1, 2, … dice free.
pub(super) fn scores_by_free_dice(rules: &Rules) -> Vec<Series> {
    let faces = scoring_faces(rules);
    if faces.is_empty() {
        return vec![Series::zero(); rules.dice() + 1];
    }
    let chance_of = |face| if faces.contains(&face) { 1.0 / faces.len() as f64 } else { 0.0 };
    let one_die = Series { start: 1, chances: (1..=6).map(chance_of).collect() };

    let mut scores = vec![Series::zero()];
    // What a throw that sticks some dice is worth, by the dice it leaves, with all that follows.
    let mut after_sticking = vec![Series::zero()];
    let mut sum_of_dice = Series::zero();
    for dice in 1..=rules.dice() {
        sum_of_dice = sum_of_dice.plus(&one_die);
        let left = chances_of_dice_left(rules, dice);
        let score = Series::mixture(after_sticking.iter().zip(left.iter().copied()))
            .after_repeating(&sum_of_dice, left[dice]);
        after_sticking.push(match rules.scoring() {
            Scoring::Clean => score.clone(),
            Scoring::Free => sum_of_dice.plus(&score),
        });
        scores.push(score);
    }
    scores
}

/// The chances that a throw of `dice` leaves 0, 1, 2, … of them free.
pub(super) fn chances_of_dice_left(rules: &Rules, dice: usize) -> Vec<f64> {
    let sticks = rules.sticking().count() as f64 / 6.0;
    let mut chances = vec![0.0; dice + 1];
    chances[0] = 1.0;
    for thrown in 1..=dice {
        for left in (1..=thrown).rev() {
            chances[left] = chances[left] * sticks + chances[left - 1] * (1.0 - sticks);
        }
        chances[0] *= sticks;
    }
    chances
}

pub(super) fn scoring_faces(rules: &Rules) -> Vec<u8> {
    (1..=6).filter(|&face| !rules.sticking_set().contains(face)).collect()
}
