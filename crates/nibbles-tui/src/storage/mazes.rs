//! The player's own mazes.

use std::{fs, path::PathBuf};

use nibbles_core::Level;

use super::Folder;
use crate::{choices::OwnMaze, files};

impl Folder {
    pub fn maze_folder(&self) -> PathBuf {
        self.path("mazes").unwrap_or_default()
    }

    /// Every file there that is not hidden, by name.
    pub fn own_mazes(&self) -> Vec<OwnMaze> {
        let read = |path: PathBuf| {
            let file_name = path.file_name()?.to_string_lossy().into_owned();
            (path.is_file() && !file_name.starts_with('.')).then(|| {
                let bytes = files::read(&path, Level::MAX_BYTES).map_err(|error| error.to_string());
                let level =
                    bytes.and_then(|bytes| Level::from_bytes(&bytes).map_err(|it| it.to_string()));
                OwnMaze { file_name, level }
            })
        };
        let entries = fs::read_dir(self.maze_folder()).into_iter().flatten().flatten();
        let mut mazes: Vec<OwnMaze> = entries.filter_map(|entry| read(entry.path())).collect();
        mazes.sort_by(|one, other| one.file_name.cmp(&other.file_name));
        mazes
    }
}
