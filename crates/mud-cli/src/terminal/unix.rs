//! Borrowing a Unix terminal, which is given back on every way out.
//!
//! Single keys do not need raw mode: only echo, line editing and flow control are turned off.
//! Ctrl-C and Ctrl-Z stay signals, so they work even while the game is busy, and one thread tidies
//! up for them and for `kill` alike.

use std::fs::File;
use std::io::{self, IsTerminal, Read, StdoutLock, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use game_os::locked;
use game_os::signals::is_in_foreground;
pub use game_os::signals::survive_file_size_limit as prepare;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use super::look::ERASE_BELOW;
use super::signals;
pub use super::signals::{ignores_interrupts, suspend};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

static BORROWED: Mutex<Option<Borrowed>> = Mutex::new(None);

/// The terminal and its own settings, while it is borrowed.
struct Borrowed {
    terminal: File,
    original: Termios,
    /// Whether the cursor is hidden, with live lines below it.
    is_drawn_on: bool,
}

/// Borrows the terminal when first asked for a key, and gives it back when dropped.
#[derive(Default)]
pub struct Keys(());

impl Keys {
    /// The keys pressed since the last call. It never waits, and fails if there is no keyboard.
    pub fn typed(&mut self) -> io::Result<String> {
        if !self.has_screen() {
            borrow_keys()?;
        }
        let mut borrowed = locked(&BORROWED);
        let Some(Borrowed { terminal, .. }) = &mut *borrowed else { return Ok(String::new()) };
        let mut bytes = [0; 1024];
        let count = if is_in_foreground(&*terminal) { terminal.read(&mut bytes)? } else { 0 };
        // An arrow or a function key ends in a letter that was never pressed.
        let keys = bytes[..count].split(|&byte| byte == 0x1b).next().unwrap_or_default();
        Ok(game_os::decode(keys).into())
    }

    /// Sleeps for `most`, or until a key is pressed.
    pub fn wait(&self, most: Duration) {
        let (input, timeout) = (io::stdin(), most.try_into().unwrap_or_default());
        let mut watched = [PollFd::new(&input, PollFlags::IN)];
        let has_polled =
            self.has_screen() && input.is_terminal() && poll(&mut watched, Some(&timeout)).is_ok();
        if !has_polled || !PollFlags::IN.contains(watched[0].revents()) {
            thread::sleep(most);
        }
    }

    /// Whether the screen is ours to redraw, which it is not for a background job.
    pub fn has_screen(&self) -> bool {
        locked(&BORROWED).is_some()
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        drop(give_back());
    }
}

/// Runs `edit`, which changes the terminal's modes, and restores them if a signal comes.
pub fn while_editing<T>(edit: impl FnOnce() -> T) -> io::Result<T> {
    // A background job that touches the terminal is stopped, and then `kill` cannot end it.
    while borrow(&mut locked(&BORROWED))?.is_none() {
        thread::sleep(Duration::from_millis(50));
    }
    let edited = edit();
    *locked(&BORROWED) = None;
    Ok(edited)
}

/// Notes the terminal's settings, unless this is a background job.
fn borrow(borrowed: &mut Option<Borrowed>) -> io::Result<Option<&mut Borrowed>> {
    // Standard input may be the pipe that gave the rounds.
    let terminal = match io::stdin() {
        input if input.is_terminal() => input.as_fd().try_clone_to_owned()?.into(),
        _ => File::open("/dev/tty")?,
    };
    if !is_in_foreground(&terminal) {
        return Ok(None);
    }
    if !signals::watch(give_back) {
        return Err(io::Error::other("signals cannot be watched"));
    }
    let original = termios::tcgetattr(&terminal)?;
    Ok(Some(borrowed.insert(Borrowed { terminal, original, is_drawn_on: false })))
}

fn borrow_keys() -> io::Result<()> {
    let mut guard = locked(&BORROWED);
    let Some(borrowed) = borrow(&mut guard)? else { return Ok(()) };
    let mut ours = borrowed.original.clone();
    ours.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    // Otherwise Ctrl-C and Ctrl-Z would discard pending output, such as the end of a frame, which
    // moves the cursor back.
    ours.local_modes |= LocalModes::NOFLSH;
    ours.input_modes -= InputModes::IXON;
    ours.special_codes[SpecialCodeIndex::VMIN] = 0;
    ours.special_codes[SpecialCodeIndex::VTIME] = 0;
    termios::tcsetattr(&borrowed.terminal, OptionalActions::Now, &ours)?;
    borrowed.is_drawn_on = true;
    // Unlock first: the write may block, and the signal thread needs this lock.
    drop(guard);
    send(HIDE_CURSOR);
    Ok(())
}

/// While the two locks that it returns are held, the game can neither borrow again nor draw.
///
/// Errors are ignored: after a hang-up there is no terminal to restore.
fn give_back() -> (MutexGuard<'static, Option<Borrowed>>, StdoutLock<'static>) {
    let mut guard = locked(&BORROWED);
    let borrowed = guard.take().filter(|borrowed| is_in_foreground(&borrowed.terminal));
    // The modes first, since a terminal that has stopped reading blocks all the rest.
    if let Some(Borrowed { terminal, original, .. }) = &borrowed {
        // Keys that the game did not read are not meant for the shell.
        let _ = termios::tcflush(terminal, termios::QueueSelector::IFlush);
        let _ = termios::tcsetattr(terminal, OptionalActions::Now, original);
    }
    let screen = io::stdout().lock();
    if borrowed.is_some_and(|borrowed| borrowed.is_drawn_on) {
        send(&format!("\x1b[0m\x1b[?7h{ERASE_BELOW}{SHOW_CURSOR}"));
    }
    (guard, screen)
}

fn send(escapes: &str) {
    let mut screen = io::stdout();
    let _ = screen.write_all(escapes.as_bytes()).and_then(|()| screen.flush());
}
