//! Single keys from a Unix terminal, which is given back on every way out.
//!
//! This is not raw mode: only echo, line editing and flow control are turned off. Ctrl-C and
//! Ctrl-Z stay signals, so they work even while the game is busy, and one thread tidies up for
//! them and for `kill` alike.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::ERASE_BELOW;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// The terminal and its own settings, while it is borrowed.
static BORROWED: Mutex<Option<(File, Termios)>> = Mutex::new(None);

/// Borrows the terminal when first asked for a key, and gives it back when dropped.
#[derive(Default)]
pub struct Keys(());

impl Keys {
    /// The last key pressed since the previous call, if any. It never waits.
    pub fn pressed(&mut self) -> Option<char> {
        let mut borrowed = lock();
        if borrowed.is_none() {
            *borrowed = borrow().ok();
        }
        let mut bytes = [0; 64];
        let count = borrowed.as_mut()?.0.read(&mut bytes).ok()?;
        // An arrow or a function key ends in a letter that was never pressed.
        let bytes = &bytes[..count];
        bytes.last().filter(|_| !bytes.contains(&0x1b)).map(|&byte| char::from(byte))
    }

    /// Whether the screen is ours to redraw, which it is not for a background job.
    pub fn has_screen(&self) -> bool {
        lock().is_some()
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        give_back(&mut lock());
    }
}

fn lock() -> MutexGuard<'static, Option<(File, Termios)>> {
    BORROWED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn borrow() -> io::Result<(File, Termios)> {
    static IS_WATCHING: OnceLock<bool> = OnceLock::new();

    // Not standard input, which may be the pipe that gave the rounds.
    let terminal = File::open("/dev/tty")?;
    let in_foreground = termios::tcgetpgrp(&terminal)? == rustix::process::getpgrp();
    if !in_foreground || !IS_WATCHING.get_or_init(|| watch_signals().is_ok()) {
        return Err(io::ErrorKind::ResourceBusy.into());
    }
    let original = termios::tcgetattr(&terminal)?;
    let mut ours = original.clone();
    ours.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    // Or Ctrl-C and Ctrl-Z would drop the unread end of a frame, which puts the cursor back.
    ours.local_modes |= LocalModes::NOFLSH;
    ours.input_modes -= InputModes::IXON;
    ours.special_codes[SpecialCodeIndex::VMIN] = 0;
    ours.special_codes[SpecialCodeIndex::VTIME] = 0;
    termios::tcsetattr(&terminal, OptionalActions::Now, &ours)?;
    send(HIDE_CURSOR);
    Ok((terminal, original))
}

/// Errors are ignored: after a hang-up there is no terminal to restore.
fn give_back(borrowed: &mut Option<(File, Termios)>) {
    if let Some((terminal, original)) = borrowed.take() {
        // Keys that the game did not read are not meant for the shell.
        let _ = termios::tcflush(&terminal, termios::QueueSelector::IFlush);
        let _ = termios::tcsetattr(&terminal, OptionalActions::Now, &original);
        send(&format!("\x1b[0m\x1b[?7h{ERASE_BELOW}{SHOW_CURSOR}"));
    }
}

fn send(escapes: &str) {
    let mut screen = io::stdout();
    let _ = screen.write_all(escapes.as_bytes()).and_then(|()| screen.flush());
}

fn watch_signals() -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            if signal != SIGTSTP {
                // A terminal that has stopped reading must not keep the program alive.
                thread::spawn(move || {
                    thread::sleep(Duration::from_millis(500));
                    emulate_default_handler(signal)
                });
            }
            // Both locks are held to the end, so that the game cannot draw or borrow again.
            let mut borrowed = lock();
            let _screen = io::stdout().lock();
            give_back(&mut borrowed);
            let _ = emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
