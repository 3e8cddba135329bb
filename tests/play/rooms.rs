//! A room, as the JSON that its clients see.

use std::time::Duration;

use nibbles_core::{Direction, Replay};
use nibbles_pilot::{Pilot, PilotKind, Rival};
use nibbles_play::{Mirror, News, Room, RoomCommand, RoomRequest, Seat};
use serde_json::{Value, json};

use crate::host::Host;

#[test]
fn a_game_starts_when_every_seat_is_taken_and_ready_and_wins_are_tallied() {
    let mut host = Host::of(json!({ "worms": ["you", "you"] }));
    assert_eq!(
        host.join(0, "Ann").say(0, "ready").join(1, "Ann").join(2, "Cy").last(2, "seated")["you"],
        json!(null)
    );
    let room = host.last(0, "room");
    assert_eq!(
        [&room["phase"], &room["watchers"], &room["seats"][1]["name"]],
        [&json!("lobby"), &json!(1), &json!("Ann 2")]
    );

    for wins in [1, 2] {
        assert_eq!(host.say(0, "ready").say(1, "ready").last(2, "room")["countdown"], 3);
        assert_eq!(
            host.steer(0, "up").wait(1).last(2, "room")["countdown"],
            2,
            "a key does not end it"
        );
        let room = host.wait(20).last(2, "room");
        assert_eq!([&room["phase"], &room["seats"][1]["wins"]], [&json!("ended"), &json!(wins)]);
        assert_eq!(room["result"]["headline"], "Ann 2 wins!");
        assert!(host.room.save(None).unwrap().replay().start().seed() > 1 << 40);
    }
}

#[test]
fn only_the_first_person_may_start_early_and_pilots_take_the_empty_seats() {
    let mut host = Host::of(json!({ "worms": ["you", "you", "you"], "wrap": true }));
    assert!(host.join(0, "Ann").join(1, "Bo").say(1, "start").error(1).contains("only the first"));
    assert_eq!(host.say(0, "start").wait(60).last(0, "room")["phase"], "playing");
    assert!(host.room.board().unwrap().worm(2).unwrap().score() > 0);
    assert!(host.say(0, "start").error(0).contains("being played"));
    assert_eq!(host.join(2, "Cy").last(2, "seated")["standing"], "waiting");
}

#[test]
fn a_pilot_steers_for_whoever_is_away_until_they_return_with_their_token() {
    let mut host = Host::duel(json!({ "wrap": true, "seed": "7" }));
    let token = host.last(1, "seated")["token"].clone();
    assert_eq!(
        (token.as_str().unwrap().len(), &host.last(0, "room")["seed_chosen"]),
        (32, &json!(true))
    );
    assert_eq!(host.drop(1).wait(40).last(0, "room")["seats"][1]["away"], true);
    assert!(host.room.board().unwrap().worm(1).unwrap().score() > 0);
    assert_eq!(host.join(2, "Cy").last(2, "seated")["you"], json!(null), "the seat is kept");

    host.send(3, json!({ "type": "join", "token": token }));
    assert_eq!([&host.last(3, "seated")["you"], &host.last(3, "state")["tick"]], [1, 40]);
    let turn = host.heading(1).turn_left();
    assert_eq!(host.steer(3, &turn.to_string()).wait(1).heading(1), turn);

    host.send(4, json!({ "type": "join", "token": token }));
    assert_eq!(
        [&host.last(4, "seated")["you"], &host.last(3, "seated")["you"]],
        [&json!(1), &json!(null)]
    );
}

#[test]
fn with_nobody_left_the_game_pauses_and_after_ten_minutes_the_room_closes() {
    let mut host = Host::duel(json!({}));
    let token = host.last(0, "seated")["token"].clone();
    host.send(9, json!({ "type": "join", "watch": true })).wait(2).drop(0).drop(1);
    assert_eq!(
        (host.last(9, "room")["phase"].clone(), host.room.deadline()),
        (json!("paused"), None)
    );
    assert_eq!(
        host.send(2, json!({ "type": "join", "token": token })).last(9, "room")["phase"],
        "countdown"
    );

    let emptied = host.drop(2).drop(9).now;
    assert!(!host.room.has_closed() && host.wait(1).room.has_closed());
    assert_eq!((host.now - emptied, host.room.board().unwrap().ticks()), (Room::EMPTY_TIME, 2));
}

#[test]
fn only_someone_who_plays_alone_can_pause_and_a_reload_does_not_end_it() {
    assert!(Host::duel(json!({})).say(0, "pause").error(0).contains("plays alone"));
    let mut host = Host::of(json!({ "worms": ["you", "greedy"] }));
    let token =
        host.join(0, "").say(0, "ready").wait(4).say(0, "pause").last(0, "seated")["token"].clone();
    host.drop(0).send(1, json!({ "type": "join", "token": token }));
    assert_eq!(host.last(1, "room")["phase"], "paused");
    assert_eq!(host.say(1, "ready").wait(2).last(1, "step")["tick"], 2);
}

#[test]
fn alone_a_turn_cuts_the_first_countdown_short_and_ends_a_pause() {
    let mut host = Host::of(json!({}));
    assert_eq!(host.join(0, "").say(0, "ready").last(0, "room")["seats"][0]["name"], "You");
    assert_eq!(host.steer(0, "").last(0, "room")["phase"], "countdown");
    assert_eq!(host.steer(0, "click 0 5").last(0, "room")["phase"], "playing");
    assert_eq!(host.last(0, "aim"), json!(null), "it did not ask for cues");
    host.wait(1).say(0, "pause").steer(0, "left").steer(0, "down");
    assert_eq!(host.last(0, "room")["phase"], "countdown", "after a pause, the warning stays");
}

#[test]
fn a_game_ends_when_its_people_are_out_though_pilots_could_play_on() {
    let mut host = Host::of(json!({ "worms": ["you", "rival", "rival"], "seed": "7" }));
    assert_eq!(host.join(0, "Ann").say(0, "ready").wait(30).last(0, "room")["phase"], "ended");
    assert!(!host.room.board().unwrap().is_finished());

    let mut mirror = Mirror::watcher();
    mirror.receive(&host.last(0, "room").to_string()).unwrap();
    let save = mirror.save(host.room.save(None).unwrap().replay().to_string().as_bytes()).unwrap();
    let rival = Seat::Pilot(PilotKind::Rival);
    assert_eq!(save.setup().seats(), [Seat::You, rival, rival]);
}

#[test]
fn a_room_tells_its_server_who_has_joined_and_when_it_may_be_slow() {
    let mut host = Host::duel(json!({ "size": [50, 50] }));
    assert_eq!([1, 2].map(|client| host.room.has_joined(client)), [true, false]);
    assert_eq!([host.room.may_be_slow(), host.drop(1).room.may_be_slow()], [false, true]);
    assert!(!host.room.has_joined(1));
    let is_slow = |size| Host::of(json!({ "size": size })).room.may_be_slow();
    assert_eq!([[50, 50], [50, 51]].map(is_slow), [false, true]);
}

#[test]
fn a_tick_is_played_late_but_never_early_and_a_ping_waits_for_the_end_of_the_game() {
    let mut host = Host::duel(json!({}));
    let (due, moment) = (host.room.deadline().unwrap(), Duration::from_millis(1));
    host.room.set_ping(0, 40 * moment, host.now);
    let ticks = [due - moment, due + moment].map(|now| {
        host.room.advance(now);
        host.room.board().unwrap().ticks()
    });
    assert_eq!((ticks, &host.wait(0).last(1, "room")["seats"][0]["ping"]), ([0, 1], &json!(null)));
    assert_eq!(host.wait(30).last(1, "room")["seats"][0]["ping"], 40);
}

#[test]
fn a_mirror_knows_its_seat_and_refuses_what_does_not_follow() {
    let mut host = Host::of(json!({ "worms": ["you", "you"] }));
    let mut mirrors = [Mirror::watcher(), Mirror::player("Ann"), Mirror::player("Bo")];
    for (client, mirror) in (0..).zip(&mut mirrors) {
        host.send(client, mirror.message(RoomCommand::Join).parse().unwrap());
        mirror.receive(&host.last(client, "seated").to_string()).unwrap();
    }
    assert_eq!(mirrors.each_ref().map(Mirror::you), [None, Some(0), Some(1)]);

    let mut tell = |message: Value| mirrors[0].receive(&message.to_string());
    let refusal = tell(host.say(0, "ready").last(0, "error"));
    assert!(matches!(refusal, Ok(News::Refused(reason)) if reason.contains("only watching")));
    let mut room = host.last(0, "room");
    room["seats"] = json!(vec![&room["seats"][0]; 5]);
    assert!(tell(room).is_err());

    tell(host.say(1, "start").wait(4).last(0, "state")).unwrap();
    let mut step = host.last(0, "step");
    step["tick"] = json!(2);
    assert!(tell(step).is_err() && tell(host.last(0, "step")).is_ok());
}

#[test]
fn a_seat_that_is_given_up_is_free_for_a_watcher() {
    let mut host = Host::duel(json!({}));
    assert!(host.join(2, "Cy").join(2, "Cy").error(2).contains("no seat is free"));
    assert_eq!(host.say(0, "leave").steer(0, "up").error(0), "you are only watching");
    assert_eq!(host.last(2, "seated")["you"], json!(null), "not in mid-game");
    assert_eq!(host.wait(20).last(2, "seated")["you"], 0);
    host.send(2, json!({ "type": "rename", "name": "You" }));
    assert_eq!(host.last(1, "room")["seats"][0]["name"], "Player 1");
    host.send(2, json!({ "type": "rename", "name": " Bo\u{1b} " }));
    assert_eq!(host.last(1, "room")["seats"][0]["name"], "Bo?");
}

#[test]
fn a_click_is_measured_from_the_head_that_was_seen_and_replaces_only_what_was_seen_waiting() {
    let click = |at: &str, tick: u64| json!({ "type": "steer", "command": format!("click {at}"), "tick": tick });
    let solo = || {
        let mut host = Host::of(json!({}));
        host.send(0, json!({ "type": "join", "cues": true })).say(0, "ready").wait(6);
        host
    };
    // The head is at (3, 0). From there the click is above it, and from (0, 0) it is to the right.
    assert_eq!(solo().send(0, click("3 2", 3)).wait(1).heading(0), Direction::Up);
    assert_eq!(solo().send(0, click("3 2", 0)).wait(1).heading(0), Direction::Right);
    assert_eq!(
        solo().send(0, click("3 2", 3)).send(0, click("3 -2", 3)).wait(1).heading(0),
        Direction::Down
    );
    let mut host = solo();
    assert_eq!(
        host.send(0, click("2 2", 2)).send(0, click("-5 0", 3)).wait(1).heading(0),
        Direction::Up
    );
    assert_eq!(host.wait(1).heading(0), Direction::Left);

    let mut host = solo();
    host.send(0, click("3 2", 3)).send(0, click("-5 0", 3));
    assert_eq!(host.last(0, "aim"), json!({ "type": "aim", "at": [-5.0, 0.0], "way": null }));
    assert_eq!(
        host.wait(6).last(0, "cue"),
        json!({ "type": "cue", "cue": "wall", "steps": 4, "at": [3, 10] })
    );
}

#[test]
fn a_message_that_cannot_be_used_gets_an_error_and_changes_nothing() {
    let mut host = Host::duel(json!({}));
    for (client, message, reason) in [
        (0, json!([1]), "not a JSON object"),
        (0, json!({ "type": "dance" }), "unknown variant `dance`"),
        (0, json!({ "type": "steer", "command": "jump" }), "is not a command"),
        (0, json!({ "type": "steer", "command": "up", "padding": "x".repeat(4096) }), "4 KiB"),
        (0, json!({ "type": "join" }), "a seat already"),
        (7, json!({ "type": "join", "wacth": true }), "unknown field `wacth`"),
        (0, json!({ "type": "leave", "seat": 1 }), "unknown field `seat`"),
        (7, json!({ "type": "ready" }), "`join` first"),
    ] {
        let before = host.heard.len();
        assert!(host.send(client, message).error(client).contains(reason), "{reason}");
        assert_eq!(host.heard.len(), before + 1);
    }
    assert_eq!(host.wait(1).heading(0), Direction::Right);
}

#[test]
fn the_watcher_after_the_hundredth_is_turned_away_but_a_player_is_not() {
    let mut host = Host::of(json!({}));
    (0..=100).for_each(|client| _ = host.send(client, json!({ "type": "join", "watch": true })));
    assert!(host.error(100).contains("100 watchers") && host.last(100, "closed") != json!(null));
    assert_eq!(
        [&host.join(101, "Ann").last(101, "seated")["you"], &host.last(99, "room")["watchers"]],
        [0, 100]
    );
}

#[test]
fn a_bad_request_is_refused_with_the_reason() {
    for (request, reason) in [
        (json!({ "level": "/etc/passwd" }), "`level` is one of pillars"),
        (json!({ "maze": "..\n.." }), "`maze`: "),
        (json!({ "food": 3 }), "`food`"),
        (json!({ "size": [9, 9], "maze": "" }), "only one of"),
        (json!({ "worms": ["rival"] }), "at least one `you`"),
        (json!({ "worms": ["you", "python3 x.py"] }), "a worm is steered by"),
        (json!({ "speed": 2 }), "from 0.01 to 1"),
        (json!({ "seed": "-1" }), "`seed` is a whole number"),
        (json!({ "seed": 7 }), "in quotes"),
        (json!({ "stage": 1, "worms": ["you", "you"] }), "seats of their own"),
        (json!({ "daily": "2027-01-01", "stage": 1 }), "`daily` stands alone"),
        (json!({ "difficulty": "easy" }), "`stage` with only"),
        (json!({ "stage": 21 }), "stages 1 to 20"),
        (
            json!({ "worms": ["you", "master", "master"], "size": [250, 250], "speed": 0.01 }),
            "half of each step",
        ),
        (
            json!({ "worms": ["you", "master", "master", "master"], "speed": 0.015, "size": [80, 80], "speed_up": true }),
            "half of each step",
        ),
    ] {
        let error = request.to_string().parse::<RoomRequest>().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_request_reads_back_as_it_was_written() {
    for text in [
        r#"{"daily":"2027-01-01"}"#,
        r#"{"stage":9,"difficulty":"hard","seed":"7"}"#,
        r#"{"worms":["you","rival"],"size":[9,7],"reversal":"crash","goal":4}"#,
        r#"{"level":"rooms","wrap":true,"foods":2,"growth":3,"bonus":true,"speed_up":true}"#,
    ] {
        let request: RoomRequest = text.parse().unwrap();
        assert_eq!(request.to_string().parse(), Ok(request));
    }
    assert_eq!("".parse(), RoomRequest::new(Default::default(), None));
    let duel: RoomRequest = r#"{"worms":["you","master"],"speed":0.1}"#.parse().unwrap();
    assert!((0.015..0.016).contains(&duel.pilot_load()), "{}", duel.pilot_load());
}

/// Steers a client's worm as `rival` would, for one tick.
pub fn steer_well(host: &mut Host, client: u64) {
    let way = Rival::new().steer(host.room.board().unwrap().worm(client as usize).unwrap());
    host.steer(client, &way.to_string());
}

#[test]
fn a_room_of_the_campaign_counts_lives_and_moves_on_when_a_stage_is_won() {
    let mut host = Host::of(json!({ "stage": 1, "difficulty": "hard" }));
    assert_eq!(host.join(0, "").say(0, "ready").wait(30).last(0, "room")["run"]["lives"], 2);
    host.say(0, "ready");
    while host.last(0, "room")["phase"] != "ended" {
        steer_well(&mut host, 0);
        host.wait(1);
    }
    assert_eq!(host.last(0, "room")["run"]["won"], true);
    let room = host.say(0, "ready").last(0, "room");
    let intro = nibbles_play::Campaign::built_in().stages()[1].intro().to_owned();
    assert_eq!([&room["run"]["won"], &room["run"]["intro"]], [&json!(false), &json!(intro)]);
    assert_eq!(
        [&room["title"], &room["run"]["lives"], &room["run"]["score"]],
        [&json!("Stage 2: Picnic"), &json!(3), &json!(3)]
    );
    (0..3).for_each(|_| _ = host.wait(40).say(0, "ready"));
    assert_eq!(
        [&host.last(0, "room")["run"]["stage"], &host.last(0, "room")["run"]["score"]],
        [2, 0],
        "a new run"
    );
}

#[test]
fn steps_rebuild_the_bodies_and_stay_small_however_long_the_worms_are() {
    let mut host = Host::duel(json!({ "size": [40, 40], "growth": 9, "seed": "7" }));
    let mut bodies =
        [0, 1].map(|worm| host.last(0, "state")["worms"][worm]["body"].as_array().unwrap().clone());
    let mut mirror = Mirror::watcher();
    mirror.receive(&host.last(0, "room").to_string()).unwrap();
    while !host.room.board().unwrap().is_finished() {
        host.heard.clear();
        [0, 1].into_iter().for_each(|client| steer_well(&mut host, client));
        let step = host.wait(1).last(0, "step");
        assert!(step.to_string().len() < 200, "{step}");
        for (body, worm) in bodies.iter_mut().zip(step["worms"].as_array().unwrap()) {
            body.splice(..0, worm.get("head").cloned());
            body.truncate(worm["length"].as_u64().unwrap() as usize);
        }
    }
    let played = host.room.board().unwrap().worms().map(|worm| worm.body().collect::<Vec<_>>());
    assert_eq!(json!(bodies), json!(played.collect::<Vec<_>>()));
    assert!(bodies.iter().all(|body| body.len() > 100));

    let replay: &Replay = host.room.save(None).unwrap().replay();
    let save = mirror.save(replay.to_string().as_bytes()).unwrap();
    assert!(save.replay() == replay && !save.is_unfinished() && save.was_assisted());
}

#[test]
fn a_mirror_has_a_step_to_steer_in_less_its_round_trip() {
    let mut host = Host::of(json!({ "speed": 0.1, "speed_up": true, "size": [5, 5], "foods": 22 }));
    host.join(0, "Ann").room.set_ping(0, Duration::from_millis(30), Duration::ZERO);
    let (mut mirror, mut times) = (Mirror::player("Ann"), Vec::new());
    for (_, message) in &host.say(0, "start").wait(9).heard {
        if let News::Board | News::Ticked(..) = mirror.receive(&message.to_string()).unwrap() {
            times.push(mirror.time_to_steer().as_millis());
        }
    }
    assert_eq!(times, [70, 69, 68, 68]);
}

#[test]
fn a_newcomer_does_not_inherit_the_wins_of_a_pilot_in_the_empty_seat() {
    let mut host = Host::of(json!({ "worms": ["you", "you"] }));
    host.join(0, "Ann").say(0, "start").steer(0, "up").wait(20);
    let room = host.join(1, "Bo").last(1, "room");
    assert_eq!(
        [&room["result"]["headline"], &room["seats"][1]["wins"]],
        [&json!("Pilot 2 wins!"), &json!(0)]
    );
}

#[test]
fn between_games_a_seat_that_was_left_two_minutes_ago_goes_to_whoever_needs_it() {
    let mut host = Host::of(json!({ "worms": ["you", "you"] }));
    let token = host.join(0, "Ann").join(1, "Bo").last(1, "seated")["token"].clone();
    host.drop(1).now += Duration::from_secs(600);
    host.send(2, json!({ "type": "join", "watch": true })).join(0, "Ann");
    assert_eq!(
        host.send(3, json!({ "type": "join", "token": token })).last(3, "seated")["token"],
        token
    );

    host.drop(3).now += Duration::from_secs(119);
    assert_eq!(host.join(4, "Cy").last(4, "seated")["you"], json!(null));
    host.now += Duration::from_secs(1);
    assert_eq!(host.join(4, "Cy").last(4, "seated")["you"], 1);
}

#[test]
fn a_mirror_takes_a_phase_that_it_does_not_know_as_a_pause() {
    let mut mirror = Mirror::watcher();
    mirror.receive(r#"{"type":"room","phase":"voting"}"#).unwrap();
    assert_eq!(mirror.view().phase, nibbles_play::RoomPhase::Paused);
}

#[test]
fn a_room_of_the_campaign_seats_the_pilots_of_each_stage() {
    let mut host = Host::of(json!({ "stage": 8, "seed": "7" }));
    host.join(0, "").say(0, "ready");
    for _ in 0..999 {
        steer_well(&mut host, 0);
        host.wait(usize::from(host.last(0, "room")["phase"] != "ended"));
    }
    assert_eq!(host.last(0, "room")["stars"], 2);
    let room = host.say(0, "ready").wait(99).last(0, "room");
    assert_eq!(
        [&room["seats"][1]["name"], &room["seats"][1]["wins"]],
        [&json!("Gobble"), &json!(1)]
    );
}

#[test]
fn rooms_share_rules_only_if_they_are_the_same_and_a_local_one_has_no_limit_on_pilots() {
    let heavy = r#"{"worms":["you","master","master"],"size":[250,250],"speed":0.01}"#;
    assert!(heavy.parse::<RoomRequest>().is_err());
    let [first, mut second] = [heavy; 2].map(|text| RoomRequest::parse_local(text).unwrap());
    let arena = |request: &RoomRequest| std::ptr::from_ref(request.setup().rules().arena());
    assert!(!second.share_rules(&Default::default()) && arena(&first) != arena(&second));
    assert!(second.share_rules(first.setup().rules()) && arena(&first) == arena(&second));
}
