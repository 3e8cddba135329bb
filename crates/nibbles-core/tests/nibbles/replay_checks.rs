//! Replay formats 2 and 3: what they hold, and where they find damage.

use nibbles_core::{
    Direction, Recorder, Replay, ReplayError,
    strategies::{Step, scenario},
};
use proptest::prelude::*;

use crate::{
    common,
    replays::{TWISTS, record},
};

#[test]
fn the_format_2_sample_opens_whole() {
    let replay: Replay = TWISTS.parse().unwrap();
    assert_eq!(replay.to_string(), TWISTS.replace("\r\n", "\n"));
    let (start, end) = (replay.start().board(), replay.end().board());
    insta::assert_snapshot!(format!("{start}\nafter {} ticks\n{end}", replay.ticks()));
}

#[test]
fn the_format_3_sample_opens_with_its_forfeit() {
    let text = include_str!("samples/v3-forfeit.nibbles");
    let replay: Replay = text.parse().unwrap();
    assert_eq!([0, 1, 2].map(|worm| replay.forfeited_at(worm)), [None, Some(3), None]);
    assert_eq!(replay.to_string(), text.replace("\r\n", "\n"));
    for wrong in ["forfeit 0 3", "forfeit 2 3", "forfeit 1 4", ""] {
        let refusal = text.replace("forfeit 1 3", wrong).parse::<Replay>();
        assert!(matches!(refusal, Err(ReplayError::Damaged { .. })), "{wrong}");
    }
}

#[test]
fn the_format_3_sample_opens_with_its_names() {
    let replay: Replay = include_str!("samples/v3-names.nibbles").parse().unwrap();
    assert_eq!(replay.names(), ["rival", "Zoë-2"]);
}

#[test]
fn a_changed_or_lost_move_is_refused_with_its_stretch_of_ticks() {
    let is_move = |&(_, mark): &(usize, char)| mark.is_ascii_uppercase();
    let moves: Vec<(usize, char)> = TWISTS.char_indices().filter(is_move).collect();
    assert!(moves.len() > 2 * 120);
    for (number, (at, letter)) in moves.into_iter().enumerate() {
        let first = number / 2 / 60 * 60 + 1;
        let stretch = format!("first goes wrong in ticks {first} to {}", first + 59);
        for other in
            ["U", "R", "D", "L", "?", ""].into_iter().filter(|other| !other.contains(letter))
        {
            let text = [&TWISTS[..at], other, &TWISTS[at + 1..]].concat();
            let refusal = text.parse::<Replay>().unwrap_err().to_string();
            assert!(refusal.contains(&stretch), "move {number} as {other:?}: {refusal}");
        }
    }
}

#[test]
fn damage_to_the_rules_is_told_apart_from_damage_to_the_moves() {
    let edits = [
        ("seed ", "seed 1"),
        ("foods 3", "foods 33"),
        ("goal 25", "goal soon"),
        ("replay 2", "replay 1"),
        ("eaten ", "eaten 1"),
    ];
    let refusals =
        edits.map(|(from, to)| TWISTS.replacen(from, to, 1).parse::<Replay>().unwrap_err());
    assert!(matches!(refusals[0], ReplayError::Damaged { or_earlier: true, .. }));
    insta::assert_snapshot!(refusals.map(|refusal| refusal.to_string()).join("\n"));
}

proptest! {
    #![proptest_config(common::config(128))]

    #[test]
    fn format_2_is_written_only_for_twists(scenario in scenario()) {
        let first_line = format!("nibbles replay {}", if scenario.rules.is_plain() { 1 } else { 2 });
        prop_assert!(record(&scenario).replay().to_string().starts_with(&first_line));
    }

    #[test]
    fn a_forfeit_is_kept_under_any_rules(scenario in scenario(), worm in 0..5_usize) {
        let mut recorder = record(&scenario);
        recorder.forfeit(worm);
        let stored: Replay = recorder.replay().to_string().parse().unwrap();
        prop_assert!(stored.forfeits().eq((worm < scenario.rules.worms()).then_some(worm)));
        prop_assert_eq!(&stored, recorder.replay());
    }

    #[test]
    fn any_names_are_kept_as_they_were_tidied(names in prop::collection::vec("(?s).{0,40}", 0..6)) {
        let replay = TWISTS.parse::<Replay>().unwrap().with_names(names.iter().map(String::as_str));
        prop_assert_eq!(replay.to_string().parse(), Ok(replay));
    }

    #[test]
    fn any_position_of_a_game_can_start_a_replay(scenario in scenario()) {
        scenario.play(|Step { before, .. }| {
            if before.board().ticks() % 16 == 5 {
                let position = before.board().position();
                let mut recorder = Recorder::from_position(&scenario.rules, &position, 7).unwrap();
                recorder.step(Direction::Up).unwrap();
                assert_eq!(recorder.replay().to_string().parse().as_ref(), Ok(recorder.replay()));
            }
        });
    }
}
