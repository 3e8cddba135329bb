//! A game that people play from different machines, with no socket or clock.

mod games;
mod lag;
mod messages;
mod mirror;
mod people;
mod request;

use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{fmt, mem, time::Duration};

use games::Games;
use messages::{FromClient, FromServer};
pub use messages::{RoomPhase, RoomView, SeatView};
pub use mirror::{Incoming, Mirror, News, RoomCommand};
use nibbles_core::{Board, Replay};
use people::People;
use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
pub use request::RoomRequest;
use serde::Serialize;

use crate::{Command, Cue, Error, Save, State, text::read_object};

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a message is plain data")
}

/// Something that a [`Room`] has for one of its clients.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outgoing {
    /// Send them this message.
    Send(u64, Arc<str>),
    /// Close their connection, for this reason. They should not try again by themselves.
    Close(u64, String),
}

/// The host's side of a game over a network: its seats, its watchers and its games. It needs the
/// feature `json`.
///
/// A client is any number that you choose for one connection. `now` is the time on any steady
/// clock. [`receive`](Self::receive) each message, [`advance`](Self::advance) the room when its
/// [`deadline`](Self::deadline) comes, and deliver what is [outgoing](Self::take_outgoing).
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
    people: People,
    games: Games,
    random: ChaCha20Rng,
    /// What everyone was last told.
    view: RoomView,
    /// Since when nobody has been here.
    empty_since: Option<Duration>,
    has_closed: bool,
    outgoing: Vec<Outgoing>,
}

impl Room {
    const MAX_MESSAGE: usize = 4 << 10;
    const MAX_WATCHERS: usize = 100;
    /// How long a room that nobody is in lasts.
    pub const EMPTY_TIME: Duration = Duration::from_secs(600);

    /// An empty room. `random` must be fresh and secret: its tokens and seeds come from it.
    pub fn new(request: RoomRequest, random: [u8; 32], now: Duration) -> Self {
        Self {
            people: People::new(request.setup.seats()),
            games: Games::new(request, now),
            random: ChaCha20Rng::from_seed(random),
            view: RoomView::default(),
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
        self.people.disconnect(client);
        self.settle(now);
    }

    /// Notes a client's round trip, which everyone is told between games.
    pub fn set_ping(&mut self, client: u64, ping: Duration, now: Duration) {
        self.people.set_ping(client, ping);
        if self.games.is_between_games() {
            self.settle(now);
        }
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn deadline(&self) -> Option<Duration> {
        let closes = self.empty_since.map(|since| since.saturating_add(Self::EMPTY_TIME));
        self.games.deadline().or(closes).filter(|_| !self.has_closed)
    }

    /// Does what is due, which is at most one tick.
    pub fn advance(&mut self, now: Duration) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        if self.empty_since.is_some() {
            return self.has_closed = true;
        }
        let Some((tick, step)) = self.games.advance(now) else {
            self.settle(now);
            return;
        };
        let step = Arc::from(to_json(&FromServer::Step(step)));
        let board = self.games.session.round().board();
        for client in self.people.clients() {
            self.outgoing.push(Outgoing::Send(client.id, Arc::clone(&step)));
            if let Some(cue) =
                client.wants_cues.then(|| Cue::for_worm(&tick, board, client.seat)).flatten()
            {
                let cue = FromServer::cue(cue, client.seat.and_then(|worm| board.worm(worm)));
                self.outgoing.push(Outgoing::Send(client.id, to_json(&cue).into()));
            }
        }
        if self.games.is_between_games() {
            self.games.finish();
            self.people.set_tally(self.games.session.tally());
            self.settle(now);
        }
    }

    /// What there is to deliver since the last call, in order.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        mem::take(&mut self.outgoing)
    }

    /// Whether this client has joined, to play or to watch.
    pub fn has_joined(&self, client: u64) -> bool {
        self.people.clients().any(|joined| joined.id == client)
    }

    /// Whether it has been empty for [too long](Self::EMPTY_TIME), and should be dropped.
    pub fn has_closed(&self) -> bool {
        self.has_closed
    }

    /// Whether its next call could take long enough to hold up other rooms on the same thread,
    /// because a pilot has a worm or the arena is large.
    pub fn may_be_slow(&self) -> bool {
        let (setup, is_playing) = (self.games.setup(), !self.games.is_between_games());
        let has_pilot = (0..setup.seats().len()).any(|worm| !self.people.is_present(worm));
        is_playing && has_pilot
            || setup.rules().arena().width() * setup.rules().arena().height() > 2500
    }

    /// The game being played, or the last one.
    pub fn board(&self) -> Option<&Board> {
        self.games.board()
    }

    /// The replay of the last game that ended. Nothing else tells a game's seed. No message holds
    /// it: `nibbles-web` serves its text over HTTP.
    pub fn replay(&self) -> Option<&Replay> {
        self.save(None).map(Save::replay)
    }

    /// One of the last four games that ended, counted from 1, or else the last of them.
    pub fn save(&self, game: Option<u64>) -> Option<&Save> {
        let is_wanted = |kept: &&(u64, Save)| game.is_none_or(|game| game == kept.0);
        self.games.saves.iter().find(is_wanted).map(|(_, save)| save)
    }

    fn obey(&mut self, client: u64, message: FromClient, now: Duration) -> Result<(), Error> {
        let seat = self.people.seat_of(client);
        match message {
            FromClient::Join { name, watch, token, cues } => {
                let arrival = people::Arrival { name, token, watches: watch == Some(true) };
                return self.join(client, arrival, cues == Some(true), now);
            }
            FromClient::Steer { command, tick } => {
                let (worm, input) = (seat?, command.parse().map_err(Error::new)?);
                let phase = self.games.session.phase();
                self.board().ok_or(Error::new("no game has begun"))?;
                let aim = self.games.steer(worm, input, tick, now);
                let has_set_off = self.games.session.phase() != phase;
                if let Some(aim) = aim.filter(|_| self.people.wants_cues(client)) {
                    self.send(client, &aim);
                }
                if !has_set_off {
                    return Ok(());
                }
            }
            FromClient::Rename { name } => self.people.rename(seat?, Some(name)),
            FromClient::Ready {} if self.games.is_between_games() => self.people.set_ready(seat?),
            FromClient::Ready {} => seat.map(|_| self.command(Command::Resume, now))?,
            FromClient::Start {} if Some(seat.clone()?) != self.people.leader() => {
                return Err(Error::new("only the first person in the room can start early"));
            }
            FromClient::Start {} if self.games.is_between_games() => self.begin(now),
            FromClient::Start {} => return Err(Error::new("a game is being played")),
            FromClient::Pause {} if seat.clone().map(|_| !self.people.is_solo())? => {
                return Err(Error::new("only someone who plays alone can pause"));
            }
            FromClient::Pause {} => self.command(Command::Pause, now),
            FromClient::Leave {} => {
                self.people.give_up(seat?);
                self.send(client, &FromServer::Seated { you: None, token: None });
                self.keep_to_the_limit(client);
            }
        }
        self.settle(now);
        Ok(())
    }

    fn command(&mut self, command: Command, now: Duration) {
        if !self.games.is_between_games() {
            let _ = self.games.session.command(command, now);
        }
    }

    fn join(
        &mut self,
        client: u64,
        arrival: people::Arrival,
        wants_cues: bool,
        now: Duration,
    ) -> Result<(), Error> {
        let fresh_token = format!("{:016x}{:016x}", self.random.next_u64(), self.random.next_u64());
        if self.games.is_between_games() && self.people.seat_of(client).is_err() {
            self.people.make_room_for(&arrival, now);
        }
        let (seat, displaced) = self.people.join(client, arrival, wants_cues, fresh_token)?;
        if let Some(displaced) = displaced {
            self.send(displaced, &FromServer::Seated { you: None, token: None });
        }
        if self.keep_to_the_limit(displaced.unwrap_or(client)) == Some(client) {
            return Ok(());
        }
        let (you, token) = seat.unzip();
        self.send(client, &FromServer::Seated { you, token });
        if !self.settle(now) {
            self.send(client, &FromServer::Room(self.view.clone()));
        }
        if let Some(state) = self.board().map(State::exact) {
            self.send(client, &FromServer::State(state));
        }
        Ok(())
    }

    /// Turns this client away if it is one watcher too many.
    fn keep_to_the_limit(&mut self, client: u64) -> Option<u64> {
        (self.people.watchers() > Self::MAX_WATCHERS).then(|| {
            let error = format!(
                "the room is full: it has {} watchers, so try again later",
                Self::MAX_WATCHERS
            );
            self.people.disconnect(client);
            self.send(client, &FromServer::Error { error: error.clone() });
            self.outgoing.push(Outgoing::Close(client, error));
            client
        })
    }

    fn begin(&mut self, now: Duration) {
        let people = self.people.begin_game(self.games.session.carries_its_tally());
        self.games.begin(self.random.next_u64(), people, now);
        self.people.seat_pilots(self.games.setup().seats());
        self.people.set_tally(self.games.session.tally());
        let state = State::exact(self.games.session.round().board());
        self.settle(now);
        self.send_to_all(&FromServer::State(state));
    }

    /// Starts, pauses or resumes the game as the people now call for, and tells everyone what has
    /// changed. It says whether it told them anything.
    fn settle(&mut self, now: Duration) -> bool {
        self.people.note_absences(now);
        self.empty_since =
            self.people.clients().next().is_none().then(|| self.empty_since.unwrap_or(now));
        if self.games.is_between_games() && self.people.are_all_ready() {
            self.begin(now);
            return true;
        }
        if !self.games.is_between_games() {
            self.games.session.attend(|worm| self.people.is_present(worm), now);
        }
        let view = self.people.describe(self.games.describe());
        let has_changed = view != self.view;
        if has_changed {
            self.send_to_all(&FromServer::Room(view.clone()));
            self.view = view;
        }
        has_changed
    }

    fn send(&mut self, client: u64, message: &FromServer) {
        self.outgoing.push(Outgoing::Send(client, to_json(message).into()));
    }

    fn send_to_all(&mut self, message: &FromServer) {
        let text: Arc<str> = to_json(message).into();
        self.outgoing
            .extend(self.people.clients().map(|it| Outgoing::Send(it.id, Arc::clone(&text))));
    }
}

// By hand, so that no log can hold a token or the generator.
impl fmt::Debug for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room").field("view", &self.view).finish_non_exhaustive()
    }
}
