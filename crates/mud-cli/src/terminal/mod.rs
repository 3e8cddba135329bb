//! What the terminal can show, and borrowing its keyboard.

mod editor;
mod look;
#[cfg(unix)]
mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

pub use editor::Editor;
pub use look::{ERASE_BELOW, Ink, Look, skip, warn, wrap, wrap_to};
pub use system::{Keys, prepare};
