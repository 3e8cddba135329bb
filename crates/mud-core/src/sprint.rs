//! A fast path for whole turns with the classic dice, when nobody looks at the throws.
//!
//! Most of a simple loop's time goes on guessing wrongly whether a die sticks or a turn ends. This
//! one has no branch on either. The tests hold it to the same games as throwing one at a time.

use core::hint::select_unpredictable;

use crate::cup::Cup;
use crate::hand::{self, ALL_HANDS, FaceSet, OUTCOMES, Places};
use crate::{Rules, Scoring};

/// For each hand, the dice that do not stick.
static UNSTUCK: [Places; OUTCOMES] = {
    let mut table = [Places::NONE; OUTCOMES];
    let mut number = 0;
    while number < OUTCOMES {
        table[number] = ALL_HANDS[number].avoiding(FaceSet::CLASSIC);
        number += 1;
    }
    table
};

pub(crate) fn suits(rules: &Rules) -> bool {
    rules.dice() == hand::SIZE
        && rules.sticking_set() == FaceSet::CLASSIC
        && rules.scoring() == Scoring::Clean
}

/// Plays one turn for each of `scores` and writes its points there. Returns the number of throws.
pub(crate) fn play_turns(cup: &mut Cup, scores: &mut [u64]) -> u64 {
    let (mut turn, mut throws) = (0, 0);
    let (mut free, mut score) = (Places::ALL, 0);
    while turn < scores.len() {
        let hand = cup.roll();
        let still_free = free.intersection(UNSTUCK[hand]);
        let points = select_unpredictable(still_free == free, ALL_HANDS[hand].sum(free), 0);
        score += u64::from(points);
        scores[turn] = score;

        let turn_ends = still_free == Places::NONE;
        free = select_unpredictable(turn_ends, Places::ALL, still_free);
        score = select_unpredictable(turn_ends, 0, score);
        turn += usize::from(turn_ends);
        throws += 1;
    }
    throws
}
