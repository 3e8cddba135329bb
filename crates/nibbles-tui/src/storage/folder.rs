//! What this program keeps in the data folder besides games, and what it says of files there.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use game_os::{Failure, Result, decode, files};
use nibbles_core::{Level, Replay};
use nibbles_play::{Archive, Entry, Library, Pace, Save, Shelf, text::joined};
use nibbles_screens::{App, Input, Memory};

use crate::files::WRITER;

#[derive(Clone)]
pub struct Folder(nibbles_play::Folder);

impl Folder {
    pub fn of_user() -> Self {
        Self(nibbles_play::Folder::of_user())
    }

    pub fn archive(&self) -> Archive<nibbles_play::Folder> {
        Archive::new(self.0.clone())
    }

    pub fn path_on(&self, shelf: Shelf, name: &str) -> io::Result<PathBuf> {
        Ok(self.0.path(shelf.name())?.join(name))
    }

    /// Reads a file that the user names: a save, or a bare replay to be played at this pace.
    pub fn open(&self, path: &Path, pace: Pace) -> Result<Entry> {
        let bytes =
            files::read(path, Replay::MAX_BYTES).map_err(|error| Failure::in_file(path, error))?;
        let save = Save::from_bytes(&bytes, pace).map_err(|error| Failure::in_file(path, error))?;
        Ok(match self.name_among_saves(path) {
            Some(name) => Entry::stored(save, &name),
            None => Entry::new(save, rand::random()),
        })
    }

    fn name_among_saves(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let name = path.file_name()?.to_str()?;
        let twin = self.path_on(Shelf::Unfinished, name).ok()?.canonicalize().ok()?;
        (twin == path).then(|| name.into())
    }

    /// A file that cannot be opened holds no choices.
    pub fn remembered(&self, memory: Memory) -> Option<String> {
        Some(decode(&files::read_stored(&self.0.path(memory.name()).ok()?, 1 << 20).ok()??).into())
    }

    /// The error is for the player.
    pub fn recall(&self, memory: Memory, app: &mut App) -> Result<(), String> {
        let Some(text) = self.remembered(memory) else { return Ok(()) };
        let path = self.0.path(memory.name()).unwrap_or_default();
        app.recall(memory, &text).map_err(|reason| self.set_aside(&path, &reason))
    }

    /// Another copy of the program may have changed some lines meanwhile. Those stay, unless `text`
    /// changes them too from what was `known`.
    pub fn remember(&self, memory: Memory, known: &str, text: &str) -> io::Result<()> {
        let (stored, header) = (self.remembered(memory).unwrap_or_default(), text.lines().next());
        let theirs = stored.lines().skip(1).filter(|_| stored.lines().next() == header);
        let changed = text.lines().skip(1).filter(|line| !known.lines().any(|old| old == *line));
        let lines = text.lines().skip(1).chain(theirs).chain(changed);
        let by_key: BTreeMap<_, _> = lines
            .filter_map(|line| Some((line.split_whitespace().next()?.to_lowercase(), line)))
            .collect();
        WRITER.store(
            &self.0.path(memory.name())?,
            joined(header.into_iter().chain(by_key.into_values()), "\n") + "\n",
        )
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

    /// Sets the damaged files aside, and says what became of each file that was not read.
    pub fn report_skipped(&self, library: &Library) -> Vec<String> {
        let report = |skipped: &nibbles_play::Skipped| {
            let path = self.path_on(skipped.shelf, &skipped.name).unwrap_or_default();
            if skipped.is_damaged {
                self.set_aside(&path, &skipped.reason)
            } else {
                format!("Skipped a file: {} ({})", skipped.reason, path.display())
            }
        };
        library.skipped().iter().map(report).collect()
    }

    /// Moves a damaged file out of the way, and says so.
    fn set_aside(&self, path: &Path, reason: &str) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let moved = self.0.path("damaged").and_then(|folder| {
            let to = folder.join(format!("{:08x}-{name}", rand::random::<u32>()));
            files::make_private_folder(&folder).and_then(|()| fs::rename(path, &to)).map(|()| to)
        });
        match moved {
            Ok(to) => format!("Set aside a damaged file: {reason} ({})", to.display()),
            Err(_) => format!("Skipped a damaged file: {reason} ({})", path.display()),
        }
    }

    pub fn could_not_save(&self, error: &io::Error) -> String {
        let place =
            self.0.path("").map_or("there is no home folder".into(), |it| it.display().to_string());
        format!("Could not save: {} ({place})", files::why_not_written(error))
    }
}
