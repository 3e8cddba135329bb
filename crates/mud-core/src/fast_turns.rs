//! A fast path for whole turns with the classic dice, when nobody looks at the throws.
//!
//! Most of a simple loop's time goes on guessing wrongly whether a die sticks or a turn ends. This
//! one has no branch on either. The tests hold it to the same games as throwing one at a time.

use core::hint::select_unpredictable;

use crate::hand::{FaceSet, Hand, MarkedHand, OUTCOMES, Places};
use crate::seeded_dice::{HANDS_PER_WORD, SeededDice};

/// Each hand, marked with the dice that do not stick. As one table, it fits the fastest cache.
static UNSTUCK: [MarkedHand; OUTCOMES] = {
    let mut table = [MarkedHand::new(Hand::EMPTY, Places::NONE); OUTCOMES];
    let mut number = 0;
    while number < OUTCOMES {
        let hand = Hand::numbered(number);
        table[number] = MarkedHand::new(hand, hand.avoiding(FaceSet::CLASSIC));
        number += 1;
    }
    table
};

/// Plays one turn for each of `scores` and writes its points there. Returns the number of throws.
pub(crate) fn play_turns(dice: &mut SeededDice, scores: &mut [u64]) -> u64 {
    let mut turns = Turns { totals: scores, turn: 0, free: Places::ALL, running_total: 0 };
    let mut throws = 0;
    while turns.turns_left() > 0 {
        // A throw ends at most one turn, so a whole word cannot run past the last of them.
        if dice.is_between_words() && turns.turns_left() >= HANDS_PER_WORD {
            dice.roll_word().into_iter().for_each(|hand| turns.throw(hand));
            throws += HANDS_PER_WORD as u64;
        } else {
            turns.throw(dice.roll());
            throws += 1;
        }
    }
    let mut before = 0;
    for score in scores {
        (*score, before) = (*score - before, *score);
    }
    throws
}

struct Turns<'a> {
    /// The running total at the end of each turn.
    totals: &'a mut [u64],
    turn: usize,
    free: Places,
    running_total: u64,
}

impl Turns<'_> {
    fn turns_left(&self) -> usize {
        self.totals.len() - self.turn
    }

    #[inline]
    fn throw(&mut self, hand: usize) {
        let (still_free, sum) = UNSTUCK[hand].marked_among(self.free);
        self.running_total += select_unpredictable(still_free == self.free, u64::from(sum), 0);
        self.totals[self.turn] = self.running_total;

        let turn_ends = still_free == Places::NONE;
        self.free = select_unpredictable(turn_ends, Places::ALL, still_free);
        self.turn += usize::from(turn_ends);
    }
}
