//! Nothing is lost: saves, scores, damage and bad disks, with the real program.

use std::{fs, io, os::unix::fs::MetadataExt, sync::mpsc, thread};

use test_terminal::{Pty, Signal};

use crate::{
    home::Home,
    nibbles_lines,
    terminal::{ENDLESS, moving},
};

/// Going up eats one piece, and then crashes.
fn scores_one(home: &Home) -> String {
    home.paused(0.01, "--seed 10 --size 5x5")
}

fn plot(pty: &Pty) -> Vec<String> {
    pty.screen().lines().take(21).map(|line| line.chars().take(47).collect()).collect()
}

#[test]
fn resuming_continues_the_newest_game_exactly_and_paused() {
    let home = Home::new();
    let mut left_at = Vec::new();
    for arguments in ["0.05 --seed 1 --wrap", ENDLESS] {
        let mut pty = moving(home.play(arguments));
        pty.send("p");
        pty.wait_for("[p] Resume");
        left_at = plot(&pty);
        pty.send("q");
        pty.wait_for_exit();
    }
    let mut pty = home.play("--resume");
    pty.wait_for("[Tab] Pilot");
    assert_eq!(plot(&pty), left_at);
    assert!(pty.find("Speed  0.05 s").is_some() && pty.find("Paused").is_some());
    pty.send("q");
    pty.wait_for_exit();
    assert_eq!(home.stored("saves").len(), 2, "the resumed game replaces its old save");
}

#[test]
fn resuming_the_same_outside_file_again_makes_no_second_copy() {
    let home = Home::new();
    home.run("pipe --seed 7 --record outside", "up\nleft\n");
    for _ in 0..3 {
        let mut pty = home.play("--resume outside");
        pty.wait_for("Paused");
        pty.send("q");
        pty.wait_for_exit();
    }
    assert_eq!(ticks_kept(&home), [2]);
}

#[test]
fn deleting_an_older_game_leaves_the_recording_alone() {
    let home = Home::new();
    home.run("pipe --seed 1234 --record old", "up\nleft\n");
    home.write("data/nibbles-tui/saves/old.nibbles", home.read("old"));
    let mut pty = moving(home.play(&format!("{ENDLESS} --record game")));
    pty.wait_until("a save", |_| (ticks_kept(&home).len() == 2).then_some(()));
    pty.send("\x1b");
    pty.click_on("Unfinished games (2)");
    pty.wait_for("after 2 steps");
    pty.send("\x1b[Bxx");
    pty.wait_until("the removal", |_| (ticks_kept(&home).len() == 1).then_some(()));
    pty.send("q");
    pty.wait_for_exit();
    assert!(!home.read("game").contains("seed 1234"));
}

#[test]
fn a_signal_leaves_no_half_written_recording() {
    for _ in 0..5 {
        let (home, folder) = (Home::new(), "games");
        let mut pty =
            home.play("simulate --games 99999999 --size 5x5 --worms greedy --record games");
        let files = || fs::read_dir(home.path().join(folder)).into_iter().flatten().flatten();
        pty.wait_until("a recording", |_| files().nth(5));
        pty.signal(Signal::INT);
        pty.wait_for_exit();
        assert!(files().all(|file| !file.file_name().to_string_lossy().starts_with(".nibbles-")));
    }
}

/// The tick of each unfinished game, oldest first.
fn ticks_kept(home: &Home) -> Vec<u64> {
    let ticks = |text: &str| text.split_once("\nticks ")?.1.lines().next()?.parse().ok();
    let texts = home.stored("saves").into_iter().filter_map(|path| fs::read_to_string(path).ok());
    let mut kept: Vec<u64> = texts.filter_map(|text| ticks(&text)).collect();
    kept.sort();
    kept
}

/// How often it is stored is tested with a made-up clock.
#[test]
fn a_game_is_stored_as_it_is_played_and_survives_a_kill() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    let first = pty.wait_until("a save", |_| ticks_kept(&home).pop());
    let second = pty.wait_until("another", |_| ticks_kept(&home).pop().filter(|&at| at > first));
    pty.signal(Signal::KILL);
    pty.wait_for_exit();
    assert!(ticks_kept(&home).pop() >= Some(second));
    home.play("--resume").wait_for("Seed   7");
}

#[test]
fn a_second_copy_does_not_undo_the_progress_of_the_first() {
    let home = Home::new();
    let mut first = moving(home.play(ENDLESS));
    first.send("p");
    let paused_at = first.wait_until("a save", |_| ticks_kept(&home).pop());
    let mut second = home.play("--resume");
    second.wait_for("Paused");
    first.send("p");
    first.wait_until("progress", |_| ticks_kept(&home).pop().filter(|&at| at > paused_at + 1));
    let [further, last] = [first, second].map(|mut pty| {
        pty.send("q");
        pty.wait_for_exit();
        ticks_kept(&home)
    });
    assert_eq!((last.len(), last), (1, further));
}

fn home_with(sample: &str) -> Home {
    let (home, samples) = (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"));
    let copy =
        format!("PATH=/usr/bin:/bin; mkdir data; cp -R '{samples}/{sample}' data/nibbles-tui");
    home.shell(&copy, (80, 23)).wait_for_exit();
    home
}

#[test]
fn a_data_folder_of_format_2_opens_whole() {
    let home = home_with("v2-data");
    home.write("config/nibbles-tui/settings.toml", include_str!("../samples/v2-settings.toml"));
    assert_eq!(home.run("scores --json", "").json()[0]["name"], "Zoë");
    for (arguments, expected) in [
        ("--resume", "first to 2"),
        ("campaign", "Play stage 2"),
        ("daily --date 2027-01-01", "Best"),
    ] {
        let mut pty = home.play(arguments);
        pty.wait_for(expected);
        pty.wait_for("[a] Quit");
        pty.send("a");
        pty.wait_for_exit();
    }
    assert_eq!(["scores", "damaged"].map(|name| home.stored(name).len()), [1, 0]);
}

#[test]
fn a_data_folder_of_the_first_release_opens_whole() {
    let home = home_with("v1-data");
    let scores = home.run("scores --json", "").json();
    assert!(scores.iter().map(|score| score["speed"].as_f64().unwrap()).eq([0.02, 0.01]));

    let mut pty = home.play("--resume --sound bell");
    pty.wait_for("Seed   2");
    pty.click_on("Menu");
    pty.click_on("Unfinished games (2)");
    pty.send("j");
    pty.wait_for("Tunnels, wrapping, 0.05 s, You v ");
    pty.send("q");
    pty.wait_for_exit();
    assert_eq!(ticks_kept(&home), [3, 12]);
    assert_eq!(["scores", "replays", "damaged"].map(|name| home.stored(name).len()), [2, 2, 0]);
}

#[test]
fn the_line_based_example_and_this_program_carry_on_each_others_games() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    pty.send("q");
    pty.wait_for_exit();
    let left_at = ticks_kept(&home)[0];

    let (sender, lines) = mpsc::channel();
    let folder = home.path().join("data/nibbles-tui");
    let example = thread::spawn(move || {
        nibbles_lines::play(nibbles_play::Folder::new(folder), &lines, &mut io::sink())
    });
    ["pilot", "pause"].into_iter().for_each(|line| sender.send(line.into()).unwrap());
    pty.wait_until("progress", |_| ticks_kept(&home).pop().filter(|&at| at > left_at));
    sender.send("quit".into()).unwrap();
    example.join().unwrap().unwrap();
    assert_eq!(ticks_kept(&home).len(), 1);

    let mut pty = home.play("--resume");
    pty.wait_for("Seed   7");
    pty.wait_for("[Tab] Steer");
}

#[test]
fn a_score_that_could_not_be_written_is_tried_again() {
    let home = Home::new();
    home.write("data", "in the way");
    let mut pty = home.play(&scores_one(&home));
    pty.wait_for("Seed");
    pty.send("w");
    pty.wait_for("Could not save");
    fs::remove_file(home.path().join("data")).unwrap();
    pty.send("\x03");
    pty.wait_for_exit();
    assert_eq!(pty.screen().trim(), "Nibbles: score 1, seed 10.");
    assert_eq!(home.stored("scores").len(), 1);
}

#[test]
fn a_file_keeps_its_mode_and_new_folders_are_private() {
    let home = Home::new();
    let mut pty = moving(home.shell(
        &format!("umask 077; : > game; umask 022; exec \"$GAME\" {ENDLESS} --record game"),
        (80, 23),
    ));
    pty.send("q");
    pty.wait_for_exit();
    let mode = |name| fs::metadata(home.path().join(name)).unwrap().mode() & 0o777;
    let names = ["game", "data", "data/nibbles-tui", "data/nibbles-tui/saves"];
    assert_eq!(names.map(mode), [0o600, 0o700, 0o700, 0o700]);
    assert!(home.read("game").starts_with("nibbles replay"));
}

#[test]
fn a_pipe_in_the_data_folder_is_skipped_and_a_bare_replay_is_read() {
    let home = Home::new();
    let script = "PATH=/usr/bin:/bin; mkdir -p data/nibbles-tui/saves; cd data/nibbles-tui
        mkfifo sound saves/stuck.nibbles
        echo up | \"$GAME\" pipe --seed 5 --record saves/bare.nibbles > /dev/null
        exec \"$GAME\" --resume";
    let mut pty = home.shell(script, (80, 23));
    pty.wait_for("Seed   5");
    pty.wait_for("Skipped a file: it is a pipe");
}

#[test]
fn a_key_with_alt_was_meant_for_the_desktop() {
    let home = Home::new();
    let mut pty = home.play(&scores_one(&home));
    pty.wait_for("Seed");
    pty.send("\x1b\t\x1bq\x1brw");
    pty.wait_for("A new best score!");
}

#[test]
fn two_games_that_finish_at_once_both_keep_their_score() {
    let home = Home::new();
    let arguments = scores_one(&home);
    let mut games = [home.play(&arguments), home.play(&arguments)];
    games.iter_mut().for_each(|pty| _ = pty.wait_for("Paused"));
    games.iter_mut().for_each(|pty| pty.send("w"));
    for pty in &mut games {
        pty.wait_for("put your name");
        pty.send("nAnn\rq");
        pty.wait_for_exit();
    }
    let scores = home.run("scores --json", "").json();
    assert!(scores.len() == 2 && scores.iter().all(|score| score["name"] == "Ann"));
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() {
    let home = Home::new();
    let damaged = &include_str!("../samples/v1-score.nibbles")[..150];
    home.write("data/nibbles-tui/scores/a.nibbles", damaged);
    let mut pty = home.play("");
    pty.wait_for("Set aside a damaged file");
    pty.send("q");
    pty.wait_for_exit();
    assert!(pty.written().contains("cut off"));
    assert_eq!(fs::read_to_string(&home.stored("damaged")[0]).unwrap(), damaged);
}

#[test]
fn with_an_unwritable_or_a_full_disk_the_game_plays_and_says_that_it_could_not_save() {
    // Permissions do not stop root, so one has a file for its folder and one has no room to write.
    for obstacle in [": > data", "ulimit -f 0"] {
        let home = Home::new();
        let script = format!("{obstacle}; exec \"$GAME\" {}", scores_one(&home));
        let mut pty = home.shell(&script, (80, 23));
        pty.wait_for("Paused");
        pty.send("w");
        pty.wait_for("Game over");
        pty.wait_for("Could not save");
        pty.send("\x03");
        assert_eq!(pty.wait_for_exit().exit_code(), 1);
        assert!(pty.screen().starts_with("Could not save") && home.stored("scores").is_empty());
    }
}

#[test]
fn a_disk_that_never_answers_does_not_hold_up_a_signal() {
    let home = Home::new();
    // Nobody reads this pipe, so the last write waits for ever.
    let stall =
        format!("PATH=/usr/bin:/bin; mkfifo stuck; exec \"$GAME\" {ENDLESS} --record stuck");
    let mut pty = moving(home.shell(&stall, (80, 23)));
    pty.signal(Signal::TERM);
    pty.wait_for_exit();
    assert!(pty.screen().contains("the disk did not answer"));
}

#[test]
fn a_pipe_gets_one_replay_and_a_game_that_never_began_replaces_none() {
    let home = Home::new();
    let script = format!(
        "PATH=/usr/bin:/bin; mkfifo pipe; cat pipe > game & \"$GAME\" {ENDLESS} --record pipe; wait"
    );
    let mut pty = moving(home.shell(&script, (80, 23)));
    pty.send("p");
    pty.wait_until("a save", |_| home.stored("saves").pop());
    pty.send("q");
    pty.wait_for_exit();
    assert_eq!(home.run("replay game --verify", "").code, Some(0));

    let recorded = home.read("game");
    let mut pty = home.play("0.01 --record game");
    assert!(!pty.wait_for_exit().success() && pty.screen().contains("the file exists"));
    assert_eq!(home.read("game"), recorded);
}

#[test]
fn a_resumed_game_adds_to_its_own_recording_and_to_no_other() {
    let home = Home::new();
    home.run("pipe --seed 7 --record own", "up\n");
    home.run("pipe --seed 7 --record other", "down\n");
    let mut pty = home.play("--resume own --record other");
    assert!(!pty.wait_for_exit().success() && pty.screen().contains("the file exists"));

    let mut pty = home.play("--resume own --record own");
    pty.wait_for("Paused");
    pty.send("p");
    pty.wait_for("Game over");
    pty.send("q");
    pty.wait_for_exit();
    assert!(home.read("own").contains("ticks 10\n") && home.read("other").contains("ticks 1\n"));
}

#[test]
fn two_menus_that_are_open_together_both_keep_their_choices() {
    let home = Home::new();
    let mut menus = [home.play(""), home.play("")];
    menus.iter_mut().for_each(|pty| _ = pty.wait_for("High scores"));
    for (pty, keys) in menus.iter_mut().zip(["lq", "k\rlq"]) {
        pty.send(keys);
        pty.wait_for_exit();
    }
    assert_eq!(home.read("data/nibbles-tui/menu"), "nibbles menu 1\nspeed 0.2\ntheme colorblind\n");
}
