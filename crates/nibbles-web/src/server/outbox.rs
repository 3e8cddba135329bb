//! The way from a room to one client.
//!
//! The room writes to the socket itself for as long as that never has to wait, since waking a task for
//! each step and player costs more than the game does. Anything else is queued for the socket's task.

use std::{
    future::poll_fn,
    mem,
    sync::{Arc, Mutex},
};

use axum::extract::ws::{Message, WebSocket};
use futures_util::{FutureExt, SinkExt, StreamExt};
use game_os::locked;
use tokio::sync::mpsc;

/// The most messages that wait for a client.
const MAX_UNREAD: usize = 256;

#[derive(Debug)]
pub enum Delivery {
    Message(Arc<str>),
    /// The socket did not take all that the room wrote.
    Flush,
    /// For good, with the reason.
    Close(String),
}

#[derive(Debug)]
struct Shared {
    socket: WebSocket,
    /// The writes that the task has yet to finish. The room writes only while there are none.
    backlog: usize,
}

/// The room's end. What it writes never waits, and gives whether the client has kept up.
#[derive(Debug)]
pub struct Outbox {
    shared: Arc<Mutex<Shared>>,
    queue: mpsc::Sender<Delivery>,
    is_unflushed: bool,
}

/// The task's end.
pub struct Socket(Arc<Mutex<Shared>>);

pub fn share(socket: WebSocket) -> (Outbox, Socket, mpsc::Receiver<Delivery>) {
    let shared = Arc::new(Mutex::new(Shared { socket, backlog: 0 }));
    let (queue, deliveries) = mpsc::channel(MAX_UNREAD);
    (Outbox { shared: shared.clone(), queue, is_unflushed: false }, Socket(shared), deliveries)
}

impl Outbox {
    /// Messages that are added before one flush leave in one packet.
    pub fn add(&mut self, text: Arc<str>) -> bool {
        let is_fed = self.write_now(|socket| socket.feed(Message::text(&*text)).now_or_never());
        self.is_unflushed |= is_fed;
        is_fed || self.enqueue(Delivery::Message(text))
    }

    pub fn flush(&mut self) -> bool {
        !mem::take(&mut self.is_unflushed)
            || self.write_now(|socket| socket.flush().now_or_never())
            || self.enqueue(Delivery::Flush)
    }

    pub fn close(&self, reason: String) -> bool {
        self.enqueue(Delivery::Close(reason))
    }

    pub async fn closed(&self) {
        self.queue.closed().await;
    }

    /// A write that fails is left for the task to notice, as it reads.
    fn write_now<T>(&self, write: impl FnOnce(&mut WebSocket) -> Option<T>) -> bool {
        let shared = &mut *locked(&self.shared);
        shared.backlog == 0 && write(&mut shared.socket).is_some()
    }

    fn enqueue(&self, delivery: Delivery) -> bool {
        locked(&self.shared).backlog += 1;
        self.queue.try_send(delivery).is_ok()
    }
}

impl Socket {
    pub async fn recv(&self) -> Option<Result<Message, axum::Error>> {
        poll_fn(|cx| locked(&self.0).socket.poll_next_unpin(cx)).await
    }

    /// Writes a message of the task's own, or only flushes.
    pub async fn send(&self, message: Option<Message>) -> Result<(), axum::Error> {
        locked(&self.0).backlog += 1;
        self.send_queued(message).await
    }

    /// Writes what was queued, or only flushes.
    pub async fn send_queued(&self, message: Option<Message>) -> Result<(), axum::Error> {
        if let Some(message) = message {
            poll_fn(|cx| locked(&self.0).socket.poll_ready_unpin(cx)).await?;
            locked(&self.0).socket.start_send_unpin(message)?;
        }
        poll_fn(|cx| locked(&self.0).socket.poll_flush_unpin(cx)).await?;
        locked(&self.0).backlog -= 1;
        Ok(())
    }
}
