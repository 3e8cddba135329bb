//! What a room tells everyone of itself.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{Verdict, session::stand_in_name};

/// Who is in a room, and where it stands: its `room` message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RoomView {
    /// Where it stands.
    pub phase: RoomPhase,
    /// One for each worm.
    pub seats: Vec<SeatView>,
    /// Who plays the game that is on, or played the last, whoever has the seats now.
    pub line_up: Vec<PlayerView>,
    /// How many are connected and have no seat.
    pub watchers: usize,
    /// The names of those among them who will be seated, in order.
    pub waiting: Vec<String>,
    /// The names of those who have left since a game last began.
    pub gone: Vec<String>,
    /// The seconds until a game starts with whoever is ready.
    pub starts_in: Option<u32>,
    /// Whether a game is due, but must wait for the server's pilots.
    pub busy: bool,
    /// The number on show in a countdown.
    pub countdown: Option<u8>,
    /// The seat of the most senior person who is there. They may start at once, and remove others.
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
    /// The stars that a stage has just earned.
    pub stars: Option<u8>,
    /// In a room that shows a stored game, its ticks.
    pub replay_ticks: Option<u64>,
    pub(super) daily: Option<String>,
    pub(super) best_key: Option<String>,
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
    /// Whether they have lost the connection, or are looking elsewhere.
    pub away: bool,
    /// If so, between games, the seconds until a newcomer can have the seat.
    pub held: Option<u32>,
    /// The games that they have won here.
    pub wins: u32,
    /// Their round trip, in milliseconds.
    pub ping: Option<u32>,
}

/// Who has one worm in a [`RoomView`]'s line-up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlayerView {
    /// Their name as the game began.
    pub name: String,
    /// The games that they had won, with this one once it has ended.
    pub wins: u32,
    /// Whether a pilot is steering it now.
    pub piloted: bool,
}

/// What place a client has in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It has a seat.
    Seated,
    /// It will be given one, between games, when one is free.
    Waiting,
    /// A newer connection has come with its token, and steers in its place.
    Replaced,
    /// It only watches.
    #[default]
    #[serde(other)]
    Watching,
}

/// A run through the campaign. Once a game has ended, it is counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RunView {
    pub stage: usize,
    pub stages: usize,
    #[serde(default)]
    pub difficulty: String,
    pub lives: u32,
    pub score: u32,
    pub intro: String,
    /// Whether a stage has just been won.
    pub won: bool,
}

impl RoomView {
    /// A name for each worm of the game that is on, or was last.
    pub fn names(&self) -> Vec<String> {
        self.players().into_iter().map(|player| player.name).collect()
    }

    /// The line-up. A server of an earlier release sends none, so then it is whoever is seated.
    pub fn players(&self) -> Vec<PlayerView> {
        let seated = self.seats.iter().enumerate().map(|(worm, seat)| PlayerView {
            name: seat.name.clone().unwrap_or_else(|| stand_in_name(worm)),
            wins: seat.wins,
            piloted: seat.away,
        });
        if self.line_up.is_empty() { seated.collect() } else { self.line_up.clone() }
    }
}
