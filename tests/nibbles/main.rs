//! Tests of `nibbles-core`, through its public API. Start with `properties`.

#[path = "../common/mod.rs"]
mod common;

// What the tests are built from.
mod circuit;
mod geography;
mod model;
mod round_trips;
mod scenario;

mod allocation;
mod arenas;
mod bots;
mod chance;
mod collisions;
mod coverage;
mod determinism;
mod golden;
mod inputs;
mod keys;
mod level_dialects;
mod levels;
mod positions;
mod properties;
mod replay_checks;
mod replays;
mod serde_forms;
mod twists;
