//! Tests of the real program: through pipes, and in a pseudo-terminal with real mouse reports.

mod home;
#[cfg(unix)]
#[path = "../../../../examples/nibbles_lines.rs"]
#[expect(dead_code, reason = "the test stands in for its `main`")]
mod nibbles_lines;

#[cfg(unix)]
mod bots;
mod command_line;
#[cfg(unix)]
mod debugging;
#[cfg(unix)]
mod keeping;
mod pipe;
#[cfg(unix)]
mod playing;
mod progress;
#[cfg(all(unix, feature = "network"))]
mod rooms;
mod simulate;
#[cfg(unix)]
mod soundness;
#[cfg(unix)]
mod terminal;
