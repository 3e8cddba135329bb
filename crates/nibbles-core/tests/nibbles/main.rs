//! Tests of `nibbles-core`, through its public API. Start with `properties`.

#[path = "../../../../tests/common/mod.rs"]
mod common;

// What the tests are built from.
mod circuit;
mod geography;
mod holds;
mod looking;
mod model;

mod allocation;
mod arenas;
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
mod round_trips;
mod serde_forms;
mod twists;
