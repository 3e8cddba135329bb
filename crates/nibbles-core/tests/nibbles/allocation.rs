//! The calls that a bot makes in its loop never allocate.

use allocation_counter::measure;
use nibbles_core::{
    Click, Game,
    strategies::{Step, scenario},
};
use proptest::prelude::*;

use crate::common;

proptest! {
    #![proptest_config(common::config(64))]

    #[test]
    fn playing_copying_and_looking_allocate_nothing(scenario in scenario()) {
        let (mut game, mut future) = (scenario.start(), scenario.start().board().clone());
        let mut window = [0; 11 * 11];
        scenario.play(|Step { before, inputs, .. }| {
            let allocations = measure(|| {
                game.clone_from(before);
                future.clone_from(game.board());
                future.step(Click::new(0.5, 1.0)).unwrap();
                game.step_all(inputs).unwrap();
                let worm = game.board().first_worm();
                std::hint::black_box((
                    worm.safe_moves(),
                    worm.body().last(),
                    worm.links().last(),
                    worm.wall_ahead(),
                    game.board().key(),
                    game.board().winners().count(),
                ));
                worm.observe_window(5, &mut window).unwrap();
                game.restart(1);
            });
            assert_eq!(allocations.count_total, 0);
        });
    }
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_ne!(measure(|| drop(Game::classic(7))).count_total, 0);
}
