use std::{
    fs::{self, File},
    path::Path,
    time::{Duration, SystemTime},
};

use nibbles_core::{Arena, Recorder, Rules};
use nibbles_pilot::{Perfect, Pilot, PilotKind};
use proptest::prelude::*;

use super::{store::*, *};
use crate::{
    setup::{Seat, Setup},
    speed::Speed,
};

const SAMPLE: &str = include_str!("../../tests/samples/v1-save.nibbles");

/// A game that is played to this score, and then either crashed or left.
fn game(time: u64, score: u32, is_finished: bool) -> Keep {
    let setup =
        Setup::of_rules(Rules::new(Arena::open(6, 6).unwrap(), 1).unwrap(), Speed::default());
    let (mut recorder, mut pilot) = (Recorder::new(&setup.rules, time), Perfect::new());
    while recorder.game().score() < score {
        recorder.step(pilot.steer(recorder.game().board().first_worm())).unwrap();
    }
    while is_finished && recorder.step(None).is_ok() {}
    let (time, replay) = (Duration::from_secs(time), recorder.into_replay());
    let save =
        Save { time, setup, was_assisted: false, is_handed_over: false, tally: vec![0], replay };
    Keep { name: time.as_secs().to_string(), save, resumed_from: None }
}

fn store() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(Some(folder.path().into()));
    (folder, store)
}

fn times(games: &[Filed]) -> Vec<u64> {
    games.iter().map(|filed| filed.save.time.as_secs()).collect()
}

fn count(folder: &Path) -> usize {
    fs::read_dir(folder).map_or(0, Iterator::count)
}

#[test]
fn the_format_1_sample_opens_whole_however_it_was_saved() {
    let save = Save::from_bytes(SAMPLE.as_bytes()).unwrap();
    assert_eq!(save.setup.contest_name(), "Pillars, 0.125 s, you v rival");
    assert_eq!(
        (&save.tally[..], save.was_assisted, save.is_handed_over),
        (&[2, 1][..], true, true)
    );
    assert_eq!(save.to_string(), SAMPLE);

    let windows = format!(
        "\u{FEFF}\r\n{}",
        SAMPLE.replace('\n', " \r\n\r\n").replace("worms you", "WORMS You")
    );
    assert_eq!(Save::from_bytes(windows.trim_end().as_bytes()), Ok(save));
}

#[test]
fn a_fault_in_a_save_is_named_with_its_line() {
    let fault = |from, to| {
        Save::from_bytes(SAMPLE.replacen(from, to, 1).as_bytes()).unwrap_err().to_string()
    };
    let faults = [
        fault("save 1", "save 2"),
        fault("speed 0.125", "speed 5"),
        fault("you,rival\ntally 2,1", "you\ntally 2"),
        fault("tally 2,1", "tally 2"),
        fault("nibbles replay", "nibbles"),
        fault("seed 7", "seed x"),
    ];
    insta::assert_snapshot!(faults.join("\n"), @r#"
    the file is from a newer release: it has format 2, and this one reads format 1
    the save is damaged at line 3: expected `speed SECONDS`
    the save is damaged at line 5: expected `worms, with a name for each worm in the replay`
    the save is damaged at line 6: expected `tally WINS,WINS`
    the save is damaged at line 9: expected `nibbles replay VERSION`
    the replay is damaged at line 10: expected `seed NUMBER`, but found "seed x"
    "#);
    for cut in "nibbles save 1\n".len()..SAMPLE.trim_end().len() {
        let error = Save::from_bytes(&SAMPLE.as_bytes()[..cut]).unwrap_err().to_string();
        assert!(error.contains("cut off"), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_config(256))]

    #[test]
    fn an_edited_header_is_refused_or_reads_back(at in 0..130_usize, noise in ".{0,3}") {
        let text = format!("{}{noise}{}", &SAMPLE[..at], &SAMPLE[at + 1..]);
        if let Ok(save) = Save::from_bytes(text.as_bytes()) {
            prop_assert_eq!(Save::from_bytes(save.to_string().as_bytes()), Ok(save));
        }
    }
}

#[test]
fn the_last_five_unfinished_games_are_kept_even_if_the_clock_goes_back() {
    let (_folder, mut store) = store();
    for time in [11, 12, 13, 14, 15, 16, 17, 3] {
        assert!(store.keep(&game(time, 1, false)));
    }
    assert_eq!(times(&store.unfinished()), [17, 16, 15, 14, 3]);
}

#[test]
fn watching_pilots_pushes_out_no_persons_game() {
    let (_folder, mut store) = store();
    store.keep(&game(1, 1, false));
    for mut watched in (2..9).map(|time| game(time, 1, false)) {
        watched.save.setup.seats = vec![Seat::Pilot(PilotKind::Perfect)];
        store.keep(&watched);
    }
    assert_eq!(times(&store.unfinished()), [8, 7, 6, 5, 4, 1]);
}

#[test]
fn a_finished_game_moves_from_the_saves_to_the_scores() {
    let (folder, mut store) = store();
    store.keep(&game(1, 2, false));
    store.keep(&game(1, 4, true));
    assert_eq!(
        ["saves", "scores", "replays"].map(|name| count(&folder.path().join(name))),
        [0, 1, 1]
    );
}

#[test]
fn resuming_a_file_from_elsewhere_leaves_it_alone() {
    let (folder, mut store) = store();
    let mine = folder.path().join("mine.nibbles");
    fs::write(&mine, SAMPLE).unwrap();
    store.keep(&Keep { resumed_from: Some(mine.clone()), ..game(1, 1, false) });
    assert_eq!(fs::read_to_string(mine).unwrap(), SAMPLE);
}

#[test]
fn each_table_keeps_its_ten_best_and_the_earlier_of_equals_leads() {
    let (folder, mut store) = store();
    let games: Vec<Keep> = (0..25).map(|time| game(time, 1 + time as u32 % 7, true)).collect();
    games.iter().for_each(|game| assert!(store.keep(game)));

    let mut expected: Vec<&Save> = games.iter().map(|game| &game.save).collect();
    expected.sort_by_key(|save| std::cmp::Reverse(save.score()));
    let library = store.library();
    assert!(
        library
            .table(&games[0].save.setup)
            .iter()
            .map(|filed| &filed.save)
            .eq(expected.into_iter().take(10))
    );
    assert_eq!(
        [count(&folder.path().join("scores")), count(&folder.path().join("replays"))],
        [SCORES_A_TABLE, RECENT_KEPT]
    );
}

#[test]
fn only_what_a_person_steered_unaided_is_a_high_score() {
    let (_folder, mut store) = store();
    let (mut assisted, mut watched) = (game(1, 3, true), game(2, 3, true));
    assisted.save.was_assisted = true;
    watched.save.setup.seats = vec![Seat::Pilot(PilotKind::Perfect)];
    assert!(store.keep(&assisted) && store.keep(&watched));
    assert!(store.library().tables.is_empty());
}

#[test]
fn the_folder_does_not_grow_with_the_kinds_of_game_or_with_kills() {
    let (folder, mut store) = store();
    let scores = folder.path().join("scores");
    fs::create_dir(&scores).unwrap();
    let at_its_own_speed = |time: u64| {
        let mut game = game(time, 1, true);
        game.save.setup.speed = format!("0.{}", 100 + time).parse().unwrap();
        game
    };
    for game in (1..=TABLES_KEPT as u64).map(at_its_own_speed) {
        fs::write(scores.join(format!("{}.nibbles", game.name)), game.save.to_string()).unwrap();
    }
    let leftover = File::create(scores.join(".nibbles-old")).unwrap();
    leftover.set_modified(SystemTime::now() - Duration::from_secs(7200)).unwrap();
    File::create(scores.join(".nibbles-being-written")).unwrap();

    store.keep(&at_its_own_speed(500));
    assert_eq!(store.library().tables.len(), TABLES_KEPT);
    assert_eq!(count(&scores), TABLES_KEPT + 1);
    let exists = ["500.nibbles", "1.nibbles", ".nibbles-being-written"]
        .map(|name| scores.join(name).exists());
    assert_eq!(exists, [true, false, true]);
}

#[test]
fn damaged_files_are_set_aside_and_newer_ones_left_where_they_are() {
    let (folder, mut store) = store();
    let saves = folder.path().join("saves");
    fs::create_dir(&saves).unwrap();
    fs::write(saves.join("newer.nibbles"), "nibbles save 2\n").unwrap();
    for damage in ["first", "second"] {
        fs::write(saves.join("same-name.nibbles"), damage).unwrap();
        assert!(store.unfinished().is_empty());
        assert_eq!(store.take_problems().len(), 2);
    }
    assert_eq!([count(&saves), count(&folder.path().join("damaged"))], [1, 2]);
}

#[test]
fn a_mute_is_stored_with_a_version() {
    let (folder, mut store) = store();
    let path = folder.path().join("sound");
    fs::write(&path, include_str!("../../tests/samples/v1-sound")).unwrap();
    assert!(store.is_muted());
    store.set_muted(false);
    assert!(!store.is_muted() && store.take_problems().is_empty());

    fs::write(&path, "???").unwrap();
    assert!(!store.is_muted() && !path.exists());
    assert_eq!(store.take_problems().len(), 1);
}
