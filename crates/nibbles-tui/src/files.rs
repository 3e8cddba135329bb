//! Where this program's files are, and the files that the user names.

use std::{
    env, io,
    path::{Path, PathBuf},
};

use game_os::{Failure, Result, Writer, decode, files, warn};
use nibbles_core::Replay;
use nibbles_play::Save;
use nibbles_screens::Settings;

const PROGRAM: &str = "nibbles-tui";
pub const WRITER: Writer = Writer::new(".nibbles-");

pub fn settings_path() -> Option<PathBuf> {
    Some(files::config_folder(PROGRAM)?.join("settings.toml"))
}

pub fn read_settings() -> Result<Settings> {
    let Some(path) = settings_path() else { return Ok(Settings::default()) };
    let bytes = files::if_there(files::read(&path, 1 << 20));
    let bytes = bytes.map_err(|error| Failure::in_file(&path, error))?.unwrap_or_default();
    game_os::encoding_warning(&bytes).inspect(|it| warning(format!("{}: {it}", path.display())));
    decode(&bytes).parse().map_err(|reason| Failure::in_file(&path, reason))
}

pub fn warning(text: String) {
    warn(format_args!("warning: {text}"));
}

/// Checks that a file can be written here, and that nothing would be lost: the name is free, or is
/// that of an empty file, a pipe or a device.
pub fn check_vacant(path: &Path) -> Result {
    let refusal =
        |reason: &str| Err(Failure::in_file(path, format!("cannot write here: {reason}")));
    match path.metadata() {
        _ if files::is_stream(path) => Ok(()),
        Ok(found) if found.is_dir() => refusal("it is a folder, so name a file"),
        Ok(found) if found.len() > 0 => {
            refusal("the file exists, so remove it or choose another name")
        }
        _ => WRITER.check(path).or_else(|error| refusal(&files::why_not_written(&error))),
    }
}

/// Whether this file is a bare replay to which the game would only add.
pub fn is_start_of(path: &Path, game: &Replay) -> bool {
    let recorded = files::read_stored(path, Replay::MAX_BYTES).ok().flatten();
    recorded.and_then(|it| Replay::from_bytes(&it).ok()).is_some_and(|it| game.carries_on(&it))
}

pub fn write_gif(game: &Save, path: &Path) -> io::Result<()> {
    let gif = nibbles_screens::gif(game);
    WRITER.replace_with(path, |out| out.write_all(&gif))
}

/// Writes a game and its GIF to the current folder, under a name that is free. It says how that went.
pub fn export(game: &Save) -> String {
    let paths =
        |number: u32| ["nibbles", "gif"].map(|kind| PathBuf::from(format!("game-{number}.{kind}")));
    let is_free = |&number: &u32| paths(number).iter().all(|path| path.symlink_metadata().is_err());
    let [save, gif] = paths((1..).find(is_free).unwrap_or_default());
    let folder = files::shortened(&env::current_dir().unwrap_or(".".into()));
    match WRITER.replace(&save, game).and_then(|()| write_gif(game, &gif)) {
        Ok(()) => format!("Wrote {} and {} in {folder}", save.display(), gif.display()),
        Err(error) => {
            format!("Could not write the game: {} ({folder})", files::why_not_written(&error))
        }
    }
}
