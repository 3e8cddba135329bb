//! A game that people play from different machines, with no socket or clock.

mod catalogue;
mod flow;
mod games;
mod lag;
mod members;
mod messages;
mod mirror;
mod obey;
mod records;
mod request;
mod screening;
mod tell;
mod view;

use alloc::{
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{fmt, mem, time::Duration};

use games::Games;
use members::Members;
use messages::FromServer;
pub use mirror::{Incoming, Mirror, News, RoomCommand};
use nibbles_core::Board;
use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
pub use request::RoomRequest;
use serde::Serialize;
pub use view::{PlayerView, RoomPhase, RoomView, SeatView, Standing};

use crate::{Cue, Error, Save, text::read_object};

const SECOND: Duration = Duration::from_secs(1);
/// Rounded up, as a countdown shows them.
fn whole_seconds(time: Duration) -> u32 {
    time.as_nanos().div_ceil(SECOND.as_nanos()) as u32
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a message is plain data")
}

/// Something that a [`Room`] has for one of its clients.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    /// Send them this message.
    Send(u64, Arc<str>),
    /// Close their connection, for this reason. They should not try again by themselves.
    Close(u64, String),
}

/// The host's side of a game over a network: its members, its watchers and its games. It needs the
/// feature `json`.
///
/// A client is any number that you choose for one connection. `now` is the time on any steady
/// clock. [`receive`](Self::receive) each message, [`advance`](Self::advance) the room when its
/// [`deadline`](Self::deadline) comes, and deliver what is [outgoing](Self::take_outgoing).
/// A game's result is in its [save](Self::save), and in each client's [`RoomView`].
///
/// ```
/// use std::time::Duration;
/// use nibbles_play::{Mirror, Outgoing, Room, RoomCommand};
///
/// let mut room = Room::new("{}".parse()?, [7; 32], Duration::ZERO);
/// let mut mirror = Mirror::player("Ann");
/// for command in [RoomCommand::Join, RoomCommand::Ready] {
///     room.receive(1, &mirror.message(command), Duration::ZERO);
/// }
/// while let Some(deadline) = room.deadline() {
///     room.advance(deadline);
/// }
/// for outgoing in room.take_outgoing() {
///     if let Outgoing::Send(1, message) = outgoing {
///         mirror.receive(&message)?;
///     }
/// }
/// assert_eq!(mirror.board(), room.board());
/// # Ok::<(), nibbles_play::Error>(())
/// ```
pub struct Room {
    members: Members,
    games: Games,
    /// For tokens and seeds.
    random: ChaCha20Rng,
    game_ids: ChaCha20Rng,
    /// What everyone was last told.
    view: RoomView,
    start: Option<Start>,
    /// When someone who plays alone was last given their records, and their score then.
    last_kept: (Duration, u32),
    /// The share of a processor that its pilots may begin to use.
    spare_load: f64,
    /// Since when the game has been paused for want of anyone to steer.
    unattended_since: Option<Duration>,
    /// When the view will next change by itself.
    next_change: Option<Duration>,
    /// Since when nobody has been here.
    empty_since: Option<Duration>,
    has_closed: bool,
    outgoing: Vec<Outgoing>,
}

/// A game that has been asked for, though not everyone is ready.
struct Start {
    at: Duration,
    /// The token of the member who asked.
    asker: String,
}

impl Room {
    const MAX_MESSAGE: usize = 4 << 10;
    /// How long a room that nobody is in lasts.
    pub const EMPTY_TIME: Duration = Duration::from_secs(600);

    /// An empty room. `random` must be fresh and secret: its tokens and seeds come from it.
    pub fn new(request: RoomRequest, random: [u8; 32], now: Duration) -> Self {
        let (random, mut game_ids) =
            (ChaCha20Rng::from_seed(random), ChaCha20Rng::from_seed(random));
        game_ids.set_stream(1);
        Self {
            members: Members::default(),
            games: Games::new(request, game_ids.next_u64(), now),
            game_ids,
            random,
            last_kept: (now, 0),
            view: RoomView::default(),
            start: None,
            spare_load: f64::INFINITY,
            unattended_since: None,
            next_change: None,
            empty_since: Some(now),
            has_closed: false,
            outgoing: Vec::new(),
        }
    }

    /// Acts on a client's message. One that cannot be used changes nothing, and gets an `error`.
    pub fn receive(&mut self, client: u64, text: &str, now: Duration) {
        let message = match text.len() {
            ..=Self::MAX_MESSAGE => read_object(text),
            _ => Err(Error::new("the message is too long: the limit is 4 KiB")),
        };
        if let Err(error) = message.and_then(|message| self.obey(client, message, now)) {
            self.send(client, &FromServer::Error { error: error.to_string() });
        }
    }

    /// Notes that a client's connection has gone. Its seat is kept, and a pilot steers meanwhile.
    /// It returns, under any number, by joining from the same [`Mirror`], which holds its token.
    pub fn disconnect(&mut self, client: u64, now: Duration) {
        self.members.disconnect(client);
        self.settle(now);
    }

    /// Notes that a client has stopped answering, or has begun again. Meanwhile it is away.
    pub fn set_silent(&mut self, client: u64, is_silent: bool, now: Duration) {
        if let Ok(client) = self.members.client(client) {
            client.is_silent = is_silent;
            self.settle(now);
        }
    }

    /// Notes a client's round trip, which everyone is told between games.
    pub fn set_ping(&mut self, client: u64, ping: Duration, now: Duration) {
        if let Ok(client) = self.members.client(client) {
            client.ping = ping.as_millis().try_into().ok();
        }
        if self.games.is_between_games() {
            self.settle(now);
        }
    }

    /// Roughly the share of one processor that pilots are using now, its own and those that steer
    /// for people. It is 0 while no game is moving.
    pub fn pilot_load(&self) -> f64 {
        let is_moving = self.games.deadline().is_some() && self.games.screening.is_none();
        if is_moving { self.load_now() } else { 0.0 }
    }

    /// Sets the most that [`pilot_load`](Self::pilot_load) may be as a game begins or goes on.
    /// One that needs more waits, and everyone is told why.
    pub fn set_spare_load(&mut self, load: f64) {
        self.spare_load = load;
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        let closes = self.empty_since.map(|since| since.saturating_add(Self::EMPTY_TIME));
        closes.or(self.games.deadline()).or(self.next_change).filter(|_| !self.has_closed)
    }

    /// Does what is due, which is at most one tick.
    pub fn advance(&mut self, now: Duration) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        } else if self.empty_since.is_some() {
            return self.has_closed = true;
        }
        let Some((tick, step)) = self.games.advance(now) else { return self.settle(now) };
        let step = Arc::from(to_json(&FromServer::Step(step)));
        let Some(board) = self.games.board() else { return };
        for client in &self.members.clients {
            self.outgoing.push(Outgoing::Send(client.id, Arc::clone(&step)));
            let worm = client.told.and_then(|(seat, _)| seat);
            if let Some(cue) =
                client.wants_cues.then(|| Cue::for_worm(&tick, board, worm)).flatten()
            {
                let cue = FromServer::cue(cue, worm.and_then(|worm| board.worm(worm)));
                self.outgoing.push(Outgoing::Send(client.id, to_json(&cue).into()));
            }
        }
        if self.games.screening.is_some() {
            self.settle(now);
        } else if self.games.is_between_games() {
            self.finish();
            self.settle(now);
        } else if self.are_records_due(now) {
            self.hand_over_records(now);
        }
    }

    /// What there is to deliver since the last call, in order.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        mem::take(&mut self.outgoing)
    }

    /// Whether this client has joined, to play or to watch.
    pub fn has_joined(&self, client: u64) -> bool {
        self.members.clients.iter().any(|joined| joined.id == client)
    }

    /// Whether it has been empty for [too long](Self::EMPTY_TIME), and should be dropped.
    pub fn has_closed(&self) -> bool {
        self.has_closed
    }

    /// Whether its next call could take long enough to hold up other rooms on the same thread. A
    /// tick costs only what changes, but a pilot's thinking, seeking through a replay, and writing
    /// out a long game or a large arena cost more.
    pub fn may_be_slow(&self) -> bool {
        let (setup, is_playing) = (self.games.setup(), !self.games.is_between_games());
        let has_pilot = (0..setup.seats().len()).any(|worm| !self.members.steers(worm));
        // Someone who plays alone is handed saves, which draw any maze.
        let arena = setup.rules().arena();
        let writes_the_arena = !is_playing || setup.is_solo() && arena.starts().len() > 0;
        is_playing && has_pilot
            || self.games.screening.is_some()
            || self.board().is_some_and(|board| board.ticks() > 10_000)
            || writes_the_arena && arena.width() * arena.height() > 2500
    }

    /// The game being played, or the last one.
    pub fn board(&self) -> Option<&Board> {
        self.games.board()
    }

    /// One of the last four games that ended, counted from 1, or else the last of them, with its
    /// names and pace. It tells the seed, so `nibbles-web` serves it only over HTTP.
    pub fn save(&self, game: Option<u64>) -> Option<&Save> {
        let is_wanted = |kept: &&(u64, Save)| game.is_none_or(|game| game == kept.0);
        self.games.saves.iter().find(is_wanted).map(|(_, save)| save)
    }
}

// By hand, so that no log can hold a token or the generator.
impl fmt::Debug for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room").field("view", &self.view).finish_non_exhaustive()
    }
}
