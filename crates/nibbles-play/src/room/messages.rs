//! The messages of a room, in both directions.

use alloc::{string::String, vec::Vec};

use nibbles_core::{Board, Direction, Obstacle, Point, Status, Tick, Worm};
use serde::{Deserialize, Serialize};

use crate::{Cue, Earnings, State, Verdict, state::Bonus};

/// Every variant has braces, since serde lets one without them have any fields.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum FromClient {
    Join {
        name: Option<String>,
        watch: Option<bool>,
        token: Option<String>,
        /// Asks for `cue` and `aim` messages, for a client that has no engine to work them out.
        cues: Option<bool>,
    },
    Rename {
        name: String,
    },
    Ready {},
    Start {},
    Pause {},
    Leave {},
    Steer {
        command: String,
        tick: Option<u64>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum FromServer {
    Seated {
        you: Option<usize>,
        token: Option<String>,
    },
    Room(RoomView),
    State(State),
    Step(Step),
    Error {
        error: String,
    },
    #[serde(skip_deserializing)]
    Cue {
        cue: String,
        steps: Option<usize>,
        at: Option<Point>,
    },
    /// What a click did. With no `way`, it was straight back.
    #[serde(skip_deserializing)]
    Aim {
        at: (f64, f64),
        way: Option<Direction>,
    },
    #[serde(other)]
    Unknown,
}

impl FromServer {
    pub fn cue(cue: Cue, worm: Option<Worm<'_>>) -> Self {
        let name = match cue {
            Cue::Eat => "eat",
            Cue::BonusFell => "bonus_fell",
            Cue::BonusTaken => "bonus_taken",
            Cue::Portal => "portal",
            Cue::Crash => "crash",
            Cue::Win => "win",
            Cue::Defeat => "defeat",
            Cue::Wall(steps) => {
                return Self::Cue {
                    cue: "wall".into(),
                    steps: Some(steps),
                    at: worm.and_then(Worm::wall_ahead),
                };
            }
        };
        Self::Cue { cue: name.into(), steps: None, at: None }
    }
}

/// Who is in a room, and where it stands: its `room` message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RoomView {
    /// Where it stands.
    pub phase: RoomPhase,
    /// One for each worm.
    pub seats: Vec<SeatView>,
    /// How many only watch.
    pub watchers: usize,
    /// The number on show in a countdown.
    pub countdown: Option<u8>,
    /// The seat that may start a game without waiting.
    pub leader: Option<usize>,
    /// How many games have begun.
    pub games: u64,
    /// The rules in a few words.
    pub title: String,
    /// The seconds of a game's first step.
    pub speed: f64,
    /// Whether the steps get shorter as the worms eat.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub speed_up: bool,
    /// Whether someone chose the seed, and so could know where the food will fall.
    pub seed_chosen: bool,
    /// How the last game ended, until the next begins.
    pub result: Option<Verdict>,
    /// The wins that take a match, if the room plays one.
    #[serde(rename = "match")]
    pub wins_needed: Option<u32>,
    /// What that game earned someone who plays alone.
    pub earned: Option<Earnings>,
    pub(super) run: Option<RunView>,
}

/// Where a room stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomPhase {
    /// No game has begun.
    #[default]
    Lobby,
    /// A game is about to begin, or to go on.
    Countdown,
    /// The worms are moving.
    Playing,
    /// A game has ended, and the next begins when everyone is ready.
    Ended,
    /// Nobody is there, or the one player asked for a pause. A phase of a later release is read as this.
    #[serde(other)]
    Paused,
}

/// One seat in a [`RoomView`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SeatView {
    /// Who has it. It is `None` if it is free.
    pub name: Option<String>,
    /// The name of the pilot that always has it.
    pub pilot: Option<String>,
    /// Whether they are ready for the next game.
    pub ready: bool,
    /// Whether they have lost the connection.
    pub away: bool,
    /// The games that they have won here.
    pub wins: u32,
    /// Their round trip, in milliseconds.
    pub ping: Option<u32>,
}

/// A run through the campaign. Once a game has ended, it is counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RunView {
    pub stage: usize,
    pub stages: usize,
    pub lives: u32,
    pub score: u32,
    pub intro: String,
    /// Whether a stage has just been won.
    pub won: bool,
}

/// What one tick changed. A field that is `None` did not change, and is left out.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Step {
    pub tick: u64,
    pub worms: Vec<WormStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    food: Option<Option<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foods: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bonus: Option<Option<Bonus>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winners: Option<Vec<usize>>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct WormStep {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head: Option<Point>,
    pub length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eaten: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growing: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crash: Option<Obstacle>,
}

/// What a board was like before a tick, so that a step can say only what changed.
pub(super) struct Before {
    worms: Vec<(Direction, [u32; 3])>,
    foods: Vec<Point>,
    bonus: Option<Bonus>,
}

impl Before {
    pub fn of(board: &Board) -> Self {
        let worm = |worm: Worm<'_>| (worm.heading(), [worm.score(), worm.eaten(), worm.growing()]);
        Self {
            worms: board.worms().map(worm).collect(),
            foods: board.foods().collect(),
            bonus: Bonus::on(board),
        }
    }

    pub fn step_to(self, board: &Board, tick: &Tick) -> Step {
        fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
            (old != new).then_some(new)
        }
        let worm = |(worm, (heading, [score, eaten, growing])): (Worm<'_>, (_, [_; 3]))| {
            let crash = worm.crash().filter(|_| tick.event(worm.index()).is_some());
            WormStep {
                head: worm.is_alive().then(|| worm.head()),
                length: worm.length(),
                heading: changed(heading, worm.heading()),
                score: changed(score, worm.score()),
                eaten: changed(eaten, worm.eaten()),
                growing: changed(growing, worm.growing()),
                crash: crash.map(|crash| crash.obstacle),
            }
        };
        Step {
            tick: board.ticks(),
            worms: board.worms().zip(self.worms).map(worm).collect(),
            status: changed(Status::Running, board.status()),
            food: changed(self.foods.first().copied(), board.food()),
            foods: changed(self.foods, board.foods().collect()),
            bonus: changed(self.bonus, Bonus::on(board)),
            winners: crate::state::winners(board),
        }
    }
}
