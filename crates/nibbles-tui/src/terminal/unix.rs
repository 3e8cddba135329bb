//! What only Unix has: signals, job control and hang-ups.

use std::{
    fs::File,
    io::{self, Write},
    os::fd::OwnedFd,
    sync::mpsc::SyncSender,
    thread,
    time::Duration,
};

use game_os::signals::{STOP_SIGNALS, survive_file_size_limit, unless_ignored};
pub use game_os::signals::{die_of, has_job_control, on_stop, request_suspend};
use nix::sys::signal::{SigSet, Signal::SIGTTIN};
use rustix::{
    event::{PollFd, PollFlags, poll},
    stdio::dup2_stderr,
    termios::{QueueSelector, tcflush},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGTSTP, SIGWINCH},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::{listen::Message, output};

/// Turns only presses on or off. crossterm's own command also reports every movement.
pub fn report_clicks(out: &mut impl Write, on: bool) -> io::Result<()> {
    out.write_all(if on { b"\x1b[?1000h\x1b[?1006h" } else { b"\x1b[?1006l\x1b[?1000l" })
}

/// Drops reports that were already on their way, which the shell would show as junk.
pub fn discard_input() {
    thread::sleep(Duration::from_millis(20));
    let _ = tcflush(io::stdout(), QueueSelector::IFlush);
}

/// Sends standard error nowhere while it lives, because audio libraries print their troubles.
pub struct HeldErrors(Option<OwnedFd>);

impl HeldErrors {
    pub fn new() -> Self {
        let hold = || {
            let original = rustix::io::dup(io::stderr()).ok()?;
            dup2_stderr(File::create("/dev/null").ok()?).ok().map(|()| original)
        };
        Self(hold())
    }
}

impl Drop for HeldErrors {
    fn drop(&mut self) {
        let _ = self.0.take().map(dup2_stderr);
    }
}

pub fn listen(sender: &SyncSender<Message>) -> io::Result<()> {
    survive_file_size_limit();
    let optional = unless_ignored(&[&STOP_SIGNALS[..], &[SIGTSTP]].concat());
    let mut signals = Signals::new(optional.iter().chain(&[SIGCONT, SIGWINCH]))?;
    let hang_up = optional.contains(&SIGHUP).then_some(SIGHUP);
    let (on_signal, on_hang_up) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            let message = match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continue,
                // crossterm misses this while it waits for the rest of an escape sequence.
                SIGWINCH => Message::Repaint,
                signal => {
                    output::stop_waiting();
                    Message::Stop(Some(signal))
                }
            };
            on_signal.send(message).ok()
        })
    });
    // SIGHUP does not always come, and crossterm reads a dead terminal for ever without a word.
    thread::spawn(move || {
        let out = io::stdout();
        let mut watched = [PollFd::new(&out, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            let _ = on_hang_up.send(Message::Stop(hang_up));
        }
    });
    Ok(())
}

pub fn is_in_foreground() -> bool {
    game_os::signals::is_in_foreground(io::stdout())
}

/// Makes this thread's reads fail in the background. They would otherwise stop the program, and a
/// stopped program cannot answer `kill`.
pub fn fail_reads_in_background() {
    let _ = SigSet::from(SIGTTIN).thread_block();
}

/// Returns when the program is continued.
pub fn suspend() {
    let _ = emulate_default_handler(SIGTSTP);
}
