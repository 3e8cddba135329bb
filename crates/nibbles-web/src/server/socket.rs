//! The task that runs one WebSocket, and keeps it within its limits.

use std::{
    mem,
    pin::pin,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout},
};

use super::{
    host::Call,
    outbox::{self, Delivery, Socket},
};

/// Tells a client not to come back by itself.
pub const CLOSED_FOR_GOOD: u16 = 4000;
/// A client that has said nothing for this long is pinged. With the time to answer, it is under two
/// seconds.
const PING_AFTER: Duration = Duration::from_millis(800);
const ANSWER_TIME: Duration = Duration::from_secs(1);
/// The least time between two round trips that the room is told of.
const REPORT_INTERVAL: Duration = Duration::from_secs(2);
/// A client that neither reads nor answers a ping for this long has gone, as has one that has yet to
/// send any message.
const SILENCE: Duration = Duration::from_secs(8);
const PARTING_TIME: Duration = Duration::from_millis(300);
const MESSAGES_A_SECOND: u32 = 100;
/// A client is closed once this many of its messages have been refused with no let-up.
const MAX_REFUSED: u32 = 1000;
const TOO_MANY: &str = "too many messages: the limit is 100 a second";

static NEXT_CLIENT: AtomicU64 = AtomicU64::new(0);

pub async fn run(socket: WebSocket, room: mpsc::Sender<Call>) {
    let (client, (outbox, socket, mut deliveries)) =
        (NEXT_CLIENT.fetch_add(1, Relaxed), outbox::share(socket));
    let _ = room.send(Call::Connect(client, outbox)).await;
    let goodbye = converse(&socket, client, &room, &mut deliveries).await;
    let _ = room.send(Call::Gone(client)).await;
    if let Some((code, reason)) = goodbye {
        let close = Message::Close(Some(CloseFrame { code, reason: reason.into() }));
        // Closing with a message unread could reset the connection before the reason arrives.
        let parting = async {
            socket.send(Some(close)).await.ok()?;
            while socket.recv().await?.is_ok() {}
            Some(())
        };
        let _ = timeout(PARTING_TIME, parting).await;
    } else {
        // This sends the answer to a client's own close.
        let _ = timeout(PARTING_TIME, socket.send(None)).await;
    }
}

/// Gives the code and the reason with which to close, unless the client has closed or failed.
async fn converse(
    socket: &Socket,
    client: u64,
    room: &mpsc::Sender<Call>,
    deliveries: &mut mpsc::Receiver<Delivery>,
) -> Option<(u16, String)> {
    let (mut allowance, opened) = (Allowance::default(), Instant::now());
    let (mut heard, mut reported, mut pinged) = (opened, None, None);
    let (mut is_silent, mut has_spoken) = (false, false);
    let mut check = pin!(sleep(Duration::ZERO));
    loop {
        let message = tokio::select! {
            biased;
            delivery = deliveries.recv() => {
                let message = match delivery {
                    Some(Delivery::Message(text)) => Some(Message::text(&*text)),
                    Some(Delivery::Flush) => None,
                    Some(Delivery::Close(reason)) => return Some((CLOSED_FOR_GOOD, reason)),
                    None => return Some((close_code::AGAIN, "you fell behind, or never joined".into())),
                };
                timeout(SILENCE, socket.send_queued(message)).await.ok()?.ok()?;
                continue;
            }
            frame = socket.recv() => {
                heard = Instant::now();
                if mem::take(&mut is_silent) {
                    room.send(Call::Silent(client, false)).await.ok()?;
                }
                has_spoken |= matches!(frame, Some(Ok(Message::Text(_))));
                let call = match frame? {
                    Err(_) => return Some((close_code::SIZE, "that was not a WebSocket message of at most 4 KiB".into())),
                    Ok(Message::Close(_)) => return None,
                    Ok(Message::Pong(_)) if pinged.is_some() => {
                        let round_trip = heard - pinged.take()?;
                        if reported.is_some_and(|at| heard < at + REPORT_INTERVAL) {
                            continue;
                        }
                        reported = Some(heard);
                        Ok(Call::Ping(client, round_trip))
                    }
                    Ok(_) if !allowance.take(heard) => Err(TOO_MANY),
                    Ok(Message::Text(text)) => Ok(Call::Message(client, text.as_str().into())),
                    Ok(Message::Binary(_)) => Err("a message is JSON in a text frame"),
                    Ok(_) => continue,
                };
                match call {
                    Ok(call) => {
                        room.send(call).await.ok()?;
                        continue;
                    }
                    Err(_) if allowance.refused > MAX_REFUSED => return Some((CLOSED_FOR_GOOD, TOO_MANY.into())),
                    Err(TOO_MANY) if allowance.refused % MESSAGES_A_SECOND != 1 => continue,
                    Err(error) => Message::text(serde_json::json!({ "type": "error", "error": error }).to_string()),
                }
            }
            // Last, so that an answer that is waiting to be read is never taken for silence.
            () = &mut check => {
                let now = Instant::now();
                (now < if has_spoken { heard } else { opened } + SILENCE).then_some(())?;
                check.as_mut().reset(now + PING_AFTER);
                match pinged.filter(|&at| at >= heard) {
                    Some(at) if now < at + ANSWER_TIME => check.as_mut().reset(at + ANSWER_TIME),
                    Some(_) if mem::replace(&mut is_silent, true) => {}
                    Some(_) => room.send(Call::Silent(client, true)).await.ok()?,
                    None if now < heard + PING_AFTER && reported.is_some() => check.as_mut().reset(heard + PING_AFTER),
                    None => {
                        pinged = Some(now);
                        timeout(SILENCE, socket.send(Some(Message::Ping(Default::default())))).await.ok()?.ok()?;
                    }
                }
                continue;
            }
        };
        timeout(SILENCE, socket.send(Some(message))).await.ok()?.ok()?;
    }
}

/// Allows a second's worth of messages at once, and then only the steady rate.
#[derive(Default)]
struct Allowance {
    /// When the messages so far will have been paid for.
    paid: Option<Instant>,
    refused: u32,
}

impl Allowance {
    fn take(&mut self, now: Instant) -> bool {
        let paid =
            self.paid.filter(|&paid| paid > now).unwrap_or_else(|| (self.refused = 0, now).1);
        let next = paid + Duration::from_secs(1) / MESSAGES_A_SECOND;
        let is_allowed = next <= now + Duration::from_secs(1);
        self.paid = Some(if is_allowed { next } else { paid });
        self.refused += u32::from(!is_allowed);
        is_allowed
    }
}
