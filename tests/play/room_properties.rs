//! A room and its mirrors, under every twist, over a network that drops, delays and repeats.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use nibbles_core::{Board, Direction, Input, Replay, Rules, strategies};
use nibbles_play::{Mirror, News, Outgoing, Room, RoomCommand, RoomPhase, RoomRequest, Setup};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};

use crate::common::config;

const CLIENTS: usize = 6;

#[derive(Clone, Debug)]
enum Deed {
    Say(RoomCommand),
    /// Steers so as to stay alive, by the board as its mirror has it.
    SteerSafely,
    Repeat,
    Stray(&'static str),
    Drop,
    /// Opens a second connection, and leaves the first dangling.
    Reconnect,
    /// Reads what the room has sent. Until then it is delayed.
    Read,
    Wait(u8),
}

fn deed() -> impl Strategy<Value = Deed> {
    let stray = select(
        &[
            "",
            "[]",
            "{}",
            r#"{"type":"step"}"#,
            r#"{"type":"steer"}"#,
            r#"{"type":"join","token":""}"#,
            r#"{"type":"steer","command":"up;up"}"#,
        ][..],
    );
    let command = select(&[RoomCommand::Join, RoomCommand::Ready, RoomCommand::Start][..]);
    prop_oneof![
        8 => command.prop_map(Deed::Say),
        1 => select(&[RoomCommand::Pause, RoomCommand::Leave][..]).prop_map(Deed::Say),
        3 => strategies::input().prop_map(|input| Deed::Say(RoomCommand::Steer(input))),
        12 => Just(Deed::SteerSafely),
        1 => Just(Deed::Repeat),
        1 => stray.prop_map(Deed::Stray),
        2 => Just(Deed::Drop),
        3 => Just(Deed::Reconnect),
        6 => Just(Deed::Read),
        14 => (1..3_u8).prop_map(Deed::Wait),
    ]
}

struct Client {
    id: u64,
    mirror: Mirror,
    last_sent: String,
    /// Each message with the host's board at the time, if the message brings a board.
    unread: VecDeque<(String, Option<Board>)>,
}

struct Network {
    room: Room,
    now: Duration,
    clients: Vec<Client>,
    /// Each token, with the client that it was given to.
    tokens: BTreeMap<String, usize>,
    /// Everything that the room has sent, with the client that it was for.
    sent: Vec<(usize, String)>,
    replays: Vec<Replay>,
}

impl Network {
    fn new(rules: &Rules, key: [u8; 32]) -> Self {
        let request = RoomRequest::new(Setup::new(rules.clone()), None).unwrap();
        let client = |id| Client {
            id,
            mirror: Mirror::player("Ann"),
            last_sent: String::new(),
            unread: VecDeque::new(),
        };
        Self {
            room: Room::new(request, key, Duration::ZERO),
            now: Duration::ZERO,
            clients: (0..CLIENTS as u64).map(client).collect(),
            tokens: BTreeMap::new(),
            sent: Vec::new(),
            replays: Vec::new(),
        }
    }

    fn carry(&mut self) {
        for outgoing in self.room.take_outgoing() {
            let Outgoing::Send(id, text) = outgoing else { panic!("{outgoing:?}") };
            let (who, message): (_, Value) = (id as usize % CLIENTS, text.parse().unwrap());
            if let Some(token) = message["token"].as_str() {
                assert_eq!(*self.tokens.entry(token.into()).or_insert(who), who);
            }
            self.sent.push((who, text.to_string()));
            let has_board = message["type"] == "state" || message["type"] == "step";
            if self.clients[who].id == id {
                self.clients[who].unread.push_back((
                    text.to_string(),
                    self.room.board().filter(|_| has_board).cloned(),
                ));
            }
        }
        let replay = self
            .room
            .save(None)
            .map(|it| it.replay())
            .filter(|&replay| self.replays.last() != Some(replay));
        self.replays.extend(replay.cloned());
    }

    fn send(&mut self, who: usize, text: String) {
        self.room.receive(self.clients[who].id, &text, self.now);
        self.clients[who].last_sent = text;
        self.carry();
    }

    fn say(&mut self, who: usize, command: RoomCommand) {
        self.send(who, self.clients[who].mirror.message(command));
    }

    fn read(&mut self, who: usize) {
        let client = &mut self.clients[who];
        for (text, board) in client.unread.drain(..) {
            let news = client.mirror.receive(&text).unwrap();
            assert_eq!(board.is_some(), matches!(news, News::Board | News::Ticked(..)));
            assert!(board.is_none() || client.mirror.board() == board.as_ref(), "{text}");
        }
    }

    fn wait(&mut self) {
        if let Some(deadline) =
            self.room.deadline().filter(|&at| at < self.now + Room::EMPTY_TIME / 2)
        {
            self.now = deadline;
            self.room.advance(deadline);
            self.carry();
        }
    }

    fn play(&mut self, who: usize, deed: &Deed) {
        match *deed {
            Deed::Say(command) => self.say(who, command),
            Deed::SteerSafely => {
                self.read(who);
                let mirror = &self.clients[who].mirror;
                let way = mirror.board().zip(mirror.you()).and_then(|(board, you)| {
                    let (worm, food) = (board.worm(you)?, board.food()?);
                    worm.safe_moves().min_by_key(|&way| {
                        board.rules().arena().distance(worm.head().step(way), food)
                    })
                });
                self.say(who, RoomCommand::Steer(way.into()));
            }
            Deed::Repeat => self.send(who, self.clients[who].last_sent.clone()),
            Deed::Stray(text) => self.send(who, text.into()),
            Deed::Drop | Deed::Reconnect => {
                if matches!(deed, Deed::Drop) {
                    self.room.disconnect(self.clients[who].id, self.now);
                }
                self.read(who);
                self.clients[who].id += CLIENTS as u64;
                if matches!(deed, Deed::Reconnect) {
                    self.say(who, RoomCommand::Join);
                }
            }
            Deed::Read => self.read(who),
            Deed::Wait(ticks) => (0..ticks).for_each(|_| self.wait()),
        }
        self.carry();
    }
}

fn evening() -> impl Strategy<Value = Network> {
    let deeds = vec((0..CLIENTS, deed()), 50..400);
    (strategies::rules(), any::<[u8; 32]>(), deeds).prop_map(|(rules, key, deeds)| {
        let mut network = Network::new(&rules, key);
        deeds.iter().for_each(|(who, deed)| network.play(*who, deed));
        network
    })
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.room.fmt(f)
    }
}

/// Puts something else in one place of a message.
fn damage(value: &mut Value, path: &[Index], new: &Value) {
    let mut parts: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    match path.split_first().filter(|_| !parts.is_empty()) {
        Some((place, rest)) => damage(parts.swap_remove(place.index(parts.len())), rest, new),
        None => *value = new.clone(),
    }
}

fn oddity() -> impl Strategy<Value = Value> {
    let odd = [
        json!(null),
        json!(u64::MAX),
        json!(i32::MIN),
        json!(i32::MAX),
        json!(1e300),
        json!(""),
        json!("UDLR"),
        json!("up"),
        json!("worm"),
        json!("over"),
        json!([]),
        json!([[0, 0]]),
        json!({}),
        json!(true),
    ];
    prop_oneof![select(odd.to_vec()), (-4..9).prop_map(|number: i32| json!(number))]
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn mirrors_equal_the_host_secrets_stay_secret_and_replays_verify(
        rules in strategies::rules(),
        key: [u8; 32],
        deeds in vec((0..CLIENTS, deed()), 50..400),
    ) {
        let mut network = Network::new(&rules, key);
        deeds.iter().for_each(|(who, deed)| network.play(*who, deed));
        // Reading compares the mirror with the host after each state and step.
        (0..CLIENTS).for_each(|who| network.read(who));

        for (who, text) in &network.sent {
            prop_assert!(network.tokens.iter().all(|(token, owner)| owner == who || !text.contains(token)));
            prop_assert!(network.replays.iter().all(|it| !text.contains(&it.start().seed().to_string())));
        }
        for replay in &network.replays {
            prop_assert_eq!(replay.start().board().rules(), &rules);
            prop_assert_eq!(&replay.to_string().parse::<Replay>().unwrap(), replay);
        }
    }

    #[test]
    fn nobody_moves_anothers_worm(
        rules in strategies::rules(),
        turns in vec((0..CLIENTS, strategies::input(), any::<bool>()), 1..60),
        idle: Index,
    ) {
        let (mut network, idle) = (Network::new(&rules, [7; 32]), idle.index(rules.worms()));
        for command in [RoomCommand::Join, RoomCommand::Ready] {
            (0..CLIENTS).for_each(|who| network.play(who, &Deed::Say(command)));
        }
        let heading = network.room.board().unwrap().worm(idle).unwrap().heading();
        for (who, input, waits) in turns.into_iter().filter(|turn| turn.0 != idle) {
            network.say(who, RoomCommand::Steer(input));
            network.play(who, &Deed::Wait(waits.into()));
            prop_assert_eq!(network.room.board().unwrap().worm(idle).unwrap().heading(), heading);
        }
    }

    #[test]
    fn no_damaged_message_breaks_a_mirror(network in evening(), faults in vec((vec(any::<Index>(), 1..5), oddity()), 8)) {
        let (mut mirror, mut faults) = (Mirror::watcher(), faults.iter().cycle());
        let reader = network.sent.first().map(|sent| sent.0);
        for (_, text) in network.sent.iter().filter(|sent| Some(sent.0) == reader) {
            for (path, new) in faults.by_ref().take(3) {
                let (mut message, mut copy) = (text.parse().unwrap(), mirror.clone());
                damage(&mut message, path, new);
                if copy.receive(&message.to_string()).is_err() {
                    prop_assert_eq!((copy.board(), copy.view()), (mirror.board(), mirror.view()));
                }
                let mut board = copy.board().cloned().unwrap_or(Board::new(&Rules::classic()));
                Direction::ALL.into_iter().for_each(|way| _ = board.step(way));
            }
            _ = mirror.receive(text);
        }
    }

    #[test]
    fn a_damaged_message_or_request_is_obeyed_or_refused(
        mut network in evening(),
        faults in vec((0..CLIENTS, vec(any::<Index>(), 1..4), oddity(), strategies::input()), 20),
    ) {
        let request = RoomRequest::new(Setup::default(), Some(7)).unwrap().to_string();
        for (who, path, new, input) in faults {
            for command in [RoomCommand::Join, RoomCommand::Steer(input)] {
                let mut message = network.clients[who].mirror.message(command).parse().unwrap();
                damage(&mut message, &path, &new);
                let before = network.room.board().cloned();
                network.send(who, message.to_string());
                prop_assert!(before.is_none() || network.room.board() == before.as_ref());
                network.play(who, &Deed::Wait(1));
                network.read(who);
            }
            let mut request = request.parse().unwrap();
            damage(&mut request, &path, &new);
            if let Ok(request) = request.to_string().parse::<RoomRequest>() {
                prop_assert_eq!(request.to_string().parse(), Ok(request));
            }
        }
    }

    /// A player turns at most once a tick, by the board that has reached them. Each way has 80 ms
    /// of delay, give or take 60, and a step takes 200.
    #[test]
    fn through_a_slow_network_each_turn_is_played_in_order_as_soon_as_it_can_be(
        script in vec((any::<Option<bool>>(), any::<bool>(), 20..140_u64, 0..200_u64, 20..140_u64), 40),
    ) {
        let request = r#"{"speed":0.2,"size":[99,99],"seed":"1"}"#.parse::<RoomRequest>().unwrap();
        let mut network = Network { room: Room::new(request, [7; 32], Duration::ZERO), ..Network::new(&Rules::classic(), [7; 32]) };
        for deed in [Deed::Say(RoomCommand::Join), Deed::Say(RoomCommand::Ready), Deed::Wait(3), Deed::Read] {
            network.play(0, &deed);
        }
        let (mut heading, mut in_flight, mut turns) = (Direction::Right, VecDeque::new(), Vec::new());
        let (mut last_arrival, mut last_tick) = (network.now, 0);
        for (tick, step) in (0..).zip(script.iter().map(Some).chain([None; 8])) {
            if let Some(&(Some(is_left), is_click, down, thinking, up)) = step {
                heading = if is_left { heading.turn_left() } else { heading.turn_right() };
                let head = network.clients[0].mirror.board().unwrap().first_worm().head();
                let input: Input = if is_click { nibbles_core::Click::from(head.step(heading)).into() } else { heading.into() };
                last_arrival = last_arrival.max(network.now + Duration::from_millis(down + thinking + up));
                in_flight.push_back((last_arrival, network.clients[0].mirror.message(RoomCommand::Steer(input))));
                last_tick = (last_tick + 1).max(tick + 1 + (last_arrival - network.now).as_millis() as u64 / 200);
                turns.push((last_tick, heading));
            }
            let Some(due) = network.room.deadline() else { break };
            while in_flight.front().is_some_and(|(arrival, _)| *arrival < due) {
                network.send(0, in_flight.pop_front().unwrap().1);
            }
            network.play(0, &Deed::Wait(1));
            network.read(0);
            prop_assert_eq!(network.clients[0].mirror.view().phase, RoomPhase::Playing);
            let expected = turns.iter().rfind(|turn| turn.0 <= tick + 1).map_or(Direction::Right, |turn| turn.1);
            prop_assert_eq!(network.room.board().unwrap().first_worm().heading(), expected);
        }
    }
}
