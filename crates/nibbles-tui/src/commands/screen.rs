//! The commands that take over the terminal: playing, resuming and watching.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use nibbles_play::{Archive, Entry, Seat};

use crate::{
    app::{App, Opening, Preferences},
    args::{LookArgs, PlayArgs},
    choices::{Choice, Choices},
    draw::{Palette, fits, needed_size},
    environment,
    failure::{Failure, Result, warn},
    files,
    settings::Settings,
    sound::{Mode, Speaker},
    storage::{Folder, Memory, date},
    terminal,
};

pub fn play(args: PlayArgs, look: &LookArgs, ascii: bool) -> Result {
    let (settings, folder) = (Settings::load()?, Folder::of_user());
    let opening = match &args.resume {
        Some(Some(path)) => Opening::Resume(unfinished_in(path, &folder, &settings)?),
        Some(None) => Opening::Resume(newest_unfinished(&folder)?),
        None if args.names_a_game() => {
            let setup = args
                .game
                .setup(Seat::You)?
                .with_pace(args.pace.or(settings.pace).unwrap_or_default());
            Opening::Play(setup, args.game.seed)
        }
        None => Opening::Menu,
    };
    if let Some(path) = &args.record {
        files::check_recordable(path)?;
    }
    open(opening, settings, look, ascii, folder, args.record)
}

pub fn watch(path: &Path, look: &LookArgs, ascii: bool) -> Result {
    let (settings, folder) = (Settings::load()?, Folder::of_user());
    let save = folder.open(path, settings.pace.unwrap_or_default())?.into_save();
    open(Opening::Watch(save), settings, look, ascii, folder, None)
}

fn unfinished_in(path: &Path, folder: &Folder, settings: &Settings) -> Result<Entry> {
    let entry = folder.open(path, settings.pace.unwrap_or_default())?;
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
    ascii: bool,
    folder: Folder,
    record: Option<PathBuf>,
) -> Result {
    let size = terminal::size()?;
    let mut problems = Vec::new();
    let [sound, menu] = [Memory::Sound, Memory::Menu].map(|memory| {
        folder.recall(memory).map_err(|problem| problems.push(problem)).unwrap_or_default()
    });
    let choices = with_overrides(Choices::remembered(menu), &settings, look, ascii);
    if let Some(arena) = opening.arena() {
        let needed = needed_size(arena, choices.theme());
        if !fits(needed, size) {
            let (width, height) = (arena.width(), arena.height());
            let reason = format!(
                "a {width}x{height} arena needs a terminal of at least {needed}, and this one is {size}"
            );
            return Err(Failure::Other(reason));
        }
    }

    let was_muted = sound.get("muted").is_some_and(|answer| answer.eq_ignore_ascii_case("yes"));
    let chosen = choices.named(Choice::Sound).filter(|_| choices.was_chosen(Choice::Sound));
    let (speaker, is_muted) =
        Speaker::choose(look.sound, settings.sound.or(chosen), was_muted, environment::is_remote());
    let maze_folder = files::shortened(&folder.maze_folder());
    let preferences = Preferences {
        choices,
        keys: settings.keys,
        maze_folder,
        is_muted,
        random: rand::random,
        date,
    };
    terminal::run(App::new(opening, preferences, size), speaker, folder, record, problems)
}

/// A flag wins over a setting, a setting over the menu, and all of them over `NO_COLOR`.
fn with_overrides(
    mut choices: Choices,
    settings: &Settings,
    flags: &LookArgs,
    ascii: bool,
) -> Choices {
    fn word(value: Option<impl ValueEnum>) -> Option<String> {
        Some(value?.to_possible_value()?.get_name().into())
    }
    let is_colourless = environment::asks_for_no_colour() && !choices.was_chosen(Choice::Theme);
    let theme = flags.theme.or(settings.theme).or(is_colourless.then_some(Palette::Mono));
    let ascii = ascii.then_some(true).or(settings.ascii);
    choices.give(Choice::Theme, word(theme));
    choices.give(Choice::Look, word(flags.look.or(settings.look)));
    choices.give(Choice::Sound, word(flags.sound.or(settings.sound).filter(|&it| it != Mode::Off)));
    choices.give(Choice::Characters, ascii.map(|ascii| if ascii { "yes" } else { "no" }));
    choices.give(Choice::Speed, settings.pace);
    choices
}
