//! A room for one player, with no network. Times are milliseconds on a steady clock.

use std::time::Duration;

use nibbles_play::{Outgoing, Room, RoomRequest};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// What a server gives at `/games`.
#[wasm_bindgen]
pub fn games() -> String {
    RoomRequest::catalogue().to_string()
}

/// What a server gives at `/describe`.
#[wasm_bindgen]
pub fn describe(request: &str) -> Result<String, JsError> {
    Ok(RoomRequest::parse_local(request)?.summary().to_string())
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct LocalRoom(Room);

const ONLY_CLIENT: u64 = 0;

fn time(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

#[wasm_bindgen]
impl LocalRoom {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, random: &[u8], now: f64) -> Result<LocalRoom, JsError> {
        Ok(Self(Room::new(RoomRequest::parse_local(request)?, random.try_into()?, time(now))))
    }

    pub fn receive(&mut self, message: &str, now: f64) {
        self.0.receive(ONLY_CLIENT, message, time(now));
    }

    pub fn disconnect(&mut self, now: f64) {
        self.0.disconnect(ONLY_CLIENT, time(now));
    }

    pub fn advance(&mut self, now: f64) {
        self.0.advance(time(now));
    }

    pub fn deadline(&self) -> Option<f64> {
        self.0.deadline().map(|time| time.as_secs_f64() * 1000.0)
    }

    #[wasm_bindgen(js_name = hasClosed)]
    pub fn has_closed(&self) -> bool {
        self.0.has_closed()
    }

    /// The messages to deliver. A room gives an `error` before it closes a connection.
    pub fn outgoing(&mut self) -> Vec<String> {
        let text = |outgoing| match outgoing {
            Outgoing::Send(_, message) => Some(message.to_string()),
            Outgoing::Close(..) => None,
        };
        self.0.take_outgoing().into_iter().filter_map(text).collect()
    }

    /// The last game that ended, as a file's `name` and `text`.
    pub fn replay(&self) -> Option<String> {
        let save = self.0.save(None)?;
        Some(json!({ "name": save.file_name(), "text": save.to_string() }).to_string())
    }
}
