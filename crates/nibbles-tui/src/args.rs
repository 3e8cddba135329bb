//! The command line.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use nibbles_core::{Arena, Level, Reversal, Rules};
use nibbles_play::{Pace, Seat, Setup, printable};

use crate::{
    draw::{Look, Palette},
    failure::{Failure, Result},
    files,
    recipe::{Place, Recipe},
    sound::Mode,
    text::joined,
};

const EXAMPLES: &str = "\
Examples:
  nibbles-tui                          Open the menu
  nibbles-tui 0.2                      Play the classic game, a step every 0.2 s
  nibbles-tui --level rooms --wrap     Play a maze whose edges wrap
  nibbles-tui --worms you,you          Two people: arrows or mouse, and WASD
  nibbles-tui --foods 3 --bonus --goal 20
  nibbles-tui 0.01 --worms perfect     Watch a pilot fill the board
  nibbles-tui --resume                 Carry on the last unfinished game
  nibbles-tui simulate --worms rival,greedy --games 500
  echo up | nibbles-tui pipe --seed 7  Play from another program

Pilots: greedy heads for the food, rival plays any arena with care, and perfect always fills an
open one.";

const PILOTS_HELP: &str = "The pilot of each worm: greedy, rival or perfect [default: perfect]";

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

#[derive(Subcommand)]
pub enum Task {
    /// Watch, verify or print a recorded game
    Replay(ReplayArgs),
    /// Play over standard input and output: a command in, a JSON state out, each tick
    #[command(after_help = "A command is up, down, left, right, `click X Y`, or an empty line to \
        carry on.\nWith several `you` worms, separate their commands with `;`.")]
    Pipe(PipeArgs),
    /// Let pilots play many games, and show how they did
    Simulate(SimulateArgs),
    /// List the high scores
    Scores {
        /// Print one JSON object for each score
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct PlayArgs {
    /// Seconds per step, from 0.01 to 1 [default: 0.25]
    #[arg(value_name = "T", allow_negative_numbers = true)]
    pub pace: Option<Pace>,
    /// Carry on the newest unfinished game, or the one in FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pace", "GameArgs"])]
    pub resume: Option<Option<PathBuf>>,
    /// Also write the game's replay to FILE
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Look and sound")]
pub struct LookArgs {
    /// How the game is heard [default: on, or off over SSH]
    #[arg(long, ignore_case = true)]
    pub sound: Option<Mode>,
    /// The colours [default: classic]
    #[arg(long, ignore_case = true)]
    pub theme: Option<Palette>,
    /// How the plot is drawn [default: solid, wherever it reads better]
    #[arg(long, ignore_case = true)]
    pub look: Option<Look>,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A replay, a save or a high score
    pub file: PathBuf,
    /// Play the game again and check its recorded result
    #[arg(long, conflicts_with = "json")]
    pub verify: bool,
    /// Print every state, as `pipe` does
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub look: LookArgs,
}

#[derive(Args)]
pub struct PipeArgs {
    /// Write the game's replay to FILE
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
#[command(mut_arg("worms", |worms| worms.help(PILOTS_HELP)))]
pub struct SimulateArgs {
    /// How many games to play, on the seeds S, S+1, ...
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    pub games: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Time a game out after this many ticks
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    pub max_ticks: Option<u64>,
    /// Write each game's replay to DIR/SEED.nibbles
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Print the totals as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The game")]
pub struct GameArgs {
    /// Decides where the food falls [default: a fresh one]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// Who steers each of 1 to 4 worms: you, greedy, rival or perfect [default: you]
    #[arg(long, value_name = "WHO,WHO", value_delimiter = ',')]
    worms: Vec<Seat>,
    /// Free points across and down, each 5 to 250 [default: 19x19]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = size)]
    #[arg(conflicts_with = "level")]
    size: Option<Arena>,
    /// Let worms leave by one edge and come back by the other
    #[arg(long)]
    wrap: bool,
    #[arg(long, value_name = "NAME|FILE")]
    #[arg(help = format!("A level file, or a built-in maze: {}", built_in_names()))]
    level: Option<PathBuf>,
    /// What steering straight back does [default: ignore]
    #[arg(long, ignore_case = true)]
    reversal: Option<ReversalArg>,
    /// How many pieces of food lie at once, from 1 to 32 [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u8).range(1..=Rules::MAX_FOODS as i64))]
    foods: Option<u8>,
    /// How much longer each piece makes a worm, from 1 to 9 [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=Rules::MAX_GROWTH.into()))]
    growth: Option<u32>,
    /// Drop a bonus after every fifth piece, worth more the sooner it is taken
    #[arg(long)]
    bonus: bool,
    /// The first worm to eat this many pieces wins
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    goal: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ReversalArg {
    Ignore,
    Crash,
}

impl Cli {
    pub fn definition() -> clap::Command {
        let settings = files::settings_path().map(|path| printable(&path.to_string_lossy()));
        let settings =
            settings.map_or(String::new(), |path| format!("\n\nSettings (optional): {path}"));
        Self::command().after_help(format!("{EXAMPLES}{settings}"))
    }

    pub fn from_command_line() -> Self {
        let parse = |arguments: Vec<_>| Self::definition().try_get_matches_from(arguments);
        let parsed =
            parse(std::env::args_os().collect()).and_then(|found| Self::from_arg_matches(&found));
        parsed.unwrap_or_else(|error| {
            // An error quotes its argument, so take it from arguments that are safe to show.
            let shown =
                std::env::args_os().map(|argument| printable(&argument.to_string_lossy()).into());
            parse(shown.collect()).err().unwrap_or(error).exit()
        })
    }
}

impl LookArgs {
    pub fn or(&self, other: &Self) -> Self {
        Self {
            sound: self.sound.or(other.sound),
            theme: self.theme.or(other.theme),
            look: self.look.or(other.look),
        }
    }
}

impl PlayArgs {
    pub fn names_a_game(&self) -> bool {
        self.pace.is_some() || self.record.is_some() || self.game != GameArgs::default()
    }
}

impl GameArgs {
    pub fn setup(&self, default_seat: Seat) -> Result<Setup> {
        let place = match &self.level {
            Some(source) => load_level(source)?,
            None => Place::Open(self.size.clone().unwrap_or_default()),
        };
        let seats = if self.worms.is_empty() { vec![default_seat] } else { self.worms.clone() };
        let recipe = Recipe {
            wrap: self.wrap.then_some(true),
            reversal: match self.reversal {
                Some(ReversalArg::Crash) => Reversal::Crash,
                Some(ReversalArg::Ignore) | None => Reversal::Ignore,
            },
            foods: self.foods.map(usize::from),
            growth: self.growth,
            bonus: self.bonus.then_some(true),
            goal: self.goal.map(Some),
        };
        let unplayable =
            |error| Failure::Usage(format!("--worms {}: {error}", joined(&seats, ",")));
        recipe.setup(place, &seats).map_err(unplayable)
    }
}

/// A file wins over a built-in maze of its name, so that adding mazes can break nobody's command.
fn load_level(source: &Path) -> Result<Place> {
    let level = match source.to_str().and_then(Level::built_in).filter(|_| !source.is_file()) {
        Some(level) => level,
        None => match files::read(source, Level::MAX_BYTES) {
            Ok(bytes) => {
                Level::from_bytes(&bytes).map_err(|error| Failure::in_file(source, error))?
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let (source, names) = (source.display(), built_in_names());
                return Err(Failure::Usage(format!(
                    "--level {source} is neither a file nor one of: {names}"
                )));
            }
            Err(error) => return Err(Failure::in_file(source, error)),
        },
    };
    Ok(Place::Maze(level, source.file_stem().unwrap_or_default().to_string_lossy().into()))
}

fn built_in_names() -> String {
    joined(Level::built_in_names(), ", ")
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

fn count(text: &str) -> Result<u64, String> {
    let count = text.trim().parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| format!("it must be a whole number from 1 to {}", u64::MAX))
}

fn size(text: &str) -> Result<Arena, String> {
    let side = |text: &str| text.trim().parse().ok();
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) =
        sides.ok_or("a size is WIDTHxHEIGHT, such as 19x19, with sides of 5 to 250")?;
    Arena::open(width, height).map_err(|error| error.to_string())
}
