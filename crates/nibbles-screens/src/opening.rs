//! What can be opened over the menu.

use nibbles_play::{Campaign, Entry, Ghost, Pace, RoomRequest, Save, Setup};

/// Something for [`App::open`](crate::App::open).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Opening {
    /// A new game. With a seed, every rematch has it too.
    Play(Setup, Option<u64>),
    /// A game that was left. A stage that is not built in needs its campaign.
    Resume(Entry, Option<Campaign>),
    /// A replay, which plays from its start or else is paused at this tick.
    Watch(Save, Option<u64>),
    /// A race against a ghost, at this pace or else at the ghost's own.
    Race(Box<Ghost>, Option<Pace>),
    /// The map of a campaign, with a seed for its new runs or else a fresh one for each.
    Map(Campaign, Option<u64>),
    /// A new run from this stage, counted from 1, at the difficulty that was last chosen.
    Stage(Campaign, usize, Option<u64>),
    /// A room on a server. The app asks for it with [`Effect::Connect`](crate::Effect::Connect).
    Room(Destination, Role),
}

/// Which room to enter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A new one, which closes when this player leaves.
    Host(Box<RoomRequest>),
    /// The one with this link, as the player typed it.
    Join(String),
}

/// What to do in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Take a seat, and steer.
    Player,
    /// Take no seat.
    Watcher,
    /// Take a seat, and [ask](crate::Effect::Ask) the first bot for every move.
    Bot,
}
