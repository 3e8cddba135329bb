//! The commands, and their flags.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use nibbles_play::{Daily, Difficulty, Seat};

use super::{
    game::{GameArgs, RulesArgs, seed},
    look::LookArgs,
};

const PIPE_HELP: &str =
    "Who steers each of 1 to 4 worms: you, greedy, rival, master or perfect [default: you]";
const PILOTS_HELP: &str =
    "Who steers each worm: greedy, rival, master, perfect or bot [default: perfect]";

#[derive(Subcommand)]
pub enum Task {
    /// Play twenty stages with lives and a running score, or a folder of your own
    #[command(
        after_help = "Examples:\n  nibbles-tui campaign\n  nibbles-tui campaign my-levels --list"
    )]
    Campaign(CampaignArgs),
    /// Play today's game, which is the same for everyone
    #[command(
        after_help = "Examples:\n  nibbles-tui daily\n  nibbles-tui daily --date 2027-01-01 --json"
    )]
    Daily(DailyArgs),
    /// Make a room, and show the link with which friends join from a browser or a terminal
    #[cfg(feature = "network")]
    #[command(
        after_help = "Examples:\n  nibbles-tui host 0.2 --name Ann --goal 10\n  nibbles-tui host --watch --worms you,you,you,you\n  nibbles-tui host --server https://example.org/nibbles"
    )]
    Host(super::HostArgs),
    /// Play or watch in a friend's room
    #[cfg(feature = "network")]
    #[command(
        after_help = "Examples:\n  nibbles-tui join http://192.168.1.20:6425/r/k7m2x9qpd --name Bo\n  nibbles-tui join LINK --bot 'python3 mine.py'"
    )]
    Join(super::JoinArgs),
    /// Watch, verify or print a recorded game, or make a GIF of it
    #[command(
        after_help = "Examples:\n  nibbles-tui replay game.nibbles --verify\n  nibbles-tui replay game.nibbles --gif game.gif\n  nibbles-tui replay games/7.nibbles --json --you 0 --from 40 | python3 mine.py"
    )]
    Replay(ReplayArgs),
    /// Play over standard input and output: a command in, a JSON state out, each tick
    #[command(after_help = "A command is up, down, left, right, `click X Y`, or an empty line to \
        carry on.\nWith several `you` worms, separate their commands with `;`.\n\nExample:\n  echo up | nibbles-tui pipe --seed 7")]
    Pipe(PipeArgs),
    /// Let pilots or bots play many games, and show how they did
    #[command(
        after_help = "Example:\n  nibbles-tui simulate --games 100 --worms bot,rival --bot 'python3 mine.py'"
    )]
    Simulate(SimulateArgs),
    /// Play every pair of pilots and bots from both seats, and rate them
    #[command(
        after_help = "Examples:\n  nibbles-tui tournament --games 20 --entrants rival,master,bot --bot 'python3 mine.py'\n  nibbles-tui tournament --games 500 --entrants rival,master --record games --resume"
    )]
    Tournament(TournamentArgs),
    /// List the high scores
    #[command(after_help = "Example:\n  nibbles-tui scores --json")]
    Scores {
        /// Print one JSON object for each score
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  nibbles-tui completions bash > nibbles-tui.bash")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CampaignArgs {
    /// A folder of level files, which are played in the natural order of their names
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Start a new run at this stage, instead of opening the map
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    pub stage: Option<u64>,
    /// Decides where the food falls in a new run [default: a fresh one]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// For a new run: easy, normal or hard [default: as last chosen on the map]
    #[arg(long, value_name = "HOW")]
    pub difficulty: Option<Difficulty>,
    /// List the stages instead of playing them
    #[arg(long)]
    pub list: bool,
    /// Print one JSON object for each stage
    #[arg(long, requires = "list")]
    pub json: bool,
    #[command(flatten)]
    pub look: LookArgs,
}

#[derive(Args)]
pub struct DailyArgs {
    /// The day whose game to play [default: today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub date: Option<Daily>,
    /// Print the day's seed and flags, and play nothing
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub look: LookArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A replay, a save or a high score
    pub file: PathBuf,
    /// Play the game again and check its recorded result
    #[arg(long, conflicts_with = "json")]
    pub verify: bool,
    /// Write an animated GIF of the game
    #[arg(long, value_name = "OUT", conflicts_with_all = ["verify", "json"])]
    pub gif: Option<PathBuf>,
    /// Print every state, as `pipe` does
    #[arg(long)]
    pub json: bool,
    /// Print the states that a bot at this worm was sent, counting the worms from 0
    #[arg(long, value_name = "WORM", requires = "json", allow_negative_numbers = true)]
    pub you: Option<usize>,
    /// The --bot-time that it had
    #[arg(long, value_name = "MS", requires = "you", default_value = "1000", value_parser = count)]
    pub bot_time: u64,
    /// Begin at this tick
    #[arg(long, value_name = "TICK", conflicts_with_all = ["verify", "gif"])]
    #[arg(allow_negative_numbers = true)]
    pub from: Option<u64>,
    #[command(flatten)]
    pub look: LookArgs,
}

#[derive(Args)]
#[command(mut_arg("worms", |worms| worms.help(PIPE_HELP)))]
pub struct PipeArgs {
    /// How many games to play one after another, on the seeds S, S+1, ...
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    #[arg(default_value = "1")]
    pub games: u64,
    /// Write the replay of the last game to FILE
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
#[command(mut_arg("worms", |worms| worms.help(PILOTS_HELP)))]
pub struct SimulateArgs {
    #[command(flatten)]
    pub contest: ContestArgs,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args)]
pub struct TournamentArgs {
    /// Two or more of greedy, rival, master, perfect and bot
    #[arg(long, value_name = "WHO,WHO", value_delimiter = ',', required = true)]
    pub entrants: Vec<Seat>,
    #[command(flatten)]
    pub contest: ContestArgs,
    #[command(flatten)]
    pub rules: RulesArgs,
}

#[derive(Args)]
pub struct ContestArgs {
    /// How many seeds to play: S, S+1, ...
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    pub games: u64,
    /// The program for the next `bot`. It reads states as `pipe` prints them, and answers each
    #[arg(long = "bot", value_name = "COMMAND")]
    pub bots: Vec<String>,
    /// What to call the next `bot` in tables, files and replays
    #[arg(long = "bot-name", value_name = "NAME")]
    pub bot_names: Vec<String>,
    /// The milliseconds that a bot has for an answer, and ten seconds more for its first
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = count)]
    #[arg(default_value = "1000")]
    pub bot_time: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Time a game out after this many ticks
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count)]
    pub max_ticks: Option<u64>,
    /// Write each game's replay to a file in DIR, named after its seed
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Play only the games that DIR lacks, and count those that it has
    #[arg(long, requires = "record")]
    pub resume: bool,
    /// Print the totals as JSON
    #[arg(long)]
    pub json: bool,
}

fn count(text: &str) -> Result<u64, String> {
    let count = text.trim().parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| format!("it must be a whole number from 1 to {}", u64::MAX))
}
