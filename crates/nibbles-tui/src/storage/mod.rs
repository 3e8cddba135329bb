//! Files: the data folder, and the threads that write to it. `nibbles-play` decides what is kept.

mod folder;
mod worker;

pub use folder::Folder;
pub use worker::{Report, Storage, Unwritten};
