//! Games that can be carried on: what is kept of them, and where.

mod folder;
mod manner;
mod saved;

pub use folder::{Slot, last_table, remember_table};
pub use manner::Manner;
pub use saved::Saved;
