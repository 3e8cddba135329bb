//! What this program keeps in the data folder besides games, and what it says of files there.

use std::{io, path::Path};

use game_os::{Failure, Result, decode, files};
use nibbles_core::Level;
use nibbles_play::{Archive, Entry, Pace};
use nibbles_screens::{App, Input, Memory};

use crate::files::WRITER;

#[derive(Clone)]
pub struct DataFolder(pub nibbles_play::Folder);

impl DataFolder {
    pub fn of_user() -> Self {
        Self(nibbles_play::Folder::of_user())
    }

    pub fn archive(&self) -> Archive<nibbles_play::Folder> {
        Archive::new(self.0.clone())
    }

    /// Reads a file that the user names: a save, or a bare replay to be played at this pace.
    pub fn open(&self, path: &Path, pace: Pace) -> Result<Entry> {
        self.0.open(path, pace, rand::random()).map_err(|error| Failure::in_file(path, error))
    }

    /// A file that cannot be opened holds no choices.
    pub fn remembered(&self, memory: Memory) -> Option<String> {
        Some(decode(&files::read_stored(&self.0.path(memory.name()).ok()?, 1 << 20).ok()??).into())
    }

    /// The error is for the player.
    pub fn recall(&self, memory: Memory, app: &mut App) -> Result<(), String> {
        let Some(text) = self.remembered(memory) else { return Ok(()) };
        let path = self.0.path(memory.name()).unwrap_or_default();
        app.recall(memory, &text).map_err(|reason| self.0.set_aside(&path, &reason.to_string()))
    }

    pub fn remember(&self, memory: Memory, known: &str, text: &str) -> io::Result<()> {
        let stored = self.remembered(memory).unwrap_or_default();
        WRITER.store(&self.0.path(memory.name())?, Memory::merged(known, text, &stored))
    }

    /// Every file among the player's mazes that is not hidden, by name.
    pub fn own_mazes(&self, warn: impl Fn(String)) -> Input {
        let folder = self.0.path("mazes").unwrap_or_default();
        let mut names = WRITER.list(&folder).unwrap_or_default();
        names.retain(|name| !name.starts_with('.') && folder.join(name).is_file());
        names.sort();
        let read = |name: &str| {
            let bytes =
                files::read(&folder.join(name), Level::MAX_BYTES).map_err(|it| it.to_string())?;
            Level::warnings(&bytes).iter().for_each(|warning| warn(format!("{name}: {warning}")));
            Level::from_bytes(&bytes).map_err(|error| error.to_string())
        };
        let mazes = names.iter().map(|name| (name.clone(), read(name))).collect();
        Input::Mazes(files::shortened(&folder), mazes)
    }

    pub fn could_not_save(&self, error: &io::Error) -> String {
        let place =
            self.0.path("").map_or("there is no home folder".into(), |it| it.display().to_string());
        format!("Could not save: {} ({place})", files::why_not_written(error))
    }
}
