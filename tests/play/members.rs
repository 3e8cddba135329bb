//! A room's seats, names and wins belong to its people.

use std::time::Duration;

use serde_json::{Value, json};

use crate::host::Host;

fn three() -> Host {
    let mut host = Host::of(json!({ "worms": ["you", "you", "you"], "seed": "5" }));
    host.join(0, "Ann").join(1, "Bo").join(2, "Cy");
    host
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

impl Host {
    fn come_back(&mut self, old: u64, new: u64) -> &mut Self {
        let token = self.last(old, "seated")["token"].clone();
        self.send(new, json!({ "type": "join", "token": token }))
    }

    fn play_out(&mut self, client: u64) -> Value {
        (0..999).any(|_| self.wait(1).last(client, "room")["phase"] == "ended");
        self.last(client, "room")
    }

    fn rename(&mut self, name: &str) -> Value {
        self.send(0, json!({ "type": "rename", "name": name })).last(0, "room")["seats"][0]["name"]
            .clone()
    }
}

#[test]
fn a_result_belongs_to_the_line_up_whoever_has_the_seats_afterwards() {
    let mut host = Host::duel(json!({ "speed": 0.1 }));
    host.steer(0, "up").wait(1).say(1, "leave").drop(1).join(2, "Cy");
    assert_eq!(host.last(0, "room")["gone"], json!(["Bo"]));
    let room = host.play_out(0);
    assert_eq!(room["result"]["headline"], "Bo wins!");
    assert_eq!(
        [each(&room["line_up"], "name"), each(&room["line_up"], "wins")],
        [json!(["Ann", "Bo"]), json!([0, 1])]
    );
    assert_eq!(
        [each(&room["seats"], "name"), each(&room["seats"], "wins")],
        [json!(["Ann", "Cy"]), json!([0, 0])]
    );
    let save = host.room.save(None).unwrap();
    assert_eq!(
        (save.player_names(), save.setup().pace().seconds()),
        (vec!["Ann".into(), "Bo".into()], 0.1)
    );
    assert_eq!(save.file_name(), "classic-ann-v-bo-bo-won.nibbles");

    let room = host.say(2, "leave").come_back(1, 3).last(3, "room");
    assert_eq!([&room["seats"][1]["name"], &room["seats"][1]["wins"]], [&json!("Bo"), &json!(1)]);
}

#[test]
fn nobody_is_credited_with_a_game_that_a_pilot_played_from_start_to_end() {
    for is_connected in [false, true] {
        let mut host = Host::of(json!({ "worms": ["you", "you"] }));
        host.join(0, "Ann").join(1, "Bo");
        if !is_connected {
            host.drop(1);
        }
        let room = host.say(0, "start").steer(0, "up").play_out(0);
        assert_eq!(
            [&room["result"]["headline"], &room["seats"][1]["wins"]],
            [&json!("Pilot 2 wins!"), &json!(0)]
        );
    }
}

#[test]
fn someone_who_was_not_ready_takes_their_worm_by_steering() {
    let mut host = three();
    assert_eq!(
        each(&host.say(0, "start").last(0, "room")["line_up"], "piloted"),
        json!([false, true, true])
    );
    assert_eq!(
        each(&host.steer(1, "up").last(0, "room")["line_up"], "piloted"),
        json!([false, false, true])
    );
}

#[test]
fn a_game_ends_with_its_last_person_and_waits_only_briefly_for_one_who_is_away() {
    let mut host = three();
    host.say(0, "start").steer(0, "up").play_out(0);
    let board = host.room.board().unwrap();
    assert!(board.ticks() < 10 && !board.is_finished());
    let kept = host.room.save(None).unwrap();
    assert_eq!(
        nibbles_play::Save::from_bytes(kept.to_string().as_bytes(), Default::default()).as_ref(),
        Ok(kept)
    );
    assert!(!kept.is_unfinished());

    let left = host.say(1, "ready").say(0, "start").steer(0, "up").wait(4).drop(1).now;
    host.play_out(0);
    assert_eq!(host.now - left, Duration::from_secs(5));
}

#[test]
fn the_lead_passes_by_seniority() {
    let mut host = three();
    let leader = |host: &mut Host| host.last(1, "room")["leader"].clone();
    assert_eq!(leader(host.drop(0)), 1);
    assert_eq!(leader(host.come_back(0, 3)), 0);
    assert_eq!(leader(host.say(3, "leave").join(4, "Di")), 1);
    assert_eq!(host.last(4, "seated")["you"], 0);
}

#[test]
fn those_who_are_ready_start_after_a_warning_that_the_leader_can_call_off() {
    let mut host = three();
    assert_eq!(host.say(1, "ready").say(1, "start").wait(3).last(0, "room")["starts_in"], 7);
    assert_eq!(host.say(2, "unready").last(0, "room")["starts_in"], 7);
    assert_eq!(host.say(0, "unready").last(0, "room")["starts_in"], json!(null));
    let asked = host.say(1, "start").now;
    assert_eq!(host.wait(10).last(0, "room")["games"], 1);
    assert_eq!(host.now - asked, Duration::from_secs(10));
}

#[test]
fn ready_can_be_taken_back_and_outlasts_an_absence_but_no_game_starts_without_its_people() {
    let mut host = three();
    host.say(0, "ready").drop(0).say(1, "ready").say(1, "away").say(2, "ready");
    let room = host.last(2, "room");
    assert_eq!(
        [each(&room["seats"], "ready"), each(&room["seats"], "held")],
        [json!([true, true, true]), json!([120, 120, null])]
    );
    assert_eq!(host.wait(1).last(2, "room")["seats"][0]["held"], 119);
    assert_eq!(host.say(2, "unready").come_back(0, 3).say(1, "back").last(2, "room")["games"], 0);
    assert_eq!(host.say(2, "ready").last(2, "room")["games"], 1);
}

#[test]
fn a_newcomer_is_seated_by_itself_when_a_hold_runs_out() {
    let mut host = three();
    assert_eq!(host.drop(1).join(3, "Di").wait(119).last(0, "room")["waiting"], json!(["Di"]));
    assert_eq!(host.wait(1).last(3, "seated")["you"], 1);
    assert_eq!(host.come_back(1, 4).last(4, "seated")["standing"], "waiting");
}

#[test]
fn the_newest_connection_steers_and_the_older_is_told_and_can_take_over_again() {
    let mut host = three();
    let token = host.last(1, "seated")["token"].clone();
    assert_eq!(host.come_back(1, 3).last(1, "seated")["standing"], "replaced");
    host.drop(3).send(1, json!({ "type": "join", "token": token, "name": "Bodil" }));
    assert_eq!(
        [&host.last(1, "seated")["you"], &host.last(0, "room")["seats"][1]["name"]],
        [&json!(1), &json!("Bodil")]
    );
}

#[test]
fn only_the_leader_removes_someone() {
    let (mut host, remove) = (three(), json!({ "type": "remove", "name": "Cy" }));
    assert!(host.send(1, remove.clone()).error(1).contains("only the leader"));
    assert!(
        host.send(0, remove.clone()).last(2, "closed")["reason"]
            .as_str()
            .unwrap()
            .contains("removed")
    );
    assert_eq!(host.last(1, "room")["seats"][2]["name"], json!(null));
    assert!(host.send(0, remove).error(0).contains("nobody else here is called Cy"));
}

#[test]
fn silence_hands_a_worm_to_a_pilot_or_pauses_a_game_for_one() {
    let mut duel = Host::duel(json!({}));
    duel.room.set_silent(1, true, duel.now);
    assert_eq!(duel.wait(0).last(0, "room")["line_up"][1]["piloted"], true);

    let mut solo = Host::of(json!({}));
    solo.join(0, "").say(0, "ready").wait(5);
    for (is_silent, phase) in [(true, "paused"), (false, "countdown")] {
        solo.room.set_silent(0, is_silent, solo.now);
        assert_eq!(solo.wait(0).last(0, "room")["phase"], phase);
    }
}

#[test]
fn a_game_that_everyone_has_left_makes_way_for_a_newcomer() {
    let mut host = Host::duel(json!({}));
    let room = host.say(0, "leave").say(1, "leave").join(2, "Cy").play_out(2);
    assert_eq!([&room["result"]["headline"], &room["seats"][0]["name"]], ["Game over", "Cy"]);
}

#[test]
fn pilots_count_only_while_they_steer_and_a_game_waits_for_them() {
    let mut host = Host::of(json!({ "worms": ["you", "you", "master"], "speed": 0.1 }));
    host.room.set_spare_load(0.01);
    let room = host.join(0, "Ann").join(1, "Bo").say(0, "ready").say(1, "ready").last(0, "room");
    assert_eq!(
        (&room["busy"], &room["games"], host.room.pilot_load()),
        (&json!(true), &json!(0), 0.0)
    );
    host.room.set_spare_load(0.02);
    let alone = host.wait(1).room.pilot_load();
    assert!(alone > 0.015 && host.drop(1).room.pilot_load() > alone);
    assert_eq!(host.drop(0).room.pilot_load(), 0.0);
}

#[test]
fn a_name_always_shows_and_is_cut_between_whole_characters() {
    let mut host = three();
    for blank in ["\u{3164}", "\u{2063}", "\u{AD}", " \u{200B}\u{3000}", "\u{2800}", "\u{301}"] {
        assert_eq!(host.rename(blank), "Player 1", "{blank:?}");
    }
    let (flags, family) = ("🇳🇴".repeat(20), "👩‍👩‍👧");
    assert_eq!(host.rename(&format!("A{flags}")), format!("A{}", "🇳🇴".repeat(15)));
    assert_eq!(host.rename(&family.repeat(17)), family.repeat(16));
    host.send(1, json!({ "type": "rename", "name": flags }));
    assert_eq!(host.rename(&flags), format!("{} 2", "🇳🇴".repeat(14)));
}
