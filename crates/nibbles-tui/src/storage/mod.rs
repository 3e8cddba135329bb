//! Files: the data folder, and the threads that write to it. `nibbles-play` decides what is kept.

mod folder;
mod mazes;
mod memory;
mod worker;

pub use folder::Folder;
pub use memory::Memory;
pub use worker::{Job, Report, Summary, start};
