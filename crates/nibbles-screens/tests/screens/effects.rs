//! What the screens ask of the program that they are part of.

use nibbles_play::Incoming;
use nibbles_screens::{Destination, Role};

use super::*;

fn reads_library(player: &mut Player) -> bool {
    player.app.take_effects().contains(&Effect::ReadLibrary)
}

#[test]
fn the_library_is_read_again_after_a_change_but_never_in_mid_game() {
    let mut player = Player::of(setup(Arena::classic().with_wrap(true), "you"));
    assert!(reads_library(&mut player) && !reads_library(&mut player));
    assert!(!reads_library(player.keys("d").wait(20 * STEP)), "though it was stored twice");
    assert!(reads_library(player.keys("p")) && !reads_library(player.keys("t")));
    assert!(reads_library(player.press(Key::Esc)));
}

#[test]
fn later_settings_win_and_a_remembered_mute_never_unmutes() {
    let heard = |steps: &[&str]| {
        let mut player = Player::classic();
        for step in steps {
            match step.strip_prefix("nibbles ").map(|rest| rest.starts_with("menu")) {
                Some(true) => player.app.recall(Memory::Menu, step).unwrap(),
                Some(false) => player.app.recall(Memory::Sound, step).unwrap(),
                None if *step == "m" => _ = player.keys("m"),
                None => player.app.apply(&format!("sound = '{step}'").parse().unwrap()),
            }
        }
        let effects = player.keys("d").wait(10 * STEP).app.take_effects();
        effects.into_iter().find(|it| matches!(it, Effect::Bell | Effect::Sound(Cue::Crash)))
    };
    let speaker = Some(Effect::Sound(Cue::Crash));
    assert_eq!(heard(&[]), speaker);
    assert_eq!(heard(&["bell", "off", "nibbles sound 1\nmuted no"]), None);
    assert_eq!(heard(&["bell", "off", "m"]), Some(Effect::Bell));
    assert_eq!(heard(&["bell", "off", "nibbles menu 1\nsound on"]), speaker);
    assert_eq!(heard(&["on", "nibbles sound 1\nmuted yes"]), None);
    assert_eq!(heard(&["nibbles sound 1\nmuted yes", "on"]), speaker);
}

#[test]
fn in_a_pane_clicks_are_measured_from_its_corner_and_those_outside_do_nothing() {
    let (pane, mut player) = (Rect::new(30, 5, 80, 23), Player::classic());
    let head = player.find("►").unwrap();
    assert_eq!(player.app.draw(pane).area, pane);
    assert!(player.give(Input::Click(head.x, head.y - 3)).shows("Starting in 3"));
    player.app.draw(pane);
    assert_eq!(player.give(Input::Click(30 + head.x, 5 + head.y + 3)).wait(STEP).moves(), "D");
}

#[test]
fn a_bots_answer_counts_only_in_the_game_that_asked() {
    for (keys, expected) in [("", "U"), ("r", "R")] {
        let mut player = Player::of(setup(Arena::classic(), "bot"));
        let asked = |effect| if let Effect::Ask(question) = effect { Some(question) } else { None };
        let question = player.app.take_effects().into_iter().find_map(asked).unwrap();
        player.keys(keys).give(Input::Answer(question, Ok("up".parse().unwrap())));
        assert_eq!(player.wait(COUNTDOWN + STEP).moves(), expected);
    }
}

#[test]
fn a_game_hears_from_its_bot_while_another_screen_covers_it() {
    let mut player = Player::of(setup(Arena::classic(), "you,you,bot"));
    let asked = |effect| if let Effect::Ask(question) = effect { Some(question) } else { None };
    let question = player.app.take_effects().into_iter().find_map(asked).unwrap();
    assert!(
        player
            .keys("n")
            .give(Input::Answer(question, Err("bot exited".into())))
            .shows("bot exited.")
    );
}

#[test]
fn a_host_is_warned_before_leaving_guests_and_a_watcher_can_take_a_seat() {
    let request = r#"{"worms":["you","you"]}"#.parse().unwrap();
    let mut player =
        Player::opening(Opening::Room(Destination::Host(Box::new(request)), Role::Player), "");
    player.give(Input::Room(Incoming::Connected("http://127.0.0.1/r/abcdefghj".into())));
    let view = r#"{"type":"room","phase":"lobby","seats":[{"name":"Ann"},{}],"watchers":1}"#;
    player.give(Input::Room(Incoming::Message(view.into()))).app.take_effects();
    let effects = player.click_on("[Enter] Play").app.take_effects();
    assert!(matches!(&effects[..], [Effect::Send(message)] if message.contains("join")));
    assert!(player.keys("q").shows("close the room for everyone") && !player.keys("q").is_open());
}

#[test]
fn a_rooms_game_is_asked_for_even_if_its_end_was_missed_and_is_never_lost_without_a_word() {
    let mut player = Player::opening(Opening::Room(Destination::Join("".into()), Role::Player), "");
    for (phase, games) in [("playing", 1), ("countdown", 2), ("ended", 2)] {
        let view = format!(r#"{{"type":"room","phase":"{phase}","games":{games},"seats":[{{}}]}}"#);
        player.give(Input::Room(Incoming::Message(view)));
    }
    let mut effects = player.app.take_effects();
    effects.retain(|effect| matches!(effect, Effect::FetchReplay(_)));
    assert_eq!(effects, [Effect::FetchReplay(1), Effect::FetchReplay(2)]);

    let replay = finished_game().quit().replay().to_string().into_bytes();
    assert_eq!(player.give(Input::Room(Incoming::Replay(2, Ok(replay)))).changes().len(), 1);
    player.give(Input::Room(Incoming::Replay(1, Err("no answer".into()))));
    assert!(player.shows("Game 1 is not kept: no answer."));
    let farewell = player.give(Input::Quit).exit().unwrap().0.unwrap();
    assert!(farewell.ends_with("0. Game 1 could not be kept."), "{farewell}");
}
