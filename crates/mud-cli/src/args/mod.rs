//! The command line.

mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Id, Parser, Subcommand, ValueEnum};
use mud_core::{Rules, RulesBuilder, Scoring, odds};

pub use values::Players;
use values::{Faces, whole};

use crate::text::neutralise;

const MAX_THREADS: usize = 1_024;

const PLAY_HELP: &str = "\
Examples:
  mud-cli                                   You against the computer
  mud-cli --rounds 3 --seed 7               The same game every time
  mud-cli --players Ann,Bo,Cy --target 100  A family game
  mud-cli --throws - --record game.mud      Keep score for real dice
  mud-cli --throws game.mud --record game.mud
                                            Carry that game on

Keys: Space skips the turn, s skips to the result, p pauses, q quits.";

const ODDS_HELP: &str = "\
Examples:
  mud-cli odds
  mud-cli odds --rounds 10 --players 4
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
    /// Parses the arguments, or prints the help or an error and exits.
    pub fn from_command_line() -> Cli {
        Cli::read(std::env::args_os()).unwrap_or_else(|error| {
            // The message quotes the bad argument, so get it from a harmless copy.
            let harmless = std::env::args_os().map(|arg| neutralise(&arg.to_string_lossy()).into());
            Cli::read(harmless).err().unwrap_or(error).exit()
        })
    }

    fn read(args: impl Iterator<Item = OsString>) -> Result<Cli, clap::Error> {
        let found = Cli::command().try_get_matches_from(args)?;
        // Before a command, a flag would belong to the game that is not being played.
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

#[derive(Debug, Args)]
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
    #[arg(long, value_name = "A,B,...", value_parser = Players::parse)]
    pub players: Option<Players>,
    /// The time for each throw [default: 0.6, less in a long game]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub pace: Option<Duration>,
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
pub struct OddsArgs {
    /// How many rounds to play, up to 1,000
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole(1, odds::MAX_ROUNDS))]
    pub rounds: u32,
    /// The players' names, or how many there are
    #[arg(long, value_name = "A,B,...|COUNT", default_value = "2", value_parser = Players::parse)]
    pub players: Players,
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
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: HouseRules,
}

#[derive(Debug, Args)]
#[group(multiple = false)]
pub struct GoalArgs {
    /// How many rounds to play
    #[arg(long, value_name = "N", value_parser = whole(1, Rules::MAX_ROUNDS))]
    pub rounds: Option<u32>,
    /// Play until a round ends with a total this high
    #[arg(long, value_name = "POINTS", value_parser = whole(1, Rules::MAX_TARGET))]
    pub target: Option<u64>,
}

impl GoalArgs {
    pub fn is_given(&self) -> bool {
        self.rounds.is_some() || self.target.is_some()
    }

    pub fn apply(&self, rules: RulesBuilder) -> RulesBuilder {
        match (self.rounds, self.target) {
            (Some(rounds), _) => rules.rounds(rounds),
            (_, Some(points)) => rules.target(points),
            _ => rules,
        }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "House rules")]
pub struct HouseRules {
    /// How many dice a turn starts with [default: 5]
    #[arg(long, value_name = "N", value_parser = whole(1, Rules::MAX_DICE))]
    dice: Option<usize>,
    /// The faces that stick [default: 2,5]
    #[arg(long, value_name = "FACES", value_parser = Faces::parse)]
    stuck: Option<Faces>,
    /// With free, a throw that sticks scores its other dice [default: clean]
    #[arg(long, value_name = "clean|free", ignore_case = true, hide_possible_values = true)]
    scoring: Option<ScoringArg>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ScoringArg {
    Clean,
    Free,
}

impl HouseRules {
    pub fn apply(&self, mut rules: RulesBuilder) -> RulesBuilder {
        if let Some(dice) = self.dice {
            rules = rules.dice(dice);
        }
        if let Some(Faces(faces)) = &self.stuck {
            rules = rules.sticking(faces.iter().copied());
        }
        match self.scoring {
            Some(ScoringArg::Clean) => rules.scoring(Scoring::Clean),
            Some(ScoringArg::Free) => rules.scoring(Scoring::Free),
            None => rules,
        }
    }
}

/// A seed for when none is given, short enough to retype.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..100_000_000)
}
