//! Games as people play them, through the public API of `nibbles-play`.

#[path = "../common/mod.rs"]
mod common;

mod archive;
mod campaign;
mod daily;
mod disk;
mod ghosts;
mod nothing_is_lost;
mod player;
mod saves;
mod session;
mod stages;
