//! The commands that take over the terminal: playing, resuming and watching.

use std::{
    env,
    path::{Path, PathBuf},
    time::Instant,
};

use crate::{
    app::{App, Opening, Preferences},
    args::{LookArgs, PlayArgs},
    draw::{Palette, Theme, fits, needed_size},
    failure::{Failure, Result, warn},
    files,
    settings::Settings,
    setup::{Seat, fresh_seed},
    sound::Speaker,
    storage::{Filed, Save, Store},
    terminal,
};

pub fn play(args: PlayArgs, look: &LookArgs, ascii: bool) -> Result {
    let (settings, mut store) = (load_settings(ascii)?, Store::new(files::data_folder()));
    let opening = match &args.resume {
        Some(Some(path)) => Opening::Resume(unfinished_in(path, &settings)?),
        Some(None) => Opening::Resume(newest_unfinished(&mut store)?),
        None if args.names_a_game() => Opening::Play(
            args.game.setup(Seat::You, args.speed.unwrap_or(settings.speed))?,
            args.game.seed,
        ),
        None => Opening::Menu,
    };
    if let Some(path) = &args.record {
        files::check_recordable(path)?;
    }
    open(opening, settings, look, store, args.record)
}

pub fn watch(path: &Path, look: &LookArgs, ascii: bool) -> Result {
    let settings = load_settings(ascii)?;
    let save = Save::open(path, settings.speed)?;
    open(Opening::Watch(save), settings, look, Store::new(files::data_folder()), None)
}

fn load_settings(ascii: bool) -> Result<Settings> {
    Settings::load().map(|settings| Settings { ascii: ascii || settings.ascii, ..settings })
}

fn unfinished_in(path: &Path, settings: &Settings) -> Result<Filed> {
    let save = Save::open(path, settings.speed)?;
    if save.replay.end().is_finished() {
        return Err(Failure::in_file(
            path,
            "the game has ended: watch it with `nibbles-tui replay`",
        ));
    }
    Ok(Filed { path: path.into(), save })
}

fn newest_unfinished(store: &mut Store) -> Result<Filed> {
    store.unfinished().into_iter().next().ok_or_else(|| {
        store.take_problems().iter().for_each(warn);
        Failure::Other("there is no unfinished game to resume".into())
    })
}

fn open(
    opening: Opening,
    settings: Settings,
    look: &LookArgs,
    mut store: Store,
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
    let (speaker, is_muted) =
        Speaker::choose(look.sound, settings.sound, store.is_muted(), is_remote);
    let theme = Theme::new(palette, settings.ascii);
    let preferences =
        Preferences { theme, keys: settings.keys, speed: settings.speed, is_muted, fresh_seed };
    terminal::run(App::new(opening, preferences, size, Instant::now()), speaker, store, record)
}
