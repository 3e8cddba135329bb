//! Games as people play them, through the public API of `nibbles-play`.

#[path = "../common/mod.rs"]
mod common;

#[path = "../nibbles/circuit.rs"]
mod circuit;
#[expect(dead_code, reason = "the engine's tests use the rest")]
#[path = "../nibbles/scenario.rs"]
mod scenario;

mod archive;
mod campaign;
mod conversation;
mod daily;
mod disk;
mod ghosts;
mod matches;
mod nothing_is_lost;
mod one_game;
mod player;
mod room_properties;
mod rooms;
mod saves;
mod session;
mod stages;
