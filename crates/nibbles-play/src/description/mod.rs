//! Which game to play, as flags, a menu, a request or keyword arguments say it.

mod house_rules;
#[cfg(feature = "json")]
mod json;

use alloc::{format, string::String, vec::Vec};

pub use house_rules::{HouseRule, Values};
use nibbles_core::{Arena, Level, Overrides, RulesError};

use crate::{Campaign, Daily, Difficulty, Error, Pace, Seat, Setup};

/// Which game to play. What is left out is as the level has it, or else as in the classic game.
///
/// With the feature `json` it parses from the JSON that makes a room.
///
/// ```
/// use nibbles_play::{Description, Seat, built_in_level};
///
/// let mut game = Description { level: built_in_level("pillars"), ..Description::default() };
/// (game.worms, game.rules.foods) = (Some(vec![Seat::You; 2]), Some(3));
/// assert_eq!(game.setup()?.title(), "Pillars, 3 foods");
/// # Ok::<(), nibbles_play::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    /// Who steers each worm.
    pub worms: Option<Vec<Seat>>,
    /// The time of the first step.
    pub speed: Option<Pace>,
    /// Whether steps [get shorter](Setup::with_speed_up).
    pub speed_up: bool,
    /// The free points across and down, in place of a level.
    pub size: Option<[usize; 2]>,
    /// The maze, with its own settings.
    pub level: Option<Level>,
    /// What to call a level that gives itself no name.
    pub level_name: String,
    /// The [house rules](HouseRule), which win over the level's settings.
    pub rules: Overrides,
    /// The wins that take a match.
    pub wins: Option<u32>,
    /// The seed of every game.
    pub seed: Option<u64>,
    /// The game of a day. It takes nothing else.
    pub daily: Option<Daily>,
    /// The stage of the built-in campaign from which to begin a run. It takes only a difficulty
    /// and a seed.
    pub stage: Option<usize>,
    /// How hard that run is.
    pub difficulty: Option<Difficulty>,
}

impl Description {
    /// Checks it, and gives the game.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or two do not go together.
    pub fn setup(&self) -> Result<Setup, Error> {
        let &Self { seed, daily, stage, difficulty, .. } = self;
        let has_rules = *self != Self { seed, daily, stage, difficulty, ..Self::default() };
        match (daily, stage, difficulty, has_rules) {
            (None, None, None, _) => self.own_game(),
            (Some(day), None, None, false) if seed.is_none_or(|it| it == day.seed()) => {
                Ok(day.setup())
            }
            (None, Some(stage), _, false) => {
                let campaign = Campaign::built_in();
                let stages = campaign.stages().len();
                let refusal = Error::new(format!("the campaign has stages 1 to {stages}"));
                campaign.start(stage, difficulty.unwrap_or_default()).ok_or(refusal)
            }
            _ => Err(Error::new(
                "`daily` stands alone, and `stage` with only `difficulty` and `seed`: they have \
                 rules and seats of their own",
            )),
        }
    }

    fn own_game(&self) -> Result<Setup, Error> {
        let size_of = |level: &Level| [level.arena().width(), level.arena().height()];
        let level = match (self.level.clone(), self.size) {
            (Some(level), size) if size.is_none_or(|size| size == size_of(&level)) => level,
            (Some(_), _) => return Err(Error::new("a level has its own size: leave out `size`")),
            (None, None) => Arena::classic().into(),
            (None, Some([width, height])) => Arena::open(width, height)
                .map_err(|error| Error::new(format!("`size`: {error}")))?
                .into(),
        };
        let seats = self.worms.as_deref().unwrap_or(&[Seat::You]);
        let setup = Setup::on_level(&level, seats, &self.rules).map_err(|error| match error {
            RulesError::WormCount(_) | RulesError::TooFewStarts { .. } => {
                Error::new(format!("`worms`: {error}"))
            }
            error => Error::new(error),
        })?;
        if self.wins.is_some_and(|wins| wins == 0 || seats.len() == 1) {
            return Err(Error::new("a match takes 1 or more wins, and several worms"));
        }
        Ok(setup
            .with_level_name(level.name().unwrap_or(&self.level_name))
            .with_pace(self.speed.unwrap_or_default())
            .with_speed_up(self.speed_up)
            .with_match(self.wins))
    }
}
