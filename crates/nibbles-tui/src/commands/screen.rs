//! The commands that take over the terminal: playing, resuming and watching.

use std::{
    env,
    path::{Path, PathBuf},
};

use nibbles_play::{Archive, Entry, Seat};

use crate::{
    app::{App, Opening, Preferences},
    args::{LookArgs, PlayArgs},
    draw::{Palette, Theme, fits, needed_size},
    failure::{Failure, Result, warn},
    files,
    settings::Settings,
    sound::Speaker,
    storage::{Folder, date},
    terminal,
};

pub fn play(args: PlayArgs, look: &LookArgs, ascii: bool) -> Result {
    let (settings, folder) = (load_settings(ascii)?, Folder::of_user());
    let opening = match &args.resume {
        Some(Some(path)) => Opening::Resume(unfinished_in(path, &folder, &settings)?),
        Some(None) => Opening::Resume(newest_unfinished(&folder)?),
        None if args.names_a_game() => {
            let setup = args.game.setup(Seat::You)?.with_pace(args.pace.unwrap_or(settings.pace));
            Opening::Play(setup, args.game.seed)
        }
        None => Opening::Menu,
    };
    if let Some(path) = &args.record {
        files::check_recordable(path)?;
    }
    open(opening, settings, look, folder, args.record)
}

pub fn watch(path: &Path, look: &LookArgs, ascii: bool) -> Result {
    let (settings, folder) = (load_settings(ascii)?, Folder::of_user());
    let save = folder.open(path, settings.pace)?.into_save();
    open(Opening::Watch(save), settings, look, folder, None)
}

fn load_settings(ascii: bool) -> Result<Settings> {
    Settings::load().map(|settings| Settings { ascii: ascii || settings.ascii, ..settings })
}

fn unfinished_in(path: &Path, folder: &Folder, settings: &Settings) -> Result<Entry> {
    let entry = folder.open(path, settings.pace)?;
    if entry.save().replay().end().is_finished() {
        return Err(Failure::in_file(
            path,
            "the game has ended: watch it with `nibbles-tui replay`",
        ));
    }
    Ok(entry)
}

fn newest_unfinished(folder: &Folder) -> Result<Entry> {
    let library = Archive::new(folder.clone()).library();
    library.unfinished().first().cloned().ok_or_else(|| {
        folder.report_skipped(&library).iter().for_each(warn);
        Failure::Other("there is no unfinished game to resume".into())
    })
}

fn open(
    opening: Opening,
    settings: Settings,
    look: &LookArgs,
    folder: Folder,
    record: Option<PathBuf>,
) -> Result {
    let size = terminal::size()?;
    if let Some(arena) = opening.arena() {
        let needed = needed_size(arena);
        if !fits(needed, size) {
            let (width, height) = (arena.width(), arena.height());
            let reason = format!(
                "a {width}x{height} arena needs a terminal of at least {needed}, and this one is {size}"
            );
            return Err(Failure::Other(reason));
        }
    }

    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let palette =
        if is_set("NO_COLOR") { Palette::Mono } else { look.theme.unwrap_or(settings.theme) };
    let is_remote = ["SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"].into_iter().any(is_set);
    let was_muted = folder.is_muted();
    let (speaker, is_muted) =
        Speaker::choose(look.sound, settings.sound, was_muted == Ok(true), is_remote);
    let theme = Theme::new(palette, settings.ascii);
    let Settings { keys, pace, .. } = settings;
    let preferences = Preferences { theme, keys, pace, is_muted, random: rand::random, date };
    let app = App::new(opening, preferences, size);
    terminal::run(app, speaker, folder, record, was_muted.err())
}
