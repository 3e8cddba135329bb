//! Clients that misbehave cost the others nothing.

use super::*;

/// A player in a game that never ends.
fn endless_game(server: &Server) -> (String, Socket) {
    let room = room(server, json!({ "speed": 0.01, "wrap": true, "seed": "7" }));
    let mut player = Socket::seated(server, &room);
    player.say("ready").0.send(Message::text(r#"{"type":"steer","command":"right"}"#)).unwrap();
    (room, player)
}

fn assert_no_step_is_missing(player: &mut Socket, steps: u64) {
    assert!((1..=steps).all(|tick| player.next("step")["tick"] == tick));
}

#[test]
fn nonsense_gets_an_error_and_the_connection_stays() {
    let server = server_with(|_| {});
    let (room, mut player) = endless_game(&server);
    let mut socket = Socket::open(&server, &room);
    for (message, reason) in [
        (Message::text("hello"), "not a JSON object"),
        (Message::text("x".repeat(4097)), "4 KiB"),
        (Message::binary(vec![1]), "text frame"),
    ] {
        socket.0.send(message).unwrap();
        assert!(socket.next("error")["error"].as_str().unwrap().contains(reason));
    }
    assert_eq!(socket.say("join").next("seated")["you"], json!(null));
    // Only the header of a frame of a megabyte.
    socket.0.get_mut().write_all(&[0x81, 0xFF, 0, 0, 0, 0, 0, 16, 0, 0, 0, 0, 0, 0]).unwrap();
    assert_eq!(socket.next("close")["code"], 1009);
    assert_no_step_is_missing(&mut player, 20);
}

#[test]
fn a_flood_is_refused_and_then_cut_off() {
    let server = server_with(|_| {});
    let (room, mut player) = endless_game(&server);
    let mut flooder = Socket::seated(&server, &room);
    (0..2500).for_each(|_| _ = flooder.0.write(Message::text("{}")));
    _ = flooder.0.flush();
    while !flooder.next("error")["error"].as_str().unwrap().contains("100 a second") {}
    assert_eq!(flooder.next("close")["code"], 4000);
    assert_no_step_is_missing(&mut player, 20);
}

/// A player, and a watcher who does not read. Each game's state is a quarter of a megabyte, which soon
/// fills every buffer on the way.
fn player_and_deaf_watcher(server: &Server) -> (Socket, Socket) {
    let mark = |x, y| match (x, y) {
        (3, 0) => '>',
        (_, 4..) if x % 2 == 0 => '#',
        _ => '.',
    };
    let maze: Vec<String> = (0..250).map(|y| (0..250).map(|x| mark(x, y)).collect()).collect();
    let room = room(server, json!({ "speed": 0.01, "maze": maze.join("\n") }));
    let (mut player, watcher) = (Socket::seated(server, &room), Socket::seated(server, &room));
    while player.next("room")["watchers"] != 1 {}
    (player, watcher)
}

/// Gives the room as the game has left it.
fn lose_a_game(player: &mut Socket) -> Value {
    player.say("ready").0.send(Message::text(r#"{"type":"steer","command":"up"}"#)).unwrap();
    assert_eq!(player.next("step")["tick"], 1);
    player.next("room")
}

#[test]
fn a_client_that_stalls_gets_everything_in_order() {
    let server = server_with(|_| {});
    let (mut player, mut watcher) = player_and_deaf_watcher(&server);
    for _ in 0..20 {
        lose_a_game(&mut player);
        watcher.say("ping");
    }
    for game in 1..=23 {
        if game > 20 {
            lose_a_game(&mut player);
        }
        assert_eq!(watcher.next("state")["tick"], 0);
        assert_eq!(watcher.next("step")["tick"], 1);
        assert_eq!(watcher.next("room")["games"], game);
    }
}

#[test]
fn a_client_that_never_reads_is_dropped_and_holds_nobody_up() {
    let server = server_with(|_| {});
    let (mut player, _deaf) = player_and_deaf_watcher(&server);
    let is_dropped = (0..2000).any(|_| lose_a_game(&mut player)["watchers"] == 0);
    assert!(is_dropped);
}

#[test]
fn connections_that_never_join_cannot_keep_a_player_out() {
    let server = server_with(|_| {});
    let room = room(&server, json!({}));
    let mut first = Socket::open(&server, &room);
    first.say("ready").next("error");
    let _strangers: Vec<Socket> = (0..140).map(|_| Socket::open(&server, &room)).collect();
    assert_eq!(first.next("close")["code"], 1013);
    assert_eq!(Socket::open(&server, &room).say("join").next("seated")["you"], 0);
}

#[test]
fn a_ping_is_shown_and_stopping_tells_the_players() {
    let server = server_with(|_| {});
    let mut player = Socket::seated(&server, &room(&server, json!({})));
    while !player.next("room")["seats"][0]["ping"].is_u64() {}
    drop(server);
    assert!(player.next("close")["reason"].as_str().unwrap().contains("was stopped"));
}

#[test]
fn a_clients_close_is_answered() {
    let server = server_with(|_| {});
    let mut player = Socket::seated(&server, &room(&server, json!({})));
    let goodbye = tungstenite::protocol::CloseFrame { code: 1000.into(), reason: "".into() };
    player.0.close(Some(goodbye)).unwrap();
    assert_eq!(player.next("close")["code"], 1000);
}

#[test]
fn connections_that_send_nothing_or_half_a_request_are_closed() {
    let server = server_with(|_| {});
    let body = format!(
        "POST /rooms HTTP/1.1\r\nHost: {}\r\nContent-Length: 9\r\n\r\n{{",
        address(&server)
    );
    let streams = ["", "GET / HTTP/1.1\r\nHost", &body].map(|start| {
        let mut stream = dial(&server);
        stream.write_all(start.as_bytes()).map(|()| stream).unwrap()
    });
    let mut mute = Socket::open(&server, &room(&server, json!({})));
    assert!((0..99).any(|_| mute.0.read().is_err()), "answering pings is not joining");
    for mut stream in streams {
        stream.read_to_end(&mut Vec::new()).expect("it was left open");
    }
}

#[test]
#[cfg(all(unix, feature = "program"))]
fn a_server_with_few_files_serves_players_while_2000_mute_connections_come_and_go() {
    use std::{
        collections::VecDeque,
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };
    let script = r#"ulimit -n 256; exec "$0" --listen 127.0.0.1:0 --json"#;
    let mut command = Command::new("sh");
    let mut server = command
        .args(["-c", script, env!("CARGO_BIN_EXE_nibbles-web")])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let site = line.split('"').nth(3).unwrap().to_owned();
    let (address, mut mute) = (site.split('/').nth(2).unwrap(), VecDeque::new());
    let made = (0..10).map_while(|_| {
        mute.extend((0..200).map_while(|_| TcpStream::connect(address).ok()));
        mute.drain(..mute.len().saturating_sub(300));
        nibbles_web::create_room(&site.parse().ok()?, &"{}".parse().ok()?).ok()
    });
    let made = made.count();
    server.kill().and_then(|()| server.wait()).unwrap();
    assert_eq!(made, 10);
}

#[test]
fn a_player_who_stops_answering_is_away_until_they_answer_again() {
    let server = server_with(|_| {});
    let room = room(&server, json!({ "worms": ["you", "you"] }));
    let (mut ann, mut bo) = (Socket::seated(&server, &room), Socket::seated(&server, &room));
    // A socket that is not read answers no ping.
    while ann.next("room")["seats"][1]["away"] != true {}
    bo.say("ping").next("pong");
    while ann.next("room")["seats"][1]["away"] != false {}
}
