//! The data folder: unfinished games, and finished ones in `history`.
//!
//! A game's file is `NUMBER-TAG.mud`. Each save renames it to a number above all the others, so the
//! newest is known without a clock. The tag is random, so no two programs ever write to one name.
//! A program takes a game over by renaming it. If another is still playing that game, its next save
//! writes the whole game again, and both are kept.

use std::path::PathBuf;
use std::{fs, io};

use game_os::{Failure, Result, Writer, files};
use jiff::{Timestamp, ZonedDateTime, tz::TimeZone};
use mud_play::{History, Session};

use crate::terminal::warn;

const HISTORY: &str = "history";
pub const WRITER: Writer = Writer::new(".mud-");
const LAST_TABLE: &str = "last-table.mud";

/// One game's file in the folder, once it has been saved.
#[derive(Default)]
pub struct KeptFile(Option<PathBuf>);

impl KeptFile {
    /// The games that can be read, newest first.
    pub fn all() -> Result<impl Iterator<Item = (KeptFile, Session)>> {
        let folder = folder().map_err(|error| Failure::Other(error.to_string()))?;
        let games = games().map_err(|error| Failure::in_file(&folder, error))?;
        Ok(games.into_iter().rev().filter_map(|(_, path)| {
            let session = Session::open(&path).inspect_err(|e| warn(format!("Skipped: {e}.")));
            Some((KeptFile(Some(path)), session.ok()?))
        }))
    }

    /// The kept game that was writing this record, if the record has all of its throws.
    pub fn behind(record: &Session) -> Option<KeptFile> {
        let is_behind = |kept: Session| {
            (&kept.options().record, kept.header()) == (&record.options().record, record.header())
                && record.carries_on(&kept)
        };
        let mut files = games().ok()?.into_iter().map(|(_, path)| path);
        Some(KeptFile(Some(files.find(|path| Session::open(path).is_ok_and(is_behind))?)))
    }

    /// Takes the game from any other program, and reads it again in case a throw was just added.
    pub fn take_over(&mut self) -> Option<Session> {
        Session::open(self.make_newest().ok()?).ok()
    }

    pub fn exists(&self) -> bool {
        self.0.is_some()
    }

    /// When it was last played, in local time.
    pub fn date(&self) -> Option<ZonedDateTime> {
        let modified = self.0.as_ref()?.metadata().ok()?.modified().ok()?;
        Some(Timestamp::try_from(modified).ok()?.to_zoned_datetime(TimeZone::system()))
    }

    /// Moves a finished game to the history. Saving it again moves it back.
    pub fn archive(&mut self) -> io::Result<()> {
        let Some(old) = &self.0 else { return Ok(()) };
        let (folder, date) =
            (folder()?.join(HISTORY), ZonedDateTime::now().strftime("%Y-%m-%d-%H%M"));
        let path = folder.join(format!("{date}-{:08x}.mud", rand::random::<u32>()));
        files::make_private_folder(&folder).and_then(|()| fs::rename(old, &path))?;
        self.0 = Some(path);
        Ok(())
    }

    pub fn save(&mut self, session: &Session) -> io::Result<()> {
        WRITER.store(&self.make_newest()?, session)
    }

    /// Removes a game that has ended. If that fails, resuming it only shows its result.
    pub fn remove(&mut self) {
        let _ = self.0.take().map(fs::remove_file);
    }

    fn make_newest(&mut self) -> io::Result<PathBuf> {
        let number = games()?.last().map_or(1, |(top, _)| top.saturating_add(1));
        let path = folder()?.join(format!("{number}-{:08x}.mud", rand::random::<u32>()));
        if let Some(old) = &self.0 {
            files::if_there(fs::rename(old, &path))?;
        }
        Ok(self.0.insert(path).clone())
    }
}

/// The finished games, added up. A file that cannot be read is passed to `skip`.
pub fn history(skip: impl Fn(Failure)) -> Result<History> {
    let folder = folder().map_err(|error| Failure::Other(error.to_string()))?.join(HISTORY);
    let names = WRITER.list(&folder).map_err(|error| Failure::in_file(&folder, error))?;
    let mut history = History::default();
    for name in names.iter().filter(|name| name.ends_with(".mud")) {
        match Session::open(folder.join(name)) {
            Ok(session) => drop(history.add(&session)),
            Err(failure) => skip(Failure::other(failure)),
        }
    }
    Ok(history)
}

/// How the last `mud-cli table` was set up.
pub fn last_table() -> Option<Session> {
    Session::open(folder().ok()?.join(LAST_TABLE)).ok()
}

pub fn remember_table(session: &Session) -> io::Result<()> {
    let unplayed = Session::new(session.header().clone(), session.options().clone());
    WRITER.store(&folder()?.join(LAST_TABLE), unplayed)
}

fn folder() -> io::Result<PathBuf> {
    files::data_folder("mud-cli").ok_or_else(|| io::Error::other("there is no home folder"))
}

/// The games' numbers and files, oldest first. Whatever else is in the folder is passed over.
fn games() -> io::Result<Vec<(u64, PathBuf)>> {
    let folder = folder()?;
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    let numbered = |name: &String| {
        let (number, _) = name.strip_suffix(".mud")?.split_once('-')?;
        Some((number.parse().ok()?, folder.join(name))).filter(|(_, path)| path.is_file())
    };
    let mut games: Vec<_> = WRITER.list(&folder)?.iter().filter_map(numbered).collect();
    games.sort();
    Ok(games)
}
