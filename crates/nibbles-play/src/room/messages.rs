//! The messages of a room, in both directions.

use alloc::{boxed::Box, string::String, vec::Vec};

use nibbles_core::{Board, Direction, Obstacle, Point, Status, Tick, Worm};
use serde::{Deserialize, Serialize};

use serde_json::Value;

use super::{RoomView, Standing, records::KeeperForm};
use crate::{Cue, State, state::Bonus};

/// Every variant has braces, since serde lets one without them have any fields.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum FromClient {
    Join(Join),
    Rename { name: String },
    Remove { name: String },
    Ready {},
    Unready {},
    Away {},
    Back {},
    Ping {},
    Start {},
    Pause {},
    Leave {},
    Seek { tick: u64 },
    Steer { command: String, tick: Option<u64> },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Join {
    pub name: Option<String>,
    pub watch: Option<bool>,
    pub token: Option<String>,
    /// Asks for `cue` and `aim` messages, for a client that has no engine to work them out.
    pub cues: Option<bool>,
    /// Asks for `keep` messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<KeeperForm>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum FromServer {
    Seated {
        you: Option<usize>,
        token: Option<String>,
        #[serde(default)]
        standing: Standing,
    },
    Pong,
    Room(Box<RoomView>),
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
    #[serde(skip_deserializing)]
    Keep {
        records: Vec<Value>,
        drop: Vec<String>,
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
            Cue::Wall(_) => "wall",
        };
        let steps = if let Cue::Wall(steps) = cue { Some(steps) } else { None };
        Self::Cue { cue: name.into(), steps, at: steps.and(worm).and_then(Worm::wall_ahead) }
    }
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
