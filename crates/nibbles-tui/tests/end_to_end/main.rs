//! Tests of the real program: through pipes, and in a pseudo-terminal with real mouse reports.

mod home;

mod command_line;
#[cfg(unix)]
mod keeping;
mod pipe;
#[cfg(unix)]
mod playing;
mod simulate;
#[cfg(unix)]
mod terminal;
