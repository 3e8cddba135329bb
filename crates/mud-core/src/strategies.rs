//! Generated rules and games, for property tests. Our own tests use these.
//!
//! ```
//! use mud_core::strategies;
//! use proptest::prelude::*;
//!
//! proptest!(|(mut game in strategies::new_game())| {
//!     prop_assert!(game.finish().winners().count() >= 1);
//! });
//! ```

use alloc::vec;

use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use crate::{Game, Rules, Scoring};

/// More than any generated game takes, so that a broken engine fails a test and does not hang it.
const MOST_THROWS: usize = 100_000;

/// Any house rules, for a short game. The classic dice come up often, as they have a fast path.
pub fn rules() -> impl Strategy<Value = Rules> {
    let classic_dice = Just((5, vec![2, 5], Scoring::Clean));
    let any_dice = (
        prop_oneof![2 => Just(5), 2 => 1..=11_usize, 1 => 1..=Rules::MAX_DICE],
        prop_oneof![1 => Just(vec![2, 5]), 3 => subsequence(vec![1, 2, 3, 4, 5, 6], 1..=6)],
        prop_oneof![Just(Scoring::Clean), Just(Scoring::Free)],
    );
    let dice = prop_oneof![1 => classic_dice, 3 => any_dice];
    let players = prop_oneof![4 => 1..=4_usize, 1 => 1..=Rules::MAX_PLAYERS];
    let goal = (1..=4_u32, proptest::option::weighted(0.3, 1..=30_u64));
    (dice, players, any::<Index>(), goal).prop_filter_map("unplayable rules", |parts| {
        let ((dice, sticking, scoring), players, first, (rounds, target)) = parts;
        // With one face that scores, a race could be very long.
        let target = target.filter(|_| sticking.len() < 5);
        let rules = Rules::builder().dice(dice).sticking(sticking).scoring(scoring);
        let rules = rules.players(players).first(first.index(players)).rounds(rounds);
        target.into_iter().fold(rules, |rules, points| rules.target(points)).build().ok()
    })
}

/// A seeded game at its start.
pub fn new_game() -> impl Strategy<Value = Game> {
    (rules(), any::<u64>()).prop_map(|(rules, seed)| Game::new(&rules, seed))
}

/// A seeded game at any point from its start to its end.
pub fn game_in_progress() -> impl Strategy<Value = Game> {
    (new_game(), any::<Index>()).prop_map(|(mut game, point)| {
        let mut whole = game.clone();
        let length = (0..MOST_THROWS).map_while(|_| whole.throw()).count();
        for _ in 0..point.index(length + 1) {
            game.throw();
        }
        game
    })
}
