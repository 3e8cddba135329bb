//! What a room is asked to play, and its form as JSON.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{fmt, str::FromStr, time::Duration};

use nibbles_core::{Arena, Level, Overrides, Reversal};
use nibbles_pilot::PilotKind;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::RoomError;
use crate::{Campaign, Daily, Pace, Seat, Setup, built_in_level, text::joined};

/// The most of each step that a room's pilots may be expected to think for.
const MAX_THINKING: f64 = 0.5;

/// The game that a [`Room`](crate::Room) plays. As text it is the JSON that makes a room, in
/// which a maze is a level file.
///
/// Its fields are all optional: `worms`, `speed`, `speed_up`, `size`, `level`, `maze`, `wrap`,
/// `reversal`, `foods`, `growth`, `bonus`, `goal`, `seed`, `daily`, `stage` and `difficulty`. Any
/// other is refused.
///
/// ```
/// use nibbles_play::RoomRequest;
///
/// let request: RoomRequest = r#"{"worms":["you","you"],"level":"pillars","goal":10}"#.parse()?;
/// assert_eq!(request.setup().rules_name(), "Pillars, goal 10");
/// assert_eq!(request.to_string().parse(), Ok(request));
/// # Ok::<(), nibbles_play::RoomError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomRequest {
    pub(super) setup: Setup,
    pub(super) seed: Option<u64>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Form {
    worms: Option<Vec<String>>,
    speed: Option<f64>,
    speed_up: Option<bool>,
    size: Option<[usize; 2]>,
    level: Option<String>,
    maze: Option<String>,
    wrap: Option<bool>,
    reversal: Option<Reversal>,
    foods: Option<usize>,
    growth: Option<u32>,
    bonus: Option<bool>,
    /// `null` lifts a level's goal.
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    goal: Option<Option<u32>>,
    seed: Option<String>,
    daily: Option<String>,
    stage: Option<usize>,
    difficulty: Option<String>,
}

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(value).map(Some)
}

impl RoomRequest {
    /// A room for this game. With a seed, every game in it has that one. Each seat of a person or
    /// a bot is open to either. A room keeps a tally of wins, and so plays no match.
    ///
    /// # Errors
    ///
    /// If there is no such seat, or the pilots could not keep up with the pace.
    pub fn new(setup: Setup, seed: Option<u64>) -> Result<Self, RoomError> {
        let open = |&seat: &Seat| if seat == Seat::Bot { Seat::You } else { seat };
        let seats: Vec<Seat> = setup.seats().iter().map(open).collect();
        let setup = match setup.occasion() {
            Some(_) => setup,
            None => setup.with_match(None).with_seats(&seats).map_err(RoomError::new)?,
        };
        let request =
            Self { seed: setup.date().map(|date| Daily::on(date).seed()).or(seed), setup };
        // A game pauses when its last person goes, so one of them never needs a pilot.
        let Some(stand_ins) = request.setup.people().count().checked_sub(1) else {
            return Err(RoomError::new("a room needs at least one `you` among its worms"));
        };
        let stand_ins = stand_ins as f64 * request.thinking(request.setup.stand_in());
        if request.pilot_load() + stand_ins > MAX_THINKING {
            return Err(RoomError::new(
                "pilots, which also steer for anyone who is away, may think for half of each step \
                 at most: choose a slower speed, a smaller arena or fewer worms",
            ));
        }
        Ok(request)
    }

    /// The room's first game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Roughly the share of one processor that the room's own pilots need while it plays.
    pub fn pilot_load(&self) -> f64 {
        let pilot =
            |seat: &Seat| if let Seat::Pilot(kind) = seat { self.thinking(*kind) } else { 0.0 };
        self.setup.seats().iter().map(pilot).sum()
    }

    /// The share of the shortest step that one move takes. Every pilot surveys the arena, and `master` searches too.
    fn thinking(&self, kind: PilotKind) -> f64 {
        let arena = self.setup.rules().arena();
        let search = if kind == PilotKind::Master { 1500 } else { 0 };
        let time = Duration::from_micros((arena.width() * arena.height() / 8 + search) as u64);
        time.div_duration_f64(self.setup.pace_after(u32::MAX).step())
    }
}

impl Form {
    /// An error names the field that is of the wrong kind.
    fn read(text: &str) -> Result<Self, RoomError> {
        let fields: Map<String, Value> = super::read_object(text)?;
        for (name, value) in &fields {
            let alone = Self::deserialize(json!({ name: value }));
            alone.map_err(|error| RoomError::new(format!("`{name}`: {error}")))?;
        }
        Self::deserialize(fields).map_err(RoomError::new)
    }

    fn setup(mut self) -> Result<Setup, RoomError> {
        let (daily, stage, difficulty) =
            (self.daily.take(), self.stage.take(), self.difficulty.take());
        let games = [daily.is_some(), stage.is_some(), self != Self::default()];
        if games.into_iter().filter(|&is_given| is_given).count() > 1
            || difficulty.is_some() && stage.is_none()
        {
            return Err(RoomError::new(
                "`daily` stands alone, and `stage` with only `difficulty` and `seed`: they have rules and seats of their own",
            ));
        }
        if let Some(date) = daily {
            return Ok(Daily::on(date.parse().map_err(RoomError::new)?).setup());
        }
        if let Some(stage) = stage {
            let difficulty = difficulty.map(|it| it.parse()).transpose().map_err(RoomError::new)?;
            let campaign = Campaign::built_in();
            let refusal =
                || RoomError(format!("the campaign has stages 1 to {}", campaign.stages().len()));
            return campaign.start(stage, difficulty.unwrap_or_default()).ok_or_else(refusal);
        }
        let level: Level = match (self.size, self.level, self.maze) {
            (None, None, None) => Arena::classic().into(),
            (Some([width, height]), None, None) => {
                Arena::open(width, height).map_err(RoomError::new)?.into()
            }
            (None | Some([19, 19]), Some(name), None) => {
                built_in_level(&name).ok_or_else(|| {
                    let names = joined(Level::built_in_names(), ", ");
                    RoomError(format!(
                        "`level` is one of {names}: send a maze of your own as the text `maze`"
                    ))
                })?
            }
            (None, None, Some(text)) => {
                text.parse().map_err(|error| RoomError(format!("`maze`: {error}")))?
            }
            _ => return Err(RoomError::new("give only one of `size`, `level` and `maze`")),
        };
        let seats = self.worms.unwrap_or(vec!["you".into()]);
        let seats: Result<Vec<Seat>, _> = seats.iter().map(|seat| seat.parse()).collect();
        let mut overrides = Overrides::default();
        (overrides.wrap, overrides.reversal, overrides.bonus) =
            (self.wrap, self.reversal, self.bonus);
        (overrides.foods, overrides.growth, overrides.goal) = (self.foods, self.growth, self.goal);
        let setup = Setup::on_level(&level, &seats.map_err(RoomError::new)?, &overrides);
        let pace = self.speed.map(Pace::from_seconds).transpose().map_err(RoomError::new)?;
        Ok(setup
            .map_err(RoomError::new)?
            .with_pace(pace.unwrap_or_default())
            .with_speed_up(self.speed_up == Some(true)))
    }
}

impl FromStr for RoomRequest {
    type Err = RoomError;

    fn from_str(text: &str) -> Result<Self, RoomError> {
        let mut form = Form::read(if text.trim().is_empty() { "{}" } else { text })?;
        let refusal =
            |_| RoomError(format!("`seed` is a whole number from 0 to {}, in quotes", u64::MAX));
        let seed = form.seed.take().map(|seed| seed.trim().parse()).transpose().map_err(refusal)?;
        Self::new(form.setup()?, seed)
    }
}

impl fmt::Display for RoomRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (setup, rules, arena) = (&self.setup, self.setup.rules(), self.setup.rules().arena());
        let (is_open, name) = (arena.starts().len() == 0, setup.level_name().unwrap_or_default());
        let run = setup.run().filter(|run| run.source.is_empty());
        let game = Form {
            worms: Some(setup.seats().iter().map(Seat::to_string).collect()),
            speed: Some(setup.pace().seconds()),
            speed_up: Some(setup.speeds_up()),
            size: is_open.then_some([arena.width(), arena.height()]),
            level: None,
            maze: (!is_open).then(|| format!("name = {name}\n{}", Level::from(arena.clone()))),
            wrap: Some(arena.wraps()),
            reversal: Some(rules.reversal()),
            foods: Some(rules.foods()),
            growth: Some(rules.growth()),
            bonus: Some(rules.has_bonus()),
            goal: Some(rules.goal()),
            ..Form::default()
        };
        let form = Form {
            seed: self.seed.map(|seed| seed.to_string()),
            daily: setup.date().map(|date| date.to_string()),
            stage: run.map(|run| run.stage),
            difficulty: run.map(|run| run.difficulty.to_string()),
            ..if setup.date().is_some() || run.is_some() { Form::default() } else { game }
        };
        f.write_str(&super::to_json(&form))
    }
}
