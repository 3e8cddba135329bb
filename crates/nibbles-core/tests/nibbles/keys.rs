//! The key of a position, and carrying on from a board.

use std::collections::HashMap;

use nibbles_core::{
    Board, Game, Point, Pose, Replay, Rules, Worm,
    strategies::{Step, scenario},
};
use proptest::prelude::*;

use crate::{common, properties::living, replays::TWISTS};

#[test]
fn keys_never_change() {
    let twisted: Replay = TWISTS.parse().unwrap();
    let games = [&Game::classic(7), twisted.start(), twisted.end()];
    let keys = games.map(|game| format!("{:016x}", game.board().key()));
    insta::assert_snapshot!(keys.join("\n"));
}

#[test]
fn the_order_of_the_food_is_not_part_of_a_key() {
    let key = |foods: [(i32, i32); 2]| {
        let mut board = Board::new(&Rules::classic().with_foods(2).unwrap());
        foods.into_iter().for_each(|at| board.place_food(Point::from(at)).unwrap());
        board.key()
    };
    assert_eq!(key([(1, 2), (3, 4)]), key([(3, 4), (1, 2)]));
    assert_ne!(key([(1, 2), (3, 4)]), key([(1, 4), (3, 2)]));
}

proptest! {
    #![proptest_config(common::config(128))]

    #[test]
    fn keys_are_equal_exactly_when_positions_are(scenario in scenario()) {
        let (mut keys, mut positions) = (HashMap::new(), HashMap::new());
        scenario.play(|Step { before, .. }| {
            let (board, key) = (before.board(), before.board().key());
            let mut position = board.position();
            // A key leaves out the tick, the links, and all of a crashed worm but its score.
            position.ticks = 0;
            position.worms.iter_mut().for_each(|pose| pose.links.clear());
            for pose in position.worms.iter_mut().filter(|pose| pose.wreck.is_some()) {
                *pose = Pose::new(None::<Point>, pose.heading);
            }
            let seen = (position, board.worms().map(Worm::score).collect::<Vec<_>>());
            assert_eq!(*keys.entry(seen.clone()).or_insert(key), key);
            assert_eq!(*positions.entry(key).or_insert(seen.clone()), seen);
            if living(board).count() == scenario.rules.worms() {
                assert_eq!(Board::from_position(&scenario.rules, &seen.0).unwrap().key(), key);
            }
        });
    }

    #[test]
    fn a_board_is_fed_by_a_new_seed_as_its_game_was(scenario in scenario(), seed: u64) {
        scenario.play(|Step { before, inputs, after, .. }| {
            let mut board = before.board().clone();
            let tick = board.step_all(inputs).unwrap();
            if tick.ate() {
                let rollout = Game::with_new_food(board.clone(), seed);
                let counts = |board: &Board| {
                    (board.ticks(), board.status(), board.foods().len(), board.bonus().is_some())
                };
                assert_eq!((rollout.seed(), counts(rollout.board())), (seed, counts(after.board())));
            }
            let lying = board.foods().len();
            for food in after.board().foods().skip(lying) {
                assert!(board.is_food_due() && board.food_places().any(|place| place == food));
                board.place_food(food).unwrap();
            }
            if board.is_bonus_due() {
                board.place_bonus(after.board().bonus().unwrap().at).unwrap();
            }
            assert_eq!(&board, after.board());
        });
    }
}
