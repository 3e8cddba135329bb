//! A campaign from a folder of level files.

use std::{fs, io, path::Path};

use nibbles_core::Level;
use nibbles_play::Campaign;

use crate::files;

/// What people and their systems leave in a folder, by how its name begins in lower case.
const NOT_LEVELS: [&str; 7] =
    [".", "readme", "license", "licence", "copying", "thumbs.db", "desktop.ini"];

/// The built-in campaign if `source` is empty, and otherwise that of the folder that it names.
pub fn load(source: &str) -> Result<Campaign, String> {
    if source.is_empty() { Ok(Campaign::built_in()) } else { read(source.as_ref()) }
}

pub fn read(folder: &Path) -> Result<Campaign, String> {
    let in_folder = |reason: &dyn std::fmt::Display| format!("{}: {reason}", folder.display());
    let source = folder.canonicalize().map_err(|error| in_folder(&error))?;
    let paths: io::Result<Vec<_>> =
        fs::read_dir(folder).and_then(|all| all.map(|it| Ok(it?.path())).collect());
    let mut levels = Vec::new();
    for path in paths.map_err(|error| in_folder(&error))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_litter =
            name.ends_with('~') || NOT_LEVELS.iter().any(|it| name.to_lowercase().starts_with(it));
        if path.is_file() && !is_litter && levels.len() <= Campaign::MAX_STAGES {
            let bytes = files::read(&path, Level::MAX_BYTES);
            levels.push((name, bytes.map_err(|error| format!("{}: {error}", path.display()))?));
        }
    }
    let source = source
        .to_str()
        .ok_or_else(|| in_folder(&"a save cannot name a path that is not Unicode"))?;
    Campaign::new(source, levels).map_err(|error| in_folder(&error))
}
