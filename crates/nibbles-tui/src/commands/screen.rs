//! The commands that take over the terminal: playing, resuming and watching.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::ValueEnum;
use nibbles_core::Arena;
use nibbles_play::{Archive, Campaign, Daily, Date, Entry, Ghost, Seat};

use crate::{
    app::{App, Opening, Preferences},
    args::{CampaignArgs, LookArgs, PlayArgs},
    bot::{self, Bot},
    choices::{Choice, Choices},
    clock,
    draw::{Palette, Theme, fits, needed_size},
    environment,
    failure::{Failure, Result, warn},
    files,
    settings::Settings,
    sound::Speaker,
    stages,
    storage::{Folder, Memory},
    terminal::{self, Outside},
};

/// On the screen a tick never waits, but a bot that is silent for this long has lost.
const BOT_TIME: Duration = Duration::from_secs(1);

/// What every command on the screen needs before it opens.
struct Launch {
    settings: Settings,
    folder: Folder,
    choices: Choices,
    speaker: Speaker,
    is_muted: bool,
    problems: Vec<String>,
}

pub fn play(args: PlayArgs, look: &LookArgs, ascii: bool) -> Result {
    let launch = Launch::new(look, ascii)?;
    let pace = args.pace.or(launch.settings.pace).unwrap_or_default();
    let opening = match (&args.resume, &args.race) {
        (Some(Some(path)), _) => {
            Opening::Resume(unfinished_in(path, &launch.folder, &launch.settings)?)
        }
        (Some(None), _) => Opening::Resume(newest_unfinished(&launch.folder, args.bots.len())?),
        (_, Some(path)) => {
            let ghost = Ghost::new(launch.folder.open(path, pace)?.into_save());
            let refusal = "only a game from the usual start can be raced";
            Opening::Race(ghost.ok_or_else(|| Failure::in_file(path, refusal))?.into(), args.pace)
        }
        _ if args.names_a_game() => {
            let setup = args.game.setup(Seat::You)?.with_pace(pace).with_speed_up(args.speed_up);
            Opening::Play(setup, args.game.rules.seed)
        }
        _ => Opening::Menu,
    };
    bot::check_count(opening.setup().as_ref().map_or(&[], |setup| setup.seats()), &args.bots)?;
    if let Some(path) = &args.record {
        files::check_recordable(path)?;
    }
    launch.open(opening, args.record, &args.bots)
}

pub fn watch(path: &Path, look: &LookArgs, ascii: bool) -> Result {
    let launch = Launch::new(look, ascii)?;
    let save = launch.folder.open(path, launch.settings.pace.unwrap_or_default())?.into_save();
    launch.open(Opening::Watch(save), None, &[])
}

pub fn daily(date: Date, look: &LookArgs, ascii: bool) -> Result {
    Launch::new(look, ascii)?.open(Opening::Play(Daily::on(date).setup(), None), None, &[])
}

pub fn campaign(campaign: Campaign, args: &CampaignArgs, look: &LookArgs, ascii: bool) -> Result {
    let mut launch = Launch::new(look, ascii)?;
    launch.choices.give(Choice::Difficulty, args.difficulty);
    let start = args.stage.map(|stage| {
        let difficulty = launch.choices.get(Choice::Difficulty).unwrap_or_default();
        let last = campaign.stages().len();
        let refusal = format!("--stage {stage}: the campaign has stages 1 to {last}");
        campaign.start(stage as usize, difficulty).ok_or(Failure::Usage(refusal))
    });
    let start = start.transpose()?;
    for stage in campaign.stages().iter().filter(|_| args.folder.is_some()) {
        let fit = check_fit(stage.setup().rules().arena(), launch.choices.theme())?;
        fit.map_err(|reason| Failure::in_file(stage.file_name().as_ref(), reason))?;
    }
    launch.open(Opening::Campaign(campaign, start, args.seed), None, &[])
}

fn unfinished_in(path: &Path, folder: &Folder, settings: &Settings) -> Result<Entry> {
    let entry = folder.open(path, settings.pace.unwrap_or_default())?;
    if entry.save().has_ended() {
        return Err(Failure::in_file(
            path,
            "the game has ended: watch it with `nibbles-tui replay`",
        ));
    }
    Ok(entry)
}

/// A game that these bots can carry on comes before any other.
fn newest_unfinished(folder: &Folder, bots: usize) -> Result<Entry> {
    let library = Archive::new(folder.clone()).library();
    let seats_them = |entry: &&Entry| bot::worms(entry.save().setup().seats()).count() == bots;
    let games = library.unfinished();
    games.iter().find(seats_them).or(games.first()).cloned().ok_or_else(|| {
        folder.report_skipped(&library).iter().for_each(warn);
        Failure::Other("there is no unfinished game to resume".into())
    })
}

/// The outer error is for there being no terminal, and the inner one for its size.
fn check_fit(arena: &Arena, theme: Theme) -> Result<Result<(), String>> {
    let (needed, size) = (needed_size(arena, theme), terminal::size()?);
    let (width, height) = (arena.width(), arena.height());
    let reason = format!(
        "a {width}x{height} arena needs a terminal of at least {needed}, and this one is {size}"
    );
    Ok(fits(needed, size).then_some(()).ok_or(reason))
}

impl Launch {
    fn new(look: &LookArgs, ascii: bool) -> Result<Self> {
        let (settings, folder, mut problems) = (Settings::load()?, Folder::of_user(), Vec::new());
        let [sound, menu] = [Memory::Sound, Memory::Menu].map(|memory| {
            folder.recall(memory).map_err(|problem| problems.push(problem)).unwrap_or_default()
        });
        let mut choices = with_overrides(Choices::remembered(menu), &settings, look, ascii);
        let was_muted = sound.get("muted").is_some_and(|answer| answer.eq_ignore_ascii_case("yes"));
        let chosen = choices.named(Choice::Sound).filter(|_| choices.was_chosen(Choice::Sound));
        let (speaker, is_muted) = Speaker::choose(
            look.sound,
            settings.sound.or(chosen),
            was_muted,
            environment::is_remote(),
        );
        choices.give(Choice::Sound, Some(if speaker.is_bell() { "bell" } else { "on" }));
        Ok(Self { settings, folder, choices, speaker, is_muted, problems })
    }

    fn open(self, opening: Opening, record: Option<PathBuf>, bots: &[String]) -> Result {
        let Self { settings, folder, choices, speaker, is_muted, problems } = self;
        if let Some(setup) = opening.setup() {
            check_fit(setup.rules().arena(), choices.theme())?.map_err(Failure::Other)?;
        }
        let preferences = Preferences {
            choices,
            keys: settings.keys,
            maze_folder: files::shortened(&folder.maze_folder()),
            is_muted,
            bots: bots.len(),
            random: rand::random,
            date: clock::date,
            today: clock::today,
            load_campaign: stages::load,
        };
        let app = App::new(opening, preferences, terminal::size()?).map_err(Failure::Other)?;
        let bots = Bot::start_all(bots, BOT_TIME, 0)?;
        terminal::run(app, Outside { speaker, folder, record, bots, problems })
    }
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
    choices.give(Choice::Characters, ascii.map(|ascii| if ascii { "yes" } else { "no" }));
    choices.give(Choice::Speed, settings.pace);
    choices
}
