//! Tidying up before a signal stops or ends the program.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// How long a terminal that has stopped reading may keep the program alive.
const GRACE: Duration = Duration::from_millis(500);

/// How many times the program has been stopped and continued.
static STOPS: AtomicU32 = AtomicU32::new(0);

/// From the first call on, runs `tidy` before a signal acts, and holds what it returns until the
/// program goes on. Returns whether signals are being watched.
pub fn watch<Held: 'static>(tidy: fn() -> Held) -> bool {
    static IS_WATCHING: OnceLock<bool> = OnceLock::new();

    let act = move |signal| {
        if signal != SIGTSTP {
            thread::spawn(move || {
                thread::sleep(GRACE);
                emulate_default_handler(signal)
            });
        }
        let _held = tidy();
        let _ = emulate_default_handler(signal);
        STOPS.fetch_add(1, Ordering::Relaxed);
    };
    *IS_WATCHING.get_or_init(|| {
        let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP].into_iter();
        Signals::new(wanted.filter(|&signal| has_effect(signal))).is_ok_and(|mut signals| {
            thread::Builder::new().spawn(move || signals.forever().for_each(act)).is_ok()
        })
    })
}

/// Does what Ctrl-Z does outside raw mode, and returns when the program is continued. Signals must
/// be [watched](watch) already.
pub fn suspend() {
    let before = STOPS.load(Ordering::Relaxed);
    if has_effect(SIGTSTP) && process::kill_current_process_group(Signal::TSTP).is_ok() {
        while STOPS.load(Ordering::Relaxed) == before {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

pub fn ignores_interrupts() -> bool {
    is_ignored(SIGINT)
}

/// Catching any other signal would give it an effect that it was not meant to have.
fn has_effect(signal: i32) -> bool {
    // With no shell to bring the program back, the system drops a request to stop.
    let has_job_control = process::getsid(None).is_ok_and(|leader| leader != process::getpgrp());
    (signal != SIGTSTP || has_job_control) && !is_ignored(signal)
}

/// As under `nohup`. Only Linux tells this without unsafe code.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
