//! The engine, tested through its public API: `cargo test -p mud-core`.

#[path = "../../../../tests/common/mod.rs"]
mod common;

mod agreement;
mod chance;
mod forecast;
mod golden;
mod helpers;
mod line_up;
mod model;
mod odds;
mod positions;
mod properties;
mod race;
mod record;
mod rules;
mod stored;
mod tally;
