//! From many files to a history that has each of their games once.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::string::String;
use std::time::SystemTime;
use std::vec::Vec;

use super::unmarked::{fingerprint, fingerprints, identity_in_name, is_old, tag_in_name};
use super::{date_of, modified};
use crate::history::Summary;
use crate::{FileError, History, Identity, Session};

impl History {
    /// The games in these records. Of several copies of a game, it takes the one that has gone
    /// furthest, or else was changed last.
    ///
    /// # Errors
    ///
    /// If one cannot be read.
    pub fn of_files(paths: &[PathBuf]) -> Result<History, FileError> {
        let mut gathering = Gathering::default();
        for (time, path) in in_order_of_change(paths) {
            gathering.add(Session::open(path)?, path, time);
        }
        Ok(gathering.finish())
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
    game: Summary,
    path: PathBuf,
    /// It orders games that began in the same minute.
    place: (SystemTime, usize),
    /// Its record and its fingerprint, if version 0.1 kept it.
    old_record: Option<(String, u64)>,
}

impl Gathering {
    /// Files must be added [in order of change](in_order_of_change).
    pub(super) fn add(&mut self, session: Session, path: &Path, time: SystemTime) {
        self.count += 1;
        let mut found = Found {
            game: Summary::of(&session),
            path: path.into(),
            place: (time, self.count),
            old_record: None,
        };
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
        let is_ahead =
            |held: Session| held.log.len() > session.log.len() && held.carries_on(&session);
        if !self.by_tag.get(&tag).is_some_and(|held| Session::open(&held.path).is_ok_and(is_ahead))
        {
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
        all.retain(|found| found.game.is_finished);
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
