//! Signals and job control. Only Unix has this module.

use std::os::fd::AsFd;
use std::sync::Arc;
use std::{fs, io, thread};

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The signals that ask a program to end.
pub const STOP_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Leaves out the signals that the program was told to ignore, as by `nohup`. Catching one would
/// undo that. Only Linux says which they are without `unsafe`.
pub fn unless_ignored(signals: &[i32]) -> Vec<i32> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    let is_ignored = |signal| (1..=128).contains(&signal) && mask >> (signal - 1) & 1 == 1;
    signals.iter().copied().filter(|&signal| !is_ignored(signal)).collect()
}

/// Whether the program may be suspended. With no shell to bring it back, it would stay stopped.
pub fn has_job_control() -> bool {
    process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
        && !unless_ignored(&[SIGTSTP]).is_empty()
}

/// Whether the program may touch this terminal. One that has gone, or has no jobs, counts as ours.
pub fn is_in_foreground(terminal: impl AsFd) -> bool {
    !rustix::termios::tcgetpgrp(terminal).is_ok_and(|group| group != process::getpgrp())
}

/// Does what Ctrl-Z does outside raw mode, so that a script that started the program stops too.
pub fn request_suspend() -> io::Result<()> {
    Ok(process::kill_current_process_group(Signal::TSTP)?)
}

/// Makes a limit on the size of files fail a write, instead of ending the program.
pub fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// Ends as if the signal had not been caught, so that the parent can tell what happened. Whatever
/// a [`Writer`](crate::Writer) has half written is removed first.
pub fn die_of(signal: i32) {
    let _no_more_writes = crate::writer::abandon_writes();
    let _ = emulate_default_handler(signal);
}

/// When one of the [`STOP_SIGNALS`] comes, runs `last_words` and then [dies of it](die_of).
///
/// Call it before writing files, even with nothing to run, so that Ctrl-C leaves no litter.
pub fn on_stop(last_words: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(unless_ignored(&STOP_SIGNALS))?;
    let wait = move || {
        if let Some(signal) = signals.forever().next() {
            last_words();
            die_of(signal);
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}
