//! A client's side of a room.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::time::Duration;

use nibbles_core::{Board, Direction, Input, Tick, Worm};

use super::{
    RoomView, Standing,
    messages::{FromClient, FromServer, Join, Step},
    read_object, to_json,
};
use crate::{Cue, Error, Pace, Save, Seat, Setup, text::tidy_name};

/// What a connection to a room reports to whoever holds its [`Mirror`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incoming {
    /// Before it is open: the [token](Mirror::token) that this player had in the room last time.
    Token(String),
    /// It is open, or open again, to the room with this link. Send [`RoomCommand::Join`].
    Connected(String),
    /// A message for [`Mirror::receive`].
    Message(String),
    /// The replay that was asked for, of the game with this number. After a failure, the sentence
    /// says why and whether it is being tried again.
    Replay(u64, Result<Vec<u8>, String>),
    /// It has been lost, and is being tried again.
    Lost,
    /// It has ended for good. The sentence says why, and what to do.
    Failed(String),
}

/// What a client can say to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomCommand {
    /// Joins, or returns to the seat that it had.
    Join,
    /// Is ready for the next game, or ends its own pause.
    Ready,
    /// Is not ready after all. From the leader, or whoever asked for it, it calls off a start.
    Unready,
    /// Starts with pilots for those who are not ready: at once for the leader, and otherwise after
    /// a warning.
    Start,
    /// Removes whoever has this seat. Only the leader may.
    Remove(usize),
    /// Pauses. Only someone who plays alone may.
    Pause,
    /// Gives up its seat, and watches. Its name and wins are kept in case it joins again.
    Leave,
    /// Steers its own worm, from the board as the mirror has it.
    Steer(Input),
}

/// What a message changed in a [`Mirror`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// Its [standing](Mirror::standing) has changed.
    Seated,
    /// The view has changed.
    Room,
    /// It has a whole board, of a new game or of one that it has joined.
    Board,
    /// A tick was played, which may deserve a sound.
    Ticked(Tick, Option<Cue>),
    /// The room refused a message, for this reason.
    Refused(String),
    /// The message was of no use to a mirror, or of a type that this release does not know.
    Nothing,
}

/// Rebuilds the exact board of a [`Room`](crate::Room) from its messages, without the seed.
///
/// It trusts nothing in them, but text is passed on as it came: make it
/// [`printable`](crate::printable) before you show it.
#[derive(Clone, Debug)]
pub struct Mirror {
    name: String,
    watches: bool,
    token: Option<String>,
    you: Option<usize>,
    standing: Standing,
    view: RoomView,
    board: Option<Board>,
}

impl Mirror {
    /// One that asks for a seat under this name. With an empty name, the room picks one.
    pub fn player(name: &str) -> Self {
        Self {
            name: tidy_name(name, Save::MAX_NAME).unwrap_or_default(),
            watches: false,
            token: None,
            you: None,
            standing: Standing::Watching,
            view: RoomView::default(),
            board: None,
        }
    }

    /// One that only watches.
    pub fn watcher() -> Self {
        Self { watches: true, ..Self::player("") }
    }

    /// The secret with which it is the same person when it joins again. Keep it from everyone else.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref()
    }

    /// Makes it join as the person who had this [token](Self::token).
    pub fn set_token(&mut self, token: String) {
        self.token = Some(token);
    }

    /// Takes another name, and gives the text to send for that.
    pub fn rename(&mut self, name: &str) -> String {
        self.name = tidy_name(name, Save::MAX_NAME).unwrap_or_default();
        to_json(&FromClient::Rename { name: self.name.clone() })
    }

    /// Makes it ask for a seat when it joins, or not.
    pub fn set_watching(&mut self, watches: bool) {
        self.watches = watches;
    }

    /// The text to send for a command.
    pub fn message(&self, command: RoomCommand) -> String {
        to_json(&match command {
            RoomCommand::Join => FromClient::Join(Join {
                name: Some(self.name.clone()),
                watch: Some(self.watches),
                token: self.token.clone(),
                ..Join::default()
            }),
            RoomCommand::Unready => FromClient::Unready {},
            RoomCommand::Remove(seat) => FromClient::Remove {
                name: self.view.seats.get(seat).and_then(|it| it.name.clone()).unwrap_or_default(),
            },
            RoomCommand::Ready => FromClient::Ready {},
            RoomCommand::Start => FromClient::Start {},
            RoomCommand::Pause => FromClient::Pause {},
            RoomCommand::Leave => FromClient::Leave {},
            RoomCommand::Steer(input) => FromClient::Steer {
                command: input.to_string(),
                tick: self.board().map(Board::ticks),
            },
        })
    }

    /// Takes a message from the room.
    ///
    /// # Errors
    ///
    /// If it makes no sense, or does not follow from the messages before it. Nothing has changed.
    pub fn receive(&mut self, text: &str) -> Result<News, Error> {
        Ok(match read_object(text)? {
            FromServer::Seated { you, token, standing } => {
                (self.you, self.token) = (you, token.or(self.token.take()));
                self.standing = you.map_or(standing, |_| Standing::Seated);
                News::Seated
            }
            FromServer::Room(view)
                if view.seats.len().max(view.line_up.len()) > nibbles_core::Rules::MAX_WORMS =>
            {
                return Err(Error::new("the room has too many seats"));
            }
            FromServer::Room(view) => {
                self.view = *view;
                News::Room
            }
            FromServer::State(state) => {
                self.board = Some(state.board().ok_or(Error::new("the board is impossible"))?);
                News::Board
            }
            FromServer::Step(step) => {
                let next = self.board.clone().and_then(|board| play(board, &step));
                let (board, tick) =
                    next.ok_or(Error::new("the step does not follow from the board"))?;
                let cue = Cue::for_worm(&tick, &board, self.you());
                self.board = Some(board);
                News::Ticked(tick, cue)
            }
            FromServer::Error { error } => News::Refused(Error::new(error).to_string()),
            FromServer::Pong
            | FromServer::Cue { .. }
            | FromServer::Aim { .. }
            | FromServer::Keep { .. }
            | FromServer::Unknown => News::Nothing,
        })
    }

    /// The index of its worm, if it has a seat.
    pub fn you(&self) -> Option<usize> {
        self.you
    }

    /// Whether it has a seat, and if not, why.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Who is in the room, and where it stands.
    pub fn view(&self) -> &RoomView {
        &self.view
    }

    /// The game being played, or the last one.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// How long it has, from hearing of a tick, to steer in the next: a step less its round trip.
    pub fn time_to_steer(&self) -> Duration {
        let pace = Pace::from_seconds(self.view.speed).unwrap_or_default();
        let worms = self.board.iter().flat_map(Board::worms);
        let eaten = worms.map(Worm::eaten).max().filter(|_| self.view.speed_up);
        let ping = self.you().and_then(|worm| self.view.seats.get(worm)?.ping);
        let round_trip = Duration::from_millis(ping.unwrap_or(0).into());
        pace.sped_up(eaten.unwrap_or(0)).step().saturating_sub(round_trip)
    }

    /// The room's replay as a game to keep, with its seats, names and pace. It earns no high score.
    ///
    /// # Errors
    ///
    /// If the bytes are neither a save, nor a replay with as many worms as the room has seats.
    pub fn save(&self, bytes: &[u8]) -> Result<Save, Error> {
        let Ok(replay) = nibbles_core::Replay::from_bytes(bytes) else {
            let save = Save::from_bytes(bytes, Pace::default()).map_err(Error::new)?;
            return Ok(Save { was_assisted: true, setup: save.setup.by_itself(), ..save });
        };
        // A server of an earlier release sends a bare replay.
        let save = Save::of_replay(replay, Pace::from_seconds(self.view.speed).unwrap_or_default());
        let seat = |seat: &super::SeatView| {
            seat.pilot.as_ref().and_then(|it| it.parse().ok()).map_or(Seat::You, Seat::Pilot)
        };
        let seats: Vec<Seat> = self.view.seats.iter().map(seat).collect();
        let setup: Setup = save.setup.clone().with_seats(&seats)?;
        let setup = setup.with_speed_up(self.view.speed_up);
        let names = self.view.names();
        let people: Vec<String> = setup.people().map(|worm| names[worm].clone()).collect();
        Ok(Save { players: setup.given_names(&people), setup, ..save })
    }
}

/// Plays a step by the rules, and checks that it comes out as the room said.
fn play(mut board: Board, step: &Step) -> Option<(Board, Tick)> {
    let ways: Vec<Option<Direction>> = step.worms.iter().map(|worm| worm.heading).collect();
    let tick = board.step_all(&ways).ok()?;
    let fallen = step.foods.iter().flatten().skip(board.foods().len());
    fallen.copied().try_for_each(|at| board.place_food(at).ok())?;
    if board.is_bonus_due() {
        board.place_bonus(step.bonus.flatten()?.at).ok()?;
    }
    let told = step.worms.iter().map(|worm| (worm.head, worm.length));
    let played = board.worms().map(|worm| (worm.is_alive().then(|| worm.head()), worm.length()));
    let agrees = told.eq(played) && board.ticks() == step.tick;
    agrees.then_some((board, tick))
}
