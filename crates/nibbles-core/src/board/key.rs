//! A number that stands for a position. It can never change: golden games pin it.

use super::Board;
use crate::Point;

/// Stirs one word into a key. The multiplier is 2⁶⁴ over the golden ratio.
fn mix(key: u64, word: u32) -> u64 {
    let product = (key.wrapping_add(1) ^ u64::from(word) << 8).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 29
}

fn word(point: Point) -> u32 {
    u32::from(point.x as u16) << 16 | u32::from(point.y as u16)
}

impl Board {
    /// A key for the position, for transposition tables and for finding where two copies of a game
    /// part. It is the same in every release and on every platform, and takes time in proportion
    /// to the worms' length.
    ///
    /// It covers the living worms, everyone's score, the food in any order, the bonus and the
    /// result. It leaves out the tick and the rules. Like any hash, it can collide.
    ///
    /// ```
    /// use nibbles_core::{Board, Direction::*, Rules};
    ///
    /// let mut board = Board::new(&Rules::classic());
    /// let start = board.key();
    /// for way in [Up, Left, Left, Down, Right, Right] {
    ///     assert!(board.step(way).is_ok());
    /// }
    /// assert_eq!(board.key(), start);
    /// ```
    pub fn key(&self) -> u64 {
        let foods = self.foods().map(|at| mix(mix(0, word(at)), 0)).fold(0, u64::wrapping_add);
        let (bonus, ticks) =
            self.bonus().map_or((0, 0), |bonus| (word(bonus.at), bonus.ticks_left));
        let winners = self.winners().map(|worm| 1 << worm).sum();
        let whole = [bonus, ticks, self.is_bonus_due().into(), self.is_finished().into(), winners];
        self.worms().fold(whole.into_iter().fold(foods, mix), |key, worm| {
            let key =
                [worm.eaten(), worm.score(), worm.is_alive().into()].into_iter().fold(key, mix);
            if !worm.is_alive() {
                return key;
            }
            let shape = [worm.heading() as u32, worm.growing(), worm.length() as u32];
            shape.into_iter().chain(worm.body().map(word)).fold(key, mix)
        })
    }
}
