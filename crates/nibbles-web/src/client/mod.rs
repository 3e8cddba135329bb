//! A client's connection to a room, which comes back by itself when it is lost.

mod http;
mod ticket;

use std::{
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
pub use http::create_room;
use http::{Failure, Stream};
use nibbles_play::{Incoming, Room};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{Instant, sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message, client::IntoClientRequest, http::header::USER_AGENT,
        protocol::WebSocketConfig,
    },
};

pub use ticket::Ticket;

use crate::{Link, server::CLOSED_FOR_GOOD};

/// A server that has said nothing for this long is pinged, and has a second to answer.
const PING_AFTER: Duration = Duration::from_millis(900);
const ANSWER_TIME: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// Enough for the state of the largest maze.
const MAX_MESSAGE: usize = 4 << 20;

/// A connection to a room, on a thread of its own. Dropping it sends what is waiting, and closes it.
#[derive(Debug)]
pub struct Connection {
    orders: Option<UnboundedSender<String>>,
    wanted_replays: UnboundedSender<u64>,
    /// Nothing is sent: it is cut off when the thread ends.
    ended: Receiver<()>,
}

impl Connection {
    /// Begins to connect. `report` is called on the connection's thread with all that happens.
    pub fn open(link: Link, report: impl Fn(Incoming) + Send + 'static) -> Self {
        let ((orders, mut inbox), (is_running, ended)) = (unbounded_channel(), mpsc::channel());
        let (wanted_replays, mut games) = unbounded_channel();
        thread::spawn(move || {
            let work = async {
                tokio::select! {
                    ending = stay_connected(&link, &mut inbox, &report) => ending,
                    () = fetch_replays(&link, &mut games, &report) => Ok(()),
                }
            };
            if let Err(error) = http::block_on(work) {
                report(Incoming::Failed(error.to_string()));
            }
            drop(is_running);
        });
        Self { orders: Some(orders), wanted_replays, ended }
    }

    /// Sends a message. While the connection is lost, it is dropped.
    pub fn send(&self, message: String) {
        let _ = self.orders.as_ref().map(|orders| orders.send(message));
    }

    /// Asks for the replay of the game with this number, until it comes as [`Incoming::Replay`] or
    /// the server refuses.
    pub fn fetch_replay(&self, game: u64) {
        let _ = self.wanted_replays.send(game);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.orders = None;
        let _ = self.ended.recv_timeout(Duration::from_millis(300));
    }
}

async fn stay_connected(
    link: &Link,
    orders: &mut UnboundedReceiver<String>,
    report: &impl Fn(Incoming),
) -> Result<(), Failure> {
    let mut socket = connect(link).await?;
    loop {
        while orders.try_recv().is_ok() {}
        report(Incoming::Connected(link.to_string()));
        match converse(&mut socket, orders, report).await {
            Err(Failure::Unreachable(_)) => report(Incoming::Lost),
            ending => return ending,
        }
        let lost = Instant::now();
        socket = loop {
            sleep(RETRY_INTERVAL).await;
            // A try that was begun in the outage must not hold up the next.
            match timeout(3 * ANSWER_TIME + lost.elapsed() / 4, connect(link))
                .await
                .unwrap_or_else(|_| Err(Failure::unreachable(&link.site, "no answer")))
            {
                _ if orders.is_closed() => return Ok(()),
                Err(Failure::Unreachable(_)) if lost.elapsed() < Room::EMPTY_TIME => {}
                socket => break socket?,
            }
        };
    }
}

async fn fetch_replays(
    link: &Link,
    games: &mut UnboundedReceiver<u64>,
    report: &impl Fn(Incoming),
) {
    while let Some(game) = games.recv().await {
        let mut replay = http::replay(link, game).await;
        if let Err(Failure::Unreachable(reason)) = &replay {
            report(Incoming::Replay(game, Err(format!("{reason}. Trying again"))));
        }
        while let Err(Failure::Unreachable(_)) = replay {
            sleep(RETRY_INTERVAL).await;
            replay = http::replay(link, game).await;
        }
        report(Incoming::Replay(game, replay.map_err(|failure| failure.to_string())));
    }
}

async fn connect(link: &Link) -> Result<WebSocketStream<Stream>, Failure> {
    let url = format!("ws://{}{}/r/{}/ws", link.site.authority, link.site.path, link.code);
    let config = WebSocketConfig::default()
        .max_message_size(Some(MAX_MESSAGE))
        .max_frame_size(Some(MAX_MESSAGE));
    let handshake = async {
        let mut url =
            url.into_client_request().map_err(|it| Failure::unreachable(&link.site, it))?;
        url.headers_mut().insert(USER_AGENT, http::AGENT);
        let stream = http::dial(&link.site).await?;
        match tokio_tungstenite::client_async_with_config(
            url,
            stream,
            Some(config.read_buffer_size(4096)),
        )
        .await
        {
            Ok((socket, _)) => Ok(socket),
            Err(tungstenite::Error::Http(answer)) => Err(Failure::of_answer(
                &link.site,
                answer.status(),
                answer.body().as_deref().unwrap_or_default(),
            )),
            Err(error) => Err(Failure::unreachable(&link.site, error)),
        }
    };
    http::in_time(&link.site, handshake).await
}

/// Runs until the connection is dropped at this end, or fails.
async fn converse(
    socket: &mut WebSocketStream<Stream>,
    orders: &mut UnboundedReceiver<String>,
    report: &impl Fn(Incoming),
) -> Result<(), Failure> {
    let lost = || Failure::Unreachable(String::new());
    let (mut due, mut has_pinged) = (Instant::now() + PING_AFTER, false);
    loop {
        tokio::select! {
            biased;
            order = orders.recv() => match order {
                Some(text) => {
                    timeout(ANSWER_TIME, socket.send(Message::text(text))).await.map_err(|_| lost())?.map_err(|_| lost())?;
                }
                None => {
                    // Closing with a message unread would reset the connection, and lose the last one sent.
                    let parting = async {
                        socket.close(None).await.ok()?;
                        while socket.next().await?.is_ok() {}
                        Some(())
                    };
                    let _ = timeout(ANSWER_TIME, parting).await;
                    return Ok(());
                }
            },
            frame = socket.next() => {
                match frame.and_then(Result::ok).ok_or_else(lost)? {
                    Message::Text(text) => report(Incoming::Message(text.as_str().into())),
                    Message::Close(Some(close)) if u16::from(close.code) == CLOSED_FOR_GOOD => {
                        return Err(Failure::Refused(close.reason.as_str().into()));
                    }
                    _ => {}
                }
                (due, has_pinged) = (Instant::now() + PING_AFTER, false);
            }
            () = tokio::time::sleep_until(due) => {
                let ping = timeout(ANSWER_TIME, socket.send(Message::Ping(Default::default())));
                if has_pinged || !matches!(ping.await, Ok(Ok(()))) {
                    return Err(lost());
                }
                (due, has_pinged) = (Instant::now() + ANSWER_TIME, true);
            }
        }
    }
}
