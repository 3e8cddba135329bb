//! Stuck in the Mud, tested through `mud-core`'s public API: `cargo test --test mud`.

#[path = "../common/mod.rs"]
mod common;

mod chance;
mod forecast;
mod golden;
mod model;
mod odds;
mod positions;
mod properties;
mod race;
mod record;
mod rules;
mod stored;
mod strategies;
mod tally;
