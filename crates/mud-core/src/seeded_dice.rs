//! From a seed to dice. This mapping is released and never changes; `docs/mud-seeds.md` states it.
//!
//! It uses only the generator's raw words, because `rand` may change how it samples a range.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::hand::OUTCOMES;

const DICE_STREAM: u64 = 0;
const FIRST_PLAYER_STREAM: u64 = 1;

/// Four hands are twenty dice, and 6^20 fits in a word with so much room that only one word in
/// about 9,000 is rejected.
pub(crate) const HANDS_PER_WORD: usize = 4;
const WORD_OUTCOMES: u64 = (OUTCOMES as u64).pow(HANDS_PER_WORD as u32);

/// An endless, unbiased supply of hands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SeededDice {
    generator: ChaCha8Rng,
    /// What is left of the current word, as a fraction of 2^64.
    fraction: u64,
    hands_left: usize,
}

impl SeededDice {
    pub(crate) fn new(seed: u64) -> SeededDice {
        SeededDice { generator: generator(seed, DICE_STREAM), fraction: 0, hands_left: 0 }
    }

    /// Rolls five dice, and returns their [number](crate::hand::Hand::numbered).
    #[inline]
    pub(crate) fn roll(&mut self) -> usize {
        if self.hands_left == 0 {
            self.fraction = unbiased_word(&mut self.generator, WORD_OUTCOMES);
            self.hands_left = HANDS_PER_WORD;
        }
        self.hands_left -= 1;
        next_digit(&mut self.fraction, OUTCOMES)
    }

    /// How many words have been drawn.
    #[cfg(feature = "serde")]
    pub(crate) fn words(&self) -> u64 {
        (self.generator.get_word_pos() / 2) as u64
    }

    /// Goes straight to where so many words had given so many hands.
    #[cfg(feature = "serde")]
    pub(crate) fn skip_to(&mut self, words: u64, hands: u64) {
        if let Some((words, hands)) = words.checked_sub(1).zip(hands.checked_sub(1)) {
            self.generator.set_word_pos(u128::from(words) * 2);
            for _ in 0..=hands % HANDS_PER_WORD as u64 {
                self.roll();
            }
        }
    }

    pub(crate) fn is_between_words(&self) -> bool {
        self.hands_left == 0
    }

    /// Between words, the same as four rolls.
    #[inline]
    pub(crate) fn roll_word(&mut self) -> [usize; HANDS_PER_WORD] {
        self.fraction = unbiased_word(&mut self.generator, WORD_OUTCOMES);
        core::array::from_fn(|_| next_digit(&mut self.fraction, OUTCOMES))
    }
}

/// Picks one of `players`, without touching the words that the dice use.
pub(crate) fn draw_first(seed: u64, players: usize) -> usize {
    let mut word = unbiased_word(&mut generator(seed, FIRST_PLAYER_STREAM), players as u64);
    next_digit(&mut word, players)
}

fn generator(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(key);
    generator.set_stream(stream);
    generator
}

/// Draws a word for which every value of `word * outcomes / 2^64` is equally likely, by rejecting
/// the `2^64 % outcomes` words that would favour some of them (Lemire's method).
#[inline]
fn unbiased_word(generator: &mut ChaCha8Rng, outcomes: u64) -> u64 {
    let surplus = outcomes.wrapping_neg() % outcomes;
    loop {
        let word = generator.next_u64();
        if word.wrapping_mul(outcomes) >= surplus {
            return word;
        }
    }
}

/// Takes the leading digit off a fraction of 2^64.
#[inline]
fn next_digit(fraction: &mut u64, base: usize) -> usize {
    let product = u128::from(*fraction) * base as u128;
    *fraction = product as u64;
    (product >> 64) as usize
}
