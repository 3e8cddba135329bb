//! Games as people play them, through the public API of `nibbles-play`.

#[path = "../common/mod.rs"]
mod common;

mod archive;
mod campaign;
mod conversation;
mod daily;
mod disk;
mod ghosts;
mod host;
mod matches;
mod members;
mod members_properties;
mod nothing_is_lost;
mod one_game;
mod player;
mod records;
mod room_properties;
mod rooms;
mod saves;
mod session;
mod stages;
