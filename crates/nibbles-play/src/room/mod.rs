//! A game that people play from different machines, with no socket or clock.

mod catalogue;
mod games;
mod lag;
mod members;
mod messages;
mod mirror;
mod obey;
mod records;
mod request;
mod screening;
mod view;

use alloc::{
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{fmt, mem, time::Duration};

use games::Games;
use members::{Member, Members, Place};
use messages::FromServer;
pub use mirror::{Incoming, Mirror, News, RoomCommand};
use nibbles_core::{Board, Replay};
use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
pub use request::RoomRequest;
use serde::Serialize;
pub use view::{PlayerView, RoomPhase, RoomView, SeatView, Standing};

use crate::{Cue, Error, Save, Seat, State, session::stand_in_name, text::read_object};

const SECOND: Duration = Duration::from_secs(1);
/// How often someone who plays alone is given their save, and how soon again after a meal.
const KEEP_INTERVAL: Duration = Duration::from_secs(2);
const KEEP_A_MEAL: Duration = Duration::from_millis(200);
/// How long a game that nobody is steering may keep someone from a seat.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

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
        if is_moving { self.load_without(|worm| !self.members.steers(worm)) } else { 0.0 }
    }

    /// Sets the most that [`pilot_load`](Self::pilot_load) may be as a game begins or goes on. One that needs
    /// more waits, and everyone is told why.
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
        let (kept_at, kept_score) = self.last_kept;
        let wait = if self.lone_score() > kept_score { KEEP_A_MEAL } else { KEEP_INTERVAL };
        if self.games.screening.is_some() {
            self.settle(now);
        } else if self.games.is_between_games() {
            self.finish();
            self.settle(now);
        } else if now.saturating_sub(kept_at) >= wait {
            self.hand_over_records(now);
        }
    }

    fn lone_score(&self) -> u32 {
        let worm = self.games.setup().people().next();
        worm.and_then(|worm| self.board()?.worm(worm)).map_or(0, |worm| worm.score())
    }

    /// A save holds the seed, so it goes only to the one person of a game that has no other.
    fn hand_over_records(&mut self, now: Duration) {
        self.last_kept = (now, self.lone_score());
        let player = self.members.all.iter().find(|member| member.worm.is_some());
        let id = player.and_then(|member| member.client).filter(|_| self.games.setup().is_solo());
        let client = self.members.clients.iter().find(|client| Some(client.id) == id);
        if let Some((id, keeper)) = client.and_then(|it| Some((it.id, it.keeper.as_ref()?))) {
            let (records, drop) = keeper.records(&self.games.session, now);
            self.send(id, &FromServer::Keep { records, drop });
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

    /// Whether its next call could take long enough to hold up other rooms on the same thread,
    /// because a pilot has a worm, the arena is large, the game is long to write out, or it can seek through a replay.
    pub fn may_be_slow(&self) -> bool {
        let (setup, is_playing) = (self.games.setup(), !self.games.is_between_games());
        let has_pilot = (0..setup.seats().len()).any(|worm| !self.members.steers(worm));
        is_playing && has_pilot
            || self.games.screening.is_some()
            || self.board().is_some_and(|board| board.ticks() > 10_000)
            || setup.rules().arena().width() * setup.rules().arena().height() > 2500
    }

    /// The game being played, or the last one.
    pub fn board(&self) -> Option<&Board> {
        self.games.board()
    }

    /// The replay of the last game that ended.
    pub fn replay(&self) -> Option<&Replay> {
        self.save(None).map(Save::replay)
    }

    /// One of the last four games that ended, counted from 1, or else the last of them, with its
    /// names and pace. It tells the seed, so `nibbles-web` serves it only over HTTP.
    pub fn save(&self, game: Option<u64>) -> Option<&Save> {
        let is_wanted = |kept: &&(u64, Save)| game.is_none_or(|game| game == kept.0);
        self.games.saves.iter().find(is_wanted).map(|(_, save)| save)
    }

    /// With pilots at the people's worms that `is_absent` picks.
    fn load_without(&self, is_absent: impl Fn(usize) -> bool) -> f64 {
        let setup = self.games.setup();
        request::pilot_load(setup, setup.people().filter(|&worm| is_absent(worm)).count())
    }

    fn has_a_seat_to_give(&self, now: Duration) -> bool {
        self.games.is_between_games() && self.members.open_seat(self.games.setup(), now).is_some()
    }

    fn seat_those_who_wait(&mut self, now: Duration) {
        self.members.note_absences(now);
        if self.games.is_between_games() {
            self.members.fill_seats(self.games.setup(), now);
        }
    }

    fn finish(&mut self) {
        self.games.finish();
        self.members.credit(self.games.session.tally());
    }

    /// Tells the session who is there. A game that its people have left makes way for a newcomer.
    fn attend(&mut self, now: Duration) {
        let is_held_up = self.is_held_in_a_pause();
        self.games.session.attend(|worm| self.members.steers(worm) && !is_held_up, now);
        let is_attended = self.games.setup().people().any(|worm| self.members.steers(worm));
        self.unattended_since = (!is_attended).then(|| self.unattended_since.unwrap_or(now));
        if self.unattended_since.is_some_and(|since| now.saturating_sub(since) >= ABANDONED_AFTER)
            && self.members.all.iter().any(Member::is_waiting)
            && self.members.open_seat(self.games.setup(), now).is_some()
        {
            self.games.session.stop(now);
            self.finish();
        }
    }

    /// A paused game uses none of the pilots' budget, so it needs its share again to go on.
    fn is_held_in_a_pause(&self) -> bool {
        self.view.phase == RoomPhase::Paused
            && !self.games.is_between_games()
            && self.games.setup().people().any(|worm| self.members.steers(worm))
            && self.load_without(|worm| !self.members.steers(worm)) > self.spare_load.max(0.0)
    }

    /// Whether a game is due, and if so whether it must wait for the server.
    fn is_held_up(&mut self, now: Duration) -> Option<bool> {
        let can_start = |worm| self.members.in_seat(worm).is_some_and(Member::can_start);
        self.start.take_if(|_| !self.members.all.iter().any(Member::can_start));
        let is_asked_for = self.start.as_ref().is_some_and(|start| start.at <= now);
        let is_due = is_asked_for || self.games.setup().people().all(can_start);
        (is_due && self.games.is_between_games() && self.games.screening.is_none())
            .then(|| self.load_without(|worm| !can_start(worm)) > self.spare_load.max(0.0))
    }

    fn begin(&mut self, now: Duration) {
        let is_newcomer = |member: &Member| member.seat().is_some() && member.worm.is_none();
        if self.games.setup().is_solo()
            && !self.games.is_private
            && self.members.all.iter().any(is_newcomer)
        {
            self.games.start_afresh(now);
        }
        self.members.line_up(self.games.session.carries_its_tally());
        let person = |worm| match self.members.in_seat(worm) {
            Some(member) => (member.name.clone(), member.wins),
            None => (stand_in_name(worm), 0),
        };
        let people = self.games.setup().people().map(person).collect();
        self.games.begin([self.random.next_u64(), self.game_ids.next_u64()], people, now);
        (self.start, self.unattended_since) = (None, None);
        self.attend(now);
    }

    /// Seats people, and starts, pauses or resumes the game as they now call for. Then it tells
    /// everyone what has changed.
    fn settle(&mut self, now: Duration) {
        self.members.note_absences(now);
        if !self.games.is_between_games() {
            self.attend(now);
        }
        self.seat_those_who_wait(now);
        let is_held_up = self.is_held_up(now);
        if is_held_up == Some(false) {
            self.begin(now);
        }
        self.empty_since = self.members.clients.is_empty().then(|| self.empty_since.unwrap_or(now));
        self.tell_standings();
        let busy = is_held_up == Some(true) || self.is_held_in_a_pause();
        let view = RoomView { busy, ..self.describe(now) };
        self.next_change = self.next_change(&view, now);
        // Before the result, so that a client knows what it has kept when it shows that.
        if view.phase != self.view.phase
            && matches!(view.phase, RoomPhase::Paused | RoomPhase::Ended)
        {
            self.hand_over_records(now);
        }
        if view != self.view {
            self.send_to_all(&FromServer::Room(view.clone().into()));
            self.view = view;
        }
        if is_held_up == Some(false) {
            self.send_to_all(&FromServer::State(State::exact(self.games.session.round().board())));
        }
    }

    /// When a count in this view next goes down, or what it waits for should be looked at again.
    fn next_change(&self, view: &RoomView, now: Duration) -> Option<Duration> {
        let seated = self.members.all.iter().filter(|member| member.seat().is_some());
        let holds = seated.filter_map(|it| it.hold(now)).filter(|_| self.games.is_between_games());
        let start = self.start.as_ref().map(|start| start.at.saturating_sub(now));
        let is_waiting = view.busy || view.phase == RoomPhase::Paused && !view.waiting.is_empty();
        let counts = holds.chain(start).chain(is_waiting.then_some(SECOND));
        let to_next = |left: Duration| left - SECOND * (whole_seconds(left) - 1);
        Some(now.saturating_add(counts.filter(|left| !left.is_zero()).map(to_next).min()?))
    }

    fn tell_standings(&mut self) {
        for place in 0..self.members.clients.len() {
            let client = &self.members.clients[place];
            let (id, (you, standing, token)) = (client.id, self.members.standing(client));
            if client.told != Some((you, standing)) {
                self.send(id, &FromServer::Seated { you, token: token.map(Into::into), standing });
                self.members.clients[place].told = Some((you, standing));
            }
        }
    }

    fn describe(&self, now: Duration) -> RoomView {
        if let Some(screening) = &self.games.screening {
            return RoomView { watchers: self.members.watchers(), ..screening.describe() };
        }
        let (session, is_between_games) = (&self.games.session, self.games.is_between_games());
        let (kinds, names, tally) = (self.games.setup().seats(), session.names(), session.tally());
        let seat = |worm: usize| match kinds[worm] {
            Seat::You | Seat::Bot => self.members.describe(worm, is_between_games.then_some(now)),
            Seat::Pilot(kind) => SeatView {
                name: Some(names[worm].clone()),
                pilot: Some(kind.to_string()),
                ready: true,
                wins: tally[worm],
                ..SeatView::default()
            },
        };
        let player = |worm: usize| PlayerView {
            name: names[worm].clone(),
            wins: tally[worm],
            piloted: session.round().pilot(worm).is_some() && !is_between_games,
        };
        let has_gone = |member: &Member| {
            matches!(member.place, Place::Left { is_news: true, .. }) && member.client.is_none()
        };
        RoomView {
            seats: (0..kinds.len()).map(seat).collect(),
            line_up: (0..kinds.len()).filter(|_| self.board().is_some()).map(player).collect(),
            watchers: self.members.watchers(),
            waiting: self.members.names(Member::is_waiting),
            gone: self.members.names(has_gone),
            leader: self.members.leader().and_then(Member::seat),
            starts_in: self.start.as_ref().map(|it| whole_seconds(it.at.saturating_sub(now))),
            ..self.games.describe()
        }
    }

    fn send(&mut self, client: u64, message: &FromServer) {
        self.outgoing.push(Outgoing::Send(client, to_json(message).into()));
    }

    fn send_to_all(&mut self, message: &FromServer) {
        let text: Arc<str> = to_json(message).into();
        self.outgoing
            .extend(self.members.clients.iter().map(|it| Outgoing::Send(it.id, Arc::clone(&text))));
    }
}

// By hand, so that no log can hold a token or the generator.
impl fmt::Debug for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room").field("view", &self.view).finish_non_exhaustive()
    }
}
