//! Setting a match up in the middle of a game.

use std::hash::{BuildHasher, RandomState};

use mud_core::strategies::{game_in_progress, rules};
use mud_core::{Match, Position, PositionError, Rules};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common;
use crate::helpers::{after, play};

fn position(turns: u64, totals: &[u64], turn_score: u64, stuck: &[Option<u8>]) -> Position {
    let mut position = Position::new(turns, totals);
    (position.turn_score, position.stuck) = (turn_score, stuck.into());
    position
}

proptest! {
    #![proptest_config(common::config(128))]

    #[test]
    fn a_match_resumed_from_its_position_carries_on_identically(mut game in game_in_progress()) {
        let mut resumed = Match::from_position(game.state().rules(), &game.state().position())?;
        prop_assert_eq!(&resumed, game.state());
        for throw in play(&mut game) {
            prop_assert_eq!(resumed.throw(&throw.faces().collect::<Vec<_>>())?, throw);
        }
        prop_assert!(resumed.is_finished());
    }
}

#[test]
fn any_position_is_refused_or_playable() {
    let turns = prop_oneof![3 => 0..6_u64, 1 => any::<u64>()];
    let totals = vec(prop_oneof![40 => 0..40_u64, 1 => any::<u64>()], 16);
    let stuck = vec(proptest::option::weighted(0.2, 0..9_u8), 0..4);
    let parts = (rules(), turns, totals, 0..5_u64, stuck);
    common::accepts_some(256, parts, |(rules, turns, totals, turn_score, stuck)| {
        let position = position(turns, &totals[..rules.players()], turn_score, &stuck);
        let Ok(mut game) = Match::from_position(&rules, &position) else { return false };
        assert_eq!((game.position().turns, game.totals()), (turns, &position.totals[..]));
        assert_eq!(game.is_finished(), game.throw(&vec![6; game.free_dice()]).is_err());
        true
    });
}

#[test]
fn a_contradictory_position_is_refused_with_the_reason() {
    use PositionError::*;
    let too_high = (1 << 53) + 1;
    let cases = [
        (position(0, &[0], 0, &[]), Totals { expected: 2, given: 1 }),
        (position(0, &[0, too_high], 0, &[]), TotalTooHigh(too_high)),
        (position(1, &[9, 4], 5, &[]), TurnScore),
        (position(7, &[9, 9], 0, &[]), PastTheEnd),
        (position(6, &[9, 9], 1, &[]), PastTheEnd),
        (position(6, &[9, 9], 0, &[Some(2)]), PastTheEnd),
        (position(0, &[0, 0], 0, &[Some(2); 5]), TooManyStuck { dice: 5 }),
        (position(0, &[0, 0], 0, &[None; 6]), TooManyStuck { dice: 5 }),
        (position(0, &[0, 0], 0, &[None, Some(3)]), DoesNotStick(3)),
        (position(0, &[0, 0], 0, &[Some(200)]), DoesNotStick(200)),
    ];
    let rules = Rules::classic(3).unwrap();
    for (position, error) in cases {
        assert_eq!(Match::from_position(&rules, &position), Err(error));
    }
    assert!(Match::from_position(&rules, &Position::new(0, [0, too_high - 1])).is_ok());
}

#[test]
fn a_target_ends_the_game_only_at_the_end_of_a_round() {
    let rules = Rules::builder().target(50).build().unwrap();
    let is_finished = |position| Match::from_position(&rules, &position).unwrap().is_finished();
    assert!(is_finished(position(2, &[50, 0], 0, &[])));
    assert!(!is_finished(position(2, &[49, 0], 0, &[])));
    assert!(!is_finished(position(3, &[50, 0], 0, &[])), "the second player is still to throw");
    assert!(!is_finished(position(2, &[50, 0], 5, &[])), "it was reached in this very turn");
    assert!(!is_finished(position(0, &[50, 0], 0, &[])), "a head start does not end a round");
}

#[test]
fn matches_are_equal_when_they_stand_in_the_same_place() {
    let rules = Rules::classic(1).unwrap();
    let hasher = RandomState::new();
    let [one, same, other] = ["13446", "33336", "33334"].map(|throw| after(&rules, &[throw]));
    assert_eq!(one, same);
    assert_eq!(hasher.hash_one(&one), hasher.hash_one(&same));
    assert_ne!(one, other);
    assert_ne!(hasher.hash_one(&one), hasher.hash_one(&other));
    assert_ne!(one, after(&Rules::classic(2).unwrap(), &["13446"]));
}
