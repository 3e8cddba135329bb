//! Requests, and their refusals.

use nibbles_core::Replay;

use super::*;

#[test]
fn a_room_is_made_played_and_its_replay_fetched() {
    let server = server_with(|_| {});
    let (status, _, body) = ask(&server, "POST /rooms", "", r#"{"speed":0.01,"seed":"7"}"#);
    let link = body.parse::<Value>().unwrap()["link"].as_str().unwrap().to_owned();
    let room = link.strip_prefix(&format!("http://{}", address(&server))).unwrap();
    assert_eq!((status, room.len()), (201, "/r/".len() + 9));

    let (status, head, _) = ask(&server, &format!("GET /r/{}", room[3..].to_uppercase()), "", "");
    assert!(status == 200 && head.contains("content-security-policy: default-src 'none'"));
    assert_eq!(ask(&server, &format!("GET {room}/replay"), "", "").0, 404);

    let mut socket = Socket::seated(&server, room);
    socket.say("ready").0.send(Message::text(r#"{"type":"steer","command":"up"}"#)).unwrap();
    while socket.next("room")["phase"] != "ended" {}
    let replay: Replay = ask(&server, &format!("GET {room}/replay"), "", "").2.parse().unwrap();
    assert_eq!((replay.start().seed(), replay.ticks()), (7, 10));
    let (_, head, save) = ask(&server, &format!("GET {room}/replay"), "User-Agent: any\r\n", "");
    assert!(
        head.contains("\"classic-score-0.nibbles\"") && save.contains("speed 0.01\n"),
        "{head}"
    );
}

#[test]
fn each_limit_on_requests_has_its_refusal() {
    let server = server_with(|options| options.max_rooms = 4);
    let post = |body: &str| {
        let (status, _, body) = ask(&server, "POST /rooms", "", body);
        format!("{status} {}", body.parse::<Value>().unwrap()["error"].as_str().unwrap_or(""))
    };
    assert!(post("{").starts_with("400 EOF"));
    assert!(post(&" ".repeat((256 << 10) + 1)).starts_with("413 "));
    assert_eq!(["", "{}", "\u{FEFF}{}\r\n", "{}"].map(post), ["201 "; 4]);
    assert!(post("").starts_with("429 the server has all the rooms that it may (4)"));
    assert_eq!(ask(&server_with(|options| options.max_rooms = 0), "POST /rooms", "", "").0, 403);
}

#[test]
fn other_sites_are_refused_but_programs_and_the_public_address_are_not() {
    let server = server_with(|options| options.public_url = "https://example.org/n".parse().ok());
    let (room, own) =
        (room(&server, json!({})), format!("Origin: http://{}\r\n", address(&server)));
    for (headers, is_welcome) in [
        ("", true),
        (&own, true),
        ("Host: localhost:1\r\nOrigin: http://localhost:1\r\n", true),
        ("Host: example.org\r\nOrigin: https://example.org\r\n", true),
        ("Origin: https://example.org\r\n", true),
        ("Origin: https://example.org:444\r\n", false),
        ("Origin: http://localhost:1\r\n", false),
        ("Origin: null\r\n", false),
        ("Host: other.example\r\nOrigin: http://other.example\r\n", false),
    ] {
        for line in ["POST /rooms", &format!("GET {room}/ws")] {
            assert_eq!(ask(&server, line, headers, "").0 != 403, is_welcome, "{line} {headers}");
        }
    }
    assert!(ask(&server, "POST /rooms", "", "").2.contains("https://example.org/n/r/"));
}

#[test]
fn guessing_at_codes_is_slowed_for_the_guesser_alone() {
    let server = server_with(|options| options.public_url = "https://example.org".parse().ok());
    let room = format!("GET {}", room(&server, json!({})));
    let from = |who: &str, line: &str| {
        ask(&server, line, &format!("X-Forwarded-For: made-up, {who}\r\n"), "").0
    };
    let wrong = (0..200).take_while(|_| from("2001:db8::1", "GET /r/aaaaaaaaa") == 404).count();
    assert!((20..200).contains(&wrong), "{wrong}");
    // One more guess is allowed every two seconds, so a slow machine may let the first through.
    assert!(
        (0..9).any(|_| (from("2001:db8::2", "GET /r/a"), from("2001:db8::2", &room)) == (429, 429))
    );
    assert_eq!(from("2001:db8:1::1", &room), 200);
}

#[test]
fn a_port_in_use_says_what_to_do() {
    let first = server_with(|_| {});
    let error = Server::start(Options::new(address(&first).parse().unwrap())).unwrap_err();
    assert!(error.to_string().contains("the port is in use"), "{error}");
}

#[test]
fn a_server_can_be_started_and_dropped_inside_an_async_task() {
    let task = async { ask(&server_with(|_| {}), "GET /", "", "").0 };
    assert_eq!(tokio::runtime::Runtime::new().unwrap().block_on(task), 200);
}

#[test]
fn a_request_of_the_wrong_kind_is_refused_in_json() {
    let server = server_with(|_| {});
    for (line, status) in
        [("GET /rooms".into(), 405), (format!("GET {}/ws", room(&server, json!({}))), 400)]
    {
        let answer = ask(&server, &line, "", "");
        assert!(answer.0 == status && answer.2.starts_with(r#"{"error":"#), "{answer:?}");
    }
}

#[test]
fn only_games_that_are_moving_use_the_pilots_budget() {
    let server = server_with(|_| {});
    let hard_work = json!({ "worms": ["you", "master"], "speed": 0.02, "size": [250, 250] });
    let post = || ask(&server, "POST /rooms", "", &hard_work.to_string());
    assert!((0..9).all(|_| post().0 == 201));
    let _players = [(); 4].map(|()| {
        let mut player = Socket::seated(&server, &room(&server, hard_work.clone()));
        player.say("ready").next("state");
        player.say("ping").next("pong");
        player
    });
    assert!(post().2.contains("the server's pilots"));
}

#[test]
fn a_browser_gets_the_room_or_a_page_with_a_way_on_for_any_mistyped_link() {
    let server = server_with(|options| options.public_url = "https://example.org/n".parse().ok());
    let code = room(&server, json!({})).split_off(3);
    let get = |path: &str| ask(&server, &format!("GET {path}"), "Accept: text/html\r\n", "");
    for path in ["/CODE", "/R/CODE", "/r/CODE/", "/r/CODE.", "/n/r/CODE)", "/room/CODE"] {
        let (status, head, _) = get(&path.replace("CODE", &code));
        assert!(status == 307 && head.contains(&format!("location: /n/r/{code}\r\n")), "{path}");
    }
    for path in ["/r/", "/r", "/r/WRONG/", "/r/aaaaaaaaa", "/rooms", "/r/%FF", "/r/CODE/replay"] {
        let (status, _, page) = get(&path.replace("CODE", &code));
        assert!(status >= 400 && page.contains(r#"href="/n/#friends" >"#), "{path}: {page}");
    }
    assert_eq!([get("/n").0, get("/n/").0, get(&format!("/n/r/{code}")).0], [307, 200, 200]);
    let lone = server_with(|options| options.max_rooms = 0);
    assert!(ask(&lone, "GET /r/", "Accept: text/html\r\n", "").2.contains("#friends\" hidden"));
}
