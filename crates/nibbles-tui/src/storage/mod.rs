//! Saves, high scores and recent games. This module knows nothing of the terminal.
//!
//! Each game is one file, written atomically under a name of its own. So two programs never write
//! the same file, and nothing needs a lock.

mod library;
mod save;
mod store;
#[cfg(test)]
mod tests;
mod worker;

pub use library::{Filed, Library};
pub use save::Save;
pub use store::{Keep, Store};
pub use worker::{Job, Report, Summary, start};
