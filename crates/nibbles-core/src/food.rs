//! From a seed to the places where food falls. This mapping can never change: it is specified in
//! the crate's documentation and pinned by golden games.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Board, Point};

/// Blind tries are quick on an open board. Counting after this many bounds the time on a full one.
const TRIES: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FoodSource(ChaCha8Rng);

impl FoodSource {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Places food on a running board that has none, uniformly over the places for it.
    pub(crate) fn feed(&mut self, board: &mut Board) -> Option<Point> {
        let (width, height) = (board.rules().arena().width(), board.rules().arena().height());
        for _ in 0..TRIES {
            let index = self.below((width * height) as u32);
            let (column, row) = (index % width as u32, index / width as u32);
            let point = board.rules().arena().point(column as usize, row as usize);
            if board.place_food(point).is_ok() {
                return Some(point);
            }
        }
        let choice = self.below(board.food_places().count() as u32);
        let point = board.food_places().nth(choice as usize)?;
        board.place_food(point).ok().map(|()| point)
    }

    /// A uniform number below `bound`, by Lemire's method: scale a word, and refuse the few words
    /// that would make some results more likely than others.
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            if is_fair(product as u32, bound) {
                return (product >> 32) as u32;
            }
        }
    }
}

/// Whether `low` is at least 2³² mod `bound`. The first test nearly always saves the division.
fn is_fair(low: u32, bound: u32) -> bool {
    low >= bound || low >= bound.wrapping_neg() % bound
}

#[cfg(test)]
mod tests {
    use super::is_fair;

    /// About one word in fifty million is refused, which no played game can be relied on to meet.
    #[test]
    fn exactly_the_surplus_words_are_refused() {
        for bound in [1, 25, 256, 361, 62_500] {
            let surplus = (1_u64 << 32) % u64::from(bound);
            for low in 0..2 * bound {
                assert_eq!(is_fair(low, bound), u64::from(low) >= surplus, "{low} of {bound}");
            }
        }
    }
}
