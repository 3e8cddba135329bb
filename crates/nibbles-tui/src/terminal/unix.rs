//! What only Unix has: signals, job control and hang-ups.

use std::{
    fs::{self, File},
    io::{self, Write},
    os::fd::OwnedFd,
    sync::mpsc::SyncSender,
    thread,
    time::Duration,
};

use nix::sys::signal::{SigSet, Signal::SIGTTIN};
use rustix::{
    event::{PollFd, PollFlags, poll},
    process::{self, Signal},
    stdio::dup2_stderr,
    termios::{QueueSelector, tcflush, tcgetpgrp},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::{listen::Message, output};

const STOP_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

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

/// Leaves out the signals that the program was started ignoring, as by `nohup`. Only Linux says
/// which those are without `unsafe`.
fn unless_ignored(signals: &[i32]) -> Vec<i32> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    signals.iter().copied().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect()
}

pub fn listen(sender: &SyncSender<Message>) -> io::Result<()> {
    let optional = unless_ignored(&[&STOP_SIGNALS[..], &[SIGTSTP]].concat());
    let mut signals = Signals::new(optional.iter().chain(&[SIGCONT, SIGWINCH, SIGXFSZ]))?;
    let hang_up = optional.contains(&SIGHUP).then_some(SIGHUP);
    let (on_signal, on_hang_up) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            let message = match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continue,
                // crossterm misses this while it waits for the rest of an escape sequence.
                SIGWINCH => Message::Repaint,
                // Caught so that a limit on file size fails the write instead of ending the game.
                SIGXFSZ => return Some(()),
                signal => {
                    output::lose_patience();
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

/// A terminal that has gone, or that has no jobs, counts as ours.
pub fn is_in_foreground() -> bool {
    !tcgetpgrp(io::stdout()).is_ok_and(|group| group != process::getpgrp())
}

/// Makes this thread's reads fail in the background. They would otherwise stop the program, and a
/// stopped program cannot answer `kill`.
pub fn fail_reads_in_background() {
    let _ = SigSet::from(SIGTTIN).thread_block();
}

/// Whether a shell is there to bring the program back. With none, it would stay stopped for ever.
pub fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
        && !unless_ignored(&[SIGTSTP]).is_empty()
}

/// Does what Ctrl-Z does outside raw mode, so that a script that started the game stops too.
pub fn signal_suspend() {
    let _ = process::kill_current_process_group(Signal::TSTP);
}

/// Returns when the program is continued.
pub fn suspend() {
    let _ = emulate_default_handler(SIGTSTP);
}

/// Ends as if the signal had not been caught, so that the parent can tell what happened.
pub fn die_of(signal: i32) {
    let _ = emulate_default_handler(signal);
}

/// Runs `last_words` if a signal comes to end the program, and then lets it.
pub fn on_stop_signal(last_words: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(unless_ignored(&STOP_SIGNALS))?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            last_words();
            die_of(signal);
        }
    });
    Ok(())
}
