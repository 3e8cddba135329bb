//! A server with a made-up clock, and what its clients have heard.

use std::time::Duration;

use nibbles_core::Direction;
use nibbles_play::{Outgoing, Room};
use serde_json::{Value, json};

pub struct Host {
    pub room: Room,
    pub now: Duration,
    pub heard: Vec<(u64, Value)>,
}

impl Host {
    pub fn of(request: Value) -> Self {
        let room = Room::new(request.to_string().parse().unwrap(), [7; 32], Duration::ZERO);
        Self { room, now: Duration::ZERO, heard: Vec::new() }
    }

    /// Clients 0 and 1 are Ann and Bo, and the first tick is next.
    pub fn duel(mut request: Value) -> Self {
        request["worms"] = json!(["you", "you"]);
        let mut host = Self::of(request);
        host.join(0, "Ann").join(1, "Bo").say(0, "ready").say(1, "ready").wait(3);
        host
    }

    pub fn send(&mut self, client: u64, message: Value) -> &mut Self {
        self.room.receive(client, &message.to_string(), self.now);
        self.wait(0)
    }

    pub fn say(&mut self, client: u64, kind: &str) -> &mut Self {
        self.send(client, json!({ "type": kind }))
    }

    pub fn join(&mut self, client: u64, name: &str) -> &mut Self {
        self.send(client, json!({ "type": "join", "name": name }))
    }

    pub fn steer(&mut self, client: u64, command: &str) -> &mut Self {
        self.send(client, json!({ "type": "steer", "command": command }))
    }

    pub fn drop(&mut self, client: u64) -> &mut Self {
        self.room.disconnect(client, self.now);
        self.wait(0)
    }

    /// Goes through this many deadlines, or as many as there are.
    pub fn wait(&mut self, deadlines: usize) -> &mut Self {
        for _ in 0..deadlines {
            self.now = self.room.deadline().unwrap_or(self.now);
            self.room.advance(self.now);
        }
        self.heard.extend(self.room.take_outgoing().into_iter().map(|outgoing| match outgoing {
            Outgoing::Send(client, text) => (client, text.parse().unwrap()),
            Outgoing::Close(client, reason) => {
                (client, json!({ "type": "closed", "reason": reason }))
            }
        }));
        self
    }

    pub fn last(&self, client: u64, kind: &str) -> Value {
        let found =
            self.heard.iter().rfind(|(to, message)| *to == client && message["type"] == kind);
        found.map_or(Value::Null, |(_, message)| message.clone())
    }

    pub fn error(&self, client: u64) -> String {
        self.last(client, "error")["error"].as_str().unwrap_or_default().into()
    }

    pub fn heading(&self, worm: usize) -> Direction {
        self.room.board().unwrap().worm(worm).unwrap().heading()
    }
}
