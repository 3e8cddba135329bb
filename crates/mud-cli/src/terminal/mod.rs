//! What the terminal can show, and borrowing its keyboard.

#[cfg_attr(unix, path = "keys_unix.rs")]
#[cfg_attr(not(unix), path = "keys_windows.rs")]
mod keys;
mod look;

pub use keys::Keys;
pub use look::{Ink, Look};

/// Erases from the cursor's line to the end of the screen.
pub const ERASE_BELOW: &str = "\r\x1b[J";
