//! The terminal comes back, whatever happens. Errors and panics are tested beside the guard.

use std::time::Duration;

use test_terminal::{Pty, Signal};

use crate::home::Home;

/// A game that has moved, and cannot end by itself.
pub fn moving(mut pty: Pty) -> Pty {
    let start = pty.wait_for("►");
    pty.send("\x1b[C");
    pty.wait_until("a move", |pty| pty.find("►").filter(|&head| head != start));
    pty
}

pub const ENDLESS: &str = "0.05 --seed 7 --wrap";

#[test]
fn every_way_out_restores_the_terminal_keeps_the_game_and_leaves_one_line() {
    let ways: [fn(&mut Pty); 5] = [
        |pty| pty.send("q"),
        |pty| pty.send("\x03"),
        |pty| pty.signal(Signal::TERM),
        |pty| pty.signal(Signal::INT),
        |pty| pty.signal(Signal::HUP),
    ];
    for (place, leave) in ways.into_iter().enumerate() {
        let home = Home::new();
        let mut pty = moving(home.play(ENDLESS));
        leave(&mut pty);
        assert_eq!(pty.wait_for_exit().success(), place < 2);
        pty.assert_restored();
        assert_eq!(
            pty.screen().trim(),
            "Nibbles: score 0, seed 7. Carry on with: nibbles-tui --resume"
        );
        assert_eq!(home.stored("saves").len(), 1);
        assert_eq!(
            std::fs::read_dir(home.path()).unwrap().count(),
            1,
            "nothing but the data folder"
        );
    }
}

#[test]
fn clicks_that_follow_a_quit_do_not_reach_the_shell() {
    let home = Home::new();
    let mut pty = home.shell("\"$GAME\"; echo ready; read line; echo \"got [$line]\"", (80, 23));
    pty.wait_for("Play the classic game");
    pty.send(&format!("q{}", "\x1b[<0;1;1M".repeat(100)));
    pty.wait_for("ready");
    pty.send("typed\n");
    pty.wait_for("got [typed]");
}

#[test]
fn a_hang_up_ends_the_process_and_keeps_the_game() {
    // In the second case the shell stays, so that no SIGHUP reaches the game.
    for script in ["exec \"$GAME\" ", "trap '' HUP; \"$GAME\" "] {
        let home = Home::new();
        let mut pty = moving(home.shell(&format!("{script}{ENDLESS}; exit"), (80, 23)));
        pty.hang_up();
        pty.wait_for_exit();
        assert_eq!(home.stored("saves").len(), 1);
    }
}

#[test]
fn control_z_suspends_and_fg_returns_to_a_paused_game() {
    let home = Home::new();
    let mut pty = home.shell("PS1='prompt> ' exec /bin/sh -i +o emacs", (80, 23));
    pty.wait_for("prompt>");
    pty.send(&format!("\"$GAME\" {ENDLESS}\n"));
    let mut pty = moving(pty);
    pty.send("\x1a");
    pty.wait_for("Stopped");
    pty.assert_restored();

    pty.send("fg\n");
    pty.wait_for("Paused");
    assert!(pty.emulator.screen().alternate_screen());
    pty.click_on("Quit");
    pty.wait_for("Nibbles: score 0");
    pty.assert_restored();
}

#[test]
fn in_the_background_it_can_be_killed_or_brought_back() {
    for (command, result) in [("fg", "Paused"), ("kill %1; wait %1; echo ended $?", "ended 143")] {
        let home = Home::new();
        let mut pty = home.shell("PS1='prompt> ' exec /bin/sh -i +o emacs", (80, 23));
        pty.wait_for("prompt>");
        pty.send(&format!("\"$GAME\" {ENDLESS}\n"));
        let mut pty = moving(pty);
        pty.send("\x1b[E\x1a");
        pty.wait_for("Stopped");
        pty.send("bg; echo in the $0 shell\n");
        pty.wait_for("in the /bin/sh shell");
        pty.send(&format!("{command}\n"));
        pty.wait_for(result);
    }
}

#[test]
fn the_end_of_a_click_on_quit_is_waited_for() {
    let home = Home::new();
    let mut pty = home.shell("\"$GAME\"; echo ready; read line; echo \"got [$line]\"", (80, 23));
    let (column, row) = pty.wait_for("Quit");
    let report = format!("\x1b[<0;{};{}", column + 1, row + 1);
    pty.send(&format!("{report}M"));
    pty.read(Duration::from_millis(90));
    // A real terminal sends nothing once it has been told to stop.
    if pty.emulator.screen().alternate_screen() {
        pty.send(&format!("{report}m"));
    }
    pty.wait_for("ready");
    pty.send("typed\n");
    pty.wait_for("got [typed]");
}

#[test]
fn a_signal_ends_it_though_the_terminal_has_stopped_reading() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    pty.stop_reading();
    // Each Ctrl-L asks for a whole frame, and these are more than the line can hold.
    for _ in 0..100 {
        pty.send("\x0c");
        std::thread::sleep(Duration::from_millis(6));
    }
    pty.signal(Signal::TERM);
    assert!(!pty.wait_for_exit().success());
    assert_eq!(home.stored("saves").len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    let home = Home::new();
    let mut pty = home.shell("trap '' HUP; exec \"$GAME\" pipe --record game", (999, 23));
    pty.wait_for("\"tick\":0");
    for tick in 1..=3 {
        pty.signal(Signal::HUP);
        pty.send("\n");
        pty.wait_for(&format!("\"tick\":{tick}"));
    }
    pty.send("\x04");
    assert!(pty.wait_for_exit().success());
}

#[test]
fn a_terminal_gets_only_what_it_can_show() {
    let home = Home::new();
    for (variables, is_ascii) in [
        ("LANG=de_DE.ISO-8859-1", true),
        ("TERM=linux", true),
        ("LANG=de_DE.ISO-8859-1 LC_ALL=C", false),
    ] {
        let mut pty = home.shell(&format!("{variables} exec \"$GAME\" 0.2"), (80, 23));
        pty.wait_for("[Tab] Pilot");
        assert_eq!(pty.written().is_ascii(), is_ascii, "{variables}");
    }
    let mut pty = home.shell("TERM=dumb exec \"$GAME\"", (80, 23));
    assert_eq!(pty.wait_for_exit().exit_code(), 1);
    assert!(pty.written().starts_with("error: TERM is `dumb`") && !pty.written().contains('\x1b'));
}

#[test]
fn with_no_shell_to_return_to_control_z_only_pauses() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    pty.send("\x1a");
    pty.wait_for("the game has only paused");
}

#[test]
fn losing_focus_pauses_and_a_paused_game_writes_nothing() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    pty.send("\x1b[O");
    pty.wait_for("[p] Resume");
    let before = pty.written();
    pty.send("\x1b[Ixyz");
    pty.read(Duration::from_millis(500));
    assert_eq!(pty.written(), before);
}

#[test]
fn a_window_that_is_too_small_pauses_the_game_and_says_what_it_needs() {
    let home = Home::new();
    let mut pty = moving(home.play(ENDLESS));
    pty.send("\x1b[E"); // Keypad 5, after which the input library waits for more.
    pty.resize((40, 12));
    pty.wait_for("Needs 44x11.");
    pty.resize((1, 1));
    pty.wait_until("one letter", |pty| (pty.screen().trim() == "N").then_some(()));
    pty.resize((80, 23));
    pty.wait_for("Paused");
    moving(pty);
}

#[test]
fn an_arena_that_cannot_fit_is_refused_at_the_start() {
    let home = Home::new();
    let mut pty = home.play("--size 79x21 --look line");
    assert_eq!(pty.wait_for_exit().exit_code(), 1);
    assert!(pty.written().starts_with(
        "error: a 79x21 arena needs a terminal of at least 81x23, and this one is 80x23"
    ));
}

#[test]
fn a_level_name_is_shown_as_text() {
    let home = Home::new();
    home.write("maze", "name = \x1b]0;owned\x07迷路\n.....\n.....\n..>..\n.....\n.....");
    let mut pty = home.play("--level maze");
    pty.wait_for("?]0;owned?迷路");
    assert!(!pty.written().contains("\x1b]"));
}
