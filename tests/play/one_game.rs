//! A room and a session are one game: the same seed and commands give the same boards at the same
//! times, the same result and the same tally.

use std::time::Duration;

use nibbles_core::Input;
use nibbles_core::strategies;
use nibbles_pilot::PilotKind;
use nibbles_play::{
    Campaign, Command, Difficulty, Mirror, Outgoing, Phase, Room, RoomRequest, Seat, Session, Setup,
};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::{Value, json};

use crate::common::config;

const GAMES: usize = 3;
/// After these, nobody steers for as long again. A game that has not ended by then is left.
const DEEDS: usize = 40;

#[derive(Clone, Debug)]
enum Deed {
    Steer(Index, Input),
    PauseAndResume,
}

fn deed() -> impl Strategy<Value = Option<Deed>> {
    prop_oneof![
        8 => Just(None),
        4 => (any::<Index>(), strategies::input()).prop_map(|(who, it)| Some(Deed::Steer(who, it))),
        1 => Just(Some(Deed::PauseAndResume)),
    ]
}

fn setup() -> impl Strategy<Value = Setup> {
    let own = (strategies::rules(), any::<[bool; 4]>(), any::<bool>(), 0..3_u32).prop_map(
        |(rules, is_pilot, speeds_up, wins)| {
            let pilot =
                |worm| (worm > 0 && is_pilot[worm]).then_some(Seat::Pilot(PilotKind::Greedy));
            let seats: Vec<Seat> =
                (0..rules.worms()).map(|it| pilot(it).unwrap_or(Seat::You)).collect();
            Setup::new(rules)
                .with_seats(&seats)
                .unwrap()
                .with_speed_up(speeds_up)
                .with_match(Some(wins))
        },
    );
    let stage =
        (1..=19_usize).prop_map(|it| Campaign::built_in().start(it, Difficulty::Hard).unwrap());
    prop_oneof![4 => own, 1 => stage]
}

struct Twins {
    session: Session,
    room: Room,
    /// Follows the room as the first person hears it. Each person's client has their worm's index.
    mirror: Mirror,
    now: Duration,
}

impl Twins {
    fn new(setup: &Setup, seed: u64) -> Self {
        let (now, request) = (Duration::ZERO, RoomRequest::new(setup.clone(), Some(seed)).unwrap());
        let session = Session::new(setup.clone(), Some(seed), 1, now);
        let mut twins = Self {
            session,
            room: Room::new(request, [7; 32], now),
            mirror: Mirror::watcher(),
            now,
        };
        let names: Vec<String> = setup.people().map(|worm| format!("P{worm}")).collect();
        twins.session.set_names(&names);
        for (worm, name) in setup.people().zip(names) {
            twins.say(worm, json!({ "type": "join", "name": name }));
        }
        twins
    }

    fn say(&mut self, worm: usize, message: Value) {
        self.room.receive(worm as u64, &message.to_string(), self.now);
    }

    fn command(&mut self, command: Command, worm: usize, message: Value) {
        self.session.command(command, self.now).unwrap();
        self.say(worm, message);
    }

    fn steer(&mut self, player: usize, input: Input) {
        let message = json!({ "type": "steer", "command": input.to_string() });
        self.command(
            Command::Steer { player, input },
            self.session.player_worms()[player],
            message,
        );
    }

    fn play(&mut self, deed: &Option<Deed>) {
        let players = self.session.player_worms().len();
        match *deed {
            Some(Deed::Steer(who, input)) => self.steer(who.index(players), input),
            Some(Deed::PauseAndResume) if players == 1 => {
                self.command(Command::Pause, 0, json!({ "type": "pause" }));
                self.command(Command::Resume, 0, json!({ "type": "ready" }));
            }
            _ => {}
        }
        assert_eq!(self.room.deadline(), self.session.deadline());
        self.now = self.session.deadline().unwrap();
        self.session.advance(self.now);
        self.room.advance(self.now);
        for outgoing in self.room.take_outgoing() {
            if let Outgoing::Send(0, text) = outgoing {
                self.mirror.receive(&text).unwrap();
            }
        }
        assert_eq!(self.mirror.board(), Some(self.session.round().board()));
    }
}

#[test]
fn the_same_seed_and_commands_give_the_same_games_results_and_tally() {
    let cases = (setup(), any::<u64>(), vec(vec(deed(), DEEDS), GAMES));
    let (ended, decided) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let check = |(setup, seed, games): (Setup, u64, Vec<Vec<Option<Deed>>>)| {
        let mut twins = Twins::new(&setup, seed);
        for deeds in games {
            setup.people().for_each(|worm| twins.say(worm, json!({ "type": "ready" })));
            for deed in deeds.iter().chain(&[const { None }; DEEDS]) {
                if twins.session.phase() != Phase::Ended {
                    twins.play(deed);
                }
            }
            let (view, session) = (twins.mirror.view(), &twins.session);
            let tally: Vec<u32> = view.seats.iter().map(|seat| seat.wins).collect();
            prop_assert_eq!((&view.result, &tally[..]), (&session.verdict(), session.tally()));
            if view.result.is_none() {
                break;
            }
            prop_assert_eq!(
                twins.room.save(None).map(|it| it.replay()),
                Some(session.round().replay())
            );
            ended.set(ended.get() + 1);
            decided.set(decided.get() + u32::from(tally.iter().any(|&wins| wins > 0)));
            twins.session.command(Command::Restart { random: 2 }, twins.now).unwrap();
        }
        Ok(())
    };
    proptest::test_runner::TestRunner::new(config(64)).run(&cases, check).unwrap();
    assert!(ended.get() > 64 && decided.get() > 32, "{ended:?} ended, {decided:?} with a win");
}
