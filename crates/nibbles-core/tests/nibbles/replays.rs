//! Recording, the replay format, and playback.

use nibbles_core::{
    Arena, Direction, Game, Playback, Point, Pose, Position, Recorder, Replay, ReplayError, Rules,
    StepError,
    strategies::{Scenario, scenario},
};
use proptest::{prelude::*, sample::Index};

use crate::{circuit::Circuit, common, levels::as_people_save};

/// They must open for ever, so they are never edited.
const CLASSIC: &str = include_str!("samples/v1-classic.nibbles");
const MAZE: &str = include_str!("samples/v1-maze.nibbles");
pub const TWISTS: &str = include_str!("samples/v2-twists.nibbles");

pub fn record(scenario: &Scenario) -> Recorder {
    let mut recorder = Recorder::new(&scenario.rules, scenario.seed);
    scenario.play(|step| assert_eq!(recorder.step_all(step.inputs), Ok(step.tick)));
    recorder
}

#[test]
fn the_format_1_samples_open_whole() {
    let pictures = [CLASSIC, MAZE].map(|text| {
        let replay: Replay = text.parse().unwrap();
        assert_eq!(replay.to_string(), text.replace("\r\n", "\n"));
        format!(
            "{}\nafter {} ticks\n{}",
            replay.start().board(),
            replay.ticks(),
            replay.end().board()
        )
    });
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn a_replay_reads_the_same_however_it_was_saved() {
    for text in [CLASSIC, MAZE, TWISTS] {
        for bytes in as_people_save(text) {
            assert_eq!(Replay::from_bytes(&bytes), Ok(text.parse().unwrap()));
        }
    }
}

#[test]
fn every_cut_is_named_as_one() {
    for text in [CLASSIC, MAZE, TWISTS] {
        for cut in 1..text.trim_end().len() {
            assert_eq!(text[..cut].parse::<Replay>(), Err(ReplayError::CutOff), "{}", &text[..cut]);
        }
    }
}

#[test]
fn other_faults_are_named() {
    let edit = |text: &str, from: &str, to: &str| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    };
    let texts = [
        String::new(),
        "a shopping list\nend 00000000".into(),
        "nibbles replay 4\nanything".into(),
        edit(CLASSIC, "replay 1", "replay 0"),
        edit(CLASSIC, "seed 7", "seed seven"),
        edit(CLASSIC, "seed 7", "seed 8"),
        edit(CLASSIC, "size 19x19", "size 19x1900"),
        edit(CLASSIC, "wrap no\n", ""),
        edit(CLASSIC, "reversal ignore", "reversal crash"),
        edit(CLASSIC, "-2,0", "-3,0"),
        edit(CLASSIC, "moves\nU", "moves\nX"),
        edit(CLASSIC, "moves\nU", "moves\nL"),
        edit(CLASSIC, "\nticks", "U\nticks"),
        edit(CLASSIC, "scores ", "scores 9"),
        edit(MAZE, "row .", "row "),
        edit(MAZE, "\nticks", "U\nticks"),
        CLASSIC.repeat(2),
    ];
    let messages = texts.map(|text| text.parse::<Replay>().unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"));
    assert_eq!(Replay::from_bytes(&vec![0; Replay::MAX_BYTES + 1]), Err(ReplayError::TooLarge));
}

#[test]
fn a_given_start_is_recorded_with_or_without_its_food() {
    for food in [None, Some(Point::new(3, 4))] {
        let position =
            Position::new([Pose::new([(3, 3), (3, 2), (2, 2), (1, 2)], Direction::Up)], food);
        let mut recorder = Recorder::from_position(&Rules::classic(), &position, 7).unwrap();
        recorder.step(None).unwrap();
        let replay: Replay = recorder.replay().to_string().parse().unwrap();
        assert_eq!(replay.start(), &Game::from_position(&Rules::classic(), &position, 7).unwrap());
        assert_eq!(replay.end(), recorder.game());
    }
}

#[test]
fn at_its_limit_recording_stops_and_the_game_goes_on() {
    let mut recorder = Recorder::new(&Rules::classic(), 7).keeping_at_most(3).keeping_at_most(5);
    let mut game = Game::classic(7);
    while !game.is_finished() && game.board().ticks() < 1_000_000 {
        assert_eq!(recorder.step_all(&[Direction::Up; 2]), Err(StepError::TooManyInputs));
        assert_eq!(recorder.game() != recorder.replay().end(), game.board().ticks() > 3);
        assert_eq!((recorder.step(None), recorder.game()), (game.step(None), &game));
    }
    assert_eq!(recorder.replay().to_string().parse::<Replay>().unwrap().ticks(), 3);
}

#[test]
fn seeking_through_a_long_game_finds_every_state() {
    let rules = Rules::new(Arena::open(20, 20).unwrap(), 1).unwrap();
    let circuit = Circuit::new(rules.arena());
    let mut recorder = Recorder::new(&rules, 7);
    let wanted = [0, 1, 1023, 1024, 1025, 16_383, 16_384, 16_385, 33_000];
    let mut states = Vec::new();
    recorder.step(Direction::Up).unwrap();
    states.push(recorder.replay().start().clone());
    while !recorder.game().is_finished() && recorder.game().board().ticks() < 1_000_000 {
        let board = recorder.game().board();
        if wanted.contains(&board.ticks()) {
            states.push(recorder.game().clone());
        }
        recorder.step(circuit.steer(board, board.first_worm().head())).unwrap();
    }
    assert_eq!(states.len(), wanted.len());

    let mut playback = Playback::new(recorder.replay().to_string().parse().unwrap());
    for state in states.iter().chain(states.iter().rev()).chain(&states) {
        playback.seek(state.board().ticks());
        assert_eq!(playback.game(), state);
    }
    playback.seek(u64::MAX);
    assert_eq!((playback.step(), playback.game()), (None, recorder.game()));
}

proptest! {
    #![proptest_config(common::config(256))]

    #[test]
    fn a_recording_reads_back_and_plays_the_same_game(scenario in scenario()) {
        let recorder = record(&scenario);
        let replay: Replay = recorder.replay().to_string().parse().unwrap();
        prop_assert_eq!(&Recorder::resume(replay.clone()), &recorder);

        let mut playback = Playback::new(replay);
        scenario.play(|step| {
            assert_eq!((playback.step(), playback.game()), (Some(step.tick), step.after))
        });
        prop_assert_eq!(playback.step(), None);
    }

    #[test]
    fn a_changed_byte_is_refused_or_makes_no_difference(
        scenario in scenario(),
        at: Index,
        byte: u8,
    ) {
        let replay = record(&scenario).into_replay();
        let mut bytes = replay.to_string().into_bytes();
        *at.get_mut(&mut bytes) = byte;
        prop_assert!(Replay::from_bytes(&bytes).ok().is_none_or(|read| read == replay));
    }

    #[test]
    fn arbitrary_bytes_never_panic(noise: Vec<u8>, from: Index, to: Index) {
        prop_assert!(Replay::from_bytes(&noise).is_err());
        let sample = MAZE.as_bytes();
        let spliced =
            [&sample[..from.index(sample.len())], &noise, &sample[to.index(sample.len())..]]
                .concat();
        prop_assert!(Replay::from_bytes(&spliced).ok().is_none_or(|read| Ok(read) == MAZE.parse()));
    }
}
