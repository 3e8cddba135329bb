//! The ways in which a program fails, and their exit codes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::printable;

/// The result of anything that can end the program.
pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Why the program cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A bad flag or value. The exit code is 2.
    #[error("{0}")]
    Usage(String),
    /// Anything else. The exit code is 1.
    #[error("{0}")]
    Other(String),
    /// Standard output cannot be written. The exit code is 1, or 0 for a closed pipe.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// A bad flag or value.
    pub fn usage(reason: impl Display) -> Self {
        Self::Usage(reason.to_string())
    }

    /// Anything but a bad flag or value.
    pub fn other(reason: impl Display) -> Self {
        Self::Other(reason.to_string())
    }

    /// A failure that reads `PATH: REASON`.
    pub fn in_file(path: &Path, reason: impl Display) -> Self {
        Self::Other(format!("{}: {reason}", path.display()))
    }

    /// Prints the failure, unless it is a closed pipe, and returns its exit code.
    pub fn report(self) -> ExitCode {
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(format_args!("error: {self}"));
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

/// Writes a [`printable`] line to standard error. If that is closed, the line is dropped.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
