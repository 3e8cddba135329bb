//! Files: the data folder, and the threads that write to it. `nibbles-play` decides what is kept.

mod folder;
mod worker;

pub use folder::DataFolder;
pub use worker::{Report, Storage, Unwritten};

/// The unfinished games that are offered. Older ones stay, and come up as these are done with.
pub const NEWEST_LISTED: usize = 300;
