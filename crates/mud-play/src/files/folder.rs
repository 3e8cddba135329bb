//! The folder where games are kept.
//!
//! An unfinished game is `NUMBER-TAG.mud`. Each save renames it to a number above all the others,
//! so the newest is known without a clock. A finished game is `history/DATE-TAG.mud`. The tag is
//! the game's own, so its files are found without reading any other's.

use std::path::{self, Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, fs, io};

use game_os::files;
use jiff::civil::DateTime;

use super::gathering::{Gathering, in_order_of_change};
use super::unmarked::{is_old, tag_in_name};
use super::{WRITER, cannot_read, cannot_write, date_of};
use crate::identity::fingerprint;
use crate::{FileError, History, Identity, Options, Session};

const HISTORY: &str = "history";
const REPLACED: &str = "replaced";
const LAST_TABLE: &str = "last-table.mud";

/// Unfinished games, and a history that has each finished one once. Programs may share it.
///
/// ```
/// use mud_core::{Rules, record::Header};
/// use mud_play::{Folder, Options, Session};
///
/// # let temporary = tempfile::tempdir()?;
/// # let path = temporary.path();
/// let folder = Folder::new(path);
/// let header = Header::new(&Rules::classic(1)?, ["Ann", "Bo"])?.with_seed(7);
/// let mut session = Session::new(header, Options::drawn_dice([0, 1]))?;
/// while session.draw().is_some() {
///     folder.keep(&mut session)?;
/// }
/// assert_eq!(folder.history(|unreadable| eprintln!("{unreadable}"))?.games().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Folder(Option<PathBuf>);

impl Folder {
    /// The folder at `path`. It is made when it is first written to, for its owner alone.
    pub fn new(path: impl Into<PathBuf>) -> Folder {
        Folder(Some(path.into()))
    }

    /// The folder that `mud-cli` uses.
    pub fn of_user() -> Folder {
        Folder(files::data_folder("mud-cli"))
    }

    /// Keeps a game as it stands, in the history if it has ended. A game with no identity gets one.
    ///
    /// It takes the place of what was kept of the game before. If another program has taken the
    /// game another way, both are kept, and the history has the one that ended last.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written. What it had is still there.
    pub fn keep(&self, session: &mut Session) -> Result<(), FileError> {
        let (identity, folder) =
            (*session.identity.get_or_insert_with(Identity::fresh), self.path()?);
        let failed = |error| cannot_write(folder, files::why_not_written(&error));
        let (earlier, others): (Vec<_>, Vec<_>) =
            self.versions(session).into_iter().partition(|(_, kept)| session.carries_on(kept));
        if others.iter().any(|(_, kept)| kept.carries_on(session)) {
            return Ok(());
        }

        let number = unfinished_files(folder).map_err(failed)?.last().map_or(0, |(top, _)| *top);
        let path = folder.join(format!("{}-{:08x}.mud", number.saturating_add(1), identity.tag));
        for (old, kept) in earlier {
            for double in self.doubles(&old, &kept) {
                set_aside(&double, folder).map_err(failed)?;
            }
            files::if_there(fs::rename(old, &path)).map_err(failed)?;
        }
        WRITER.store(&path, &*session).map_err(failed)?;
        if !session.state().is_finished() {
            return Ok(());
        }
        // Another ending of this game makes way, even if it cannot be read.
        for other in self.files_of(session).filter(|path| self.is_in_history(path)) {
            set_aside(&other, folder).map_err(failed)?;
        }
        move_to(&path, &folder.join(HISTORY), &format!("{identity}.mud")).map_err(failed)
    }

    /// The unfinished games, newest first, and when each was last played. A file that cannot be
    /// read is passed to `skip`.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read.
    pub fn unfinished(
        &self,
        mut skip: impl FnMut(FileError),
    ) -> Result<impl Iterator<Item = (Session, DateTime)>, FileError> {
        let folder = self.path()?;
        let files = unfinished_files(folder).map_err(|it| cannot_read(folder.display(), it))?;
        Ok(files.into_iter().rev().filter_map(move |(_, path)| {
            let mut session = read(&path).map_err(&mut skip).ok()?;
            // A copy that was put here under another name is not tidied away as its game goes on.
            let is_stray = session.identity.is_some_and(|it| it.tag != tag_in_name(&path));
            (!is_stray || !self.catch_up(&mut session)).then(|| (session, date_of(&path)))
        }))
    }

    /// The finished games. A file that cannot be read is passed to `skip`.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read.
    pub fn history(&self, mut skip: impl FnMut(FileError)) -> Result<History, FileError> {
        let folder = self.path()?.join(HISTORY);
        let mut paths =
            game_files(&folder).map_err(|error| cannot_read(folder.display(), error))?;
        paths.sort();
        let mut gathering = Gathering::default();
        for (time, path) in in_order_of_change(&paths) {
            read(path).map_or_else(&mut skip, |session| gathering.add(session, path, time));
        }
        Ok(gathering.finish())
    }

    /// Reads a file to carry its game on. A file outside the folder becomes the game's
    /// [record](Options::record).
    ///
    /// # Errors
    ///
    /// As for [`Session::open`].
    pub fn open(&self, path: &Path) -> Result<Session, FileError> {
        if self.holds(path) {
            return read(path);
        }
        let mut session = Session::open(path)?;
        session.options.record = full_path(path);
        self.identify(&mut session, path);
        Ok(session)
    }

    /// Gives an identity to a game that was read from `path`, if its record has none: the one that
    /// it has here, or else one that every copy of that record would get.
    pub fn identify(&self, session: &mut Session, path: &Path) {
        if session.identity.is_some() || session.log.len() == 0 {
            return;
        }
        let record = full_path(path);
        let has_record = |kept: &Session| record.is_some() && kept.options.record == record;
        // Games may well begin alike, so it takes the same record, or the same game to its end.
        let is_same = |kept: &Session| {
            let mut both = [kept, &*session];
            both.sort_by_key(|game| game.log.len());
            let is_whole = both[0].state().is_finished() && kept.header() == session.header();
            (has_record(kept) || is_whole) && both[1].carries_on(both[0])
        };
        let old_games = self.old_games().map(|(_, kept)| kept);
        let same = old_games.filter(is_same).max_by_key(|kept| (has_record(kept), kept.log.len()));
        let by_name = self.holds(path).then(|| tag_in_name(path));
        session.identity = Some(match (by_name, same.and_then(|kept| kept.identity)) {
            (None, Some(identity)) => identity,
            (tag, _) => Identity::new(tag.unwrap_or(fingerprint(session)), date_of(path)),
        });
    }

    /// Adds any later steps that the folder has of this game, and returns whether there were some.
    pub fn catch_up(&self, session: &mut Session) -> bool {
        let versions = self.versions(session).into_iter().map(|(_, kept)| kept);
        let later =
            versions.filter(|kept| kept.log.len() > session.log.len() && kept.carries_on(session));
        later.max_by_key(|kept| kept.log.len()).map(|kept| session.move_on_to(kept)).is_some()
    }

    /// Whether this is one of the folder's own files.
    pub fn holds(&self, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok();
        let (Some(folder), Some(path)) = (self.0.as_deref().and_then(real), real(path)) else {
            return false;
        };
        let is_game = path.extension().is_some_and(|it| it == "mud");
        let is_unfinished = path.parent() == Some(&folder) && number_of(&path).is_some();
        is_game && (is_unfinished || path.parent() == Some(&folder.join(HISTORY)))
    }

    /// Whether this game has been kept here.
    pub fn has(&self, session: &Session) -> bool {
        !self.versions(session).is_empty()
    }

    /// Whether the folder has only the start of this game, or has yet to move it to the history.
    pub fn is_behind(&self, session: &Session) -> bool {
        self.versions(session).iter().any(|(path, kept)| {
            let is_misplaced = kept.state().is_finished() != self.is_in_history(path);
            session.carries_on(kept) && (is_misplaced || kept.log.len() < session.log.len())
        })
    }

    /// The table that was last [remembered](Self::remember_table), before its first throw.
    pub fn last_table(&self) -> Option<Session> {
        Session::open(self.path().ok()?.join(LAST_TABLE)).ok()
    }

    /// Notes who is playing this game and how, to offer the same next time.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn remember_table(&self, session: &Session) -> Result<(), FileError> {
        let path = self.path()?.join(LAST_TABLE);
        let stored = WRITER.store(&path, session.rematch().unplayed());
        stored.map_err(|error| cannot_write(&path, files::why_not_written(&error)))
    }

    fn path(&self) -> Result<&Path, FileError> {
        self.0.as_deref().ok_or_else(|| cannot_read("the kept games", "there is no home folder"))
    }

    fn is_in_history(&self, path: &Path) -> bool {
        self.0.as_ref().is_some_and(|folder| path.starts_with(folder.join(HISTORY)))
    }

    /// The files of all games, finished or not.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().flat_map(|folder| {
            let unfinished = unfinished_files(folder).unwrap_or_default();
            let finished = game_files(&folder.join(HISTORY)).unwrap_or_default();
            unfinished.into_iter().map(|(_, path)| path).chain(finished)
        })
    }

    /// The games that version 0.1 kept, and their files.
    fn old_games(&self) -> impl Iterator<Item = (PathBuf, Session)> {
        with_games(self.files().filter(|path| is_old(tag_in_name(path))))
    }

    /// Version 0.1 kept a finished game again whenever it was carried on from a file. These are the
    /// earlier files of the game at `path`, to which only its record links it.
    fn doubles(&self, path: &Path, game: &Session) -> Vec<PathBuf> {
        let is_old_game = self.is_in_history(path) && is_old(tag_in_name(path));
        let Some(record) = game.options.record.as_ref().filter(|_| is_old_game) else {
            return Vec::new();
        };
        let is_double = |(path, other): &(PathBuf, Session)| {
            let had_record =
                other.options.record.as_ref() == Some(record) && other.log.len() < game.log.len();
            let was_record = path.file_name() == Path::new(record).file_name();
            (had_record || was_record) && other.state().is_finished() && game.carries_on(other)
        };
        self.old_games().filter(is_double).map(|(path, _)| path).collect()
    }

    /// What is kept of this game. It has several versions only if programs took it different ways.
    fn versions(&self, session: &Session) -> Vec<(PathBuf, Session)> {
        with_games(self.files_of(session)).collect()
    }

    fn files_of(&self, session: &Session) -> impl Iterator<Item = PathBuf> {
        let tag = session.identity.map(|identity| identity.tag);
        tag.into_iter().flat_map(|tag| self.files().filter(move |path| tag_in_name(path) == tag))
    }
}

impl Session {
    /// Becomes a later version of itself, but keeps its own record and pace.
    pub(super) fn move_on_to(&mut self, mut later: Session) {
        let (record, pace) = (self.options.record.take(), self.options.pace);
        later.options = Options { record, pace, ..later.options };
        later.identity = self.identity.or(later.identity);
        *self = later;
    }
}

/// Those of the folder's files that can be read, with their games.
fn with_games(files: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = (PathBuf, Session)> {
    files.filter_map(|path| read(&path).ok().map(|game| (path, game)))
}

/// Reads a file of the folder, where every game has an identity.
fn read(path: &Path) -> Result<Session, FileError> {
    let mut session = Session::open(path)?;
    session.identity.get_or_insert_with(|| Identity::new(tag_in_name(path), date_of(path)));
    Ok(session)
}

/// A path that is not Unicode cannot be noted in a kept game, which is kept all the same.
pub(super) fn full_path(path: &Path) -> Option<String> {
    path::absolute(path).ok()?.into_os_string().into_string().ok()
}

/// Takes a file out of the history, under a name that nothing has yet.
fn set_aside(path: &Path, folder: &Path) -> io::Result<()> {
    move_to(path, &folder.join(REPLACED), &format!("{}.mud", Identity::fresh()))
}

fn move_to(path: &Path, folder: &Path, name: &str) -> io::Result<()> {
    files::make_private_folder(folder).and_then(|()| fs::rename(path, folder.join(name)))
}

fn game_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    let names = WRITER.list(folder)?;
    Ok(names.iter().filter(|name| name.ends_with(".mud")).map(|name| folder.join(name)).collect())
}

/// The numbers and files of the unfinished games, oldest first. Anything else is passed over.
fn unfinished_files(folder: &Path) -> io::Result<Vec<(u64, PathBuf)>> {
    let files = game_files(folder)?.into_iter().filter(|path| path.is_file());
    let mut games: Vec<_> = files.filter_map(|path| Some((number_of(&path)?, path))).collect();
    games.sort();
    Ok(games)
}

fn number_of(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.split_once('-')?.0.parse().ok()
}
