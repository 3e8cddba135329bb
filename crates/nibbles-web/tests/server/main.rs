//! The real server and the real client, on loopback. Every wait has a limit.

mod client;
mod http;
mod sockets;

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use nibbles_web::{Options, Server};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

fn server_with(change: impl FnOnce(&mut Options)) -> Server {
    let mut options = Options::new("127.0.0.1:0".parse().unwrap());
    change(&mut options);
    Server::start(options).unwrap()
}

fn address(server: &Server) -> String {
    server.local_site().to_string().replace("http://", "").replace('/', "")
}

fn dial(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(address(server)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// The path of a new room.
fn room(server: &Server, request: Value) -> String {
    let link = server.open_room(request.to_string().parse().unwrap()).to_string();
    link[link.find("/r/").unwrap()..].into()
}

/// The status, the headers and the body. `headers` may bring its own `Host`.
fn ask(server: &Server, line: &str, headers: &str, body: &str) -> (u16, String, String) {
    let (mut stream, mut answer) = (dial(server), Vec::new());
    let host = if headers.contains("Host:") {
        String::new()
    } else {
        format!("Host: {}\r\n", address(server))
    };
    let length = body.len();
    // The server may refuse, and close, before all of a long request is written.
    _ = write!(
        stream,
        "{line} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
    );
    _ = stream.read_to_end(&mut answer);
    let answer = String::from_utf8(answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), head.into(), body.into())
}

/// With the time when it was opened. The server's pings would keep a read from ever timing out.
struct Socket(WebSocket<TcpStream>, Instant);

impl Socket {
    fn open(server: &Server, room: &str) -> Self {
        Self(
            tungstenite::client(format!("ws://{}{room}/ws", address(server)), dial(server))
                .unwrap()
                .0,
            Instant::now(),
        )
    }

    fn seated(server: &Server, room: &str) -> Self {
        let mut socket = Self::open(server, room);
        socket.say("join").next("seated");
        socket
    }

    fn say(&mut self, kind: &str) -> &mut Self {
        self.0.send(Message::text(json!({ "type": kind }).to_string())).unwrap();
        self
    }

    /// The next message of this type. A close counts as one of the type `close`.
    fn next(&mut self, kind: &str) -> Value {
        loop {
            assert!(self.1.elapsed() < 2 * PATIENCE, "no `{kind}` came");
            let message = match self.0.read().unwrap() {
                Message::Text(text) => text.parse().unwrap(),
                Message::Close(Some(close)) => {
                    json!({ "type": "close", "code": u16::from(close.code), "reason": close.reason.as_str() })
                }
                _ => Value::Null,
            };
            if message["type"] == kind {
                return message;
            }
        }
    }
}
