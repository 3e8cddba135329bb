//! The terminal's modes. One function undoes them all, on every way out.

use std::{
    io::{self, IsTerminal},
    sync::{Mutex, Once},
};

use crossterm::{
    cursor::{Hide, Show},
    event::{DisableFocusChange, EnableFocusChange},
    queue,
    style::{Attribute, SetAttribute},
    terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};
use game_os::{Failure, Result, environment, locked};
use ratatui::layout::Size;

use super::{
    output,
    system::{self, HeldErrors},
};

/// Is `Some` while the terminal is ours. It is global so that the panic hook can reach it.
static TAKEN: Mutex<Option<HeldErrors>> = Mutex::new(None);

/// The terminal's size, or an error if there is none to draw on.
pub fn size() -> Result<Size> {
    if !io::stdout().is_terminal() {
        let advice = "programs can use `pipe`, `simulate` or `replay --json`";
        return Err(Failure::Other(format!(
            "the output is not a terminal, so there is nowhere to draw: {advice}"
        )));
    }
    if environment::is_dumb() {
        let reason = "TERM is `dumb`, and the game needs a terminal that can move its cursor";
        return Err(Failure::Other(reason.into()));
    }
    let size = terminal::window_size().map(|size| (size.columns, size.rows));
    let size = size.or_else(|_| terminal::size()).ok().filter(|&size| size != (0, 0));
    // A terminal that has not been told its size, such as a serial line, is taken to be standard.
    Ok(size.unwrap_or((80, 24)).into())
}

/// Gives the terminal back when it is dropped, or on a panic in any thread.
pub struct Guard(());

impl Guard {
    pub fn new() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
                nibbles_bots::end_all();
                // The other threads must not play on in a terminal that is no longer theirs.
                std::process::exit(101);
            }));
        });
        let guard = Self(());
        take()?;
        Ok(guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        give_back();
    }
}

pub fn is_taken() -> bool {
    locked(&TAKEN).is_some()
}

/// Does nothing in the background, where touching the terminal would stop the program.
pub fn take() -> io::Result<()> {
    if !system::is_in_foreground() {
        return Ok(());
    }
    // crossterm may believe that raw mode outlasted a stop.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    locked(&TAKEN).get_or_insert_with(HeldErrors::new);
    let mut out = Vec::new();
    queue!(out, EnterAlternateScreen, Hide, DisableLineWrap, EnableFocusChange)?;
    system::report_clicks(&mut out, true)?;
    output::write(out)
}

/// Every step is tried whatever became of the last, since the terminal may have gone.
pub fn give_back() {
    let Some(_held_errors) = locked(&TAKEN).take().filter(|_| system::is_in_foreground()) else {
        return;
    };
    let mut out = Vec::new();
    let _ = system::report_clicks(&mut out, false);
    let _ = queue!(out, DisableFocusChange, SetAttribute(Attribute::Reset), EnableLineWrap);
    let _ = queue!(out, LeaveAlternateScreen, Show);
    let _ = output::write(out);
    system::discard_input();
    let _ = terminal::disable_raw_mode();
}

#[cfg(all(test, unix, test_terminal))]
mod tests {
    use test_terminal::{CommandBuilder, Pty};

    use super::*;

    /// Runs this same test again in a pseudo-terminal, where it does `mishap` with the guard held.
    fn assert_survives(test: &str, mishap: fn() -> Result<(), &'static str>) {
        const INSIDE: &str = "NIBBLES_TEST_IN_TERMINAL";
        if std::env::var_os(INSIDE).is_some() {
            let run = || {
                let _guard = Guard::new().unwrap();
                mishap()
            };
            return eprintln!("{}", run().unwrap_err());
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args([test, "--nocapture"]);
        command.env(INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut pty = Pty::spawn(command, (80, 23));
        pty.wait_for_exit();
        pty.assert_restored();
        assert!(pty.screen().contains("the worm is on fire"), "{}", pty.screen());
    }

    #[test]
    fn the_terminal_comes_back_after_an_error() {
        assert_survives("comes_back_after_an_error", || Err("the worm is on fire"));
    }

    #[test]
    fn the_terminal_comes_back_after_a_panic() {
        assert_survives("comes_back_after_a_panic", || panic!("the worm is on fire"));
    }

    #[test]
    fn the_terminal_comes_back_after_another_thread_panics() {
        assert_survives("comes_back_after_another_thread", || {
            std::thread::spawn(|| panic!("the worm is on fire")).join().map_err(|_| "not reached")
        });
    }
}
