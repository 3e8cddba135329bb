//! Which rules are accepted.

use mud_core::{Goal, Rules, RulesBuilder, RulesError, Scoring};

fn rules() -> RulesBuilder {
    Rules::builder()
}

#[test]
fn the_defaults_are_the_classic_game() {
    let classic = Rules::classic(1).unwrap();
    assert_eq!(rules().build().unwrap(), classic);
    assert_eq!((classic.goal(), classic.scoring()), (Goal::Rounds(1), Scoring::Clean));
    assert_eq!((classic.dice(), classic.players(), classic.first()), (5, 2, 0));
    assert!(classic.sticking().eq([2, 5]));
}

#[test]
fn the_limits_themselves_are_accepted() {
    let most = rules().rounds(1_000_000).dice(32).players(16).first(15).sticking(1..=6);
    let least = rules().target(1).dice(1).players(1).sticking([6]);
    for rules in [most, least, rules().target(10_000_000), rules().dice(1).target(7_000_000)] {
        assert!(rules.clone().build().is_ok(), "{rules:?}");
    }
}

#[test]
fn one_step_past_a_limit_is_refused_and_the_limit_is_named() {
    let cases = [
        (rules().rounds(0), "a game has 1 to 1000000 rounds, not 0"),
        (rules().rounds(1_000_001), "a game has 1 to 1000000 rounds, not 1000001"),
        (rules().target(0), "a target is 1 to 10000000 points, not 0"),
        (rules().target(10_000_001), "a target is 1 to 10000000 points, not 10000001"),
        (rules().dice(0), "a game has 1 to 32 dice, not 0"),
        (rules().dice(33), "a game has 1 to 32 dice, not 33"),
        (rules().players(0).random_first(1), "a game has 1 to 16 players, not 0"),
        (rules().players(17), "a game has 1 to 16 players, not 17"),
        (rules().first(2), "player 2 cannot start: the 2 players are counted from 0"),
        (rules().sticking([0]), "a die has the faces 1 to 6, so 0 cannot stick"),
        (rules().sticking([7, 2]), "a die has the faces 1 to 6, so 7 cannot stick"),
    ];
    for (rules, message) in cases {
        assert_eq!(rules.build().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_game_that_would_not_end_is_refused() {
    assert_eq!(rules().sticking([]).build(), Err(RulesError::NothingSticks));
    assert_eq!(rules().sticking(1..=6).target(1).build(), Err(RulesError::NothingScores));
    assert_eq!(
        rules().dice(1).target(7_000_001).build(),
        Err(RulesError::TargetTooFar { target: 7_000_001, highest: 7_000_000 })
    );
}

#[test]
fn a_later_setting_replaces_an_earlier_one() {
    let changed_back = rules().target(9).sticking([9]).random_first(5).dice(0);
    let changed_back = changed_back.rounds(1).sticking([5, 2, 5]).first(0).dice(5);
    assert_eq!(changed_back.build(), Rules::classic(1));
}

#[test]
fn dice_are_readable_in_a_failure() {
    let mut game = crate::helpers::after(&Rules::classic(1).unwrap(), &["21346"]);
    assert!(format!("{:?}", game.throw(&[1, 5, 3, 4]).unwrap()).contains("[(2) 1 *5* 3 4]"));
}
