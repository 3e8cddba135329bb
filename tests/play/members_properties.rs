//! An evening in which people join, drop, return, idle, rename and leave at any tick.

use std::{cell::Cell, collections::BTreeMap, time::Duration};

use nibbles_play::{Outgoing, Room};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::TestRunner};
use serde_json::{Value, json};

use crate::common::config;

const PEOPLE: usize = 5;

#[derive(Clone, Debug)]
enum Deed {
    /// On a new connection, with the token that they last had.
    Join,
    Drop,
    Silent(bool),
    Say(&'static str),
    Rename(u8),
    Steer(&'static str),
    Wait(u8),
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        5 => Just(Deed::Join),
        1 => Just(Deed::Drop),
        1 => any::<bool>().prop_map(Deed::Silent),
        6 => select(&["ready", "ready", "start"][..]).prop_map(Deed::Say),
        2 => select(&["unready", "leave", "away", "back"][..]).prop_map(Deed::Say),
        1 => any::<u8>().prop_map(Deed::Rename),
        3 => select(&["up", "down", "left", "right"][..]).prop_map(Deed::Steer),
        6 => (1..8_u8).prop_map(Deed::Wait),
    ]
}

/// A person's names all begin with their own letter, by which they are known in what a room says.
fn whose(name: &Value) -> Option<usize> {
    "VWXYZ".find(name.as_str()?.chars().next()?)
}

struct Evening {
    room: Room,
    now: Duration,
    connections: [u64; PEOPLE],
    tokens: [Option<String>; PEOPLE],
    /// Everything that was sent, with the person whom it was for.
    sent: Vec<(usize, String)>,
    view: Value,
    /// Who had each seat as the game began, and whether they have steered it through a tick.
    line_up: Vec<(Option<usize>, bool)>,
    /// The wins that each person has earned, by this test's own count.
    wins: BTreeMap<usize, u64>,
    seeds: Vec<u64>,
}

impl Evening {
    fn new(seats: usize, key: [u8; 32]) -> Self {
        let request = json!({ "worms": vec!["you"; seats], "size": [9, 9], "goal": 3 }).to_string();
        let mut evening = Self {
            room: Room::new(request.parse().unwrap(), key, Duration::ZERO),
            now: Duration::ZERO,
            connections: std::array::from_fn(|who| who as u64),
            tokens: Default::default(),
            sent: Vec::new(),
            view: Value::Null,
            line_up: Vec::new(),
            wins: BTreeMap::new(),
            seeds: Vec::new(),
        };
        // This test looks on through a watcher of its own.
        evening.room.receive(u64::MAX, r#"{"type":"join","watch":true}"#, Duration::ZERO);
        evening.listen();
        evening
    }

    fn say(&mut self, who: usize, message: Value) {
        self.room.receive(self.connections[who], &message.to_string(), self.now);
        self.listen();
    }

    fn wait(&mut self) {
        self.now = self.room.deadline().unwrap_or(self.now);
        self.room.advance(self.now);
        self.listen();
    }

    fn play(&mut self, who: usize, deed: &Deed) {
        let letter = &"VWXYZ"[who..=who];
        match *deed {
            Deed::Join => {
                self.connections[who] += PEOPLE as u64;
                self.say(who, json!({ "type": "join", "name": letter, "token": self.tokens[who] }));
            }
            Deed::Drop => self.room.disconnect(self.connections[who], self.now),
            Deed::Silent(is_silent) => {
                self.room.set_silent(self.connections[who], is_silent, self.now)
            }
            Deed::Say(kind) => self.say(who, json!({ "type": kind })),
            Deed::Rename(it) => {
                self.say(who, json!({ "type": "rename", "name": format!("{letter}{it}") }))
            }
            Deed::Steer(way) => self.say(who, json!({ "type": "steer", "command": way })),
            Deed::Wait(times) => (0..times).for_each(|_| self.wait()),
        }
        self.listen();
    }

    fn listen(&mut self) {
        for outgoing in self.room.take_outgoing() {
            let Outgoing::Send(client, text) = outgoing else { panic!("{outgoing:?}") };
            let (who, message): (_, Value) = (client as usize % PEOPLE, text.parse().unwrap());
            if client == u64::MAX {
                self.sent.push((PEOPLE, text.to_string()));
                self.look_on(message);
            } else {
                self.sent.push((who, text.to_string()));
                if let Some(token) = message["token"].as_str() {
                    assert_eq!(
                        self.tokens[who].get_or_insert(token.into()),
                        token,
                        "one person, one token"
                    );
                }
            }
        }
    }

    fn look_on(&mut self, message: Value) {
        if message["type"] == "step" {
            for (worm, (_, has_steered)) in self.line_up.iter_mut().enumerate() {
                *has_steered |= self.view["line_up"][worm]["piloted"] == false;
            }
        } else if message["type"] == "room" {
            let seats = message["seats"].as_array().unwrap();
            if message["games"] != self.view["games"] {
                self.line_up = seats.iter().map(|seat| (whose(&seat["name"]), false)).collect();
            }
            if message["phase"] == "ended" && self.view["phase"] != "ended" {
                let end = self.room.save(None).unwrap().replay().end();
                self.seeds.push(end.seed());
                if let [worm] = end.board().winners().collect::<Vec<_>>()[..] {
                    let winner = Some(self.line_up[worm]).filter(|it| it.1).and_then(|it| it.0);
                    assert_eq!(whose(&message["result"]["headline"]), winner, "{message}");
                    winner.into_iter().for_each(|who| *self.wins.entry(who).or_default() += 1);
                }
            }
            for (who, seat) in seats.iter().filter_map(|seat| Some((whose(&seat["name"])?, seat))) {
                assert_eq!(seat["wins"], self.wins.get(&who).copied().unwrap_or(0), "{message}");
            }
            self.view = message;
        }
    }

    /// Everyone else does nothing more, whatever they were in the middle of.
    fn assert_can_get_a_game(&mut self, who: usize) {
        self.play(who, &Deed::Join);
        let (games, is_seated) = (self.view["games"].clone(), |view: &Value| {
            view["seats"].as_array().unwrap().iter().any(|seat| whose(&seat["name"]) == Some(who))
        });
        for _ in 0..500 {
            if self.view["games"] != games {
                return;
            } else if is_seated(&self.view) {
                ["ready", "start"].into_iter().for_each(|it| self.play(who, &Deed::Say(it)));
            }
            self.wait();
        }
        let is_there = |seat: &Value| seat["name"].is_string() && seat["away"] == false;
        let is_full = self.view["seats"].as_array().unwrap().iter().all(is_there);
        assert!(is_full && !is_seated(&self.view), "{}", self.view);
    }
}

#[test]
fn wins_and_secrets_stay_with_their_people_and_nobody_holds_up_the_rest() {
    let cases = (2..=4_usize, any::<[u8; 32]>(), vec((0..PEOPLE, deed()), 50..300), 0..PEOPLE);
    let (ended, won) = (Cell::new(0), Cell::new(0));
    let check = |(seats, key, deeds, last): (_, _, Vec<(usize, Deed)>, _)| {
        let mut evening = Evening::new(seats, key);
        deeds.iter().for_each(|(who, deed)| evening.play(*who, deed));
        evening.assert_can_get_a_game(last);
        for (reader, text) in &evening.sent {
            let others = evening.tokens.iter().enumerate().filter(|(owner, _)| owner != reader);
            prop_assert!(others.filter_map(|it| it.1.as_ref()).all(|token| !text.contains(token)));
            prop_assert!(evening.seeds.iter().all(|seed| !text.contains(&seed.to_string())));
        }
        ended.set(ended.get() + evening.seeds.len());
        won.set(won.get() + evening.wins.values().sum::<u64>());
        Ok(())
    };
    TestRunner::new(config(48)).run(&cases, check).unwrap();
    assert!(ended.get() > 100 && won.get() > 20, "{ended:?} games ended, {won:?} were people's");
}
