//! A contest's folder: a replay for each game, and a journal of those that count.
//!
//! The journal's first line of JSON holds the [`Terms`]. Entries are only ever added, so a kill can
//! spoil at most the last. Nothing is synced, since a game whose replay is not whole is played again.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::Mutex,
};

use game_os::{Writer, decode, files::read_stored, locked};
use nibbles_core::{Game, Replay, ReplayError, Rules};
use nibbles_pilot::Outcome;
use serde::{Deserialize, Serialize};

use super::{
    fixture::{Fixture, Played},
    terms::Terms,
};
use crate::{Cause, Error};

/// Hidden, so that `DIR/*` is only replays.
const FILE_NAME: &str = ".series.jsonl";
const MAX_BYTES: usize = 1 << 30;
const WRITER: Writer = Writer::new(".nibbles-");

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Entry {
    /// This game's replay has been written.
    Game { game: u64, ticks: u64, forfeits: Vec<Failure> },
    /// In format 1: this bot wrote a stray line, and every game above is void.
    Caught { caught: usize },
}

/// Why an entrant forfeited a game.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    pub entrant: usize,
    pub cause: Cause,
    pub message: String,
}

pub struct Journal {
    folder: PathBuf,
    file: Mutex<File>,
    rules: Rules,
    pub first_seed: u64,
    /// The ticks and failures of each game of an earlier run, by its number.
    earlier: BTreeMap<u64, (u64, Vec<Failure>)>,
}

impl Journal {
    /// Begins a run from this seed, or carries on the folder's own.
    pub fn open(folder: &Path, terms: &Terms<'_>, mut first_seed: u64) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::in_file(folder))?;
        let (path, mut earlier) = (folder.join(FILE_NAME), BTreeMap::new());
        let (failed, foreign) = (Error::in_file(&path), |why| Error::Foreign(folder.into(), why));
        let is_replay = |name: &String| name.ends_with(".nibbles");
        if let Some(bytes) = read_stored(&path, MAX_BYTES).map_err(failed)? {
            if !terms.contest.resumes {
                return Err(Error::EarlierRun(folder.into()));
            }
            let (text, written) = (decode(&bytes), path.metadata().and_then(|it| it.modified()));
            let first_line = text.lines().next().unwrap_or_default();
            first_seed = terms.agree_with(first_line, written.map_err(failed)?).map_err(foreign)?;
            for entry in text.lines().filter_map(|line| serde_json::from_str(line).ok()) {
                match entry {
                    Entry::Game { game, ticks, forfeits } => {
                        _ = earlier.insert(game, (ticks, forfeits))
                    }
                    Entry::Caught { .. } => earlier.clear(),
                }
            }
        } else if WRITER.list(folder).map_err(failed)?.iter().any(is_replay) {
            return Err(foreign(format!("it has no {FILE_NAME} to say how its games were played")));
        } else {
            WRITER.replace(&path, terms.line(first_seed)).map_err(failed)?;
        }
        let mut file = File::options().append(true).open(&path).map_err(failed)?;
        // This ends the first line, or one that was cut off.
        file.write_all(b"\n").map_err(failed)?;
        let rules = terms.contest.rules.clone();
        Ok(Self { folder: folder.into(), file: file.into(), rules, first_seed, earlier })
    }

    pub fn add(&self, entry: &Entry) -> Result<(), Error> {
        let line = format!("{}\n", serde_json::json!(entry));
        let written = locked(&self.file).write_all(line.as_bytes());
        written.map_err(|error| Error::File(self.folder.join(FILE_NAME), error))
    }

    /// A game of an earlier run, if its replay is still there and whole. It is an error if
    /// something else has its name, which playing the game would replace.
    pub fn recall(&self, game: u64, fixture: &Fixture) -> Result<Option<Played>, Error> {
        let path = self.path(fixture);
        let bytes = read_stored(&path, Replay::MAX_BYTES).map_err(Error::in_file(&path))?;
        let replay = match bytes.as_deref().map(Replay::from_bytes) {
            None | Some(Err(ReplayError::CutOff | ReplayError::Damaged { .. })) => return Ok(None),
            Some(Ok(replay)) if *replay.start() == Game::new(&self.rules, fixture.seed) => replay,
            Some(_) => return Err(Error::Foreign(path, "it is not a game of this run".into())),
        };
        let entry = self.earlier.get(&game).filter(|(ticks, _)| *ticks == replay.ticks());
        Ok(entry.map(|(_, failures)| {
            let has_failed = |worm| failures.iter().any(|it| it.entrant == fixture.seats[worm]);
            let outcome = Outcome::stopped(replay.end(), has_failed);
            Played { outcome, failures: failures.clone(), replay: Some(replay) }
        }))
    }

    /// Says where it has written it.
    pub fn write_replay(&self, fixture: &Fixture, replay: &Replay) -> Result<PathBuf, Error> {
        let path = self.path(fixture);
        fs::write(&path, replay.to_string()).map_err(Error::in_file(&path))?;
        Ok(path)
    }

    fn path(&self, fixture: &Fixture) -> PathBuf {
        self.folder.join(format!("{}.nibbles", fixture.name))
    }
}
