//! Games that can be carried on: what is kept of them, and where.

mod folder;
mod saved;

pub use folder::{Slot, last_table, remember_table};
pub use saved::{Manner, Saved};
