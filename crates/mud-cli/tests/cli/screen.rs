//! The game in a terminal. A pace of minutes means that only a key can move it on.

use std::fs;

use rustix::process::Signal;
use tempfile::tempdir;

use crate::run::run_in;
use crate::terminal::Terminal;

const WAITING: &str = "--rounds 2 --seed 7 --pace 600";

/// A game that has landed its first throw, and waits.
fn waiting(rows: u16, more_args: &str) -> Terminal {
    let mut terminal = Terminal::start(rows, &format!("{WAITING} {more_args}"));
    terminal.wait_until(|terminal| {
        let screen = terminal.screen();
        screen.contains("total 0") && screen.ends_with("q: quit")
    });
    terminal
}

fn whole_game(args: &str) -> Terminal {
    let mut terminal = Terminal::start(200, args);
    assert!(terminal.finish().success());
    terminal
}

#[test]
fn a_whole_game() {
    insta::assert_snapshot!(whole_game("--rounds 1 --seed 7 --pace 0").screen());
}

#[test]
fn the_chances_are_live_below_the_dice() {
    insta::assert_snapshot!(waiting(24, "").screen());
}

#[test]
fn the_largest_table_fits_a_standard_terminal() {
    insta::assert_snapshot!(waiting(23, "--players 16 --dice 32 --ascii").screen());
}

#[test]
fn there_are_no_chances_under_a_target() {
    let mut terminal = Terminal::start(24, "--target 50 --pace 600");
    terminal.wait_for("q: quit");
    assert!(terminal.screen().contains("Computer   0") && !terminal.screen().contains('%'));
}

#[test]
fn pacing_and_skipping_leave_exactly_the_same_scrollback() {
    let unpaced = whole_game("--rounds 2 --seed 7 --pace 0").screen();
    assert_eq!(whole_game("--rounds 2 --seed 7 --pace 0.01").screen(), unpaced);

    let mut terminal = waiting(200, "");
    terminal.press(" ");
    terminal.wait_for("You score 8");
    terminal.press(" ");
    terminal.wait_for("Computer throws");
    assert!(!terminal.screen().contains("Computer scores"));
    terminal.press("s");
    assert!(terminal.finish().success() && terminal.is_restored());
    assert_eq!(terminal.screen(), unpaced);
}

#[test]
fn a_pause_holds_the_game_until_a_key() {
    let mut terminal = Terminal::start(24, "--rounds 999 --seed 7 --pace 0.01");
    terminal.wait_for("p: pause");
    terminal.press("p");
    terminal.wait_for("Paused");
    terminal.wait_until(|terminal| terminal.bytes.ends_with(b"\x1b[?7h"));
    assert!(terminal.stays_silent());
    terminal.press("x");
    terminal.wait_for("p: pause");
}

#[test]
fn the_terminal_comes_back_on_every_way_out() {
    let ways: [(&str, Option<Signal>); 5] = [
        ("q", None),
        ("\x03", None),
        ("", Some(Signal::INT)),
        ("", Some(Signal::TERM)),
        ("", Some(Signal::HUP)),
    ];
    for (keys, signal) in ways {
        let mut terminal = Terminal::start(24, WAITING);
        terminal.wait_for("q: quit");
        assert!(!terminal.is_restored());
        terminal.press(keys);
        signal.into_iter().for_each(|signal| terminal.signal(signal));
        assert_eq!(terminal.finish().success(), keys == "q");
        assert!(
            terminal.is_restored() && !terminal.screen().contains("to win"),
            "{keys:?} {signal:?}"
        );
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_game_continues() {
    let mut terminal = waiting(200, "");
    terminal.press("\x1a");
    terminal.wait_until(Terminal::is_restored);
    terminal.wait_for_stop();
    assert!(!terminal.screen().contains("to win"));

    terminal.signal(Signal::CONT);
    terminal.wait_for("q: quit");
    terminal.press("s");
    assert!(terminal.finish().success() && terminal.is_restored());
}

#[test]
fn ascii_and_no_color_are_honoured() {
    let has_colour =
        |terminal: &Terminal| String::from_utf8_lossy(&terminal.bytes).contains("[38;");
    for args in ["--rounds 1 --pace 0.01", "odds", "simulate --games 9"] {
        let terminal = whole_game(&format!("{args} --ascii"));
        assert!(terminal.bytes.is_ascii() && has_colour(&terminal), "{args}");

        let mut terminal = Terminal::start_with(24, args, |command| command.env("NO_COLOR", "1"));
        terminal.finish();
        assert!(!terminal.bytes.is_ascii() && !has_colour(&terminal), "{args}");
    }
}

#[test]
fn json_at_a_terminal_is_only_json() {
    let terminal = whole_game("--rounds 1 --json --pace 600");
    assert!(terminal.bytes.starts_with(b"{") && !terminal.bytes.contains(&0x1b));
}

#[test]
fn a_simulation_shows_its_progress() {
    Terminal::start(24, "simulate --games 1000000000000 --threads 1").wait_for(" games, ");
}

#[test]
fn the_scorekeeper_explains_a_slip_and_asks_again() {
    let mut terminal = Terminal::start(80, "--throws - --players Ann,Bo --dice 2 --ascii");
    terminal.answer("shall we play?", "1");
    for slip in ["1 2 3", "1 9", "undo", "66"] {
        terminal.answer("undo or q):", slip);
    }
    terminal.answer("Ann, throw 2 dice:", "undo");
    terminal.answer("Ann, throw 2 dice:", "5,2");
    terminal.answer("Bo, throw 2 dice:", "q");
    assert!(terminal.finish().success());
    insta::assert_snapshot!(terminal.screen());
}

#[test]
fn a_killed_game_is_carried_on_from_its_record() {
    let folder = tempdir().unwrap();
    let record = folder.path().join("g");
    let mut terminal = Terminal::start_in(folder.path(), "--throws - --rounds 1 --record g");
    terminal.answer("undo or q):", "1 3 5 4 4");
    terminal.answer("You, throw 4 dice:", "6613");
    terminal.wait_for("+16");
    terminal.signal(Signal::KILL);
    terminal.finish();

    // As an editor might leave it.
    let saved = fs::read_to_string(&record).unwrap();
    fs::write(&record, saved.trim_end()).unwrap();

    let mut terminal = Terminal::start_in(folder.path(), "--throws g --record g");
    terminal.answer("undo or q):", "2255");
    terminal.answer("Computer, throw 5 dice:", "22222");
    assert!(terminal.finish().success());
    assert_eq!(fs::read_to_string(&record).unwrap(), saved + "2 2 5 5\n2 2 2 2 2\n");
    assert!(run_in(folder.path(), "--throws g", "").text().contains("You win with 16 points"));
}

#[test]
fn a_record_that_another_program_changes_is_left_alone() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::start_in(folder.path(), "--throws - --rounds 1 --record g");
    terminal.wait_for("undo or q):");
    fs::write(folder.path().join("g"), "theirs").unwrap();
    terminal.press("11111\n");
    assert_eq!(terminal.finish().exit_code(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("g")).unwrap(), "theirs");
}
