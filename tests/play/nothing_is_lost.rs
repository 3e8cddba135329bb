//! Two programs share a disk through random mishaps, against a model of what the player must have.

use std::time::Duration;

use nibbles_core::{Direction, Replay};
use nibbles_play::{Archive, Change, Command, Entry};
use proptest::prelude::*;

use crate::{disk::Disk, player::Player};

#[derive(Clone, Debug)]
enum Step {
    /// Leaves the game that is open, and starts one.
    Start,
    /// Leaves the game that is open, and takes up the unfinished one at this place in the list.
    Resume(usize),
    Eat(u32),
    GoStraight(usize),
    Turn,
    Crash,
    Pause,
    Restart,
    Remove(usize),
    Kill,
    SetClock(u32),
    /// The disk works for this many more calls, which may cut a save off at any point.
    BreakDisk(usize),
    MendDisk,
    Tidy,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        2 => Just(Step::Start),
        4 => (0..3_usize).prop_map(Step::Resume),
        4 => (1..4_u32).prop_map(Step::Eat),
        3 => (1..12_usize).prop_map(Step::GoStraight),
        2 => Just(Step::Turn),
        2 => Just(Step::Crash),
        3 => Just(Step::Pause),
        2 => Just(Step::Restart),
        1 => (0..3_usize).prop_map(Step::Remove),
        1 => Just(Step::Kill),
        1 => any::<u32>().prop_map(Step::SetClock),
        2 => (0..9_usize).prop_map(Step::BreakDisk),
        2 => Just(Step::MendDisk),
        1 => Just(Step::Tidy),
    ]
}

/// A game's seed, which no other game here has, and then its moves. A later state of the same game
/// starts with the same text.
fn history(replay: &Replay) -> String {
    let text = replay.to_string();
    let moves = text.split_once("moves\n").unwrap().1.split_once("ticks").unwrap().0;
    format!("{}:{}", replay.start().seed(), moves.replace('\n', ""))
}

#[derive(Clone, Debug)]
enum Promise {
    Unfinished(String),
    Score(u32),
}

#[derive(Default)]
struct Model {
    /// What was promised by a program that went on to flush with no error.
    owed: Vec<Promise>,
    /// What each program has promised since then.
    waiting: [Vec<Promise>; 2],
    /// The games that the player finished, removed, or restarted when they had hardly begun.
    given_up: Vec<String>,
}

impl Model {
    fn check(&self, disk: &Disk) {
        let library = disk.library();
        let kept = |entry: &Entry| history(entry.save().replay());
        let unfinished: Vec<String> = library.unfinished().iter().map(kept).collect();
        let mut earned = Vec::new();
        for promise in &self.owed {
            match promise {
                Promise::Score(score) => earned.push(*score),
                Promise::Unfinished(game) => assert!(
                    unfinished.iter().chain(&self.given_up).any(|later| later.starts_with(game)),
                    "{game} is lost from {unfinished:?}"
                ),
            }
        }
        earned.sort_by(|a, b| b.cmp(a));
        let table: Vec<u32> = library.tables().flatten().map(|it| it.save().score()).collect();
        for (place, score) in earned.iter().take(10).enumerate() {
            assert!(table.get(place) >= Some(score), "{table:?} lacks some of {earned:?}");
        }
        for game in &unfinished {
            assert_eq!(unfinished.iter().filter(|later| later.starts_with(game)).count(), 1);
        }
        assert_eq!(library.skipped(), []);
    }
}

struct World {
    disk: Disk,
    /// Each program, and whether its game was resumed.
    programs: [(Player, bool); 2],
    seeds: std::ops::RangeFrom<u64>,
    model: Model,
}

impl World {
    fn take(&mut self, copy: usize, step: &Step) {
        let (player, was_resumed) = &mut self.programs[copy];
        let (waiting, given_up) = (&mut self.model.waiting[copy], &mut self.model.given_up);
        let (game, was_alive) =
            (history(player.session.round().replay()), player.worm().is_alive());
        let has_begun = was_alive && player.worm().board().ticks() > 0;
        let mut promise = || waiting.extend(has_begun.then(|| Promise::Unfinished(game.clone())));
        let (seed, listed) = (self.seeds.next().unwrap(), player.archive.library());
        match *step {
            Step::Start | Step::Resume(_) => {
                promise();
                player.leave();
                let entry =
                    if let Step::Resume(at) = *step { listed.unfinished().get(at) } else { None };
                *was_resumed = entry.is_some();
                player.session = match entry {
                    Some(entry) => Player::resuming(&self.disk, entry).session,
                    None => Player::starting(&self.disk, seed).session,
                };
            }
            Step::Eat(more) => _ = player.eat_until(player.worm().score() + more),
            Step::GoStraight(ticks) => {
                // Eight ticks are the two seconds between saves, and one more may be the warning's.
                if player.go_straight(ticks).worm().is_alive() && ticks > 9 {
                    promise();
                }
            }
            Step::Turn => _ = player.go(Direction::turn_left(player.worm().heading())),
            Step::Crash => _ = player.crash(),
            Step::Pause => {
                if player.session.deadline().is_some() {
                    promise();
                }
                player.order(Command::Pause);
            }
            Step::Restart => {
                if *was_resumed || player.worm().score() >= 3 {
                    promise();
                } else {
                    given_up.push(game.clone());
                }
                *was_resumed = false;
                player.order(Command::Restart { random: seed });
            }
            Step::Remove(at) => {
                if let Some(entry) = listed.unfinished().get(at) {
                    given_up.push(history(entry.save().replay()));
                    player.archive.submit(Change::Remove(Box::new(entry.clone())), player.date);
                }
            }
            Step::Kill => {
                (*player, *was_resumed) = (Player::starting(&self.disk, seed), false);
                waiting.clear();
            }
            Step::SetClock(seconds) => player.date = Duration::from_secs(seconds.into()),
            Step::BreakDisk(calls) => player.disk.calls_left.set(Some(calls)),
            Step::MendDisk => player.disk.calls_left.set(None),
            Step::Tidy => player.archive.tidy(&listed),
        }

        if was_alive && !player.worm().is_alive() {
            // Both copies may finish one game in the same way, which is one score.
            let (game, score) = (history(player.session.round().replay()), player.worm().score());
            waiting
                .extend((score > 0 && !given_up.contains(&game)).then_some(Promise::Score(score)));
            given_up.push(game);
        }
        if player.archive.flush().is_ok() {
            self.model.owed.append(waiting);
        }
    }
}

proptest! {
    #![proptest_config(crate::common::config(128))]

    #[test]
    fn the_player_keeps_every_game_and_score(
        steps in prop::collection::vec((0..2_usize, step()), 1..60),
    ) {
        let disk = Disk::default();
        let programs = [0, 1].map(|seed| (Player::starting(&disk, seed), false));
        let mut world = World { disk, programs, seeds: 2.., model: Model::default() };
        for (copy, step) in &steps {
            world.take(*copy, step);
            world.model.check(&world.disk);
        }

        // Once the disk is tidied, it holds nothing but what is shown.
        let library = world.disk.library();
        Archive::new(world.disk.twin()).tidy(&library);
        let shown = [library.unfinished().len(), library.tables().flatten().count(), library.recent().len()];
        prop_assert_eq!(world.disk.counts(), shown);
        world.model.check(&world.disk);
    }
}
