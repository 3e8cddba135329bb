//! A game as people play it, tested through the public API: `cargo test -p mud-play`.

#[path = "../../../../tests/common/mod.rs"]
mod common;

mod corrections;
mod history;
mod identity;
mod line_up;
mod session;
