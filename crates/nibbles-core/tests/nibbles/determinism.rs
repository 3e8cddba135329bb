//! A game depends on its rules, seed and inputs, and on nothing else.

use std::collections::BTreeSet;

use nibbles_core::{
    Game, Input, Position,
    strategies::{Step, scenario},
};
use proptest::prelude::*;

use crate::{common, properties::as_model};

proptest! {
    #![proptest_config(common::config(256))]

    #[test]
    fn the_same_seed_and_inputs_give_the_same_game(
        scenario in scenario(),
        other in scenario(),
        split in 0..40_u64,
    ) {
        // One twin is restarted from another game, and one is copied over a game of other rules.
        let mut restarted = Game::new(&scenario.rules, other.seed);
        restarted.step(Input::Nothing).unwrap();
        restarted.restart(scenario.seed);
        let mut copied = other.play(|_| ());
        let mut cloned = scenario.start();
        scenario.play(|Step { before, inputs, tick, after }| {
            assert_eq!((restarted.step_all(inputs), &restarted), (Ok(tick), after));
            if before.board().ticks() == split {
                copied.clone_from(before);
                cloned = before.clone();
            }
            if before.board().ticks() >= split {
                assert_eq!((copied.step_all(inputs), &copied), (Ok(tick), after));
                assert_eq!((cloned.step_all(inputs), &cloned), (Ok(tick), after));
            }
        });
    }

    #[test]
    fn swapping_the_worms_changes_nothing_but_their_numbers(
        scenario in scenario(),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
    ) {
        let order: Vec<usize> =
            order.into_iter().filter(|&worm| worm < scenario.rules.worms()).collect();
        let poses = scenario.start().board().position().worms;
        let position = Position::new(order.iter().map(|&worm| poses[worm].clone()), None);
        let mut swapped = Game::from_position(&scenario.rules, &position, scenario.seed).unwrap();
        scenario.play(|Step { inputs, tick, after, .. }| {
            let inputs: Vec<Input> = order.iter().map(|&worm| inputs[worm]).collect();
            let swapped_tick = swapped.step_all(&inputs).unwrap();
            for (worm, &was) in swapped.board().worms().zip(&order) {
                assert_eq!(as_model(worm), as_model(after.board().worm(was).unwrap()));
                assert_eq!(swapped_tick.event(worm.index()), tick.event(was));
            }
            let winners: BTreeSet<usize> =
                swapped.board().winners().map(|worm| order[worm]).collect();
            assert!(winners.into_iter().eq(after.board().winners()));
            assert_eq!(
                (swapped.board().food(), swapped_tick.status()),
                (after.board().food(), tick.status())
            );
        });
    }
}
