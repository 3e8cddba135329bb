//! The data folder: what goes where, and how much is kept.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use nibbles_core::Replay;

use super::{Filed, Library, Save, library, save};
use crate::{files, text::decode};

const UNFINISHED: &str = "saves";
const SCORES: &str = "scores";
const RECENT: &str = "replays";
const DAMAGED: &str = "damaged";
const SOUND: &str = "sound";
const EXTENSION: &str = "nibbles";

pub const UNFINISHED_KEPT: usize = 5;
pub const RECENT_KEPT: usize = 20;
pub const SCORES_A_TABLE: usize = 10;
pub const TABLES_KEPT: usize = 200;
/// A half-written file that is this old was left by a kill, and is not another program's.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A request to store a game as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Keep {
    /// The same each time that one game is stored, and different for every other.
    pub name: String,
    pub save: Save,
    /// The unfinished game that this one carries on.
    pub resumed_from: Option<PathBuf>,
}

pub struct Store {
    root: Option<PathBuf>,
    /// What went wrong since the last call to `take_problems`, in words for the player.
    problems: Vec<String>,
}

impl Store {
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, problems: Vec::new() }
    }

    /// Another handle on the same folder, for another thread.
    pub fn twin(&self) -> Self {
        Self::new(self.root.clone())
    }

    pub fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    /// Reads everything, and removes the scores that have dropped out of the tables.
    pub fn library(&mut self) -> Library {
        let mut tables = library::tables(self.read_all(SCORES));
        for (place, table) in tables.iter_mut().enumerate() {
            let kept = if place < TABLES_KEPT { SCORES_A_TABLE.min(table.len()) } else { 0 };
            table.drain(kept..).for_each(|filed| remove(&filed.path));
        }
        tables.truncate(TABLES_KEPT);
        Library { time: save::now(), unfinished: self.unfinished(), tables }
    }

    /// Newest first.
    pub fn unfinished(&mut self) -> Vec<Filed> {
        self.read_all(UNFINISHED)
    }

    /// Stores a game, and says whether that worked. Nothing is removed until its successor is safe.
    pub fn keep(&mut self, keep: &Keep) -> bool {
        let result = self.try_keep(keep);
        self.note(result)
    }

    fn try_keep(&mut self, Keep { name, save, resumed_from }: &Keep) -> io::Result<()> {
        let file =
            |folder| self.path(folder).map(|folder| folder.join(format!("{name}.{EXTENSION}")));
        let (unfinished, score, recent) = (file(UNFINISHED)?, file(SCORES)?, file(RECENT)?);
        let is_finished = save.replay.end().is_finished();
        let is_new = !unfinished.exists();

        if is_finished && save.may_be_a_high_score() {
            write(&score, save)?;
        }
        write(if is_finished { &recent } else { &unfinished }, save)?;
        if let Some(old) = resumed_from.as_deref().filter(|old| is_beside(old, &unfinished)) {
            remove(old);
        }
        if is_finished {
            remove(&unfinished);
            self.trim_recent(&recent);
        } else if is_new {
            self.trim_unfinished(&unfinished, save.setup.has_people());
        }
        Ok(())
    }

    /// Games that were only watched have places of their own, so that they push out nobody's game.
    /// The file just written stays whatever its time says, since clocks can be set back.
    fn trim_unfinished(&mut self, newest: &Path, has_people: bool) {
        let is_rival =
            |filed: &Filed| filed.path != newest && filed.save.setup.has_people() == has_people;
        let others = self.unfinished().into_iter().filter(is_rival);
        others.skip(UNFINISHED_KEPT - 1).for_each(|filed| remove(&filed.path));
    }

    /// By the files' times, since nothing else needs these games to be read.
    fn trim_recent(&self, newest: &Path) {
        let mut others = self.files_in(RECENT);
        others.retain(|path| path != newest);
        others.sort_by_cached_key(|path| Reverse(modified(path)));
        others.iter().skip(RECENT_KEPT - 1).for_each(|path| remove(path));
    }

    pub fn is_muted(&mut self) -> bool {
        let Ok(path) = self.path(SOUND) else { return false };
        let Ok(bytes) = files::read(&path, 1 << 20) else { return false };
        match decode(&bytes).to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["nibbles", "sound", "1", "muted", answer @ ("yes" | "no")] => return answer == "yes",
            ["nibbles", "sound", version, ..]
                if version.parse().is_ok_and(|version: u64| version > 1) => {}
            _ => self.set_aside(&path, "it does not say whether the sound is muted"),
        }
        false
    }

    pub fn set_muted(&mut self, muted: bool) {
        let text = format!("nibbles sound 1\nmuted {}\n", if muted { "yes" } else { "no" });
        let result = self.path(SOUND).and_then(|path| write(&path, &text));
        self.note(result);
    }

    /// Writes the file that `--record` names, and says whether that worked.
    pub fn record(&mut self, path: &Path, replay: &Replay) -> bool {
        let problem = |error: io::Error| {
            format!("Could not record: {} ({})", files::why_not_written(&error), path.display())
        };
        files::replace(path, replay).map_err(|error| self.problems.push(problem(error))).is_ok()
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        Ok(self.root.as_ref().ok_or(io::ErrorKind::NotFound)?.join(name))
    }

    fn note(&mut self, result: io::Result<()>) -> bool {
        if let Err(error) = &result {
            let place = self
                .root
                .as_deref()
                .map_or("there is no home folder".into(), Path::to_string_lossy);
            self.problems
                .push(format!("Could not save: {} ({place})", files::why_not_written(error)));
        }
        result.is_ok()
    }

    /// The games in a folder. It also clears away what kills have left half written.
    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = self.path(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
        let (abandoned, mut paths): (Vec<_>, _) =
            entries.map(|entry| entry.path()).partition(|path| is_abandoned(path));
        abandoned.iter().for_each(|path| remove(path));
        paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        paths
    }

    /// Every sound game in a folder, newest first.
    fn read_all(&mut self, folder: &str) -> Vec<Filed> {
        let paths = self.files_in(folder).into_iter();
        let mut found: Vec<Filed> =
            paths.filter_map(|path| Some(Filed { save: self.read(&path)?, path })).collect();
        found.sort_by_cached_key(|filed| Reverse((filed.save.time, filed.path.clone())));
        found
    }

    fn read(&mut self, path: &Path) -> Option<Save> {
        let mut skip = |reason: &dyn ToString| {
            self.problems.push(format!(
                "Skipped a file: {} ({})",
                reason.to_string(),
                path.display()
            ));
        };
        match files::read(path, Replay::MAX_BYTES).map(|bytes| Save::from_bytes(&bytes)) {
            Ok(Ok(save)) => return Some(save),
            Ok(Err(error)) if error.is_from_the_future() => skip(&error),
            Ok(Err(error)) => self.set_aside(path, &error.to_string()),
            // Another program has just trimmed it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => skip(&error),
        }
        None
    }

    fn set_aside(&mut self, path: &Path, reason: &str) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let moved = self.path(DAMAGED).and_then(|folder| {
            let to = folder.join(format!("{:08x}-{name}", rand::random::<u32>()));
            fs::create_dir_all(&folder).and_then(|()| fs::rename(path, &to)).map(|()| to)
        });
        self.problems.push(match moved {
            Ok(to) => format!("Set aside a damaged file: {reason} ({})", to.display()),
            Err(_) => format!("Skipped a damaged file: {reason} ({})", path.display()),
        });
    }
}

fn write(path: &Path, contents: &impl std::fmt::Display) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    files::replace(path, contents)
}

/// A file that cannot be removed is only surplus, and is tried again next time.
fn remove(path: &Path) {
    let _ = fs::remove_file(path);
}

fn is_beside(one: &Path, other: &Path) -> bool {
    let folder = |path: &Path| path.canonicalize().ok()?.parent().map(Path::to_owned);
    folder(one)
        .is_some_and(|one| other.parent().and_then(|other| other.canonicalize().ok()) == Some(one))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn is_abandoned(path: &Path) -> bool {
    let age = || modified(path)?.elapsed().ok();
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(files::UNFINISHED_PREFIX))
        && age().is_some_and(|age| age > ABANDONED_AFTER)
}
