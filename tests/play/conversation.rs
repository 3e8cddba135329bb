//! A conversation that a released server really had. Its clients must keep working with every later
//! room, and every later mirror must follow that server.
//!
//! Each line is the milliseconds, a client, and then `>` and what it said, `<` and what it heard, or
//! `drops`.

use std::{collections::BTreeMap, time::Duration};

use nibbles_play::{Mirror, Outgoing, Room};
use serde_json::Value;

const REQUEST: &str = r#"{"worms":["you","you"],"speed":0.1,"size":[9,9],"foods":2,"growth":2,"bonus":true,"goal":6,"seed":"7"}"#;
const RECORDED: &str = include_str!("samples/v1-room.txt");
/// Words for people, and secrets.
const MAY_CHANGE: [&str; 5] = ["error", "headline", "reasons", "title", "token"];

fn lines() -> impl Iterator<Item = (Duration, u64, &'static str, &'static str)> {
    RECORDED.lines().map(|line| {
        let mut words = line.splitn(4, ' ');
        let [time, client] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        (Duration::from_millis(time), client, words.next().unwrap(), words.next().unwrap_or(""))
    })
}

/// Whether `new` says all that `old` did. It may have more fields.
fn covers(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| MAY_CHANGE.contains(&key.as_str()) || covers(new, old))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| covers(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_room_still_tells_those_clients_all_that_they_were_told() {
    let mut room = Room::new(REQUEST.parse().unwrap(), [1; 32], Duration::ZERO);
    let (mut unheard, mut tokens) = (Vec::new(), BTreeMap::<String, String>::new());
    for (now, client, event, text) in lines() {
        while let Some(deadline) = room.deadline().filter(|&deadline| deadline <= now) {
            room.advance(deadline);
        }
        let with_new_token = |text: String, (old, new): (&String, &String)| text.replace(old, new);
        match event {
            ">" => room.receive(client, &tokens.iter().fold(text.into(), with_new_token), now),
            "drops" => room.disconnect(client, now),
            _ => {
                unheard.extend(room.take_outgoing());
                let is_theirs =
                    |it: &Outgoing| matches!(it, Outgoing::Send(to, _) if *to == client);
                let next = unheard.remove(unheard.iter().position(is_theirs).expect(text));
                let Outgoing::Send(_, new) = next else { unreachable!() };
                let [old, new]: [Value; 2] = [text, &new].map(|text| text.parse().unwrap());
                assert!(covers(&new, &old), "{old}\nis now\n{new}");
                let token = |message: &Value| message["token"].as_str().map(String::from);
                tokens.extend(token(&old).zip(token(&new)));
            }
        }
    }
    assert!(room.save(None).map(|it| it.replay()).is_some());
}

#[test]
fn a_mirror_still_follows_that_server() {
    let mut mirror = Mirror::watcher();
    for (.., text) in lines().filter(|line| (line.1, line.2) == (2, "<")) {
        mirror.receive(text).expect(text);
    }
    let winners: Vec<usize> = mirror.board().unwrap().winners().collect();
    assert_eq!((winners.len(), mirror.view().seats[winners[0]].wins), (1, 1));
}
