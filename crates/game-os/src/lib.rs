#![doc = include_str!("../README.md")]

#[cfg(feature = "clap")]
pub mod command_line;
pub mod environment;
mod failure;
pub mod files;
mod lines;
#[cfg(unix)]
pub mod signals;
mod text;
mod writer;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use failure::{Failure, Result, warn};
pub use lines::{BadLine, Line, Lines, MAX_LINE};
pub use text::{decode, encoding_warning, printable, write_json};
pub use writer::Writer;

/// Locks a mutex even if a thread panicked with it, since tidying up must still be done.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
