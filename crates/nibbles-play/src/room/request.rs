//! A game that a room can play.

use alloc::{
    boxed::Box,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, str::FromStr, time::Duration};

use nibbles_core::Rules;
use nibbles_pilot::PilotKind;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::records::id_of;
use crate::{Campaign, Daily, Description, Error, Pace, Save, Seat, Setup, text::read_object};

/// The most of each step that a room's pilots may be expected to think for.
const MAX_THINKING: f64 = 0.5;

/// A game that has been found fit for a [`Room`](crate::Room). As text it is the JSON of a
/// [`Description`], or of a `save` to carry on or a `replay` to watch.
///
/// ```
/// use nibbles_play::RoomRequest;
///
/// let request: RoomRequest = r#"{"worms":["you","you"],"level":"pillars","goal":10}"#.parse()?;
/// assert_eq!(request.setup().title(), "Pillars, goal 10");
/// assert_eq!(request.to_string().parse(), Ok(request));
/// # Ok::<(), nibbles_play::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomRequest {
    pub(super) setup: Setup,
    pub(super) seed: Option<u64>,
    pub(super) stored: Option<Box<Stored>>,
}

/// A game that a client has sent in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stored {
    /// With the id that it was kept under, if it was.
    ToResume(Save, Option<u64>),
    ToWatch(Save),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sent {
    save: Option<String>,
    id: Option<String>,
    replay: Option<String>,
}

impl RoomRequest {
    /// A room for this game. With a seed, every game in it has that one. Each seat of a person or
    /// a bot is open to either.
    ///
    /// # Errors
    ///
    /// If there is no such seat, or the pilots could not keep up with the pace.
    pub fn new(setup: Setup, seed: Option<u64>) -> Result<Self, Error> {
        Self::unlimited(setup, seed)?.within_a_servers_limit()
    }

    /// Reads a request as `parse` does, for a room on the player's own machine. Its pilots may
    /// think for as long as they need.
    ///
    /// # Errors
    ///
    /// If the text is no request.
    pub fn parse_local(text: &str) -> Result<Self, Error> {
        let fields: Map<String, Value> = read_object(text).unwrap_or_default();
        if fields.contains_key("save") || fields.contains_key("replay") {
            return Self::of_stored(read_object(text)?);
        }
        let game: Description = text.parse()?;
        Self::unlimited(game.setup()?, game.seed)
    }

    fn unlimited(setup: Setup, seed: Option<u64>) -> Result<Self, Error> {
        let open = |&seat: &Seat| if seat == Seat::Bot { Seat::You } else { seat };
        let seats: Vec<Seat> = setup.seats().iter().map(open).collect();
        let setup = match setup.occasion() {
            Some(_) => setup,
            None => setup.with_seats(&seats)?,
        };
        if setup.people().next().is_none() {
            return Err(Error::new("a room needs at least one `you` among its worms"));
        }
        let seed = setup.date().map(|date| Daily::on(date).seed()).or(seed);
        Ok(Self { setup, seed, stored: None })
    }

    fn within_a_servers_limit(self) -> Result<Self, Error> {
        // A game pauses when its last person goes, so one of them never needs a pilot.
        if self.load_with(self.setup.people().skip(1).count()) > MAX_THINKING {
            return Err(Error::new(
                "pilots, which also steer for anyone who is away, may think for half of each step \
                 at most: choose a slower speed, a smaller arena or fewer worms",
            ));
        }
        Ok(self)
    }

    /// The room's first game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Uses these rules in place of its own if they are the same, so that the rooms of a server hold
    /// a large arena once between them. It returns whether they are.
    pub fn share_rules(&mut self, rules: &Rules) -> bool {
        (self.setup.rules == *rules).then(|| self.setup.rules = rules.clone()).is_some()
    }

    /// Roughly the share of one processor that the room's own pilots need while it plays.
    pub fn pilot_load(&self) -> f64 {
        self.load_with(0)
    }

    fn load_with(&self, stand_ins: usize) -> f64 {
        match self.stored.as_deref() {
            Some(Stored::ToWatch(_)) => 0.0,
            _ => pilot_load(&self.setup, stand_ins),
        }
    }

    fn of_stored(sent: Sent) -> Result<Self, Error> {
        let read = |text: String| Save::from_text(&text, Pace::default()).map_err(Error::new);
        let (request, stored) = match sent {
            Sent { save: None, id: None, replay: Some(text) } => {
                let save = read(text)?;
                (
                    Self { setup: save.setup().clone(), seed: None, stored: None },
                    Stored::ToWatch(save),
                )
            }
            Sent { save: Some(text), id, replay: None } => {
                let (save, id) =
                    (read(text)?, id.map(|id| u64::from_str_radix(&id, 16)).transpose());
                if !save.is_unfinished() {
                    return Err(Error::new("that game has ended: it can only be watched"));
                } else if !save.setup().is_solo() || save.setup().seats().contains(&Seat::Bot) {
                    return Err(Error::new(
                        "only a game of one person, with no bots, can be carried on here",
                    ));
                }
                let run = save.setup().run().filter(|run| run.source.is_empty()).cloned();
                let is_alike = |stage: Setup| {
                    (stage.rules(), stage.seats()) == (save.setup().rules(), save.setup().seats())
                };
                if run.is_some_and(|run| !Campaign::built_in().setup(run).is_some_and(is_alike)) {
                    return Err(Error::new(
                        "that game does not have the rules and worms of its stage",
                    ));
                }
                let id = id.or(Err(Error::new("`id` is the 16 digits that came with the save")))?;
                (Self::unlimited(save.setup().clone(), None)?, Stored::ToResume(save, id))
            }
            _ => return Err(Error::new("give either `save`, with its `id`, or `replay`")),
        };
        Ok(Self { stored: Some(stored.into()), ..request })
    }
}

/// The share of a processor that a game's pilots need, with so many more that steer for people.
pub(super) fn pilot_load(setup: &Setup, stand_ins: usize) -> f64 {
    let arena = setup.rules().arena();
    // Every pilot surveys the arena, and `master` searches too.
    let microseconds = |kind| {
        arena.width() * arena.height() / 8 + if kind == PilotKind::Master { 1500 } else { 0 }
    };
    let own = |seat: &Seat| if let Seat::Pilot(kind) = seat { microseconds(*kind) } else { 0 };
    let all =
        setup.seats().iter().map(own).sum::<usize>() + stand_ins * microseconds(PilotKind::Rival);
    Duration::from_micros(all as u64).div_duration_f64(setup.pace_after(u32::MAX).step())
}

impl FromStr for RoomRequest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_local(text)?.within_a_servers_limit()
    }
}

impl fmt::Display for RoomRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = match self.stored.as_deref() {
            Some(Stored::ToResume(save, id)) => {
                return json!({ "save": save.to_string(), "id": id.map(id_of) }).fmt(f);
            }
            Some(Stored::ToWatch(save)) => return json!({ "replay": save.to_string() }).fmt(f),
            None => self.setup.json(),
        };
        self.seed.into_iter().for_each(|seed| game["seed"] = seed.to_string().into());
        game.fmt(f)
    }
}
