//! The `serde` feature.

use mud_core::record::{Entry, Header};
use mud_core::strategies::game_in_progress;
use mud_core::{Change, Game, Match, Rules, Scoring, Throw, Turn};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::common;
use crate::helpers::{after, holds, play};
use crate::line_up::{changes, stages};

/// Written by version 0.1. It must open in every later release: never edit it.
const SAMPLE: &str = include_str!("samples/serde-v1.json");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    rules: Rules,
    r#match: Match,
    game: Game,
    header: Header,
    entries: Vec<Entry>,
    throw: Throw,
    turn: Turn,
}

/// Through postcard, and then JSON.
fn round_trip<T: Serialize + DeserializeOwned>(value: &T) -> T {
    // Something follows, since postcard cannot say where a value ends.
    let bytes = postcard::to_allocvec(&(value, 7_u8)).unwrap();
    let (value, seven): (T, u8) = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(seven, 7);
    serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap()
}

#[test]
fn the_released_forms_are_still_read_and_written() {
    let classic = Rules::classic(3).unwrap();
    let house = Rules::builder().target(100).dice(6).sticking([1, 6]).scoring(Scoring::Free);
    let mut game = Game::new(&classic, 7);
    let mut turns = Vec::new();
    game.clone().finish_with(|turn| turns.push(turn));
    let throws: Vec<_> = (0..4).filter_map(|_| game.throw()).collect();
    let expected = Everything {
        rules: house.players(3).first(2).build().unwrap(),
        r#match: after(&classic, &["22555", "13544", "6613"]),
        game,
        header: Header::new(&classic, ["Ann", "Bo"]).unwrap().with_seed(u64::MAX),
        entries: vec![Entry::Throw(vec![1, 3, 5, 4, 4]), Entry::Undo],
        throw: throws[1].clone(),
        turn: turns[0],
    };
    assert_eq!(serde_json::from_str::<Everything>(SAMPLE).unwrap(), expected);
    assert_eq!(json!(expected), SAMPLE.parse::<Value>().unwrap());
}

#[test]
fn nothing_unchecked_gets_in() {
    let die = |face, state| json!({ "face": face, "state": state });
    let cases = [
        ("/rules/dice", json!(33), "1 to 32 dice"),
        ("/rules/sticking", json!([]), "must stick"),
        ("/rules/goal", json!({ "minutes": 5 }), "unknown variant"),
        ("/match/turns", json!(7), "ends before"),
        ("/match/stuck", json!([3]), "cannot be stuck on 3"),
        ("/game/version", json!(2), "not the form of a game in version 2"),
        ("/game/version", json!(3), "has version 3"),
        ("/game/seed", json!("-1"), "a seed is a whole number"),
        ("/game/throws", json!(u64::MAX), "this game ends after"),
        ("/header/names", json!(["Ann", "Ann"]), "must differ"),
        ("/entries/0/throw", json!([1, 7]), "not 7"),
        ("/entries/0/throw", json!([]), "at least one die"),
        ("/throw/dice/0/face", json!(0), "not 0"),
        ("/throw/dice/2/face", json!(5), "either sticks or does not"),
        ("/throw/dice", json!([die(2, "already_stuck")]), "at least one die thrown"),
        ("/throw/dice", json!([die(3, "thrown")]), "do not match the dice"),
        ("/throw/dice", json!(vec![die(2, "just_stuck"); 33]), "more dice than the limit"),
        ("/throw/points", json!(3), "do not match the dice"),
        ("/throw/points", json!(4), "do not add up"),
        ("/throw/turn_score", json!(1), "do not add up"),
        ("/throw/round", json!(0), "counted from 1"),
        ("/turn/player", json!(16), "past the limit"),
        ("/turn", json!({ "round": 1, "player": 0, "points": 0, "bonus": 1 }), "unknown field"),
    ];
    for (pointer, value, message) in cases {
        let mut damaged: Value = SAMPLE.parse().unwrap();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Everything>(damaged).unwrap_err().to_string();
        assert!(error.contains(message), "{pointer}: {error}");
    }
}

proptest! {
    #![proptest_config(common::config(48))]

    #[test]
    fn a_stored_game_carries_on_identically(mut game in game_in_progress()) {
        prop_assert_eq!(&round_trip(game.state()), game.state());
        let mut restored = round_trip(&game);
        prop_assert_eq!(&restored, &game);
        prop_assert_eq!(round_trip(&play(&mut restored)), play(&mut game));
    }
}

#[test]
fn every_stage_of_a_game_where_people_come_and_go_is_stored() {
    holds(|game| {
        for stage in stages(game).iter().take(20) {
            let state = stage.state();
            let all = (stage.clone(), state.clone(), state.position());
            prop_assert_eq!(round_trip(&all), all);
        }
        let entries: Vec<Entry> = game.events.iter().map(|event| event.entry()).collect();
        prop_assert_eq!(round_trip(&entries), entries);
        Ok(changes(game).count() > 0)
    });
}

/// The fields of version 0.1, as postcard writes them.
#[test]
fn the_released_forms_are_the_same_in_postcard() {
    let rules = Rules::classic(3).unwrap();
    let stored_rules = [0, 3, 5, 2, 2, 5, 0, 2, 0];
    let game = [&[1][..], &stored_rules, &[1, b'7', 0]].concat();
    assert_eq!(postcard::to_allocvec(&Game::new(&rules, 7)).unwrap(), game);
    let state = [&stored_rules[..], &[0, 2, 0, 0, 0, 3, 0, 0, 5]].concat();
    assert_eq!(postcard::to_allocvec(&after(&rules, &["13544"])).unwrap(), state);
}

#[test]
fn the_forms_of_a_changed_game_are_still_read() {
    // It must open in every later release: never edit it.
    let (mut game, state): (Game, Match) =
        serde_json::from_str(include_str!("samples/serde-v2.json")).unwrap();
    let mut expected = Game::new(&Rules::classic(3).unwrap(), 7);
    expected.throw();
    expected.change(&Change::Join { name: "Cy".into(), points: 30 }).unwrap();
    assert_eq!((&game, &state), (&expected, expected.state()));
    assert_eq!(game.finish(), expected.finish());
}
