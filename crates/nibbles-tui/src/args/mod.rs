//! The command line.

mod game;
mod look;
#[cfg(feature = "network")]
mod rooms;
mod tasks;

use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use game::LiveArgs;
use game_os::command_line;
use look::LookArgs;
use nibbles_play::printable;
#[cfg(feature = "network")]
pub use rooms::{GuestArgs, HostArgs, JoinArgs};
pub use tasks::{
    CampaignArgs, ContestArgs, PipeArgs, ReplayArgs, SimulateArgs, Task, TournamentArgs,
};

use crate::files;

const EXAMPLES: &str = "\
Examples:
  nibbles-tui                          Open the menu
  nibbles-tui 0.2                      Play the classic game, a step every 0.2 s
  nibbles-tui --level rooms --wrap     Play a maze whose edges wrap
  nibbles-tui --worms you,you          Two people: arrows or mouse, and WASD
  nibbles-tui --foods 3 --bonus --goal 20
  nibbles-tui 0.01 --worms perfect     Watch a pilot fill the board
  nibbles-tui --resume                 Carry on the last unfinished game
  nibbles-tui campaign                 Twenty stages, with lives
  nibbles-tui daily                    The game of the day
  nibbles-tui host                     Play with friends on other machines
  nibbles-tui --worms you,bot --bot 'python3 mine.py'
  nibbles-tui simulate --worms rival,greedy --games 500
  echo up | nibbles-tui pipe --seed 7  Play from another program

Pilots: greedy heads for the food, rival plays any arena with care, master searches to win duels,
and perfect always fills an open board.";

/// Nibbles: steer a worm to its food by clicking in the plot, or with the arrows, WASD or hjkl.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub look: LookArgs,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
}

#[derive(Args)]
pub struct PlayArgs {
    /// Carry on the newest unfinished game, or the one in FILE
    #[arg(long, value_name = "FILE", conflicts_with = "pace")]
    pub resume: Option<Option<PathBuf>>,
    /// Race the ghost of the game in FILE, on its rules and seed
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    pub race: Option<PathBuf>,
    /// The program for the next `bot` in --worms. It reads states as `pipe` prints them
    #[arg(long = "bot", value_name = "COMMAND")]
    pub bots: Vec<String>,
    /// Also write the game's replay to a new FILE, or with --resume add to its own
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
}

impl Cli {
    pub fn definition() -> clap::Command {
        let settings = files::settings_path().map(|path| printable(&path.to_string_lossy()));
        let settings =
            settings.map_or(String::new(), |path| format!("\n\nSettings (optional): {path}"));
        Self::command().after_help(format!("{EXAMPLES}{settings}"))
    }

    pub fn from_command_line() -> Self {
        command_line::read(|it| {
            Self::from_arg_matches(&Self::definition().try_get_matches_from(it)?)
        })
    }
}

impl PlayArgs {
    pub fn names_a_game(&self) -> bool {
        self.race.is_some() || self.record.is_some() || self.live != LiveArgs::default()
    }
}
