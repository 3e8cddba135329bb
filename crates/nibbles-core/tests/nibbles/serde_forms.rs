//! The `serde` feature: its stable forms, and the checks on the way in.

use std::fmt::Debug;

use nibbles_core::{
    Arena, Click, Direction, Event, Game, Input, Point, Position, Recorder, Replay, Rules, Tick,
    strategies::scenario,
};
use proptest::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::common;

fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    let compact = postcard::to_allocvec(value).unwrap();
    assert_eq!(&postcard::from_bytes::<T>(&compact).unwrap(), value);
}

#[derive(Serialize, Deserialize)]
struct Sample {
    rules: Rules,
    position: Position,
    inputs: Vec<Input>,
    ticks: Vec<Tick>,
    replay: Replay,
}

#[test]
fn the_stored_sample_opens_and_means_the_same() {
    let text = include_str!("samples/v1-serde.json");
    let sample: Sample = serde_json::from_str(text).unwrap();
    assert_eq!(
        sample.inputs[..3],
        [Input::Nothing, Direction::Up.into(), Click::new(1.4, 0.6).into()]
    );

    let mut recorder = Recorder::from_position(&sample.rules, &sample.position, 7).unwrap();
    let ticks: Vec<Tick> =
        sample.inputs.iter().map(|&input| recorder.step(input).unwrap()).collect();
    assert_eq!((&ticks, recorder.replay()), (&sample.ticks, &sample.replay));
    assert!(ticks[0].ate() && matches!(ticks[ticks.len() - 1].event(0), Some(Event::Crashed(_))));
    assert_eq!(serde_json::to_value(&sample).unwrap(), text.parse::<serde_json::Value>().unwrap());
}

#[test]
fn the_stored_sample_with_twists_opens_and_means_the_same() {
    let text = include_str!("samples/v2-serde.json");
    let sample: Sample = serde_json::from_str(text).unwrap();
    let mut recorder = Recorder::from_position(&sample.rules, &sample.position, 7).unwrap();
    let ticks: Vec<Tick> =
        sample.inputs.iter().map(|&input| recorder.step(input).unwrap()).collect();
    assert_eq!((&ticks, recorder.replay()), (&sample.ticks, &sample.replay));
    assert_eq!(ticks.iter().flat_map(Tick::bonus_events).count(), 2);
    assert_eq!(serde_json::to_value(&sample).unwrap(), text.parse::<serde_json::Value>().unwrap());
}

#[test]
fn the_compact_samples_open_and_mean_the_same() {
    let samples: [(&[u8], _); 2] = [
        (include_bytes!("samples/v1-serde.postcard"), include_str!("samples/v1-serde.json")),
        (include_bytes!("samples/v3-serde.postcard"), include_str!("samples/v2-serde.json")),
    ];
    for (compact, json) in samples {
        let sample: Sample = postcard::from_bytes(compact).unwrap();
        assert_eq!(
            serde_json::to_value(&sample).unwrap(),
            json.parse::<serde_json::Value>().unwrap()
        );
    }
}

#[test]
fn the_stored_game_carries_on_as_its_seed_does() {
    let text = include_str!("samples/v3-game.json");
    let (mut stored, mut played): (Game, _) =
        (serde_json::from_str(text).unwrap(), Game::classic(7));
    let way = |game: &Game| Click::from(game.board().food().unwrap());
    for _ in 0..10 {
        played.step(way(&played)).unwrap();
    }
    for _ in 0..100 {
        assert_eq!(stored.step(way(&stored)), played.step(way(&played)));
    }
    assert!(stored == played && played.score() > 1);

    let hungry = text.replace(r#""food":[0,-5]"#, r#""food":null"#);
    assert!(serde_json::from_str::<Game>(&hungry).unwrap_err().to_string().contains("has food"));
}

#[test]
fn invalid_values_are_refused_with_the_reason() {
    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    let arena = r#"{"width":19,"height":19,"wrap":false,"walls":[],"starts":[]}"#;
    let pose = r#"{"body":[[0,0],[1,0],[2,0]],"heading":"left"}"#;
    let tick = |events: &str, food| {
        format!(r#"{{"events":[{events}],"new_food":{food},"status":"running"}}"#)
    };
    let moved = r#"[0,{"moved":{"head":[1,0],"vacated":[-2,0]}}]"#;
    insta::assert_snapshot!(
        [
            refusal::<Point>("[1.5,2]"),
            refusal::<Input>(r#"{"steer":"sideways"}"#),
            refusal::<Arena>(&arena.replacen("19", "999", 1)),
            refusal::<Arena>(&arena.replacen("[]", "[[1,1]]", 1)),
            refusal::<Arena>(&arena.replacen("wrap", "warp", 1)),
            refusal::<Rules>(&format!(r#"{{"arena":{arena},"worms":5,"reversal":"ignore"}}"#)),
            refusal::<Position>(&format!(
                r#"{{"worms":[{}],"food":null}}"#,
                pose.replace(",[2,0]", "")
            )),
            refusal::<Position>(&format!(r#"{{"worms":[{pose}],"food":[1,0]}}"#)),
            refusal::<Tick>(&tick("", "null")),
            refusal::<Tick>(&tick(&[moved; 2].join(","), "null")),
            refusal::<Tick>(&tick(moved, "[3,3]")),
            refusal::<Rules>(&format!(
                r#"{{"arena":{arena},"worms":1,"reversal":"ignore","foods":0}}"#
            )),
            refusal::<Tick>(&tick(moved, r#"null,"new_food_count":2"#)),
            refusal::<Tick>(&tick(
                moved,
                r#"null,"bonus":[{"taken":{"at":[1,0],"worm":4,"points":1}}]"#
            )),
            refusal::<Replay>(r#""nibbles replay 1""#),
        ]
        .join("\n")
    );
}

proptest! {
    #![proptest_config(common::config(64))]

    #[test]
    fn everything_in_a_game_round_trips(scenario in scenario()) {
        let mut recorder = Recorder::new(&scenario.rules, scenario.seed);
        scenario.play(|step| {
            recorder.step_all(step.inputs).unwrap();
            assert_round_trip(&(step.inputs.to_vec(), step.tick, step.after.clone()));
        });
        assert_round_trip(&(scenario.rules, recorder.into_replay()));
    }
}
