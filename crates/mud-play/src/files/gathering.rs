//! From many files to a history that has each of their games once.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::string::String;
use std::time::SystemTime;
use std::vec;
use std::vec::Vec;

use walkdir::{DirEntry, WalkDir};

use super::unmarked::{identity_in_name, is_old, tag_in_name};
use super::{cannot_read, date_of, modified};
use crate::identity::{fingerprint, fingerprints};
use crate::{FileError, History, Identity, PastGame, Session};

impl History {
    /// The games in these records, and in the `.mud` files anywhere in these folders. Of several
    /// copies of a game, it takes the one that has gone furthest, or else was changed last.
    ///
    /// # Errors
    ///
    /// If one of `paths` cannot be read, or is a folder with no such file. What cannot be read
    /// inside a folder is passed to `skip`.
    pub fn of_files(
        paths: &[PathBuf],
        mut skip: impl FnMut(FileError),
    ) -> Result<History, FileError> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(if path.is_dir() {
                records_in(path, &mut skip)?
            } else {
                vec![path.clone()]
            });
        }
        let (mut gathering, named) = (Gathering::default(), paths.iter().collect::<HashSet<_>>());
        for (time, path) in in_order_of_change(&files) {
            match Session::open(path) {
                Ok(session) => gathering.add(session, path, time),
                Err(error) if named.contains(path) => return Err(error),
                Err(error) => skip(error),
            }
        }
        Ok(gathering.finish())
    }
}

fn records_in(folder: &Path, mut skip: impl FnMut(FileError)) -> Result<Vec<PathBuf>, FileError> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let entries =
        entries.flat_map(|it| it.map_err(|error| skip(cannot_read(folder.display(), error))));
    let is_record =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mud"));
    let records: Vec<PathBuf> = entries.map(DirEntry::into_path).filter(is_record).collect();
    if records.is_empty() {
        Err(cannot_read(folder.display(), "it has no .mud files"))
    } else {
        Ok(records)
    }
}

/// Each file once, by whatever names it was given, and when it was last changed.
pub(super) fn in_order_of_change(paths: &[PathBuf]) -> Vec<(SystemTime, &PathBuf)> {
    let mut seen = HashSet::new();
    let is_new = |path: &&PathBuf| seen.insert(fs::canonicalize(path).unwrap_or((*path).clone()));
    let mut files: Vec<_> = paths.iter().filter(is_new).map(|it| (modified(it), it)).collect();
    files.sort_by_key(|&(time, _)| time);
    files
}

#[derive(Default)]
pub(super) struct Gathering {
    by_tag: HashMap<u64, Found>,
    /// Those with no identity, and their fingerprints.
    unmarked: Vec<(u64, Found)>,
    /// The fingerprints of the games that version 0.1 kept.
    old_games: HashSet<u64>,
    /// The record of each such game, with its fingerprint at each end that it went on from.
    reopened: HashSet<(String, u64)>,
    count: usize,
}

struct Found {
    game: PastGame,
    /// It orders games that began in the same minute.
    place: (SystemTime, usize),
    /// Its record and its fingerprint, if version 0.1 kept it.
    old_record: Option<(String, u64)>,
}

impl Gathering {
    /// Files must be added [in order of change](in_order_of_change).
    pub(super) fn add(&mut self, session: Session, path: &Path, time: SystemTime) {
        self.count += 1;
        let mut found =
            Found { game: PastGame::of(&session), place: (time, self.count), old_record: None };
        found.game.file = Some(path.into());
        let Some(Identity { mut tag, .. }) = session.identity else {
            found.game.identity = Some(Identity::fresh_at(date_of(path)));
            return self.unmarked.push((fingerprint(&session), found));
        };
        // Version 0.1 kept a game a second time if it was carried on from a file after its end.
        if is_old(tag) {
            let (record, mut prints) = (session.options.record.clone(), fingerprints(&session));
            self.old_games.extend(&prints);
            found.old_record = record.clone().zip(prints.pop());
            self.reopened.extend(prints.iter().flat_map(|&end| record.clone().zip(Some(end))));
            tag = record.and_then(|record| tag_of_kept_file(record.as_ref(), path)).unwrap_or(tag);
        }
        // An ending stands until the game is taken back from it, or ends another way.
        let is_ahead = |held: Session| {
            let has_only_ending = held.state().is_finished() && !session.state().is_finished();
            !session.carries_on(&held) && (has_only_ending || held.carries_on(&session))
        };
        let held = self.by_tag.get(&tag).and_then(|held| held.game.file.as_ref());
        if !held.is_some_and(|path| Session::open(path).is_ok_and(is_ahead)) {
            self.by_tag.insert(tag, found);
        }
    }

    pub(super) fn finish(self) -> History {
        // An unmarked record is left out if a marked game began as that record.
        let mut marked = self.old_games;
        marked.extend(self.by_tag.keys());
        let unmarked = self.unmarked.into_iter().filter(|(print, _)| !marked.remove(print));
        let mut all: Vec<Found> =
            unmarked.map(|(_, it)| it).chain(self.by_tag.into_values()).collect();
        all.retain(|found| !found.old_record.as_ref().is_some_and(|it| self.reopened.contains(it)));
        all.sort_by_key(|found| (found.game.identity.map(|it| it.began()), found.place));
        History { games: all.into_iter().map(|found| found.game).collect() }
    }
}

/// The tag of `record`, if it is a game's file in the same folder as the finished game at `path`.
fn tag_of_kept_file(record: &Path, path: &Path) -> Option<u64> {
    let is_beside = path.ancestors().skip(1).take(2).any(|it| record.parent() == Some(it));
    let tag = Some(tag_in_name(record)).filter(|&tag| is_beside && is_old(tag));
    identity_in_name(record).map(|identity| identity.tag).or(tag)
}
