//! Files: the data folder, and the threads that write to it. `nibbles-play` decides what is kept.

mod folder;
#[cfg(feature = "network")]
mod ticket;
mod worker;

pub use folder::Folder;
#[cfg(feature = "network")]
pub use ticket::Ticket;
pub use worker::{Report, Storage, Unwritten};
