//! What only Unix has: signals, job control and hang-ups.

use std::{
    fs::File,
    io::{self, Write},
    os::fd::OwnedFd,
    sync::mpsc::Sender,
    thread,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    process::{self, Signal},
    stdio::dup2_stderr,
    termios::{QueueSelector, tcflush},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use super::listen::Message;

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

pub fn listen(sender: &Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new(STOP_SIGNALS.iter().chain(&[SIGTSTP, SIGCONT, SIGXFSZ]))?;
    let (on_signal, on_hang_up) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            let message = match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Continue,
                // Caught so that a limit on file size fails the write instead of ending the game.
                SIGXFSZ => return Some(()),
                signal => Message::Stop(Some(signal)),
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
            let _ = on_hang_up.send(Message::Stop(Some(SIGHUP)));
        }
    });
    Ok(())
}

/// Whether a shell is there to bring the program back. With none, it would stay stopped for ever.
pub fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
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
    let mut signals = Signals::new(STOP_SIGNALS)?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            last_words();
            die_of(signal);
        }
    });
    Ok(())
}
