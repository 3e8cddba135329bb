//! Levels and campaigns from files on this machine.

use std::{fmt::Display, format, fs, io, path::Path, string::String, vec::Vec};

use game_os::files;
use nibbles_core::Level;

use super::{Campaign, built_in_level};
use crate::{Error, Setup, text::joined};

/// The level in a file, or else the [built-in one](built_in_level) of that name. A file wins, so
/// that new mazes can break nobody's command. This needs the feature `std`.
///
/// `warn` is told of each line that is not read as its author meant.
///
/// # Errors
///
/// Of the kind `NotFound` if there is no such level, and `InvalidData` if it cannot be played.
pub fn find_level(source: &Path, warn: impl FnMut(String)) -> io::Result<Level> {
    if let Some(level) = source.to_str().and_then(built_in_level).filter(|_| !source.is_file()) {
        return Ok(level);
    }
    let refusal = |kind, reason: &dyn Display| io::Error::new(kind, about(source, reason));
    let bytes = read(source, warn).map_err(|error| match error.kind() {
        kind @ io::ErrorKind::NotFound => {
            let names = joined(Level::built_in_names(), ", ");
            refusal(
                kind,
                &format!("this is not a file, a stage of the campaign, or one of {names}"),
            )
        }
        kind => refusal(kind, &error),
    })?;
    Level::from_bytes(&bytes).map_err(|error| refusal(io::ErrorKind::InvalidData, &error))
}

impl Campaign {
    /// A campaign of the level files in a folder, without the backups and notes among them. `warn`
    /// is as for [`find_level`]. This needs the feature `std`.
    ///
    /// # Errors
    ///
    /// If the folder or a file cannot be read, or as for [`new`](Self::new).
    pub fn from_folder(folder: &Path, mut warn: impl FnMut(String)) -> Result<Self, Error> {
        let in_folder = |reason: &dyn Display| Error::new(about(folder, reason));
        let source = folder.canonicalize().map_err(|error| in_folder(&error))?;
        let paths: io::Result<Vec<_>> =
            fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut levels = Vec::new();
        for path in paths.map_err(|error| in_folder(&error))? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if path.is_file() && !is_litter(&name) && levels.len() <= Self::MAX_STAGES {
                let bytes = read(&path, &mut warn).map_err(|error| Error::new(about(&path, error)));
                levels.push((name, bytes?));
            }
        }
        let unnamed = || in_folder(&"a save cannot name a path that is not Unicode");
        Self::new(source.to_str().ok_or_else(unnamed)?, levels).map_err(|error| in_folder(&error))
    }

    /// The folder's campaign that this game is a stage of, if it is one. This needs the feature
    /// `std`.
    ///
    /// # Errors
    ///
    /// If that folder is no longer a campaign.
    pub fn of_folder_run(setup: &Setup) -> Result<Option<Self>, Error> {
        let run = setup.run().filter(|run| !run.source.is_empty());
        let advice = "If it has moved, carry on with `nibbles-tui campaign DIR`.";
        let explain =
            |why| Error::new(format!("this run needs its folder of stages, {why}. {advice}"));
        run.map(|run| Self::from_folder(run.source.as_ref(), drop).map_err(explain)).transpose()
    }
}

fn read(path: &Path, warn: impl FnMut(String)) -> io::Result<Vec<u8>> {
    let bytes = files::read(path, Level::MAX_BYTES)?;
    Level::warnings(&bytes).iter().map(|warning| about(path, warning)).for_each(warn);
    Ok(bytes)
}

fn about(path: &Path, what: impl Display) -> String {
    format!("{}: {what}", path.display())
}

/// Whether a file is one that people, their editors or their systems leave in a folder.
fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || ["thumbs.db", "desktop.ini"].contains(&&*name)
        || ["md", "bak", "backup", "old", "orig", "save", "swp", "tmp"].contains(&extension)
        || ["read me", "copying"].contains(&stem)
        || matches!(stem.split(['-', '_', '.']).next(), Some("readme" | "license" | "licence"))
}
