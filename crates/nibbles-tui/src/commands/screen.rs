//! The commands that take over the terminal: playing, resuming and watching.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use game_os::{Failure, Result, environment, warn};
use nibbles_bots::Bot;
use nibbles_play::{Campaign, Daily, Date, Entry, Ghost, Pace, Seat, Setup};
use nibbles_screens::{App, Memory, Opening, Palette, Settings, Sound};

#[cfg(feature = "network")]
use crate::network::Network;
use crate::{
    args::{CampaignArgs, PlayArgs},
    bots, clock, files,
    storage::DataFolder,
    terminal::{self, Outside},
};

/// The app, with all that the player has asked of it, before it takes the terminal.
pub struct Launch {
    pub app: App,
    #[cfg(feature = "network")]
    pub network: Network,
    folder: DataFolder,
    /// For a game that names none.
    pub pace: Pace,
    /// Files that could not be read.
    problems: Vec<String>,
}

impl Launch {
    /// Each source of choices wins over those before it.
    pub fn new(flags: &Settings) -> Result<Self> {
        let (file, folder) = (files::read_settings()?, DataFolder::of_user());
        let (mut app, mut terminal) = (App::new(rand::random()), Settings::default());
        terminal.palette = environment::asks_for_no_colour().then_some(Palette::Mono);
        terminal.file = files::settings_path().map(|path| game_os::files::shortened(&path));
        // Over SSH sound is off, and unmuting must not make a machine in another room beep.
        for sound in [Sound::Bell, Sound::Off] {
            terminal.sound = environment::is_remote().then_some(sound);
            app.apply(&terminal);
        }
        let mut problems = Vec::from_iter(folder.recall(Memory::Menu, &mut app).err());
        let mut characters = Settings::default();
        characters.ascii = environment::needs_ascii().then_some(true);
        characters.unicode_names = Some(!environment::lacks_utf8());
        app.apply(&characters);
        app.apply(&file);
        problems.extend(folder.recall(Memory::Sound, &mut app).err());
        app.apply(flags);
        app.handle(clock::date(), Duration::ZERO);
        Ok(Self {
            #[cfg(feature = "network")]
            network: Network::listening_at(file.listen),
            app,
            folder,
            pace: file.pace.unwrap_or_default(),
            problems,
        })
    }

    pub fn play(self, args: PlayArgs) -> Result {
        if args.live.has_rules() && (args.resume.is_some() || args.race.is_some()) {
            return Err(Failure::usage(
                "--resume and --race take the rules and worms from their game",
            ));
        }
        let (setup, opening) = if let Some(path) = &args.resume {
            let entry = self.unfinished(path.as_deref(), args.bots.len())?;
            let setup = entry.save().setup().clone();
            let campaign = Campaign::of_folder_run(&setup).map_err(Failure::other)?;
            (setup, Opening::Resume(entry, campaign))
        } else if let Some(path) = &args.race {
            let ghost = Ghost::new(self.folder.open(path, self.pace)?.into_save());
            let refusal = "only a game from the usual start can be raced";
            let ghost = ghost.ok_or_else(|| Failure::in_file(path, refusal))?;
            (ghost.setup(), Opening::Race(ghost.into(), args.live.pace))
        } else if args.names_a_game() {
            let setup = args.live.setup(&[Seat::You], self.pace)?;
            (setup.clone(), Opening::Play(setup, args.live.game.rules.seed))
        } else {
            bots::for_seats(&[], &args.bots)?;
            return self.run(None, &[]);
        };
        let bots = bots::for_seats(setup.seats(), &args.bots)?;
        match (&args.record, &opening) {
            (Some(path), Opening::Resume(game, _))
                if files::is_start_of(path, game.save().replay()) => {}
            (Some(path), _) => files::check_vacant(path)?,
            (None, _) => {}
        }
        self.open(&setup, opening)?.run(args.record, &bots)
    }

    pub fn watch(self, path: &Path, from: Option<u64>) -> Result {
        let save = self.folder.open(path, self.pace)?.into_save();
        super::replay::check_tick(save.replay(), from)?;
        let setup = save.setup().clone();
        self.open(&setup, Opening::Watch(save, from))?.run(None, &[])
    }

    pub fn daily(self, date: Date) -> Result {
        let setup = Daily::on(date).setup();
        self.open(&setup.clone(), Opening::Play(setup, None))?.run(None, &[])
    }

    pub fn campaign(mut self, campaign: Campaign, args: &CampaignArgs) -> Result {
        let (first, stages) = (args.stage.map(|stage| stage as usize), campaign.stages());
        if let Some(stage) = first.filter(|&stage| stage > stages.len()) {
            let last = stages.len();
            return Err(Failure::usage(format!(
                "--stage {stage}: the campaign has stages 1 to {last}"
            )));
        }
        for stage in stages.iter().filter(|_| args.folder.is_some()) {
            if let Some(reason) = self.why_too_large(stage.setup())? {
                return Err(Failure::in_file(stage.file_name().as_ref(), reason));
            }
        }
        self.app.open(Opening::Map(campaign.clone(), args.seed), Duration::ZERO);
        if let Some(stage) = first {
            let opening = Opening::Stage(campaign.clone(), stage, args.seed);
            self = self.open(stages[stage - 1].setup(), opening)?;
        }
        self.run(None, &[])
    }

    /// The game in this file, or else the newest. One with this many bots comes before any other.
    fn unfinished(&self, path: Option<&Path>, bots: usize) -> Result<Entry> {
        let library = self.folder.archive().library_of_newest(crate::storage::NEWEST_LISTED);
        let games = library.unfinished();
        if let Some(path) = path {
            let entry = self.folder.open(path, self.pace)?;
            if !entry.save().is_unfinished() {
                let refusal = "the game has ended: watch it with `nibbles-tui replay`";
                return Err(Failure::in_file(path, refusal));
            }
            // A file from outside that was resumed before, and left as it was, has a copy already.
            let is_copy = |kept: &&Entry| {
                let [kept, given] = [kept, &entry].map(Entry::save);
                (kept.replay(), kept.setup(), kept.tally())
                    == (given.replay(), given.setup(), given.tally())
            };
            return Ok(games
                .iter()
                .find(is_copy)
                .filter(|_| entry.file_name().is_none())
                .cloned()
                .unwrap_or(entry));
        }
        let seats_them = |entry: &&Entry| bots::count(entry.save().setup().seats()) == bots;
        games.iter().find(seats_them).or(games.first()).cloned().ok_or_else(|| {
            self.folder.0.report_skipped(&library).iter().for_each(warn);
            Failure::Other("there is no unfinished game to resume".into())
        })
    }

    fn why_too_large(&self, setup: &Setup) -> Result<Option<String>> {
        let (arena, size) = (setup.rules().arena(), terminal::size()?);
        let (columns, rows) = self.app.needed_size(arena);
        Ok((columns > size.width || rows > size.height).then(|| {
            let (width, height) = (arena.width(), arena.height());
            format!(
                "a {width}x{height} arena needs a terminal of at least {columns}x{rows}, and this one is {size}"
            )
        }))
    }

    pub fn check_fit(&self, setup: &Setup) -> Result {
        self.why_too_large(setup)?.map_or(Ok(()), |reason| Err(Failure::Other(reason)))
    }

    fn open(mut self, setup: &Setup, opening: Opening) -> Result<Self> {
        self.check_fit(setup)?;
        self.app.open(opening, Duration::ZERO);
        Ok(self)
    }

    pub fn run(self, record: Option<PathBuf>, bots: &[Bot]) -> Result {
        let size = terminal::size()?;
        let outside = Outside {
            bots: bots.into(),
            folder: self.folder,
            record,
            problems: self.problems,
            #[cfg(feature = "network")]
            network: self.network,
        };
        terminal::run(self.app, size, outside)
    }
}
