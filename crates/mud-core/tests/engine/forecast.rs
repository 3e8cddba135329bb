//! The forecast and luck.

use std::time::Duration;

use mud_core::{Game, Match, Position, Rules, Scoring, odds};

use crate::helpers::after;
use crate::odds::assert_near;

#[test]
fn a_forecast_is_the_exact_chances_or_nothing() {
    for rules in [Rules::builder().rounds(3), Rules::builder().target(50)] {
        let game = after(&rules.build().unwrap(), &["66661"]);
        assert_eq!(odds::forecast(&game, Duration::MAX), Some(odds::chances(&game).unwrap()));
        assert_eq!(odds::forecast(&game, Duration::ZERO), None);
    }
    let past_the_limit = Match::new(&Rules::classic(odds::MAX_ROUNDS + 1).unwrap());
    assert_eq!(odds::forecast(&past_the_limit, Duration::MAX), None);
}

#[test]
fn luck_counts_only_finished_turns() {
    let rules = Rules::builder().players(3).first(2).rounds(2).build().unwrap();
    let luck = odds::luck(&after(&rules, &["66666", "22222", "11111"]));
    let percentiles: Vec<f64> = luck.iter().map(|luck| luck.percentile).collect();
    assert_eq!(percentiles, [50.0, 50.0, odds::turn(&rules).percentile_rank(30)]);
}

#[test]
fn luck_in_a_very_long_game_is_marked_and_close() {
    let rules = Rules::classic(odds::MAX_ROUNDS + 1).unwrap();
    // The first player has had 1,001 turns, and the second 1,000. Both are 500 above the mean.
    let game = Match::from_position(&rules, &Position::new(2_001, [16_581, 16_565])).unwrap();
    let luck = odds::luck(&game);
    assert!(!luck[0].is_exact && luck[1].is_exact);
    assert_near(luck[0].percentile, luck[1].percentile, 0.1);

    let blank = Rules::builder().sticking(1..=6).rounds(2_000).build().unwrap();
    assert_eq!(odds::luck(Game::new(&blank, 1).finish())[0].percentile, 50.0);
}

#[test]
fn a_frame_is_time_enough_for_usual_games_and_not_for_vast_ones() {
    let is_quick = |rules: mud_core::RulesBuilder, turns| {
        let game = Match::from_position(&rules.build().unwrap(), &Position::new(turns, [0, 0]));
        odds::forecast(&game.unwrap(), Duration::from_millis(16)).is_some()
    };
    let rules = Rules::builder;
    assert!(is_quick(rules().rounds(100), 0) && !is_quick(rules().rounds(1_000), 0));
    assert!(is_quick(rules().rounds(1_000), 1_990), "only the rounds to come count");
    assert!(!is_quick(rules().rounds(100).dice(32).sticking([1]).scoring(Scoring::Free), 0));
    assert!(is_quick(rules().target(200), 0) && !is_quick(rules().target(1_000), 0));
}
