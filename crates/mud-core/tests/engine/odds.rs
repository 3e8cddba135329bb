//! The odds, against known fractions, brute force and the seeded engine.

use std::collections::BTreeMap;

use mud_core::odds::{self, Distribution, OddsError};
use mud_core::strategies::{game_in_progress, rules};
use mud_core::{Game, Match, Position, Rules, RulesBuilder, Scoring};
use proptest::prelude::*;

use crate::common;
use crate::helpers::after;

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

fn turn(rules: RulesBuilder) -> Distribution {
    odds::turn(&rules.build().unwrap())
}

/// The list is complete, and agrees with the mean and spread, which are worked out apart from it.
fn assert_consistent(scores: &Distribution) {
    let expect = |value: &dyn Fn(f64) -> f64| -> f64 {
        (0..).zip(scores.chances()).map(|(score, chance)| value(f64::from(score)) * chance).sum()
    };
    assert!((0.0..1e-12).contains(&scores.tail()));
    assert_near(expect(&|_| 1.0) + scores.tail(), 1.0, 1e-13);
    let median = scores.quantile(0.5);
    let upper_half = expect(&|score| f64::from(score >= median as f64));
    assert_near(scores.at_least(median), upper_half, 1e-12);
    assert_eq!((scores.at_least(0), scores.at_least(u64::MAX)), (1.0, 0.0));
    assert_near(expect(&|score| score), scores.mean(), 1e-9 * scores.mean());
    let std_dev = expect(&|score| (score - scores.mean()).powi(2)).sqrt();
    assert_near(std_dev, scores.std_dev(), 1e-9 * scores.std_dev());
}

/// What the turn in progress still scores, by playing every throw of every die on a real `Match`.
pub fn brute_force_turn(rules: &Rules, free: usize) -> Vec<f64> {
    let mut outcomes = vec![BTreeMap::new(); free + 1];
    for (dice, outcomes) in outcomes.iter_mut().enumerate().skip(1) {
        let start = Match::new(&RulesBuilder::from(rules).dice(dice).build().unwrap());
        let ways = 6_usize.pow(dice as u32);
        for way in 0..ways {
            let faces: Vec<u8> =
                (0..dice as u32).map(|n| (way / 6_usize.pow(n) % 6) as u8 + 1).collect();
            let throw = start.clone().throw(&faces).unwrap();
            let outcome = (dice - throw.stuck(), throw.points() as usize);
            *outcomes.entry(outcome).or_insert(0.0) += 1.0 / ways as f64;
        }
    }
    // The chance of ever having so many dice free and such a score. Each throw leads to fewer dice
    // or to more points, so one sweep in that order meets every state after all its sources.
    const SCORES: usize = 900;
    let mut reached = vec![[0.0; SCORES + 30]; free + 1];
    reached[free][0] = 1.0;
    for dice in (1..=free).rev() {
        for score in 0..SCORES {
            for (&(left, points), chance) in &outcomes[dice] {
                reached[left][score + points] += reached[dice][score] * chance;
            }
        }
    }
    reached[0].into()
}

#[test]
fn the_classic_turn_has_its_known_values() {
    let rules = Rules::classic(1).unwrap();
    let classic = odds::turn(&rules);
    assert_near(classic.mean(), 837_242.0 / 52_117.0, 1e-12);
    assert_near(classic.std_dev(), 15.975_031_1, 1e-7);
    assert_near(classic.chances()[0], 978_853.0 / 4_782_969.0, 1e-12);
    assert_near(odds::mean_throws(&rules), 319_551.0 / 52_117.0, 1e-12);
    assert_near(odds::chances(&Match::new(&rules)).unwrap().tie(), 0.057_465_8, 1e-7);
    assert!(classic.tail() > 0.0, "a turn has no highest score");
}

#[test]
fn a_comeback_has_its_known_chance() {
    let behind = Match::from_position(&Rules::classic(2).unwrap(), &Position::new(0, [0, 40]));
    let chances = odds::chances(&behind.unwrap()).unwrap();
    assert_near(chances.win()[0], 0.095_75, 5e-6);
    assert_eq!(chances.mean_rounds(), 2.0);
}

#[test]
fn house_rules_have_their_known_means() {
    for (dice, mean) in [(1, 7.0), (2, 56.0 / 5.0), (3, 1_302.0 / 95.0)] {
        assert_near(turn(Rules::builder().dice(dice)).mean(), mean, 1e-12);
    }
    assert_near(turn(Rules::builder().scoring(Scoring::Free)).mean(), 35.0, 1e-12);
}

#[test]
fn a_turn_agrees_with_brute_force_for_every_set_of_sticking_faces() {
    for set in 1..64 {
        for scoring in [Scoring::Clean, Scoring::Free] {
            let (faces, dice) = ((1..=6).filter(|face| set >> (face - 1) & 1 == 1), set % 3 + 1);
            let rules =
                Rules::builder().dice(dice).sticking(faces).scoring(scoring).build().unwrap();
            let exact = odds::turn(&rules);
            for (score, chance) in brute_force_turn(&rules, dice).into_iter().enumerate() {
                assert_near(*exact.chances().get(score).unwrap_or(&0.0), chance, 1e-12);
            }
        }
    }
}

#[test]
fn chances_in_mid_turn_agree_with_brute_force() {
    // Player 2 has finished on 7, player 0 has 4 with one die free, and player 1 is waiting.
    let rules = Rules::builder().dice(2).sticking([2, 3, 5]).players(3).first(2).build().unwrap();
    let game = after(&rules, &["16", "25", "21", "4"]);
    assert_eq!((game.totals(), game.player()), (&[4, 0, 7][..], Some(0)));

    let (mut win, mut tie) = ([0.0; 3], 0.0);
    let (throwing, waiting) = (brute_force_turn(&rules, 1), brute_force_turn(&rules, 2));
    for (more, first) in throwing.iter().take(250).enumerate() {
        for (score, second) in waiting.iter().take(250).enumerate() {
            let totals = [4 + more, score, 7];
            let best = *totals.iter().max().unwrap();
            let leaders = (0..3).filter(|&player| totals[player] == best);
            match leaders.collect::<Vec<_>>()[..] {
                [winner] => win[winner] += first * second,
                _ => tie += first * second,
            }
        }
    }
    let chances = odds::chances(&game).unwrap();
    (0..3).for_each(|player| assert_near(chances.win()[player], win[player], 1e-12));
    assert_near(chances.tie(), tie, 1e-12);
}

#[test]
fn the_seeded_engine_plays_to_the_odds() {
    const GAMES: u64 = 4_000;
    let house = Rules::builder().players(3).dice(7).sticking([1, 6]).scoring(Scoring::Free);
    for rules in [Rules::classic(3).unwrap(), house.rounds(3).build().unwrap()] {
        let (mut points, mut wins) = (0, 0);
        for seed in 0..GAMES {
            let mut game = Game::new(&rules, seed);
            points += game.finish().totals()[1];
            wins += u64::from(game.state().winners().eq([0]));
        }
        let total = odds::total(&rules, 3).unwrap();
        let win = odds::chances(&Match::new(&rules)).unwrap().win()[0];
        let four_errors = |std_dev: f64| 4.0 * std_dev / (GAMES as f64).sqrt();
        assert_near(points as f64 / GAMES as f64, total.mean(), four_errors(total.std_dev()));
        assert_near(wins as f64 / GAMES as f64, win, four_errors(0.5));
    }
}

proptest! {
    #![proptest_config(common::config(48))]

    #[test]
    fn every_total_is_consistent(rules in rules(), rounds in 0..8_u32) {
        assert_consistent(&odds::total(&rules, rounds)?);
    }

    /// With the right chances at the end, this pins them down everywhere.
    #[test]
    fn a_chance_is_the_average_of_the_chances_after_the_next_throw(game in game_in_progress()) {
        let mut game = game;
        while game.state().free_dice() > 1 {
            game.throw();
        }
        let game = game.state();
        let now = odds::chances(game)?;

        let mut expected = vec![0.0; game.rules().players()];
        if game.is_finished() {
            if let [winner] = game.winners().collect::<Vec<_>>()[..] {
                expected[winner] = 1.0;
            }
        } else {
            for face in 1..=6 {
                let mut next = game.clone();
                next.throw(&[face])?;
                let next = odds::chances(&next)?;
                expected.iter_mut().zip(next.win()).for_each(|(sum, win)| *sum += win / 6.0);
            }
        }
        now.win().iter().zip(&expected).for_each(|(&win, &mean)| assert_near(win, mean, 1e-11));
        assert_near(now.tie(), 1.0 - expected.iter().sum::<f64>(), 1e-11);
    }
}

#[test]
fn a_thousand_rounds_lose_no_accuracy() {
    assert_consistent(&odds::total(&Rules::classic(1).unwrap(), odds::MAX_ROUNDS).unwrap());
}

#[test]
fn certainties_are_exact() {
    let chances = |rules: RulesBuilder, position| {
        odds::chances(&Match::from_position(&rules.build().unwrap(), &position).unwrap()).unwrap()
    };
    let lone = chances(Rules::builder().players(1).rounds(9), Position::new(0, [0]));
    assert_eq!((lone.win(), lone.tie()), (&[1.0][..], 0.0));
    let tied = chances(Rules::builder().players(3), Position::new(3, [8, 5, 8]));
    assert_eq!((tied.win(), tied.tie()), (&[0.0; 3][..], 1.0));
    let hopeless = chances(Rules::builder().rounds(2), Position::new(0, [0, 1 << 53]));
    assert_eq!(hopeless.win(), [0.0, 1.0]);
}

#[test]
fn percentiles_and_quantiles_follow_the_list() {
    // Only a 6 scores: nothing five times in six, and 6 or more otherwise.
    let scores = turn(Rules::builder().dice(1).sticking(1..=5));
    assert_near(scores.percentile_rank(0), 100.0 * 5.0 / 12.0, 1e-9);
    assert_near(scores.percentile_rank(3), 100.0 * 5.0 / 6.0, 1e-9);
    assert_near(scores.percentile_rank(6), 100.0 * (5.0 / 6.0 + 5.0 / 72.0), 1e-9);
    assert_near(scores.percentile_rank(u64::MAX), 100.0, 1e-9);

    let last = scores.chances().len() as u64 - 1;
    let shares = [-1.0, f64::NAN, scores.chances()[0], 0.84, 0.98, 2.0];
    assert_eq!(shares.map(|share| scores.quantile(share)), [0, 0, 0, 6, 12, last]);
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let long = Rules::classic(1_001).unwrap();
    assert_eq!(odds::total(&long, 1_001), Err(OddsError::TooManyRounds(1_001)));
    assert_eq!(odds::chances(&Match::new(&long)), Err(OddsError::TooManyRounds(1_001)));
    let nearly_over = Match::from_position(&long, &Position::new(2_000, [0, 0])).unwrap();
    assert!(odds::chances(&nearly_over).is_ok(), "only the rounds still to play count");

    let far = Rules::builder().target(10_001).build().unwrap();
    assert_eq!(odds::chances(&Match::new(&far)), Err(OddsError::TooManyPoints(10_001)));
    let nearly_there = Match::from_position(&far, &Position::new(0, [0, 9_990])).unwrap();
    assert_near(odds::chances(&nearly_there).unwrap().win()[1], 1.0, 1e-12);
}
