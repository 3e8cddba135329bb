//! What a room hands someone who plays alone, and rooms that start from it.

use nibbles_play::{Room, RoomRequest};
use serde_json::{Value, json};

use crate::{host::Host, rooms::steer_well};

/// Noon on 2027-01-01, in milliseconds.
const NOON: u64 = 1_798_804_800_000;

fn join(host: &mut Host, client: u64, streak: Value) {
    host.send(client, json!({ "type": "join", "keep": { "time": NOON, "streak": streak } }));
}

fn alone(request: Value) -> Host {
    let mut host = Host::of(request);
    join(&mut host, 0, Value::Null);
    host.say(0, "ready");
    host
}

fn record(host: &Host, kind: &str) -> Value {
    let is_wanted = |record: &&Value| record["key"].as_str().unwrap().starts_with(kind);
    host.last(0, "keep")["records"].as_array().unwrap().iter().find(is_wanted).cloned().into()
}

fn carrying_on(kept: &Value) -> Host {
    alone(json!({ "save": kept["save"], "id": kept["id"] }))
}

fn play_well(host: &mut Host, most_ticks: usize) {
    for _ in 0..most_ticks {
        steer_well(host, 0);
        host.wait(usize::from(host.last(0, "room")["phase"] != "ended"));
    }
}

fn refusal(request: Value) -> String {
    request.to_string().parse::<RoomRequest>().unwrap_err().to_string()
}

#[test]
fn a_game_goes_on_in_a_new_room_exactly_as_it_would_have() {
    let mut first = alone(json!({ "level": "pillars", "worms": ["you", "greedy"] }));
    play_well(&mut first, 40);
    let kept = record(first.say(0, "pause"), "game/");
    let mut second = carrying_on(&kept);
    assert_eq!(second.last(0, "room")["phase"], "paused");
    assert_eq!(second.last(0, "room")["title"], "Against Gobble: Pillars");
    for host in [&mut first, &mut second] {
        host.say(0, "ready").wait(60);
        assert_eq!(host.last(0, "keep")["drop"], json!([kept["key"]]));
    }
    assert_eq!(first.room.save(None).unwrap().replay(), second.room.save(None).unwrap().replay());
    assert_eq!(record(&first, "best/")["rank"], record(&second, "best/")["rank"]);
}

#[test]
fn a_meal_is_kept_at_once() {
    let mut host = alone(json!({ "size": [9, 9], "foods": 32, "seed": "7" }));
    while host.room.board().unwrap().first_worm().score() == 0 {
        host.wait(1);
    }
    assert_eq!(record(&host, "best/")["score"], 1);
}

#[test]
fn a_save_goes_to_nobody_but_the_one_who_played_alone() {
    let (mut duel, mut solo) = (Host::of(json!({ "worms": ["you", "you"] })), alone(json!({})));
    join(&mut duel, 0, Value::Null);
    assert_eq!(duel.say(0, "start").wait(30).last(0, "keep"), Value::Null);

    join(&mut solo, 1, Value::Null);
    solo.wait(30).say(0, "leave");
    assert_eq!([&solo.last(1, "seated")["you"], &solo.last(1, "keep")], [&json!(0), &Value::Null]);
}

#[test]
fn a_room_from_a_save_is_for_its_first_comer_alone() {
    let mut host = carrying_on(&record(alone(json!({})).wait(5).say(0, "pause"), "game/"));
    let token = host.last(0, "seated")["token"].clone();
    host.drop(0).join(1, "Bo").send(2, json!({ "type": "join", "watch": true }));
    for stranger in [1, 2] {
        assert!(host.last(stranger, "closed")["reason"].as_str().unwrap().contains("alone"));
        assert_eq!(host.last(stranger, "state"), Value::Null);
    }
    host.send(3, json!({ "type": "join", "token": token }));
    assert_eq!(host.last(3, "seated")["you"], 0);
}

#[test]
fn a_won_stage_gives_its_stars_opens_the_next_and_keeps_the_run() {
    let mut host = alone(json!({ "stage": 1, "difficulty": "hard", "seed": "7" }));
    play_well(&mut host, 200);
    assert_eq!(record(&host, "stage/1/hard")["stars"], host.last(0, "room")["stars"]);
    assert_eq!(record(&host, "open")["stage"], 2);
    let next = record(&host, "game/");
    let elsewhere = carrying_on(&next);
    host.say(0, "ready").wait(7).say(0, "pause");
    assert_eq!(record(&host, "game/")["key"], next["key"]);
    assert_eq!(elsewhere.last(0, "room")["run"], host.last(0, "room")["run"]);
    assert_eq!(elsewhere.last(0, "state"), host.last(0, "state"));

    let total = host.last(0, "room")["run"]["score"].clone();
    while host.last(0, "room")["run"]["lives"] != 0 {
        host.say(0, "ready").wait(99);
    }
    assert_eq!(
        [&record(&host, "run/hard")["score"], &record(&host, "game/")],
        [&total, &Value::Null]
    );
}

#[test]
fn a_streak_grows_by_one_for_each_day_that_is_played_on_the_day() {
    for (day, until, days) in [
        ("2027-01-01", "2027-01-01", json!(4)),
        ("2027-01-01", "2027-01-02", json!(3)),
        ("2027-01-01", "2026-12-31", json!(1)),
        ("2026-12-25", "2026-12-25", Value::Null),
    ] {
        let mut host = Host::of(json!({ "daily": day }));
        join(&mut host, 0, json!({ "days": 3, "until": until }));
        host.say(0, "ready");
        play_well(&mut host, 80);
        while host.last(0, "room")["phase"] != "ended" {
            host.steer(0, "up").wait(1).steer(0, "left").wait(1).steer(0, "down").wait(1);
        }
        assert_eq!(record(&host, "streak")["days"], days, "{day} after {until}");
        assert_eq!(record(&host, "daily/")["key"], format!("daily/{day}"));
    }
}

#[test]
fn the_key_of_a_best_score_never_changes_and_depends_on_the_game_alone() {
    let key = |request: Value| {
        request.to_string().parse::<RoomRequest>().unwrap().summary()["key"].clone()
    };
    assert_eq!(key(json!({})), "best/cbf29ce484222325");
    assert_eq!(key(json!({ "size": [19, 19], "wrap": false, "seed": "7" })), key(json!({})));
    assert_eq!(
        key(json!({ "level": "tunnels", "speed": 0.1, "worms": ["you", "rival"], "match": 2 })),
        "best/1c02601b9a52cebc"
    );
    assert_eq!(key(json!({ "stage": 1 })), Value::Null);
}

#[test]
fn a_replay_is_shown_paused_sought_and_shown_again() {
    let mut played = alone(json!({ "worms": ["you", "rival"] }));
    let (result, save) =
        (played.wait(99).last(0, "room")["result"].clone(), played.room.save(None).unwrap());
    let mut host = alone(json!({ "replay": save.to_string() }));
    assert_eq!(host.last(0, "state")["tick"], 0);
    assert_eq!(host.wait(2).say(0, "pause").last(0, "room")["phase"], "paused");
    assert_eq!(host.room.pilot_load(), 0.0);
    host.send(0, json!({ "type": "seek", "tick": 1 }));
    assert_eq!(host.last(0, "state")["tick"], 1);
    assert_eq!(host.say(0, "ready").wait(99).last(0, "room")["result"], result);
    assert_eq!(host.room.board(), played.room.board());
    assert_eq!(host.say(0, "ready").last(0, "state")["tick"], 0);
    assert_eq!(host.last(0, "keep"), Value::Null);

    host.drop(0).now += Room::EMPTY_TIME;
    assert!(host.wait(1).room.has_closed());
}

#[test]
fn a_save_that_is_sent_in_is_checked_like_any_file() {
    let mut host = alone(json!({}));
    let save = record(host.wait(5).say(0, "pause"), "game/")["save"].as_str().unwrap().to_owned();
    let request: RoomRequest = json!({ "save": save, "id": "ff" }).to_string().parse().unwrap();
    assert_eq!(request.to_string().parse(), Ok(request));
    let stage = "campaign\ndifficulty easy\nstage 1,20\nlives 1\nscore 0\n";
    let ended = host.say(0, "ready").wait(30).room.save(None).unwrap().to_string();
    for (request, cause) in [
        (json!({ "save": ended }), "has ended"),
        (json!({ "save": save.replace("player", &format!("{stage}player")) }), "of its stage"),
        (json!({ "save": save[..save.len() - 9] }), "line"),
        (json!({ "replay": "Dear Bo" }), "not a replay"),
        (json!({ "save": save, "speed": 1 }), "speed"),
        (json!({ "save": save, "replay": save }), "either"),
        (json!({ "save": save, "id": "x" }), "`id`"),
        (json!({ "save": save.replace("worms you", "worms rival") }), "one person"),
    ] {
        assert!(refusal(request.clone()).contains(cause), "{}", refusal(request));
    }
}

#[test]
fn each_game_of_a_run_has_a_seed_of_its_own() {
    let (mut host, mut seeds) = (alone(json!({ "stage": 1 })), std::collections::BTreeSet::new());
    for _ in 0..4 {
        seeds.insert(host.wait(30).room.save(None).unwrap().replay().start().seed());
        host.say(0, "ready");
    }
    assert!(seeds.len() == 4 && !seeds.contains(&0), "{seeds:?}");
}

#[test]
fn a_newcomer_does_not_inherit_a_run() {
    let mut host = alone(json!({ "stage": 1 }));
    play_well(&mut host, 200);
    assert_eq!(host.last(0, "room")["run"]["stage"], 2);
    let run = host.say(0, "leave").join(1, "Bo").say(1, "ready").last(1, "room")["run"].clone();
    assert_eq!([&run["stage"], &run["score"]], [1, 0]);
}

#[test]
fn a_paused_game_goes_on_only_when_there_is_a_share_for_its_pilots() {
    let mut host = alone(json!({ "worms": ["you", "master"] }));
    host.wait(4).say(0, "pause").room.set_spare_load(0.0);
    let room = host.say(0, "ready").steer(0, "up").wait(5).last(0, "room");
    assert_eq!(
        (&room["phase"], &room["busy"], host.room.pilot_load()),
        (&json!("paused"), &json!(true), 0.0)
    );
    host.room.set_spare_load(1.0);
    assert_eq!(host.wait(4).last(0, "room")["phase"], "playing");
}

#[test]
fn someone_idle_keeps_their_pilot_when_their_connection_comes_back() {
    let mut host = Host::of(json!({ "worms": ["you", "you"] }));
    let token =
        host.join(0, "Ann").join(1, "Bo").say(0, "start").last(1, "seated")["token"].clone();
    host.drop(1).send(2, json!({ "type": "join", "token": token }));
    assert_eq!(host.last(0, "room")["line_up"][1]["piloted"], true);
}

#[test]
fn winning_the_last_stage_wins_the_campaign() {
    let has_won = |seed: u64| {
        let mut host =
            alone(json!({ "stage": 20, "difficulty": "easy", "seed": seed.to_string() }));
        while host.last(0, "room")["phase"] != "ended" {
            let way = nibbles_pilot::PilotKind::Master
                .pilot()
                .steer(host.room.board().unwrap().first_worm());
            host.steer(0, &way.to_string()).wait(1);
        }
        let is_won = host.last(0, "room")["run"]["won"] == true;
        assert_eq!(record(&host, "won/easy").is_object(), is_won);
        is_won
    };
    assert!((0..8).any(has_won));
}
