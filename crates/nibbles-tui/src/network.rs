//! Carries out the screens' effects on a room: hosting it, and the connection to it.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use nibbles_play::{Incoming, RoomRequest};
use nibbles_screens::{Destination, Effect};
use nibbles_web::{Connection, Error, Link, Options, Server};

/// Where to host, and the room that is open. The connection closes before the server stops.
#[derive(Default)]
pub struct Network {
    pub listen: Option<SocketAddr>,
    /// A link that was made or checked before the screen opened, for the first connection.
    pub ready: Option<Link>,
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
            Effect::Connect(_) | Effect::Send(_) | Effect::FetchReplay(_) | Effect::Disconnect
        )
    }

    /// Starts a server with this one room.
    pub fn host(&mut self, request: RoomRequest) -> Result<Link, Error> {
        let mut options =
            Options::new(self.listen.unwrap_or((Ipv4Addr::UNSPECIFIED, Options::PORT).into()));
        options.max_rooms = 0;
        Ok(self.server.insert(Server::start(options)?).open_room(request))
    }

    /// It never calls `report` itself, since that may wait for the caller. It returns a failure instead.
    pub fn perform(
        &mut self,
        effect: Effect,
        report: impl Fn(Incoming) + Send + 'static,
    ) -> Option<Incoming> {
        match effect {
            Effect::Connect(destination) => {
                let link = match (self.ready.take(), destination) {
                    (Some(link), _) => Ok(link),
                    (_, Destination::Host(request)) => self.host(*request),
                    (_, Destination::Join(link)) => link.parse(),
                };
                let (serial, own) = (Arc::clone(&self.serial), self.serial.load(Relaxed));
                let report =
                    move |incoming| _ = (serial.load(Relaxed) == own).then(|| report(incoming));
                match link {
                    Ok(link) => self.connection = Some(Connection::open(link, report)),
                    Err(error) => return Some(Incoming::Failed(error.to_string())),
                }
            }
            Effect::Send(message) => self.connection.as_ref()?.send(message),
            Effect::FetchReplay(game) => self.connection.as_ref()?.fetch_replay(game),
            _ => {
                self.serial.fetch_add(1, Relaxed);
                self.connection = None;
                self.server = None;
            }
        }
        None
    }
}
