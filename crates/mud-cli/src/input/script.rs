//! The file or pipe that `--throws` names.

use std::io;
use std::path::Path;

use game_os::{Failure, Result};
use mud_play::FileLines;

pub type Script = mud_play::Script<FileLines>;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Script> {
    let is_input = path == Path::new("-");
    if is_input { Script::from_reader("standard input", io::stdin()) } else { Script::open(path) }
        .map_err(Failure::other)
}
