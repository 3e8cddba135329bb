//! Counting many games.

use mud_core::strategies::rules;
use mud_core::{Game, Tally};
use proptest::prelude::*;

use crate::common;
use crate::helpers::play;

proptest! {
    #![proptest_config(common::config(48))]

    #[test]
    fn a_tally_counts_what_its_games_did_however_it_is_split(rules in rules(), split in 0..=6_u64) {
        let (mut tally, mut rest) = (Tally::new(), Tally::new());
        let (mut scores, mut wins) = (Vec::new(), vec![0; rules.players()]);
        for seed in 0..6 {
            let mut game = Game::new(&rules, seed);
            if seed < split { &mut tally } else { &mut rest }.play(game.clone());
            let turns = play(&mut game).into_iter().filter(|throw| throw.ends_turn());
            scores.extend(turns.map(|throw| u128::from(throw.turn_score())));
            if let [winner] = game.state().winners().collect::<Vec<_>>()[..] {
                wins[winner] += 1;
            }
        }
        tally.merge(&rest);

        prop_assert_eq!((tally.games(), tally.ties()), (6, 6 - wins.iter().sum::<u64>()));
        prop_assert_eq!(tally.wins(), wins);
        prop_assert_eq!(tally.turns(), scores.len() as u128);
        prop_assert_eq!(tally.points(), scores.iter().sum::<u128>());
        prop_assert_eq!(tally.points_squared(), scores.iter().map(|s| s * s).sum::<u128>());
        prop_assert_eq!(tally.turn_scores().len() as u128, scores.iter().max().unwrap() + 1);
    }
}
