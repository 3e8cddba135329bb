//! Tests of `nibbles-core`, through its public API. Start with `properties`.

#[path = "../common/mod.rs"]
mod common;

// What the tests are built from.
mod circuit;
mod model;
mod scenario;

mod allocation;
mod arenas;
mod bots;
mod chance;
mod collisions;
mod golden;
mod inputs;
mod levels;
mod positions;
mod properties;
mod replays;
mod serde_forms;
