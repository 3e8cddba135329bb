//! The task that runs one room: it gives it the time and its clients' messages.

use std::{collections::BTreeMap, time::Duration};

use nibbles_play::{Outgoing, Room, RoomRequest, Save};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout_at},
};

use super::{budget::Share, outbox::Outbox};

/// The most connections that have not joined. One more closes the oldest of them.
const MAX_STRANGERS: usize = 128;
const CALLS_BETWEEN_LATE_TICKS: u64 = 16;
const STOPPING: &str = "the server was stopped";

#[derive(Debug)]
pub enum Call {
    Connect(u64, Outbox),
    Message(u64, String),
    Ping(u64, Duration),
    /// Whether it has stopped answering.
    Silent(u64, bool),
    Gone(u64),
    /// Of the game with this number, or else of the last.
    Save(Option<u64>, oneshot::Sender<Option<Save>>),
    Stop,
}

/// Runs until the room has been empty for too long, or the server stops.
pub async fn run(request: RoomRequest, mut calls: mpsc::Receiver<Call>, mut share: Share) {
    let (start, mut clients) = (Instant::now(), BTreeMap::new());
    let mut room = Box::new(Room::new(request, rand::random(), Duration::ZERO));
    let mut calls_since_tick = 0_u64;
    let reason = loop {
        let mut call = match room.deadline() {
            // No flood of messages can hold up a tick, nor a run of late ticks shut out messages.
            Some(deadline) if deadline <= start.elapsed() => (calls_since_tick
                < CALLS_BETWEEN_LATE_TICKS)
                .then(|| calls.try_recv().ok())
                .flatten(),
            Some(deadline) => timeout_at(start + deadline, calls.recv()).await.ok().flatten(),
            None if room.has_closed() => break "the room has gone, since nobody was in it",
            None => calls.recv().await.or(Some(Call::Stop)),
        };
        calls_since_tick = if call.is_some() { calls_since_tick + 1 } else { 0 };
        if let Some(Call::Connect(client, outbox)) =
            call.take_if(|it| matches!(it, Call::Connect(..)))
        {
            clients.insert(client, outbox);
            let strangers: Vec<u64> =
                clients.keys().copied().filter(|&it| !room.has_joined(it)).collect();
            strangers
                .iter()
                .rev()
                .skip(MAX_STRANGERS)
                .for_each(|oldest| _ = clients.remove(oldest));
            continue;
        }
        match &call {
            Some(Call::Stop) => break STOPPING,
            Some(Call::Gone(client)) => _ = clients.remove(client),
            Some(Call::Message(client, _)) if !clients.contains_key(client) => continue,
            _ => {}
        }
        let (is_slow, now) = (room.may_be_slow(), start.elapsed());
        room.set_spare_load(share.spare());
        let work = move || {
            obey(&mut room, call, now);
            room
        };
        room = if is_slow {
            let Some(room) = in_background(work).await else { return };
            room
        } else {
            work()
        };
        deliver(&mut room, &mut clients, now);
        share.set(room.pilot_load());
    };
    for outbox in clients.values() {
        outbox.close(reason.into());
    }
    let drain = async { while calls.recv().await.is_some() {} };
    let told = futures_util::future::join_all(clients.values().map(Outbox::closed));
    tokio::select! { () = drain => {}, _ = told => {} }
}

fn obey(room: &mut Room, call: Option<Call>, now: Duration) {
    match call {
        None => room.advance(now),
        Some(Call::Message(client, text)) => room.receive(client, &text, now),
        Some(Call::Ping(client, ping)) => room.set_ping(client, ping, now),
        Some(Call::Gone(client)) => room.disconnect(client, now),
        Some(Call::Silent(client, is_silent)) => room.set_silent(client, is_silent, now),
        Some(Call::Save(game, answer)) => _ = answer.send(room.save(game).cloned()),
        Some(Call::Connect(..) | Call::Stop) => {}
    }
}

/// It never waits. A client that has fallen too far behind is dropped, and can come back for the
/// whole state.
fn deliver(room: &mut Room, clients: &mut BTreeMap<u64, Outbox>, now: Duration) {
    while let outgoing = room.take_outgoing()
        && !outgoing.is_empty()
    {
        for outgoing in outgoing {
            let (client, has_kept_up) = match outgoing {
                Outgoing::Send(client, text) => {
                    (client, clients.get_mut(&client).map(|it| it.add(text)))
                }
                Outgoing::Close(client, reason) => {
                    (client, clients.get(&client).map(|it| it.close(reason)))
                }
            };
            // At once, or it could be sent what follows the message that it missed.
            if has_kept_up == Some(false) {
                clients.remove(&client);
                room.disconnect(client, now);
            }
        }
        clients.retain(|&client, outbox| {
            let has_kept_up = outbox.flush();
            if !has_kept_up {
                room.disconnect(client, now);
            }
            has_kept_up
        });
    }
}

/// Does slow work on a thread of its own, where it holds up no other room.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let politely = || {
        // On Linux each thread has its own priority, so even one processor serves the ticks first.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(None, 19);
        work()
    };
    tokio::task::spawn_blocking(politely).await.ok()
}
