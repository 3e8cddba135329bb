//! From a seed to the places where food falls. This mapping can never change: it is specified in
//! the crate's documentation and pinned by golden games.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{Board, Point, tick::Placed};

/// Trying random points is quick on an empty board, but could take for ever on a full one. After
/// this many misses, the free places are counted instead.
const TRIES: usize = 32;

/// The words in one block of ChaCha.
const BLOCK: usize = 16;

/// A place in the seed's stream of words. It keeps one block rather than a whole generator, which
/// is four times the size, so that a game is quick to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FoodSource {
    pub(crate) seed: u64,
    pub(crate) words_used: u64,
    block: [u32; BLOCK],
}

impl FoodSource {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, words_used: 0, block: [0; BLOCK] }
    }

    /// The source once it has given this many words.
    #[cfg(feature = "serde")]
    pub(crate) fn after(seed: u64, words_used: u64) -> Self {
        let mut source = Self::new(seed);
        if let Some(last) = words_used.checked_sub(1) {
            source.words_used = last;
            source.load_block();
        }
        Self { words_used, ..source }
    }

    #[inline]
    fn next_word(&mut self) -> u32 {
        let place = (self.words_used % BLOCK as u64) as usize;
        if place == 0 {
            self.load_block();
        }
        self.words_used += 1;
        self.block[place]
    }

    fn load_block(&mut self) {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        // Seeing a whole number of blocks, the compiler drops the three that are made ahead.
        generator.set_word_pos(u128::from(self.words_used / BLOCK as u64) * BLOCK as u128);
        let mut bytes = [[0; 4]; BLOCK];
        generator.fill_bytes(bytes.as_flattened_mut());
        self.block = bytes.map(u32::from_le_bytes);
    }

    pub(crate) fn place_due(&mut self, board: &mut Board) -> Placed {
        place_due(&mut || self.next_word(), board)
    }
}

#[cfg(feature = "rand")]
impl Board {
    /// Places any food and bonus that are due, as a [`Game`](crate::Game) would, but from your
    /// generator. This needs the feature `rand`.
    pub fn draw_food(&mut self, generator: &mut (impl rand::Rng + ?Sized)) {
        place_due(&mut || generator.next_u32(), self);
    }
}

/// Places the pieces that are due, and then the bonus.
fn place_due(next_word: &mut impl FnMut() -> u32, board: &mut Board) -> Placed {
    let mut placed = Placed::default();
    while board.is_food_due() {
        let at = choose_place(next_word, board);
        board.place_food_unchecked(at);
        placed.add_piece(at);
    }
    if board.is_bonus_due() {
        let at = choose_place(next_word, board);
        board.place_bonus(at).expect("a bonus is due, and this is a place");
        placed.bonus = Some(at);
    }
    placed
}

/// One of the places for food, uniformly. There must be one.
#[inline(always)]
fn choose_place(next_word: &mut impl FnMut() -> u32, board: &Board) -> Point {
    let points = board.rules().arena().width() * board.rules().arena().height();
    (0..TRIES).find_map(|_| board.place_at(below(next_word, points))).unwrap_or_else(|| {
        let choice = below(next_word, board.food_places().count());
        board.food_places().nth(choice).expect("the choice is below the count")
    })
}

/// A uniform number below `bound`, by Lemire's method: scale a word, and refuse the few words
/// that would make some results more likely than others.
fn below(next_word: &mut impl FnMut() -> u32, bound: usize) -> usize {
    let bound = bound as u32;
    loop {
        let product = u64::from(next_word()) * u64::from(bound);
        if is_unbiased(product as u32, bound) {
            return (product >> 32) as usize;
        }
    }
}

/// Whether `low` is at least 2³² mod `bound`. The first test nearly always saves the division.
fn is_unbiased(low: u32, bound: u32) -> bool {
    low >= bound || low >= bound.wrapping_neg() % bound
}

#[cfg(test)]
mod tests {
    use super::is_unbiased;

    /// About one word in fifty million is refused, which no played game can be relied on to meet.
    #[test]
    fn exactly_the_surplus_words_are_refused() {
        for bound in [1, 25, 256, 361, 62_500] {
            let surplus = (1_u64 << 32) % u64::from(bound);
            for low in 0..2 * bound {
                assert_eq!(is_unbiased(low, bound), u64::from(low) >= surplus, "{low} of {bound}");
            }
        }
    }
}
