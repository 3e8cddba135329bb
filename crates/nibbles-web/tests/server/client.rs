//! The library's own client.

use std::{
    io,
    net::{Shutdown, TcpListener},
    sync::mpsc::{self, Receiver},
    thread,
};

use nibbles_play::{Incoming, Mirror, RoomCommand, RoomPhase};
use nibbles_web::{Connection, Link, create_room};

use super::*;

struct Player {
    connection: Connection,
    news: Receiver<Incoming>,
    mirror: Mirror,
}

impl Player {
    fn of(link: Link) -> Self {
        let (sender, news) = mpsc::channel();
        let connection = Connection::open(link, move |incoming| drop(sender.send(incoming)));
        Self { connection, news, mirror: Mirror::player("Ann") }
    }

    fn say(&self, command: RoomCommand) {
        self.connection.send(self.mirror.message(command));
    }

    fn until(&mut self, is_done: impl Fn(&Incoming, &Mirror) -> bool) -> Incoming {
        let next = |_| {
            let incoming = self.news.recv_timeout(PATIENCE).unwrap();
            match &incoming {
                Incoming::Connected(_) => self.say(RoomCommand::Join),
                Incoming::Message(text) => _ = self.mirror.receive(text).unwrap(),
                _ => {}
            }
            is_done(&incoming, &self.mirror).then_some(incoming)
        };
        (0..5000).find_map(next).unwrap()
    }
}

/// Passes connections on to the server, and gives a handle with which to cut each. For each status
/// that is given, it answers by itself instead, as a proxy does in an outage.
fn relay(server: &Server, statuses: &'static [Option<u16>]) -> (String, Receiver<TcpStream>) {
    let (listener, target, (sender, lines)) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), address(server), mpsc::channel());
    let own = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for (status, mut near) in statuses.iter().zip(listener.incoming().flatten()) {
            if let Some(status) = status {
                _ = near.read(&mut [0; 4096]);
                _ = write!(near, "HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n");
                continue;
            }
            let far = TcpStream::connect(&target).unwrap();
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                thread::spawn(move || {
                    io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Both))
                });
            }
            _ = sender.send(near);
        }
    });
    (own, lines)
}

#[test]
fn a_replay_that_does_not_come_is_reported_and_asked_for_again() {
    let server = server_with(|_| {});
    let room = room(&server, json!({ "speed": 0.01 }));
    let (relay, _lines) = relay(&server, &[None, Some(502), Some(404), None, None]);
    let mut player = Player::of(format!("{relay}{room}").parse().unwrap());
    player.until(|_, mirror| mirror.you().is_some());
    for (game, way) in [(1, "up"), (2, "down")] {
        player.say(RoomCommand::Ready);
        player.say(RoomCommand::Steer(way.parse().unwrap()));
        player.until(|_, mirror| mirror.view().games == game && mirror.view().result.is_some());
    }
    player.connection.fetch_replay(1);
    player.connection.fetch_replay(3);
    let [late, first, none] = [(); 3].map(|()| {
        match player.until(|incoming, _| matches!(incoming, Incoming::Replay(..))) {
            Incoming::Replay(_, replay) => replay,
            _ => unreachable!(),
        }
    });
    assert!(late.unwrap_err().ends_with("Trying again") && none.unwrap_err().contains("last four"));
    let first = player.mirror.save(&first.unwrap()).unwrap();
    assert_eq!(first.replay().end().board().first_worm().heading().to_string(), "up");
}

#[test]
fn a_lost_connection_comes_back_to_the_same_seat_and_game() {
    let server = server_with(|_| {});
    let (room, (relay, lines)) = (
        room(&server, json!({ "speed": 0.01, "wrap": true, "seed": "7" })),
        relay(&server, &[None, Some(404), Some(429), Some(502), None]),
    );
    let mut player = Player::of(format!("{relay}{room}").parse().unwrap());
    player.until(|_, mirror| mirror.you().is_some());
    [RoomCommand::Ready, RoomCommand::Steer("right".parse().unwrap())]
        .into_iter()
        .for_each(|it| player.say(it));
    player.until(|_, mirror| mirror.board().is_some_and(|board| board.ticks() == 5));
    // Alone, a pause that was asked for needs no long countdown afterwards.
    player.say(RoomCommand::Pause);
    player.until(|_, mirror| mirror.view().phase == RoomPhase::Paused);
    let paused_at = player.mirror.board().unwrap().ticks();

    lines.recv().unwrap().shutdown(Shutdown::Both).unwrap();
    player.until(|incoming, _| *incoming == Incoming::Lost);
    player.until(|incoming, _| matches!(incoming, Incoming::Connected(_)));
    player.say(RoomCommand::Ready);
    player.until(|_, mirror| mirror.board().unwrap().ticks() == paused_at + 5);
    assert_eq!((player.mirror.you(), player.mirror.view().games), (Some(0), 1));

    drop(server);
    let failure = player.until(|incoming, _| !matches!(incoming, Incoming::Message(_)));
    assert!(matches!(failure, Incoming::Failed(reason) if reason.contains("was stopped")));
}

#[test]
fn a_room_is_made_on_a_server_and_reached_where_the_user_said() {
    let server = server_with(|options| options.public_url = "https://example.org".parse().ok());
    let link =
        create_room(&server.local_site(), &r#"{"level":"pillars"}"#.parse().unwrap()).unwrap();
    assert!(link.to_string().starts_with("https://example.org/r/"));
    Player::of(link).until(|_, mirror| mirror.view().title == "Pillars");
}

#[test]
fn each_failure_says_what_to_do() {
    let server = server_with(|_| {});
    let (address, full) = (address(&server), room(&server, json!({})));
    let failure = |link: String| match Player::of(link.parse().unwrap())
        .until(|it, _| matches!(it, Incoming::Failed(_)))
    {
        Incoming::Failed(reason) => reason,
        _ => unreachable!(),
    };
    let _crowd: Vec<Socket> = (0..=100).map(|_| Socket::seated(&server, &full)).collect();
    assert!(failure(format!("{address}{full}")).contains("the room is full"));
    assert!(failure(format!("{address}/r/wrong")).contains("no such room: check the link"));
    assert!(failure(format!("https://{address}{full}")).contains("secure connection"));
}
