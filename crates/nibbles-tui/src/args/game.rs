//! The flags that describe a game.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, builder::PossibleValuesParser};
use game_os::{Failure, Result};
use nibbles_core::{Level, Rules};
use nibbles_play::{Description, HouseRule, Pace, Seat, Setup, Values, find_level, text::joined};

use crate::files::warning;

/// The flags of a game in real time.
#[derive(Args, Default, PartialEq)]
pub struct LiveArgs {
    /// Seconds per step, from 0.01 to 1 [default: 0.25]
    #[arg(value_name = "T", allow_negative_numbers = true)]
    pub pace: Option<Pace>,
    /// Shorten the step as the worm eats
    #[arg(long)]
    speed_up: bool,
    /// Play games until one worm has won this many
    #[arg(long = "match", value_name = "WINS", allow_negative_numbers = true)]
    wins: Option<u32>,
    #[command(flatten)]
    pub game: GameArgs,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The game")]
pub struct GameArgs {
    /// Who steers each of 1 to 4 worms: you, greedy, rival, master, perfect or bot [default: you]
    #[arg(long, value_name = "WHO,WHO", value_delimiter = ',')]
    worms: Vec<Seat>,
    #[command(flatten)]
    pub rules: RulesArgs,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The game")]
pub struct RulesArgs {
    /// Decides where the food falls [default: a fresh one]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seed)]
    pub seed: Option<u64>,
    /// Free points across and down, each 5 to 250 [default: 19x19]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = size)]
    size: Option<[usize; 2]>,
    #[arg(long, value_name = "NAME|FILE")]
    #[arg(help = format!("A level file, a stage from `campaign --list`, or a built-in maze: {}", joined(Level::built_in_names(), ", ")))]
    level: Option<PathBuf>,
    #[command(flatten)]
    house_rules: HouseRuleArgs,
}

/// A flag for each [`HouseRule`], with a description of those that were given, and their names.
#[derive(Default, PartialEq)]
struct HouseRuleArgs(Description, Vec<&'static str>);

impl LiveArgs {
    /// Whether a flag other than the pace describes a game.
    pub fn has_rules(&self) -> bool {
        *self != Self { pace: self.pace, ..Self::default() }
    }

    pub fn setup(&self, default_seats: &[Seat], default_pace: Pace) -> Result<Setup> {
        let (speed, speed_up, wins) = (self.pace.or(Some(default_pace)), self.speed_up, self.wins);
        let game = self.game.rules.description(self.game.seats(default_seats))?;
        Description { speed, speed_up, wins, ..game }.setup().map_err(Failure::usage)
    }
}

impl GameArgs {
    fn seats<'a>(&'a self, default: &'a [Seat]) -> &'a [Seat] {
        if self.worms.is_empty() { default } else { &self.worms }
    }

    pub fn setup(&self, default_seats: &[Seat]) -> Result<Setup> {
        self.rules.setup(self.seats(default_seats))
    }
}

impl RulesArgs {
    pub fn setup(&self, seats: &[Seat]) -> Result<Setup> {
        self.description(seats)?.setup().map_err(Failure::usage)
    }

    /// The flags that play this seed of their game on the screen.
    pub fn flags(&self, setup: &Setup, bots: &[String], seed: u64) -> Vec<String> {
        let mut flags = vec!["--worms".into(), joined(setup.seats(), ",")];
        let mut add = |flag: &str, value: String| flags.extend([flag.into(), value]);
        bots.iter().for_each(|command| add("--bot", command.clone()));
        self.level.iter().for_each(|level| add("--level", level.display().to_string()));
        self.size.iter().for_each(|size| add("--size", joined(size, "x")));
        add("--seed", seed.to_string());
        let given = HouseRule::ALL.iter().filter(|rule| self.house_rules.1.contains(&rule.name));
        flags.extend(given.map(|rule| format!("--{}={}", rule.name, rule.word(setup.rules()))));
        flags
    }

    fn description(&self, seats: &[Seat]) -> Result<Description> {
        let stem = self.level.as_deref().and_then(Path::file_stem).unwrap_or_default();
        Ok(Description {
            worms: Some(seats.into()),
            size: self.size,
            level: self.level.as_deref().map(load_level).transpose()?,
            level_name: stem.to_string_lossy().into(),
            ..self.house_rules.0.clone()
        })
    }
}

impl Args for HouseRuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(HouseRule::ALL.iter().map(|rule| {
            let usual = rule.word(&Rules::classic());
            let flag = Arg::new(rule.name).long(rule.name);
            let flag = flag.help(format!("{} [default: {usual}]", rule.help));
            let check =
                |word: &str| rule.set(&mut Description::default(), word).map(|()| word.to_owned());
            match rule.values {
                Values::Words(_) if rule.is_switch() => flag
                    .num_args(0..=1)
                    .require_equals(true)
                    .default_missing_value("yes")
                    .value_name("yes|no")
                    .value_parser(check),
                Values::Words(words) => flag
                    .ignore_case(true)
                    .value_name("HOW")
                    .value_parser(PossibleValuesParser::new(words.iter().map(|word| word.0))),
                Values::UpTo(_) | Values::NumberOrNone => {
                    flag.value_name("N").allow_negative_numbers(true).value_parser(check)
                }
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for HouseRuleArgs {
    fn from_arg_matches(found: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(found).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, found: &ArgMatches) -> Result<(), clap::Error> {
        let refusal = |error| clap::Error::raw(clap::error::ErrorKind::ValueValidation, error);
        HouseRule::ALL.iter().try_for_each(|rule| match found.get_one::<String>(rule.name) {
            Some(word) => {
                rule.set(&mut self.0, word).map(|()| self.1.push(rule.name)).map_err(refusal)
            }
            None => Ok(()),
        })
    }
}

fn load_level(source: &Path) -> Result<Level> {
    find_level(source, warning).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Failure::Usage(format!("--level {error}")),
        _ => Failure::Other(error.to_string()),
    })
}

pub(super) fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×']).and_then(|it| side(it.0).zip(side(it.1)));
    sides.map(Into::into).ok_or("a size is WIDTHxHEIGHT, such as 19x19, with sides of 5 to 250")
}
