//! The command line.

mod rules;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Id, Parser, Subcommand};
use mud_core::{Rules, odds};

pub use rules::{GoalArgs, HouseRules};
pub use values::{Players, whole};

const MAX_THREADS: usize = 1_024;
const SET_BY_THE_RESUMED_GAME: [&str; 11] = [
    "rounds", "target", "seed", "first", "players", "manual", "throws", "record", "dice", "stuck",
    "scoring",
];

const PLAY_HELP: &str = "\
Examples:
  mud-cli                                   You against the computer
  mud-cli table                             A game for people round one keyboard
  mud-cli history                           Everyone's wins and bests
  mud-cli --manual                          Press a key for each of your throws
  mud-cli --resume                          Carry on the last unfinished game
  mud-cli --rounds 3 --seed 7               The same game every time
  mud-cli --players Ann,Bo,Cy --target 100  A race that plays itself
  mud-cli --throws - --record game.mud      Keep score for real dice
  mud-cli --resume game.mud                 Carry that game on

Keys: Space skips the turn, s skips to the result, p pauses, q quits.";

const TABLE_HELP: &str = "\
It asks who is playing, for how long, and whether with real dice. The game is
kept after every throw, and is offered again next time. In a game, type sheet,
edit ROUND NAME, rename OLD, NEW, join NAME, leave NAME, finish or undo.

Examples:
  mud-cli table
  mud-cli table --dice 6 --scoring free";

const HISTORY_HELP: &str = "\
Examples:
  mud-cli history                The finished games that people played here
  mud-cli history --games        Each of them, with its date and winner
  mud-cli history --sheet 3      The score sheet of the third
  mud-cli history class          Are the dice in this folder's records fair?
  mud-cli history class --turns --csv";

const ODDS_HELP: &str = "\
Examples:
  mud-cli odds
  mud-cli odds --rounds 10 --players 4
  mud-cli odds --target 100                A race
  mud-cli odds --rounds 2 --totals 0,40    A comeback
  mud-cli odds --throws game.mud           From where a game stopped
  mud-cli odds --rounds 3 --at-least 100
  mud-cli odds --rounds 3 --csv
  mud-cli odds --dice 6 --scoring free --json";

const SIMULATE_HELP: &str = "\
Examples:
  mud-cli simulate --games 1000000
  mud-cli simulate --games 100000 --target 100 --players 3 --seed 1 --json";

/// Stuck in the Mud: throw five dice and score their sum, unless a 2 or a 5 sticks.
#[derive(Debug, Parser)]
#[command(name = "mud-cli", version, propagate_version = true, after_help = PLAY_HELP)]
#[command(allow_negative_numbers = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Draw with ASCII characters only
    #[arg(long, global = true, display_order = 100)]
    pub ascii: bool,
    #[command(flatten)]
    pub play: PlayArgs,
}

impl Cli {
    pub fn from_arguments(args: Vec<OsString>) -> Result<Cli, clap::Error> {
        let found = Cli::command().try_get_matches_from(args)?;
        // A flag before a command would be silently ignored.
        let is_given = |id: &Id| found.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        if found.subcommand().is_some() && found.ids().any(|id| id != "ascii" && is_given(id)) {
            let message = "a command comes before its flags";
            return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
        }
        Cli::from_arg_matches(&found)
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Set up a game for people round one keyboard
    #[command(after_help = TABLE_HELP, allow_negative_numbers = true)]
    Table(TableArgs),
    /// Show everyone's wins and bests, and whether the dice look fair
    #[command(after_help = HISTORY_HELP)]
    History(HistoryArgs),
    /// Work out the exact odds of a game
    #[command(after_help = ODDS_HELP, allow_negative_numbers = true)]
    Odds(OddsArgs),
    /// Play many games, and compare the results with the exact odds
    #[command(after_help = SIMULATE_HELP, allow_negative_numbers = true)]
    Simulate(SimulateArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(mud-cli completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Default, Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub goal: GoalArgs,
    /// The seed that fixes the dice [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = whole(0, u64::MAX))]
    pub seed: Option<u64>,
    /// Who starts: player, computer, random or a name [default: player]
    #[arg(long, value_name = "WHO")]
    pub first: Option<String>,
    /// The names of 1 to 16 players [default: You,Computer]
    #[arg(long, value_name = "A,B,...|COUNT", value_parser = Players::parse)]
    pub players: Option<Players>,
    /// The time for each throw [default: 0.6, less in a long game]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub pace: Option<Duration>,
    /// Let the first player throw by pressing a key
    #[arg(long, conflicts_with = "throws")]
    pub manual: bool,
    /// Carry on the newest unfinished game, or the one recorded in FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = SET_BY_THE_RESUMED_GAME)]
    pub resume: Option<Option<PathBuf>>,
    /// Play the throws in a file, or with - those that you type
    #[arg(long, value_name = "FILE|-")]
    pub throws: Option<PathBuf>,
    /// Write the game to a file, throw by throw
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: HouseRules,
}

#[derive(Debug, Args)]
pub struct TableArgs {
    /// The seed that fixes the first game's dice [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = whole(0, u64::MAX))]
    pub seed: Option<u64>,
    /// The time for each of a computer's throws [default: 0.6]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub pace: Option<Duration>,
    #[command(flatten)]
    pub rules: HouseRules,
}

#[derive(Debug, Args)]
pub struct HistoryArgs {
    /// Records and folders of them, in place of the games played here
    #[arg(value_name = "FILE|FOLDER")]
    pub files: Vec<PathBuf>,
    /// List every game, with its date, totals and winner
    #[arg(long, conflicts_with = "turns")]
    pub games: bool,
    /// List how many turns made each score, and its exact chance
    #[arg(long)]
    pub turns: bool,
    /// Show the score sheet of the game with this number in --games
    #[arg(long, value_name = "N", value_parser = whole(1, usize::MAX))]
    #[arg(conflicts_with_all = ["games", "turns", "csv", "json"])]
    pub sheet: Option<usize>,
    /// Print the players, games or turns as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print one JSON object, or one for each row of --games or --turns
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct OddsArgs {
    /// How many rounds are still to play, up to 1,000 [default: 1]
    #[arg(long, value_name = "N", value_parser = whole(1, odds::MAX_ROUNDS))]
    pub rounds: Option<u32>,
    /// Race to this total, up to 10,000 points ahead of the leader
    #[arg(long, value_name = "POINTS", value_parser = whole(1, Rules::MAX_TARGET))]
    #[arg(conflicts_with = "rounds")]
    pub target: Option<u64>,
    /// The players' names, or how many there are [default: 2]
    #[arg(long, value_name = "A,B,...|COUNT", value_parser = Players::parse)]
    pub players: Option<Players>,
    /// Start from these totals, at the start of a round
    #[arg(long, value_name = "A,B,...", value_parser = whole(0, u64::MAX), value_delimiter = ',')]
    pub totals: Option<Vec<u64>>,
    /// Start from where the throws in a file stop
    #[arg(long, value_name = "FILE|-", conflicts_with = "totals")]
    pub throws: Option<PathBuf>,
    /// Add the chance that one player scores this or more over the rounds
    #[arg(long, value_name = "N", value_parser = whole(0, u64::MAX))]
    pub at_least: Option<u64>,
    /// Print the chance of every score as CSV
    #[arg(long, conflicts_with_all = ["json", "at_least"])]
    pub csv: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: HouseRules,
}

#[derive(Debug, Args)]
pub struct SimulateArgs {
    /// How many games to play
    #[arg(long, value_name = "N", value_parser = whole(1, u64::MAX))]
    pub games: u64,
    #[command(flatten)]
    pub goal: GoalArgs,
    /// The players' names, or how many there are
    #[arg(long, value_name = "A,B,...|COUNT", default_value = "2", value_parser = Players::parse)]
    pub players: Players,
    /// The first game's seed; the rest count up [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = whole(0, u64::MAX))]
    pub seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = whole(1, MAX_THREADS))]
    pub threads: Option<usize>,
    /// Print how many turns made each score, and its exact chance, as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: HouseRules,
}

/// A seed for when none is given, short enough to retype.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..100_000_000)
}
