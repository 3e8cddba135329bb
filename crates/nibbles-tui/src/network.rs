//! Carries out the screens' effects on a room: hosting it, and the connection to it.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use nibbles_play::{Folder, Incoming, RoomRequest};
use nibbles_screens::{Destination, Effect, Input};
use nibbles_web::{Connection, Error, Link, Options, Server, Ticket};

/// Where to host, and the room that is open. The connection closes before the server stops.
#[derive(Default)]
pub struct Network {
    pub listen: Option<SocketAddr>,
    /// A link that was made or checked before the screen opened, for the first connection.
    pub ready: Option<Link>,
    /// The name and the bot that were given as flags. With others, it is another player.
    pub player: String,
    ticket: Option<Ticket>,
    connection: Option<Connection>,
    server: Option<Server>,
    /// Counts connections, so that a closed one's last words are not taken for the next one's.
    serial: Arc<AtomicU64>,
}

impl Network {
    pub fn listening_at(listen: Option<SocketAddr>) -> Self {
        Self { listen, ..Self::default() }
    }

    pub fn is_for(effect: &Effect) -> bool {
        matches!(
            effect,
            Effect::Connect(_)
                | Effect::Send(_)
                | Effect::KeepToken(_)
                | Effect::FetchReplay(_)
                | Effect::Disconnect
        )
    }

    /// Starts a server with this one room.
    pub fn host(&mut self, request: RoomRequest) -> Result<Link, Error> {
        let mut options =
            Options::new(self.listen.unwrap_or((Ipv4Addr::UNSPECIFIED, Options::PORT).into()));
        options.max_rooms = 0;
        Ok(self.server.insert(Server::start(options)?).open_room(request))
    }

    /// It never calls `report` itself, since that may wait for the caller. What there is to say at
    /// once it returns, and that must be heard first.
    pub fn perform(
        &mut self,
        effect: Effect,
        report: impl Fn(Incoming) + Send + 'static,
    ) -> Option<Input> {
        let unkept = |error| Input::Notice(format!("A restart would lose your seat: {error}."));
        match effect {
            Effect::Connect(destination) => {
                let link = match (self.ready.take(), destination) {
                    (Some(link), _) => Ok(link),
                    (_, Destination::Host(request)) => self.host(*request),
                    (_, Destination::Join(link)) => link.parse(),
                };
                let link = match link {
                    Ok(link) => link,
                    Err(error) => return Some(Input::Room(Incoming::Failed(error.to_string()))),
                };
                // A room of its own ends with this program, so there is no coming back to it.
                let ticket = self
                    .server
                    .is_none()
                    .then(|| Ticket::take(&Folder::of_user().path("tokens")?, &link, &self.player));
                let (serial, own) = (Arc::clone(&self.serial), self.serial.load(Relaxed));
                let report = move |news| _ = (serial.load(Relaxed) == own).then(|| report(news));
                self.connection = Some(Connection::open(link, report));
                return Some(ticket?.map_or_else(unkept, |(ticket, token)| {
                    self.ticket = Some(ticket);
                    Input::Room(Incoming::Token(token))
                }));
            }
            Effect::KeepToken(token) => {
                return self.ticket.as_mut()?.keep(&token).err().map(unkept);
            }
            Effect::Send(message) => self.connection.as_ref()?.send(message),
            Effect::FetchReplay(game) => self.connection.as_ref()?.fetch_replay(game),
            _ => {
                self.serial.fetch_add(1, Relaxed);
                (self.connection, self.server, self.ticket) = (None, None, None);
            }
        }
        None
    }
}
