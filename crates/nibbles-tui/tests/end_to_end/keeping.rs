//! Nothing is lost: saves, scores, damage and bad disks, with the real program.

use test_terminal::{Pty, Signal};

use crate::{
    home::Home,
    terminal::{ENDLESS, moving},
};

/// Going up eats one piece, and then crashes.
const SCORES_ONE: &str = "0.01 --seed 10 --size 5x5";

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
fn a_kill_loses_only_the_last_few_seconds() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    let save = pty.wait_until("a save", |_| home.stored("saves").pop());
    pty.signal(Signal::KILL);
    pty.wait_for_exit();
    let run = home.run(
        &format!("replay --verify data/nibbles-tui/saves/{}", save.file_name().unwrap().display()),
        "",
    );
    assert!(run.out.ends_with("unfinished.\n"), "{}", run.errors);
}

#[test]
fn two_games_that_finish_at_once_both_keep_their_score() {
    let home = Home::new();
    let mut games = [home.play(SCORES_ONE), home.play(SCORES_ONE)];
    games.iter_mut().for_each(|pty| _ = pty.wait_for("Starting in"));
    games.iter_mut().for_each(|pty| pty.send("w"));
    for pty in &mut games {
        pty.wait_for("Game over");
        pty.send("q");
        pty.wait_for_exit();
    }
    assert_eq!(home.run("scores --json", "").json().len(), 2);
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
    assert_eq!(std::fs::read_to_string(&home.stored("damaged")[0]).unwrap(), damaged);
}

#[test]
fn with_an_unwritable_or_a_full_disk_the_game_plays_and_says_that_it_could_not_save() {
    // Permissions do not stop root, so one has a file for its folder and one has no room to write.
    for obstacle in [": > data", "ulimit -f 0"] {
        let home = Home::new();
        let mut pty = home.shell(&format!("{obstacle}; exec \"$GAME\" {SCORES_ONE}"), (80, 23));
        pty.wait_for("Starting in");
        pty.send("w");
        pty.wait_for("Game over");
        pty.wait_for("Could not save");
        pty.send("q");
        assert!(pty.wait_for_exit().success());
        assert!(pty.screen().starts_with("Could not save") && home.stored("scores").is_empty());
    }
}

#[test]
fn a_disk_that_never_answers_holds_up_neither_a_tick_nor_a_signal() {
    let home = Home::new();
    let folder = "data/nibbles-tui/saves";
    let stall = format!("PATH=/usr/bin:/bin; mkdir -p {folder}; mkfifo {folder}/stuck.nibbles");
    let mut pty = moving(home.shell(&format!("{stall}; exec \"$GAME\" {ENDLESS}"), (80, 23)));
    // After its first save, storage reads the folder and waits on the pipe for ever.
    pty.wait_until("a save", |_| (home.stored("saves").len() == 2).then_some(()));
    let mut pty = moving(pty);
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
    let mut pty = home.play("--record game");
    pty.wait_for("Starting in");
    pty.send("q");
    pty.wait_for_exit();
    assert_eq!(home.read("game"), recorded);
}
